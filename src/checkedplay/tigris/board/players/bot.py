"""The built-in players, which a Python player can also ask for any one move."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import Any, ClassVar

from checkedplay.counts import whole_number
from checkedplay.errors import InputError
from checkedplay.experiment.asking import Advice
from checkedplay.experiment.rng import Rng, stream
from checkedplay.tigris.board.players.appraisal import PERCENT
from checkedplay.tigris.board.players.search import (
    EVERY,
    VIEW,
    WORST,
    Workspace,
    candidates,
    choose,
    new_workspace,
    rank,
    weigh_up,
)
from checkedplay.tigris.board.players.settings import (
    ANY_MARGIN,
    CERTAIN,
    JITTER,
    POINT,
    Settings,
    Weights,
    pack,
)
from checkedplay.tigris.board.rules.engine import THINKING
from checkedplay.tigris.board.rules.notation import spell
from checkedplay.tigris.board.rules.refusals import checked
from checkedplay.tigris.board.rules.state import ACT, GAME_OVER
from checkedplay.tigris.board.rules.view import View

DEFAULT_BUDGET = 27
MIN_BUDGET, MAX_BUDGET = 2, 10_000
MAX_WIDTH = 16
MAX_SETTING = 1_000


class BuiltIn(ABC):
    """A player that is some settings of the one search."""

    POINT: ClassVar[int]
    """A point of score, in the values that it gives to moves."""

    @abstractmethod
    def settings(self) -> Settings:
        """Give its settings as a record."""

    def __call__(self, view: View, rng: Rng | None = None) -> str:
        """Decide, breaking ties with `rng` or else by the view's luck."""
        if view.state.phase == GAME_OVER:
            raise InputError("the game is over: there is nothing to decide")
        rng = stream(view.luck, 0, THINKING) if rng is None else rng
        return spell(choose(view.state, self.settings(), rng, new_workspace()))

    def advise(self, view: View, *, also: str | None = None) -> list[Advice]:
        """Value its moves in points, from the one that it would make. Random play has none.

        The moves that are not finalists keep their distance behind the one that first ranked best.
        The move `also` is weighed afresh against the best, so that the search's own luck in
        choosing that one does not count against it.
        """
        player, work = self.settings(), new_workspace()
        if not player.width:
            return []
        best = choose(view.state, player, stream(view.luck, 0, THINKING), work)
        values = _finalists(work)

        seen, rng = work.states[VIEW], stream(view.luck, 0, THINKING)
        count = candidates(seen, player, EVERY, rng, work)
        rank(seen, player, count, count, ANY_MARGIN, rng, work)
        first = dict(zip(work.best[:count].tolist(), work.values.tolist(), strict=False))
        favourite = max(values, key=first.__getitem__)
        for move, value in first.items():
            values.setdefault(move, values[favourite] - max(0, first[favourite] - value))
        if also is not None and (other := checked(view.state, also)) != best:
            values[other] = values[best] - max(0, _lead(best, other, player, rng, work))
        best_first = sorted(values, key=lambda move: (move != best, -values[move]))
        return [Advice(spell(move), values[move] / self.POINT) for move in best_first]


def _finalists(work: Workspace) -> dict[int, int]:
    totals = work.totals[: work.totals.tolist().index(WORST)]
    return dict(zip(work.finalists.tolist(), totals.tolist(), strict=False))


def _lead(move: int, other: int, player: Settings, rng: Rng, work: Workspace) -> int:
    """Weigh two moves on as many deals as a whole search gives its winner."""
    work.moves[:2] = move, other
    if player.width == 1 or work.states[VIEW].phase != ACT:
        rank(work.states[VIEW], player, 2, 2, ANY_MARGIN, rng, work)
        values = dict(zip(work.best[:2].tolist(), work.values.tolist(), strict=False))
    else:
        player.samples *= player.width - 1
        weigh_up(player, 2, ANY_MARGIN, rng, work)
        values = _finalists(work)
    return int(values[move] - values[other])


@dataclass(frozen=True, kw_only=True)
class Bot(Weights, BuiltIn):
    """Tries out a shortlist of moves, and takes the best. With no weights, it plays at random."""

    POINT = CERTAIN * JITTER * PERCENT * POINT

    def __post_init__(self) -> None:
        values = [
            whole_number(value, name, 0, MAX_SETTING) for name, value in self._weights().items()
        ]
        if any(values) and not self.first:
            raise InputError(
                "first must be at least 1: with no weight on the floor, play is random"
            )

    def settings(self) -> Settings:
        return pack(**self._weights(), width=1 if self.first else 0, margin=ANY_MARGIN)

    def _weights(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(Weights)}


@dataclass(frozen=True, kw_only=True)
class Search(Bot):
    """Plays its best moves out, with up to `budget` play-outs for each action."""

    budget: int = DEFAULT_BUDGET

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number(self.budget, "the budget", MIN_BUDGET, MAX_BUDGET)

    def settings(self) -> Settings:
        # A search drops one of its moves after each round of deals.
        play_outs = {width: sum(range(2, width + 1)) for width in range(2, MAX_WIDTH + 1)}
        width = max(width for width, needed in play_outs.items() if needed <= self.budget)
        player = super().settings()
        if player.width:
            player.width, player.samples, player.turns = width, self.budget // play_outs[width], 2
        return player
