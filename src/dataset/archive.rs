//! Zip archives, read in place: nothing is unpacked to disk.

use std::io::{Read, Seek};

use zip::ZipArchive;
use zip::result::ZipError;

use super::checks;
use super::error::{Cause, ReadError};
use super::path::DataPath;

impl From<ZipError> for Cause {
    fn from(error: ZipError) -> Self {
        Self::corrupt("zip", error)
    }
}

/// An archive whose declared sizes are within the limits.
pub(super) struct Archive<R> {
    zip: ZipArchive<R>,
    pub unpacked_bytes: u64,
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(bytes: R) -> Result<Self, Cause> {
        let zip = ZipArchive::new(bytes)?;
        checks::counts(0, zip.len())?;
        if zip.has_duplicate_names() {
            return Err(Cause::corrupt("zip", "two entries have the same name"));
        }
        let mut unpacked_bytes = 0u64;
        for index in 0..zip.len() {
            let size = zip.by_index_data(index)?.size();
            unpacked_bytes = unpacked_bytes.saturating_add(size);
            checks::unpacked(unpacked_bytes)?;
            checks::file(size)?;
        }
        Ok(Self { zip, unpacked_bytes })
    }

    /// Visits each visible file. None gives more bytes than it declared.
    pub fn for_each(
        mut self,
        path: &DataPath,
        mut visit: impl FnMut(DataPath, &mut dyn Read) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let broken = |error: ZipError| Cause::from(error).in_file(&path.shown);
        for index in 0..self.zip.len() {
            let entry = self.zip.by_index(index).map_err(broken)?;
            let path = path.entry(&entry.name().map_err(broken)?);
            if entry.is_file() && !path.is_hidden() {
                // One byte more than declared, so that the end, and with it the CRC check, is reached.
                let size = entry.size();
                let mut bytes = entry.take(size + 1);
                let shown = path.shown.clone();
                visit(path, &mut bytes)?;
                if bytes.limit() == 0 {
                    return Err(
                        Cause::corrupt("zip", "an entry is larger than it says").in_file(&shown)
                    );
                }
            }
        }
        Ok(())
    }
}
