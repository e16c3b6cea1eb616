"""What sampled experiments share: seeds, workers, intervals, and for games with players a
roster, numbered games and the tournament.
"""

from checkedplay.experiment.asking import advise
from checkedplay.experiment.comparisons import above, all_of, below, between, largest, negligible
from checkedplay.experiment.intervals import Estimate, proportion
from checkedplay.experiment.moments import Moments
from checkedplay.experiment.tournament import Standings
from checkedplay.experiment.workers import total

__all__ = [
    "Estimate",
    "Moments",
    "Standings",
    "above",
    "advise",
    "all_of",
    "below",
    "between",
    "largest",
    "negligible",
    "proportion",
    "total",
]
