#!/usr/bin/env bash
# Shows that the golden recordings give the same hash, events and pilots' inputs on every tick with each compiler,
# optimisation and machine, WebAssembly included.
#
# Usage: scripts/check-portability.sh [PATTERN]    Only the builds whose name matches, such as wasm32 or 'gcc -O3'.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

pattern=${1:-}
work=$PWD/build/portability

# The simulation and pilots as one unit, and the one header that they need, apart from the host's other headers.
prepare() {
  rm -rf "$work"
  mkdir -p "$work/include"
  cp "$(pkg-config --variable=includedir libxxhash)/xxhash.h" "$work/include"
  find server/engine/{sim,pilot} tests/portability/driver.cpp -name '*.cpp' -printf '#include "%p"\n' |
    sort >"$work/unit.cpp"
  "${SORTIE_BIN:-build/bin}/sortie-transcribe" tests/golden/*/*.sortie >"$work/transcripts"
}

# check MACHINE COMPILER OPTIMISATION
check() {
  local triple=$1-linux-gnu driver=$work/$1-$2$3 compiler emulator=()
  if [[ $1 == wasm32 ]]; then
    compiler=(clang++-19 --target=wasm32-wasi "-Wl,-z,stack-size=1048576" tests/portability/wasm_throw.cpp)
    emulator=(node --no-warnings --experimental-wasi-unstable-preview1 tests/portability/run_wasi.mjs)
  else
    if [[ $2 == gcc ]]; then compiler=("$triple-g++"); else compiler=(clang++-19 "--target=$triple"); fi
    [[ $1 == "$(uname -m)" ]] || emulator=("qemu-${1/i686/i386}")
  fi
  "${compiler[@]}" -std=c++20 "$3" -static -Wno-psabi -DXXH_INLINE_ALL -I. -Iserver/engine -isystem "$work/include" \
    "$work/unit.cpp" -o "$driver" && "${emulator[@]}" "$driver" <"$work/transcripts"
}

need build test cross wasm
has node || need node
# With SORTIE_BIN set, the programs there are used as they are.
[[ -v SORTIE_BIN ]] || ./run test -R '^(golden_tests|portability)$'
prepare

checked=0
failed=0
for machine in x86_64 i686 aarch64 s390x wasm32; do
  for compiler in gcc clang; do
    for level in -O0 -O3; do
      [[ "$machine $compiler $level" == *"$pattern"* && "$machine $compiler" != "wasm32 gcc" ]] || continue
      printf '%-7s %-5s %s: ' "$machine" "$compiler" "$level"
      check "$machine" "$compiler" "$level" || failed=$((failed + 1))
      checked=$((checked + 1))
    done
  done
done

((checked > 0)) || fail "no build matches \"$pattern\""
echo "$((checked - failed)) of $checked builds agree, in $SECONDS s"
((failed == 0))
