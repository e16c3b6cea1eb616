"""Find every way in which one snapshot differs from another."""

import math
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import partial
from itertools import islice, zip_longest
from typing import Any

from bs4 import BeautifulSoup
from msgspec import to_builtins
from msgspec.structs import asdict

from checkedplay.publish.book import cells, outputs
from checkedplay.publish.book.cells import Output
from checkedplay.publish.book.layout import Notebook
from checkedplay.publish.book.printed import rounds_to
from checkedplay.publish.book.prose import read_markdown
from checkedplay.publish.book.sentences import Sentence
from checkedplay.publish.book.snapshot import Chapter, Snapshot, sentences_of
from checkedplay.publish.check import figures
from checkedplay.publish.check.page import unmarked
from checkedplay.publish.check.report import Change, Finding, Kind
from checkedplay.publish.check.values import differences, quoted, table_differences
from checkedplay.publish.record.captions import as_plain_text
from checkedplay.publish.record.entries import (
    KINDS,
    Claim,
    Conclusion,
    Entry,
    Explorable,
    Figure,
    Grid,
    Line,
    PrintedTable,
    Reading,
    Result,
)

_SECTIONS = {
    "results": Kind.RESULT,
    "conclusions": Kind.CONCLUSION,
    "figures": Kind.FIGURE,
    "tables": Kind.TABLE,
    "explorables": Kind.FIGURE,
    "claims": Kind.VERDICT,
}
_WORDS = {  # the fields that a page shows as words
    "caption": "its caption",
    "alt": "its alt text",
    "title": "its title",
    "about": "its subject",
    "says": "what the source says",
    "found": "what we find",
    "reading": "our reading of it",
}
_NAMES = {  # of the other fields, where that is not their own
    "cell": "the cell that records it",
    "count": "its sample size",
    "low": "the low end of its interval",
    "high": "the high end of its interval",
    "known": "how it is known",
    "rests_on": "what it rests on",
    "published": "the source's number",
    "computed": "our number",
    "named": "our numbers",
}
_ELSEWHERE = ("origin", "matplotlib", "checksums", "sha256")  # not compared, or not as values

_drift = partial(Finding, drift=True)


def compare(before: Snapshot, after: Snapshot, renamed: Mapping[str, str] = {}) -> list[Finding]:
    """Compare every sentence, record and output. ``renamed`` gives the old path of any new one."""
    found = compare_prose(before, after, renamed)
    then = {_now(each.source, renamed): each for each in before.chapters}
    for notebook in sorted({*after.chapters, *map(Notebook, then)}):
        empty = Chapter(notebook, "", [])
        old = before.chapters[then[notebook.source]] if notebook.source in then else empty
        found += compare_chapter(old, after.chapters.get(notebook, empty), after, before)
    return found


def compare_prose(
    before: Snapshot, after: Snapshot, renamed: Mapping[str, str] = {}
) -> list[Finding]:
    """Find the sentences, headings and rows that read otherwise."""
    then = {_now(path, renamed): sentences for path, sentences in _prose(before, after)}
    now = dict(_prose(after, before))
    return [f for path in then | now for f in _sentences(then.get(path, []), now.get(path, []))]


def compare_chapter(old: Chapter, new: Chapter, *snapshots: Snapshot) -> list[Finding]:
    """Compare what a notebook records and shows. Conclusions are quoted from the ``snapshots``."""
    found: list[Finding] = []
    for kind in KINDS:
        for key in old.records[kind] | new.records[kind]:
            was, now = old.records[kind].get(key), new.records[kind].get(key)
            place = str(new.place_of(now) if now else old.place_of(old.records[kind][key]))
            about: dict[str, Any] = {"place": place, "key": key}
            if kind == "conclusions":
                for stated in [s for each in snapshots for s in each.statements.get(key, [])][:1]:
                    about |= {"place": str(stated.place), "sentence": stated.sentence}
            if kind == "figures":
                about["pictures"] = old.pictures.get(key, ""), new.pictures.get(key, "")
            if was and now:
                found += _words(was, now, old, new, partial(_drift, place=place, key=key))
                seen = _seen(was, now, partial(_drift, _SECTIONS[kind], **about))
                found += [seen] if seen else _details(was, now, new.notebook, key)
            else:
                what = "is new" if now else "is gone"
                what += f", and reads {now or was}" if kind == "results" else ""
                found.append(_drift(_SECTIONS[kind], what=what, **about))
    return found + list(_outputs(old, new, displays=not found))


