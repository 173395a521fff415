//! The role lists that a table may be dealt from: those that its mode draws among, as the roles in them change them.

use super::deal::{Constraints, Dealer};
use pack::state::{List, Listing, Rng, RoleIx, SeatId};
use pack::{Content, Error, Result, RoleSlot, limits, msg};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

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

    /// Whether a role that replaces the slot `old` could replace this card.
    fn gives_way_as(&self, old: &RoleSlot, content: &Content) -> bool {
        !self.is_taken
            && !self.is_settled
            && self.slot.roles.iter().all(|&it| old.roles.contains(&content.roles[it].plain))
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
    /// slot of its side. It leaves as many slots free as there are `spare` cards.
    pub fn pin(
        &mut self,
        content: &Content,
        role: RoleIx,
        seat: Option<SeatId>,
        listed: usize,
        spare: usize,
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
        let free = Vec::from_iter((0..self.cards.len()).rev().filter(|&at| !self.cards[at].is_taken));
        let at = free.iter().copied().min_by_key(fit).filter(|_| free.len() > spare).ok_or_else(|| {
            Error::refused(msg!("there are more required roles than seats.", "hay más roles obligados que asientos."))
        })?;
        let card = Card { seat, is_taken: true, ..Card::new(RoleSlot::exactly(role, content)) };
        Ok((!std::mem::replace(&mut self.cards[at], card).slot.roles.contains(&role)).then_some(at))
    }

    /// The decks that this one can become through roles that change the deal, each with its dealer. Those that cannot
    /// be dealt are left out, unless none can. If there are over `most`, it gives none.
    pub fn variants(&self, content: &Content, constraints: &Constraints, most: usize) -> Result<Vec<(Deck, Dealer)>> {
        // A deck only gains settled cards, so all the ways to reach it have been added up when its turn comes.
        let (mut waiting, mut settled) = (BTreeMap::from([(self.likeness(), self.clone())]), Vec::new());
        while let Some((_, deck)) = waiting.pop_first() {
            if settled.len() >= most || waiting.len() > MOST_WAITING {
                return Ok(Vec::new());
            }
            let Some(next) = deck.settle_one(content, constraints) else {
                settled.push(deck);
                continue;
            };
            for next in next {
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

    /// One of the variants by lot, for a deck that has too many to list.
    pub fn draw_variant(&self, content: &Content, constraints: &Constraints, dice: &mut Rng) -> Result<(Deck, Dealer)> {
        let mut draw = || {
            let mut deck = self.clone();
            while let Some(next) = deck.settle_one(content, constraints) {
                deck = next[draw_by_chance(next.iter(), dice)].clone();
            }
            Dealer::new(content, &deck.slots(), constraints).map(|dealer| (deck, dealer))
        };
        (1..limits::REDEALS).fold(draw(), |drawn, _| drawn.or_else(|_| draw()))
    }

    /// One deck that covers all the variants: a slot that may be replaced can also give what would replace it.
    pub fn widened(&self, content: &Content) -> Deck {
        let roles = BTreeSet::from_iter(self.cards.iter().flat_map(|card| card.slot.roles.iter().copied()));
        let mut wide = self.clone();
        for [old, new] in roles.into_iter().flat_map(|role| changes_of(role, content)) {
            for (card, _) in wide.cards.iter_mut().zip(&self.cards).filter(|(_, it)| it.gives_way_as(old, content)) {
                card.slot.roles =
                    BTreeSet::from_iter(card.slot.roles.iter().chain(&*new.roles).copied()).into_iter().collect();
            }
        }
        wide
    }

    /// What the deck can become once it is known whether one more card changes the deal. None if no card can.
    fn settle_one(&self, content: &Content, constraints: &Constraints) -> Option<Vec<Deck>> {
        let changes = |role: &RoleIx| {
            changes_of(*role, content).any(|[old, _]| self.cards.iter().any(|card| card.gives_way_as(old, content)))
        };
        let at = self.cards.iter().position(|it| !it.is_settled && it.slot.roles.iter().any(changes))?;
        let slot = &self.cards[at].slot;
        let (changers, others): (Vec<RoleIx>, Vec<RoleIx>) = slot.roles.iter().partition(|role| changes(role));
        let narrowed = |to: RoleSlot| {
            let mut deck =
                Deck { chance: self.chance * to.roles.len() as f64 / slot.roles.len() as f64, ..self.clone() };
            deck.cards[at] = Card { slot: to, is_settled: true, ..deck.cards[at].clone() };
            deck
        };
        // A second copy of a unique role could not be dealt. With no other choice, the dealer is left to say so.
        let is_spent = |role: RoleIx| {
            let is_its = |card: &Card| *card.slot.roles == [role];
            !others.is_empty() && constraints.unique.contains(&role) && self.cards.iter().any(is_its)
        };
        let changers = changers.into_iter().filter(|&role| !is_spent(role));
        let changed = changers.map(|role| narrowed(RoleSlot::exactly(role, content)).changed_by(content, role));
        let plain = (!others.is_empty()).then(|| narrowed(RoleSlot { roles: others[..].into(), ..slot.clone() }));
        Some(changed.chain(plain).collect())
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
        for [old, new] in changes_of(role, content) {
            if let Some(card) = self.cards.iter_mut().rev().find(|card| card.gives_way_as(old, content)) {
                *card = Card { is_settled: true, ..Card::new(new.clone()) };
            }
        }
        self
    }
}

/// Each slot that a role replaces when it is dealt, with the one that it brings in.
fn changes_of(role: RoleIx, content: &Content) -> impl Iterator<Item = &[RoleSlot; 2]> {
    content.roles[role].deal.iter().flat_map(|change| &change.0)
}

/// The position of one of some decks, drawn by their chances.
pub fn draw_by_chance<'a>(decks: impl ExactSizeIterator<Item = &'a Deck> + Clone, dice: &mut Rng) -> usize {
    const STEPS: usize = 1 << 30;
    let mut left = decks.clone().map(|deck| deck.chance).sum::<f64>() * dice.below(STEPS) as f64 / STEPS as f64;
    let is_drawn = |deck: &Deck| {
        left -= deck.chance;
        left < 0.0
    };
    decks.clone().position(is_drawn).unwrap_or(decks.len().saturating_sub(1))
}

/// Some decks as players can reason from them. Their slots are as players are told them, and one
/// that must give a side's leader is replaced by that role.
pub fn listing(content: &Content, decks: &[Deck], constraints: &Constraints, has_spare: bool) -> Listing {
    let (mut slots, mut lists) = (indexmap::IndexSet::<Rc<[RoleIx]>>::new(), Vec::new());
    let (total, possible) =
        (decks.iter().map(|deck| deck.chance).sum::<f64>(), Vec::from_iter(decks.iter().flat_map(Deck::slots)));
    for deck in decks {
        let mut list = List { chance: deck.chance / total, copies: Vec::new() };
        let dealt = deck.slots();
        let told = RoleSlot::as_told(&dealt, &possible, content);
        for roles in Dealer::roles_by_slot(content, &told, constraints) {
            let (at, _) = slots.insert_full(
                roles.iter().flat_map(|&role| RoleSlot::possible_beliefs(role, &dealt, has_spare, content)).collect(),
            );
            list.copies.resize(slots.len(), 0);
            list.copies[at] += 1;
        }
        lists.push(list);
    }
    lists.iter_mut().for_each(|list| list.copies.resize(slots.len(), 0));
    Listing { slots: slots.into_iter().collect(), lists, unique: constraints.unique.clone(), is_secret: false }
}
