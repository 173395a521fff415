//! The checked plan that games are dealt from.

mod shuffling;

use super::deal::{Constraints, Dealer};
use super::decks::{self, Deck};
use super::steer::set_pair;
use super::{Deal, Game, Setup};
use crate::world::{self, Sight};
use pack::state::{Column, Dice, Frame, Rng, RoleIx, Seat, SeatId, State};
use pack::{Error, Labelled, Mode, Result, RoleSlot, UsualGames, limits, msg};
use std::rc::Rc;

/// A setup that has been checked. It deals and starts any number of games.
pub struct Plan {
    setup: Setup,
    /// The starting state, before roles are dealt and the dice are seeded.
    blank: State,
    fixed: Vec<Option<RoleIx>>,
    /// The lists that a deal may come from. None if no role is dealt. One with no dealer has too many variants to list.
    decks: Vec<(Deck, Option<Dealer>)>,
    /// Deals the list without its included roles. A deal keeps as close to that one as it can, so that the two compare.
    unchanged: Option<Dealer>,
    slots: Rc<[RoleSlot]>,
    /// The lists as the players know them, before any role changes them.
    public_lists: Rc<[Vec<RoleSlot>]>,
}

/// One role list, with the fixed and included roles in it.
struct Seating {
    deck: Deck,
    /// The list as it was written, and as the players know it: with the roles that none of its slots could have given.
    plain: Vec<RoleSlot>,
    public: Vec<RoleSlot>,
    /// How many such roles there are.
    misfits: usize,
}

impl Seating {
    /// Gives the card of an included role to another. Where the list had a choice, the players know that it may give that one.
    fn stand_in(&mut self, role: RoleIx, other: RoleSlot) {
        let Some(at) = self.deck.cards.iter().position(|card| card.is_taken && *card.slot.roles == [role]) else {
            return;
        };
        let rivals =
            self.public[at].roles.iter().filter(|it| self.public[at].roles.len() > 1 && **it != other.roles[0]);
        self.public[at] = RoleSlot { roles: rivals.chain(&*other.roles).copied().collect(), ..other.clone() };
        self.deck.cards[at].slot = other;
    }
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
        blank.frames.push(Frame::new(mode.and_then(|mode| mode.first_phase).unwrap_or(content.first_phase), None));
        for (option, value) in mode.into_iter().flat_map(|mode| &mode.set).chain(&self.options) {
            set_pair(Rc::make_mut(&mut blank.options), *option, value.clone());
        }
        let empty = || Plan {
            setup: self.clone(),
            blank: State::default(),
            fixed: Vec::new(),
            decks: Vec::new(),
            unchanged: None,
            slots: Rc::new([]),
            public_lists: Rc::new([]),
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
            plan.fixed.push(role.map(|id| content.find_role(&id)).transpose()?);
            plan.blank.seats.push(Seat::new(name.clone(), None, RoleIx::default()));
            plan.blank.present.insert(SeatId::new(at));
        }
        plan.blank.living = plan.blank.present;
        if plan.fixed.contains(&None) || plan.fixed.is_empty() || self.spare() > 0 {
            plan.prepare_deal(mode)?;
        } else {
            plan.list_fixed_roles();
            // Every role is fixed, so a role list that cannot be dealt is no error. If the list does fit the table, the
            // players reason from it.
            let mut listed =
                Plan { setup: plan.setup.clone(), blank: plan.blank.clone(), fixed: plan.fixed.clone(), ..empty() };
            let has_lists = || plan.setup.role_list(plan.fixed.len()).is_ok_and(|list| !list.one_of.is_empty());
            let is_listed = self.slots.is_some() || mode.is_some_and(|mode| mode.is_secret) || has_lists();
            if is_listed && listed.prepare_deal(mode).is_ok() {
                plan.blank.listing = listed.blank.listing;
            }
        }
        Ok(plan)
    }
}

