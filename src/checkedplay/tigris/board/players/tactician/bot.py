"""The players `tactician` and `tactician-search`."""

from dataclasses import dataclass
from pathlib import Path

from checkedplay.tigris.board.players.learned.bot import Learned, LearnedSearch


@dataclass(frozen=True, kw_only=True)
class Tactician(Learned):
    """Decides as `learned` does, but among all legal moves and by features of its own."""

    PLAYER = "tactician"
    FOLDER = Path(__file__).parent
    RUNS = 1
    TACTICAL = True


@dataclass(frozen=True, kw_only=True)
class TacticianSearch(LearnedSearch, Tactician):
    """Weighs every legal action, and plays the best out as `learned-search` does."""
