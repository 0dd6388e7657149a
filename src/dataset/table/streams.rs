//! Several streams of movement in what would be read as one session. Sorted by time, they would
//! zigzag from one to the other at speeds that no hand has.

use std::collections::HashMap;

use super::fields::Fields;
use super::schema::{Field, PERSON_HINTS, plain};
use super::spare::Spare;
use crate::dataset::draft::{Draft, Entry};
use crate::dataset::error::{Fault, list, shorten};
use crate::dataset::mapping::Meaning;

/// How often a stream must come back: this many times, or in a short session, in a tenth of the
/// rows and at least `FEW_RETURNS` times.
const MANY_RETURNS: usize = 50;
const FEW_RETURNS: usize = 4;
/// A pointer that trembles on a border changes the element under it, too.
const TREMBLE_PX: f64 = 5.0;

/// The moments at which the rows, in time order, come back to a stream that they had left.
#[derive(Default)]
struct Returns {
    count: usize,
    rows: usize,
    /// The distances from the row before, added up.
    across: f64,
    /// The distances from the same stream's last row.
    along: f64,
}

impl Returns {
    fn of(in_time_order: &[Entry], stream: impl Fn(&Entry) -> u32) -> Self {
        let mut returns = Self { rows: in_time_order.len(), ..Self::default() };
        let mut left_at = HashMap::new();
        let mut rows = in_time_order.iter().map(|entry| (entry, stream(entry)));
        let Some(mut before) = rows.next() else { return returns };
        for (entry, stream) in rows {
            if stream != before.1 {
                left_at.insert(before.1, before.0);
                if let Some(own) = left_at.get(&stream) {
                    returns.count += 1;
                    returns.across += entry.distance(before.0);
                    returns.along += entry.distance(own);
                }
            }
            before = (entry, stream);
        }
        returns
    }

    fn zigzag(&self) -> bool {
        self.count >= (self.rows / 10).clamp(FEW_RETURNS, MANY_RETURNS)
            && self.across > (3.0 * self.along).max(TREMBLE_PX * self.count as f64)
    }
}

/// Refuses a session whose rows a spare column would tell apart.
pub(super) fn check_columns(draft: &Draft, spares: &[Spare], fields: &Fields) -> Result<(), Fault> {
    let varying: Vec<_> = spares.iter().filter(|spare| spare.values.len() > 1).collect();
    if varying.is_empty() {
        return Ok(());
    }
    let moves = moves_of(draft);
    let (restarts, in_time_order) = (restarts(&moves), in_time_order(moves.clone()));
    let explains = |spare: &Spare| {
        let returns = Returns::of(&in_time_order, |entry| spare.code(entry.line));
        // Trials that follow much the same path do not zigzag, but their clocks start again.
        let changes = |pair: &[Entry]| spare.code(pair[0].line) != spare.code(pair[1].line);
        let count = moves.windows(2).filter(|pair| changes(pair)).count();
        let restarts_with_it = (1..=2 * restarts.len()).contains(&count)
            && restarts.iter().all(|&at| changes(&moves[at - 1..]));
        let name = plain(&fields.header[spare.column]);
        let is_personal = PERSON_HINTS.contains(&name.trim_end_matches("id"));
        let names_people = is_personal && count > 0 && fields.column(Field::User).is_none();
        let explains = returns.zigzag() || restarts_with_it || names_people;
        explains.then_some((spare.column, returns.along - returns.across))
    };
    let best = varying.into_iter().filter_map(explains).min_by(|a, b| a.1.total_cmp(&b.1));
    let Some((column, _)) = best else { return Ok(()) };
    let name = shorten(&fields.header[column], 60);
    let problem = format!(
        "column `{name}` tells apart rows that would be read as one movement. Say what it names \
         with --user-column, --session-column or --label-column"
    );
    Err(fields.ignored(problem).into())
}

/// Refuses a session whose clock starts again with another movement.
pub(super) fn check_restarts(
    draft: &Draft,
    spares: &[Spare],
    fields: &Fields,
) -> Result<(), Fault> {
    if draft.entries.is_sorted_by(|a, b| a.time <= b.time) {
        return Ok(());
    }
    let moves = moves_of(draft);
    let restarts = restarts(&moves);
    let Some(&first) = restarts.first() else { return Ok(()) };
    let (before, line) = (moves[first - 1].line, moves[first].line);
    let lines: Vec<_> = restarts.iter().map(|&at| moves[at].line).collect();
    let stream = |entry: &Entry| lines.partition_point(|&start| start <= entry.line) as u32;
    if !Returns::of(&in_time_order(moves), stream).zigzag() {
        return Ok(());
    }
    let changed = spares.iter().filter(|spare| spare.code(before) != spare.code(line));
    let changed: Vec<_> = changed.map(|spare| fields.header[spare.column].clone()).collect();
    let advice = match changed[..] {
        [] => "Give each recording a file of its own, or add a session column".to_owned(),
        _ => {
            format!("If {} tell the recordings apart, give each as --label-column", list(&changed))
        }
    };
    let problem = format!("the time starts again, with another movement. {advice}");
    Err(fields.ignored(problem).on_line(line.into()))
}

/// Where files were joined whose clocks overlap, each is a session. `joins` are the lines of
/// their headers.
pub(super) fn split_joined(draft: Draft, joins: &[u32]) -> Vec<Draft> {
    let part = |entry: &Entry| joins.partition_point(|&line| line < entry.line);
    let parts = || draft.entries.chunk_by(|a, b| part(a) == part(b));
    let span = |part: &[Entry]| {
        let times = || part.iter().map(|entry| entry.time);
        (times().fold(f64::MAX, f64::min), times().fold(f64::MIN, f64::max))
    };
    let mut spans: Vec<_> = if joins.is_empty() { Vec::new() } else { parts().map(span).collect() };
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    if spans.windows(2).all(|pair| pair[0].1 <= pair[1].0) {
        return vec![draft];
    }
    let separate = |(index, entries): (usize, &[Entry])| {
        let mut own = Draft::new(draft.user.clone(), draft.name.clone());
        (own.entries, own.labels, own.height) =
            (entries.to_vec(), draft.labels.clone(), draft.height);
        match index {
            0 => own.dropped = draft.dropped.clone(),
            _ => own.name = format!("{} (line {})", draft.name, entries[0].line),
        }
        own
    };
    parts().enumerate().map(separate).collect()
}

fn moves_of(draft: &Draft) -> Vec<Entry> {
    draft.entries.iter().filter(|entry| entry.meaning == Meaning::Move).copied().collect()
}

fn in_time_order(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_by(|a, b| a.time.total_cmp(&b.time));
    entries
}

/// Where the time goes back. Rows that are shuffled or reversed have no such places to speak of.
fn restarts(moves: &[Entry]) -> Vec<usize> {
    let restarts: Vec<_> =
        (1..moves.len()).filter(|&at| moves[at].time < moves[at - 1].time).collect();
    if restarts.len() * 4 > moves.len() { Vec::new() } else { restarts }
}
