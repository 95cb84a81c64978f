"""Measures how punctual ordinary matches and /healthz are, alone and beside twice as many heavy matches as
sortied has threads. Run it with ./run overload. It fails if the heavy matches hold the others up."""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from load import BIN, fetch, serving, ticks_started

THREADS = 2
# 20,000 things that are all awake, and 64 bots that wait for nobody.
CROWD = {
    "version": 1,
    "ground": [[0, 30], [2999, 30]],
    "runways": [{"x": 20, "repeat": 32, "spacing": 22}, {"x": 30, "side": 2, "repeat": 32, "spacing": 22}],
    "kinds": {"sentry": {"like": "walker", "floats": True, "range": 1024, "solid": False}},
    "things": [
        {"kind": "sentry", "x": 300, "lift": 20 + 8 * row, "alert": True, "repeat": 1900, "spacing": 1}
        for row in range(10)
    ],
}
HEAVY = "--seats 64 --bots 64 --skill ace --pacing lockstep --ticks 1000000000".split()


def measure(name: str, arguments: argparse.Namespace, mission: Path | None) -> tuple[float, float]:
    """Return the percentage of ticks that started within 10 ms, and the longest /healthz took."""
    flags = ["--listen=127.0.0.1:0", "--seats=4", "--no-record", f"--threads={THREADS}", *arguments.flags]
    with serving([BIN / "sortied", *flags]) as (_, address):
        size = [f"--matches={arguments.matches}", f"--seconds={arguments.seconds + 1}"]
        load: list[str | Path] = [BIN / "sortie", "load", *size, "--server", address]
        with subprocess.Popen(load, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as crowd:
            assert crowd.stderr
            crowd.stderr.readline()
            before = ticks_started(address)
            for number in range(2 * THREADS if mission else 0):
                create = ["match", "create", f"heavy {number}", f"--mission={mission}", "--server", address]
                subprocess.run([BIN / "sortie", *create, *HEAVY], check=True, stdout=subprocess.DEVNULL)
            slowest, end = 0.0, time.monotonic() + arguments.seconds
            while (start := time.monotonic()) < end:
                fetch(address, "/healthz")
                slowest = max(slowest, time.monotonic() - start)
                time.sleep(0.05)
            on_time, in_all = ticks_started(address)
            counts = re.findall(
                r"^sortie_matches_(in_background|slowed|overrun)\S* (\d+)", fetch(address, "/metrics"), re.M
            )
            crowd.kill()
    percent = 100 * (on_time - before[0]) / (in_all - before[1])
    print(
        f"{name:<16}{percent:>16.2f}%{1000 * slowest:>22.1f}  ", ", ".join(map(" ".join, counts)), flush=True
    )
    return percent, slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=15)
    parser.add_argument("--mission", type=Path, help="a heavy mission of your own")
    parser.add_argument("flags", nargs="*", help="more for sortied, after --")
    arguments = parser.parse_args()
    os.environ["SORTIED_MAX_TICK_COST"] = "0"  # Or the heavy uploads would be refused.
    print(f"{'':<16}{'started in 10 ms':>17}{'slowest /healthz, ms':>22}")
    alone, _ = measure("alone", arguments, None)
    with tempfile.TemporaryDirectory() as folder:
        crowd = Path(folder, "crowd.json")
        crowd.write_text(json.dumps(CROWD))
        beside, slowest = measure(f"beside {2 * THREADS} heavy", arguments, arguments.mission or crowd)
    if beside < 0.9 * alone or slowest > 1:
        raise SystemExit("the heavy matches held the others up")


if __name__ == "__main__":
    main()
