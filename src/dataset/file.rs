//! One file: choosing its reader, and telling data from what merely lies beside it.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Cause, ReadError, Result, check_file};
use super::json::read_json;
use super::labels::{Labels, read_labels};
use super::limits;
use super::mapping::Mapping;
use super::path::{DataPath, FileType};
use super::table::{Found, open_csv, read_table};

/// What came of reading a file.
pub(super) enum Outcome {
    Data(Found),
    Labels(Labels),
    /// Nothing in it looks like mouse data: a licence, notes, a table of participants.
    Foreign(ReadError),
}

impl Outcome {
    pub fn of(read: Result<Found>, path: &DataPath) -> Result<Self> {
        read.map(Self::Data).or_else(|error| match (&error.cause, path.file_type()) {
            (Cause::Unrecognised(_) | Cause::NoSuchColumn { .. }, _)
            | (Cause::UnknownJson { .. } | Cause::NoEvents | Cause::Unsupported(_), _)
            | (Cause::Corrupt { .. }, FileType::Json) => Ok(Self::Foreign(error)),
            _ => Err(error),
        })
    }
}

/// Reads a file that is not packed. One with an unknown extension is read as CSV.
pub(super) fn read_file(
    bytes: &mut dyn Read,
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Outcome> {
    let read = match path.file_type() {
        FileType::Labels => return read_labels(&decode(bytes)?).map(Outcome::Labels),
        FileType::Json => read_json(&decode(bytes)?, path, mapping),
        #[cfg(feature = "parquet")]
        FileType::Parquet => {
            let mut whole = Vec::new();
            bytes.read_to_end(&mut whole)?;
            let table = super::parquet::Parquet::open(bytes::Bytes::from(whole))?;
            read_table(&table, path, mapping)
        }
        #[cfg(not(feature = "parquet"))]
        FileType::Parquet => {
            Err(Cause::Unsupported("on the page, Parquet must be unpacked first").into())
        }
        _ => open_csv(&decode(bytes)?, path, mapping).and_then(|it| read_table(&it, path, mapping)),
    };
    Outcome::of(read, path)
}

pub(super) fn decode(bytes: impl Read) -> Result<Vec<u8>, Cause> {
    // A pipe has no size to check beforehand.
    let mut bytes = bytes.take(limits::FILE_BYTES + 1);
    let mut text = Vec::new();
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true).build(&mut bytes).read_to_end(&mut text)?;
    check_file(limits::FILE_BYTES + 1 - bytes.limit())?;
    Ok(text)
}
