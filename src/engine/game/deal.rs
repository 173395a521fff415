//! Draws a role for each slot of a list.
//!
//! Slots are filled narrowest first, each with a uniform draw among the roles that leave the rest dealable.
//! A draw that leads nowhere is taken back and its dead end remembered, so any list that can be dealt is.

use pack::state::{Rng, RoleIx, SideIx};
use pack::{Content, Error, Labelled, Result, RoleSlot, join, limits, msg};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::rc::Rc;

/// The rules that bind a deal.
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    pub unique: Vec<RoleIx>,
    /// The sides that need their leader once they have two members.
    pub leaders: Vec<(SideIx, RoleIx)>,
}

#[derive(Debug)]
pub struct Dealer {
    /// In the order they are filled, each with its position in the list.
    slots: Vec<(usize, RoleSlot)>,
    constraints: Constraints,
    /// For each leader, one past the index of the last slot that can give it.
    last_chance: Vec<usize>,
}

/// The search's state: all that the unfilled slots need to know about the filled ones.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Taken {
    filled: usize,
    unique: SmallVec<[RoleIx; 8]>,
    /// For each leader's side: how many members it has, counted up to two, and whether the leader is among them.
    sides: SmallVec<[(u8, bool); 4]>,
    /// For each pair kept apart: which half has been dealt.
    halves: SmallVec<[Option<u8>; 4]>,
}

impl Taken {
    fn owes(&self, leader: usize) -> bool {
        self.sides[leader] == (2, false)
    }

    fn debts(&self) -> usize {
        (0..self.sides.len()).filter(|&leader| self.owes(leader)).count()
    }
}

struct DealSearch<'a> {
    dealer: &'a Dealer,
    content: &'a Content,
    dice: &'a mut Rng,
    wished: &'a [RoleIx],
    roles: Vec<RoleIx>,
    dead_ends: FxHashSet<Taken>,
    tries: usize,
}

impl Dealer {
    /// Fails, naming the slots that clash, if the list cannot be dealt.
    pub fn new(content: &Content, slots: &[RoleSlot], constraints: &Constraints) -> Result<Dealer> {
        if let Some(empty) = slots.iter().find(|slot| slot.roles.is_empty()) {
            return Err(Error::refused(msg!(
                "the slot `{empty}` has no role that is ever dealt.",
                "en `{empty}` no hay ningún rol que se reparta."
            )));
        }
        let dealer = Dealer::prepare(content, slots, constraints);
        match dealer.search(content, &mut Rng::new(0), &[])? {
            Some(_) => Ok(dealer),
            None => Err(clash(content, slots, constraints)),
        }
    }

    fn prepare(content: &Content, slots: &[RoleSlot], constraints: &Constraints) -> Dealer {
        let plain = |role: &RoleIx| content.roles[*role].plain;
        let mut slots: Vec<_> = slots.iter().cloned().enumerate().collect();
        for &(side, leader) in &constraints.leaders {
            let is_of_side = |slot: &RoleSlot| slot.roles.iter().all(|&role| content.roles[role].side == side);
            let members = slots.iter().filter(|(_, slot)| is_of_side(slot)).count();
            if members >= 2
                && !slots.iter().any(|(_, slot)| slot.roles.iter().map(plain).eq([leader]))
                && let Some((_, first)) =
                    slots.iter_mut().find(|(_, slot)| is_of_side(slot) && slot.roles.contains(&leader))
            {
                *first = RoleSlot::exactly(leader, content);
            }
        }
        slots.sort_by_key(|(_, slot)| {
            (
                slot.roles.len() > 1,
                !slot.roles.iter().all(|role| constraints.unique.contains(&plain(role))),
                slot.roles.len(),
            )
        });
        let allows = |leader: RoleIx| {
            slots
                .iter()
                .rposition(|(_, slot)| slot.roles.iter().any(|role| plain(role) == leader))
                .map_or(0, |last| last + 1)
        };
        let last_chance = constraints.leaders.iter().map(|&(_, leader)| allows(leader)).collect();
        Dealer { slots, constraints: constraints.clone(), last_chance }
    }

    /// The roles that each slot can give, in no order. A slot that must give a side's leader gives only that.
    pub fn roles_by_slot(content: &Content, slots: &[RoleSlot], constraints: &Constraints) -> Vec<Rc<[RoleIx]>> {
        Dealer::prepare(content, slots, constraints).slots.into_iter().map(|(_, slot)| slot.roles).collect()
    }

    /// A role for each slot, in the list's order. A slot gives the role that is `wished` for it, if it can.
    pub fn deal(&self, content: &Content, dice: &mut Rng, wished: &[RoleIx]) -> Result<Vec<RoleIx>> {
        self.search(content, dice, wished)?.ok_or_else(too_tangled)
    }

    fn search(&self, content: &Content, dice: &mut Rng, wished: &[RoleIx]) -> Result<Option<Vec<RoleIx>>> {
        let roles = vec![RoleIx::default(); self.slots.len()];
        let mut search =
            DealSearch { dealer: self, content, dice, wished, roles, dead_ends: FxHashSet::default(), tries: 0 };
        let sides = self.constraints.leaders.iter().map(|_| (0, false)).collect();
        let start = Taken { sides, halves: content.apart.iter().map(|_| None).collect(), ..Taken::default() };
        Ok(search.fill(&start)?.then_some(search.roles))
    }

