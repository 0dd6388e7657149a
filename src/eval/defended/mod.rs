//! What a defence achieves across sessions, against two attackers, and what it costs.

mod attacker;
mod cost;
mod remains;
mod sparse;

use serde::Serialize;

use super::error::{Result, refuse};
use super::options::{Options, Protocol};
use super::piece::{Piece, edited};
use super::plan::Plan;
use super::ranking::Ranking;
use crate::defence::Defence;
use crate::event::Session;
use crate::model::Recogniser;
use crate::observe::window::{self, WINDOW_MS};
use crate::progress::Progress;
use attacker::{Training, defend};
pub use cost::Cost;

/// How many probes an attacker identified.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Identified {
    /// How many probes there were.
    pub probes: usize,
    /// How many of them it ranked. The others are no win for the defence: they are unknown.
    pub ranked: usize,
    /// How many had their person ranked first.
    pub correct: usize,
    /// The 95% interval of that share of the probes, by the bootstrap over people.
    pub interval: [f64; 2],
}

/// One attacker's results.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Attack {
    /// From what a page saw during each 10 s window of the real movement.
    pub window: Identified,
    /// From each whole session.
    pub session: Identified,
}

/// A defence's results, as `eval --defence NAME --json` prints them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Defended {
    /// Always cross-session.
    pub protocol: Protocol,
    /// The defence's name, or `none`.
    pub defence: &'static str,
    /// The seed.
    pub seed: u64,
    /// How many people a probe is ranked among.
    pub users: usize,
    /// Top-1 by guessing.
    pub chance: f64,
    /// Test sessions that were left out because they repeat training data.
    pub copies: usize,
    /// What the defence does to the test sessions.
    pub cost: Cost,
    /// The attacker whose model was trained on undefended sessions.
    pub undefended: Attack,
    /// The attacker who knows the defence and retrains for it.
    pub retrained: Attack,
    /// The share of that attacker's score that came from features suited to sparse events.
    pub sparse_share: f32,
    /// That attacker given only where and roughly when the clicks fell, which no usable defence hides.
    pub clicks_alone: Attack,
}

/// Measures a defence, or with `None` the same attackers against none.
pub fn evaluate_defence(
    sessions: &[Session],
    defence: Option<Defence>,
    options: &Options,
    progress: Progress,
) -> Result<Defended> {
    if options.protocol != Protocol::CrossSession || !options.method.is_ours() {
        return refuse("defences are measured under cross-session, with the method cursorprint");
    }
    let (plan, seed) = (Plan::of(options.selection.split(sessions, |_| false)?)?, options.seed);
    let seen = edited(&plan.sessions, |events| defend(defence, events, seed));
    let pairs = || plan.sessions.iter().zip(&seen);
    let windows: Vec<_> = pairs().flat_map(|(real, seen)| windows(real, seen)).collect();
    let attack = |scores: &dyn Fn(&[Piece]) -> Vec<Vec<f32>>| {
        let [window, session] = [&windows, &seen].map(|probes| {
            let found = Ranking::new(plan.names(), probes, scores(probes)).identification(seed);
            let (probes, correct, interval) = (found.probes, found.correct, found.intervals.top1);
            Identified { probes, ranked: probes - found.unanswered, correct, interval }
        });
        Attack { window, session }
    };
    let unadapted = Recogniser::from(options.train(&plan.training(), progress)?);
    let attacker = Training { defence, options, progress }.attacker(&plan.accounts);
    Ok(Defended {
        protocol: options.protocol,
        defence: defence.map_or("none", Defence::name),
        seed,
        users: plan.accounts.len(),
        copies: plan.copies.len(),
        chance: 1.0 / plan.accounts.len() as f64,
        cost: Cost::of(defence, pairs().map(|(real, seen)| (&real.events[..], &seen.events[..]))),
        undefended: attack(&|probes| attacker.log_odds(&unadapted, probes)),
        retrained: attack(&|probes| attacker.scores(probes)),
        sparse_share: attacker.sparse_share,
        clicks_alone: attack(&|probes| sparse::scores(attacker.clicks_alone.as_ref(), probes)),
    })
}

/// Windows follow the real movement, so that a defence can't lessen their number.
fn windows<'a>(real: &Piece, seen: &Piece<'a>) -> Vec<Piece<'a>> {
    seen.cut(|seen| {
        let before = |time_ms| seen.partition_point(|event| event.time_ms < time_ms);
        let place = |at: usize| real.events.get(at).map_or(seen.len(), |it| before(it.time_ms));
        let ranges = window::ranges(&real.events, WINDOW_MS, WINDOW_MS);
        ranges.iter().map(|range| &seen[place(range.start)..place(range.end)]).collect()
    })
}
