"""Make the two pictures of a recorded figure."""

import io
import re

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from checkedplay.errors import InputError
from checkedplay.plots.output import svg

MOST_MARKS = 50_000  # of one artist; more are published as an image within the picture
MAX_BYTES = 10_000_000


def whole_figure(name: str, drawn: object) -> Figure:
    """Return a figure, or the one in which some axes or a seaborn grid stand."""
    if isinstance(drawn, np.ndarray) and drawn.dtype == object and drawn.size:
        drawn = drawn.flat[0]  # of several axes, as DataFrame.hist returns them
    figure = getattr(drawn, "figure", None)
    if not isinstance(figure, Figure):
        kind = "a function without data=" if callable(drawn) else f"a {type(drawn).__name__}"
        raise InputError(f"figure {name!r} must be a Matplotlib figure or axes, not {kind}")
    return figure


def alt_text(figure: Figure) -> str:
    """Describe a figure by its titles and labels, as a caption in which all is given."""
    parts = [figure.get_suptitle()]
    for axes in figure.axes[:4]:
        parts += [
            axes.get_title(),
            " against ".join(filter(None, [axes.get_ylabel(), axes.get_xlabel()])),
        ]
    words = " ".join(re.sub(r"[{}$\\<]", "", "; ".join(dict.fromkeys(filter(None, parts)))).split())
    return f"A figure: {{={words}}}." if words else "A figure with no title or labels."


def render(figure: Figure, *, as_jupyter: bool = False) -> tuple[str, bytes]:
    """Return a transparent SVG for the site, and a PNG on white for the notebook.

    ``as_jupyter`` fits the picture to what is drawn, and leaves the figure free to change.
    """
    for artist in figure.findobj(lambda each: _count_marks(each) > MOST_MARKS):
        artist.set_rasterized(True)
    with mpl.rc_context({"savefig.bbox": "tight"} if as_jupyter else {}):
        picture, png = svg(lambda: figure, ground="none"), io.BytesIO()
    layout = figure.get_layout_engine()
    figure.set_layout_engine("none")  # keep the layout just found
    whole = "tight"  # its letters are wider than the SVG's, and would otherwise be cut
    figure.savefig(
        png,
        format="png",
        dpi=110,
        facecolor="white",
        bbox_inches=whole,
        metadata={"Software": None},
    )
    if as_jupyter:
        figure.set_layout_engine(layout)
    if len(picture) > MAX_BYTES:
        raise InputError(
            f"the figure is {len(picture):,} bytes as SVG, and the limit is {MAX_BYTES:,}; draw "
            "less, or give its crowded artists rasterized=True"
        )
    return picture, png.getvalue()


def _count_marks(artist: Artist) -> int:
    match artist:
        case Line2D():
            return np.size(artist.get_xdata())
        case QuadMesh():
            return np.size(artist.get_coordinates()) // 2
        case Collection():
            return max(len(np.asarray(artist.get_offsets())), len(artist.get_paths() or ()))
    return 0
