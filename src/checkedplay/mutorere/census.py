"""What can occur in a game, and the several ways of counting it."""

from collections.abc import Callable, Iterable

from checkedplay.mutorere.outcome import Tally, Value, decided_in, one_ply_earlier, tally
from checkedplay.mutorere.position import BLACK, WHITE, Position, all_positions, start
from checkedplay.mutorere.rules import Move, Ruleset, is_terminal, legal_moves, successors
from checkedplay.mutorere.symmetry import all_shapes, shape
from checkedplay.mutorere.tablebase import Tablebase

Stage = tuple[Position, int]
"""A position and the plies played, counted no further than the end of the opening."""
Graph = dict[Stage, list[Stage]]
Policy = Callable[[Position, Ruleset, int], list[Move]]


def reduced(position: Position) -> Position:
    """The position's shape, with the same side to move."""
    return Position(shape(position.board), position.side)


def explore(first: Stage, steps: Callable[[Stage], list[Stage]]) -> Graph:
    """The part of a graph that can be reached from one stage."""
    graph: Graph = {}
    pending = [first]
    while pending:
        stage = pending.pop()
        if stage not in graph:
            graph[stage] = steps(stage)
            pending += graph[stage]
    return graph


def _next_stages(stage: Stage, ruleset: Ruleset, policy: Policy) -> list[Stage]:
    position, ply = stage
    return [(move.after, min(ply + 1, ruleset.opening)) for move in policy(position, ruleset, ply)]


def game_graph(ruleset: Ruleset, points: int) -> Graph:
    """All legal play from the start."""
    return explore((start(points), 0), lambda stage: _next_stages(stage, ruleset, legal_moves))


def shape_graph(ruleset: Ruleset, points: int, policy: Policy) -> Graph:
    """All play from the start, by shape. Each move of the policy has a step, so some repeat."""
    return explore(
        (start(points), 0),
        lambda stage: [(reduced(p), ply) for p, ply in _next_stages(stage, ruleset, policy)],
    )


def reachable(ruleset: Ruleset, points: int) -> set[Position]:
    """The positions that some game passes through."""
    return {position for position, _ in game_graph(ruleset, points)}


def transitions(ruleset: Ruleset, points: int) -> set[tuple[Position, Position]]:
    """The distinct moves between reachable pairs of shape and side, once the opening is over."""
    nodes = {reduced(position) for position in reachable(ruleset, points)}
    return {(node, reduced(after)) for node in nodes for after in successors(node, ruleset)}


def transition_tally(tablebase: Tablebase) -> Tally:
    """The transitions, valued for the player who makes the move."""
    edges = transitions(tablebase.ruleset, tablebase.points)
    return tally(one_ply_earlier(tablebase.table[after]) for _, after in edges)


def pattern_values(stars: Iterable[Tablebase], pattern: Callable[[Position], bool]) -> list[Value]:
    """The values, for the side to move, of the positions that show a pattern, reachable or not."""
    return sorted({s.table[p].value for s in stars for p in all_positions(s.points) if pattern(p)})


def shape_tally(tablebase: Tablebase) -> Tally:
    """The shapes, valued for the side to move."""
    return tally(tablebase.table[Position(board)] for board in all_shapes(tablebase.points))


def last_mover_tally(tablebase: Tablebase) -> Tally:
    """The shapes, valued for White just after White's move, unless White is blocked there.

    A shape in which White is blocked is counted as a loss, as it would be with White to move.
    """
    return tally(
        decided_in(0)
        if is_terminal(Position(board, WHITE), tablebase.ruleset)
        else one_ply_earlier(tablebase.table[Position(board, BLACK)])
        for board in all_shapes(tablebase.points)
    )
