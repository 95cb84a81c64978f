"""Has CMake build the package, as `./run python` does. $SORTIE_BUILD_DIR names a build to use again."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent.parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        build = Path(os.environ.get("SORTIE_BUILD_DIR", self.build_temp))
        settings = [
            "-DSORTIE_TESTS=OFF",
            "-DSORTIE_WEB=OFF",
            "-DSORTIE_PYTHON_PACKAGE=ON",
            f"-DPython_EXECUTABLE={sys.executable}",
        ]
        subprocess.run(["cmake", "-S", ROOT, "-B", build, "-G", "Ninja", *settings], check=True)
        subprocess.run(["cmake", "--build", build, "--target", "sortie-python"], check=True)
        shutil.copytree(
            build / "python/sortie",
            Path(self.build_lib) / "sortie",
            ignore=shutil.ignore_patterns("__pycache__"),
            dirs_exist_ok=True,
        )


setup(
    version=re.findall(r"project\(Sortie VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    packages=[],
    ext_modules=[Extension("sortie._engine", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
)
