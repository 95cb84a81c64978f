"""`sortie fuzz` as a mission's author and a CI job use it."""

import json
import shlex
import signal
import subprocess
from xml.etree import ElementTree

from offline import SORTIE, OfflineTest

SCENES = ["fuzz", "--mission", "depot", "--scenes"]
CLASSIC = [*SCENES, "--rules", "classic", "--seed", "1", "--runs", "24", "--ticks", "1"]


class FuzzTest(OfflineTest):
    def test_each_finding_has_recordings_that_differ_and_a_command_that_repeats_it(self):
        findings = self.report(*CLASSIC, "--out", "my findings", status=1)["findings"]
        self.assertGreater(len(findings), 3)
        for finding in findings:
            with self.subTest(finding["signature"]):
                natural = self.report("replay", "verify", finding["replay"], status=0)
                if finding["other_replay"]:
                    other = self.report("replay", "verify", finding["other_replay"], status=0)
                    self.assertNotEqual(natural["hash"], other["hash"])
                again = self.report(*shlex.split(finding["reproduce"])[1:], status=1)
                self.assertIn(finding["signature"], [each["signature"] for each in again["findings"]])
                cure = ",".join(f"{switch}=off" for switch in finding["cures"][0])
                cured = subprocess.run(
                    [SORTIE, *shlex.split(finding["reproduce"])[1:], "--switch", cure, "--full"],
                    cwd=self.folder,
                    capture_output=True,
                    text=True,
                    check=False,
                )
                self.assertIn("under custom", cured.stdout)
                self.assertNotIn(finding["signature"], cured.stdout)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["my findings"])

    def test_a_clean_run_says_what_it_proves(self):
        done = self.sortie(*SCENES, "--runs", "60", "--require", "plane,blast,plane+plane", status=0)
        self.assertRegex(done.stdout, r"\n  plane .*permuted: ")
        self.assertIn("No findings", done.stdout)
        report = json.loads((self.folder / "findings/report.json").read_text())
        kinds = len(report["campaign"]["kinds"])
        self.assertEqual(sum(map(len, report["coverage"]["pairs"].values())), kinds * (kinds + 1) // 2)

    def test_the_default_run_permutes_every_possible_pair(self):
        for mission in self.sortie("mission", "list", status=0).stdout.splitlines():
            with self.subTest(mission):
                report = self.report("fuzz", "--mission", mission.split()[0], "--scenes", status=0)
                pairs = report["coverage"]["pairs"]
                self.assertEqual(pairs["never_reached"] + pairs["only_seen"], [])
                self.assertIn("bomb+church", pairs["permuted"])
                self.assertIn("debris+church", pairs["impossible"])

    def test_exhaust_samples_nothing_and_says_what_it_covered(self):
        exhaust = ["fuzz", "--mission", "depot", "--exhaust", "2"]
        text = self.sortie(*exhaust, status=0).stdout
        self.assertRegex(text, r"(?s)Covered:.*up to 2 .*plane\s+\(whole, .*Outside it:.*No findings")
        whole = json.loads((self.folder / "findings/report.json").read_text())
        self.assertEqual(whole["tally"]["groups_sampled"], 0)
        for shard in "12":
            self.sortie(*exhaust, "--shard", f"{shard}/2", status=0)
        shards = [f"findings/report-{shard}-of-2.json" for shard in "12"]
        self.assertEqual(self.report("fuzz", "merge", *shards, status=0), whole)

    def test_exhaust_finds_classic_quirks_that_their_commands_repeat(self):
        findings = self.report("fuzz", "--exhaust", "2", "--rules", "classic", status=1)["findings"]
        (nudge,) = (each for each in findings if each["signature"] == "contacts/heavy/plane/trajectory")
        again = self.report(*shlex.split(nudge["reproduce"])[1:], status=1)
        self.assertIn(nudge["signature"], [each["signature"] for each in again["findings"]])

    def test_a_required_kind_that_was_never_permuted_fails_the_run(self):
        done = self.sortie("fuzz", "--runs", "1", "--ticks", "5", "--require", "boss", status=1)
        self.assertIn("never permuted: boss", done.stdout)

    def test_points_narrow_the_search(self):
        tally = self.report(*SCENES, "--runs", "20", "--points", "victims", status=0)["tally"]
        self.assertEqual([tally[point] for point in ("moves", "contacts", "detonations")], [0, 0, 0])
        self.assertGreater(tally["victims"], 0)

    def test_only_new_signatures_fail(self):
        self.sortie(*CLASSIC, "--known", "known.txt", "--write-known", status=0)
        self.sortie(*CLASSIC, "--known", "known.txt", status=0)
        dropped, *kept = (self.folder / "known.txt").read_text().splitlines()
        (self.folder / "known.txt").write_text("\n".join(kept))
        self.sortie(*CLASSIC, "--known", "known.txt", "--junit", "ci/fuzz.xml", status=1)
        cases = ElementTree.parse(self.folder / "ci/fuzz.xml").iter("testcase")
        self.assertEqual(
            [case.get("name") for case in cases if case.find("failure") is not None], dropped.split()[:1]
        )

    def run_shards(self):
        for shard in "123":
            subprocess.run(
                [SORTIE, *CLASSIC, "--shard", f"{shard}/3", "--out", shard],
                cwd=self.folder,
                capture_output=True,
                check=False,
            )
        return [f"{shard}/report-{shard}-of-3.json" for shard in "312"]

    def test_merged_shards_give_the_report_and_the_page_of_one_run(self):
        merged = self.report("fuzz", "merge", *self.run_shards(), "--html", status=1)
        self.sortie("replay", "verify", merged["findings"][0]["replay"], status=0)
        self.assertEqual(merged, self.report(*CLASSIC, "--jobs", "3", "--html", "one.html", status=1))
        page = (self.folder / "findings/report.html").read_bytes()
        self.assertTrue(page.lower().startswith(b"<!doctype html>"))
        self.assertTrue(page == (self.folder / "one.html").read_bytes())

    def test_a_bare_html_does_not_take_a_shards_report_for_its_file(self):
        reports = self.run_shards()
        before = (self.folder / reports[0]).read_bytes()
        self.assertIn("not a page", self.sortie("fuzz", "merge", "--html", *reports, status=2).stderr)
        self.assertEqual((self.folder / reports[0]).read_bytes(), before)

    def test_a_recorded_match_is_examined_under_its_own_rules_or_others(self):
        match = ["sim", "--mission", "depot", "--bots", "6", "--ticks", "300", "--rules", "classic"]
        self.sortie(*match, "--record", "match.sortie", status=0)
        report = self.report("fuzz", "--replay", "match.sortie", status=1)
        self.assertEqual((report["campaign"]["rules"], report["tally"]["ticks"]), ("classic", 300))
        self.sortie("fuzz", "--replay", "match.sortie", "--rules", "fair", status=0)

    def test_time_ends_a_run_that_has_no_other_end(self):
        self.assertTrue(self.report(*SCENES, "--time", "0.2", status=0)["stopped"])

    def test_ctrl_c_keeps_what_was_found(self):
        endless = [SORTIE, *CLASSIC, "--runs", "1000000000", "--points", "detonations", "--jobs", "1"]
        with subprocess.Popen(
            endless, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as run:
            while ", 0 signatures" in run.stderr.readline():
                pass
            run.send_signal(signal.SIGINT)
            self.assertIn("stopped early", run.communicate()[0])
        self.assertEqual(run.returncode, 1)
        findings = json.loads((self.folder / "findings/report.json").read_text())["findings"]
        self.sortie("replay", "verify", findings[0]["replay"], status=0)

    def test_bad_input_is_named_before_any_work_is_done(self):
        (self.folder / "junk").write_text("junk\n")
        for arguments, cause in [
            (["--shard", "0/2"], "--shard takes I/N"),
            (["--exhaust", "0"], "--exhaust"),
            (["--exhaust", "2", "--runs", "5"], "cannot go with"),
            (["--points", "contcts"], "contacts"),
            (["--require", "barel"], 'did you mean "barrel"'),
            (["--known", "missing.txt"], "missing.txt: cannot read: No such file"),
            (["--known", "junk"], "junk:1: "),
            (["--write-known", "junk"], "junk:1: "),
            (["--write-known"], "needs a file"),
            (["--out", "junk/below"], "junk/below"),
            (["--replay", "junk"], "junk"),
            (["--replay", "junk", "--scenes"], "its own mission"),
            (["merge", "junk"], "junk: it is not a fuzz report"),
            (["--require", "ox", "merge", "junk"], "--require cannot come before `merge`"),
            (["--out", ""], "--out must be a path"),
        ]:
            with self.subTest(arguments):
                errors = self.sortie("fuzz", *arguments, status=2).stderr
                self.assertIn(cause, errors)
                self.assertNotIn("schedules", errors)
