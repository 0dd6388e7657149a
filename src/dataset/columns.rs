//! The names of a table's columns, whether or not it can be read as mouse data.

use std::io::{Cursor, Read};

use super::archive::Archive;
use super::file::decode;
use super::path::{DataPath, FileType};
use super::{json, table};

/// The columns of a CSV or JSON file, or of the first such file in a zip archive. Any other file,
/// and a damaged one, has none.
pub fn columns_of(path: &str, bytes: &[u8]) -> Vec<String> {
    let path = DataPath::new(path, path);
    if path.file_type() != FileType::Zip {
        return of_file(&path, bytes).unwrap_or_default();
    }
    let mut found = None;
    if let Ok(archive) = Archive::open(Cursor::new(bytes)) {
        // What was found before any damage still holds.
        let _ = archive.for_each(&path, |path, bytes| {
            found = found.take().or_else(|| of_file(&path, bytes));
            Ok(())
        });
    }
    found.unwrap_or_default()
}

fn of_file(path: &DataPath, bytes: impl Read) -> Option<Vec<String>> {
    let names = match path.file_type() {
        _ if path.is_hidden() => return None,
        FileType::Json => json::keys(&decode(bytes).ok()?)?,
        // What has another extension in a folder, such as a README, is not read as a table.
        FileType::Other if path.user().is_some() => return None,
        FileType::Csv | FileType::Plain | FileType::Other => table::header(&decode(bytes).ok()?),
        FileType::Labels | FileType::Parquet | FileType::Zip => return None,
    };
    (names.len() > 1).then_some(names)
}
