"""The position graph of the eight-point game."""

from collections.abc import Iterable, Mapping

from matplotlib.figure import Figure

from checkedplay.mutorere import Outcome, canvas, start
from checkedplay.mutorere.canvas import VALUE_INK, VALUE_TINT
from checkedplay.plots import style

# Where each shape sits on the page: an arrangement with short arrows and few crossings under
# ruleset A, whose graph contains those of the others. It affects the look and nothing else.
_GRID = """
-         -         -         WWWWBBB.B WWWWBBBB. WWWWBB.BB -
-         -         -         WWWBBB.BW -         WWWBBBB.W -
-         -         WWBBBWW.B -         WWWBWBBB. WWWBBBW.B -
-         -         WWWBW.BBB WWBBBWB.W WWWBWB.BB WWBWBBB.W WWWBB.BBW
-         WWWBBWBB. WWBBBW.BW WWWBBW.BB WWBWWBBB. WWWBWBB.B -
-         WWBWWBB.B WWBW.BBBW WWWBBWB.B WWBWB.BBW -         WWBWBBW.B
WWBBWWB.B WWBBWB.BW WWBWWB.BB WWBBWBB.W WWBBWBW.B WWBWBB.BW -
WWBBWWBB. WWBBW.BBW WWBW.WBBB WWBWBWBB. WBWBBW.BW -         WWBWBBWB.
-         -         WBWBWBB.W WWBWBW.BB WWBWBWB.B WWBWB.WBB -
-         -         WBWBWBW.B WBWBWBWB. WBWBWB.BW WBWBBWB.W -
"""
_STEP, _DISC = 0.72, 0.245


def position_graph(edges: Iterable[tuple[str, str]], outcomes: Mapping[str, Outcome]) -> Figure:
    """Shapes with White to move, joined by an arrow for each move."""
    rows = [row.split() for row in _GRID.strip().splitlines()]
    where = {
        board: (style.WIDTH / 2 + _STEP * (x - 3), _STEP * (y + 0.6))
        for y, row in enumerate(rows)
        for x, board in enumerate(row)
    }
    edges = sorted(edges)
    nodes = sorted({board for edge in edges for board in edge})
    fig, ax = canvas.sheet(_STEP * (len(rows) + 0.1))
    for tail, head in edges:
        blunder = outcomes[head].value == "win"
        look = {"color": style.RED, "linestyle": (0, (3, 2.2))} if blunder else {"color": style.INK}
        canvas.arrow(ax, where[tail], where[head], _DISC, linewidth=0.9, **look)
    tints = [VALUE_TINT[outcomes[board].value] for board in nodes]
    canvas.discs(ax, [where[board] for board in nodes], _DISC, c=tints, linewidths=0)
    canvas.boards(ax, [(where[board], board) for board in nodes], 0.175)
    for board in nodes:
        value, remoteness = outcomes[board]
        if remoteness is not None:
            at = canvas.polar(where[board], _DISC + 0.09, 13 / 16)
            badge = {"boxstyle": "round,pad=0.08", "fc": VALUE_INK[value], "linewidth": 0}
            text = f"{value[0].upper()}{remoteness}"
            canvas.label(ax, at, text, color=style.PAPER, bbox=badge, zorder=6)
    canvas.label(ax, canvas.polar(where[start().board], _DISC + 0.1, 0), "start", weight="bold")
    return fig
