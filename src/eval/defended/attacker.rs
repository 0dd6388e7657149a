//! The attacker who adapts. They know the defence, undo what they can of it, retrain the
//! recogniser on defended sessions, and add a second model made for sparse events.

use super::remains::{COUNT, OF_CLICKS_ALONE, Remains};
use super::scoring::{defend, ranked, scores};
use super::sparse::{Sparse, thirds};
use crate::defence::Defence;
use crate::eval::options::Options;
use crate::eval::ranking::Ranked;
use crate::eval::recogniser::{Labelled, whole};
use crate::eval::split::Sides;
use crate::event::{Event, Session};
use crate::model::Recogniser;
use crate::parallel;
use crate::progress::Progress;
use crate::train::thinned;

/// How often each training session is defended afresh, which shows what is only noise.
const COPIES: u64 = 4;

const SPARSE_SHARES: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

pub(super) struct Attacker<'a> {
    names: Vec<&'a str>,
    defence: Option<Defence>,
    /// Either is lacking if the defence leaves too little to fit it.
    recogniser: Option<Recogniser>,
    sparse: Option<Sparse>,
    pub sparse_share: f32,
    clicks_alone: Option<Sparse>,
}

impl<'a> Attacker<'a> {
    /// Chooses how to mix the two models on the last third of each person's training movement.
    pub fn train(
        people: &[Sides<'a>],
        defence: Option<Defence>,
        options: &Options,
        progress: Progress,
    ) -> Self {
        let fit =
            |people: &[(&'a str, Vec<&[Event]>)]| Self::fit(people, defence, options, progress);
        let recordings =
            |sides: &Sides<'a>| whole(&sides.train).into_iter().map(|it| it.1).collect();
        let people: Vec<(&str, Vec<&[Event]>)> =
            people.iter().map(|sides| (sides.name, recordings(sides))).collect();
        let (mut earlier, mut held_out) = (people.clone(), Vec::new());
        for (name, recordings) in &mut earlier {
            let Some(last) = recordings.pop() else { continue };
            let (kept, later) =
                last.split_at(if recordings.is_empty() { last.len() * 2 / 3 } else { 0 });
            recordings.extend(Some(kept).filter(|kept| !kept.is_empty()));
            held_out.push((*name, defend(defence, later, options.seed)));
        }
        let probes: Vec<Labelled> =
            held_out.iter().map(|(name, seen)| (*name, &seen[..])).collect();
        let pilot = fit(&earlier);
        let opinions = pilot.opinions(&probes);
        let merit = |share: f32| -> f64 {
            let probes = ranked(&pilot.names, &probes, mixed(&opinions, share));
            probes.iter().filter_map(Ranked::rank).map(|rank| 1.0 / (1 + rank) as f64).sum()
        };
        let merits = SPARSE_SHARES.map(|share| (merit(share), share));
        let (_, sparse_share) = merits
            .into_iter()
            .fold(merits[0], |best, next| if next.0 > best.0 { next } else { best });
        Self { sparse_share, ..fit(&people) }
    }

    fn fit(
        people: &[(&'a str, Vec<&[Event]>)],
        defence: Option<Defence>,
        options: &Options,
        progress: Progress,
    ) -> Self {
        // The test sessions were defended with the seed itself.
        let seen = |events: &[Event], copy: u64| {
            unmasked(defence, &defend(defence, events, options.seed.wrapping_add(1 + copy)))
        };
        let sessions = parallel::map(people, |(name, recordings)| -> Vec<Session> {
            let session = |events: &&[Event]| {
                Session::new(Some(name.to_string()), String::new(), seen(events, 0))
            };
            recordings.iter().map(session).collect()
        });
        let recogniser =
            options.train(sessions.iter().flatten(), progress).ok().map(Recogniser::from);
        let stretches = parallel::map(people, |(_, recordings)| -> Vec<Remains> {
            let copies =
                recordings.iter().flat_map(|events| (0..COPIES).map(|copy| seen(events, copy)));
            copies.flat_map(|seen| thirds(&seen)).collect()
        });
        let names = people.iter().map(|person| person.0).collect();
        let [sparse, clicks_alone] =
            [COUNT, OF_CLICKS_ALONE].map(|count| Sparse::fit(&stretches, count));
        Self { names, defence, recogniser, sparse, sparse_share: 0.0, clicks_alone }
    }

    /// For each probe, a score for each person; nothing if neither model ranks it.
    pub fn scores(&self, probes: &[Labelled]) -> Vec<Vec<f32>> {
        mixed(&self.opinions(probes), self.sparse_share)
    }

    /// As [`Self::scores`], from nothing but where and roughly when the clicks fell.
    pub fn scores_of_clicks(&self, probes: &[Labelled]) -> Vec<Vec<f32>> {
        let scores =
            |probe: &Labelled| self.clicks_alone.as_ref().map(|model| model.scores(probe.1));
        probes.iter().map(|probe| scores(probe).unwrap_or_default()).collect()
    }

    fn opinions(&self, probes: &[Labelled]) -> Vec<[Vec<f32>; 2]> {
        let events = parallel::map(probes, |(_, seen)| unmasked(self.defence, seen));
        let probes: Vec<Labelled> = events.iter().map(|events| ("", &events[..])).collect();
        let full = match &self.recogniser {
            Some(recogniser) => scores(recogniser, &self.names, &probes),
            None => vec![Vec::new(); probes.len()],
        };
        let sparse = |events: &[Event]| self.sparse.as_ref().map(|model| model.scores(events));
        let both = |(full, events): (_, &Vec<Event>)| [full, sparse(events).unwrap_or_default()];
        full.into_iter().zip(&events).map(both).collect()
    }
}

/// A page can tell MouseFaker's moves from real ones: their `isTrusted` is false.
fn unmasked(defence: Option<Defence>, seen: &[Event]) -> Vec<Event> {
    if defence == Some(Defence::MouseFaker) { thinned(seen) } else { seen.to_vec() }
}

fn mixed(opinions: &[[Vec<f32>; 2]], sparse_share: f32) -> Vec<Vec<f32>> {
    let mix = |[full, sparse]: &[Vec<f32>; 2]| {
        if full.is_empty() || sparse.is_empty() {
            return [&full[..], sparse].concat();
        }
        full.iter()
            .zip(sparse)
            .map(|(full, sparse)| full + sparse_share * (sparse - full))
            .collect()
    };
    opinions.iter().map(mix).collect()
}
