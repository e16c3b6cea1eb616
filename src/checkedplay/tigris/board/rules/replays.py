"""Checking a record against the engine, and writing games as records.

A record has no seed, so every tile is drawn face down. It takes a colour when the record names
one or when it is played, and is refused only if no deal could have supplied it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from os import PathLike

import numpy as np

from checkedplay.counts import quote, read_count, whole_number
from checkedplay.errors import InputError, at
from checkedplay.experiment.replays import Mismatch, Replay
from checkedplay.experiment.rng import shuffle, stream
from checkedplay.files import write_text
from checkedplay.structs import Ints, clone
from checkedplay.tigris.board.rules.diagram import DUE
from checkedplay.tigris.board.rules.engine import DEALING
from checkedplay.tigris.board.rules.game import Award, Game
from checkedplay.tigris.board.rules.layout import HAND, RED
from checkedplay.tigris.board.rules.notation import words_of
from checkedplay.tigris.board.rules.position import Position
from checkedplay.tigris.board.rules.records import (
    FROM_A_POSITION,
    FROM_THE_DEAL,
    TITLE,
    GameRecord,
    Line,
    readable_names,
)
from checkedplay.tigris.board.rules.starts import Start, unshown
from checkedplay.tigris.board.rules.state import State
from checkedplay.tigris.board.rules.view import View
from checkedplay.tigris.scoring import BAG, COLOURS, SPHERES

UNKNOWN = "?"


class ContinuedGame(Game):
    """A game that goes on from a record, and perhaps from a position."""

    start = ""
    """If it began at a position, what the diagram of its `opening` leaves out."""


class RecordedGame(ContinuedGame):
    """A game whose tiles are known only as far as its record tells."""

    def __init__(self, names: Sequence[str], start: Sequence[tuple[int, str]] = ()) -> None:
        super().__init__(len(names))
        self.names = list(names)
        self.guessed: list[int] = []  # the seats whose points the record does not give
        self.counted = True  # whether it gives the size of the bag
        self._spent = np.zeros(SPHERES, np.int64)
        self._turn_down(np.zeros_like(self._state.hands))
        if start:
            typed = Start(start, names, self._state)
            self.guessed, self.counted, self._spent = typed.guessed, typed.counted, typed.laid
            self.opening, self.start = self.position, unshown(self._state, (), self.counted)

    def view(self) -> View:
        """What the mover can see, which the record must say in full.

        Its luck is always the same, so advice does not hang on how a position was reached.
        """
        name = self.names[self.mover]
        if (unknown := self._state.face_down[self.mover]) and not self.over:
            raise InputError(
                f"the record leaves {unknown} of the mover's tiles unknown; give them all after "
                f"step {len(self.steps)}, as in '{name}: hand red red blue ...'"
            )
        if self.mover in self.guessed and not self.over:
            raise InputError(f"the mover's points are unknown; give them in the row of {name}")
        return View(self._state, self._luck)

    def __str__(self) -> str:
        return f"{super().__str__()}\n{unshown(self._state, self.guessed, self.counted)}"

    def draw(self, seat: int, tiles: Ints) -> None:
        """Learn the colours of some of a seat's unknown tiles."""
        if not tiles.any():
            return
        if tiles.sum() > (unknown := self._state.face_down[seat]):
            raise InputError(
                f"that names {tiles.sum()} new tiles, but {self.names[seat]} holds {unknown} that "
                "are not yet known; hands are refilled only at the end of a turn"
            )
        known = self._spent + self._state.hands.sum(axis=0) + tiles
        for colour, count, most in zip(COLOURS, known, BAG, strict=True):
            if count > most:
                raise InputError(
                    f"the bag holds only {most} {colour} tiles, and all have been seen"
                )
        self._state.hands[seat] += tiles
        self._state.face_down[seat] -= tiles.sum()
        self._log_hands()

    def unseen(self) -> Ints:
        """List the tiles that may be in the bag, or face down in a hand."""
        return np.repeat(np.arange(SPHERES), BAG - self._spent - self._state.hands.sum(axis=0))

    def filled(self, unseen: Ints) -> State:
        """Copy the state, with the `unseen` tiles dealt from the end of this order."""
        state = clone(self._state)
        for seat, count in enumerate(state.face_down[: state.players].tolist()):
            if count:
                unseen, drawn = unseen[:-count], unseen[-count:]
                state.hands[seat] += np.bincount(drawn, minlength=SPHERES)
        state.face_down[:], state.bag[: state.bag_size] = 0, unseen[: state.bag_size]
        return state

    def continued(self, dealt: Game) -> Game:
        """Make this game ready to go on, with the luck of one just dealt.

        The unknown tiles come in the order of that deal if the known ones did, and are otherwise
        shuffled.
        """
        unseen, bag = self.unseen(), dealt._state.bag
        if np.array_equal(np.sort(bag[: len(unseen)]), unseen):
            unseen = bag[: len(unseen)]
        else:
            shuffle(stream(dealt.view().luck, len(self.steps), DEALING), unseen)
        self._state = self.filled(unseen)
        self._log_hands()
        game = ContinuedGame(len(self.names))
        game._state, game._luck, game.names = self._state, dealt._luck, self.names
        game.start, game.opening, game.steps = self.start, self.opening, self.steps
        return game

    def play(self, move: str) -> list[Award]:
        """Make a move, taking any tile that it needs from those not yet known."""
        before = clone(self._state), self.opening, self.steps.copy()
        try:
            return self._play(words_of(str(move)))
        except InputError:
            self._state, self.opening, self.steps = before
            raise

    def _play(self, words: list[str]) -> list[Award]:
        state, seat = self._state, self.mover
        named = tiles_used(self.position, words)
        missing = np.maximum(0, named - state.hands[seat])
        if 0 < missing.sum() <= state.face_down[seat]:
            self.draw(seat, missing)
        kept, spelled = state.hands.copy(), words
        kept[seat] -= named
        if words[:1] == ["swap"] and (hidden := words.count(UNKNOWN)):
            # Any tile may have gone, so none of the rest is known. Red stands in for the gone.
            rest = state.face_down[seat] + kept[seat].sum()
            if hidden > rest or kept.min() < 0:
                raise InputError(f"{self.names[seat]} does not hold those tiles")
            state.hands[seat], state.face_down[seat], kept[seat] = named, rest - hidden, 0
            state.hands[seat, RED] += hidden
            spelled = [COLOURS[RED] if word == UNKNOWN else word for word in words]
        awards = super().play(" ".join(spelled))
        if spelled is not words:
            self.steps[-1] = self.steps[-1]._replace(move=" ".join(words))
        self._spent += named
        self._turn_down(kept)
        return awards

    def _turn_down(self, known: Ints) -> None:
        """Forget the colours of all the tiles in hand but these."""
        self._state.face_down += (self._state.hands - known).sum(axis=1)
        self._state.hands[:] = known
        self._log_hands()

    def _log_hands(self) -> None:
        if self.steps:
            self.steps[-1] = self.steps[-1]._replace(position=self.position)
        else:
            self.opening = self.position


