//! The types that API functions take and give. A string parameter is resolved here, to the thing that it names.

use super::GameHandle;
use crate::base::{Id, spelling};
use crate::pack::{ActionQuery, Category, Selector};
use crate::script::convert::{RecordList, from_script, to_script};
use crate::script::host::{Host, Outcome};
use crate::state::{Fields, PhaseIx, PropertyIx, RecordId, RoleIx, SeatId, SeatSet, Str, Tally, Value};
use rhai::{Array, Dynamic, Map};
use std::{any::TypeId, rc::Rc};

pub type TextCheck = fn(&Host, &str) -> Outcome<()>;

pub struct Described {
    pub name: &'static str,
    pub type_id: TypeId,
    pub check: Option<TextCheck>,
    /// It takes all the remaining arguments.
    pub is_rest: bool,
}

pub trait Param: Sized {
    fn describe() -> Described;
    /// Reads the first of `args`.
    fn read(host: &Host, args: &mut [&mut Dynamic]) -> Outcome<Self>;
}

fn described<T: 'static>(name: &'static str, check: Option<TextCheck>) -> Described {
    Described { name, type_id: TypeId::of::<T>(), check, is_rest: false }
}

const ANY_TEXT: Option<TextCheck> = Some(|_, _| Ok(()));
const MISMATCH: &str = "an argument has the wrong type";

/// Types that scripts hold as they are.
macro_rules! plain {
    ($($ty:ty = $name:literal),*) => {$(
        impl Param for $ty {
            fn describe() -> Described {
                described::<$ty>($name, ANY_TEXT.filter(|_| $name == "String"))
            }

            #[inline]
            fn read(_: &Host, args: &mut [&mut Dynamic]) -> Outcome<Self> {
                args[0].read_lock::<$ty>().map(|value| <$ty>::clone(&value)).ok_or_else(|| MISMATCH.into())
            }
        }

        impl Answer for $ty {
            const NAME: &str = $name;

            #[inline]
            fn into_script(self) -> Dynamic {
                Dynamic::from(self)
            }
        }
    )*};
}

plain!(
    () = "()",
    bool = "bool",
    i64 = "int",
    Str = "String",
    Array = "Array",
    GameHandle = "Game",
    SeatId = "Seat",
    SeatSet = "Seats",
    RecordId = "Record",
    RecordList = "Records",
    Tally = "Tally"
);

/// Types that scripts pass as a string.
macro_rules! named {
    ($($ty:ty = |$host:ident, $text:ident| $parse:expr;)*) => {$(
        impl Param for $ty {
            fn describe() -> Described {
                described::<Str>("String", Some(|$host, $text| Outcome::<$ty>::map($parse, drop)))
            }

            #[inline]
            fn read($host: &Host, args: &mut [&mut Dynamic]) -> Outcome<Self> {
                let text = args[0].as_immutable_string_ref().map_err(|_| MISMATCH)?;
                let $text = text.as_str();
                $parse
            }
        }
    )*};
}

pub struct Kinds(pub Rc<[Id]>);
/// The events with some id or tag.
pub struct Topic(pub Rc<[Id]>);
pub struct OptionIx(pub usize);
pub struct EventId(pub Id);
pub struct ActionId(pub Id);
pub struct DiceLabel(pub Id);
/// A name that needs no declaration, with `-` for `_`.
pub struct Name(pub Id);

named! {
    Rc<Selector> = |host, text| host.selector(text);
    Rc<ActionQuery> = |host, text| host.query(text);
    Kinds = |host, text| host.kinds(text).map(Kinds);
    Topic = |host, text| host.topic(text).map(Topic);
    Name = |host, text| host.id(text).map(Name);
    OptionIx = |host, text| host.content.options.position(text).map(OptionIx).ok_or_else(|| unknown(host, Category::Option, text));
    PhaseIx = |host, text| host.content.phases.position(text).ok_or_else(|| unknown(host, Category::Phase, text));
    RoleIx = |host, text| host.content.roles.position(text).ok_or_else(|| unknown(host, Category::Role, text));
    PropertyIx = |host, text| host.content.properties.position(text).ok_or_else(|| unknown(host, Category::Property, text));
    EventId = |host, text| host.content.events.get(text).map(|event| EventId(event.label.id)).ok_or_else(|| {
        format!("{} A new one is declared in TOML: [event.{text}]", unknown(host, Category::Event, text))
    });
    ActionId = |host, text| host.content.actions.get(text).map(|action| ActionId(action.label.id)).ok_or_else(|| unknown(host, Category::Action, text));
    DiceLabel = |host, text| host.survey.dice.iter().find(|label| **label == text).map(|label| DiceLabel(*label)).ok_or_else(|| {
        format!("write the label \"{text}\" in the call itself, so that `rig` knows it")
    });
    Category = |host, text| host.content.catalog.category(text).filter(|category| matches!(category, Category::Role | Category::Kind(_))).ok_or_else(|| {
        spelling::unknown("kind of content", text, host.content.kinds.ids().chain([Category::Role.key()]))
    });
}

