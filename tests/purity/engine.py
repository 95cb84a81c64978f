"""Finds files, sockets, clocks, threads and OpenSSL in built libraries, by the symbols that they import.

The rest of the engine is allowed more than the simulation: floating point, constants that are built once,
and the libraries that cmake/layers.cmake names.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from purity import output_of

# A C function is refused unless it is here. Protobuf's headers set up their tables with pthread_once.
ALLOWED_C = re.compile(
    r"""(__)?(mem(chr|cmp|cpy|move|set) | bcmp | str(n?len|n?cmp|chr) | v?snprintf)(_chk)?
    | (__isoc23_)?strto\w+ | pthread_once | __once_proxy
    | l{0,2}(abs|round|rint)f? | (pow|ldexp|frexp|floor|ceil|trunc|sqrt|fabs|fmod|log|log10|exp|exp2|nan)f?
    | localeconv | __errno_location | malloc | calloc | realloc | free | abort | ZSTD_\w+ | utf8proc_\w+
    | __cxa_\w+ | _Unwind_Resume | __gxx_personality_v0 | __dynamic_cast | __dso_handle | __tls_get_addr
    | __assert_fail | __stack_chk_\w+ | _GLOBAL_OFFSET_TABLE_ | __libc_single_threaded | __aarch64_\w+
    | __(popcount|clz|ctz|u?div|u?mod)[dt]i[23] | __(asan|tsan|ubsan|sanitizer|sancov|start_|stop_)_\w+""",
    re.VERBOSE,
)

# A C++ one is allowed unless it is here. What Sortie's own code imports must be defined among the libraries.
FORBIDDEN_CXX = re.compile(
    r"""^sortie:: | \bboost:: | \bspdlog:: | \bfmt::\w+::v?print | google::protobuf::io::File
    | FileDescriptor\(int
    | \bstd::(filesystem | basic_(i|o)?fstream | basic_filebuf | w?c(in|out|err|log)\b | random_device
             | chrono::.*clock::now | j?thread | condition_variable | __future_base)""",
    re.VERBOSE,
)


def symbols(which: str, archive: Path) -> set[str]:
    return set(output_of("nm", which, "--extern-only", "--format=just-symbols", "--quiet", archive))


def impure_imports(archives: Sequence[Path], trusted: Sequence[Path] = ()) -> list[str]:
    """What `archives` take from outside themselves and `trusted`, and may not."""
    defined = set().union(*(symbols("--defined-only", each) for each in [*archives, *trusted]))
    faults = []
    for archive in archives:
        imports = sorted(symbols("--undefined-only", archive) - defined)
        for raw, name in zip(imports, output_of("c++filt", *imports) if imports else [], strict=True):
            if FORBIDDEN_CXX.search(name) if raw.startswith("_Z") else not ALLOWED_C.fullmatch(name):
                faults.append(f"{archive.name} imports {name}")
    return faults
