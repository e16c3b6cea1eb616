"""Hold a chapter's stored calls to what its run found, and say how many were tested."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from checkedplay.errors import InputError
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Chapter
from checkedplay.publish.check.report import Finding, Kind
from checkedplay.publish.run.sampling import duration
from checkedplay.publish.store import files
from checkedplay.publish.store.files import Use

_drift = partial(Finding, Kind.STORE, drift=True)


def faults(book: Book, published: Chapter, uses: Iterable[Use]) -> Iterator[Finding]:
    """Find the stored calls that are damaged, that are not what the code gives, or that vary."""
    path = published.notebook.store
    try:
        if book.has(path):
            files.read(book.root, path)
    except InputError as error:
        yield _drift(path, what=str(error).rpartition(f"{path}: ")[2])
    for call in published.stored.values():
        if not call.is_whole:
            yield _drift(path, what=f"{call} is damaged, or was edited by hand")
    for use in uses:
        if use.outcome == "differs":
            yield _drift(path, what=f"{use.call} is not what its code gives: {use.why}")
        elif use.outcome == "unsteady":
            what = f"{use.call} gives something else each time; seed it: {use.why}"
            yield Finding(Kind.FAULT, published.notebook.source, what=what)


def out_of_date(published: Chapter, uses: list[Use]) -> Iterator[Finding]:
    """Say which calls the store lacks, and how many it has to spare."""
    path, stored = published.notebook.store, published.stored
    lacking = [
        use
        for use in uses
        if use.outcome != "differs"
        and use.call.checksum != getattr(stored.get(use.call.key), "checksum", "")
    ]
    known = {call.function for call in stored.values()}
    for (function, why), count in Counter((u.call.function, u.why) for u in lacking).items():
        changed = "its code, its arguments or a global that it reads has changed"
        cause = why or (changed if function in known else "it is new")
        yield _drift(path, what=f"lacks {_calls(count)} of {function}: {cause}")
    spare = stored.keys() - {use.call.key for use in uses}
    if spare and not lacking:
        yield _drift(path, what=f"holds {_calls(len(spare))} that its chapter no longer makes")


def tested(uses: list[Use], budget: float) -> Iterator[str]:
    """Say how many calls were recomputed, and name those that could not be."""
    calls = {use.call.key: use for use in sorted(uses, key=lambda use: use.outcome != "reused")}
    if calls:
        done = [each for each in calls.values() if each.outcome not in ("reused", "unable")]
        yield f"Stored calls recomputed: {len(done):,} of {len(calls):,}."
        functions = {each.call.function for each in done}
        for use in calls.values():
            if use.outcome == "unable":
                yield f"Not recomputed: {use.call}: {use.why}"
            elif use.outcome == "reused" and use.call.seconds > budget:
                yield f"Not recomputed: {use.call}, which takes {duration(use.call.seconds)}."
            elif use.call.function not in functions:
                functions.add(use.call.function)
                yield f"Not recomputed: any call of {use.call.function}, for lack of time."
        if any(each.outcome == "reused" for each in calls.values()):
            yield "`checkedplay check --all` recomputes every one."


def _calls(count: int) -> str:
    return "one call" if count == 1 else f"{count:,} calls"
