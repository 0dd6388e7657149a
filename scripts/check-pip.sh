#!/usr/bin/env bash
# Installs the last commit with pip, from its git URL and as a wheel, each in a new environment
# outside the checkout, and runs the README's example there. check-install.sh includes this.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/tools.sh

url=git+file://$PWD@$(git rev-parse HEAD)
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
git show HEAD:README.md | sed -n '/^```python$/,/^```$/{/^```/d;p;}' >"$project/example.py"
cd "$project"
# Both builds share the compiled dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$project/target} PIP_DISABLE_PIP_VERSION_CHECK=1

# try ENVIRONMENT REQUIREMENT
try() {
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet "$2"
  "$1/bin/python" -I example.py | tee printed
  grep -qx accept printed || fail "the README's example did not accept the owner"
}

try from-git "$url"
from-git/bin/pip wheel --quiet --no-deps "$url"
try from-wheel cursorprint-*-abi3-*.whl
say "pip installs it from git and from" cursorprint-*.whl
