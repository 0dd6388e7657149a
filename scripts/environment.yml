# What build.sh gets from conda-forge, where micromamba is present and one of these is missing.
channels:
  - conda-forge
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - wasm-pack
  - binaryen=121
  - geckodriver
