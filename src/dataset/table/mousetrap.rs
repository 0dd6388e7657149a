//! mousetrap's CSV: a row is a trial, with its samples as lists in `timestamps_*`, `xpos_*` and
//! `ypos_*`, or spread over many such columns.

use std::collections::HashMap;

use super::cell::Cell;
use super::layout::Layout;
use super::mapping::{Mapping, Meaning, TimeUnit};
use super::number::Numbers;
use super::schema::{Field, Format, plain};
use super::sorter::Sorter;
use crate::dataset::draft::{Contents, DropReason, Dropped, Row};
use crate::dataset::error::{Cause, Fault};
use crate::dataset::path::DataPath;
use crate::event::Button;

/// Positions are measured from the screen's centre. This screen stands in where none is logged.
const DEFAULT_SCREEN: (f64, f64) = (1920.0, 1080.0);

pub(super) struct TrialLayout {
    layout: Layout,
    /// The time, x and y columns of each suffix.
    tracks: Vec<[usize; 3]>,
    height: Option<usize>,
}

impl TrialLayout {
    pub fn recognise(header: &[String], mapping: &Mapping) -> Result<Option<Self>, Cause> {
        let names: Vec<_> = header.iter().map(|name| plain(name)).collect();
        let places: HashMap<_, _> = names.iter().map(String::as_str).zip(0..).collect();
        let track = |(time, name): (usize, &String)| {
            let suffix = name.strip_prefix("timestamps").filter(|suffix| !suffix.is_empty())?;
            let find = |prefix| places.get(format!("{prefix}{suffix}").as_str()).copied();
            Some([time, find("xpos")?, find("ypos")?])
        };
        let tracks: Vec<_> = names.iter().enumerate().filter_map(track).collect();
        if tracks.is_empty() {
            return Ok(None);
        }
        let layout = Layout::with_format(Format::Mousetrap, header, mapping)?;
        Ok(Some(Self { layout, tracks, height: places.get("height").copied() }))
    }
}

pub(super) struct Trials {
    columns: TrialLayout,
    sorter: Sorter,
    numbers: Numbers,
    unit: TimeUnit,
    stray: Dropped,
}

impl Trials {
    pub fn new(columns: TrialLayout, path: &DataPath, mapping: &Mapping, semicolons: bool) -> Self {
        Self {
            sorter: Sorter::new(&columns.layout, path),
            columns,
            numbers: Numbers::new(mapping.decimal, semicolons),
            unit: mapping.unit.unwrap_or(TimeUnit::Ms),
            stray: Dropped::default(),
        }
    }

    pub fn push<'a>(&mut self, line: u64, cell: impl Fn(usize) -> Cell<'a>) -> Result<(), Cause> {
        let TrialLayout { layout, tracks, height } = &self.columns;
        if tracks.iter().flatten().all(|&column| cell(column) == Cell::Empty) {
            self.stray.add(DropReason::Empty, 1);
            return Ok(());
        }
        let numbers = &mut self.numbers;
        let mut size = |column: Option<usize>| {
            column.map_or(Ok(None), |at| numbers.read(cell(at), &layout.header[at], line))
        };
        let (width, height) = (size(layout.column(Field::Width))?, size(*height)?);
        let centre_x = width.unwrap_or(DEFAULT_SCREEN.0) / 2.0;
        let centre_y = height.unwrap_or(DEFAULT_SCREEN.1) / 2.0;

        let get = |field| layout.column(field).map_or(Cell::Empty, &cell);
        let key = self.sorter.key(layout, get(Field::User), get(Field::Session))?;
        let draft = self.sorter.start(key, line)?;
        for track in tracks {
            let [times, xs, ys] =
                track.map(|at| samples(numbers, cell(at), &layout.header[at], line));
            let (times, xs, ys) = (times?, xs?, ys?);
            if times.len() != xs.len() || times.len() != ys.len() {
                let problem = "does not hold as many values as its xpos and ypos columns";
                return Err(cell(track[0]).rejected(&layout.header[track[0]], problem));
            }
            // Wide tables pad their shorter trials with missing values.
            let recorded = (0..times.len()).filter(|&i| times[i].or(xs[i]).or(ys[i]).is_some());
            for i in recorded {
                let (x, y) = (xs[i].map(|x| x + centre_x), ys[i].map(|y| y + centre_y));
                let (meaning, button) = (Meaning::Move, Button::Left);
                draft.push(Row { time: times[i], meaning, button, x, y, width })?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Contents, Fault> {
        self.numbers.finish()?;
        let drafts = self.sorter.finish().into_iter();
        let sessions = drafts.map(|d| d.finish(self.unit.in_ms())).collect::<Result<_, _>>()?;
        Ok(Contents { format: Format::Mousetrap, sessions, stray: self.stray })
    }
}

/// The numbers in a cell that holds one, or a Python list of them.
fn samples(
    numbers: &mut Numbers,
    cell: Cell,
    column: &str,
    line: u64,
) -> Result<Vec<Option<f64>>, Cause> {
    let Cell::Text([b'[', list @ .., b']']) = cell else {
        return Ok(vec![numbers.read(cell, column, line)?]);
    };
    // A list is one text to a spreadsheet, so its decimal points survive any locale.
    let mut numbers = Numbers::new(None, false);
    let items = list.split(|&byte| byte == b',').map(|item| Cell::Text(item.trim_ascii()));
    items.map(|item| numbers.read(item, column, line)).collect()
}
