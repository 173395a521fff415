//! What players believe they are, where that is not what they are.
//!
//! Whatever a player sees, hears or is offered is worked out on [`as_believed`]. Whatever happens is worked out on the
//! true state. Three sorts of seat are mistaken: one that takes itself for another role of its side, one that does not
//! know its side, and an *impostor*, who wrongly believes that it belongs to a side whose members meet.

use super::{Sight, actions_of, forget};
use pack::state::{PropertyIx, RoleIx, SeatId, SeatSet, SideIx, State};
use pack::{Atom, Content, Quirk, Selector};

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

    /// The side of which a player can be sure to know every member. One who has met nobody may be an impostor, if the
    /// list can have one.
    pub fn sure_team(&self, me: SeatId) -> Option<SideIx> {
        let (content, side) = (self.content, self.believed_side(me));
        let is_alone = || !self.state.present.iter().any(|seat| seat != me && self.knows_role(seat));
        let is_fake =
            |role: &RoleIx| content.is_impostor(*role) && content.roles[*role].seems == self.believed_role(me);
        let may_be_fake = || self.state.listing.slots.iter().any(|roles| roles.iter().any(is_fake));
        (content.sides[side].meets && !(content.has_beliefs && may_be_fake() && is_alone())).then_some(side)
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

    /// Whether a player's mistake could make them wrong about fitting a selector. If not, its audience is who fits.
    pub fn is_in_doubt(&self, selector: &Selector) -> bool {
        self.mistaken().iter().any(|seat| {
            let (role, believed) = (self.state.seat(seat).role, self.believed_role(seat));
            let differs = |atom: &Atom| match atom {
                Atom::Roles(roles) => roles.contains(role) != roles.contains(believed),
                Atom::Side(..) | Atom::Ally => self.conscious_side(seat).is_none(),
                Atom::Property(ix) | Atom::Mine(ix) | Atom::Equals(ix, _) => {
                    self.content.properties[*ix].for_role(role) != self.content.properties[*ix].for_role(believed)
                }
                _ => false,
            };
            self.is_impostor(seat) || selector.atoms().any(differs)
        })
    }

    /// Who gets what is addressed to a selector. `speaker` is the seat that it comes from, if any.
    pub fn audience(&self, selector: &Selector, actor: Option<SeatId>, speaker: Option<SeatId>) -> SeatSet {
        // One who is wrong about their side has no allies to tell, on either side.
        let is_alone = actor.is_some_and(|actor| self.conscious_side(actor).is_none()) && selector.names_allies();
        let believed = as_believed(self.content, self.state, speaker)
            .filter(|_| !is_alone && !selector.names_a_secret(self.content));
        let Some(believed) = believed else { return Sight::all(self.content, self.state).select(selector, actor) };
        // That game gives impostors, and the speaker's real team, a role that they do not believe in.
        let team = speaker.map_or(SeatSet::EMPTY, |speaker| real_team(*self, speaker));
        let is_miscast = |seat| Some(seat) != speaker && (self.is_impostor(seat) || team.contains(seat));
        let would_say_so = |seat| {
            let own = as_believed(self.content, self.state, Some(seat));
            Sight::all(self.content, own.as_ref().unwrap_or(self.state)).fits(selector, actor, seat)
        };
        Sight::all(self.content, &believed)
            .select(selector, actor)
            .filter(|seat| !is_miscast(seat) || would_say_so(seat))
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
        // What only the real team sees of the game has not happened to a team of one.
        for (ix, property) in content.properties.enumerate().filter(|(_, property)| property.on_game) {
            let sees = |state: &State| Sight::all(content, state).fits(&property.seen_by, None, me);
            if sees(&believed) && !sees(state) {
                forget(&mut believed, &[ix]);
            }
        }
    }
    Some(believed)
}

/// The seats that a seat must not learn of: the team that it wrongly takes for its own, if it is an impostor.
pub fn real_team(sight: Sight, me: SeatId) -> SeatSet {
    sight.state.present.filter(|seat| sight.is_impostor(me) && sight.true_side(seat) == sight.believed_side(me))
}

/// The properties that say which chat a seat is in: a chat action names each, or asks for it and only its holder sees it.
pub fn channels(content: &Content) -> Vec<PropertyIx> {
    let is_channel = |&ix: &PropertyIx| {
        let is_private = content.properties[ix].is_private();
        content.actions.iter().filter(|action| action.presentation.is_chat).any(|action| {
            let mut atoms = action.who.words.iter().filter(|word| !word.negated).flat_map(|word| &word.atoms);
            action.presentation.channel == Some(ix)
                || (is_private && atoms.any(|(_, atom)| matches!(atom, Atom::Property(it) if *it == ix)))
        })
    };
    content.properties.enumerate().map(|(ix, _)| ix).filter(is_channel).collect()
}
