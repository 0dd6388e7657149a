//! Simulated people playing a point-and-click game like the one SapiMouse recorded.
//!
//! They exercise the software where no real data is at hand, and say nothing about its accuracy.

mod dice;
mod person;
mod player;

use self::dice::Dice;
use self::person::Person;
use self::player::Player;
use crate::event::Session;

const NAME_PREFIX: &str = "simulated-";

/// Who to simulate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Population {
    /// How many people.
    pub people: usize,
    /// The length of each of a person's sessions.
    pub seconds: Vec<u32>,
    /// One seed gives one population on every target. A larger population starts with the same people.
    pub seed: u64,
}

impl Default for Population {
    fn default() -> Self {
        Self { people: 24, seconds: vec![180, 60], seed: 0 }
    }
}

impl Population {
    /// The sessions of the person with this index, named like SapiMouse's: `session_3min`.
    pub fn person(&self, index: usize) -> Vec<Session> {
        let person = Person::draw(&mut Dice::new(self.seed, index, 0));
        let user = format!("{NAME_PREFIX}{:02}", index + 1);
        let record = |(number, &seconds): (usize, &u32)| {
            let mut name = match seconds % 60 {
                0 => format!("session_{}min", seconds / 60),
                _ => format!("session_{seconds}s"),
            };
            let earlier = self.seconds[..number].iter().filter(|&&other| other == seconds).count();
            if earlier > 0 {
                name = format!("{name}_{}", earlier + 1);
            }
            let mut dice = Dice::new(self.seed, index, number + 1);
            let events = Player::new(person.on_another_day(&mut dice), dice).play(seconds);
            Session::new(Some(user.clone()), name, events)
        };
        self.seconds.iter().enumerate().map(record).collect()
    }
}

/// Every session of a population, in the order in which their files would be read. Its people are
/// named `simulated-01` and so on.
pub fn simulate(population: &Population) -> Vec<Session> {
    let mut sessions: Vec<_> =
        (0..population.people).flat_map(|index| population.person(index)).collect();
    sessions.sort_by(|a, b| (&a.user, &a.name).cmp(&(&b.user, &b.name)));
    sessions
}

pub(super) fn is_simulated(user: &str) -> bool {
    user.starts_with(NAME_PREFIX)
}
