//! Turns the facts into a weight for each seat and role, then makes the weights agree with the list and the links.

use super::certainty::{Certainty, Knowledge};
use super::converts::Conversion;
use super::facts::{PrivateFacts, PublicFacts, SeatFacts};
use super::links::{Link, Reading, Source, readings};
use super::prior::Prior;
use super::teams::Ways;
use super::weights::{Row, Rows, at_least, dot, normalize, share_of};
use super::{Care, seating};
use pack::state::{Insight, Known, RoleIx, SeatId, SeatSet};
use pack::{Disclosure, Role};
use smallvec::SmallVec;
use std::{cell::OnceCell, rc::Rc};

/// The chance that what is shown for a seat is wrong, when the pack gives no figure for the cause.
const ODD_SHOWING: f32 = 0.03;
/// The chance that a power which was used in the open is not its user's own, as when it was a gift.
const BORROWED: f32 = 0.001;
/// The tiny chance given to a role that a slot cannot deal. It keeps the odds defined when the facts contradict the
/// list.
pub const STRAY: f32 = 1e-8;
/// A bot does not refit the odds to the list just for knowing its own role if there are more than `CROWD` seats, or if
/// the public odds of that role are already above `BELIEVED`. The other seats' odds would barely move.
const CROWD: usize = 30;
const BELIEVED: f32 = 0.8;

/// Every seat's chance of having each role, as one eye sees it.
#[derive(Clone)]
pub struct Odds {
    pub(super) prior: Rc<Prior>,
    /// For each seat and role, how well the role explains all that is known of the seat.
    pub(super) evidence: Rows,
    /// For each seat and role, how available the role is, given the list and the other seats. A role's chance is
    /// proportional to `evidence` times `room`.
    pub(super) room: Rows,
    /// As `room`, for each seat and slot.
    slot_room: Rows,
    pub(super) links: Vec<Link>,
    /// For each seat and unique role, the factor applied to its weight because another seat may have the role.
    pub(super) crowding: Rows,
    pub(super) knowledge: Vec<Knowledge>,
    certainty: OnceCell<Rc<Certainty>>,
    /// Those that may have happened unseen, and the seats whose sides the eye sees.
    pub(super) conversions: Vec<Conversion>,
    pub(super) in_sight: SeatSet,
    /// What the votes have multiplied each seat's weight as a threat by.
    pub(super) leans: SmallVec<[f32; 16]>,
    /// In a game with teams: what the table has seen of them, and the ways to pick the threats by that alone.
    pub(super) table_ways: Option<Rc<(Vec<Reading>, Ways)>>,
    /// The same ways, by all that the eye knows.
    pub(super) ways: Option<Rc<Ways>>,
    /// Seats among which the eye knows how many threats there are.
    pub(super) groups: Vec<(SeatSet, usize)>,
}

/// How far [`Odds::settle`] goes.
struct Effort {
    /// How often the seats are fitted to the list, with the links updated after each time.
    turns: usize,
    /// The most steps to spend on counting seatings exactly. Beyond that they are estimated, in `sweeps` passes.
    most_work: usize,
    sweeps: usize,
}

impl Care {
    /// Private odds start from the public ones, and need less if those are near.
    fn effort(self, is_near: bool) -> Effort {
        match self {
            Care::Full => Effort { turns: 2, most_work: 500_000, sweeps: 40 },
            _ if is_near => Effort { turns: 1, most_work: 600, sweeps: 2 },
            Care::Quick => Effort { turns: 2, most_work: 600, sweeps: 3 },
        }
    }
}

