//! Several streams of movement in what would be read as one session. Sorted by time, they would
//! zigzag from one to the other at speeds that no hand has.

use std::collections::HashMap;
use std::mem::take;

use super::roles::Roles;
use super::spare::Spare;
use crate::dataset::draft::{Draft, Entry};
use crate::dataset::error::{Cause, Result, list};
use crate::dataset::mapping::Meaning;
use crate::dataset::question::{Question, Setting};
use crate::dataset::reading::Role;

/// How often a stream must come back: this many times, or in a short session, in a tenth of the
/// rows and at least `FEW_RETURNS` times.
const MANY_RETURNS: usize = 50;
const FEW_RETURNS: usize = 4;
/// A pointer that trembles on a border changes the element under it, too.
const TREMBLE_PX: f64 = 5.0;

const LABEL: Setting = Setting::Column(Role::Label);
const SESSION: Setting = Setting::Column(Role::Session);

/// Whether a sorted draft's moves zigzag, and how many pixels it saves to keep the streams apart.
pub(super) fn zigzag(draft: &Draft, stream: impl Fn(&Entry) -> usize) -> (bool, f64) {
    // Where the rows come back to a stream: the distances from the row before, and from its own.
    let (mut returns, mut across, mut along) = (0, 0.0, 0.0);
    let (mut left_at, mut last) = (HashMap::<_, _, foldhash::fast::RandomState>::default(), None);
    for (stream, entry) in moves(draft).map(|entry| (stream(entry), entry)) {
        if let Some((left, before)) = last.replace((stream, entry)).filter(|it| it.0 != stream) {
            left_at.insert(left, before);
            if let Some(own) = left_at.get(&stream) {
                (across, along) = (across + entry.distance(before), along + entry.distance(own));
                returns += 1;
            }
        }
    }
    let is_often = returns >= (draft.entries.len() / 10).clamp(FEW_RETURNS, MANY_RETURNS);
    (is_often && across > (3.0 * along).max(TREMBLE_PX * returns as f64), across - along)
}

/// Sorts a session, and asks about it if its clock starts again with another movement.
pub(super) fn sort_one_movement(draft: &mut Draft, spares: &[Spare], roles: &Roles) -> Result<()> {
    let restarts = restarts(draft);
    draft.sort();
    let stream = |entry: &Entry| restarts.partition_point(|[_, start]| start.line <= entry.line);
    let Some([before, start]) = restarts.first().filter(|_| zigzag(draft, stream).0) else {
        return Ok(());
    };
    let changed: Vec<_> = spares.iter().filter(|it| it.code(before) != it.code(start)).collect();
    let names: Vec<_> = changed.iter().map(|spare| roles.header[spare.column].clone()).collect();
    let problem = "the time starts again, with another movement";
    let question = match &*list(&names) {
        "" => Question::new(format!(
            "{problem}. Give each recording a file of its own, or add a session column"
        )),
        names => Question::new(format!("{problem}, where {names} change"))
            .ask_for("Name each that tells the recordings apart with", &[LABEL]),
    };
    let about =
        |question: Question, (name, spare): (&String, &Spare)| question.about(name, spare.texts());
    let question = names.iter().zip(changed).fold(question, about);
    let question = question.offer("To insist on one session, give", SESSION, "");
    Err(Cause::from(question).on_line(start.line.into()))
}

/// Where files were joined whose clocks overlap, each is a session. `joins` are the lines of
/// their headers.
pub(super) fn split_joined(mut draft: Draft, joins: &[u32]) -> Vec<Draft> {
    let part = |entry: &Entry| joins.partition_point(|&line| line < entry.line);
    let span = |part: &[Entry]| {
        let times = || part.iter().map(|entry| entry.time);
        (times().fold(f64::MAX, f64::min), times().fold(f64::MIN, f64::max))
    };
    let joined = if joins.is_empty() { &[] } else { &draft.entries[..] };
    let mut spans: Vec<_> = joined.chunk_by(|a, b| part(a) == part(b)).map(span).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    if spans.windows(2).all(|pair| pair[0].1 <= pair[1].0) {
        return vec![draft];
    }
    let (entries, dropped) = (take(&mut draft.entries), take(&mut draft.dropped));
    let own = |part: &[Entry]| {
        let name = format!("{} (line {})", draft.name, part[0].line);
        Draft { name, entries: part.to_vec(), ..draft.clone() }
    };
    let mut drafts: Vec<_> = entries.chunk_by(|a, b| part(a) == part(b)).map(own).collect();
    (drafts[0].name, drafts[0].dropped) = (draft.name, dropped);
    drafts
}

fn moves(draft: &Draft) -> impl Iterator<Item = &Entry> {
    draft.entries.iter().filter(|entry| entry.meaning == Meaning::Move)
}

pub(super) fn steps(draft: &Draft) -> impl Iterator<Item = [&Entry; 2]> {
    let mut last = None;
    moves(draft).filter_map(move |entry| Some([last.replace(entry)?, entry]))
}

/// Where the time goes back. Rows that are shuffled or reversed have no such places to speak of.
pub(super) fn restarts(draft: &Draft) -> Vec<[Entry; 2]> {
    let restarts = steps(draft).filter(|[before, after]| after.time < before.time);
    let restarts: Vec<_> = restarts.map(|pair| pair.map(Entry::clone)).collect();
    let least = restarts.len() * 4;
    if moves(draft).take(least).count() < least { Vec::new() } else { restarts }
}
