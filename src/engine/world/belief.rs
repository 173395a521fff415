//! What players believe they are, where that is not what they are.
//!
//! Whatever a player sees, hears or is offered is worked out on [`as_believed`]. Whatever happens is worked out on the
//! true state. Three sorts of seat are mistaken: one that takes itself for another role of its side, one that does not
//! know its side, and an *impostor*, who wrongly believes that it belongs to a side whose members meet.

use super::{Sight, actions_of};
use pack::state::{RoleIx, SeatId, SeatSet, SideIx, State};
use pack::{Content, Quirk, Selector};

impl Sight<'_> {
    /// The role that a seat's own player takes it to have.
    #[inline]
    pub fn believed_role(&self, seat: SeatId) -> RoleIx {
        self.content.roles[self.state.seat(seat).role].seems
    }

    /// The side that a seat's own player takes it to be on.
    pub fn believed_side(&self, seat: SeatId) -> SideIx {
        self.state.seat(seat).side.unwrap_or_else(|| self.content.roles[self.believed_role(seat)].side)
    }

    /// The side that a seat is on, unless its player takes it to be on another.
    #[inline]
    pub fn conscious_side(&self, seat: SeatId) -> Option<SideIx> {
        let held = self.state.seat(seat);
        let role = &self.content.roles[held.role];
        held.side.or((role.seems == held.role || self.content.roles[role.seems].side == role.side).then_some(role.side))
    }

    /// The seat's side, if its members know each other and the seat knows that it is one of them.
    pub fn met_side(&self, seat: SeatId) -> Option<SideIx> {
        self.conscious_side(seat).filter(|&side| self.content.sides[side].meets)
    }

    /// An impostor is a team of one: it never meets the real team, and has no say in what that does.
    #[inline]
    pub fn is_impostor(&self, seat: SeatId) -> bool {
        let held = self.state.seat(seat);
        self.content.has_beliefs && held.side.is_none() && self.content.is_impostor(held.role)
    }

    /// The seats whose players are wrong about their own role.
    pub fn mistaken(&self) -> SeatSet {
        match !self.content.has_beliefs || self.content.keeps(Quirk::IgnoresBeliefs) {
            true => SeatSet::EMPTY,
            false => self.state.present.filter(|seat| self.believed_role(seat) != self.state.seat(seat).role),
        }
    }

    /// Who gets what is addressed to a selector. `speaker` is the seat that it comes from, if any.
    pub fn audience(&self, selector: &Selector, actor: Option<SeatId>, speaker: Option<SeatId>) -> SeatSet {
        // One who is wrong about their side has no allies to tell, on either side.
        let is_alone = actor.is_some_and(|actor| self.conscious_side(actor).is_none()) && selector.names_allies();
        let believed = as_believed(self.content, self.state, speaker)
            .filter(|_| !is_alone && !selector.names_a_secret(self.content));
        Sight::all(self.content, believed.as_ref().unwrap_or(self.state)).select(selector, actor)
    }

    /// Those of some seats who hear a line of chat. In what its players take for their team's, an impostor talks alone.
    pub fn hearers(&self, seats: SeatSet, speaker: SeatId) -> SeatSet {
        let impostors = (seats & self.mistaken()).filter(|seat| self.is_impostor(seat));
        let is_team =
            |seat| self.state.living.contains(seat) && self.believed_side(seat) == self.believed_side(speaker);
        match impostors.is_empty()
            || !self.content.phases[self.state.frame().phase].secret
            || !seats.iter().all(is_team)
        {
            true => seats,
            false if impostors.contains(speaker) => speaker.into(),
            false => seats - impostors,
        }
    }

    /// The seats whose players would each say that they fit a selector.
    pub fn believers(&self, selector: &Selector, actor: Option<SeatId>) -> SeatSet {
        let mistaken = self.mistaken();
        let would_say_so = |seat| self.audience(selector, actor, Some(seat)).contains(seat);
        (self.select(selector, actor) - mistaken) | mistaken.filter(would_say_so)
    }
}

/// The game as it would be if the players were right about themselves, or none if they are.
///
/// Only one team of each side can be real in it. It is that of `me` if `me` is an impostor, and otherwise the true one.
#[inline]
pub fn as_believed(content: &Content, state: &State, me: Option<SeatId>) -> Option<State> {
    let sight = Sight::all(content, state);
    let mistaken = Some(sight.mistaken()).filter(|seats| !seats.is_empty())?;
    let mut believed = state.clone();
    for seat in mistaken.filter(|seat| Some(seat) == me || !sight.is_impostor(seat)) {
        let held = believed.seat_mut(seat);
        (held.role, held.actions) = (sight.believed_role(seat), Some(actions_of(content, state, seat).into()));
    }
    if let Some(me) = me.filter(|&me| sight.is_impostor(me)) {
        for member in real_team(sight, me) {
            let held = believed.seat_mut(member);
            (held.role, held.side) = (state.seat(me).role, None);
        }
    }
    Some(believed)
}

/// The seats that a seat must not learn of: the team that it wrongly takes for its own, if it is an impostor.
pub fn real_team(sight: Sight, me: SeatId) -> SeatSet {
    sight.state.present.filter(|seat| sight.is_impostor(me) && sight.true_side(seat) == sight.believed_side(me))
}
