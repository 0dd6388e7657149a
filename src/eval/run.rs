//! From a protocol's plan, through a method's table, to the figures.

use super::charts::Charts;
use super::error::Result;
use super::evaluation::{Evaluation, splits};
use super::options::{Options, Protocol};
use super::plan::Plan;
use super::scorer::{Fitted, Scorer};
use super::study::Matrix;
use super::summary::{Claims, Summary};
use super::table::Table;
use crate::dataset::ScoreTable;
use crate::dataset::names::printable;
use crate::event::Session;
use crate::matcher::FalseAccept;
use crate::model::Model;
use crate::progress::Progress;

/// The figures of anybody's table of scores.
pub fn score(file: &ScoreTable, rate: FalseAccept, seed: u64) -> Evaluation {
    let table = Table::from(file);
    let mut summary = Summary::of(&table, "probe", Some(rate), seed);
    let candidates = table.enrolled.iter().filter(|it| **it).count();
    if table.rows.iter().any(|row| row.claims.len() < candidates) {
        let caution = "Some probes have no score for some candidates, which flatters their ranks.";
        summary.cautions.push(caution.into());
    }
    Evaluation { summary, charts: Charts::default(), splits: Default::default(), table }
}

/// Runs a protocol.
pub fn evaluate(sessions: &[Session], options: &Options, progress: Progress) -> Result<Evaluation> {
    options.check()?;
    let matrix = options.by.as_ref().map(|label| Matrix::empty(sessions, label)).transpose()?;
    let plan = Plan::new(sessions, options)?;
    let scorer = Scorer::new(&plan, options, progress)?;
    progress("Testing", 0.0);
    let table = scorer.table(&plan.probes)?;
    let mut summary = summarise(&scorer, &table)?;
    summary.unused_sessions = sessions.len() - plan.used();
    scorer.add_our_own(&mut summary)?;
    summary.ablation = scorer.ablate(&table)?;
    summary.by = matrix.map(|it| it.filled(sessions, &scorer));
    let charts = Charts::new(&scorer, sessions, summary.headline.metrics.top1)?;
    Ok(Evaluation { summary, charts, splits: splits(&plan, options.protocol), table })
}

/// What any method gets.
fn summarise(scorer: &Scorer, table: &Table) -> Result<Summary> {
    let Scorer { plan, options, .. } = scorer;
    let Options { protocol, seed, .. } = **options;
    let rate = protocol.verifies().then_some(options.false_accept);
    let mut summary = Summary {
        protocol: Some(protocol),
        method: Some(options.method.to_string()),
        set: options.features(),
        without: options.without.clone(),
        best: if let Fitted::Chunks((_, choice)) = scorer.fitted { Some(choice) } else { None },
        copies: plan.copies.len(),
        model_credit: options.model.as_ref().map(|model| model.credit().into()),
        ..Summary::of(table, plan.unit, rate, seed)
    };
    if plan.has_windows() {
        let sessions = scorer.table(&plan.sessions)?;
        summary.window = Some(summary.headline.clone());
        summary.session = Some(sessions.ranking.identification(seed));
        if protocol.verifies() {
            // A window is short for a decision, so each person's errors are those of their sessions.
            let found = scorer.detection(&sessions, "sessions");
            summary.accounts.clone_from(&found.accounts);
            summary.verification.push(found);
        }
    } else if matches!(protocol, Protocol::CrossSession | Protocol::Unseen) {
        summary.session = Some(summary.headline.clone());
    }
    if options.calibrate {
        let in_fit = scorer.table_of_half(&plan.probes, true)?;
        let probes = &mut summary.verification[0].probes;
        let found = scorer.detection(&in_fit, &format!("{probes}, accounts in the fit"));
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
            known_to_model: plan.names().iter().filter(|it| known.contains(it)).count(),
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
