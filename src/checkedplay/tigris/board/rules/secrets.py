"""What a player is allowed to know.

A player decides from a *view*: a copy of the state with the secrets wiped. Those are the other
players' hands, points and treasures, the discards, and the contents and size of the bag.
"""

from checkedplay.experiment.rng import Rng, below
from checkedplay.jit import jit
from checkedplay.tigris.board.rules.squares import size
from checkedplay.tigris.board.rules.state import CAUSES, State, hand_size, layer
from checkedplay.tigris.scoring import SPHERES, TILES

_CAUSES = len(CAUSES)


@jit
def conceal(view: State) -> None:
    """Wipe all that the player to move may not see."""
    for seat in range(view.players):
        if seat != view.mover:
            view.face_down[seat] = hand_size(view, seat)
            view.treasures[seat] = 0
            for colour in range(SPHERES):
                view.hands[seat, colour] = view.points[seat, colour] = 0
                for cause in range(_CAUSES):
                    view.ledger[seat, cause, colour] = 0
    for colour in range(SPHERES):
        view.discards[colour] = 0
    for place in range(len(view.bag)):
        view.bag[place] = 0
    view.bag_size = 0


@jit
def imagine(view: State, rng: Rng) -> None:
    """Make a view playable: shuffle the tiles that it does not show, and deal the hidden hands.

    Discards may not be counted, so they go back in the bag with the rest.
    """
    for colour in range(SPHERES):
        seen = size(layer(view, colour)) + view.turned[colour] + view.hands[view.mover, colour]
        for _ in range(min(TILES[colour] - seen, len(view.bag) - view.bag_size)):
            place = below(rng, view.bag_size + 1)
            view.bag[view.bag_size] = view.bag[place]
            view.bag[place] = colour
            view.bag_size += 1
    for seat in range(view.players):
        for _ in range(view.face_down[seat]):
            view.bag_size -= 1
            view.hands[seat, view.bag[view.bag_size]] += 1
        view.face_down[seat] = 0
