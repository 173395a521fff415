//! Tries a pack's cheap tricks at the value that a search found, to see whether any beats the bots that found it.
//!
//! A trick is a value of an option that the pack's bots read. The pack's function `bot_tricks` lists them.

use super::Vary;
use super::bisect::{CLEAR, Tally};
use super::solve::{Solution, Spent};
use crate::document::{Block, Cell, Section, Table};
use crate::sim::report::json::figure;
use crate::sim::report::wording::{Topic, cells, grouped, percent};
use crate::sim::{Recipe, RunControl, recipe_runner::RecipeRunner};
use engine::script::Interpreter;
use pack::state::{Value, mix};
use pack::{Category, Content, Id, Lang, Result, msg, spelling};
use serde_json::{Value as Json, json};
use std::fmt;
use table::play::{Cursor, Respeller, Tone};

/// The games that each trick begins with. They double for as long as it stays in the race.
const FIRST_GAMES: u64 = 16;
/// A trick drops out when its rate, with `HOPE` standard errors added, is not `WORTHWHILE` above the bots'.
const HOPE: f64 = 1.5;
const WORTHWHILE: f64 = 0.05;
/// The best third go on to each round, and any other that leads the bots by this many standard errors.
const PROMISING: f64 = 1.5;
/// A trick that clearly beats the bots needs no more games than this to be ranked.
const SETTLED_GAMES: u64 = 128;
/// How many of the tricks that did no better are shown in a table.
const LOSERS_SHOWN: usize = 3;

#[derive(Clone, PartialEq)]
pub struct Trick {
    pub option: Id,
    /// As `--set` takes it.
    pub value: String,
}

impl Trick {
    /// As `--set` takes it in one language.
    pub fn named(&self, content: &Content, lang: Lang) -> String {
        let respeller = Respeller::new(content, lang);
        format!("{}={}", respeller.key(&self.option), respeller.option_value(&self.option, &self.value))
    }
}

impl fmt::Display for Trick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.option, self.value)
    }
}

/// The side that a pack's tricks are to help, and those tricks. Nothing if it has none, or if the recipe sets one.
pub fn declared(recipe: &Recipe) -> Result<Option<(Id, Vec<Trick>)>> {
    let rules = recipe.load()?;
    let Some(hook) = rules.hook(None, "bot_tricks", 0).filter(|_| recipe.bots.any_reasons()) else { return Ok(None) };
    let (game, _) = RecipeRunner::new(recipe, &rules)?.start(0, Interpreter::Rhai)?;
    let answer = rules.query(game.state(), &hook, &[])?;
    let field = |name: &str| if let Value::Map(fields) = &answer { fields.get(name) } else { None };
    let (Some(Value::Text(side)), Some(Value::Map(options))) = (field("side"), field("options")) else {
        let form = "#{ side: \"ID\", options: #{ ID: [...] } }";
        return Err(rules.error_in(&hook, msg!("it must give `{form}`", "debe dar `{form}`")));
    };
    let in_hook = |error: pack::Error| rules.error_in(&hook, error.text().clone());
    let mut tricks = Vec::new();
    for (option, values) in options.iter() {
        for value in values.items() {
            let value = match value {
                Value::Text(text) => text.to_string(),
                Value::Int(number) => number.to_string(),
                Value::Bool(flag) => flag.to_string(),
                _ => {
                    return Err(rules.error_in(
                        &hook,
                        msg!("a trick is an id, a number or a flag", "un truco es un id, un número o un sí o no"),
                    ));
                }
            };
            let read = Cursor::new(&value).value().and_then(|it| rules.parse_option(&spelling::id_of(option), &it));
            tricks.push(Trick { option: read.map_err(in_hook)?.0, value });
        }
    }
    let side = rules.content.catalog.find(Category::Side, side).map_err(in_hook)?;
    let is_free = !tricks.iter().any(|trick| recipe.table.options.contains_key(trick.option.as_str()));
    Ok((is_free && !tricks.is_empty()).then_some((side, tricks)))
}

/// By how many standard errors one rate is above another.
fn lead(tally: &Tally, other: &Tally) -> f64 {
    (tally.rate() - other.rate()) / tally.error().hypot(other.error())
}

/// The tricks that were tried at one value.
pub struct Race {
    at: usize,
    /// The side whose wins are counted.
    side: Id,
    /// The bots to beat, and their fresh games. With no trick, they are the usual ones.
    holder: (Option<Trick>, Tally),
    /// The best first.
    rivals: Vec<(Option<Trick>, Tally)>,
    pub spent: Spent,
}

