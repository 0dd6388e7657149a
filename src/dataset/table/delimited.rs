//! CSV: finding the header row, and handing on the rows below it.

use std::io::Read;

use csv::ByteRecord;

use super::cell::Cell;
use super::roles::Roles;
use super::source::{Sink, Table};
use crate::dataset::error::{Cause, Result};
use crate::dataset::limits::LINE_BYTES;
use crate::dataset::mapping::Mapping;
use crate::dataset::path::DataPath;
use crate::dataset::question::{Question, Setting};
use crate::dataset::reading::Format;

const SEPARATORS: [u8; 5] = *b",;\t| ";

/// evtrack separates its columns with spaces, and quotes nothing. Spaces occur inside all but
/// this many.
const EVTRACK_COLUMNS: usize = 5;

/// How far down the header is looked for.
const TITLE_LINES: usize = 100;

const BUFFER_BYTES: usize = 1 << 16;

const NO_HEADER: &str = "it has no header";
const SPACES: &str = "has spaces between its columns, which only evtrack's log may have; separate \
                      its columns with commas, semicolons or tabs, and not with spaces";

/// Opens a table of mouse data, or else the likeliest table that the text holds.
pub(in crate::dataset) fn open_csv<'a>(
    text: &'a [u8],
    path: &DataPath,
    to: &Mapping,
) -> Result<Delimited<'a>> {
    // Any title is made of words between spaces.
    let recognise = |header: &[String], separator| {
        let roles = Roles::by_name(header, path, to)?;
        if let Some(question) = roles.lack() {
            return Err(Cause::Unrecognised(vec![question]));
        } else if separator == b' ' && roles.format != Format::Evtrack {
            let advice = "If evtrack wrote it under other names, restore them with";
            return Err(Question::new(SPACES).ask_for(advice, &[Setting::RenameColumn]).into());
        }
        Ok(())
    };
    match Delimited::search(text, &to.header, recognise)? {
        (Some(table), _) => Ok(table),
        (None, Some(Cause::Unclear(spaces))) => Err(Cause::Unrecognised(spaces).into()),
        (None, complaint) => Err(complaint.unwrap_or(Cause::NoEvents).into()),
    }
}

pub(in crate::dataset) struct Delimited<'a> {
    /// From the header on, or where there is none, from the first row.
    text: &'a [u8],
    lines_above: u64,
    separator: u8,
    header: Vec<String>,
    origin: Names,
}

/// Where the names of a table's columns are from.
#[derive(PartialEq)]
enum Names {
    Own,
    Given,
    MadeUp,
}

impl<'a> Delimited<'a> {
    /// Opens a table whose header `recognise` accepts.
    pub fn open<T>(
        text: &'a [u8],
        recognise: impl Fn(&[String], u8) -> Result<T, Cause>,
    ) -> Result<Self> {
        match Self::search(text, &[], recognise)? {
            (Some(table), None) => Ok(table),
            (_, complaint) => Err(complaint.unwrap_or(Cause::NoEvents).into()),
        }
    }

    /// The header is the first line that `recognise` accepts, split at any usual separator. Where
    /// values come before any such line, the `given` names stand in for it. Failing both, this gives
    /// the table from the first of the widest lines on, and what is wrong with that line.
    fn search<T>(
        text: &'a [u8],
        given: &[String],
        recognise: impl Fn(&[String], u8) -> Result<T, Cause>,
    ) -> Result<(Option<Self>, Option<Cause>)> {
        let (mut likeliest, mut complaint, mut widest, mut start) = (None::<Self>, None, 0, 0);
        let head = &text[..text.len().min(LINE_BYTES + 1)];
        let lines = head.split_inclusive(|byte| b"\r\n".contains(byte));
        for (index, line) in lines.enumerate().take(2 * TITLE_LINES) {
            if line.contains(&0) {
                return Err(Cause::Unsupported("unpack it, or save it as CSV UTF-8").into());
            } else if line.len() > LINE_BYTES {
                return Err(Cause::LineTooLong.on_line(index as u64 + 1));
            }
            let table = |separator, header, origin| {
                let lines_above = text[..start].iter().filter(|&&it| it == b'\n').count() as u64;
                Some(Self { text: &text[start..], lines_above, separator, header, origin })
            };
            let separators = SEPARATORS.into_iter().filter(|it| *it == b',' || line.contains(it));
            let mut splits: Vec<_> = separators.map(|it| (it, split(line, it))).collect();
            // In a row that fits the header above it, any other separator is inside a cell.
            let fits = |it: &(u8, Vec<String>)| {
                let is_same = |above: &Self| (above.separator, widest) == (it.0, it.1.len());
                widest > 2 && likeliest.as_ref().is_some_and(is_same)
            };
            if splits.iter().any(fits) {
                splits.retain(fits);
            }
            let numbers = |cells: &[String]| cells.iter().filter(|cell| is_number(cell)).count();
            let values = splits.iter().filter(|(it, cells)| *it != b' ' && cells.len() > 1);
            let values = values.max_by_key(|it| numbers(&it.1)).filter(|(_, cells)| match given {
                [] => numbers(cells) > 1 && !are_numbered(cells),
                _ => numbers(cells) > 0,
            });
            for (separator, cells) in &splits {
                // A value is no name, even to someone who gives it as one.
                let names = cells.iter().filter(|cell| values.is_none() || !is_number(cell));
                let names: Vec<_> = names.cloned().collect();
                let own = || table(*separator, cells.clone(), Names::Own);
                match (recognise(&names, *separator), values) {
                    (Ok(_), _) => return Ok((own(), None)),
                    (Err(cause @ Cause::Unclear(_)), _) if index == 0 => {
                        (likeliest, complaint, widest) = (None, Some(cause), names.len());
                    }
                    (Err(cause), None) if *separator != b' ' && names.len() > widest => {
                        (likeliest, complaint, widest) = (own(), Some(cause), names.len());
                    }
                    _ => {}
                }
            }
            match values {
                Some(row) if !given.is_empty() => {
                    return Ok((table(row.0, given.to_vec(), Names::Given), None));
                }
                Some((separator, cells)) if cells.len() > widest => {
                    let names = (1..=cells.len()).map(|place| format!("column {place}")).collect();
                    likeliest = table(*separator, names, Names::MadeUp);
                    (complaint, widest) = (Some(Cause::Unsupported(NO_HEADER)), cells.len());
                }
                _ => {}
            }
            start += line.len();
        }
        Ok((likeliest, complaint))
    }

