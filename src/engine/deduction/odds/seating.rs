//! Fits seats to the role list, in which each seat holds one slot. Given how well each slot suits each seat, this finds
//! each seat's `room` in each slot: how well the other seats would fit the remaining slots.

use super::weights::{Rows, dot, eights, update};
use pack::state::List;
use smallvec::SmallVec;
use wide::f32x8;

/// A slot that suits a seat this much less than all of them together is as good as impossible.
const NEGLIGIBLE: f32 = 1e-6;
const TINY: f32 = 1e-12;
/// The relative error of a sum.
const ROUNDING: f32 = 1e-7;

/// Computes `room` exactly, by summing over every seating. Returns false if that would take over `most_work` steps.
///
/// This is dynamic programming. Seats are placed in order, and a state is the number of copies taken of each slot. The
/// weights of the ways to reach each state are summed forwards from the start, and backwards from the end.
pub fn count(suits: &Rows, lists: &[List], most_work: usize, room: &mut Rows) -> bool {
    let Some(first) = lists.first() else { return true };
    let mut ways = Rows::new(suits.iter().count(), &vec![0.0_f64; first.copies.len()]);
    let weight = |list: &List| if lists.len() == 1 { 1.0 } else { list.weight_of_a_seating() };
    if !lists.iter().all(|list| add_ways(suits, &list.copies, weight(list), most_work, &mut ways)) {
        return false;
    }
    for (room, ways) in room.iter_mut().zip(ways.iter()) {
        let most = ways.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        // A later estimate starts from these, and must find some room in every slot.
        room.iter_mut().zip(ways).for_each(|(room, ways)| *room = (ways / most) as f32 + TINY);
    }
    true
}

/// Adds to `ways` the weight of one list's seatings of the other seats, for each seat and slot.
fn add_ways(suits: &Rows, copies: &[usize], weight: f64, most_work: usize, ways: &mut Rows<f64>) -> bool {
    let mut left: SmallVec<[usize; 16]> = copies.into();
    let (mut open, mut settled) = (SmallVec::<[usize; 16]>::new(), SmallVec::<[(usize, usize); 16]>::new());
    for (seat, row) in suits.iter().enumerate() {
        let mut possible = (0..row.len()).filter(|&slot| row[slot] > NEGLIGIBLE);
        match (possible.next(), possible.next()) {
            (Some(slot), None) if left[slot] > 0 => {
                left[slot] -= 1;
                settled.push((seat, slot));
            }
            _ => open.push(seat),
        }
    }
    let mut states = 1_usize;
    let mut slots = SmallVec::<[Digit; 16]>::new();
    for (slot, &copies) in left.iter().enumerate().filter(|(_, copies)| **copies > 0) {
        slots.push(Digit { slot, copies, stride: states, taken: 0 });
        states = states.saturating_mul(copies + 1);
    }
    if states.saturating_mul(slots.len()) > most_work {
        return false;
    }
    let (mut before, mut after, mut placed) = (vec![0.0_f64; states], vec![0.0_f64; states], 0);
    (before[0], after[states - 1]) = (weight, 1.0);
    for state in 1..states {
        placed = count_up(&mut slots, placed);
        let (row, taken) = (&suits[open[placed - 1]], slots.iter().filter(|digit| digit.taken > 0));
        before[state] = taken.map(|digit| before[state - digit.stride] * f64::from(row[digit.slot])).sum();
    }
    // From the end, each digit counts the slots that are still free.
    slots.iter_mut().for_each(|digit| digit.taken = 0);
    let mut waiting = 0;
    for state in (0..states - 1).rev() {
        waiting = count_up(&mut slots, waiting);
        let seat = open[open.len() - waiting];
        for digit in slots.iter().filter(|digit| digit.taken > 0) {
            let rest = after[state + digit.stride];
            after[state] += rest * f64::from(suits[seat][digit.slot]);
            ways[seat][digit.slot] += before[state] * rest;
        }
    }
    settled.into_iter().for_each(|(seat, slot)| ways[seat][slot] += before[states - 1].max(f64::MIN_POSITIVE));
    true
}

/// One distinct slot, as a digit of the mixed-radix number that identifies a state.
struct Digit {
    slot: usize,
    copies: usize,
    stride: usize,
    taken: usize,
}

/// Goes to the next state, and gives the new sum of the digits.
fn count_up(digits: &mut [Digit], mut sum: usize) -> usize {
    for digit in digits {
        if digit.taken < digit.copies {
            digit.taken += 1;
            break;
        }
        sum -= std::mem::take(&mut digit.taken);
    }
    sum + 1
}

/// Improves an estimate of the `room` that [`count`] would give, in time proportional to seats times slots.
///
/// Each seat bids for a slot by how much better it suits the seat than its other choices do. The more the other seats
/// bid, the less room the seat has there.
pub fn estimate(suits: &Rows, copies: &[f32], sweeps: usize, room: &mut Rows) {
    let each: SmallVec<[f32x8; 4]> = eights(copies).map(|copies| f32x8::ONE / copies.fast_max(f32x8::ONE)).collect();
    for _ in 0..sweeps {
        let mut demand: SmallVec<[f32x8; 4]> = SmallVec::from_elem(f32x8::ZERO, each.len());
        for (suits, room) in suits.iter().zip(room.iter_mut()) {
            let total = dot(suits, room);
            update(room, eights(suits).zip(&each).zip(&mut demand), |room, ((suit, &each), demand)| {
                let elsewhere = (total - suit * room * each).fast_max(f32x8::ZERO);
                let bid = suit / (elsewhere + (total * NEGLIGIBLE + TINY));
                *demand += bid;
                bid
            });
        }
        for bids in room.iter_mut() {
            update(bids, eights(copies).zip(&demand), |bid, (copies, &demand)| {
                copies / ((demand - bid).fast_max(f32x8::ZERO) + demand * ROUNDING + TINY)
            });
        }
    }
}
