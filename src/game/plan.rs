//! The checked plan that games are dealt from.

use super::deal::{Constraints, Dealer};
use super::steer::set_pair;
use super::{Deal, Game, Setup};
use crate::base::{Error, Result, msg};
use crate::pack::{Category, Labelled, Mode, RoleSlot};
use crate::state::{Column, Dice, Frame, Rng, RoleIx, Seat, SeatId, State};
use crate::world::{self, Sight};
use std::rc::Rc;

/// A setup that has been checked. It deals and starts any number of games.
pub struct Plan {
    setup: Setup,
    /// The starting state, before roles are dealt and the dice are seeded.
    blank: State,
    fixed: Vec<Option<RoleIx>>,
    dealer: Option<Dealer>,
    slots: Rc<[RoleSlot]>,
    /// `slots` as the players know them.
    public_slots: Vec<RoleSlot>,
    /// For each slot, the seat whose fixed role has taken it.
    pinned: Vec<Option<SeatId>>,
}

impl Setup {
    /// Checks that a game can begin, and prepares what every deal of it shares.
    pub fn plan(&self) -> Result<Plan> {
        let (content, mode) = (&self.rules.content, self.mode()?);
        let mut blank = State {
            columns: vec![Column::default(); content.properties.len()],
            round: 1,
            orders: self.orders.clone(),
            ..State::default()
        };
        blank.frames.push(Frame::new(content.first_phase, None));
        for (option, value) in mode.into_iter().flat_map(|mode| &mode.set).chain(&self.options) {
            set_pair(Rc::make_mut(&mut blank.options), *option, value.clone());
        }
        let empty = || Plan {
            setup: self.clone(),
            blank: State::default(),
            fixed: Vec::new(),
            dealer: None,
            pinned: Vec::new(),
            slots: Rc::new([]),
            public_slots: Vec::new(),
        };
        let mut plan = Plan { blank, ..empty() };
        if let Some(cast) = mode.filter(|mode| !mode.cast.is_empty()) {
            if !self.seats.is_empty() || self.slots.is_some() || !self.include.is_empty() {
                let id = cast.id();
                return Err(Error::refused(msg!(
                    "the mode `{id}` seats its own cast: it takes no players or roles.",
                    "el modo `{id}` trae su propio reparto: no admite jugadores ni roles."
                )));
            }
            for &role in &cast.cast {
                world::add_seat(content, &mut plan.blank, role).map_err(Error::refused)?;
            }
            plan.fixed = cast.cast.iter().copied().map(Some).collect();
            plan.list_fixed_roles();
            return Ok(plan);
        }
        if self.seats.is_empty() {
            plan.setup.add_players(self.default_players()?)?;
        }
        for (at, (name, role)) in plan.setup.seats.iter().enumerate() {
            plan.fixed.push(role.map(|id| content.roles.find(Category::Role, &id)).transpose()?);
            plan.blank.seats.push(Seat::new(name.clone(), None, RoleIx::default()));
            plan.blank.present.insert(SeatId::new(at));
        }
        plan.blank.living = plan.blank.present;
        if plan.fixed.contains(&None) || plan.fixed.is_empty() {
            plan.prepare_deal(mode)?;
        } else {
            plan.list_fixed_roles();
            // Every role is fixed, so a role list that cannot be dealt is no error. If the list does fit the table, the
            // players reason from it.
            let mut listed =
                Plan { setup: plan.setup.clone(), blank: plan.blank.clone(), fixed: plan.fixed.clone(), ..empty() };
            if self.slots.is_some() && listed.prepare_deal(mode).is_ok() {
                plan.blank.listing = listed.blank.listing;
            }
        }
        Ok(plan)
    }
}

impl Plan {
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// A slot for every seat, or none if no role is dealt.
    pub fn slots(&self) -> &[RoleSlot] {
        &self.slots
    }

    /// The slots that the players reason from.
    pub fn public_slots(&self) -> &[RoleSlot] {
        &self.public_slots
    }

    fn list_fixed_roles(&mut self) {
        let content = &self.setup.rules.content;
        let slots: Vec<_> = self.fixed.iter().flatten().map(|&role| RoleSlot::exactly(role, content)).collect();
        self.blank.listing = Rc::new(Dealer::listing(content, &slots, &Constraints::default()));
    }

