//! The role lists that a table may be dealt from: those that its mode draws among, as the roles in them change them.

use super::deal::{Constraints, Dealer};
use pack::state::{List, Listing, RoleIx, SeatId};
use pack::{Content, Error, Result, RoleSlot, limits, msg};
use std::{collections::BTreeMap, rc::Rc};

/// The most decks that may be half settled at once. Several of them can end as one list.
const MOST_WAITING: usize = 10 * limits::LISTS;

/// One role list, with a slot for every seat.
#[derive(Clone)]
pub struct Deck {
    /// Its weight among the decks.
    pub chance: f64,
    pub cards: Vec<Card>,
}

#[derive(Clone)]
pub struct Card {
    pub slot: RoleSlot,
    /// The seat whose fixed role has taken it.
    pub seat: Option<SeatId>,
    /// A fixed or included role has taken it, so nothing else replaces it.
    pub is_taken: bool,
    /// Any change that its role makes to the deal has been made.
    is_settled: bool,
}

/// What two decks share if they give the same deals. The order of the open cards decides which a role replaces.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    settled_count: usize,
    settled: Vec<(Rc<[RoleIx]>, Option<SeatId>, bool)>,
    open: Vec<(Rc<[RoleIx]>, Option<SeatId>, bool)>,
}

impl Card {
    fn new(slot: RoleSlot) -> Card {
        Card { slot, seat: None, is_taken: false, is_settled: false }
    }
}

impl Deck {
    pub fn new(slots: impl IntoIterator<Item = RoleSlot>) -> Deck {
        Deck { chance: 1.0, cards: slots.into_iter().map(Card::new).collect() }
    }

    pub fn slots(&self) -> Vec<RoleSlot> {
        self.cards.iter().map(|card| card.slot.clone()).collect()
    }

    /// Adds a slot for a fixed role.
    pub fn add(&mut self, content: &Content, role: RoleIx, seat: Option<SeatId>) {
        self.cards.push(Card { seat, is_taken: true, ..Card::new(RoleSlot::exactly(role, content)) });
    }

    /// Puts a fixed or included role in a slot, and gives that slot's position unless it could have given the role anyway.
    ///
    /// The role takes the narrowest slot that allows it, or allows it but for its modifiers, or else one for the starter
    /// of its side, if it is `like` that. Failing that, it replaces a slot after the first `listed`, or else the widest
    /// slot of its side.
    pub fn pin(
        &mut self,
        content: &Content,
        role: RoleIx,
        seat: Option<SeatId>,
        listed: usize,
    ) -> Result<Option<usize>> {
        let (roles, wanted) = (&content.roles, &content.roles[role]);
        let starter = content.side_of(role).starter.filter(|&it| roles[wanted.plain].model == Some(it));
        let fit = |&at: &usize| {
            let (slot, width) = (&self.cards[at].slot.roles, self.cards[at].slot.roles.len() as isize);
            match slot.iter().any(|&other| roles[other].plain == wanted.plain) {
                true => (0, u8::from(!slot.contains(&role)), width),
                false if starter.is_some_and(|it| slot.contains(&it)) => (0, 2, width),
                false => {
                    (1 + u8::from(at < listed), u8::from(slot.iter().all(|&it| roles[it].side != wanted.side)), -width)
                }
            }
        };
        let at =
            (0..self.cards.len()).rev().filter(|&at| !self.cards[at].is_taken).min_by_key(fit).ok_or_else(|| {
                Error::refused(msg!(
                    "there are more required roles than seats.",
                    "hay más roles obligados que asientos."
                ))
            })?;
        let card = Card { seat, is_taken: true, ..Card::new(RoleSlot::exactly(role, content)) };
        Ok((!std::mem::replace(&mut self.cards[at], card).slot.roles.contains(&role)).then_some(at))
    }