    /// Where files were joined, the header comes again, perhaps after a byte order mark.
    #[inline]
    fn is_header(&self, record: &ByteRecord) -> bool {
        let is_name = |(cell, name): (&[u8], &String)| match cell.strip_prefix(b"\xef\xbb\xbf") {
            // After the mark, quotes are no longer seen as such.
            Some(marked) => marked.iter().filter(|&&byte| byte != b'"').eq(name.as_bytes()),
            None => cell.trim_ascii().eq_ignore_ascii_case(name.as_bytes()),
        };
        record.len() >= self.header.len() && record.iter().zip(&self.header).all(is_name)
    }
}

impl Table for Delimited<'_> {
    fn header(&self) -> &[String] {
        &self.header
    }

    fn has_header(&self) -> bool {
        self.origin != Names::MadeUp
    }

    fn has_semicolons(&self) -> bool {
        self.separator == b';'
    }

    fn scan(&self, sink: &mut impl Sink) -> Result<()> {
        let text = self.text.chain(&b"\n"[..]).take(0);
        let mut reader = reader(self.separator).buffer_capacity(BUFFER_BYTES).from_reader(text);
        // The second half of `\r\n` is read with the next row.
        let lags = self.text.iter().find(|byte| b"\r\n".contains(byte)) == Some(&b'\r');
        let (mut record, mut line) = (ByteRecord::new(), self.lines_above);
        loop {
            // An endless line, or an open quote, runs into this limit instead of filling the memory.
            reader.get_mut().set_limit((LINE_BYTES + 2 * BUFFER_BYTES) as u64);
            let read = reader.read_byte_record(&mut record);
            if reader.get_ref().limit() == 0 || record.as_slice().len() > LINE_BYTES {
                return Err(Cause::LineTooLong.on_line(line + 1));
            } else if !read.map_err(std::io::Error::from)? {
                return Ok(());
            }
            // A row's own position leaves out blank lines above it, so the next one's is taken. A
            // file whose lines end in `\r` alone has rows, but no lines, to count.
            let next = reader.position();
            line = self.lines_above + (next.line() - u64::from(!lags)).max(next.record());
            let (found, expected) = (record.len(), self.header.len());
            // Spreadsheets pad rows with empty cells. Any other difference shifts or cuts values.
            let spare = if found < expected { 0 } else { expected };
            let is_whole = found == expected || self.separator == b' ' && found > EVTRACK_COLUMNS;
            let cell = |column| Cell::of(record.get(column).unwrap_or_default());
            if self.origin == Names::Own && next.record() == 1 {
                continue;
            } else if !is_whole && (spare..found).any(|column| cell(column) != Cell::Empty) {
                return Err(Cause::RaggedRow { found, expected }.on_line(line));
            } else if self.is_header(&record) {
                sink.join(line);
            } else if !sink.push(line, cell).map_err(|cause| cause.on_line(line))? {
                return Ok(());
            }
        }
    }
}

fn reader(separator: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).quoting(separator != b' ');
    builder
}

/// A line's cells, without the empty ones at its end.
fn split(line: &[u8], separator: u8) -> Vec<String> {
    let record = reader(separator).from_reader(line).byte_records().next().and_then(Result::ok);
    let cells = record.iter().flatten().map(|name| String::from_utf8_lossy(name).trim().to_owned());
    let mut names: Vec<_> = cells.collect();
    names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
    names
}

fn is_number(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit() || b".,:+-".contains(&byte))
}

/// Whether the cells are `0,1,2`, as pandas names columns that have no names.
fn are_numbered(cells: &[String]) -> bool {
    cells.iter().skip_while(|cell| cell.is_empty()).zip(0..).all(|(it, at)| it.parse() == Ok(at))
}
