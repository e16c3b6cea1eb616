"""Tigris & Euphrates on the standard board: the complete base game, players and self-play."""

from checkedplay.tigris.board.environment import env, policy
from checkedplay.tigris.board.players.roster import PANEL, player
from checkedplay.tigris.board.rules.game import Game
from checkedplay.tigris.board.rules.records import read_record
from checkedplay.tigris.board.rules.replays import replay, write_record
from checkedplay.tigris.board.rules.view import View
from checkedplay.tigris.board.studies.colours import ColourTest, colour_test
from checkedplay.tigris.board.studies.match import play_game
from checkedplay.tigris.board.studies.prices import Prices, prices
from checkedplay.tigris.board.studies.scores import read_entries
from checkedplay.tigris.board.studies.tournament import SelfPlay, selfplay

__all__ = [
    "PANEL",
    "ColourTest",
    "Game",
    "Prices",
    "SelfPlay",
    "View",
    "colour_test",
    "env",
    "play_game",
    "player",
    "policy",
    "prices",
    "read_entries",
    "read_record",
    "replay",
    "selfplay",
    "write_record",
]
