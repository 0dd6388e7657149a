//! Features of what a defence must leave: where and when the pointer clicks and rests.
//!
//! Unlike the recogniser's features, they use positions on the page, as an attacker may.

use libm::{hypotf, logf};

use crate::event::{Button, Event, Kind};

/// How many features there are.
pub(super) const COUNT: usize = 44;

/// The first so many need only the pixel and the rough time of each click, which a usable page
/// must get. They show the size of the window, and how fast somebody works.
pub(super) const OF_CLICKS_ALONE: usize = 9;

// Where each group of features starts.
const TRAVEL: usize = 0;
const PLACE: usize = 4;
const PACE: usize = 8;
const PACE_BY_CLICK: usize = 10;
const PACE_AFTER_CLICK: usize = 14;
const PACE_BY_REACH: usize = 18;
const REPEAT: usize = 20;
const APPROACH: usize = 23;
const SLIP: usize = 26;
const DRAG: usize = 31;
const JUMP: usize = 32;
const REST_PLACE: usize = 39;
const MISSED: usize = 43;

/// Each feature's sum and count of observations.
pub(super) struct Remains(pub [(f32, f32); COUNT]);

#[derive(Clone, Copy, PartialEq)]
enum Click {
    Single,
    Right,
    Drag,
    Repeat,
}

fn log_ms(from: &Event, to: &Event) -> f32 {
    logf((to.time_ms - from.time_ms).clamp(0, 8_000) as f32 + 50.0)
}

fn distance(from: &Event, to: &Event) -> f32 {
    hypotf(to.x - from.x, to.y - from.y)
}

/// A point or a step in thousands of pixels, with the squares that show its spread.
fn extent(x: f32, y: f32) -> [f32; 4] {
    let [x, y] = [x, y].map(|pixels| pixels.abs().min(4_000.0) / 1_000.0);
    [x, y, x * x, y * y]
}

impl Remains {
    pub fn of(events: &[Event]) -> Self {
        let mut remains = Self([(0.0, 0.0); COUNT]);
        let (mut last_click, mut last_move, mut since) = (None, None, 0);
        for (place, event) in events.iter().enumerate() {
            match event.kind {
                Kind::Move => {
                    last_move.replace(event).into_iter().for_each(|last| remains.jump(last, event))
                }
                Kind::Press(_) => {
                    let next = events[place + 1..].iter().find(|later| later.kind != Kind::Move);
                    let release =
                        next.filter(|next| matches!(next.kind, Kind::Release(_))).unwrap_or(event);
                    let click = remains.click(last_click, &events[since..place], event, release);
                    (last_click, since) = (Some((click, release)), place + 1);
                }
                Kind::Release(_) => since = place + 1,
                _ => {}
            }
        }
        remains
    }

    fn add(&mut self, start: usize, values: &[f32]) {
        for ((sum, count), value) in self.0[start..].iter_mut().zip(values) {
            (*sum, *count) = (*sum + value, *count + 1.0);
        }
    }

    fn jump(&mut self, from: &Event, to: &Event) {
        let wait = log_ms(from, to);
        self.add(JUMP, &extent(to.x - from.x, to.y - from.y));
        self.add(JUMP + 4, &[wait, wait * wait / 10.0, logf(10.0 + distance(from, to))]);
        self.add(REST_PLACE, &extent(to.x, to.y));
    }

    fn click(
        &mut self,
        last: Option<(Click, &Event)>,
        between: &[Event],
        press: &Event,
        release: &Event,
    ) -> Click {
        let slip = distance(press, release);
        let mut click =
            if press.kind == Kind::Press(Button::Left) { Click::Single } else { Click::Right };
        if slip > 25.0 {
            click = Click::Drag;
            self.add(DRAG, &[log_ms(press, release)]);
        } else {
            let [x, y] =
                [release.x - press.x, release.y - press.y].map(|slip| slip.clamp(-2.0, 2.0));
            self.add(SLIP, &[slip.min(1.0), logf(1.0 + slip), x, y, log_ms(press, release)]);
        }
        let Some((last_click, from)) = last else { return click };
        let reach = distance(from, press);
        if reach < 12.0 && press.time_ms - from.time_ms < 500 {
            self.add(REPEAT, &[log_ms(from, press), reach.min(1.0), logf(1.0 + reach)]);
            return Click::Repeat;
        }
        self.add(MISSED, &[f32::from(reach < 40.0)]);
        if reach < 40.0 {
            return click;
        }
        // Fitts's law: a longer way takes longer, for anybody.
        let allowance = 0.22 * logf(reach) + if click == Click::Drag { 0.6 } else { 0.0 };
        let pace = log_ms(from, release) - allowance;
        self.add(TRAVEL, &extent(press.x - from.x, press.y - from.y));
        self.add(PACE, &[pace, between.len().min(4) as f32]);
        self.add(PLACE, &extent(press.x, press.y));
        self.add(PACE_BY_CLICK + click as usize, &[pace]);
        self.add(PACE_AFTER_CLICK + last_click as usize, &[pace]);
        self.add(PACE_BY_REACH + usize::from(reach > 450.0), &[pace]);
        if let (Some(first), Some(last)) = (between.first(), between.last()) {
            let still = logf(1.0 + distance(last, press));
            self.add(APPROACH, &[log_ms(from, first) - allowance, log_ms(last, press), still]);
        }
        click
    }
}
