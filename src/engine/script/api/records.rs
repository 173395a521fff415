//! Acts and effects: recording, finding, changing, counting and committing them.

use super::params::{Kinds, Name, Who};
use super::{Api, ApiResult, Call, seat, seats};
use crate::script::convert::{RecordList, Val};
use crate::world::{Eye, Sight};
use pack::state::{Cause, Change, Fields, PropertyIx, Record, RecordId, SeatId, SeatSet, State, Tally, Value};
use pack::{ActionQuery, Id, Problem, TARGET, limits, problem, spelling};
use smallvec::SmallVec;
use std::{cmp::Reverse, rc::Rc};

/// An effect's source and its target.
type Aim = (Option<SeatId>, SeatId);

#[cold]
fn gone() -> Problem {
    problem!("this act or effect ended with an earlier phase", "este acto o efecto terminó con una fase anterior")
}

pub fn define(api: &mut Api) {
    define_finding(api);
    define_record(api);
    define_list(api);
}

fn define_finding(api: &mut Api) {
    api.section(
        "Acts and effects",
        "An act is a player's choice, from the moment it is made. An effect is something that a script recorded. Queries leave out cancelled ones.",
    );
    let by = Id::from("by");
    api.about(
        "Records an effect on the seat, or on each. Write the kind in the call itself. The field `by` is its source",
    );
    api.add("target.pend(kind)", |c: &Call, target: SeatId, kind: Kinds| {
        pend(c, &kind, None, target, Fields::default())
    });
    api.add("target.pend(kind, fields)", move |c: &Call, target: SeatId, kind: Kinds, mut fields: Fields| {
        pend(c, &kind, take_source(&mut fields, by)?, target, fields)
    });
    api.add("seats.pend(kind)", |c: &Call, targets: SeatSet, kind: Kinds| {
        pend_each(c, &kind, targets.iter().map(|target| (None, target)), &Fields::default())
    });
    api.add("seats.pend(kind, fields)", move |c: &Call, targets: SeatSet, kind: Kinds, mut fields: Fields| {
        let source = take_source(&mut fields, by)?;
        pend_each(c, &kind, targets.iter().map(|target| (source, target)), &fields)
    });
    api.about("Records an effect with the same `by` and `target` for each that has a target");
    api.add("records.pend(kind)", |c: &Call, list: RecordList, kind: Kinds| {
        let aimed: SmallVec<[_; 16]> =
            c.see(|sight| each(sight, &list).filter_map(|record| Some((record.by, record.target?))).collect())?;
        pend_each(c, &kind, aimed.into_iter(), &Fields::default())
    });
    api.about("All acts, or those whose action fits a query, in seat order");
    api.add("acts()", |c: &Call| acts(c, None, None));
    api.add("acts(query)", |c: &Call, query: Rc<ActionQuery>| acts(c, None, Some(&query)));
    api.about("The acts by this seat");
    api.add("seat.acts()", |c: &Call, seat: SeatId| acts(c, Some(seat), None));
    api.add("seat.acts(query)", |c: &Call, seat: SeatId, query: Rc<ActionQuery>| acts(c, Some(seat), Some(&query)));
    api.about("All effects, or those of some kinds (`\"check|kill\"`), oldest first");
    api.add("effects()", |c: &Call| effects(c, None, None));
    api.add("effects(kinds)", |c: &Call, kinds: Kinds| effects(c, None, Some(&kinds)));
    api.about("The effects aimed at this seat");
    api.add("seat.effects()", |c: &Call, seat: SeatId| effects(c, Some(seat), None));
    api.add("seat.effects(kinds)", |c: &Call, seat: SeatId, kinds: Kinds| effects(c, Some(seat), Some(&kinds)));
}

