"""Choose which stored calls to recompute, since the store is not taken on trust."""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from itertools import chain, zip_longest

from checkedplay.publish.store.files import Call

BUDGET = 60  # seconds, by the times that the calls took when they were stored


def sample(calls: Iterable[Call], budget: float) -> list[Call]:
    """Draw calls at random, one from each function in turn, for as long as they fit the budget."""
    chance = random.SystemRandom()
    by_function: dict[str, list[Call]] = defaultdict(list)
    for call in {each.key: each for each in calls if each.seconds <= budget}.values():
        by_function[call.function].append(call)
    drawn = [chance.sample(each, len(each)) for each in by_function.values()]
    chance.shuffle(drawn)
    cheapest = [min(each, key=lambda call: call.seconds) for each in drawn]  # the first of equals
    if sum(each[0].seconds for each in drawn) > budget:  # leave room for every function
        drawn = [[first, *each] for first, each in zip(cheapest, drawn, strict=True)]
    chosen: dict[str, Call] = {}
    for call in filter(None, chain(*zip_longest(*drawn))):
        if call.key not in chosen and call.seconds <= budget:
            chosen[call.key], budget = call, budget - call.seconds
    return list(chosen.values())


def is_from_other_versions(call: Call) -> bool:
    """Tell whether a call was computed with other libraries than those that are installed."""
    return any(_installed(name) != version for name, version in call.libraries.items())


def forecast(calls: Iterable[Call], times: float = 1) -> None:
    """Say how long a run with other parameters should take, by its stored calls."""
    if seconds := sum(call.seconds for call in calls):
        print(
            f"This should take {duration(seconds * times)}, or less if some of its stored steps "
            "keep their arguments.",
            file=sys.stderr,
            flush=True,
        )


def duration(seconds: float) -> str:
    """Put a length of time roughly, in words."""
    if seconds < 1:
        return "under a second"
    unit, length = (
        ("second", 1) if seconds < 90 else ("minute", 60) if seconds < 5400 else ("hour", 3600)
    )
    count = round(seconds / length)
    return f"about {count:,} {unit}{'' if count == 1 else 's'}"


@cache
def _installed(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return ""
