use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::names::{from_file_name, partition};

/// The file, at a dataset's root, that says which test sessions are impostors.
pub const LABELS_FILE: &str = "public_labels.csv";

/// What pandas puts after `.parquet`, to say how the file is compressed inside.
const PARQUET_CODECS: [&str; 5] = ["gzip", "snappy", "brotli", "lz4", "zstd"];

/// How Spark, Dask, Arrow, DuckDB and Polars name the files of one table.
static PART: LazyLock<Regex> = LazyLock::new(|| {
    let names = "^(part[-.][0-9].*|[0-9a-f]{32}-[0-9]+|[0-9a-f]{4,8}-0|data_[0-9]+|0{5}[0-9]{3})$";
    RegexBuilder::new(names).unicode(false).build().expect("the pattern is valid")
});

/// What a file's name says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileType {
    Csv,
    Json,
    Parquet,
    Zip,
    /// Balabit's list of which test sessions are impostors.
    Labels,
    /// `.txt`, or no extension, as Balabit's sessions have: a table, or else somebody's notes.
    Plain,
    Other,
}

/// A file's place in a dataset, which names the person and the session.
#[derive(Clone, Debug, Default)]
pub(super) struct DataPath {
    /// Its folders below the dataset's root, as if each archive were unpacked where it lies.
    pub folders: Vec<String>,
    pub name: String,
    /// The path that messages give.
    pub shown: String,
    /// The zip archives around it from the outside in: how many folders deep each lies, and its stem.
    pub archives: Vec<(usize, String)>,
    /// The archive that holds it, if that was handed over by itself and not found in a folder.
    pub source: Option<String>,
    /// Whether it is taken for a table, though its extension is none that is known.
    pub is_unlisted_table: bool,
}

impl DataPath {
    /// `relative` has `/` between folders.
    pub fn new(relative: &str, shown: &str) -> Self {
        let parts = relative.split('/').filter(|part| !matches!(*part, "" | "." | ".."));
        let mut folders: Vec<_> = parts.map(String::from).collect();
        let name = folders.pop().unwrap_or_default();
        Self { folders, name, shown: shown.to_owned(), ..Self::default() }
    }

    /// The path of an entry in this archive. An archive inside another is a folder to its loose
    /// files: `ann.zip` holds ann's sessions.
    pub fn entry(&self, name: &str) -> Self {
        let mut path = Self::new(&name.replace('\\', "/"), &format!("{}/{name}", self.shown));
        if path.folders.is_empty() && !self.archives.is_empty() {
            path.folders.push(self.stem().to_owned());
        }
        path.source.clone_from(&self.source);
        path.folders.splice(..0, self.folders.clone());
        path.archives = [&self.archives[..], &[(self.folders.len(), self.stem().into())]].concat();
        path
    }

    /// The path without `.gz`, where the file is gzipped and of a kind that is read.
    pub fn gunzipped(&self) -> Option<Self> {
        let (name, _) = self.name.rsplit_once('.').filter(|it| it.1.eq_ignore_ascii_case("gz"))?;
        let inner = Self { name: name.to_owned(), ..self.clone() };
        (!matches!(inner.file_type(), FileType::Zip | FileType::Other)).then_some(inner)
    }

    pub fn is_packed(&self) -> bool {
        self.file_type() == FileType::Zip || self.gunzipped().is_some()
    }

    /// The columns and values that its folders stand for.
    pub fn partitions(&self) -> impl Iterator<Item = (String, String)> {
        self.folders.iter().filter_map(|folder| partition(folder))
    }

    pub fn user(&self) -> Option<String> {
        let folder = self.folders.last()?;
        let name = partition(folder).map_or_else(|| from_file_name(folder), |(_, value)| value);
        Some(name).filter(|name| !name.is_empty())
    }

    pub fn session(&self) -> String {
        from_file_name(self.stem())
    }

    /// The names of its folders, and its own without the extension. An archive's name counts as a
    /// folder's where there would else be fewer than `wanted`.
    pub fn names(&self, wanted: usize) -> Vec<String> {
        let mut names: Vec<_> = self.folders.iter().map(String::as_str).collect();
        if let Some((depth, archive)) = self.archives.last().filter(|_| names.len() + 1 < wanted) {
            names.insert(*depth, archive);
        }
        names.into_iter().chain([self.stem()]).map(from_file_name).collect()
    }

    /// Whether a program named it, as one of the files that it wrote a table in.
    pub fn is_named_as_part(&self) -> bool {
        PART.is_match(self.stem().as_bytes())
    }

    fn stem(&self) -> &str {
        let name = self.name_without_codec();
        let known = name.rsplit_once('.').filter(|_| self.file_type() != FileType::Other);
        known.map_or(name, |(stem, _)| stem)
    }

    fn name_without_codec(&self) -> &str {
        let is_codec = |(name, codec): &(&str, &str)| {
            PARQUET_CODECS.contains(codec) && name.to_ascii_lowercase().ends_with(".parquet")
        };
        self.name.rsplit_once('.').filter(is_codec).map_or(&self.name, |(name, _)| name)
    }

    pub fn file_type(&self) -> FileType {
        let name = self.name_without_codec().to_ascii_lowercase();
        match name.rsplit_once('.').map(|(_, extension)| extension) {
            _ if name == LABELS_FILE => FileType::Labels,
            Some("csv" | "tsv") => FileType::Csv,
            Some("json" | "jsonl" | "ndjson") => FileType::Json,
            Some("parquet" | "pq") => FileType::Parquet,
            Some("zip") => FileType::Zip,
            Some("txt") | None => FileType::Plain,
            Some(_) if self.is_unlisted_table => FileType::Csv,
            Some(_) => FileType::Other,
        }
    }

    /// Whether it lies under a name that begins with `_`, as the notes beside a table in parts do.
    pub fn is_set_aside(&self) -> bool {
        self.folders.iter().chain([&self.name]).any(|name| name.starts_with('_'))
    }

    pub fn is_hidden(&self) -> bool {
        self.folders.iter().chain([&self.name]).any(|name| is_hidden(name))
    }
}

/// Whether this is what a system leaves in folders and archives, unseen by their owner.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}
