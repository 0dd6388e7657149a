#!/usr/bin/env bash
# Fuzzes each named target, or all of them, for ten minutes.
# Needs `cargo install --locked cargo-fuzz`.
set -euo pipefail
cd "$(dirname "$0")/.."

# The targets add the checksum themselves, so their seeds are files without it.
unsealed() { head -c "$(($(wc -c <"$1") - 4))" "$1"; }

mkdir -p fuzz/corpus/{csv,json,zip,parquet,model,gallery,sample,scores,session}
cp tests/inputs/*.{csv,tsv} fuzz/corpus/csv
cp tests/inputs/*.json fuzz/corpus/json
cp tests/inputs/*.parquet fuzz/corpus/parquet
git archive --format=zip -o fuzz/corpus/zip/inputs.zip HEAD tests/inputs/{pause.csv,packed.csv.gz}
git archive --format=zip -o fuzz/corpus/zip/nested.zip --add-file fuzz/corpus/zip/inputs.zip \
  HEAD tests/inputs/sentinel.csv
cp tests/inputs/*.gz fuzz/corpus/zip
for format in format-1 format-2 format-3; do
  stored=tests/stored/$format
  for set in paper full; do unsealed "$stored/$set.cpm" >"fuzz/corpus/model/$format-$set"; done
  unsealed "$stored/gallery.cpg" >"fuzz/corpus/gallery/$format"
done
unsealed fuzz/suspended.session >fuzz/corpus/session/suspended
for file in sample.cps template.cpt; do unsealed "$stored/$file" >"fuzz/corpus/sample/$file"; done
printf 'probe,truth,candidate,score\n1,a,a,0.75\n1,a,b,0.25\n2,b,a,-inf\n2,b,b,\n' >fuzz/corpus/scores/two

# Coverage instrumentation does not link with the workspace's link-time optimisation.
export CARGO_PROFILE_RELEASE_LTO=false
[ $# -gt 0 ] || set -- csv json zip parquet model gallery sample scores session
for target in "$@"; do
  # Without a sanitiser, this runs on stable Rust. A Parquet page may declare up to 2 GiB.
  cargo fuzz run --sanitizer none --features engine "$target" -- \
    -max_total_time="${FUZZ_SECONDS:-600}" -timeout=30 -rss_limit_mb=3000
done
