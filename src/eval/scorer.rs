//! A method at work on a plan. It only scores, and fills the table.

use super::detection::Detection;
use super::error::{EvalError, Result};
use super::grid::{self, GridChoice};
use super::method::{Method, Recording};
use super::options::{Options, Protocol};
use super::piece::Piece;
use super::plan::Plan;
use super::ranking::Ranking;
use super::recogniser::{blinded, pair_scores};
use super::table::{self, Claim, Row, Scores, Table};
use super::{baselines, visits};
use crate::event::Claim::Impostor;
use crate::features::FeatureSet;
use crate::forest::Forest;
use crate::matcher::{Directory, Matcher};
use crate::model::{Model, Recogniser};
use crate::paper::Extractor;
use crate::parallel;
use crate::progress::Progress;
use crate::train::calibrate;

pub(super) enum Fitted {
    /// The paper's forest, under its own protocol.
    Chunks((Forest, GridChoice)),
    /// A model of ours. With `--calibrate`, also the same as each half of the accounts taught it.
    Model(Recogniser, Vec<Recogniser>),
    /// The enrolments, for a method that takes them with the probes.
    Other(Vec<Recording>),
}

pub(super) struct Scorer<'a> {
    pub plan: &'a Plan<'a>,
    pub options: &'a Options,
    pub progress: Progress<'a>,
    pub fitted: Fitted,
}

impl<'a> Scorer<'a> {
    pub fn new(plan: &'a Plan, options: &'a Options, progress: Progress<'a>) -> Result<Self> {
        let fitted = if !options.method.is_ours() {
            Fitted::Other(parallel::map(&plan.accounts, Recording::joined))
        } else if (options.protocol, options.set()) == (Protocol::Paper, FeatureSet::Paper) {
            Fitted::Chunks(grid::fit(&plan.accounts, options.seed, progress)?)
        } else if options.protocol.enrols() {
            let matcher = background(plan, options, progress)?;
            progress("Enrolling", 0.0);
            let (gallery, mut halves) = (visits::gallery(&matcher, &plan.accounts), Vec::new());
            for half in (0..2).filter(|_| options.calibrate) {
                let teachers = plan.accounts.iter().skip(half).step_by(2);
                let teachers: Vec<_> = teachers.filter_map(|it| gallery.get(it.0)).collect();
                let taught = calibrate(&matcher, &teachers, options.same_computer)?.model;
                halves.push(Model::Full(Directory::new(taught, gallery.clone())));
            }
            Fitted::Model(Model::Full(Directory::new(matcher, gallery)), halves)
        } else if let Some(given) = &options.model {
            Fitted::Model(Model::Full(given.clone()).into(), Vec::new())
        } else {
            Fitted::Model(options.train(&plan.training(), progress)?.into(), Vec::new())
        };
        Ok(Self { plan, options, progress, fitted })
    }

    /// With `--calibrate`, of the accounts that did not teach the model which judges them.
    pub fn table(&self, probes: &[Piece]) -> Result<Table> {
        self.table_of_half(probes, false)
    }

    pub fn table_of_half(&self, probes: &[Piece], is_in_fit: bool) -> Result<Table> {
        let (names, protocol) = (self.plan.names(), self.options.protocol);
        let (people, mut rows) = self.rows(probes);
        let (model, halves) = match &self.fitted {
            Fitted::Model(model, halves) => (model, halves),
            Fitted::Other(enrolments) => return self.table_of_other(enrolments, probes),
            Fitted::Chunks((forest, _)) => {
                let votes = |probe: &Piece| forest.predict(&Extractor::of(&probe.events).row());
                let ranking = Ranking::new(names, probes, parallel::map(probes, votes));
                return Ok(Table::of_votes(rows, ranking.calibrated(), people.len()));
            }
        };
        // Only a genuine session says who recorded it, so only that can be identified.
        let ranking = model.ranking(&probes[..rows.partition_point(|row| row.truth < names.len())]);
        let users = if protocol.needs_model() { names.len() } else { model.people().len() };
        if !protocol.verifies() {
            let Model::Full(it) = model else { return Ok(Table::of_votes(rows, ranking, users)) };
            let (scores, enrolled) = pair_scores(it.matcher(), &names, probes);
            return Ok(Table { people, rows, scores, enrolled, ranking, users });
        }
        parallel::update(&mut rows, |at, Row { truth, claims, .. }| {
            let own = *truth % names.len();
            let claimed = self.plan.claimed(own, protocol).into_iter().map(|it| (it, &*names[it]));
            if halves.is_empty() {
                *claims = model.verify(&probes[at], claimed.clone(), self.options);
            }
            for (half, model) in halves.iter().enumerate() {
                let claimed = claimed.clone().filter(|it| (it.0 % 2 == half) == is_in_fit);
                // A real impostor would not be among the accounts that taught the model.
                let claimed = claimed.filter(|it| it.0 == own || own % 2 != half);
                claims.extend(model.verify(&probes[at], claimed, self.options));
            }
        });
        // A model's limits don't hold for scores that lack a family which it was fitted with.
        let is_blinded = protocol.needs_model() && !self.options.without.is_empty();
        let scores = if is_blinded { Scores::Listed } else { Scores::Decided };
        let enrolled = table::enrolled(&people, &rows);
        Ok(Table { people, rows, scores, enrolled, ranking, users })
    }

