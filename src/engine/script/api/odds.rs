//! Odds over hidden roles.

use super::params::Impersonal;
use super::{Api, ApiResult, Call};
use crate::deduction::odds::{Care, Chances, Odds};
use crate::script::host::Access;
use crate::world::{Eye, Sight};
use pack::Selector;
use pack::state::{SeatId, SeatSet, Str};
use std::rc::Rc;

/// Calls `read` with the odds as `me` sees them, or with the public odds if `me` is none.
pub fn with_odds<T>(c: &Call, me: Option<SeatId>, read: impl FnOnce(&Odds, Sight) -> ApiResult<T>) -> ApiResult<T> {
    me.map_or(Ok(()), |me| c.require_own_seat(Some(me)))?;
    c.see(|sight| {
        let sight = Sight { eye: me.map_or(Eye::Public, Eye::Seat), ..sight };
        let work_out = |care| c.reenter(|rules| Ok(rules.odds(sight, care)));
        let Access::Bot(_) = c.host.access.get() else {
            let odds = work_out(Care::Full)?;
            c.host.budget.look_at_clock();
            return read(&odds, sight);
        };
        let kept = &mut c.host.bot_odds.borrow_mut()[usize::from(me.is_some())];
        let odds = kept.take().map_or_else(|| work_out(Care::Quick), Ok)?;
        read(kept.insert(odds), sight)
    })?
}

fn chances(c: &Call, me: Option<SeatId>, seats: SeatSet, selector: &Rc<Selector>, proves: bool) -> ApiResult<Chances> {
    match seats.is_empty() {
        true => Ok(Chances::new()),
        false => with_odds(c, me, |odds, sight| odds.chances(sight, seats, selector, proves)),
    }
}

fn at_least(chances: &Chances, percent: i64) -> SeatSet {
    chances.iter().filter(|(_, chance)| *chance >= percent).map(|(seat, _)| *seat).collect()
}

fn likely(c: &Call, me: Option<SeatId>, seats: SeatSet, selector: &Rc<Selector>, least: i64) -> ApiResult<SeatSet> {
    Ok(at_least(&chances(c, me, seats, selector, least == 1 || least == 100)?, least))
}

fn likeliest(c: &Call, me: Option<SeatId>, seats: SeatSet, selector: &Rc<Selector>, margin: i64) -> ApiResult<SeatSet> {
    let chances = chances(c, me, seats, selector, false)?;
    Ok(at_least(&chances, chances.iter().map(|(_, chance)| *chance).max().unwrap_or(0).saturating_sub(margin)))
}

pub fn define(api: &mut Api) {
    api.section(
        "Odds",
        "Chances are whole percentages, and 0 and 100 mean certain. Without `me` they are the table's. See [odds.md](odds.md).",
    );
    api.about("How likely it is to fit, from public knowledge");
    api.add("chance(seat, selector)", |c: &Call, seat: SeatId, Impersonal(selector)| {
        Ok(chances(c, None, seat.into(), &selector, true)?[0].1)
    });
    api.about("The same, from all that `me` knows");
    api.add("me.chance(seat, selector)", |c: &Call, me: SeatId, seat: SeatId, selector: Rc<Selector>| {
        Ok(chances(c, Some(me), seat.into(), &selector, true)?[0].1)
    });
    api.about("Those whose chance is at least that");
    api.add("likely(seats, selector, percent)", |c: &Call, seats: SeatSet, Impersonal(selector), least: i64| {
        likely(c, None, seats, &selector, least)
    });
    api.add(
        "me.likely(seats, selector, percent)",
        |c: &Call, me: SeatId, seats: SeatSet, selector: Rc<Selector>, least: i64| {
            likely(c, Some(me), seats, &selector, least)
        },
    );
    api.about("Those within so many points of the highest chance among them");
    api.add("likeliest(seats, selector, margin)", |c: &Call, seats: SeatSet, Impersonal(selector), margin: i64| {
        likeliest(c, None, seats, &selector, margin)
    });
    api.add(
        "me.likeliest(seats, selector, margin)",
        |c: &Call, me: SeatId, seats: SeatSet, selector: Rc<Selector>, margin: i64| {
            likeliest(c, Some(me), seats, &selector, margin)
        },
    );
    let evidence = api.host.as_ref().map(|host| &host.content.evidence);
    let [honest, threat] =
        evidence.map(|it| [&it.honest, &it.threat].map(|it| Str::from(&it.text))).unwrap_or_default();
    api.about("The selectors `honest` and `threat` of `[deal.odds]`");
    api.add("honest()", move |_: &Call| Ok(honest.clone()));
    api.add("threat()", move |_: &Call| Ok(threat.clone()));
}