impl Odds {
    pub(super) fn public(prior: &Rc<Prior>, facts: &PublicFacts, care: Care) -> Odds {
        let (roles, seats) = (&prior.roles, facts.seats.len());
        let listed = prior.seats();
        let mut odds = Odds {
            prior: prior.clone(),
            evidence: Rows::new(seats, &roles.all),
            room: Rows::new(seats, &roles.all),
            slot_room: Rows::new(listed, &prior.capacity),
            links: Vec::new(),
            crowding: Rows::new(seats, &Row::from_elem(1.0, prior.unique.len())),
            knowledge: vec![Knowledge::Nothing; seats],
            certainty: OnceCell::new(),
            conversions: Vec::new(),
            in_sight: (0..seats).map(SeatId::new).filter(|it| facts.seats[it.index()].known.is_some()).collect(),
            leans: SmallVec::from_elem(1.0, seats),
            table_ways: None,
            ways: None,
            groups: Vec::new(),
        };
        odds.hear(facts, &facts.testimony);
        for report in &facts.announced {
            Link::of_result(prior, facts, Source::Table, report, &mut odds.links);
        }
        if roles.has_teams {
            let signs = facts.announced.iter().flat_map(|report| readings(&roles.content, facts, None, report));
            let signs: Vec<Reading> = signs.filter(|it| it.sign.is_some()).collect();
            let threats = (prior.share(&roles.threat) * listed as f32).round() as usize;
            let ways = Ways::new(listed, threats, &signs, &roles.content.evidence.habits);
            odds.table_ways = Some(Rc::new((signs, ways)));
        }
        facts.seats.iter().enumerate().for_each(|(at, seat)| odds.look_at(SeatId::new(at), seat));
        for &(seat, deed) in &facts.history.open_deeds {
            let can = |role: &Role| role.actions.iter().any(|&it| roles.content.actions[it].open_deed() == Some(deed));
            let others = odds.evidence[seat.index()].iter_mut().zip(roles.content.roles.iter()).filter(|it| !can(it.1));
            others.for_each(|(weight, _)| *weight *= BORROWED);
        }
        odds.settle(&care.effort(false), &facts.history.votes, None);
        let has = |seat, role| odds.share(seat, &roles.mask(&[role].into_iter().collect()));
        odds.conversions = prior.conversions(facts, facts.last_night, has);
        odds
    }

    /// These public odds, with what one player knows besides.
    pub(super) fn private(&self, public: &PublicFacts, facts: &PrivateFacts, care: Care) -> Odds {
        let (roles, mut odds) = (&self.prior.roles, Odds { certainty: OnceCell::new(), ..self.clone() });
        // A player's own words tell them nothing.
        let own_words = odds.links.extract_if(.., |link| link.speaker.as_ref().is_some_and(|it| it.seat == facts.me));
        own_words.for_each(|link| link.undo(&mut odds.evidence, &roles.team));
        let known_links = odds.links.len();
        for report in &facts.results {
            Link::of_result(&self.prior, public, Source::Own(facts.me), report, &mut odds.links);
        }
        odds.in_sight = facts.known.iter().fold(odds.in_sight, |all, it| all | it.0.into());
        if let Some(side) = facts.met {
            // A team meets its converts.
            odds.conversions.retain(|it| roles.content.roles[it.by].side != side);
            let strangers = &roles.outside[usize::from(side)];
            for (at, (row, known)) in odds.evidence.iter_mut().zip(&mut odds.knowledge).take(public.players).enumerate()
            {
                if *known == Knowledge::Nothing && !odds.in_sight.contains(SeatId::new(at)) {
                    row.iter_mut().zip(&**strangers).for_each(|(weight, stranger)| *weight *= stranger);
                    *known = Knowledge::NotOf(side);
                }
            }
        }
        if let Some(&(_, own)) = facts.known.iter().find(|it| it.0 == facts.me) {
            facts.learnt.iter().for_each(|insight| odds.recall(insight, own));
        }
        for group in facts.learnt.chunk_by(|a, b| a.known == b.known) {
            if let Known::OneOf(held) = &group[0].known
                && held.len() == group.len()
                && !roles.has_surprises
            {
                let threats = held.iter().filter(|&&role| roles.threat[usize::from(role)] == 1.0).count();
                odds.groups.push((group.iter().map(|it| it.about).collect(), threats));
            }
        }
        for &(seat, role) in &facts.known {
            let believers = roles.claimants[usize::from(role)].iter().filter(|&&it| {
                roles.content.roles[RoleIx::from(it)].seems == role
                    && !(facts.is_no_impostor && roles.content.is_impostor(it.into()))
            });
            let alike = if seat == facts.me {
                believers.copied().collect()
            } else {
                roles.lookalikes[usize::from(role)].clone()
            };
            if public.seats[seat.index()].known.is_none() {
                odds.narrow(seat, &alike, role);
            }
        }
        odds.links[known_links..].iter_mut().for_each(|link| link.update(&mut odds.evidence, &odds.room, &roles.team));
        let is_no_news = match facts.known[..] {
            _ if !facts.learnt.is_empty() => false,
            [(me, role)] => public.seats.len() > CROWD || self.chance_of_role(me, role) > BELIEVED,
            _ => false,
        };
        if care == Care::Full || !is_no_news {
            // A lone liar knows the table to be far out.
            let claim = public.testimony.claim(facts.me).and_then(|it| roles.content.roles.position(&it.role));
            let is_near = facts.known.len() > 1 || claim.is_none_or(|claim| facts.known.contains(&(facts.me, claim)));
            odds.settle(&care.effort(is_near), &public.history.votes, Some(facts.me));
        }
        odds
    }

