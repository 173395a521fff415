//! The types that API functions take and give. A string parameter is resolved here, to the thing that it names.

use crate::script::call::ApiResult;
use crate::script::convert::{GameHandle, RecordList, Sort, Val, from_script};
use crate::script::{host::Host, selected::Selected};
use pack::state::{
    ActionIx, Fields, PhaseIx, PropertyIx, RecordId, RoleIx, SeatId, SeatSet, SideIx, Str, Tally, Value, text_of,
};
use pack::{
    Action, ActionQuery, Category, Disclosure, Id, Labelled, Problem, Quirk, Role, RoleSort, Selector, Text, msg,
    problem, spelling,
};
use rhai::{Array, Dynamic, Map};
use std::rc::Rc;

pub type TextCheck = fn(&Host, &Str) -> ApiResult<()>;

pub struct Described {
    pub sort: Sort,
    pub check: Option<TextCheck>,
    /// It takes all the remaining arguments.
    pub is_rest: bool,
}

pub trait Param: Sized {
    fn describe() -> Described;
    /// Reads the first of `args`. It may move the value out only if it is never a function's first parameter, since
    /// that one can be a script's own variable.
    fn read(host: &Host, args: &mut [Val]) -> ApiResult<Self>;
}

fn described(sort: Sort, check: Option<TextCheck>) -> Described {
    Described { sort, check, is_rest: false }
}

const ANY_TEXT: Option<TextCheck> = Some(|_, _| Ok(()));

#[cold]
fn mismatch<T>() -> ApiResult<T> {
    Err(problem!("an argument has the wrong type", "un argumento es de un tipo equivocado"))
}

/// Types that scripts hold as they are.
macro_rules! plain {
    ($($ty:ty = $sort:ident),*) => {$(
        impl Param for $ty {
            fn describe() -> Described {
                described(Sort::$sort, ANY_TEXT.filter(|_| Sort::$sort == Sort::Str))
            }

            #[inline]
            fn read(_: &Host, args: &mut [Val]) -> ApiResult<Self> {
                if let Val::$sort(value) = &args[0] { Ok(<$ty>::clone(value)) } else { mismatch() }
            }
        }

        impl IntoScript for $ty {
            const SORT: Sort = Sort::$sort;

            #[inline]
            fn into_script(self) -> Val {
                Val::$sort(self)
            }
        }
    )*};
}

plain!(
    bool = Bool,
    i64 = Int,
    Str = Str,
    GameHandle = Game,
    SeatId = Seat,
    RecordId = Record,
    RecordList = Records,
    Tally = Tally
);

/// Types that scripts pass as a string.
macro_rules! named {
    ($($ty:ty = |$host:ident, $text:ident| $parse:expr;)*) => {$(
        impl Param for $ty {
            fn describe() -> Described {
                described(Sort::Str, Some(|$host, $text| ApiResult::<$ty>::map($parse, drop)))
            }

            #[inline]
            fn read($host: &Host, args: &mut [Val]) -> ApiResult<Self> {
                let Val::Str($text) = &args[0] else { return mismatch() };
                $parse
            }
        }
    )*};
}

pub struct Kinds(pub Rc<[Id]>);
/// The events with some id or tag.
pub struct Topic(pub Rc<[Id]>);
pub struct OptionIx(pub usize);
pub struct SimReportIx(pub usize);
pub struct EventId(pub Id);
pub struct ActionId(pub Id);
/// An action that any role may have, by its id or as `OWNER.ID`.
pub struct AnyAction(pub ActionIx);
pub struct DiceLabel(pub Id);
/// A name that needs no declaration, with `-` for `_`.
pub struct Name(pub Id);

