//! The `cursorprint` command.

fn main() {}
