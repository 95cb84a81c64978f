"""One world with several agents, through PettingZoo's parallel interface."""

from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sortie import spaces
from sortie._engine import World
from sortie.vector_env import Bots, Floats, make_batch

T = TypeVar("T")
ByAgent = dict[str, T]


class ParallelEnv:
    """The agents are "seat_0", "seat_1"... They all stay until the match ends, with or without a plane."""

    metadata = {"name": "sortie_v0", "render_modes": [], "is_parallelizable": True}
    render_mode = None

    def __init__(
        self,
        mission: Any = "dogfight",
        seats: int = 2,
        *,
        bots: Bots = 0,
        skill: str = "veteran",
        seed: int = 0,
        **settings: Any,
    ) -> None:
        self._batch = make_batch(mission, seats, bots, skill, settings)
        self._next_seed = seed
        self.possible_agents = [f"seat_{seat}" for seat in self._batch.agents]
        self.agents: list[str] = []
        self.observation_spaces = {agent: spaces.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.action_space() for agent in self.possible_agents}

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "ParallelEnv":
        return self

    @property
    def world(self) -> World:
        """A copy."""
        return self._batch.world(0)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[ByAgent[Floats], ByAgent[Any]]:
        seed = self._next_seed if seed is None else seed
        observations = self._batch.reset(seed)
        self._next_seed = (seed + 1) % 2**64
        self.agents = self.possible_agents[:]
        return self._by_agent(observations[0]), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[ByAgent[Floats], ByAgent[float], ByAgent[bool], ByAgent[bool], ByAgent[Any]]:
        if not self.agents:
            raise RuntimeError("no match is being played: call reset()")
        if set(actions) != set(self.agents):
            raise ValueError(f"there must be actions for {self.agents}, not {list(actions)}")
        rows = [spaces.read_actions(actions[agent], self.action_spaces[agent].shape) for agent in self.agents]
        observations, *results = self._batch.step(np.stack(rows))
        rewards, terminated, truncated = (self._by_agent(result[0].tolist()) for result in results)
        infos: ByAgent[Any] = {agent: {} for agent in self.agents}
        self.agents = [agent for agent in self.agents if not (terminated[agent] or truncated[agent])]
        return self._by_agent(observations[0]), rewards, terminated, truncated, infos

    def close(self) -> None:
        """There is nothing to release; PettingZoo's users call it."""

    def _by_agent(self, values: NDArray[Any] | list[Any]) -> ByAgent[Any]:
        return dict(zip(self.possible_agents, values, strict=True))
