//! The envelope of every stored file: magic number, format version, method, payload, CRC-32.

use std::sync::LazyLock;

use crc::{CRC_32_ISO_HDLC, Crc, Table};
use serde::{Deserialize, Serialize};

/// The largest model or gallery, in bytes.
pub const MAX_FILE_BYTES: usize = 1 << 29;

/// The largest sample or template, in bytes: many times what any release writes.
pub const MAX_SAMPLE_BYTES: usize = 1 << 18;

const HEADER_BYTES: usize = 10;

/// Sixteen tables are several times as fast as one, but their code is too large for a page.
type Crc32 = Crc<u32, Table<{ if cfg!(feature = "calibrate") { 16 } else { 1 } }>>;

static CRC: LazyLock<Crc32> = LazyLock::new(|| Crc32::new(&CRC_32_ISO_HDLC));

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileKind {
    /// A trained model.
    #[error("model")]
    Model,
    /// Enrolled people.
    #[error("gallery")]
    Gallery,
    /// One enrolled person, without a name.
    #[error("template")]
    Template,
    /// Some movement, as a page sends it.
    #[error("sample")]
    Sample,
    /// The sums of a session in progress.
    #[error("suspended session")]
    Session,
    /// What the guard keeps of an account.
    #[cfg(feature = "guard")]
    #[error("account's record")]
    Record,
}

impl FileKind {
    /// The bytes that such a file starts with.
    pub const fn magic(self) -> &'static [u8; 4] {
        match self {
            Self::Model => b"CPRM",
            Self::Gallery => b"CPRG",
            Self::Template => b"CPRT",
            Self::Sample => b"CPRP",
            Self::Session => b"CPRS",
            #[cfg(feature = "guard")]
            Self::Record => b"CPRA",
        }
    }

    /// What such a file's name usually ends in.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Model => "cpm",
            Self::Gallery => "cpg",
            Self::Template => "cpt",
            Self::Sample => "cps",
            Self::Session => "session",
            #[cfg(feature = "guard")]
            Self::Record => "record",
        }
    }

    /// The newest format of it that this release reads, and the one that it writes.
    pub const fn format(self) -> u16 {
        if matches!(self, Self::Model) { 4 } else { 3 }
    }

    /// The most bytes that it may have.
    pub fn limit(self) -> usize {
        match self {
            Self::Template | Self::Sample | Self::Session => MAX_SAMPLE_BYTES,
            _ => MAX_FILE_BYTES,
        }
    }
}

/// Why a file can't be opened.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// The magic number is another.
    #[error("this is not a Cursorprint {0}")]
    WrongKind(FileKind),
    /// It is over [`FileKind::limit`].
    #[error("the {} is larger than the limit of {} KiB", .0, .0.limit() >> 10)]
    TooLarge(FileKind),
    /// A later release wrote it.
    #[error("the {0} has format version {1}, newer than this release reads; update Cursorprint")]
    Newer(FileKind, u16),
    /// The checksum is wrong.
    #[error("the {0} is truncated or corrupt: its checksum does not match")]
    Damaged(FileKind),
    /// Its features were defined differently from this release's.
    #[error("the {0} is for feature version {1}, but this release computes feature version 1")]
    OtherFeatures(FileKind, u16),
    /// A model of the full features is needed.
    #[error(
        "this model has the paper's features, and knows only the people that it was trained on; use one trained with --set full"
    )]
    OtherMethod,
    /// The checksum is right, but the contents make no sense.
    #[error("the {0} is corrupt: its contents are inconsistent")]
    Malformed(FileKind),
}

/// The contents of an envelope that is whole.
pub(crate) struct Opened<'a> {
    kind: FileKind,
    pub format: u16,
    /// Whether it is a model of the paper's method.
    pub is_paper: bool,
    pub checksum: u32,
    payload: &'a [u8],
}

impl<'a> Opened<'a> {
    pub fn read<Payload: Deserialize<'a>>(&self) -> Result<Payload, FileError> {
        match postcard::take_from_bytes(self.payload) {
            Ok((payload, [])) => Ok(payload),
            _ => Err(self.malformed()),
        }
    }

    pub fn malformed(&self) -> FileError {
        FileError::Malformed(self.kind)
    }
}

pub(crate) fn seal(kind: FileKind, payload: &impl Serialize) -> Vec<u8> {
    seal_as(kind, false, payload)
}

pub(crate) fn seal_as(kind: FileKind, is_paper: bool, payload: &impl Serialize) -> Vec<u8> {
    let mut bytes = kind.magic().to_vec();
    bytes.extend([kind.format(), u16::from(!is_paper), 1].map(u16::to_le_bytes).as_flattened());
    let Ok(mut bytes) = postcard::to_extend(payload, bytes) else {
        unreachable!("every list has a known length")
    };
    bytes.extend(crc(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn crc(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}

/// The checksum that ends a whole file.
pub(crate) fn checksum_of(file: &[u8]) -> u32 {
    file.last_chunk().copied().map_or(0, u32::from_le_bytes)
}

pub(crate) fn open(kind: FileKind, bytes: &[u8]) -> Result<Opened<'_>, FileError> {
    if !bytes.starts_with(kind.magic()) {
        return Err(FileError::WrongKind(kind));
    }
    if bytes.len() > kind.limit() {
        return Err(FileError::TooLarge(kind));
    }
    let (body, _) = bytes
        .split_last_chunk::<4>()
        .filter(|(body, _)| body.len() >= HEADER_BYTES)
        .ok_or(FileError::Damaged(kind))?;
    let [format, set, version] = [4, 6, 8].map(|at| u16::from_le_bytes([body[at], body[at + 1]]));
    // A later format may put its checksum elsewhere.
    if format > kind.format() {
        return Err(FileError::Newer(kind, format));
    }
    let checksum = checksum_of(bytes);
    if crc(body) != checksum {
        return Err(FileError::Damaged(kind));
    }
    let is_paper = set == 0 && kind == FileKind::Model;
    if format == 0 || !(is_paper || set == 1) {
        return Err(FileError::Malformed(kind));
    }
    if version != 1 {
        return Err(FileError::OtherFeatures(kind, version));
    }
    Ok(Opened { kind, format, is_paper, checksum, payload: &body[HEADER_BYTES..] })
}
