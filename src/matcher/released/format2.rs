//! Models of format 2. They keep their scorer, but for the forest that needed a cohort.

use serde::Deserialize;

use super::format3::{self, Thresholds};
use crate::matcher::contents::Scorer;
use crate::matcher::norms::Norms;
use crate::matcher::rowwise::Rowwise;

/// Those of the model that was shipped in this format. A calibrated model has that forest, and its
/// own thresholds hold only against the kind of impostor that its site had.
const SHIPPED: Thresholds =
    [-0.130_859_36, 1.744_140_7, 3.064_453_4, 3.988_281_5, 4.634_961, 5.134_961];

#[derive(Deserialize)]
pub(super) struct Stored {
    pub credit: String,
    pub names: Vec<String>,
    pub is_reference: bool,
    pub scorer: Rowwise,
    pub norms: Norms,
}

impl Stored {
    pub fn migrate(self) -> format3::Stored {
        let Self { credit, names, is_reference, mut scorer, norms } = self;
        let limits = scorer.judge.as_mut().map(|judge| {
            judge.with_cohort = None;
            let (_, own, rejecting) = judge.alone;
            // Only calibrating left a model without people.
            let accepting = [if names.is_empty() { SHIPPED } else { own }, own];
            let rejecting = [rejecting, f32::MIN_POSITIVE];
            format3::Limits { accepting, on_a_site: accepting, rejecting }
        });
        let scorer = Scorer::Rowwise(scorer.into());
        format3::Stored { credit, names, is_reference, scorer, limits, calibration: None, norms }
    }
}
