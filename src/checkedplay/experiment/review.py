"""Go through a record: what each decision cost, and how each seat's chances went."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np

from checkedplay.errors import InputError
from checkedplay.experiment.asking import ask
from checkedplay.experiment.intervals import Estimate, proportion
from checkedplay.experiment.replays import Replay
from checkedplay.progress import progress
from checkedplay.structs import Ints


class Hindsight(Protocol):
    """What a game supplies."""

    TOO_CLOSE: float
    """A loss that is less than this may well be none."""
    CHARTED: int
    """About how many steps have their chances worked out."""
    PLAY_OUTS: int
    """The games behind the chances at one step."""

    def walk(self, record: Any) -> Iterator[Replay[Any]]:
        """Pause before each step of a record, and at its end."""

    def play_out(self, game: Any, count: int, seed: int) -> Ints:
        """Finish a game many times. Each has a row, in which the highest seats have won."""


class Judged(NamedTuple):
    """A move, the adviser's own, and the difference in value between them."""

    step: int
    seat: int
    move: str
    best: str
    loss: float


class Unjudged(NamedTuple):
    """A decision that could not be valued."""

    step: int
    seat: int
    move: str
    reason: str


class Review(NamedTuple):
    """What came of going through a record."""

    judged: list[Judged]
    """The costliest first."""
    unjudged: list[Unjudged]
    costliest: dict[int, int]
    """The step of each seat's largest loss, if that is clear."""
    chances: dict[int, list[Estimate]]
    """For each seat, after some of the steps."""


def review(ours: Hindsight, record: Any, steps: int, adviser: Any) -> Review:
    """Judge every decision in a record of so many steps, and follow the chances."""
    if not hasattr(adviser, "advise"):
        raise InputError("it does not value its moves, so it cannot review")
    judged, unjudged, odds = [], [], {}
    with progress("Judging each decision", steps) as advance:
        for here in ours.walk(record):
            if here.next_move is not None:
                match judge(here.game, here.steps + 1, here.next_move, adviser):
                    case Judged() as decision:
                        judged.append(decision)
                    case Unjudged() as skipped:
                        unjudged.append(skipped)
                advance(1)
    judged.sort(key=lambda each: -each.loss)
    costliest = {each.seat: each.step for each in judged[::-1] if each.loss >= ours.TOO_CLOSE}
    blunders = {step - before for step in costliest.values() for before in (0, 1)}
    charted = {*range(0, steps, 1 + steps // ours.CHARTED), *blunders, steps}
    with progress("Playing out", len(charted)) as advance:
        for here in ours.walk(record):
            if here.steps in charted:
                odds[here.steps] = chances(ours, here.game, ours.PLAY_OUTS)
                advance(1)
    return Review(judged, unjudged, costliest, odds)


def judge(game: Any, step: int, words: str, adviser: Any) -> Judged | Unjudged:
    """Value a decision from the view of the seat that made it."""
    try:
        view = game.view()
        move = view.read(words)
    except InputError as error:
        return Unjudged(step, game.mover, words, str(error))
    made = view.spell(move)
    if len(view.legal) == 1:
        return Judged(step, view.seat, made, made, 0)
    ranked = ask(partial(adviser.advise, also=move), view)
    values = {advice.move: advice.value for advice in ranked}
    if values.get(move) is None or (top := ranked[0].value) is None:
        return Unjudged(step, view.seat, made, "the adviser puts no value on this move")
    return Judged(step, view.seat, made, view.spell(ranked[0].move), top - values[move])


def chances(ours: Hindsight, game: Any, count: int, seed: int = 0) -> list[Estimate]:
    """Give each seat's share of the wins in play-outs. A finished game has no doubt in it."""
    merit = ours.play_out(game, 1 if game.over else count, seed)
    first = merit == merit.max(axis=1, keepdims=True)
    wins: list[float] = np.sum(first / first.sum(axis=1, keepdims=True), axis=0).tolist()
    if game.over:
        return [Estimate(won, won, won, seed, 1) for won in wins]
    return [proportion(won, count, seed=seed) for won in wins]
