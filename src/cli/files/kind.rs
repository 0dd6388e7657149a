//! Knowing an earlier output by its contents, since only that may be replaced.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::file::FileKind;

/// Enough for the header of any table that is written.
const HEAD_BYTES: u64 = 1 << 18;

/// What a command writes.
#[derive(Clone, Copy)]
pub struct Kind {
    pub(super) name: &'static str,
    mark: Mark,
}

#[derive(Clone, Copy)]
enum Mark {
    Start(&'static [u8]),
    Columns(fn(&[String]) -> bool),
    Report,
}

impl Kind {
    /// A model.
    pub const MODEL: Self = Self::starting("model", FileKind::Model.magic());
    /// A gallery.
    pub const GALLERY: Self = Self::starting("gallery", FileKind::Gallery.magic());
    /// One person's template.
    pub const TEMPLATE: Self = Self::starting("template", FileKind::Template.magic());
    /// A sample.
    pub const SAMPLE: Self = Self::starting("sample", FileKind::Sample.magic());
    /// An HTML report.
    pub const REPORT: Self = Self { name: "report", mark: Mark::Report };

    /// A file that starts with these bytes.
    pub const fn starting(name: &'static str, magic: &'static [u8]) -> Self {
        Self { name, mark: Mark::Start(magic) }
    }

    /// A CSV or Parquet table, known by its columns' names.
    pub const fn table(name: &'static str, has_its_columns: fn(&[String]) -> bool) -> Self {
        Self { name, mark: Mark::Columns(has_its_columns) }
    }

    /// An empty file is of every kind: nothing is lost with it.
    pub(super) fn describes(self, path: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        Ok(match self.mark {
            _ if head.is_empty() => true,
            Mark::Start(magic) => head.starts_with(magic),
            Mark::Columns(known) => columns(path, &head).is_some_and(|names| known(&names)),
            Mark::Report => {
                let page = String::from_utf8_lossy(&head);
                page.starts_with("<!DOCTYPE html>") && page.contains("Cursorprint report</title>")
            }
        })
    }
}

fn columns(path: &Path, head: &[u8]) -> Option<Vec<String>> {
    if !head.starts_with(b"PAR1") {
        return csv::Reader::from_reader(head).headers().ok()?.deserialize(None).ok();
    }
    let reader = SerializedFileReader::new(File::open(path).ok()?).ok()?;
    let columns = reader.metadata().file_metadata().schema_descr().columns();
    Some(columns.iter().map(|column| column.name().to_owned()).collect())
}
