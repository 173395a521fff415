//! Seeded dice, with one stream for each label.
//!
//! Saved games replay through these functions, so their results must never change. That is why ranges and
//! shuffles are written here over a named generator: `rand` may change its own between releases.

use crate::Id;
use rand::{Rng as _, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::collections::VecDeque;

/// A seed derived from another and a salt.
pub fn mix(seed: u64, salt: u64) -> u64 {
    let mut x = seed.rotate_left(23) ^ salt.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rng(Xoshiro256PlusPlus);

impl Default for Rng {
    fn default() -> Rng {
        Rng::new(0)
    }
}

impl Rng {
    #[inline]
    pub fn new(seed: u64) -> Rng {
        Rng(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The stream that a label has under a seed.
    pub fn labelled(seed: u64, label: &str) -> Rng {
        let hash = label
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Rng::new(mix(seed, hash))
    }

    /// A number under `bound`, from exactly one draw. The bias is below `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dice {
    pub seed: u64,
    streams: Vec<(Id, Rng)>,
    /// For each label, the values that a playtester forced with `rig`, as typed.
    rigs: Vec<(Id, VecDeque<String>)>,
    /// In a bot's copy of a game, labels whose draws always fall this far through their range, in percent.
    pub assumed: Vec<(Id, u8)>,
}

impl Dice {
    #[inline]
    pub fn new(seed: u64) -> Dice {
        Dice { seed, ..Dice::default() }
    }

    pub fn stream(&mut self, label: Id) -> &mut Rng {
        let at = self.streams.iter().position(|(id, _)| *id == label).unwrap_or_else(|| {
            self.streams.push((label, Rng::labelled(self.seed, &label)));
            self.streams.len() - 1
        });
        &mut self.streams[at].1
    }

    /// The label's next number under `bound`.
    pub fn draw(&mut self, label: Id, bound: usize) -> usize {
        match self.assumed.iter().rfind(|(id, _)| *id == label) {
            Some(&(_, percent)) => (bound.saturating_sub(1) as u128 * u128::from(percent) / 100) as usize,
            None => self.stream(label).below(bound),
        }
    }

    /// Queues values for the label's next draws. With none, forgets those queued.
    pub fn rig(&mut self, label: Id, values: &[String]) {
        match self.rigs.iter_mut().find(|(id, _)| *id == label) {
            Some((_, queue)) if values.is_empty() => queue.clear(),
            Some((_, queue)) => queue.extend(values.iter().cloned()),
            None => self.rigs.push((label, values.iter().cloned().collect())),
        }
    }

    pub fn take_rigged(&mut self, label: Id) -> Option<String> {
        self.rigs.iter_mut().find(|(id, _)| *id == label)?.1.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_the_one_that_saves_were_made_with() {
        assert_eq!(Rng::new(42).0.next_u64(), 0xd076_4d4f_4476_689f);
    }

    #[test]
    fn drawing_from_one_label_leaves_another_alone() {
        let (mut quiet, mut busy) = (Dice::new(7), Dice::new(7));
        busy.stream("a".into()).below(6);
        assert_eq!(quiet.stream("b".into()), busy.stream("b".into()));
        assert_ne!(quiet.stream("a".into()), busy.stream("a".into()));
    }
}
