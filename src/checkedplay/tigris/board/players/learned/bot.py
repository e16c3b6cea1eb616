"""The players `learned` and `learned-search`."""

from dataclasses import dataclass
from pathlib import Path

from checkedplay.counts import whole_number
from checkedplay.experiment.learning.weights import Trained
from checkedplay.tigris.board.players.bot import MAX_WIDTH, BuiltIn
from checkedplay.tigris.board.players.judging import POINT
from checkedplay.tigris.board.players.settings import Settings, pack

MAX_MARGIN, MAX_SAMPLES, MAX_TURNS = 10_000, 1_000, 8


@dataclass(frozen=True, kw_only=True)
class Learned(Trained, BuiltIn):
    """Takes the move on the shortlist whose result its network values most.

    As a turn begins it looks one action further, from at most `width` moves that are within
    `margin` hundredths of a point of the best.
    """

    GAME = "tigris"
    FOLDER = Path(__file__).parent
    POINT = POINT

    width: int = 3
    margin: int = 40

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number(self.width, "width", 1, MAX_WIDTH)
        whole_number(self.margin, "margin", 0, MAX_MARGIN)

    def settings(self) -> Settings:
        return pack(self.network, width=self.width, margin=self.margin * POINT // 100)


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
