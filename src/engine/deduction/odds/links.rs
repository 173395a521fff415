//! Evidence that ties seats together: what one seat says of others counts as far as the speaker is truthful.

use super::converts::Bearing;
use super::facts::PublicFacts;
use super::prior::Prior;
use super::teams::Sign;
use super::weights::{Mask, Rows, at_least, quarters, scale_quarters, share_of};
use pack::state::{Report, SeatId, SeatSet, Value};
use pack::{Category, Clue, Content, Labelled, ResultField, RoleSet, Says, Type, When};
use smallvec::SmallVec;
use std::ops::RangeInclusive;

/// The chance that a result is wrong with no role to tamper with it, and that an honest player misreports one.
const FLUKE: f32 = 0.002;
const MISTOLD: f32 = 0.003;
/// How much likelier an honest player is to accuse or back a seat, with no result, when that is right than when wrong.
const HUNCH: f32 = 1.4;
/// How much likelier a liar is to speak against a partner, and for one, than about anyone else.
const BETRAYAL: f32 = 0.3;
const COVER: f32 = 1.3;
/// The least prior chance given to what a result says, which limits how much one result can weigh.
const RAREST: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    Result,
    Word,
}

/// A statement of how many of `targets` have one of certain roles. Most say that at least one has.
#[derive(Clone)]
pub struct Link {
    pub kind: LinkKind,
    /// None for a result that the eye got itself, and that means the same whatever its role is.
    pub speaker: Option<End>,
    pub targets: SmallVec<[End; 1]>,
    counts: RangeInclusive<usize>,
    /// Whether it makes its targets look worse.
    pub is_against: bool,
    /// How much likelier a truthful speaker is than a liar to say it, when it is true and when it is false.
    if_true: f32,
    if_false: f32,
    /// The same for a liar who speaks of a partner.
    if_partners: f32,
    /// It holds only for some of the roles that could have had the result.
    pub is_conditional: bool,
    pub bearing: Option<Bearing>,
}

/// How the eye came by a result.
#[derive(Clone, Copy)]
pub enum Source {
    Own(SeatId),
    Speaker(SeatId),
    /// The rules announced it.
    Table,
}

/// One thing that a result says: that so many of the seats have one of the roles `said`, or else a sign about a team.
#[derive(Clone)]
pub struct Reading {
    pub seats: SeatSet,
    pub said: RoleSet,
    pub counts: RangeInclusive<usize>,
    /// The roles for which it says so, if not all that get the result.
    pub receivers: Option<RoleSet>,
    pub sign: Option<Sign>,
    /// How many threats would spoil the team.
    pub enough: usize,
}

/// One seat of a link. Its roles form four groups, or quarters: in `roles` or not, and in a team of liars or not.
#[derive(Clone)]
pub struct End {
    pub seat: SeatId,
    /// For the speaker, the truthful roles. For a target, those that it is said to have.
    pub roles: Mask,
    /// What the link has multiplied each quarter of the seat's weights by.
    pub factors: [f32; 4],
}

fn end(seat: SeatId, roles: &Mask) -> End {
    End { seat, roles: roles.clone(), factors: [1.0; 4] }
}

impl Link {
    /// The link for an accusation, or for a word in someone's favour, with no result behind it.
    pub fn word(prior: &Prior, speaker: SeatId, target: SeatId, is_against: bool) -> Link {
        let roles = &prior.roles;
        let said = if is_against { &roles.threat } else { &roles.honest };
        let if_false = 1.0 / (1.0 + (HUNCH - 1.0) * prior.share(said));
        let (speaker, targets) = (Some(end(speaker, &roles.honest)), [end(target, said)].into());
        let (if_true, if_partners) = (HUNCH * if_false, if_partners(1, is_against));
        Link {
            kind: LinkKind::Word,
            counts: 1..=1,
            speaker,
            targets,
            is_against,
            if_true,
            if_false,
            if_partners,
            is_conditional: false,
            bearing: None,
        }
    }

