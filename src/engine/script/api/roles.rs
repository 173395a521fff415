//! What sets a seat apart from its role: its side, its actions, and what it knows.

use super::params::{AnyAction, Who};
use super::{Api, ApiResult, Call, seats};
use crate::world::{self, Eye};
use pack::state::{ActionIx, Change, RoleIx, SeatId, SideIx, State};
use pack::{ActionQuery, Disclosure, Labelled, problem};
use std::rc::Rc;

pub fn define(api: &mut Api) {
    api.section("Beyond its role", "`change_role` takes back what was granted or revoked. See [roles.md](roles.md).");
    api.about("Its role with the modifiers that are not hidden, `\"cop+one-shot\"`, for a sentence or `change_role`");
    api.add("seat.card()", |c: &Call, seat: SeatId| {
        c.see(|sight| sight.role(seat).map(|role| sight.content.roles[sight.content.roles[role].face].id()))
    });
    api.about("The card that its own player takes it to have: what to tell them");
    api.add("seat.believed_card()", |c: &Call, seat: SeatId| {
        c.see(|sight| sight.role(seat).map(|role| sight.content.roles[sight.content.roles[role].seems].id()))
    });
    api.about("Whether `change_side` has brought it over to its side");
    api.add("seat.is_convert()", |c: &Call, seat: SeatId| {
        c.see(|sight| sight.knows_role(seat) && sight.state.seat(seat).side.is_some())
    });
    api.about(
        "It joins a side and keeps its role. It stays there when its role changes, unless the new one is a team's",
    );
    api.add("seat.change_side(side)", |c: &Call, seat: SeatId, side: SideIx| {
        c.change(|state| {
            world::change_side(c.content(), state, seat, side);
            c.record(state, Change::Joined(seat, c.content().sides[side].id()));
        })
    });
    api.about("It gains an action, and loses none: any role's, an ability, or `\"OWNER.ACTION\"` for one role's or modifier's");
    api.add("seat.grant(action)", |c: &Call, seat: SeatId, AnyAction(action)| grant(c, seat, action, None));
    api.add("seat.grant(action, uses)", |c: &Call, seat: SeatId, AnyAction(action), uses: i64| {
        grant(c, seat, action, Some(uses))
    });
    api.about("It loses the actions that fit");
    api.add("seat.revoke(query)", |c: &Call, seat: SeatId, query: Rc<ActionQuery>| {
        c.change(|state| {
            for action in world::revoke(c.content(), state, seat, |action| query.contains(action)) {
                c.record(state, Change::Revoked(seat, c.content().actions[action].id()));
            }
        })
    });
    api.about(
        "It cannot take the actions that fit until that round begins: `target.suspend(\"vote\", game.round + 1)`",
    );
    api.add("seat.suspend(query, round)", suspend);
    api.about("From now on it knows the `\"roles\"` or the `\"sides\"` of those seats, or with `\"among\"` which roles they have between them");
    api.add("me.learn(who, what)", |c: &Call, me: SeatId, who: Who, what: Disclosure| {
        let (who, is_in_a_group) = (seats::selected(c, who)?, c.host.doubts.so_far().singled_out.contains(me));
        let seats = if is_in_a_group { c.see(|sight| who.named_to(sight, me.into()))? } else { who.seats };
        c.change(|state| {
            world::learn(c.content(), state, me, seats, what);
            c.record(state, Change::Learnt(me, seats));
        })
    });

    api.section("Spare cards", "They are numbered from 1. See [roles.md](roles.md#spare-cards).");
    api.about("How many cards were dealt to nobody");
    api.add("count_spare_cards()", |c: &Call| c.see(|sight| sight.state.spare.len() as i64));
    api.about("That card, with any hidden modifier. A bot gets `()`");
    api.add("spare_card_at(number)", |c: &Call, number: i64| spare_card(c, number, |ix, _| ix));
    api.about("The same as a player would see it, with none");
    api.add("spare_face_at(number)", |c: &Call, number: i64| spare_card(c, number, |_, role| role.face));
    api.about("Puts another in its place");
    api.add("set_spare_card_at(number, role)", |c: &Call, number: i64, role: RoleIx| {
        c.change(|state| spare_index(state, number).map(|at| state.spare[at] = role))?
    });
    api.about("From now on its odds take that card for that role");
    api.add("me.learn_spare_card(number, role)", |c: &Call, me: SeatId, number: i64, role: RoleIx| {
        c.change(|state| spare_index(state, number).map(|at| world::learn_spare(state, me, at, role)))?
    });
}

fn spare_card(c: &Call, number: i64, part: fn(RoleIx, &pack::Role) -> RoleIx) -> ApiResult<Option<pack::Id>> {
    c.see(|sight| {
        let (roles, role) = (&sight.content.roles, sight.state.spare[spare_index(sight.state, number)?]);
        Ok((sight.eye == Eye::All).then(|| roles[part(role, &roles[role])].id()))
    })?
}

fn spare_index(state: &State, number: i64) -> ApiResult<usize> {
    let count = state.spare.len();
    usize::try_from(number).ok().filter(|it| (1..=count).contains(it)).map(|number| number - 1).ok_or_else(|| {
        problem!(
            "there is no spare card {number}: this game has {count}",
            "no hay carta sobrante {number}: esta partida tiene {count}"
        )
    })
}

fn suspend(c: &Call, seat: SeatId, query: Rc<ActionQuery>, round: i64) -> ApiResult<()> {
    c.change(|state| {
        let fitting = world::actions_of(c.content(), state, seat).iter().filter(|&&action| query.contains(action));
        for ix in fitting.copied().collect::<Vec<_>>() {
            state.seat_mut(seat).change_usage(ix, |usage| usage.returns_in = usage.returns_in.max(Some(round)));
            c.record(state, Change::Revoked(seat, c.content().actions[ix].id()));
        }
        state.needs_recheck.insert(seat);
    })
}

fn grant(c: &Call, seat: SeatId, ix: ActionIx, uses: Option<i64>) -> ApiResult<()> {
    let (content, id) = (c.content(), c.content().actions[ix].id());
    if let Some(uses @ ..0) = uses {
        return Err(problem!("cannot grant `{id}` with {uses} uses", "no se puede conceder `{id}` con {uses} usos"));
    }
    c.change(|state| {
        world::grant(content, state, seat, ix, uses);
        c.record(state, Change::Granted(seat, id));
    })
}
