//! Seats, properties and values as people type them.

use super::{GAME, Sight};
use pack::state::{PropertyIx, SeatId, Str, Value};
use pack::{Category, Content, Error, Id, Labelled, Lang, Result, Type, join, msg, naming, spelling};
use unicode_normalization::UnicodeNormalization;

/// The ways to write "none". Each holds wherever a value or a list may be empty.
const NONE: [(&str, NoneWord); 5] = [
    ("none", NoneWord::Firm),
    ("nadie", NoneWord::Firm),
    ("ninguno", NoneWord::Keyword),
    ("nada", NoneWord::Plain),
    ("[]", NoneWord::Plain),
];

/// How a word for "none" is read when a player or an id has the same name. Saves and scenarios rely on each case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoneWord {
    /// Unquoted, it means "none". It also means "none" when `expect` matches an event's field.
    Firm,
    /// Unquoted, it means "none", but the name wins when `expect` matches an event's field.
    Keyword,
    /// The name wins.
    Plain,
}

impl NoneWord {
    pub fn find(typed: &str) -> Option<NoneWord> {
        let folded = spelling::fold(typed);
        NONE.iter().find(|(word, _)| *word == folded).map(|(_, kind)| *kind)
    }
}

/// The seat that a name or a number means. `names` gives each seat's names, the true one first.
pub fn find_name(typed: &str, names: &[(SeatId, Vec<&str>)]) -> Result<SeatId> {
    // No name is a number, but one can fold to a number, as a keycap emoji does.
    if let Some((seat, _)) = names.iter().find(|(seat, _)| typed.parse() == Ok(seat.number())) {
        return Ok(*seat);
    }
    let composed: String = typed.nfc().collect();
    let comparisons: [&dyn Fn(&str) -> String; 2] = [&str::to_lowercase, &spelling::fold];
    for simplify in comparisons {
        let wanted = simplify(&composed);
        let found: Vec<_> = names.iter().filter(|(_, all)| all.iter().any(|name| simplify(name) == wanted)).collect();
        match found[..] {
            [] => {}
            [(seat, _)] => return Ok(*seat),
            _ => {
                let both = join(found.iter().map(|(_, all)| all[0]));
                return Err(Error::input(msg!("`{typed}` could be any of: {both}.", "`{typed}` puede ser: {both}.")));
            }
        }
    }
    let hint = spelling::hint(typed, names.iter().map(|(_, all)| all[0]));
    Err(Error::input(msg!("nobody is called `{typed}`.", "nadie se llama `{typed}`.").then(hint)))
}

/// Something about a seat or the game that `put`, `expect` and scripts can name.
#[derive(Clone, Debug, PartialEq)]
pub enum Attribute {
    Role,
    Side,
    Alive,
    ShownRole,
    Property(PropertyIx),
    /// One count of a `counts` property.
    Count(PropertyIx, Str),
    /// A role's tag, which cannot be written.
    Tag(Str),
}

impl Attribute {
    pub const BUILT_IN: [(&str, &str, Attribute); 4] = [
        ("role", "rol", Attribute::Role),
        ("side", "bando", Attribute::Side),
        ("alive", "vivo", Attribute::Alive),
        ("shown-role", "rol-visible", Attribute::ShownRole),
    ];

    pub fn find(typed: &str, content: &Content) -> Result<Attribute> {
        if let Some(property) = content.properties.position(typed) {
            return Ok(Attribute::Property(property));
        }
        let folded = spelling::fold(typed);
        if let Some((.., attribute)) = Self::BUILT_IN.iter().find(|(en, es, _)| *en == folded || *es == folded) {
            return Ok(attribute.clone());
        }
        if content.roles.iter().any(|role| role.tags.iter().any(|tag| *tag == folded)) {
            return Ok(Attribute::Tag(folded.into()));
        }
        let (name, key) = typed.split_once('.').map_or((typed, None), |(name, key)| (name, Some(key)));
        let property = content.properties.typed(name).ok_or_else(|| {
            let known = Self::BUILT_IN.iter().map(|(en, ..)| *en).chain(content.properties.ids());
            Error::input(Category::Property.unknown(name).then(spelling::hint(name, known)))
        })?;
        match (key, &content.properties[property].ty) {
            (None, _) => Ok(Attribute::Property(property)),
            (Some(key), Type::Counts(of)) => {
                let key = parse_value(key, of, content, &|name| find_name(name, &[]))?;
                Ok(Attribute::Count(property, key.as_str().unwrap_or_default().into()))
            }
            (Some(_), _) => Err(Error::input(msg!(
                "`{name}` has no parts to name after a dot.",
                "`{name}` no tiene partes que nombrar tras un punto."
            ))),
        }
    }

    pub fn ty(&self, content: &Content) -> Type {
        match self {
            Attribute::Role => Type::Entry(Category::Role),
            Attribute::Side => Type::Entry(Category::Side),
            Attribute::Alive | Attribute::Tag(_) => Type::Bool,
            Attribute::ShownRole => {
                let words = content.catalog.labels(Category::Role).chain(content.catalog.labels(Category::Word));
                Type::OneOf(words.map(|label| label.id).collect())
            }
            Attribute::Property(property) => content.properties[*property].ty.clone(),
            Attribute::Count(..) => Type::ANY_INT,
        }
    }

    pub fn is_on_game(&self, content: &Content) -> bool {
        matches!(self, Attribute::Property(property) | Attribute::Count(property, _) if content.properties[*property].on_game)
    }
}

