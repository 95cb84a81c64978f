"""Puts one load of four-seat realtime matches on a bare Asio server, on sortied with recording on, and on
sortied beside a heavy match, and prints their CPU, memory and punctuality. Run it with ./run load."""

import argparse
import json
import os
import re
import resource
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

BIN = Path(os.environ.get("SORTIE_BIN", "build/bin"))
# 64 bots in lockstep wait for nobody, so this match takes all the time that it is given.
HEAVY = "--mission armada --seats 64 --bots 64 --skill ace --pacing lockstep --ticks 1000000000".split()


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
    with direct.open(f"http://{address}{path}") as page:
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


def measure(command: list[str | Path], matches: int, seconds: int, heavy: bool = False) -> Figures:
    has_metrics = Path(command[0]).name == "sortied"
    with serving(command) as (pid, address):
        client = ["--server", address, "--json"]
        if heavy:
            create: list[str | Path] = [BIN / "sortie", "match", "create", "heavy", *HEAVY, *client]
            subprocess.run(create, check=True, stdout=subprocess.DEVNULL)
        idle_kilobytes = resident_kilobytes(pid)
        load: list[str | Path] = [
            BIN / "sortie",
            "load",
            f"--matches={matches}",
            f"--seconds={seconds}",
            *client,
        ]
        with subprocess.Popen(load, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as crowd:
            assert crowd.stderr
            said = crowd.stderr.readline()
            if not said.startswith("Measuring"):
                raise SystemExit(said)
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
                raise SystemExit(errors)
    report = json.loads(out)
    rate = report["ticks"] / report["seats"] / matches / seconds
    size = report["bytes"] / report["ticks"]
    return Figures(cores, kilobytes / matches, rate, size, report["p99_late_ms"], percent_on_time)


def show(name: str, figures: Figures) -> Figures:
    print(
        f"{name:<24}{figures.cores:>7.3f}{figures.kilobytes_a_match:>12.0f}{figures.ticks_a_second:>10.2f}"
        f"{figures.bytes_a_tick:>12.1f}{figures.p99_late_ms:>14.1f}"
        + ("" if figures.percent_on_time is None else f"{figures.percent_on_time:>18.2f}%"),
        flush=True,
    )
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("flags", nargs="*", help="more for sortied, after --")
    arguments = parser.parse_args()
    size = (arguments.matches, arguments.seconds)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    print(f"{arguments.matches} matches of 4 seats, for {arguments.seconds} s")
    print(
        f"{'':<24}{'cores':>7}{'KB a match':>12}{'ticks/s':>10}{'B a tick':>12}{'p99 arrival, ms':>14}"
        f"{'started in 10 ms':>19}"
    )
    bare = show("bare Asio server", measure([BIN / "sortie-bare-server"], *size))
    with tempfile.TemporaryDirectory() as folder:
        sortied = [BIN / "sortied", "--listen=127.0.0.1:0", "--seats=4", *arguments.flags]
        ours = show("sortied", measure([*sortied, f"--record-dir={folder}/plain"], *size))
        show(
            "sortied + a heavy match", measure([*sortied, f"--record-dir={folder}/heavy"], *size, heavy=True)
        )
    print(f"sortied takes {ours.cores / bare.cores:.2f} times the bare server's CPU")


if __name__ == "__main__":
    main()
