//! CSV: finding the header row, and handing on the rows below it.

use std::cmp::Reverse;
use std::io::{Chain, Read, Take};

use csv::ByteRecord;

use super::cell::Cell;
use super::shape::Shape;
use crate::dataset::draft::Contents;
use crate::dataset::error::{Cause, Fault};
use crate::dataset::format::Format;
use crate::dataset::limits::LINE_BYTES;
use crate::dataset::mapping::Mapping;
use crate::dataset::path::DataPath;

const SEPARATORS: [u8; 5] = *b",;\t| ";

/// evtrack separates its columns with spaces, and quotes nothing. Spaces occur inside all but
/// this many.
const EVTRACK_COLUMNS: usize = 5;

/// How far down the header is looked for.
const TITLE_LINES: usize = 100;

const BUFFER_BYTES: usize = 1 << 16;

pub(in crate::dataset) fn read_csv(
    text: &[u8],
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Contents, Fault> {
    let recognise = |header: &[String], separator| match Shape::recognise(header, mapping)? {
        // Any title is made of words between spaces.
        shape if separator == b' ' && shape.fields.format != Format::Evtrack => {
            Err(Cause::Unsupported(
                "separate its columns with commas, semicolons or tabs, and not with spaces",
            ))
        }
        shape => Ok(shape),
    };
    let (shape, mut records) = Records::open(text, recognise)?;
    let header = shape.fields.header.clone();
    let mut table = shape.open(path, mapping, records.separator == b';');
    while let Some((line, record)) = records.next()? {
        if is_header(record, &header) {
            table.join(line);
        } else {
            table.push(line, |column| Cell::of(record.get(column).unwrap_or_default()))?;
        }
    }
    table.finish()
}

/// Where files were joined, the header comes again, perhaps after a byte order mark.
#[inline]
fn is_header(record: &ByteRecord, header: &[String]) -> bool {
    let is_name = |(cell, name): (&[u8], &String)| match cell.strip_prefix("\u{feff}".as_bytes()) {
        // After the mark, quotes are no longer seen as such.
        Some(marked) => marked.iter().filter(|&&byte| byte != b'"').eq(name.as_bytes()),
        None => cell.trim_ascii().eq_ignore_ascii_case(name.as_bytes()),
    };
    record.len() >= header.len() && record.iter().zip(header).all(is_name)
}

type Text<'a> = Take<Chain<&'a [u8], &'static [u8]>>;

/// The rows below a header.
pub(in crate::dataset) struct Records<'a> {
    reader: csv::Reader<Text<'a>>,
    record: ByteRecord,
    separator: u8,
    columns: usize,
    lines_above: u64,
    /// Whether lines end in `\r\n`, whose second half is read with the next row.
    line_feed_lags: bool,
}

impl<'a> Records<'a> {
    /// The header is the first line that `recognise` accepts, split at any usual separator.
    pub fn open<T>(
        text: &'a [u8],
        recognise: impl Fn(&[String], u8) -> Result<T, Cause>,
    ) -> Result<(T, Self), Fault> {
        let head = &text[..text.len().min(LINE_BYTES + 1)];
        let header = find_header(head, recognise)?;

        let above = &head[..header.start];
        let lines_above = above.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let line_feed_lags =
            head[header.start..].iter().find(|b| b"\r\n".contains(b)) == Some(&b'\r');
        let text = text[header.start..].chain(&b"\n"[..]).take(0);
        let (separator, columns) = (header.separator, header.columns);
        let reader = reader(separator).buffer_capacity(BUFFER_BYTES).from_reader(text);
        let mut records = Self {
            reader,
            record: ByteRecord::new(),
            separator,
            columns,
            lines_above,
            line_feed_lags,
        };
        records.next()?;
        Ok((header.found, records))
    }

