"""The price of a point: what one more adds to a player's wins and to its final floor.

At the start of every turn of some self-played games, the player to move is given a point in each
colour in turn. Each gift is compared with the one game as it was played.

An *untold* gift changes no move, so it costs nothing to try at every turn. A *told* one needs a
fork, and is tried at one turn in k, where k depends only on the position. Its worth is estimated as

    (sum of all untold gains  +  sum over the forks of k (told gain - untold gain)) / turns,

which is unbiased, and leaves only the player's reaction to the smaller sample. The turns of one
game share its ending, so intervals take the game as their unit.

The price of an action is found in the same way, from forks in which the player passes a whole turn.
It is half of what that loses.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial, reduce
from operator import add
from typing import Literal, TypeAlias

import numpy as np

from checkedplay.counts import whole_number
from checkedplay.errors import InputError
from checkedplay.experiment import Estimate, Moments, proportion
from checkedplay.experiment.rng import below, stream
from checkedplay.experiment.tournament import WIN, placings
from checkedplay.experiment.workers import batches
from checkedplay.structs import Ints
from checkedplay.tigris.board.players.bot import DEFAULT_BUDGET
from checkedplay.tigris.board.rules.engine import THINKING
from checkedplay.tigris.board.rules.layout import ACTIONS_PER_TURN
from checkedplay.tigris.board.rules.state import State
from checkedplay.tigris.board.studies.forks import Gift, PlayedGame
from checkedplay.tigris.board.studies.match import LEXIMIN, Match, final_criteria
from checkedplay.tigris.scoring import SPHERES, multiplicity

Measure: TypeAlias = Literal["wins", "floor", "lead"]
Thinning: TypeAlias = Mapping[str, Sequence[int]]

MEASURES = ("wins", "floor", "lead")
"""The lead is a seat's floor less that of its mean rival."""
RANKS = ("lowest", "second", "third", "highest")

STAGES = {"opening": 81, "middle": 41, "late": 13, "last turns": 0}
"""The fewest tiles in the bag at each stage. The turns still to come would not do: they are known
only afterwards, and a gift can change them."""

SAMPLING = THINKING + 2
"""The random stream that picks the turns to fork."""

_TIES = 12
"""Parts of a rank, which one, two, three or four level spheres can share exactly."""
_FORKS, _LARGEST_BATCH = 10, 250
"""A game with its forks takes about as long as `_FORKS` without."""


def outcomes(*ends: State) -> Ints:
    """Give, by ending and seat, the `MEASURES`, each in `WIN` parts."""
    seats = ends[0].players
    points = np.array([end.points[:seats] for end in ends])
    finals = final_criteria(points, np.array([end.treasures[:seats] for end in ends]))
    floors = WIN * finals[..., 0]
    leads = floors - (floors.sum(axis=1, keepdims=True) - floors) // (seats - 1)
    return np.stack([placings(finals @ LEXIMIN)["wins"], floors, leads], axis=-1)


