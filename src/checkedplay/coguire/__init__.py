"""Acquire, as played in Coguire: the rules, game records, players and tournaments."""

from checkedplay.coguire.environment import env, policy
from checkedplay.coguire.players.bot import Bot
from checkedplay.coguire.players.ledgers import ledger
from checkedplay.coguire.players.roster import player
from checkedplay.coguire.rules.actions import (
    Buy,
    Dispose,
    Found,
    IllegalActionError,
    NextDefunct,
    Place,
    Survivor,
)
from checkedplay.coguire.rules.game import Game
from checkedplay.coguire.rules.money import bonuses, price
from checkedplay.coguire.rules.position import Rules
from checkedplay.coguire.rules.records import read_record
from checkedplay.coguire.rules.replays import replay, write_record
from checkedplay.coguire.rules.view import View
from checkedplay.coguire.studies.match import play_game
from checkedplay.coguire.studies.tournament import Standings, tournament

__all__ = [
    "Bot",
    "Buy",
    "Dispose",
    "Found",
    "Game",
    "IllegalActionError",
    "NextDefunct",
    "Place",
    "Rules",
    "Standings",
    "Survivor",
    "View",
    "bonuses",
    "env",
    "ledger",
    "play_game",
    "player",
    "policy",
    "price",
    "read_record",
    "replay",
    "tournament",
    "write_record",
]
