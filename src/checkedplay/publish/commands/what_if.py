"""``run``: execute one chapter with other parameters, and compare it with the published one."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from checkedplay.errors import InputError
from checkedplay.publish.book import cells, prose, results, transaction
from checkedplay.publish.book.cells import Output
from checkedplay.publish.book.document import Role
from checkedplay.publish.book.layout import Book, figure_path
from checkedplay.publish.book.outputs import recorded_as
from checkedplay.publish.book.snapshot import Chapter, Snapshot
from checkedplay.publish.check import comparison, faults
from checkedplay.publish.check.report import Finding, Kind, Report
from checkedplay.publish.check.values import differences
from checkedplay.publish.commands.listing import described
from checkedplay.publish.commands.writing import require_harmless, write_report
from checkedplay.publish.record import captions
from checkedplay.publish.record.entries import Records, Result
from checkedplay.publish.run import parameters
from checkedplay.publish.run.kernels import Options
from checkedplay.publish.run.notebooks import try_out
from checkedplay.publish.run.sampling import forecast

NOT_JUDGED = "not-judged"  # in place of a verdict

_WHY_NOT_JUDGED = (
    f'A claim is "{NOT_JUDGED}" where your parameters change what we find, since its source was '
    "not asked your question."
)
_FLAGS = {
    "false": "No longer holds:",
    "undecided": "Undecided here:",
    "not shown": "Not shown here, as its control does not fail:",
    "does not apply": "Does not apply here:",
}
_NO_QUESTION = (
    "seed",
    "scale",
    "workers",
    "scheduler",
)  # parameters that change only how we sample


def run(
    book: Book,
    target: str,
    given: Sequence[tuple[str, str]],
    out: Path,
    timeout: int | None = None,
    *,
    replace: bool = False,
) -> Report:
    """Execute one notebook with other parameters, and save what it makes in ``out``."""
    with transaction.locked(book):
        notebook, *others = book.select([target])
        published = Snapshot.read(book)
    if others:
        raise InputError(f"{target} is a topic; run takes one notebook, such as {notebook.source}")
    require_harmless(book, out)
    was = published.chapters[notebook]
    defaults = parameters.defaults(was.source)
    values = parameters.convert(given, defaults, notebook.source)
    changed = {name: (defaults[name], new) for name, new in values.items() if new != defaults[name]}
    source = parameters.with_values(was.source, values)
    if changed:
        published_scale, scale = changed.get("scale", (1, 1))
        forecast(was.stored.values(), times=scale / (published_scale or 1))
    (execution,) = try_out(book, [(notebook, source)], Options(timeout=timeout))
    records = execution.chapter.records
    if not all(
        _only_resamples(name, *pair, was.records, records) for name, pair in changed.items()
    ):
        _withhold_verdicts(was, execution.chapter)
    snapshot = published.rewritten(notebook, source).updated(execution.chapter)
    chapter = snapshot.chapters[notebook]

    drift = comparison.compare(published, snapshot)
    findings = [each for each in drift if each.kind not in (Kind.CONCLUSION, Kind.DETAIL)]
    findings += [each for each in faults.not_true(snapshot) if each.key in records.conclusions]
    held = [key for key, entry in records.conclusions.items() if entry.state == "true"]
    findings += [
        Finding(Kind.HELD, str(stated.place), key, "still holds", sentence=stated.sentence)
        for key in held
        for stated in snapshot.statements.get(key, [])[:1]
    ]
    findings += (failures := list(faults.of_execution(execution, chapter)))
    settings = ", ".join(f"{k} = {new!r} (published: {old!r})" for k, (old, new) in changed.items())
    preface = [
        f"This is a what-if, not the published chapter: {notebook.source} with "
        f"{settings or 'its own parameters'}."
    ]
    if applying := [entry for entry in records.conclusions.values() if entry.applies]:
        preface.append(f"Conclusions that still hold: {len(held)} of {len(applying)}.")
    if aside := len(records.conclusions) - len(applying):
        preface.append(f"Conclusions that do not apply, as their premise is false: {aside}.")
    if any(claim.verdict == NOT_JUDGED for claim in records.claims.values()):
        preface.append(_WHY_NOT_JUDGED)
    name = Path(notebook.stem).name
    report = Report(
        f"What if? {notebook.source}",
        findings,
        failed=bool(execution.failure),
        sides=("Published", "What-if"),
        preface=preface,
        advice=[
            "The notebook did not finish with these parameters. Try others, or mend the line named."
            if execution.failure
            else f"Open {name}.ipynb, beside the report, to read the chapter with these values. "
            "To publish them, write them in its parameters cell and run `checkedplay accept`."
        ],
        notes=[f"The report is {out / 'report.html'}"],
        in_full=(Kind.RESULT,),
        data={
            "notebook": notebook.source,
            "parameters": json.loads(json.dumps(values, default=repr, skipkeys=True)),
            "conclusions": described(snapshot, records.conclusions),
            "results": list(_moved(was.records.results, records.results)),
            "failure": str(failures[0]) if execution.failure else None,
        },
    )
    files = {}
    if not execution.failure:
        files = {Path(figure_path(key)).name: svg for key, svg in chapter.pictures.items()}
        files[f"{name}.ipynb"] = _as_notebook(report, was, chapter)
        files[f"{name}.json"] = results.dumps(notebook, chapter.records)
    write_report(out, report, files, replace=replace)
    return report


def _only_resamples(name: str, old: Any, new: Any, published: Records, computed: Records) -> bool:
    """Tell whether a parameter leaves the question alone, as the size of a sample does.

    It is such a size if some estimate's count has grown or shrunk in proportion to it.
    """
    if name in _NO_QUESTION or not (isinstance(old, int | float) and old):
        return name in _NO_QUESTION
    before, after = _counts(published), _counts(computed)
    ratios = (after[key] / count for key, count in before.items() if after.get(key, count) != count)
    return any(math.isclose(ratio, new / old, rel_tol=0.05) for ratio in ratios)


def _counts(records: Records) -> dict[object, int]:
    in_claims = {(k, n): e for k, c in records.claims.items() for n, e in enumerate(c.named)}
    return {key: e.count for key, e in (*records.results.items(), *in_claims.items()) if e.count}


def _withhold_verdicts(published: Chapter, computed: Chapter) -> None:
    """Give no verdict on a claim whose finding has moved with the reader's parameters."""

    def finding(records: Records, key: str) -> object:
        claim = records.claims.get(key)
        return claim and (claim.verdict, captions.as_plain_text(claim.found, records.results))

    records = computed.records
    for output in (output for shown in computed.outputs for output in shown):
        key = recorded_as(output, "claims")
        if key and finding(records, key) != finding(published.records, key):
            records.claims[key].verdict = NOT_JUDGED
            output["data"] = {
                "text/html": captions.claim_html(records.claims[key], records.results)
            }


