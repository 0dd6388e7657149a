#!/usr/bin/env bash
# Rebuilds the shipped models, byte for byte, from SapiMouse's people 1 to 96.
# Usage: models/rebuild.sh SAPIMOUSE_FOLDER
set -euo pipefail
data=${1:?usage: models/rebuild.sh SAPIMOUSE_FOLDER}
here=$(dirname "$0")
credit='SapiMouse (Antal, Fejér and Buza, SACI 2021): the 3-minute sessions of people 1 to 96'

cursorprint() { cargo run --quiet --release --manifest-path "$here/../Cargo.toml" -- "$@"; }

cursorprint train "$data" --sessions '*3min' --credit "$credit" -o "$here/sapimouse.cpm"
cursorprint train "$data" --sessions '*3min' --credit "$credit" --set paper -o "$here/sapimouse-paper.cpm"
