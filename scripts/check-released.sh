#!/usr/bin/env bash
# Runs tests/released: the programs in $SORTIE_BIN against those of the released commit. These are taken from
# $SORTIE_RELEASED_BIN, or else built from git history, once, under build/released.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

commit=e9c1fb5
work=$PWD/build/released/$commit

need build test hosting
if [[ ! -d $work/source ]]; then
  git cat-file -e "$commit^{commit}" || fail "the released commit $commit is not in this clone: git fetch --unshallow"
  mkdir -p "$work/unpacking"
  git archive "$commit" | tar -x -C "$work/unpacking"
  mv "$work/unpacking" "$work/source"
fi
if [[ ! -v SORTIE_RELEASED_BIN ]]; then
  cmake -S "$work/source" -B "$work/build" -G Ninja --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Release -DSORTIE_OPTIMIZE=-O0 -DSORTIE_TESTS=OFF >/dev/null
  cmake --build "$work/build" --parallel "$(nproc)" --target sortied sortie
fi
[[ -v SORTIE_BIN ]] || ./run build

SORTIE_BIN=${SORTIE_BIN:-build/bin} SORTIE_RELEASED_BIN=${SORTIE_RELEASED_BIN:-$work/build/bin} \
  SORTIE_RELEASED_SOURCE=$work/source PYTHONPATH=tests/end-to-end:tests/released \
  exec /usr/bin/python3 -B -m unittest test_released
