"""Boards: the star, the gallery of shapes, and lines of play."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from textwrap import fill

from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from checkedplay.mutorere import Outcome, Position, canvas, start
from checkedplay.mutorere.canvas import VALUE_INK, VALUE_TINT, Point, label, polar
from checkedplay.mutorere.outcome import Value
from checkedplay.mutorere.patterns import is_paired
from checkedplay.mutorere.position import HOLE
from checkedplay.plots import style

BOARD = "Board (the ring in order, then the centre; a dot is the hole)"
LINES = ("Game", "Moves played", BOARD)
"""The header of `line_rows`."""

Lines = Mapping[str, Mapping[int, str]]
"""Under each title, the board after each number of moves. White moves first."""


def line_rows(
    lines: Mapping[str, Sequence[Position]], first: int = 0
) -> list[tuple[str, int, str]]:
    """List the boards of games that are taken up after `first` moves."""
    return [
        (title, ply, position.board)
        for title, line in lines.items()
        for ply, position in enumerate(line, first)
    ]


def star(board: str) -> Figure:
    """The board as a star, with its points numbered and its parts named."""
    fig, ax = canvas.sheet(3.3)
    centre, radius, points = (2.5, 1.65), 1.2, len(board) - 1
    *ring, _ = cells = canvas.cell_points(centre, radius, points)
    notches = [polar(centre, 0.5 * radius, (i + 1) / points) for i in range(points)]
    outline = [corner for pair in zip(ring, notches, strict=True) for corner in pair]
    ax.add_patch(Polygon(outline, facecolor=style.PALE_ORANGE, edgecolor=style.ORANGE))
    for i, point in enumerate(ring):
        ax.plot(*zip(centre, point, ring[i - 1], strict=True), color=style.MUTED, linewidth=0.9)
        label(ax, polar(centre, radius + 0.33, (i + 0.5) / points), str(i + 1), fontsize=10)
    canvas.discs(ax, [centre], 0.17, c=style.PAPER, edgecolors=style.MUTED, zorder=3)
    canvas.pieces(ax, list(zip(cells, board, strict=True)), 0.17)
    for text, at, target in (
        ("pūtahi\n(centre)", (0.55, 1.65), centre),
        ("kewai\n(point)", (4.5, 1.65), ring[points // 4 - 1]),
    ):
        label(ax, at, text, fontsize=10.5)
        tail = (at[0] + math.copysign(0.15, centre[0] - at[0]), at[1])
        canvas.arrow(ax, tail, target, 0.2, color=style.INK, linewidth=0.8)
    return fig


def gallery(shapes: Sequence[tuple[str, Value, int | None]]) -> Figure:
    """Boards with White to move, grouped by value and ordered by remoteness."""
    across, step, top = 6, style.WIDTH / 6, 0.0
    headings: list[tuple[Point, str, str]] = []
    placed: dict[str, Point] = {}
    for value, title in (("win", "White wins"), ("loss", "White loses"), ("draw", "Drawn")):
        if group := sorted((row for row in shapes if row[1] == value), key=lambda row: row[2] or 0):
            pitch = step if value == "draw" else step + 0.2
            headings.append(((0.03, top + 0.16), f"{title}: {len(group)}", value))
            for i, (board, _, _) in enumerate(group):
                placed[board] = (step * (i % across + 0.5), top + 0.72 + pitch * (i // across))
            top += 0.36 + pitch * math.ceil(len(group) / across)

    fig, ax = canvas.sheet(top)
    for at, text, value in headings:
        label(ax, at, text, ha="left", fontsize=12, weight="bold", color=VALUE_INK[value])
    tints = [VALUE_TINT[value] for _, value, _ in shapes]
    canvas.discs(ax, [placed[board] for board, _, _ in shapes], 0.39, c=tints, linewidths=0)
    canvas.boards(ax, [(at, board) for board, at in placed.items()], 0.275)
    canvas.discs(ax, [placed[start().board]], 0.39, c="none", edgecolors=style.INK, linewidths=2)
    for board, _, remoteness in shapes:
        if remoteness is not None:
            x, y = placed[board]
            label(ax, (x, y + 0.5), f"in {remoteness}" if remoteness else "blocked")
    return fig


def lines_of_play(lines: Lines) -> Figure:
    """Short games from left to right under their titles, with an arrow for each move to come."""
    step, pitch, sides = style.WIDTH / 5, 1.65, ("White", "Black")
    fig, ax = canvas.sheet(pitch * len(lines))
    for n, (title, line) in enumerate(lines.items()):
        label(ax, (0.03, pitch * n + 0.14), title, ha="left", fontsize=11, weight="bold")
        y, last = pitch * n + 0.77, max(line)
        centres = [(step * (ply + 0.5), y) for ply in line]
        canvas.boards(ax, list(zip(centres, line.values(), strict=True)), 0.35)
        for ply, (before, after) in enumerate(pairwise(line.values())):
            cells = canvas.cell_points(centres[ply], 0.35, len(before) - 1)
            canvas.arrow(ax, cells[after.index(HOLE)], cells[before.index(HOLE)])
            label(ax, (centres[ply][0], y + 0.58), f"{ply + 1}. {sides[ply % 2]}")
        label(ax, (centres[last][0], y + 0.66), f"{sides[last % 2]} is\nblocked", weight="bold")
    return fig


def choices(rows: Sequence[tuple[str, str, Value, int | None]]) -> Figure:
    """The first row's board and name, above the others with their worth to the mover."""
    (name, *_), *options = rows
    fig, ax = canvas.sheet(3.3)
    root = (2.5, 0.65)
    centres = [(style.WIDTH * (i + 0.5) / len(options), 2.3) for i in range(len(options))]
    tints = [VALUE_TINT[value] for _, _, value, _ in rows]
    canvas.discs(ax, [root, *centres], 0.62, c=tints, linewidths=0)
    placed = [(at, row[1]) for at, row in zip([root, *centres], rows, strict=True)]
    canvas.boards(ax, placed, 0.44)
    label(ax, (3.25, 0.5), name, ha="left", fontsize=11)
    for (x, y), (_, _, value, remoteness) in zip(centres, options, strict=True):
        canvas.arrow(ax, root, (x, y), 0.65)
        text = str(Outcome(value, remoteness))
        label(ax, (x, y + 0.8), text, fontsize=11, color=VALUE_INK[value])
    return fig


