#!/usr/bin/env bash
# Installs the last commit from its git URL with cargo, npm and pip, outside the checkout, and has
# each recognise a simulated person. It compiles everything anew, which is too slow for .ci/run.
#
# Usage: scripts/check-install.sh [CARGO_INSTALL_FLAG...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/tools.sh
need_rust

checkout=$PWD
url=file://$PWD
commit=$(git rev-parse HEAD)
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"

say "cargo install"
cargo install --locked --git "$url" --rev "$commit" --root . "$@" cursorprint
bin/cursorprint simulate --people 12 --output people
bin/cursorprint train people --sessions '*3min' --output model.cpm
recording=people/simulated-03/session_1min.csv
bin/cursorprint identify $recording --model model.cpm --json >verdict.json
bin/cursorprint sample people/simulated-03/session_3min.csv --output enrolment.cps
bin/cursorprint sample $recording --output probe.cps

say "npm install"
echo '{ "private": true }' >package.json
npm install --no-audit --no-fund "git+$url#$commit"
node --input-type=module - <<'SCRIPT'
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Cursorprint } from 'cursorprint';
import { Matcher } from 'cursorprint/server';

const [, first] = readFileSync('verdict.json', 'utf8').match(/"candidates":\[\{"user":"(.*?)"/);
assert.equal(first, 'simulated-03');

assert.equal((await Cursorprint.load()).model.set, 'full');
const matcher = await Matcher.load({ model: readFileSync('model.cpm') });
const template = matcher.enrol(readFileSync('enrolment.cps'));
assert.ok(matcher.verify(readFileSync('probe.cps'), template).score > 0);
SCRIPT
say "pip install"
bash "$checkout/scripts/check-pip.sh"
say "All three installs work"
