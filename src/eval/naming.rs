//! Whom `identify` names when some of the probes are from strangers.

use serde::Serialize;

use super::count::Count;
use super::piece::Piece;
use super::plan::Plan;
use crate::matcher::{Detail, Directory};
use crate::profile::Sample;
use crate::select::evenly;
use crate::{observe, parallel};

/// The sizes of gallery in which naming is measured, where there are people enough.
const GALLERY_SIZES: [usize; 2] = [1, 20];

/// The most galleries of one size, and strangers' probes for each.
const MOST_GALLERIES: usize = 100;
const MOST_STRANGERS: usize = 60;

/// Naming among some known people.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Naming {
    /// Who is known.
    pub known: String,
    /// Known people's probes given their own name.
    pub recognised: Count,
    /// Strangers' probes given any name.
    pub strangers_named: Count,
}

/// Everyone takes their turn in a gallery, while the others are strangers to it.
pub(super) fn in_galleries(everyone: &Directory, plan: &Plan) -> Vec<Naming> {
    let (names, probes) = (plan.accounts.iter().map(|it| it.0), samples(&plan.probes));
    let of_size = |size: usize| {
        let firsts = evenly((0..names.len()).step_by(size.div_ceil(4)).collect(), MOST_GALLERIES);
        let members = |first| names.clone().cycle().skip(first).take(size).collect();
        let galleries = firsts.into_iter().map(members).collect();
        measure(&format!("{size} enrolled"), everyone, galleries, &probes, MOST_STRANGERS)
    };
    GALLERY_SIZES.into_iter().filter(|&size| size < names.len()).map(of_size).collect()
}

/// Among the people whom the model was fitted on, and with half of the newcomers beside them.
pub(super) fn of_newcomers(everyone: &Directory, plan: &Plan) -> Vec<Naming> {
    let all = samples(&[&plan.sessions[..], &plan.background[1]].concat());
    let (newcomers, fitted) = all.split_at(plan.sessions.len());
    let fitted = fitted.iter().map(|probe| probe.0).collect();
    let half = plan.accounts[..plan.accounts.len() / 2].iter().map(|it| it.0).collect();
    vec![
        measure("the fitted people", everyone, vec![fitted], &all, all.len()),
        measure("half of the newcomers, enrolled", everyone, vec![half], newcomers, all.len()),
    ]
}

fn samples<'a>(probes: &[Piece<'a>]) -> Vec<(&'a str, Sample)> {
    parallel::map(probes, |probe| (probe.user(), observe::sample(&probe.events)))
}

/// Tries each gallery with its members' probes, and with so many strangers' at most.
fn measure(
    known: &str,
    everyone: &Directory,
    galleries: Vec<Vec<&str>>,
    probes: &[(&str, Sample)],
    most_strangers: usize,
) -> Naming {
    // For each probe: the directories that it meets, and whether it is a member's there.
    let mut meetings: Vec<_> = probes.iter().map(|probe| (probe, Vec::new())).collect();
    let only = |members: &Vec<&str>| everyone.gallery().filtered(&|name| members.contains(&name));
    let directories: Vec<_> = galleries.iter().map(|it| everyone.with_gallery(only(it))).collect();
    for (members, directory) in galleries.iter().zip(&directories) {
        let is_member = |at: &usize| members.contains(&probes[*at].0);
        let (own, others): (Vec<_>, _) = (0..probes.len()).partition(is_member);
        for at in own.into_iter().chain(evenly(others, most_strangers)) {
            meetings[at].1.push((directory, is_member(&at)));
        }
    }
    let tries = parallel::map(&meetings, |((name, sample), met)| -> Vec<_> {
        let probe = everyone.matcher().probe(sample).for_only(Detail::Decision);
        let outcome = |&(directory, is_member): &(&Directory, bool)| {
            let named = directory.named(&probe);
            (usize::from(is_member), if is_member { named == Some(name) } else { named.is_some() })
        };
        met.iter().map(outcome).collect()
    });
    let counts = Count::each(2, tries.into_iter().flatten());
    Naming { known: known.into(), recognised: counts[1], strangers_named: counts[0] }
}
