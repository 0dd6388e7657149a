//! A look at one of a dataset's tables, whether or not it can be read as mouse data.

use std::io::{Cursor, Read};

use super::file::decode;
use super::json;
use super::mapping::Mapping;
use super::path::{DataPath, FileType};
use super::table::{Column, Decoded, Preview, open_csv};
use super::unpack::Unpacker;

/// The table that messages call `wanted`: this file, or one that is packed in it. A file that is no
/// table, and a damaged one, gives nothing.
pub fn preview_file(path: &str, bytes: &[u8], wanted: &str, mapping: &Mapping) -> Option<Preview> {
    let (path, mut found) = (DataPath::new(path, path), None);
    // What was found before any damage still holds.
    let _ = Unpacker::default().unpack(&path, Cursor::new(bytes), &mut |path, bytes| {
        if path.shown == wanted {
            found = of_file(&path, bytes, mapping).filter(|it| it.columns.len() > 1);
        }
        Ok(())
    });
    found
}

/// The same for the first rows of columns that are already decoded.
pub fn preview_columns(
    path: &str,
    header: &[String],
    columns: &[(String, Column)],
    mapping: &Mapping,
) -> Preview {
    Preview::of(&Decoded { header, columns }, &DataPath::new(path, path), mapping)
}

fn of_file(path: &DataPath, bytes: impl Read, mapping: &Mapping) -> Option<Preview> {
    let text = decode(bytes).ok()?;
    match path.file_type() {
        FileType::Labels | FileType::Parquet | FileType::Zip => None,
        FileType::Json => json::preview(&text, path, mapping),
        _ => Some(Preview::of(&open_csv(&text, path, mapping).ok()?, path, mapping)),
    }
}