    pub(super) fn chance_of_role(&self, seat: SeatId, role: RoleIx) -> f32 {
        self.chance_with(&self.evidence[seat.index()], seat, role)
    }

    /// The chance that a seat with this evidence would claim a role in good faith.
    pub(super) fn chance_with(&self, evidence: &[f32], seat: SeatId, role: RoleIx) -> f32 {
        let (room, alike) = (&self.room[seat.index()], &self.prior.roles.claimants[usize::from(role)]);
        alike.iter().map(|&at| evidence[at] * room[at]).sum::<f32>() / dot(evidence, room).max(f32::MIN_POSITIVE)
    }

    /// A seat has one of these roles. If the list has none of them, it is taken to have `plain`.
    fn narrow(&mut self, seat: SeatId, alike: &[usize], plain: RoleIx) {
        let listed = || alike.iter().filter(|&&role| self.prior.expected[role] > 0.0).map(|&role| RoleIx::from(role));
        if listed().count() < 2 {
            return self.fix(seat, listed().next().unwrap_or(plain));
        }
        self.confine(seat, &listed().map(usize::from).collect::<Vec<_>>());
    }

    fn confine(&mut self, seat: SeatId, roles: &[usize]) {
        let mask = self.prior.roles.mask(&roles.iter().map(|&role| role.into()).collect());
        let row = &mut self.evidence[seat.index()];
        row.iter_mut().zip(&*mask).for_each(|(weight, fits)| *weight = at_least(*weight, STRAY) * fits);
        self.knowledge[seat.index()] = match roles {
            &[only] => Knowledge::Role(only.into()),
            _ => Knowledge::Among(mask),
        };
    }

