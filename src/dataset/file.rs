//! One file: choosing its reader, and telling data from what merely lies beside it.

use std::io::Read;

use super::draft::Contents;
use super::error::{Cause, Fault};
use super::labels::{Labels, read_labels};
use super::path::{DataPath, FileType};
use super::rrweb::read_rrweb;
use super::table::{Mapping, read_csv};

/// What came of reading a file.
pub(super) enum Outcome {
    Sessions(Contents),
    Labels(Labels),
    /// Nothing in it looks like mouse data: a licence, notes, a table of participants.
    Foreign(Fault),
}

impl Outcome {
    pub fn of(read: Result<Contents, Fault>, path: &DataPath) -> Result<Self, Fault> {
        match read {
            Ok(contents) => Ok(Self::Sessions(contents)),
            Err(fault) => match (&fault.cause, path.file_type()) {
                (Cause::UnknownColumns { .. } | Cause::NoSuchColumn { .. }, _)
                | (Cause::NoEvents | Cause::Unsupported(_), _)
                | (Cause::Corrupt { .. }, FileType::Json) => Ok(Self::Foreign(fault)),
                _ => Err(fault),
            },
        }
    }
}

/// Reads any file but a zip archive. One with an unknown extension is tried only if it is `chosen`
/// by name, and not found in a folder.
pub(super) fn read_file(
    bytes: impl Read,
    path: &DataPath,
    chosen: bool,
    mapping: &Mapping,
) -> Result<Outcome, Fault> {
    let read = match path.file_type() {
        FileType::Labels => return read_labels(bytes).map(Outcome::Labels),
        FileType::Csv | FileType::Plain => read_csv(bytes, path, mapping),
        FileType::Other if chosen => read_csv(bytes, path, mapping),
        FileType::Other => Err(Cause::Unsupported("only CSV, Parquet, JSON and zip are").into()),
        FileType::Json => read_rrweb(bytes, path),
        FileType::Parquet => read_packed_parquet(bytes, path, mapping),
        FileType::Zip => Err(Cause::Unsupported("unpack the archive around it").into()),
    };
    Outcome::of(read, path)
}

#[cfg(feature = "parquet")]
fn read_packed_parquet(
    mut bytes: impl Read,
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Contents, Fault> {
    let mut whole = Vec::new();
    bytes.read_to_end(&mut whole)?;
    super::parquet::read_parquet(bytes::Bytes::from(whole), path, mapping)
}

#[cfg(not(feature = "parquet"))]
fn read_packed_parquet(_: impl Read, _: &DataPath, _: &Mapping) -> Result<Contents, Fault> {
    Err(Cause::Unsupported("on the page, Parquet must be unpacked first").into())
}
