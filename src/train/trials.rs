//! Claims, true and false, in spaces that never saw the people, as they will be in use.

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::error::TrainError;
use super::material::{COPIES, Material, Person, SPACE_COPIES, stream};
use super::site;
use super::space::Statistics;
use crate::matcher::contents::embed;
use crate::matcher::embed::Space;
use crate::matcher::layout::Row;
use crate::matcher::limits::Lengths;
use crate::matcher::score::{Angle, DISTANCES, INPUTS, inputs};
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
    pub has_site: bool,
    /// Whether there is a site, and its people are under the claimants' circumstance.
    pub is_site_alike: bool,
    /// Whether the space knew as little of them as this data allows.
    pub sets_limits: bool,
    pub claims: Vec<Trial>,
}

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
    let played = parallel::map_reporting(
        &rounds,
        "Comparing pairs of people",
        progress,
        |&(number, (task, people))| {
            let is_out = |dataset, half| task == Some(dataset) || people == Some(half);
            let space = statistics.space(|dataset, half| !is_out(dataset, half))?;
            let (mut random, mut all) = (stream(seed, usize::from(u16::MAX), number), Vec::new());
            let sets_limits = task.is_some() || datasets.len() == 1;
            for (dataset, half) in (0..datasets.len())
                .flat_map(|it| [(it, 0), (it, 1)])
                .filter(|it| is_out(it.0, it.1))
            {
                let first: usize = datasets[..dataset].iter().map(Vec::len).sum();
                let [claimants, others] = [half, 1 - half].map(|it| {
                    (first..).zip(&datasets[dataset]).skip(it).step_by(2).collect::<Vec<_>>()
                });
                for copy in 0..COPIES {
                    // A site's people mostly share one circumstance, but a minority may share another.
                    let site_copy = if copy < SPACE_COPIES { copy } else { 0 };
                    let accounts =
                        evenly(others.clone(), SITE_SIZES[(copy + half) % SITE_SIZES.len()]);
                    let visits =
                        accounts.iter().map(|it| site::visits(&space, &it.1.visits[site_copy]));
                    let visits: Vec<_> = visits.filter(|it| !it.is_empty()).collect();
                    let site = (visits.len() > 1)
                        .then(|| site::fit(&space, &visits.iter().collect::<Vec<_>>()))
                        .transpose()?;
                    let impostors = if sets_limits { IMPOSTORS } else { LEARNT_IMPOSTORS };
                    let learnt = if dataset == 0 { OF_THE_MAIN_DATASET } else { OF_A_BACKGROUND };
                    let claims = claims(
                        &space,
                        site.as_ref(),
                        &claimants,
                        copy,
                        impostors,
                        learnt,
                        &mut random,
                    );
                    let has_site = site.is_some();
                    let is_site_alike = has_site && site_copy == copy;
                    all.push(Trials {
                        dataset,
                        copy,
                        half,
                        has_site,
                        is_site_alike,
                        sets_limits,
                        claims,
                    });
                }
            }
            Ok(all)
        },
    );
    Ok(played.into_iter().collect::<Result<Vec<_>, TrainError>>()?.into_iter().flatten().collect())
}

/// Each probe claims its own account, and then so many others.
fn claims(
    space: &Space,
    site: Option<&Site>,
    people: &[(usize, &Person)],
    copy: usize,
    impostors: usize,
    learnt: Learnt,
    random: &mut ChaCha8Rng,
) -> Vec<Trial> {
    let embed = |row: &Row| embed(space, site, row.seconds, &space.points(row));
    let mut claims = Vec::new();
    for turn in 0..people.iter().map(|it| it.1.pairings[copy].len()).max().unwrap_or(0) {
        let pairings: Vec<_> =
            people.iter().filter_map(|it| Some((it.0, it.1.pairings[copy].get(turn)?))).collect();
        let templates: Vec<_> = pairings.iter().map(|it| embed(&it.1.template)).collect();
        for (owner, (claimant, pairing)) in
            pairings.iter().enumerate().filter(|_| pairings.len() > 1)
        {
            let others: Vec<usize> = (0..pairings.len()).filter(|&it| it != owner).collect();
            for probe in pairing.probes.iter().map(embed) {
                let distinctness = site.and_then(|it| it.distinctness(&probe));
                let claimed = [owner].into_iter().chain(others.sample(random, impostors).copied());
                claims.extend(claimed.enumerate().map(|(place, claimed)| {
                    Trial {
                        people: [*claimant, pairings[claimed].0],
                        is_learnt: place <= LEARNT_IMPOSTORS
                            && turn < learnt.stretches
                            && templates[claimed].seconds <= learnt.seconds,
                        inputs: [Angle::Guarded, Angle::OnSite]
                            .map(|it| inputs(&probe, &templates[claimed], it)),
                        distinctness,
                    }
                }));
            }
        }
    }
    claims
}
