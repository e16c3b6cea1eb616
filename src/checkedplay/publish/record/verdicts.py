"""The verdicts, and how one is computed for a numeric claim."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import cycle, repeat
from typing import Any, TypeAlias

import numpy as np

from checkedplay.errors import InputError
from checkedplay.experiment.intervals import Estimate
from checkedplay.publish.record.entries import Claim, Reading
from checkedplay.publish.record.quoted import Quoted, read_numbers
from checkedplay.publish.record.values import Json, Number, as_text, describe, plain, python_value

VERDICTS = {
    "reproduced": "Equal at the precision published, or confirmed exhaustively, by something "
    "independent of the claim.",
    "within-noise": "Agrees to within rounding and the margin of the source's own sample.",
    "clarified": "Right as its author meant it; the book adds a condition or a sharper wording.",
    "supported": "Cannot be recomputed as published; our own model or reconstruction agrees.",
    "unsupported": "Cannot be recomputed as published; our own model or reconstruction does not "
    "agree.",
    "inconclusive": "Our evidence cannot tell.",
    "corrected": "Differs; the book gives the right value or a counterexample.",
    "argued": "Settled by an argument in the text, not by a computation.",
    "not-checkable": "Rests on something that is not public; the book says what.",
}

Computed: TypeAlias = (
    Number | Estimate | Sequence[Number | Estimate] | Mapping[str, Number | Estimate]
)

_WORST_LAST = ("reproduced", "within-noise", "inconclusive", "corrected")
_FLOAT_NOISE = Fraction(1, 10**9)  # of a unit in the last published place


def judge(published: str, computed: Computed, margin: float | Sequence[float]) -> Claim:
    """Compare the numerals in ``published`` with ``computed``, at the precision they were given.

    ``margin`` is the 95% margin of the source's own sample: one for all, or one for each numeral.
    """
    theirs = read_numbers(published)
    given = list(computed.values()) if isinstance(computed, Mapping) else computed
    ours: list[Any] = list(given) if isinstance(given, Sequence | np.ndarray) else [given]
    ours = list(map(python_value, ours))
    if not theirs or len(theirs) != len(ours):
        raise InputError(
            f"{published!r} holds {len(theirs)} numerals, but {len(ours)} values were computed"
        )
    margins = np.ravel(margin).tolist()
    if len(margins) not in (1, len(ours)) or not all(each >= 0 for each in margins):
        raise InputError(f"margin must be one number of zero or more, or {len(ours)}: {margin!r}")
    if isinstance(computed, Mapping):
        named = list(map(_reading, ours, theirs, computed))
        found = "; ".join(f"{each.name}: {each}" for each in named)
    else:
        names = map(_their_name, theirs) if len(theirs) > 1 else [""]
        named = list(map(_reading, ours, theirs, names))
        found = " / ".join(map(str, named))
    verdicts = map(_verdict, ours, theirs, cycle(margins), repeat(published))
    return Claim(
        about="",
        says=published,
        verdict=max(verdicts, key=_WORST_LAST.index),
        found=found,
        reading="",
        published=_one_or_all([_as_number(source) for source in theirs]),
        computed=_one_or_all([each.value for each in named]),
        margin=plain(margin),
        named=named,
    )


def _verdict(ours: Number | Estimate, source: Quoted, their_margin: float, phrase: str) -> str:
    """Judge one number, leaving room for the doubt of both samples.

    Ours shows equality only if its whole interval rounds to the source's number, and agreement
    within the source's noise only if it is at least as precise as the source's.
    """
    sampled = isinstance(ours, Estimate)
    ends: Any = (ours.value, ours.low, ours.high) if isinstance(ours, Estimate) else (ours,) * 3
    if any(abs(each) == math.inf for each in ends):
        return "inconclusive" if sampled else "corrected"
    value, low, high = map(Fraction, map(python_value, ends))
    if _excess(value, source) > 0 >= _excess(value * source.scale, source):
        raise InputError(
            f"{phrase!r} means {plain(_as_number(source)):,}, and {plain(ends[0]):,} seems to be "
            "on another scale; give the computed value in full, and a share as a fraction of one"
        )
    if max(_excess(low, source), _excess(high, source)) <= 0:
        return "reproduced"
    our_margin = value - low if value > source.value else high - value
    if _excess(value, source) > math.hypot(our_margin, their_margin):
        return "corrected"
    return "within-noise" if (high - low) / 2 <= their_margin else "inconclusive"


def _excess(value: Fraction, source: Quoted) -> Fraction:
    """Measure how much further ``value`` is from the source's number than rounding explains."""
    return abs(value - source.value) - source.unit * (Fraction(1, 2) + _FLOAT_NOISE)


def _as_number(source: Quoted) -> int | Fraction:
    whole = source.value.denominator == 1 and source.unit >= 1
    return int(source.value) if whole else source.value


def _one_or_all(values: list[Any]) -> Json:
    return plain(values[0] if len(values) == 1 else values)


def _reading(value: Number | Estimate, source: Quoted, name: str) -> Reading:
    whole = source.counted and isinstance(value, int | np.integer)
    return describe(value, source.spec.partition(".")[0] if whole else source.spec, name)


def _their_name(source: Quoted) -> str:
    """Name a value after the source's number, less the two spare places of its format."""
    return "for its " + re.sub(r"(?:(\.\d+)|\.)00(?!\d)", r"\1", as_text(source.value, source.spec))
