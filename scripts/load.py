"""Puts one load of realtime matches on a bare Asio server and on sortied with recording on, compares their
CPU, and then finds how many matches this host holds. Run it with ./run load."""

import argparse
import json
import os
import re
import resource
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

BIN = Path(os.environ.get("SORTIE_BIN", "build/bin"))
# 64 bots in lockstep wait for nobody, so this match takes all the time that it is given.
HEAVY = "--mission armada --seats 64 --bots 64 --skill ace --pacing lockstep --ticks 1000000000".split()

# A host holds a load if this share of the ticks start within 10 ms of their time.
PERCENT_ON_TIME = 99
# The search for the largest such load stops when it knows that to within this factor.
PRECISION = 1.1
SEARCH_SECONDS = 5


class LoadError(Exception):
    """The generator could not keep its matches going."""


@dataclass
class Figures:
    cores: float
    kilobytes_a_match: float
    ticks_a_second: float
    bytes_a_tick: float
    p99_late_ms: float
    percent_on_time: float | None


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_kilobytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1000


def fetch(address: str, path: str) -> str:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{address}{path}", timeout=30) as page:
        return str(page.read().decode())


def ticks_started(address: str) -> tuple[int, int]:
    """Return how many ticks sortied has started within 10 ms of their time, and how many in all."""
    metrics = fetch(address, "/metrics")
    buckets = dict(re.findall(r'sortie_tick_lateness_seconds_bucket\{le="(.+)"\} (\d+)', metrics))
    return int(buckets["0.01"]), int(buckets["+Inf"])


@contextmanager
def serving(command: list[str | Path]) -> Iterator[tuple[int, str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            banner = server.stdout.readline()
            if not banner:
                raise SystemExit(f"this server did not start: {' '.join(map(str, command))}")
            yield server.pid, banner.split()[-1]
        finally:
            server.kill()


def measure(
    command: list[str | Path], matches: int, seconds: int, *, fly_now: bool = False, heavy: bool = False
) -> Figures:
    has_metrics = Path(command[0]).name == "sortied"
    with serving(command) as (pid, address):
        client = ["--server", address, "--json"]
        if heavy:
            create: list[str | Path] = [BIN / "sortie", "match", "create", "heavy", *HEAVY, *client]
            subprocess.run(create, check=True, stdout=subprocess.DEVNULL)
        idle_kilobytes = resident_kilobytes(pid)
        load = [str(BIN / "sortie"), "load", f"--matches={matches}", f"--seconds={seconds}", *client]
        load += ["--fly-now"] if fly_now else []
        with subprocess.Popen(load, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as crowd:
            assert crowd.stderr
            said = crowd.stderr.readline()
            if not said.startswith("Measuring"):
                raise LoadError(said)
            before = ticks_started(address) if has_metrics else None
            start, cpu = time.monotonic(), cpu_seconds(pid)
            time.sleep(seconds * 0.95)  # Stops short of the players' leaving.
            cores = (cpu_seconds(pid) - cpu) / (time.monotonic() - start)
            kilobytes = resident_kilobytes(pid) - idle_kilobytes
            percent_on_time = None
            if before:
                on_time, in_all = ticks_started(address)
                percent_on_time = 100 * (on_time - before[0]) / (in_all - before[1])
            out, errors = crowd.communicate()
            if crowd.returncode != 0:
                raise LoadError(errors)
    report = json.loads(out)
    rate = report["ticks"] / report["players"] / seconds
    size = report["bytes"] / report["ticks"]
    return Figures(cores, kilobytes / matches, rate, size, report["p99_late_ms"], percent_on_time)


def measure_sortied(
    flags: list[str], matches: int, seconds: int, *, fly_now: bool = False, heavy: bool = False
) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        command: list[str | Path] = [BIN / "sortied", "--listen=127.0.0.1:0", f"--record-dir={folder}"]
        command += ["--seats=4", "--max-matches=0", "--max-connections=0", *flags]
        return measure(command, matches, seconds, fly_now=fly_now, heavy=heavy)


def largest(holds: Callable[[int], bool], guess: int) -> int:
    """Return a number that holds and is within PRECISION of one that does not; 0 if 1 does not."""
    held, failed = 0, 0
    while True:
        if holds(guess):
            held = guess
        else:
            failed = guess
        if failed and failed <= max(held * PRECISION, held + 1):
            return held
        guess = (held + failed) // 2 if failed else held * 3 // 2 + 1


def show(name: str, figures: Figures) -> Figures:
    print(
        f"{name:<24}{figures.cores:>7.3f}{figures.kilobytes_a_match:>12.0f}{figures.ticks_a_second:>10.2f}"
        f"{figures.bytes_a_tick:>12.1f}{figures.p99_late_ms:>14.1f}"
        + ("" if figures.percent_on_time is None else f"{figures.percent_on_time:>18.2f}%"),
        flush=True,
    )
    return figures


def compare(flags: list[str], matches: int, seconds: int) -> None:
    bare = show("bare Asio server", measure([BIN / "sortie-bare-server"], matches, seconds))
    tcp = show("four TCP players", measure_sortied(flags, matches, seconds))
    fly_now = show("Fly now", measure_sortied(flags, matches, seconds, fly_now=True))
    show("TCP + a heavy match", measure_sortied(flags, matches, seconds, heavy=True))
    print(f"TCP matches take {tcp.cores / bare.cores:.2f} times the bare server's CPU.")
    print(f"Fly now's matches take {fly_now.cores / tcp.cores:.2f} times that of TCP matches.")


def find_capacity(flags: list[str], guess: int, fly_now: bool) -> None:
    def holds(matches: int) -> bool:
        try:
            figures = measure_sortied(flags, matches, SEARCH_SECONDS, fly_now=fly_now)
        except LoadError as error:
            print(f"{matches} matches: {error}".strip(), flush=True)
            return False
        return (show(f"{matches} matches", figures).percent_on_time or 0) >= PERCENT_ON_TIME

    print(f"This host holds about {largest(holds, guess)} matches, with the generator beside them.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="to compare at, and to search from")
    parser.add_argument("--seconds", type=int, default=15, help="of each comparison")
    parser.add_argument("--only", choices=["ratios", "capacity"])
    parser.add_argument("--fly-now", action="store_true", help="find the capacity in Fly now's matches")
    parser.add_argument("flags", nargs="*", help="more for sortied, after --")
    arguments = parser.parse_args()
    if min(arguments.matches, arguments.seconds) < 1:
        parser.error("--matches and --seconds must be at least 1")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    print(
        f"{f'{arguments.matches} matches of 4 seats':<24}{'cores':>7}{'KB a match':>12}{'ticks/s':>10}"
        f"{'B a tick':>12}{'p99 late, ms':>14}{'started in 10 ms':>19}"
    )
    try:
        if arguments.only != "capacity":
            compare(arguments.flags, arguments.matches, arguments.seconds)
    except LoadError as error:
        raise SystemExit(f"{error}Try fewer --matches.") from error
    if arguments.only != "ratios":
        find_capacity(arguments.flags, arguments.matches, arguments.fly_now)


if __name__ == "__main__":
    main()
