#!/usr/bin/env bash
# Measures each job beside its peers, and prints the ratios. See docs/speed.md.
#
# Usage: ./build.sh bench [NAME...], with names from ALL below
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/tools.sh

ALL=(paper python search visit verdict server guard calls)
VENV=$CACHE/bench-python
CURSORPRINT=${CARGO_TARGET_DIR:-target}/release/cursorprint
# What both sides of a row read, and every measurement, a JSON object on each line.
OUT=$PWD/pkg/bench
RESULTS=$OUT/results.jsonl

need_python() { python_environment "$VENV" benches/requirements.txt; }

# Every side gets one thread, and OpenBLAS chooses its own kernels.
export RAYON_NUM_THREADS=1 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
unset OPENBLAS_CORETYPE OPENBLAS_L2_SIZE

native() { cargo bench --quiet --locked --bench native -- "$@"; }
python() { "$VENV/bin/python" "$@"; }

# Our rounds are over in a moment, which may be a bad one. So they run before and after the peer's.
around_peer() {
  native "$@"
  python benches/peers.py "$@"
  native "$@"
}

# Runs a command on the paper's table, where there is one.
with_events() {
  local file
  for file in "${CURSORPRINT_DATA:-}"/{paper-schema,paper}/mouse.parquet; do
    [[ ${CURSORPRINT_DATA:-} && -e $file ]] || continue
    "$@" "$file"
    return
  done
  say "Skipped: CURSORPRINT_DATA has no paper/mouse.parquet"
}

bench_paper() {
  with_events around_peer paper
}

bench_search() {
  native search "$OUT"
  python benches/peers.py search "$OUT"
}

bench_verdict() {
  tsx benches/browser/verdict.ts
}

bench_visit() {
  tsx benches/browser/main-thread.ts
}

bench_server() {
  tsx benches/node/verification.ts
}

bench_python() {
  with_events python benches/package.py
}

bench_calls() {
  local inputs=$OUT/calls recordings
  mkdir "$inputs"
  native accounts "$inputs"
  "$CURSORPRINT" simulate --seed 7 --people 1 --seconds 60,3600 -o "$inputs/sessions" >&2
  for recordings in 40 4000; do
    "$CURSORPRINT" simulate --seed 7 --people $((recordings / 2)) --seconds 40,20 \
      -o "$inputs/$recordings-recordings" >&2
  done
  tsx benches/calls/page.ts "$inputs"
  tsx benches/calls/server.ts "$inputs"
  RAYON_NUM_THREADS=0 python benches/calls/native.py "$inputs" "$CURSORPRINT"
}

# It prints its own table.
bench_guard() {
  RAYON_NUM_THREADS=0 native guard "$OUT"
}

(($#)) || set -- "${ALL[@]}"
for name; do
  declare -F "bench_$name" >/dev/null || fail "there is no benchmark '$name'; choose from: ${ALL[*]}"
done

# Everything is built first, so that no compiler runs beside a measurement.
need_python
if [[ $* =~ verdict|visit|server|calls ]]; then
  # Without real data, the page's simulated people stand in.
  if [[ -d ${CURSORPRINT_DATA:-}/sapimouse ]]; then ./build.sh build package; else ./build.sh build; fi
fi

if [[ $* =~ python|calls ]]; then
  python -m pip install --quiet --disable-pip-version-check --force-reinstall --no-deps .
fi
# Last, because pip builds the library with other features, under the same name.
cargo bench --locked --bench native --no-run

rm -rf "$OUT"
mkdir -p "$OUT"
for name; do
  say "bench: $name"
  "bench_$name" >>"$RESULTS"
done
python benches/table.py "$RESULTS"
