"""One agent among the built-in pilots, as a Gymnasium environment."""

from typing import Any

import gymnasium
from numpy.typing import ArrayLike

from sortie import spaces
from sortie._engine import World
from sortie.vector_env import Floats, make_batch


class Env(gymnasium.Env):  # type: ignore[misc]
    """Also `gymnasium.make("sortie.gym_env:Sortie-v0", ...)`."""

    def __init__(
        self,
        mission: Any = "dogfight",
        seats: int = 2,
        *,
        seat: int = 0,
        skill: str = "veteran",
        render_mode: None = None,
        **settings: Any,
    ) -> None:
        if seat not in range(seats):
            raise IndexError(f"seat must be from 0 to {seats - 1}, not {seat!r}")
        if "seed" in settings:
            raise TypeError("give the seed to reset()")
        bots = {other: skill for other in range(seats) if other != seat}
        self._batch = make_batch(mission, seats, bots, skill, settings)
        self.observation_space = spaces.observation_space()
        self.action_space = spaces.action_space()

    @property
    def world(self) -> World:
        """A copy."""
        return self._batch.world(0)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        return self._batch.reset(int(self.np_random.integers(2**63)) if seed is None else seed)[0, 0], {}

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        observations, rewards, terminated, truncated = self._batch.step(
            spaces.read_actions(action, self.action_space.shape)
        )
        return observations[0, 0], rewards.item(), terminated.item(), truncated.item(), {}


gymnasium.register("Sortie-v0", Env)
