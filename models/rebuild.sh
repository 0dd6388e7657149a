#!/usr/bin/env bash
# Rebuilds the shipped models and the defences' figures, byte for byte, from SapiMouse's people 1 to 96.
# Usage: models/rebuild.sh SAPIMOUSE_FOLDER
set -euo pipefail
data=${1:?usage: models/rebuild.sh SAPIMOUSE_FOLDER}
here=$(dirname "$0")
credit='SapiMouse (Antal, Fejér and Buza, SACI 2021): the 3-minute sessions of people 1 to 96'

cursorprint() { cargo run --quiet --release --manifest-path "$here/../Cargo.toml" -- "$@"; }

cursorprint train "$data" --sessions '*3min' --credit "$credit" -o "$here/sapimouse.cpm"
cursorprint train "$data" --sessions '*3min' --credit "$credit" --set paper -o "$here/sapimouse-paper.cpm"

# The page's chart of recognisability against cost.
separator='['
for defence in none coarse-clock kloak mousefaker shield-light shield shield-strong; do
  printf '%s\n' "$separator"
  cursorprint eval "$data" --defence $defence --json | tr -d '\n'
  separator=','
done >"$here/defences.json.new"
printf '\n]\n' >>"$here/defences.json.new"
mv "$here/defences.json.new" "$here/defences.json"