def tiles_used(before: Position, words: Sequence[str]) -> Ints:
    """Count the tiles of each colour that a move is seen to take from the mover's hand."""
    match words:
        case ["tile" | "swap", *rest] if before.phase == "act":
            return np.array([rest.count(colour) for colour in COLOURS])
        case ["commit", count] if before.conflict and count in map(str, range(HAND + 1)):
            weapon = before.conflict.colour if before.conflict.war else RED
            return np.where(np.arange(SPHERES) == weapon, int(count), 0)
    return np.zeros(SPHERES, np.int64)


def replay(record: GameRecord, step: int | None = None) -> Replay[RecordedGame]:
    """Play a record, or its first `step` steps, and list the scores that it states wrongly.

    A record that breaks the rules, or is marked finished and stops early, is an `InputError`.
    """
    last = sum(line.is_step for line in record.lines)
    stop = last if step is None else whole_number(step, "the step", 0, last)
    return next(islice(walk(record), stop, None))


def walk(record: GameRecord) -> Iterator[Replay[RecordedGame]]:
    """Go through a record, pausing before each step and at the end. The one game moves on."""
    game = RecordedGame(record.names, record.start)
    mismatches: list[Mismatch] = []
    for line in record.lines:
        done = len(game.steps)
        if not line.is_step:
            with at(f"line {line.number}"):
                mismatches += _note(game, line)
            continue
        yield Replay(done, mismatches, game, " ".join(line.words))
        with at(f"step {done + 1} (line {line.number})"):
            if line.seat not in (None, game.mover) and not game.over:
                raise InputError(f"it is not {game.names[line.seat or 0]}'s move: {_due(game)}")
            game.play(" ".join(line.words))
    done = len(game.steps)
    if record.finished and not game.over:
        raise InputError(f"step {done + 1}: the record is marked finished, but {_due(game)}")
    if game.over:  # a guess must not pass for a result
        mismatches += [
            Mismatch("the position", f"points of {game.names[seat]}", UNKNOWN, "only a guess")
            for seat in game.guessed
        ]
    yield Replay(done, mismatches, game)


