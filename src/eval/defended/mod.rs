//! What a defence achieves across sessions, against two attackers, and what it costs.

mod attacker;
mod cost;
mod remains;
mod sparse;

use serde::Serialize;

use super::ranking::{Labelled, Probe, ask, whole};
use super::{EvalError, Options, Protocol, bootstrap, split};
use crate::defence::Defence;
use crate::event::{Event, Session};
use crate::features::{self, WINDOW_MS};
use crate::model::{Recogniser, Span};
use crate::parallel;
use crate::progress::Progress;
use attacker::Attacker;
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
    if options.protocol != Protocol::CrossSession {
        return Err(EvalError::Unsupported(
            "defences are measured under the cross-session protocol",
        ));
    }
    let people = options.selection.split(sessions)?;
    let (training, real) = (split::training(&people), whole(&split::testing(&people)));
    let seen = parallel::map(&real, |(_, events)| defend(defence, events, options.seed));
    let names: Vec<&str> = people.iter().map(|sides| sides.name).collect();

    let unadapted = Recogniser::new(options.train(training, progress)?);
    let rank = |probes: &[Labelled]| scores(&unadapted, &names, probes);
    let undefended = attack(&names, &real, &seen, options.seed, rank);
    let attacker = Attacker::train(&people, defence, options, progress);
    Ok(Defended {
        protocol: options.protocol,
        defence: defence.map_or("none", Defence::name),
        seed: options.seed,
        users: names.len(),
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

fn defend(defence: Option<Defence>, events: &[Event], seed: u64) -> Vec<Event> {
    defence.map_or_else(|| events.to_vec(), |defence| defence.apply(events, Some(seed)))
}

/// For each probe, the log probability of each of `names`; nothing if it is not ranked.
fn scores(recogniser: &Recogniser, names: &[&str], probes: &[Labelled]) -> Vec<Vec<f32>> {
    let known: std::collections::BTreeMap<&str, usize> =
        recogniser.people().iter().map(String::as_str).zip(0..).collect();
    ask(recogniser, probes, |_, session| {
        let Some(probabilities) = session.probabilities(Span::Session) else { return Vec::new() };
        let probability = |name| known.get(name).map_or(0.0, |&person| probabilities[person]);
        names.iter().map(|name| libm::logf(probability(name).max(f32::MIN_POSITIVE))).collect()
    })
}

fn ranked(names: &[&str], probes: &[Labelled], scores: Vec<Vec<f32>>) -> Vec<Probe> {
    let person = |name| names.iter().position(|known| *known == name).unwrap_or(names.len());
    let probe = |(&(name, _), scores)| Probe { person: person(name), scores };
    probes.iter().zip(scores).map(probe).collect()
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
        let origin_ms =
            real.iter().find(|event| features::paper::uses(event)).map_or(0, |it| it.time_ms);
        let place = |time_ms| seen.partition_point(|event| event.time_ms - origin_ms < time_ms);
        let during = |(start_ms, _)| (name, &seen[place(start_ms)..place(start_ms + WINDOW_MS)]);
        windows.extend(features::cut(real, WINDOW_MS, WINDOW_MS).into_iter().map(during));
    }
    let [window, session] = [windows, sessions].map(|probes| {
        let probes = ranked(names, &probes, rank(&probes));
        let is_correct = |probe: &&Probe| probe.rank() == Some(0);
        let [interval] = bootstrap::intervals(names.len(), seed, |draws| {
            let drawn = |probe: &Probe| draws[probe.person];
            let correct =
                probes.iter().filter(is_correct).fold(0.0, |sum, probe| sum + drawn(probe));
            [correct / probes.iter().map(drawn).sum::<f64>().max(1.0)]
        });
        Identified {
            probes: probes.len(),
            ranked: probes.iter().filter_map(Probe::rank).count(),
            correct: probes.iter().filter(is_correct).count(),
            interval,
        }
    });
    Attack { window, session }
}
