#!/usr/bin/env python3
"""Checks that bots play each built-in game well, over 100 seeded matches of it, and prints the figures."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

SORTIE = Path(os.environ.get("SORTIE_BIN", Path(__file__).resolve().parent.parent / "build/bin")) / "sortie"
MATCHES = 100
BOTS = 4
Result = dict[str, Any]


def play(mission: str, skills: tuple[str, ...]) -> list[Result]:
    """Play every seed. The skills are dealt to the seats in turn, and in reverse for odd seeds."""

    def match(seed: int) -> Result:
        dealt = skills[::-1] if seed % 2 else skills
        options = ["--mission", mission, "--bots", str(BOTS), "--seed", str(seed), "--skill", ",".join(dealt)]
        result: Result = json.loads(subprocess.check_output([SORTIE, "sim", "--json", *options]))
        return result | {"skills": [dealt[seat % len(dealt)] for seat in result["winners"]]}

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(match, range(1, MATCHES + 1)))


def check(mission: str) -> bool:
    veterans = play(mission, ("veteran",))
    decided = sum(result["ending"] in ("objective", "defeat") for result in veterans)
    if mission == "siege":
        novices = play(mission, ("novice",))
        better = sum(good["ticks"] > poor["ticks"] for good, poor in zip(veterans, novices, strict=True))
    else:
        better = sum("veteran" in result["skills"] for result in play(mission, ("veteran", "novice")))
    # Seats are dealt to the two sides in turn.
    sides = [sum(any(seat % 2 == side for seat in each["winners"]) for each in veterans) for side in (0, 1)]
    balanced = mission == "siege" or max(sides) <= 60
    passed = decided >= 90 and better >= 75 and balanced
    shares = "" if mission == "siege" else f"  even seats {sides[0]}, odd seats {sides[1]}"
    verdict = "" if passed else "  FAILED"
    print(f"{mission:8} by the objective {decided}  veterans better {better}{shares}{verdict}")
    return passed


if __name__ == "__main__":
    results = [check(mission) for mission in sys.argv[1:] or ("flags", "hill", "convoy", "race", "siege")]
    sys.exit(0 if all(results) else 1)
