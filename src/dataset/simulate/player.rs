use std::f64::consts::{PI, TAU};

use super::dice::Dice;
use super::person::Person;
use crate::event::{Button, Event, Kind};

const TARGET_RADIUS: f64 = 20.0;
const MARGIN: f64 = 40.0;
const MAX_CORRECTIONS: usize = 5;

type Point = (f64, f64);

#[derive(Clone, Copy)]
enum Task {
    Click,
    DoubleClick,
    RightClick,
    Drag,
}

/// One person, playing one session.
pub(super) struct Player {
    person: Person,
    dice: Dice,
    now_ms: f64,
    position: Point,
    events: Vec<Event>,
}

impl Player {
    pub fn new(person: Person, dice: Dice) -> Self {
        let position = (person.viewport.0 / 2.0, person.viewport.1 / 2.0);
        Self { person, dice, now_ms: 0.0, position, events: Vec::new() }
    }

    pub fn play(mut self, seconds: u32) -> Vec<Event> {
        use Task::{Click, DoubleClick, Drag, RightClick};
        self.record(Kind::Move);
        while self.now_ms < f64::from(seconds) * 1e3 {
            self.reach_next_target();
            match self.dice.pick(&[Click, Click, Click, Click, DoubleClick, RightClick, Drag]) {
                Click => self.click(Button::Left),
                RightClick => self.click(Button::Right),
                DoubleClick => {
                    self.click(Button::Left);
                    self.wait(self.person.double_gap_ms, 0.15);
                    self.click(Button::Left);
                }
                Drag => {
                    self.record(Kind::Press(Button::Left));
                    self.reach_next_target();
                    self.record(Kind::Release(Button::Left));
                }
            }
        }
        self.events
    }

    fn click(&mut self, button: Button) {
        self.record(Kind::Press(button));
        self.wait(self.person.hold_ms, 0.15);
        self.record(Kind::Release(button));
    }

    /// One long reach, then smaller ones until the pointer is on the target.
    fn reach_next_target(&mut self) {
        let (width, height) = self.person.viewport;
        let target =
            (self.dice.between(MARGIN, width - MARGIN), self.dice.between(MARGIN, height - MARGIN));
        self.wait(self.person.reaction_ms, 0.25);
        for _ in 0..=MAX_CORRECTIONS {
            let way = (target.0 - self.position.0, target.1 - self.position.1);
            let distance = libm::hypot(way.0, way.1);
            if distance < TARGET_RADIUS * 0.6 {
                break;
            }
            self.reach(way, distance);
        }
        self.wait(self.person.settle_ms, 0.35);
    }

    /// A bowed minimum-jerk movement, reported on the screen's frames.
    fn reach(&mut self, way: Point, distance: f64) {
        let Self { person, position: start, now_ms: start_ms, .. } = *self;
        let bits = libm::log2(1.0 + distance / TARGET_RADIUS);
        let drag = 1.0 + (person.vertical_drag - 1.0) * (way.1 / distance).abs();
        let duration = self.dice.around(60.0 + person.ms_per_bit * bits * drag, 0.15);
        let gain = self.dice.normal(person.gain, person.scatter);
        let drift = self.dice.normal(0.0, person.scatter * 0.6);
        let bow = self.dice.normal(person.bow, 0.04);
        let tremor_phase = self.dice.between(0.0, TAU);

        let mut frame = libm::floor(start_ms / person.frame_ms);
        while frame * person.frame_ms < start_ms + duration {
            frame += 1.0;
            let elapsed = frame * person.frame_ms - start_ms;
            let t = libm::pow((elapsed / duration).clamp(0.0, 1.0), person.skew);
            let progress = t * t * t * (10.0 - 15.0 * t + 6.0 * t * t);
            let tremor = libm::sin(tremor_phase + TAU * person.tremor_hz * elapsed / 1e3);
            let along = gain * progress;
            let across = drift * progress
                + bow * libm::sin(PI * progress)
                + tremor * libm::sin(PI * t) * person.tremor_px / distance;
            let before = self.pixel();
            self.position = (
                (start.0 + along * way.0 - across * way.1).clamp(0.0, person.viewport.0 - 1.0),
                (start.1 + along * way.1 + across * way.0).clamp(0.0, person.viewport.1 - 1.0),
            );
            self.now_ms = self.dice.normal(start_ms + elapsed, person.jitter_ms).max(self.now_ms);
            if self.pixel() != before {
                self.record(Kind::Move);
            }
        }
    }

    fn wait(&mut self, usual_ms: f64, spread: f64) {
        self.now_ms += self.dice.around(usual_ms, spread);
    }

    fn pixel(&self) -> (f32, f32) {
        (self.position.0.round() as f32, self.position.1.round() as f32)
    }

    fn record(&mut self, kind: Kind) {
        let (x, y) = self.pixel();
        self.events.push(Event::new(self.now_ms.round() as i64, kind, x, y));
    }
}
