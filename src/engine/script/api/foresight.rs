//! Trying moves on a copy of the game.

use super::params::{ActionId, DiceLabel, Rest};
use super::{Api, ApiResult, Call, actions};
use crate::deduction::Policy;
use crate::game::Game;
use crate::script::host::Access;
use crate::script::{Options, Rules, budget::Budget, convert::Val, mentions::Mentions};
use crate::world;
use pack::spelling::{id_of, script_name};
use pack::state::{ActionIx, Cause, PropertyIx, Record, Seat, SeatId, State, Str, Value};
use pack::{ActionQuery, Category, Content, Labelled, Lang, Result, problem};
use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

/// How many ways to take one action `choices` lists at most.
const MOST_CHOICES: usize = 100;
/// How many answers of `foresee` are remembered.
const REMEMBERED: usize = 12;

#[derive(Default)]
pub struct Foresight {
    /// While a copy is in use, that copy as it began.
    origin: RefCell<Option<Rc<State>>>,
    /// The latest first. A bot is asked about each of its actions in turn, so it often foresees the same thing again.
    recent: RefCell<VecDeque<Foreseen>>,
    /// What all the scripts mention, once that has been asked.
    mentions: OnceCell<Mentions>,
}

impl Foresight {
    fn is_on_a_copy(&self) -> bool {
        self.origin.borrow().is_some()
    }
}

/// All of a bot's occasion but for its action.
type Circumstances = (Policy, Option<Lang>, bool);

struct Foreseen {
    state: Weak<State>,
    question: (SeatId, Str, Option<Circumstances>),
    answer: Val,
}

pub fn define(api: &mut Api) {
    api.section(
        "Looking ahead",
        "A bot can try a move before it makes it. See [scripts.md](scripts.md#looking-ahead).",
    );
    api.about("As `ask`, on a copy of the game that the function may change. The copy has only what `me` sees, and its own dice");
    api.add("me.foresee(function, args...)", foresee);
    api.about("Whether `foresee` is running this, so that a report or a message would be wasted");
    api.add("is_on_a_copy()", |c: &Call| Ok(c.host.foresight.is_on_a_copy()));
    api.about(
        "The legal ways to take the actions that fit, now, as maps of `action` and `args`. At most 100 for each action",
    );
    api.add("me.choices(query)", choices);
    api.about("On a copy, runs the action at once with an array of arguments, then its reactions. False if it fails or is refused");
    api.add("seat.attempt(action, args)", attempt);
    api.about("On a copy, makes the choice, closes the phase and runs the steps until someone must choose. False if it is illegal or fails");
    api.add("seat.play_ahead(action, args)", |c: &Call, seat: SeatId, ActionId(id): ActionId, args: Value| {
        play_ahead(c, Some((seat, actions::required(c, seat, id)?, &args.items())))
    });
    api.about("The same, with no choice made");
    api.add("play_ahead()", |c: &Call| play_ahead(c, None));
    api.about("On a copy, whether anything has changed but these properties and who lives: another property, a seat or an effect");
    api.add("copy_differs_beyond(properties)", differs_beyond);
    api.about("How well the deciding bot is to play: `\"weak\"`, `\"sensible\"` or `\"strong\"`");
    api.add("bot_skill()", |c: &Call| Ok(Str::from(c.occasion()?.policy.name(Lang::En))));
    api.about("Whether any script has one of these ids in a text or as a name, and so may give it rules that its data does not show");
    api.add("scripts_mention(ids)", |c: &Call, ids: Value| {
        c.reenter(|rules| {
            let all = || rules.mentions_in_each(0..rules.scripts.functions.len(), |_| false);
            let words = &c.host.foresight.mentions.get_or_init(all).words;
            Ok(ids.items().iter().filter_map(Value::as_str).any(|id| words.contains(&id_of(id))))
        })
    });
    api.about("On a copy, runs the reactions that are waiting. False if one fails");
    api.add("run_reactions()", |c: &Call| on_the_copy(c, |rules, state| rules.react(state)));
    api.about("On a copy, makes every draw with this label fall that far through its range: 100 is the highest");
    api.add("assume(label, percent)", |c: &Call, DiceLabel(label), percent: i64| {
        require_copy(c)?;
        let known = u8::try_from(percent).ok().filter(|percent| *percent <= 100);
        let percent = known.ok_or_else(|| {
            problem!(
                "expected a percentage from 0 to 100, found {percent}",
                "aquí va un porcentaje de 0 a 100, y se encontró {percent}"
            )
        })?;
        c.change(|state| {
            state.dice.assumed.retain(|(old, _)| *old != label);
            state.dice.assumed.push((label, percent));
        })
    });
}

