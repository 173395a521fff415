//! Claims, reports and wills.

use super::odds::with_odds;
use super::params::Impersonal;
use super::{Api, ApiResult, Call};
use crate::deduction::report_value;
use pack::state::{Audience, Report, RoleIx, SeatId, SeatSet, Testimony, Value};
use pack::{Id, Selector};
use std::rc::Rc;

/// The seat's oldest real result that it has not reported. With `is_will_enough`, one in its will counts as reported.
fn first_untold(c: &Call, me: SeatId, is_will_enough: bool) -> ApiResult<Option<Value>> {
    c.require_own_seat(Some(me))?;
    c.consult(|rules, sight| {
        let is_in = |told: &Testimony, result: &Report| told.reports_by(me).any(|it| it.is_same_occasion(result));
        let is_told =
            |it: &Report| is_in(&sight.state.testimony, it) || (is_will_enough && is_in(&sight.state.wills, it));
        rules.results_of(sight.state, me).iter().find(|result| !is_told(result)).map(|result| report_value(result))
    })
}

fn read_will(c: &Call, body: SeatId, writer: SeatId, audience: Audience) -> ApiResult<()> {
    c.change(|state| crate::deduction::testimony::read_will(state, body, writer, audience))
}

pub fn define(api: &mut Api) {
    api.section(
        "Claims",
        "For a pack with `[deal.claims]`. A result is a map of an event's fields with `event` and `round`, as `told` gives.",
    );
    api.about("The role that it claims in public, without any modifiers, or `()`");
    api.add("seat.claimed()", |c: &Call, seat: SeatId| {
        let plain = |id: Id| id.split_once('+').map_or(id, |(role, _)| role.into());
        c.see(|sight| sight.state.testimony.claim(seat).map(|claim| plain(claim.role)))
    });
    api.about("The seats whose claimed role fits");
    api.add("claimants(selector)", |c: &Call, Impersonal(selector)| {
        let content = c.content();
        let fits = |id: &str| content.roles.position(id).is_some_and(|role| selector.fits_role(role, content));
        c.see(|sight| {
            let fitting = sight.state.testimony.claims().iter().filter(|(_, claim)| fits(&claim.role));
            fitting.map(|(seat, _)| *seat).collect::<SeatSet>() & sight.state.present
        })
    });
    api.about("The card that its will claims, or `()`");
    api.add("me.claimed_in_will()", |c: &Call, me: SeatId| {
        c.require_own_seat(Some(me))?;
        c.see(|sight| sight.state.wills.claim(me).map(|claim| claim.role))
    });
    api.about("Its oldest real result that it has not reported, or `()`");
    api.add("me.unreported()", |c: &Call, me: SeatId| first_untold(c, me, false));
    api.about("The same, of those that are not in its will either");
    api.add("me.unwritten()", |c: &Call, me: SeatId| first_untold(c, me, true));
    api.about("How far the table would believe it if it claimed that role now, as a percentage");
    api.add("seat.credence(role)", |c: &Call, seat: SeatId, role: RoleIx| {
        with_odds(c, None, |odds, sight| Ok(odds.credence(sight, seat, role)))
    });
    api.about("Whether its claimed role gets results, and a night has passed since its latest report");
    api.add("seat.owes_result()", |c: &Call, seat: SeatId| {
        c.consult(|rules, sight| rules.with_oddsmaker(|maker| maker.owes_result(sight, seat)))
    });
    api.about("If that role learns of the dead, whoever was last executed, as seats. Otherwise `()`");
    api.add("seat.owed_spirit()", |c: &Call, seat: SeatId| {
        c.consult(|rules, sight| rules.with_oddsmaker(|maker| maker.owed_spirit(sight, seat)))
    });
    api.about(
        "The result that it owes, made up so that the target seems to fit. `()` if it owes none, or none would do",
    );
    api.add("seat.invent(target, selector)", |c: &Call, liar: SeatId, target: SeatId, selector: Rc<Selector>| {
        with_odds(c, None, |odds, sight| Ok(odds.invent(sight, liar, target, &selector)?.as_ref().map(report_value)))
    });
    api.about(
        "Tells everyone the claim and the results in the will of `writer`, as the body's own. That will is then empty",
    );
    api.add("body.read_will(writer)", |c: &Call, body: SeatId, writer: SeatId| {
        read_will(c, body, writer, Audience::Everyone)
    });
    api.about("The same, for one reader alone");
    api.add("body.read_will(writer, reader)", |c: &Call, body: SeatId, writer: SeatId, reader: SeatId| {
        read_will(c, body, writer, Audience::Only(reader.into()))
    });
}
