//! The attacker who adapts. They know the defence, undo what they can of it, retrain the
//! recogniser on defended sessions, and add a second model made for sparse events.

use super::remains::{COUNT, OF_CLICKS_ALONE, Remains};
use super::sparse::{self, Sparse, thirds};
use crate::defence::Defence;
use crate::eval::options::Options;
use crate::eval::piece::{Piece, edited};
use crate::eval::ranking::{Ranked, Ranking};
use crate::eval::split::Person;
use crate::event::Event;
use crate::model::Recogniser;
use crate::parallel;
use crate::progress::Progress;
use crate::train::thinned;

/// How often each training session is defended afresh, which shows what is only noise.
const COPIES: u64 = 4;

const SPARSE_SHARES: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

pub(super) struct Attacker {
    names: Vec<String>,
    defence: Option<Defence>,
    /// Any is lacking if the defence leaves too little to fit it.
    recogniser: Option<Recogniser>,
    sparse: Option<Sparse>,
    /// From nothing but where and roughly when the clicks fell.
    pub clicks_alone: Option<Sparse>,
    pub sparse_share: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Training<'a> {
    pub defence: Option<Defence>,
    pub options: &'a Options,
    pub progress: Progress<'a>,
}

impl Training<'_> {
    /// Chooses how to mix the two models on the last third of each person's training movement.
    pub fn attacker(self, all: &[Person]) -> Attacker {
        let (mut earlier, mut probes) = (all.to_vec(), Vec::new());
        for (_, recordings) in &mut earlier {
            let Some(last) = recordings.pop() else { continue };
            let kept = if recordings.is_empty() { last.events.len() * 2 / 3 } else { 0 };
            recordings.extend(last.cut(|it| vec![&it[..kept]]).into_iter().filter(|_| kept > 0));
            probes.push(last.with(defend(self.defence, &last.events[kept..], self.options.seed)));
        }
        let pilot = self.fit(&earlier);
        let opinions = pilot.opinions(&probes);
        let merit = |share: f32| -> f64 {
            let ranking = Ranking::new(pilot.names.clone(), &probes, mixed(&opinions, share));
            ranking.probes.iter().filter_map(Ranked::rank).map(|rank| 1.0 / (1 + rank) as f64).sum()
        };
        let merits = SPARSE_SHARES.map(|share| (merit(share), share)).into_iter();
        let best = merits.reduce(|best, next| if next.0 > best.0 { next } else { best });
        Attacker { sparse_share: best.map_or(0.0, |it| it.1), ..self.fit(all) }
    }

    fn fit(self, all: &[Person]) -> Attacker {
        let Self { defence, options, progress } = self;
        // The test sessions were defended with the seed itself.
        let seen = |events: &[Event], copy: u64| {
            unmasked(defence, &defend(defence, events, options.seed.wrapping_add(1 + copy)))
        };
        let training: Vec<_> = all.iter().flat_map(|person| person.1.clone()).collect();
        let model = options.train(&edited(&training, |events| seen(events, 0)), progress);
        let stretches = parallel::map(all, |(_, own)| -> Vec<Remains> {
            let copies = own.iter().flat_map(|it| (0..COPIES).map(|copy| seen(&it.events, copy)));
            copies.flat_map(|seen| thirds(&seen)).collect()
        });
        let names = all.iter().map(|person| person.0.into()).collect();
        let [sparse, clicks_alone] = [COUNT, OF_CLICKS_ALONE].map(|it| Sparse::fit(&stretches, it));
        let recogniser = model.ok().map(Recogniser::from);
        Attacker { names, defence, recogniser, sparse, sparse_share: 0.0, clicks_alone }
    }
}

impl Attacker {
    /// For each probe, a score for each person; nothing if neither model ranks it.
    pub fn scores(&self, probes: &[Piece]) -> Vec<Vec<f32>> {
        mixed(&self.opinions(probes), self.sparse_share)
    }

    /// The same from one recogniser, which may lack some of the people.
    pub fn log_odds(&self, recogniser: &Recogniser, probes: &[Piece]) -> Vec<Vec<f32>> {
        let known = recogniser.people();
        let places: Vec<_> = self.names.iter().map(|it| known.binary_search(it).ok()).collect();
        parallel::map(probes, |probe| {
            let Some(all) = recogniser.probabilities(&probe.events) else { return Vec::new() };
            let probabilities = places.iter().map(|place| place.map_or(0.0, |it| all[it]));
            probabilities.map(|it| libm::logf(it.max(f32::MIN_POSITIVE))).collect()
        })
    }

    fn opinions(&self, probes: &[Piece]) -> Vec<(Vec<f32>, Vec<f32>)> {
        let probes = edited(probes, |seen| unmasked(self.defence, seen));
        let full = self.recogniser.as_ref().map(|it| self.log_odds(it, &probes));
        let full = full.unwrap_or_else(|| vec![Vec::new(); probes.len()]);
        full.into_iter().zip(sparse::scores(self.sparse.as_ref(), &probes)).collect()
    }
}

pub(super) fn defend(defence: Option<Defence>, events: &[Event], seed: u64) -> Vec<Event> {
    defence.map_or_else(|| events.to_vec(), |defence| defence.apply(events, Some(seed)))
}

/// A page can tell MouseFaker's moves from real ones: their `isTrusted` is false.
fn unmasked(defence: Option<Defence>, seen: &[Event]) -> Vec<Event> {
    if defence == Some(Defence::MouseFaker) { thinned(seen) } else { seen.to_vec() }
}

fn mixed(opinions: &[(Vec<f32>, Vec<f32>)], share: f32) -> Vec<Vec<f32>> {
    let mix = |(full, sparse): &(Vec<f32>, Vec<f32>)| match full.is_empty() || sparse.is_empty() {
        true => [&full[..], sparse].concat(),
        false => full.iter().zip(sparse).map(|(a, b)| a + share * (b - a)).collect(),
    };
    opinions.iter().map(mix).collect()
}
