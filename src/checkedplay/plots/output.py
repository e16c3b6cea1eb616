"""Turn a drawing into a file, or into a picture for Jupyter or the book."""

import io
import re
from collections.abc import Callable
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from checkedplay.errors import InputError
from checkedplay.files import write_bytes

FORMATS = ("svg", "png", "pdf")

_GEOMETRY = re.compile(r'\b(?:d|x|y|width|height)="[^"]*"|translate\([^)]*\)')
_DECIMAL = re.compile(r"-?\d+\.\d+")
_HASHED_ID = re.compile(r'(?<=[#"])(?:[mph]|image|C[0-9a-f]+_[0-9a-f]+_)[0-9a-f]{10}(?=[")])')


def save(draw: Callable[[], Figure], path: Path) -> None:
    """Save a drawing in the format that the file's name ends in."""
    if (form := path.suffix[1:].lower()) not in FORMATS:
        raise InputError(f"{path}: the figure's name must end in .svg, .png or .pdf")
    picture = io.BytesIO()
    if form == "svg":
        picture.write(svg(draw).encode())
    else:
        with mpl.rc_context():
            draw().savefig(picture, format=form, dpi=200)
    write_bytes(path, picture.getvalue())


def svg(draw: Callable[[], Figure], ground: str = "auto") -> str:
    """Give a drawing as SVG, with the same bytes each time."""
    picture = io.StringIO()
    with mpl.rc_context():  # drawing sets the book's style, which the reader did not ask for
        figure = draw()
        mpl.rcParams.update({"svg.hashsalt": "checkedplay", "svg.fonttype": "path"})
        blank = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(picture, format="svg", facecolor=ground, metadata=blank)
    return _steady(picture.getvalue())


def _steady(svg: str) -> str:
    """Round positions to a hundredth of a point, and number the ids that were hashed from them."""
    ids: dict[str, str] = {}
    svg = _HASHED_ID.sub(lambda match: ids.setdefault(match[0], f"i{len(ids)}"), svg)
    svg = _GEOMETRY.sub(lambda match: " ".join(_DECIMAL.sub(_round, match[0]).split()), svg)
    return re.sub(r"\n +", "\n", svg[svg.index("<svg") :])


def _round(match: re.Match[str]) -> str:
    return f"{round(float(match[0]), 2) + 0.0:.2f}".rstrip("0").rstrip(".")
