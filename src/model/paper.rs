//! The paper's way to a verdict: a forest's probabilities, averaged over 10 s windows.

use super::Span;
use crate::event::Event;
use crate::features::WINDOW_MS;
use crate::features::paper::{self, COUNT, Extractor};
use crate::forest::Forest;

const MIN_WINDOW_EVENTS: u64 = 6;
const RECENT_WINDOWS: usize = 3;

/// The forest's votes on the windows of a session so far.
#[derive(Clone)]
pub(super) struct Votes {
    /// When the open window began, and its latest event's time.
    open_times: Option<(i64, i64)>,
    open: Extractor,
    closed: usize,
    sums: Vec<f32>,
    recent: [[f32; COUNT]; RECENT_WINDOWS],
}

impl Votes {
    pub fn new(forest: &Forest) -> Self {
        Self {
            open_times: None,
            open: Extractor::default(),
            closed: 0,
            sums: vec![0.0; forest.classes()],
            recent: Default::default(),
        }
    }

    pub fn push(&mut self, forest: &Forest, event: &Event) {
        if !paper::uses(event) {
            return;
        }
        let mut start_ms = self.open_times.map_or(event.time_ms, |(start_ms, _)| start_ms);
        let elapsed_ms = event.time_ms - start_ms;
        if !(0..WINDOW_MS).contains(&elapsed_ms) {
            start_ms += elapsed_ms.div_euclid(WINDOW_MS) * WINDOW_MS;
            let window = std::mem::take(&mut self.open);
            if window.events() >= MIN_WINDOW_EVENTS {
                forest.add_prediction(&window.row(), &mut self.sums);
                self.recent[self.closed % RECENT_WINDOWS] = window.row();
                self.closed += 1;
            }
        }
        self.open_times = Some((start_ms, event.time_ms));
        self.open.push(event);
    }

    /// Each person's mean probability. The open window counts when nearly full, or when alone.
    pub fn probabilities(&self, forest: &Forest, span: Span) -> Vec<f32> {
        let (mut sums, mut windows) = (self.sums.clone(), self.closed);
        if span == Span::Recent {
            sums.fill(0.0);
            windows = windows.min(RECENT_WINDOWS);
            self.recent[..windows].iter().for_each(|row| forest.add_prediction(row, &mut sums));
        }
        let filled_ms = self.open_times.map_or(0, |(start_ms, last_ms)| last_ms - start_ms);
        let nearly_full = 10 * filled_ms > 9 * WINDOW_MS && self.open.events() >= MIN_WINDOW_EVENTS;
        if nearly_full || windows == 0 {
            forest.add_prediction(&self.open.row(), &mut sums);
            windows += 1;
        }
        sums.iter().map(|sum| sum / windows as f32).collect()
    }
}
