//! Tables of scores, ours or anybody's.

use std::collections::{HashMap, HashSet};

use super::error::{Cause, Fault, ReadError};
use super::file::decode;
use super::mapping::Decimal;
use super::table::{Cell, Numbers, Quantity, Records, plain, read_name};
use super::{limits, simulate};

/// The columns of a table of scores. A higher score is a likelier candidate.
pub const SCORE_COLUMNS: [&str; 4] = ["probe", "truth", "candidate", "score"];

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
    /// The scores that are not empty.
    pub scores: Vec<Score>,
}

impl ScoreTable {
    /// Whether everyone in it has a simulated person's name.
    pub fn is_simulated(&self) -> bool {
        self.people.iter().all(|name| simulate::is_simulated(name))
    }

    /// Reads CSV or Parquet.
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self, ReadError> {
        let read = || match bytes.starts_with(b"PAR1") {
            #[cfg(feature = "parquet")]
            true => {
                let mut table = Gathered::new(None, false);
                super::parquet::read_cells(bytes.into(), find_columns, |line, row| {
                    table.push(line, row)
                })?;
                table.finish()
            }
            #[cfg(not(feature = "parquet"))]
            true => Err(Cause::Unsupported("on the page, scores must be CSV").into()),
            false => {
                let text = decode(&bytes[..])?;
                read_csv(&text, None).or_else(|fault| match fault.cause {
                    Cause::OtherMark(mark) => read_csv(&text, Some(mark)),
                    _ => Err(fault),
                })
            }
        };
        let table = read().map_err(|fault| match fault.cause {
            Cause::NoEvents => Cause::BadScores("holds no scores".into()).in_file(name),
            _ => fault.in_file(name),
        })?;
        Ok(Self { name: name.to_owned(), ..table })
    }
}

fn find_columns(header: &[String]) -> Result<[usize; 4], Cause> {
    let mut places = [0; 4];
    for (place, name) in places.iter_mut().zip(SCORE_COLUMNS) {
        let mut named = (0..header.len()).filter(|&at| plain(&header[at]) == name);
        let absent = || Cause::NoSuchColumn { name: name.into(), columns: header.to_vec() };
        *place = named.next().ok_or_else(absent)?;
        if named.next().is_some() {
            return Err(Cause::RepeatedColumn(name.into()));
        }
    }
    Ok(places)
}

fn read_csv(text: &[u8], mark: Option<Decimal>) -> Result<ScoreTable, Fault> {
    let recognise = |header: &[String], separator| Ok((find_columns(header)?, separator == b';'));
    let ((places, semicolons), mut records) = Records::open(text, recognise)?;
    let mut table = Gathered::new(mark, semicolons);
    while let Some((line, record)) = records.next()? {
        table.push(line, places.map(|at| Cell::of(record.get(at).unwrap_or_default())))?;
    }
    table.finish()
}

struct Gathered {
    numbers: Numbers,
    people: HashMap<String, u32>,
    /// Each probe's place and truth.
    probes: HashMap<String, (u32, String)>,
    pairs: HashSet<(u32, u32)>,
    scores: Vec<Score>,
}

impl Gathered {
    fn new(mark: Option<Decimal>, semicolons: bool) -> Self {
        let (people, probes, pairs, scores) = Default::default();
        Self { numbers: Numbers::new(mark, semicolons, false), people, probes, pairs, scores }
    }

    fn push(&mut self, line: u64, row: [Cell; 4]) -> Result<(), Fault> {
        if row == [Cell::Empty; 4] {
            return Ok(());
        }
        self.add(line, row).map_err(|cause| cause.on_line(line))
    }

    fn add(&mut self, line: u64, row: [Cell; 4]) -> Result<(), Cause> {
        let reject = |at: usize, problem| Err(row[at].rejected(SCORE_COLUMNS[at], problem));
        let [probe, truth, candidate] =
            [0, 1, 2].map(|at| match read_name(row[at], SCORE_COLUMNS[at])? {
                name if name.is_empty() => {
                    Err(row[at].rejected(SCORE_COLUMNS[at], "names nothing"))
                }
                name => Ok(name),
            });
        let (truth, [probes, people]) =
            (truth?, [self.probes.len(), self.people.len()].map(|n| n as u32));
        let (probe, first_truth) =
            self.probes.entry(probe?).or_insert_with(|| (probes, truth.clone()));
        if *first_truth != truth {
            return reject(1, "is not the truth that an earlier row gives for this probe");
        }
        let (probe, candidate) = (*probe, *self.people.entry(candidate?).or_insert(people));
        if !self.pairs.insert((probe, candidate)) {
            return reject(2, "has been scored for this probe already");
        }
        self.check_size()?;
        // The logarithm of a probability of zero.
        let score = match row[3] {
            Cell::Number(f64::NEG_INFINITY) | Cell::Text(b"-inf" | b"-Inf") => Some(f64::MIN),
            cell => self.numbers.read(cell, Quantity::Time, SCORE_COLUMNS[3], line)?,
        };
        self.scores.extend(score.map(|score| Score { probe, candidate, score }));
        Ok(())
    }

    fn check_size(&self) -> Result<(), Cause> {
        if self.probes.len() as u64 * self.people.len() as u64 <= limits::SCORES {
            return Ok(());
        }
        Err(Cause::BadScores(format!(
            "has more probes × people than the limit of {}",
            limits::SCORES
        )))
    }

    fn finish(mut self) -> Result<ScoreTable, Fault> {
        let mut probes: Vec<_> = self.probes.clone().into_iter().collect();
        probes.sort_by_key(|(_, (place, _))| *place);
        let candidates = self.people.len();
        let mut place = |name| {
            let next = self.people.len() as u32;
            *self.people.entry(name).or_insert(next) as usize
        };
        let probes: Vec<_> =
            probes.into_iter().map(|(id, (_, truth))| (id, place(truth))).collect();
        self.check_size()?;
        self.numbers.finish()?;
        if probes.is_empty() {
            return Err(Cause::NoEvents.into());
        }
        if probes.iter().all(|(_, truth)| *truth >= candidates) {
            let problem = "has no `truth` that is also a `candidate`; spell people alike in both";
            return Err(Cause::BadScores(problem.into()).into());
        }
        let mut people: Vec<_> = self.people.into_iter().collect();
        people.sort_by_key(|(_, place)| *place);
        let people = people.into_iter().map(|(name, _)| name).collect();
        Ok(ScoreTable { name: String::new(), people, probes, scores: self.scores })
    }
}
