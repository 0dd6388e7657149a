use super::charts::Evaluation;
use super::error::EvalError;
use super::options::{Options, Protocol};
use super::split::Selection;
use super::{balabit, claims, cross_session, paper, unseen};
use crate::event::Session;
use crate::progress::Progress;
use crate::train::Circumstance;

/// Runs a protocol.
pub fn evaluate(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    let splits_itself = matches!(options.protocol, Protocol::Paper | Protocol::Balabit);
    if splits_itself && options.selection != Selection::default() {
        return Err(EvalError::Unsupported(
            "this protocol makes its own split; choose sessions to train and test on under \
             cross-session or unseen",
        ));
    }
    if options.protocol != Protocol::Claims
        && (options.model.is_some() || options.circumstance != Circumstance::default())
    {
        return Err(EvalError::Unsupported(
            "a given model or a circumstance needs the claims protocol",
        ));
    }
    let mut evaluation = match options.protocol {
        Protocol::Paper => paper::run(sessions, options, progress),
        Protocol::CrossSession => cross_session::run(sessions, options, progress),
        Protocol::Unseen => unseen::run(sessions, options, progress),
        Protocol::Balabit => balabit::run(sessions, options, progress),
        Protocol::Claims => claims::run(sessions, options, progress),
    }?;
    if options.charts {
        let top1 = evaluation.summary.headline.metrics.top1;
        evaluation.charts.same_and_cross_session = both_splits(top1, sessions, options, progress);
    }
    Ok(evaluation)
}

/// Top-1 under the paper's protocol and across sessions, if `options` asks for one of those.
fn both_splits(
    own_top1: f64,
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Option<[f64; 2]> {
    let protocol = match options.protocol {
        Protocol::Paper => Protocol::CrossSession,
        Protocol::CrossSession => Protocol::Paper,
        _ => return None,
    };
    let (set, selection) = (Some(options.set()), Selection::default());
    let other = Options { protocol, set, selection, charts: false, ..options.clone() };
    let other_top1 = evaluate(sessions, &other, progress).ok()?.summary.headline.metrics.top1;
    Some(if protocol == Protocol::Paper { [other_top1, own_top1] } else { [own_top1, other_top1] })
}
