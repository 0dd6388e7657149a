//! Opening models, galleries, templates and samples.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, ensure};

use crate::cli::files::Output;
use crate::features::FeatureSet;
use crate::file::{FileError, MAX_FILE_BYTES};
use crate::gallery::Gallery;
use crate::matcher::{Among, Directory, Matcher};
use crate::model::{Model, Recogniser};

const SHIPPED_FULL: &[u8] = include_bytes!("../../../models/sapimouse.cpm");
const SHIPPED_PAPER: &[u8] = include_bytes!("../../../models/sapimouse-paper.cpm");

/// The model, and who else is known.
#[derive(clap::Args)]
pub struct Known {
    /// A model from `train` [default: the shipped one, of SapiMouse's people]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// The model's features, which also choose between the shipped ones: full or paper
    #[arg(long, value_name = "SET")]
    set: Option<FeatureSet>,
    /// People added with `enrol`
    #[arg(long, value_name = "FILE")]
    pub gallery: Option<PathBuf>,
    /// Whether the shipped model's people may be named and verified [default: enrolled with a
    /// gallery, else all]
    #[arg(long, value_parser = ["enrolled", "all"])]
    among: Option<String>,
}

impl Known {
    /// Refuses a gallery beside a model of the paper's features.
    pub fn model(&self) -> anyhow::Result<Model> {
        let model = open_model(self.model.as_deref(), self.set)?;
        Ok(if self.gallery.is_some() { Model::Full(model.into_matcher()?) } else { model })
    }

    pub fn recogniser(&self) -> anyhow::Result<Recogniser> {
        Ok(match self.model()? {
            Model::Full(matcher) => Model::Full(Directory::new(matcher, self.gallery()?)),
            paper => paper.into(),
        })
    }

    pub fn gallery(&self) -> anyhow::Result<Gallery> {
        let gallery = self.gallery.as_deref().map(|path| open(path, Gallery::from_bytes));
        Ok(gallery.transpose()?.unwrap_or_default())
    }

    pub fn among(&self) -> Among {
        let all = self.among.as_ref().map_or(self.gallery.is_none(), |among| among == "all");
        if all { Among::All } else { Among::Enrolled }
    }
}

pub fn open_model(path: Option<&Path>, set: Option<FeatureSet>) -> anyhow::Result<Model> {
    let Some(path) = path else {
        let shipped = if set == Some(FeatureSet::Paper) { SHIPPED_PAPER } else { SHIPPED_FULL };
        return Model::from_bytes(shipped).context("the shipped model");
    };
    let model = open(path, Model::from_bytes)?;
    let (has, wanted) = (model.feature_set(), set.unwrap_or(model.feature_set()));
    ensure!(
        has == wanted,
        "{}: the model has the {has} features, not the {wanted}",
        path.display()
    );
    Ok(model)
}

pub fn open_matcher(path: Option<&Path>) -> anyhow::Result<Matcher> {
    Ok(open_model(path, None)?.into_matcher()?)
}

/// Reads a file, or standard input for `-`.
pub fn open<T>(path: &Path, parse: impl Fn(&[u8]) -> Result<T, FileError>) -> anyhow::Result<T> {
    let read = || {
        let mut bytes = Vec::new();
        let source: Box<dyn Read> = if path == Path::new("-") {
            static IS_READ: AtomicBool = AtomicBool::new(false);
            ensure!(!IS_READ.swap(true, Relaxed), "standard input can carry only one file");
            Box::new(std::io::stdin())
        } else {
            let file = File::open(path)?;
            ensure!(
                file.metadata()?.len() <= MAX_FILE_BYTES as u64,
                "it is larger than the limit of 512 MiB"
            );
            Box::new(file)
        };
        source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(parse(&bytes)?)
    };
    read().with_context(|| path.display().to_string())
}

/// As [`open`], for a file that a command adds to. An empty one holds nothing yet.
pub fn open_if_there<T>(
    path: &Path,
    parse: fn(&[u8]) -> Result<T, FileError>,
) -> anyhow::Result<Option<T>> {
    if path != Path::new("-") && !path.try_exists()? {
        return Ok(None);
    }
    open(path, |bytes| (!bytes.is_empty()).then(|| parse(bytes)).transpose())
}

pub fn save_gallery(destination: &Output, gallery: &Gallery) -> anyhow::Result<()> {
    let bytes = gallery.to_bytes();
    ensure!(bytes.len() <= MAX_FILE_BYTES, "the gallery would be larger than the limit of 512 MiB");
    destination.write(&bytes)
}

pub fn now_ms() -> Option<i64> {
    std::time::UNIX_EPOCH.elapsed().ok()?.as_millis().try_into().ok()
}
