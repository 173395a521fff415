//! What `--vary` takes: the keys, and a range or a list of values.

use pack::{Content, Error, Lang, Result, join, msg};
use serde_json::{Value as Json, json};
use std::fmt;
use table::play::Respeller;

/// The most values that a sweep plays.
const MOST_SWEPT: usize = 200;
/// The most values that a search chooses among. The pack is loaded with each before any game.
const MOST_SEARCHED: usize = 500;
/// A sweep with no step plays every number of a range with up to this many steps.
const FEW_STEPS: i128 = 15;
/// It cuts a longer range into at most this many round steps.
const ROUND_STEPS: i128 = 12;

/// What the values are for, which decides how finely a range with no step is cut.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Sweep,
    Search,
}

#[derive(Clone, PartialEq)]
pub enum Key {
    /// The size of the table.
    Players,
    /// An option or a dotted path, as `--set` takes it.
    Set(String),
}

/// One value of the keys.
#[derive(Clone, PartialEq)]
pub enum Setting {
    Whole(i64),
    /// Anything else, as it was typed.
    Other(String),
}

#[derive(Clone)]
pub struct Vary {
    /// They all take the same value.
    pub keys: Vec<Key>,
    /// At least one.
    pub values: Vec<Setting>,
    /// Whether the values came from a range, and not from a list.
    pub is_range: bool,
}

impl Vary {
    /// From `KEY=LOW..HIGH`, `KEY=LOW..HIGH:STEP` or `KEY=A,B,C`.
    pub fn parse(typed: &str, purpose: Purpose) -> Result<Vary> {
        let Some((keys, values)) = typed.split_once('=') else {
            return Err(Error::input(msg!(
                "expected KEY=LOW..HIGH, KEY=LOW..HIGH:STEP or KEY=A,B,C, found `{typed}`.",
                "se esperaba CLAVE=MÍN..MÁX, CLAVE=MÍN..MÁX:PASO o CLAVE=A,B,C, no `{typed}`."
            )));
        };
        let (keys, items) = (parse_keys(keys)?, split_list(values));
        let is_range = |item: &str| item.contains("..") && !item.starts_with(['"', '\'', '[', '{']);
        let (mut values, is_range) = match items[..] {
            [range] if is_range(range) => (parse_range(range, purpose, keys.contains(&Key::Players))?, true),
            _ if items.iter().any(|item| is_range(item)) => {
                return Err(Error::input(msg!(
                    "give one range or a list of values, not both.",
                    "indica un rango o una lista de valores, no ambos."
                )));
            }
            _ => (parse_list(&items, purpose)?, false),
        };
        if purpose == Purpose::Search && values.iter().all(|value| value.whole().is_some()) {
            values.sort_by_key(Setting::whole);
        }
        Ok(Vary { keys, values, is_range })
    }

    /// A copy for a report to show, with its keys and values in one language.
    pub(super) fn named(&self, content: &Content, lang: Lang) -> Vary {
        let respeller = Respeller::new(content, lang);
        let key = |key: &Key| match key {
            Key::Players => Key::Set(lang.pick("players", "jugadores").into()),
            Key::Set(key) => Key::Set(respeller.key(key)),
        };
        let value = |value: &Setting| match (value, self.keys.first()) {
            (Setting::Other(text), Some(Key::Set(key))) => Setting::Other(respeller.option_value(key, text)),
            _ => value.clone(),
        };
        let (keys, values) = (self.keys.iter().map(key).collect(), self.values.iter().map(value).collect());
        Vary { keys, values, is_range: self.is_range }
    }

    /// The keys, as they were typed.
    pub fn name(&self) -> String {
        self.keys.iter().map(Key::to_string).collect::<Vec<_>>().join("+")
    }

    /// `KEY=VALUE`, for the value at a position.
    pub fn label(&self, at: usize) -> String {
        format!("{}={}", self.name(), self.values[at])
    }

    /// The values, if they are numbers that rise.
    pub(super) fn numbers(&self) -> Option<Vec<i64>> {
        self.values.iter().map(Setting::whole).collect::<Option<Vec<_>>>().filter(|numbers| numbers.is_sorted())
    }

    /// How far along an axis each value is, from 0 to 1: to scale if they are rising numbers, and otherwise evenly.
    pub(super) fn places(&self) -> Vec<f64> {
        let numbers = self.numbers().unwrap_or_else(|| (0..self.values.len() as i64).collect());
        let from_first = |number: i64| number.abs_diff(numbers[0]) as f64;
        let span = from_first(numbers[numbers.len() - 1]);
        numbers.iter().map(|&number| if span > 0.0 { from_first(number) / span } else { 0.5 }).collect()
    }

    /// The keys and their values, in short.
    pub(super) fn describe(&self) -> String {
        match &self.values[..] {
            [first, second, third, _, _, .., last] => {
                format!("{} = {first}, {second}, {third} ... {last}", self.name())
            }
            few => format!("{} = {}", self.name(), join(few)),
        }
    }
}

impl Setting {
    pub fn whole(&self) -> Option<i64> {
        if let Setting::Whole(number) = self { Some(*number) } else { None }
    }

