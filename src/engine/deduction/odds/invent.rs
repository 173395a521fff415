//! Helps a bot to lie: rates how believable a false claim would be, and invents results to go with it.

use super::facts::PublicFacts;
use super::links::{Reading, readings};
use super::model::Odds;
use super::prior::{Prior, Roles};
use super::weights::{Row, dot, share_of};
use crate::world::Sight;
use pack::state::{Fields, Report, Rng, RoleIx, SeatId, SeatSet, Value, mix};
use pack::{Labelled, Problem, ResultField, ResultForm, Says, Selector, TARGET, Type, When};
use std::rc::Rc;

/// The most candidate results that are tried.
const MOST_DRAFTS: usize = 256;
/// An invented result that the table would give less than this chance is not used: it would expose the liar.
const CREDIBLE: f32 = 0.01;
/// A claim is doubted if its role appears in less than this share of games.
const RARE: f32 = 0.1;

impl Odds {
    /// The percentage chance that the table would believe a seat's first claim, if it claimed `role`. For a role that
    /// only one seat can have, this allows for a counterclaim from its real holder.
    pub fn credence(&self, sight: Sight, seat: SeatId, role: RoleIx) -> i64 {
        let (prior, role) = (&self.prior, self.prior.gist_of(role));
        if sight.content.evidence.provable.contains(role) {
            return 0;
        }
        let mut weights = Row::from_slice(&self.evidence[seat.index()]);
        prior.weigh_claim(&mut weights, role);
        let rivals = (sight.state.living - seat.into()).iter().filter(|_| prior.single.contains(role));
        let answered: f32 = rivals.map(|rival| self.chance_of_role(rival, role)).sum();
        let familiar = (prior.expected_claimants(role) / RARE).min(1.0);
        let credence = self.chance_with(&weights, seat, role) * (1.0 - answered.min(1.0)) * familiar;
        // A role that is not `RARE` scores at least 1, so that even a liar whom nobody believes prefers it.
        ((100.0 * credence).round() as i64).max((familiar == 1.0).into())
    }

    /// Invents a result for the role that `liar` claims, for their next unreported night, chosen to make `target` seem
    /// most likely to fit `wanted`. None if there is no such night, if they have reported on the target before, or if
    /// every result would do the opposite.
    pub fn invent(
        &self,
        sight: Sight,
        liar: SeatId,
        target: SeatId,
        wanted: &Rc<Selector>,
    ) -> Result<Option<Report>, Problem> {
        let Some((form, round)) = self.prior.roles.owed_result(sight, liar) else { return Ok(None) };
        let round = if sight.state.living.contains(target) { round } else { sight.last_night() };
        let is_about_target = |report: &Rc<Report>| report.fields.named(TARGET) == Some(&Value::Seat(target));
        if sight.state.testimony.reports_by(liar).any(is_about_target) {
            return Ok(None);
        }
        let (roles, mut facts) = (&self.prior.roles, PublicFacts::default());
        facts.gather(sight, &[]);
        let (wanted, room) = (roles.fitting(sight, target, wanted)?, &self.room[target.index()]);
        let mut bystanders: Vec<SeatId> = (sight.state.living - liar.into() - target.into()).iter().collect();
        let mut dice = Rng::new(mix(round as u64, (liar.index() * 256 + target.index()) as u64));
        dice.shuffle(&mut bystanders);
        let card_in = |readings: &[Reading]| {
            readings.iter().find(|it| it.seats.iter().any(|it| it.index() >= facts.players)).cloned()
        };
        let told = sight.state.testimony.reports_by(liar).filter(|_| facts.seats.len() > facts.players);
        let told: Vec<_> = told.filter_map(|it| card_in(&readings(sight.content, &facts, Some(liar), it))).collect();

        let claimed = sight.state.testimony.claim(liar).and_then(|claim| sight.content.roles.position(&claim.role));
        let (mut best, mut highest, mut total) = (None, self.share(target, &wanted) - CREDIBLE, 0.0);
        for mut fields in drafts(&self.prior, sight, form, target) {
            pad(form, &mut fields, &bystanders);
            let report = Report { event: form.id(), round, fields };
            let mut weights = Row::from_slice(&self.evidence[target.index()]);
            let readings = readings(sight.content, &facts, Some(liar), &report);
            // What a spare card shows is drawn by the table's odds of it, and agrees with what the liar has said.
            if let Some(Reading { seats, said, .. }) = card_in(&readings) {
                let fits = seats.iter().filter(|_| told.iter().all(|it| it.seats != seats || it.said == said));
                let chance: f32 = fits.map(|card| self.share(card, &roles.mask(&said))).sum();
                total += chance;
                if (1 + dice.below(1 << 16)) as f32 * total <= (1 << 16) as f32 * chance && chance > CREDIBLE {
                    best = Some(report);
                }
                continue;
            }
            let applies = |it: &&Reading| {
                it.seats.contains(target)
                    && it.receivers.as_ref().is_none_or(|roles| claimed.is_some_and(|it| roles.contains(it)))
            };
            for Reading { seats, said, counts, .. } in readings.iter().filter(applies) {
                let (if_not, if_so) = (1.0 - *counts.start() as f32 / seats.len() as f32, f32::from(*counts.end() > 0));
                for (role, weight) in weights.iter_mut().enumerate() {
                    *weight *= if said.contains(role.into()) { if_so } else { if_not.max(0.0) };
                }
            }
            let (score, kept) = (share_of(&weights, room, &wanted), dot(&weights, room));
            if score > highest && kept > CREDIBLE * dot(&self.evidence[target.index()], room) {
                (best, highest) = (Some(report), score);
            }
        }
        Ok(best)
    }
}

