//! The Balabit challenge: is each test session from the owner of the account it is filed under?

use super::charts::Charts;
use super::copies::Seen;
use super::curves::Curves;
use super::detection::{Outcome, Outcomes};
use super::error::EvalError;
use super::evaluation::Evaluation;
use super::options::Options;
use super::probes::{vouched, whole};
use super::ranking::Ranking;
use super::stretch::{Role, Stretch};
use super::summary::Summary;
use crate::event::{Claim, Session};
use crate::model::Recogniser;
use crate::parallel;
use crate::progress::Progress;

pub(super) fn run(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    let training: Vec<&Session> = sessions.iter().filter(|it| it.owner().is_some()).collect();
    let seen = Seen::of(training.iter().map(|session| &session.events[..]));
    let is_labelled = |it: &&Session| matches!(it.claim, Some(Claim::Genuine | Claim::Impostor));
    let (copies, tests): (Vec<_>, Vec<_>) =
        sessions.iter().filter(is_labelled).partition(|it| seen.overlaps(&it.events));
    let (owners, others): (Vec<_>, Vec<_>) =
        tests.into_iter().partition(|it| it.claim == Some(Claim::Genuine));
    let (genuine, impostors) = (whole(&owners), whole(&others));
    if genuine.is_empty() || impostors.is_empty() {
        return Err(if copies.is_empty() {
            EvalError::NoLabels
        } else {
            EvalError::OnlyCopies(copies.len())
        });
    }
    let sides = [(Role::Train, &training), (Role::Probe, &owners)];
    let stretches = sides.map(|(role, side)| Stretch::all(role, side, false)).concat();
    let recogniser = Recogniser::from(options.train(training.iter().copied(), progress)?);
    progress("Testing", 0.0);
    let people = recogniser.people();
    let tests: Vec<_> = genuine.iter().chain(&impostors).enumerate().collect();
    let outcomes = Outcomes::new(parallel::map(&tests, |&(probe, &(name, events))| {
        let account = people.iter().position(|known| known == name).unwrap_or(people.len());
        let answer = recogniser.verify(events, vouched, &[name], options.policy()).remove(0);
        Outcome::of(answer, probe, account, probe < genuine.len())
    }));
    // Only the genuine sessions say who recorded them, so only they can be identified.
    let ranking = Ranking::of(&recogniser, &genuine);
    let summary = Summary {
        copies: copies.len(),
        curves: Curves::new(&ranking, Some(&outcomes)),
        accounts: outcomes.by_account(&people),
        unused_sessions: sessions.len() - training.len() - genuine.len() - impostors.len(),
        ..Summary::new(options, people.len(), "session", ranking.identification(options.seed))
    };
    let summary = summary.with_verification(vec![outcomes.detection("sessions", options.seed)]);
    let charts = Charts::new(&ranking, training, options, progress)?;
    Ok(Evaluation { summary, charts, stretches, ranking })
}
