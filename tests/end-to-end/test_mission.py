"""`sortie mission` as an author uses it, and its JSON Schema as an editor does."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
SORTIE = Path(os.environ["SORTIE_BIN"]).resolve() / "sortie"


def without_comments(text):
    return json.loads(re.sub(r'("(?:\\.|[^"\\])*")|//.*', lambda found: found[1] or "", text))


class MissionTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def mission(self, *arguments, status=0):
        done = subprocess.run(
            [SORTIE, "mission", *arguments], cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def test_a_new_mission_passes_its_check(self):
        self.mission("new", "mine.json")
        report = json.loads(self.mission("check", "mine.json", "--json").stdout)
        self.assertEqual(report, {"width": 1200, "seats": 2, "things": 16, "warnings": []})

    def test_no_file_is_ever_replaced(self):
        self.write("mine.json", "my work")
        self.assertIn("already exists", self.mission("new", "mine.json", status=2).stderr)
        refused = self.mission("convert", "depot", "--out", "mine.json", status=2)
        self.assertIn("already exists", refused.stderr)
        self.assertEqual((self.folder / "mine.json").read_text(), "my work")

    def test_a_mistake_is_named_with_its_line(self):
        self.write("bad.json", '{"version": 1,\n"things": [{"kind": "barel", "x": 600}]}')
        cause = 'unknown kind "barel" (did you mean "barrel"?)'
        done = self.mission("check", "bad.json", "--json", status=2)
        self.assertEqual(done.stderr, f"sortie: bad.json:2: {cause}\n")
        self.assertEqual(json.loads(done.stdout), {"error": {"file": "bad.json", "line": 2, "cause": cause}})

    def test_warnings_do_not_fail_a_check(self):
        self.write("odd.sop", "\nauthor: me")
        cause = 'skipped the unknown field "author"'
        self.assertEqual(self.mission("check", "odd.sop").stderr, f"odd.sop:2: warning: {cause}\n")
        report = json.loads(self.mission("check", "odd.sop", "--json").stdout)
        self.assertEqual(report["warnings"], [{"file": "odd.sop", "line": 2, "cause": cause}])

    def test_layers_convert_to_one_file(self):
        self.write("bird.sop", 'symbols { swbrdsym { 1: "# #" } }')
        self.mission("convert", "depot", "bird.sop", "--out", "both.json")
        text = (self.folder / "both.json").read_text()
        self.assertEqual(json.loads(text)["sprites"]["bird"], {"1": ["##"]})
        self.assertEqual(self.mission("convert", "both.json").stdout, text)

    def test_an_output_given_as_an_input_is_explained(self):
        self.assertIn("say --out", self.mission("convert", "depot", "copy.json", status=2).stderr)

    def test_the_lists_name_the_missions_and_kinds(self):
        def names(*options):
            return [
                json.loads(line)["name"]
                for line in self.mission("list", "--json", *options).stdout.splitlines()
            ]

        self.assertEqual(names(), "armada convoy depot dogfight flags frontier hill race siege".split())
        self.assertIn("walker", names("--kinds"))

    def validator(self):
        schema = json.loads(self.mission("schema").stdout)
        Draft202012Validator.check_schema(schema)
        return Draft202012Validator(schema)

    def test_the_schema_accepts_all_our_missions_and_examples(self):
        texts = [path.read_text() for path in (ROOT / "server/engine/mission/builtin").rglob("*.json")]
        texts.append(self.mission("convert", "depot", "--everything").stdout)
        for page in ("missions.md", "explosions.md"):
            texts += re.findall(r"```jsonc\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
        self.assertGreater(len(texts), 20)
        validator = self.validator()
        for text in texts:
            validator.validate(without_comments(text))

    def test_the_schema_and_the_reader_refuse_the_same_mistakes(self):
        validator = self.validator()
        for mistake in (
            {"version": 2},
            {"thngs": []},
            {"game": {"level": 17}},
            {"game": {"mode": "solo"}},
            {"things": [{"kind": "ox"}]},
            {"ground": [[10, 20, "jump"]]},
            {"switches": {"gravity": False}},
            {"sprites": {"ox": [["moo"]]}},
            {"kinds": {"walker": {"speed": 30.5}}},
            {"kinds": {"walker": {"name": "runner"}}},
            {"explosions": {"fern": {"cascade": {"rules": {"AB": "F"}}}}},
        ):
            with self.subTest(mistake):
                mission = {"version": 1} | mistake
                self.assertFalse(validator.is_valid(mission))
                self.mission("check", self.write("bad.json", json.dumps(mission)), status=2)