fn define_record(api: &mut Api) {
    api.section(
        "One act or effect",
        "It also has its fields, to read and assign: an act's arguments by name, or what `pend` was given. A field that it lacks is `()`.",
    );
    api.about("Its action's id, or its kind");
    api.add("record.kind", |c: &Call, id: RecordId| read(c, id, |record| record.kind));
    api.about("Its source, or `()`");
    api.add("record.by", |c: &Call, id: RecordId| read(c, id, |record| record.by));
    api.add("record.by = seat", |c: &Call, id: RecordId, seat: Value| alter(c, id, Part::By, seat));
    api.about("Whom it is aimed at, or `()`");
    api.add("record.target", |c: &Call, id: RecordId| read(c, id, |record| record.target));
    api.add("record.target = seat", |c: &Call, id: RecordId, seat: Value| alter(c, id, Part::Target, seat));
    api.about("Whether it is an act whose action fits");
    api.add("record.has(query)", |c: &Call, id: RecordId, query: Rc<ActionQuery>| {
        read(c, id, |record| record.action.is_some_and(|action| query.contains(action)))
    });
    api.about("It will not run or be committed, and an act spends no use");
    api.add("record.cancel()", cancel);
    api.about("Whether it was cancelled");
    api.add("record.cancelled", |c: &Call, id: RecordId| {
        c.see(|sight| sight.state.records.get(id).is_none_or(|record| record.cancelled))
    });
    api.about("It outlasts its phase and `commit`, until it is cancelled");
    api.add("record.keep()", |c: &Call, id: RecordId| {
        c.change(|state| state.records.get_mut(id).map(|record| record.kept = true))?.map(|()| id).ok_or_else(gone)
    });
    api.about("Whether they are the same one");
    api.add("record == other", |_: &Call, a: RecordId, b: RecordId| Ok(a == b));
    api.add("record != other", |_: &Call, a: RecordId, b: RecordId| Ok(a != b));

    let Some(script_index) = api.host.as_ref().map(|host| host.script_index.clone()) else { return };
    let is_getter = |name: &str| !name.contains('-') && !["kind", "by", TARGET, "cancelled"].contains(&name);
    for name in script_index.fields.iter().filter(|name| is_getter(name)) {
        let field = Id::from(&spelling::id_of(name));
        api.register(&format!("get${name}"), "", move |c: &Call, id: RecordId| {
            read(c, id, |record| record.arg(field, false))
        });
        api.register(&format!("set${name}"), "", move |c: &Call, id: RecordId, value: Value| {
            alter(c, id, Part::Field(field), value)
        });
    }
}