impl Plan {
    /// How many games the mode asks `sim` to play, with these options.
    pub fn usual_games(&self) -> Result<Option<u64>> {
        let (rules, Some(mode)) = (&self.setup.rules, self.setup.mode()?) else { return Ok(None) };
        if let Some(UsualGames::Fixed(games)) = mode.games {
            return Ok(Some(games));
        }
        let hook = rules.content.modes.position(&mode.id()).and_then(|at| rules.hooks().usual_games[at].as_ref());
        let ask = |hook| {
            let games = rules.query(&Rc::new(self.blank.clone()), hook, &[])?.as_int();
            let games = games.and_then(|games| u64::try_from(games).ok()).filter(|it| (1..=limits::GAMES).contains(it));
            games.ok_or_else(|| {
                rules.error_in(
                    hook,
                    msg!("it must give a number from 1 to {}", "debe dar un número de 1 a {}", limits::GAMES),
                )
            })
        };
        hook.map(ask).transpose()
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// A slot for every seat and spare card, or none if no role is dealt. With several lists, it covers them all.
    pub fn slots(&self) -> &[RoleSlot] {
        &self.slots
    }

    /// The lists that the players reason from.
    pub fn public_lists(&self) -> &[Vec<RoleSlot>] {
        &self.public_lists
    }

    fn list_fixed_roles(&mut self) {
        let content = &self.setup.rules.content;
        let deck = Deck::new(self.fixed.iter().flatten().map(|&role| RoleSlot::exactly(role, content)));
        self.blank.listing = Rc::new(decks::listing(content, &[deck], &Constraints::default(), false));
    }

    fn prepare_deal(&mut self, mode: Option<&Mode>) -> Result<()> {
        let rules = self.setup.rules.clone();
        let (content, constraints) = (&rules.content, self.constraints(mode));
        let lists = self.setup.role_list(self.fixed.len())?.lists();
        let limit = limits::LISTS;
        if lists.len() > limit {
            return Err(Error::refused(msg!(
                "this set-up can give over the limit of {limit} different role lists.",
                "esta preparación puede dar más listas de roles que el límite de {limit}."
            )));
        }
        let variants = |deck: &Deck| deck.variants(content, &constraints, limit / lists.len());
        let mut seatings = lists.iter().map(|slots| self.seat_fixed_roles(slots, mode)).collect::<Result<Vec<_>>>()?;
        // Of several lists, only those that suit the fixed roles best can be drawn. The players do not know that.
        let fewest = seatings.iter().map(|it| it.misfits).min().unwrap_or(0);
        self.public_lists =
            seatings.iter().map(|it| if it.misfits == fewest { &it.public } else { &it.plain }.clone()).collect();
        seatings.retain(|it| it.misfits == fewest);
        self.slots = match &*self.public_lists {
            [_] => seatings.iter().flat_map(|it| it.deck.slots()).collect(),
            several => RoleSlot::cover(several, content).into(),
        };
        if let ([only], false) = (&seatings[..], self.setup.include.is_empty()) {
            let is_other = |role: &RoleIx| !self.setup.include.contains(&content.roles[*role].id());
            let narrowed = |slot: &RoleSlot| match slot.roles.iter().any(is_other) {
                true => RoleSlot { roles: slot.roles.iter().copied().filter(is_other).collect(), ..slot.clone() },
                false => slot.clone(),
            };
            self.unchanged = Dealer::new(content, &Vec::from_iter(only.plain.iter().map(narrowed)), &constraints).ok();
        }
        for Seating { deck, .. } in seatings {
            let listed = variants(&deck)?;
            if listed.is_empty() {
                deck.draw_variant(content, &constraints, &mut Rng::new(0))?;
                self.decks.push((deck, None));
            }
            self.decks.extend(listed.into_iter().map(|(deck, dealer)| (deck, Some(dealer))));
        }

        let mut known = Vec::new();
        for deck in self.public_lists.iter().cloned().map(Deck::new) {
            let listed = variants(&deck).unwrap_or_default();
            known.extend(listed.is_empty().then(|| deck.widened(content)));
            known.extend(listed.into_iter().map(|(deck, _)| deck));
        }
        let is_secret = mode.is_some_and(|mode| mode.is_secret);
        if is_secret {
            let roles = content.declared_roles().filter(|(_, role)| role.dealt).map(|(role, _)| role).collect();
            known =
                vec![Deck::new(vec![RoleSlot { text: String::new(), roles }; self.fixed.len() + self.setup.spare()])];
        }
        self.blank.listing = Rc::new(pack::state::Listing {
            is_secret,
            ..decks::listing(content, &known, &constraints, self.setup.spare() > 0)
        });
        Ok(())
    }

    fn constraints(&self, mode: Option<&Mode>) -> Constraints {
        let content = &self.setup.rules.content;
        let listed = content.unique_option.filter(|_| mode.is_none_or(|mode| mode.unique));
        let unique = listed.map(|option| Sight::all(content, &self.blank).option(option).items()).unwrap_or_default();
        let leaders = content.sides.enumerate().filter_map(|(ix, side)| Some((ix, side.leader?)));
        Constraints {
            unique: unique.iter().filter_map(|id| content.roles.position(id.as_str()?)).collect(),
            leaders: leaders.filter(|_| mode.is_none_or(|mode| mode.leaders)).collect(),
        }
    }

    /// Fills a list up to the table's size, and gives each fixed or included role one of its slots.
    fn seat_fixed_roles(&self, slots: &[RoleSlot], mode: Option<&Mode>) -> Result<Seating> {
        let (content, players) = (&self.setup.rules.content, self.fixed.len());
        let fill = mode.and_then(|mode| mode.fill.as_ref());
        let (listed, open) = (slots.len(), self.fixed.iter().filter(|role| role.is_none()).count());
        let (spare, cards) = (self.setup.spare(), players + self.setup.spare());
        let is_for_open_seats = fill.is_none() && listed == open + spare;
        let is_short = listed < cards && fill.is_none() && !is_for_open_seats;
        if listed > cards || is_short || players == 0 || cards > limits::SEATS {
            let problem = msg!(
                "the list has {listed} roles, and the table {players} seats.",
                "la lista tiene {listed} roles y la mesa, {players} asientos."
            );
            let more = msg!(
                "The mode takes {spare} more, as spare cards.",
                "El modo pide {spare} más, como cartas sobrantes."
            );
            return Err(Error::refused(if spare > 0 { problem.then(more) } else { problem }));
        }
        if let Some(range) = mode.and_then(|mode| mode.players.as_ref()).filter(|range| players < *range.start()) {
            let least = range.start();
            return Err(Error::refused(msg!(
                "this game needs at least {least} players, not {players}.",
                "este juego necesita al menos {least} jugadores, no {players}."
            )));
        }
        let mut deck = Deck::new(slots.iter().chain(fill.into_iter().cycle().take(cards - listed)).cloned());
        let fixed = || self.fixed.iter().enumerate().filter_map(|(at, role)| Some((Some(SeatId::new(at)), (*role)?)));
        fixed().filter(|_| is_for_open_seats).for_each(|(seat, role)| deck.add(content, role, seat));
        let mut seating = Seating { plain: deck.slots(), public: deck.slots(), deck, misfits: 0 };

        let included = self.setup.include.iter().map(|id| Ok((None, content.find_role(id)?)));
        for wanted in fixed().filter(|_| !is_for_open_seats).map(Ok).chain(included) {
            let (seat, role): (_, RoleIx) = wanted?;
            if let Some(at) = seating.deck.pin(content, role, seat, listed, spare)? {
                seating.public[at] = RoleSlot::exactly(role, content);
                seating.misfits += 1;
            }
        }
        if let Some(ids) = self.setup.stand_in {
            seating.stand_in(content.find_role(&ids[0])?, RoleSlot::exactly(content.find_role(&ids[1])?, content));
        }
        Ok(seating)
    }

    /// Whether two deals can differ in more than who has which role.
    pub fn varies(&self) -> bool {
        self.decks.len() > 1
            || self.setup.spare() > 0
            || self.decks.iter().flat_map(|(deck, _)| &deck.cards).any(|card| card.slot.roles.len() > 1)
    }

    /// Makes its games keep what scripts give to `measure`.
    pub fn keep_measurements(&mut self) {
        self.blank.log.measurements = Some(Default::default());
    }

    /// Begins a game with these roles, which the spare cards may follow. `traced` keeps the notes that `why` reads.
    pub fn start(&self, seed: u64, roles: &[RoleIx], traced: bool) -> Result<Game> {
        let mut game = self.lay_out(seed, roles, traced)?;
        game.begin(!self.decks.is_empty())?;
        Ok(game)
    }

    /// The same game before any script has run. It must [`Game::begin`] before it takes a move.
    pub fn lay_out(&self, seed: u64, roles: &[RoleIx], traced: bool) -> Result<Game> {
        let (rules, listed, players) = (&self.setup.rules, roles.len(), self.blank.seats.len());
        let spare = match roles.get(players..) {
            Some(spare) if spare.len() == self.setup.spare() => spare.to_vec(),
            Some([]) => self.left_over(seed, roles)?,
            _ => {
                return Err(Error::refused(msg!(
                    "the deal has {listed} roles, and the table {players} seats.",
                    "el reparto tiene {listed} roles y la mesa, {players} asientos."
                )));
            }
        };
        let (roles, content) = (&roles[..players], &rules.content);
        let ids = |roles: &[RoleIx]| roles.iter().map(|&role| content.roles[role].id()).collect();
        let mut state = State { dice: Dice::new(seed), spare, ..self.blank.clone() };
        state.log.traced = traced;
        state.seats.iter_mut().zip(roles).for_each(|(seat, role)| seat.role = *role);
        for (at, &role) in roles.iter().enumerate().filter(|_| content.has_beliefs) {
            let fixed = self.setup.seats.get(at).and_then(|(_, fixed)| content.named_role(&(*fixed)?));
            let settled = fixed.filter(|fixed| content.roles[role].beliefs.contains(fixed));
            state.seats[at].role = settled.unwrap_or_else(|| world::with_belief(content, &mut state, role));
        }
        self.setup.rigs.iter().for_each(|(label, values)| state.dice.rig(*label, values));
        let has_lists = self.public_lists.len() > 1;
        let deal = Deal {
            mode: self.setup.mode()?.map(Labelled::id),
            slots: self.slots.clone(),
            lists: if has_lists { self.public_lists.clone() } else { Rc::new([]) },
            is_secret: self.setup.mode()?.is_some_and(|mode| mode.is_secret),
            roles: ids(roles),
            spare: ids(&state.spare),
        };
        Ok(Game {
            rules: rules.clone(),
            state: Rc::new(state),
            deal: Rc::new(deal),
            skipped: None,
            lang: pack::Lang::En,
            ways: Rc::new([]),
        })
    }
}
