//! What only a model of ours can be asked: mostly the same recordings, cut shorter or edited.

use super::error::Result;
use super::options::Protocol;
use super::piece::{Piece, edited, windows};
use super::scorer::{Fitted, Scorer};
use super::summary::{BySeconds, Summary, Variation};
use super::{continuous, naming, visits};
use crate::matcher::Directory;
use crate::model::{Model, Recogniser};
use crate::observe::window::WINDOW_MS;
use crate::select::evenly;
use crate::train::{Setup, thinned};

const LENGTHS_MS: [u64; 6] = [2_500, 5_000, 10_000, 15_000, 25_000, 50_000];
const RATES: [f64; 9] = [30.0, 50.0, 60.0, 75.0, 90.0, 120.0, 144.0, 165.0, 240.0];

/// Rates and scales for everyone on one new set-up.
const SHARED_SETUPS: [(f64, f32); 6] =
    [(30.0, 0.7), (30.0, 1.3), (75.0, 0.7), (75.0, 1.3), (144.0, 0.7), (144.0, 1.3)];

/// The most probes of each length, which is plenty for a point on a curve.
const MOST_CURVE_PROBES: usize = 3_000;

impl Scorer<'_> {
    pub fn add_our_own(&self, summary: &mut Summary) -> Result<()> {
        let Self { plan, options, fitted: Fitted::Model(model, _), .. } = self else {
            return Ok(());
        };
        if summary.session.is_some() || (options.protocol == Protocol::Paper && options.charts) {
            summary.by_seconds = self.by_seconds(model);
        }
        let Model::Full(directory) = model else { return Ok(()) };
        let is_decided = summary.verification.first().is_some_and(|it| it.decided_by_model);
        match options.protocol {
            Protocol::CrossSession => summary.variations = self.other_rates(model),
            Protocol::Unseen => {
                summary.naming = naming::of_newcomers(directory, plan);
                self.add_shared_setups(directory, summary)?;
            }
            // With a model for each half, there is no one model to name people or to follow a session.
            _ if options.calibrate || options.decisions_only || !is_decided => return Ok(()),
            Protocol::Paper | Protocol::Balabit => {}
            _ => summary.naming = naming::in_galleries(directory, plan),
        }
        let follow = || continuous::measure(directory, &plan.sessions, options.policy());
        summary.continuous = options.protocol.enrols().then(follow);
        Ok(())
    }

    /// On the windows of the test sessions. The paper's protocol tests no whole session, so there it
    /// is on the start of the chunks, at each length that most of them reach.
    fn by_seconds(&self, model: &Recogniser) -> Vec<BySeconds> {
        let (sessions, chunks) = (&self.plan.sessions, &self.plan.probes);
        let at_length = |(done, length_ms): (usize, u64)| {
            (self.progress)("Testing", done as f32 / LENGTHS_MS.len() as f32);
            let start = |chunk| windows(chunk, length_ms).into_iter().next();
            let (probes, fewest) = match sessions[..] {
                [] => (chunks.chunks(1).filter_map(start).collect(), chunks.len() / 2),
                _ => (evenly(windows(sessions, length_ms), MOST_CURVE_PROBES), 0),
            };
            let (top1, seconds) = (model.ranking(&probes).top1(), length_ms as f64 / 1000.0);
            (top1.of > fewest).then(|| BySeconds { seconds, top1: top1.share(), probes: top1.of })
        };
        LENGTHS_MS.into_iter().enumerate().filter_map(at_length).collect()
    }

    fn other_rates(&self, model: &Recogniser) -> Vec<Variation> {
        let variation = |name, all: Vec<Piece>| {
            let [window, session] =
                [windows(&all, WINDOW_MS), all].map(|it| model.ranking(&it).top1());
            Variation { name, window, session }
        };
        let at_rate = |(done, rate): (usize, f64)| {
            (self.progress)("Testing other event rates", done as f32 / RATES.len() as f32);
            let sessions = edited(&self.plan.sessions, |it| Setup::at_rate(rate).apply(it));
            variation(format!("probes at {rate} Hz"), sessions)
        };
        let first =
            variation("every second move dropped".into(), edited(&self.plan.sessions, thinned));
        [first].into_iter().chain(RATES.into_iter().enumerate().map(at_rate)).collect()
    }

    fn add_shared_setups(&self, directory: &Directory, summary: &mut Summary) -> Result<()> {
        let (plan, matcher) = (self.plan, directory.matcher());
        for (done, (rate, scale)) in SHARED_SETUPS.into_iter().enumerate() {
            (self.progress)("Testing one shared set-up", done as f32 / SHARED_SETUPS.len() as f32);
            let setup = Setup { scale, ..Setup::at_rate(rate) };
            let edited = |pieces: &[_]| edited(pieces, |events| setup.apply(events));
            let accounts: Vec<_> = plan.accounts.iter().map(|it| (it.0, edited(&it.1))).collect();
            let directory = Directory::new(matcher.clone(), visits::gallery(matcher, &accounts));
            let scorer =
                Self { fitted: Fitted::Model(Model::Full(directory), Vec::new()), ..*self };
            let name = format!("sessions, all at {rate} Hz and scale {scale}");
            let table = scorer.table(&edited(&plan.sessions))?;
            summary.verification.push(self.detection(&table, &name));
        }
        Ok(())
    }
}
