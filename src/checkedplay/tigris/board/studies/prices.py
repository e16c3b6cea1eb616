"""The price of a point: what one more adds to a player's wins and to its final floor.

At the start of every turn of some self-played games, the player to move is given a point in each
colour in turn. Each gift is compared with the one game as it was played.

An *untold* gift changes no move, so it costs nothing to try at every turn. A *told* one needs a
fork, and is tried at one turn in k, where k depends only on the position. Its worth is estimated as

    (sum of all untold gains  +  sum over the forks of k (told gain - untold gain)) / turns,

which is unbiased, and leaves only the player's reaction to the smaller sample. The turns of one
game share its ending, so intervals take the game as their unit.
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
from checkedplay.tigris.board.rules.state import State
from checkedplay.tigris.board.studies.forks import Gift, PlayedGame
from checkedplay.tigris.board.studies.match import LEXIMIN, Match, final_criteria
from checkedplay.tigris.scoring import SPHERES, multiplicity

Measure: TypeAlias = Literal["wins", "floor"]
Thinning: TypeAlias = Mapping[str, Sequence[int]]

MEASURES = ("wins", "floor")
RANKS = ("lowest", "second", "third", "highest")

STAGES = {"opening": 81, "middle": 41, "late": 13, "last turns": 0}
"""The fewest tiles in the bag at each stage. The turns still to come would not do: they are known
only afterwards, and a gift can change them."""

SAMPLING = THINKING + 2
"""The random stream that picks the turns to fork."""

_TIES = 12
"""Parts of a rank, which one, two, three or four level spheres can share exactly."""
_BATCH = 10


def outcome(end: State, seat: int) -> Ints:
    """Give a seat's share of the win and its floor, each in `WIN` parts."""
    finals = final_criteria(end.points[: end.players], end.treasures[: end.players])
    wins = placings((finals @ LEXIMIN)[np.newaxis])["wins"][0]
    return np.array([wins[seat], WIN * finals[seat, 0]])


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
        """The games that were finished again, with a told point."""
        return SPHERES * self.moments.total(self._form("forked"))

    @property
    def diverted(self) -> Estimate:
        """The share of told points that change the course of their game."""
        self._require_forks()
        return self.moments.share(self._form("diverted"), SPHERES * self._form("stood for"))

    @property
    def held(self) -> Estimate:
        """The mean points that the player has when it gets the gift."""
        return self.moments.ratio(self._form("held"), self._form("turns"))

    @property
    def to_come(self) -> Estimate:
        """The mean points that it goes on to score."""
        return self.moments.ratio(self._form("to come"), self._form("turns"))

    def untold(self, measure: Measure, rank: str) -> Estimate:
        """Estimate the gain from a point that its owner learns of only at the end."""
        gain = self._mean(self._gains("untold", measure, rank))
        if gain.value == 0:  # With no spread to go by, each turn is a trial, or else each game.
            return replace(gain, high=proportion(0, min(self.turns, gain.count), seed=0).high)
        return gain.within(0, 1)

    def told(self, measure: Measure, rank: str) -> Estimate:
        """Estimate the gain from a point that its owner knows of at once."""
        self._require_forks()
        gains = self._gains("untold", measure, rank) + self._gains("reaction", measure, rank)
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

    def _require_forks(self) -> None:
        for stage in (list(STAGES)[place] for place in self.stages):
            if not self.during(stage).forks:
                raise InputError(f"no game was forked at the stage {stage!r}")

    def _form(self, name: str) -> Ints:
        cells = np.ix_(self.stages, [w - 1 for w in self.multiplicities])
        return np.asarray(self.moments[name][cells].sum(axis=(0, 1)))

    def _gains(self, name: str, measure: Measure, rank: str) -> Ints:
        return np.asarray(self._form(name)[_place(rank, RANKS), _place(measure, MEASURES)])

    def _mean(self, gains: Ints, ranks: int = 1) -> Estimate:
        return self.moments.ratio(gains, ranks * _TIES * WIN * self._form("turns"))


def prices(
    name: str,
    games: int,
    *,
    players: int = 4,
    thinning: Thinning | None = None,
    seed: int = 0,
    budget: int = DEFAULT_BUDGET,
    workers: int = 0,
    scheduler: str | None = None,
) -> Prices:
    """Price a point in the games that `selfplay` plays between copies of one built-in player.

    `thinning` names the stages to fork, each with a k for w = 1, 2, 3 and 4.
    """
    seats = whole_number(players, "the number of players", Match.SEATS[0], Match.SEATS[-1])
    games = whole_number(games, "the number of games", 1, 10**6)
    one_in = np.zeros((len(STAGES), SPHERES), np.int64)
    for stage, by_w in (thinning or {}).items():
        if len(by_w) != SPHERES:
            raise InputError(f"the thinning of {stage!r} needs a number for each w from 1 to 4")
        one_in[_place(stage, list(STAGES))] = [whole_number(k, "a thinning", 1, 100) for k in by_w]
    match = Match([name] * seats, seed, budget)
    play = partial(_tally, match, one_in)
    tallies = batches(play, games, batch=_BATCH, workers=workers, scheduler=scheduler)
    return Prices(reduce(add, (Moments.of(tally, match.seed) for tally in tallies)))


def _tally(match: Match, one_in: Ints, start: int, stop: int) -> dict[str, Ints]:
    """Give each game's counts, which take far less room than their moments."""
    games = [_count(match, one_in, number) for number in range(start, stop)]
    return {key: np.array([each[key] for each in games]) for key in games[0]}


def _count(match: Match, one_in: Ints, number: int) -> dict[str, Ints]:
    """Add up one game's turns, by stage and w."""
    game, lots = PlayedGame(match, number), stream(match.seed, number, SAMPLING)
    cells = len(STAGES), SPHERES
    tallies = "turns", "held", "to come", "forked", "stood for", "diverted"
    counts = {key: np.zeros(cells, np.int64) for key in tallies}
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
        counts["held"][cell] += spheres.sum()
        counts["to come"][cell] += game.end.points[seat].sum() - spheres.sum()
        counts["untold"][cell] += by_rank(spheres, untold_gains(seat))
        if (weight := int(one_in[cell])) and below(lots, weight) == 0:
            ends = {gift: game.told(gift, turn) for gift in _gifts(seat)}
            reaction = _gains(game, seat, list(ends.values())) - untold_gains(seat)
            counts["forked"][cell] += 1
            counts["stood for"][cell] += weight
            counts["diverted"][cell] += weight * sum(ends[g] != game.untold(g) for g in ends)
            counts["reaction"][cell] += weight * by_rank(spheres, reaction)
    return counts


def _gifts(seat: int) -> list[Gift]:
    return [Gift(seat, colour) for colour in range(SPHERES)]


def _gains(game: PlayedGame, seat: int, ends: list[State]) -> Ints:
    return np.array([outcome(end, seat) for end in ends]) - outcome(game.end, seat)


def _place(word: str, among: Sequence[str]) -> int:
    if word not in among:
        raise InputError(f"{word!r} is not one of {', '.join(among)}")
    return among.index(word)
