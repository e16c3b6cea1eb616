"""A compiled player: one scorer with its settings, of which the post's players are cases."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile

from checkedplay.coguire.players.ledgers import ledger
from checkedplay.coguire.players.outlook import shares_to_keep
from checkedplay.coguire.players.policy import choose, disposal_score, keeps_all, tile_score
from checkedplay.coguire.players.scorer import chain_score, group_size
from checkedplay.coguire.players.weights import PostWeights, Weights
from checkedplay.coguire.rules.actions import Action, Buy, Dispose, Found, Place, Survivor, decode
from checkedplay.coguire.rules.legal import most_trades
from checkedplay.coguire.rules.view import View
from checkedplay.counts import whole_number
from checkedplay.errors import InputError
from checkedplay.experiment.asking import Advice

MAX_SETTING = 100_000


def including(ranked: list[Advice], extra: Advice) -> list[Advice]:
    """Add a move to some advice, unless it is there. It is worth no more than the first."""
    if any(advice.move == extra.move for advice in ranked):
        return ranked
    if (extra.value or 0) > (ranked[0].value or 0):
        extra = Advice(extra.move, ranked[0].value)
    return sorted([*ranked, extra], key=lambda advice: -(advice.value or 0))


@dataclass(frozen=True, kw_only=True)
class Bot(PostWeights):
    """A compiled player, with the settings of :class:`PostWeights`."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            whole_number(value, name, 0 if name.endswith("reserve") else -MAX_SETTING, MAX_SETTING)

    def __call__(self, view: View) -> Action:
        """Decide, so that a Python player can hand any decision to a bot."""
        if view.decision is None:
            raise InputError("the game is over: there is nothing to decide")
        return decode(
            view.table.phase, choose(view.table, view.tiles, self.weights()[0], view.luck)
        )

    def advise(self, view: View, *, also: Action | None = None) -> list[Advice]:
        """Value the moves in dollars, from the one that it would make downwards, and ``also``."""
        chosen = self(view)
        ranked = sorted(
            self._values(view, chosen), key=lambda a: (-(a.value or 0), a.move != chosen)
        )
        ranked = list(dropwhile(lambda advice: advice.move != chosen, ranked))
        if also is None:
            return ranked
        return including(ranked or [Advice(chosen, None)], self._value(view, view.read(also)))

    def _value(self, view: View, move: Action) -> Advice:
        """Value any legal move. The scorer sees neither a reserve nor the shares that are kept."""
        for advice in replace(self, reserve=0, idle_reserve=0)._values(view, move):
            if advice.move == move or (
                isinstance(move, Dispose) and advice.move.trade == move.trade
            ):
                return advice._replace(move=move)
        return Advice(move, None)

    def _values(self, view: View, chosen: Action) -> Iterator[Advice]:
        """Yield the moves that it scores, of which there are none if it follows a fixed rule."""
        table, weights = view.table, self.weights()[0]
        if self.random:
            return
        if isinstance(chosen, Buy) and not self.favourite:
            for shares, bonus, growth, cost, rival, value in ledger(view, self):
                terms = {"bonus": bonus, "growth": growth, "cost": -cost, "rival": -rival}
                yield Advice(Buy(*shares, end=chosen.end), value, terms)
        elif isinstance(chosen, Dispose) and not keeps_all(table, weights):
            spare = int(table.shares[table.disposing, view.seat]) - shares_to_keep(table, weights)
            for trade in range(most_trades(table) + 1):
                action = Dispose(sell=max(0, spare - 2 * trade), trade=trade)
                yield Advice(action, disposal_score(table, weights, trade) // 100)
        elif isinstance(chosen, Place):
            for move in view.moves():
                cents = tile_score(table, view.tiles, weights, move.choice)
                yield Advice(decode(table.phase, move), cents // 100)
        elif isinstance(chosen, Found | Survivor):
            tiles = group_size(table, table.tile)
            for move in view.moves():
                cents = chain_score(table, weights, table.tile, move.choice, tiles)
                yield Advice(decode(table.phase, move), cents // 100)


@dataclass(frozen=True, kw_only=True)
class Investor(Weights, Bot):
    """The post's scorer with the terms of ``outlook`` added."""


MARGINAL = Bot()
INVESTOR = Investor()
