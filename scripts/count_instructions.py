#!/usr/bin/env python3
"""Counts the benchmarks' instructions with callgrind, which other load cannot disturb.

It fails if a count has grown by more than 5% over the table in docs/performance.md.
"""

import argparse
import json
import lzma
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "docs/performance.md"
SAMPLE_OF_TRACES = ROOT / "tests/conformance"
MELEE = "melee"
ALLOWED_GROWTH = 0.05
# A row of the table: a benchmark's name, its count, and what it is.
ROW = re.compile(r"^\| `(?P<name>[^`]+)` \| (?P<count>[\d,]+) \|", re.MULTILINE)


def count(inside: str, command: list[str], stdin: str = "") -> tuple[int, str]:
    """Return the instructions run inside the functions that match, and the command's output."""
    with tempfile.NamedTemporaryFile("r") as profile:
        callgrind = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={profile.name}"]
        run = subprocess.run(
            [*callgrind, f"--toggle-collect={inside}", *command],
            input=stdin,
            capture_output=True,
            text=True,
            check=True,
        )
        total = next(line for line in profile if line.startswith(("summary:", "totals:")))
    instructions = int(total.split()[1])
    if instructions == 0:
        sys.exit(f"{' '.join(command)} ran nothing that is counted")
    return instructions, run.stdout


def count_benchmark(programs: Path, name: str) -> int:
    bench = str(programs / "sortie-bench")
    command = [bench, f"--benchmark_filter=^{name}(/iterations|$)", "--benchmark_format=json"]
    instructions, output = count("*sortie::bench::counted<*", command)
    iterations: int = json.loads(output)["benchmarks"][0]["iterations"]
    return instructions // iterations


def count_melee(programs: Path, folder: Path, cases: Path) -> int:
    with lzma.open(cases, "rt") as file:
        melee = [case for case in map(json.loads, file) if case["group"] == MELEE]
    questions = "".join(json.dumps(case) + "\n" for case in melee)
    command = [str(programs / "sortie-conformance"), "sopwith", str(folder)]
    instructions, _ = count("sortie::sim::step(*", command, questions)
    return instructions // sum(len(case["inputs"]) for case in melee)


def count_sample_of_melee(programs: Path) -> int:
    with tempfile.TemporaryDirectory() as folder:
        missions = Path(folder) / "missions"
        missions.mkdir()
        for packed in (SAMPLE_OF_TRACES / "missions").iterdir():
            (missions / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
        return count_melee(programs, Path(folder), SAMPLE_OF_TRACES / "sopwith.jsonl.xz")


def counter_for(programs: Path, name: str) -> Callable[[], int]:
    if name == MELEE:
        return partial(count_sample_of_melee, programs)
    return partial(count_benchmark, programs, name)


def read_table() -> dict[str, int]:
    return {row["name"]: int(row["count"].replace(",", "")) for row in ROW.finditer(TABLE.read_text())}


def write_table(counts: dict[str, int]) -> None:
    def rewritten(row: re.Match[str]) -> str:
        name = row["name"]
        return f"| `{name}` | {counts[name]:,} |" if name in counts else row[0]

    TABLE.write_text(ROW.sub(rewritten, TABLE.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="where the programs are")
    parser.add_argument("--filter", default="", help="count only the rows whose names match this pattern")
    parser.add_argument("--update", action="store_true", help="write the counts into the table")
    parser.add_argument(
        "--traces", type=Path, help="count only the melee traces of this folder's cases.jsonl.xz"
    )
    args = parser.parse_args()

    if args.traces:
        print(f"{count_melee(args.bin, args.traces, args.traces / 'cases.jsonl.xz'):,} instructions a tick")
        return
    listed = {name: known for name, known in read_table().items() if re.search(args.filter, name)}
    if not listed:
        sys.exit(f"no row of {TABLE} matches {args.filter!r}")

    print(f"{'Work':40} {'Instructions':>14} {'In the table':>14}")
    counts = {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        running = {name: pool.submit(counter_for(args.bin, name)) for name in listed}
        for name, known in listed.items():
            counts[name] = running[name].result()
            print(f"{name:40} {counts[name]:14,} {known:14,} {counts[name] / known - 1:+8.1%}", flush=True)

    grown = [name for name, known in listed.items() if counts[name] > known * (1 + ALLOWED_GROWTH)]
    if args.update:
        write_table(counts)
    elif grown:
        sys.exit(
            f"Grown by more than {ALLOWED_GROWTH:.0%}: {', '.join(grown)}. --update accepts the new counts."
        )


if __name__ == "__main__":
    main()
