#!/usr/bin/env bash
# Builds, serves, tests and measures Cursorprint. See docs/development.md.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
source scripts/tools.sh
source scripts/steps.sh

usage() {
  cat <<'TEXT'
Usage: ./build.sh [COMMAND]

  build [STEP...]   Write dist/package/ and dist/site/ (the default).
                    Steps: package, lab, cohort, site; and cli and python, only if named
  serve [PORT]      Build, then serve the site on 127.0.0.1
  test [SUITE...]   Build, then run the suites native, wasm, e2e, scripts and python.
                    Named suites, also lint, size and release, run on the last build
  bench [ARG...]    Measure speed beside the peers

CURSORPRINT_DATA names a folder of public datasets, for serve, test and bench.
TEXT
}

# Runs PREFIX_NAME for each name, once all of them are known to exist.
run_each() {
  local prefix=$1 name
  shift
  for name; do
    declare -F "${prefix}_$name" >/dev/null || { usage >&2; fail "there is no '$name' to $prefix"; }
  done
  need_build_tools
  for name; do
    say "$prefix: $name"
    "${prefix}_$name"
  done
}

build() {
  if (($# == 0)); then
    need_build_tools
    # Side by side, since each has long stretches on one core. Unlike a background job, a
    # pipeline stops whole at Ctrl-C; nothing passes through it.
    run_each build package >&2 | run_each build lab cohort
    set -- site
  fi
  run_each build "$@"
}

command=${1:-build}
(($# == 0)) || shift
case $command in
  build) build "$@" ;;
  serve)
    build
    exec node --import tsx scripts/serve.ts "$@"
    ;;
  test)
    if (($# == 0)); then
      build
      set -- native wasm e2e scripts python
    fi
    run_each test "$@"
    ;;
  bench)
    need_build_tools
    need_browsers
    exec bash benches/run.sh "$@"
    ;;
  help | -h | --help) usage ;;
  *)
    usage >&2
    fail "there is no command '$command'"
    ;;
esac
