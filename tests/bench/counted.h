// Marks the part of a benchmark whose instructions scripts/count_instructions.py counts.
#pragma once

#include <benchmark/benchmark.h>

namespace sortie::bench {

// Callgrind collects inside functions of this name, and nowhere else.
template <typename Work>
[[gnu::noinline]] void counted(Work&& work) {
  work();
  benchmark::ClobberMemory();
}

}  // namespace sortie::bench
