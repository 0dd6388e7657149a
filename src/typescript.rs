//! Generates the package's result types from the Rust ones.

use ts_rs::{Config, TS};

use crate::matcher::{Against, Inspection};
use crate::train::{Measurement, Rate, Rates, Report};
use crate::verdict::*;

fn declaration<T: TS>() -> String {
    let config = Config::new().with_large_int("number");
    format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config))
}

#[test]
fn the_packages_result_types_are_generated_from_these() {
    let types = [
        declaration::<Reason>(),
        declaration::<Candidate>(),
        declaration::<Verdict>(),
        declaration::<Decision>(),
        declaration::<ModelId>(),
        declaration::<Verification>(),
        declaration::<Trait>(),
        declaration::<Rarity>(),
        declaration::<Exposure>(),
        declaration::<Against>(),
        declaration::<Inspection>(),
        declaration::<Rate>(),
        declaration::<Rates>(),
        declaration::<Measurement>(),
        declaration::<Report>(),
    ];
    let text =
        format!("// Generated from the Rust types by `cargo test --lib`.\n\n{}", types.join("\n"));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/www/package/results.ts");
    if std::fs::read_to_string(path).unwrap() != text {
        std::fs::write(path, text).unwrap();
        panic!("{path} was stale, and has been written again");
    }
}
