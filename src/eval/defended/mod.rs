//! What a defence achieves across sessions, against two attackers, and what it costs.

mod attacker;
mod cost;
mod remains;
mod scoring;
mod sparse;

use serde::Serialize;

use super::error::EvalError;
use super::options::{Options, Protocol};
use super::ranking::Ranked;
use super::recogniser::{Labelled, whole};
use super::{bootstrap, split};
use crate::defence::Defence;
use crate::event::{Event, Session};
use crate::model::Recogniser;
use crate::observe::window::{self, WINDOW_MS};
use crate::parallel;
use crate::progress::Progress;
use attacker::Attacker;
pub use cost::Cost;
use scoring::{defend, ranked, scores};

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
) -> Result<Defended, EvalError> {
    if options.protocol != Protocol::CrossSession || !options.method.is_ours() {
        return Err(EvalError::Unsupported(
            "defences are measured under the cross-session protocol, with the method cursorprint",
        ));
    }
    let people = options.selection.split(sessions)?;
    let (training, real) = (split::training(&people), whole(&split::testing(&people)));
    let seen = parallel::map(&real, |(_, events)| defend(defence, events, options.seed));
    let names: Vec<&str> = people.iter().map(|sides| sides.name).collect();

    let unadapted = Recogniser::from(options.train(training, progress)?);
    let rank = |probes: &[Labelled]| scores(&unadapted, &names, probes);
    let undefended = attack(&names, &real, &seen, options.seed, rank);
    let attacker = Attacker::train(&people, defence, options, progress);
    Ok(Defended {
        protocol: options.protocol,
        defence: defence.map_or("none", Defence::name),
        seed: options.seed,
        users: names.len(),
        copies: split::copies(&people).len(),
        chance: 1.0 / names.len() as f64,
        cost: Cost::of(defence, real.iter().map(|probe| probe.1).zip(&seen)),
        undefended,
        retrained: attack(&names, &real, &seen, options.seed, |probes| attacker.scores(probes)),
        sparse_share: attacker.sparse_share,
        clicks_alone: attack(&names, &real, &seen, options.seed, |probes| {
            attacker.scores_of_clicks(probes)
        }),
    })
}

fn attack(
    names: &[&str],
    real: &[Labelled],
    seen: &[Vec<Event>],
    seed: u64,
    rank: impl Fn(&[Labelled]) -> Vec<Vec<f32>>,
) -> Attack {
    let (mut windows, mut sessions) = (Vec::new(), Vec::new());
    for (&(name, real), seen) in real.iter().zip(seen) {
        sessions.push((name, &seen[..]));
        // Windows follow the real movement, so that a defence can't lessen their number.
        let place = |at: usize| {
            real.get(at)
                .map_or(seen.len(), |it| seen.partition_point(|event| event.time_ms < it.time_ms))
        };
        let ranges = window::ranges(real, WINDOW_MS, WINDOW_MS);
        windows
            .extend(ranges.iter().map(|range| (name, &seen[place(range.start)..place(range.end)])));
    }
    let [window, session] = [windows, sessions].map(|probes| {
        let probes = ranked(names, &probes, rank(&probes));
        let is_correct = |probe: &&Ranked| probe.rank() == Some(0);
        let [interval] = bootstrap::intervals(names.len(), seed, |draws| {
            let drawn = |probe: &Ranked| draws[probe.person];
            let correct =
                probes.iter().filter(is_correct).fold(0.0, |sum, probe| sum + drawn(probe));
            [correct / probes.iter().map(drawn).sum::<f64>().max(1.0)]
        });
        Identified {
            probes: probes.len(),
            ranked: probes.iter().filter_map(Ranked::rank).count(),
            correct: probes.iter().filter(is_correct).count(),
            interval,
        }
    });
    Attack { window, session }
}