    /// Weighs something that the holder of `own` has learnt. It is beyond doubt unless the seat may have changed since.
    fn recall(&mut self, Insight { about, known, .. }: &Insight, own: RoleIx) {
        let prior = self.prior.clone();
        let (content, all) = (&prior.roles.content, &prior.roles.content.roles);
        let mut doubt = ODD_SHOWING / prior.seats().max(1) as f32;
        let roles: Vec<usize> = match known {
            Known::Side(side) => {
                // What a role knows from the start is older than any conversion.
                for it in self.conversions.iter_mut().filter(|it| all[it.by].side == *side && all[own].knows.is_empty())
                {
                    it.learnt.insert(*about);
                    doubt += it.chance;
                }
                all.enumerate().filter(|(_, it)| it.side == *side).map(|(role, _)| role.into()).collect()
            }
            Known::Role(role) => {
                let mut clubs = all[own].knows.iter().filter(|it| it.0 == Disclosure::Roles).map(|it| &it.1);
                let club = clubs.find(|it| it.fits_role(own, content) && it.fits_role(*role, content));
                // Those who know their own kind take a false member for a real one.
                let is_guest = |&(ix, it): &(RoleIx, &Role)| {
                    it.seems == *role
                        && club.is_some_and(|club| !club.fits_role(ix, content))
                        && !content.is_impostor(ix)
                };
                let guests = all.enumerate().filter(is_guest).map(|(ix, _)| ix.into());
                prior.roles.lookalikes[usize::from(*role)].iter().copied().chain(guests).collect()
            }
            Known::OneOf(roles) => {
                roles.iter().flat_map(|&it| prior.roles.lookalikes[usize::from(it)].clone()).collect()
            }
        };
        let may_be_stale =
            prior.roles.has_surprises || roles.iter().any(|&role| prior.changeable.contains(role.into()));
        let is_left = |&role: &usize| self.evidence[about.index()][role] > 0.0;
        let left: Vec<usize> = roles.iter().copied().filter(is_left).collect();
        match left.first() {
            None => {}
            Some(&first) if !may_be_stale => self.narrow(*about, &left, first.into()),
            Some(_) => {
                let others =
                    self.evidence[about.index()].iter_mut().enumerate().filter(|(role, _)| !left.contains(role));
                others.for_each(|(_, weight)| *weight *= doubt);
            }
        }
    }

    fn fix(&mut self, seat: SeatId, role: RoleIx) {
        let row = &mut self.evidence[seat.index()];
        row.fill(0.0);
        row[usize::from(role)] = 1.0;
        self.knowledge[seat.index()] = Knowledge::Role(role);
    }

    /// Weighs what is known or shown of a seat.
    fn look_at(&mut self, seat: SeatId, facts: &SeatFacts) {
        let prior = &self.prior;
        let evidence = &prior.roles.content.evidence;
        if let Some(role) = facts.known {
            return self.fix(seat, role);
        }
        if let Some(card) = facts.named_after {
            return self.confine(seat, &prior.roles.lookalikes[usize::from(card)].clone());
        }
        if facts.died_by_night
            && !facts.is_alive
            && facts.shown.is_none_or(|it| it.role.is_none() || facts.may_be_forged)
        {
            self.evidence[seat.index()].iter_mut().zip(&prior.night_risks).for_each(|(weight, risk)| *weight *= risk);
        }
        let Some(shown) = facts.shown else { return };
        let row = &mut self.evidence[seat.index()];
        let Some(role) = shown.role else {
            for (_, roles) in evidence.shown_words.iter().filter(|(word, _)| *word == shown.word) {
                let others = row.iter_mut().enumerate().filter(|(role, _)| !roles.contains((*role).into()));
                others.for_each(|(_, weight)| *weight *= ODD_SHOWING);
            }
            return;
        };
        let forgery = evidence.forgery.as_ref().filter(|_| facts.may_be_forged);
        let may_be_stale = prior.roles.has_surprises || (facts.is_alive && prior.changeable.contains(role));
        let wrong = forgery.map_or(0.0, |(_, deceit)| prior.chance_of(deceit)) + ODD_SHOWING * f32::from(may_be_stale);
        let alike = prior.roles.lookalikes[usize::from(role)].clone();
        if wrong == 0.0 {
            return self.narrow(seat, &alike, role);
        }
        let if_false = wrong / dot(&prior.roles.all, &prior.roles.all);
        alike.iter().for_each(|&role| row[role] *= 1.0 + (1.0 - wrong).max(0.0) / if_false);
    }

    fn settle(&mut self, effort: &Effort, votes: &[[SeatId; 2]], me: Option<SeatId>) {
        let is_one_step = self.links.is_empty() && votes.is_empty() && self.prior.unique.is_empty();
        for _ in 0..if is_one_step { 1 } else { effort.turns } {
            self.share_slots(effort);
            let is_open = |link: &&mut Link| link.ends().any(|end| !self.knowledge[end.seat.index()].is_role());
            for link in self.links.iter_mut().filter(is_open) {
                link.update(&mut self.evidence, &self.room, &self.prior.roles.team);
            }
            self.share_unique_roles();
            if !votes.is_empty() {
                self.weigh_votes(votes, me);
            }
        }
    }

