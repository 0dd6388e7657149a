//! Whom `identify` names when some of the probes are from strangers.

use serde::Serialize;

use super::count::Count;
use super::piece::labelled;
use super::plan::Plan;
use super::recogniser::{Labelled, whole};
use super::split;
use crate::matcher::{Among, Directory};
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

fn only(everyone: &Directory, members: &[&str]) -> Directory {
    everyone.with_gallery(everyone.gallery().filtered(&|name| members.contains(&name)))
}

/// Everyone takes their turn in a gallery, while the others are strangers to it.
pub(super) fn in_galleries(everyone: &Directory, plan: &Plan) -> Vec<Naming> {
    let (accounts, probes) = (&plan.names(), &labelled(&plan.probes));
    let galleries = |size: usize| {
        let firsts = (0..accounts.len()).step_by(size.div_ceil(4)).collect();
        evenly(firsts, MOST_GALLERIES).into_iter().map(move |first| {
            let members: Vec<&str> =
                accounts.iter().cycle().skip(first).take(size).copied().collect();
            let strangers = (0..probes.len()).filter(|&it| !members.contains(&probes[it].0));
            let directory = only(everyone, &members);
            (evenly(strangers.collect(), MOST_STRANGERS), members, directory)
        })
    };
    let sizes = GALLERY_SIZES.into_iter().filter(|&size| size < accounts.len());
    let galleries: Vec<_> = sizes.clone().flat_map(galleries).collect();
    // For each try: the gallery's size, whether the person is in it, and the outcome to count.
    let numbered: Vec<_> = probes.iter().enumerate().collect();
    let tries = parallel::map(&numbered, |&(place, &(name, events))| {
        let sample = observe::sample(events);
        let (probe, mut tries) = (everyone.matcher().probe(&sample), Vec::new());
        for (strangers, members, directory) in &galleries {
            if members.contains(&name) {
                tries.push((members.len(), true, directory.named(&probe) == Some(name)));
            } else if strangers.binary_search(&place).is_ok() {
                tries.push((members.len(), false, directory.named(&probe).is_some()));
            }
        }
        tries
    });
    let of_size = |size: usize| {
        let [recognised, strangers_named] = [true, false].map(|is_member| {
            let own = tries.iter().flatten().filter(|it| (it.0, it.1) == (size, is_member));
            own.map(|it| it.2).collect()
        });
        Naming { known: format!("{size} enrolled"), recognised, strangers_named }
    };
    sizes.map(of_size).collect()
}

/// Among the people whom the model was fitted on, and with half of the newcomers beside them.
pub(super) fn of_newcomers(everyone: &Directory, plan: &Plan) -> Vec<Naming> {
    let measure = |known: &str, members, insiders: &[Labelled], strangers: &[Labelled]| {
        let directory = only(everyone, members);
        let named = |events| directory.identify(&observe::sample(events), 1, Among::All).decision;
        let recognised = parallel::map(insiders, |it| named(it.1).as_deref() == Some(it.0));
        let strangers_named = parallel::map(strangers, |it| named(it.1).is_some());
        let [recognised, strangers_named] = [recognised, strangers_named].map(Count::from_iter);
        Naming { known: known.into(), recognised, strangers_named }
    };
    let (names, newcomers) = (plan.names(), labelled(&plan.sessions));
    let half = &names[..names.len() / 2];
    let (enrolled, others): (Vec<_>, Vec<_>) =
        newcomers.iter().partition(|it| half.contains(&it.0));
    vec![
        measure("the fitted people", &[], &whole(&split::testing(&plan.background)), &newcomers),
        measure("half of the newcomers, enrolled", half, &enrolled, &others),
    ]
}
