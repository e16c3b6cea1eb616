"""Fit the network to the results of games, in floating point, by TD(λ) with Adam's steps.

The target for a position is the λ-return of Sutton (1988): a mean of the network's own later
values and the final result, with weights that fall by λ at each step. Only the result comes from
outside the network. Adam is from Kingma and Ba (2015).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter

from checkedplay.experiment.draws import Draws
from checkedplay.experiment.learning.network import ONE, SHAPES, WEIGHT_BITS, WIDTH, network_of
from checkedplay.structs import Records

Floats: TypeAlias = NDArray[np.float32]

SIZE = sum(rows * columns for rows, columns in SHAPES.values())
_LAYERS = np.dtype([(name, np.float32, shape) for name, shape in SHAPES.items()])
_SIGNS = np.array([1, -1], np.float32)
_BATCH = 256
_MEMORY, _SQUARE_MEMORY = 0.9, 0.995


class Track(NamedTuple):
    """The positions of one game, in order, and how it ended.

    A position is one sheet, or two whose difference in value is to foretell the result.
    """

    sheets: Records
    result: float


class Pass:
    """The network's values of some positions, with what their gradient needs."""

    def __init__(self, weights: Floats, sheets: Records) -> None:
        self.layers = layers = weights.view(_LAYERS)[0]
        self.signs, flat = _SIGNS[: sheets.shape[1]], sheets.ravel()
        items = flat["items"][:, : flat["count"][0]].swapaxes(0, 1)
        self.items = items.astype(np.float32, order="C") / ONE
        self.context = flat["context"].astype(np.float32) / ONE
        self.units = np.maximum(0, self.items @ layers["item"] + self.context @ layers["context"])
        self.pool = self.units.sum(axis=0)
        self.top = np.maximum(0, self.pool @ layers["pooled"] + self.context @ layers["direct"])
        self.last = self.top, self.pool, self.context
        values = np.sum(list(map(np.matmul, self.last, layers["out"])), axis=0)
        self.values: Floats = values.reshape(sheets.shape) @ self.signs

    def gradient(self, targets: Floats) -> Floats:
        """Differentiate half the mean squared error by each weight."""
        error = np.outer((self.values - targets) / len(targets), self.signs).ravel()
        top = np.outer(error, self.layers["out"][0]) * (self.top > 0)
        pool = np.outer(error, self.layers["out"][1]) + top @ self.layers["pooled"].T
        units = pool * (self.units > 0)
        slopes = {
            "item": self.items.reshape(-1, self.items.shape[-1]).T @ units.reshape(-1, WIDTH),
            "context": self.context.T @ units.sum(axis=0),
            "pooled": self.pool.T @ top,
            "direct": self.context.T @ top,
            "out": np.array([error @ inputs for inputs in self.last]),
        }
        return np.concatenate([slopes[name].ravel() for name in SHAPES])


def returns(values: Floats, result: float, decay: float) -> Floats:
    """Give the λ-return of each position of a track, where λ is ``decay``."""
    later = np.append(values[1:], result)[::-1]
    backwards, _ = lfilter([1 - decay], [1, -decay], later, zi=[decay * result])
    return np.asarray(backwards[::-1], np.float32)


@dataclass
class Fit:
    """The weights so far, with Adam's running means of their gradients and of the squares."""

    weights: Floats
    slope: Floats
    square: Floats

    @classmethod
    def start(cls, draws: Draws) -> Self:
        """Begin with small random weights, and hardly any opinion."""
        weights = (0.3 * draws.random(SIZE) - 0.15).astype(np.float32)
        weights.view(_LAYERS)["out"] /= 10
        return cls(weights, np.zeros_like(weights), np.full_like(weights, 1e-3))

    def network(self) -> Records:
        """Round the weights, to a one-element array of records."""
        return network_of(np.rint(self.weights * 2**WEIGHT_BITS).view(_LAYERS)[0])

    def learn(self, tracks: Sequence[Track], decay: float, rate: float, draws: Draws) -> None:
        """Go once through the positions of some games, in random order."""
        targets = np.concatenate(
            [returns(Pass(self.weights, each).values, result, decay) for each, result in tracks]
        )
        sheets = np.concatenate([track.sheets for track in tracks])
        order = draws.order(len(sheets))
        for batch in np.array_split(order, -(-len(order) // _BATCH)):
            gradient = Pass(self.weights, sheets.take(batch, axis=0)).gradient(targets[batch])
            self.slope += (1 - _MEMORY) * (gradient - self.slope)
            self.square += (1 - _SQUARE_MEMORY) * (gradient**2 + 1e-12 - self.square)
            self.weights -= rate * self.slope / np.sqrt(self.square)
