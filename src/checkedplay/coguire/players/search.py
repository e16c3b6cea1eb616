"""The player ``search``: a patient scorer proposes, and rollouts over guessed tiles decide.

For each of the few moves that ``investor`` likes best, the tiles that the player cannot see are
dealt at random and the game is played out, with ``marginal`` in the other seats. Every move meets
the same guesses. The measure is the final lead over the best rival, capped so that a safe win
counts as much as a rout.

Early in a game the luck of a rollout drowns the difference between two good moves, so the search
starts when the bag runs low, and stops short when a few rollouts show the game to be decided.
"""

from dataclasses import dataclass

import numpy as np

from checkedplay.coguire.players.batch import GUESS, Games, lead, shuffles
from checkedplay.coguire.players.bot import INVESTOR, MARGINAL, including
from checkedplay.coguire.players.policy import WORST, mix_scores, tile_score
from checkedplay.coguire.rules.actions import Action, decode, encode
from checkedplay.coguire.rules.layout import EMPTY, NO_TILE
from checkedplay.coguire.rules.state import BUY, DECK, DISPOSE, MOVE, PLACE, Move
from checkedplay.coguire.rules.view import View
from checkedplay.counts import whole_number
from checkedplay.experiment.asking import Advice
from checkedplay.structs import Ints, Records

LEAD_CAP = 5000
FIRST_ROLLOUTS = 6
MAX_ROLLOUTS = 10_000


def guesses(view: View, count: int) -> Records:
    """Decks that agree with what a seat can see, and are otherwise random."""
    table = view.table
    unseen = np.setdiff1d(np.flatnonzero(table.board == EMPTY), view.tiles)
    indices = table.decisions * MAX_ROLLOUTS + np.arange(count)
    orders = shuffles(unseen, view.luck, indices, GUESS)
    decks = np.zeros(count, DECK)
    decks["hands"] = NO_TILE
    decks["hands"][:, view.seat] = view.tiles
    for seat, held in enumerate(table.held):
        if seat != view.seat:
            decks["hands"][:, seat, :held], orders = orders[:, :held], orders[:, held:]
    decks["bag"][:, : table.in_bag] = orders[:, : table.in_bag]
    return decks


def _ranked(view: View) -> list[Move]:
    """The moves worth a look, best first by the investor's score where it has one."""
    table, weights = view.table, INVESTOR.weights()[0]
    if table.phase == BUY:
        scores = mix_scores(table, view.tiles, weights, True)
        order = np.argsort(-scores, kind="stable")
        return [Move(int(mix)) for mix in order if scores[mix] > WORST]
    moves = view.moves()
    if table.phase == PLACE:
        return sorted(moves, key=lambda move: -tile_score(table, view.tiles, weights, move.choice))
    if table.phase == DISPOSE:
        held, most = max(move.sell for move in moves), max(move.trade for move in moves)
        return [Move(sell=held - 2 * most, trade=most), Move(sell=held), Move()]
    return moves


def _leads(view: View, moves: list[Move], decks: Records) -> Ints:
    """The capped final lead over the best rival, for each move and each deck."""
    players = [INVESTOR if seat == view.seat else MARGINAL for seat in range(view.players)]
    decks_by_move = np.tile(decks, len(moves))
    games = Games.resumed(
        view.table, decks_by_move, players, np.zeros(len(decks_by_move), np.int64)
    )
    worth = games.finish(np.array(moves, MOVE).repeat(len(decks)))
    return np.clip(lead(worth, view.seat), -LEAD_CAP, LEAD_CAP).reshape(len(moves), -1)


@dataclass(frozen=True, kw_only=True)
class Search:
    """A player that compares ``moves`` candidates over ``rollouts`` games each."""

    rollouts: int = 32
    moves: int = 4
    bag: int = 40
    """Search when at most this many tiles are left to draw."""
    margin: int = 300
    """Dollars of mean lead by which another move must beat the investor's."""

    def __post_init__(self) -> None:
        whole_number(self.rollouts, "rollouts", 1, MAX_ROLLOUTS)
        whole_number(self.moves, "moves", 1)
        whole_number(self.margin, "margin", -(10**9), 10**9)

    def __call__(self, view: View) -> Action:
        """Decide."""
        action = INVESTOR(view)
        compared = self._compare(view, action)
        return compared[0].move if compared else action

    def advise(self, view: View, *, also: Action | None = None) -> list[Advice]:
        """Value the candidates by their rollouts, or as ``investor`` where it would not search."""
        if not (ranked := self._compare(view, INVESTOR(view))):
            return INVESTOR.advise(view, also=also)
        if also is None:
            return ranked
        also = view.read(also)
        value = int(_leads(view, [encode(also)], guesses(view, self.rollouts)).sum())
        value //= self.rollouts
        return including(ranked, Advice(also, value, {"lead": value, "margin": 0}))

    def weights(self) -> Records:
        """The settings of the scorer that proposes its moves."""
        return INVESTOR.weights()

    def _compare(self, view: View, proposed: Action) -> list[Advice]:
        first = encode(proposed)
        if first.end or view.players == 1 or view.table.in_bag > self.bag:
            return []
        moves = list(dict.fromkeys([first, *_ranked(view)]))[: self.moves]
        decks = guesses(view, self.rollouts)
        early = _leads(view, [first], decks[:FIRST_ROLLOUTS])
        if len(moves) == 1 or abs(early.sum()) == LEAD_CAP * early.size:
            return []
        margins = [self.margin if move == first else 0 for move in moves]
        totals = _leads(view, moves, decks).sum(axis=1) + np.multiply(margins, self.rollouts)
        ranked = []
        for n in np.argsort(-totals, kind="stable"):
            value = int(totals[n]) // self.rollouts
            terms = {"lead": value - margins[n], "margin": margins[n]}
            ranked.append(Advice(decode(view.table.phase, moves[n]), value, terms))
        return ranked
