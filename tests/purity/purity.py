"""Finds floating point, clocks, I/O, threads and mutable globals in a folder of C++.

The compiled code shows what is reached by any route, however it is spelt. The text shows what leaves no trace
there: constants that the compiler folds, templates, and atomics.
"""

import re
import subprocess
import tempfile
from pathlib import Path

ALLOWED_HEADERS = set(
    """algorithm array bit bitset cassert charconv climits compare concepts cstddef cstdint cstdlib cstring
    deque exception functional initializer_list iterator limits map memory numeric optional queue ranges set
    span stdexcept string string_view tuple type_traits utility variant vector xxhash.h""".split()
)

# All that the code may use from outside itself: memory, strings, containers and exceptions.
ALLOWED_IMPORTS = re.compile(
    r"""operator\ (new|delete).* | mem(chr|cmp|cpy|move|set) | str(len|cmp) | abs | __libc_single_threaded
    | __assert_fail | __stack_chk_(fail|guard) | __gxx_personality_v0 | _Unwind_Resume | std::terminate\(\)
    | __cxa_(\w+_exception|(begin|end)_catch|throw|rethrow|pure_virtual|throw_bad_array_new_length)
    | __(popcount|clz|ctz|u?div|u?mod)[dt]i[23] | __aarch64_ldadd4_acq_rel | std::nothrow
    | std::__throw_\w+\(.* | std::_Rb_tree_\w+\(.* | std::allocator<char>::.*
    | std::__cxx11::basic_string<char,.* | vtable\ for\ __cxxabiv1::.*
    | ((typeinfo|vtable)\ for\ )?std::(exception|bad_\w+|(logic|runtime|length|overflow|domain)_error
                                      |invalid_argument|out_of_range)(::.*)?""",
    re.VERBOSE,
)

WRITABLE_SECTIONS = {".data", ".bss", ".tdata", ".tbss"}

# Arithmetic, comparison and conversion on x86-64 (SSE and x87) and on AArch64.
FLOAT_INSTRUCTION = re.compile(
    r"v?((add|sub|mul|div|sqrt|min|max|u?comi)[sp][sd]|cvt\w+)|[su]cvtf|f(i?(ld|st)|add|sub|mul|div|cmp|cvt)\w*"
)

FORBIDDEN_TEXT = {
    "floating point": r"\b(float|double)(_t)?\b|(?<![\w.])(\d+\.\d*|\.\d+|\d+[eE][-+]?\d+|0[xX][\w.]+[pP])",
    "threads": r"\b(thread_local|atomic\w*|__atomic_\w+|__sync_\w+)\b",
    "the machine": r"\b(asm|__asm__|volatile|__builtin_ia32_\w+|__builtin_readcyclecounter)\b",
    "the clock": r"\b__(DATE|TIME|TIMESTAMP)__\b",
}

# Numbers are matched too, and kept, so that the quote in 1'000 opens no character literal.
NOT_CODE = re.compile(
    r"""(?P<number>\b\d[\w']*)|//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\2"|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'""", re.S
)


def sources_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".h", ".cpp"))


def faults_in_text(text: str) -> list[str]:
    code = NOT_CODE.sub(lambda match: match["number"] or " " + "\n" * match[0].count("\n"), text)
    faults = []
    for number, line in enumerate(code.splitlines(), 1):
        header = re.match(r"\s*#\s*include\s*<(.*)>", line)
        if header and header[1] not in ALLOWED_HEADERS:
            faults.append(f"{number}: includes <{header[1]}>")
        faults += [
            f"{number}: uses {what}" for what, words in FORBIDDEN_TEXT.items() if re.search(words, line)
        ]
    return faults


def output_of(*command: str | Path) -> list[str]:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def compile_library(folder: Path, scratch: Path) -> Path:
    """Compile every function, inline ones too, unoptimised; keep what the namespace sortie can reach."""
    unit, exports, library = scratch / "unit.cpp", scratch / "exports", scratch / "library.so"
    unit.write_text("".join(f'#include "{path}"\n' for path in sources_in(folder)))
    exports.write_text("{ global: *6sortie*; local: *; };")
    compiling = "-std=c++20 -w -O0 -fPIC -fkeep-inline-functions -ffunction-sections -fdata-sections".split()
    linking = ["-shared", "-nostdlib", f"-Wl,--gc-sections,--version-script={exports}"]
    output_of("g++", *compiling, "-DXXH_INLINE_ALL", f"-I{folder.parent}", *linking, unit, "-o", library)
    return library


def forbidden_imports(library: Path) -> list[str]:
    names = output_of("nm", "--dynamic", "--undefined-only", "--demangle", "--format=just-symbols", library)
    return [f"imports {name}" for name in names if not ALLOWED_IMPORTS.fullmatch(name)]


def mutable_globals(library: Path) -> list[str]:
    rows = [line.rsplit("|", 6) for line in output_of("nm", "--demangle", "--format=sysv", library)]
    names = [row[0].strip() for row in rows if row[-1] in WRITABLE_SECTIONS]
    return [f"has the mutable global {name}" for name in names if not name.startswith("DW.ref.")]


def floating_point(library: Path) -> list[str]:
    functions = set()
    function = ""
    for line in output_of("objdump", "--disassemble", "--demangle", "--no-show-raw-insn", library):
        if label := re.fullmatch(r"[0-9a-f]+ <(.*)>:", line):
            function = label[1]
        elif (step := re.match(r"\s*[0-9a-f]+:\s+(\w+)", line)) and FLOAT_INSTRUCTION.fullmatch(step[1]):
            functions.add(function)
    return [f"uses floating point in {name}" for name in sorted(functions)]


def faults_in_compiled(folder: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        library = compile_library(folder, Path(scratch))
        return forbidden_imports(library) + mutable_globals(library) + floating_point(library)