    /// Adds the links of a result.
    pub fn of_result(prior: &Prior, facts: &PublicFacts, source: Source, report: &Report, links: &mut Vec<Link>) {
        let (roles, results) = (&prior.roles, &prior.roles.content.evidence.results);
        let Some(at) = results.position(&report.event) else { return };
        let is_heard = matches!(source, Source::Speaker(_));
        let seat = if let Source::Own(seat) | Source::Speaker(seat) = source { Some(seat) } else { None };
        let wrong = (prior.chance_of(&results[at].misleads) + FLUKE + if is_heard { MISTOLD } else { 0.0 }).min(1.0);
        let [sources, truthful] = prior.sources(at);
        // How much of the table is expected to be such that a reading holds for it.
        let holders =
            |it: &Reading| it.receivers.as_ref().map(|own| share_of(&prior.expected, &roles.mask(own), sources));
        let mut readings = readings(&roles.content, facts, seat, report);
        readings.retain(|it| it.sign.is_none());
        // With no such role in the list, the result means what it does for the first that gets it.
        let usual =
            roles.results[at].receivers.iter().next().filter(|_| readings.iter().all(|it| holders(it) == Some(0.0)));
        readings.retain(|it| {
            holders(it) != Some(0.0) || it.receivers.as_ref().zip(usual).is_some_and(|(own, it)| own.contains(it))
        });
        let varying = || readings.iter().filter(|it| it.receivers.is_some());
        let is_fooled = results[at].false_for.iter().any(|role| prior.expected[usize::from(role)] > 0.0);
        // What players say about themselves is a claim, and is weighed as one.
        for (nth, reading) in readings.iter().filter(|it| !is_heard || (it.seats & seat.into()).is_empty()).enumerate()
        {
            let (seats, said) = (reading.seats, roles.mask(&reading.said));
            let receivers = reading.receivers.as_ref().filter(|_| varying().count() > 1);
            let share = match receivers {
                None => prior.share(&said),
                Some(_) => {
                    let weighed = varying().map(|it| holders(it).unwrap_or(0.0) * prior.share(&roles.mask(&it.said)));
                    weighed.sum::<f32>() / at_least(varying().filter_map(holders).sum(), f32::MIN_POSITIVE)
                }
            };
            let mut usual = chance_of_count(seats.iter().map(|_| share), &reading.counts, 0);
            let claim_of = |seat: Option<SeatId>| roles.content.roles.position(&facts.testimony.claim(seat?)?.role);
            match claim_of(seats.first()).filter(|_| is_heard && receivers.is_none()) {
                // Whoever contests a claim has already called its maker a liar.
                Some(role) if claim_of(seat) == Some(role) && prior.single.contains(role) => {
                    usual = share_of(&prior.expected, &roles.threat, &said)
                }
                // A report that agrees with its target's own claim weighs less, since any liar could make it.
                Some(role) => usual = usual.midpoint(usual.max(said[usize::from(role)])),
                None => {}
            }
            let is_conditional = receivers.is_some() || is_fooled;
            let believed = if is_heard { truthful } else { &roles.results[at].unfooled };
            let believed = receivers.map_or_else(
                || believed.clone(),
                |own| roles.mask(own).iter().zip(&**believed).map(|(a, b)| a * b).collect(),
            );
            let is_against =
                (share_of(&prior.expected, &roles.threat, &said) > prior.share(&said)) == (*reading.counts.start() > 0);
            let if_true = (1.0 - wrong) / usual.max(RAREST) + wrong;
            let bearing = prior.bearing_of(facts, &results[at], report.round, reading);
            let by_converts = bearing
                .filter(|it| it.is_for)
                .map_or(0.0, |it| chance_of_count(seats.iter().map(|_| it.before), &reading.counts, 0));
            links.push(Link {
                kind: LinkKind::Result,
                speaker: seat.filter(|_| is_heard || is_conditional).map(|seat| end(seat, &believed)),
                counts: reading.counts.clone(),
                targets: seats.iter().map(|seat| end(seat, &said)).collect(),
                is_against,
                if_true,
                if_false: wrong + by_converts * (if_true - wrong),
                if_partners: if is_heard && (receivers.is_none() || nth == 0) {
                    if_partners(seats.len(), is_against)
                } else {
                    1.0
                },
                is_conditional,
                bearing,
            });
        }
    }

