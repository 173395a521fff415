//! Carries out the actions that the host adds: claims, reports, wills, and a bot's reason for its vote.

use crate::deduction::bots::Listener;
use crate::deduction::odds::Care;
use crate::game::{Args, Game};
use crate::world::Eye;
use pack::state::{ActionIx, Assertion, Audience, Ground, LogEntry, Reason, Remark, Report, RoleIx, SeatId, Value};
use pack::{Error, Id, Labelled, Lang, Result, Stance, TARGET, Testify, Text, join, msg};
use std::rc::Rc;

impl Game {
    /// Carries out a claim, a report, a will's entry or an argument. `args` have already been checked.
    pub(crate) fn testify(&mut self, seat: SeatId, kind: Testify, args: &[Value]) {
        let assertion = match args {
            [Value::Text(role)] => self.content().roles.get(role).map(|role| Assertion::Claim(role.id())),
            [report] => self.sight(Eye::All).report(report).map(|report| Assertion::Report(Rc::new(report))),
            _ => None,
        };
        match (kind, assertion, args) {
            (Testify::Aloud, Some(assertion), _) => crate::deduction::testimony::say(self.state_mut(), seat, assertion),
            (Testify::InWill, Some(assertion), _) => {
                crate::deduction::testimony::put_in_will(self.state_mut(), seat, assertion)
            }
            (Testify::Argue, _, [Value::Seat(about), Value::Text(word), other @ ..]) => {
                let Ok(ground) = word.parse::<Ground>() else { return };
                let claim = self.state.testimony.claim(*about).map(|claim| claim.role);
                let reason = Reason { about: *about, ground, claim, other: other.first().and_then(Value::as_seat) };
                crate::deduction::testimony::remark(self.state_mut(), Remark::Argued(seat, reason), Audience::Everyone);
            }
            _ => {}
        }
    }

    /// Has a bot say why it is about to act for or against a seat, unless someone has argued the same way about that
    /// seat in this phase. The reason comes from the public odds, so it gives no secret away.
    pub(crate) fn argue_for(
        &mut self,
        seat: SeatId,
        action: ActionIx,
        args: &[Value],
        listener: Listener,
    ) -> Result<()> {
        let (content, sight) = (self.content(), self.sight(Eye::Public));
        let Some(is_against) = content.actions[action].stance.map(|stance| stance == Stance::Against) else {
            return Ok(());
        };
        let about = args.first().and_then(Value::as_seat).or_else(|| sight.accused()).filter(|&about| about != seat);
        let Some(about) = about.filter(|&about| !self.has_been_argued(about, is_against)) else { return Ok(()) };
        self.argue(seat, about, is_against, listener)
    }

    /// Has a bot that stands accused make its own case, once in a round.
    pub(crate) fn plead(&mut self, seat: SeatId, listener: Listener) -> Result<()> {
        let accused = self.content().evidence.accused.as_ref();
        if !accused.is_some_and(|accused| self.sight(Eye::Public).fits(accused, None, seat)) {
            return Ok(());
        }
        let is_this_round = |it: &&LogEntry| !matches!(it, LogEntry::Phase { round, .. } if *round != self.state.round);
        let is_plea = |remark: &Remark| matches!(remark, Remark::Argued(by, it) if *by == seat && it.about == seat);
        let this_round = self.state.log.newest_first().take_while(is_this_round);
        let has_pleaded =
            this_round.into_iter().any(|entry| matches!(entry, LogEntry::Remark(remark, _) if is_plea(remark)));
        if has_pleaded { Ok(()) } else { self.argue(seat, seat, false, listener) }
    }

