"""Find what is wrong with what the notebooks recorded, which no ``accept`` can settle."""

from collections import defaultdict
from collections.abc import Iterator

from checkedplay.publish.book.snapshot import Chapter, Snapshot
from checkedplay.publish.check.page import never_recorded, unmarked
from checkedplay.publish.check.report import Finding, Kind
from checkedplay.publish.record.captions import Results, as_plain_text
from checkedplay.publish.record.entries import Conclusion, Line
from checkedplay.publish.run.notebooks import Execution


def of_execution(execution: Execution, chapter: Chapter) -> Iterator[Finding]:
    """Say why an execution cannot be published, by the lines that ``chapter`` has now."""
    if failure := execution.failure:
        calls = (chapter.place(c) if isinstance(c, Line) else c for c in failure.calls)
        what = "\n    at ".join([failure.what, *map(str, calls)])
        yield Finding(Kind.FAILURE, str(chapter.place(failure.line)), what=what)
    for fault in execution.faults:
        yield Finding(Kind.FAULT, str(chapter.place(fault.line)), what=fault.what)


def of_records(snapshot: Snapshot) -> Iterator[Finding]:
    """Find every fault in the conclusions, names and captions."""
    yield from not_true(snapshot)
    yield from _unmatched(snapshot)
    yield from _names(snapshot)
    for chapter in snapshot.chapters.values():
        for key, field, words in chapter.captions():
            for place, numeral in unmarked(words):
                name = {"alt": "alt text", "found": "finding"}.get(field, field)
                cure = f"write {{KEY}} or {{={numeral}}}"
                what = f"the numeral {numeral} in its {name} has no mark; {cure}"
                yield Finding(Kind.FAULT, str(place), key, what)


def not_true(snapshot: Snapshot) -> Iterator[Finding]:
    """Quote every sentence whose conclusion is not shown to be true, wherever it is marked."""
    known = snapshot.records.results
    for key, entry in snapshot.records.conclusions.items():
        for stated in snapshot.statements.get(key, []) if entry.state != "true" else ():
            what = _why_not(entry, known)
            yield Finding(Kind.CONCLUSION, str(stated.place), key, what, (), stated.sentence)


def _why_not(conclusion: Conclusion, known: Results) -> str:
    if not conclusion.applies:
        return f"does not apply, since its premise is false: {conclusion.premise}"
    if conclusion.holds and (control := conclusion.control):
        outcome = "passes too" if control.outcome else "is undecided"
        words = as_plain_text(control.words, known)
        return (
            f"is not shown, since the same test must fail for its control, and {outcome}: {words}"
        )
    values = [f"{each} = {known[each]}" for each in conclusion.rests_on if each in known]
    grounds = "; ".join(filter(None, [conclusion.condition, *values]))
    return ": ".join(filter(None, [f"is {conclusion.state}", grounds]))


def _unmatched(snapshot: Snapshot) -> Iterator[Finding]:
    """Find conclusions that are marked and never recorded, or the reverse."""
    for key, statements in snapshot.statements.items():
        if key not in snapshot.records.conclusions and not snapshot.may_yet_record(key):
            yield from (never_recorded(str(each.place), key) for each in statements)
    for chapter in snapshot.chapters.values():
        for key, entry in chapter.records.conclusions.items():
            if key not in snapshot.statements and chapter.complete:
                what = f'is recorded, but no sentence is marked <span data-conclusion="{key}">'
                yield Finding(Kind.FAULT, str(chapter.place_of(entry)), key, what)


def _names(snapshot: Snapshot) -> Iterator[Finding]:
    """Find keys used twice, or under another topic's name. Claims and conclusions are apart."""
    users: dict[tuple[str, str], list[str]] = defaultdict(list)
    for notebook, chapter in snapshot.chapters.items():
        for kind, key, entry in chapter.records:
            place = str(chapter.place_of(entry))
            users[kind if kind in ("claims", "conclusions") else "", key.lower()].append(place)
            if notebook.topic and key.partition(".")[0] not in (notebook.topic, notebook.prefix):
                what = f'this notebook must use Record("{notebook.topic}")'
                yield Finding(Kind.FAULT, place, key, what)
    for (_, key), places in users.items():
        if len(places) > 1:
            yield Finding(
                Kind.FAULT, places[-1], key, f"the name is used twice; also at {places[0]}"
            )
