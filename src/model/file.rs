//! The envelope of model and gallery files: magic number, format version, feature set and its
//! version, payload, CRC-32.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::features::{FeatureSet, full, paper};

/// The newest format that this release reads, and the one that it writes.
pub const FORMAT_VERSION: u16 = 1;

/// The largest model or gallery, in bytes: room for over 100,000 enrolled people.
pub const MAX_FILE_BYTES: usize = 1 << 29;

const HEADER_BYTES: usize = 10;
const CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileKind {
    /// A trained model.
    #[error("model")]
    Model,
    /// Enrolled people.
    #[error("gallery")]
    Gallery,
    /// The sums of a session in progress.
    #[error("suspended session")]
    Session,
}

impl FileKind {
    fn magic(self) -> &'static [u8; 4] {
        match self {
            Self::Model => b"CPRM",
            Self::Gallery => b"CPRG",
            Self::Session => b"CPRS",
        }
    }
}

/// Why a model or a gallery can't be opened.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// The magic number is another.
    #[error("this is not a Cursorprint {0}")]
    WrongKind(FileKind),
    /// It is over [`MAX_FILE_BYTES`].
    #[error("the {0} is larger than the limit of 512 MiB")]
    TooLarge(FileKind),
    /// A later release wrote it.
    #[error("the {0} has format version {1}, newer than this release reads; update Cursorprint")]
    Newer(FileKind, u16),
    /// The checksum is wrong.
    #[error("the {0} is truncated or corrupt: its checksum does not match")]
    Damaged(FileKind),
    /// Its features were defined differently from this release's.
    #[error("the {0} is for feature version {1}, but this release computes feature version {2}")]
    OtherFeatures(FileKind, u16, u16),
    /// The checksum is right, but the contents make no sense.
    #[error("the {0} is corrupt: its contents are inconsistent")]
    Malformed(FileKind),
}

fn code_and_version(set: FeatureSet) -> [u16; 2] {
    match set {
        FeatureSet::Paper => [0, paper::VERSION],
        FeatureSet::Full => [1, full::VERSION],
    }
}

pub(super) fn seal(kind: FileKind, set: FeatureSet, payload: &impl Serialize) -> Vec<u8> {
    let mut bytes = kind.magic().to_vec();
    let [code, version] = code_and_version(set);
    bytes.extend([FORMAT_VERSION, code, version].map(u16::to_le_bytes).as_flattened());
    // Writing to memory fails only for a sequence of unknown length, and payloads have none.
    let mut bytes = postcard::to_extend(payload, bytes).unwrap_or_default();
    bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
    bytes
}

/// Checks the envelope, and gives the feature set and the payload.
pub(super) fn open<Payload: DeserializeOwned>(
    kind: FileKind,
    bytes: &[u8],
) -> Result<(FeatureSet, Payload), FileError> {
    if !bytes.starts_with(kind.magic()) {
        return Err(FileError::WrongKind(kind));
    }
    if bytes.len() > MAX_FILE_BYTES {
        return Err(FileError::TooLarge(kind));
    }
    let (body, checksum) = bytes
        .split_last_chunk::<4>()
        .filter(|(body, _)| body.len() >= HEADER_BYTES)
        .ok_or(FileError::Damaged(kind))?;
    let [format, code, version] = [4, 6, 8].map(|at| u16::from_le_bytes([body[at], body[at + 1]]));
    // A later format may put its checksum elsewhere.
    if format > FORMAT_VERSION {
        return Err(FileError::Newer(kind, format));
    }
    if CHECKSUM.checksum(body) != u32::from_le_bytes(*checksum) {
        return Err(FileError::Damaged(kind));
    }
    let set = [FeatureSet::Paper, FeatureSet::Full]
        .into_iter()
        .find(|&set| code_and_version(set)[0] == code && format == FORMAT_VERSION)
        .ok_or(FileError::Malformed(kind))?;
    let [_, own_version] = code_and_version(set);
    if version != own_version {
        return Err(FileError::OtherFeatures(kind, version, own_version));
    }
    match postcard::take_from_bytes(&body[HEADER_BYTES..]) {
        Ok((payload, [])) => Ok((set, payload)),
        _ => Err(FileError::Malformed(kind)),
    }
}