    pub fn ends(&self) -> impl Iterator<Item = &End> {
        self.speaker.iter().chain(&self.targets)
    }

    /// The link's likelihood in one deal. `deal` gives each seat's role.
    pub fn weight_of(&self, deal: &[usize], team: &[f32]) -> f32 {
        let has = |end: &End, roles: &[f32]| roles[deal[end.seat.index()]] == 1.0;
        match &self.speaker {
            Some(speaker) if has(speaker, team) && has(&self.targets[0], team) => self.if_partners,
            Some(speaker) if !has(speaker, &speaker.roles) => 1.0,
            _ if self.counts.contains(&self.targets.iter().filter(|it| has(it, &it.roles)).count()) => self.if_true,
            _ => self.if_false,
        }
    }

    /// One step of belief propagation: rescales each of the link's seats' weights, given the weights of its other
    /// seats.
    pub fn update(&mut self, evidence: &mut Rows, room: &Rows, team: &[f32]) {
        let chances = |end: &End| {
            let sums = quarters(&evidence[end.seat.index()], &room[end.seat.index()], &end.roles, team);
            let apart: [f32; 4] = std::array::from_fn(|quarter| sums[quarter] / end.factors[quarter]);
            let total = apart.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            apart.map(|sum| sum / total)
        };
        let [loner, truthful, partner, _] = self.speaker.as_ref().map_or([0.0, 1.0, 0.0, 0.0], chances);
        let targets: SmallVec<[[f32; 4]; 3]> = self.targets.iter().map(chances).collect();
        // The chance that it is false, leaving one target out and counting `extra` in its place.
        let counts = self.counts.clone();
        let is_false = |but: usize, extra: usize| -> f32 {
            let others = targets.iter().enumerate().filter(|(at, _)| *at != but);
            1.0 - chance_of_count(others.map(|(_, target)| target[1] + target[3]), &counts, extra)
        };
        let if_partners = self.if_partners;
        let told = |is_false: f32| self.if_false * is_false + self.if_true * (1.0 - is_false);
        let mut apply = |end: &mut End, factors: [f32; 4]| {
            let most = factors.into_iter().fold(f32::MIN_POSITIVE, at_least);
            let factors = factors.map(|factor| at_least(factor / most, 1e-4));
            let change = std::array::from_fn(|quarter| factors[quarter] / end.factors[quarter]);
            scale_quarters(&mut evidence[end.seat.index()], &end.roles, team, change);
            end.factors = factors;
        };
        if let Some(speaker) = &mut self.speaker {
            let as_partner = 1.0 + (if_partners - 1.0) * (targets[0][2] + targets[0][3]);
            apply(speaker, [1.0, told(is_false(usize::MAX, 0)), as_partner, as_partner]);
        }
        for (at, target) in self.targets.iter_mut().enumerate() {
            let [misses, fits] = [0, 1].map(|extra| loner + truthful * told(is_false(at, extra)));
            apply(
                target,
                [misses + partner, fits + partner, misses + partner * if_partners, fits + partner * if_partners],
            );
        }
    }

    /// Takes back all that it has done to its seats' weights.
    pub fn undo(&self, evidence: &mut Rows, team: &[f32]) {
        for end in self.ends() {
            scale_quarters(&mut evidence[end.seat.index()], &end.roles, team, end.factors.map(f32::recip));
        }
    }
}

fn if_partners(targets: usize, is_against: bool) -> f32 {
    match (targets, is_against) {
        (1, true) => BETRAYAL,
        (1, false) => COVER,
        _ => 1.0,
    }
}

