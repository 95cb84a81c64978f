"""The spaces of observations and actions: Gymnasium's if it is installed, or else their basics."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sortie._engine import ACTIONS, OBSERVATION_LIMIT, OBSERVATIONS


class Space:
    """All the arrays of one shape and type whose elements lie between `low` and `high`."""

    def __init__(self, low: NDArray[Any], high: NDArray[Any]) -> None:
        self.low, self.high = low, high
        self.shape, self.dtype = high.shape, high.dtype
        self.seed()

    def seed(self, seed: int | None = None) -> None:
        self._random = np.random.default_rng(seed)

    def sample(self) -> NDArray[Any]:
        if self.dtype.kind == "i":
            return self._random.integers(self.low, self.high, endpoint=True)
        return self._random.uniform(self.low, self.high).astype(self.dtype)

    def contains(self, value: Any) -> bool:
        return np.shape(value) == self.shape and bool(np.all((self.low <= value) & (value <= self.high)))

    __contains__ = contains


def observation_space(*shape: int) -> Any:
    high = np.full((*shape, len(OBSERVATIONS)), OBSERVATION_LIMIT, np.float32)
    return (
        import_module("gymnasium.spaces").Box(-high, high) if find_spec("gymnasium") else Space(-high, high)
    )


def action_space(*shape: int) -> Any:
    choices = np.tile(np.array(list(ACTIONS.values()), np.int64), (*shape, 1))
    if find_spec("gymnasium"):
        return import_module("gymnasium.spaces").MultiDiscrete(choices)
    return Space(np.zeros_like(choices), choices - 1)


def read_actions(actions: Any, shape: tuple[int, ...]) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iub":
        raise TypeError(f"actions must be integers, not {array.dtype}")
    if array.shape != shape:
        raise ValueError(f"actions must have the shape {shape}, not {array.shape}")
    return np.ascontiguousarray(array, np.int64)
