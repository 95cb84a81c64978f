"""The package installs outside the checkout, from a wheel and from a git URL."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
USE = """
import sortie
from sortie.v1 import wire_pb2
world: sortie.World = sortie.World(seats=2)
world.step([world.bot_input(0), wire_pb2.KEY_GUN])
print(sortie.__file__, world.tick + 1)
"""


class InstallTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.call(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv")
        self.python = self.folder / "venv/bin/python"

    def call(self, *command, status=0, **variables):
        environment = {**os.environ, "PYTHONPATH": "", **variables}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def pip(self, python, *arguments, **variables):
        self.call(python, "-m", "pip", *arguments, "--no-index", "--no-build-isolation", **variables)

    def assert_works_and_is_typed(self):
        (self.folder / "use.py").write_text(USE)
        self.assertRegex(self.call(self.python, "use.py"), f"^{self.folder}/venv/.* 2\n")
        (self.folder / "misuse.py").write_text("import sortie\nsortie.World().hash + 1\n")
        errors = self.call("mypy", "--python-executable", self.python, "misuse.py", status=1)
        self.assertRegex(errors, r'^misuse.py:2: error: Unsupported operand types for \+ \("str" and "int"\)')

    def test_from_a_wheel(self):
        self.pip(
            sys.executable, "wheel", "--no-deps", ROOT / "client-python", SORTIE_BUILD_DIR=str(ROOT / "build")
        )
        self.pip(self.python, "install", *self.folder.glob("sortie-*.whl"))
        self.assert_works_and_is_typed()

    def test_from_a_git_url(self):
        url = f"git+{ROOT.as_uri()}#subdirectory=client-python"
        self.pip(self.python, "install", url, CMAKE_BUILD_TYPE="Debug", CXXFLAGS="-g0")
        self.assert_works_and_is_typed()


if __name__ == "__main__":
    unittest.main()
