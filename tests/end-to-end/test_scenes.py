"""Scene files, from the first one written by hand to a folder of them in CI."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

SORTIE = Path(os.environ["SORTIE_BIN"]).resolve() / "sortie"
ROOT = Path(__file__).resolve().parents[2]
SUITE = ROOT / "tests/scene/suite"


def signatures(report):
    return [finding["signature"] for finding in report["findings"]]


class ScenesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def sortie(self, *arguments, status):
        done = subprocess.run(
            [SORTIE, *arguments], cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def report(self, *arguments, status):
        return json.loads(self.sortie(*arguments, "--json", status=status).stdout.splitlines()[-1])

    def test_the_scenes_in_the_manual_pass_and_have_a_choice_of_order(self):
        scenes = re.findall(r"```json\n(.*?)```", (ROOT / "docs/scenes.md").read_text(), re.DOTALL)
        self.assertEqual(len(scenes), 2)
        for scene in scenes:
            (self.folder / "scene.json").write_text(scene)
            report = self.report("fuzz", "--scene", "scene.json", status=0)
            self.assertGreater(report["tally"]["contacts"], 0)
            self.assertEqual(report["tally"]["groups_sampled"], 0)

    def test_each_findings_scene_finds_it_again_and_is_clean_under_fair(self):
        classic = "fuzz --mission depot --scenes --rules classic --seed 1 --runs 24 --ticks 1"
        findings = self.report(*classic.split(), status=1)["findings"]
        self.assertGreater(len(findings), 3)
        for finding in findings:
            with self.subTest(finding["signature"]):
                again = ["fuzz", "--scene", finding["scene"], "--no-save"]
                self.assertIn(finding["signature"], signatures(self.report(*again, status=1)))
                self.sortie(*again, "--rules", "fair", status=0)

    def test_a_tick_of_a_recording_becomes_a_scene(self):
        self.sortie("sim", "--bots", "4", "--ticks", "200", "--record", "match.sortie", status=0)
        self.sortie("replay", "state", "match.sortie", "--tick", "150", "--scene", "tick.json", status=0)
        self.assertEqual(json.loads((self.folder / "tick.json").read_text())["state"]["tick"], 150)
        self.assertEqual(self.report("fuzz", "--scene", "tick.json", status=0)["tally"]["ticks"], 1)
        refusal = self.sortie("replay", "state", "match.sortie", "--scene", "match.sortie", status=2)
        self.assertIn("would replace", refusal.stderr)
        self.sortie("replay", "verify", "match.sortie", status=0)

    def test_a_folder_is_a_suite_in_which_only_the_wrong_scene_fails(self):
        shutil.copytree(SUITE, self.folder / "suite")
        self.sortie("fuzz", "--scene", "suite", status=0)
        (self.folder / "suite/wrong.json").write_text('{"version": 1,\n"expect": {"scores": [0, 7]}}')
        done = self.sortie("fuzz", "--scene", "suite", "--junit", "scenes.xml", status=1)
        self.assertIn("wrong.json:2: expected the scores [0, 7]", done.stdout)
        cases = list(ElementTree.parse(self.folder / "scenes.xml").iter("testcase"))
        self.assertEqual(len(cases), len(list((self.folder / "suite").iterdir())))
        failed = [case.get("name") for case in cases if case.find("failure") is not None]
        self.assertEqual(failed, ["suite/wrong.json"])

    def test_bad_input_is_named(self):
        (self.folder / "empty").mkdir()
        (self.folder / "typo.json").write_text('{"version": 1,\n"things": [{"kind": "bom", "x": 1}]}')
        for arguments, cause in [
            (["typo.json"], 'typo.json:2: unknown kind "bom" (did you mean "bomb"?)'),
            (["missing.json"], "missing.json"),
            (["empty"], "there is no scene in this folder"),
            ([SUITE, "--mission", "depot"], "its own mission"),
            ([SUITE, "--exhaust", "2"], "its own mission"),
            ([SUITE, "--runs", "2"], "each scene is one run"),
        ]:
            with self.subTest(arguments):
                self.assertIn(cause, self.sortie("fuzz", "--scene", *arguments, status=2).stderr)
