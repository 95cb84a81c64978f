#!/usr/bin/env bash
# Plays, replays and fuzzes a match with the real programs. Arguments go to sortied: ./run demo --mission depot
set -euo pipefail

bin=${SORTIE_BIN:-build/bin}
out=${SORTIE_DEMO_DIR:-build/demo}
mkdir -p "$out"
out=$(mktemp -d "$out/XXXX")

heading() { printf '\n== %s\n' "$*"; }

# Shows a command of the client, and runs it.
show() {
  echo "\$ sortie $*"
  "$bin/sortie" "$@"
}

# shellcheck disable=SC2046 # One word for each job.
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT

heading "1. A server, on a free port"
settings=(--listen 127.0.0.1:0 --record-dir "$out" --seats 4 --ticks 900 --pacing lockstep "$@")
echo "\$ sortied ${settings[*]}"
mkfifo "$out/banner"
"$bin/sortied" "${settings[@]}" >"$out/banner" 2>"$out/sortied.log" &
read -r banner <"$out/banner" || {
  cat "$out/sortied.log" >&2
  exit 2
}
rm "$out/banner"
echo "$banner"
match=(--server "${banner#listening on }" --match demo)

heading "2. Four bots, each a process that checks every tick, and a spectator"
bots=()
for name in Ada Bert Cleo Dov; do
  echo "\$ sortie bot ${match[*]} --name $name --seat ${#bots[@]} --json &"
  "$bin/sortie" bot "${match[@]}" --name "$name" --seat ${#bots[@]} --json >"$out/$name.json" 2>"$out/$name.log" &
  bots+=($!)
done
show watch "${match[@]}" --plain --type kill,end
for bot in "${bots[@]}"; do wait "$bot"; done

heading "3. The recording, played again from its inputs alone"
recording=$(echo "$out"/*.sortie)
show replay verify "$recording"
"$bin/sortie" replay verify "$recording" --json >"$out/replay.json"
hashes=$(grep -ho '"hash":"[0-9a-f]*"' "$out"/*.json | sort -u)
[[ $hashes != *$'\n'* ]] || {
  echo "The bots and the replay disagree: $hashes" >&2
  exit 1
}
echo "All four bots and the replay end on one hash."

heading "4. Does the order of collisions matter? Under the original games' rules it does"
show fuzz --mission depot --scenes --rules classic --runs 3 --seed 1 --out "$out/findings" || (($? == 1))

heading "5. Under the fair rules it must not"
show fuzz --mission depot --scenes --rules fair --runs 3 --seed 1 --out "$out/findings" |
  sed -n '1p; /under fair:/,$p'

heading "What to try next"
cat <<END
Fly against bots:       $bin/sortie play
Watch that match:       $bin/sortie replay play $recording
Host your own:          $bin/sortied --seats 4 --fill
  and join it:          $bin/sortie play --server localhost
Write a client:         examples/fly.py and docs/protocol.md
See all the commands:   $bin/sortie --help
END
