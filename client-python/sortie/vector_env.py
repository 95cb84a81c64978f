"""Many worlds, stepped in one call."""

import operator
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sortie import spaces
from sortie._engine import Batch, World

Bots = int | Mapping[int, str]
"""How many of the last seats the built-in pilots have, or the skill of each seat that they have."""

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]


def make_batch(
    mission: Any,
    seats: int,
    bots: Bots,
    skill: str,
    settings: dict[str, Any],
    size: int = 1,
    threads: int = 1,
) -> Batch:
    start = World(mission, seats, **settings)
    if not isinstance(bots, Mapping):
        if not 0 <= operator.index(bots) < seats:
            raise ValueError(f"bots must be from 0 to {seats - 1}, to leave a seat for an agent, not {bots}")
        bots = dict.fromkeys(range(seats - bots, seats), skill)
    return Batch(start, operator.index(size), dict(bots), operator.index(threads))


class VectorEnv:
    """Every array is by world and then by agent. A world that ends starts again in the same step."""

    def __init__(
        self,
        num_envs: int,
        mission: Any = "dogfight",
        seats: int = 2,
        *,
        bots: Bots = 0,
        skill: str = "veteran",
        threads: int = 1,
        seed: int = 0,
        **settings: Any,
    ) -> None:
        self._batch = make_batch(mission, seats, bots, skill, settings, num_envs, threads)
        self._batch.reset(seed)
        self._next_seed = seed
        self.num_envs = num_envs
        self.agents = self._batch.agents
        self.single_observation_space = spaces.observation_space()
        self.single_action_space = spaces.action_space()
        self.observation_space = spaces.observation_space(num_envs, len(self.agents))
        self.action_space = spaces.action_space(num_envs, len(self.agents))

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Floats, dict[str, Any]]:
        """World i gets `seed + i`, and `num_envs` more each time that it starts again."""
        first_seed = self._next_seed if seed is None else seed
        observations = self._batch.reset(first_seed)
        self._next_seed = int(np.random.default_rng(first_seed).integers(2**63))
        return observations, {}

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        """If any worlds end, `info` has their indices, `ended`, and their `final_obs` and `final_worlds`."""
        observations, rewards, terminated, truncated = self._batch.step(
            spaces.read_actions(actions, self.action_space.shape)
        )
        info: dict[str, Any] = {}
        ended = np.flatnonzero(terminated[:, 0] | truncated[:, 0])
        if len(ended):
            info = {
                "ended": ended,
                "final_obs": observations[ended],
                "final_worlds": [*map(self.world, ended)],
            }
            for index in ended:
                self._batch.restart(index, observations)
        return observations, rewards, terminated, truncated, info

    def bot_actions(self, skill: str = "veteran") -> NDArray[np.int64]:
        """What a built-in pilot would do now in each agent's place."""
        return self._batch.bot_actions(skill)

    def world(self, index: int) -> World:
        """A copy of one of the worlds."""
        return self._batch.world(index)

    def close(self) -> None:
        """There is nothing to release; Gymnasium's users call it."""
