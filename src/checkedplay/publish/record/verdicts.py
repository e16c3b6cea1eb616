"""The verdicts, and how one is computed for a numeric claim."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from checkedplay.errors import InputError
from checkedplay.experiment.intervals import Estimate
from checkedplay.publish.record.quoted import Quoted, read_numbers
from checkedplay.publish.record.values import Json, Number, describe, plain

VERDICTS = {
    "reproduced": "Equal at the precision published, or confirmed exhaustively, by something "
    "independent of the claim.",
    "within-noise": "Differs, by no more than rounding and the margin of the source's own sample.",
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


def judge(published: str, computed: Computed, margin: float | Sequence[float]) -> dict[str, Json]:
    """Compare the numerals in ``published`` with ``computed``, at the precision they were given.

    ``margin`` is the 95% margin of the source's own sample: one for all, or one for each numeral.
    """
    theirs = read_numbers(published)
    given = list(computed.values()) if isinstance(computed, Mapping) else computed
    ours: list[Any] = list(given) if isinstance(given, Sequence | np.ndarray) else [given]
    if not theirs or len(theirs) != len(ours):
        raise InputError(
            f"{published!r} holds {len(theirs)} numerals, but {len(ours)} values were computed"
        )
    values = [value.value if isinstance(value, Estimate) else value for value in ours]
    excess = []
    for value, source in zip(map(_exact, values), theirs, strict=True):
        excess.append(_excess(value, source))
        if excess[-1] > 0 >= _excess(value * source.scale, source):
            raise InputError(
                f"{published!r} means {plain(_as_number(source)):,}, and {plain(value):,} seems "
                "to be on another scale; give the computed value in full, and a share as a "
                "fraction of one"
            )
    margins = np.broadcast_to(margin, len(excess)).tolist()
    verdict = max(map(_verdict, ours, theirs, margins), key=_WORST_LAST.index)
    outcome = {
        "verdict": verdict,
        "published": _one_or_all([_as_number(source) for source in theirs]),
        "computed": _one_or_all(values),
        "margin": plain(margin),
        "found": " / ".join(map(_show, ours, theirs)),
    }
    if isinstance(computed, Mapping):
        outcome["named"] = list(map(_named, computed, ours, theirs))
        outcome["found"] = "; ".join(map("{}: {}".format, computed, map(_show, ours, theirs)))
    return outcome


def _verdict(ours: Number | Estimate, source: Quoted, their_margin: float) -> str:
    """Judge one number. A sample shows equality only if its whole interval rounds to that."""
    value, low, high = (
        (ours.value, ours.low, ours.high) if isinstance(ours, Estimate) else (ours, ours, ours)
    )
    if isinstance(ours, Estimate) and math.isinf(ours.margin):
        return "inconclusive"
    if max(_excess(_exact(low), source), _excess(_exact(high), source)) <= 0:
        return "reproduced"
    our_margin = float(abs(_exact(low if _exact(value) > source.value else high) - _exact(value)))
    if _excess(_exact(value), source) > math.hypot(our_margin, their_margin):
        return "corrected"
    widest = ours.margin if isinstance(ours, Estimate) else 0
    return "within-noise" if widest <= their_margin else "inconclusive"


def _excess(value: Fraction, source: Quoted) -> Fraction:
    """Measure how much further ``value`` is from the source's number than rounding explains."""
    return abs(value - source.value) - source.unit * (Fraction(1, 2) + _FLOAT_NOISE)


def _exact(value: Any) -> Fraction:
    return Fraction(value.item() if isinstance(value, np.generic) else value)


def _as_number(source: Quoted) -> int | Fraction:
    whole = source.value.denominator == 1 and source.unit >= 1
    return int(source.value) if whole else source.value


def _one_or_all(values: list[Any]) -> Json:
    return plain(values[0] if len(values) == 1 else values)


def _named(name: str, value: Number | Estimate, source: Quoted) -> dict[str, Json]:
    return {"name": name} | describe(value, _spec(value, source))


def _show(value: Number | Estimate, source: Quoted) -> str:
    shown = describe(value, _spec(value, source))
    return "{text} ({interval})".format_map(shown) if "interval" in shown else str(shown["text"])


def _spec(value: Number | Estimate, source: Quoted) -> str:
    whole = source.counted and isinstance(value, int | np.integer)
    return source.spec.partition(".")[0] if whole else source.spec
