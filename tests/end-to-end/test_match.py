"""Whole matches, played by the real programs as their users would."""

import hashlib
import os
import socket
import sys
import unittest

from programs import BIN, GENERATED, ROOT, Program, ServerTest, essence, until, wire


def has_ipv6():
    try:
        with socket.create_server(("::1", 0), family=socket.AF_INET6):
            return True
    except OSError:
        return False


class MatchTest(ServerTest):
    def test_the_demo_runs(self):
        places = {"SORTIE_BIN": str(BIN), "SORTIE_DEMO_DIR": str(self.folder)}
        said = Program(self, ROOT / "scripts/demo.sh", env=os.environ | places).wait().out()
        for part in ("shot down by", "end on one hash", "the other way round", "What to try next"):
            self.assertIn(part, said)

    def test_the_server_every_replica_and_the_replay_end_on_one_hash(self):
        self.serve("--seats", 4, "--ticks", 300, "--pacing", "lockstep")
        early = self.watch()
        thin = self.wire().hello(role=wire.ROLE_SPECTATOR)
        results = [bot.result() for bot in [self.bot() for _ in range(4)]]
        late = self.watch()

        replayed = essence(self.verify())
        self.assertEqual(replayed["ticks"], 300)
        self.assertEqual(f"{thin.next('finish').hash:016x}", replayed["hash"])
        self.assertEqual([essence(result) for result in results], [replayed] * 4)
        self.assertEqual(
            [(each["seat"], each["desyncs"]) for each in sorted(results, key=lambda r: r["seat"])],
            [(0, 0), (1, 0), (2, 0), (3, 0)],
        )
        events = self.sortie("replay", "events", self.recording()).lines()
        self.assertIn("kill", {event["type"] for event in events})
        self.assertEqual(early.lines(), events)
        self.assertEqual(late.lines(), events)

    def test_changing_one_input_changes_the_hash(self):
        self.serve("--seats", 1, "--ticks", 40, "--pacing", "lockstep")

        def final_hash(match, bomb_tick):
            player = self.wire().hello(match)
            for tick in range(40):
                keys = wire.KEY_THROTTLE_UP | (wire.KEY_BOMB if tick == bomb_tick else 0)
                player.send(control={"tick": tick, "keys": keys})
            return player.next("finish").hash

        self.assertEqual(final_hash("a", None), final_hash("b", None))
        self.assertNotEqual(final_hash("c", None), final_hash("d", 20))

    def test_many_matches_run_at_once_in_both_pacings(self):
        self.serve("--ticks", 60, "--tick-rate", 200)
        self.client("match", "create", "m0", "--pacing", "lockstep").wait()
        pairs = [[self.bot(match=f"m{number}") for _ in range(2)] for number in range(4)]
        for first, second in pairs:
            self.assertEqual(essence(first.result()), essence(second.result()))
            self.assertEqual(
                essence(self.verify(self.recordings / first.result()["recording"])), essence(first.result())
            )

    def test_an_uploaded_mission_and_its_settings_reach_every_player(self):
        self.serve()
        self.sortie("mission", "new", "mine.json").wait()
        settings = [
            "--rules",
            "classic",
            "--seed",
            7,
            "--ticks",
            80,
            "--seats",
            3,
            "--bots",
            1,
            "--pacing",
            "lockstep",
        ]
        made = self.client("match", "create", "m", "--mission", "mine.json", *settings, "--json").result()
        (self.folder / "mine.json").unlink()
        self.assertEqual(
            (made["rules"], made["seed"], made["seats"], made["phase"]), ("classic", 7, 3, "lobby")
        )
        self.assertEqual([place["occupant"] for place in made["places"]], ["nobody", "nobody", "bot"])
        self.assertEqual(self.roster()["id"], made["id"])
        for bot in [self.bot(), self.bot()]:
            self.assertEqual(essence(bot.result()), essence(self.verify()))

    def test_each_invalid_setting_gets_a_named_error_and_a_valid_match_can_still_be_made(self):
        self.serve()
        for request, cause in [
            ({"seats": 65}, "seats"), ({"seats": 0}, "seats"), ({"bots": 3, "seats": 2}, "bots"),
            ({"rules": "unfair"}, "rules"), ({"mode": "solo"}, "mode"), ({"goal": "fun"}, "goal"),
            ({"skill": "divine"}, "skill"), ({"ticks": -1}, "time_limit"), ({"lives": 5000}, "lives"),
            ({"level": 99}, "level"), ({"tick_rate": float("nan")}, "tick rate"), ({"pacing": 9}, "pacing"),
            ({"switches": {"nothing": True}}, "switch"), ({"mission": "nowhere"}, "nowhere"),
            ({"files": [{"name": "x.json", "contents": b" " * 100_000 + b"\n{"}]}, "x.json:2"),
        ]:  # fmt: skip
            with self.subTest(cause):
                visitor = self.wire().hello(role=wire.ROLE_VISITOR)
                whole = wire.Envelope(create_match=request).SerializeToString()
                for index, start in enumerate(range(0, len(whole), 60_000)):
                    visitor.send(
                        piece={"index": index, "total_bytes": len(whole), "data": whole[start:][:60_000]}
                    )
                error = visitor.next("error")
                self.assertEqual(error.code, wire.Error.INVALID)
                self.assertIn(cause, error.message)
        self.client("match", "create", "m").wait()
        self.assertIn("already a match", self.client("match", "create", "m").wait(2).err())

    def test_the_server_opens_no_file_that_a_client_names(self):
        self.serve()
        self.sortie("mission", "new", "mine.json").wait()
        visitor = self.wire().hello(role=wire.ROLE_VISITOR).send(create_match={"mission": "mine.json"})
        self.assertEqual(visitor.next("error").code, wire.Error.INVALID)

    def test_the_python_example_flies_in_both_pacings(self):
        self.serve("--ticks", 400, "--bots", 1, "--tick-rate", 400)
        self.client("match", "create", "lockstep", "--pacing", "lockstep").wait()
        for match in ("lockstep", "realtime"):
            command = [
                sys.executable,
                "-B",
                ROOT / "examples/fly.py",
                "--server",
                self.address,
                "--match",
                match,
            ]
            *events, last = Program(self, *command, env=os.environ | {"PYTHONPATH": GENERATED}).lines()
            (recording,) = self.recordings.glob(f"{match}-*.sortie")
            replayed = self.verify(recording)
            self.assertEqual(last, essence(replayed))
            wanted = self.sortie("replay", "events", recording, "--type", "kill,score").lines()
            self.assertEqual(
                [(each["tick"], each["type"]) for each in events],
                [(each["tick"], each["type"]) for each in wanted],
            )
            if match == "lockstep":
                self.assertEqual(replayed["seats"][0]["late_ticks"], 0)
                spawns = self.sortie("replay", "events", recording, "--type", "spawn", "--seat", 0).lines()
                self.assertIn("bomb", {each["kind"] for each in spawns})

    def test_a_finished_recording_is_listed_and_served_with_the_sha256_that_players_were_told(self):
        self.serve("--seats", 1, "--ticks", 50, "--pacing", "lockstep")
        told = self.bot(match="../up/\N{SMALL AIRPLANE}").result()
        self.wire().hello("unfinished").next("keyframe")
        until(lambda: len(list(self.recordings.glob("*.sortie"))) == 2)
        self.assertEqual(
            [each["name"] for each in self.client("recordings", "list", "--json").lines()],
            [told["recording"]],
        )

        self.client("recordings", "fetch", told["recording"], "--out", "copy.sortie").wait()
        self.assertEqual(
            hashlib.sha256((self.folder / "copy.sortie").read_bytes()).hexdigest(), told["sha256"]
        )
        self.assertIn(
            "exists", self.client("recordings", "fetch", told["recording"], "-o", "copy.sortie").wait(2).err()
        )
        (unfinished,) = self.recordings.glob("unfinished*.sortie")
        for name in (
            "../copy.sortie",
            self.folder / "copy.sortie",
            unfinished.name,
            f"{unfinished.name}.seats",
        ):
            self.assertIn(
                "no finished recording", self.client("recordings", "fetch", name, "-o", "x").wait(2).err()
            )
        self.assertFalse((self.folder / "x").exists())

    def test_a_long_recording_comes_in_parts(self):
        self.recordings.mkdir()
        long = self.recordings / "long.sortie"
        self.sortie("sim", "--bots", 8, "--ticks", 12_000, "--record", long).wait()
        self.assertGreater(long.stat().st_size, 65_536)
        self.serve()
        self.client("recordings", "fetch", long.name).wait()
        self.assertEqual((self.folder / long.name).read_bytes(), long.read_bytes())

    def test_host_names_work(self):
        self.serve("--seats", 1, "--ticks", 5, "--pacing", "lockstep", listen="localhost:0")
        self.assertEqual(self.bot().result()["ticks"], 5)

    @unittest.skipUnless(has_ipv6(), "this machine has no IPv6 loopback")
    def test_ipv6_works(self):
        self.serve("--seats", 1, "--ticks", 5, "--pacing", "lockstep", listen="[::1]:0")
        self.assertEqual(self.bot().result()["ticks"], 5)

    def test_what_keeps_a_program_from_starting_is_named(self):
        self.serve("--seats", 1)
        self.assertIn("in use", Program(self, BIN / "sortied", "--listen", self.address).wait(2).err())
        self.assertIn("port", Program(self, BIN / "sortied", "--listen", "127.0.0.1:99999").wait(2).err())
        self.wire().hello().next("welcome")
        self.assertIn("full", self.bot().wait(2).err())
        with socket.socket() as silent:
            silent.bind(("127.0.0.1", 0))
            self.address = "{}:{}".format(*silent.getsockname())
            self.assertIn("cannot reach", self.bot().wait(2).err())
