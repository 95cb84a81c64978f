#!/usr/bin/env python3
"""Counts the instructions of the simulation's benchmarks with callgrind, which other load cannot disturb."""

import argparse
import json
import lzma
import subprocess
import tempfile
from pathlib import Path

COUNTED_BENCHMARKS = "dogfight_tick|tick_with_|bad_shape|blast_|contacts/|pilot_decision"
SAMPLE_OF_TRACES = Path(__file__).resolve().parent.parent / "tests/conformance"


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
    return int(total.split()[1]), run.stdout


def report(name: str, instructions: int, times: int) -> None:
    print(f"{name:44} {instructions // times:14,}", flush=True)


def count_benchmarks(bench: Path, pattern: str) -> None:
    listing = [str(bench), "--benchmark_list_tests", f"--benchmark_filter={pattern}"]
    for name in subprocess.check_output(listing, text=True).split():
        command = [str(bench), f"--benchmark_filter=^{name}$", "--benchmark_format=json"]
        instructions, output = count("*sortie::bench::counted<*", command)
        report(name.split("/iterations")[0], instructions, json.loads(output)["benchmarks"][0]["iterations"])


def count_melee(conformance: Path, folder: Path, cases: Path) -> None:
    with lzma.open(cases, "rt") as file:
        melee = [case for case in map(json.loads, file) if case["group"] == "melee"]
    ticks = sum(len(case["inputs"]) for case in melee)
    questions = "".join(json.dumps(case) + "\n" for case in melee)
    instructions, _ = count("sortie::sim::step(*", [str(conformance), "sopwith", str(folder)], questions)
    report(f"classic tick, over {ticks} of melee traces", instructions, ticks)


def count_sample_of_melee(conformance: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        missions = Path(folder) / "missions"
        missions.mkdir()
        for packed in (SAMPLE_OF_TRACES / "missions").iterdir():
            (missions / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
        count_melee(conformance, Path(folder), SAMPLE_OF_TRACES / "sopwith.jsonl.xz")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="where the programs are")
    parser.add_argument("--filter", default=COUNTED_BENCHMARKS, help="the benchmarks to count")
    parser.add_argument("--traces", type=Path, help="a folder with cases.jsonl.xz (default: our sample)")
    args = parser.parse_args()

    print(f"{'Work':44} {'Instructions':>14}")
    if args.traces:
        count_melee(args.bin / "sortie-conformance", args.traces, args.traces / "cases.jsonl.xz")
    else:
        count_sample_of_melee(args.bin / "sortie-conformance")
    count_benchmarks(args.bin / "sortie-bench", args.filter)


if __name__ == "__main__":
    main()
