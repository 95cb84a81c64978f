"""World and recordings: the same match as `sortie sim`, and an exception for all that is wrong."""

import ast
import copy
import pickle
import random
from pathlib import Path

import numpy as np
import sortie
from programs import ROOT, ServerTest
from sortie import Key, World


def fly(world, ticks, skill="veteran"):
    events = []
    while world.tick < ticks and not world.over:
        events += world.step([world.bot_input(seat, skill) for seat in range(len(world.seats))])
    return events


class WorldTest(ServerTest):
    def test_it_gives_the_events_and_hash_of_sim(self):
        cases = [
            ({"mission": "dogfight", "seed": 1, "ticks": 400}, []),
            (
                {"mission": "depot", "rules": "classic", "ticks": 300, "lives": 2, "mode": "free-for-all"},
                ["--switch", "seven_slots=off"],
            ),
        ]
        for settings, more in cases:
            flags = [f"--{key}={value}" for key, value in settings.items()]
            *events, result = self.sortie("sim", "--bots", 4, "--events", "--json", *flags, *more).lines()
            world = World(seats=4, switches={"seven_slots": False} if more else {}, **settings)
            self.assertEqual(fly(world, 10**6), events)
            self.assertEqual(
                (world.tick, world.hash, world.scores), (result["ticks"], result["hash"], result["scores"])
            )

    def test_a_clone_or_a_pickle_goes_on_alike_and_by_itself(self):
        world = World("depot", 4, seed=3)
        fly(world, 200)
        copies = [
            world.clone(),
            copy.copy(world),
            copy.deepcopy(world),
            *(pickle.loads(pickle.dumps(world, version)) for version in (0, 5)),
        ]
        events = fly(world, 300)
        for twin in copies:
            self.assertEqual(twin.tick, 200)
            self.assertEqual(fly(twin, 300), events)
            self.assertEqual(twin.hash, world.hash)

    def test_numpys_integers_will_do_and_events_slice_and_pickle_as_a_list(self):
        world, plain = World(seed=np.uint64(7)), World(seed=7)
        events = world.step(np.array([Key.GUN, 0]))
        self.assertEqual(events, plain.step([Key.GUN, 0]))
        self.assertEqual(world.hash, plain.hash)
        while len(events) < 2:
            events = world.step([world.bot_input(seat) for seat in range(2)])
        self.assertEqual(events[1:], list(events)[1:])
        self.assertEqual(pickle.loads(pickle.dumps(events)), list(events))

    def test_things_and_seats_pickle_with_all_their_attributes(self):
        world = World()
        fly(world, 50)
        for record in (world.planes[1], world.seats[1]):
            for version in (0, 5):
                self.assertEqual(
                    vars(pickle.loads(pickle.dumps(record, version))),
                    {name: getattr(record, name) for name in dir(record) if not name.startswith("_")},
                )

    def test_things_and_seats_are_copies_of_what_replay_state_shows(self):
        world = World()
        with world.record(self.folder / "a.sortie"):
            fly(world, 150)
        state = self.sortie("replay", "state", "a.sortie", "--tick", 150, "--json").result()
        things, seat = world.things, world.seats[1]
        world.step([Key.GUN | Key.PULL_UP] * 2)
        self.assertEqual(
            [(each.kind, each.status, int(each.x)) for each in things],
            [(each["kind"], each["status"], int(each["x"])) for each in state["things"]],
        )
        self.assertEqual(seat.fuel, state["seats"][1]["fuel"])
        self.assertIn("kind='plane'", repr(world.planes[0]))

    def test_a_recording_verifies_and_gives_back_its_worlds_keys_and_events(self):
        world, path = World(seats=2, ticks=250), self.folder / "a.sortie"
        world.record(path, ["Ann", "Bob"])
        hashes, events = [], []
        while not world.over:
            hashes.append(world.hash)
            events.append(world.step([world.bot_input(0, "ace"), Key.THROTTLE_UP]))
        self.assertEqual(self.verify(path)["hash"], world.hash)

        ticks = list(sortie.Recording(path))
        self.assertEqual([tick.world.hash for tick in ticks], hashes)
        self.assertEqual([tick.events for tick in ticks], events)
        printed = self.sortie("replay", "inputs", path).lines()
        self.assertEqual([line["inputs"] for line in printed], [tick.keys for tick in ticks])
        self.assertIn("Bob: throttle_up", self.sortie("replay", "inputs", path, "--text").wait().out())
        self.assertEqual(sortie.Recording(path).world_at(100).hash, hashes[100])

        observations, actions = sortie.load_examples(self.folder, "Ann")
        flown = [tick for tick in ticks if tick.world.planes[0].alive]
        np.testing.assert_array_equal(observations, [tick.world.observe(0) for tick in flown])
        self.assertEqual([*map(sortie.keys_of, actions)], [tick.keys[0] & ~int(Key.JOIN) for tick in flown])
        with self.assertRaisesRegex(ValueError, "no pilot named 'Anne'"):
            sortie.load_examples(self.folder, "Anne")
        with self.assertRaises(FileExistsError):
            World().record(path)

    def test_a_damaged_recording_raises_at_its_flaw(self):
        whole = bytearray((ROOT / "tests/golden/v1/dogfight-fair.sortie").read_bytes())
        whole[-200] ^= 1
        (self.folder / "a.sortie").write_bytes(whole)
        with self.assertRaisesRegex(ValueError, "a.sortie.*tick"):
            sortie.load_examples(self.folder)
        with self.assertRaises(FileNotFoundError):
            sortie.Recording(self.folder / "none.sortie")

    def test_what_is_wrong_raises_and_is_named(self):
        world = World()
        cases = [
            (ValueError, 'did you mean "dogfight"', lambda: World("dogfihgt")),
            (TypeError, "mission must be", lambda: World(7)),
            (ValueError, "seats must be from 1 to 64, not 65", lambda: World(seats=65)),
            (ValueError, "seed must be from 0", lambda: World(seed=-1)),
            (TypeError, 'did you mean "lives"', lambda: World(live=3)),
            (TypeError, "missiles must be True or False", lambda: World(missiles="yes")),
            (ValueError, "keys for 2 seats, not 3", lambda: world.step([0, 0, 0])),
            (TypeError, "keys must be an integer, not float", lambda: world.step([0, 1.0])),
            (ValueError, "keys must be from 0", lambda: world.step([0, 2**70])),
            (IndexError, "seat must be from 0 to 1, not -1", lambda: world.observe(-1)),
            (ValueError, 'did you mean "ace"', lambda: world.bot_input(0, "acr")),
            (TypeError, "cannot pickle", lambda: pickle.dumps(sortie.VectorEnv(1), 0)),
            (TypeError, "__class__", lambda: setattr(world, "__class__", sortie.Thing)),
            (ValueError, "flip must be from 0 to 1", lambda: sortie.keys_of([0, 0, 2, 0, 0, 0, 0, 0])),
        ]
        for error, words, call in cases:
            with self.assertRaisesRegex(error, words):
                call()
        self.assertEqual(world.tick, 0)

    def test_nothing_crashes_the_interpreter(self):
        engine = sortie._engine
        classes = [World, sortie.Thing, sortie.Seat, sortie.Events, engine.Batch, engine.Playback]
        played = World()
        made = [played, played.planes[0], played.step([0, 0]), engine.Batch(World(), 2, {}, 2)]
        made.append(engine.Playback(ROOT / "tests/golden/v1/dogfight-fair.sortie"))
        odd = [None, -1, 0, 3, 2**64, 1.5, "", "\udc80", b"\xff", [], [0, 0], {0: "ace"}, np.zeros(16, int)]
        odd += [*made, *(each.__new__(each) for each in classes)]
        members = [getattr(each, name) for each in classes for name in vars(each) if name != "record"]
        calls = [getattr(each, "fget", each) for each in members] + [engine.nth_duel, engine.keys_of]
        chance, raised = random.Random(1), 0
        for call in filter(callable, calls):
            for first in odd:
                for count in (0, 1, 1, 1, 2, 2):
                    try:
                        call(first, *chance.choices(odd, k=count))
                    except Exception:
                        raised += 1
        self.assertGreater(raised, 10_000)

        state = played.__getstate__()
        for _ in range(100):
            spoilt = bytearray(state)
            spoilt[-chance.randrange(1, 6000)] = chance.randrange(256)
            twin = World.__new__(World)
            try:
                twin.__setstate__(bytes(spoilt))
            except ValueError:
                continue
            twin.step([twin.bot_input(0), 0])
            self.assertTrue(np.isfinite(twin.observe(1)).all())

    def test_the_stubs_name_all_that_the_engine_has(self):
        def public(names):
            return {name for name in names if not name.startswith("_")}

        def declared(body):
            return {getattr(each, "name", None) or each.target.id: each for each in body if is_named(each)}

        def is_named(node):
            return isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AnnAssign)

        stubs = declared(ast.parse(Path(sortie.__file__).with_name("_engine.pyi").read_text()).body)
        self.assertEqual(public(stubs), public(dir(sortie._engine)))
        for name, node in stubs.items():
            if isinstance(node, ast.ClassDef):
                real = getattr(sortie._engine, name)
                self.assertEqual(
                    public(declared(node.body)), public(getattr(real, "__members__", vars(real)))
                )