/// The chance that the number of some independent events that happen, plus `extra`, is among `counts`.
fn chance_of_count(chances: impl Iterator<Item = f32>, counts: &RangeInclusive<usize>, extra: usize) -> f32 {
    // Most results only say that there is some such seat.
    if *counts == (1..=usize::MAX) {
        return if extra > 0 { 1.0 } else { 1.0 - chances.map(|chance| 1.0 - chance).product::<f32>() };
    }
    let mut spread: SmallVec<[f32; 8]> = SmallVec::from_elem(1.0, 1);
    for chance in chances {
        spread.push(0.0);
        for count in (0..spread.len()).rev() {
            spread[count] = spread[count] * (1.0 - chance) + count.checked_sub(1).map_or(0.0, |it| spread[it] * chance);
        }
    }
    spread
        .iter()
        .enumerate()
        .filter(|(count, _)| counts.contains(&(count + extra)))
        .map(|it| it.1)
        .sum::<f32>()
        .min(1.0)
}

/// All that a result says. `receiver` is whoever got it, or says so.
pub fn readings(
    content: &Content,
    facts: &PublicFacts,
    receiver: Option<SeatId>,
    report: &Report,
) -> SmallVec<[Reading; 2]> {
    let number_in = |name| report.fields.get(name).and_then(Value::as_int).map(|it| it.max(0) as usize);
    let seats_in = |name| match number_in(name) {
        Some(number) => facts.spare(number).into(),
        None => report.fields.get(name).map_or(SeatSet::EMPTY, Value::seats),
    };
    let applies = |clue: &&Clue| match clue.when {
        When::Always => true,
        When::Flag(flag, holds) => report.fields.get(flag).is_some_and(|value| value.is_truthy() == holds),
        When::Died(seats) => seats_in(seats).iter().any(|seat| facts.seats[seat.index()].died_in == Some(report.round)),
    };
    let named = |field: &ResultField| -> RoleSet {
        let ids = report
            .fields
            .get(field.name)
            .map(|it| if let Value::List(ids) = it { ids } else { std::slice::from_ref(it) });
        if field.ty == Type::Entry(Category::Side) {
            let is_named = |side: pack::Id| ids.into_iter().flatten().any(|it| it.as_str() == Some(&side));
            return RoleSet::of(content, |_, role| is_named(content.sides[role.side].id()));
        }
        let named: RoleSet = ids.into_iter().flatten().filter_map(|id| content.roles.position(id.as_str()?)).collect();
        let modified = content.roles.enumerate().skip(content.catalog.labels(Category::Role).count());
        named.iter().chain(modified.filter(|(_, role)| named.contains(role.plain)).map(|(ix, _)| ix)).collect()
    };
    let mut readings = SmallVec::new();
    for field in content.evidence.results.get(&report.event).into_iter().flat_map(|form| &form.fields) {
        for clue in field.clues.iter().filter(applies) {
            let seats = match receiver.filter(|_| clue.about.is_empty()) {
                Some(seat) => facts.neighbours(seat, report.round),
                None => clue.about.iter().fold(SeatSet::EMPTY, |all, &name| all | seats_in(name)),
            };
            let enough = clue.enough.and_then(number_in).unwrap_or(1).max(1);
            let some = |seats, said| Reading {
                seats,
                said,
                counts: 1..=usize::MAX,
                receivers: clue.receivers.clone(),
                sign: None,
                enough,
            };
            let sign = |sign| Reading { sign: Some(sign), ..some(seats, RoleSet::default()) };
            let count = number_in(field.name).unwrap_or(0);
            match &clue.says {
                _ if seats.is_empty() => {}
                Says::Each(roles) => readings.extend(seats.iter().map(|seat| some(seat.into(), roles.clone()))),
                Says::Some(roles, _) => readings.push(some(seats, roles.clone())),
                Says::Named => readings.push(some(seats, named(field))),
                Says::Count(roles) => readings.push(Reading { counts: count..=count, ..some(seats, roles.clone()) }),
                Says::Spoiled => readings.push(sign(Sign::Spoiled { by: count, round: report.round })),
                &Says::Stand { is_for } => readings.push(sign(Sign::Stand { seats: seats_in(field.name), is_for })),
            }
        }
    }
    readings
}
