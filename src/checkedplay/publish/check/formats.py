"""Show a report to a terminal, on a page that needs no other file, or in a pull request."""

import base64
import re
from collections.abc import Iterator
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined

from checkedplay.publish.check.report import Finding, Kind, Report

_SUMMED_UP = (Kind.RESULT, Kind.DETAIL)
_FEW = 3  # changes of one finding, and findings of one file, where there is no room for all
_FOR_A_REVIEWER = 6  # findings of each kind

_TEMPLATES = Environment(
    loader=PackageLoader("checkedplay.publish"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["base64"] = lambda text: base64.b64encode(text.encode()).decode()


def render(template: str, **values: object) -> str:
    """Fill in one of the checker's HTML templates."""
    return _TEMPLATES.get_template(template).render(values)


def as_html(report: Report, written: str = "") -> str:
    """Show every finding: sentences marked up, and figures and tables before and after.

    The page remembers which files were ``written`` beside it.
    """
    return render("report.html", report=report, written=written)


def as_text(report: Report) -> str:
    """Give each finding a line that starts with its place, and sum up what no reader would see."""
    lines = list(report.preface)
    for section in report.sections():
        lines += ["", section.title]
        brief = section.kind in _SUMMED_UP and section.kind not in report.in_full
        for file, group in groupby(section.findings, key=lambda finding: finding.file):
            of_file = list(group)
            shown = of_file[:_FEW] if brief and len(of_file) > _FEW + 1 else of_file
            lines += [line for finding in shown for line in _lines(finding, report.wording)]
            if shown != of_file:
                lines.append(f"{file}: and {len(of_file) - len(shown):,} more")
    if report.findings:
        lines.append("")
    return "\n".join([*lines, *report.notes, *report.advice]).strip("\n")


def as_markdown(report: Report) -> str:
    """List the first few findings that a reader would see, and count the rest."""
    lines = [f"## {_inert(report.title)}", "", *map(_inert, report.preface), report.tally()]
    for kind, findings in report.sections():
        if kind is not Kind.DETAIL:
            lines += ["", f"### {kind.value}", ""]
            lines += [f"- {_item(each, report.wording)}" for each in findings[:_FOR_A_REVIEWER]]
            if more := findings[_FOR_A_REVIEWER:]:
                lines.append(f"- and {len(more):,} more, in `report.html`")
    return "\n".join([*lines, "", *map(_inert, report.advice)]).strip() + "\n"


def _lines(finding: Finding, wording: str) -> Iterator[str]:
    yield ": ".join(filter(None, [finding.place, finding.describe(wording, _FEW)]))
    if finding.was and not finding.changes:
        yield f'    was "{finding.was}"'
    if finding.sentence:
        yield f'    "{finding.sentence}"'


def _item(finding: Finding, wording: str) -> str:
    words = [
        _inert(new) if old == new else f"{_wrap(old, '~~')} {_wrap(new, '**')}".strip()
        for old, new in finding.edits()
    ]
    edits_say_all = finding.kind is Kind.SENTENCE
    about = finding.key if edits_say_all else finding.describe(wording, _FEW)
    return ": ".join(filter(None, [f"`{finding.place}`", _inert(about[:200]), " ".join(words)]))


def _wrap(text: str, marker: str) -> str:
    return f"{marker}{_inert(text)}{marker}" if text else ""


def _inert(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<&$~|@#]", r"\\\g<0>", " ".join(text.split()))
