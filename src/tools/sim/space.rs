//! The role lists that a search may try.

use indexmap::IndexSet;
use pack::state::Rng;
use pack::{Error, Result, RoleSlot, msg};

/// A role list, as the number of copies of each of a space's slots.
pub type SlotCounts = Vec<usize>;

/// The role lists of one length that can be made from a stock of slots. Any list can be reached from any other by
/// changing one seat at a time.
#[derive(Clone)]
pub struct Space {
    stock: Vec<Stock>,
    /// Where a search begins.
    start: SlotCounts,
    /// How many seats may differ from the start.
    reach: usize,
}

#[derive(Clone)]
struct Stock {
    slot: RoleSlot,
    least: usize,
    most: usize,
}

/// What a space is made from. In each field, a slot appears once for every copy of it.
pub struct Ingredients {
    pub players: usize,
    /// What every list has.
    pub required: Vec<RoleSlot>,
    /// What a list may have.
    pub pool: Vec<RoleSlot>,
    /// What may take any number of seats.
    pub unlimited: Vec<RoleSlot>,
    /// A list to stay near, and how many of its seats may change.
    pub around: Option<(Vec<RoleSlot>, usize)>,
}

impl Space {
    pub fn new(Ingredients { players, required, pool, unlimited, around }: Ingredients) -> Result<Space> {
        let (home, reach) = around.unwrap_or((Vec::new(), players));
        let copies = |list: &[RoleSlot], slot: &RoleSlot| list.iter().filter(|other| *other == slot).count();
        let mut stock: Vec<Stock> = Vec::new();
        for slot in [&home, &pool, &required, &unlimited].into_iter().flatten() {
            if !stock.iter().any(|known| known.slot == *slot) {
                let least = copies(&required, slot);
                let listed = copies(&pool, slot).max(copies(&home, slot)).max(least);
                stock.push(Stock {
                    slot: slot.clone(),
                    least,
                    most: if unlimited.contains(slot) { players } else { listed },
                });
            }
        }
        let mut start: SlotCounts = stock.iter().map(|stock| copies(&home, &stock.slot).max(stock.least)).collect();
        let mut open = players.checked_sub(start.iter().sum()).ok_or_else(|| {
            Error::input(msg!("there are more required roles than seats.", "hay más roles obligados que asientos."))
        })?;
        for (count, stock) in start.iter_mut().zip(&stock) {
            let more = open.min(stock.most - *count);
            (*count, open) = (*count + more, open - more);
        }
        if open > 0 {
            let filled = players - open;
            return Err(Error::input(msg!(
                "--pool fills {filled} of {players} seats. Add slots, or allow copies with `*N`.",
                "--pool llena {filled} de {players} asientos. Añade puestos o permite copias con `*N`."
            )));
        }
        Ok(Space { stock, start, reach })
    }

    pub fn start(&self) -> &SlotCounts {
        &self.start
    }

    /// A list as `--roles` takes it.
    pub fn write(&self, counts: &SlotCounts) -> String {
        let seats = self.stock.iter().zip(counts).flat_map(|(stock, &count)| vec![stock.slot.clone(); count]);
        RoleSlot::write_list(&seats.collect::<Vec<_>>())
    }

    /// The changes of one seat's slot that stay in the space, as `(from, to)` indexes into `stock`.
    fn swaps(&self, counts: &SlotCounts) -> Vec<(usize, usize)> {
        let changed: usize = counts.iter().zip(&self.start).map(|(now, before)| now.saturating_sub(*before)).sum();
        let is_near = |from: usize, to: usize| {
            changed < self.reach || counts[from] > self.start[from] || counts[to] < self.start[to]
        };
        let slots = || 0..self.stock.len();
        let givers = slots().filter(|&from| counts[from] > self.stock[from].least);
        givers
            .flat_map(|from| slots().map(move |to| (from, to)))
            .filter(|&(from, to)| from != to && counts[to] < self.stock[to].most && is_near(from, to))
            .collect()
    }

    /// Every list, if there are no more than this many.
    pub fn all(&self, most: usize) -> Option<IndexSet<SlotCounts>> {
        let (mut found, mut at) = (IndexSet::from([self.start.clone()]), 0);
        while let Some(counts) = found.get_index(at).cloned() {
            found.extend(self.swaps(&counts).into_iter().map(|swap| swapped(counts.clone(), swap)));
            at += 1;
            if found.len() > most {
                return None;
            }
        }
        Some(found)
    }

    /// The list after some random changes of one seat.
    pub fn wander(&self, from: &SlotCounts, steps: usize, dice: &mut Rng) -> SlotCounts {
        (0..steps).fold(from.clone(), |counts, _| {
            let swaps = self.swaps(&counts);
            swaps.get(dice.below(swaps.len())).map_or_else(|| counts.clone(), |&swap| swapped(counts.clone(), swap))
        })
    }

    /// A list from anywhere in the space.
    pub fn draw(&self, dice: &mut Rng) -> SlotCounts {
        self.wander(&self.start, 1 + dice.below(2 * self.reach), dice)
    }
}

fn swapped(mut counts: SlotCounts, (from, to): (usize, usize)) -> SlotCounts {
    counts[from] -= 1;
    counts[to] += 1;
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slots(letters: &str) -> Vec<RoleSlot> {
        letters.chars().map(|letter| RoleSlot { text: letter.into(), roles: [].into() }).collect()
    }

    fn space(required: &str, pool: &str, unlimited: &str, around: Option<(&str, usize)>) -> Result<Space> {
        let around = around.map(|(list, reach)| (slots(list), reach));
        Space::new(Ingredients {
            players: 3,
            required: slots(required),
            pool: slots(pool),
            unlimited: slots(unlimited),
            around,
        })
    }

    fn lists(space: &Space) -> String {
        let mut lists: Vec<_> = space.all(100).unwrap().iter().map(|counts| space.write(counts)).collect();
        lists.sort();
        lists.join(", ")
    }

    #[test]
    fn a_pool_gives_every_list_within_its_copies() {
        assert_eq!(lists(&space("", "aabc", "", None).unwrap()), "a b c, a*2 b, a*2 c");
        assert_eq!(lists(&space("b", "aa", "z", None).unwrap()), "a b z, a*2 b, b z*2");
        assert!(space("", "ab", "", None).is_err());
    }

    #[test]
    fn a_search_around_a_list_changes_only_so_many_seats() {
        let space = space("", "", "z", Some(("aab", 1))).unwrap();
        assert_eq!(lists(&space), "a b z, a*2 b, a*2 z");
        let (all, mut dice) = (space.all(3).unwrap(), Rng::new(1));
        assert!((0..100).all(|_| all.contains(&space.wander(&space.draw(&mut dice), 3, &mut dice))));
        assert!(space.all(2).is_none());
    }
}
