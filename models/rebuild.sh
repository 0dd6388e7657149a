#!/usr/bin/env bash
# Rebuilds the shipped models and the defences' figures, byte for byte.
# Usage: models/rebuild.sh DATA_FOLDER, which holds sapimouse/ (people 1 to 96), and the archives balabit, tasks, sites and studies (.tar.xz)
set -euo pipefail
root=${1:?usage: models/rebuild.sh DATA_FOLDER}
data=$root/sapimouse
here=$(dirname "$0")
tasks=$(mktemp -d)
trap 'rm -rf "$tasks"' EXIT
for archive in balabit tasks sites studies; do tar -xf "$root/$archive.tar.xz" -C "$tasks" --strip-components 1; done

people='SapiMouse (Antal, Fejér and Buza, SACI 2021): the 3-minute sessions of people 1 to 96'
background='Nnamoko, Barrowclough, Liptrott and Korkontzelos (Data in Brief 45:108728, 2022), AdSERP (SIGIR 2025), nickduran/dynamical-NNS-passive (CC BY 4.0), Omniglot (Lake, Salakhutdinov and Tenenbaum, Science 350, 2015; MIT), potatchipsxp/MouseTracking (CC0), the data of Mimic (Autodesk Research, ODC-BY 1.0), Balabit (Fülöp, Kovács, Kurics and Windhager-Pokol 2016) and zeyus/PercAct-Class (MIT)'

cursorprint() { cargo run --quiet --manifest-path "$here/../Cargo.toml" -- "$@"; }

# The other datasets have no licence, or did not help. They are measured on and never trained on.
cursorprint train "$data" --sessions '*3min' --reference --credit "$people. Background: $background" \
  --background "$tasks/form" --background "$tasks/search" --background "$tasks/sentences" \
  --background "$tasks/letters" --background "$tasks/moles" --remote-background "$tasks/survey" \
  --remote-background "$tasks/training_files" --remote-background "$tasks/candy" -o "$here/sapimouse.cpm"
cursorprint train "$data" --sessions '*3min' --credit "$people" --set paper -o "$here/sapimouse-paper.cpm"

# The page's chart of recognisability against cost.
separator='['
for defence in none coarse-clock kloak mousefaker shield-light shield shield-strong; do
  printf '%s\n' "$separator"
  cursorprint eval "$data" --defence $defence --json | tr -d '\n'
  separator=','
done >"$here/defences.json.new"
printf '\n]\n' >>"$here/defences.json.new"
mv "$here/defences.json.new" "$here/defences.json"
