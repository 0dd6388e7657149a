//! What the data holds and looks like.

use super::chart::{ACCENT, Axis, Chart, DrawError, Mark, Point, SOFT};
use super::document::{Body, Cell, Figure, Section, figure, number, row};
use crate::dataset::names::printable;
use crate::dataset::{Dataset, Inspection};
use crate::event::{Event, Kind, Session};

const HEATMAP: (u32, u32) = (880, 560);
const CELLS: (usize, usize) = (40, 25);
const TRAIL: (u32, u32) = (520, 340);
const TRAILS: usize = 6;
const TRAIL_MS: i64 = 10_000;
const TRAIL_EVENTS: usize = 1_500;
/// Enough positions to find the screen's extent, or to draw a whole recording.
const MOST_EVENTS: usize = 50_000;

pub(super) fn section(dataset: &Dataset, inspection: &Inspection) -> Section {
    let owned = dataset.sessions.iter().filter_map(|it| Some((it.owner()?, &it.events)));
    let mut firsts: Vec<_> = owned.collect();
    firsts.dedup_by_key(|first| first.0);
    let samples = firsts.iter().step_by((firsts.len() / TRAILS).max(1)).take(TRAILS);
    let trails =
        samples.map(|(name, events)| (printable(name), trail(start(events), TRAIL_EVENTS)));
    let note = "The first ten seconds of a session, each to its own scale. Dots are clicks.";
    let trails = figure("Sample trails", note, Body::Trails(trails.collect()));
    let warning =
        "This report names people and shows their movement, so share it as you would the data.";
    Section::new("The data", warning, [contents(inspection), heatmap(dataset, inspection), trails])
}

fn contents(inspection: &Inspection) -> Option<Figure> {
    let Inspection { formats, dropped, flaws, excluded, flagged, .. } = inspection;
    let flaws: Vec<_> = flaws.iter().map(|(flaw, count)| format!("{count} {flaw}")).collect();
    let formats: Vec<_> = formats.iter().map(ToString::to_string).collect();
    let hours = format!("in {:.1} hours", inspection.seconds / 3600.0);
    let mut rows = vec![
        row!["What", "Found"],
        row!["Format", formats.join(", ")],
        row!["People", number(inspection.users)],
        row!["Sessions", number(inspection.sessions)],
        row!["Events", Cell::from(number(inspection.events)).with(hours)],
        row![Cell::from("Rows dropped").with(dropped), number(dropped.total())],
        row!["Suspect sessions, left out", number(excluded)],
        row![Cell::from("Suspect sessions, kept").with(flaws.join(", ")), number(flagged)],
    ];
    rows.extend(inspection.rate.map(|rate| row!["Median event rate", format!("{rate:.0} Hz")]));
    figure("Contents", "What was read, and what was left out.", Body::Table(rows))
}

/// A part of the screen, in the proportions of the chart that shows it.
struct Frame {
    corner: Point,
    size: Point,
}

impl Frame {
    /// Holds the events, except the share `outliers` on each side.
    fn around<'a>(all: impl Iterator<Item = &'a Event>, outliers: f64, chart: (u32, u32)) -> Self {
        let (xs, ys) = all.map(|event| (f64::from(event.x), f64::from(event.y))).unzip();
        let [(left, right), (top, bottom)] = [xs, ys].map(|mut values: Vec<f64>| {
            values.sort_by(f64::total_cmp);
            let cut = (values.len() as f64 * outliers) as usize;
            values.get(cut).zip(values.iter().nth_back(cut)).map_or((0.0, 0.0), |(a, b)| (*a, *b))
        });
        let shape = f64::from(chart.1) / f64::from(chart.0);
        let width = (right - left).max((bottom - top) / shape) + 1.0;
        let size = (width, width * shape);
        Self { corner: ((left + right - size.0) / 2.0, (top + bottom - size.1) / 2.0), size }
    }

    /// From 0 to 1 rightwards, and from 0 to −1 downwards.
    fn locate(&self, event: &Event) -> Point {
        let (x, y) = (f64::from(event.x), f64::from(event.y));
        ((x - self.corner.0) / self.size.0, (self.corner.1 - y) / self.size.1)
    }
}

