"""The players `learned` and `learned-search`."""

from dataclasses import dataclass
from pathlib import Path

from checkedplay.counts import whole_number
from checkedplay.experiment.learning.weights import Trained
from checkedplay.tigris.board.players.bot import MAX_WIDTH, BuiltIn
from checkedplay.tigris.board.players.judging import POINT
from checkedplay.tigris.board.players.settings import Settings, pack
from checkedplay.tigris.scoring import COLOURS

MAX_MARGIN, MAX_SAMPLES, MAX_TURNS, MAX_IMAGINED = 10_000, 1_000, 8, 20


@dataclass(frozen=True, kw_only=True)
class Learned(Trained, BuiltIn):
    """Takes the move on the shortlist whose result its network values most.

    As a turn begins it looks one action further, from at most `width` moves that are within
    `margin` hundredths of a point of the best. A colour's setting is added to the points that it
    believes it has, so with `red=-3` it chases red.
    """

    GAME = "tigris"
    FOLDER = Path(__file__).parent
    POINT = POINT
    TACTICAL = False

    width: int = 3
    margin: int = 40
    red: int = 0
    blue: int = 0
    green: int = 0
    black: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number(self.width, "width", 1, MAX_WIDTH)
        whole_number(self.margin, "margin", 0, MAX_MARGIN)
        for colour in COLOURS:
            whole_number(getattr(self, colour), colour, -MAX_IMAGINED, MAX_IMAGINED)

    def settings(self) -> Settings:
        margin = self.margin * POINT // 100
        player = pack(self.network, tactical=self.TACTICAL, width=self.width, margin=margin)
        player.imagined[:] = [getattr(self, colour) for colour in COLOURS]
        return player


@dataclass(frozen=True, kw_only=True)
class LearnedSearch(Learned):
    """Plays its best actions out for `turns` turns, on `samples` deals before each is dropped."""

    width: int = 6
    margin: int = 150
    samples: int = 2
    turns: int = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number(self.samples, "samples", 1, MAX_SAMPLES)
        whole_number(self.turns, "turns", 1, MAX_TURNS)

    def settings(self) -> Settings:
        player = super().settings()
        player.samples, player.turns = self.samples, self.turns
        return player
