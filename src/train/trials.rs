//! Claims, true and false, in spaces that never saw the people, as they will be in use.

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::error::TrainError;
use super::material::{COPIES, Material, Person, SPACE_COPIES, lacks_clicks, stream};
use super::site;
use super::space::Statistics;
use crate::matcher::contents::embed;
use crate::matcher::embed::{Embedding, Space};
use crate::matcher::layout::Row;
use crate::matcher::limits::Lengths;
use crate::matcher::score::{Angle, DISTANCES, INPUTS, inputs, steadiness};
use crate::matcher::site::Site;
use crate::parallel;
use crate::progress::Progress;
use crate::select::evenly;

/// Impostors' claims for each owner's. Limits need many; the forests learn from the first few.
const IMPOSTORS: usize = 12;
const LEARNT_IMPOSTORS: usize = 3;

/// The stretches of a person that the forests learn from, and the longest template. Few people have
/// more movement than that, and trees would learn those people. Limits are fitted on all of it.
#[derive(Clone, Copy)]
struct Learnt {
    stretches: usize,
    seconds: f32,
}

const OF_THE_MAIN_DATASET: Learnt = Learnt { stretches: usize::MAX, seconds: f32::MAX };
const OF_A_BACKGROUND: Learnt = Learnt { stretches: 2, seconds: 300.0 };

/// Sites differ in size, so the copies take these numbers of accounts in turn.
const SITE_SIZES: [usize; 3] = [200, 12, 32];

pub(super) struct Trial {
    /// The numbers of the claimant and of the account, among all datasets' people.
    pub people: [usize; 2],
    pub is_learnt: bool,
    /// Without the site, and with it.
    pub inputs: [[f32; INPUTS]; 2],
    pub distinctness: Option<f32>,
    /// For an owner's claim.
    pub steadiness: Option<f32>,
}

impl Trial {
    pub fn is_owners(&self) -> bool {
        self.people[0] == self.people[1]
    }

    pub fn lengths(&self) -> Lengths {
        [self.inputs[0][DISTANCES], self.inputs[0][DISTANCES + 1]]
    }
}

/// The claims among half of a dataset's people, in one copy of it and one space. The other half
/// taught the model as a site's accounts would, if there are enough of them.
pub(super) struct Trials {
    pub dataset: usize,
    pub copy: usize,
    pub half: usize,
    pub lacks_clicks: bool,
    /// How many accounts the site has, or 0 without one.
    pub accounts: usize,
    /// Whether they are under the claimants' circumstance.
    pub is_site_alike: bool,
    /// Each probe's claims stand together, its owner's first.
    pub claims: Vec<Trial>,
    /// Where the other half are as a model's own people, each probe's claims to all of them.
    pub strangers: Vec<Vec<Trial>>,
}

/// People, each with their number among all datasets' people.
type Numbered<'a> = [(usize, &'a Person)];

/// Each half of the people is left out of a space in turn, and so is each of several datasets.
pub(super) fn run(
    datasets: &[Material],
    statistics: &Statistics,
    seed: u64,
    progress: Progress,
) -> Result<Vec<Trials>, TrainError> {
    let tasks = (0..datasets.len()).filter(|_| datasets.len() > 1).map(|it| (Some(it), None));
    let rounds: Vec<_> =
        [(None, Some(0)), (None, Some(1))].into_iter().chain(tasks).enumerate().collect();
    let play = |&(number, (task, people)): &(usize, (Option<usize>, Option<usize>))| {
        let is_out = |dataset, half| task == Some(dataset) || people == Some(half);
        let space = statistics.space(|dataset, half| !is_out(dataset, half))?;
        let (mut random, mut all) = (stream(seed, usize::from(u16::MAX), number), Vec::new());
        let halves = (0..datasets.len()).flat_map(|it| [(it, 0), (it, 1)]);
        for (dataset, half) in halves.filter(|it| is_out(it.0, it.1)) {
            let first: usize = datasets[..dataset].iter().map(Vec::len).sum();
            let [claimants, others] = [half, 1 - half].map(|it| {
                (first..).zip(&datasets[dataset]).skip(it).step_by(2).collect::<Vec<_>>()
            });
            let learnt = if dataset == 0 { OF_THE_MAIN_DATASET } else { OF_A_BACKGROUND };
            for copy in 0..COPIES {
                // A site's people mostly share one circumstance, but a minority may share another.
                let site_copy = if copy < SPACE_COPIES { copy } else { 0 };
                let accounts = evenly(others.clone(), SITE_SIZES[copy % SITE_SIZES.len()]);
                let stage = Stage::new(&space, &accounts, site_copy)?;
                let are_own = dataset == 0 && copy == 0 && people.is_some();
                all.push(Trials {
                    dataset,
                    copy,
                    half,
                    lacks_clicks: lacks_clicks(dataset, &datasets[dataset], &space.layout),
                    accounts: stage.site.as_ref().map_or(0, |_| accounts.len()),
                    is_site_alike: site_copy == copy,
                    claims: stage.claims(&claimants, copy, learnt, &mut random),
                    strangers: if are_own {
                        stage.strangers(&claimants, &accounts)
                    } else {
                        vec![]
                    },
                });
            }
        }
        Ok(all)
    };
    let played = parallel::map_reporting(&rounds, "Comparing pairs of people", progress, play);
    Ok(played.into_iter().collect::<Result<Vec<_>, TrainError>>()?.into_iter().flatten().collect())
}