named! {
    Rc<Selector> = |host, text| host.selector(text);
    Impersonal = |host, text| impersonal(host, text);
    Rc<ActionQuery> = |host, text| host.query(text);
    Kinds = |host, text| host.kinds(text).map(Kinds);
    Topic = |host, text| host.topic(text).map(Topic);
    Name = |host, text| host.id(text).map(Name);
    OptionIx = |host, text| host.options.get(text, || host.content.options.position(text).ok_or_else(|| unknown(host, Category::Option, text))).map(OptionIx);
    PhaseIx = |host, text| host.content.phases.position(text).ok_or_else(|| unknown(host, Category::Phase, text));
    RoleIx = |host, text| host.content.named_role(text).map_or_else(|| modified_role(host, text), Ok);
    SideIx = |host, text| host.content.sides.position(text).ok_or_else(|| unknown(host, Category::Side, text));
    AnyAction = |host, text| any_action(host, text).map(AnyAction);
    Disclosure = |_host, text| Disclosure::ALL.iter().find(|(word, _)| word == text).map(|(_, what)| *what).ok_or_else(|| {
        Box::new(spelling::unknown(["thing to learn", "la forma de conocer"], text, Disclosure::ALL.map(|(word, _)| word)))
    });
    PropertyIx = |host, text| host.properties.get(text, || host.content.properties.position(text).ok_or_else(|| unknown(host, Category::Property, text)));
    EventId = |host, text| host.event_ids.get(text, || host.content.events.get(text).map(Labelled::id).ok_or_else(|| {
        if text.contains(' ') {
            return problem!("this takes an event's id, not its sentence. Write that in TOML, as `en` and `es` under \
                             [event.ID]", "aquí va el id de un suceso, no su frase. La frase se escribe en TOML, como `es` y `en` bajo [event.ID]");
        }
        undeclared(*unknown(host, Category::Event, text), "event", text)
    })).map(EventId);
    SimReportIx = |host, text| host.content.sim_reports.position(text).map(SimReportIx).ok_or_else(|| {
        undeclared(spelling::unknown(["report", "el informe"], text, host.content.sim_reports.ids()), "sim-report", text)
    });
    ActionId = |host, text| host.content.actions.get(text).map(|action| ActionId(action.label.id)).ok_or_else(|| unknown(host, Category::Action, text));
    DiceLabel = |host, text| host.declared(|script_index| script_index.dice.iter().copied().find(|label| *label == text[..])).map(DiceLabel).ok_or_else(|| {
        problem!("write the label \"{text}\" in the call itself, so that `rig` knows it", "escribe la etiqueta \"{text}\" en la propia llamada, para que `rig` la conozca")
    });
    Category = |host, text| host.content.catalog.category(text).filter(|category| matches!(category, Category::Role | Category::Kind(_))).ok_or_else(|| {
        let (noun, kinds) = (["kind of content", "la clase de contenido"], &host.content.kinds);
        let named = pack::naming::own_word(text, kinds.iter()).map(|kind| spelling::mistaken(noun, text, kind));
        Box::new(named.unwrap_or_else(|| spelling::unknown(noun, text, kinds.ids().chain([Category::Role.key()]))))
    });
}

fn unknown(host: &Host, category: Category, id: &str) -> Problem {
    Box::new(host.content.catalog.unknown(category, id))
}

fn undeclared(unknown: Text, table: &str, id: &str) -> Problem {
    let advice = msg!("A new one is declared in TOML: [{table}.{id}]", "Uno nuevo se declara en TOML: [{table}.{id}]");
    Box::new(unknown.then(advice))
}

/// A role with its modifiers in any order.
fn modified_role(host: &Host, id: &str) -> ApiResult<RoleIx> {
    match id.contains('+') {
        true => host.content.find_role(id).map_err(Problem::from),
        false => Err(unknown(host, Category::Role, id)),
    }
}

/// The action with an id. Several roles may have one, if they all do the same or are all one `[ability]`.
fn only_action(host: &Host, id: &str) -> ApiResult<ActionIx> {
    let (content, rules) = (&host.content, host.rules.upgrade());
    let first = content.actions.position(id).ok_or_else(|| unknown(host, Category::Action, id))?;
    let hooks = rules.as_ref().and_then(|rules| rules.kept.hooks.get()).filter(|_| !content.keeps(Quirk::BluntGrants));
    let Some(hooks) = hooks.filter(|_| content.actions[first].owner.is_some()) else { return Ok(first) };
    let is_borrowed = |role: &Role| {
        role.sort == RoleSort::Modified || role.model.is_some_and(|model| content.action_of(model, id).is_some())
    };
    let owned = content.actions.enumerate().filter_map(|(ix, it)| Some((ix, it, &content.roles[it.owner?])));
    let all: Vec<_> = owned.filter(|(_, action, owner)| action.id() == id && !is_borrowed(owner)).collect();
    let deed = |ix: ActionIx| (hooks.action(ix).step, &hooks.action(ix).run);
    let origin = |action: &Action| action.label.place.to_string();
    let stands_for_all =
        |&&(ix, action, _): &&_| all.iter().all(|it| deed(it.0) == deed(ix) || origin(it.1) == origin(action));
    all.first().filter(stands_for_all).map(|it| it.0).ok_or_else(|| {
        let names = pack::join(all.iter().map(|it| format!("\"{}.{id}\"", it.2.id().trim_start_matches('+'))));
        problem!(
            "several actions are called `{id}`. Say whose: {names}",
            "varias acciones se llaman `{id}`. Di de quién: {names}"
        )
    })
}

