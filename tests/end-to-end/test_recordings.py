"""`sortie sim` and `sortie replay` as a script uses them."""

import csv
import hashlib
import json
import os
import resource
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

SORTIE = Path(os.environ["SORTIE_BIN"]).resolve() / "sortie"
MATCH = ["sim", "--mission", "depot", "--bots", "4", "--ticks", "1500", "--seed", "7", "--json"]


class RecordingsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        *self.events, self.result = self.lines(*MATCH, "--events", "--record", "a.sortie")
        self.bytes = (self.folder / "a.sortie").read_bytes()

    def sortie(self, *arguments, status=0, **options):
        done = subprocess.run(
            [SORTIE, *arguments], cwd=self.folder, capture_output=True, text=True, check=False, **options
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def lines(self, *arguments, **options):
        return [json.loads(line) for line in self.sortie(*arguments, **options).stdout.splitlines()]

    def replay(self, *arguments, status=0):
        (line,) = self.lines("replay", *arguments, "--json", status=status)
        return line

    def test_a_replay_gives_the_events_and_the_last_line_of_its_match(self):
        self.assertEqual(self.result["ticks"], 1500)
        self.assertRegex(self.result["hash"], "^[0-9a-f]{16}$")
        self.assertEqual(self.replay("verify", "a.sortie"), self.result)
        self.assertEqual(self.lines("replay", "events", "a.sortie"), self.events)
        self.assertEqual(self.replay("info", "a.sortie")["result"], self.result)
        self.assertEqual(self.replay("state", "a.sortie", "--tick", "1500")["hash"], self.result["hash"])
        self.assertEqual(sum(self.replay("stats", "a.sortie")["events"].values()), len(self.events))

    def test_the_same_options_give_the_same_file_and_others_do_not(self):
        self.sortie(*MATCH, "--record", "b.sortie")
        self.assertEqual((self.folder / "b.sortie").read_bytes(), self.bytes)
        self.assertTrue(self.replay("diff", "a.sortie", "b.sortie")["same"])
        self.sortie(*MATCH, "--skill", "veteran,novice", "--record", "c.sortie")
        found = self.replay("diff", "a.sortie", "c.sortie", status=1)
        self.assertIn(found["input"]["subject"], ["seat 1", "seat 3"])
        self.assertGreaterEqual(found["world"]["tick"], found["input"]["tick"])

    def test_the_players_and_teams_of_released_recordings_add_up_to_their_seats(self):
        golden = Path(__file__).resolve().parents[1] / "golden/v1"
        for line in [self.result, *self.lines("replay", "verify", golden, "--json")]:
            self.assertEqual(sum(player["score"] for player in line["players"]), sum(line["scores"]))
            self.assertEqual(
                {team["team"] for team in line["teams"]}, {seat["team"] for seat in line["seats"]}
            )
            self.assertEqual(
                {(each["bot"], each["ticks"]) for each in line["players"]}, {(True, line["ticks"])}
            )

    def test_standings_count_each_verified_match_once(self):
        (other,) = self.lines(*MATCH, "--skill", "veteran,novice", "--record", "b.sortie")
        (self.folder / "copy.sortie").write_bytes(self.bytes)
        self.sortie("replay", "cut", "a.sortie", "--to", "100")
        done = self.sortie("standings", ".", "--json")
        self.assertRegex(done.stderr, "(?s)a-0-100.sortie: it is a clip.*copy.sortie: its match is counted")
        league = json.loads(done.stdout)
        self.assertEqual(league["matches"], 2)
        self.assertEqual(len(league["players"]), 6)
        for row in league["players"]:
            flown = [
                each for each in self.result["players"] + other["players"] if each["name"] == row["name"]
            ]
            self.assertEqual(row["matches"], len(flown))
            for total, key in {
                "wins": "winner",
                "score": "score",
                "kills": "kills",
                "deaths": "deaths",
            }.items():
                self.assertEqual(row[total], sum(each[key] for each in flown))

        (self.folder / "cut.sortie").write_bytes(self.bytes[:-100])
        done = self.sortie("standings", "a.sortie", "b.sortie", "cut.sortie", "--csv", status=1)
        self.assertIn("left out cut.sortie: cut short", done.stderr)
        rows = [(row["name"], int(row["score"])) for row in csv.DictReader(done.stdout.splitlines())]
        self.assertEqual(rows, [(row["name"], row["score"]) for row in league["players"]])
        self.assertIn(
            "Standings after 1 match\n", self.sortie("standings", "a.sortie", "none", status=2).stdout
        )

    def test_filters_select_events(self):
        def involves(event, seat):
            return seat in [event.get("seat"), event.get("other_seat"), *event.get("blame", [])]

        filters = {
            "--type kill,score": lambda event: event["type"] in ["kill", "score"],
            "--from 1300 --to 1400": lambda event: 1300 <= event["tick"] <= 1400,
            "--seat 2 --type collision": lambda event: event["type"] == "collision" and involves(event, 2),
            "--thing 3": lambda event: 3 in [event.get("thing"), event.get("other")],
            "--thing BOMB": lambda event: "bomb" in [event.get("kind"), event.get("other_kind")],
        }
        for options, passes in filters.items():
            with self.subTest(options):
                wanted = list(filter(passes, self.events))
                self.assertTrue(wanted)
                self.assertEqual(self.lines("replay", "events", "a.sortie", *options.split()), wanted)

    def test_why_explains_a_score(self):
        score = next(event for event in self.events if event.get("credit") == "blamed")
        found = self.replay("why", "a.sortie", score["causes"][0])
        self.assertEqual(found["event"]["type"], "kill")
        self.assertIn(score["id"], [credit["id"] for credit in found["credits"]])
        self.assertIn(score["seat"], [seat["seat"] for seat in found["seats"] if seat["blamed"]])

    def test_a_clip_and_a_rerun_verify(self):
        self.replay("cut", "a.sortie", "--from", "700", "--out", "clip.sortie")
        self.assertEqual(self.replay("verify", "clip.sortie"), self.result | {"from_snapshot": 700})
        self.assertIsNone(self.replay("rerun", "a.sortie", "--rules", "fair")["first_difference"])
        classic = self.replay("rerun", "a.sortie", "--rules", "classic", "--record", "c.sortie", status=1)
        self.assertEqual(self.replay("verify", "c.sortie")["hash"], classic["hash"])

    def test_one_bad_file_among_many_is_named_and_the_rest_are_verified(self):
        flipped = bytearray(self.bytes)
        flipped[-400] ^= 1
        (self.folder / "b.sortie").write_bytes(flipped)
        (self.folder / "c.sortie").write_bytes(self.bytes)
        good, bad, also_good = self.lines("replay", "verify", ".", "--jobs", "3", "--json", status=1)
        self.assertEqual([good["hash"], also_good["hash"]], [self.result["hash"]] * 2)
        self.assertEqual((bad["file"], bad["flaw"]["kind"]), ("./b.sortie", "damaged"))
        self.assertIn("error", self.lines("replay", "verify", "a.sortie", "none", "--json", status=2)[1])

    def test_a_referee_can_check_the_sha256(self):
        digest = hashlib.sha256(self.bytes).hexdigest()
        self.assertEqual(self.replay("info", "a.sortie")["sha256"], digest)
        self.replay("verify", "a.sortie", "--sha256", digest.upper())
        self.assertFalse(self.replay("verify", "a.sortie", "--sha256", "0" * 64, status=1)["sha256_matches"])

    def stop_a_match(self, name, how):
        command = [SORTIE, "sim", "--ticks", "0", "--events", "--json", "--record", name]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE) as process:
            while json.loads(process.stdout.readline())["tick"] < 700:
                pass
            process.send_signal(how)
            return process.stdout.read()

    def test_an_interrupt_closes_the_file_and_a_kill_leaves_it_unfinished(self):
        last_line = self.stop_a_match("stopped.sortie", signal.SIGINT).splitlines()[-1]
        self.assertEqual(self.replay("verify", "stopped.sortie"), json.loads(last_line))
        self.stop_a_match("killed.sortie", signal.SIGKILL)
        found = self.replay("verify", "killed.sortie")
        self.assertFalse(found["finished"])
        self.assertGreaterEqual(found["ticks"], 600)

    def test_a_full_disk_is_reported_and_the_match_goes_on(self):
        def shrink_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (len(self.bytes) - 500,) * 2)

        done = self.sortie(*MATCH, "--record", "full.sortie", status=2, preexec_fn=shrink_disk)
        self.assertIn("full.sortie: cannot write", done.stderr)
        self.assertEqual(json.loads(done.stdout), self.result)
        self.assertGreater(self.replay("verify", "full.sortie", status=1)["ticks"], 0)

    def test_mistakes_are_named(self):
        mistakes = {
            "sim --record a.sortie": "already exists",
            "sim --record none/a.sortie": "No such file",
            "sim --bots 2 --skill ace,ace,ace": "--bots is 2",
            "replay cut a.sortie --out a.sortie": "already exists",
            "replay cut a.sortie --from 9 --to 3": "--from 9 is after --to 3",
            "replay state a.sortie --tick 1501": "runs from tick 0 to 1500",
            "replay events a.sortie --type colision": 'did you mean "collision"?',
            "replay events a.sortie --thing barel": 'did you mean "barrel"?',
            "replay events a.sortie --seat 4": "seats 0 to 3",
            "replay why a.sortie kill": "an id such as",
            "replay why a.sortie 0:99": "no event 0:99",
            "replay rerun a.sortie": "--rules",
            "replay verify a.sortie --sha256 c0ffee": "64 hexadecimal digits",
        }
        for command, cause in mistakes.items():
            with self.subTest(command):
                self.assertIn(cause, self.sortie(*command.split(), status=2).stderr)
        self.assertEqual((self.folder / "a.sortie").read_bytes(), self.bytes)