/// A space, and a site in it if there are accounts enough.
struct Stage<'a> {
    space: &'a Space,
    site: Option<Site>,
}

impl<'a> Stage<'a> {
    fn new(space: &'a Space, accounts: &Numbered, copy: usize) -> Result<Self, TrainError> {
        let visits = accounts.iter().map(|it| site::visits(space, &it.1.visits[copy]));
        let visits: Vec<_> = visits.filter(|it| !it.is_empty()).collect();
        let site = (visits.len() > 1).then(|| site::fit(space, &visits.iter().collect::<Vec<_>>()));
        Ok(Self { space, site: site.transpose()? })
    }

    fn embed(&self, row: &Row) -> Embedding {
        embed(self.space, self.site.as_ref(), row.seconds, &self.space.points(row))
    }

    fn trial(&self, people: [usize; 2], probe: &Embedding, template: &Embedding) -> Trial {
        Trial {
            people,
            is_learnt: false,
            inputs: [Angle::Guarded, Angle::OnSite].map(|it| inputs(probe, template, it)),
            distinctness: self.site.as_ref().and_then(|it| it.distinctness(probe)),
            steadiness: (people[0] == people[1]).then(|| steadiness(probe, template)),
        }
    }

    /// Each probe claims its own account, and then some others.
    fn claims(
        &self,
        people: &Numbered,
        copy: usize,
        learnt: Learnt,
        random: &mut ChaCha8Rng,
    ) -> Vec<Trial> {
        let mut claims = Vec::new();
        for turn in 0..people.iter().map(|it| it.1.pairings[copy].len()).max().unwrap_or(0) {
            let pairings: Vec<_> = people
                .iter()
                .filter_map(|it| Some((it.0, it.1.pairings[copy].get(turn)?)))
                .collect();
            let templates: Vec<_> = pairings.iter().map(|it| self.embed(&it.1.template)).collect();
            for (owner, (claimant, pairing)) in
                pairings.iter().enumerate().filter(|_| pairings.len() > 1)
            {
                let others: Vec<usize> = (0..pairings.len()).filter(|&it| it != owner).collect();
                for probe in pairing.probes.iter().map(|it| self.embed(it)) {
                    let claimed =
                        [owner].into_iter().chain(others.sample(random, IMPOSTORS).copied());
                    claims.extend(claimed.enumerate().map(|(place, claimed)| Trial {
                        is_learnt: place <= LEARNT_IMPOSTORS
                            && turn < learnt.stretches
                            && templates[claimed].seconds <= learnt.seconds,
                        ..self.trial([*claimant, pairings[claimed].0], &probe, &templates[claimed])
                    }));
                }
            }
        }
        claims
    }

    fn strangers(&self, strangers: &Numbered, known: &Numbered) -> Vec<Vec<Trial>> {
        let known: Vec<_> = known.iter().map(|it| (it.0, self.embed(&it.1.wholes[0]))).collect();
        let mut crowds = Vec::new();
        for (number, stranger) in strangers {
            for probe in stranger.pairings[0].iter().take(2).flat_map(|it| &it.probes) {
                let probe = self.embed(probe);
                let claim = |(known, it): &(_, _)| self.trial([*number, *known], &probe, it);
                crowds.push(known.iter().map(claim).collect());
            }
        }
        crowds
    }
}
