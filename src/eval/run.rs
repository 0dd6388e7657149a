use super::error::EvalError;
use super::evaluation::Evaluation;
use super::options::{Options, Protocol};
use super::ranking::Ranking;
use super::split::Selection;
use super::summary::Ablation;
use super::{balabit, claims, cross_session, matrix, paper, unseen};
use crate::dataset::names::printable;
use crate::event::Session;
use crate::features::FeatureSet;
use crate::progress::{Progress, SILENT};
use crate::train::{Circumstance, families};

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
    let is_given = options.protocol.needs_model();
    if options.model.is_some()
        && !is_given
        && (options.protocol != Protocol::CrossSession || options.by.is_some())
    {
        return Err(EvalError::Unsupported(
            "a given model needs the claims, visits or plain cross-session protocol",
        ));
    }
    if options.circumstance != Circumstance::default() && !is_given {
        return Err(EvalError::Unsupported(
            "a circumstance needs the claims or the visits protocol",
        ));
    }
    if (options.calibrate && options.protocol != Protocol::Visits)
        || (options.same_computer && !options.calibrate)
    {
        return Err(EvalError::Unsupported(
            "--calibrate needs the visits protocol, and --same-computer needs --calibrate",
        ));
    }
    check_study(sessions, options)?;
    let mut evaluation = run(sessions, options, progress)?;
    if options.ablate {
        evaluation.summary.ablation = ablate(&evaluation.ranking, sessions, options, progress)?;
    }
    if let Some(label) = &options.by {
        evaluation.summary.by = Some(matrix::measure(sessions, label, options, progress)?);
    }
    if options.charts {
        let top1 = evaluation.summary.headline.metrics.top1;
        evaluation.charts.same_and_cross_session = both_splits(top1, sessions, options, progress);
    }
    Ok(evaluation)
}

fn run(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    match options.protocol {
        Protocol::Paper => paper::run(sessions, options, progress),
        Protocol::CrossSession => cross_session::run(sessions, options, progress),
        Protocol::Unseen => unseen::run(sessions, options, progress),
        Protocol::Balabit => balabit::run(sessions, options, progress),
        Protocol::Claims | Protocol::Visits => claims::run(sessions, options, progress),
    }
}

/// Refuses, before any work, an ablation or a matrix that can't be had.
fn check_study(sessions: &[Session], options: &Options) -> Result<(), EvalError> {
    if let Some(name) = options.without.iter().find(|name| !families().any(|it| it == *name)) {
        return Err(EvalError::UnknownFamily(printable(name)));
    }
    let fits_families = options.set() == FeatureSet::Full && options.model.is_none();
    if (options.ablate || !options.without.is_empty()) && !fits_families {
        return Err(EvalError::Unsupported(
            "leaving out a family needs the full features, and a protocol that fits a model",
        ));
    }
    if remaining(options).count() <= usize::from(options.ablate) {
        return Err(EvalError::Unsupported("a model needs at least one family of features"));
    }
    let Some(label) = &options.by else { return Ok(()) };
    if options.protocol != Protocol::CrossSession {
        return Err(EvalError::Unsupported("--by needs the cross-session protocol"));
    }
    matrix::values(sessions, label).map(drop)
}

fn remaining(options: &Options) -> impl Iterator<Item = &'static str> {
    families().filter(|family| !options.without.iter().any(|it| it == family))
}

fn ablate(
    whole: &Ranking,
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Vec<Ablation>, EvalError> {
    let count = remaining(options).count() as f32;
    let without = |(done, family): (usize, &str)| {
        progress("Training without each family of features", done as f32 / count);
        let mut fewer = Options { charts: false, ..options.clone() };
        fewer.without.push(family.into());
        let ranking = match options.protocol {
            Protocol::CrossSession => cross_session::headline(sessions, &fewer, SILENT)?,
            _ => run(sessions, &fewer, SILENT)?.ranking,
        };
        let paired = whole.compare(&ranking, options.seed);
        Ok(Ablation {
            without: family.into(),
            top1: paired.b.top1,
            interval: ranking.identification(options.seed).intervals.top1,
            difference: paired.differences.top1,
            difference_interval: paired.intervals.top1,
        })
    };
    remaining(options).enumerate().map(without).collect()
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
        Protocol::CrossSession if options.model.is_none() => Protocol::Paper,
        _ => return None,
    };
    let (set, selection) = (Some(options.set()), Selection::default());
    let other = Options { protocol, set, selection, charts: false, ..options.clone() };
    let other_top1 = run(sessions, &other, progress).ok()?.summary.headline.metrics.top1;
    Some(if protocol == Protocol::Paper { [other_top1, own_top1] } else { [own_top1, other_top1] })
}