    /// Lowers each seat's weight for a unique role, by as much as the other seats are likely to have it.
    fn share_unique_roles(&mut self) {
        let rows = self.evidence.iter().zip(self.room.iter());
        let mut totals: Row = rows.map(|(evidence, room)| dot(evidence, room)).collect();
        for (at, role) in self.prior.unique.iter().map(|&role| usize::from(role)).enumerate() {
            let mut holds = SmallVec::<[(f32, f64); 16]>::new();
            for (seat, total) in totals.iter().enumerate() {
                let with = self.evidence[seat][role] * self.room[seat][role];
                let without = at_least(total - with, at_least(total * 1e-5, f32::MIN_POSITIVE));
                holds.push((without, f64::from(with) / (f64::from(without) * f64::from(self.crowding[seat][at]))));
            }
            let all: f64 = holds.iter().map(|(_, hold)| hold).sum();
            for (seat, (total, (without, own))) in totals.iter_mut().zip(holds).enumerate() {
                let factor = at_least((1.0 + at_least((all - own) as f32, 0.0)).recip(), 1e-5);
                let weight = &mut self.evidence[seat][role];
                *weight *= factor / std::mem::replace(&mut self.crowding[seat][at], factor);
                *total = without + *weight * self.room[seat][role];
            }
        }
    }

    /// Works out how much room the list leaves each seat for each role.
    fn share_slots(&mut self, effort: &Effort) {
        let (prior, mut suits) = (&self.prior, self.slot_room.clone());
        for (evidence, suits) in self.evidence.iter_mut().zip(suits.iter_mut()) {
            normalize(evidence);
            suits.fill(0.0);
            suits.iter_mut().zip(&prior.chances).for_each(|(suit, slot)| *suit = slot.dot(evidence) + STRAY);
            normalize(suits);
        }
        if !seating::count(&suits, &prior.lists, effort.most_work, &mut self.slot_room) {
            seating::estimate(&suits, &prior.capacity, effort.sweeps, &mut self.slot_room);
        }
        let rows = self.room.iter_mut().zip(self.slot_room.iter_mut()).zip(&self.knowledge);
        for ((room, free), _) in rows.filter(|(_, known)| !known.is_role()) {
            normalize(free);
            room.fill(STRAY);
            prior.chances.iter().zip(free).for_each(|(slot, free)| slot.add_to(room, *free));
        }
    }

    /// The chance, from 0 to 1, that a seat has one of these roles.
    pub(super) fn share(&self, seat: SeatId, roles: &[f32]) -> f32 {
        share_of(&self.evidence[seat.index()], &self.room[seat.index()], roles)
    }

    /// As [`Odds::share`], as a whole percentage. It is 0 or 100 only where what is known of the seat settles it.
    pub(super) fn rough_percent(&self, seat: SeatId, roles: &[f32]) -> i64 {
        match &self.knowledge[seat.index()] {
            Knowledge::Role(role) => 100 * roles[usize::from(*role)] as i64,
            Knowledge::Among(known) if dot(known, roles) == 0.0 => 0,
            Knowledge::Among(known) if dot(known, roles) == dot(known, known) => 100,
            _ => ((100.0 * self.share(seat, roles) + 0.5) as i64).clamp(1, 99),
        }
    }

    /// As [`Odds::rough_percent`], but also 0 or 100 where the list leaves no other answer.
    pub(super) fn percent(&self, seat: SeatId, roles: &[f32]) -> i64 {
        let rough = self.rough_percent(seat, roles);
        if rough != 1 && rough != 99 {
            return rough;
        }
        let certainty = self.certainty.get_or_init(|| Rc::new(Certainty::new(&self.prior, &self.knowledge)));
        match certainty.may_have(&self.prior, seat, |role| (roles[usize::from(role)] == 1.0) == (rough == 1)) {
            true => rough,
            false => 100 * i64::from(rough == 99),
        }
    }
}
