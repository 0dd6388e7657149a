# The steps of the build, and the test suites.

# Every native build names both packages. Cargo then gives their dependencies one set of features,
# and compiles the library once for the tests, the command line and Python.
NATIVE=(--locked --package cursorprint --package cursorprint-python)
# The module keeps to Python's stable interface, so building it needs no interpreter.
export PYO3_BUILD_EXTENSION_MODULE=1 PYO3_NO_PYTHON=1

# compile_wasm PROFILE FEATURES FOLDER NAME [FLAG...] writes FOLDER/NAME.js, its types and its wasm.
compile_wasm() {
  # With the rlib in the same build, link-time optimisation would be skipped.
  cargo rustc --locked --lib --crate-type cdylib --target $WASM --profile "$1" \
    --no-default-features --features "$2"
  wasm-bindgen "$TARGET/$WASM/$1/cursorprint.wasm" --target web --out-dir "$3" --out-name "$4" \
    --remove-name-section --remove-producers-section "${@:5}"
}

# small_wasm FEATURE FOLDER NAME makes one of the package's builds, whose script finds the wasm itself.
small_wasm() {
  local wasm=$2/$3_bg.wasm
  compile_wasm embed "$@" --omit-default-module-path
  if has wasm-opt || conda_environment; then
    # The passes that are skipped remove repetition, which gzip would have removed more cheaply.
    wasm-opt --flatten --rereloop -Oz -Oz --skip-pass={merge-similar-functions,code-folding,local-cse} \
      --converge --one-caller-inline-max-function-size=20 --low-memory-unused \
      --zero-filled-memory --strip-target-features "$wasm" -o "$wasm"
  else
    say "wasm-opt (from binaryen) is missing, so the wasm will be a little larger"
  fi
}

build_package() {
  small_wasm web pkg/embed cursorprint
  small_wasm collect pkg/collect collect
  # No visitor downloads this one, so it is built for speed.
  compile_wasm lab server pkg/server server --omit-default-module-path
  tsx scripts/bundle-package.ts
}

build_lab() {
  compile_wasm lab web,lab pkg/lab lab
}

build_cohort() {
  tsx scripts/simulate-cohort.ts
}

# The site does without the command line; tests compare the page with it. Naming a test makes
# Cargo choose the features that `cargo test` does, or it would compile the library a second time.
build_cli() {
  cargo build "${NATIVE[@]}" --bin cursorprint --test forest
}

# Puts the module where `maturin develop` would, without compiling the library again as that does.
build_python() {
  cargo build "${NATIVE[@]}" --lib --bin cursorprint --test forest
  local built=$TARGET/debug/lib_native
  [[ -e $built.so ]] && built+=.so || built+=.dylib
  install "$built" python/cursorprint/_native.abi3.so
}

build_site() {
  tsx scripts/bundle-site.ts
  tsx scripts/bundle-sample.ts
}

# Tests of real people are marked as ignored, and run where all of their data is there.
test_native() {
  local path
  for path in sapimouse adserp balabit.tar.xz tasks.tar.xz sites.tar.xz studies.tar.xz paper-schema ../baseline; do
    [[ ${CURSORPRINT_DATA:-} && -e $CURSORPRINT_DATA/$path ]] && continue
    say "CURSORPRINT_DATA has no $path, so the tests on public datasets are ignored"
    cargo test "${NATIVE[@]}"
    return
  done
  cargo test "${NATIVE[@]}" -- --include-ignored
}

# What tests/wasm.rs must reproduce in a browser. The cohort's own models come from wasm.
fit_natively() {
  build_cli
  mkdir -p pkg/native
  local set
  for set in full paper; do
    "$TARGET/debug/cursorprint" train pkg/simulated --sessions '*3min' --seed 1 \
      --set $set -o pkg/native/$set.cpm
  done
}

test_wasm() {
  fit_natively
  need_browsers
  need_wasm_test_tools
  tsx scripts/webdriver.ts >pkg/webdriver.json
  WASM_BINDGEN_TEST_WEBDRIVER_JSON=$PWD/pkg/webdriver.json WASM_BINDGEN_TEST_TIMEOUT=900 \
    wasm-pack test --headless --chrome --firefox --mode no-install . \
    --locked --profile lab --no-default-features --features web,lab --test wasm
}

test_e2e() {
  need_browsers
  need_postgres
  build_cli
  npm run --silent e2e -- tests/e2e/*/*.test.ts
}

# What is too slow for every change, and seldom broken by one.
test_release() {
  need_browsers
  npm run --silent e2e -- tests/release/*.test.ts
}

test_scripts() {
  need_browsers
  need_test_python
  build_cli
  npm run --silent e2e -- tests/scripts/*.test.ts
}

test_python() (
  need_browsers
  need_package_python
  build_python
  PATH=$(realpath "$TARGET/debug"):$PATH
  export PYTHONPATH=$PWD/python PYTHONDONTWRITEBYTECODE=1
  ruff check --no-cache
  ruff format --no-cache --check
  mypy --cache-dir "$TARGET/mypy"
  python -m mypy.stubtest --mypy-config-file pyproject.toml cursorprint._native
  pytest --quiet
  npm run --silent e2e -- tests/python/*.test.ts
)

test_lint() {
  cargo fmt --all --check
  # The workspace includes the fuzz targets, and the targets include the benchmarks.
  cargo clippy --locked --workspace --all-targets -- -D warnings
  local wasm=(--locked --target $WASM --no-default-features)
  local feature
  for feature in web collect server; do
    cargo clippy "${wasm[@]}" --features $feature -- -D warnings
  done
  [[ -f pkg/native/paper.cpm ]] || fit_natively
  cargo clippy "${wasm[@]}" --features web,lab --lib --test wasm -- -D warnings
  npm run --silent lint
  npm run --silent typecheck
}

test_size() {
  tsx scripts/check-size.ts
}
