#!/usr/bin/env bash
# The checks of the Python package that need more than Debian's packages, or minutes.
#
# Usage: scripts/check-python.sh gymnasium   The environments with Gymnasium, and so under NumPy 2
#        scripts/check-python.sh examples    That both win 60 of 100 duels
#        scripts/check-python.sh install     From a wheel and from a git URL
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

case ${1:-} in
  gymnasium)
    need_conda gymnasium python=3.11 gymnasium tqdm
    export PYTHONPATH=build/python:tests/client-python
    .tools/gymnasium/bin/python -c 'import gymnasium' # Its test would be skipped.
    exec .tools/gymnasium/bin/python -B -m unittest test_environments
    ;;
  examples)
    ./run python
    PYTHONPATH=build/python exec /usr/bin/python3 -B tests/client-python/check_examples.py
    ;;
  install)
    need build python wheel
    exec /usr/bin/python3 -B tests/client-python/check_install.py
    ;;
  *)
    fail "usage: $0 gymnasium|examples|install"
    ;;
esac
