//! Models of format 3. They keep their scores, and their thresholds, which are the same at every
//! length. The limits that they lack are near the constants of that release.

use serde::Deserialize;

use crate::matcher::contents::{Contents, Scorer};
use crate::matcher::limits::{self, Curve, Limit, Odds, Scale};
use crate::matcher::norms::Norms;
use crate::matcher::policy::RATES;
use crate::matcher::site::{self, Reach, Site, Whitening};

pub(super) type Thresholds = [f32; RATES.len()];

const APART: f32 = -2.5;
const OTHER_COMPUTER: f32 = -2.0;
const STEADINESS: f32 = 1.0;
const CROWD: [f32; 2] = [1.45, 0.8];
const ODDS: Odds = Odds { sharpness: 1.7, even: -1.0 };

#[derive(Deserialize)]
pub(super) struct Stored {
    pub credit: String,
    pub names: Vec<String>,
    pub is_reference: bool,
    pub scorer: Scorer,
    pub limits: Option<Limits>,
    pub calibration: Option<Calibration>,
    pub norms: Norms,
}

#[derive(Default, Deserialize)]
pub(super) struct Limits {
    pub accepting: [Thresholds; 2],
    pub on_a_site: [Thresholds; 2],
    /// For the score and for the hand.
    pub rejecting: [f32; 2],
}

#[derive(Deserialize)]
pub(super) struct Calibration {
    site: Option<[Whitening; 3]>,
    thresholds: Thresholds,
    reach: Reach,
}

impl Stored {
    pub fn migrate(self) -> Contents {
        let Self { credit, names, is_reference, scorer, limits, calibration, norms } = self;
        let can_accept = limits.is_some();
        let Limits { accepting, mut on_a_site, rejecting } = limits.unwrap_or_default();
        let calibration = calibration.map(|Calibration { site, thresholds, reach }| {
            on_a_site[usize::from(reach != Reach::Anyone)..].fill(thresholds);
            let site = site.map(|whitenings| Site { whitenings, ratios: None });
            site::Calibration { site, reach }
        });
        let scale = |accepting: [Thresholds; 2]| Scale {
            accepting: accepting.map(Curve::flat),
            apart: Limit::flat(APART),
            rejecting: Limit::flat(rejecting[0]),
            crowd: CROWD,
        };
        let limits = limits::Limits {
            can_accept,
            scales: [accepting, on_a_site].map(scale),
            hand: Limit::flat(rejecting[1]),
            computer: Limit::flat(OTHER_COMPUTER),
            steadiness: if matches!(scorer, Scorer::Forests(_)) { STEADINESS } else { APART },
            distinctness: Limit::NONE,
            odds: ODDS,
        };
        Contents { credit, names, is_reference, scorer, limits, calibration, norms }
    }
}
