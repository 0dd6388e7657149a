//! Charts, drawn with plotters as SVG.
//!
//! Labels are placed here and not by plotters' mesh, which measures text through the DOM under
//! WebAssembly, and a worker has none. The style sheet restyles these colours for dark mode.

use std::ops::Range;

use maud::{Markup, PreEscaped, html};
use plotters::coord::types::RangedCoordusize;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// A chart could not be drawn.
pub type DrawError = DrawingAreaErrorKind<std::io::Error>;

/// How a chart's own file starts.
pub const CHART_START: &str = r#"<svg class="cursorprint-chart""#;

pub(super) const SOFT: RGBColor = RGBColor(0x55, 0x59, 0x63);
pub(super) const ACCENT: RGBColor = RGBColor(0x0b, 0x6e, 0x69);
const RULE: RGBColor = RGBColor(0xd5, 0xd4, 0xcc);

pub(super) type Point = (f64, f64);

#[derive(Default)]
pub(super) struct Axis {
    pub title: &'static str,
    pub range: Range<f64>,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    pub fn bare(range: Range<f64>) -> Self {
        Self { range, ..Self::default() }
    }

    pub fn share(title: &'static str) -> Self {
        let ticks = (0..=4).map(|quarter| (f64::from(quarter) / 4.0, format!("{}%", quarter * 25)));
        Self { title, range: 0.0..1.0, ticks: ticks.collect() }
    }

    /// At the round numbers that plotters chooses.
    pub fn linear(title: &'static str, least: usize, most: usize) -> Self {
        let most = most.max(least + 1);
        let ticks = RangedCoordusize::from(least..most).key_points(6);
        let ticks = ticks.into_iter().map(|tick| (tick as f64, tick.to_string()));
        Self { title, range: least as f64..most as f64, ticks: ticks.collect() }
    }
}

pub(super) enum Mark {
    Line(Vec<Point>, RGBColor, u32),
    /// What a line is compared with: chance, or a perfect result.
    Reference(Vec<Point>),
    Dot(Point, RGBColor, u32),
    /// Two corners, and the colour's strength.
    Block([Point; 2], f64),
    /// Text at an offset from a point, in the units of the chart's size.
    Label(String, Point, (i32, i32), HPos),
}

pub(crate) struct Chart {
    /// It stands in for the chart where that cannot be seen.
    pub(super) description: String,
    /// Plotters rounds to whole units, so charts are drawn at twice the size that they are shown.
    pub(super) size: (u32, u32),
    pub(super) axes: [Axis; 2],
    pub(super) marks: Vec<Mark>,
}

impl Chart {
    pub(super) fn html(&self) -> Result<Markup, DrawError> {
        let svg = PreEscaped(self.svg()?);
        Ok(html! { div.chart role="img" aria-label=(self.description) { (svg) } })
    }

    /// A file can't lean on the report for its background, its description or its warning.
    pub(super) fn file(&self, simulated: bool) -> Result<String, DrawError> {
        let own = html! {
            title { (self.description) }
            rect width="100%" height="100%" fill="white" {}
            @if simulated {
                text x="99%" y="26" text-anchor="end" font-family="sans-serif" font-size="22" { "Simulated data" }
            }
        };
        Ok(self.svg()?.replacen("<svg", CHART_START, 1).replacen('>', &format!(">{}", own.0), 1))
    }

    fn svg(&self) -> Result<String, DrawError> {
        let (mut svg, [x, y]) = (String::new(), &self.axes);
        let room = |axis: &Axis, wanted: u32| if axis.ticks.is_empty() { 12 } else { wanted };
        let page = SVGBackend::with_string(&mut svg, self.size).into_drawing_area();
        let inside = page.margin(room(y, 66), room(x, 92), room(y, 86), room(x, 36));
        let mut chart =
            ChartBuilder::on(&inside).build_cartesian_2d(x.range.clone(), y.range.clone())?;
        for mark in self.grid().iter().chain(&self.marks) {
            let area = chart.plotting_area();
            match *mark {
                Mark::Line(ref points, colour, width) => {
                    area.draw(&PathElement::new(&points[..], colour.stroke_width(width)))?
                }
                Mark::Reference(ref points) => {
                    let style = SOFT.stroke_width(2);
                    chart.draw_series(DashedLineSeries::new(points.clone(), 10, 10, style))?;
                }
                Mark::Dot(at, colour, size) => {
                    area.draw(&Circle::new(at, size, colour.filled()))?
                }
                Mark::Block(corners, strength) => {
                    area.draw(&Rectangle::new(corners, ACCENT.mix(strength).filled()))?
                }
                Mark::Label(ref text, at, offset, side) => {
                    let font = ("sans-serif", 33).into_font().color(&SOFT);
                    let text =
                        Text::new(text.clone(), offset, font.pos(Pos::new(side, VPos::Center)));
                    area.draw(&(EmptyElement::at(at) + text))?
                }
            }
        }
        page.present()?;
        drop((chart, inside, page));
        Ok(svg)
    }

    fn grid(&self) -> Vec<Mark> {
        let [x, y] = &self.axes;
        let (left, right, bottom, top) = (x.range.start, x.range.end, y.range.start, y.range.end);
        let mut marks = vec![
            Mark::Label(x.title.into(), ((left + right) / 2.0, bottom), (0, 72), HPos::Center),
            Mark::Label(y.title.into(), (left, top), (-84, -46), HPos::Left),
        ];
        for (at, tick) in x.ticks.iter().cloned() {
            marks.push(Mark::Line(vec![(at, bottom), (at, top)], RULE, 2));
            marks.push(Mark::Label(tick, (at, bottom), (0, 30), HPos::Center));
        }
        for (at, tick) in y.ticks.iter().cloned() {
            marks.push(Mark::Line(vec![(left, at), (right, at)], RULE, 2));
            marks.push(Mark::Label(tick, (left, at), (-12, 0), HPos::Right));
        }
        marks
    }
}