    /// A number, true or false as itself, and anything else as the text that was typed.
    pub(super) fn json(&self) -> Json {
        match self {
            Setting::Whole(number) => json!(number),
            Setting::Other(text) => {
                let plain = serde_json::from_str(text).ok().filter(|it: &Json| it.is_number() || it.is_boolean());
                plain.unwrap_or_else(|| json!(text))
            }
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Setting::Whole(number) => number.fmt(f),
            Setting::Other(text) => text.fmt(f),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Key::Players => f.write_str("players"),
            Key::Set(key) => f.write_str(key),
        }
    }
}

fn parse_keys(typed: &str) -> Result<Vec<Key>> {
    let key = |key: &str| match key.trim() {
        key if key.is_empty() || key.contains(char::is_whitespace) => Err(Error::input(msg!(
            "expected a key, or keys joined by `+`, found `{typed}`.",
            "se esperaba una clave, o varias unidas con `+`, no `{typed}`."
        ))),
        key if key.eq_ignore_ascii_case("players") => Ok(Key::Players),
        key => Ok(Key::Set(key.to_owned())),
    };
    typed.split('+').map(key).collect()
}

/// Splits at the commas that are outside brackets and quotes.
fn split_list(typed: &str) -> Vec<&str> {
    let (mut depth, mut quote, mut previous) = (0_usize, None, ',');
    let is_separator = |c: char| {
        match (quote, c) {
            (Some(open), _) if c == open && (open == '\'' || previous != '\\') => quote = None,
            // An apostrophe inside a word opens nothing.
            (None, '"' | '\'') if !previous.is_alphanumeric() => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = c;
        c == ',' && depth == 0 && quote.is_none()
    };
    typed.split(is_separator).map(str::trim).collect()
}

fn parse_list(items: &[&str], purpose: Purpose) -> Result<Vec<Setting>> {
    check_count(items.len() as i128, purpose)?;
    let mut values = Vec::new();
    for &item in items {
        let value = item.parse().map_or_else(|_| Setting::Other(item.to_owned()), Setting::Whole);
        if item.is_empty() {
            return Err(Error::input(msg!(
                "a value is empty. Give a range such as 1..5, or a list such as 1,3,5.",
                "hay un valor vacío. Indica un rango como 1..5, o una lista como 1,3,5."
            )));
        } else if values.contains(&value) {
            return Err(Error::input(msg!("`{item}` is in the list twice.", "`{item}` está dos veces en la lista.")));
        }
        values.push(value);
    }
    Ok(values)
}

/// The arithmetic is in 128 bits, so that no range of 64-bit numbers overflows.
fn parse_range(typed: &str, purpose: Purpose, is_players: bool) -> Result<Vec<Setting>> {
    let number = |part: &str| {
        part.trim().parse::<i64>().map(i128::from).map_err(|_| {
            Error::input(msg!(
                "a range is LOW..HIGH or LOW..HIGH:STEP, in whole numbers of up to 18 digits, not `{typed}`.",
                "un rango es MÍN..MÁX o MÍN..MÁX:PASO, con enteros de hasta 18 cifras, no `{typed}`."
            ))
        })
    };
    let (ends, step) = typed.split_once(':').map_or((typed, None), |(ends, step)| (ends, Some(step)));
    let (low, high) = ends.split_once("..").unwrap_or_default();
    let (low, high, step) = (number(low)?, number(high)?, step.map(number).transpose()?);
    if low > high {
        return Err(Error::input(msg!(
            "the range {low}..{high} is reversed. Put the lower end first: {high}..{low}.",
            "el rango {low}..{high} está al revés. Pon primero el menor: {high}..{low}."
        )));
    }
    let numbers = match (step.or(is_players.then_some(1)), purpose) {
        (Some(step @ ..=0), _) => {
            return Err(Error::input(msg!(
                "the step must be at least 1, not {step}.",
                "el paso debe ser al menos 1, no {step}."
            )));
        }
        (Some(step), _) => {
            let count = (high - low) / step + 1;
            check_count(count, purpose)?;
            (0..count).map(|at| low + at * step).collect()
        }
        (None, Purpose::Sweep) if high - low <= FEW_STEPS => (low..=high).collect(),
        (None, Purpose::Sweep) => round_steps(low, high, ROUND_STEPS),
        (None, Purpose::Search) => round_steps(low, high, MOST_SEARCHED as i128 - 1),
    };
    Ok(numbers.into_iter().map(|number| Setting::Whole(number as i64)).collect())
}

/// Both ends, and between them the multiples of the smallest round number that makes at most `most` steps.
fn round_steps(low: i128, high: i128, most: i128) -> Vec<i128> {
    let mut round = (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
    let step = round.find(|step| step * most >= high - low).unwrap_or(high - low);
    let multiples = (low.div_euclid(step)..=high.div_euclid(step)).map(|times| times * step);
    // A multiple within half a step of an end would all but repeat it.
    let between = multiples.filter(|number| 2 * (number - low) >= step && 2 * (high - number) > step);
    [low].into_iter().chain(between).chain((high > low).then_some(high)).collect()
}

fn check_count(count: i128, purpose: Purpose) -> Result<()> {
    let most = if purpose == Purpose::Sweep { MOST_SWEPT } else { MOST_SEARCHED };
    if count <= most as i128 {
        return Ok(());
    }
    Err(Error::input(msg!(
        "that is {count} values, and the limit is {most}. Give a shorter range or a longer step.",
        "son {count} valores, y el límite es {most}. Indica un rango más corto o un paso más largo."
    )))
}
