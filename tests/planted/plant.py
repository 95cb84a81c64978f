"""Usage: plant.py SIM_FOLDER OUTPUT

Writes the simulation's sources as one file, with the bugs of bugs.h and a spy written in. Each addition goes
after the one place in its file that matches an anchor, in which white space is free and "..." stands for a
list of parameters. If the rules have changed so that an anchor is gone, this fails: give it a new one.
"""

import re
import sys
from pathlib import Path

PLANTINGS = [
    (
        "tick/phase.cpp",
        "void deliver(...) {",
        """
        for (Harm& earlier : step.scratch.harms) {
          if (earlier.victim != harm.victim) continue;
          if (is(Bug::FirstHitTakesTheCredit)) {
            const SeatSet first = earlier.blame;
            merge(earlier, harm);
            earlier.blame = first;
            return;
          }
          if (is(Bug::LastHitSetsTheDamage)) earlier.damage = 0;
          if (is(Bug::PushesAreAveraged)) earlier.push_x /= 2;
        }
        """,
    ),
    (
        "collision/resolve.cpp",
        "void resolve_pair(...) {",
        """
        spy({ChoicePoint::Contacts, hit.victim});
        if (is(Bug::StruckThingsStrikeNothing) &&
            std::ranges::count(step.scratch.harms, hit.cause, &Harm::victim) > 0) return;
        if (is(Bug::OlderThingIsUnharmed) && step[hit.victim].rank < step[hit.cause].rank) return;
        if (is(Bug::LowerIdIsUnharmed) && hit.victim < hit.cause) return;
        """,
    ),
    ("collision/resolve.cpp", "void resolve_obstacle(...) {", "spy({ChoicePoint::Contacts, hit.victim});"),
    ("things/moves.cpp", "void move_thing(...) {", "spy({ChoicePoint::Moves, step.world.things[slot].id});"),
    (
        "explosion/detonate.cpp",
        "void run_with_all_inside_it(...) {",
        "spy({ChoicePoint::Detonations, outermost.thing, outermost.type});",
    ),
    (
        "tick/phase.cpp",
        "void end_turn(...) {",
        """
        std::vector<Thing>& launched = step.scratch.spawns;
        if (is(Bug::OneShotIsFiredATick) && launched.size() > 1 && launched[0].category == Category::Shot) {
          launched.resize(1);
        }
        """,
    ),
    (
        "things/guns.cpp",
        "for (const ThingId plane : planes_to_try(step, gun)) {",
        "if (is(Bug::GunAimsAtTheLastPlane)) best.reset();",
    ),
    (
        "explosion/blast_walk.h",
        "const auto visit = [&](...) {",
        """
        spy({ChoicePoint::Victims, world.things[slot].id, blast.type});
        if (is(Bug::FirstVictimShieldsTheRest) &&
            step.events[step.events.size() - 1].type == EventType::Damage) return true;
        """,
    ),
    (
        "explosion/aftermath.cpp",
        "const Thing& prop = step[listeners[index]];",
        "spy({ChoicePoint::Victims, prop.id, blast.type});",
    ),
    (
        "explosion/debris.cpp",
        "step.world.debris_seed : own_seed;",
        "if (is(Bug::DebrisSeedCountsPieces)) seed += step.scratch.spawns.size();",
    ),
    (
        "explosion/set_off.cpp",
        "explosion.running = true;",
        "if (is(Bug::LayoutSeedCountsEvents)) explosion.seed += step.events.size();",
    ),
    (
        "rules/scoring.cpp",
        "void charge_the_blamed(...) {",
        "if (is(Bug::LowestSeatTakesTheCredit) && !blame.empty()) blame = SeatSet::of(*blame.begin());",
    ),
    (
        "world/table.cpp",
        "void relink_moved(...) {",
        "if (is(Bug::MoverIsNotRelinked) && thing.vy < Fixed{}) return;",
    ),
    (
        "collision/search.cpp",
        "void test_pair(...) {",
        "if (is(Bug::SleepersAreNotTouched) && step.world.things[b_slot].asleep) return;",
    ),
    ("tick/sleep.cpp", "void wake_guns(...) {", "if (is(Bug::GunsAreNotWoken)) return;"),
    (
        "explosion/victims.cpp",
        "victims.push_back(thing.id);",
        "if (is(Bug::VictimIsListedTwice)) victims.push_back(thing.id);",
    ),
    (
        "rules/apply_harm.cpp",
        "kill.blame = blame;",
        "if (is(Bug::DeathIsReportedTwice) && causes.size() > 1) step.events.add(kill, causes);",
    ),
    (
        "world/table.cpp",
        "thing.asleep = true;",
        "if (is(Bug::SleeperIsNotHashed) && thing.category == Category::Ox) return;",
    ),
    (
        "world/restore.cpp",
        "World restore(...) {",
        """
        if (is(Bug::SnapshotForgetsExplosions)) {
          for (Explosion& explosion : state.explosions) explosion.reached.clear();
        }
        """,
    ),
]

PREAMBLE = """#include <algorithm>
#include "bugs.h"
namespace sortie::sim { using planted::Bug; using planted::is; using planted::spy; }
"""


def pattern_of(anchor: str) -> str:
    tokens = re.findall(r"\.\.\.|\w+|\S", anchor)
    return r"\s*".join("[^()]*" if token == "..." else re.escape(token) for token in tokens)


def main(folder: Path, output: Path) -> None:
    sources = {str(path.relative_to(folder)): path.read_text() for path in sorted(folder.rglob("*.cpp"))}
    headers = {name for name, _, _ in PLANTINGS if name.endswith(".h") and (folder / name).exists()}
    sources |= {name: (folder / name).read_text() for name in headers}
    for name, anchor, code in PLANTINGS:
        places = list(re.finditer(pattern_of(anchor), sources.get(name, "")))
        if len(places) != 1:
            sys.exit(f"{__file__}: server/engine/sim/{name} has `{anchor}` {len(places)} times, not once")
        end = places[0].end()
        # On one line, so that the rest keep their numbers.
        sources[name] = f"{sources[name][:end]} {' '.join(code.split())}{sources[name][end:]}"
    # The compiler looks beside the output first, so these stand in for the originals.
    for name in headers:
        copy = output.parent / "sim" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(sources.pop(name))
    output.write_text(
        PREAMBLE + "".join(f'#line 1 "server/engine/sim/{name}"\n{text}' for name, text in sources.items())
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
