//! Claims, true and false, in spaces that never saw the people, as they will be in use.

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::error::TrainError;
use super::material::{COPIES, Material, Person, SPACE_COPIES, stream};
use super::site;
use super::space::Statistics;
use crate::matcher::embed::Space;
use crate::matcher::layout::Row;
use crate::matcher::score::{Angle, INPUTS, inputs};
use crate::matcher::site::Site;
use crate::parallel;
use crate::progress::Progress;
use crate::select::evenly;

/// Impostors' claims for each owner's. Thresholds need many; the forests learn from the first few.
const IMPOSTORS: usize = 12;
const LEARNT_IMPOSTORS: usize = 3;

/// Sites differ in size, so the copies take these numbers of accounts in turn.
const SITE_SIZES: [usize; 3] = [200, 12, 32];

pub(super) struct Trial {
    pub is_owner: bool,
    pub is_learnt: bool,
    pub inputs: [f32; INPUTS],
}

/// The claims among half of a dataset's people, in one copy of it and one space.
pub(super) struct Trials {
    pub dataset: usize,
    pub copy: usize,
    pub half: usize,
    /// Where the other half taught the model as a site's accounts would: in which copy.
    pub site_copy: Option<usize>,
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
    let rounds: Vec<_> = tasks.chain([(None, Some(0)), (None, Some(1))]).enumerate().collect();
    let played = parallel::map_reporting(
        &rounds,
        "Comparing pairs of people",
        progress,
        |&(number, (task, people))| {
            let is_out = |dataset, half| task == Some(dataset) || people == Some(half);
            let space = statistics.space(|dataset, half| !is_out(dataset, half))?;
            let (mut random, mut all) = (stream(seed, usize::from(u16::MAX), number), Vec::new());
            for (dataset, half) in (0..datasets.len())
                .flat_map(|it| [(it, 0), (it, 1)])
                .filter(|it| is_out(it.0, it.1))
            {
                let [claimants, others] = [half, 1 - half]
                    .map(|it| datasets[dataset].iter().skip(it).step_by(2).collect::<Vec<_>>());
                for copy in 0..COPIES {
                    // A site's people mostly share one circumstance, but a minority may share another.
                    let site_copy = if copy < SPACE_COPIES { copy } else { 0 };
                    let accounts =
                        evenly(others.clone(), SITE_SIZES[(copy + half) % SITE_SIZES.len()]);
                    let visits =
                        accounts.iter().map(|it| site::visits(&space, &it.visits[site_copy]));
                    let visits: Vec<_> = visits.filter(|it| !it.is_empty()).collect();
                    let site = (visits.len() > 1)
                        .then(|| site::fit(&space, &visits.iter().collect::<Vec<_>>()))
                        .transpose()?;
                    let [plain, on_site] =
                        claims(&space, site.as_ref(), &claimants, copy, &mut random);
                    all.push(Trials { dataset, copy, half, site_copy: None, claims: plain });
                    all.push(Trials {
                        dataset,
                        copy,
                        half,
                        site_copy: Some(site_copy),
                        claims: on_site,
                    });
                }
            }
            Ok(all)
        },
    );
    Ok(played.into_iter().collect::<Result<Vec<_>, TrainError>>()?.into_iter().flatten().collect())
}

/// The same claims without the site and with it.
fn claims(
    space: &Space,
    site: Option<&Site>,
    people: &[&Person],
    copy: usize,
    random: &mut ChaCha8Rng,
) -> [Vec<Trial>; 2] {
    let embed = |row: &Row| space.embed(row.seconds, &space.points(row), site);
    let mut claims = [Vec::new(), Vec::new()];
    for turn in 0..people.iter().map(|it| it.pairings[copy].len()).max().unwrap_or(0) {
        let pairings: Vec<_> = people.iter().filter_map(|it| it.pairings[copy].get(turn)).collect();
        let templates: Vec<_> = pairings.iter().map(|it| embed(&it.template)).collect();
        for (owner, pairing) in pairings.iter().enumerate().filter(|_| pairings.len() > 1) {
            let others: Vec<usize> = (0..pairings.len()).filter(|&it| it != owner).collect();
            for probe in pairing.probes.iter().map(embed) {
                let claimed = [owner].into_iter().chain(others.sample(random, IMPOSTORS).copied());
                for (place, claimed) in claimed.enumerate() {
                    for on_site in 0..=usize::from(site.is_some()) {
                        let inputs = inputs(
                            &probe,
                            &templates[claimed],
                            [Angle::Guarded, Angle::OnSite][on_site],
                        );
                        claims[on_site].push(Trial {
                            is_owner: place == 0,
                            is_learnt: place <= LEARNT_IMPOSTORS,
                            inputs,
                        });
                    }
                }
            }
        }
    }
    claims
}
