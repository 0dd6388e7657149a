# Finds the tools that build.sh needs, and puts those that are missing in the user's cache folder.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/cursorprint
TARGET=${CARGO_TARGET_DIR:-target}
WASM=wasm32-unknown-unknown
export PATH=$PWD/node_modules/.bin:$CACHE/tools/bin:$PATH:$CACHE/env/bin
# Panic locations would otherwise publish the builder's home folder.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=

say() { printf '==> %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# Makes the conda-forge environment if it is not there. Fails only for lack of micromamba.
conda_environment() {
  [[ -x $CACHE/env/bin/cargo ]] && return
  has micromamba || return
  say "Installing Rust and the wasm tools from conda-forge into $CACHE/env"
  micromamba create --yes --quiet --prefix "$CACHE/env" --file scripts/environment.yml >&2 ||
    fail "micromamba could not make $CACHE/env"
}

# Optimising these tools would cost minutes and save seconds.
cargo_tool() {
  say "Compiling $1 into $CACHE/tools; this is needed once"
  cargo install --quiet --locked --root "$CACHE/tools" "$@" \
    --config profile.release.opt-level=0 --config profile.release.lto=false
}

need_rust() {
  has rustc && [[ -d $(rustc --print target-libdir --target $WASM) ]] && return
  if conda_environment; then
    PATH=$CACHE/tools/bin:$CACHE/env/bin:$PATH
  elif has rustup; then
    say "Adding the $WASM target to your Rust toolchain with rustup"
    rustup target add $WASM
  else
    fail "Rust with the $WASM target is needed: install rustup or micromamba"
  fi
}

# wasm-bindgen and its test runner must be of exactly the crate's version.
need_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  has wasm-bindgen && [[ $(wasm-bindgen --version) == "wasm-bindgen $version" ]] && return
  # Its default feature is TLS, which a local WebDriver does without.
  cargo_tool wasm-bindgen-cli --version "$version" --no-default-features \
    --bin wasm-bindgen --bin wasm-bindgen-test-runner
  hash -r
}

need_node_modules() {
  has npm || fail "Node.js 20.19 or later is needed, with npm"
  [[ -e node_modules/.package-lock.json && ! package-lock.json -nt node_modules/.package-lock.json ]] && return
  say "Installing the npm packages into node_modules"
  npm ci --include=dev --ignore-scripts --no-audit --no-fund >&2
}

need_build_tools() {
  need_node_modules
  need_rust
  need_bindgen
}

# Prints the path of the first of these programs that exists.
first_program() {
  local name
  for name; do
    command -v "$name" && return
  done
  return 0
}

find_browsers() {
  CHROMIUM=${CHROMIUM:-$(first_program chromium chromium-browser google-chrome google-chrome-stable)}
  FIREFOX=${FIREFOX:-$(first_program firefox firefox-esr)}
  export CHROMIUM FIREFOX
}

# system_packages ADVICE PACKAGE... installs them, or fails with the advice.
system_packages() {
  local as_root=()
  has apt-get || fail "$1"
  ((EUID == 0)) || as_root=(sudo)
  say "Installing SYSTEM packages with ${as_root[*]:+sudo }apt-get: ${*:2}"
  "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes \
      --no-install-recommends "${@:2}" >/dev/null || fail "$1"
}

# Browsers need system libraries, so they alone cannot go into the cache folder.
need_browsers() {
  local missing=()
  find_browsers
  [[ $CHROMIUM ]] || missing+=(chromium)
  has chromedriver || missing+=(chromium-driver)
  [[ $FIREFOX ]] || missing+=(firefox-esr)
  ((${#missing[@]})) || return 0

  system_packages "install ${missing[*]}, or name your browsers in CHROMIUM and FIREFOX" \
    "${missing[@]}" fonts-liberation
  find_browsers
}

find_postgres() {
  local server
  server=$(first_program postgres /usr/lib/postgresql/*/bin/postgres)
  export POSTGRES_BIN=${POSTGRES_BIN:-${server%/*}}
}

# The tests start a server of their own. As root they start it as nobody, who can't read the cache.
need_postgres() {
  find_postgres
  [[ $POSTGRES_BIN ]] && return
  system_packages "install PostgreSQL, or name the folder of its programs in POSTGRES_BIN" postgresql
  find_postgres
}

need_wasm_test_tools() {
  local tool
  for tool in wasm-pack geckodriver; do
    has $tool || conda_environment || cargo_tool $tool
  done
}

# python_environment FOLDER REQUIREMENTS [PIP_FLAG...] makes the environment, unless it is current.
python_environment() {
  cmp -s "$2" "$1/requirements.txt" && return
  has python3 || fail "Python 3.11 or later is needed"
  say "Installing the Python packages of $2 into $1"
  python3 -m venv --clear "$1" || fail "Python's venv module is needed"
  "$1/bin/pip" install --quiet --disable-pip-version-check --requirement "$2" "${@:3}" >&2
  cp "$2" "$1/requirements.txt"
}

# The generators of scripted movement.
need_test_python() {
  python_environment "$CACHE/test-python" tests/scripts/requirements.txt --no-deps
  PATH=$CACHE/test-python/bin:$PATH
}

# What the Python package's tests and example import, and their linters.
need_package_python() {
  python_environment "$CACHE/package-python" tests/python/requirements.txt
  PATH=$CACHE/package-python/bin:$PATH
}
