//! What the data holds and looks like.

use maud::{Markup, html};
use plotters::prelude::{Color, PathElement};

use super::canvas::{ACCENT, Axis, DrawError, Drawing, INK, Point, draw};
use super::parts::{figure, number, section};
use crate::dataset::names::printable;
use crate::dataset::{Dataset, Inspection};
use crate::eval::Summary;
use crate::event::{Event, Kind, Session};

const HEATMAP: (u32, u32) = (880, 560);
const CELLS: (usize, usize) = (40, 25);
const TRAIL: (u32, u32) = (520, 340);
const TRAILS: usize = 6;
const TRAIL_MS: i64 = 10_000;
const TRAIL_EVENTS: usize = 1_500;
const PLOT_EVENTS: usize = 50_000;
/// Enough positions to find the screen's extent.
const SAMPLE: usize = 50_000;

pub(super) fn render(
    dataset: &Dataset,
    inspection: &Inspection,
    summary: &Summary,
) -> Result<Markup, DrawError> {
    let (note, clicks) = clicks(dataset, inspection)?;
    let mut firsts: Vec<&Session> =
        dataset.sessions.iter().filter(|it| it.owner().is_some()).collect();
    firsts.dedup_by_key(|session| &session.user);
    let samples = firsts.iter().step_by((firsts.len() / TRAILS).max(1)).take(TRAILS);
    let trails = html! { ul.trails { @for session in samples {
        li { (trail(start(&session.events), TRAIL_EVENTS)?) bdi { (printable(session.owner().unwrap_or_default())) } }
    } } };

    let body = html! {
        div.grid {
            (figure("Contents", "What was read, and what was left out.", contents(inspection, summary)))
            (figure("Click heatmap", &note, clicks))
        }
        (figure("Sample trails", "The first ten seconds of a session, each to its own scale. Dots are clicks.", trails))
    };
    Ok(section(
        "The data",
        "This report names people and shows their movement, so share it as you would the data.",
        body,
    ))
}

fn contents(inspection: &Inspection, summary: &Summary) -> Markup {
    let Inspection { formats, dropped, flaws, .. } = inspection;
    let flaws: Vec<_> = flaws.iter().map(|(flaw, count)| format!("{count} {flaw}")).collect();
    let formats: Vec<_> = formats.iter().map(ToString::to_string).collect();
    let aside = |text: &str| html! { @if !text.is_empty() { small { "(" (text) ")" } } };
    html! { dl.facts {
        dt { "Format" } dd { (formats.join(", ")) }
        dt { "People" } dd { (number(inspection.users)) }
        dt { "Sessions" } dd { (number(inspection.sessions)) }
        dt { "Events" } dd { (number(inspection.events)) " " small { (format!("in {:.1} hours", inspection.seconds / 3600.0)) } }
        @if let Some(rate) = inspection.rate { dt { "Event rate" } dd { (format!("{rate:.0} Hz ")) small { "in the median session" } } }
        dt { "Rows dropped" } dd { (number(dropped.total())) " " (aside(&dropped.to_string())) }
        @if inspection.excluded > 0 {
            dt { "Suspect sessions, left out" } dd { (number(inspection.excluded)) }
        } @else {
            dt { "Suspect sessions, kept" } dd { (number(inspection.flagged)) " " (aside(&flaws.join(", "))) }
        }
        dt { "Sessions unused" } dd { (number(summary.unused_sessions)) " " small { "by this protocol" } }
    } }
}

/// A part of the screen, in the proportions of the chart that shows it.
struct Frame {
    corner: Point,
    size: Point,
}

impl Frame {
    /// Holds the events, except the share `outliers` on each side.
    fn around<'a>(
        events: impl Iterator<Item = &'a Event>,
        outliers: f64,
        chart: (u32, u32),
    ) -> Self {
        let (xs, ys) = events.map(place).unzip();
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
        let (x, y) = place(event);
        ((x - self.corner.0) / self.size.0, (self.corner.1 - y) / self.size.1)
    }
}

fn unit_axes() -> (Axis, Axis) {
    (Axis::bare(0.0..1.0), Axis::bare(-1.0..0.0))
}