fn foresee(c: &Call, me: SeatId, name: Str, Rest(mut args): Rest) -> ApiResult<Val> {
    c.require_own_seat(Some(me))?;
    let (host, real) = (c.host, c.snapshot());
    let is_nested = host.foresight.is_on_a_copy();
    let occasion = host.occasion.get().map(|it| (it.policy, it.people, it.is_last_call));
    let question = args.is_empty().then(|| (me, name.clone(), occasion));
    let is_same = |it: &&Foreseen| it.state.as_ptr() == Rc::as_ptr(&real) && Some(&it.question) == question.as_ref();
    if let Some(earlier) = host.foresight.recent.borrow().iter().find(is_same) {
        return Ok(earlier.answer.clone());
    }

    // A copy of a copy shares its state until the first change.
    let copy = if is_nested { real.clone() } else { c.see(|it| Rc::new(world::veil(it.content, it.state, me)))? };
    let role = copy.seat(me).role;
    args.insert(0, Val::Seat(me));
    let (events, cause, step) = (host.events.replace(0), host.cause.get(), host.step.get());
    let outer = host.foresight.origin.replace(Some(copy.clone()));
    let budget = Budget::clone(&host.budget);
    let answer = c.reenter(|rules| {
        let function = rules.scripts.find(Some(role), &script_name("", &name), args.len());
        let call = || function.map(|it| rules.invoke(&it.into(), &mut args)).transpose();
        let (answer, _) = rules.lend(copy, Access::Change, call);
        if is_nested { answer.or_else(|error| rules.forgive(budget, error).map(|()| Some(Val::Unit))) } else { answer }
    });
    host.foresight.origin.replace(outer);
    host.step.set(step);
    host.events.set(events);
    host.cause.set(cause);

    let answer = answer?.ok_or_else(|| {
        problem!(
            "no function `{name}` takes {} argument(s)",
            "ninguna función `{name}` lleva {} argumento(s)",
            args.len()
        )
    })?;
    if let Some(question) = question.filter(|_| !host.knows_action.get()) {
        let mut recent = host.foresight.recent.borrow_mut();
        recent.truncate(REMEMBERED - 1);
        recent.push_front(Foreseen { state: Rc::downgrade(&real), question, answer: answer.clone() });
    }
    Ok(answer)
}

fn choices(c: &Call, me: SeatId, query: Rc<ActionQuery>) -> ApiResult<Value> {
    c.require_own_seat(Some(me))?;
    let state = c.see(|_| c.snapshot())?;
    c.reenter(|rules| {
        let mut found = Vec::new();
        for &ix in &rules.repertoire(&state, me).offered {
            let action = &rules.content.actions[ix];
            let is_a_move = query.contains(ix) && !action.automatic && !action.is_free();
            if is_a_move && rules.obstacle(&state, me, ix)?.is_none() {
                found.extend(ways(rules, &state, me, ix)?.into_iter().map(|args| {
                    let choice = [("action".into(), action.id().into()), ("args".into(), Value::List(args.into()))];
                    Value::Map(Rc::new(choice.into_iter().collect()))
                }));
            }
        }
        Ok(Value::List(found.into()))
    })
}