fn define_list(api: &mut Api) {
    api.section("Lists of acts or effects", "`for` walks a list. `who` is a seat, seats or a selector.");
    api.about("How many");
    api.add("records.len", |_: &Call, list: RecordList| Ok(list.0.len()));
    api.about("Whether there are none");
    api.add("records.is_empty", |_: &Call, list: RecordList| Ok(list.0.is_empty()));
    api.register("len", "records.len", |_: &Call, list: RecordList| Ok(list.0.len()));
    api.register("is_empty", "records.is_empty", |_: &Call, list: RecordList| Ok(list.0.is_empty()));
    api.about("One of them, or `()`");
    api.add("records.first", |_: &Call, list: RecordList| Ok(list.0.first().copied()));
    api.add("records.last", |_: &Call, list: RecordList| Ok(list.0.last().copied()));
    api.add("records[index]", |_: &Call, list: RecordList, at: i64| {
        Ok(usize::try_from(at).ok().and_then(|at| list.0.get(at).copied()))
    });
    api.about("The seats that they come from");
    api.add("records.sources", |c: &Call, list: RecordList| {
        c.see(|sight| each(sight, &list).filter_map(|record| record.by).collect::<SeatSet>())
    });
    api.about("The seats that they are aimed at");
    api.add("records.targets", |c: &Call, list: RecordList| {
        c.see(|sight| each(sight, &list).filter_map(|record| record.target).collect::<SeatSet>())
    });
    api.about("Their targets, and the seats in their other fields");
    api.add("records.named", |c: &Call, list: RecordList| {
        let named =
            |record: &Record| record.fields.0.iter().fold(record.target.into(), |all: SeatSet, it| all | it.1.seats());
        c.see(|sight| each(sight, &list).fold(SeatSet::EMPTY, |all, record| all | named(record)))
    });
    api.about("Those aimed at these seats");
    api.add("records.at(who)", |c: &Call, list: RecordList, who: Who| {
        let seats = seats::resolve(c, &who)?;
        only(c, &list, |record| record.target.is_some_and(|seat| seats.contains(seat)))
    });
    api.about("Those that come from these seats");
    api.add("records.from(who)", |c: &Call, list: RecordList, who: Who| {
        let seats = seats::resolve(c, &who)?;
        only(c, &list, |record| record.by.is_some_and(|seat| seats.contains(seat)))
    });
    api.about("Those where the field is true, not zero or not empty; or has this value");
    api.add("records.having(field)", |c: &Call, list: RecordList, Name(field)| {
        let part = Part::named(c, field)?;
        only(c, &list, |record| part.of(record).is_truthy())
    });
    api.add("records.having(field, value)", |c: &Call, list: RecordList, Name(field), value: Value| {
        let part = Part::named(c, field)?;
        only(c, &list, |record| part.of(record) == value)
    });
    api.about("The same, in their sources' seat order. Those with no source come last");
    api.add("records.by_seat()", |c: &Call, mut list: RecordList| {
        let source = |sight: Sight, id| sight.state.records.get(id).and_then(|record| record.by);
        c.see(|sight| list.0.sort_by_key(|&id| source(sight, id).map_or(usize::MAX, SeatId::index)))?;
        Ok(list)
    });
    api.about("Cancels each");
    api.add("records.cancel()", |c: &Call, list: RecordList| list.0.iter().try_for_each(|&id| cancel(c, id)));
    api.about("Those aimed at one seat are aimed at the other instead");
    api.add("records.swap(a, b)", |c: &Call, list: RecordList, a: SeatId, b: SeatId| {
        let is_moved = |record: &&Record| record.target == Some(a) || record.target == Some(b);
        let swapped = |record: &Record| (record.id, if record.target == Some(a) { b } else { a });
        let moves: SmallVec<[_; 8]> = c.see(|sight| each(sight, &list).filter(is_moved).map(swapped).collect())?;
        moves.into_iter().try_for_each(|(id, seat)| alter(c, id, Part::Target, Value::Seat(seat)))
    });
    api.about("Calls `commit_KIND(target, effect)` for each effect that has such a function and still stands. Unless kept, it is then gone");
    api.add("records.commit()", |c: &Call, list: RecordList| list.0.iter().try_for_each(|&id| commit(c, id)));
    api.about("Counts them as ballots for their targets, each by a property's weight if one is named. Those from or for the dead do not count");
    api.add("records.tally()", |c: &Call, list: RecordList| {
        c.see(|sight| tally(sight, &list, None, sight.state.living))
    });
    api.add("records.tally(weight)", |c: &Call, list: RecordList, weight: PropertyIx| {
        c.see(|sight| tally(sight, &list, Some(weight), sight.state.living))
    });
    api.about("The same, with those from and for the dead");
    api.add("records.tally_all()", |c: &Call, list: RecordList| {
        c.see(|sight| tally(sight, &list, None, sight.state.present))
    });
    api.add("records.tally_all(weight)", |c: &Call, list: RecordList, weight: PropertyIx| {
        c.see(|sight| tally(sight, &list, Some(weight), sight.state.present))
    });
    api.about("Those with the most votes");
    api.add("tally.leaders", |_: &Call, tally: Tally| Ok(tally.leaders()));
    api.about("The most votes that anyone has");
    api.add("tally.top", |_: &Call, tally: Tally| Ok(tally.top()));
}

/// Something that a record holds.
#[derive(Clone, Copy)]
enum Part {
    By,
    Target,
    Field(Id),
}

impl Part {
    fn named(c: &Call, name: Id) -> ApiResult<Part> {
        match name.as_str() {
            "by" => Ok(Part::By),
            TARGET => Ok(Part::Target),
            field if c.host.knows_field(field) => Ok(Part::Field(name)),
            field => Err(problem!(
                "no act or effect has a field `{field}`",
                "ningún acto ni efecto tiene el campo `{field}`"
            )),
        }
    }

    fn of(self, record: &Record) -> Value {
        match self {
            Part::By => record.by.into(),
            Part::Target => record.target.into(),
            Part::Field(field) => record.arg(field, false),
        }
    }

    fn id(self) -> Id {
        match self {
            Part::By => "by".into(),
            Part::Target => TARGET.into(),
            Part::Field(field) => field,
        }
    }
}

