//! Opening models and galleries, and printing an answer for each session.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Serialize;

use crate::cli::{Globals, output};
use crate::dataset::names::printable;
use crate::event::Session;
use crate::features::FeatureSet;
use crate::model::{FileError, Gallery, MAX_FILE_BYTES, Model, Reason, Recogniser};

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
    gallery: Option<PathBuf>,
}

impl Known {
    pub fn recogniser(&self) -> anyhow::Result<Recogniser> {
        let model = open_model(self.model.as_deref(), self.set)?;
        let gallery = self.gallery.as_deref().map(open_gallery).transpose()?;
        if gallery.is_some() {
            ensure_enrols(&model)?;
        }
        let mut recogniser = Recogniser::new(model);
        recogniser.set_gallery(&gallery.unwrap_or_default());
        Ok(recogniser)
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

pub fn open_gallery(path: &Path) -> anyhow::Result<Gallery> {
    open(path, Gallery::from_bytes)
}

pub fn ensure_enrols(model: &Model) -> anyhow::Result<()> {
    ensure!(
        model.feature_set() == FeatureSet::Full,
        "a gallery holds the full features, and this model has the paper's: its forest knows only \
         the people that it was trained on; use a model trained with --set full"
    );
    Ok(())
}

fn open<T>(path: &Path, parse: fn(&[u8]) -> Result<T, FileError>) -> anyhow::Result<T> {
    let read = || {
        let mut bytes = Vec::new();
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        ensure!(length <= MAX_FILE_BYTES as u64, "it is larger than the limit of 512 MiB");
        file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(parse(&bytes)?)
    };
    read().with_context(|| path.display().to_string())
}

/// Holds off other commands that change the same gallery, until dropped. It is the folder that is
/// locked, because each write replaces the file.
pub fn lock_folder_of(path: &Path) -> Option<File> {
    let folder = File::open(std::path::absolute(path).ok()?.parent()?).ok()?;
    folder.lock().ok().map(|()| folder)
}

/// Prints one line for a session: as JSON with its names, or as `text`.
pub fn print_answer(
    globals: &Globals,
    session: &Session,
    answer: &impl Serialize,
    text: impl FnOnce() -> String,
) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Line<'a, Answer> {
        session: &'a str,
        user: Option<&'a str>,
        #[serde(flatten)]
        answer: Answer,
    }
    if globals.json {
        return output::json(&Line {
            session: &session.name,
            user: session.user.as_deref(),
            answer,
        });
    }
    output::line(format_args!("{}: {}", label(session), text()))
}

pub fn label(session: &Session) -> String {
    let folder =
        session.user.as_ref().map_or(String::new(), |user| format!("{}/", printable(user)));
    format!("{folder}{}", printable(&session.name))
}

pub fn explain(reason: Reason) -> &'static str {
    match reason {
        Reason::TooLittleMovement => "too little movement",
        Reason::Stranger => "a stranger",
        Reason::UnfamiliarConditions => "conditions unlike those that the model was fitted on",
        Reason::Inconclusive => "the evidence is weak either way",
        Reason::UnsupportedModel => {
            "this model only ranks; verifying needs --set full and four people"
        }
    }
}
