"""The lie of the land, and of a portfolio: facts of the rules that every player may use."""

from typing import NamedTuple

from checkedplay.experiment.rng import Rng, below
from checkedplay.jit import jit
from checkedplay.tigris.board.rules.kingdoms import borders, vacant
from checkedplay.tigris.board.rules.layout import LAND, RED
from checkedplay.tigris.board.rules.squares import (
    EMPTY,
    Squares,
    east,
    north,
    nth,
    only,
    size,
    some,
    south,
    west,
)
from checkedplay.tigris.board.rules.state import State, layer

IDLE_ROUNDS = 2
"""The rules let a game stand still for ever. After this many rounds, our players use a tile."""
TWELFTHS = 12


class Ground(NamedTuple):
    """The empty squares."""

    free: Squares
    quiet: Squares  # those that touch at most one kingdom
    one: Squares  # where a leader would have at least one temple
    two: Squares
    three: Squares


@jit(forceinline=True)
def by_count_of_temples(state: State) -> tuple[Squares, Squares, Squares]:
    """Find the squares beside at least one temple, at least two and at least three."""
    temples = layer(state, RED)
    one = two = three = EMPTY
    for side in (east(temples), west(temples), north(temples), south(temples)):
        three |= two & side
        two |= one & side
        one |= side
    return one, two, three


@jit(forceinline=True)
def ground_of(state: State) -> Ground:
    """Sort the empty squares."""
    free, (one, two, three) = vacant(state), by_count_of_temples(state)
    quiet = free - borders(state)[1]
    return Ground(free, quiet, one & quiet & LAND, two & quiet & LAND, three & quiet & LAND)


@jit(forceinline=True)
def foothold(ground: Ground, edge: Squares) -> int:
    """Count the temples, up to three, at the best site for a leader on a kingdom's edge."""
    return some(edge & ground.one) + some(edge & ground.two) + some(edge & ground.three)


@jit
def any_of(squares: Squares, rng: Rng) -> Squares:
    """Pick one square at random, or none from an empty set."""
    return only(nth(squares, below(rng, size(squares)))) if some(squares) else EMPTY


@jit
def prefer(squares: Squares, better: Squares) -> Squares:
    """Narrow a set to the better squares in it, if it has any."""
    return squares & better if some(squares & better) else squares


@jit
def best_guarded(state: State, sites: Squares) -> Squares:
    """Narrow a set of sites to those beside the most temples."""
    _, two, three = by_count_of_temples(state)
    return prefer(prefer(sites, two), three)


@jit
def completing(tiles: Squares) -> Squares:
    """Find where one more tile would complete a two by two block."""
    right, left = tiles & east(tiles), tiles & west(tiles)
    return (east(tiles) & (north(right) | south(right))) | (
        west(tiles) & (north(left) | south(left))
    )


@jit(forceinline=True)
def water_level(points: tuple[int, int, int, int], treasures: int) -> int:
    """Give the floor with the treasures poured in, in twelfths: the least mean of any lowest."""
    red, blue, green, black = points
    total = red + blue + green + black
    pair = min(red + blue, green + black, min(red, blue) + min(green, black))
    return min(
        TWELFTHS * (min(points) + treasures),
        TWELFTHS // 2 * (pair + treasures),
        TWELFTHS // 3 * (total - max(points) + treasures),
        TWELFTHS // 4 * (total + treasures),
    )
