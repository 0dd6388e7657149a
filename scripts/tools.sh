# Finds the tools that the build needs, and puts those that are missing in the user's cache folder.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/cursorprint
WASM=wasm32-unknown-unknown
export PATH=$CACHE/tools/bin:$CACHE/env/bin:$PWD/node_modules/.bin:$PATH

say() { printf '==> %s\n' "$*" >&2; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}
has() { command -v "$1" >/dev/null; }

need_build_tools() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund
}
need_browsers() { :; }
