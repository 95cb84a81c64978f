#!/bin/bash
# install.sh ORDERFUZZ_FOLDER
#
# Installs a copy of the folder, away from Sortie, and builds an example against the installed package. It is
# built without exceptions or RTTI, as many games are, and must print what the README shows.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$1" "$work/source"
cd "$work"

cmake -S source -B library -G Ninja
cmake --install library --prefix prefix
rm -r source/include
cmake -S source/examples -B examples -G Ninja "-DCMAKE_PREFIX_PATH=$work/prefix" \
  "-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti"
cmake --build examples --target orderfuzz_last_hit

from_failure_to_replay='/^orderfuzz: the outcome depends/,/ORDERFUZZ_REPLAY/p'
examples/orderfuzz_last_hit >printed
diff <(sed -n "$from_failure_to_replay" printed) <(sed -n "$from_failure_to_replay" source/README.md)
