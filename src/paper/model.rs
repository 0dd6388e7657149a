use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::features::COUNT;
use super::windows::Windows;
use crate::file::{self, FileError, FileKind};
use crate::forest::Forest;
use crate::observe::Span;
use crate::select::best;
use crate::unicode::composed;
use crate::verdict::{Candidate, ModelId, Reason, UnknownPerson, Verdict, Verification};

/// Fewer windows than this name nobody: one alone often favours somebody by chance.
pub(super) const NAMING_WINDOWS: usize = 3;

/// Where nothing was measured, a name needs most of the votes.
pub(super) const USUAL_NAMING: f32 = 0.6;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Contents {
    pub credit: String,
    pub people: Vec<String>,
    pub forest: Forest,
    /// The share of the votes from which the first candidate is named.
    pub naming: f32,
}

/// A forest of the people that it was trained on. It ranks, but can neither enrol nor verify.
#[derive(Clone, Debug, PartialEq)]
pub struct PaperModel(Arc<Contents>, ModelId);

impl PaperModel {
    #[cfg(feature = "lab")]
    pub(super) fn new(contents: Contents) -> Self {
        let id = ModelId(file::checksum_of(&file::seal_as(FileKind::Model, true, &contents)));
        Self(contents.into(), id)
    }

    pub(crate) fn read(file: &file::Opened) -> Result<Self, FileError> {
        let contents = match file.format {
            1 => {
                let (credit, people, _method, forest): (_, _, u8, _) = file.read()?;
                Contents { credit, people, forest, naming: USUAL_NAMING }
            }
            _ => file.read()?,
        };
        let fits = contents.forest.classes() == contents.people.len()
            && contents.forest.features() == COUNT;
        fits.then(|| Self(contents.into(), ModelId(file.checksum))).ok_or(file.malformed())
    }

    /// The model as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::seal_as(FileKind::Model, true, &*self.0)
    }

    /// The people that it was trained on.
    pub fn people(&self) -> &[String] {
        &self.0.people
    }

    /// Whose data it was trained on.
    pub fn credit(&self) -> &str {
        &self.0.credit
    }

    /// Each person's share of the votes over the windows, once there is any.
    pub fn probabilities(&self, windows: &Windows, span: Span) -> Option<Vec<f32>> {
        votes(&self.0.forest, &windows.rows(span).0)
    }

    /// Ranks the `top` likeliest people. That is a forced guess, so the first is named only with
    /// more of the votes than strangers get.
    pub fn identify(&self, windows: &Windows, span: Span, top: usize) -> Verdict {
        let (rows, seconds) = windows.rows(span);
        let votes = votes(&self.0.forest, &rows).unwrap_or_default();
        let candidate = |person: usize| {
            let (user, probability) = (self.0.people[person].clone(), votes[person]);
            Candidate { user, probability, enrolled: false, hand: None, computer: None }
        };
        let named = match best(&votes, 1)[..] {
            [first] if rows.len() >= NAMING_WINDOWS && votes[first] >= self.0.naming => {
                Ok(self.0.people[first].clone())
            }
            [_] if rows.len() >= NAMING_WINDOWS => Err(Reason::Stranger),
            _ => Err(Reason::TooLittleMovement),
        };
        Verdict::new(best(&votes, top).into_iter().map(candidate).collect(), named, seconds)
    }

    /// Always undecided, with the person's share of the votes as its score.
    pub fn verify(
        &self,
        windows: &Windows,
        span: Span,
        name: &str,
    ) -> Result<Verification, UnknownPerson> {
        let person = self
            .0
            .people
            .iter()
            .position(|known| composed(known) == composed(name))
            .ok_or_else(|| UnknownPerson(name.into()))?;
        let (rows, seconds) = windows.rows(span);
        Ok(match votes(&self.0.forest, &rows) {
            Some(votes) => {
                Verification::undecided(Reason::UnsupportedModel, votes[person], seconds, self.1)
            }
            None => Verification::undecided(Reason::TooLittleMovement, 0.0, seconds, self.1),
        })
    }
}

pub(super) fn votes(forest: &Forest, rows: &[[f32; COUNT]]) -> Option<Vec<f32>> {
    let mut sums = vec![0.0; forest.classes()];
    rows.iter().for_each(|row| forest.add_prediction(row, &mut sums));
    (!rows.is_empty()).then(|| sums.iter().map(|sum| sum / rows.len() as f32).collect())
}