def by_rank(spheres: Ints, gains: Ints) -> Ints:
    """Reorder gains by colour from the lowest sphere up. Level spheres share theirs equally."""
    holds_rank = np.equal.outer(np.sort(spheres), spheres)
    return np.asarray(holds_rank * _TIES // holds_rank.sum(axis=1, keepdims=True) @ gains)


@dataclass(frozen=True)
class Prices:
    """The gains from one more point. Adding the prices of different seeds pools their games."""

    moments: Moments = field(repr=False)
    stages: tuple[int, ...] = tuple(range(len(STAGES)))
    multiplicities: tuple[int, ...] = tuple(range(1, SPHERES + 1))

    def __add__(self, other: "Prices") -> "Prices":
        return replace(self, moments=self.moments + other.moments)

    def during(self, *stages: str) -> "Prices":
        """Keep the turns of some `STAGES`."""
        return replace(self, stages=tuple(_place(stage, list(STAGES)) for stage in stages))

    def at_w(self, *multiplicities: int) -> "Prices":
        """Keep the turns that begin with some floor multiplicities, counted before treasures."""
        checked = tuple(whole_number(w, "w", 1, SPHERES) for w in multiplicities)
        return replace(self, multiplicities=checked)

    @property
    def turns(self) -> int:
        """The turns at which an untold point was tried."""
        return self.moments.total(self._form("turns"))

    @property
    def forks(self) -> int:
        """The games that were finished again, with a told point or after a pass."""
        return self.moments.total(SPHERES * self._form("forked") + self._form("passed"))

    @property
    def diverted(self) -> Estimate:
        """The share of told points that change the course of their game."""
        self._require_forks()
        return self.moments.share(self._form("diverted"), SPHERES * self._form("stood for"))

    def untold(self, measure: Measure, rank: str) -> Estimate:
        """Estimate the gain from a point that its owner learns of only at the end."""
        gain = self._mean(self._gains("untold", measure, rank))
        if gain.value == 0:  # With no spread to go by, each turn is a trial, or else each game.
            return replace(gain, high=proportion(0, min(self.turns, gain.count), seed=0).high)
        return gain.within(0, 1)

    def told(self, measure: Measure, rank: str) -> Estimate:
        """Estimate the gain from a point that its owner knows of at once."""
        gains = self._told(measure, rank)
        return self._mean(gains) if self.moments.total(gains) else self.untold(measure, rank)

    def reaction(self, measure: Measure) -> Estimate:
        """Estimate the told gain less the untold, averaged over the four spheres."""
        self._require_forks()
        gains = [self._gains("reaction", measure, rank) for rank in RANKS]
        return self._mean(np.sum(gains, axis=0), len(RANKS))

    def surplus(self, measure: Measure, rank: str, *, over: str, times: int = 1) -> Estimate:
        """Estimate one rank's untold gain less a multiple of another's, in the same games."""
        gains = partial(self._gains, "untold", measure)
        return self._mean(gains(rank) - times * gains(over))

    def action(self, measure: Measure) -> Estimate:
        """Estimate the gain from one action."""
        return self._mean(self._action(measure), ACTIONS_PER_TURN)

    def in_actions(self, measure: Measure, rank: str) -> Estimate:
        """Estimate how many actions gain as much as one told point."""
        return self.moments.ratio(
            ACTIONS_PER_TURN * self._told(measure, rank), self._action(measure)
        )

    def _told(self, measure: Measure, rank: str) -> Ints:
        self._require_forks()
        return self._gains("untold", measure, rank) + self._gains("reaction", measure, rank)

    def _action(self, measure: Measure) -> Ints:
        self._require_forks("passed")
        return np.asarray(_TIES * self._form("lost")[_place(measure, MEASURES)])

    def _require_forks(self, kind: str = "forked") -> None:
        for stage in (list(STAGES)[place] for place in self.stages):
            if not self.moments.total(self.during(stage)._form(kind)):
                raise InputError(f"no game was forked at the stage {stage!r}")

    def _form(self, name: str) -> Ints:
        cells = np.ix_(self.stages, [w - 1 for w in self.multiplicities])
        return np.asarray(self.moments[name][cells].sum(axis=(0, 1)))

    def _gains(self, name: str, measure: Measure, rank: str) -> Ints:
        return np.asarray(self._form(name)[_place(rank, RANKS), _place(measure, MEASURES)])

    def _mean(self, gains: Ints, parts: int = 1) -> Estimate:
        return self.moments.ratio(gains, parts * _TIES * WIN * self._form("turns"))


def prices(
    name: str,
    games: int,
    *,
    players: int = 4,
    thinning: Thinning | None = None,
    passing: Thinning | None = None,
    seed: int = 0,
    budget: int = DEFAULT_BUDGET,
    workers: int = 0,
    scheduler: str | None = None,
) -> Prices:
    """Price a point in the games that `selfplay` plays between copies of one built-in player.

    `thinning` names the stages to fork with a told point, and `passing` those to fork with a pass.
    Each stage has a k for w = 1, 2, 3 and 4.
    """
    seats = whole_number(players, "the number of players", Match.SEATS[0], Match.SEATS[-1])
    games = whole_number(games, "the number of games", 1, 10**6)
    match = Match([name] * seats, seed, budget)
    play = partial(_tally, match, _one_in(thinning), _one_in(passing))
    batch = -(-match.batch // (_FORKS if thinning or passing else 1))
    tallies = batches(
        play, games, batch=min(batch, _LARGEST_BATCH), workers=workers, scheduler=scheduler
    )
    return Prices(reduce(add, (Moments.of(tally, match.seed) for tally in tallies)))


def _one_in(thinning: Thinning | None) -> Ints:
    one_in = np.zeros((len(STAGES), SPHERES), np.int64)
    for stage, by_w in (thinning or {}).items():
        if len(by_w) != SPHERES:
            raise InputError(f"the thinning of {stage!r} needs a number for each w from 1 to 4")
        one_in[_place(stage, list(STAGES))] = [whole_number(k, "a thinning", 1, 100) for k in by_w]
    return one_in


def _tally(match: Match, telling: Ints, passing: Ints, start: int, stop: int) -> dict[str, Ints]:
    """Give each game's counts, which take far less room than their moments."""
    games = [_count(match, telling, passing, number) for number in range(start, stop)]
    return {key: np.array([each[key] for each in games]) for key in games[0]}


def _count(match: Match, telling: Ints, passing: Ints, number: int) -> dict[str, Ints]:
    """Add up one game's turns, by stage and w."""
    game, lots = PlayedGame(match, number), stream(match.seed, number, SAMPLING)
    cells = len(STAGES), SPHERES
    tallies = "turns", "forked", "stood for", "diverted", "passed"
    counts = {key: np.zeros(cells, np.int64) for key in tallies}
    counts["lost"] = np.zeros((*cells, len(MEASURES)), np.int64)
    for key in ("untold", "reaction"):
        counts[key] = np.zeros((*cells, len(RANKS), len(MEASURES)), np.int64)

    @cache
    def untold_gains(seat: int) -> Ints:
        return _gains(game, seat, [game.untold(gift) for gift in _gifts(seat)])

    for turn in range(len(game.turns)):
        now = game.position(turn)
        seat, spheres = int(now.mover), now.points[now.mover]
        stage = sum(now.bag_size < fewest for fewest in STAGES.values())
        cell = stage, multiplicity(spheres.tolist()) - 1
        counts["turns"][cell] += 1
        counts["untold"][cell] += by_rank(spheres, untold_gains(seat))
        if (weight := int(telling[cell])) and below(lots, weight) == 0:
            ends = {gift: game.told(gift, turn) for gift in _gifts(seat)}
            reaction = _gains(game, seat, list(ends.values())) - untold_gains(seat)
            counts["forked"][cell] += 1
            counts["stood for"][cell] += weight
            counts["diverted"][cell] += weight * sum(ends[g] != game.untold(g) for g in ends)
            counts["reaction"][cell] += weight * by_rank(spheres, reaction)
        if (weight := int(passing[cell])) and below(lots, weight) == 0:
            counts["passed"][cell] += 1
            counts["lost"][cell] += -weight * _gains(game, seat, [game.passed(turn)])[0]
    return counts


def _gifts(seat: int) -> list[Gift]:
    return [Gift(seat, colour) for colour in range(SPHERES)]


def _gains(game: PlayedGame, seat: int, ends: list[State]) -> Ints:
    before, *after = outcomes(game.end, *ends)[:, seat]
    return np.asarray(after - before)


def _place(word: str, among: Sequence[str]) -> int:
    if word not in among:
        raise InputError(f"{word!r} is not one of {', '.join(among)}")
    return among.index(word)
