//! Rows with a number for each role, and SIMD arithmetic on them, eight numbers at a time. The results are the same on
//! every processor.

use pack::RoleSet;
use pack::state::RoleIx;
use std::rc::Rc;
use wide::f32x8;

const LANES: usize = 8;

/// 1 for the roles of some set, and 0 for the rest.
pub type Mask = Rc<[f32]>;

/// A scratch row, with a number for each role.
pub type Row = smallvec::SmallVec<[f32; 64]>;

/// The length of a row for this many roles: a multiple of eight, padded with zeros.
pub fn width(roles: usize) -> usize {
    roles.next_multiple_of(LANES).max(LANES)
}

pub fn mask(width: usize, roles: &RoleSet) -> Mask {
    (0..width).map(|role| f32::from(roles.contains(RoleIx::from(role)))).collect()
}

#[inline]
pub fn eights(row: &[f32]) -> impl Iterator<Item = f32x8> {
    row.as_chunks::<LANES>().0.iter().map(|&eight| eight.into())
}

/// Replaces each chunk of eight in a row by `change(chunk, other)`, where `other` is the next item of `others`.
#[inline]
pub fn update<T>(row: &mut [f32], others: impl Iterator<Item = T>, mut change: impl FnMut(f32x8, T) -> f32x8) {
    for (eight, other) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(others) {
        *eight = change((*eight).into(), other).to_array();
    }
}

#[inline]
fn total(sums: f32x8) -> f32 {
    let [a, b, c, d, e, f, g, h] = sums.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// The dot product.
#[inline]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    total(eights(a).zip(eights(b)).fold(f32x8::ZERO, |sums, (a, b)| sums + a * b))
}

/// The share of [`dot`] that falls on the roles of a mask.
#[inline]
pub fn share_of(a: &[f32], b: &[f32], mask: &[f32]) -> f32 {
    let (mut inside, mut all) = (f32x8::ZERO, f32x8::ZERO);
    for ((a, b), mask) in eights(a).zip(eights(b)).zip(eights(mask)) {
        (inside, all) = (inside + a * b * mask, all + a * b);
    }
    total(inside) / at_least(total(all), f32::MIN_POSITIVE)
}

/// As `f32::max`, in one instruction, since it need not look out for a NaN.
#[inline]
pub fn at_least(number: f32, least: f32) -> f32 {
    if number > least { number } else { least }
}

/// Scales a row so that its numbers add up to 1.
#[inline]
pub fn normalize(row: &mut [f32]) {
    let sum = total(eights(row).fold(f32x8::ZERO, |sums, eight| sums + eight));
    update(row, std::iter::repeat(at_least(sum, f32::MIN_POSITIVE).recip()), |eight, scale| eight * scale);
}

#[inline]
pub fn add_scaled(sums: &mut [f32], more: &[f32], by: f32) {
    update(sums, eights(more), |sums, more| sums + more * by);
}

/// The sums of `a * b` over the roles in neither mask, in the first alone, in the second alone, and in both.
#[inline]
pub fn quarters(a: &[f32], b: &[f32], first: &[f32], second: &[f32]) -> [f32; 4] {
    let mut sums = [f32x8::ZERO; 4];
    for ((a, b), (first, second)) in eights(a).zip(eights(b)).zip(eights(first).zip(eights(second))) {
        let (inside, outside) = (a * b * first, a * b - a * b * first);
        sums[0] += outside - outside * second;
        sums[1] += inside - inside * second;
        sums[2] += outside * second;
        sums[3] += inside * second;
    }
    [total(sums[0]), total(sums[1]), total(sums[2]), total(sums[3])]
}

/// Multiplies each weight by the factor of its quarter.
#[inline]
pub fn scale_quarters(weights: &mut [f32], first: &[f32], second: &[f32], by: [f32; 4]) {
    let either = |mask: f32x8, outside: f32x8, inside: f32x8| outside * (f32x8::ONE - mask) + inside * mask;
    let by = by.map(f32x8::splat);
    update(weights, eights(first).zip(eights(second)), |weights, (first, second)| {
        weights * either(first, either(second, by[0], by[2]), either(second, by[1], by[3]))
    });
}

/// A row that is mostly zeros, stored as its nonzero chunks of eight, each with its index.
pub struct Sparse(smallvec::SmallVec<[(usize, f32x8); 4]>);

impl Sparse {
    pub fn of(row: &[f32]) -> Sparse {
        Sparse(eights(row).enumerate().filter(|(_, eight)| *eight != f32x8::ZERO).collect())
    }

    #[inline]
    pub fn dot(&self, row: &[f32]) -> f32 {
        let row = row.as_chunks::<LANES>().0;
        total(self.0.iter().fold(f32x8::ZERO, |sums, &(at, eight)| sums + eight * f32x8::from(row[at])))
    }

    #[inline]
    pub fn add_to(&self, sums: &mut [f32], by: f32) {
        let sums = sums.as_chunks_mut::<LANES>().0;
        self.0.iter().for_each(|&(at, eight)| sums[at] = (f32x8::from(sums[at]) + eight * by).to_array());
    }
}

/// A row of numbers for each seat or slot.
#[derive(Clone, Debug, Default)]
pub struct Rows<T = f32> {
    numbers: Vec<T>,
    width: usize,
}

impl<T: Copy> Rows<T> {
    pub fn new(rows: usize, like: &[T]) -> Rows<T> {
        Rows { numbers: like.repeat(rows), width: like.len() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.numbers.chunks_exact(self.width.max(1))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut [T]> {
        self.numbers.chunks_exact_mut(self.width.max(1))
    }
}

impl<T> std::ops::Index<usize> for Rows<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        &self.numbers[row * self.width..][..self.width]
    }
}

impl<T> std::ops::IndexMut<usize> for Rows<T> {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.numbers[row * self.width..][..self.width]
    }
}