    /// The next row and its line number.
    #[inline]
    pub fn next(&mut self) -> Result<Option<(u64, &ByteRecord)>, Fault> {
        // An endless line, or an open quote, runs into this limit instead of filling the memory.
        self.reader.get_mut().set_limit((LINE_BYTES + 2 * BUFFER_BYTES) as u64);
        let start = self.line() + 1;
        let read = self.reader.read_byte_record(&mut self.record);
        if self.reader.get_ref().limit() == 0 || self.record.as_slice().len() > LINE_BYTES {
            return Err(Cause::LineTooLong.on_line(start));
        }
        if !read.map_err(std::io::Error::from)? {
            return Ok(None);
        }
        let line = self.line();
        let (found, expected) = (self.record.len(), self.columns);
        // Spreadsheets pad rows with empty cells. Any other difference shifts or cuts values.
        let spare = if found < expected { 0 } else { expected };
        let is_whole = found == expected || self.separator == b' ' && found > EVTRACK_COLUMNS;
        if !is_whole && self.record.iter().skip(spare).any(|c| !c.trim_ascii().is_empty()) {
            return Err(Cause::RaggedRow { found, expected }.on_line(line));
        }
        Ok(Some((line, &self.record)))
    }

    /// The line on which the last row ended. A row's own position leaves out blank lines above it.
    #[inline]
    fn line(&self) -> u64 {
        let next = self.reader.position();
        // A file whose lines end in `\r` alone has rows, but no lines, to count.
        self.lines_above + (next.line() - u64::from(!self.line_feed_lags)).max(next.record())
    }
}

fn reader(separator: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).quoting(separator != b' ');
    builder
}

struct Header<T> {
    found: T,
    start: usize,
    separator: u8,
    columns: usize,
}

fn find_header<T>(
    head: &[u8],
    recognise: impl Fn(&[String], u8) -> Result<T, Cause>,
) -> Result<Header<T>, Fault> {
    // If no line is recognised, the complaint is about the first of the widest.
    let mut complaint = (0, Cause::NoEvents);
    let mut start = 0;
    let lines = head.split_inclusive(|byte| b"\r\n".contains(byte));
    for (index, line) in lines.enumerate().take(2 * TITLE_LINES) {
        if line.contains(&0) {
            return Err(Cause::Unsupported("unpack it, or save it as CSV UTF-8").into());
        }
        if line.len() > LINE_BYTES {
            return Err(Cause::LineTooLong.on_line(index as u64 + 1));
        }
        for separator in SEPARATORS.into_iter().filter(|s| *s == b',' || line.contains(s)) {
            let names = split(line, separator);
            let named = count_names(&names);
            match recognise(&names, separator) {
                Ok(found) => return Ok(Header { found, start, separator, columns: names.len() }),
                Err(cause @ Cause::Unsupported(_)) if index == 0 => complaint = (named, cause),
                Err(_) if separator == b' ' => {}
                Err(cause) if named.max(names.len().min(1)) > complaint.0 => {
                    complaint = (named.max(1), cause);
                }
                Err(_) => {}
            }
        }
        start += line.len();
    }
    Err(complaint.1.into())
}

/// The header of a table that need not be recognised: the first of the lines with the most names.
pub(in crate::dataset) fn header(text: &[u8]) -> Vec<String> {
    let head = &text[..text.len().min(LINE_BYTES)];
    let lines = head.split_inclusive(|byte| b"\r\n".contains(byte)).take(2 * TITLE_LINES);
    let separators = || SEPARATORS.into_iter().filter(|&separator| separator != b' ');
    lines
        .take_while(|line| !line.contains(&0))
        .flat_map(|line| separators().map(move |separator| split(line, separator)))
        .min_by_key(|cells| Reverse(count_names(cells)))
        .unwrap_or_default()
}

fn count_names(cells: &[String]) -> usize {
    cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).count()
}

/// A line's cells, without the empty ones at its end.
fn split(line: &[u8], separator: u8) -> Vec<String> {
    let record = reader(separator).from_reader(line).byte_records().next().and_then(Result::ok);
    let cells = record.iter().flatten().map(|name| String::from_utf8_lossy(name).trim().to_owned());
    let mut names: Vec<_> = cells.collect();
    names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
    names
}
