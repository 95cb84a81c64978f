"""Measures the Python package beside bare `step` in C++ and a Python client over TCP. See docs/python.md."""

import json
import socket
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import sortie

sys.path.append(str(Path(__file__).resolve().parent.parent / "examples"))

import fly  # noqa: E402
from sortie.v1 import wire_pb2  # noqa: E402

BIN = Path(sys.argv[1] if sys.argv[1:] else "build/bin")
SEATS, WORLDS, TICKS, REPEATS = 4, 256, 6000, 3  # The ticks are a whole match.


def seconds_for(call: Callable[[], object], count: int) -> float:
    """For one call, in the quickest of several runs."""
    return min(timeit.repeat(call, number=count, repeat=REPEATS)) / count


def bare_rate() -> float:
    flags = [
        "--benchmark_filter=^Tick/RandomKeys$",
        "--benchmark_format=json",
        f"--benchmark_repetitions={REPEATS}",
    ]
    report = json.loads(
        subprocess.check_output([str(BIN / "sortie-bench"), *flags], stderr=subprocess.DEVNULL)
    )
    return max(
        float(run["items_per_second"]) for run in report["benchmarks"] if run["run_type"] == "iteration"
    )


def vector_rate(threads: int) -> float:
    """Over one whole match in each world, and the start of the next."""
    env = sortie.VectorEnv(WORLDS, "dogfight", SEATS, threads=threads)
    actions = cycle([env.action_space.sample() for _ in range(997)])
    return WORLDS * TICKS / timeit.timeit(lambda: env.step(next(actions)), number=TICKS)


def tcp_rate() -> float:
    """One process flies all the seats in lockstep, and keeps one view, as examples/fly.py does."""
    settings = f"--listen 127.0.0.1:0 --no-record --pacing lockstep --seats {SEATS} --ticks 1000000".split()
    server = subprocess.Popen(
        [str(BIN / "sortied"), *settings], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    try:
        assert server.stdout
        port = int(server.stdout.readline().rpartition(b":")[2])
        seats = [socket.create_connection(("127.0.0.1", port)) for _ in range(SEATS)]
        for number, seat in enumerate(seats):
            seat.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            hello = {"match": "m", "protocol_version": 1, "role": wire_pb2.ROLE_PLAYER, "easy": True}
            fly.send(seat, wire_pb2.Envelope(hello={**hello, "subscription": {"view": number == 0}}))
        streams = [fly.receive(seat.makefile("rb")) for seat in seats]
        world, space = fly.World(), sortie.VectorEnv(1).single_action_space
        keys = cycle([sortie.keys_of(space.sample()) for _ in range(997)])
        start, ticks = time.perf_counter(), 5000
        for tick in range(ticks):
            for seat in seats:
                fly.send(seat, wire_pb2.Envelope(control={"tick": tick, "keys": next(keys)}))
            for stream in streams:
                world.apply(next(each for each in stream if each.HasField("tick")).tick.changes)
        return ticks / (time.perf_counter() - start)
    finally:
        server.terminate()
        server.wait()


def clone_and_step() -> tuple[float, float]:
    """Over a match between veterans."""
    world = sortie.World("dogfight", SEATS, seed=1)
    worlds, played = [], []
    while not world.over:
        worlds.append(world.clone())
        played.append([world.bot_input(seat) for seat in range(SEATS)])
        world.step(played[-1])

    def step_all() -> None:
        step = worlds[0].clone().step
        for keys in played:
            step(keys)

    def clone_all() -> None:
        for each in worlds[::200]:
            clone = each.clone
            for _ in range(200):
                clone()

    return seconds_for(clone_all, 1) / len(played), seconds_for(step_all, 1) / len(played)


def main() -> None:
    bare, one, two, tcp = bare_rate(), vector_rate(1), vector_rate(2), tcp_rate()
    clone, step = clone_and_step()
    print(f"VectorEnv           {one:10,.0f} ticks a second, or {one * SEATS:,.0f} agent steps")
    print(f"  beside bare step  {one / bare:10.2f}x its {bare:,.0f}")
    print(f"  beside TCP        {one / tcp:10.0f}x its {tcp:,.0f}")
    print(f"  on two threads    {two / one:10.2f}x")
    print(f"clone() beside step {clone / step:10.2f}x: {clone * 1e6:.2f} and {step * 1e6:.2f} microseconds")


if __name__ == "__main__":
    main()
