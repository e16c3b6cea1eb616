"""All that a book says at one moment: as published, as computed, or at a git revision.

Every command that reports a difference makes two snapshots and compares them.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial

from checkedplay.errors import InputError
from checkedplay.publish.book import cells, outputs, printed, results, unchecked
from checkedplay.publish.book.cells import Output
from checkedplay.publish.book.document import Document, Place, Role, read_html, signpost
from checkedplay.publish.book.layout import Book, Notebook, figure_path
from checkedplay.publish.book.pairs import Pair, read_pair
from checkedplay.publish.book.printed import Printed
from checkedplay.publish.book.prose import read_markdown, refilled
from checkedplay.publish.book.sentences import Sentence, Statement, sentences, statements
from checkedplay.publish.book.unchecked import Leeway
from checkedplay.publish.record import captions
from checkedplay.publish.record.entries import Entry, Line, Records
from checkedplay.publish.store import files
from checkedplay.publish.store.files import Call

_GIVEN = "<span data-given>{}</span>"


@dataclass(frozen=True)
class Chapter:
    """One notebook's words, outputs and records."""

    notebook: Notebook
    source: str
    outputs: list[list[Output]]  # of each code cell, or of those that a failed run began
    records: Records = field(default_factory=Records)
    pictures: dict[str, str] = field(default_factory=dict)  # SVG by key
    complete: bool = True  # it is known to have no other record
    stored: dict[str, Call] = field(default_factory=dict, compare=False)  # calls, by their keys

    def place(self, line: Line) -> Place:
        """Find a line of a cell in the source."""
        starts = [start for _, start in cells.placed_code(self.source)]
        known = 0 < line.cell <= len(starts)
        return Place(self.notebook.source, starts[line.cell - 1] + line.line - 1 if known else 0)

    def place_of(self, entry: Entry) -> Place:
        """Find the line that recorded an entry."""
        return self.place(entry.origin.recorded if entry.origin else Line(entry.cell, 1))

    @cached_property
    def printed(self) -> dict[str, Printed]:
        """The numbers in its outputs."""
        return printed.numbers(self.notebook, self.source, self.outputs)

    def captions(self) -> Iterator[tuple[str, str, Document]]:
        """Yield the key, the field and the words of each caption, alt text or finding."""
        for _, key, entry in self.records:
            for name, template in captions.templates(entry):
                words = captions.as_html(template, self.records.results, _GIVEN)
                yield key, name, _caption(f"<p>{signpost('at', self.place_of(entry))}{words}</p>")


