//! Whether a player who is wrong about their role could tell, from a game in which they are right.
//!
//! What such a player does, and what is done to them, may rightly turn out otherwise. So a phase is compared twice: in
//! full, only for words that name the truth; and with the player left out of it, for everything that reaches them.

use super::outcome::{self, Events, Facts, Reader, Sort};
use super::rerun::{self, Choice, Rerun};
use super::{Check, Finding};
use engine::game::Game;
use engine::world::{self, Eye, Sight};
use pack::state::{Audience, Change, SeatId, SeatSet, State, Subject};
use pack::{Content, Id, Labelled, Lang, join, msg};
use table::room::{Roster, standing_calls};

/// The words by which a function's comment says that it may show a player what they are.
const MEANT: &str = "by the truth";

/// Gives a seat the role that it believes in. An impostor changes places with the real team, and so still meets nobody.
pub fn make_true(content: &Content, state: &mut State, me: SeatId) {
    let sight = Sight::all(content, state);
    let (team, truth, belief) = (world::real_team(sight, me), state.seat(me).role, sight.believed_role(me));
    // A team of one has none of the properties that only the real team sees.
    if let Some(believed) = world::as_believed(content, state, Some(me)) {
        state.columns = believed.columns;
    }
    rerun::recast(content, state, me, belief);
    for member in team {
        rerun::recast(content, state, member, truth);
        state.seat_mut(member).side = None;
    }
}

/// A warning if the player could tell, with its key for removing duplicates. `after` is what `played` led to.
pub fn probe(played: &Rerun, after: &Game, me: SeatId) -> Option<(String, Finding)> {
    let (sight, content) = (played.start.sight(Eye::All), played.start.content());
    let is_power = |choice: &Choice| played.action(choice).is_some_and(|action| action.owner.is_some());
    let (mut whole, team) = (played.clone(), world::real_team(sight, me));
    whole.choices.retain(|choice| !is_power(choice) || !team.contains(choice.seat));
    // The player may come by their false belief in this phase, by taking over another's role.
    let seats = sight.mistaken().filter(|seat| seat == me || !sight.is_impostor(seat));
    let all_right = whole.with(|state| seats.iter().for_each(|seat| make_true(content, state, seat)));
    let truths = truths(after.sight(Eye::All), me);
    // A move that the truth allows and the belief does not tells the player nothing, unless their own menu shows it.
    let compare = |pair: [&Rerun; 2], facts: &dyn Fn(&Game, &mut Facts)| {
        rerun::compare(pair, facts, Some(MEANT)).filter(|it| !it.is_only_a_stop)
    };

    let found = compare([&whole, &all_right], &|game, facts| truths_told(game, me, &truths, facts)).or_else(|| {
        let mut idle = whole.with(|state| state.records.retain(|it| it.by != Some(me) && it.target != Some(me)));
        let involves_me = |choice: &Choice| choice.seat == me || choice.args.iter().any(|it| it.seats().contains(me));
        idle.choices.retain(|choice| !is_power(choice) || !involves_me(choice));
        let right = idle.with(|state| make_true(content, state, me));
        compare([&idle, &right], &|game, facts| experience(game, me, facts))
    })?;
    let (name, role) = (&after.state().seat(me).name, &content.roles[after.state().seat(me).role]);
    let (truth, belief) = (role.id(), content.roles[role.seems].id());
    let message = msg!(
        "{name} is `{truth}`, believes that they are `{belief}`, and could tell that they are not. In a second game \
         they are right: {how}. Tell a player their `believed_card()`, and pick who hears with `has(\"SIDE\")` \
         or `thinks:WORD`. If they may find out, write `// This goes {MEANT}.` \
         above this function",
        "{name} es `{truth}`, cree ser `{belief}` y podría notar que no lo es. En una segunda partida está en lo \
         cierto: {how}. Dile a cada cual su `believed_card()`, y elige quién oye con `has(\"BANDO\")` \
         o con `thinks:PALABRA`. Si puede descubrirlo, escribe \
         `// This goes {MEANT}.` encima de esta función",
        how = found.how
    );
    Some(found.warning(Check::Belief, message))
}

/// The ids that fit what a seat is, and not what its player believes.
fn truths(sight: Sight, me: SeatId) -> Vec<Id> {
    let Content { roles, sides, .. } = sight.content;
    let ids = |role, side| [sight.content.plain_id(role), roles[roles[role].face].id(), sides[side].id()];
    let believed = ids(sight.believed_role(me), sight.believed_side(me));
    ids(sight.state.seat(me).role, sight.true_side(me)).into_iter().filter(|id| !believed.contains(id)).collect()
}