    /// The state after dealing `role` to the next slot, or none if that breaks a rule.
    fn take(&self, content: &Content, taken: &Taken, role: RoleIx) -> Option<Taken> {
        let (side_dealt, role) = (content.roles[role].side, content.roles[role].plain);
        let mut next = Taken { filled: taken.filled + 1, ..taken.clone() };
        if self.constraints.unique.contains(&role) {
            next.unique.insert(taken.unique.binary_search(&role).err()?, role);
        }
        for (at, &(side, leader)) in self.constraints.leaders.iter().enumerate() {
            if side_dealt == side {
                next.sides[at] = ((taken.sides[at].0 + 1).min(2), taken.sides[at].1 || role == leader);
            }
            if next.owes(at) && next.filled >= self.last_chance[at] {
                return None;
            }
        }
        for (pair, dealt) in content.apart.iter().zip(&mut next.halves) {
            if let Some(half) = pair.iter().position(|slot| slot.roles.contains(&role)).map(|half| half as u8)
                && *dealt.get_or_insert(half) != half
            {
                return None;
            }
        }
        Some(next)
    }
}

impl DealSearch<'_> {
    fn fill(&mut self, taken: &Taken) -> Result<bool> {
        let Some((position, slot)) = self.dealer.slots.get(taken.filled) else { return Ok(true) };
        if !self.dead_ends.is_empty() && self.dead_ends.contains(taken) {
            return Ok(false);
        }
        let mut untried: SmallVec<[RoleIx; 16]> = slot.roles.iter().copied().collect();
        // A role that would oblige a later slot to be a leader is drawn only when nothing else will do.
        let mut last_resorts = Vec::new();
        while !untried.is_empty() || !last_resorts.is_empty() {
            self.tries += 1;
            if self.tries > limits::DEAL_TRIES {
                return Err(too_tangled());
            }
            let is_last_resort = untried.is_empty();
            let role = if is_last_resort {
                last_resorts.remove(0)
            } else {
                let wish = self.wished.get(*position).and_then(|wish| untried.iter().position(|it| it == wish));
                untried.swap_remove(wish.unwrap_or_else(|| self.dice.below(untried.len())))
            };
            let Some(next) = self.dealer.take(self.content, taken, role) else { continue };
            if !is_last_resort && next.debts() > taken.debts() {
                last_resorts.push(role);
            } else if self.fill(&next)? {
                self.roles[*position] = role;
                return Ok(true);
            }
        }
        self.dead_ends.insert(taken.clone());
        Ok(false)
    }
}

fn too_tangled() -> Error {
    let limit = limits::DEAL_TRIES;
    Error::refused(msg!(
        "no deal was found within the limit of {limit} tries: too many slots compete for the same unique roles.",
        "no se halló un reparto en el límite de {limit} intentos: demasiados puestos se disputan los mismos roles únicos.",
    ))
}

/// Names a smallest part of the list that cannot be dealt, and the rule that it breaks.
fn clash(content: &Content, slots: &[RoleSlot], constraints: &Constraints) -> Error {
    let fails = |slots: &[RoleSlot], constraints: &Constraints| {
        matches!(Dealer::prepare(content, slots, constraints).search(content, &mut Rng::new(0), &[]), Ok(None))
    };
    let no_leaders = Constraints { leaders: Vec::new(), ..constraints.clone() };
    let broken = if fails(slots, &no_leaders) { &no_leaders } else { constraints };
    let mut clashing = slots.to_vec();
    for at in (0..slots.len()).rev() {
        let slot = clashing.remove(at);
        if !fails(&clashing, broken) {
            clashing.insert(at, slot);
        }
    }
    let is_wanted =
        |role: &RoleIx| clashing.iter().flat_map(|it| it.roles.iter()).any(|&it| content.roles[it].plain == *role);
    let id = |role: RoleIx| content.roles[role].id();
    let rule = if !broken.leaders.is_empty() {
        let is_there = |side: SideIx| {
            clashing.iter().flat_map(|slot| slot.roles.iter()).any(|&role| content.roles[role].side == side)
        };
        let leaders = join(broken.leaders.iter().filter(|(side, _)| is_there(*side)).map(|(_, leader)| id(*leader)));
        msg!(
            "Two or more of a side need its leader ({leaders}), and no slot can give one.",
            "Dos o más de un bando necesitan a su líder ({leaders}), y ningún puesto puede darlo."
        )
    } else if fails(&clashing, &Constraints::default()) {
        msg!("Their roles never share a game.", "Sus roles nunca comparten partida.")
    } else {
        msg!(
            "These roles are dealt at most once: {}.",
            "Estos roles salen una vez como mucho: {}.",
            join(broken.unique.iter().copied().filter(is_wanted).map(id))
        )
    };
    Error::refused(
        msg!(
            "this role list cannot be dealt. These slots clash: {}.",
            "esta lista no se puede repartir. Chocan estos puestos: {}.",
            join(&clashing)
        )
        .then(rule),
    )
}
