"""What a notebook calls to publish a number, a conclusion, a figure or a verdict.

A record writes no file. Under ``checkedplay`` it travels as an extra output of the cell that
made it, so running a notebook any other way cannot touch what is published.
"""

import ast
import base64
import inspect
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, Literal, TypeAlias
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import asdict, replace

from checkedplay.errors import InputError, at
from checkedplay.experiment.intervals import Estimate
from checkedplay.publish.record import captions, tables
from checkedplay.publish.record.calls import Call
from checkedplay.publish.record.entries import (
    KINDS,
    MIME_TYPE,
    Claim,
    Conclusion,
    Control,
    Entry,
    Explorable,
    Figure,
    PrintedTable,
    Result,
    digest,
)
from checkedplay.publish.record.evidence import Witness
from checkedplay.publish.record.provenance import Tracker
from checkedplay.publish.record.values import Number, are_years, describe, plain, python_value
from checkedplay.publish.record.verdicts import Computed, judge

RECORDING = "CHECKEDPLAY_RECORDING"  # in the environment of our own kernels: their folder

latest_figures: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
"""The figures that the running cell has shown, each with its key unless it was given a name."""

Proof: TypeAlias = Literal["machine", "prose"]

# The place and keywords of the argument whose origin each kind of record has.
_VALUE: dict[type, tuple[Any, ...]] = {
    Result: (1, "value"),
    Conclusion: (1, "holds"),
    Figure: (1, "figure", "data"),
    PrintedTable: (1, "header", "rows"),
    Explorable: (1, "data"),
    Claim: (3, "computed", "holds"),
}
_NAME = re.compile(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*", re.IGNORECASE)


def _tested(if_true: str, if_false: str, which: str) -> Callable[..., None]:
    """Make the method that gives a statement in words one of two verdicts."""

    def method(
        self: "Record",
        key: str,
        about: str,
        published: str,
        found: str,
        *,
        holds: bool | None,
        reading: str = "",
    ) -> None:
        verdict = {True: if_true, False: if_false, None: "inconclusive"}[_truth(key, holds)]
        self._statement(key, about, published, verdict, found, reading)

    method.__doc__ = f"Record a statement {which}: {if_true} if it ``holds``, else {if_false}."
    return method


def _untested(verdict: str, which: str) -> Callable[..., None]:
    """Make the method that gives a statement in words this verdict."""

    def method(
        self: "Record", key: str, about: str, published: str, found: str, *, reading: str = ""
    ) -> None:
        self._statement(key, about, published, verdict, found, reading)

    method.__doc__ = f"Record a statement {which}."
    return method


class Record:
    """What one notebook publishes. Each key is prefixed with ``topic``.

    Captions, alt text, findings and readings are plain text. In them ``{key}`` stands for a result
    recorded earlier, and ``{=57}`` for a numeral that is given rather than computed; and
    ``<span data-conclusion="key">`` marks a sentence as it does in prose.

    Wherever a method takes ``holds``, None means that the evidence cannot tell.
    """

    def __init__(self, topic: str) -> None:
        self._topic = topic
        self._results: dict[str, Result] = {}
        self._texts: dict[str, str] = {}  # of each number in a result or a table, by its repr
        self._keys: dict[str, dict[str, str]] = {}  # by an expression, then by what it read

    def rule(
        self,
        key: str,
        value: Number | str | Estimate,
        spec: str = "",
        *,
        proof: Proof | None = None,
        up_to: str = "",
    ) -> None:
        """Record something true of the game, with its ``proof`` or the size it is checked up to."""
        self._result("Rule", key, value, spec, _known(proof, up_to))

    def model(self, key: str, value: Number | str | Estimate, spec: str = "") -> None:
        """Record something true of a stated model, or of our players."""
        self._result("Model", key, value, spec)

    def hypothesis(self, key: str, value: Number | str | Estimate, spec: str = "") -> None:
        """Record something that has not been tested."""
        self._result("Hypothesis", key, value, spec)

    def conclude(
        self,
        key: str,
        holds: bool | None,
        *,
        control: tuple[str, bool | None] | None = None,
        premise: bool | None = True,
        on: Iterable[str] | None = None,
        proof: Proof | None = None,
        up_to: str = "",
    ) -> None:
        """Record whether the sentences marked with ``key`` are true. Only True can be published.

        ``control`` gives the words for a case where they should be false, and the outcome of the
        same test there, which must be False. Where the ``premise`` is false, they do not apply.

        Readers see what ``holds`` compares, so write it in this call. They also see the results
        that ``on`` names: by default, those recorded from a part of it that has not changed since.
        """
        call, answer, applies = Call.of_caller(), _truth(key, holds), _truth(key, premise)
        written = call.arguments(1, "holds")[:1]
        if on is None:
            on = [key for node in written for key in self._recorded_from(call, node)]
        grounds = dict.fromkeys(map(self._recorded, [on] if isinstance(on, str) else on))
        entry = Conclusion(
            answer if applies else None,
            _condition(key, call, written),
            list(grounds),
            _known(proof, up_to),
            None if control is None else self._control(key, call, control),
            premise="".join(map(call.text, call.keywords("premise"))),
            applies=applies is not False,
        )
        self._send(key, entry)

    def figure(
        self, name: str, figure: Any, *, caption: str = "", alt: str = "", data: object = None
    ) -> None:
        """Show a Matplotlib figure, or the one that holds some axes or a seaborn grid, by a name.

        Give ``data``, a ``Table`` or a DataFrame, to make that the figure's download. ``figure``
        is then a function that draws from it, so that the two cannot disagree. Without ``alt``,
        its alt text is made from its titles and labels.
        """
        from checkedplay.publish.record.figures import whole_figure

        entry = Figure(self._template(caption), self._template(alt))
        if data is not None:
            if not callable(figure):
                raise InputError(f"figure {name!r} has data, so give a function that draws from it")
            entry.table = tables.as_data(tables.as_table(data))
            figure = figure(data)
        figure = whole_figure(name, figure)
        self._figure(name, figure, entry)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)

    def table(
        self,
        name: str,
        header: Any,
        rows: Iterable[Iterable[object]] | None = None,
        *,
        caption: str,
        formats: tables.Formats = "",
    ) -> None:
        """Show and record a ``header`` with its ``rows``, or a ``Table`` or a DataFrame alone.

        ``formats``, such as ``".1%"``, is one for all floats, one for each column, or some by the
        column's name. Without it a column of floats shows each to three figures or more.
        """
        with at(f"table {name!r}"):
            table = tables.as_table(header) if rows is None else tables.Table(header, rows)
            body = tables.as_printed(table, formats)
        for cell, text in zip(chain(*table.rows), chain(*body), strict=True):
            value = getattr(cell, "value", cell)
            if isinstance(value, float) and value != round(value, 2):  # or any could equal it
                self._texts.setdefault(repr(plain(value)), text)
        entry = PrintedTable(self._template(caption), table.header, body)
        _show("tables", self._send(name, entry), captions.table_html(entry, self._results))

    def explorable(self, name: str, data: object, *, title: str) -> None:
        """Record the data for the site's script ``book/_static/explorables/TOPIC.NAME.js``."""
        entry = Explorable(self._template(title), plain(data))
        title_html = captions.as_html(entry.title, self._results)
        key = self._send(name, entry)
        _show("explorables", key, f"<p><em>To explore in the built book: {title_html}</em></p>")

    def claim(
        self,
        key: str,
        about: str,
        published: str,
        computed: Computed,
        *,
        margin: float | Sequence[float] = 0.0,
        reading: str = "",
        clarified: bool = False,
        reconstructed: bool = False,
    ) -> None:
        """Judge the numerals in ``published`` against ``computed``: one value, or several by name.

        ``margin`` is the 95% margin of the source's own sample. Give a value that we sampled as an
        ``Estimate``, so that the verdict allows for our doubt too. With ``clarified``, a figure
        that agrees is "clarified" rather than "reproduced": it needs the condition in ``reading``.
        A ``reconstructed`` one is "supported"; and "inconclusive" if it differs, since the
        difference may be ours.
        """
        with at(f"claim {key!r}"):
            claim = judge(published, computed, margin)
        if reconstructed:
            agrees = claim.verdict in ("reproduced", "within-noise")
            claim.verdict = "supported" if agrees else "inconclusive"
        elif clarified and claim.verdict == "reproduced":
            claim.verdict = "clarified"
        self._claim(key, replace(claim, about=about, reading=self._template(reading)))

    confirm = _tested("reproduced", "corrected", "that was checked exhaustively")
    clarify = _tested("clarified", "corrected", "that needs a condition")
    support = _tested("supported", "unsupported", "that was tried on our own reconstruction")
    argue = _untested("argued", "that the text settles by argument")
    inconclusive = _untested("inconclusive", "on which our evidence cannot decide")
    not_checkable = _untested("not-checkable", "that rests on something which is not public")

    def _result(
        self, label: str, name: str, value: Number | str | Estimate, spec: str, known: str = ""
    ) -> None:
        if not spec and "year" in name.lower() and are_years("", [value]):
            spec = "d"
        with at(f"result {name!r}"):
            entry = Result(label=label, known=known, **asdict(describe(value, spec)))
        key = self._send(name, entry)
        self._results[key], self._texts[repr(entry.value)] = entry, entry.text
        call = Call.of_caller()
        for node in call.arguments(1, "value")[:1]:
            self._keys.setdefault(call.text(node), {})[call.state(node)] = key

    def _figure(self, name: str, figure: Any, entry: Figure | None = None) -> None:
        """Record a figure. One with no ``entry`` is only shown, and gives way if it is named."""
        from matplotlib import __version__

        from checkedplay.publish.record import checksums, figures

        named, entry = entry is not None, entry or Figure("", "")
        entry.alt = entry.alt or figures.alt_text(figure)
        entry.matplotlib, entry.checksums = __version__, checksums.checksums(figure)
        svg, png = figures.render(figure, as_jupyter=not named)
        preview = base64.b64encode(png).decode()
        entry.sha256 = {"svg": digest(svg), "png": digest(preview)}
        key = self._send(
            name, entry, svg=svg, replaces=latest_figures.get(figure, "") if named else ""
        )
        latest_figures[figure], figure.stale = "" if named else key, False
        alt_text = captions.as_plain_text(entry.alt, self._results)
        _display(
            {"image/png": preview, "text/plain": alt_text},
            {"checkedplay": {"figures": key}, "image/png": {"alt": alt_text}},
        )
        if entry.caption:
            _show("captions", key, captions.caption_html(entry.caption, self._results))

    def _control(self, key: str, call: Call, control: object) -> Control:
        match control:
            case (str(words), outcome) if words.strip():
                pairs = (each for each in call.keywords("control") if isinstance(each, ast.Tuple))
                condition = _condition(key, call, [pair.elts[-1] for pair in pairs])
                return Control(self._template(words), _truth(key, outcome), condition)
        raise InputError(f"{key!r}: control must be (words, outcome), not {control!r}")

    def _recorded_from(self, call: Call, condition: ast.expr) -> Iterable[str]:
        for part in ast.walk(condition):
            if isinstance(part, ast.expr) and not isinstance(part, ast.Constant):
                keys = self._keys.get(call.text(part))
                if key := keys and keys.get(call.state(part)):
                    yield key

    def _statement(
        self, key: str, about: str, published: str, verdict: str, found: str, reading: str
    ) -> None:
        found, reading = self._template(found), self._template(reading)
        self._claim(key, Claim(about, published, verdict, found, reading))

    def _claim(self, name: str, claim: Claim) -> None:
        _show("claims", self._send(name, claim), captions.claim_html(claim, self._results))

    def _key(self, name: str) -> str:
        return f"{self._topic}.{name.removeprefix(self._topic + '.')}"

    def _recorded(self, reference: str) -> str:
        """Return the full form of a reference to a result."""
        if captions.result_text(self._results, self._key(reference)) is None:
            raise InputError(f"{{{reference}}} names no result recorded earlier in this notebook")
        return self._key(reference)

    def _template(self, text: str) -> str:
        return captions.with_full_keys(text, self._recorded, self._key)

    def _send(self, name: str, entry: Entry, svg: str = "", replaces: str = "") -> str:
        key = self._key(name)
        if not _NAME.fullmatch(key):
            raise InputError(f"{key!r} is not a key: use letters and digits, joined by hyphens")
        if os.environ.get(RECORDING):
            call, tracker = Call.of_caller(), Tracker.active
            origin = tracker and tracker.origin(call, call.arguments(*_VALUE[type(entry)]))
            if origin and isinstance(entry, Conclusion) and Witness.active:
                origin.evidence = Witness.active.evidence(self._texts)
            kind = next(kind for kind, of_kind in KINDS.items() if isinstance(entry, of_kind))
            message = {"kind": kind, "key": key, "entry": entry, "svg": svg, "replaces": replaces}
            _display(*msgspec.to_builtins([{MIME_TYPE: message}, {"origin": origin}]))
        return key


