"""The committed sources, cloned, built, packaged and used far from the checkout."""

import json
import subprocess
import tempfile
from pathlib import Path

from programs import ROOT, Program, ServerTest, essence, until


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


class InstallTest(ServerTest):
    @classmethod
    def setUpClass(cls):
        cls.place = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        clone = cls.place / "clone"
        run("git", "clone", "--quiet", f"file://{ROOT}", clone)
        run("./run", "dist", cwd=clone)
        run("cmake", "--install", "build", "--prefix", cls.place / "prefix", cwd=clone)
        (clone / "build/dist").rename(cls.place / "dist")
        run("rm", "-rf", clone)

    def use(self, prefix, *settings):
        sortied, sortie = prefix / "bin/sortied", prefix / "bin/sortie"
        match = ("--listen", "127.0.0.1:0", "--ticks", 200, "--pacing", "lockstep")
        server = Program(self, sortied, *match, *settings)
        address = until(server.out).split()[2]
        bots = [Program(self, sortie, "bot", "--server", address, "--json") for _ in range(2)]
        results = [essence(bot.result()) for bot in bots]
        replayed = Program(self, sortie, "replay", "verify", self.recording(), "--json").result()
        self.assertEqual(results, [essence(replayed)] * 2)
        fuzz = "fuzz --mission depot --scenes --rules classic --runs 6 --out findings --json".split()
        self.assertTrue(json.loads(Program(self, sortie, *fuzz).wait(1).out().splitlines()[-1])["findings"])
        protos = prefix / "share/sortie/proto"
        run("protoc", "-I", protos, "-o", self.folder / "descriptors", "sortie/v1/wire.proto")

    def test_cmake_install(self):
        self.use(self.place / "prefix")

    def test_the_debian_package_and_its_unit(self):
        (package,) = self.place.glob("dist/*.deb")
        self.assertIn("libprotobuf", run("dpkg-deb", "--field", package, "Depends"))
        root = self.folder / "root"
        run("dpkg-deb", "--extract", package, root)
        self.use(root / "usr", "--config", root / "etc/sortie/sortied.json")
        unit = root / "usr/lib/systemd/system/sortied.service"
        unit.write_text(unit.read_text().replace("ExecStart=", f"ExecStart={root}/usr/bin/"))
        self.assertEqual(run("systemd-analyze", "verify", unit, stderr=subprocess.STDOUT), "")

    def test_the_tarball_needs_no_library_of_the_host(self):
        (tarball,) = self.place.glob("dist/*.tar.gz")
        root = self.folder / "un packed"
        root.mkdir()
        run("tar", "-C", root, "--strip-components=1", "-xf", tarball)
        self.use(root)
        (loader,) = root.glob("lib/ld-*")
        for program in root.glob("libexec/*"):
            for line in run(loader, "--library-path", root / "lib", "--list", program).splitlines():
                self.assertTrue(str(root) in line or "vdso" in line, line)