fn any_action(host: &Host, text: &str) -> ApiResult<ActionIx> {
    let content = &host.content;
    let found = match text.split_once('.') {
        None => only_action(host, text)?,
        Some((owner, id)) => {
            let owners = [content.named_role(owner), content.modifiers.get(owner).map(|modifier| modifier.home)];
            if owners == [None; 2] {
                return Err(unknown(host, Category::Role, owner));
            }
            (owners.into_iter().flatten().find_map(|role| content.action_of(role, id)))
                .ok_or_else(|| problem!("`{owner}` has no action `{id}`", "`{owner}` no tiene la acción `{id}`"))?
        }
    };
    if content.actions[found].is_ruling {
        Err(problem!(
            "`{text}` is the referee's, and no seat can have it",
            "`{text}` es del árbitro, y ningún asiento puede tenerla"
        ))
    } else {
        Ok(found)
    }
}

/// Types that are read from whatever holds them.
macro_rules! converted {
    ($($ty:ty = $sort:ident, |$host:pat_param, $value:pat_param| $convert:expr;)*) => {$(
        impl Param for $ty {
            fn describe() -> Described {
                described(Sort::$sort, ANY_TEXT.filter(|_| Sort::$sort == Sort::Any))
            }

            #[inline]
            fn read($host: &Host, args: &mut [Val]) -> ApiResult<Self> {
                let $value = &mut args[0];
                $convert
            }
        }
    )*};
}

converted! {
    () = Unit, |_, _| Ok(());
    SeatSet = Seats, |_, value| match value {
        Val::Seats(seats) => Ok(*seats),
        Val::Selected(selected) => Ok(selected.seats),
        _ => mismatch(),
    };
    Selected = Seats, |_, value| match value {
        Val::Seats(seats) => Ok((*seats).into()),
        Val::Selected(selected) => Ok(Selected::clone(selected)),
        _ => mismatch(),
    };
    Members = Seats, |host, value| match value {
        Val::Seats(seats) => Ok(Members(*seats)),
        Val::Selected(selected) => Ok(Members(host.doubts.members(selected))),
        _ => mismatch(),
    };
    Value = Any, |_, value| value.to_value();
    Array = Array, |_, value| Into::<Dynamic>::into(value.clone()).into_array().or_else(|_| mismatch());
    Map = Map, |_, value| Into::<Dynamic>::into(value.clone()).try_cast().map_or_else(mismatch, Ok);
    Fields = Map, |host, value| fields(host, std::mem::take(value));
    Telling = Map, |host, value| Ok(Telling { selections: selections(host, value)?, fields: fields(host, std::mem::take(value))? });
}

#[inline]
fn fields(host: &Host, value: Val) -> ApiResult<Fields> {
    match value {
        Val::Fields(fields) => Ok(fields),
        Val::Other(map) => {
            let map = map.as_map_ref().or_else(|_| mismatch())?;
            let fields = map.iter().map(|(name, value)| Ok((host.id(name)?, from_script(value)?)));
            fields.collect::<ApiResult<_>>().map(Fields)
        }
        _ => mismatch(),
    }
}

/// Seats that a function gives back one by one, so that the script may go on to tell them something.
pub struct Members(pub SeatSet);

/// The fields of something that is told.
#[derive(Default)]
pub struct Telling {
    pub fields: Fields,
    /// Those that hold seats about which someone is mistaken.
    pub selections: Vec<(Id, Selected)>,
}

