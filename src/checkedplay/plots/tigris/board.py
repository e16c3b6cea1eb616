"""Positions on the real board."""

from matplotlib.figure import Figure

from checkedplay.plots import style
from checkedplay.tigris.board.rules.drawing import add_key, draw_board, leader_label, outline
from checkedplay.tigris.board.rules.position import Position
from checkedplay.tigris.board.rules.squares import HEIGHT
from checkedplay.tigris.board.studies.history import War

_ROW_INCHES = 0.29


def position(now: Position) -> Figure:
    """Draw the whole board, with a key."""
    fig, ax = style.figure(4.15)
    draw_board(ax, now, range(HEIGHT))
    add_key(fig)
    return fig


def war(fought: War) -> Figure:
    """Draw the rows in which a war was fought: before it, at its height, and after it."""
    conflict, joint = fought.conflict, fought.joint
    rows = range(max(0, fought.rows.start - 1), min(HEIGHT, fought.rows.stop + 1))
    fig, (before, during, after) = style.figure(3 * (len(rows) * _ROW_INCHES + 0.5), 3)

    draw_board(before, fought.before, rows)
    outline(before, [joint], style.INK, dashed=True)
    before.set_title("A tile in the dashed square joins two kingdoms")

    draw_board(during, fought.during, rows)
    outline(during, fought.combatants, style.INK)
    outline(during, [joint], style.INK, dashed=True)
    attack, defence = (
        f"{leader_label(seat, conflict.colour)} {{}} with {len(side)} + {added}"
        for seat, side, added in zip(conflict.seats, conflict.supporters, fought.added, strict=True)
    )
    during.set_title(f"{attack.format('attacks')}, {defence.format('defends')}")

    draw_board(after, fought.after, rows)
    outline(after, fought.removed, style.MUTED, dashed=True)
    award = fought.award
    after.set_title(f"Seat {award.seat} scores 1 + {len(fought.removed)} in {award.colour}")
    return fig