/// The lists of arguments that an action can be taken with. Of all the teams, the first seats stand for the rest.
fn ways(rules: &Rules, state: &Rc<State>, me: SeatId, ix: ActionIx) -> Result<Vec<Vec<Value>>> {
    let mut ways = vec![Vec::new()];
    for _ in rules.content.actions[ix].args.iter().take_while(|arg| !arg.optional) {
        let mut longer = Vec::new();
        for earlier in &ways {
            let values = match rules.options(state, me, ix, earlier)? {
                Some(Options::Team { among, size }) if among.len() >= size => {
                    vec![Value::Seats(among.iter().take(size).collect())]
                }
                Some(Options::Team { .. }) | None => Vec::new(),
                Some(options) => options.values(),
            };
            let room = MOST_CHOICES - longer.len();
            longer.extend(values.into_iter().take(room).map(|value| [&earlier[..], &[value]].concat()));
        }
        ways = longer;
    }
    Ok(ways)
}

fn attempt(c: &Call, seat: SeatId, ActionId(id): ActionId, args: Value) -> ApiResult<bool> {
    let (ix, args) = (actions::required(c, seat, id)?, args.items());
    on_the_copy(c, |rules, state| {
        let act = world::new_act(&rules.content, state, seat, ix, &args);
        let act = Rc::make_mut(state).records.add(act);
        if let Some(chose) = &rules.hooks().action(ix).chose {
            let mut given = [&[Value::Seat(seat)], &args[..]].concat();
            given.resize(rules.content.actions[ix].args.len() + 1, Value::Nothing);
            rules.run(state, chose, Some(Cause::record(seat, id)), &given)?;
        }
        rules.run_act(state, act)
    })
}

fn play_ahead(c: &Call, choice: Option<(SeatId, ActionIx, &[Value])>) -> ApiResult<bool> {
    on_the_copy(c, |_, state| c.host.rules.upgrade().map_or(Ok(()), |rules| Game::play_ahead(rules, state, choice)))
}

pub fn named_properties(content: &Content, ids: &Value) -> ApiResult<Vec<PropertyIx>> {
    let find = |id: &Value| {
        let id = id.as_str().ok_or_else(|| {
            problem!(
                "expected a property's id, found {found}",
                "aquí va el id de una propiedad, y se encontró {found}",
                found = id.type_text()
            )
        })?;
        content.properties.position(id).ok_or_else(|| content.catalog.unknown(Category::Property, id).into())
    };
    ids.items().iter().map(find).collect()
}

fn differs_beyond(c: &Call, ignored: Value) -> ApiResult<bool> {
    let (old, new, ignored) = (require_copy(c)?, c.snapshot(), named_properties(c.content(), &ignored)?);
    let mut columns = c.content().properties.enumerate().zip(old.columns.iter().zip(&new.columns));
    let is_recast = |(a, b): (&Seat, &Seat)| (a.role, a.side, &a.actions) != (b.role, b.side, &b.actions);
    let is_effect = |record: &&Record| record.action.is_none();
    Ok(columns.any(|((ix, _), (old, new))| old != new && !ignored.contains(&ix))
        || old.present != new.present
        || old.seats.iter().zip(&new.seats).any(is_recast)
        || old.records.standing().filter(is_effect).ne(new.records.standing().filter(is_effect))
        || old.frames != new.frames)
}

/// Gives the copy as it began.
fn require_copy(c: &Call) -> ApiResult<Rc<State>> {
    let origin = c.host.foresight.origin.borrow().clone();
    origin.filter(|_| c.host.access.get() == Access::Change).ok_or_else(|| {
        problem!(
            "this works only on a copy of the game, inside `foresee`",
            "esto solo funciona en una copia de la partida, dentro de `foresee`"
        )
    })
}

/// Runs rules on the copy, and gives whether they ran to the end.
fn on_the_copy(c: &Call, work: impl FnOnce(&Rules, &mut Rc<State>) -> Result<()>) -> ApiResult<bool> {
    require_copy(c)?;
    let (host, budget) = (c.host, Budget::clone(&c.host.budget));
    c.reenter(|rules| {
        let mut state = host.state.take();
        let result = work(rules, &mut state);
        host.state.replace(state);
        host.access.set(Access::Change);
        result.map(|()| true).or_else(|error| rules.forgive(budget, error).map(|()| false))
    })
}
