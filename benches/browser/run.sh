#!/usr/bin/env bash
# Prints the browser's rows of the benchmark as JSON lines, once the package is built.
#
# Usage: run.sh FIT_TABLE [CLASSIFY_TABLE]
# A table is JSON: {"train": {"rows": [[…]], "labels": […]}, "test": {the same}}.
set -euo pipefail
fit_table=$(realpath "$1")
classify_table=$(realpath "${2:-$1}")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/tools.sh
need_build_tools

# Compiled as the demo's lab is.
cargo build --locked --example browser_forest --target $WASM --profile lab \
  --no-default-features --features web,lab
wasm-bindgen "$TARGET/$WASM/lab/examples/browser_forest.wasm" --target web --out-dir pkg/bench \
  --out-name forest
# The peer's random numbers can come from Node, which it never asks for here.
esbuild benches/browser/forest-page.ts --bundle --format=esm --outdir=pkg/bench --external:crypto \
  --log-level=warning

tsx benches/browser/listener.ts
tsx benches/browser/listener.ts collector
tsx benches/browser/verdict.ts
tsx benches/browser/forest.ts "$fit_table" "$classify_table"
