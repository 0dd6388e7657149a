//! A model of ours on the same recordings, cut shorter or edited.

use serde::Serialize;

use super::count::Count;
use super::piece::{Piece, labelled};
use super::plan::Plan;
use super::recogniser::{Labelled, windows};
use crate::event::Event;
use crate::model::Recogniser;
use crate::observe::window::WINDOW_MS;
use crate::parallel;
use crate::progress::Progress;
use crate::select::evenly;
use crate::train::{Setup, thinned};

const LENGTHS_MS: [u64; 6] = [2_500, 5_000, 10_000, 15_000, 25_000, 50_000];
const RATES: [f64; 9] = [30.0, 50.0, 60.0, 75.0, 90.0, 120.0, 144.0, 165.0, 240.0];

/// The most probes of each length, which is plenty for a point on a curve.
const MOST_CURVE_PROBES: usize = 3_000;

/// Top-1 from probes of one length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BySeconds {
    /// The probes' length.
    pub seconds: f64,
    /// The share of them whose person is ranked first.
    pub top1: f64,
    /// How many there were.
    pub probes: usize,
}

/// Top-1 under one variation of the probes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Variation {
    /// What was varied.
    pub name: String,
    /// Per 10 s window.
    pub window: Count,
    /// Per session.
    pub session: Count,
}

/// On the windows of the test sessions. The paper's protocol tests no whole session, so there it is
/// on the start of the chunks, at each length that most of them reach.
pub(super) fn by_seconds(model: &Recogniser, plan: &Plan, progress: Progress) -> Vec<BySeconds> {
    let (sessions, chunks) = (labelled(&plan.sessions), labelled(&plan.probes));
    let at_length = |(done, length_ms): (usize, u64)| {
        progress("Testing", done as f32 / LENGTHS_MS.len() as f32);
        let start = |chunk| windows(&[chunk], length_ms).first().copied();
        let (probes, fewest) = match sessions[..] {
            [] => (chunks.iter().copied().filter_map(start).collect(), chunks.len() / 2),
            _ => (evenly(windows(&sessions, length_ms), MOST_CURVE_PROBES), 0),
        };
        let (top1, seconds) = (model.ranking(&probes).top1(), length_ms as f64 / 1000.0);
        (top1.of > fewest).then(|| BySeconds { seconds, top1: top1.share(), probes: top1.of })
    };
    LENGTHS_MS.into_iter().enumerate().filter_map(at_length).collect()
}

pub(super) fn edited<'a>(
    pieces: &[Piece<'a>],
    edit: impl Fn(&[Event]) -> Vec<Event> + Sync,
) -> Vec<Piece<'a>> {
    parallel::map(pieces, |piece| Piece::new(piece.session, edit(&piece.events)))
}

pub(super) fn other_rates(model: &Recogniser, plan: &Plan, progress: Progress) -> Vec<Variation> {
    let top1 = |probes: &[Labelled]| model.ranking(probes).top1();
    let variation = |name, sessions: Vec<Piece>| {
        let sessions = labelled(&sessions);
        Variation { name, window: top1(&windows(&sessions, WINDOW_MS)), session: top1(&sessions) }
    };
    let at_rate = |(done, rate): (usize, f64)| {
        progress("Testing other event rates", done as f32 / RATES.len() as f32);
        let sessions = edited(&plan.sessions, |events| Setup::at_rate(rate).apply(events));
        variation(format!("probes at {rate} Hz"), sessions)
    };
    let thinned = variation("every second move dropped".into(), edited(&plan.sessions, thinned));
    [thinned].into_iter().chain(RATES.into_iter().enumerate().map(at_rate)).collect()
}
