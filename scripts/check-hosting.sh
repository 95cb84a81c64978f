#!/usr/bin/env bash
# Runs the checks in tests/hosting, which need other programs or minutes, against the programs in $SORTIE_BIN.
#
# Usage: scripts/check-hosting.sh CHECK...    Of: engines, soak (for $SOAK_SECONDS, or 60), install.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

(($#)) || fail "name a check: engines, soak or install"
need build test hosting
[[ -v SORTIE_BIN ]] || ./run build
SORTIE_BIN=${SORTIE_BIN:-build/bin} PYTHONPATH=tests/end-to-end:tests/hosting \
  exec /usr/bin/python3 -B -m unittest "${@/#/test_}"