/// The heatmap, after a note on what it holds.
pub(super) fn clicks(
    dataset: &Dataset,
    inspection: &Inspection,
) -> Result<(String, Drawing), DrawError> {
    let events = || dataset.sessions.iter().flat_map(|session| &session.events);
    let has_clicks = inspection.kinds.presses > 0;
    let is_shown =
        |event: &&Event| if has_clicks { is_press(event) } else { event.kind == Kind::Move };
    let shown = if has_clicks { inspection.kinds.presses } else { inspection.kinds.moves };
    let sample = events().filter(is_shown).step_by(1 + shown as usize / SAMPLE);
    let screen = Frame::around(sample, 0.002, HEATMAP);
    let note = format!(
        "{} {} over {:.0} × {:.0} px. The stronger the colour, the more of them.",
        number(shown),
        if has_clicks { "clicks" } else { "positions (the data has no clicks)" },
        screen.size.0,
        screen.size.1,
    );
    Ok((note, heatmap(events().filter(is_shown), &screen)?))
}

fn heatmap<'a>(
    events: impl Iterator<Item = &'a Event>,
    screen: &Frame,
) -> Result<Drawing, DrawError> {
    let (columns, rows) = (CELLS.0 as f64, CELLS.1 as f64);
    let mut counts = [0u32; CELLS.0 * CELLS.1];
    for (x, y) in events.map(|event| screen.locate(event)) {
        if (0.0..1.0).contains(&x) && (0.0..1.0).contains(&-y) {
            counts[(-y * rows) as usize * CELLS.0 + (x * columns) as usize] += 1;
        }
    }
    // One button that everybody presses would otherwise wash out the rest.
    let mut filled: Vec<_> = counts.into_iter().filter(|&count| count > 0).collect();
    filled.sort_unstable();
    let full = f64::from(filled.get(filled.len() * 98 / 100).copied().unwrap_or(1));
    draw("Where on the screen people clicked", HEATMAP, unit_axes(), |canvas| {
        for (cell, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let (x, y) = ((cell % CELLS.0) as f64, -((cell / CELLS.0) as f64));
            let strength = (f64::from(count) / full * 100.0).round().clamp(6.0, 100.0) / 100.0;
            let corners = [(x / columns, y / rows), ((x + 0.9) / columns, (y - 0.9) / rows)];
            canvas.block(corners, ACCENT.mix(strength))?;
        }
        Ok(())
    })
}

/// The path of a whole recording as an SVG file, with a dot for each click.
pub fn plot(session: &Session) -> Result<String, DrawError> {
    let simulated = Dataset::from(vec![session.with_events(Vec::new())]).is_simulated();
    Ok(trail(&session.events, PLOT_EVENTS)?.into_file(simulated))
}

fn start(events: &[Event]) -> &[Event] {
    let events = &events[events.iter().position(|event| event.kind.has_position()).unwrap_or(0)..];
    &events[..events.partition_point(|event| event.time_ms - events[0].time_ms <= TRAIL_MS)]
}

/// Through about `most` of the events.
fn trail(events: &[Event], most: usize) -> Result<Drawing, DrawError> {
    let frame = Frame::around(events.iter().filter(|event| event.kind.has_position()), 0.0, TRAIL);
    draw("The path of the pointer", TRAIL, unit_axes(), |canvas| {
        let strokes = events.split(|event| !event.kind.has_position()).map(|stroke| {
            let points = stroke.iter().step_by(1 + events.len() / most).map(|e| frame.locate(e));
            PathElement::new(points.collect::<Vec<_>>(), ACCENT.stroke_width(3))
        });
        canvas.chart.draw_series(strokes.take(most))?;
        let clicks = events.iter().filter(|event| is_press(event)).take(most);
        canvas.dots(clicks.map(|event| (frame.locate(event), 6)), INK.to_rgba())
    })
}

fn is_press(event: &Event) -> bool {
    matches!(event.kind, Kind::Press(_))
}

fn place(event: &Event) -> Point {
    (event.x.into(), event.y.into())
}