/// The events that name one of `truths` to a living player, unless they are about someone else.
fn truths_told(game: &Game, me: SeatId, truths: &[Id], facts: &mut Facts) {
    // The second game only excuses what is said in the first. A player who is right may well become what `truths` name.
    let is_wrong = game.sight(Eye::All).mistaken().contains(me);
    for note in outcome::notes(game, 0).filter(|_| game.state().living.contains(me) && !game.is_over()) {
        let Some(event) = outcome::told(note).filter(|event| event.audience.includes(me)) else { continue };
        let mut values = event.fields.0.iter().map(|(_, value)| value);
        let named = values.clone().fold(SeatSet::EMPTY, |all, value| all | value.seats());
        let is_mine = named == me.into() || (named.is_empty() && event.audience == Audience::Only(me.into()));
        if is_mine && values.any(|value| truths.iter().any(|id| value.as_str() == Some(id))) {
            let clause = || Reader { game, which: Events::All }.telling(event);
            let fact = if is_wrong { facts.result(event.id, clause) } else { facts.add(event.id, Sort::Trace) };
            fact.origins.extend(note.origin.clone());
        }
    }
    facts.add((game.state().living.contains(me), game.is_over(), game.state().openings), Sort::Premise);
}

/// All that reaches a player who took no part in a phase, given their card and what the whole table saw. A private
/// event counts by its id alone, since a result that comes unasked may be false.
fn experience(game: &Game, me: SeatId, facts: &mut Facts) {
    let (sight, content, reader) = (game.sight(Eye::Seat(me)), game.content(), Reader { game, which: Events::All });
    let (state, name, all) = (game.state(), &game.state().seat(me).name, game.sight(Eye::All));
    let card = (sight.believed_role(me), sight.believed_side(me));
    let shown = Vec::from_iter(state.seats.iter().map(|seat| seat.shown.is_some()));
    facts.add(
        (card, shown, Vec::from_iter(state.living), game.is_over(), state.openings, sight.frame().phase),
        Sort::Premise,
    );
    let is_power = |it: &Subject| match it.is_act {
        true => content.actions.get(&it.kind).is_none_or(|it| it.owner.is_some()),
        false => it.by.is_some_and(|by| by != me),
    };
    let involves_me = |change: &Change| match change {
        // One who is forced to act, or to whom a power is led, takes part after all.
        Change::Recorded(it) if it.is_act && it.by == Some(me) => true,
        Change::Ran(it) | Change::Recorded(it) => is_power(it) && it.names(me),
        // An impostor has no partners, and gains none.
        Change::Became(seat, _) | Change::Joined(seat, _) => all.is_impostor(me) && all.true_side(*seat) == card.1,
        _ => false,
    };
    let is_seen = |change: &Change, is_second_look: bool| match change {
        Change::Set(seat, id, _) if is_second_look => {
            content.properties.position(id).is_some_and(|ix| sight.sees_property(ix, seat.unwrap_or(me)))
        }
        Change::Learnt(seat, _) | Change::Granted(seat, _) => *seat == me,
        _ => false,
    };
    for note in outcome::notes(game, 0) {
        let fact = match &note.change {
            // The true role differs, so this ends the comparison.
            change if involves_me(change) => facts.add(state.seat(me).role, Sort::Premise),
            Change::Told(event) if event.audience == Audience::Everyone => {
                facts.add(reader.event(event), Sort::Premise)
            }
            Change::Told(event) if event.audience.includes(me) => facts.result(event.id, || reader.telling(event)),
            change if is_seen(change, facts.is_second_look) => facts.add(format!("{change:?}"), Sort::Trace),
            _ => continue,
        };
        fact.origins.extend(note.origin.clone());
    }
    let Some(view) = game.view(sight.eye, Lang::En).ok().filter(|_| !game.is_over()) else { return };
    for offer in view.offers.iter().filter(|it| !content.actions.get(it.action.id).is_some_and(|it| it.takes_report()))
    {
        let id = offer.action.id;
        facts.result(format!("{offer:?}"), || {
            msg!("{name} has this menu for `{id}`", "{name} tiene este menú para `{id}`")
        });
    }
    let seats = view.seats.iter().map(|seat| (&*seat.name, [&seat.role, &seat.side], &seat.facts));
    for (who, card, known) in seats.chain([("game", [&None; 2], &view.facts)]) {
        let ids = card.into_iter().flatten().map(|it| it.id).chain(known.iter().map(|fact| fact.id));
        let key = (who, Vec::from_iter(ids.clone()), Vec::from_iter(known.iter().map(|fact| &fact.text)));
        facts.result(key, || msg!("{name} sees [{}] of {who}", "{name} ve [{}] de {who}", join(ids.clone())));
    }
    let calls = game.phase().secret.then(|| standing_calls(game, state.frame().phase, Roster::Dealt, Lang::En));
    for call in calls.into_iter().flatten().filter(|call| call.seats.contains(me)).map(|call| call.name) {
        facts.result(&call, || msg!("a narrator wakes {name} as {call}", "quien narra despierta a {name} como {call}"));
    }
}