def _moved(published: Mapping[str, Result], computed: Mapping[str, Result]) -> Iterator[object]:
    def read(result: Result | None) -> tuple[Any, Any]:
        interval = [result.low, result.high] if result and result.count else None
        return result and result.value, interval

    for key, now in computed.items():
        old, new = read(was := published.get(key)), read(now)
        if any(differences(old, new)):
            yield {
                "id": key,
                "published": old[0],
                "computed": new[0],
                "within_noise": bool(was and comparison.within_noise(was, now)),
                "published_interval": old[1],
                "computed_interval": new[1],
            }


def _as_notebook(report: Report, published: Chapter, chapter: Chapter) -> str:
    """Put the preface on top, flag each sentence that fails, and pair each changed figure."""
    flags = {
        key: f"<mark><strong>{_FLAGS[entry.state]}</strong></mark> "
        for key, entry in chapter.records.conclusions.items()
        if entry.state != "true"
    }
    source = chapter.source
    marks = prose.marks(prose.read_markdown(chapter.notebook.source, source), Role.CONCLUSION)
    for mark in reversed(list(marks)):
        start = prose.content_start(source, mark)
        source = source[:start] + flags.get(mark.key, "") + source[start:]
    redrawn = {finding.key for finding in report.findings if finding.pictures}
    before = {recorded_as(each, "figures"): each for cell in published.outputs for each in cell}

    def annotated(shown: list[Output]) -> Iterator[Output]:
        for output in shown:
            if (key := recorded_as(output, "figures")) in redrawn and key in before:
                yield from (_label("As published:"), before[key], _label("In this what-if:"))
            if html := output.get("data", {}).get("text/html"):
                for failing, flag in flags.items():
                    opening = captions.opening_of_conclusion(failing)
                    html = html.replace(opening, opening + flag)
                output = output | {"data": output["data"] | {"text/html": html}}
            yield output

    banner = "\n>\n".join(f"> **{prose.escape(line)}**" for line in report.preface)
    return cells.dumps(source, [list(annotated(cell)) for cell in chapter.outputs], banner)


def _label(text: str) -> Output:
    return {"output_type": "display_data", "data": {"text/html": f"<b>{text}</b>"}, "metadata": {}}
