#!/usr/bin/env bash
# Builds the libFuzzer targets under ASan and UBSan, runs them, and says how much of each parser they reach.
#
# Usage: scripts/libfuzzer.sh [SECONDS [TARGET...]]    By default 8 s of each target.
# A target's corpus, logs, annotated source and findings stay in build-libfuzzer/runs/TARGET/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

seconds=${1:-8}
jobs=${JOBS:-$(nproc)}
work=build-libfuzzer
program=$work/bin/sortie-libfuzzer

# The source whose lines are counted for each target.
engine=server/engine
declare -A parsers=(
  [frames]="$engine/wire/framing.cpp server/match/hello.cpp"
  [websocket]="server/host/http/@(enum_names|json_wire).cpp"
  [request]="server/match/request.cpp"
  [match]="server/match/*.cpp"
  [saved]="server/match/saving.cpp"
  [json]="$engine/mission/syntax/json_parse.cpp $engine/mission/json/@(definitions|map|mirror|objectives|reader|values).*
          $engine/sim/mission/validate*.cpp"
  [sop]="$engine/mission/syntax/yocton.cpp $engine/mission/sop/*.cpp"
  [scene]="server/scene/@(expect|forms|keys|parts|reader).*"
  [recording]="$engine/recording/@(playback|reader).cpp $engine/recording/format/@(chunk|run|snapshot).cpp"
  [snapshot]="$engine/sim/@(check_state|restore).cpp $engine/sim/mission/validate*.cpp"
  [zstd]="client-web/wasm/port/zstd/*"
  [protobuf]="client-web/wasm/port/protobuf/@(message|wire_format).cpp"
)
shopt -s extglob

# The search leaves out ASan's slowest checks: where memory came from, leaks, and use after return.
search() {
  local folder=$work/runs/$1 TIMEFORMAT='stat::cpu_seconds: %U %S'
  time ASAN_OPTIONS=malloc_context_size=0:detect_leaks=0:detect_stack_use_after_return=0:quarantine_size_mb=16 \
    LLVM_PROFILE_FILE=/dev/null "$program" "--target=$1" "$folder/corpus" -dict="$folder/dictionary" \
    -max_total_time="$seconds" -max_len=16384 -entropic_scale_per_exec_time=1 -detect_leaks=0 -timeout=60 \
    -print_funcs=0 -print_final_stats=1 -artifact_prefix="$folder/"
}

# Runs what the search kept once more, with every check, and counts the lines that it reaches.
replay() {
  local folder=$work/runs/$1
  LLVM_PROFILE_FILE=$folder/lines.profraw "$program" "--target=$1" "$folder/corpus" -runs=0 -artifact_prefix="$folder/"
}

# Writes the annotated source, and prints the share of lines.
measure() {
  local folder=$work/runs/$1
  # shellcheck disable=SC2206 # They are patterns.
  local arguments=("$program" -instr-profile="$folder/lines.profdata" -compilation-dir="$PWD" ${parsers[$1]})
  llvm-profdata-19 merge "$folder/lines.profraw" -o "$folder/lines.profdata"
  llvm-cov-19 show -show-instantiations=false "${arguments[@]}" >"$folder/lines.txt"
  llvm-cov-19 report "${arguments[@]}" | awk '$1 == "TOTAL" { print $10 " of " $8 " lines" }'
}

failed() {
  echo "FAILED, in $1:"
  tail -n 40 "$1"
  return 1
}

fuzz() {
  local folder=$work/runs/$1
  search "$1" >"$folder/search.log" 2>&1 || failed "$folder/search.log" || return
  replay "$1" >"$folder/replay.log" 2>&1 || failed "$folder/replay.log" || return
  awk -v target="$1" -v lines="$(measure "$1")" '{ stat[$1] = $2 + $3 } END {
    inputs = stat["stat::number_of_executed_units:"]
    printf "%s: %d inputs, %d a CPU second, %.1f%% accepted, %s\n", target, inputs, inputs / stat["stat::cpu_seconds:"],
      100 * stat["stat::accepted_inputs:"] / inputs, lines }' "$folder/search.log"
}

need build test libfuzzer
cmake -S . -B "$work" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Debug \
  -DCMAKE_CXX_FLAGS_DEBUG="-gline-tables-only -fsanitize-ignorelist=$PWD/tests/libfuzzer/ignorelist.txt" \
  -DSORTIE_LIBFUZZER=ON -DSORTIE_SANITIZE=address,undefined -DSORTIE_OPTIMIZE=-O1 \
  -DCMAKE_COMPILE_WARNING_AS_ERROR=OFF -DSORTIE_WEB=OFF -DSORTIE_PYTHON_PACKAGE=OFF >/dev/null
cmake --build "$work" --parallel "$jobs" --target sortie-libfuzzer
all=$(LLVM_PROFILE_FILE=/dev/null "$program" --sow="$work/runs")
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets <<<"$all"

# lane FIRST: one core's share of the targets, in turn.
lane() {
  local index status=0
  for ((index = $1; index < ${#targets[@]}; index += jobs)); do fuzz "${targets[index]}" || status=1; done
  return "$status"
}

lanes=()
for ((first = 0; first < jobs; ++first)); do
  lane "$first" &
  lanes+=($!)
done
status=0
for each in "${lanes[@]}"; do wait "$each" || status=1; done
exit "$status"
