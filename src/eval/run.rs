//! From a protocol's plan, through a method's table, to the figures.

use super::charts::Charts;
use super::detection::{Detection, Tradeoff};
use super::error::EvalError;
use super::evaluation::Evaluation;
use super::options::{Options, Protocol};
use super::piece::labelled;
use super::plan::Plan;
use super::scorer::{self, Fitted, Scorer};
use super::split::Selection;
use super::summary::{Claims, Summary};
use super::table::Table;
use super::{continuous, naming, study, variations};
use crate::dataset::ScoreTable;
use crate::dataset::names::printable;
use crate::event::Session;
use crate::matcher::{Directory, FalseAccept};
use crate::model::Model;
use crate::progress::Progress;
use crate::train::Setup;

/// Rates and scales for everyone on one new set-up.
const SHARED_SETUPS: [(f64, f32); 6] =
    [(30.0, 0.7), (30.0, 1.3), (75.0, 0.7), (75.0, 1.3), (144.0, 0.7), (144.0, 1.3)];

/// The figures of anybody's table of scores.
pub fn score(file: &ScoreTable, rate: FalseAccept, seed: u64) -> Evaluation {
    let table = Table::from(file);
    let mut summary = Summary::of(&table, "probe", Some(rate), seed);
    let candidates = table.enrolled.iter().filter(|it| **it).count();
    if table.rows.iter().any(|row| row.claims.len() < candidates) {
        let caution = "Some probes have no score for some candidates, which flatters their ranks.";
        summary.cautions.push(caution.into());
    }
    Evaluation { summary, charts: Charts::of_ranking(&table.ranking), stretches: Vec::new(), table }
}

/// Runs a protocol.
pub fn evaluate(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    options.check()?;
    let label = options.by.as_ref().map(|label| label.to_lowercase());
    let by = label.map(|it| study::values(sessions, &it).map(|values| (it, values))).transpose()?;
    let plan = Plan::new(sessions, options)?;
    let scorer = Scorer::new(&plan, options, progress)?;
    progress("Testing", 0.0);
    let table = scorer.table(&plan.probes)?;
    let mut summary = summarise(&scorer, &table)?;
    summary.unused_sessions = sessions.len() - plan.used;
    add_our_own(&mut summary, &scorer, table.is_decided, progress)?;
    if options.ablate {
        summary.ablation = study::ablate(&table, &plan, options, progress)?;
    }
    summary.by = by.map(|by| study::matrix(sessions, by, options, progress));
    let mut charts = Charts::default();
    if options.charts {
        charts = Charts::new(&table.ranking, &plan.training(), options, progress)?;
        let top1 = summary.headline.metrics.top1;
        charts.same_and_cross_session = both_splits(top1, sessions, options, progress);
    }
    Ok(Evaluation { summary, charts, stretches: plan.stretches(), table })
}

fn detection(table: &Table, probes: impl Into<String>, options: &Options) -> Detection {
    Detection::of(table, &Tradeoff::of(table, options.false_accept), probes.into(), options.seed)
}

/// What any method gets.
fn summarise(scorer: &Scorer, table: &Table) -> Result<Summary, EvalError> {
    let Scorer { plan, options, .. } = scorer;
    let Options { protocol, seed, .. } = **options;
    let rate = protocol.verifies().then_some(options.false_accept);
    let mut summary = Summary {
        protocol: Some(protocol),
        method: Some(options.method.to_string()),
        set: options.features(),
        without: options.without.clone(),
        best: if let Fitted::Chunks(forest) = &scorer.fitted { Some(forest.choice) } else { None },
        copies: plan.copies.len(),
        model_credit: options.model.as_ref().map(|model| model.credit().into()),
        ..Summary::of(table, plan.unit, rate, seed)
    };
    if plan.has_windows() {
        let sessions = scorer.table(&plan.sessions)?;
        summary.window = Some(summary.headline.clone());
        summary.session = Some(sessions.identification(seed));
        if protocol.verifies() {
            // A window is short for a decision, so each person's errors are those of their sessions.
            let found = detection(&sessions, "sessions", options);
            summary.accounts.clone_from(&found.accounts);
            summary.verification.push(found);
        }
    } else if matches!(protocol, Protocol::CrossSession | Protocol::Unseen) {
        summary.session = Some(summary.headline.clone());
    }
    if options.calibrate {
        let in_fit = scorer.table_of_half(&plan.probes, true)?;
        let probes = &mut summary.verification[0].probes;
        let found = detection(&in_fit, format!("{probes}, accounts in the fit"), options);
        *probes += ", new accounts";
        summary.verification.push(found);
    }
    if let Some(first) = summary.verification.first().filter(|it| !it.auc.is_nan()) {
        summary.headline.metrics.auc = first.auc;
        summary.headline.intervals.auc = first.auc_interval;
    }
    if protocol.needs_model() {
        let known = options.model.as_ref().map_or(&[][..], |model| model.people());
        summary.claims = Some(Claims {
            circumstance: options.circumstance.to_string(),
            against: options.policy().against,
            refused_enrolments: summary.verification[0].failure_to_enrol.counts.count,
            known_to_model: plan
                .names()
                .iter()
                .filter(|it| known.iter().any(|name| name == *it))
                .count(),
        });
    }
    summary.cautions.extend(summary.model_credit.as_deref().map(|it| flattery(it, protocol)));
    if protocol == Protocol::Balabit && matches!(scorer.fitted, Fitted::Model(Model::Paper(_), _)) {
        let caution = "The paper's forest shares its votes among these people, which flatters it \
                       wherever an impostor is one of them. --method paper scores each pair alone.";
        summary.cautions.push(caution.into());
    }
    Ok(summary)
}