impl Roles {
    /// If a seat owes a result whose target its claimed role does not pick among the living, the one last executed.
    pub fn owed_spirit(&self, sight: Sight, seat: SeatId) -> Option<SeatSet> {
        let (content, state) = (sight.content, sight.state);
        let role = content.roles.get(&state.testimony.claim(seat)?.role)?;
        let powers = role.actions.iter().map(|&it| &content.actions[it]).filter(|it| it.is_a_power());
        let picks_the_living = powers.flat_map(|it| &it.args).filter_map(|it| it.selector()).any(Selector::needs_life);
        self.owed_result(sight, seat)?.0.field(TARGET).filter(|_| !picks_the_living)?;
        let by_day =
            |seat| state.seat(seat).death.filter(|it| content.phases.get(&it.phase).is_some_and(|it| !it.secret));
        let executed = (state.present - state.living).iter().filter_map(|seat| Some((by_day(seat)?.round, seat)));
        Some(executed.max().map(|(_, seat)| seat).into())
    }

    /// The kind of result that a seat's claimed role gets, and the night after its latest report, if that night is
    /// over.
    pub fn owed_result<'a>(&self, sight: Sight<'a>, seat: SeatId) -> Option<(&'a ResultForm, i64)> {
        let testimony = &sight.state.testimony;
        let role = sight.content.roles.position(&testimony.claim(seat)?.role)?;
        let names_seats = |form: &ResultForm| {
            form.fields.iter().any(|it| matches!(it.ty, Type::Seat | Type::Seats) || !it.clues.is_empty())
        };
        let results = sight.content.evidence.results.iter().zip(&self.results);
        let own = results.filter(|(form, roles)| roles.receivers.contains(role) && names_seats(form));
        let (form, _) = own.min_by_key(|(form, _)| form.fields.iter().all(|field| field.clues.is_empty()))?;
        let round = testimony.reports_by(seat).map(|report| report.round).max().unwrap_or(0) + 1;
        (round <= sight.last_night()).then_some((form, round))
    }
}

/// Candidate fields for a result about `target`. A result with no `target` field names it in its first list of seats.
fn drafts(prior: &Prior, sight: Sight, form: &ResultForm, target: SeatId) -> Vec<Fields> {
    let content = &prior.roles.content;
    // A list such as "the seats that the Mafia visited" must stay empty in a game without that side.
    let is_moot = |field: &ResultField| {
        let is_anyone = |roles| prior.share(&prior.roles.mask(roles)) > 1.0 - CREDIBLE;
        field.clues.iter().any(|clue| matches!(&clue.says, Says::Each(roles) if is_anyone(roles)))
    };
    let mut is_named = form.field(TARGET).is_some();
    let mut drafts = vec![Fields::default()];
    for field in &form.fields {
        let mut values = match &field.ty {
            Type::Seat => vec![Value::Seat(target)],
            Type::Seats if !is_moot(field) && !std::mem::replace(&mut is_named, true) => {
                vec![Value::Seats(target.into())]
            }
            Type::Bool if form.requires(field) => vec![Value::Bool(false), Value::Bool(true)],
            _ => {
                content.readings_of(field).filter(|_| field.ty != Type::Bool).unwrap_or_else(|| vec![field.ty.blank()])
            }
        };
        values.retain(|value| sight.is_on_the_table(form, field.name, value));
        let extended = drafts.iter().flat_map(|draft| {
            values.iter().map(|value| Fields(draft.0.iter().cloned().chain([(field.name, value.clone())]).collect()))
        });
        drafts = extended.take(MOST_DRAFTS).collect();
    }
    drafts
}

/// Adds bystanders to each list of seats that names the target, until the list has its usual size.
fn pad(form: &ResultForm, fields: &mut Fields, bystanders: &[SeatId]) {
    for clue in form.fields.iter().flat_map(|field| &field.clues) {
        let applies = !matches!(clue.when, When::Flag(flag, holds) if fields.get(flag) != Some(&Value::Bool(holds)));
        let size = match clue.says {
            Says::Some(_, size) => size,
            Says::Named | Says::Count(_) => 2,
            _ => continue,
        };
        for (at, &name) in clue.about.iter().enumerate().filter(|_| applies) {
            match fields.get(name) {
                Some(&Value::Seats(named)) if !named.is_empty() && clue.about.len() == 1 => fields
                    .set(name, Value::Seats(bystanders.iter().take(size - 1).copied().collect::<SeatSet>() | named)),
                Some(Value::Seat(_) | Value::Seats(_)) if at > 0 => {
                    bystanders.get(at - 1).into_iter().for_each(|&other| fields.set(name, Value::Seat(other)))
                }
                _ => {}
            }
        }
    }
}