fn picture(description: &str, size: (u32, u32), marks: Vec<Mark>) -> Chart {
    let axes = [0.0..1.0, -1.0..0.0].map(Axis::bare);
    Chart { description: description.into(), size, axes, marks }
}

fn heatmap(dataset: &Dataset, inspection: &Inspection) -> Option<Figure> {
    let (shown, what, is_shown): (_, _, fn(&&Event) -> bool) = match inspection.kinds.presses {
        0 => (inspection.kinds.moves, "positions (the data has no clicks)", |it| {
            it.kind == Kind::Move
        }),
        presses => (presses, "clicks", is_press),
    };
    let events = dataset.sessions.iter().flat_map(|session| &session.events).filter(is_shown);
    let sample = events.clone().step_by(1 + shown as usize / MOST_EVENTS);
    let screen = Frame::around(sample, 0.002, HEATMAP);
    let (columns, rows) = (CELLS.0 as f64, CELLS.1 as f64);
    let mut counts = [0u32; CELLS.0 * CELLS.1];
    for (x, y) in events.map(|event| screen.locate(event)) {
        if (0.0..1.0).contains(&x) && (0.0..1.0).contains(&-y) {
            counts[(-y * rows) as usize * CELLS.0 + (x * columns) as usize] += 1;
        }
    }
    // One button that everybody presses would otherwise wash out the rest.
    let mut filled: Vec<_> = counts.into_iter().zip(0..).filter(|cell| cell.0 > 0).collect();
    filled.sort_unstable();
    let full = f64::from(filled.get(filled.len() * 98 / 100).map_or(1, |cell| cell.0));
    let block = |(count, cell): (u32, usize)| {
        let (x, y) = ((cell % CELLS.0) as f64, -((cell / CELLS.0) as f64));
        let strength = (f64::from(count) / full * 100.0).round().clamp(6.0, 100.0) / 100.0;
        Mark::Block([(x / columns, y / rows), ((x + 0.9) / columns, (y - 0.9) / rows)], strength)
    };
    let blocks = filled.into_iter().map(block).collect();
    let chart = picture("Where on the screen people clicked", HEATMAP, blocks);
    let (shown, (width, height)) = (number(shown), screen.size);
    let note = format!(
        "{shown} {what} over {width:.0} × {height:.0} px. The stronger the colour, the more of them."
    );
    figure("Click heatmap", &note, Body::Chart("heatmap", chart))
}

/// The path of a whole recording as an SVG file, with a dot for each click.
pub fn plot(session: &Session) -> Result<String, DrawError> {
    let simulated = Dataset::from(vec![session.with_events(Vec::new())]).is_simulated();
    trail(&session.events, MOST_EVENTS).file(simulated)
}

fn start(events: &[Event]) -> &[Event] {
    let events = &events[events.iter().position(|event| event.kind.has_position()).unwrap_or(0)..];
    &events[..events.partition_point(|event| event.time_ms - events[0].time_ms <= TRAIL_MS)]
}

/// Through about `most` of the events.
fn trail(events: &[Event], most: usize) -> Chart {
    let frame = Frame::around(events.iter().filter(|event| event.kind.has_position()), 0.0, TRAIL);
    let strokes = events.split(|event| !event.kind.has_position()).take(most).map(|stroke| {
        let points = stroke.iter().step_by(1 + events.len() / most).map(|it| frame.locate(it));
        Mark::Line(points.collect(), ACCENT, 3)
    });
    let clicks = events.iter().filter(is_press).take(most);
    let dots = clicks.map(|event| Mark::Dot(frame.locate(event), SOFT, 7));
    picture("The path of the pointer", TRAIL, strokes.chain(dots).collect())
}

fn is_press(event: &&Event) -> bool {
    matches!(event.kind, Kind::Press(_))
}
