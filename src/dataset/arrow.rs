use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use polars_arrow_format::ipc::planus::ReadAsRoot;
use polars_arrow_format::ipc::{self as arrow, MessageHeaderRef, MessageRef, TypeRef};

/// Parquet has no type for a duration, so pandas, Polars and Arrow write plain integers, and keep
/// the unit in an Arrow schema beside them. This gives the ticks in a millisecond, by column.
pub fn durations(arrow_schema: &str) -> Option<HashMap<String, f64>> {
    let bytes = BASE64_STANDARD.decode(arrow_schema).ok()?;
    // The message follows its length, and since Arrow 0.15 a marker before that.
    let message = bytes.strip_prefix(&[0xff; 4]).unwrap_or(&bytes).get(4..)?;
    let MessageHeaderRef::Schema(schema) =
        MessageRef::read_as_root(message).ok()?.header().ok()??
    else {
        return None;
    };
    let duration = |field: arrow::FieldRef| {
        let TypeRef::Duration(duration) = field.type_().ok()?? else { return None };
        let per_ms = match duration.unit().ok()? {
            arrow::TimeUnit::Second => 1e-3,
            arrow::TimeUnit::Millisecond => 1.0,
            arrow::TimeUnit::Microsecond => 1e3,
            arrow::TimeUnit::Nanosecond => 1e6,
        };
        Some((field.name().ok()??.to_owned(), per_ms))
    };
    Some(schema.fields().ok()??.iter().filter_map(|field| duration(field.ok()?)).collect())
}
