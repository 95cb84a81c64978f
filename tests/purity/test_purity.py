"""server/engine/sim is pure, and the check that says so catches each kind of fault."""

import tempfile
import unittest
from pathlib import Path

from purity import faults_in_compiled, faults_in_text, sources_in

SIM = Path(__file__).resolve().parents[2] / "server" / "engine" / "sim"

# Each piece of code, and a part of the fault that it must cause.
PLANTED = {
    "int halve(int x) { return x * 0.5; }": "floating point in sortie::halve",
    "int root(int x) { return std::sqrt(x); }": "floating point in sortie::root",
    "inline int wide(int x) { return x * 1.5L; }": "floating point in sortie::wide",
    "auto now() { return std::chrono::steady_clock::now(); }": "steady_clock::now",
    "long seconds() { return std::time(nullptr); }": "imports time",
    'void say() { std::puts("hello"); }': "imports puts",
    'inline bool asked() { return std::getenv("X"); }': "imports getenv",
    "int dice() { return std::rand(); }": "imports rand",
    "void fork_off() { std::thread([] {}).join(); }": "imports std::thread",
    "int exported = 1;": "global sortie::exported",
    "static int hidden; int bump() { return ++hidden; }": "global sortie::hidden",
    "inline int next() { static int count; return ++count; }": "global sortie::next()::count",
    "struct S { static inline int member; int get() { return member; } };": "global sortie::S::member",
    "thread_local int each;": "global sortie::each",
}

PURE = """
constexpr const char* kNames[] = {"ox", "bird"};
std::optional<std::string> name(std::vector<int> ids) {
  std::sort(ids.begin(), ids.end());
  const auto shared = std::make_shared<const std::vector<int>>(ids);
  if (shared->empty()) throw std::invalid_argument("no ids");
  return kNames[shared->at(0)] + std::to_string(ids.size());
}
"""


def faults_in_sample(headers, code):
    includes = "".join(f"#include <{header}>\n" for header in headers.split())
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sample.h").write_text(f"{includes}namespace sortie {{\n{code}\n}}\n")
        return faults_in_compiled(Path(folder))


class TheSimulation(unittest.TestCase):
    maxDiff = None

    def test_is_pure_as_written(self):
        sources = sources_in(SIM)
        self.assertTrue(sources)
        self.assertEqual(
            [f"{path}:{fault}" for path in sources for fault in faults_in_text(path.read_text())], []
        )

    def test_is_pure_as_compiled(self):
        self.assertEqual(faults_in_compiled(SIM), [])


class TheCheck(unittest.TestCase):
    def test_catches_each_fault_in_compiled_code(self):
        faults = "\n".join(faults_in_sample("chrono cmath cstdio cstdlib ctime thread", "\n".join(PLANTED)))
        for code, fault in PLANTED.items():
            with self.subTest(code):
                self.assertIn(fault, faults)

    def test_allows_containers_constants_and_exceptions(self):
        self.assertEqual(faults_in_sample("algorithm memory optional stdexcept string vector", PURE), [])

    def test_catches_in_the_text_what_compiling_hides(self):
        for code, fault in {
            "constexpr int kHalf = 65'536 * .5;": "uses floating point",
            "constexpr int kMany = 1e6;": "uses floating point",
            "template <class T> T third(T x) { return double(x) / 3; }": "uses floating point",
            "std::atomic<int> count;": "uses threads",
            "auto cycles = __builtin_ia32_rdtsc();": "uses the machine",
            "auto built = __TIME__;": "uses the clock",
            "#include <unordered_map>": "includes <unordered_map>",
        }.items():
            with self.subTest(code):
                self.assertEqual(faults_in_text(f"/* one\ntwo */\n{code}"), [f"3: {fault}"])

    def test_reads_only_code(self):
        self.assertEqual(
            faults_in_text('auto v2 = f(0x1e5, p1.x, "1.5 float", \'"\');  // 16.16, no double'), []
        )
