"""Runs `sortie` to its end in a folder of its own, with no server."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SORTIE = Path(os.environ["SORTIE_BIN"]).resolve() / "sortie"


class OfflineTest(unittest.TestCase):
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
