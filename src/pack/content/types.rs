//! The types of options, properties and content fields.

use crate::naming::{look_up, only};
use crate::state::{SeatSet, Value};
use crate::{Catalog, Category, Id, Text, join, msg, spelling};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, derive_more::Display)]
#[display("{}", self.describe().en)]
pub enum Type {
    Bool,
    Int {
        min: i64,
        max: i64,
    },
    Text,
    OneOf(Vec<Id>),
    Seat,
    Seats,
    /// The id of a role, a property or an entry of some kind of content.
    Entry(Category),
    /// The name of a script function.
    Function,
    /// Any value.
    Table,
    List(Box<Type>),
    /// A number for each key of the given type. Zeros are left out.
    Counts(Box<Type>),
}

impl Type {
    pub const ANY_INT: Type = Type::Int { min: i64::MIN, max: i64::MAX };

    /// Whether its values are roles, or have roles as their items or keys.
    pub fn holds_roles(&self) -> bool {
        match self {
            Type::List(of) | Type::Counts(of) => of.holds_roles(),
            _ => *self == Type::Entry(Category::Role),
        }
    }

    /// The value of something that has no `default`.
    pub fn blank(&self) -> Value {
        match self {
            Type::Bool => Value::Bool(false),
            Type::Int { min, max } => Value::Int(0.clamp(*min, *max)),
            Type::Text => Value::Text("".into()),
            Type::Seats => Value::Seats(SeatSet::EMPTY),
            Type::List(_) => Value::List(Rc::new([])),
            Type::Table | Type::Counts(_) => Value::Map(Rc::default()),
            Type::OneOf(_) | Type::Seat | Type::Entry(_) | Type::Function => Value::Nothing,
        }
    }

    /// Every value of a flag, a `one-of` or an id. For a number, the first hundred from its minimum, or from 0 with
    /// none.
    pub fn values(&self, catalog: &Catalog) -> Option<Vec<Value>> {
        Some(match self {
            Type::Bool => vec![Value::Bool(true), Value::Bool(false)],
            Type::Int { min, max } => {
                let least = if *min == i64::MIN { 0.min(*max) } else { *min };
                (least..=*max).take(100).map(Value::Int).collect()
            }
            Type::OneOf(words) => words.iter().map(|&word| word.into()).collect(),
            Type::Entry(category) => catalog.labels(*category).map(|label| label.id.into()).collect(),
            _ => return None,
        })
    }

    /// The value as this type stores it, or why it does not fit.
    pub fn conform(&self, value: Value, catalog: &Catalog) -> Result<Value, Text> {
        match (self, &value) {
            (Type::Bool, Value::Bool(_)) | (Type::Seat, Value::Seat(_)) | (Type::Table, _) => Ok(value),
            (Type::Text | Type::Function, Value::Text(_)) => Ok(value),
            (Type::Int { min, max }, Value::Int(number)) if (min..=max).contains(&number) => Ok(value),
            (Type::Int { .. }, Value::Int(number)) => Err(self.mismatch(&number.to_string().into())),
            (Type::Bool | Type::Int { .. }, Value::Nothing) => Err(self.mismatch(&value.type_text())),
            (_, Value::Nothing) => Ok(self.blank()),
            (Type::OneOf(words), Value::Text(word)) if words.iter().any(|id| id == word.as_str()) => Ok(value),
            (Type::OneOf(words), Value::Text(word)) => {
                Err(spelling::unknown(["value", "el valor"], word, words.iter().map(Id::as_str)))
            }
            (Type::Entry(Category::Role), Value::Text(id)) if id.contains('+') => {
                catalog.modified_role(id, |category, id| Ok(catalog.require(category, id)?.id)).map(Value::from)
            }
            (Type::Entry(category), Value::Text(id)) => catalog.require(*category, id).map(|_| value.clone()),
            (Type::Seats, Value::Seat(_) | Value::Seats(_)) => Ok(Value::Seats(value.seats())),
            (Type::Seats, Value::List(items)) if items.iter().all(|item| item.as_seat().is_some()) => {
                Ok(Value::Seats(value.seats()))
            }
            (Type::List(of), Value::List(_) | Value::Seats(_)) => {
                Ok(Value::List(value.items().into_iter().map(|it| of.conform(it, catalog)).collect::<Result<_, _>>()?))
            }
            (Type::Counts(of), Value::Map(counts)) => {
                for (key, count) in counts.iter() {
                    of.conform(Value::Text(key.clone()), catalog)?;
                    Type::ANY_INT.conform(count.clone(), catalog)?;
                }
                let counted = counts.iter().filter(|(_, count)| count.is_truthy());
                Ok(Value::Map(Rc::new(counted.map(|(key, count)| (key.clone(), count.clone())).collect())))
            }
            _ => Err(self.mismatch(&value.type_text())),
        }
    }

