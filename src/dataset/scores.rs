//! Tables of scores, ours or anybody's.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::error::{Cause, Result};
use super::file::decode;
use super::mapping::Decimal;
use super::table::{
    Cell, Delimited, Numbers, Quantity, Table, find_columns, read_name, with_one_mark,
};
use super::{limits, simulate};

/// The columns of a table of scores. A higher score is a likelier candidate.
pub const SCORE_COLUMNS: [&str; 4] = ["probe", "truth", "candidate", "score"];

/// What follows them where a model ranks by more than its scores: a copy of the score, and the
/// probability. That counts only while the copy is true, so anybody may put in scores of their own.
pub const RANK_COLUMNS: [&str; 2] = ["model_score", "probability"];

/// One candidate's score for one probe, each by its place in the table's lists.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the fields are the columns")]
pub struct Score {
    pub probe: u32,
    pub candidate: u32,
    pub score: f64,
}

/// A table of scores.
#[derive(Clone, Debug, Default)]
pub struct ScoreTable {
    /// Its file.
    pub name: String,
    /// The candidates in the order in which they come, then whoever is only ever the truth.
    pub people: Vec<String>,
    /// Each probe's name, and its person's place in `people`.
    pub probes: Vec<(String, usize)>,
    /// Each row's score; NaN where it is empty.
    pub scores: Vec<Score>,
    /// Each row's probability, if [`RANK_COLUMNS`] give them.
    pub probabilities: Option<Vec<f64>>,
}

impl ScoreTable {
    /// Whether everyone in it has a simulated person's name.
    pub fn is_simulated(&self) -> bool {
        self.people.iter().all(|name| simulate::is_simulated(name))
    }

    /// Reads CSV or Parquet.
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let read = || match bytes.starts_with(b"PAR1") {
            #[cfg(feature = "parquet")]
            true => gather(&super::parquet::Parquet::open(bytes::Bytes::from(bytes))?, None),
            #[cfg(not(feature = "parquet"))]
            true => Err(Cause::Unsupported("on the page, scores must be CSV").into()),
            false => {
                let recognise = |header: &[String], _| find_columns(header, SCORE_COLUMNS);
                let text = decode(&bytes[..])?;
                with_one_mark(None, |mark| gather(&Delimited::open(&text, recognise)?, mark))
            }
        };
        let table = read().map_err(|error| match error.cause {
            Cause::NoEvents => Cause::BadScores("holds no scores".into()).in_file(name),
            _ => error.in_file(name),
        })?;
        Ok(Self { name: name.to_owned(), ..table })
    }
}

fn gather(table: &impl Table, mark: Option<Decimal>) -> Result<ScoreTable> {
    let header = SCORE_COLUMNS.map(String::from);
    let mut numbers = Numbers::new(&header, mark, table.has_semicolons());
    let (mut people, mut truths) = (IndexSet::new(), IndexMap::new());
    let (mut pairs, mut scores) = (HashSet::new(), Vec::new());
    table.for_each(SCORE_COLUMNS, |line, row| {
        if row == [Cell::Empty; 4] {
            return Ok(());
        }
        let reject = |at: usize, problem| row[at].rejected(SCORE_COLUMNS[at], problem);
        let name = |at: usize| match read_name(row[at], SCORE_COLUMNS[at])? {
            name if name.is_empty() => Err(reject(at, "names nothing")),
            name => Ok(name),
        };
        let truth = name(1)?;
        let (probe, earlier) = truths.insert_full(name(0)?, truth.clone());
        let (probe, candidate) = (probe as u32, people.insert_full(name(2)?).0 as u32);
        if earlier.is_some_and(|earlier| earlier != truth) {
            return Err(reject(1, "is not the truth that an earlier row gives for this probe"));
        } else if !pairs.insert((probe, candidate)) {
            return Err(reject(2, "has been scored for this probe already"));
        }
        // The logarithm of a probability of zero.
        let score = match row[3] {
            Cell::Number(f64::NEG_INFINITY) | Cell::Text(b"-inf" | b"-Inf") => Some(f64::MIN),
            _ => numbers.read(|at| row[at], 3, Quantity::Score, line)?,
        };
        scores.push(Score { probe, candidate, score: score.unwrap_or(f64::NAN) });
        check_size(truths.len(), people.len())
    })?;
    numbers.finish()?;
    let (candidates, truths) = (people.len(), truths.into_iter());
    let probes: Vec<_> = truths.map(|(id, truth)| (id, people.insert_full(truth).0)).collect();
    check_size(probes.len(), people.len())?;
    if probes.is_empty() {
        return Err(Cause::NoEvents.into());
    } else if probes.iter().all(|(_, truth)| *truth >= candidates) {
        let problem = "has no `truth` that is also a `candidate`; spell people alike in both";
        return Err(Cause::BadScores(problem.into()).into());
    }
    let (people, probabilities) = (people.into_iter().collect(), probabilities(table, mark)?);
    Ok(ScoreTable { name: String::new(), people, probes, scores, probabilities })
}

fn probabilities(table: &impl Table, mark: Option<Decimal>) -> Result<Option<Vec<f64>>> {
    let columns = ["probe", "score", RANK_COLUMNS[0], RANK_COLUMNS[1]];
    let (header, mut found) = (columns.map(String::from), Some(Vec::new()));
    if find_columns(table.header(), columns).is_err() {
        return Ok(None);
    }
    let mut numbers = Numbers::new(&header, mark, table.has_semicolons());
    table.for_each(columns, |line, row| {
        found.take_if(|_| row[1] != row[2]);
        if let Some(found) = found.as_mut().filter(|_| row[0] != Cell::Empty) {
            found.push(numbers.read(|at| row[at], 3, Quantity::Score, line)?.unwrap_or(f64::NAN));
        }
        Ok(())
    })?;
    Ok(found)
}

fn check_size(probes: usize, people: usize) -> Result<(), Cause> {
    let problem = || format!("has more probes × people than the limit of {}", limits::SCORES);
    let fits = probes as u64 * people as u64 <= limits::SCORES;
    if fits { Ok(()) } else { Err(Cause::BadScores(problem())) }
}
