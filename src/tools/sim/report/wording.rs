//! How every report writes its numbers, and the facts and warnings that reports share.

use crate::document::{Cell, Fact};
use crate::sim::{Estimate, Measure, Recipe};
use pack::{Category, Content, Id, Labelled, Lang, RoleSlot, Text, join, msg};
use table::play::Respeller;

/// A sort of measure. Each has a section of its own in a report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Sides,
    Matches,
    Roles,
    Averages,
    Actions,
    Outcomes,
}

impl Topic {
    pub const ALL: [Topic; 6] =
        [Topic::Sides, Topic::Matches, Topic::Roles, Topic::Averages, Topic::Actions, Topic::Outcomes];

    pub fn of(measure: Measure) -> Topic {
        match measure {
            Measure::Side(_) | Measure::Draws | Measure::Unfinished => Topic::Sides,
            Measure::Matches => Topic::Matches,
            Measure::Role(_) => Topic::Roles,
            Measure::Rounds | Measure::Metric(_) => Topic::Averages,
            Measure::Action(_) | Measure::Entry { .. } => Topic::Actions,
            Measure::Outcome { .. } => Topic::Outcomes,
        }
    }

    pub fn title(self, lang: Lang) -> &'static str {
        match self {
            Topic::Sides => lang.pick("Wins by side", "Victorias por bando"),
            Topic::Matches => lang.pick("Games that match", "Partidas que cumplen la condición"),
            Topic::Roles => lang.pick("Wins by role dealt", "Victorias por rol repartido"),
            Topic::Averages => lang.pick("Averages of finished games", "Medias de las partidas terminadas"),
            Topic::Actions => lang.pick("Actions chosen per game", "Acciones elegidas por partida"),
            Topic::Outcomes => lang.pick("What came of them, per game", "Lo que consiguieron, por partida"),
        }
    }

    /// Whether its figures are shares, not means.
    pub fn has_rates(self) -> bool {
        matches!(self, Topic::Sides | Topic::Matches | Topic::Roles)
    }

    fn number(self, value: f64) -> String {
        if self.has_rates() { percent(value) } else { format!("{value:.2}").replace("-0.00", "0.00") }
    }

    /// A difference, in points if it is between rates.
    pub fn change(self, value: f64) -> String {
        let (scale, places) = if self.has_rates() { (100.0, 1) } else { (1.0, 2) };
        let size = format!("{:.places$}", (value * scale).abs());
        let is_zero = size.chars().all(|c| c == '0' || c == '.');
        if is_zero { size } else { format!("{}{size}", if value < 0.0 { '-' } else { '+' }) }
    }

    /// A figure and its interval, or a dash for one that no game gave.
    pub fn figure(self, estimate: Option<Estimate>) -> [String; 2] {
        written(estimate, |value| self.number(value))
    }

    /// The same for a difference.
    pub fn difference(self, estimate: Option<Estimate>) -> [String; 2] {
        written(estimate, |value| self.change(value))
    }
}

fn written(estimate: Option<Estimate>, write: impl Fn(f64) -> String) -> [String; 2] {
    let Some(Estimate { value, low, high }) = estimate else { return ["-".into(), String::new()] };
    [write(value), format!("[{}, {}]", write(low), write(high)).replace('%', "")]
}

/// A figure and its interval in columns of their own.
pub fn cells([figure, interval]: [String; 2]) -> [Cell; 2] {
    [Cell::Figure(figure, String::new()), Cell::Aside(interval)]
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// A difference between rates, with its sign.
pub fn points(difference: f64) -> String {
    Topic::Sides.change(difference)
}

pub fn role_list(slots: &[RoleSlot], content: &Content, lang: Lang) -> String {
    lang.pick(RoleSlot::write_list(slots), RoleSlot::describe(slots, content, lang))
}

/// A count with thousands separators.
pub fn grouped(count: impl Into<i128>, lang: Lang) -> String {
    let digits = count.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(lang.pick(",", " "))
}

/// The pack, with what was set in it.
pub fn title(recipe: &Recipe, content: &Content, lang: Lang) -> String {
    let (pack, settings) = (pack_name(recipe, content, lang), describe_changes(&recipe.changes, content, lang));
    if settings.is_empty() { pack.to_owned() } else { format!("{pack} ({settings})") }
}

pub fn pack_name<'a>(recipe: &'a Recipe, content: &'a Content, lang: Lang) -> &'a str {
    lang.pick(recipe.sources.id(), content.name(lang))
}

/// Settings as `--set` takes them.
fn describe_changes(changes: &[String], content: &Content, lang: Lang) -> String {
    join(changes.iter().map(|change| Respeller::new(content, lang).setting(change)))
}

pub fn caveat(recipe: &Recipe, content: &Content) -> Text {
    match recipe.bots.peoples_margin(content) {
        Some(margin) => msg!(
            "People's win rates may be {margin} points away from these bots'. Brackets hold only chance: 95% intervals.",
            "Con personas, las victorias pueden variar {margin} puntos. Los corchetes solo miden el azar: intervalos del 95%."
        ),
        None => msg!(
            "These are bots' odds, not people's. Brackets hold 95% intervals.",
            "Son cifras de bots, no de personas. Entre corchetes, los intervalos del 95%."
        ),
    }
}

pub fn set_fact(changes: &[String], content: &Content, lang: Lang) -> Fact {
    (lang.pick("Set", "Ajustes"), describe_changes(changes, content, lang))
}

pub fn games_fact(games: u64, seed: u64, lang: Lang) -> Fact {
    let games = grouped(games, lang);
    (lang.pick("Games", "Partidas"), msg!("{games}, seed {seed}", "{games}, semilla {seed}").get(lang).into())
}

pub fn target_fact(target: f64, side: Id, content: &Content, lang: Lang) -> Fact {
    let (target, side) = (percent(target), content.catalog.name(Category::Side, side.as_str(), lang));
    (lang.pick("Target", "Objetivo"), msg!("{target} for {side}", "{target} para {side}").get(lang).into())
}

pub fn interrupted(games: u64) -> Text {
    msg!("Interrupted after {games} games.", "Interrumpido tras {games} partidas.")
}

/// The warning for failed games, if there were any. `which` may say more of the games, after a space: " of salem".
pub fn failed(errors: u64, games: u64, which: &Text) -> Option<Text> {
    (errors > 0).then(|| {
        msg!(
            "{errors} of {games} games{which} failed, and are left out of the figures.",
            "Fallaron {errors} de {games} partidas{which}, que no cuentan en las cifras.",
            which = which
        )
    })
}

/// The same for those that did not end.
pub fn unfinished(count: u64, games: u64, which: &Text) -> Option<Text> {
    (count > 0).then(|| {
        msg!(
            "{count} of {games} games{which} did not end, and count as not won.",
            "No terminaron {count} de {games} partidas{which}, que cuentan como no ganadas.",
            which = which
        )
    })
}