@dataclass(frozen=True)
class Snapshot:
    """The chapters and the other pages."""

    chapters: dict[Notebook, Chapter]
    pages: dict[str, str]
    pairs: dict[Notebook, Pair] = field(default_factory=dict)  # as they are on disk
    leeway: dict[str, list[Leeway]] = field(default_factory=dict)  # by a chapter's source

    @classmethod
    def read(cls, book: Book) -> "Snapshot":
        """Read what a book has published. A damaged file counts as missing."""
        pairs = {notebook: read_pair(book, notebook) for notebook in book.notebooks()}
        chapters = {each: _published(book, each, pair) for each, pair in pairs.items()}
        pages = {path: book.read(path) for path in book.pages()}
        return cls(chapters, pages, pairs, unchecked.read(book))

    def updated(self, *computed: Chapter) -> "Snapshot":
        """Return the snapshot that has what these computed, with every marked number filled in."""
        marks = (read_markdown(*each).having(Role.RESULT) for each in self.texts.items())
        quoted = [mark.key for page in marks for mark in page if ".out-" in mark.key]
        fresh = {each.notebook: _merged(self.chapters[each.notebook], each) for each in computed}
        for notebook, chapter in fresh.items() if quoted else ():
            from_outputs = Records(printed.results(chapter.printed, quoted))
            fresh[notebook] = replace(
                chapter, records=Records.joined(chapter.records, from_outputs)
            )
        draft = replace(self, chapters=self.chapters | fresh)
        text_of = partial(captions.result_text, draft.records.results)
        chapters = {
            each: replace(chapter, source=refilled(each.source, chapter.source, text_of))
            for each, chapter in draft.chapters.items()
        }
        pages = {path: refilled(path, text, text_of) for path, text in self.pages.items()}
        return replace(self, chapters=chapters, pages=pages)

    def rewritten(self, notebook: Notebook, source: str) -> "Snapshot":
        """Return the snapshot in which one chapter has other parameters."""
        chapter = replace(self.chapters[notebook], source=source)
        return replace(self, chapters=self.chapters | {notebook: chapter})

    @cached_property
    def records(self) -> Records:
        """The records of every chapter."""
        return Records.joined(*(chapter.records for chapter in self.chapters.values()))

    @cached_property
    def texts(self) -> dict[str, str]:
        """What the author wrote in each chapter and page."""
        return {each.source: chapter.source for each, chapter in self.chapters.items()} | self.pages

    @cached_property
    def pictures(self) -> dict[str, str]:
        """The SVG of every figure, by the path at which it is published."""
        return {
            figure_path(k): svg for c in self.chapters.values() for k, svg in c.pictures.items()
        }

    def chapter_of(self, kind: str, key: str) -> Chapter:
        """Return the chapter that records something."""
        return next(each for each in self.chapters.values() if key in each.records[kind])

    def may_yet_record(self, key: str) -> bool:
        """Tell whether a key could belong to a chapter that failed, or was never executed."""
        unknown = [each for each, chapter in self.chapters.items() if not chapter.complete]
        return any(
            not each.topic or key.partition(".")[0] in (each.topic, each.prefix) for each in unknown
        )

    @cached_property
    def statements(self) -> Mapping[str, list[Statement]]:
        """The places where each conclusion is marked, with those in its own chapter first."""
        found: dict[str, list[Statement]] = {}
        in_captions = (
            item
            for chapter in self.chapters.values()
            for *_, caption in chapter.captions()
            for item in statements(caption, sentences(caption))
        )
        in_prose = (item for each in self.texts.items() for item in _statements(*each))
        owners = {k: n.source for n, c in self.chapters.items() for k in c.records.conclusions}
        marked = [*in_prose, *in_captions]
        for key, statement in sorted(marked, key=lambda m: m[1].place.file != owners.get(m[0])):
            found.setdefault(key, []).append(statement)
        return found

    def grounds(self, key: str) -> list[str]:
        """List the results that a conclusion rests on, or that any of its sentences quotes."""
        quoted = (quote for each in self.statements.get(key, []) for quote in each.quotes)
        named = (each.partition(":")[0] for each in self.records.conclusions[key].rests_on)
        return [each for each in dict.fromkeys([*named, *quoted]) if each in self.records.results]


@lru_cache(maxsize=1024)
def sentences_of(path: str, text: str) -> list[Sentence]:
    """List the sentences of a page, or of a chapter's prose."""
    return sentences(read_markdown(path, text))


@lru_cache(maxsize=1024)
def _statements(path: str, text: str) -> list[tuple[str, Statement]]:
    return list(statements(read_markdown(path, text), sentences_of(path, text)))


@lru_cache(maxsize=4096)
def _caption(html: str) -> Document:
    return read_html(html, "")


def _published(book: Book, notebook: Notebook, pair: Pair) -> Chapter:
    try:
        records, complete = results.load(book, notebook), True
    except InputError:
        records, complete = Records(), False
    pictures = {key: book.read_or_empty(figure_path(key)) for key in records.figures}
    stored: dict[str, list[list[Output]]] = {}  # by the code that showed them
    for number, cell in enumerate(cells.code_cells(pair.stored) if pair.stored else [], start=1):
        stored.setdefault(cell.source.strip(), []).append(outputs.settled(cell.outputs, number))
    written = (cell.source.strip() for cell, _ in cells.placed_code(pair.source))
    shown = [(stored.get(text) or [[]]).pop(0) for text in written]
    calls = files.calls_in(book.root, notebook.store)
    return Chapter(notebook, pair.source, shown, records, pictures, complete, calls)


def _merged(published: Chapter, computed: Chapter) -> Chapter:
    """Replace a chapter's results. What a failed notebook never reached stays as it was."""
    if computed.complete:
        return replace(computed, source=published.source)
    finished = computed.outputs[:-1]
    return replace(
        published,
        outputs=finished + published.outputs[len(finished) :],
        records=Records.joined(published.records, computed.records),
        pictures=published.pictures | computed.pictures,
        complete=False,
    )
