#!/usr/bin/env bash
# Builds the libFuzzer targets under ASan and UBSan, and runs them side by side from their seeds.
#
# Usage: scripts/libfuzzer.sh [SECONDS [TARGET...]]    By default 20 s of frames, match, json, sop and recording.
# The corpus, logs and any findings stay in build-libfuzzer/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

seconds=${1:-20}
targets=("${@:2}")
((${#targets[@]})) || targets=(frames match json sop recording)
work=build-libfuzzer
seeds=tests/libfuzzer/seeds

sow() {
  local file message=$work/message
  mkdir -p "$work"/corpus/{frames,match,json,sop,recording}
  for file in "$seeds"/frames/*.txtpb; do # Each is under 128 bytes, so its length is one byte.
    protoc -I proto --encode=sortie.v1.Envelope sortie/v1/wire.proto <"$file" >"$message"
    { printf '%b' "\\0$(printf %o "$(wc -c <"$message")")" && cat "$message"; } >"$work/corpus/frames/${file##*/}"
  done
  cp "$seeds"/match/* "$work/corpus/match"
  cp server/engine/mission/builtin/{starter.json,missions/*.json} tests/golden/*.json "$work/corpus/json"
  for file in tests/conformance/missions/*.sop.xz; do xz -dc "$file" >"$work/corpus/sop/$(basename "$file" .xz)"; done
  cp tests/golden/*/*.sortie "$work/corpus/recording"
}

# fuzz TARGET
fuzz() {
  local outcome=passed
  "$work/bin/sortie-libfuzzer" "--target=$1" "$work/corpus/$1" -max_total_time="$seconds" -max_len=32768 -timeout=120 \
    -len_control=100 -print_final_stats=1 -artifact_prefix="$work/$1-" >"$work/$1.log" 2>&1 || outcome=FAILED
  echo "$1: $outcome after $(awk '/^stat::number_of_executed_units/ { print $2 }' "$work/$1.log") inputs"
  [[ $outcome == passed ]] || { tail -n 40 "$work/$1.log" && return 1; }
}

need build test libfuzzer
cmake -S . -B "$work" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Debug \
  -DCMAKE_CXX_FLAGS_DEBUG=-gline-tables-only -DSORTIE_SANITIZE=fuzzer-no-link,address,undefined \
  -DCMAKE_COMPILE_WARNING_AS_ERROR=OFF -DSORTIE_WEB=OFF >/dev/null
cmake --build "$work" --parallel "${JOBS:-$(nproc)}" --target sortie-libfuzzer
sow

runs=()
for target in "${targets[@]}"; do
  fuzz "$target" &
  runs+=($!)
done
status=0
for run in "${runs[@]}"; do wait "$run" || status=1; done
exit "$status"
