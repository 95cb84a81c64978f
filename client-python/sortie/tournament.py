"""Duels between policies, as `sortie duel` holds them between programs."""

import multiprocessing
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex

from tqdm import trange

from sortie._engine import DUEL_TICKS, World, first_duel, nth_duel, win_interval

Policy = Callable[[World, int], SupportsIndex]
"""The keys for a seat. It may do as it likes with the world, which is a copy."""

FIXED_SETTINGS = {"ticks", "mode", "crew", "goal", "lives", "score_limit", "friendly_fire", "seeded_start"}


@dataclass
class Tournament:
    """The results, as the first policy sees them."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    forfeits: list[str] = field(default_factory=list)
    """The cause of each duel that a policy lost by crashing or hanging."""
    recordings: list[Path] = field(default_factory=list)

    @property
    def duels(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for its share of wins."""
        return win_interval(self.wins, self.duels)

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"won {self.wins} of {self.duels} (95% interval {low:.0%} to {high:.0%}), lost {self.losses}, "
            f"drew {self.draws}; {len(self.forfeits)} were forfeits"
        )


def _fly(world: World, policies: list[Policy | str], played: Any, pipe: Connection) -> None:
    """In the duel's own process. `played` is shared: a count of decisions, and then their keys."""
    try:
        while not world.over:
            for seat, policy in enumerate(policies):
                played[1 + played[0]] = (
                    world.bot_input(seat, policy)
                    if isinstance(policy, str)
                    else world.assist(seat, policy(world.clone(), seat))
                )
                played[0] += 1
            world.step(played[played[0] - 1 : played[0] + 1])
        pipe.send("")
    except Exception:
        pipe.send(traceback.format_exc())


def _referee(world: World, policies: list[Policy | str], timeout: float) -> tuple[list[int], str]:
    """The keys that were pressed, seat by seat and tick by tick, and the cause of any failure."""
    processes = multiprocessing.get_context("fork")  # So that a policy need not be picklable.
    played = processes.RawArray("H", 1 + 2 * DUEL_TICKS)
    ours, theirs = processes.Pipe(duplex=False)
    process = processes.Process(target=_fly, args=(world, policies, played, theirs))
    process.start()
    theirs.close()
    try:
        decisions = -1
        while decisions != (decisions := played[0]):
            if ours.poll(timeout):
                failure = ours.recv()
                break
        else:
            failure = f"no keys for {timeout:g} s"
    except EOFError:
        process.join(timeout)
        failure = f"its process ended with status {process.exitcode}"
    finally:
        process.kill()
        process.join()
        ours.close()
    return played[1 : 1 + played[0]], failure


def _replay(world: World, keys: list[int]) -> World:
    for pair in zip(keys[::2], keys[1::2], strict=False):
        world.step(pair)
    return world


def duel(
    first: Policy | str,
    second: Policy | str,
    duels: int = 100,
    mission: Any = "dogfight",
    *,
    timeout: float = 5,
    losses: str | PathLike[str] | None = None,
    progress: bool | None = None,
    **settings: Any,
) -> Tournament:
    """Each is a policy or a built-in skill. Those duels that the first loses are recorded in `losses`.

    Each duel has a process of its own, so a policy that crashes, or takes over `timeout` seconds for a tick,
    loses that duel and no more. With `progress` left out, there is a bar only on a terminal.
    """
    if fixed := FIXED_SETTINGS & settings.keys():
        raise TypeError(f"how a duel starts and ends is fixed, so {min(fixed)} cannot be set")
    if duels < 1 or timeout <= 0:
        raise ValueError(f"duels and timeout must be above 0, not {duels} and {timeout}")
    opening = first_duel(mission, **settings)
    for policy in (first, second):
        if not callable(policy):
            opening.bot_input(0, policy)  # It raises for anything but a skill.
    if losses is not None:
        Path(losses).mkdir(parents=True, exist_ok=True)
        if any(Path(losses).glob("duel-*.sortie")):
            raise FileExistsError(f"{losses} has the duels of another tournament")

    results = Tournament()
    for number in trange(duels, unit="duel", leave=False, disable=None if progress is None else not progress):
        start, own_seat = nth_duel(opening, number)
        order = -1 if own_seat else 1
        names = ["first", "second"][::order]
        keys, failure = _referee(start, [first, second][::order], timeout)
        deaths = _replay(start.clone(), keys).deaths
        if failure:
            results.forfeits.append(f"duel {number}, the {names[len(keys) % 2]} policy: {failure}")
            deaths = [seat == len(keys) % 2 for seat in range(2)]
        own, other = deaths[::order]
        results.wins += own < other
        results.draws += own == other
        results.losses += own > other
        if own > other and losses is not None:
            results.recordings.append(Path(losses) / f"duel-{number}.sortie")
            with start.record(results.recordings[-1], names):
                _replay(start, keys)
    return results
