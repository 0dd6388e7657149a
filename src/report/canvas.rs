//! Charts, drawn with plotters as SVG.
//!
//! Labels are placed here and not by plotters' mesh, which measures text through the DOM under
//! WebAssembly, and a worker has none. The style sheet restyles these colours for dark mode.

use std::ops::Range;

use maud::{Markup, PreEscaped, Render, html};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// A chart could not be drawn.
pub type DrawError = DrawingAreaErrorKind<std::io::Error>;

pub(super) const INK: RGBColor = RGBColor(0x14, 0x16, 0x1c);
pub(super) const SOFT: RGBColor = RGBColor(0x55, 0x59, 0x63);
pub(super) const ACCENT: RGBColor = RGBColor(0x0b, 0x6e, 0x69);
const RULE: RGBColor = RGBColor(0xd5, 0xd4, 0xcc);

/// Plotters rounds to whole units, so charts are drawn at twice the size that they are shown.
pub(super) const SIZE: (u32, u32) = (880, 600);
const FONT_SIZE: u32 = 33;

pub(super) type Point = (f64, f64);
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

#[derive(Default)]
pub(super) struct Axis {
    pub title: String,
    pub range: Range<f64>,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    pub fn bare(range: Range<f64>) -> Self {
        Self { range, ..Self::default() }
    }

    pub fn share(title: &str) -> Self {
        let ticks = (0..=4).map(|quarter| (f64::from(quarter) / 4.0, format!("{}%", quarter * 25)));
        Self { title: title.into(), range: 0.0..1.0, ticks: ticks.collect() }
    }

    /// From `least` to `most`, at the round numbers that plotters chooses.
    pub fn linear(title: &str, least: usize, most: usize) -> Self {
        let most = most.max(least + 1);
        let ticks = plotters::coord::types::RangedCoordusize::from(least..most).key_points(6);
        let ticks = ticks.into_iter().map(|tick| (tick as f64, tick.to_string()));
        Self { title: title.into(), range: least as f64..most as f64, ticks: ticks.collect() }
    }
}

pub(super) struct Canvas<'a, 'b> {
    pub chart: Chart<'a, 'b>,
}

/// How a chart's own file starts.
pub const CHART_START: &str = r#"<svg class="cursorprint-chart""#;

/// A chart, for the report or for a file of its own.
pub(super) struct Drawing {
    description: String,
    svg: String,
}

impl Drawing {
    /// A file can't lean on the report for its background, its description or its warning.
    pub fn into_file(self, simulated: bool) -> String {
        let (attributes, content) =
            self.svg.trim_start_matches("<svg").split_once('>').unwrap_or_default();
        let own = html! {
            title { (self.description) }
            rect width="100%" height="100%" fill="white" {}
            @if simulated {
                text x="99%" y="26" text-anchor="end" font-family="sans-serif" font-size="22" { "Simulated data" }
            }
        };
        format!("{CHART_START}{attributes}>{}{content}", own.0)
    }
}

impl Render for Drawing {
    fn render(&self) -> Markup {
        html! { div.chart role="img" aria-label=(self.description) { (PreEscaped(&self.svg)) } }
    }
}

/// A chart with these axes. `description` stands in for it where it cannot be seen.
pub(super) fn draw(
    description: &str,
    size: (u32, u32),
    (x, y): (Axis, Axis),
    content: impl FnOnce(&mut Canvas) -> Result<(), DrawError>,
) -> Result<Drawing, DrawError> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let room = |axis: &Axis, wanted: u32| if axis.ticks.is_empty() { 12 } else { wanted };
        let chart = ChartBuilder::on(&area)
            .margin_left(room(&y, 86))
            .margin_top(room(&y, 66))
            .margin_right(room(&x, 36))
            .margin_bottom(room(&x, 92))
            .build_cartesian_2d(x.range.clone(), y.range.clone())?;
        let mut canvas = Canvas { chart };
        canvas.axes(&x, &y)?;
        content(&mut canvas)?;
        area.present()?;
    }
    Ok(Drawing { description: description.into(), svg })
}

impl Canvas<'_, '_> {
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>) -> Result<(), DrawError> {
        self.chart.draw_series(LineSeries::new(points, ACCENT.stroke_width(5))).map(drop)
    }

    /// What the line is compared with: chance, or a perfect result.
    pub fn reference(&mut self, points: Vec<Point>) -> Result<(), DrawError> {
        self.chart
            .draw_series(DashedLineSeries::new(points, 10, 10, SOFT.stroke_width(2)))
            .map(drop)
    }

    pub fn dots(
        &mut self,
        dots: impl IntoIterator<Item = (Point, u32)>,
        colour: RGBAColor,
    ) -> Result<(), DrawError> {
        let circles = dots.into_iter().map(|(at, radius)| Circle::new(at, radius, colour.filled()));
        self.chart.draw_series(circles).map(drop)
    }

    pub fn block(&mut self, corners: [Point; 2], colour: RGBAColor) -> Result<(), DrawError> {
        self.chart.plotting_area().draw(&Rectangle::new(corners, colour.filled()))
    }

    /// Text at `offset` from a point, in the chart's units of size.
    pub fn label(
        &mut self,
        text: &str,
        at: Point,
        offset: (i32, i32),
        side: HPos,
    ) -> Result<(), DrawError> {
        let style =
            ("sans-serif", FONT_SIZE).into_font().color(&SOFT).pos(Pos::new(side, VPos::Center));
        let label = EmptyElement::at(at) + Text::new(text.to_owned(), offset, style);
        self.chart.plotting_area().draw(&label)
    }

    fn axes(&mut self, x: &Axis, y: &Axis) -> Result<(), DrawError> {
        let (left, right, bottom, top) = (x.range.start, x.range.end, y.range.start, y.range.end);
        let rule = |ends: [Point; 2]| PathElement::new(ends, RULE.stroke_width(2));
        for (at, tick) in &x.ticks {
            self.chart.plotting_area().draw(&rule([(*at, bottom), (*at, top)]))?;
            self.label(tick, (*at, bottom), (0, 30), HPos::Center)?;
        }
        for (at, tick) in &y.ticks {
            self.chart.plotting_area().draw(&rule([(left, *at), (right, *at)]))?;
            self.label(tick, (left, *at), (-12, 0), HPos::Right)?;
        }
        self.label(&x.title, ((left + right) / 2.0, bottom), (0, 72), HPos::Center)?;
        self.label(&y.title, (left, top), (-84, -46), HPos::Left)
    }
}
