//! The inputs to the odds. They are gathered through a `Sight`, so they hold nothing that its eye may not know.

use crate::world::Sight;
use pack::state::{
    Audience, History, Insight, Listing, PropertyIx, Report, RoleIx, SeatId, SeatSet, Shown, SideIx, Testimony,
};
use smallvec::SmallVec;
use std::{ops::Deref, rc::Rc};

/// An `Rc` that is compared by address. That is sound because a shared value is copied before it is changed.
#[derive(Clone, Debug, Default)]
pub struct ByAddress<T>(Rc<T>);

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for ByAddress<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PublicFacts {
    pub listing: ByAddress<Listing>,
    pub round: i64,
    pub last_night: i64,
    nights_come_first: bool,
    /// The spare cards come last, as seats that never lived.
    pub seats: Vec<SeatFacts>,
    /// How many of those are real.
    pub players: usize,
    pub testimony: ByAddress<Testimony>,
    pub history: ByAddress<History>,
    /// The results that everyone heard.
    pub announced: Vec<ByAddress<Report>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SeatFacts {
    /// Its role, once the game is over.
    pub known: Option<RoleIx>,
    /// The card that it is named after, which leaves out any hidden modifier.
    pub named_after: Option<RoleIx>,
    pub shown: Option<Shown>,
    pub may_be_forged: bool,
    pub is_alive: bool,
    pub died_in: Option<i64>,
    pub died_by_night: bool,
    /// One seat that accuses this one, and one that vouches for it. The rest are ignored, since they mostly repeat it.
    pub accuser: Option<SeatId>,
    pub backer: Option<SeatId>,
}

impl PublicFacts {
    pub fn gather(&mut self, sight: Sight, results: &[(Audience, Rc<Report>)]) {
        let (state, evidence) = (sight.state, &sight.content.evidence);
        let forgeable = evidence.forgery.as_ref().map_or(SeatSet::EMPTY, |(seats, _)| sight.select(seats, None));
        let voice = |property: Option<PropertyIx>, seat| (sight.get(property?, seat).seats() - seat.into()).first();
        let named_by =
            |property: Option<PropertyIx>| property.map_or(SeatSet::EMPTY, |ix| state.columns[usize::from(ix)].truthy);
        let (accused, backed) = (named_by(evidence.accused_by), named_by(evidence.vouched_by));
        self.seats.clear();
        self.seats.extend(state.seats.iter().enumerate().map(|(at, held)| {
            let seat = SeatId::new(at);
            SeatFacts {
                known: sight.knows_role(seat).then_some(held.role),
                named_after: held.copy.map(|_| sight.content.roles[held.role].face),
                shown: held.shown,
                may_be_forged: forgeable.contains(seat),
                is_alive: state.living.contains(seat),
                died_in: held.death.filter(|_| !state.living.contains(seat)).map(|death| death.round),
                died_by_night: held
                    .death
                    .is_some_and(|it| sight.content.phases.get(&it.phase).is_some_and(|it| it.secret)),
                accuser: accused.contains(seat).then(|| voice(evidence.accused_by, seat)).flatten(),
                backer: backed.contains(seat).then(|| voice(evidence.vouched_by, seat)).flatten(),
            }
        }));
        self.players = self.seats.len();
        let cards = pack::limits::SEATS.min(self.players + state.spare.len());
        self.seats.resize(cards, SeatFacts { died_in: Some(0), ..SeatFacts::default() });
        self.listing = ByAddress(state.listing.clone());
        (self.round, self.last_night) = (state.round, sight.last_night());
        (self.testimony, self.history) = (ByAddress(state.testimony.clone()), ByAddress(state.history.clone()));
        self.nights_come_first = sight.content.phases.iter().any(|phase| phase.secret && phase.new_round);
        self.announced.clear();
        self.announced.extend(results.iter().filter(|it| it.0 == Audience::Everyone).map(|it| ByAddress(it.1.clone())));
    }

    /// The nearest seat on either hand of those that lived as a round's night began.
    pub fn neighbours(&self, seat: SeatId, round: i64) -> SeatSet {
        let has_lived = |it: &SeatFacts| {
            it.died_in
                .is_none_or(|died| died > round || (died == round && (it.died_by_night || self.nights_come_first)))
        };
        let others = (1..self.seats.len()).map(|step| (seat.index() + step) % self.seats.len());
        let mut living = others.filter(|&at| has_lived(&self.seats[at])).map(SeatId::new);
        living.next().into_iter().chain(living.next_back()).collect()
    }

    /// The seat that stands for the spare card with this number.
    pub fn spare(&self, number: usize) -> Option<SeatId> {
        (self.players..self.seats.len()).nth(number.checked_sub(1)?).map(SeatId::new)
    }

    /// The roles that the graveyard shows, with none for a body that shows no role.
    pub fn graveyard(&self) -> impl Iterator<Item = Option<RoleIx>> {
        self.seats[..self.players]
            .iter()
            .filter(|seat| !seat.is_alive)
            .map(|seat| seat.shown.and_then(|shown| shown.role))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PrivateFacts {
    pub me: SeatId,
    /// They are what the seat has said of itself, and not what it knows.
    pub is_posed: bool,
    /// The card that it holds, and those of its allies if they have met.
    pub known: SmallVec<[(SeatId, RoleIx); 4]>,
    /// The side whose members it knows.
    pub met: Option<SideIx>,
    /// It has met its team, or the list has no role that only believes it is of one. A convert may have been such a role.
    pub is_no_impostor: bool,
    pub learnt: Vec<Insight>,
    pub results: SmallVec<[ByAddress<Report>; 8]>,
}

impl PrivateFacts {
    /// What a seat would know if its claim and its reports were true. None if it has made no claim.
    pub fn posed(sight: Sight, me: SeatId) -> Option<PrivateFacts> {
        let testimony = &sight.state.testimony;
        let known = [(me, sight.content.roles.position(&testimony.claim(me)?.role)?)].into_iter().collect();
        let results = testimony.reports_by(me).map(|report| ByAddress(report.clone())).collect();
        Some(PrivateFacts { me, is_posed: true, known, met: None, is_no_impostor: false, learnt: Vec::new(), results })
    }

    pub fn gather(sight: Sight, me: SeatId, results: &[(Audience, Rc<Report>)]) -> PrivateFacts {
        let seats = (0..sight.state.seats.len()).map(SeatId::new).filter(|&seat| sight.knows_role(seat));
        let heard =
            results.iter().rev().filter(|(audience, _)| *audience != Audience::Everyone && sight.hears(audience));
        let met = sight.sure_team(me);
        PrivateFacts {
            me,
            is_posed: false,
            known: seats.filter_map(|seat| Some((seat, sight.role(seat)?))).collect(),
            met,
            is_no_impostor: met.is_some() && sight.state.seat(me).side.is_none(),
            learnt: sight.state.insights.iter().filter(|insight| insight.knower == me).cloned().collect(),
            results: heard.take(pack::limits::REPORTS).map(|(_, result)| ByAddress(result.clone())).collect(),
        }
    }
}