    fn argue(&mut self, seat: SeatId, about: SeatId, is_against: bool, listener: Listener) -> Result<()> {
        let (content, sight) = (self.content(), self.sight(Eye::Public));
        let own = self.actions_of(seat).iter().copied();
        let argue =
            own.rev().find(|&ix| content.actions[ix].testify == Some(Testify::Argue) && self.is_of_this_phase(ix));
        let Some(argue) = argue else { return Ok(()) };
        if self.rules.obstacle(&self.state, seat, argue)?.is_some() {
            return Ok(());
        }
        let odds = self.rules.odds(sight, Care::Quick);
        let claimed = self.state.testimony.claim(about).and_then(|claim| content.roles.position(&claim.role));
        let rival = claimed.map(|role| odds.against_claim(sight, about, role)).filter(|(_, other)| other.is_some());
        // A bot does not cite its own bare word, or agree with what was said about it.
        let is_odd = |it: &Reason| it.other == Some(seat) && (it.is_hearsay() || it.ground == Ground::BorneOut);
        let is_apt = |it: &Reason| it.ground.is_against() == is_against && !is_odd(it);
        let is_on_me = |report: &Rc<Report>| report.fields.named(TARGET) == Some(&Value::Seat(seat));
        let others_have_claimed = || self.state.testimony.claims().len() * 2 > self.state.living.len();
        let (ground, other) = match odds.reasons(sight, about).into_iter().find(is_apt) {
            Some(reason) => (reason.ground, reason.other),
            None if !is_against && rival.is_none() && claimed.is_some_and(|role| self.is_listed(role)) => {
                (Ground::Fits, None)
            }
            None if !is_against => (Ground::NoCase, None),
            None if self.state.testimony.reports_by(about).any(is_on_me) => (Ground::Disproved, Some(seat)),
            None if self.state.testimony.claim(about).is_none() && others_have_claimed() => (Ground::Silent, None),
            None if self.state.testimony.claims().is_empty() => (Ground::Hunch, None),
            None => rival.unwrap_or((Ground::Elimination, None)),
        };
        let args: Args =
            [Value::Seat(about), Value::Text(ground.word().into())].into_iter().chain(other.map(Value::Seat)).collect();
        self.take(seat, argue, args, listener)
    }

    fn has_been_argued(&self, about: SeatId, is_against: bool) -> bool {
        let mut this_phase = self.state.log.newest_first().take_while(|entry| !matches!(entry, LogEntry::Phase { .. }));
        this_phase.any(|entry| {
            matches!(entry, LogEntry::Remark(remark, _)
                if matches!(**remark, Remark::Argued(_, it) if it.about == about && it.ground.is_against() == is_against))
        })
    }

    /// Whether a seat that was dealt from the list could claim this role in good faith.
    fn is_listed(&self, claim: RoleIx) -> bool {
        let mut listed = self.state.listing.slots.iter().flat_map(|roles| roles.iter());
        listed.any(|&role| self.content().would_claim(role, claim) && self.content().roles[claim].face == claim)
    }

    /// Puts the truth first in a menu of roles to claim, then the lies that the table could believe. Of the modified
    /// roles, only those stay.
    pub(crate) fn order_claims(&self, seat: SeatId, roles: &mut Vec<Value>) {
        let (content, own) = (self.content(), self.sight(Eye::All).believed_role(seat));
        let rank = |id: &Value| {
            let role = content.roles.position(id.as_str()?)?;
            let rank = (role != own, !self.is_listed(role), !content.evidence.honest.fits_role(role, content));
            (content.roles[role].modifiers.is_empty() || !rank.0 || !rank.1).then_some(rank)
        };
        let mut ranked: Vec<_> = roles.drain(..).filter_map(|id| Some((rank(&id)?, id))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        roles.extend(ranked.into_iter().map(|(_, id)| id));
    }

    /// Turns the error for an unknown role into a refusal that lists those of this game.
    pub fn refuse_claim(&self, unknown: Error) -> Error {
        let listed = || self.content().roles.enumerate().filter(|(role, _)| self.is_listed(*role));
        let name = |id: Id, name: &str, lang: Lang| lang.pick(id.to_string(), name.to_owned());
        let Text { en, es, .. } =
            Text::each(|lang| join(listed().map(|(_, role)| name(role.id(), role.name(lang), lang))));
        let legal = msg!(
            "Any role of the pack can be claimed. This game's list has: {en}.",
            "Se puede declarar cualquier rol del paquete. La lista de esta partida tiene: {es}."
        );
        Error::refused(unknown.text().clone().then(legal))
    }
}
