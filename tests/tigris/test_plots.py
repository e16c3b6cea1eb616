"""The toy model's charts draw the values that they are given, and the post's marks can be seen."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb

from checkedplay.plots import style
from checkedplay.plots.tigris import model as draw
from checkedplay.plots.tigris.model import Mark


def test_rows_with_a_margin_are_marks_and_the_rest_are_lines():
    rows = [("a", 0, 1, None), ("a", 5, 2, None), ("post", 5, 9, 0), ("b", 5, 4, None)]
    found = draw.curves([*rows, ("b", 0, 3, None)])
    assert found == ([0, 5], {"a": [1, 2], "b": [3, 4]}, [Mark(5, 9, 0)])


@pytest.mark.parametrize("margin", [0.001, 0.01])
def test_whiskers_do_not_cross_a_diamond(margin):
    fig = draw.discipline([0, 1], {"line": [0, 1]}, [Mark(0.2, 0.8, margin)])
    fig.set(dpi=200, layout_engine="none")
    canvas = FigureCanvasAgg(fig)
    canvas.draw()
    x, y = fig.axes[0].transData.transform((0.2, 0.8)).round().astype(int)
    middle = np.asarray(canvas.buffer_rgba())[::-1][y - 3 : y + 3, x - 3 : x + 3, :3]
    assert np.allclose(middle / 255, to_rgb(style.INK), atol=0.02), "the diamond is solid"

    row = np.asarray(canvas.buffer_rgba())[::-1][y, x : x + 14, :3]
    assert row.min(axis=1).max() > 240, "and clear paper parts it from the whiskers"