def resume(replayed: RecordedGame, dealt: Game) -> Game:
    """Make a replayed game ready to go on, with the tiles that it does not know from `dealt`."""
    return replayed.continued(dealt)


def _due(game: Game) -> str:
    hint = ", or write pass to end the turn" if game.phase == "act" else ""
    return f"{game.names[game.mover]} has yet to {DUE[game.phase]}{hint}"


def _note(game: RecordedGame, line: Line) -> list[Mismatch]:
    (kind, *words), seat = line.words, line.seat or 0
    now = game.steps[-1].position if game.steps else game.opening
    if kind == "score":
        if len(words) not in (SPHERES, SPHERES + 1):
            raise InputError("a score is red, blue, green and black, and then perhaps treasures")
        recorded = [read_count(word, "a score") for word in words]
        computed = [*now.points[seat], now.treasures_taken[seat]][: len(words)]
        where = f"step {len(game.steps)} (line {line.number})"
        wrong = Mismatch(where, f"score of {game.names[seat]}", recorded, computed)
        return [] if recorded == computed else [wrong]
    for word in words:
        if word not in (*COLOURS, UNKNOWN):
            raise InputError(f"{quote(word)} is not a colour: use {', '.join(COLOURS)} or ?")
    tiles = np.array([words.count(colour) for colour in COLOURS])
    if kind == "hand":
        tiles -= now.hands[seat]
        if len(words) != (held := sum(now.hands[seat]) + now.face_down[seat]) or tiles.min() < 0:
            known = f", among them {_colours(now.hands[seat])}" if any(now.hands[seat]) else ""
            raise InputError(f"{game.names[seat]} holds {held} tiles here{known}")
    game.draw(seat, tiles)
    return []


def _colours(tiles: Iterable[int]) -> str:
    return " ".join(colour for colour, n in zip(COLOURS, tiles, strict=True) for _ in range(n))


def format_record(game: Game) -> str:
    """Write a game so far, with every draw that is known and the scores at the end."""
    before = game.opening
    names = game.names or [f"Seat {seat}" for seat in range(len(before.hands))]
    start = game.start if isinstance(game, ContinuedGame) else ""
    lines = [f"{TITLE} {FROM_A_POSITION if start else FROM_THE_DEAL}"]
    lines += [f"player {name}" for name in readable_names(names)]
    if game.over:
        lines.append("finished")
    lines += ["", str(before), start, ""] if start else _draws(np.array(before.hands))
    for number, (seat, move, _, after) in enumerate(game.steps, 1):
        kept = np.array(before.hands)
        kept[seat] = 0 if UNKNOWN in move else kept[seat] - tiles_used(before, move.split())
        lines += [f"{seat}: {move:<24} # step {number}", *_draws(after.hands - kept)]
        before = after
    for seat, points in enumerate(before.points):
        lines.append(f"{seat}: score {' '.join(map(str, points))} {before.treasures_taken[seat]}")
    return "\n".join(lines) + "\n"


def _draws(drawn: Ints) -> Iterator[str]:
    hands = enumerate(drawn.tolist())
    return (f"{seat}: draw {_colours(tiles)}" for seat, tiles in hands if any(tiles))


def write_record(game: Game, path: str | PathLike[str]) -> None:
    """Save a game as a record that `read_record` and `replay` accept."""
    write_text(path, format_record(game))
