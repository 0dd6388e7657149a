//! The rhythm of presses and releases.

use super::axis::Axis;
use super::definition::{INDEX, LOG_SCALE, groups, mean};
use super::math::{Vector, log_scale, log2};
use super::path::{Mark, Path};
use super::strokes;
use super::sums::Sums;
use crate::event::Button;

/// A press that travels further than this is a drag.
const DRAG_PX: f32 = 25.0;

/// The longest wait from a release to the second press of a double click.
const DOUBLE_CLICK_MS: i64 = 300;

pub(super) const BEAT: Axis = Axis::linear(5.0, 8.6, "ms").of_logarithm().plus(-10.0);
pub(super) const PAUSE: Axis = Axis::log(40.0, 1000.0, "ms");
const SLIPPED: Axis = Axis::log(1.0, 7.0, "px");

groups! {
    after strokes::END;
    HOLD: "hold" v 1, Hand, "How long the left button is held", Histogram [("", BEAT, 16)];
    HOLD_MEAN: "hold_mean" v 1, Hand, "Single clicks", Means [
        mean("time", LOG_SCALE, "how long the button is held"),
        mean("time squared", INDEX, "the square of that"),
    ];
    HOLD_CHANGE: "hold_change" v 1, Hand, "Single clicks",
        Means [mean("size", LOG_SCALE, "how much a hold differs from the last")];
    RIGHT_HOLD: "right_hold" v 1, Hand, "How long another button is held", Histogram [("", BEAT, 8)];
    RIGHT_HOLD_MEAN: "right_hold_mean" v 1, Hand, "Clicks of another button",
        Means [mean("time", LOG_SCALE, "how long it is held")];
    DOUBLE_CLICK: "double_click" v 1, Hand, "Double clicks", Means [
        mean("gap", LOG_SCALE, "the time between the clicks"),
        mean("first hold", LOG_SCALE, "how long the first is held"),
        mean("slip", LOG_SCALE, "the distance between them"),
        mean("gap squared", INDEX, "the square of the gap"),
        mean("first hold squared", INDEX, "the square of the first hold"),
    ];
    DOUBLE_GAP: "double_gap" v 1, Hand, "The time between the clicks of a double click",
        Histogram [("", BEAT, 8)];
    SECOND_HOLD: "second_hold" v 1, Hand, "Double clicks", Means [
        mean("time", LOG_SCALE, "how long the second is held"),
        mean("change", INDEX, "how much that differs from the first"),
    ];
    PAUSE_BEFORE: "pause_before" v 1, Hand, "The rest before a press", Histogram [("", PAUSE, 8)];
    PAUSE_AFTER: "pause_after" v 1, Hand, "The rest after a release", Histogram [("", PAUSE, 8)];
    SLIP: "slip" v 1, Hand, "How far the pointer slips during a click", Histogram [("", SLIPPED, 4)];
    SLIP_MEAN: "slip_mean" v 1, Hand, "The slip during a click, up to 2 px", Means [
        mean("rightward", "px", "to the right"),
        mean("downward", "px", "downwards"),
        mean("horizontal", "px", "to either side"),
        mean("vertical", "px", "up or down"),
    ];
    RIGHT_PAUSE: "right_pause" v 1, Hand, "Right clicks", Means [
        mean("time", LOG_SCALE, "the rest before the press"),
        mean("approach", LOG_SCALE, "the distance to go in the last 750 ms"),
    ];
    DRAG: "drag" v 1, Hand, "Drags", Means [
        mean("pause before", LOG_SCALE, "the rest before the press"),
        mean("start", LOG_SCALE, "the time taken to set off"),
        mean("homing", LOG_SCALE, "the time spent near the end"),
        mean("pause at end", LOG_SCALE, "the rest before the release"),
        mean("slowness", INDEX, "the duration, allowing for the distance"),
    ];
}

#[derive(Clone, Copy)]
struct Press {
    mark: Mark,
    button: Button,
    pause: f32,
    /// For the second press of a double click, the first one's hold.
    first_hold: Option<f32>,
}

