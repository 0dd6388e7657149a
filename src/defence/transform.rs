use crate::event::Event;

/// What each defence implements. Times never go back from one call to the next.
pub(super) trait Transform: Send {
    fn push(&mut self, event: Event, seen: &mut Vec<Event>);

    /// Hands over what was due before `now_ms`.
    fn advance(&mut self, _now_ms: i64, _seen: &mut Vec<Event>) {}
}
