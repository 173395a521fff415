//! A number for each role, and sums over them that the compiler can do several at a time.

use crate::pack::RoleSet;
use crate::state::RoleIx;
use std::rc::Rc;

pub const LANES: usize = 8;

/// 1 for the roles of some set, and 0 for the rest.
pub type Mask = Rc<[f32]>;

/// A number for each role, to work on.
pub type Row = smallvec::SmallVec<[f32; 64]>;

/// How many numbers stand for so many roles. Those left over are 0.
pub fn width(roles: usize) -> usize {
    roles.next_multiple_of(LANES).max(LANES)
}

pub fn mask(width: usize, roles: &RoleSet) -> Mask {
    (0..width).map(|role| f32::from(roles.contains(RoleIx::from(role)))).collect()
}

/// The sum of the products of both.
#[inline]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    total(sums)
}

/// The same, over the roles of a mask.
#[inline]
pub fn dot_within(a: &[f32], b: &[f32], mask: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for ((a, b), mask) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0).zip(mask.as_chunks::<LANES>().0)
    {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane] * mask[lane];
        }
    }
    total(sums)
}

/// The share of [`dot`] that falls on the roles of a mask.
#[inline]
pub fn share_of(a: &[f32], b: &[f32], mask: &[f32]) -> f32 {
    dot_within(a, b, mask) / dot(a, b).max(f32::MIN_POSITIVE)
}

/// Scales a row so that its greatest number is 1.
#[inline]
pub fn scale_to_one(row: &mut [f32]) {
    let mut most = [f32::MIN_POSITIVE; LANES];
    for numbers in row.as_chunks::<LANES>().0 {
        for lane in 0..LANES {
            most[lane] = at_least(numbers[lane], most[lane]);
        }
    }
    let scale = most.into_iter().fold(0.0, at_least).recip();
    row.iter_mut().for_each(|number| *number *= scale);
}

/// As `f32::max`, in one instruction, since it need not look out for a NaN.
#[inline]
pub fn at_least(number: f32, least: f32) -> f32 {
    if number > least { number } else { least }
}

#[inline]
pub fn add_scaled(sums: &mut [f32], more: &[f32], by: f32) {
    for (sums, more) in sums.as_chunks_mut::<LANES>().0.iter_mut().zip(more.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += more[lane] * by;
        }
    }
}

/// The sums of `a * b` over the roles in neither mask, in the first alone, in the second alone, and in both.
#[inline]
pub fn quarters(a: &[f32], b: &[f32], first: &[f32], second: &[f32]) -> [f32; 4] {
    let mut sums = [[0.0; LANES]; 4];
    let weights = a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0);
    let masks = first.as_chunks::<LANES>().0.iter().zip(second.as_chunks::<LANES>().0);
    for ((a, b), (first, second)) in weights.zip(masks) {
        for lane in 0..LANES {
            let weight = a[lane] * b[lane];
            let inside = weight * first[lane];
            let (both, second_alone) = (inside * second[lane], (weight - inside) * second[lane]);
            sums[0][lane] += (weight - inside) - second_alone;
            sums[1][lane] += inside - both;
            sums[2][lane] += second_alone;
            sums[3][lane] += both;
        }
    }
    [total(sums[0]), total(sums[1]), total(sums[2]), total(sums[3])]
}

/// Multiplies each weight by the factor of its quarter.
#[inline]
pub fn scale_quarters(weights: &mut [f32], first: &[f32], second: &[f32], by: [f32; 4]) {
    for ((weight, first), second) in weights.iter_mut().zip(first).zip(second) {
        let outside = by[0] * (1.0 - second) + by[2] * second;
        let inside = by[1] * (1.0 - second) + by[3] * second;
        *weight *= outside * (1.0 - first) + inside * first;
    }
}

#[inline]
fn total([a, b, c, d, e, f, g, h]: [f32; LANES]) -> f32 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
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
