//! The Balabit challenge: is each test session from the owner of the account it is filed under?

use super::detection::{Trial, Trials};
use super::ranking::{Ranking, ask, whole};
use super::{Charts, EvalError, Evaluation, Options, Summary};
use crate::event::{Claim, Session};
use crate::model::Recogniser;
use crate::progress::Progress;

pub(super) fn run(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    let labelled = |claim| sessions.iter().filter(|it| it.claim == Some(claim)).collect::<Vec<_>>();
    let [genuine, impostors] =
        [Claim::Genuine, Claim::Impostor].map(|claim| whole(&labelled(claim)));
    if genuine.is_empty() || impostors.is_empty() {
        return Err(EvalError::NoLabels);
    }
    let training: Vec<&Session> = sessions.iter().filter(|it| it.owner().is_some()).collect();
    let recogniser = Recogniser::new(options.train(training.iter().copied(), progress)?);
    progress("Testing", 0.0);
    let people = recogniser.people();
    let claims = |probes, genuine| {
        ask(&recogniser, probes, |name, session| {
            let account = people.iter().position(|known| known == name).unwrap_or(people.len());
            Trial::of(session, name, account, genuine)
        })
    };
    let trials =
        Trials::new(claims(&genuine, true).into_iter().chain(claims(&impostors, false)).collect());
    // Only the genuine sessions say who recorded them, so only they can be identified.
    let ranking = Ranking::of(&recogniser, &genuine);
    let summary = Summary {
        unused_sessions: sessions.len() - training.len() - genuine.len() - impostors.len(),
        ..Summary::new(options, people.len(), "session", ranking.identification(options.seed))
    };
    let summary = summary.with_verification(vec![trials.detection("sessions", options.seed)]);
    let charts = Charts::new(&ranking, Some(&trials), training, &[], options, progress)?;
    Ok(Evaluation { summary, charts })
}
