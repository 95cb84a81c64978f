"""A sample from every group of the traces recorded from SDL Sopwith 2.9.0, Chocolate Doom and Cosmore.

The expected lines are those games' own output. The missions, sprites and inputs were generated for Sortie.
"""

import json
import lzma
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent
PROGRAM = Path(os.environ["SORTIE_BIN"]) / "sortie-conformance"


class Conformance(unittest.TestCase):
    def check(self, suite):
        with lzma.open(HERE / f"{suite}.jsonl.xz", "rt") as file:
            cases = [json.loads(line) for line in file]
        expected = {case["name"]: case.pop("expected") for case in cases}
        with tempfile.TemporaryDirectory() as folder:
            missions = Path(folder) / "missions"
            missions.mkdir()
            for packed in (HERE / "missions").iterdir():
                (missions / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
            questions = "".join(json.dumps(case) + "\n" for case in cases)
            output = subprocess.check_output([PROGRAM, suite, folder], input=questions, text=True)

        answers = {answer["name"]: answer["lines"] for answer in map(json.loads, output.splitlines())}
        self.assertEqual(list(answers), list(expected))
        for name, lines in expected.items():
            with self.subTest(name):
                for number, (want, got) in enumerate(zip(lines, answers[name], strict=True)):
                    self.assertEqual(want, got, f"line {number}")

    def test_sopwith(self):
        self.check("sopwith")

    def test_doom(self):
        self.check("doom")

    def test_cosmo(self):
        self.check("cosmo")