fn unknown(host: &Host, category: Category, id: &str) -> String {
    spelling::unknown(category.key(), id, host.content.catalog.ids(category))
}

impl Param for Value {
    fn describe() -> Described {
        described::<Dynamic>("?", ANY_TEXT)
    }

    #[inline]
    fn read(_: &Host, args: &mut [&mut Dynamic]) -> Outcome<Self> {
        from_script(args[0])
    }
}

impl Param for Fields {
    fn describe() -> Described {
        described::<Map>("Map", None)
    }

    fn read(host: &Host, args: &mut [&mut Dynamic]) -> Outcome<Self> {
        let map = args[0].read_lock::<Map>().ok_or(MISMATCH)?;
        let mut fields = Vec::with_capacity(map.len());
        for (name, value) in map.iter() {
            fields.push((host.id(name)?, from_script(value)?));
        }
        Ok(Fields(fields))
    }
}

/// A seat, seats, a selector, or nothing.
pub enum Who {
    Seats(SeatSet),
    Selector(Rc<Selector>),
}

impl Param for Who {
    fn describe() -> Described {
        described::<Dynamic>("?", Some(|host, text| host.selector(text).map(drop)))
    }

    fn read(host: &Host, args: &mut [&mut Dynamic]) -> Outcome<Self> {
        match from_script(args[0])? {
            Value::Text(text) => host.selector(&text).map(Who::Selector),
            value @ (Value::Seat(_) | Value::Seats(_) | Value::List(_) | Value::Nothing) => {
                Ok(Who::Seats(value.seats()))
            }
            other => Err(format!("expected a seat, seats or a selector, found {}", other.type_name())),
        }
    }
}

/// All the remaining arguments, to pass on.
pub struct Rest(pub smallvec::SmallVec<[Dynamic; 4]>);

impl Rest {
    pub fn values(&self) -> Outcome<Vec<Value>> {
        self.0.iter().map(from_script).collect()
    }
}

impl Param for Rest {
    fn describe() -> Described {
        Described { is_rest: true, ..described::<Dynamic>("?", ANY_TEXT) }
    }

    fn read(_: &Host, args: &mut [&mut Dynamic]) -> Outcome<Self> {
        Ok(Rest(args.iter_mut().map(|arg| arg.take()).collect()))
    }
}

/// What an API function gives.
pub trait Answer {
    const NAME: &str;
    fn into_script(self) -> Dynamic;
}

impl Answer for Dynamic {
    const NAME: &str = "?";

    fn into_script(self) -> Dynamic {
        self
    }
}

impl Answer for Value {
    const NAME: &str = "?";

    #[inline]
    fn into_script(self) -> Dynamic {
        to_script(&self)
    }
}

impl Answer for Id {
    const NAME: &str = "String";

    fn into_script(self) -> Dynamic {
        Str::from(self.as_str()).into()
    }
}

impl Answer for usize {
    const NAME: &str = "int";

    fn into_script(self) -> Dynamic {
        (self as i64).into()
    }
}

impl Answer for Vec<Id> {
    const NAME: &str = "Array";

    fn into_script(self) -> Dynamic {
        Dynamic::from_array(self.into_iter().map(Id::into_script).collect())
    }
}

impl<T: Answer> Answer for Option<T> {
    const NAME: &str = T::NAME;

    #[inline]
    fn into_script(self) -> Dynamic {
        self.map_or(Dynamic::UNIT, T::into_script)
    }
}
