"""No library of the engine reaches outside it, and the checks that say so can fail."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from engine import impure_imports

LAYERS = Path(__file__).resolve().parents[2] / "cmake/layers.cmake"

# Each statement, and a part of the fault that it must cause.
PLANTED = {
    'std::ifstream("x");': "basic_ifstream",
    'std::filesystem::remove("x");': "std::filesystem::remove",
    'std::fopen("x", "r");': "imports fopen",
    "std::cout << 1;": "std::cout",
    "socket(0, 0, 0);": "imports socket",
    "std::chrono::system_clock::now();": "system_clock::now",
    "std::thread([] {}).join();": "std::thread",
    "std::mutex().lock();": "pthread_mutex_lock",
    "EVP_sha256();": "imports EVP_sha256",
    "sortie::disk::elsewhere();": "sortie::disk::elsewhere",
}
HEADERS = "chrono cstdio filesystem fstream iostream mutex thread openssl/evp.h sys/socket.h"


class TheEngine(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_imports_no_files_sockets_clock_threads_or_openssl(self):
        archives = [Path(each) for each in os.environ["SORTIE_ENGINE_ARCHIVES"].split(":")]
        # Generated code sets up its descriptors under a lock.
        generated = [each for each in archives if each.name == "libsortie_proto.a"]
        self.assertGreater(len(archives), len(generated))
        self.assertEqual(impure_imports([each for each in archives if each not in generated], generated), [])

    def test_the_check_catches_each(self):
        includes = "".join(f"#include <{header}>\n" for header in HEADERS.split())
        code = (
            f"{includes}namespace sortie::disk {{ void elsewhere(); }}\nvoid f() {{ {''.join(PLANTED)} }}\n"
        )
        (self.folder / "sample.cpp").write_text(code)
        subprocess.run(["g++", "-w", "-c", "sample.cpp"], cwd=self.folder, check=True)
        faults = "\n".join(impure_imports([self.folder / "sample.o"]))
        for statement, fault in PLANTED.items():
            with self.subTest(statement):
                self.assertIn(fault, faults)

    def test_the_build_refuses_a_link_to_anything_outside_it(self):
        script = self.folder / "link.cmake"
        start = f'cmake_minimum_required(VERSION 3.25)\ninclude("{LAYERS}")\n'
        for target in (
            "sortie_codec",
            "PkgConfig::zstd",
            "sortie_disk",
            "Threads::Threads",
            "OpenSSL::Crypto",
        ):
            script.write_text(f"{start}sortie_check_layers(recording {target})")
            done = subprocess.run(["cmake", "-P", script], capture_output=True, text=True, check=False)
            refused = done.returncode != 0 and f"may not link {target}" in " ".join(done.stderr.split())
            self.assertEqual(refused, target not in ("sortie_codec", "PkgConfig::zstd"), done.stderr)
