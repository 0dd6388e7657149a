//! Zip archives and gzipped files, read in place: nothing is unpacked to disk.

use std::io::{self, Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::error::{Cause, Result, check_counts, check_file, check_unpacked};
use super::limits::{FILE_BYTES, INNER_ZIP_BYTES, ZIP_DEPTH};
use super::path::{DataPath, FileType};

type Visit<'a> = &'a mut dyn FnMut(DataPath, &mut dyn Read) -> Result<()>;

impl From<zip::result::ZipError> for Cause {
    fn from(error: zip::result::ZipError) -> Self {
        Self::corrupt("zip", error)
    }
}

/// Counts files and their bytes against the limits. Unpacking with a `visit` that reads nothing
/// therefore refuses what is too large, before any memory is spent on it.
#[derive(Default)]
pub(super) struct Unpacker {
    files: usize,
    bytes: u64,
}

impl Unpacker {
    pub fn count(&mut self, bytes: u64) -> Result<(), Cause> {
        check_file(bytes)?;
        (self.files, self.bytes) = (self.files + 1, self.bytes + bytes);
        check_unpacked(self.bytes).and(check_counts(0, self.files))
    }

    /// Visits each visible file in `file`, or that itself where it is not packed.
    pub fn unpack(&mut self, path: &DataPath, file: impl Read + Seek, to: Visit) -> Result<()> {
        let is_zip = path.file_type() == FileType::Zip;
        let done = if is_zip { self.unzip(path, file, to) } else { self.gunzip(path, file, to) };
        done.map_err(|error| error.in_file(&path.shown))
    }

    fn unzip(&mut self, path: &DataPath, file: impl Read + Seek, visit: Visit) -> Result<()> {
        let mut zip = ZipArchive::new(file)?;
        if zip.has_duplicate_names() {
            return Err(Cause::corrupt("zip", "two entries have the same name").into());
        }
        (0..zip.len()).try_for_each(|index| self.count(zip.by_index_data(index)?.size()))?;
        for index in 0..zip.len() {
            let entry = zip.by_index(index)?;
            let (path, size) = (path.entry(&entry.name()?), entry.size());
            if entry.is_file() && !path.is_hidden() {
                self.open_entry(&path, entry, size, visit).map_err(|it| it.in_file(&path.shown))?;
            }
        }
        Ok(())
    }

    fn open_entry(&mut self, path: &DataPath, of: impl Read, size: u64, to: Visit) -> Result<()> {
        // One byte more than declared, so that the end, and with it the CRC check, is reached.
        let mut bytes = of.take(size + 1);
        if path.file_type() != FileType::Zip {
            self.gunzip(path, &mut bytes, to)?;
        } else if path.archives.len() < ZIP_DEPTH && size <= INNER_ZIP_BYTES {
            let mut whole = Vec::new();
            bytes.read_to_end(&mut whole)?;
            self.unzip(path, Cursor::new(whole), to)?;
        } else {
            return Err(Cause::NestedTooMuch.into());
        }
        match bytes.limit() {
            0 => Err(Cause::corrupt("zip", "an entry is larger than it says").into()),
            _ => Ok(()),
        }
    }

    fn gunzip(&mut self, path: &DataPath, mut file: impl Read, visit: Visit) -> Result<()> {
        let Some(inner) = path.gunzipped() else { return visit(path.clone(), &mut file) };
        let mut bytes = MultiGzDecoder::new(file).take(FILE_BYTES + 1);
        visit(inner, &mut bytes)?;
        // Only unpacking all of it shows its size.
        io::copy(&mut bytes, &mut io::sink()).map_err(|error| Cause::corrupt("gzip", error))?;
        Ok(self.count(FILE_BYTES + 1 - bytes.limit())?)
    }
}
