//! MouseFaker (Leiva, Arapakis and Iordanou, CHIIR 2021), at its default noise. Each real move is
//! followed at once by a fake one, displaced at random and cut to whole pixels that aren't negative.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use super::transform::Transform;
use crate::event::{Event, Kind, MAX_COORDINATE};

const DEVIATION_PX: f64 = 0.25;

pub(super) struct MouseFaker(pub ChaCha8Rng);

impl Transform for MouseFaker {
    fn push(&mut self, event: Event, seen: &mut Vec<Event>) {
        seen.push(event);
        if event.kind == Kind::Move {
            let [x, y] = [event.x, event.y].map(|real| {
                let noise = DEVIATION_PX * self.0.sample::<f64, _>(StandardNormal);
                ((f64::from(real) + noise).floor() as f32).clamp(0.0, MAX_COORDINATE)
            });
            seen.push(Event { x, y, ..event });
        }
    }
}
