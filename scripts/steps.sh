# The steps of the build, and the test suites.

TARGET=${CARGO_TARGET_DIR:-target}

# compile_wasm PROFILE FEATURES FOLDER NAME [FLAG...] writes FOLDER/NAME.js, its types and its wasm.
compile_wasm() {
  # With the rlib in the same build, link-time optimisation would be skipped.
  cargo rustc --locked --lib --crate-type cdylib --target $WASM --profile "$1" \
    --no-default-features --features "$2"
  wasm-bindgen "$TARGET/$WASM/$1/cursorprint.wasm" --target web --out-dir "$3" --out-name "$4" \
    --remove-name-section --remove-producers-section "${@:5}"
}

build_package() {
  local wasm=pkg/embed/cursorprint_bg.wasm
  compile_wasm embed web pkg/embed cursorprint --omit-default-module-path
  if has wasm-opt || conda_environment; then
    wasm-opt -Oz --one-caller-inline-max-function-size=20 --zero-filled-memory --strip-target-features $wasm -o $wasm
  else
    say "wasm-opt (from binaryen) is missing, so the wasm will be a little larger"
  fi
  tsx scripts/bundle-package.ts
}

build_lab() {
  compile_wasm lab web,lab pkg/lab lab
}

# Simulated people and their models, so that a fresh clone has something to replay.
build_cohort() {
  local cursorprint=$TARGET/debug/cursorprint folder=pkg/simulated
  cargo build --locked --bin cursorprint
  rm -rf $folder
  "$cursorprint" simulate --people 12 --seed 1 -o $folder
  "$cursorprint" train $folder --sessions '*3min' --seed 1 --set paper -o pkg/paper.cpm
  "$cursorprint" train $folder --sessions '*3min' --seed 1 --set full -o pkg/model.cpm
  mv pkg/paper.cpm pkg/model.cpm $folder
}

build_site() {
  tsx scripts/bundle-site.ts
  tsx scripts/bundle-sample.ts
}

test_native() {
  cargo test --locked
}

test_wasm() {
  need_browsers
  need_wasm_test_tools
  tsx scripts/webdriver.ts >pkg/webdriver.json
  WASM_BINDGEN_TEST_WEBDRIVER_JSON=$PWD/pkg/webdriver.json WASM_BINDGEN_TEST_TIMEOUT=300 \
    wasm-pack test --headless --chrome --firefox --mode no-install . \
    --locked --profile lab --no-default-features --features web,lab --test wasm
}

test_e2e() {
  need_browsers
  npm run --silent e2e -- tests/e2e/*/*.test.ts
}

test_lint() {
  cargo fmt --all --check
  cargo clippy --locked --all-targets -- -D warnings
  local wasm=(--locked --target $WASM --no-default-features)
  cargo clippy "${wasm[@]}" --features web -- -D warnings
  cargo clippy "${wasm[@]}" --features web,lab --lib --test wasm -- -D warnings
  npm run --silent lint
  npm run --silent typecheck
}

test_size() {
  tsx scripts/check-size.ts
}
