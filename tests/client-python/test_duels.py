"""Policies on a server, and tournaments of policies and of programs."""

import os
import subprocess
import sys
import threading
import time

import sortie
from programs import BIN, ROOT, ServerTest, essence, until


def ace(world, seat):
    return world.bot_input(seat, "ace")


class OnlineTest(ServerTest):
    def test_a_policy_flies_a_private_match_over_tls_through_a_restart(self):
        subprocess.run(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test "
            "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem".split(),
            cwd=self.folder,
            check=True,
            capture_output=True,
        )
        settings = [
            "--bots",
            1,
            "--ticks",
            300,
            "--pacing",
            "lockstep",
            "--tls-cert",
            "cert.pem",
            "--tls-key",
            "key.pem",
        ]
        self.serve(*settings)
        restarts = []

        def restart():
            until(lambda: list(self.recordings.glob("*.seats")) and self.recording().stat().st_size > 1000)
            self.server.kill()
            self.serve(*settings, listen=self.address)

        def policy(world, seat):
            if world.tick == 100 and not restarts:
                restarts.append(threading.Thread(target=restart))
                restarts[0].start()
                restarts[0].join()
            return ace(world, seat)

        access = {"password": "sesame", "tls_ca": self.folder / "cert.pem"}
        result = sortie.play(policy, self.address, "m", name="Ann", **access)
        self.assertEqual((result["ticks"], result["seat"], len(restarts)), (300, 0, 1))
        self.assertEqual(essence(result), essence(self.verify()))

    def test_a_refusal_and_the_policys_own_error_are_raised(self):
        self.serve("--bots", 1, "--pacing", "lockstep")
        with self.assertRaises(ZeroDivisionError):
            sortie.play(lambda world, seat: 1 // (5 - world.tick), self.address, "m", password="sesame")
        with self.assertRaisesRegex(ConnectionError, "password"):
            sortie.play(ace, self.address, "m")

    def test_the_interpreter_exits_cleanly_under_threads_that_are_in_the_engine(self):
        self.serve("--bots", 1, "--pacing", "lockstep")
        program = (
            "import sys, threading, time, sortie\n"
            "env, flying = sortie.VectorEnv(16), threading.Semaphore(0)\n"
            "def train():\n"
            "    while True: env.bot_actions()\n"
            "def think(world, seat):\n"
            "    flying.release()\n"
            "    while True: time.sleep(0.0001)\n"
            "threading.Thread(target=train, daemon=True).start()\n"
            "threading.Thread(target=sortie.play, args=(think, sys.argv[1]), daemon=True).start()\n"
            "flying.acquire()\n"
        )
        subprocess.run([sys.executable, "-c", program, self.address], check=True, timeout=60)


class TournamentTest(ServerTest):
    def duel(self, *arguments):
        return self.sortie("duel", *arguments, "--json")

    def assert_same_duels(self, printed, results, *folders):
        first, second = printed["pilots"]
        self.assertEqual((first["wins"], second["wins"]), (results.wins, results.losses))
        self.assertEqual(first["interval"], list(results.interval))
        for path in results.recordings:
            ends = [
                self.verify(each) for each in (path, *(self.folder / name / path.name for name in folders))
            ]
            self.assertEqual(len({(end["ticks"], *end["scores"]) for end in ends}), 1)

    def test_built_in_pilots_fight_the_duels_of_the_command(self):
        results = sortie.duel("novice", "ace", 2, seed=5, losses=self.folder / "python")
        self.assertEqual((results.losses, len(results.recordings)), (2, 2))
        self.assertAlmostEqual(results.interval[1], 0.6576, 4)
        printed = self.duel("novice", "ace", "--duels", 2, "--seed", 5, "--losses", "command").result()
        self.assert_same_duels(printed, results, "command")

    def test_programs_fight_the_duels_of_policies(self):
        results = sortie.duel(
            lambda world, seat: world.bot_input(seat, "novice"), ace, 2, losses=self.folder / "python"
        )
        self.assertEqual(len(results.recordings), 2)
        bot = f"{BIN}/sortie bot --skill"
        for folder, opponent in (("one", "ace"), ("two", f"{bot} ace --server={{server}}")):
            printed = self.duel(f"{bot} novice", opponent, "--duels", 2, "--losses", folder).result()
            self.assert_same_duels(printed, results, folder)

    def test_a_policy_that_fails_loses_that_duel_and_no_more(self):
        failures = {
            "ZeroDivisionError": lambda: 1 // 0,
            "status -9": lambda: os.kill(os.getpid(), 9),
            "no keys for 2 s": lambda: time.sleep(60),
            "NoneType": lambda: None,
        }
        for cause, fail in failures.items():

            def policy(world, seat, fail=fail):
                return fail() if (seat, world.tick) == (1, 20) else ace(world, seat)

            results = sortie.duel(policy, "novice", 3, timeout=2, losses=self.folder / cause)
            self.assertEqual((results.wins, results.losses, len(results.forfeits)), (2, 1, 1))
            self.assertRegex(results.forfeits[0], f"(?s)^duel 1, the first policy: .*{cause}")
            self.assertEqual(len(sortie.Recording(results.recordings[0])), 20)

    def test_a_program_that_fails_loses_that_duel_and_no_more(self):
        (self.folder / "bot.py").write_text(
            "import sys, time, sortie\n"
            "def policy(world, seat):\n"
            "    if (seat, world.tick) == (1, 20): eval(sys.argv[1])\n"
            "    return world.bot_input(seat, 'ace')\n"
            "sortie.play(policy, sys.argv[3])\n"
        )
        for failure, cause in (("1/0", "left the match"), ("time.sleep(60)", "did not come in time")):
            duel = self.duel(f"{sys.executable} bot.py '{failure}'", "novice", "--duels", 2, "--timeout", 2)
            self.assertEqual(
                [(each["wins"], each["forfeits"]) for each in duel.result()["pilots"]], [(1, 1), (1, 0)]
            )
            self.assertRegex(duel.err(), f"^Duel 1: .*{cause}")
        never = self.duel("ace", "echo no such model >&2; exit 3;", "--duels", 2)
        self.assertEqual(never.result()["pilots"][0]["wins"], 2)
        self.assertIn("status 3 before it took its seat. It said: no such model", never.err())
        self.assertIn('did you mean "veteran"', self.duel("vetran", "ace").wait(2).err())

    def test_the_example_of_the_bare_protocol_can_duel(self):
        result = self.duel(f"{sys.executable} {ROOT}/examples/fly.py", "ace", "--duels", 1).result()
        self.assertEqual([(each["wins"], each["forfeits"]) for each in result["pilots"]], [(0, 0), (1, 0)])
