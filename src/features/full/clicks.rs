//! The rhythm of presses and releases.

use super::layout::*;
use super::math::{Vector, between, from_log_scale, log_scale, log2};
use super::path::Path;
use super::strokes;
use super::sums::Sums;
use crate::event::Button;

/// A press that travels further than this is a drag.
const DRAG_PX: f32 = 25.0;

/// The longest wait from a release to the second press of a double click.
const DOUBLE_CLICK_MS: i64 = 300;

/// A press or a release.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub time_ms: i64,
    pub position: Vector,
    /// The path's tick count at the time.
    pub tick: u64,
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
    between(log2(10.0 + hold_ms as f32), 5.0, 8.6)
}

/// The milliseconds that [`hold_scale`] maps to `share`.
pub(super) fn hold_ms(share: f32) -> f32 {
    libm::exp2f(5.0 + 3.6 * share) - 10.0
}

fn pause_scale(pause_ms: i64) -> f32 {
    log_scale(pause_ms as f32, 40.0, 1000.0)
}

/// The milliseconds that [`pause_scale`] maps to `share`.
pub(super) fn pause_ms(share: f32) -> f32 {
    from_log_scale(share, 40.0, 1000.0)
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
        sums.bin(SLIP, log_scale(slip.length(), 1.0, 7.0));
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
