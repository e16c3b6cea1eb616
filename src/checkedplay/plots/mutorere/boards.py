"""Boards: the star, the gallery of shapes, and lines of play."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from checkedplay.mutorere import Outcome, Position, canvas
from checkedplay.mutorere.canvas import VALUE_INK, VALUE_TINT, Point, label, polar
from checkedplay.mutorere.position import HOLE, SIDE_NAMES
from checkedplay.plots import style


def star(position: Position) -> Figure:
    """The board as a star, with its points numbered and its parts named."""
    fig, ax = canvas.sheet(3.3)
    centre, radius, points = (2.5, 1.65), 1.2, position.points
    *ring, _ = cells = canvas.cell_points(centre, radius, points)
    notches = [polar(centre, 0.5 * radius, (i + 1) / points) for i in range(points)]
    outline = [corner for pair in zip(ring, notches, strict=True) for corner in pair]
    ax.add_patch(Polygon(outline, facecolor=style.PALE_ORANGE, edgecolor=style.ORANGE))
    for i, point in enumerate(ring):
        ax.plot(*zip(centre, point, ring[i - 1], strict=True), color=style.MUTED, linewidth=0.9)
        label(ax, polar(centre, radius + 0.33, (i + 0.5) / points), str(i + 1), fontsize=10)
    canvas.discs(ax, [centre], 0.17, c=style.PAPER, edgecolors=style.MUTED, zorder=3)
    canvas.pieces(ax, list(zip(cells, position.board, strict=True)), 0.17)
    for text, at, target in (
        ("pūtahi\n(centre)", (0.55, 1.65), centre),
        ("kewai\n(point)", (4.5, 1.65), ring[points // 4 - 1]),
    ):
        label(ax, at, text, fontsize=10.5)
        tail = (at[0] + math.copysign(0.15, centre[0] - at[0]), at[1])
        canvas.arrow(ax, tail, target, 0.2, color=style.INK, linewidth=0.8)
    return fig


def gallery(outcomes: Mapping[str, Outcome]) -> Figure:
    """Shapes with White to move, grouped by value and ordered by remoteness."""
    across, step, top = 8, style.WIDTH / 8, 0.0
    headings: list[tuple[Point, str, str]] = []
    placed: dict[str, Point] = {}
    for value, title in (("win", "White wins"), ("loss", "White loses"), ("draw", "Drawn")):
        group = [board for board, outcome in outcomes.items() if outcome.value == value]
        group.sort(key=lambda board: outcomes[board].remoteness or 0)
        if group:
            pitch = step if value == "draw" else step + 0.17
            headings.append(((0.03, top + 0.14), f"{title}: {len(group)}", value))
            for i, board in enumerate(group):
                placed[board] = (step * (i % across + 0.5), top + 0.58 + pitch * (i // across))
            top += 0.33 + pitch * math.ceil(len(group) / across)

    fig, ax = canvas.sheet(top)
    for at, text, value in headings:
        label(ax, at, text, ha="left", fontsize=10.5, weight="bold", color=VALUE_INK[value])
    tints = [VALUE_TINT[outcomes[board].value] for board in placed]
    canvas.discs(ax, list(placed.values()), 0.29, c=tints, linewidths=0)
    canvas.boards(ax, [(at, board) for board, at in placed.items()], 0.205)
    for board, (x, y) in placed.items():
        if outcomes[board].remoteness is not None:
            label(ax, (x, y + 0.39), f"in {outcomes[board].remoteness}")
    return fig


def lines_of_play(lines: Mapping[str, Sequence[Position]]) -> Figure:
    """Games from left to right under their titles, with an arrow for each move to come."""
    across, step, pitch, radius = 5, style.WIDTH / 5, 1.3, 0.34
    heights = [0.3 + pitch * math.ceil(len(line) / across) for line in lines.values()]
    fig, ax = canvas.sheet(sum(heights))
    for n, (title, line) in enumerate(lines.items()):
        top = sum(heights[:n])
        label(ax, (0.03, top + 0.14), title, ha="left", fontsize=10.5, weight="bold")
        centres = [
            (step * (i % across + 0.5), top + 0.77 + pitch * (i // across))
            for i in range(len(line))
        ]
        canvas.boards(ax, [(at, p.board) for at, p in zip(centres, line, strict=True)], radius)
        for ply, (before, after) in enumerate(pairwise(line)):
            x, y = centres[ply]
            cells = canvas.cell_points((x, y), radius, before.points)
            canvas.arrow(ax, cells[after.board.index(HOLE)], cells[before.board.index(HOLE)])
            label(ax, (x, y + 0.58), f"{ply + 1}. {SIDE_NAMES[before.side]}")
        x, y = centres[-1]
        label(ax, (x, y + 0.63), f"{SIDE_NAMES[line[-1].side]} is\nblocked", weight="bold")
    return fig


def choices(position: Position, options: Sequence[tuple[str, Outcome]]) -> Figure:
    """A position above the boards that it can move to, each with its worth to the mover."""
    fig, ax = canvas.sheet(2.85)
    root, radius = (2.5, 0.55), 0.34
    row = [(style.WIDTH * (i + 0.5) / len(options), 2.0) for i in range(len(options))]
    tints = [VALUE_TINT[outcome.value] for _, outcome in options]
    canvas.discs(ax, [root, *row], 0.49, c=[style.PANEL, *tints], linewidths=0)
    afters = [(at, board) for at, (board, _) in zip(row, options, strict=True)]
    canvas.boards(ax, [(root, position.board), *afters], radius)
    label(ax, (3.1, 0.4), f"{SIDE_NAMES[position.side]} to move", ha="left", fontsize=10)
    for (x, y), (_, outcome) in zip(row, options, strict=True):
        canvas.arrow(ax, root, (x, y), 0.52, color=style.MUTED)
        label(ax, (x, y + 0.66), str(outcome), fontsize=10, color=VALUE_INK[outcome.value])
    return fig


def pairings(examples: Mapping[str, tuple[str, int | None]]) -> Figure:
    """Boards above their titles, each with a band under the pairs that begin at a given point."""
    fig, ax = canvas.sheet(2.0)
    radius = 0.53
    centres = [(style.WIDTH * (i + 0.5) / len(examples), 0.8) for i in range(len(examples))]
    for (x, y), (title, (board, first)) in zip(centres, examples.items(), strict=True):
        *ring, _ = canvas.cell_points((x, y), radius, len(board) - 1)
        for i in [] if first is None else range(first, len(ring), 2):
            band = list(zip(ring[i], ring[(i + 1) % len(ring)], strict=True))
            for colour, width in ((style.GREEN, 25), (style.PALE_GREEN, 22.5)):
                ax.plot(*band, color=colour, linewidth=width, solid_capstyle="round")
        canvas.boards(ax, [((x, y), board)], radius, piece=0.21)
        label(ax, (x, y + 0.78), title, va="top", fontsize=9.5)
    return fig


def unrolled(lines: Mapping[str, Mapping[int, Position]]) -> Figure:
    """Positions by ply, in games two abreast, with the ring cut open and the centre beside it."""
    (points,) = {position.points for line in lines.values() for position in line.values()}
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
        label(ax, (left + 0.03, top + 0.13), title, ha="left", fontsize=9.5, weight="bold")
        for x, text in ((left + 0.14, "ply"), ((xs[0] + xs[-2]) / 2, "ring"), (xs[-1], "centre")):
            label(ax, (x, top + 0.34), text, color=style.MUTED)
        for row, (ply, position) in enumerate(line.items()):
            y = top + 0.55 + 0.2 * row
            label(ax, (left + 0.14, y), str(ply), color=style.MUTED)
            cells += [((x, y), letter) for x, letter in zip(xs, position.board, strict=True)]
            if row:
                moved.append((xs[line[ply - 1].board.index(HOLE)], y))
    canvas.discs(ax, moved, 0.55 * pitch, c=style.ORANGE, marker="s", linewidths=0)
    canvas.pieces(ax, cells, 0.4 * pitch)
    return fig