impl Sight<'_> {
    /// The seat at the table that a person means.
    pub fn find_seat(&self, typed: &str) -> Result<SeatId> {
        if let Some(exact) = self.state.present.iter().find(|&seat| self.state.seat(seat).name == typed) {
            return Ok(exact);
        }
        let shown = |seat| [Lang::En, Lang::Es].map(|lang| self.words(lang).seat(seat));
        let seats: Vec<_> = self.state.present.iter().map(|seat| (seat, shown(seat))).collect();
        let names = seats.iter().map(|(seat, [en, es])| (*seat, vec![self.state.seat(*seat).name.as_str(), en, es]));
        find_name(typed, &names.collect::<Vec<_>>())
    }

    /// A value of some type from what a person typed.
    pub fn parse(&self, typed: &str, ty: &Type) -> Result<Value> {
        parse_value(typed, ty, self.content, &|name| self.find_seat(name))
    }

    pub fn attribute(&self, attribute: &Attribute, seat: Option<SeatId>) -> Value {
        let seat = seat.unwrap_or(GAME);
        let role = || self.role(seat).map(|role| &self.content.roles[role]);
        match attribute {
            Attribute::Role => role().map_or(Value::Nothing, |role| self.content.plain_id(role.plain).into()),
            Attribute::Side => self.side(seat).map_or(Value::Nothing, |side| self.content.sides[side].id().into()),
            Attribute::Alive => Value::Bool(self.state.living.contains(seat)),
            Attribute::ShownRole => self.state.seat(seat).shown.map_or(Value::Nothing, |shown| shown.word.into()),
            Attribute::Tag(tag) => {
                Value::Bool(role().is_some_and(|role| role.tags.iter().any(|own| own == tag.as_str())))
            }
            Attribute::Property(property) => self.get(*property, seat),
            Attribute::Count(property, key) => match self.get(*property, seat) {
                Value::Map(counts) => counts.get(key).cloned().unwrap_or(Value::Int(0)),
                _ => Value::Int(0),
            },
        }
    }
}

/// A value from what a person typed. Bounds are left to the caller. Lists have commas between their items.
pub fn parse_value(
    typed: &str,
    ty: &Type,
    content: &Content,
    find_seat: &dyn Fn(&str) -> Result<SeatId>,
) -> Result<Value> {
    let folded = spelling::fold(typed);
    let is_none = folded.is_empty() || NoneWord::find(typed).is_some();
    let holds_seats = *ty == Type::Seats || matches!(ty, Type::List(of) if **of == Type::Seat);
    // An apostrophe may be part of a name.
    let unquoted = |item: &str| match holds_seats && !item.is_empty() && find_seat(item).is_ok() {
        true => item.to_owned(),
        false => item.trim_matches(['"', '\'']).to_owned(),
    };
    let items = |separators: &[char]| {
        let inside = typed.trim().trim_start_matches('[').trim_end_matches(']');
        inside.split(separators).map(|item| unquoted(item.trim())).filter(|item| !item.is_empty()).collect::<Vec<_>>()
    };
    let parsed = match ty {
        Type::Bool => match folded.as_str() {
            "true" | "yes" | "on" | "si" | "verdadero" => Ok(Value::Bool(true)),
            "false" | "no" | "off" | "falso" => Ok(Value::Bool(false)),
            _ => Err(Error::input(msg!(
                "expected true or false, found `{typed}`.",
                "se esperaba true o false, no `{typed}`."
            ))),
        },
        Type::Int { .. } => typed.parse().map(Value::Int).map_err(|_| {
            Error::input(msg!(
                "expected a whole number of up to 18 digits, found `{typed}`.",
                "se esperaba un número entero de hasta 18 cifras, no `{typed}`.",
            ))
        }),
        Type::Text | Type::Function => Ok(Value::Text(typed.into())),
        Type::OneOf(words) => {
            let is_called = |word: &&Id, folded: &str| {
                let labels = [Category::Word, Category::Role].map(|category| content.catalog.get(category, word));
                labels.into_iter().flatten().any(|label| label.is_called(folded))
            };
            naming::look_up(typed, words, |word| word, is_called).first().map(|&&word| word.into()).ok_or_else(|| {
                let hint = spelling::hint(typed, words.iter().map(|word| word.as_str()));
                Error::input(
                    msg!("`{typed}` is not one of the choices.", "`{typed}` no es una de las opciones.").then(hint),
                )
            })
        }
        Type::Entry(Category::Role) => content.find_role(typed).map(|role| content.roles[role].id().into()),
        Type::Entry(category) => content.catalog.find(*category, typed).map(Value::from),
        Type::Seat => find_seat(typed).map(Value::Seat),
        Type::Seats => items(&[',']).iter().map(|name| find_seat(name)).collect::<Result<_>>().map(Value::Seats),
        Type::List(of) => {
            let separators: &[char] = if matches!(**of, Type::Seat | Type::Text) { &[','] } else { &[',', ' '] };
            let read = |separators: &[char]| {
                let values = items(separators).into_iter().map(|item| parse_value(&item, of, content, find_seat));
                values.filter(|item| !matches!(item, Ok(Value::Nothing))).collect::<Result<_>>().map(Value::List)
            };
            // Between commas, a name may have spaces.
            read(separators).or_else(|error| read(&[',']).or(Err(error)))
        }
        Type::Table | Type::Counts(_) => Err(Error::input(msg!(
            "this is a table: name one of its keys after a dot.",
            "esto es una tabla: nombra una de sus claves tras un punto.",
        ))),
    };
    let can_be_empty = !matches!(ty, Type::Bool | Type::Int { .. });
    parsed.or_else(|error| if is_none && can_be_empty { Ok(ty.blank()) } else { Err(error) })
}
