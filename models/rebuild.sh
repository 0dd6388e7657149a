#!/usr/bin/env bash
# Rebuilds the shipped models and the defences' figures, byte for byte.
# Usage: models/rebuild.sh DATA_FOLDER, which holds sapimouse/ (people 1 to 96), tasks.tar.xz and sites.tar.xz
set -euo pipefail
root=${1:?usage: models/rebuild.sh DATA_FOLDER}
data=$root/sapimouse
here=$(dirname "$0")
tasks=$(mktemp -d)
trap 'rm -rf "$tasks"' EXIT
for archive in tasks sites; do tar -xf "$root/$archive.tar.xz" -C "$tasks" --strip-components 1; done

people='SapiMouse (Antal, Fejér and Buza, SACI 2021): the 3-minute sessions of people 1 to 96'
background='Nnamoko, Barrowclough, Liptrott and Korkontzelos (Data in Brief 45:108728, 2022), AdSERP (SIGIR 2025), Balabit (Fülöp, Kovács, Kurics and Windhager-Pokol 2016) and the data of Mimic (Autodesk Research, ODC-BY 1.0)'

cursorprint() { cargo run --quiet --manifest-path "$here/../Cargo.toml" -- "$@"; }

# `pages` and the other sites have no licence, so they are measured on and never trained on.
cursorprint train "$data" --sessions '*3min' --reference --credit "$people. Background: $background" \
  --background "$tasks/form" --background "$tasks/search" --background "$tasks/desktop" \
  --background "$tasks/survey" -o "$here/sapimouse.cpm"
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
