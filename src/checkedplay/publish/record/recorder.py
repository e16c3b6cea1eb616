"""What a notebook calls to publish a number, a conclusion, a figure or a verdict.

A record writes no file. Under ``checkedplay`` it travels as an extra output of the cell that
made it, so running a notebook any other way cannot touch what is published.
"""

import base64
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from checkedplay.errors import InputError
from checkedplay.experiment.intervals import Estimate
from checkedplay.publish.record import markup, tidy
from checkedplay.publish.record.arguments import Argument, argument_of_caller
from checkedplay.publish.record.markup import Entry
from checkedplay.publish.record.values import Number, describe, plain
from checkedplay.publish.record.verdicts import Computed, judge

MIME_TYPE = "application/vnd.checkedplay.record+json"
RECORDING = "CHECKEDPLAY_RECORDING"  # in the environment of our own kernels: their folder

Proof: TypeAlias = Literal["machine", "prose"]

_NAME = re.compile(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*", re.IGNORECASE)


class Record:
    """What one notebook publishes. Each key is prefixed with ``topic``.

    Captions, alt text, findings and readings are plain text. In them ``{key}`` stands for a result
    recorded earlier, and ``{=57}`` for a numeral that is given rather than computed; and
    ``<span data-conclusion="key">`` marks a sentence as it does in prose.

    Wherever a method takes ``holds``, None means that the evidence cannot tell.
    """

    def __init__(self, topic: str) -> None:
        self._topic = topic
        self._results: dict[str, Entry] = {}
        self._recorded_from: dict[str, str] = {}  # the latest key for each expression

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
        known = _known(proof, up_to)
        self._result({"label": "Rule"} | known, key, value, spec, argument_of_caller(1, "value"))

    def model(self, key: str, value: Number | str | Estimate, spec: str = "") -> None:
        """Record something true of a stated model, or of our players."""
        self._result({"label": "Model"}, key, value, spec, argument_of_caller(1, "value"))

    def hypothesis(self, key: str, value: Number | str | Estimate, spec: str = "") -> None:
        """Record something that has not been tested."""
        self._result({"label": "Hypothesis"}, key, value, spec, argument_of_caller(1, "value"))

    def conclude(
        self,
        key: str,
        holds: bool | None,
        *,
        on: Iterable[str] | None = None,
        proof: Proof | None = None,
        up_to: str = "",
    ) -> None:
        """Record whether the sentences marked with ``key`` are true. Only True can be published.

        Readers see ``holds`` as it is written in this call, with the results that ``on`` names:
        by default, those that were recorded from an expression which is part of it.
        """
        condition = argument_of_caller(1, "holds")
        if on is None:
            on = [self._recorded_from[p] for p in condition.parts if p in self._recorded_from]
        names = [on] if isinstance(on, str) else on
        entry = {
            "holds": _truth(key, holds),
            "condition": condition.text,
            "rests_on": list(dict.fromkeys(map(self._recorded, names))),
        }
        self._send("conclusions", key, entry | _known(proof, up_to))

    def figure(
        self, name: str, figure: Any, *, caption: str, alt: str, data: object = None
    ) -> None:
        """Show and record a Matplotlib figure, or the one that holds some axes or a seaborn grid.

        Give ``data``, a ``Table`` or a DataFrame, to make that the figure's download. ``figure``
        is then a function that draws from it, so that the two cannot disagree.
        """
        from checkedplay.publish.record import drawn, held, pictures

        if not caption.strip() or not alt.strip():
            raise InputError(f"figure {name!r} needs both a caption and alt text")
        entry = {"caption": self._template(caption), "alt": self._template(alt)}
        if data is not None:
            if not callable(figure):
                raise InputError(f"figure {name!r} has data, so give a function that draws from it")
            entry["table"] = tidy.as_data(tidy.as_table(data))
            figure = figure(data)
        if isinstance(figure, np.ndarray) and figure.dtype == object and figure.size:
            figure = figure.flat[0]  # of several axes, as DataFrame.hist returns them
        figure = pictures.whole_figure(name, figure)
        drawing = {"data": drawn.drawn_data(figure), **held.held_values(figure)}
        svg, png = pictures.render(figure)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)  # or the end of the cell would show it a second time
        key = self._send("figures", name, entry | drawing | {"svg": svg})
        alt_text = markup.as_plain_text(entry["alt"], self._results)
        _display(
            {"image/png": base64.b64encode(png).decode(), "text/plain": alt_text},
            {"checkedplay": {"figures": key}, "image/png": {"alt": alt_text}},
        )
        _show("captions", key, markup.caption_html(entry, self._results))

    def table(
        self,
        name: str,
        header: Any,
        rows: Iterable[Iterable[object]] | None = None,
        *,
        caption: str,
        formats: tidy.Formats = "",
    ) -> None:
        """Show and record a ``header`` with its ``rows``, or a ``Table`` or a DataFrame alone.

        ``formats``, such as ``".1%"``, is one for all floats, one for each column, or some by the
        column's name. Without it a column of floats shows each to three figures or more.
        """
        table = tidy.as_table(header) if rows is None else tidy.Table(header, rows)
        body = tidy.as_printed(table, formats)
        entry = {"caption": self._template(caption), "header": table.header, "rows": body}
        _show("tables", self._send("tables", name, entry), markup.table_html(entry, self._results))

    def explorable(self, name: str, data: object, *, title: str) -> None:
        """Record the data for the site's script ``book/_static/explorables/TOPIC.NAME.js``."""
        entry = {"title": self._template(title), "data": plain(data)}
        title_html = markup.as_html(entry["title"], self._results)
        key = self._send("explorables", name, entry)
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

        ``margin`` is the 95% margin of the source's own sample. With ``clarified``, a figure that
        agrees is "clarified" rather than "reproduced": it needs the condition in ``reading``.
        A ``reconstructed`` one is "supported"; and "inconclusive" if it differs, since the
        difference may be ours.
        """
        outcome = judge(published, computed, margin)
        if reconstructed:
            agrees = outcome["verdict"] in ("reproduced", "within-noise")
            outcome["verdict"] = "supported" if agrees else "inconclusive"
        elif clarified and outcome["verdict"] == "reproduced":
            outcome["verdict"] = "clarified"
        self._claim(key, about, published, reading, outcome)

    def confirm(
        self,
        key: str,
        about: str,
        published: str,
        found: str,
        *,
        holds: bool | None,
        reading: str = "",
    ) -> None:
        """Record a statement checked exhaustively: reproduced if it ``holds``, else corrected."""
        self._statement(key, about, published, found, reading, "reproduced", "corrected", holds)

    def clarify(
        self,
        key: str,
        about: str,
        published: str,
        found: str,
        *,
        holds: bool | None,
        reading: str = "",
    ) -> None:
        """Record a statement that needs a condition: clarified if it ``holds``, else corrected."""
        self._statement(key, about, published, found, reading, "clarified", "corrected", holds)

    def support(
        self,
        key: str,
        about: str,
        published: str,
        found: str,
        *,
        holds: bool | None,
        reading: str = "",
    ) -> None:
        """Record a statement tried on our own reconstruction: supported or unsupported."""
        self._statement(key, about, published, found, reading, "supported", "unsupported", holds)

    def argue(self, key: str, about: str, published: str, found: str, *, reading: str = "") -> None:
        """Record a statement that the text settles by argument."""
        self._claim(key, about, published, reading, self._finding("argued", found))

    def inconclusive(
        self, key: str, about: str, published: str, found: str, *, reading: str = ""
    ) -> None:
        """Record a statement on which our evidence cannot decide."""
        self._claim(key, about, published, reading, self._finding("inconclusive", found))

    def not_checkable(
        self, key: str, about: str, published: str, found: str, *, reading: str = ""
    ) -> None:
        """Record a statement that rests on something not public, which ``found`` names."""
        self._claim(key, about, published, reading, self._finding("not-checkable", found))

    def _result(
        self, label: Entry, key: str, value: Number | str | Estimate, spec: str, written: Argument
    ) -> None:
        entry = label | describe(value, spec)
        key = self._send("results", key, entry)
        self._results[key] = entry
        self._recorded_from[written.text] = key

    def _statement(
        self,
        key: str,
        about: str,
        published: str,
        found: str,
        reading: str,
        if_true: str,
        if_false: str,
        holds: bool | None,
    ) -> None:
        verdict = {True: if_true, False: if_false, None: "inconclusive"}[_truth(key, holds)]
        outcome = self._finding(verdict, found)
        self._claim(key, about, published, reading, outcome)

    def _finding(self, verdict: str, found: str) -> Entry:
        return {"verdict": verdict, "found": self._template(found)}

    def _claim(self, key: str, about: str, published: str, reading: str, outcome: Entry) -> None:
        entry = {"about": about, "says": published, **outcome, "reading": self._template(reading)}
        _show("claims", self._send("claims", key, entry), markup.claim_html(entry, self._results))

    def _key(self, name: str) -> str:
        return f"{self._topic}.{name.removeprefix(self._topic + '.')}"

    def _recorded(self, reference: str) -> str:
        """Return the full form of a reference to a result."""
        if markup.result_text(self._results, self._key(reference)) is None:
            raise InputError(f"{{{reference}}} names no result recorded earlier in this notebook")
        return self._key(reference)

    def _template(self, text: str) -> str:
        """Give each placeholder and conclusion in ``text`` its full key."""
        text = markup.CONCLUSION.sub(
            lambda mark: f'<span data-conclusion="{self._key(mark["key"])}">{mark["body"]}</span>',
            " ".join(text.split()),
        )
        if "data-conclusion" in markup.CONCLUSION.sub(r"\g<body>", text):
            raise InputError(f'a conclusion must be <span data-conclusion="KEY">...</span>: {text}')
        return markup.PLACEHOLDER.sub(
            lambda match: match[0] if match["given"] else f"{{{self._recorded(match['body'])}}}",
            text,
        )

    def _send(self, kind: str, name: str, entry: Entry) -> str:
        key = self._key(name)
        if not _NAME.fullmatch(key):
            raise InputError(f"{key!r} is not a key: use letters and digits, joined by hyphens")
        if os.environ.get(RECORDING):
            _display({MIME_TYPE: {"kind": kind, "key": key, "entry": entry}}, {})
        return key


def _known(proof: Proof | None, up_to: str) -> Entry:
    """Say how something is known, as its card will."""
    ways = {None: "", "machine": "proved by machine", "prose": "proved in prose"}
    if proof not in ways:
        raise InputError(f'proof must be "machine" or "prose", not {proof!r}')
    known = ", and ".join(filter(None, [ways[proof], up_to and f"checked up to {up_to}"]))
    return {"known": known} if known else {}


def _truth(key: str, holds: object) -> bool | None:
    answer = plain(holds)
    if not isinstance(answer, bool | None):
        raise InputError(f"{key!r}: holds must be True or False, or None if undecided: {holds!r}")
    return answer


def _show(kind: str, key: str, html: str) -> None:
    _display({"text/html": html}, {"checkedplay": {kind: key}})


def _display(data: dict[str, Any], metadata: dict[str, Any]) -> None:
    from IPython.display import display

    display(data, metadata=metadata, raw=True)
