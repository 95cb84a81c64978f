"""Reading .sortie files. Each is verified as it is read, and a damaged one raises ValueError at its flaw."""

from collections.abc import Collection, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sortie._engine import Events, Playback, World


class Tick(NamedTuple):
    world: World
    """As it was before the tick."""
    keys: list[int]
    """By seat."""
    events: Events


class Recording:
    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self._playback = Playback(path)
        self.names = self._playback.names
        self.first_tick, self.last_tick = self._playback.first_tick, self._playback.last_tick

    def __iter__(self) -> Iterator[Tick]:
        return map(Tick._make, iter(Playback(self.path).next_tick, None))

    def __len__(self) -> int:
        return self.last_tick - self.first_tick

    def world_at(self, tick: int) -> World:
        if not self.first_tick <= tick <= self.last_tick:
            raise IndexError(f"the recording has ticks {self.first_tick} to {self.last_tick}, not {tick}")
        self._playback.seek(tick)
        world = self._playback.world()
        if world.tick != tick:
            raise ValueError(f"{self.path}: it is damaged from tick {world.tick} on")
        return world


def load_examples(
    path: str | PathLike[str], names: str | Collection[str] | None = None
) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """What the pilots of these names, or all of them, saw and did in a recording or a folder of them."""
    files = sorted(Path(path).glob("*.sortie")) if Path(path).is_dir() else [Path(path)]
    if not files:
        raise ValueError(f"{path}: there is no .sortie file in it")
    wanted = [names] if isinstance(names, str) else names
    parts = [Playback(file).read_examples(lambda name: wanted is None or name in wanted) for file in files]
    return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])
