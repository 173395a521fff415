//! What an action's menu may depend on, and other values that those things could have.

use engine::script::{Mentions, Rules};
use engine::world::Sight;
use pack::state::{ActionIx, PropertyIx, SeatId, SeatSet, Value};
use pack::{Arg, Atom, Content, Labelled, Selector, Type};
use std::rc::Rc;

/// The most words or entries that are tried for one value.
const MOST_WORDS: usize = 12;
/// A large number to try, for a value that must be high enough.
const PLENTY: i64 = 1000;

/// What `who`, `when` and the arguments of one action may read.
pub struct Inputs {
    /// Each property, with whether it may be read of a seat other than the actor's.
    pub properties: Vec<(PropertyIx, bool)>,
    /// Whether other seats' roles may count.
    pub reads_roles: bool,
    /// The words and numbers in its functions and its selectors.
    pub mentions: Mentions,
}

impl Inputs {
    /// Those of each action, in order.
    pub fn all(rules: &Rules) -> Vec<Inputs> {
        rules.content.actions.enumerate().map(|(action, _)| Inputs::of(rules, action)).collect()
    }

    fn of(rules: &Rules, ix: ActionIx) -> Inputs {
        let (action, hooks) = (&rules.content.actions[ix], rules.hooks().action(ix));
        let functions: Vec<_> =
            hooks.options.iter().chain(&hooks.sizes).chain(&hooks.firsts).chain([&hooks.when]).flatten().collect();
        let mut mentions = rules.mentions_in(functions.iter().copied());
        // `can` asks about another action, whose own `who` and `when` may read anything.
        mentions.is_open |= mentions.words.contains("can");
        let seats = action.args.iter().filter_map(Arg::selector);
        let of_others: Vec<&Atom> = seats.clone().flat_map(atoms).collect();
        let properties = rules.content.properties.enumerate().filter_map(|(ix, property)| {
            let names = |atom: &Atom| matches!(atom, Atom::Property(read) | Atom::Equals(read, _) if *read == ix);
            let names_mine = |atom: &Atom| matches!(atom, Atom::Mine(read) if *read == ix);
            let is_of_others = mentions.may_use(&property.id()) || of_others.iter().any(|atom| names(atom));
            let is_own =
                atoms(&action.who).chain(of_others.iter().copied()).any(|atom| names(atom) || names_mine(atom));
            (is_of_others || is_own).then_some((ix, is_of_others))
        });
        let properties = properties.collect();
        let reads_roles =
            !functions.is_empty() || of_others.iter().any(|atom| atom.roles().is_some() || matches!(atom, Atom::Ally));
        seats.chain([&action.who]).for_each(|selector| mentions.add_words(&selector.text));
        Inputs { properties, reads_roles, mentions }
    }
}

fn atoms(selector: &Selector) -> impl Iterator<Item = &Atom> {
    selector.words.iter().flat_map(|word| &word.atoms).map(|(_, atom)| atom)
}

/// Makes up values that a menu might treat differently, from the words and numbers that it mentions.
pub struct Variety<'a> {
    pub sight: Sight<'a>,
    pub me: SeatId,
    pub mentions: &'a Mentions,
}

impl Variety<'_> {
    /// Values of the type `ty` that differ from `value`.
    pub fn others(&self, ty: &Type, value: &Value) -> Vec<Value> {
        let (content, present) = (self.sight.content, self.sight.state.present);
        let stranger = (self.sight.state.living - self.me.into() - value.seats()).first();
        let mut values = match (ty, value) {
            (Type::Bool | Type::Table, Value::Bool(value)) => vec![Value::Bool(!value)],
            (Type::Int { min, max }, Value::Int(number)) => self.numbers(*number, *min, *max),
            (Type::Table, Value::Int(number)) => self.numbers(*number, i64::MIN, i64::MAX),
            (Type::Seat, _) | (Type::Table, Value::Seat(_)) => vec![stranger.into(), Value::Seat(self.me)],
            (Type::Seats, _) | (Type::Table, Value::Seats(_)) => {
                [value.seats() | SeatSet::from(stranger), present - value.seats(), present].map(Value::Seats).into()
            }
            (Type::List(of), Value::List(items)) => self.lists(of, items),
            (Type::Table, Value::List(items)) => self.lists(ty, items),
            (Type::Counts(_) | Type::Table, Value::Map(map)) => {
                let (item, new_keys) = match ty {
                    Type::Counts(of) => (&Type::Int { min: 0, max: i64::MAX }, self.words(content, of)),
                    _ => (ty, Vec::new()),
                };
                let with = |key: &str, item: Value| {
                    let mut changed = map.clone();
                    Rc::make_mut(&mut changed).insert(key.into(), item);
                    Value::Map(changed)
                };
                let changes = map
                    .iter()
                    .take(MOST_WORDS)
                    .flat_map(|(key, old)| self.others(item, old).into_iter().map(move |new| (key.as_str(), new)));
                let additions = new_keys.iter().filter_map(Value::as_str).filter(|key| !map.contains_key(*key));
                let changed =
                    changes.chain(additions.map(|key| (key, Value::Int(1)))).map(|(key, item)| with(key, item));
                // These all differ, and a table of tables has too many of them to compare in pairs.
                return changed.chain(Some(ty.blank()).filter(|blank| blank != value)).collect();
            }
            _ => self.words(content, ty),
        };
        if *ty != Type::Table {
            values.push(ty.blank());
        }
        let mut distinct = Vec::new();
        for other in values {
            if other != *value && !distinct.contains(&other) {
                distinct.push(other);
            }
        }
        distinct
    }

    fn numbers(&self, number: i64, min: i64, max: i64) -> Vec<Value> {
        let named = self.mentions.numbers.iter().rev().take(MOST_WORDS / 2).flat_map(|n| [*n, n.saturating_add(1)]);
        let near = [number.saturating_add(1), number.saturating_sub(1), self.sight.state.round];
        near.into_iter().chain(named).chain([PLENTY]).map(|number| Value::Int(number.max(min).min(max))).collect()
    }

    fn lists(&self, of: &Type, items: &[Value]) -> Vec<Value> {
        let reversed = items.iter().rev().cloned().collect();
        let firsts = self.others(of, items.first().unwrap_or(&of.blank()));
        let longer = firsts.into_iter().filter(|first| *first != Value::Nothing);
        let longer = longer.map(|first| [first].into_iter().chain(items.iter().cloned()).collect());
        let shorter = [items.get(1..), items.get(..1)].into_iter().flatten().map(Rc::from);
        [reversed, Rc::from([])].into_iter().chain(shorter).chain(longer).map(Value::List).collect()
    }

    /// The words that a type allows, those that the menu mentions first.
    fn words(&self, content: &Content, ty: &Type) -> Vec<Value> {
        let mut words: Vec<&str> = match ty {
            Type::OneOf(words) => words.iter().map(|word| word.as_str()).collect(),
            Type::Entry(category) => content.catalog.ids(*category).collect(),
            Type::Text | Type::Table => self.mentions.words.iter().map(String::as_str).collect(),
            _ => Vec::new(),
        };
        words.sort_by_key(|word| !self.mentions.words.contains(*word));
        words.into_iter().take(MOST_WORDS).map(|word| Value::Text(word.into())).collect()
    }
}
