"""Learn by self-play: play a round of games with the network so far, fit it to them, and repeat.

A round depends only on the seed, its number and the fit before it. So on one machine the weights
are the same however many workers play, and however often the run is interrupted.
"""

import io
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from checkedplay.counts import MAX_SEED, whole_number
from checkedplay.errors import InputError
from checkedplay.experiment.draws import Draws
from checkedplay.experiment.learning.fitting import SIZE, Fit, Track
from checkedplay.experiment.learning.network import SHAPES, layers_of, network_of
from checkedplay.experiment.learning.weights import LEARNED, write_weights
from checkedplay.experiment.workers import total
from checkedplay.files import write_bytes
from checkedplay.progress import progress
from checkedplay.structs import Records

ROUND = 80
_BATCH = 10
_REPLAYS = 3
"""The number of rounds for which a game is learned from."""
_FIRST_RATE, _LAST_RATE = 3e-3, 1e-4
_SAVED = np.dtype([(name, np.int32, shape) for name, shape in SHAPES.items()])
"""A network in the file of an unfinished run."""


class Course(NamedTuple):
    """What a game supplies."""

    game: str
    practise: Callable[[Records, int, range], list[Track]]
    """Given a network and a seed, play some numbered games."""
    games: int
    """The length of a run, by default."""
    decay: float
    """λ."""
    player: str = LEARNED
    """Whose features the games describe."""


def train(
    course: Course,
    out: str | Path,
    *,
    seed: int = 0,
    games: int | None = None,
    workers: int = 0,
    scheduler: str | None = None,
) -> dict[str, int]:
    """Write weights to ``out``, and say how many games were played and how many were resumed.

    Until it is done the run is kept in ``out`` + ``.partial``, from which the same call goes on.
    """
    seed = whole_number(seed, "the seed", 0, MAX_SEED)
    games = whole_number(course.games if games is None else games, "the number of games", 1, 10**9)
    if Path(out).is_dir():
        raise InputError(f"{out}: this is a folder; name a file for the weights")
    command = f"checkedplay {course.game} train --seed {seed} --games {games}"
    if course.player != LEARNED:
        command += f" --player {course.player}"
    saved = Path(f"{out}.partial")
    fit, resumed, networks = Fit.start(Draws(seed)), 0, np.zeros(0, _SAVED)
    if saved.exists():
        fit, resumed, networks = _resume(saved, command)
    _save(saved, command, fit, resumed, networks)

    def play(first: int, layers: Any) -> list[Track]:
        batch = partial(_practise, course, network_of(layers), seed, first)
        count = min(ROUND, games - first)
        return total(batch, count, batch=_BATCH, workers=workers, scheduler=scheduler)

    with progress("Training", games) as advance:
        advance(resumed)
        # The games that are still being learned from are played again, and need not be saved.
        earlier = range(0, resumed, ROUND)[-_REPLAYS:]
        recent = deque(map(play, earlier, networks), maxlen=_REPLAYS)
        for first in range(resumed, games, ROUND):
            latest = np.array([tuple(layers_of(fit.network()).values())], _SAVED)
            networks = np.append(networks, latest)[-_REPLAYS:]
            recent.append(play(first, networks[-1]))
            rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * first / games
            fit.learn(list(chain(*recent)), course.decay, rate, Draws(seed, first))
            _save(saved, command, fit, min(games, first + ROUND), networks)
            advance(min(ROUND, games - first))
    write_weights(out, fit.network(), course.game, command, seed, course.player)
    saved.unlink()
    return {"games": games, "resumed": resumed}


def _practise(
    course: Course, network: Records, seed: int, first: int, start: int, stop: int
) -> list[Track]:
    return course.practise(network, seed, range(first + start, first + stop))


def _save(path: Path, command: str, fit: Fit, played: int, networks: Records) -> None:
    content = io.BytesIO()
    arrays = [fit.weights, fit.slope, fit.square]
    np.savez(content, command=command, played=played, fit=arrays, networks=networks)
    write_bytes(path, content.getvalue())


def _resume(path: Path, command: str) -> tuple[Fit, int, Records]:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as saved:
            begun_by, played = str(saved["command"]), int(saved["played"])
            fit = Fit(*saved["fit"].astype(np.float32).reshape(3, SIZE))
            networks = saved["networks"].astype(_SAVED, casting="equiv")
    except (OSError, ValueError, KeyError, TypeError, BadZipFile):
        raise InputError(f"{path}: this is not an unfinished run; delete it to start") from None
    if begun_by != command:
        raise InputError(f"{path}: this is a run of `{begun_by}`; finish that, or delete the file")
    return fit, played, networks
