//! Finding the few likely people in a large gallery, so that only they need a score.

use wide::{i16x8, i32x4};

use super::embed::Embedding;
use super::projection::RUN;
use crate::select::best;

/// Each set-up's directions as bytes, side by side, since memory's speed limits a search.
#[derive(Clone, Default)]
pub(super) struct Index {
    codes: Vec<i16x8>,
    /// The person whom each code belongs to.
    people: Vec<usize>,
}

/// Each lane holds two bytes, because every processor can take them apart by shifting.
fn code(embedding: &Embedding) -> impl Iterator<Item = i16x8> {
    // Of a unit vector with dozens of components, hardly any is above a half.
    let byte = |value: f32| (value * 254.0 + 0.5).floor() as i8 as u8;
    let lanes = move |run: &[f32; RUN]| {
        let lane = |at: usize| i16::from_le_bytes([byte(run[2 * at]), byte(run[2 * at + 1])]);
        i16x8::from_array(std::array::from_fn(lane))
    };
    embedding.vectors.iter().flat_map(|it| it.directions[0].as_chunks().0).map(lanes)
}

#[inline(always)]
fn bytes(lanes: i16x8) -> [i16x8; 2] {
    [lanes << 8_i32 >> 8_i32, lanes >> 8_i32]
}

impl Index {
    pub fn push(&mut self, person: usize, setup: &Embedding) {
        self.codes.extend(code(setup));
        self.people.push(person);
    }

    /// From person `first` on, those with the `count` set-ups whose directions are most like the
    /// probe's, in their order.
    pub fn nearest(&self, probe: &Embedding, first: usize, count: usize) -> Vec<usize> {
        let own: Vec<_> = code(probe).map(bytes).collect();
        let likeness = |code: &[i16x8]| {
            let mut sums = i32x4::ZERO;
            for (own, &lanes) in own.iter().zip(code) {
                let other = bytes(lanes);
                sums += own[0].dot(other[0]) + own[1].dot(other[1]);
            }
            sums.reduce_add() as f32
        };
        let start = self.people.partition_point(|&person| person < first);
        let codes = self.codes[start * own.len()..].chunks(own.len().max(1));
        let likeness: Vec<f32> = codes.map(likeness).collect();
        let mut people = Vec::new();
        for person in best(&likeness, count).into_iter().map(|place| self.people[start + place]) {
            if let Err(place) = people.binary_search(&person) {
                people.insert(place, person);
            }
        }
        people
    }
}