#[derive(Clone, Default)]
pub(super) struct Clicks {
    held: Option<Press>,
    /// Where the stroke under way began.
    last_mark: Option<Mark>,
    last_hold: Option<f32>,
    /// A release that no move has followed yet.
    resting: Option<Mark>,
}

fn hold_scale(hold_ms: i64) -> f32 {
    BEAT.place(log2(10.0 + hold_ms as f32))
}

fn pause_scale(pause_ms: i64) -> f32 {
    PAUSE.place(pause_ms as f32)
}

impl Clicks {
    pub fn dragging(&self, position: Vector) -> bool {
        self.held.is_some_and(|press| (position - press.mark.position).length() > DRAG_PX)
    }

    pub fn moved(&mut self, time_ms: i64, position: Vector, sums: &mut Sums) {
        if let Some(release) = self.resting.take_if(|release| release.position != position) {
            sums.bin(PAUSE_AFTER, pause_scale(time_ms - release.time_ms));
        }
    }

    pub fn press(&mut self, button: Button, mark: Mark, path: &Path, sums: &mut Sums) {
        let pause = pause_scale(path.still_ms(mark.time_ms));
        let first = self.last_mark.filter(|first| {
            button == Button::Left
                && self.held.is_none()
                && mark.time_ms - first.time_ms <= DOUBLE_CLICK_MS
                && (mark.position - first.position).length() < DRAG_PX / 2.0
        });
        let first_hold = first.and(self.last_hold);
        if let (Some(first), Some(hold)) = (first, first_hold) {
            let gap = hold_scale(mark.time_ms - first.time_ms);
            let slip = log_scale((mark.position - first.position).length(), 1.0, 8.0);
            sums.average(DOUBLE_CLICK, &[gap, hold, slip, gap * gap, hold * hold]);
            sums.bin(DOUBLE_GAP, gap);
        } else if path.remembered() > 0 {
            sums.bin(PAUSE_BEFORE, pause);
            let approach = strokes::observe_approach(path, mark, sums);
            if button == Button::Right {
                sums.average(RIGHT_PAUSE, &[pause, approach]);
            }
            if let Some(start) = self.last_mark {
                strokes::observe(path, start, mark, sums);
            }
        }
        self.held = Some(Press { mark, button, pause, first_hold });
        (self.last_mark, self.resting) = (Some(mark), None);
    }

    pub fn release(&mut self, button: Button, mark: Mark, path: &Path, sums: &mut Sums) {
        let Some(press) = self.held.take_if(|press| press.button == button) else { return };
        (self.last_mark, self.resting) = (Some(mark), Some(mark));
        let hold_ms = mark.time_ms - press.mark.time_ms;
        let slip = mark.position - press.mark.position;
        if slip.length() > DRAG_PX {
            let pause = pause_scale(path.still_ms(mark.time_ms));
            let [start, homing] = strokes::drag_ends(path, press.mark, mark);
            let pace = log2(100.0 + hold_ms.min(4000) as f32) - 0.3 * log2(slip.length());
            sums.average(DRAG, &[press.pause, start, homing, pause, pace]);
            self.last_hold = None;
            return;
        }
        let hold = hold_scale(hold_ms);
        sums.bin(SLIP, SLIPPED.place(slip.length()));
        let [x, y] = [slip.x, slip.y].map(|slip| slip.clamp(-2.0, 2.0));
        sums.average(SLIP_MEAN, &[x, y, x.abs(), y.abs()]);
        if button != Button::Left {
            sums.bin(RIGHT_HOLD, hold);
            sums.average(RIGHT_HOLD_MEAN, &[hold]);
            self.last_hold = None;
            return;
        }
        sums.bin(HOLD, hold);
        match press.first_hold {
            Some(first) => sums.average(SECOND_HOLD, &[hold, (hold - first).abs()]),
            None => {
                sums.average(HOLD_MEAN, &[hold, hold * hold]);
                if let Some(last) = self.last_hold {
                    sums.average(HOLD_CHANGE, &[log_scale(hold - last, 0.05, 0.5)]);
                }
            }
        }
        self.last_hold = Some(hold);
    }
}
