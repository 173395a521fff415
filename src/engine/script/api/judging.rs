//! How a bot judges other players, and what it remembers.

use super::odds::with_odds;
use super::params::EventId;
use super::{Api, ApiResult, Call};
use crate::deduction::odds::{Care, Odds};
use crate::deduction::{Mind, by_trust, days_talked};
use crate::script::convert::RecordList;
use crate::script::host::Access;
use crate::world::Sight;
use pack::state::{Fields, Pick, RoleIx, SeatId, SeatSet, Str, Tally, Value};
use pack::{Content, Labelled, TARGET, problem, spelling};
use rhai::{Array, Dynamic};

fn with_mind<T>(c: &Call, me: SeatId, think: impl FnOnce(Mind, Sight) -> ApiResult<T>) -> ApiResult<T> {
    if c.host.access.get() != Access::Bot(me) {
        return Err(problem!(
            "only a seat's own bot can ask this",
            "esto solo lo puede preguntar el bot de ese asiento"
        ));
    }
    let occasion = c.occasion()?;
    c.see(|sight| think(Mind::new(sight, me, occasion), sight))?
}

/// Lends the odds that a bot goes by in the open.
fn judging<T>(c: &Call, me: SeatId, judge: impl FnOnce(&Mind, &Odds) -> T) -> ApiResult<T> {
    let has_results = c.consult(|rules, sight| rules.has_secret_results(sight.state, me))?;
    with_mind(c, me, |mind, sight| match mind.poses(has_results) {
        true => Ok(judge(&mind, &*c.reenter(|rules| Ok(rules.posed_odds(sight, me, Care::Quick)))?)),
        false => with_odds(c, Some(me), |odds, _| Ok(judge(&mind, odds))),
    })
}

/// Lends the bot's suspicion of each seat, which is worked out once for each decision.
fn suspecting<T>(c: &Call, me: SeatId, read: impl FnOnce(&[f32]) -> T) -> ApiResult<T> {
    let known = c.host.suspicions.take().filter(|_| c.host.access.get() == Access::Bot(me));
    let suspicions = known.map_or_else(|| judging(c, me, |mind, odds| mind.suspicions(odds)), Ok)?;
    let answer = read(&suspicions);
    c.host.suspicions.set(Some(suspicions));
    Ok(answer)
}

