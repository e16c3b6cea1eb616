"""The settings of a compiled player, which compiled code takes as one record."""

from dataclasses import dataclass, fields

import numpy as np

from checkedplay.structs import Records, record_type


@dataclass(frozen=True, kw_only=True)
class PostWeights:
    """The settings of the post's scorer. Weights are in per cent, and the defaults make our V12."""

    random: bool = False
    """Choose at random, ignoring every other setting."""
    favourite: bool = False
    """Buy as much as possible of the chain held most, ignoring the ledger."""
    bonus: int = 100
    """Buying: the change in our own bonus."""
    growth: int = 100
    """Buying: the price rise that tiles in our hand can cause."""
    cost: int = 100
    """Buying: the cash paid. At 0 a share is credited with what it costs."""
    rival: int = 100
    """Buying: the change in the richest rival's bonus."""
    reserve: int = 0
    """Dollars left unspent, except just after founding a chain."""
    idle_reserve: int = 0
    """Dollars left unspent while no tile in the hand grows a chain."""
    founder: bool = False
    """Just after founding a chain, buy a share of it if that is possible."""
    own_rise: int = 100
    """Placing: the rise in the value of our shares."""
    rival_rise: int = 75
    """Placing: the largest rise in the value of a rival's shares."""
    edge: int = 100
    """Placing: the change in our bonus less the best rival's."""
    defunct: int = 100
    """Placing: our bonus less the best rival's, in each chain taken over."""
    relief: int = 0
    """Placing: the cash that a merger brings to those who are short. The post has no such term."""
    relief_ours: int = 100
    """How much of ``relief`` is counted for our own cash."""
    relief_theirs: int = 100
    """How much of it is counted against the rivals'."""
    relief_blind: bool = False
    """Take every player to have no cash, in place of asking who is short."""
    merging: int = 0
    """Placing: dollars for any merger, whomever it pays."""
    keep_until: int = 0
    """Disposing: unless 0, keep every share while the bag has at least this many tiles."""

    def weights(self) -> Records:
        """The settings as a one-element array of records. Those that it lacks are zero."""
        return np.array([tuple(getattr(self, name, 0) for name in SETTINGS)], WEIGHTS)


@dataclass(frozen=True, kw_only=True)
class Weights(PostWeights):
    """Every setting, with those of ``outlook``. The defaults make ``investor``.

    A weight is in per cent of the amount named, or of $1,000 where none is. They were found
    with ``tuning`` on seeds 999 to 1039, so report results on other seeds.
    """

    outlook: bool = True
    bonus: int = 34
    growth: int = 135
    cost: int = 110
    rival: int = 85
    own_rise: int = 68
    rival_rise: int = 100
    edge: int = 71
    defunct: int = 223
    cushion: int = 95
    """The bonus that shares add if rivals reply with two."""
    fortress: int = 25
    """The same if they reply with five."""
    chase: int = 36
    """The same if we follow up with three."""
    exposed: int = 171
    """The bonus gained in a chain that one tile could make defunct."""
    doomed: int = 86
    """The same when that tile is ours."""
    small: int = 49
    """The bonus gained in a chain of at most four tiles."""
    frozen: int = 40
    """Against the bonus gained in a safe chain, while the bag is full."""
    hope: int = 58
    """The price rise if the chain gained six tiles."""
    stock: int = 66
    """Each share gained."""
    early: int = 189
    """Cash, while the bag is full."""
    short: int = 108
    """More for cash when we have little."""
    founding: int = 35
    """A tile that founds a chain."""
    pairing: int = 68
    """A lone tile beside another of ours."""
    waiting: int = -54
    """A tile that grows a safe chain."""
    nursing: int = -112
    """A tile that grows an unsafe chain that we lead."""
    fattening: int = -40
    """A tile that grows an unsafe chain that a rival leads."""
    starving: int = 57
    """Against the cash that it frees for rivals, while the bag is full."""
    selling: int = 21
    """The cash given up by trading."""
    keeping: int = 84
    """Tenths of a defunct share to keep, at the opening price and a full bag."""


SETTINGS = tuple(field.name for field in fields(Weights))
WEIGHTS = record_type(Weights)
