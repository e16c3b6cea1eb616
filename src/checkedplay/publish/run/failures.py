"""Say why a notebook stopped, or gave something else the second time, and on which line."""

import re
from itertools import zip_longest
from pathlib import Path
from typing import Any

from msgspec import Struct

from checkedplay.publish.book import outputs
from checkedplay.publish.book.cells import Code, Output
from checkedplay.publish.record.entries import MIME_TYPE, Line

_MOST_CALLS = 6
_FRAME = re.compile(
    r'\s*(?:Cell In\[(?P<count>\d+)\], line |File "?(?P<file>[^"\n]+?)(?::|", line ))(?P<line>\d+)'
)
_CURE = (
    "Give whatever is random a seed, and keep the clock and the network out of it; or begin the "
    "cell with `# NBVAL_IGNORE_OUTPUT` to show it as unchecked"
)
_CURES = {  # by the name of an exception
    r"URLError|HTTPError|ConnectionError|ProxyError|SSLError|gaierror": "A chapter cannot rely on "
    "the network: download the file once, keep it in the book, and read it from there",
    r"ModuleNotFoundError": "Install it, and list it in requirements.txt; or put it in the book",
    r"StdinNotImplementedError": "Nobody can answer: put the value in a parameters cell",
}


class Failure(Struct):
    """What went wrong, where, and the calls that led on from there."""

    what: str
    line: Line = Line(0, 0)
    calls: list[Line | str] = []


def uncoloured(text: str) -> str:
    """Remove a terminal's colour codes from another program's output."""
    return re.sub(r"\x1b\[[0-9;]*m", "", text)


def of_first_run(
    code: list[Code], shown: list[list[Output]], stopped: str, copy: Path
) -> Failure | None:
    """Explain a run, whose outputs begin with those of our own first cell, if it did not finish."""
    cell = len(shown) - 1
    raised = [each for each in shown[-1] if each["output_type"] == "error"]
    if stopped or not raised or (cell and code[cell - 1].may_raise):
        what = stopped or ("the notebook stopped before its end" if cell < len(code) else "")
        return Failure(what, Line(cell, 1)) if what else None
    numbers = [0, 0, *(number for number, each in enumerate(code, start=1) if each.text)]
    calls: list[Line | str] = []
    for frame in filter(None, map(_FRAME.match, map(uncoloured, raised[0]["traceback"]))):
        if frame["count"] and int(frame["count"]) < len(numbers):
            calls.append(Line(numbers[int(frame["count"])], int(frame["line"])))
        elif frame["file"] and "checkedplay/publish/" not in frame["file"]:
            file = re.sub(r".*/(?:site-packages|src)/", "", frame["file"].removeprefix(f"{copy}/"))
            calls.append(f"{file}:{frame['line']}")
    first = next((each for each in calls if isinstance(each, Line)), Line(cell, 1))
    del calls[: calls.index(first) if first in calls else 0]  # of an error that a library caught
    rest = [each for each in dict.fromkeys(calls) if each != first]
    return Failure(_error(raised[0]), first, rest[-_MOST_CALLS:])


def of_second_run(cell: int, why: str, first: list[Output], second: list[Output] | None) -> Failure:
    """Explain a cell that nbval failed."""
    if why == "Cell outputs differ":
        what = f"gives something else on every run{_difference(first, second or [])}. {_CURE}"
    elif "Timeout" in why:
        what = "did not finish in time when it was run again; allow more with --timeout"
    else:
        errors = [_error(each) for each in second or [] if each["output_type"] == "error"]
        what = f"ran once, and then failed when it was run again: {[*errors, why][0]}"
    return Failure(what, Line(cell, 1))


def _error(output: Output) -> str:
    message = re.sub(r" \(\d+\.py, line \d+\)$", "", output["evalue"]).strip()
    message = message if len(message) < 600 else f"{message[:600]}..."
    if output["ename"] == "InputError":
        return message
    cures = (cure for kinds, cure in _CURES.items() if re.fullmatch(kinds, output["ename"]))
    return ". ".join([f"{output['ename']}: {message}".rstrip(". "), *cures])


def _difference(first: list[Output], second: list[Output]) -> str:
    """Name the first record that changed, or quote the first line."""
    pairs: Any = zip_longest(outputs.settled(first, 0), outputs.settled(second, 0), fillvalue={})
    for was, now in pairs:
        old, new = was.get("data", {}), now.get("data", {})
        if MIME_TYPE in old and old != new:
            return f": {old[MIME_TYPE]['key']} changed"
        texts = was.get("text") or old.get("text/plain"), now.get("text") or new.get("text/plain")
        for before, after in zip_longest(*((t or "").splitlines() for t in texts), fillvalue=""):
            if before != after:
                return f': first "{before[:80]}", then "{after[:80]}"'
    return ""
