//! One file: choosing its reader, and telling data from what merely lies beside it.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::draft::Contents;
use super::error::{Cause, Fault};
use super::json::read_json;
use super::labels::{Labels, read_labels};
use super::mapping::Mapping;
use super::path::{DataPath, FileType};
use super::table::read_csv;
use super::{checks, limits};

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
                | (Cause::UnknownJson { .. } | Cause::UnknownKeys { .. }, _)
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
        FileType::Labels => return read_labels(&decode(bytes)?).map(Outcome::Labels),
        FileType::Csv | FileType::Plain => read_text(read_csv, bytes, path, mapping),
        FileType::Other if chosen => read_text(read_csv, bytes, path, mapping),
        FileType::Other => Err(Cause::Unsupported("only CSV, Parquet, JSON and zip are").into()),
        FileType::Json => read_text(read_json, bytes, path, mapping),
        FileType::Parquet => read_packed_parquet(bytes, path, mapping),
        FileType::Zip => Err(Cause::Unsupported("unpack the archive around it").into()),
    };
    Outcome::of(read, path)
}

/// A file has one decimal mark. Where that shows only after a number was read with the other
/// one, the file is read again.
fn read_text(
    read: fn(&[u8], &DataPath, &Mapping) -> Result<Contents, Fault>,
    bytes: impl Read,
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Contents, Fault> {
    let text = decode(bytes)?;
    match read(&text, path, mapping) {
        Err(Fault { cause: Cause::OtherMark(mark), .. }) => {
            read(&text, path, &Mapping { decimal: Some(mark), ..mapping.clone() })
        }
        read => read,
    }
}

pub(super) fn decode(bytes: impl Read) -> Result<Vec<u8>, Cause> {
    // A pipe has no size to check beforehand.
    let mut bytes = bytes.take(limits::FILE_BYTES + 1);
    let mut text = Vec::new();
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true).build(&mut bytes).read_to_end(&mut text)?;
    checks::file(limits::FILE_BYTES + 1 - bytes.limit())?;
    Ok(text)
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
