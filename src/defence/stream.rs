use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::choice::Defence;
use super::coarse_clock::CoarseClock;
use super::kloak::Kloak;
use super::mousefaker::MouseFaker;
use super::shield::Shield;
use super::transform::Transform;
use crate::event::Event;

impl Defence {
    /// Starts defending a session. Without a seed, the noise comes from the operating system.
    ///
    /// # Panics
    /// If there is no seed, and the system has no source of randomness.
    pub fn stream(self, seed: Option<u64>) -> Stream {
        Stream::new(self, seed)
    }

    /// A whole session as a page would see it; see [`Self::stream`].
    pub fn apply(self, events: &[Event], seed: Option<u64>) -> Vec<Event> {
        let (mut stream, mut seen) = (self.stream(seed), Vec::new());
        events.iter().for_each(|event| stream.push(*event, &mut seen));
        stream.finish(&mut seen);
        seen
    }
}

/// One session under a defence. Each call appends what the page gets to see by then.
pub struct Stream {
    defence: Defence,
    key: [u8; 32],
    now_ms: i64,
    transform: Option<Box<dyn Transform>>,
}

impl Stream {
    fn new(defence: Defence, seed: Option<u64>) -> Self {
        let mut key = [0; 32];
        match seed {
            Some(seed) => key[..8].copy_from_slice(&seed.to_le_bytes()),
            None => getrandom::fill(&mut key).expect("the system gives no randomness"),
        }
        Self { defence, key, now_ms: i64::MIN, transform: None }
    }

    /// Takes the next real event. One that is earlier than the last call counts as at that time.
    pub fn push(&mut self, event: Event, seen: &mut Vec<Event>) {
        let event = Event { time_ms: event.time_ms.max(self.now_ms), ..event };
        if event.is_valid() {
            self.advance(event.time_ms, seen);
            let transform =
                self.transform.get_or_insert_with(|| begin(self.defence, self.key, &event));
            transform.push(event, seen);
        }
    }

    /// Lets time pass without an event. The output is the same however often this is called.
    pub fn advance(&mut self, now_ms: i64, seen: &mut Vec<Event>) {
        self.now_ms = self.now_ms.max(now_ms);
        if let Some(transform) = &mut self.transform {
            transform.advance(self.now_ms, seen);
        }
    }

    /// Ends the session, with whatever was still held back.
    pub fn finish(&mut self, seen: &mut Vec<Event>) {
        if let Some(mut transform) = self.transform.take() {
            transform.advance(i64::MAX, seen);
        }
    }
}

/// The first event goes into the key, so that sessions under one seed don't share their noise.
fn begin(defence: Defence, mut key: [u8; 32], first: &Event) -> Box<dyn Transform> {
    let position = [first.x, first.y].map(f32::to_le_bytes);
    key[16..24].copy_from_slice(&first.time_ms.to_le_bytes());
    key[24..].copy_from_slice(position.as_flattened());
    let random = ChaCha8Rng::from_seed(key);
    match defence {
        Defence::CoarseClock => Box::new(CoarseClock::new(random)),
        Defence::Kloak => Box::new(Kloak::new(random)),
        Defence::MouseFaker => Box::new(MouseFaker(random)),
        Defence::Shield(strength) => Box::new(Shield::new(strength, random)),
    }
}