    fn prepare_deal(&mut self, mode: Option<&Mode>) -> Result<()> {
        let rules = self.setup.rules.clone();
        let (content, players) = (&rules.content, self.fixed.len());
        let mut slots = self.setup.role_list(players)?.slots;
        let fill = mode.and_then(|mode| mode.fill.as_ref());
        let (listed, open) = (slots.len(), self.fixed.iter().filter(|role| role.is_none()).count());
        let is_for_open_seats = fill.is_none() && listed == open;
        if listed > players || (listed < players && fill.is_none() && !is_for_open_seats) || players == 0 {
            return Err(Error::refused(msg!(
                "the list has {listed} roles, and the table {players} seats.",
                "la lista tiene {listed} roles y la mesa, {players} asientos."
            )));
        }
        if let Some(range) = mode.and_then(|mode| mode.players.as_ref()).filter(|range| players < *range.start()) {
            let least = range.start();
            return Err(Error::refused(msg!(
                "this game needs at least {least} players, not {players}.",
                "este juego necesita al menos {least} jugadores, no {players}."
            )));
        }
        slots.extend(fill.into_iter().cycle().take(players - listed).cloned());
        self.pinned = vec![None; slots.len()];
        // The public list shows a fixed or included role only if no slot of the list could have given it.
        let mut public = slots.clone();

        let fixed = self.fixed.iter().enumerate().filter_map(|(at, role)| Some((Some(SeatId::new(at)), (*role)?)));
        let included = self.setup.include.iter().map(|id| Ok((None, content.roles.find(Category::Role, id)?)));
        let mut claimed = Vec::new();
        for wanted in fixed.map(Ok).chain(included) {
            let (seat, role): (_, RoleIx) = wanted?;
            if seat.is_some() && is_for_open_seats {
                slots.push(RoleSlot::exactly(role, content));
                public.push(RoleSlot::exactly(role, content));
                self.pinned.push(seat);
                claimed.push(slots.len() - 1);
                continue;
            }
            // The role takes the narrowest slot that allows it. Failing that, it replaces a `fill` slot, or else the
            // widest slot of its side.
            let same_side =
                |slot: &RoleSlot| slot.roles.iter().any(|&other| content.roles[other].side == content.roles[role].side);
            let fit = |&at: &usize| match (slots[at].roles.contains(&role), slots[at].roles.len() as isize) {
                (true, width) => (0, 0, width),
                (false, width) => (1 + u8::from(at < listed), u8::from(!same_side(&slots[at])), -width),
            };
            let at = (0..slots.len()).rev().filter(|at| !claimed.contains(at)).min_by_key(fit);
            let at = at.ok_or_else(|| {
                Error::refused(msg!(
                    "there are more required roles than seats.",
                    "hay más roles obligados que asientos."
                ))
            })?;
            if !slots[at].roles.contains(&role) {
                public[at] = RoleSlot::exactly(role, content);
            }
            (slots[at], self.pinned[at]) = (RoleSlot::exactly(role, content), seat);
            claimed.push(at);
        }

        let listed_unique = content.unique_option.filter(|_| mode.is_none_or(|mode| mode.unique));
        let unique =
            listed_unique.map(|option| Sight::all(content, &self.blank).option(option).items()).unwrap_or_default();
        let leaders = content.sides.enumerate().filter_map(|(ix, side)| Some((ix, side.leader?)));
        let constraints = Constraints {
            unique: unique.iter().filter_map(|id| content.roles.position(id.as_str()?)).collect(),
            leaders: leaders.filter(|_| mode.is_none_or(|mode| mode.leaders)).collect(),
        };
        self.dealer = Some(Dealer::new(content, &slots, &constraints)?);
        self.blank.listing = Rc::new(Dealer::listing(content, &public, &constraints));
        (self.slots, self.public_slots) = (slots.into(), public);
        Ok(())
    }

    /// Each seat's role under a seed.
    pub fn deal(&self, seed: u64) -> Result<Vec<RoleIx>> {
        let mut drawn = Vec::new();
        if let Some(dealer) = &self.dealer {
            let mut dice = Rng::labelled(seed, "the deal");
            let by_slot = dealer.deal(&self.setup.rules.content, &mut dice)?;
            drawn
                .extend(by_slot.into_iter().zip(&self.pinned).filter(|(_, seat)| seat.is_none()).map(|(role, _)| role));
            dice.shuffle(&mut drawn);
        }
        Ok(self.fixed.iter().filter_map(|fixed| fixed.or_else(|| drawn.pop())).collect())
    }

    /// Begins a game with these roles. `traced` keeps the notes that `why` reads.
    pub fn start(&self, seed: u64, roles: &[RoleIx], traced: bool) -> Result<Game> {
        let (rules, listed, players) = (&self.setup.rules, roles.len(), self.blank.seats.len());
        if listed != players {
            return Err(Error::refused(msg!(
                "the deal has {listed} roles, and the table {players} seats.",
                "el reparto tiene {listed} roles y la mesa, {players} asientos."
            )));
        }
        let mut state = State { dice: Dice::new(seed), ..self.blank.clone() };
        state.log.traced = traced;
        state.seats.iter_mut().zip(roles).for_each(|(seat, role)| seat.role = *role);
        self.setup.rigs.iter().for_each(|(label, values)| state.dice.rig(*label, values));
        let deal = Deal {
            mode: self.setup.mode()?.map(Labelled::id),
            slots: self.slots.clone(),
            roles: roles.iter().map(|&role| rules.content.roles[role].id()).collect(),
        };
        let mut game = Game { rules: rules.clone(), state: Rc::new(state), deal: Rc::new(deal), skipped: None };
        game.begin(self.dealer.is_some())?;
        Ok(game)
    }
}
