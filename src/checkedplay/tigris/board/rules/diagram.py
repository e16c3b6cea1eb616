"""A position as text."""

from collections.abc import Sequence

from checkedplay.tables import table
from checkedplay.tigris.board.rules.layout import LEADER_NAMES, MAP, RED
from checkedplay.tigris.board.rules.notation import COLUMNS
from checkedplay.tigris.board.rules.squares import HEIGHT, WIDTH
from checkedplay.tigris.board.rules.tabletop import Tabletop
from checkedplay.tigris.scoring import COLOURS, place_treasures, places

LETTERS = "rbgk"
DUE = {
    "act": "take an action",
    "pick war": "pick the next war",
    "attack": "commit tiles to attack",
    "defend": "commit tiles to defend",
    "build": "build a monument or pass",
    "collect": "take a treasure",
}
_KEY = """r b g k: red, blue, green and black tiles; rb: a monument in two colours
P F T K: a seat's red, blue, green and black leaders
* treasure, x catastrophe, + joining tile, ~ river"""


def diagram(now: Tabletop, names: Sequence[str] = ()) -> str:
    """Write out the board, what each seat has, and what is to be decided."""
    cells = ["~" if square == "~" else "." for square in "".join(MAP)]
    for square, colour in now.tiles.items():
        cells[square] = f"{LETTERS[colour]}+" if square == now.joint else LETTERS[colour]
    for square, (seat, colour) in now.leaders.items():
        cells[square] = f"{LEADER_NAMES[colour][0].upper()}{seat}"
    for corner, (one, other) in now.monuments.items():
        for square in (corner, corner + 1, corner + WIDTH, corner + WIDTH + 1):
            cells[square] = LETTERS[one] + LETTERS[other]
    for square in now.catastrophes:
        cells[square] = "x"
    for square in now.treasures:
        cells[square] += "*"
    rows = [("", list(COLUMNS)), *((y + 1, cells[y * WIDTH :][:WIDTH]) for y in range(HEIGHT))]
    board = [f"{y:>2}  {' '.join(cell.ljust(3) for cell in row)}".rstrip() for y, row in rows]
    headings, *seats = holdings(now)
    for row, name in zip(seats, names, strict=False):
        row[0] += f" {name}"
    return "\n\n".join(
        [
            "\n".join([*board, _KEY]),
            table(headings, seats, left=2),
            ".\n".join(headlines(now)) + ".",
        ]
    )


def holdings(now: Tabletop) -> list[list[str]]:
    """Give headings, and then a row for each seat. A secret is a question mark."""
    rows = [["Seat", "Hand", *COLOURS, "Treasures", "Score", "Catastrophes"]]
    for seat, (hand, points, treasures) in enumerate(
        zip(now.hands, now.points, now.treasures_taken, strict=True)
    ):
        tiles = "".join(letter * n for letter, n in zip(LETTERS, hand, strict=True))
        numbers = [*points, treasures, min(place_treasures(points, treasures))]
        shown = [str(n) if now.seen_by in (None, seat) else "?" for n in numbers]
        left = str(now.catastrophes_left[seat])
        rows.append([str(seat), tiles + "?" * now.face_down[seat], *shown, left])
    return rows


def headlines(now: Tabletop) -> list[str]:
    """Say who is to decide what, and how any conflict stands; or who has won."""
    if now.phase == "game over":
        if now.seen_by is not None:
            return ["Game over"]
        order = places(map(place_treasures, now.points, now.treasures_taken))
        winners = [f"seat {seat}" for seat, place in enumerate(order) if place == 1]
        return [f"Game over: won by {' and '.join(winners)}"]
    left = f" ({now.actions_left} left)" if now.phase == "act" else ""
    lines = [f"Turn {now.turn + 1}: seat {now.mover} to {DUE[now.phase]}{left}"]
    if fight := now.conflict:
        (attacker, defender), (attack, defence) = fight.seats, map(len, fight.supporters)
        added = "" if fight.committed is None else f" + {fight.committed}"
        lines += [
            f"{'War' if fight.war else 'Revolt'} of {LEADER_NAMES[fight.colour]}s, "
            f"fought with {COLOURS[fight.colour if fight.war else RED]} tiles",
            f"Seat {attacker} attacks with {attack}{added}; seat {defender} defends with {defence}",
        ]
    return lines
