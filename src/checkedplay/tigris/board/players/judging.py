"""What a position is worth to a learned player.

It is the network's value of the player's own sheet, less the mean of its rivals'. Their points and
tiles are secret, so it supposes that they are level with it in every colour, and hold even hands.
"""

from checkedplay.experiment.learning.network import ONE, Sheet, Sums, evaluate
from checkedplay.jit import jit
from checkedplay.tigris.board.players import features
from checkedplay.tigris.board.players.ground import ground_of
from checkedplay.tigris.board.players.settings import CERTAIN, Settings
from checkedplay.tigris.board.players.tactician import features as tactics
from checkedplay.tigris.board.players.tactician.census import Census, take_census
from checkedplay.tigris.board.rules.layout import FIRST_TEMPLES
from checkedplay.tigris.board.rules.squares import size
from checkedplay.tigris.board.rules.state import TREASURES, State, layer
from checkedplay.tigris.scoring import SPHERES

POINTS = 8
"""The gap between two floors that is a result of 1."""
POINT = CERTAIN * ONE // POINTS
"""A point of score, in the values of moves."""


@jit
def guess_rivals(view: State) -> None:
    """Give each rival in a view the mover's mean points, and a share of the treasures."""
    total = 0
    for colour in range(SPHERES):
        total += view.points[view.mover, colour]
    taken = size(FIRST_TEMPLES - layer(view, TREASURES)) - view.treasures[view.mover]
    for rival in range(view.players):
        if rival != view.mover:
            view.treasures[rival] = taken // (view.players - 1)
            for colour in range(SPHERES):
                view.points[rival, colour] = total // SPHERES


@jit
def expected_lead(
    state: State, seat: int, player: Settings, census: Census, sheet: Sheet, sums: Sums
) -> int:
    """Value a position between actions: a seat's expected lead over its mean rival."""
    lead = 0
    if player.tactical:
        take_census(state, census)
    else:
        ground = ground_of(state)
    for other in range(state.players):
        if player.tactical:
            tactics.describe(state, census, other, other != seat, sheet)
        else:
            features.describe(state, ground, other, other != seat, sheet)
        lead += evaluate(player, sheet, sums) * (state.players - 1 if other == seat else -1)
    return lead // (state.players - 1)