    /// As [`Type::conform`], for a value in a pack's TOML, which may have names for ids and quotes around anything.
    pub fn meant(&self, value: Value, catalog: &Catalog) -> Result<Value, Text> {
        let plain = match (self, &value) {
            (Type::Bool, Value::Text(text)) => spelling::fold(text).parse().ok().map(Value::Bool),
            (Type::Int { .. }, Value::Text(text)) => text.trim().parse().ok().map(Value::Int),
            (Type::Entry(Category::Role), Value::Text(text)) if catalog.typed(Category::Role, text).is_none() => {
                Some(catalog.modified_role(text, |category, name| catalog.meant(category, name.trim()))?.into())
            }
            (Type::Entry(category), Value::Text(text)) => Some(catalog.meant(*category, text)?.into()),
            (Type::OneOf(words), Value::Text(text)) => {
                let found = look_up(text, words, |word| word, |word, folded| catalog.is_called(word, folded));
                only(text, found)?.map(|&word| word.into())
            }
            (Type::List(of), Value::List(items)) => {
                Some(Value::List(items.iter().map(|item| of.meant(item.clone(), catalog)).collect::<Result<_, _>>()?))
            }
            (Type::Counts(of), Value::Map(counts)) => {
                // A name goes in after the ids: beside its own id, it is what a later pack has changed.
                let mut entries: Vec<_> = counts.iter().collect();
                entries.sort_by_key(|(key, _)| of.conform(Value::Text((*key).clone()), catalog).is_err());
                let read = entries.into_iter().map(|(key, count)| {
                    let id = of.meant(Value::Text(key.clone()), catalog)?;
                    Ok((id.as_str().unwrap_or(key).into(), Type::ANY_INT.meant(count.clone(), catalog)?))
                });
                Some(Value::Map(Rc::new(read.collect::<Result<_, Text>>()?)))
            }
            _ => None,
        };
        self.conform(plain.unwrap_or(value), catalog)
    }

    fn mismatch(&self, found: &Text) -> Text {
        msg!("expected {ty}, found {found}", "aquí va {ty}, y se encontró {found}", ty = self.describe(), found = found)
    }

    /// What its values are, in words.
    pub fn describe(&self) -> Text {
        match self {
            Type::Bool => msg!("true or false", "true o false"),
            Type::Int { min: i64::MIN, max: i64::MAX } => msg!("a whole number", "un número entero"),
            Type::Int { min, max: i64::MAX } => {
                msg!("a whole number from {min} up", "un número entero de {min} en adelante")
            }
            Type::Int { min: i64::MIN, max } => {
                msg!("a whole number up to {max}", "un número entero de {max} como mucho")
            }
            Type::Int { min, max } => msg!("a whole number from {min} to {max}", "un número entero de {min} a {max}"),
            Type::Text => msg!("a text", "un texto"),
            Type::OneOf(words) => msg!("one of {}", "una de estas palabras: {}", join(words)),
            Type::Seat => msg!("a seat", "un asiento"),
            Type::Seats => msg!("seats", "un conjunto de asientos"),
            Type::Entry(category) => {
                msg!("the id of a {noun}", "un id de {noun}", noun = Text::each(|lang| category.noun(lang).into()))
            }
            Type::Function => msg!("a function's name", "el nombre de una función"),
            Type::Table => msg!("a table", "una tabla"),
            Type::List(of) => {
                msg!("a list, each item {of}", "una lista en la que cada elemento es {of}", of = of.describe())
            }
            Type::Counts(of) => msg!(
                "a table of numbers, each key {of}",
                "una tabla de números en la que cada clave es {of}",
                of = of.describe()
            ),
        }
    }
}
