//! Setting a model's thresholds on a site's own recordings.

use super::error::TrainError;
use super::judge::thresholds;
use super::people::trainees;
use super::trials::FEWEST_PEERS;
use crate::event::Session;
use crate::matcher::codes::{Code, Codes};
use crate::matcher::cohort::Neighbours;
use crate::matcher::contents::Contents;
use crate::matcher::judge::Score;
use crate::matcher::layout::Row;
use crate::matcher::pair::Pair;
use crate::matcher::{LEAST_ENROLMENT_SECONDS, LEAST_PROBE_SECONDS, Matcher};
use crate::observe::{self, window};
use crate::parallel;
use crate::progress::Progress;
use crate::select::{evenly, exceeded_by};

/// More people than this move the thresholds no further, and cost the square.
const MOST_PEOPLE: usize = 60;
const MOST_PROBES: usize = 8;

/// The most of the volunteers' own claims that may be rejected.
const OWNERS_REJECTED: f32 = 0.03;

/// The same model with thresholds for these sessions' task, and with nobody in it: the volunteers
/// leave only those numbers behind.
pub fn calibrate<'a>(
    matcher: &Matcher,
    sessions: impl IntoIterator<Item = &'a Session>,
    progress: Progress,
) -> Result<Matcher, TrainError> {
    let (space, mut judge) =
        (&matcher.0.space, matcher.0.judge.clone().ok_or(TrainError::NothingToCalibrate)?);
    let rows = |events, seconds: u64, least: f32, most| -> Vec<Row> {
        let windows = evenly(window::cut_or_whole(events, 1000 * seconds, 500 * seconds), most);
        windows
            .into_iter()
            .map(observe::profile)
            .filter(|it| it.seconds >= least)
            .map(|it| space.layout.row(&it))
            .collect()
    };
    let people = evenly(trainees(sessions, progress), MOST_PEOPLE);
    // Each of a person's two stretches is the template in turn, and the other gives the probes.
    let [mut alone, mut with_cohort] = [(); 2].map(|()| Vec::new());
    let mut volunteers = 0;
    for side in 0..2 {
        let takes = parallel::map_reporting(&people, "Calibrating", progress, |person| {
            let stretches = person.stretches(2);
            let template = rows(stretches[side], 120, LEAST_ENROLMENT_SECONDS, 1).pop()?;
            Some((template, rows(stretches[1 - side], 30, LEAST_PROBE_SECONDS, MOST_PROBES)))
                .filter(|it| !it.1.is_empty())
        });
        let (takes, mut codes): (Vec<_>, _) =
            (takes.into_iter().flatten().enumerate().collect(), Codes::default());
        takes.iter().for_each(|(_, take)| codes.push(&Code::new(space, &take.0), 1.0));
        volunteers = volunteers.max(takes.len());
        let scores = parallel::map(&takes, |(owner, (_, probes))| {
            let mut scores = Vec::new();
            for probe in probes {
                let nearest = codes.nearest(&Code::new(space, probe), Neighbours::MEASURED);
                let neighbours =
                    Neighbours::new(space, probe, nearest, |peer| Some(takes[peer].1.0.clone()));
                for (claimed, (template, _)) in &takes {
                    let pair = Pair::new(space, probe, template, judge.noise_gains);
                    let others = neighbours.others(|it| it != *owner && it != *claimed);
                    let score = |others| judge.score(&pair, others, &matcher.0.evidence);
                    // An owner is rejected by the forest's score, and an impostor accepted by the total.
                    let telling = |it: Score| if claimed == owner { it.forest } else { it.total };
                    let with_cohort = others.level.map(|_| telling(score(others)));
                    scores.push((
                        claimed == owner,
                        telling(score(Default::default())),
                        with_cohort,
                    ));
                }
            }
            scores
        });
        alone.extend(scores.iter().flatten().map(|it| (it.0, it.1)));
        with_cohort.extend(scores.iter().flatten().filter_map(|it| Some((it.0, it.2?))));
    }
    let scorers = [Some(&mut judge.alone), judge.with_cohort.as_mut()];
    for (scorer, scores) in scorers.into_iter().flatten().zip([alone, with_cohort]) {
        let side =
            |owners: bool| scores.iter().filter(move |it| it.0 == owners).map(|it| (it.1, 1.0));
        let accepting = thresholds(&side(false).collect::<Vec<_>>(), 1.0)
            .filter(|_| volunteers >= FEWEST_PEERS);
        scorer.accepting = accepting.ok_or(TrainError::TooFewVolunteers(volunteers))?;
        let lowest_owners =
            exceeded_by(1.0 - OWNERS_REJECTED, side(true)).unwrap_or(scorer.rejecting);
        scorer.rejecting = scorer.rejecting.min(lowest_owners);
    }
    let contents = Contents { judge: Some(judge), ..Contents::clone(&matcher.without_people().0) };
    Ok(Matcher(contents.into()))
}