def outdated_numerals(old: Chapter, new: Chapter) -> Iterator[Finding]:
    """Find the unmarked numerals that matched an output, and no longer do."""
    prose = read_markdown(new.notebook.source, new.source)
    for place, numeral in unmarked(prose) if old.outputs != new.outputs else ():
        matched = [key for key, each in old.printed.items() if rounds_to(each.value, numeral)]
        now = [new.printed[key].value for key in matched if key in new.printed]
        if matched and not any(rounds_to(value, numeral) for value in now):
            fate = f"is now {now[0]}" if now else "has changed"
            what = f"the unmarked numeral {numeral} matched an output, which {fate}"
            around = (s for s in sentences_of(place.file, new.source) if s.place.line <= place.line)
            sentence = [each.text for each in around if numeral in each.text][-1:]
            yield _drift(
                Kind.SENTENCE, str(place), what=what, sentence="".join(sentence), leeway="numerals"
            )


def within_noise(old: Reading, new: Reading) -> bool:
    """Tell whether two samples differ by no more than the 95% margin of their difference."""
    if old.count is None or new.count is None:
        return False
    lower, upper = sorted((old, new), key=lambda each: float(each.value))
    low, high = float(lower.value), float(upper.value)
    return high - low <= math.hypot(float(lower.high or 0) - low, high - float(upper.low or 0))


def _now(path: str, renamed: Mapping[str, str]) -> str:
    return next((new for new, old in renamed.items() if old == path), path)


def _prose(snapshot: Snapshot, other: Snapshot) -> Iterator[tuple[str, list[Sentence]]]:
    for path, text in snapshot.texts.items():
        if text != other.texts.get(path):
            yield path, sentences_of(path, text)


def _sentences(old: list[Sentence], new: list[Sentence]) -> Iterator[Finding]:
    matcher = SequenceMatcher(None, [s.text for s in old], [s.text for s in new], autojunk=False)
    for step, start, stop, first, last in matcher.get_opcodes():
        gone = [] if step == "equal" else old[start:stop]
        for now in [] if step == "equal" else new[first:last]:
            was = max(gone, key=partial(_likeness, now), default=None)
            if was is None or (_likeness(now, was) < 0.4 and stop - start != last - first):
                yield _drift(Kind.SENTENCE, str(now.place), "", "is new", (), now.text, "")
                continue
            gone.remove(was)
            said = {quote.key: quote.text for quote in was.quotes}
            moved = [quote for quote in now.quotes if said.get(quote.key, quote.text) != quote.text]
            changes = tuple(Change(q.key, quoted(said[q.key]), quoted(q.text)) for q in moved)
            place, what = (moved[0].place, "") if moved else (now.place, "is reworded")
            yield _drift(Kind.SENTENCE, str(place), "", what, changes, now.text, was.text)
        yield from (_drift(Kind.SENTENCE, str(s.place), what="is gone", was=s.text) for s in gone)


def _likeness(first: Sentence, second: Sentence) -> float:
    """Measure what two sentences share: their words, and above all their marks."""
    ours, theirs = ({each.key for each in (*s.quotes, *s.conclusions)} for s in (first, second))
    words = SequenceMatcher(None, first.text.split(), second.text.split()).quick_ratio()
    return words + len(ours & theirs) / max(1, len(ours | theirs))


def _words(was: Entry, now: Entry, old: Chapter, new: Chapter, drift: Any) -> Iterator[Finding]:
    """Compare the words that go with a record, with their numbers filled in."""
    for field, name in _WORDS.items():
        before = as_plain_text(getattr(was, field, ""), old.records.results)
        after = as_plain_text(getattr(now, field, ""), new.records.results)
        if before != after:
            yield drift(Kind.SENTENCE, what=f"{name} has changed", sentence=after, was=before)


