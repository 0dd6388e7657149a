//! What both attackers share.

use crate::defence::Defence;
use crate::eval::ranking::Ranked;
use crate::eval::recogniser::Labelled;
use crate::event::Event;
use crate::model::Recogniser;
use crate::parallel;

pub(super) fn defend(defence: Option<Defence>, events: &[Event], seed: u64) -> Vec<Event> {
    defence.map_or_else(|| events.to_vec(), |defence| defence.apply(events, Some(seed)))
}

/// For each probe, the log probability of each of `names`; nothing if it is not ranked.
pub(super) fn scores(
    recogniser: &Recogniser,
    names: &[&str],
    probes: &[Labelled],
) -> Vec<Vec<f32>> {
    let known: std::collections::BTreeMap<String, usize> =
        recogniser.people().into_iter().zip(0..).collect();
    parallel::map(probes, |(_, events)| {
        let Some(probabilities) = recogniser.probabilities(events) else { return Vec::new() };
        let probability =
            |name: &&str| known.get(*name).map_or(0.0, |&person| probabilities[person]);
        names.iter().map(|name| libm::logf(probability(name).max(f32::MIN_POSITIVE))).collect()
    })
}

pub(super) fn ranked(names: &[&str], probes: &[Labelled], scores: Vec<Vec<f32>>) -> Vec<Ranked> {
    let person = |name| names.iter().position(|known| *known == name).unwrap_or(names.len());
    let probe = |(&(name, _), scores)| Ranked { person: person(name), scores };
    probes.iter().zip(scores).map(probe).collect()
}
