use std::collections::BTreeMap;

use super::Event;

/// What is known about a test session that is filed under an account, as Balabit's are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The account's owner recorded it.
    Genuine,
    /// Somebody else recorded it.
    Impostor,
    /// The dataset does not say.
    Unlabelled,
}

/// One recording, with its events in time order.
#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    /// Who recorded it, where known. With a `claim`, the account that it is filed under.
    pub user: Option<String>,
    /// The session's name, unique for its user.
    pub name: String,
    /// Set for test sessions that only claim to be `user`'s. These are never trained on.
    pub claim: Option<Claim>,
    /// What else its folders and columns say about it, such as its `day` and `task`.
    pub labels: BTreeMap<String, String>,
    /// The events, in stable time order.
    pub events: Vec<Event>,
}

impl Session {
    /// Cleans `events` into a session: sorts them by time, keeping the order of equal times, and
    /// gives each event without a width the last recorded one (or else the first).
    pub fn new(user: Option<String>, name: String, mut events: Vec<Event>) -> Self {
        events.sort_by_key(|event| event.time_ms);
        let mut width = events.iter().find_map(|event| event.width);
        for event in &mut events {
            width = event.width.or(width);
            event.width = width;
        }
        Self { user, name, claim: None, labels: BTreeMap::new(), events }
    }

    /// The same session with other events, which must be in time order.
    pub fn with_events(&self, events: Vec<Event>) -> Self {
        let (user, name, labels) = (self.user.clone(), self.name.clone(), self.labels.clone());
        Self { user, name, claim: self.claim, labels, events }
    }

    /// The person who is known to have recorded it.
    pub fn owner(&self) -> Option<&str> {
        self.user.as_deref().filter(|_| self.claim.is_none())
    }

    /// Milliseconds from the first event to the last.
    pub fn duration_ms(&self) -> i64 {
        match (self.events.first(), self.events.last()) {
            (Some(first), Some(last)) => last.time_ms.saturating_sub(first.time_ms),
            _ => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU16;

    use super::*;
    use crate::event::Kind;

    #[test]
    fn events_are_sorted_stably_and_inherit_the_width() {
        let at = |time_ms, x, width| Event {
            width: NonZeroU16::new(width),
            ..Event::new(time_ms, Kind::Move, x, 0.0)
        };
        let events = vec![at(30, 4.0, 0), at(10, 2.0, 900), at(10, 3.0, 800), at(0, 1.0, 0)];
        assert_eq!(
            Session::new(None, "s".into(), events).events,
            [at(0, 1.0, 900), at(10, 2.0, 900), at(10, 3.0, 800), at(30, 4.0, 800)]
        );
    }
}
