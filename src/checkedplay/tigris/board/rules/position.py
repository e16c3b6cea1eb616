"""A snapshot of a game."""

from checkedplay.tigris.board.rules.conflicts import at_war, supporters
from checkedplay.tigris.board.rules.diagram import diagram
from checkedplay.tigris.board.rules.layout import MONUMENTS
from checkedplay.tigris.board.rules.squares import NOWHERE, unpack
from checkedplay.tigris.board.rules.state import ATTACK, DEFEND, PHASES, RUINS, TREASURES, State
from checkedplay.tigris.board.rules.tabletop import Conflict, Tabletop
from checkedplay.tigris.scoring import SPHERES


class Position(Tabletop):
    """A position that prints as text, and draws itself in Jupyter."""

    __slots__ = ()

    def __str__(self) -> str:
        return diagram(self)

    def _repr_svg_(self) -> str:
        from checkedplay.plots import output
        from checkedplay.tigris.board.rules import drawing

        return output.svg(lambda: drawing.scored_position(self))


def snapshot(state: State, seen_by: int | None = None) -> Position:
    """Copy a state into a position."""
    seats = state.players
    conflict = None
    if state.phase in (ATTACK, DEFEND):
        attacker, defender = int(state.attacker), int(state.defender)
        sides = unpack(supporters(state, attacker)), unpack(supporters(state, defender))
        added = int(state.committed) if state.phase == DEFEND else None
        conflict = Conflict(at_war(state), int(state.contested), (attacker, defender), sides, added)
    return Position(
        turn=int(state.turn),
        tiles={
            square: colour for colour in range(SPHERES) for square in unpack(state.layers[colour])
        },
        leaders={
            square: (seat, colour)
            for seat, squares in enumerate(state.leaders.tolist())
            for colour, square in enumerate(squares)
            if square != NOWHERE
        },
        monuments={
            corner: colours
            for corner, colours in zip(state.monuments.tolist(), MONUMENTS, strict=True)
            if corner != NOWHERE
        },
        treasures=unpack(state.layers[TREASURES]),
        catastrophes=unpack(state.layers[RUINS]),
        kingdoms=[unpack(words) for words in state.kingdoms[: state.kingdom_count]],
        joint=int(state.joint) if at_war(state) else None,
        conflict=conflict,
        hands=[tuple(hand) for hand in state.hands[:seats].tolist()],
        points=[tuple(points) for points in state.points[:seats].tolist()],
        treasures_taken=state.treasures[:seats].tolist(),
        face_down=state.face_down[:seats].tolist(),
        catastrophes_left=state.catastrophes[:seats].tolist(),
        mover=int(state.mover),
        phase=PHASES[state.phase],
        actions_left=int(state.actions_left),
        seen_by=seen_by,
    )
