# shellcheck shell=bash
# Runs the stages of a CI script, going on after one fails, and sums them up with their times.

summary=()
status=0

# stage COMMAND...
stage() {
  local start=$SECONDS outcome=passed
  echo "=== $*"
  "$@" || { outcome=FAILED status=1; }
  summary+=("$(printf '%s %4d s  %s' "$outcome" $((SECONDS - start)) "$*")")
  echo "=== ${summary[-1]}"
}

finish() {
  printf '\n'
  printf '%s\n' "${summary[@]}" "$SECONDS s in all"
  exit "$status"
}
