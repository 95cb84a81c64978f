"""Sortie's engine, for writing, testing and training bots. docs/python.md is the manual."""

from typing import TYPE_CHECKING, Any

from sortie._engine import ACTIONS, OBSERVATIONS, Events, Key, Seat, Thing, World, keys_of, play
from sortie.parallel_env import ParallelEnv
from sortie.recordings import Recording, Tick, load_examples
from sortie.tournament import Policy, Tournament, duel
from sortie.vector_env import VectorEnv

if TYPE_CHECKING:
    from sortie.gym_env import Env as Env

__all__ = [
    "ACTIONS",
    "OBSERVATIONS",
    "Events",
    "Key",
    "ParallelEnv",
    "Policy",
    "Recording",
    "Seat",
    "Thing",
    "Tick",
    "Tournament",
    "VectorEnv",
    "World",
    "duel",
    "keys_of",
    "load_examples",
    "play",
]


def __getattr__(name: str) -> Any:
    """`Env` alone needs Gymnasium, so it is imported when it is first asked for."""
    if name != "Env":
        raise AttributeError(f"module 'sortie' has no attribute {name!r}")
    from sortie.gym_env import Env

    return Env
