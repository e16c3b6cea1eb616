"""A player as compiled code sees it: one record of whole numbers."""

from dataclasses import dataclass
from typing import Annotated, cast

import numpy as np

from checkedplay.experiment.learning.network import SHAPES, Network
from checkedplay.structs import Ints, Records, record_type
from checkedplay.tigris.scoring import SPHERES

POINT = 100
CERTAIN = 100  # odds are in percent
JITTER = 64  # the noise that parts equal moves
ANY_MARGIN = 2**61


@dataclass(frozen=True, kw_only=True)
class Weights:
    """What a tuned player values, in hundredths of a point. A zero plays no part in its choices."""

    # The weight of each criterion, from the floor upwards, in percent.
    first: int = 0
    second: int = 0
    third: int = 0
    fourth: int = 0

    # The points still to come in one colour, early in the game, from having...
    leader: int = 0  # its leader on the board
    stand_in: int = 0  # a king who collects for it
    support: int = 0  # each of its tiles in the leader's kingdom
    monument: int = 0  # each monument that pays the leader
    river: int = 0  # river to farm
    tile: int = 0  # each tile in hand that there is somewhere to score
    spare_tile: int = 0  # each other tile in hand

    # Worth in no particular colour.
    temple: int = 0  # each temple beside a leader
    red_tile: int = 0  # each temple in hand, against revolts
    treasure: int = 0  # a trader's kingdom one step from a second treasure
    catastrophe: int = 0  # each one not yet played

    rivalry: int = 0  # the percentage of the rivals' gain that counts as the player's loss


class Settings(Weights, Network):
    """What a player judges a position by, and how it searches."""

    learned: int  # whether it judges by the network, and not by the weights
    tactical: int  # whether that is the tactician's, and it takes its moves from the groups
    imagined: Annotated[Ints, (SPHERES,), np.int64]  # points that it believes it has besides
    width: int  # the most finalists, or 0 to play at random
    margin: int  # how far a finalist may trail the best
    noise: int  # the bound on what is added at random to the value of a move
    samples: int  # the deals of the hidden tiles before each finalist is dropped
    turns: int  # the length of a play-out, with the player's own turn


SETTINGS = record_type(Settings)


def pack(network: Records | None = None, *, noise: int = JITTER, **numbers: int) -> Settings:
    """Make a player's record. Whatever is not given is zero."""
    player = np.zeros(1, SETTINGS)[0]
    for name, number in {"learned": network is not None, "noise": noise, **numbers}.items():
        player[name] = number
    if network is not None:
        for name in SHAPES:
            player[name] = network[name][0]
    return cast(Settings, player)
