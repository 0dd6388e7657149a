//! Following the decisions on everybody enrolled, in time that does not grow with the gallery.

use super::directory::Directory;
use super::policy::Policy;
use crate::gallery::Gallery;
use crate::profile::Sample;
use crate::verdict::{Decision, Verification};

/// Each look takes in so many of the people nearest to the movement, and so many others in turn.
const NEAREST: usize = 8;
const IN_TURN: usize = 24;

/// The last decision on each of a gallery's people.
#[derive(Default)]
pub struct Watch {
    decisions: Vec<Option<Decision>>,
    turn: usize,
}

impl Watch {
    /// Carries the decisions over to a changed gallery.
    pub fn follow(&mut self, from: &Gallery, to: &Gallery) {
        let last = |name| *self.decisions.get(from.place(name).ok()?)?;
        self.decisions = to.people().iter().map(|it| last(&it.name)).collect();
    }

    /// Whose decision is new or has changed. An accept is checked every time, so it never outlasts
    /// its evidence. In a large gallery, a change between the other decisions can wait for its turn.
    pub fn changes<'a>(
        &mut self,
        directory: &'a Directory,
        sample: &Sample,
    ) -> Vec<(&'a str, Verification)> {
        let (people, first) = (directory.gallery().people().len(), directory.fitted.len());
        self.decisions.resize(people, None);
        self.turn = (self.turn + IN_TURN) % people.max(1);
        let probe = directory.matcher.probe(sample);
        let nearest = directory.shortlist(&probe.whole, first, NEAREST);
        let (mut nearest, mut changes) = (nearest.into_iter().peekable(), Vec::new());
        for (place, last) in self.decisions.iter_mut().enumerate() {
            let is_due = nearest.next_if_eq(&(first + place)).is_some()
                || (place + people - self.turn) % people < IN_TURN
                || matches!(last, None | Some(Decision::Accept));
            if is_due {
                let answer = directory.decide(&probe, first + place, Policy::default());
                if last.replace(answer.decision) != Some(answer.decision) {
                    changes.push((directory.name(first + place), answer));
                }
            }
        }
        changes
    }
}