fn highest(seats: SeatSet, score: impl Fn(SeatId) -> f32) -> Option<SeatId> {
    seats.iter().map(|seat| (seat, score(seat))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

/// The seats that a bot has aimed the action that it is deciding at, from some round on.
fn picked(c: &Call, me: SeatId, since: i64) -> ApiResult<SeatSet> {
    with_mind(c, me, |_, sight| {
        let action = sight.content.actions[c.occasion()?.action].id();
        let is_mine = |pick: &&Pick| pick.by == me && pick.action == action && pick.round >= since;
        Ok(sight.state.history.picks.iter().filter(is_mine).map(|pick| pick.target).collect())
    })
}

pub fn habit(content: &Content, name: &str) -> ApiResult<i64> {
    let all = content.evidence.habits.by_name();
    let found = all.iter().find(|(known, _)| *known == name).map(|(_, it)| (100.0 * it).round() as i64);
    found.ok_or_else(|| spelling::unknown(["habit", "el hábito"], name, all.map(|it| it.0)).into())
}

pub fn define(api: &mut Api) {
    api.section("Judging players", "For a `sensible_` function. [bots.md](bots.md) says how a bot judges.");
    api.about("How likely it takes the seat to be a threat, as a percentage");
    api.add("me.suspicion_of(seat)", |c: &Call, me: SeatId, seat: SeatId| {
        suspecting(c, me, |all| (100.0 * all[seat.index()]).round() as i64)
    });
    api.about("The one that it suspects most, or `()`");
    api.add("me.top_suspect_of(seats)", |c: &Call, me: SeatId, seats: SeatSet| {
        if seats.len() < 2 {
            Ok(seats.first())
        } else {
            suspecting(c, me, |all| highest(seats, |seat| all[seat.index()]))
        }
    });
    api.about("The seats as an array, the least suspect first");
    api.add("me.by_trust_in(seats)", |c: &Call, me: SeatId, seats: SeatSet| {
        suspecting(c, me, |all| by_trust(seats, all).into_iter().map(Dynamic::from).collect::<Array>())
    });
    api.about("The one whom the threats would most want gone, or `()`. A whole side picks alike");
    api.add("me.most_feared_of(seats)", |c: &Call, me: SeatId, seats: SeatSet| {
        with_mind(c, me, |mind, sight| {
            with_odds(c, None, |odds, _| {
                let partners = sight.select(&sight.content.evidence.threat, None);
                Ok(highest(seats, |seat| mind.fear_of(odds, seat, partners)))
            })
        })
    });
    api.about("How ready it is to send a team that so many threats would spoil, as a percentage");
    api.add("me.liking_for(team, enough)", |c: &Call, me: SeatId, team: SeatSet, enough: i64| {
        judging(c, me, |mind, odds| (100.0 * mind.liking_for(odds, team, enough.clamp(1, 999) as usize)) as i64)
    });
    api.about("True with that chance. It is the same all game for its whole side, for the same number `key`");
    api.add("me.side_draws(percent, key)", |c: &Call, me: SeatId, percent: i64, key: i64| {
        with_mind(c, me, |mind, _| Ok(mind.draws(percent, key)))
    });
    api.about("A number of `[deal.bots]`");
    api.add("bot_habit(name)", |c: &Call, name: Str| habit(c.content(), &name));
    api.about("How many threats the table expects among the living, rounded");
    api.add("threats_alive()", |c: &Call| {
        with_odds(c, None, |odds, sight| {
            Ok(sight.state.living.iter().map(|it| odds.threat(it)).sum::<f32>().round() as i64)
        })
    });
    api.about("2 for a role that gets results, 1 for any other power or a name that only one seat can have, and 0 for the rest or for `()`");
    api.add("role_rank(role)", |c: &Call, role: Value| {
        let role: Option<RoleIx> = role.as_str().and_then(|id| c.content().roles.position(id));
        role.map_or(Ok(0), |role| with_odds(c, None, |odds, _| Ok(odds.rank(role))))
    });
    api.about("Whether the list has room for only one seat with it");
    api.add("is_one_of_a_kind(role)", |c: &Call, role: RoleIx| with_odds(c, None, |odds, _| Ok(odds.is_single(role))));
    api.about("Whether the table expects some role that protects to be alive");
    api.add("may_be_protected()", |c: &Call| {
        with_odds(c, None, |odds, sight| Ok(odds.expects_a_protector(sight.state.living)))
    });
    api.about("On how many days the table has been able to talk");
    api.add("days_talked()", |c: &Call| c.see(days_talked));
    api.about("Whether the running phase is secret");
    api.add("is_by_night()", |c: &Call| c.see(|sight| sight.content.phases[sight.frame().phase].secret));
    define_memory(api);
}

fn define_memory(api: &mut Api) {
    api.about("Those whom it has aimed this action at, from that round on");
    api.add("me.picked_since(round)", picked);
    api.about("The targets of its own results");
    api.add("me.studied_seats()", |c: &Call, me: SeatId| {
        with_mind(c, me, |_, sight| {
            let results = c.reenter(|rules| Ok(rules.results_of(sight.state, me)))?;
            Ok(results.iter().filter_map(|it| it.fields.named(TARGET)?.as_seat()).collect::<SeatSet>())
        })
    });
    api.about("The acts that it sees of the action that it is deciding");
    api.add("same_acts()", |c: &Call| {
        let action = c.content().actions[c.occasion()?.action].id();
        c.host.knows_action.set(true);
        c.see(|sight| {
            let acts = sight.state.records.standing().filter(|it| it.action.is_some() && it.kind == action);
            RecordList(acts.filter(|act| sight.sees_record(act)).map(|act| act.id).collect())
        })
    });
    api.about("Whom its standing choice of an action that kills is aimed at, or `()`");
    api.add("intended_victim(me)", |c: &Call, me: SeatId| {
        with_mind(c, me, |_, sight| {
            let kills = |act: &&pack::state::Record| {
                let believed = act.action.map(|it| sight.content.believed_action(sight.state.seat(me).role, it));
                c.reenter(|rules| Ok(believed.and_then(|it| rules.hooks().action(it).purpose)))
                    == Ok(Some(crate::script::Purpose::Kills))
            };
            let mut own = sight.state.records.standing().filter(|act| act.by == Some(me) && sight.sees_record(act));
            Ok(own.find(kills).and_then(|act| act.target))
        })
    });
    api.about("How many open votes stand against it now");
    api.add("votes_against(seat)", |c: &Call, seat: SeatId| c.see(|sight| sight.votes_against(seat)));
    api.about("The two with the most votes, and any who tie with the second");
    api.add("tally.front_runners", |_: &Call, tally: Tally| {
        let least = tally.0.get(1).or(tally.0.first()).map_or(0, |it| it.1);
        Ok(tally.0.iter().filter(|it| it.1 >= least).map(|it| it.0).collect::<SeatSet>())
    });
    api.about("The seat that `about` in `[deal.claims]` names now, or `()`");
    api.add("seat_on_trial()", |c: &Call| c.see(|sight| sight.accused()));
    api.about("Whether everyone has had their say, so that a vote may settle the matter");
    api.add("is_last_call()", |c: &Call| Ok(c.occasion()?.is_last_call));
    api.about("Whether the table has anyone but bots");
    api.add("has_people()", |c: &Call| Ok(c.occasion()?.people.is_some()));
    api.about("An event's sentence as a text, in the table's language");
    api.add("bot_phrase(event, fields)", |c: &Call, EventId(id): EventId, fields: Fields| {
        let lang = c.occasion()?.people.unwrap_or_default();
        c.see(|sight| Str::from(sight.words(lang).event(id, &fields)))
    });
}
