#!/usr/bin/env bash
# Fuzzes each named target, or all of them, for ten minutes.
# Needs `cargo install --locked cargo-fuzz`.
set -euo pipefail
cd "$(dirname "$0")/.."

cursorprint=${CURSORPRINT:-target/release/cursorprint}
[ -x "$cursorprint" ] || cargo build --release
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The targets add the checksum themselves, so their seeds are files without it.
unsealed() { head -c "$(($(wc -c <"$1") - 4))" "$1"; }

mkdir -p fuzz/corpus/{csv,json,zip,parquet,model,gallery,sample}
cp tests/inputs/*.{csv,tsv} fuzz/corpus/csv
cp tests/inputs/*.json fuzz/corpus/json
cp tests/inputs/*.parquet fuzz/corpus/parquet
git archive --format=zip -o fuzz/corpus/zip/inputs.zip HEAD tests/inputs/{pause,sentinel}.csv
"$cursorprint" simulate -o "$scratch/people" --people 3 --seconds 40
for set in paper full; do
  "$cursorprint" train "$scratch/people" --set "$set" -o "$scratch/$set"
  unsealed "$scratch/$set" >"fuzz/corpus/model/$set"
done
"$cursorprint" enrol "$scratch/people" --model "$scratch/full" -o "$scratch/gallery"
unsealed "$scratch/gallery" >fuzz/corpus/gallery/three
"$cursorprint" sample "$scratch"/people/*1 -o "$scratch/sample"
"$cursorprint" enrol "$scratch/sample" --template "$scratch/template"
for file in sample template; do unsealed "$scratch/$file" >"fuzz/corpus/sample/$file"; done
unsealed tests/stored/format-1/full.cpm >fuzz/corpus/model/format-1
unsealed tests/stored/format-1/gallery.cpg >fuzz/corpus/gallery/format-1

[ $# -gt 0 ] || set -- csv json zip parquet model gallery sample
for target in "$@"; do
  # Without a sanitiser, this runs on stable Rust. A Parquet page may declare up to 2 GiB.
  cargo fuzz run --sanitizer none "$target" -- \
    -max_total_time="${FUZZ_SECONDS:-600}" -timeout=30 -rss_limit_mb=3000
done
