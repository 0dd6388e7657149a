//! A method at work on a plan. It only scores, and fills the table.

use std::collections::HashMap;

use super::baselines;
use super::error::EvalError;
use super::grid::ChunkForest;
use super::method::{Method, Recording};
use super::options::{Options, Protocol};
use super::piece::{Piece, labelled};
use super::plan::{Enrolment, Plan};
use super::recogniser::{blinded, pair_scores, vouched};
use super::split;
use super::table::{Claim, Row, Table};
use super::visits::template;
use crate::event::{self, Event, Kind, Session};
use crate::features::FeatureSet;
use crate::gallery::Gallery;
use crate::matcher::{Directory, Matcher};
use crate::model::{Model, Recogniser};
use crate::progress::Progress;
use crate::train::calibrate;
use crate::{observe, parallel};

/// What stands for the time between two recordings that are joined.
const JOINT_MS: i64 = 1000;

pub(super) enum Fitted {
    /// The paper's forest, under its own protocol.
    Chunks(ChunkForest),
    /// A model of ours. With `--calibrate`, also the same as each half of the accounts taught it.
    Model(Recogniser, Vec<Recogniser>),
    /// The enrolments, for a method that takes them with the probes.
    Other(Vec<Recording>),
}

pub(super) struct Scorer<'a> {
    pub plan: &'a Plan<'a>,
    pub options: &'a Options,
    pub fitted: Fitted,
}

impl<'a> Scorer<'a> {
    pub fn new(
        plan: &'a Plan,
        options: &'a Options,
        progress: Progress,
    ) -> Result<Self, EvalError> {
        let fitted = match (plan.protocol, options.set()) {
            _ if !options.method.is_ours() => Fitted::Other(parallel::map(&plan.accounts, joined)),
            (Protocol::Paper, FeatureSet::Paper) => {
                Fitted::Chunks(ChunkForest::fit(&plan.accounts, options.seed, progress)?)
            }
            (protocol, _) if protocol.enrols() => {
                let matcher = background(plan, options, progress)?;
                progress("Enrolling", 0.0);
                let directory = enrolled(matcher, &plan.accounts);
                let halves = (0..2).filter(|_| options.calibrate);
                let halves = halves.map(|half| taught(&directory, plan, half, options));
                let halves = halves.collect::<Result<_, _>>()?;
                Fitted::Model(Model::Full(directory), halves)
            }
            _ => {
                let sessions: Vec<_> = plan.training().iter().map(Piece::to_session).collect();
                let model = match &options.model {
                    Some(given) => Model::Full(given.clone()),
                    None => options.train(sessions.iter().map(|it| &**it), progress)?,
                };
                Fitted::Model(model.into(), Vec::new())
            }
        };
        Ok(Self { plan, options, fitted })
    }

    /// With `--calibrate`, of the accounts that did not teach the model which judges them.
    pub fn table(&self, probes: &[Piece]) -> Result<Table, EvalError> {
        self.table_of_half(probes, false)
    }

    pub fn table_of_half(&self, probes: &[Piece], is_in_fit: bool) -> Result<Table, EvalError> {
        let (plan, names, ids) = (self.plan, self.plan.names(), probes.iter().map(Piece::id));
        let (recogniser, halves) = match &self.fitted {
            Fitted::Model(recogniser, halves) => (recogniser, halves),
            Fitted::Other(enrolments) => return self.table_of_other(enrolments, probes),
            Fitted::Chunks(it) => return Ok(Table::of_votes(ids, it.rank(probes), names.len())),
        };
        // Only a genuine session says who recorded it, so only that can be identified.
        let mut known = labelled(probes);
        known.truncate(probes.iter().filter(|it| !is_impostors(it)).count());
        let ranking = recogniser.ranking(&known);
        let users =
            if plan.protocol.needs_model() { names.len() } else { recogniser.people().len() };
        let claims = match (plan.protocol.verifies(), recogniser) {
            (false, Model::Paper(_)) => return Ok(Table::of_votes(ids, ranking, users)),
            (false, Model::Full(it)) => {
                pair_scores(it.matcher(), &names, &known).iter().map(|it| to_all(it)).collect()
            }
            (true, _) => {
                let sample = if plan.protocol.enrols() { observe::sample } else { vouched };
                let own: Vec<_> = probes.iter().zip(self.own_accounts(probes)).collect();
                parallel::map(&own, |&(probe, own)| {
                    let verify = |model: &Recogniser, accounts: &[usize]| {
                        model.verify(&probe.events, sample, accounts, &names, self.options.policy())
                    };
                    let claimed = plan.claimed(own);
                    if halves.is_empty() {
                        return verify(recogniser, &claimed);
                    }
                    // A real impostor would not be among the accounts that taught the model.
                    let of_half = |(half, model)| {
                        let mut claimed = claimed.clone();
                        claimed.retain(|&it| (it % 2 == half) == is_in_fit);
                        claimed.retain(|&it| it == own || own % 2 != half);
                        verify(model, &claimed)
                    };
                    halves.iter().enumerate().flat_map(of_half).collect()
                })
            }
        };
        let (people, rows) = self.rows(probes, claims);
        // A model's limits don't hold for scores that lack a family which it was fitted with.
        let is_blinded = plan.protocol.needs_model() && !self.options.without.is_empty();
        let is_decided = plan.protocol.verifies() && !is_blinded;
        Ok(Table { is_decided, ..Table::of_model(people, rows, ranking, users) })
    }

