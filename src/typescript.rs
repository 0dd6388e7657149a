//! Generates the package's result types from the Rust ones.

use ts_rs::{Config, TS};

use crate::guard::{Adoption, Check, CheckReason, GuardReport, Proof, RatesAt, Setup, Status};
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
    assert_written("results.ts", "", &types);
}

#[test]
fn the_guards_result_types_are_generated_from_these() {
    let types = [
        declaration::<CheckReason>(),
        declaration::<Check>(),
        declaration::<Proof>(),
        declaration::<Setup>(),
        declaration::<Status>(),
        declaration::<Adoption>(),
        declaration::<RatesAt>(),
        declaration::<GuardReport>(),
    ];
    let imports = "import type { Against, Measurement, ModelId, Rates } from './results.ts';\n";
    assert_written("guard-results.ts", imports, &types);
}

fn assert_written(name: &str, imports: &str, types: &[String]) {
    let types = types.join("\n");
    let text =
        format!("// Generated from the Rust types by `cargo test --lib`.\n{imports}\n{types}");
    let path = format!("{}/www/package/{name}", env!("CARGO_MANIFEST_DIR"));
    if std::fs::read_to_string(&path).ok().as_ref() != Some(&text) {
        std::fs::write(&path, text).unwrap();
        panic!("{path} was stale, and has been written again");
    }
}
