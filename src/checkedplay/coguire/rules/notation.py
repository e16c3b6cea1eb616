"""Actions in words.

place 7C    found I    survivor T    next_defunct L    dispose sell 1 trade 2    buy I I T end
"""

import re

from checkedplay.coguire.rules.actions import CHAIN_ACTIONS, Action, Buy, Dispose, NameChain, Place
from checkedplay.coguire.rules.layout import LETTERS
from checkedplay.coguire.rules.state import DECISIONS
from checkedplay.counts import normalise, quote
from checkedplay.errors import InputError


def spell(action: Action) -> str:
    """Write an action in words."""
    match action:
        case Place(name) | NameChain(name):
            return f"{action.decision} {name}"
        case Dispose(sell=sell, trade=trade):
            return f"dispose sell {sell} trade {trade}"
        case Buy(chains, end):
            return f"buy {' '.join(chains) or 'nothing'}{' end' if end else ''}"


def parse(text: str, due: str) -> Action:
    """Read an action. Its first word may be left out if it is the decision that is ``due``."""
    words = normalise(text).replace(",", " ").split()
    decision = words.pop(0) if words and words[0] in DECISIONS else due
    rest = " ".join(words)
    if decision == "place":
        return Place(rest)
    if decision == "buy":
        names = [word for word in words if word not in ("nothing", "end")]
        chains = (name.upper() if set(name.upper()) <= set(LETTERS) else [name] for name in names)
        return Buy(*(chain for group in chains for chain in group), end="end" in words)
    if decision == "dispose":
        if not (
            found := re.fullmatch(r"keep|(?:sell ([0-9]{1,3}))? ?(?:trade ([0-9]{1,3}))?", rest)
        ):
            raise InputError(f"{quote(text)} is not a disposal: write sell 1 trade 2, or keep")
        return Dispose(sell=int(found[1] or 0), trade=int(found[2] or 0))
    return CHAIN_ACTIONS[decision](rest)