fn each<'a>(sight: Sight<'a>, list: &'a RecordList) -> impl Iterator<Item = &'a Record> {
    list.0.iter().filter_map(move |&id| sight.state.records.get(id))
}

fn only(c: &Call, list: &RecordList, keep: impl Fn(&Record) -> bool) -> ApiResult<RecordList> {
    c.see(|sight| RecordList(each(sight, list).filter(|record| keep(record)).map(|record| record.id).collect()))
}

fn read<T>(c: &Call, id: RecordId, read: impl FnOnce(&Record) -> T) -> ApiResult<T> {
    c.see(|sight| sight.state.records.get(id).map(read))?.ok_or_else(gone)
}

fn acts(c: &Call, by: Option<SeatId>, query: Option<&ActionQuery>) -> ApiResult<RecordList> {
    c.see(|sight| {
        let fits = |record: &&Record| {
            (if by.is_none() { !record.is_sham || sight.eye != Eye::All } else { record.by == by })
                && record.action.is_some_and(|action| query.is_none_or(|query| query.contains(action)))
        };
        let seen = sight.state.records.standing().filter(fits).filter(|record| sight.sees_record(record));
        let mut found = SmallVec::<[_; 16]>::new();
        seen.for_each(|record| found.push((record.by, record.action, record.id)));
        pack::state::sort_by_seat(&mut found);
        RecordList(found.iter().map(|(.., id)| *id).collect())
    })
}

fn effects(c: &Call, target: Option<SeatId>, kinds: Option<&Kinds>) -> ApiResult<RecordList> {
    c.require_own_seat(None)?;
    let fits = |record: &&Record| {
        record.action.is_none()
            && (target.is_none() || record.target == target)
            && kinds.is_none_or(|kinds| kinds.0.contains(&record.kind))
    };
    c.see(|sight| {
        let (records, mut found) = (&sight.state.records, RecordList::default());
        if kinds.is_none_or(|kinds| kinds.0.iter().any(|kind| records.may_have(*kind))) {
            records.standing().filter(fits).for_each(|record| found.0.push(record.id));
        }
        found
    })
}

fn as_seat(value: &Value) -> ApiResult<Option<SeatId>> {
    match value {
        Value::Seat(_) | Value::Nothing => Ok(value.as_seat()),
        other => Err(problem!(
            "`by` and `target` hold a seat or `()`, not {found}",
            "`by` y `target` guardan un asiento o `()`, no {found}",
            found = other.type_text()
        )),
    }
}

fn take_source(fields: &mut Fields, by: Id) -> ApiResult<Option<SeatId>> {
    if let Some((name, _)) = fields.0.iter().find(|(name, _)| ["kind", TARGET, "cancelled"].contains(&name.as_str())) {
        return Err(problem!(
            "every effect has its own `{name}`; give this field another name",
            "todo efecto tiene ya su propio `{name}`; ponle otro nombre a este campo"
        ));
    }
    fields.0.iter().position(|(name, _)| *name == by).map_or(Ok(None), |at| as_seat(&fields.0.remove(at).1))
}

pub fn add(c: &Call, state: &mut State, record: Record) -> ApiResult<RecordId> {
    if state.records.len() >= limits::RECORDS {
        return Err(problem!(
            "acts and effects are over the limit of {} at once",
            "los actos y efectos superan el límite de {} a la vez",
            limits::RECORDS
        ));
    }
    c.charge_memory(state, 1, record.fields.weight());
    Ok(state.records.add(record))
}

fn pend(c: &Call, kind: &Kinds, by: Option<SeatId>, target: SeatId, fields: Fields) -> ApiResult<RecordId> {
    let &[kind] = &*kind.0 else { return Err(problem!("an effect has one kind", "un efecto es de un solo tipo")) };
    c.change(|state| {
        let blank = Record::new(kind, by, Some(target), state.frames.len());
        let effect = Record { fields, script_of: c.host.script_of.get(), ..blank };
        c.note(state, || Change::Recorded(effect.subject()));
        add(c, state, effect)
    })?
}

