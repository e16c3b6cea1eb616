"""Sets of boards on every star at once, as finite automata.

A board is spelt as a word: the centre, then the ring read from the hole. If the hole is the centre,
the ring is read from any point, and a set holds all the readings. A move changes only the ends of
the word, so the boards that have a move into a regular language form a regular language too. So do
unions, intersections and differences, and a statement about play comes down to one question: does
some automaton accept a board?

One thing about a board is not regular: that the sides have equally many pieces. The automata here
accept lopsided words too, and `example` alone takes account of the balance.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, reduce
from operator import or_
from typing import Any, TypeVar

import numpy as np
from automata.fa.dfa import DFA
from automata.fa.nfa import NFA

from checkedplay.errors import InputError
from checkedplay.mutorere.position import BLACK, HOLE, MIN_POINTS, WHITE
from checkedplay.mutorere.rules import ENTRY, FREE, Ruleset

__all__ = ["EveryStar"]

GAP = "_"
"""The hole, in a pattern or a word: to a regular expression, a dot is any letter."""

_LETTERS = (WHITE, BLACK, GAP)
_EXCESS = {WHITE: 1, BLACK: -1, GAP: 0}

State = TypeVar("State", bound=Hashable)


def _automaton(
    starts: Iterable[State],
    steps: Callable[[State, str], Iterable[State]],
    accepts: Callable[[State], bool],
) -> DFA:
    """The least automaton for a machine that may guess, given the states that a letter leads to."""
    first, step = frozenset(starts), cache(lambda state, letter: frozenset(steps(state, letter)))
    table: dict[frozenset[State], dict[str, frozenset[State]]] = {}
    pending = [first]
    while pending:
        if (states := pending.pop()) not in table:
            table[states] = {
                letter: frozenset().union(*(step(state, letter) for state in states))
                for letter in _LETTERS
            }
            pending += table[states].values()
    return DFA(
        states=set(table),
        input_symbols=set(_LETTERS),
        transitions=table,
        initial_state=first,
        final_states={states for states in table if any(map(accepts, states))},
    ).to_partial()


def _matching(pattern: str) -> DFA:
    return DFA.from_nfa(NFA.from_regex(pattern, input_symbols=set(_LETTERS)))


def _read(language: DFA, state: Any, word: str) -> Any:
    """The state that a word leads to, or None if it leads nowhere."""
    for letter in word:
        state = language.transitions.get(state, {}).get(letter)
    return state


def _rewritten(language: DFA, old: str, new: str) -> DFA:
    """Change the ends of each word that fits `old`. With "W*" and "*B", WBW becomes BWB."""
    (old_head, old_tail), (new_head, new_tail) = old.split("*"), new.split("*")

    # A place is either the letters that are still due with what follows them, or a state.
    def steps(place: tuple[str, Any], letter: str) -> Iterator[tuple[str, Any]]:
        due, state = place
        if due:
            if letter == due[0]:
                yield from arrive(due[1:], state)
        elif (later := _read(language, state, letter)) is not None:
            yield from arrive("", later)

    def arrive(due: str, state: Any) -> Iterator[tuple[str, Any]]:
        yield due, state
        if not due and _read(language, state, old_tail) in language.final_states:
            yield new_tail, None

    first = _read(language, language.initial_state, old_head)
    starts = [] if first is None else arrive(new_head, first)
    return _automaton(starts, steps, lambda place: place == ("", None))


def _rotations(language: DFA) -> DFA:
    """Every word that a word of the language gives when it is cut and its halves change places."""

    def cut_at(cut: Any) -> DFA:
        """Read from this state to the end of a word, then from its start back to this state."""

        def arrive(state: Any, wrapped: bool) -> Iterator[tuple[Any, bool]]:
            if state is not None:
                yield state, wrapped
            if state in language.final_states and not wrapped:
                yield language.initial_state, True

        return _automaton(
            arrive(cut, False),
            lambda place, letter: arrive(_read(language, place[0], letter), place[1]),
            lambda place: place == (cut, True),
        )

    return reduce(or_, map(cut_at, language.states))


def _has_balanced_word(language: DFA) -> bool:
    """Whether some word has as many W as B.

    Leaving out the hole, such a word is empty, or two such words, or one inside W and B in either
    order. So grow the relation "a balanced word leads from this state to that" until it stops.
    """
    number = {state: i for i, state in enumerate(language.states)}
    step = {letter: np.zeros((len(number), len(number)), np.float32) for letter in _LETTERS}
    for state, exits in language.transitions.items():
        for letter, later in exits.items():
            step[letter][number[state], number[later]] = 1
    white, black = step[WHITE], step[BLACK]
    known, grown = step[GAP], np.sign(step[GAP] + np.eye(len(number), dtype=np.float32))
    while not np.array_equal(known, grown):
        known = grown
        grown = np.sign(known @ known + white @ known @ black + black @ known @ white)
    return any(grown[number[language.initial_state], number[end]] for end in language.final_states)


def spelling(board: str) -> str:
    """A board as a word of these languages."""
    ring, cut = board[:-1], board.index(HOLE)
    return (board[-1] + ring[cut:] + ring[:cut]).replace(HOLE, GAP)


def _entered(side: str, boards: DFA) -> DFA:
    return _rewritten(boards, f"_{side}*", f"{side}_*")


def _dropped(side: str, boards: DFA) -> DFA:
    return _rewritten(_rotations(_rewritten(boards, f"{side}_*", f"{side}*")), "*", "_*")


def _slid(side: str, boards: DFA) -> DFA:
    """A piece that slides passes from one end of the word to the other."""
    ends = [(f"{centre}_{side}*", f"{centre}_*{side}") for centre in (WHITE, BLACK)]
    return reduce(or_, (_rewritten(boards, a, b) | _rewritten(boards, b, a) for a, b in ends))


class EveryStar:
    """The boards of all the stars. A set of them is an automaton: combine with &, | and -."""

    def __init__(self) -> None:
        long_enough = DFA.of_length(set(_LETTERS), min_length=MIN_POINTS + 1)
        self._boards = _matching("[WB]?_[WB]*") & long_enough
        self._won_by = {side: _matching(f"{side}_{side}[WB]*{side}") for side in (WHITE, BLACK)}

    def ring(self, pattern: str, centre: str = GAP) -> DFA:
        """The boards with this centre whose ring matches, read from any point and either way."""
        rings = _rotations(_matching(pattern))
        either_way = rings | DFA.from_nfa(NFA.from_dfa(rings).reverse())
        return _rewritten(either_way, "*", f"{centre}*") & self._boards

    def after(self, side: str, boards: DFA, ruleset: Ruleset, ply: int = 0) -> DFA:
        """Where the legal moves of `side` lead from these boards."""
        entered, slid = _entered(side, boards), _slid(side, boards)
        entry_may_win, slide_may_win = _may_win(ruleset, ply)
        return (
            (entered if entry_may_win else entered - self._won_by[side])
            | (slid if slide_may_win else slid - self._won_by[side])
            | _dropped(side, boards)
        )

    def before(self, side: str, boards: DFA, ruleset: Ruleset, ply: int = 0) -> DFA:
        """Where `side` has a legal move to one of these boards. A drop undoes an entry."""
        not_won = boards - self._won_by[side]
        entry_may_win, slide_may_win = _may_win(ruleset, ply)
        return (
            _dropped(side, boards if entry_may_win else not_won)
            | _slid(side, boards if slide_may_win else not_won)
            | _entered(side, boards)
        )

    def example(self, boards: DFA) -> str | None:
        """One of the smallest boards in a set, always the same, or None if no star has one."""
        if not _has_balanced_word(boards):
            return None
        queue, seen = deque([("", boards.initial_state, 0)]), set()
        while True:
            word, state, excess = queue.popleft()
            if state in boards.final_states and not excess:
                return (word[1:] + word[0]).replace(GAP, HOLE)
            if state is not None and (state, excess) not in seen:
                seen.add((state, excess))
                queue += [
                    (word + letter, _read(boards, state, letter), excess + _EXCESS[letter])
                    for letter in _LETTERS
                ]


def _may_win(ruleset: Ruleset, ply: int) -> tuple[bool, bool]:
    """Whether an entry may win, and whether a slide may. E bars just the entries that would."""
    if ruleset.restriction not in (FREE, ENTRY):
        raise InputError(f"the automata know rulesets A, B, D and E, but not {ruleset.name}")
    allowed = ply >= ruleset.opening
    return allowed and ruleset.restriction == FREE, allowed or ruleset.opening_rule == "centre"
