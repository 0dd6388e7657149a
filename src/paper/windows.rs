use super::features::{COUNT, Extractor};
use crate::event::Event;
use crate::observe::window::{Activity, WINDOW_MS, fills};
use crate::observe::{EXPIRY_MS, Span};

const RECENT_WINDOWS: usize = 3;
const LEAST_EVENTS: u64 = 6;
const LEAST_MS: u64 = 1_500;

/// The paper's features of each window of a session so far: 88 bytes for every 10 s.
#[derive(Clone, Debug, Default)]
pub struct Windows {
    activity: Activity,
    last_ms: Option<i64>,
    open: Extractor,
    closed: Vec<[f32; COUNT]>,
    /// The closed windows before the last long pause.
    expired: usize,
}

impl Windows {
    /// The windows of a whole recording.
    pub fn of(events: &[Event]) -> Self {
        let mut windows = Self::default();
        events.iter().for_each(|event| windows.push(event));
        windows
    }

    /// Takes the next event.
    pub fn push(&mut self, event: &Event) {
        if !event.is_valid() {
            return;
        }
        let before = self.activity.ms / WINDOW_MS;
        self.activity.push(event);
        if self.activity.ms / WINDOW_MS > before {
            let window = std::mem::take(&mut self.open);
            self.closed.extend((window.events() >= LEAST_EVENTS).then(|| window.row()));
        }
        if self
            .last_ms
            .replace(event.time_ms)
            .is_some_and(|last| event.time_ms - last > EXPIRY_MS as i64)
        {
            self.expired = self.closed.len();
        }
        self.open.push(event);
    }

    /// The rows of a span, and their seconds. The open window counts when nearly full, or alone.
    pub(super) fn rows(&self, span: Span) -> (Vec<[f32; COUNT]>, f32) {
        let recent = self.closed.len().saturating_sub(RECENT_WINDOWS).max(self.expired);
        let first = if span == Span::Recent { recent } else { 0 };
        let (mut rows, open_ms) = (self.closed[first..].to_vec(), self.activity.ms % WINDOW_MS);
        let active_ms = rows.len() as u64 * WINDOW_MS + open_ms;
        let is_needed = rows.is_empty() && open_ms >= LEAST_MS;
        if (is_needed || fills(open_ms, WINDOW_MS)) && self.open.events() >= LEAST_EVENTS {
            rows.push(self.open.row());
        }
        (rows, active_ms as f32 / 1000.0)
    }
}
