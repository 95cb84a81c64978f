#!/usr/bin/env bash
# embed.sh installed|subdirectory SOURCE_DIR BUILD_DIR
#
# Builds examples/embed away from the tree, and expects it to play the match that `sortie sim` does. From the
# installed package it also links the whole engine into a shared object, and plays a golden recording through it.
set -euo pipefail

way=$1 source=$2 build=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# project FOLDER OPTION...
project() {
  cp -r "$source/$1" .
  cmake -S "${1##*/}" -B "${1##*/}/build" -G Ninja "${@:2}"
  cmake --build "${1##*/}/build" --parallel 2
}

if [[ $way == installed ]]; then
  cmake --install "$build" --component development --prefix elsewhere >/dev/null
  mv elsewhere prefix
  project examples/embed "-DCMAKE_PREFIX_PATH=$work/prefix"
  project tests/embedding/module "-DCMAKE_PREFIX_PATH=$work/prefix"
  golden=("$source"/tests/golden/v1/*.sortie)
  played=$(module/build/play <"${golden[0]}")
  "$build/bin/sortie" replay verify "${golden[0]}" --json | grep -qF "\"hash\":\"$played\""
else
  project examples/embed "-DSORTIE_SOURCE=$source" -DSORTIE_OPTIMIZE=-O0
fi
played=$(embed/build/duel)
"$build/bin/sortie" sim --ticks 600 --json | grep -qF "\"hash\":\"$played\""
