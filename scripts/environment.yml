# What build.sh gets from conda-forge when the user's Rust lacks the wasm target.
channels:
  - conda-forge
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - wasm-pack
  - binaryen
  - geckodriver