def _seen(was: Any, now: Any, drift: partial[Finding]) -> Finding | None:
    """Compare what a page shows of a record, apart from its words."""
    match now:
        case Result() if str(was) != str(now):
            sampled = was.count is not None and now.count is not None
            noise = "within noise" if within_noise(was, now) else "beyond noise"
            return drift(what=noise if sampled else "", changes=(Change("", str(was), str(now)),))
        case Conclusion() if was.state != now.state:
            return drift(changes=(Change("", was.state, now.state),))
        case Conclusion() if was.condition != now.condition:
            return drift(changes=tuple(differences(was.condition, now.condition, "its condition")))
        case Claim() if was.verdict != now.verdict:
            return drift(changes=(Change("verdict", quoted(was.verdict), quoted(now.verdict)),))
        case PrintedTable():
            return _table(Grid(was.header, was.rows), Grid(now.header, now.rows), drift)
        case Explorable() if was.data != now.data:
            changes = tuple(differences(was.data, now.data, "its data"))
            return drift(changes=changes) if changes else None
        case Figure():
            tables = was.table or Grid([], []), now.table or Grid([], [])
            what = figures.difference(was, now, *drift.keywords["pictures"])
            return _table(*tables, drift) or (drift(what=what) if what else None)
    return None


def _table(old: Grid, new: Grid, drift: partial[Finding]) -> Finding | None:
    changes, tables = ([], None) if old == new else table_differences(old, new)
    return drift(changes=tuple(changes), tables=tables) if changes else None


def _details(was: Entry, now: Entry, notebook: Notebook, key: str) -> list[Finding]:
    """Compare the fields that no page shows as they stand."""
    old, new = asdict(was), asdict(now)
    changes = [
        change
        for field in old
        if old[field] != new[field] and field not in _ELSEWHERE
        if field != "named" or old[field]  # which earlier versions had only for some claims
        for name in [_NAMES.get(field) or _WORDS.get(field) or f"its {field}"]
        for change in differences(to_builtins(old[field]), to_builtins(new[field]), name)
    ]
    return [_drift(Kind.DETAIL, notebook.results, key, changes=tuple(changes))] if changes else []


def _outputs(old: Chapter, new: Chapter, *, displays: bool) -> Iterator[Finding]:
    """Compare what each cell shows; the ``displays`` of records would repeat any change in them."""
    earlier: dict[str, list[list[Output]]] = {}
    for (cell, _), shown in zip(cells.placed_code(old.source), old.outputs, strict=True):
        earlier.setdefault(cell.source.strip(), []).append(shown)
    for number, ((cell, _), shown) in enumerate(
        zip(cells.placed_code(new.source), new.outputs, strict=True), start=1
    ):
        if not earlier.get(cell.source.strip()):
            continue
        checked = not cells.is_unchecked(cell)
        was, now = (
            [each for each in of_cell if (displays if outputs.is_recorded(each) else checked)]
            for of_cell in (earlier[cell.source.strip()].pop(0), shown)
        )
        place = str(new.place(Line(number, 1)))
        pairs: Any = zip_longest(was, now, fillvalue={})
        found = (_output(before, after, place, new.notebook) for before, after in pairs)
        yield from islice(filter(None, found), 1)


def _output(was: Output, now: Output, place: str, notebook: Notebook) -> Finding | None:
    old, new = _shown(was), _shown(now)
    if old == new:
        return None
    where = f"what this cell shows is not what {notebook.stored} holds"
    before, after = _grid(old.get("text/html", "")), _grid(new.get("text/html", ""))
    if table := _table(before, after, partial(_drift, Kind.TABLE, place, what=where)):
        return table
    lines = zip_longest(_text(old), _text(new))
    changes = [change for pair in lines for change in differences(*pair)]
    return _drift(Kind.DETAIL, place, what=where, changes=tuple(changes))


def _shown(output: Output) -> dict[str, Any]:
    if "data" not in output:
        return {"text/plain": output.get("text") or "\n".join(output.get("traceback", []))}
    preview = "image/png" if outputs.is_recorded(output) else None  # its hash vouches for it
    data = {form: value for form, value in output["data"].items() if form != preview}
    return data | {"record": output.get("metadata", {}).get("checkedplay")}


def _text(shown: dict[str, Any]) -> list[str]:
    """List the lines that a reader sees of an output."""
    if "text/html" in shown:
        return list(BeautifulSoup(shown["text/html"], "html.parser").stripped_strings)
    forms = ("text/markdown", "text/latex", "text/plain")
    return str(next((shown[form] for form in forms if form in shown), "")).splitlines()


def _grid(html: str) -> Grid:
    """Read the table that a DataFrame shows."""
    rows = BeautifulSoup(html if "<table" in html else "", "html.parser").select("tr")
    texts = [[cell.get_text(strip=True) for cell in row.select("th, td")] for row in rows]
    return Grid(texts[0], texts[1:]) if texts else Grid([], [])
