"""Advice against a much longer search, and the chances of a review against what then happened."""

from collections.abc import Callable, Iterator
from itertools import count
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from benchmarks.harness import Row, cpu_seconds
from checkedplay import coguire
from checkedplay.coguire.players.batch import Games, margin
from checkedplay.coguire.players.search import guesses
from checkedplay.coguire.rules.actions import encode
from checkedplay.coguire.rules.state import MOVE, OVER
from checkedplay.coguire.studies import hindsight as coguire_hindsight
from checkedplay.experiment import Moments, proportion
from checkedplay.experiment.intervals import format_number
from checkedplay.experiment.review import chances, review
from checkedplay.tigris import board
from checkedplay.tigris.board.studies import hindsight as tigris_hindsight

SEED = 7_000  # the thresholds and the stand-ins were chosen on seeds below 3,000
POSITIONS = 400
EVERY = 23  # steps between the positions of one game that are asked about
BANDS = (0.1, 0.3, 0.7, 0.9)
LONGER_SAMPLES = 24
CANDIDATES, DEALS = 3, 48


def longer_in_tigris(view: board.View, moves: list[str]) -> tuple[str, float]:
    """Search on many more deals. Give the choice, and its lead over the first of ``moves``."""
    longer = board.player(f"{tigris_hindsight.ADVISER}:samples={LONGER_SAMPLES}")
    ranked = longer.advise(view, also=moves[0])
    return ranked[0].move, ranked[0].value - {a.move: a.value for a in ranked}[moves[0]]


def longer_in_coguire(view: coguire.View, moves: list[Any]) -> tuple[Any, float]:
    """The adviser has no search to lengthen, so play a round after each of its first few moves."""
    decks = guesses(view, 2 * DEALS)
    choice = max(moves[:CANDIDATES], key=lambda move: after_a_round(view, move, decks[:DEALS]))
    if choice == moves[0]:
        return choice, 0
    ours, theirs = (after_a_round(view, move, decks[DEALS:]) for move in (choice, moves[0]))
    return choice, ours - theirs  # on fresh deals, so that the luck of the choice is left out


def after_a_round(view: coguire.View, move: Any, decks: np.ndarray) -> float:
    """Give the adviser's mean value as the seat's next turn begins, with itself in every seat."""
    adviser, values = coguire.player(coguire_hindsight.ADVISER), []
    games = Games.resumed(view.table, decks, [adviser] * view.players, np.arange(len(decks)))
    games.step(first=np.array([encode(move)], MOVE).repeat(len(decks)))
    while len(tables := games.tables):
        over = tables["phase"] == OVER
        due = ~over & (tables["turn"] == view.seat) & (tables["turns"] > view.table.turns)
        due &= tables["actor"] == view.seat
        values += margin(games.worth(), view.seat)[over].tolist()
        for table, hand in zip(tables[due], games.hands()[due], strict=True):
            values.append(adviser.advise(coguire.View(table, hand, 0))[0].value)
        games = games.take(np.flatnonzero(~over & ~due))
        games.step()
    return float(np.mean(values))


class Subject(NamedTuple):
    name: str
    library: ModuleType
    ours: ModuleType
    longer: Callable[[Any, list[Any]], tuple[Any, float]]
    spec: str


SUBJECTS = (
    Subject("Tigris", board, tigris_hindsight, longer_in_tigris, ".2f"),
    Subject("Coguire", coguire, coguire_hindsight, longer_in_coguire, "$,.0f"),
)


def record_of(subject: Subject, seed: int) -> tuple[Any, int]:
    """Play a game between learned players, at a table of two, three or four in turn."""
    players = [f"learned:run={1 + (seed + seat) % 3}" for seat in range(2 + seed % 3)]
    game = subject.library.play_game(players, seed=seed)
    with TemporaryDirectory() as folder:
        options = {"expect": False} if subject.library is coguire else {}
        subject.library.write_record(game, f"{folder}/game", **options)
        steps = len(game.history if subject.library is coguire else game.steps)
        return subject.library.read_record(f"{folder}/game"), steps


def outcomes(subject: Subject, games: int, seed: int, play_outs: int) -> np.ndarray:
    """Give a game, a chance and a share of the win, for each seat at two steps of each game."""
    rows = []
    for number in range(games):
        record, steps = record_of(subject, seed + number)
        stops = [steps * (1 + number % 4 + later) // 9 for later in (0, 4)] + [steps]
        *before, won = (
            [each.value for each in chances(subject.ours, here.game, play_outs, number)]
            for here in subject.ours.walk(record)
            if here.steps in stops
        )
        rows += [(number, *pair) for row in before for pair in zip(row, won, strict=True)]
    return np.array(rows)


def calibration(subject: Subject, games: int = 200, seed: int = SEED) -> Iterator[Row]:
    number, chance, won = outcomes(subject, games, seed, 40).T
    for band in range(len(BANDS) + 1):
        inside = np.digitize(chance, BANDS) == band
        by_game = {
            key: np.bincount(number.astype(int), 60 * values * inside, games).round().astype(int)
            for key, values in (("won", won), ("cases", 1))
        }
        tally, said = Moments.of(by_game, seed), chance[inside].mean()
        share = tally.share(tally["won"], tally["cases"])
        yield Row(
            f"{subject.name}: wins of {inside.sum()} seats that were given about {said:.0%}",
            f"{share:.0%}",
            target="within 10 points",
            met=abs(share.value - said) <= 0.1,
        )


def second_opinions(subject: Subject, positions: int, seed: int) -> np.ndarray:
    """Give the first move's lead, whether a longer search agrees, and the loss that it sees."""
    adviser = subject.library.player(subject.ours.ADVISER)
    rows: list[tuple[float, bool, float]] = []
    for number in count(seed):
        for here in subject.ours.walk(record_of(subject, number)[0]):
            if (here.steps + number) % EVERY or here.game.over:
                continue
            view = here.game.view()
            moves, values, _ = zip(*adviser.advise(view), strict=True)
            if len(moves) > 1:
                view.luck += 1  # so that the longer search meets other deals
                choice, loss = subject.longer(view, list(moves))
                rows.append((values[0] - values[1], choice == moves[0], loss))
            if len(rows) == positions:
                return np.array(rows)
    raise AssertionError


def agreement(subject: Subject) -> Iterator[Row]:
    lead, agrees, loss = second_opinions(subject, POSITIONS, SEED).T
    clear, limit = (
        lead >= subject.ours.TOO_CLOSE,
        format_number(subject.ours.TOO_CLOSE, subject.spec),
    )
    for kind, rows in ((f"clear calls, by {limit} or more", clear), ("close calls", ~clear)):
        share = proportion(agrees[rows].sum(), rows.sum(), seed=SEED)
        lost = format_number(loss[rows & (agrees == 0)].mean(), subject.spec)
        yield Row(
            f"{subject.name}: a longer search agrees in {rows.sum()} {kind}",
            f"{share:.0%}; it sees a mean loss of {lost} in the rest",
            target="80%" if rows is clear else "",
            met=share.value >= 0.8 if rows is clear else None,
        )


def speed(subject: Subject) -> Row:
    record, steps = record_of(subject, SEED + 1)
    adviser = subject.library.player(subject.ours.ADVISER)
    seconds = cpu_seconds(lambda: review(subject.ours, record, steps, adviser))
    name = f"{subject.name}: a review of {steps} steps at a table of four"
    return Row(name, f"{seconds:.0f} s", target="under a minute", met=seconds < 60)


def measure() -> Iterator[Row]:
    for subject in SUBJECTS:
        yield from agreement(subject)
        yield from calibration(subject)
        yield speed(subject)
