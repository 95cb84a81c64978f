"""The sources, as Git checks them out on Windows."""

import shutil
import subprocess

from programs import ROOT, ServerTest

SAMPLES = (
    "run",
    "scripts/packages.sh",
    "docker/Dockerfile",
    "server/engine/mission/builtin/starter.json",
    "tests/golden/v1/dogfight-fair.sortie",
)


class CheckoutTest(ServerTest):
    def git(self, *arguments):
        subprocess.run(["git", "-c", "core.autocrlf=true", *arguments], cwd=self.folder, check=True)

    def test_autocrlf_changes_no_byte(self):
        for name in (".gitattributes", *SAMPLES):
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.folder / name)
        self.git("init", "--quiet")
        self.git("add", ".")
        self.git("checkout-index", "--all", "--prefix=out/")
        for name in SAMPLES:
            self.assertEqual((self.folder / "out" / name).read_bytes(), (ROOT / name).read_bytes(), name)
