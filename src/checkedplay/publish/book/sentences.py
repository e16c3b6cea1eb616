"""Divide a page into sentences, and find those that state each conclusion."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from checkedplay.publish.book.document import Document, Element, Place, Role, Run, inside

_ABBREVIATIONS = ("cf", "e.g", "i.e", "vs", "Fig", "Dr", "St", "pp", "p", "al", "Mr", "Ms")
_END = re.compile(
    r"(?<=[.!?])"
    + "".join(rf"(?<!\b{re.escape(each)}\.)" for each in _ABBREVIATIONS)
    + r"\s+(?![a-z\s])"
)


class Sentence(NamedTuple):
    """A whole sentence, heading or row of a table, with the marks that it has a part in."""

    text: str
    place: Place
    quotes: tuple[Element, ...]  # its marked numbers
    conclusions: tuple[Element, ...]


class Statement(NamedTuple):
    """One place where a conclusion is marked."""

    words: str  # within the mark
    sentence: str  # the whole of every sentence that the mark touches
    place: Place
    quotes: list[str]  # the keys of the results within the mark


def sentences(document: Document) -> list[Sentence]:
    """List every sentence."""
    found = []
    for block in document.blocks:
        groups: list[list[Run]] = [[]]
        for run in block:
            whole = inside(run, Role.RESULT, Role.CODE, Role.FORMULA)
            before = groups[-1][-1].text if groups[-1] else ""  # a sentence may end just before it
            gaps = [] if whole else _END.finditer(before + run.text, len(before))
            start = 0
            for gap in gaps:
                groups[-1].append(_part(run, start, gap.start() - len(before)))
                groups.append([])
                start = gap.end() - len(before)
            groups[-1].append(_part(run, start, len(run.text)))
        found += [_sentence(runs) for runs in groups if any(run.text.strip() for run in runs)]
    return found


def statements(document: Document, whole: list[Sentence]) -> Iterator[tuple[str, Statement]]:
    """Yield each marked conclusion's key and words, given the sentences of its page."""
    runs: dict[Element, list[Run]] = {}
    for run in (run for block in document.blocks for run in block):
        for mark in run.within:
            if mark.role is Role.CONCLUSION:
                runs.setdefault(mark, []).append(run)
    for mark, words in runs.items():
        around = " ".join(each.text for each in whole if mark in each.conclusions)
        quotes = [each.key.partition(":")[0] for each in _marks(words, Role.RESULT)]
        yield mark.key, Statement(_text(words), around, mark.place, quotes)


def _part(run: Run, start: int, stop: int) -> Run:
    return Run(run.text[start:stop], run.place_of(start), run.within)


def _marks(runs: list[Run], role: Role) -> tuple[Element, ...]:
    found = (mark for run in runs if run.text.strip() for mark in run.within if mark.role is role)
    return tuple(dict.fromkeys(found))


def _text(runs: list[Run]) -> str:
    text = "".join(f"${run.text}$" if inside(run, Role.FORMULA) else run.text for run in runs)
    return " ".join(re.sub(r" data-at=\d+", "", text).split())


def _sentence(runs: list[Run]) -> Sentence:
    start = next(run.place for run in runs if run.text.strip())
    return Sentence(_text(runs), start, _marks(runs, Role.RESULT), _marks(runs, Role.CONCLUSION))
