"""Acquire as a PettingZoo environment."""

from typing import Any

import numpy as np

from checkedplay.coguire.rules.actions import (
    CHAIN_ACTIONS,
    Buy,
    Dispose,
    IllegalActionError,
    Place,
    mix_letters,
)
from checkedplay.coguire.rules.game import Game
from checkedplay.coguire.rules.layout import CHAINS, LETTERS, TILE_NAMES, TILES
from checkedplay.coguire.rules.notation import spell
from checkedplay.coguire.rules.state import DECISIONS, HAND, MAX_PLAYERS, MIXES, SHARES
from checkedplay.coguire.rules.view import View
from checkedplay.experiment.draws import Draws
from checkedplay.experiment.encoding import Encoding, Parts
from checkedplay.experiment.replays import MAX_STEPS

THOUSAND = 1_000
MOST_THOUSANDS = 200
"""Money is observed in thousands of dollars, and only up to this."""


class _Coguire(Encoding):
    NAME = "coguire_v0"
    SEATS = range(1, MAX_PLAYERS + 1)

    def deal(self, players: int, seed: int, number: int) -> Game:
        return Game.from_bag(Draws(seed, number).shuffled(TILE_NAMES), players)

    def every_move(self) -> dict[Any, str]:
        moves = [
            *map(Place, TILE_NAMES),
            *(kind(chain) for kind in CHAIN_ACTIONS.values() for chain in LETTERS),
            *(
                Dispose(sell=sell, trade=trade)
                for trade in range(SHARES // 2 + 1)
                for sell in range(SHARES - 2 * trade + 1)
            ),
            *(
                Buy(*mix_letters(mix), end=end)
                for end in (False, True)
                for mix in range(len(MIXES))
            ),
        ]
        return {move: spell(move) for move in moves}

    def move(self, view: Any, action: int) -> Any:
        move = super().move(view, action)
        if isinstance(move, Buy) and move.end and not view.may_end:  # which a game would ignore
            raise IllegalActionError(f"{spell(move)} is refused: the game cannot end yet")
        return move

    def parts(self, source: Game | View, seat: int) -> Parts:
        view = source if isinstance(source, View) else source.view()
        hand = source.hand if isinstance(source, View) else source.hands[seat]
        table, cells = view.table, np.array(list("".join(view.board)))
        order = (seat + np.arange(view.players)) % view.players

        def by_seat(values: Any) -> Any:
            padded = np.zeros((MAX_PLAYERS, *np.shape(values)[1:]))
            padded[: view.players] = np.asarray(values)[order]
            return padded

        seats = np.arange(view.players)
        pending = view.decision in ("found", "survivor", "next_defunct", "dispose")
        marks = [np.isin(TILE_NAMES, hand), (np.arange(TILES) == table.tile) & pending]
        return {
            "board": ([*(cells == symbol for symbol in (*LETTERS, "o", "#")), *marks], 1),
            "sizes": (table.sizes, TILES),
            "prices": (table.price / THOUSAND, 2),
            "bank": (table.bank, SHARES),
            "seated": (by_seat(seats >= 0), 1),
            "shares": (by_seat(table.shares.T), SHARES),
            "cash": (by_seat(view.cash) / THOUSAND, MOST_THOUSANDS),
            "net_worth": (by_seat(view.net_worth) / THOUSAND, MOST_THOUSANDS),
            "held": (by_seat(table.held), HAND),
            "roles": ([by_seat(seats == role) for role in (table.actor, table.turn)], 1),
            "decision": ([view.decision == decision for decision in DECISIONS], 1),
            "merger": ([np.array(list(LETTERS)) == chain for chain in view.merger or "--"], 1),
            "defunct": (table.defunct >> np.arange(CHAINS) & 1, 1),
            "bag": (table.in_bag, TILES),
            "may_end": (view.may_end, 1),
        }

    def results(self, game: Game) -> tuple[list[int], list[bool]]:
        worth = game.view().net_worth
        return worth, [dollars == max(worth) for dollars in worth]


_ENCODING = _Coguire()
policy = _ENCODING.policy


def env(players: int = 4, *, render_mode: str | None = None, max_steps: int = MAX_STEPS) -> Any:
    """Make a PettingZoo environment, whose games are truncated after ``max_steps`` decisions."""
    from checkedplay.experiment.environment import environment

    return environment(_ENCODING, players, render_mode, max_steps)
