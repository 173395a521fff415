//! Seat numbers and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

/// A seat's place at the table, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeatId(u8);

impl SeatId {
    pub const FIRST: SeatId = SeatId(0);

    /// Callers keep `index` under [`crate::limits::SEATS`].
    pub fn new(index: usize) -> SeatId {
        SeatId(index as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// As people count: from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }
}

/// A set of seats, which iterates in seat order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatSet([u64; 4]);

impl SeatSet {
    pub const EMPTY: SeatSet = SeatSet([0; 4]);
    /// Every seat that a game could have.
    pub const ALL: SeatSet = SeatSet([u64::MAX; 4]);

    #[inline]
    pub fn contains(&self, seat: SeatId) -> bool {
        self.0[seat.index() / 64] >> (seat.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, seat: SeatId) {
        self.0[seat.index() / 64] |= 1 << (seat.index() % 64);
    }

    #[inline]
    pub fn remove(&mut self, seat: SeatId) {
        self.0[seat.index() / 64] &= !(1 << (seat.index() % 64));
    }

    #[inline]
    pub fn set(&mut self, seat: SeatId, member: bool) {
        if member { self.insert(seat) } else { self.remove(seat) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().filter(|word| **word != 0).map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == SeatSet::EMPTY
    }

    #[inline]
    pub fn first(self) -> Option<SeatId> {
        self.iter().next()
    }

    pub fn iter(self) -> SeatIter {
        SeatIter { rest: self.0[0], word: 0, set: self }
    }

    #[inline]
    pub fn filter(self, mut keep: impl FnMut(SeatId) -> bool) -> SeatSet {
        let mut kept = [0; 4];
        for (word, mut rest) in self.0.into_iter().enumerate() {
            while rest != 0 {
                let bit = rest.trailing_zeros() as usize;
                kept[word] |= u64::from(keep(SeatId::new(word * 64 + bit))) << bit;
                rest &= rest - 1;
            }
        }
        SeatSet(kept)
    }

    #[inline]
    fn zip(self, other: SeatSet, combine: impl Fn(u64, u64) -> u64) -> SeatSet {
        SeatSet(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

#[derive(Clone)]
pub struct SeatIter {
    rest: u64,
    word: usize,
    set: SeatSet,
}

impl Iterator for SeatIter {
    type Item = SeatId;

    #[inline]
    fn next(&mut self) -> Option<SeatId> {
        while self.rest == 0 {
            self.rest = *self.set.0.get(self.word + 1)?;
            self.word += 1;
        }
        let bit = self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(SeatId::new(self.word * 64 + bit))
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<SeatId> {
        for _ in 0..skipped {
            if self.rest == 0 { self.next().map(drop)? } else { self.rest &= self.rest - 1 }
        }
        self.next()
    }
}

impl IntoIterator for SeatSet {
    type Item = SeatId;
    type IntoIter = SeatIter;

    fn into_iter(self) -> SeatIter {
        self.iter()
    }
}

impl FromIterator<SeatId> for SeatSet {
    fn from_iter<I: IntoIterator<Item = SeatId>>(seats: I) -> SeatSet {
        let mut set = SeatSet::EMPTY;
        seats.into_iter().for_each(|seat| set.insert(seat));
        set
    }
}

impl From<SeatId> for SeatSet {
    #[inline]
    fn from(seat: SeatId) -> SeatSet {
        SeatSet::from_iter([seat])
    }
}

impl From<Option<SeatId>> for SeatSet {
    #[inline]
    fn from(seat: Option<SeatId>) -> SeatSet {
        SeatSet::from_iter(seat)
    }
}

impl BitOr for SeatSet {
    type Output = SeatSet;

    #[inline]
    fn bitor(self, other: SeatSet) -> SeatSet {
        self.zip(other, |a, b| a | b)
    }
}

impl BitAnd for SeatSet {
    type Output = SeatSet;

    #[inline]
    fn bitand(self, other: SeatSet) -> SeatSet {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for SeatSet {
    type Output = SeatSet;

    #[inline]
    fn sub(self, other: SeatSet) -> SeatSet {
        self.zip(other, |a, b| a & !b)
    }
}
