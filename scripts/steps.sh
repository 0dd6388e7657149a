# The steps of the build, and the test suites.

TARGET=${CARGO_TARGET_DIR:-target}

# compile_wasm PROFILE FEATURES NAME writes pkg/PROFILE/NAME.js, its types and NAME_bg.wasm.
compile_wasm() {
  # With the rlib in the same build, link-time optimisation would be skipped.
  cargo rustc --locked --lib --crate-type cdylib --target $WASM --profile "$1" \
    --no-default-features --features "$2"
  wasm-bindgen "$TARGET/$WASM/$1/cursorprint.wasm" --target web --out-dir "pkg/$1" --out-name "$3" \
    --remove-name-section --remove-producers-section "${@:4}"
}

build_package() {
  compile_wasm embed web cursorprint --omit-default-module-path
  tsx scripts/bundle-package.ts
}

build_lab() {
  compile_wasm lab web,lab lab
}

build_site() {
  tsx scripts/bundle-site.ts
}

test_e2e() {
  need_browsers
  npm run --silent e2e -- tests/e2e/*/*.test.ts
}
