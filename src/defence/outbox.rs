use std::collections::VecDeque;

use crate::event::Event;

/// Events that wait for their time, in the order they came.
#[derive(Default)]
pub(super) struct Outbox(VecDeque<Event>);

impl Outbox {
    /// Queues an event for `time_ms`, or behind the last one if that is later. Returns its time.
    pub fn send(&mut self, event: Event, time_ms: i64) -> i64 {
        let time_ms = self.0.back().map_or(time_ms, |last| last.time_ms.max(time_ms));
        self.0.push_back(Event { time_ms, ..event });
        time_ms
    }

    pub fn last_mut(&mut self) -> Option<&mut Event> {
        self.0.back_mut()
    }

    pub fn deliver_before(&mut self, now_ms: i64, seen: &mut Vec<Event>) {
        let due = self.0.partition_point(|event| event.time_ms < now_ms);
        seen.extend(self.0.drain(..due));
    }
}
