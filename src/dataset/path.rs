use super::names::from_file_name;
use super::write::LABELS_FILE;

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

/// A file's place in a dataset, with `/` between folders.
#[derive(Clone, Debug)]
pub(super) struct DataPath {
    /// The path below the dataset's root, which names the person and the session.
    relative: String,
    /// The path that messages give.
    pub shown: String,
    /// For an entry of an archive, its path as if that were unpacked into a folder of its name.
    through_archive: Option<String>,
}

impl DataPath {
    pub fn new(relative: &str, shown: &str) -> Self {
        Self { relative: relative.to_owned(), shown: shown.to_owned(), through_archive: None }
    }

    /// The path of an entry in this archive, as if it were unpacked where the archive lies.
    pub fn entry(&self, name: &str) -> Self {
        let folder = self.relative.rsplit_once('/').map_or("", |(folder, _)| folder);
        let inner = name.replace('\\', "/");
        Self {
            relative: format!("{folder}/{inner}"),
            through_archive: Some(format!("{folder}/{}/{inner}", self.stem())),
            shown: format!("{}/{name}", self.shown),
        }
    }

    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.parts().skip(1)
    }

    pub fn user(&self) -> Option<String> {
        self.folders().next().map(from_file_name)
    }

    pub fn session(&self) -> String {
        from_file_name(self.stem())
    }

    /// The names of its folders from the root, and its own without the extension. An archive's
    /// name counts as a folder's where there would else be fewer than `wanted`.
    pub fn names(&self, wanted: usize) -> Vec<String> {
        let longer = self.through_archive.as_ref().filter(|_| self.parts().count() < wanted);
        let folders = parts(longer.unwrap_or(&self.relative)).skip(1).map(from_file_name);
        let mut names: Vec<_> = std::iter::once(self.session()).chain(folders).collect();
        names.reverse();
        names
    }

    fn stem(&self) -> &str {
        let name = self.file_name();
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        if self.file_type() == FileType::Other { name } else { stem }
    }

    pub fn file_type(&self) -> FileType {
        let name = self.file_name().to_ascii_lowercase();
        match name.rsplit_once('.').map(|(_, extension)| extension) {
            _ if name == LABELS_FILE => FileType::Labels,
            Some("csv" | "tsv") => FileType::Csv,
            Some("json" | "jsonl" | "ndjson") => FileType::Json,
            Some("parquet" | "pq") => FileType::Parquet,
            Some("zip") => FileType::Zip,
            Some("txt") | None => FileType::Plain,
            Some(_) => FileType::Other,
        }
    }

    pub fn has_no_extension(&self) -> bool {
        !self.file_name().contains('.')
    }

    /// Whether this is what a system leaves in folders and archives, unseen by their owner.
    pub fn is_hidden(&self) -> bool {
        self.parts().any(is_hidden)
    }

    fn file_name(&self) -> &str {
        self.parts().next().unwrap_or_default()
    }

    /// The file's name, then its folders outwards.
    fn parts(&self) -> impl Iterator<Item = &str> {
        parts(&self.relative)
    }
}

fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit('/').filter(|part| !matches!(*part, "" | "." | ".."))
}

pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}
