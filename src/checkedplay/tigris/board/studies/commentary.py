"""Say what each move of a game did and why, from the positions on either side of it."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from checkedplay.tigris.board.rules.game import Award, Game, Step
from checkedplay.tigris.board.rules.layout import HAND, LEADER_NAMES, MAP, RED, TILE_NAMES
from checkedplay.tigris.board.rules.position import Position
from checkedplay.tigris.board.rules.tabletop import Conflict
from checkedplay.tigris.board.studies.history import changes
from checkedplay.tigris.scoring import COLOURS, criteria

_CAUSES = {
    "tile": "for the tile",
    "stand-in": "as the king stands in",
    "revolt": "for the revolt",
    "war": "for the war",
    "monument": "from monuments",
}
_CRITERIA = ("floor", "second lowest sphere", "third lowest sphere", "highest sphere")


def commentary(game: Game) -> dict[str, Any]:
    """Give the opening position and the one after each move, with what a commentator `says`.

    Each step is as in `history.changes`. While a conflict is fought and as it is settled, `sides`
    has the squares of the attacker's leader and supporters, and then those of the defender's.
    """
    positions = [game.opening, *(step.position for step in game.steps)]
    steps = list(changes(positions))
    steps[0]["says"] = "Each of the first temples holds a treasure. Seat 0 begins."
    for entry, before, step in zip(steps[1:], positions, game.steps, strict=False):
        entry |= {"move": step.move, "says": " ".join(_sentences(before, step))}
        fought = step.position if step.position.conflict else before
        if fought.conflict:
            entry["sides"] = _sides(fought, fought.conflict)
    return {
        "map": list(MAP),
        "colours": COLOURS,
        "tiles": TILE_NAMES,
        "leaders": LEADER_NAMES,
        "steps": steps,
        "ending": _ending(game) if game.over else "",
    }


def _seat(seat: int) -> str:
    return f"Seat {seat}"


def _count(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'' if number == 1 else 's'}"


def _weapon(conflict: Conflict) -> str:
    return TILE_NAMES[conflict.colour if conflict.war else RED]


def _sides(position: Position, conflict: Conflict) -> list[list[int]]:
    squares = {leader: square for square, leader in position.leaders.items()}
    return [
        [squares[seat, conflict.colour], *supporters]
        for seat, supporters in zip(conflict.seats, conflict.supporters, strict=True)
    ]


def _wars(position: Position) -> list[int]:
    """List the colours that have two leaders in the kingdoms beside the joining tile."""
    if position.joint is None:
        return []
    joint = divmod(position.joint, len(MAP[0]))
    colours = Counter(
        position.leaders[square][1]
        for kingdom in position.kingdoms
        if any(math.dist(joint, divmod(square, len(MAP[0]))) == 1 for square in kingdom)
        for square in kingdom
        if square in position.leaders
    )
    return sorted(colour for colour, leaders in colours.items() if leaders > 1)


def _leaders(colours: list[int]) -> str:
    *most, last = (f"the {LEADER_NAMES[colour]}s" for colour in colours)
    return f"{', '.join(most)} and {last}" if most else last


def _sentences(before: Position, step: Step) -> Iterator[str]:
    now = step.position
    kind, *words = step.move.split()
    departed = set(before.leaders.values()) - set(now.leaders.values())
    if kind == "war":
        if len(wars := _wars(before)) > 1:
            yield f"{_seat(step.seat)} chooses which of the {len(wars)} wars comes next."
    elif before.conflict is None:
        yield f"{_seat(step.seat)} {_deed(before, kind, words)}."
    elif now.conflict:
        yield _attack(now.conflict)
    else:
        (prize,) = (award for award in step.awards if award.cause in ("war", "revolt"))
        (loser,) = set(before.conflict.seats) - {prize.seat}
        departed.remove((loser, before.conflict.colour))
        yield from _settlement(before.conflict, int(words[0]), loser, now)
        if lapsed := sorted({*_wars(before)} - {*_wars(now), before.conflict.colour}):
            ending = "wars lapse" if len(lapsed) > 1 else "war lapses"
            yield f"That parts {_leaders(lapsed)}, so their {ending}."

    if now.conflict and not before.conflict:
        yield _outbreak(now.conflict)
        if step.seat not in now.conflict.seats:
            yield (
                f"{_seat(step.seat)} laid the tile but has no {LEADER_NAMES[now.conflict.colour]} "
                "there, so the next seat with one attacks."
            )
    elif kind == "tile" and now.joint is not None:
        yield f"It joins two kingdoms, which means war for {_leaders(_wars(now))}."
    elif kind == "tile" and len(now.kingdoms) < len(before.kingdoms):
        yield "It joins two kingdoms in peace, and a joining tile scores nothing."
    if kind != "withdraw":
        for seat, colour in sorted(departed):
            yield f"{_seat(seat)}'s {LEADER_NAMES[colour]} has no temple left, and goes home."
    yield from _scoring(step.awards)


def _deed(before: Position, kind: str, words: list[str]) -> str:
    match kind, *words:
        case "tile", colour, square:
            return f"places a {TILE_NAMES[COLOURS.index(colour)]} on {square}"
        case "leader", colour, square:
            return f"puts the {LEADER_NAMES[COLOURS.index(colour)]} on {square}"
        case "withdraw", colour:
            return f"withdraws the {LEADER_NAMES[COLOURS.index(colour)]}"
        case "catastrophe", square:
            return f"plays a catastrophe on {square}"
        case "monument", one, other, square:
            return f"turns four tiles at {square} into the {one} and {other} monument"
        case "treasure", square:
            return f"takes the treasure on {square}, as the trader's kingdom holds more than one"
        case "swap", *_:
            return f"swaps {', '.join(words)} for new tiles"
    return "builds no monument" if before.phase == "build" else "passes"


def _name(conflict: Conflict) -> str:
    return f"{'War' if conflict.war else 'Revolt'} of the {LEADER_NAMES[conflict.colour]}s"


def _outbreak(conflict: Conflict) -> str:
    attacker, defender = map(_seat, conflict.seats)
    attack, defence = (_count(len(side), _weapon(conflict)) for side in conflict.supporters)
    where = "in the kingdom" if conflict.war else "beside the leader"
    return (
        f"{_name(conflict)}: {attacker} attacks, supported by {attack} {where}, "
        f"and {defender} defends with {defence}."
    )


def _attack(conflict: Conflict) -> str:
    attacker, defender = map(_seat, conflict.seats)
    attack, defence = map(len, conflict.supporters)
    added = conflict.committed or 0
    return (
        f"{_name(conflict)}: {attacker}, attacking, adds {_count(added, _weapon(conflict))} from "
        f"hand, for a strength of {attack} + {added} = {attack + added}. "
        f"{defender} defends with {defence} so far."
    )


def _settlement(conflict: Conflict, added: int, loser: int, now: Position) -> Iterator[str]:
    attacker, defender = map(_seat, conflict.seats)
    attack, defence = map(len, conflict.supporters)
    attack += conflict.committed or 0
    yield (
        f"{defender}, defending, adds {_count(added, _weapon(conflict))}: "
        f"{defence} + {added} = {defence + added} against {attacker}'s {attack}."
    )
    if attack == defence + added:
        yield "A tie goes to the defender."
    supporters = conflict.supporters[conflict.seats.index(loser)] if conflict.war else []
    spared = sum(square in now.tiles for square in supporters)
    lost = len(supporters) - spared
    forfeit = f", with {_count(lost, _weapon(conflict))}" if lost else ""
    yield f"{_seat(loser)} loses: the {LEADER_NAMES[conflict.colour]} leaves the board{forfeit}."
    if spared:
        yield f"A treasure or another leader saves {_count(spared, _weapon(conflict))}."


def _scoring(awards: list[Award]) -> Iterator[str]:
    gains: dict[int, dict[str, list[str]]] = {}
    for seat, points, colour, cause in awards:
        gains.setdefault(seat, {}).setdefault(cause, []).append(f"{points} {colour}")
    for seat, causes in gains.items():
        parts = (f"{', '.join(points)} {_CAUSES[cause]}" for cause, points in causes.items())
        yield f"{_seat(seat)} scores {' and '.join(parts)}."


def _ending(game: Game) -> str:
    end = game.position
    if any(sum(hand) < HAND for hand in end.hands):
        cause = "the bag has run out of tiles"
    else:
        cause = f"the board has {_count(len(end.treasures), 'treasure')} left"
    winners = [_seat(seat) for seat, place in enumerate(game.places) if place == 1]
    if len(winners) > 1:
        return f"The game is over, as {cause}. {' and '.join(winners)} tie in every sphere."
    best, second, *_ = sorted(map(criteria, game.portfolios), reverse=True)
    name, ours, theirs = next(
        each for each in zip(_CRITERIA, best, second, strict=True) if each[1] != each[2]
    )
    return f"The game is over, as {cause}. {winners[0]} wins on the {name}, {ours} to {theirs}."
