//! The sums of a stretch of movement, kept finely for the latest seconds and coarsely for the rest.

use super::sums::Sums;
use super::totals::Totals;
use super::window::{HOP_MS, WINDOW_MS};

/// Movement older than this on the clock is no longer recent, even without an absence.
pub const EXPIRY_MS: u64 = 5 * 60_000;

/// Activity is summed in blocks of one hop, so that overlapping windows share the work.
const WINDOW_BLOCKS: u64 = WINDOW_MS / HOP_MS;

/// The blocks of a sample's newest part: five, and the one being filled.
const BLOCKS: u64 = 6;

/// Windows that begin before those blocks are added up in segments of 15 s. With the blocks, so
/// many segments make two minutes.
const SEGMENTS: u64 = 7;

/// How many of the latest segments make the part before the newest.
const MIDDLE_SEGMENTS: u64 = 2;

/// Some sums, and the observer's clock when their movement began.
#[derive(Clone)]
pub(super) struct Dated<T> {
    pub sums: T,
    pub began_ms: u64,
}

/// Windows added up, and the milliseconds of activity that they stand for.
pub(super) type Part = (Totals, u64);

/// The movement since the last absence. Its times of activity count from there.
#[derive(Clone)]
pub(super) struct History {
    /// The latest blocks and segments, each at its number modulo the length.
    pub blocks: Vec<Dated<Sums>>,
    pub segments: Vec<Dated<Totals>>,
    /// The segments that have dropped out.
    pub oldest: Box<Totals>,
}

impl Default for History {
    fn default() -> Self {
        Self {
            blocks: vec![Dated { sums: Sums::ZERO, began_ms: 0 }; BLOCKS as usize],
            segments: vec![Dated { sums: Totals::ZERO, began_ms: 0 }; SEGMENTS as usize],
            oldest: Box::new(Totals::ZERO),
        }
    }
}

impl History {
    #[inline(always)]
    pub fn sums(&mut self, block: u64) -> &mut Sums {
        &mut self.blocks[(block % BLOCKS) as usize].sums
    }

    /// Makes room for a block. The window that began with the one that leaves joins a segment.
    pub fn begin(&mut self, block: u64, now_ms: u64) {
        if let Some(leaving) = block.checked_sub(BLOCKS) {
            let window = self.window(leaving, leaving + WINDOW_BLOCKS - 1);
            let segment = &mut self.segments[(leaving / BLOCKS % SEGMENTS) as usize];
            if leaving.is_multiple_of(BLOCKS) {
                self.oldest.absorb(&segment.sums);
                let began_ms = self.blocks[(block % BLOCKS) as usize].began_ms;
                *segment = Dated { sums: Totals::ZERO, began_ms };
            }
            segment.sums.add(&window, 1.0);
        }
        self.blocks[(block % BLOCKS) as usize] = Dated { sums: Sums::ZERO, began_ms: now_ms };
    }

    /// Moves everything into `totals`, and starts afresh.
    pub fn drain_into(&mut self, totals: &mut Totals, active_ms: u64, now_ms: u64) {
        self.parts(active_ms, None).iter().for_each(|part| totals.absorb(&part.0));
        self.segments.iter_mut().for_each(|segment| segment.sums = Totals::ZERO);
        *self.oldest = Totals::ZERO;
        self.begin(0, now_ms);
    }

    /// How many blocks and segments have not expired.
    pub fn recent_stretches(&self, now_ms: u64) -> usize {
        let blocks = self.blocks.iter().map(|it| it.began_ms);
        let began = blocks.chain(self.segments.iter().map(|it| it.began_ms));
        began.filter(|began_ms| now_ms - began_ms <= EXPIRY_MS).count()
    }

    /// Four parts, oldest first. Given the time, only what is recent then.
    pub fn parts(&self, active_ms: u64, recent_at_ms: Option<u64>) -> [Part; 4] {
        let counts = |began_ms: u64| recent_at_ms.is_none_or(|now| now - began_ms <= EXPIRY_MS);
        let (mut parts, open) = ([const { (Totals::ZERO, 0) }; 4], active_ms / HOP_MS);
        let left = (open + 1).saturating_sub(BLOCKS);
        let begun = left.div_ceil(BLOCKS);
        let dropped = begun.saturating_sub(SEGMENTS);
        if recent_at_ms.is_none() {
            parts[0] = (Totals::clone(&self.oldest), dropped * BLOCKS * HOP_MS);
        }
        for number in dropped..begun {
            let segment = &self.segments[(number % SEGMENTS) as usize];
            if counts(segment.began_ms) {
                let part = &mut parts[1 + usize::from(begun - number <= MIDDLE_SEGMENTS)];
                part.0.absorb(&segment.sums);
                part.1 += (left - number * BLOCKS).min(BLOCKS) * HOP_MS;
            }
        }
        let is_fresh = |block: &u64| counts(self.blocks[(block % BLOCKS) as usize].began_ms);
        if let Some(first) = (left..=open).find(is_fresh) {
            let (newest, ms) = &mut parts[3];
            for last in first + WINDOW_BLOCKS - 1..open {
                newest.add(&self.window(first, last), 1.0);
            }
            // The window being filled counts by the share of it, or of its last hop, that passed.
            *ms = active_ms - first * HOP_MS;
            let whole_ms = if *ms < WINDOW_MS { WINDOW_MS } else { HOP_MS };
            newest.add(&self.window(first, open), (*ms % whole_ms) as f32 / whole_ms as f32);
        }
        parts
    }

    /// The window that ends with `last`, without any block before `first`.
    fn window(&self, first: u64, last: u64) -> Sums {
        let mut window = Sums::ZERO;
        for block in (last + 1).saturating_sub(WINDOW_BLOCKS).max(first)..=last {
            window.add(&self.blocks[(block % BLOCKS) as usize].sums);
        }
        window
    }
}