def pairings(examples: Sequence[tuple[str, str]]) -> Figure:
    """Boards above their titles. A paired one must pair its first point with its second."""
    fig, ax = canvas.sheet(2.2)
    radius = 0.53
    centres = [(style.WIDTH * (i + 0.5) / len(examples), 0.8) for i in range(len(examples))]
    for (x, y), (title, board) in zip(centres, examples, strict=True):
        *ring, _ = canvas.cell_points((x, y), radius, len(board) - 1)
        for i in range(0, len(ring), 2) if is_paired(board) else ():
            band = list(zip(ring[i], ring[i + 1], strict=True))
            for colour, width in ((style.GREEN, 25), (style.PALE_GREEN, 22.5)):
                ax.plot(*band, color=colour, linewidth=width, solid_capstyle="round")
        canvas.boards(ax, [((x, y), board)], radius, piece=0.21)
        label(ax, (x, y + 0.78), fill(title, 18), va="top", fontsize=10.5)
    return fig


def unrolled(lines: Lines) -> Figure:
    """Games two abreast, with the ring cut open and the centre beside it."""
    (points,) = {len(board) - 1 for line in lines.values() for board in line.values()}
    column = style.WIDTH / 2
    pitch = min(0.19, (column - 0.6) / (points + 1.7))
    lengths = [len(line) for line in lines.values()]
    heights = [0.6 + 0.2 * max(lengths[n : n + 2]) for n in range(0, len(lines), 2)]
    fig, ax = canvas.sheet(sum(heights))
    cells: list[tuple[Point, str]] = []
    moved: list[Point] = []
    for n, (title, line) in enumerate(lines.items()):
        left, top = column * (n % 2), sum(heights[: n // 2])
        xs = [left + 0.42 + pitch * i for i in (*range(points), points + 0.7)]
        label(ax, (left + 0.03, top + 0.13), title, ha="left", fontsize=10.5, weight="bold")
        for x, text in (
            (left + 0.22, "move"),
            ((xs[0] + xs[-2]) / 2, "ring"),
            (xs[-1] - 0.1, "centre"),
        ):
            label(ax, (x, top + 0.34), text, color=style.MUTED)
        for row, (ply, board) in enumerate(line.items()):
            y = top + 0.55 + 0.2 * row
            label(ax, (left + 0.14, y), str(ply), color=style.MUTED)
            cells += [((x, y), letter) for x, letter in zip(xs, board, strict=True)]
            if row:
                moved.append((xs[line[ply - 1].index(HOLE)], y))
    canvas.discs(ax, moved, 0.55 * pitch, c=style.ORANGE, marker="s", linewidths=0)
    canvas.pieces(ax, cells, 0.4 * pitch)
    return fig
