"""Weights files, which are plain JSON, and the settings by which a player names one."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from checkedplay.counts import whole_number
from checkedplay.errors import InputError, at
from checkedplay.experiment.learning.network import SHAPES, layers_of, network_of
from checkedplay.files import read_text, write_text
from checkedplay.structs import Records

FORMAT, VERSION = "checkedplay weights", 2
"""The version covers the network's shape and the meaning of each player's features."""
LEARNED = "learned"
"""The player of a file of version 1, which names none."""
MAX_BYTES = 200_000
MAX_WEIGHT = 2**15
RUNS = 3


def write_weights(
    path: str | Path, network: Records, game: str, command: str, seed: int, player: str = LEARNED
) -> None:
    """Write a network, with how it was made."""
    fields = {"format": FORMAT, "version": VERSION, "game": game, "player": player}
    fields |= {"command": command, "seed": seed}
    layers = {name: rows.tolist() for name, rows in layers_of(network).items()}
    write_text(path, json.dumps(fields | layers).replace("], ", "],\n") + "\n")


def read_weights(path: str | Path, game: str, player: str = LEARNED) -> Records:
    """Read a network for a game, as a one-element array of records."""
    text = read_text(path, limit=MAX_BYTES)
    with at(path):
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"this is not a weights file, which is JSON: {error}") from None
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError(f"this is not a weights file; `checkedplay {game} train` writes one")
        if data.get("version") == 1:
            data |= {"version": VERSION, "player": LEARNED}
        for key, expected in {"version": VERSION, "game": game, "player": player}.items():
            if data.get(key) != expected:
                raise InputError(f"its {key} must be {expected!r}, not {data.get(key)!r:.40}")
        return network_of({name: _layer(name, data.get(name)) for name in SHAPES})


def _layer(name: str, rows: Any) -> Any:
    height, width = SHAPES[name]
    if not isinstance(rows, list) or len(rows) != height:
        raise InputError(f"{name} must be a list of {height} rows")
    for number, row in enumerate(rows, start=1):
        whole = isinstance(row, list) and all(type(weight) is int for weight in row)
        if not whole or len(row) != width or max(map(abs, row)) > MAX_WEIGHT:
            raise InputError(
                f"row {number} of {name} must be {width} whole numbers "
                f"from {-MAX_WEIGHT:,} to {MAX_WEIGHT:,}"
            )
    return rows


@dataclass(frozen=True, kw_only=True)
class Trained:
    """A player with a network: that of one of the package's runs, or that in a file."""

    GAME: ClassVar[str]
    FOLDER: ClassVar[Path]
    PLAYER: ClassVar[str] = LEARNED
    RUNS: ClassVar[int] = RUNS

    run: int = 1
    weights: str = ""

    def __post_init__(self) -> None:
        whole_number(self.run, "run", 1, self.RUNS)
        if self.weights:
            if self.run != 1:
                raise InputError("give run or weights, not both")
            _ = self.network  # Read the file now, so that workers need not have it.

    @cached_property
    def network(self) -> Records:
        """The weights."""
        path = self.weights or self.FOLDER / f"run-{self.run}.json"
        return read_weights(path, self.GAME, self.PLAYER)
