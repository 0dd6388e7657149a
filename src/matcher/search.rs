//! Finding the few likely people in a large gallery, so that only they need a score.

use wide::{i8x16, i16x16, i32x8};

use super::embed::{Embedding, Vectors};
use super::projection::RUN;
use crate::select::best;

/// Each set-up's directions as bytes, side by side, since memory's speed limits a search.
#[derive(Clone, Default)]
pub(super) struct Index {
    codes: Vec<i8>,
    /// The person whom each code belongs to.
    people: Vec<usize>,
}

fn push_code(embedding: &Embedding, codes: &mut Vec<i8>) {
    for Vectors { directions, .. } in &embedding.vectors {
        // Of a unit vector with dozens of components, hardly any is above a half.
        directions[0].iter().for_each(|value| codes.push((value * 254.0 + 0.5).floor() as i8));
    }
}

impl Index {
    pub fn push(&mut self, person: usize, setup: &Embedding) {
        push_code(setup, &mut self.codes);
        self.people.push(person);
    }

    /// From person `first` on, those with the `count` set-ups whose directions are most like the
    /// probe's, in their order.
    pub fn nearest(&self, probe: &Embedding, first: usize, count: usize) -> Vec<usize> {
        let mut own = Vec::new();
        push_code(probe, &mut own);
        let likeness = |code: &[i8]| {
            let mut sums = i32x8::ZERO;
            for (a, b) in own.as_chunks::<RUN>().0.iter().zip(code.as_chunks::<RUN>().0) {
                sums += i16x16::from(i8x16::from_array(*a)).dot(i8x16::from_array(*b).into());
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
