//! The names of a table's columns, whether or not it can be read as mouse data.

use std::io::{Cursor, Read};

use super::error::Cause;
use super::file::decode;
use super::json;
use super::path::{DataPath, FileType};
use super::table::Delimited;
use super::unpack::Unpacker;

/// The columns of a CSV or JSON file, or of the first such file in a zip archive. Any other file,
/// and a damaged one, has none.
pub fn columns_of(path: &str, bytes: &[u8]) -> Vec<String> {
    let (path, mut found) = (DataPath::new(path, path), None);
    // What was found before any damage still holds.
    let _ = Unpacker::default().unpack(&path, Cursor::new(bytes), &mut |path, bytes| {
        found = found.take().or_else(|| of_file(&path, bytes));
        Ok(())
    });
    found.unwrap_or_default()
}

fn of_file(path: &DataPath, bytes: impl Read) -> Option<Vec<String>> {
    let names = match path.file_type() {
        _ if path.is_hidden() => return None,
        FileType::Json => json::keys(&decode(bytes).ok()?)?,
        // What has another extension in a folder, such as a README, is not read as a table.
        FileType::Other if path.user().is_some() => return None,
        FileType::Csv | FileType::Plain | FileType::Other => {
            // Where no line will do as the header, the error is about the likeliest one.
            let refuse = |names: &[String], _| -> Result<(), _> {
                Err(Cause::UnknownColumns { columns: names.into(), missing: Vec::new() })
            };
            Delimited::open(&decode(bytes).ok()?, &[], refuse).err()?.columns()?.to_vec()
        }
        FileType::Labels | FileType::Parquet | FileType::Zip => return None,
    };
    (names.len() > 1).then_some(names)
}