impl Race {
    /// Nothing if the solution has no confirmed value, or there is no trick to try.
    pub fn run(solution: &Solution, control: RunControl) -> Result<Option<Race>> {
        let (solver, Some(at), Some(fresh)) = (&solution.solver, solution.best, &solution.confirmation) else {
            return Ok(None);
        };
        let Some((side, tricks)) = declared(&solver.recipes[at])? else { return Ok(None) };
        let others = tricks.into_iter().map(Some).chain([None]).filter(|trick| *trick != solution.trick);
        let (rivals, bar) = (others.map(|trick| (trick, Tally::default())).collect(), Tally::of(fresh, side));
        let mut race = Race { at, side, holder: (solution.trick.clone(), bar), rivals, spent: Spent::default() };
        let (mut played, mut places) = (0, race.rivals.len());
        while played < solver.confirming {
            // Every trick plays the same seeds, which no value of the search has played.
            let (games, seed) = (played.max(FIRST_GAMES).min(solver.confirming - played), mix(!solver.seed, played));
            for (place, (trick, tally)) in race.rivals.iter_mut().enumerate() {
                let is_in = place < places || lead(tally, &bar) > PROMISING;
                let is_hopeful = tally.games == 0 || tally.rate() + HOPE * tally.error() > bar.rate() + WORTHWHILE;
                let is_settled = tally.games >= SETTLED_GAMES && lead(tally, &bar) > CLEAR;
                if is_in && is_hopeful && !is_settled && !control.is_stopped() {
                    tally
                        .add(Tally::of(&solver.play(at, trick.as_ref(), games, seed, &mut race.spent, control)?, side));
                }
            }
            race.rivals.retain(|(_, tally)| tally.games > 0);
            race.rivals.sort_by(|a, b| b.1.rate().total_cmp(&a.1.rate()));
            (played, places) = (played + games, places.div_ceil(3));
        }
        Ok(Some(race))
    }

    /// The margin is wide, since the luckiest of many tricks would pass a narrow one.
    fn is_beaten_by(&self, rival: &Tally) -> bool {
        lead(rival, &self.holder.1) > CLEAR
    }

    /// The rivals that clearly won more often than the holder, the best first.
    pub fn winners(&self) -> impl Iterator<Item = &(Option<Trick>, Tally)> {
        self.rivals.iter().filter(|(_, tally)| self.is_beaten_by(tally))
    }

    pub fn section(&self, vary: &Vary, content: &Content, lang: Lang) -> Section {
        let name = |trick: &Option<Trick>| match trick {
            Some(trick) => trick.named(content, lang),
            None => lang.pick("usual play", "el juego habitual").into(),
        };
        let side = content.catalog.name(Category::Side, &self.side, lang);
        let mut table = Table::new("<><>").headed(["bots", side, "", lang.pick("games", "partidas")]);
        let losers = self.rivals.iter().filter(|(_, tally)| !self.is_beaten_by(tally)).take(LOSERS_SHOWN);
        for (trick, tally) in self.winners().chain([&self.holder]).chain(losers) {
            let [rate, interval] = cells(Topic::Sides.figure(Some(tally.estimate())));
            table.row(Tone::Plain, [Cell::Text(name(trick)), rate, interval, Cell::Aside(grouped(tally.games, lang))]);
        }
        let (holder, usual, tried) = (name(&self.holder.0), percent(self.holder.1.rate()), self.rivals.len());
        let beats = |(trick, tally): &(Option<Trick>, Tally)| {
            let (trick, rate) = (name(trick), percent(tally.rate()));
            msg!(
                "{trick} beats {holder}: {rate} against {usual}.",
                "{trick} gana más que {holder}: {rate} frente a {usual}."
            )
        };
        let none = match tried {
            1 => msg!(
                "The one other way to play does not clearly beat {holder}.",
                "La otra forma de jugar no gana claramente más que {holder}."
            ),
            _ => msg!(
                "Of {tried} other ways to play, none clearly beats {holder}.",
                "De otras {tried} formas de jugar, ninguna gana claramente más que {holder}."
            ),
        };
        let sentences = self.winners().map(beats).chain(self.winners().next().is_none().then_some(none));
        let blocks = [table.into()].into_iter().chain(sentences.map(|it| Block::Sentence(it.get(lang).into())));
        let value = vary.label(self.at);
        Section::new(msg!("Cheap tricks at {value}", "Trucos fáciles con {value}").get(lang), blocks)
    }

    pub fn json(&self, vary: &Vary) -> Json {
        let entry = |(trick, tally): &(Option<Trick>, Tally)| {
            let mut entry = figure("rate", Some(tally.estimate()));
            entry["trick"] = json!(trick.as_ref().map(Trick::to_string));
            entry["games"] = json!(tally.games);
            entry["beats"] = json!(self.is_beaten_by(tally));
            entry
        };
        json!({
            "value": vary.values[self.at].json(),
            "side": self.side.as_str(),
            "against": entry(&self.holder),
            "tried": self.rivals.iter().map(entry).collect::<Vec<_>>(),
        })
    }
}