/// Records an effect for each source and target.
fn pend_each(c: &Call, kind: &Kinds, aims: impl Iterator<Item = Aim>, fields: &Fields) -> ApiResult<RecordList> {
    aims.map(|(by, target)| pend(c, kind, by, target, fields.clone())).collect::<ApiResult<_>>().map(RecordList)
}

/// Notes what is about to happen to a record.
fn note(c: &Call, state: &mut State, id: RecordId, change: impl FnOnce(pack::state::Subject) -> Change) {
    if let Some(subject) = state.records.get(id).filter(|_| state.log.traced).map(Record::subject) {
        c.note(state, || change(subject));
    }
}

pub fn cancel(c: &Call, id: RecordId) -> ApiResult<()> {
    c.change(|state| {
        if state.records.get(id).is_some_and(|record| !record.cancelled) {
            note(c, state, id, Change::Cancelled);
            if let Some(record) = state.records.get_mut(id) {
                record.cancelled = true;
            }
        }
    })
}

fn alter(c: &Call, id: RecordId, part: Part, value: Value) -> ApiResult<()> {
    if read(c, id, |record| part.of(record) == value)? {
        return Ok(());
    }
    c.change(|state| {
        c.charge_memory(state, 1, value.weight());
        note(c, state, id, |subject| Change::Altered(subject, part.id(), value.clone()));
        let record = state.records.get_mut(id).ok_or_else(gone)?;
        record.tampered = true;
        match part {
            Part::By if record.action.is_some() => {
                return Err(problem!(
                    "an act stays with the seat that chose it; use `force` on another",
                    "un acto se queda con el asiento que lo eligió; usa `force` con otro"
                ));
            }
            Part::By => record.by = as_seat(&value)?,
            Part::Target => record.target = as_seat(&value)?,
            Part::Field(field) => record.fields.set(field, value),
        }
        Ok(())
    })?
}

fn commit(c: &Call, id: RecordId) -> ApiResult<()> {
    let due = |record: &&Record| record.action.is_none() && !record.cancelled && !record.ran;
    let found = c.see(|sight| {
        sight.state.records.get(id).filter(due).map(|effect| (effect.kind, effect.script_of, effect.by, effect.target))
    })?;
    let Some((kind, script_of, by, target)) = found else { return Ok(()) };
    let Some(hook) = c.reenter(|rules| Ok(rules.hooks().commit(kind, script_of).cloned()))? else { return Ok(()) };
    let mark = |running: bool| {
        c.change(|state| {
            if running {
                seat::caused_by(c, None, || note(&Call { position: hook.position, ..*c }, state, id, Change::Ran));
            }
            state.records.get_mut(id).into_iter().for_each(|effect| {
                (effect.ran, effect.cancelled) = (running, effect.cancelled || !(running || effect.kept))
            });
        })
    };
    mark(true)?;
    let args = &mut [target.map_or(Val::Unit, Val::Seat), Val::Record(id)];
    let cause = by.map(|seat| Cause::record(seat, kind));
    seat::caused_by(c, cause, || c.reenter(|rules| rules.invoke(&hook, args))).map(drop)?;
    mark(false)
}

fn tally(sight: Sight, list: &RecordList, weight: Option<PropertyIx>, counted: SeatSet) -> Tally {
    let counts = |seat: &SeatId| counted.contains(*seat);
    // In most games nobody has a weight of their own, and none need be looked up.
    let weight = weight.filter(|&ix| sight.shared_number(ix) != Some(1));
    let mut votes: SmallVec<[(SeatId, i64); 8]> = SmallVec::new();
    for ballot in each(sight, list).filter(|ballot| !ballot.cancelled && ballot.by.as_ref().is_none_or(counts)) {
        let Some(candidate) = ballot.target.filter(counts) else { continue };
        let weight = weight.zip(ballot.by).map_or(1, |(property, voter)| sight.number(property, voter));
        match votes.iter_mut().find(|(seat, _)| *seat == candidate) {
            Some((_, total)) => *total = total.saturating_add(weight),
            None => votes.push((candidate, weight)),
        }
    }
    votes.retain(|(_, total)| *total > 0);
    votes.sort_unstable_by_key(|&(seat, total)| (Reverse(total), seat));
    Tally(votes.as_slice().into())
}
