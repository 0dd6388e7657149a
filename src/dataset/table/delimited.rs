//! CSV: finding the header row, and handing on the rows below it.

use std::io::{Chain, Cursor, Read, Take};

use csv::ByteRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::cell::Cell;
use super::layout::Layout;
use super::mapping::Mapping;
use super::mousetrap::{TrialLayout, Trials};
use super::rows::Rows;
use crate::dataset::draft::Contents;
use crate::dataset::error::{Cause, Fault};
use crate::dataset::limits::LINE_BYTES;
use crate::dataset::path::DataPath;

const SEPARATORS: [u8; 4] = *b",;\t|";

/// How far down the header is looked for.
const TITLE_LINES: usize = 100;

const BUFFER_BYTES: usize = 1 << 16;

pub(in crate::dataset) fn read_csv(
    bytes: impl Read,
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Contents, Fault> {
    enum Shape {
        Events(Layout),
        Trials(TrialLayout),
    }
    let recognise = |header: &[String]| match TrialLayout::recognise(header, mapping)? {
        Some(layout) => Ok(Shape::Trials(layout)),
        None => Layout::recognise(header, mapping).map(Shape::Events),
    };
    let (shape, mut records) = Records::open(bytes, recognise)?;
    match shape {
        Shape::Events(layout) => {
            let mut rows = Rows::new(layout, path, mapping, records.separator == b';');
            while let Some((line, record)) = records.next()? {
                rows.push(line, |column| cell(record, column))?;
            }
            rows.finish()
        }
        Shape::Trials(layout) => {
            let mut trials = Trials::new(layout, path, mapping, records.separator == b';');
            while let Some((line, record)) = records.next()? {
                trials.push(line, |column| cell(record, column)).map_err(|c| c.on_line(line))?;
            }
            trials.finish()
        }
    }
}

#[inline]
fn cell(record: &ByteRecord, column: usize) -> Cell<'_> {
    match record.get(column).unwrap_or_default().trim_ascii() {
        [] => Cell::Empty,
        text => Cell::Text(text),
    }
}

type Text<'a> = Take<Chain<Cursor<Vec<u8>>, Box<dyn Read + 'a>>>;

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
        bytes: impl Read + 'a,
        recognise: impl Fn(&[String]) -> Result<T, Cause>,
    ) -> Result<(T, Self), Fault> {
        let mut text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let mut head = Vec::new();
        text.by_ref().take(LINE_BYTES as u64 + 1).read_to_end(&mut head)?;
        let header = find_header(&head, recognise)?;

        let above = &head[..header.start];
        let lines_above = above.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let line_feed_lags =
            head[header.start..].iter().find(|b| b"\r\n".contains(b)) == Some(&b'\r');
        let mut head = Cursor::new(head);
        head.set_position(header.start as u64);
        let text = head.chain(Box::new(text.chain(&b"\n"[..])) as Box<dyn Read>).take(0);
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
        if found != expected && self.record.iter().skip(spare).any(|c| !c.trim_ascii().is_empty()) {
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
    builder.delimiter(separator).has_headers(false).flexible(true);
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
    recognise: impl Fn(&[String]) -> Result<T, Cause>,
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
            let named = names.iter().filter(|name| name.contains(char::is_alphabetic)).count();
            match recognise(&names) {
                Ok(found) => return Ok(Header { found, start, separator, columns: names.len() }),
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

/// A line's cells, without the empty ones at its end.
fn split(line: &[u8], separator: u8) -> Vec<String> {
    let record = reader(separator).from_reader(line).byte_records().next().and_then(Result::ok);
    let cells = record.iter().flatten().map(|name| String::from_utf8_lossy(name).trim().to_owned());
    let mut names: Vec<_> = cells.collect();
    names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
    names
}