    fn table_of_other(
        &self,
        enrolments: &[Recording],
        probes: &[Piece],
    ) -> Result<Table, EvalError> {
        let recordings = parallel::map(probes, recording);
        let scores = match &self.options.method {
            Method::Given(function) => {
                function(enrolments, &recordings).map_err(EvalError::Method)?
            }
            Method::Paper => baselines::paper(enrolments, &recordings),
            _ => baselines::manhattan(enrolments, &recordings, &self.options.without),
        };
        if scores.len() != probes.len() * enrolments.len() {
            return Err(EvalError::Method("it must give a score for every pair".into()));
        }
        let (people, rows) =
            self.rows(probes, scores.chunks(enrolments.len()).map(to_all).collect());
        let mut table = Table { users: enrolments.len(), ..Table::of_scores(people, rows) };
        table.ranking.probes.retain(|probe| probe.person < enrolments.len());
        for (row, own) in table.rows.iter_mut().zip(self.own_accounts(probes)) {
            let is_gap = |it: &Claim| !it.is_answered() && table.enrolled[it.account as usize];
            if row.claims.iter().any(Claim::is_answered) && row.claims.iter().any(is_gap) {
                return Err(EvalError::Method(
                    "NaN must fill a probe's whole row or an enrolment's whole column; give a pair \
                     that it can't compare a low score"
                        .into(),
                ));
            }
            row.claims = self.plan.claimed(own).into_iter().map(|it| row.claims[it]).collect();
        }
        Ok(table)
    }

    /// The account that each probe is filed under.
    fn own_accounts(&self, probes: &[Piece]) -> Vec<usize> {
        let places: HashMap<_, _> = self.plan.names().into_iter().zip(0..).collect();
        probes.iter().map(|probe| places[probe.user()]).collect()
    }

    /// The people and the rows. An impostor who has no name is named after the account.
    fn rows(&self, probes: &[Piece], claims: Vec<Vec<Claim>>) -> (Vec<String>, Vec<Row>) {
        let names = self.plan.names();
        let mut people: Vec<_> = names.iter().map(ToString::to_string).collect();
        if self.plan.protocol == Protocol::Balabit {
            people.extend(names.iter().map(|name| format!("not {name}")));
        }
        let row = |((probe, own), claims): ((&Piece, usize), _)| {
            let truth = if is_impostors(probe) { names.len() + own } else { own };
            Row { id: probe.id(), truth, claims }
        };
        (people, probes.iter().zip(self.own_accounts(probes)).zip(claims).map(row).collect())
    }
}

fn is_impostors(probe: &Piece) -> bool {
    probe.session.claim == Some(event::Claim::Impostor)
}

fn to_all(scores: &[f64]) -> Vec<Claim> {
    let claim = |(account, score): (_, &f64)| Claim::new(account, score.clamp(f64::MIN, f64::MAX));
    scores.iter().enumerate().map(claim).collect()
}

/// The model that people are enrolled with, which has seen none of them.
fn background(plan: &Plan, options: &Options, progress: Progress) -> Result<Matcher, EvalError> {
    let matcher = match (&options.model, options.set()) {
        (_, FeatureSet::Paper) => None,
        (None, _) if plan.protocol.needs_model() => None,
        (None, _) => {
            options.train(split::training(&plan.background), progress)?.into_matcher().ok()
        }
        (Some(given), _) if options.without.is_empty() => Some(given.without_people()),
        (Some(given), _) => blinded(&given.without_people(), &options.without),
    };
    matcher.ok_or(EvalError::Unsupported(
        "this protocol enrols people, and needs a model of the full features; for the paper's \
         features, use --method paper",
    ))
}

/// Somebody who can't be enrolled stays out.
pub(super) fn enrolled(matcher: Matcher, accounts: &[Enrolment]) -> Directory {
    let templates =
        parallel::map(accounts, |(_, own)| template(&matcher, own.iter().map(|it| &it.events[..])));
    let mut gallery = Gallery::default();
    for ((name, _), template) in accounts.iter().zip(templates) {
        template.and_then(|it| gallery.set(name, it).ok());
    }
    Directory::new(matcher, gallery)
}

/// The model, calibrated on every second account.
fn taught(
    directory: &Directory,
    plan: &Plan,
    half: usize,
    options: &Options,
) -> Result<Recogniser, EvalError> {
    let (gallery, names) = (directory.gallery(), plan.names());
    let teachers: Vec<_> =
        names.iter().skip(half).step_by(2).filter_map(|it| gallery.get(it)).collect();
    let model = calibrate(directory.matcher(), &teachers, options.same_computer)?.model;
    Ok(Model::Full(Directory::new(model, gallery.clone())))
}

fn recording(piece: &Piece) -> Recording {
    // A method is not told whether a session is an impostor's.
    let session = Session { claim: None, ..piece.session.with_events(piece.events.to_vec()) };
    Recording { session, start_ms: piece.span_ms()[0] }
}

/// One recording of a person's pieces. One that does not go on from the last follows a break.
fn joined((name, pieces): &Enrolment) -> Recording {
    let Some(first) = pieces.first() else {
        let session = Session::new(Some(name.to_string()), String::new(), Vec::new());
        return Recording { session, start_ms: 0 };
    };
    let (mut joined, mut shift_ms) = (recording(first), 0);
    let events = &mut joined.session.events;
    for (before, piece) in pieces.iter().zip(&pieces[1..]) {
        let goes_on = std::ptr::eq(before.session, piece.session)
            && before.span_ms()[1] <= piece.span_ms()[0];
        if let (false, Some(&last), Some(next)) = (goes_on, events.last(), piece.events.first()) {
            events.push(Event::marker(last.time_ms, Kind::Interrupt));
            shift_ms = last.time_ms + JOINT_MS - next.time_ms;
        }
        events
            .extend(piece.events.iter().map(|it| Event { time_ms: it.time_ms + shift_ms, ..*it }));
    }
    joined
}