#[inline]
fn selections(host: &Host, value: &Val) -> ApiResult<Vec<(Id, Selected)>> {
    let Val::Other(map) = value else { return Ok(Vec::new()) };
    let map = map.as_map_ref().or_else(|_| mismatch())?;
    let selections = map.iter().filter_map(|(name, value)| Some((name, value.read_lock::<Selected>()?.clone())));
    selections.filter(|(_, it)| !it.is_plain()).map(|(name, it)| Ok((host.id(name)?, it))).collect()
}

/// A selector that is read from no seat's place.
pub struct Impersonal(pub Rc<Selector>);

#[inline(always)]
fn impersonal(host: &Host, text: &Str) -> ApiResult<Impersonal> {
    let selector = host.selector(text)?;
    let Some(at) = selector.relative_word.filter(|_| !host.content.keeps(Quirk::SeatlessSelectors)) else {
        return Ok(Impersonal(selector));
    };
    Err(needs_a_seat(&selector.words[at].text, text))
}

#[cold]
fn needs_a_seat(word: &str, text: &str) -> Problem {
    problem!(
        "`{word}` is seen from a seat, and this call has none. Write `me.seats(\"{text}\")`",
        "`{word}` se mira desde un asiento, y esta llamada no tiene ninguno. Escribe `me.seats(\"{text}\")`"
    )
}

/// A seat, seats, a selector, or nothing.
pub enum Who {
    Seats(Selected),
    Selector(Rc<Selector>),
}

impl Param for Who {
    fn describe() -> Described {
        described(Sort::Any, Some(|host, text| impersonal(host, text).map(drop)))
    }

    #[inline]
    fn read(host: &Host, args: &mut [Val]) -> ApiResult<Self> {
        if args[0].sort() == Sort::Seats {
            return Selected::read(host, args).map(Who::Seats);
        }
        match args[0].to_value()? {
            Value::Text(text) => impersonal(host, &text).map(|it| Who::Selector(it.0)),
            value @ (Value::Seat(_) | Value::List(_) | Value::Nothing) => Ok(Who::Seats(value.seats().into())),
            other => Err(problem!(
                "expected a seat, seats or a selector, found {found}",
                "aquí va un asiento, varios o un selector, y se encontró {found}",
                found = other.type_text()
            )),
        }
    }
}

/// All the remaining arguments, to pass on.
pub struct Rest(pub smallvec::SmallVec<[Val; 3]>);

impl Rest {
    pub fn values(&self) -> ApiResult<Vec<Value>> {
        self.0.iter().map(Val::to_value).collect()
    }
}

impl Param for Rest {
    fn describe() -> Described {
        Described { is_rest: true, ..described(Sort::Any, ANY_TEXT) }
    }

    fn read(_: &Host, args: &mut [Val]) -> ApiResult<Self> {
        Ok(Rest(args.iter_mut().map(std::mem::take).collect()))
    }
}

/// What an API function gives.
pub trait IntoScript {
    const SORT: Sort;
    fn into_script(self) -> Val;
}

macro_rules! answers {
    ($($ty:ty = $sort:ident, |$value:pat_param| $convert:expr;)*) => {$(
        impl IntoScript for $ty {
            const SORT: Sort = Sort::$sort;

            #[inline]
            fn into_script(self) -> Val {
                let $value = self;
                $convert
            }
        }
    )*};
}

answers! {
    Dynamic = Any, |value| value.into();
    () = Unit, |()| Val::Unit;
    Val = Any, |value| value;
    Value = Any, |value| value.into();
    SeatSet = Seats, |seats| Val::Seats(seats);
    Selected = Seats, |selected| selected.into();
    usize = Int, |count| Val::Int(count as i64);
    Id = Str, |id| Val::Str(text_of(id));
    Array = Array, |items| Val::Other(items.into());
    Map = Map, |map| Val::Other(map.into());
    Vec<Id> = Array, |ids| Val::Other(ids.into_iter().map(text_of).collect());
}

impl<T: IntoScript> IntoScript for Option<T> {
    const SORT: Sort = T::SORT;

    #[inline]
    fn into_script(self) -> Val {
        self.map_or(Val::Unit, T::into_script)
    }
}