    fn table_of_other(&self, enrolled: &[Recording], probes: &[Piece]) -> Result<Table> {
        let (recordings, users) = (parallel::map(probes, Recording::of), enrolled.len());
        let scores = match &self.options.method {
            Method::Given(given) => given(enrolled, &recordings).map_err(EvalError::Method)?,
            Method::Paper => baselines::paper(enrolled, &recordings),
            _ => baselines::manhattan(enrolled, &recordings, self.options),
        };
        if scores.len() != probes.len() * users {
            return Err(EvalError::Method("it must give a score for every pair".into()));
        }
        let (people, mut rows) = self.rows(probes);
        for (row, scores) in rows.iter_mut().zip(scores.chunks(users)) {
            let claim = |at: usize| Claim::new(at, scores[at].clamp(f64::MIN, f64::MAX));
            row.claims = (0..users).map(claim).collect();
        }
        let mut table = Table { users, ..Table::of_scores(people, rows) };
        table.ranking.probes.retain(|probe| probe.person < users);
        for Row { truth, claims, .. } in &mut table.rows {
            let is_gap = |it: &Claim| !it.is_answered() && table.enrolled[it.account as usize];
            if claims.iter().any(Claim::is_answered) && claims.iter().any(is_gap) {
                let advice = "NaN must fill a probe's whole row or an enrolment's whole column; give \
                              a pair that it can't compare a low score";
                return Err(EvalError::Method(advice.into()));
            }
            let claimed = self.plan.claimed(*truth % users, self.options.protocol);
            *claims = claimed.into_iter().map(|account| claims[account]).collect();
        }
        Ok(table)
    }

    /// The people, and rows without claims. An impostor who has no name is named after the account,
    /// and stands as far after its owner as there are accounts.
    fn rows(&self, probes: &[Piece]) -> (Vec<String>, Vec<Row>) {
        let (mut people, places) = (self.plan.names(), self.plan.places());
        if self.options.protocol == Protocol::Balabit {
            people.extend(self.plan.names().iter().map(|name| format!("not {name}")));
        }
        let row = |probe: &Piece| {
            let is_impostors = probe.session.claim == Some(Impostor);
            let truth = places[probe.user()] + usize::from(is_impostors) * places.len();
            Row { id: probe.id(), truth, claims: Vec::new() }
        };
        (people, probes.iter().map(row).collect())
    }

    pub fn detection(&self, table: &Table, probes: &str) -> Detection {
        Detection::of(table, self.options.false_accept, probes.into(), self.options.seed)
    }
}

/// The model that people are enrolled with, which has seen none of them.
fn background(plan: &Plan, options: &Options, progress: Progress) -> Result<Matcher> {
    let matcher = match (&options.model, options.set()) {
        (_, FeatureSet::Paper) => None,
        (None, _) if options.protocol.needs_model() => None,
        (None, _) => options.train(&plan.background[0], progress)?.into_matcher().ok(),
        (Some(given), _) if options.without.is_empty() => Some(given.without_people()),
        (Some(given), _) => blinded(&given.without_people(), &options.without),
    };
    let advice = "this protocol enrols people, and needs a model of the full features; for the \
                  paper's features, use --method paper";
    matcher.ok_or(EvalError::Unsupported(advice.into()))
}
