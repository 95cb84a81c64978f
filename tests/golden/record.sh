#!/usr/bin/env bash
# Records the golden files that a rules version (default: 1) does not have yet. See docs/recordings.md.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

folder=v${1:-1}
sortie=${SORTIE_BIN:-../../build/bin}/sortie
mkdir -p "$folder"

# record NAME SIM_OPTION...
record() {
  local file=$folder/$1.sortie
  [[ -e $file ]] && return
  "$sortie" sim --record "$file" "${@:2}" >/dev/null
  echo "recorded tests/golden/$file"
}

if [[ $folder == v2 ]]; then
  for rules in fair classic; do
    record "objectives-$rules" --rules "$rules" --mission objectives.json --bots 4 --seed 1 --ticks 700
  done
  exit
fi

for rules in fair classic; do
  record "menagerie-$rules" --rules "$rules" --mission menagerie.json \
    --bots 6 --skill ace,veteran,novice --seed 1 --ticks 1300
  record "dogfight-$rules" --rules "$rules" --mission dogfight --bots 4 --seed 2 --goal survival --lives 2 --ticks 900
done
record armada-custom --mission armada --bots 64 --seed 3 --ticks 100 --switch hits_in_turn,chained_debris_seed
