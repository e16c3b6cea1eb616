"""Find all that differs between a book's executions and what it has published, or is wrong."""

import posixpath
from bisect import bisect
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from checkedplay.publish.book import cells, results
from checkedplay.publish.book.layout import Book, Notebook
from checkedplay.publish.book.pairs import Edited
from checkedplay.publish.book.prose import read_markdown
from checkedplay.publish.book.snapshot import Chapter, Snapshot
from checkedplay.publish.check import comparison, faults, generated, store
from checkedplay.publish.check.page import PageCheck
from checkedplay.publish.check.report import Finding, Kind
from checkedplay.publish.run.notebooks import Execution

_LEFT_OVER = "is left over: no chapter that _toc.yml lists makes it"
_ADVICE = {
    Kind.CONCLUSION: "A conclusion that is not true needs a weaker sentence or a larger sample, "
    "never another seed. If its control passes too, the test shows nothing: sharpen it.",
    Kind.FAILURE: "Mend each notebook that did not finish, at the line that is named.",
    Kind.FAULT: 'Make each change that is listed under "To mend by hand".',
}


class Review:
    """A comparison that leaves out the faults and the drift of the ``excused`` chapters."""

    def __init__(
        self,
        book: Book,
        published: Snapshot,
        executions: Mapping[Notebook, Execution],
        excused: Collection[Notebook] = (),
    ) -> None:
        computed = published.updated(*(each.chapter for each in executions.values()))
        self._excused = excused
        self._executions = executions
        self._drift = comparison.compare_prose(published, computed)
        self.published = published
        self.leeway = published.leeway  # of which ``findings`` leaves only what is still needed
        self.unstored = [  # what accept would change in the store, which stops no build
            finding
            for notebook, execution in executions.items()
            if not execution.failure
            for finding in store.out_of_date(published.chapters[notebook], execution.uses)
        ]
        chapters = {n: self._compared(book, computed, c) for n, c in computed.chapters.items()}
        self.snapshot = replace(computed, chapters=chapters)  # what accept would publish
        self.left_over = generated.left_over(book, published, self.snapshot)

    def findings(self, on_pages: Iterable[Finding] = ()) -> list[Finding]:
        """List the faults, with any that were found on the site's pages, and then the drift."""
        wrong = [each for each in (*self._faults(), *on_pages) if not self._is_excused(each)]
        needed = {(each.file, each.leeway) for each in wrong}
        self.leeway = {
            source: [k for k in kinds if (source, k) in needed or Notebook(source) in self._excused]
            for source, kinds in self.published.leeway.items()
        }
        wrong = [each for each in wrong if each.leeway not in self.leeway.get(each.file, [])]
        untrue = {(each.kind, each.key) for each in wrong if each.kind is Kind.CONCLUSION}
        drift = [each for each in self._drift if (each.kind, each.key) not in untrue]
        drift += [Finding(Kind.DETAIL, p, what=_LEFT_OVER, drift=True) for p in self.left_over]
        return list(dict.fromkeys(map(self._in_existing_file, wrong + drift)))

    def _compared(self, book: Book, computed: Snapshot, chapter: Chapter) -> Chapter:
        """Note a chapter's drift. With none it keeps its published files: noise changes nothing."""
        notebook = chapter.notebook
        was, pair = self.published.chapters[notebook], self.published.pairs[notebook]
        if notebook in self._excused:
            if chapter.source != was.source and pair.edited is Edited.BOTH:
                self._drift += generated.pair_faults(notebook, pair)
            return chapter
        execution = self._executions.get(notebook)
        if execution and not execution.repeats:  # its one fault says all that its drift would
            self._drift = [each for each in self._drift if each.file != notebook.source]
            return chapter
        drift = comparison.compare_chapter(was, chapter, computed, self.published)
        if "numerals" in self.leeway.get(notebook.source, []):
            drift += comparison.outdated_numerals(was, chapter)
        drift += generated.damage(book, self.published, notebook)
        drift += generated.pair_faults(notebook, pair)
        self._drift += drift
        self._drift += store.faults(book, was, execution.uses if execution else [])
        if drift or _is_outdated(book, was, chapter):
            return chapter
        return replace(was, source=chapter.source, complete=chapter.complete, stored=chapter.stored)

    def _faults(self) -> Iterator[Finding]:
        snapshot = self.snapshot
        for notebook, execution in self._executions.items():
            yield from faults.of_execution(execution, snapshot.chapters[notebook])
        yield from faults.of_records(snapshot)
        if "README.md" in snapshot.pages:
            page = PageCheck(snapshot, lambda path: posixpath.normpath(path) in snapshot.pictures)
            yield from page.faults(read_markdown("README.md", snapshot.pages["README.md"]))

    def _in_existing_file(self, finding: Finding) -> Finding:
        """Give a place by its cell, if the chapter is so far an ``.ipynb`` alone."""
        notebook, line = Notebook(finding.file), finding.place.partition(":")[2]
        if notebook not in self.published.pairs or self.published.pairs[notebook].has_source:
            return finding
        starts = [start for _, start in cells.placed(self.snapshot.chapters[notebook].source)]
        cell = bisect(starts, int(line)) if line.isdecimal() else 0
        within = f": cell {cell}, line {int(line) - starts[cell - 1] + 1}" if cell else ""
        return replace(finding, place=notebook.stored + within)

    def _is_excused(self, fault: Finding) -> bool:
        """Tell whether a fault is in a chapter that was not asked for, and is that one's own."""
        if fault.file not in {notebook.source for notebook in self._excused}:
            return False
        chapters = (*self.published.chapters.values(), *self.snapshot.chapters.values())
        asked = (each for each in chapters if each.notebook not in self._excused)
        return fault.key.partition(":")[0] not in (k for each in asked for _, k, _ in each.records)


def advice(findings: list[Finding]) -> list[str]:
    """Say what to do about some findings. Publishing is advised only where it would work."""
    kinds = {each.kind for each in findings if not each.drift}
    if findings and not kinds:
        return [
            "Find out why these changed. If the computed values are right, publish them with "
            "`checkedplay accept`."
        ]
    return [words for kind, words in _ADVICE.items() if kind in kinds]


def _is_outdated(book: Book, was: Chapter, now: Chapter) -> bool:
    """Tell whether a results file lacks something that is no drift: a version, or an origin."""
    old, new = (
        {(kind, key): (e.origin, getattr(e, "matplotlib", "")) for kind, key, e in each.records}
        for each in (was, now)
    )
    return old != new or results.read(book, was.notebook.results).version < results.VERSION
