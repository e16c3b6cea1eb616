"""Run a machine in a real game of Freeciv, by the sheet for Civilization V."""