    /// The decks that this one can become through roles that change the deal, each with its dealer.
    /// Those that cannot be dealt are left out, unless none can.
    pub fn variants(self, content: &Content, constraints: &Constraints) -> Result<Vec<(Deck, Dealer)>> {
        let changes = |role: &RoleIx| content.roles[*role].deal.is_some();
        // A deck only gains settled cards, so all the ways to reach it have been added up when its turn comes.
        let (mut waiting, mut settled) = (BTreeMap::from([(self.likeness(), self)]), Vec::new());
        while let Some((_, deck)) = waiting.pop_first() {
            if settled.len() >= limits::LISTS || waiting.len() > MOST_WAITING {
                return Err(too_many());
            }
            let Some(at) = deck.cards.iter().position(|it| !it.is_settled && it.slot.roles.iter().any(changes)) else {
                settled.push(deck);
                continue;
            };
            let slot = &deck.cards[at].slot;
            let (changers, others): (Vec<RoleIx>, Vec<RoleIx>) = slot.roles.iter().partition(|role| changes(role));
            let narrowed = |to: RoleSlot| {
                let mut deck =
                    Deck { chance: deck.chance * to.roles.len() as f64 / slot.roles.len() as f64, ..deck.clone() };
                deck.cards[at] = Card { slot: to, is_settled: true, ..deck.cards[at].clone() };
                deck
            };
            // A second copy of a unique role could not be dealt. With no other choice, the dealer is left to say so.
            let is_spent = |role: RoleIx| {
                let is_its = |card: &Card| *card.slot.roles == [role];
                !others.is_empty() && constraints.unique.contains(&role) && deck.cards.iter().any(is_its)
            };
            let changers = changers.into_iter().filter(|&role| !is_spent(role));
            let changed = changers.map(|role| narrowed(RoleSlot::exactly(role, content)).changed_by(content, role));
            let plain = (!others.is_empty()).then(|| narrowed(RoleSlot { roles: others[..].into(), ..slot.clone() }));
            for next in changed.chain(plain) {
                waiting.entry(next.likeness()).and_modify(|same| same.chance += next.chance).or_insert(next);
            }
        }
        let with_dealer = |deck: Deck| Dealer::new(content, &deck.slots(), constraints).map(|dealer| (deck, dealer));
        let (dealable, failed): (Vec<_>, Vec<_>) = settled.into_iter().map(with_dealer).partition(Result::is_ok);
        failed.into_iter().next().filter(|_| dealable.is_empty()).transpose()?;
        let mut decks: Vec<_> = dealable.into_iter().flatten().collect();
        let total: f64 = decks.iter().map(|(deck, _)| deck.chance).sum();
        decks.iter_mut().for_each(|(deck, _)| deck.chance /= total);
        Ok(decks)
    }

    fn likeness(&self) -> Likeness {
        let cards = |is_settled: bool| {
            let cards = self.cards.iter().filter(|card| card.is_settled == is_settled);
            Vec::from_iter(cards.map(|card| (card.slot.roles.clone(), card.seat, card.is_taken)))
        };
        let mut settled = cards(true);
        settled.sort();
        Likeness { settled_count: settled.len(), settled, open: cards(false) }
    }

    /// Makes a role's replacements, as far as the deck has slots to replace. A slot that a change brought in is final.
    fn changed_by(mut self, content: &Content, role: RoleIx) -> Deck {
        for [old, new] in content.roles[role].deal.iter().flat_map(|change| &change.0) {
            let is_free = |card: &&mut Card| !card.is_taken && !card.is_settled;
            let fits =
                |card: &&mut Card| card.slot.roles.iter().all(|&it| old.roles.contains(&content.roles[it].plain));
            if let Some(card) = self.cards.iter_mut().rev().filter(is_free).find(fits) {
                *card = Card { is_settled: true, ..Card::new(new.clone()) };
            }
        }
        self
    }
}

pub fn too_many() -> Error {
    let limit = limits::LISTS;
    Error::refused(msg!(
        "this set-up can give over the limit of {limit} different role lists.",
        "esta preparación puede dar más listas de roles que el límite de {limit}."
    ))
}

/// Some decks as players can reason from them: a slot that must give a side's leader is replaced by that role.
pub fn listing(content: &Content, decks: &[Deck], constraints: &Constraints) -> Listing {
    let (mut slots, mut lists) = (indexmap::IndexSet::<Rc<[RoleIx]>>::new(), Vec::new());
    let total: f64 = decks.iter().map(|deck| deck.chance).sum();
    for deck in decks {
        let mut list = List { chance: deck.chance / total, copies: Vec::new() };
        for roles in Dealer::roles_by_slot(content, &deck.slots(), constraints) {
            let (at, _) = slots.insert_full(roles);
            list.copies.resize(slots.len(), 0);
            list.copies[at] += 1;
        }
        lists.push(list);
    }
    lists.iter_mut().for_each(|list| list.copies.resize(slots.len(), 0));
    Listing { slots: slots.into_iter().collect(), lists, unique: constraints.unique.clone(), is_secret: false }
}
