from collections.abc import Callable, Iterator, Sequence
from enum import IntFlag
from os import PathLike
from typing import Any, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import NDArray

_Path: TypeAlias = str | PathLike[str]
_Mission: TypeAlias = _Path | Sequence[_Path]

ACTIONS: dict[str, int]
"""The columns of an action, each with its number of choices."""
OBSERVATIONS: tuple[str, ...]
"""The name of each number of an observation."""
OBSERVATION_LIMIT: float

class Key(IntFlag):
    NONE: int
    THROTTLE_UP: int
    THROTTLE_DOWN: int
    PULL_UP: int
    PUSH_DOWN: int
    FLIP: int
    GUN: int
    SCREEN_PITCH: int
    BOMB: int
    HOME: int
    GIVE_UP: int
    MISSILE: int
    FLARE: int
    JOIN: int
    LEAVE: int

@final
class Thing:
    """A copy of a plane, a bomb, a building... x and y are its top left corner, in pixels, with y upwards.

    A pickle of it comes back as a `SimpleNamespace` with the same attributes.
    """

    id: int
    rank: int
    kind: str
    category: str
    status: str
    alive: bool
    transform: str
    hurt: bool
    side: int
    seat: int
    x: float
    y: float
    vx: float
    vy: float
    picture: int
    frame: int
    angle: int
    timer: int
    health: int
    dents: int
    left: int
    right: int
    source: int
    struck: int
    blame: list[int]
    linked: int
    cause: str | None
    asleep: bool

@final
class Seat:
    """A copy of a seat's controls, stores and counts. It pickles as a Thing does."""

    plane: int
    home_x: int
    home_y: int
    roll: int
    inverted: bool
    speed: int
    throttle: int
    parked: bool
    homing: bool
    shelter: int
    grace: int
    scorched: bool
    fuel: int
    rounds: int
    bombs: int
    missiles: int
    flares: int
    bomb_delay: int
    missile_delay: int
    present: bool
    gave_up: bool
    score: int
    kills: int
    deaths: int
    shots_fired: int
    shots_hit: int
    cargo: int
    protection: int
    gun_delay: int
    flare_delay: int

@final
class Events:
    """One tick's events. Each becomes a dict, as `sortie replay events` prints it, only when it is read."""

    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, index: slice) -> list[dict[str, Any]]: ...
    def __iter__(self) -> Iterator[dict[str, Any]]: ...

@final
class World:
    """A match at one tick, set up as by `sortie sim`."""

    def __init__(self, mission: _Mission = "dogfight", seats: int = 2, **settings: Any) -> None: ...
    def step(self, keys: Sequence[SupportsIndex]) -> Events:
        """Plays a tick, with a sum of Keys for each seat."""
    def clone(self) -> World:
        """A copy, which is not recorded."""
    def bot_input(self, seat: int, skill: str = "veteran") -> int:
        """The keys that a built-in pilot would press: "novice", "veteran" or "ace"."""
    def assist(self, seat: int, keys: SupportsIndex) -> int:
        """Adds the autopilot's steering to keys that hold HOME and do not steer, as a server does."""
    def observe(self, seat: int) -> NDArray[np.float32]: ...
    def record(self, path: _Path, names: Sequence[str] = ()) -> World:
        """Writes the ticks from now on to a new file, until the game or the `with` block ends."""
    def finish_recording(self) -> None: ...
    def __enter__(self) -> World: ...
    def __exit__(self, *error: object) -> None: ...
    @property
    def tick(self) -> int: ...
    @property
    def hash(self) -> str: ...
    @property
    def over(self) -> bool: ...
    @property
    def ending(self) -> str: ...
    @property
    def winners(self) -> list[int]: ...
    @property
    def things(self) -> list[Thing]: ...
    @property
    def ground(self) -> NDArray[np.int16]: ...
    @property
    def scores(self) -> list[int]: ...
    @property
    def deaths(self) -> list[int]: ...
    @property
    def teams(self) -> list[int]: ...
    @property
    def seats(self) -> list[Seat]: ...
    @property
    def planes(self) -> list[Thing]: ...

def keys_of(action: Sequence[SupportsIndex] | NDArray[np.integer[Any]]) -> int:
    """The keys that one row of an environment's actions stands for."""

def play(
    policy: Callable[[World, int], SupportsIndex],
    server: str = "127.0.0.1:1984",
    match: str = "main",
    *,
    name: str = "python",
    seat: int | None = None,
    team: str = "",
    ready: bool = False,
    password: str = "",
    create_token: str = "",
    tls: bool = False,
    tls_ca: _Path = "",
) -> dict[str, Any]:
    """Flies a seat on a server for one round, and returns the result as `sortie bot --json` prints it."""

# The rest is for the package's own use.

@final
class Batch:
    def __init__(self, start: World, size: int, bots: dict[int, str], threads: int, /) -> None: ...
    @property
    def agents(self) -> list[int]: ...
    def reset(self, seed: int, /) -> NDArray[np.float32]: ...
    def step(
        self, actions: NDArray[np.int64], /
    ) -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]: ...
    def restart(self, index: int, observations: NDArray[np.float32], /) -> None: ...
    def bot_actions(self, skill: str, /) -> NDArray[np.int64]: ...
    def world(self, index: int, /) -> World: ...

@final
class Playback:
    def __init__(self, path: _Path, /) -> None: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def first_tick(self) -> int: ...
    @property
    def last_tick(self) -> int: ...
    def world(self) -> World: ...
    def seek(self, tick: int, /) -> None: ...
    def next_tick(self) -> tuple[World, list[int], Events] | None: ...
    def read_examples(
        self, wants: Callable[[str], bool], /
    ) -> tuple[NDArray[np.float32], NDArray[np.int64]]: ...

DUEL_TICKS: int

def first_duel(mission: _Mission, /, **settings: Any) -> World: ...
def nth_duel(first: World, number: int, /) -> tuple[World, int]: ...
def win_interval(wins: int, duels: int, /) -> tuple[float, float]: ...
