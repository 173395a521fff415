//! What an eye knows of each seat's role and side, and how a seat learns more.

use super::{Eye, Sight, belief::real_team};
use pack::state::{ActionIx, Insight, Known, RoleIx, SeatId, SeatSet, SideIx, State};
use pack::{Content, Disclosure, Quirk, Selector};
use std::rc::Rc;

impl Sight<'_> {
    fn sees_all(&self) -> bool {
        self.eye == Eye::All || self.state.winners.is_some()
    }

    /// The side that a seat is on, whoever knows it.
    #[inline]
    pub fn true_side(&self, seat: SeatId) -> SideIx {
        let held = self.state.seat(seat);
        held.side.unwrap_or_else(|| self.content.roles[held.role].side)
    }

    /// Whether the eye sees a seat's card, whatever is shown for it. A card does not list hidden modifiers.
    pub fn knows_role(&self, seat: SeatId) -> bool {
        match self.eye {
            _ if self.sees_all() => true,
            Eye::Seat(me) => {
                me == seat || self.met_side(me).is_some_and(|side| Some(side) == self.conscious_side(seat))
            }
            _ => false,
        }
    }

    /// Whose knowledge one of an action's selectors is read with. A gift or a change of side may leave a team's action
    /// with a seat that has met nobody, so there `ally` means the allies that its holder knows.
    #[inline]
    pub fn eye_for(&self, seat: SeatId, action: ActionIx, selector: &Selector) -> Eye {
        let held = self.state.seat(seat);
        let is_gift = held.actions.is_some() && !self.content.roles[held.role].actions.contains(&action);
        let is_veiled =
            (is_gift || held.side.is_some()) && selector.names_allies() && !self.content.keeps(Quirk::BluntGrants);
        if is_veiled { Eye::Seat(seat) } else { Eye::All }
    }

    /// The role that the eye takes a seat to have.
    #[inline]
    pub fn role(&self, seat: SeatId) -> Option<RoleIx> {
        let held = self.state.seat(seat);
        match self.eye {
            _ if self.sees_all() => Some(held.role),
            Eye::Seat(me) if me == seat => Some(self.believed_role(seat)),
            _ if self.knows_role(seat) => Some(self.content.roles[held.role].face),
            _ => held.shown.and_then(|shown| shown.role).or_else(|| {
                self.learnt(seat).find_map(|known| if let Known::Role(role) = known { Some(*role) } else { None })
            }),
        }
    }

    /// The side that the eye takes a seat to be on.
    pub fn side(&self, seat: SeatId) -> Option<SideIx> {
        let changed = self.state.seat(seat).side.filter(|_| self.knows_role(seat));
        let learnt = || {
            let mut learnt = self.learnt(seat).filter(|_| !self.knows_role(seat));
            learnt.find_map(|known| if let Known::Side(side) = known { Some(*side) } else { None })
        };
        changed.or_else(learnt).or_else(|| self.role(seat).map(|role| self.content.roles[role].side))
    }

    /// What the eye has learnt of a seat, the latest first. It was true then, and may no longer be.
    pub fn learnt(&self, seat: SeatId) -> impl Iterator<Item = &Known> {
        let is_ours = move |it: &&Insight| it.about == seat && self.eye == Eye::Seat(it.knower);
        self.state.insights.iter().rev().filter(is_ours).map(|insight| &insight.known)
    }
}

/// Lets a seat know something of some others as they are now, in place of what it knew in the same way.
pub fn learn(content: &Content, state: &mut State, knower: SeatId, seats: SeatSet, what: Disclosure) {
    let (sight, seats) = (Sight::all(content, state), seats - knower.into());
    let face = |seat| content.roles[state.seat(seat).role].face;
    // Sorted, so that the order does not say who has which.
    let among: Rc<[RoleIx]> = std::collections::BTreeSet::from_iter(seats.iter().map(face)).into_iter().collect();
    let known = |seat| match what {
        Disclosure::Roles => Known::Role(face(seat)),
        Disclosure::Sides => Known::Side(sight.true_side(seat)),
        Disclosure::Among => Known::OneOf(among.clone()),
    };
    let news: Vec<Insight> = seats.iter().map(|about| Insight { knower, about, known: known(about) }).collect();
    let kind = |it: &Insight| (it.knower, it.about, std::mem::discriminant(&it.known));
    state.insights.retain(|old| news.iter().all(|new| kind(new) != kind(old)));
    state.insights.extend(news);
}

/// Lets a seat take the spare card at an index for a role. As in the odds, those cards follow the real seats.
pub fn learn_spare(state: &mut State, knower: SeatId, at: usize, role: RoleIx) {
    if let Some(about) = Some(state.seats.len() + at).filter(|&at| at < pack::limits::SEATS).map(SeatId::new) {
        state.insights.retain(|old| (old.knower, old.about) != (knower, about));
        state.insights.push(Insight { knower, about, known: Known::Role(role) });
    }
}

/// Changes a seat's role or side. If that takes it out of a team, it remembers who the others were.
pub(super) fn remembering_team(content: &Content, state: &mut State, seat: SeatId, change: impl FnOnce(&mut State)) {
    let team = |state: &State| state.present.filter(|it| Sight { content, state, eye: Eye::Seat(seat) }.knows_role(it));
    let before = team(state);
    change(state);
    let left = before - team(state);
    learn(content, state, seat, left, Disclosure::Roles);
    learn(content, state, seat, left.filter(|it| state.seat(it).side.is_some()), Disclosure::Sides);
}

/// Lets a seat learn what its role `knows`.
pub fn learn_by_role(content: &Content, state: &mut State, seat: SeatId) {
    for (what, selector) in &content.roles[state.seat(seat).role].knows {
        let sight = Sight::all(content, state);
        let seats = sight.select(selector, Some(seat)) - real_team(sight, seat);
        // Those who know their own kind, as Masons do, take anyone who joins them in good faith for one.
        let believers = sight.believers(selector, Some(seat)).filter(|it| !sight.is_impostor(it));
        let is_a_club = *what == Disclosure::Roles && believers.contains(seat);
        let guests = (believers - seats - seat.into()).filter(|_| is_a_club).iter();
        let taken_for = |about| Insight { knower: seat, about, known: Known::Role(sight.believed_role(about)) };
        let guests: Vec<Insight> = guests.map(taken_for).collect();
        learn(content, state, seat, seats, *what);
        state.insights.extend(guests);
    }
}