def show_source(*definitions: Callable[..., Any]) -> None:
    """Display the library's own functions or classes, so that a chapter cannot misquote them."""
    python = (getattr(each, "py_func", each) for each in definitions)  # of a compiled function
    code = "\n\n".join(textwrap.dedent(inspect.getsource(each)) for each in python)
    _display({"text/markdown": f"````python\n{code}````"}, {})


def _known(proof: Proof | None, up_to: str) -> str:
    """Say how something is known, as its card will."""
    ways = {None: "", "machine": "proved by machine", "prose": "proved in prose"}
    if proof not in ways:
        raise InputError(f'proof must be "machine" or "prose", not {proof!r}')
    return ", and ".join(filter(None, [ways[proof], up_to and f"checked up to {up_to}"]))


def _condition(key: str, call: Call, written: list[ast.expr]) -> str:
    """Return a condition as it was written, unless nothing could have made it otherwise."""
    text = "".join(map(call.text, written))
    if written and not any(isinstance(each, ast.Name) for each in ast.walk(written[0])):
        raise InputError(f"{key!r}: {text} is a constant, and tests nothing; compute the answer")
    return text


def _truth(key: str, holds: object) -> bool | None:
    answer = plain(python_value(holds))
    if not isinstance(answer, bool | None):
        raise InputError(f"{key!r}: holds must be True or False, or None if undecided: {holds!r}")
    return answer


def _show(kind: str, key: str, html: str) -> None:
    _display({"text/html": html}, {"checkedplay": {kind: key}})


def _display(data: dict[str, Any], metadata: dict[str, Any]) -> None:
    from IPython.display import display

    display(data, metadata=metadata, raw=True)