/// A model names only its own people, and not those of its background, so nothing can tell for sure.
fn flattery(credit: &str, protocol: Protocol) -> String {
    let data = match credit {
        "" => "The model does not say whose data it was trained on.".into(),
        credit => format!("The model was trained on this data: {}.", printable(credit)),
    };
    // Across sessions, a model ranks the very people whom it was trained on.
    let seen = if protocol.needs_model() { "People whom" } else { "Recordings that" };
    format!("{data} {seen} it was trained on flatter it, so measure it on others.")
}

/// What only a model of ours can be asked.
fn add_our_own(
    summary: &mut Summary,
    scorer: &Scorer,
    is_decided: bool,
    progress: Progress,
) -> Result<(), EvalError> {
    let Scorer { plan, options, .. } = scorer;
    let Fitted::Model(model, _) = &scorer.fitted else { return Ok(()) };
    if summary.session.is_some() || (plan.protocol == Protocol::Paper && options.charts) {
        summary.by_seconds = variations::by_seconds(model, plan, progress);
    }
    let Model::Full(directory) = model else { return Ok(()) };
    match plan.protocol {
        Protocol::CrossSession => {
            summary.variations = variations::other_rates(model, plan, progress)
        }
        Protocol::Unseen => {
            summary.naming = naming::of_newcomers(directory, plan);
            summary.verification.extend(on_shared_setups(scorer, directory, progress)?);
        }
        // With a model for each half, there is no one model to name people or to follow a session.
        _ if options.calibrate || options.decisions_only || !is_decided => return Ok(()),
        Protocol::Claims | Protocol::Visits => {
            summary.naming = naming::in_galleries(directory, plan)
        }
        Protocol::Paper | Protocol::Balabit => {}
    }
    summary.continuous = (plan.protocol.enrols())
        .then(|| continuous::measure(directory, &labelled(&plan.sessions), options.policy()));
    Ok(())
}

fn on_shared_setups(
    &Scorer { plan, options, .. }: &Scorer,
    directory: &Directory,
    progress: Progress,
) -> Result<Vec<Detection>, EvalError> {
    let on_setup = |(done, (rate, scale))| {
        progress("Testing one shared set-up", done as f32 / SHARED_SETUPS.len() as f32);
        let setup = Setup { scale, ..Setup::at_rate(rate) };
        let edited = |pieces| variations::edited(pieces, |events| setup.apply(events));
        let accounts: Vec<_> =
            plan.accounts.iter().map(|(name, own)| (*name, edited(own))).collect();
        let model = Model::Full(scorer::enrolled(directory.matcher().clone(), &accounts));
        let scorer = Scorer { plan, options, fitted: Fitted::Model(model, Vec::new()) };
        let name = format!("sessions, all at {rate} Hz and scale {scale}");
        Ok(detection(&scorer.table(&edited(&plan.sessions))?, name, options))
    };
    SHARED_SETUPS.into_iter().enumerate().map(on_setup).collect()
}

/// Top-1 under the paper's protocol and across sessions, if our model was fitted under one of those.
fn both_splits(
    own_top1: f64,
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Option<[f64; 2]> {
    let protocol = match options.protocol {
        _ if options.model.is_some() || !options.method.is_ours() => return None,
        Protocol::Paper => Protocol::CrossSession,
        Protocol::CrossSession => Protocol::Paper,
        _ => return None,
    };
    let set = options.features();
    let other = Options { protocol, set, selection: Selection::default(), ..options.clone() };
    let plan = Plan::new(sessions, &other).ok()?;
    let table = Scorer::new(&plan, &other, progress).ok()?.table(&plan.probes).ok()?;
    let other_top1 = table.ranking.top1().share();
    Some(if protocol == Protocol::Paper { [other_top1, own_top1] } else { [own_top1, other_top1] })
}
