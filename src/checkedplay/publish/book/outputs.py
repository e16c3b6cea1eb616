"""What a cell shows: made the same on every run."""

import re
from collections.abc import Sequence

from checkedplay.publish.book.cells import Output

ADDRESS = r"(?<= at 0x)[0-9a-fA-F]{9,}\b"  # in the repr of an object
RANDOM_ID = (  # of an element: as a pandas Styler makes one, or a UUID
    r"(?<=\bT_)[0-9a-f]{5}(?![0-9a-z])"
    r"""|(?<=[-_"'#])[0-9a-f]{8}(?:[-_]?[0-9a-f]{4}){3}[-_]?[0-9a-f]{12}"""
)
TIMING = (  # as %time and %timeit print it
    r"(?m)(?<=^CPU times: ).*|(?<=^Wall time: ).*"
    r"|^(?:The slowest run took .*\n)?.* per loop \(mean .*\)$"
)
_WIDGET = "application/vnd.jupyter.widget-view+json"  # which needs a kernel, and has a random id
_PASSING = ("execution_count", "transient")
_OVERWRITTEN = re.compile(
    r"(?m)^.*\r(?=[^\r\n])|[^\n\x08]\x08"
)  # by a carriage return or backspace


def settled(outputs: Sequence[Output], cell: int) -> list[Output]:
    """Join printed text that arrived in pieces, and drop whatever differs from run to run."""
    kept: list[Output] = []
    for output in outputs:
        if output["output_type"] != "stream":
            kept.append({key: value for key, value in output.items() if key not in _PASSING})
        elif output["name"] == "stderr":
            continue
        elif kept and kept[-1]["output_type"] == "stream":
            kept[-1]["text"] += output["text"]
        else:
            kept.append(dict(output))
    for place, output in enumerate(kept):
        if output["output_type"] == "error":
            output["traceback"] = [f"{output['ename']}: {output['evalue']}"]  # it names no path
        if not is_recorded(output):
            kept[place] = _steady(output, f"c{cell}o{place}")
    return kept


def _steady(output: Output, name: str) -> Output:
    if "text" in output:
        return output | {
            "text": re.sub(f"{TIMING}|{ADDRESS}", "...", _OVERWRITTEN.sub("", output["text"]))
        }
    if "data" not in output:
        return output
    data = {
        form: re.sub(ADDRESS, "...", text) if form.startswith("text/") else text
        for form, text in output["data"].items()
        if form != _WIDGET
    }
    ids = " ".join(re.findall(r"""\bid=["'][^"']*""", data.get("text/html", "")))
    for number, random in enumerate(dict.fromkeys(re.findall(RANDOM_ID, ids))):
        whole = rf"(?<=T_){random}" if len(random) == 5 else random
        data["text/html"] = re.sub(whole, f"{name}n{number}", data["text/html"])
    return output | {"data": data}


def is_recorded(output: Output) -> bool:
    """Tell whether an output shows a record."""
    return "checkedplay" in output.get("metadata", {})


def recorded_as(output: Output, kind: str) -> str | None:
    """Return the key of the figure, table or claim that an output shows, if it is of this kind."""
    key: str | None = output.get("metadata", {}).get("checkedplay", {}).get(kind)
    return key
