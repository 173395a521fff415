//! A run's figures, and the forms that they are shown in.

mod balance;
pub(super) mod csv;
pub(super) mod html;
pub(super) mod json;
mod levels;
mod tables;
pub(super) mod text;

pub use balance::BalanceReport;
pub use csv::csv;
pub use html::html;
pub use json::json;
pub use text::text;

use super::recipe_runner::Measure;
use super::run::{Arm, RunResults};
use super::stats::{Estimate, Sums};
use super::{Recipe, changes};
use engine::game::verb;
use pack::{Category, Content, Labelled, Lang, RoleSlot, Text, join, msg};
use table::play::Respeller;

/// A part of a report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Section {
    Sides,
    Matches,
    Roles,
    Averages,
    Actions,
}

impl Section {
    const ALL: [Section; 5] = [Section::Sides, Section::Matches, Section::Roles, Section::Averages, Section::Actions];

    pub(super) fn of(measure: Measure) -> Section {
        match measure {
            Measure::Side(_) | Measure::Draws | Measure::Unfinished => Section::Sides,
            Measure::Matches => Section::Matches,
            Measure::Role(_) => Section::Roles,
            Measure::Rounds | Measure::Metric(_) => Section::Averages,
            Measure::Action(_) | Measure::Entry { .. } => Section::Actions,
        }
    }

    pub(super) fn title(self, lang: Lang) -> &'static str {
        match self {
            Section::Sides => lang.pick("Wins by side", "Victorias por bando"),
            Section::Matches => lang.pick("Games that match", "Partidas que cumplen la condición"),
            Section::Roles => lang.pick("Wins by role dealt", "Victorias por rol repartido"),
            Section::Averages => lang.pick("Averages of finished games", "Medias de las partidas terminadas"),
            Section::Actions => lang.pick("Actions chosen per game", "Acciones elegidas por partida"),
        }
    }

    /// Whether its figures are shares, not means.
    pub(super) fn has_rates(self) -> bool {
        matches!(self, Section::Sides | Section::Matches | Section::Roles)
    }

    pub(super) fn number(self, value: f64) -> String {
        if self.has_rates() { percent(value) } else { format!("{value:.2}").replace("-0.00", "0.00") }
    }

    /// A difference, in points if it is between rates.
    pub(super) fn change(self, value: f64) -> String {
        let (scale, places) = if self.has_rates() { (100.0, 1) } else { (1.0, 2) };
        let size = format!("{:.places$}", (value * scale).abs());
        let is_zero = size.chars().all(|c| c == '0' || c == '.');
        if is_zero { size } else { format!("{}{size}", if value < 0.0 { '-' } else { '+' }) }
    }

    pub(super) fn interval(self, estimate: &Estimate) -> String {
        format!("[{}, {}]", self.number(estimate.low), self.number(estimate.high)).replace('%', "")
    }

    pub(super) fn change_interval(self, estimate: &Estimate) -> String {
        format!("[{}, {}]", self.change(estimate.low), self.change(estimate.high))
    }
}

/// One measure, as a line of a report.
struct MeasureRow {
    measure: Measure,
    name: String,
    sums: Sums,
    main: Option<Estimate>,
    base: Option<Estimate>,
    difference: Option<Estimate>,
}

impl MeasureRow {
    /// The counts behind its figure.
    fn totals(&self, lang: Lang) -> String {
        let [count, out_of] = [self.sums.value, self.sums.weight].map(|sum| grouped(sum, lang));
        match Section::of(self.measure) {
            Section::Roles => format!("{count}/{out_of}"),
            Section::Averages => format!("{out_of} {}", lang.pick("games", "partidas")),
            _ => count,
        }
    }

    /// Whether its difference is more than the luck of the seeds would explain.
    fn stands_out(&self) -> bool {
        self.difference.is_some_and(|difference| difference.excludes(0.0) && difference.value != 0.0)
    }
}

impl Arm {
    pub(super) fn estimate(&self, measure: Measure) -> Option<Estimate> {
        if Section::of(measure).has_rates() { self.sums(measure).rate() } else { self.sums(measure).mean() }
    }

    /// Whether a measure is worth a row for these games.
    pub(super) fn shows(&self, measure: Measure) -> bool {
        let (content, sums) = (self.content(), self.sums(measure));
        let is_dealt = |role: &pack::Role| self.sums(Measure::Role(role.id())).weight > 0;
        // Where nobody ever wins, as in a game of endurance, rows of zeros would say nothing.
        let has_winners = || content.sides.iter().any(|side| self.sums(Measure::Side(side.id())).value > 0);
        match measure {
            Measure::Side(_) | Measure::Role(_) if !has_winners() => false,
            Measure::Side(side) => {
                sums.value > 0
                    || content.roles.iter().any(|role| content.sides[role.side].id() == side && is_dealt(role))
            }
            Measure::Unfinished | Measure::Action(_) | Measure::Entry { .. } => sums.value > 0,
            _ => sums.weight > 0,
        }
    }

    fn players(&self) -> usize {
        let setup = self.plan.setup();
        setup.seats.len().max(setup.mode().ok().flatten().map_or(0, |mode| mode.cast.len()))
    }

    fn mode(&self) -> Option<&'static str> {
        self.plan.setup().mode().ok().flatten().map(|mode| mode.id().as_str())
    }

    /// How many games were walkovers, if any was.
    fn walkovers(&self, lang: Lang) -> Option<String> {
        let (count, games) = (self.totals.walkovers, self.totals.games);
        (count > 0).then(|| format!("{} ({})", grouped(count.into(), lang), percent(count as f64 / games as f64)))
    }

    fn title(&self, lang: Lang) -> String {
        title(&self.recipe, self.content(), lang)
    }

    pub(super) fn pack_name(&self, lang: Lang) -> &str {
        pack_name(&self.recipe, self.content(), lang)
    }

    fn bots(&self, lang: Lang) -> String {
        self.recipe.bots.name(self.content(), lang)
    }
}

impl RunResults {
    fn arms(&self) -> impl Iterator<Item = &Arm> {
        [&self.main].into_iter().chain(&self.base)
    }

    pub(super) fn difference(&self, measure: Measure) -> Option<Estimate> {
        let together = self.together.get(self.main.measures.get_index_of(&measure)?)?;
        let (main, base) = (self.main.sums(measure), self.base.as_ref()?.sums(measure));
        if Section::of(measure).has_rates() {
            main.rate_minus(&base, together)
        } else {
            main.mean_minus(&base, together)
        }
    }

    pub(super) fn name(&self, measure: Measure, lang: Lang) -> String {
        let (category, id) = match measure {
            Measure::Draws => return lang.pick("No winner", "Sin ganador").into(),
            Measure::Unfinished => return lang.pick("Unfinished", "Sin terminar").into(),
            Measure::Matches => return lang.pick("Matching", "Cumplen").into(),
            Measure::Rounds => return lang.pick("Rounds", "Rondas").into(),
            Measure::Side(id) => (Category::Side, id),
            Measure::Role(id) => (Category::Role, id),
            Measure::Metric(id) => (Category::Metric, id),
            // An action goes by the word that people type for it.
            Measure::Action(id) => {
                let action = self.arms().find_map(|arm| arm.content().actions.get(&id));
                return action.map_or(id.to_string(), |action| verb(action, lang)).replace('\n', " ");
            }
            Measure::Entry { action, kind, entry } => {
                let label = self.arms().find_map(|arm| arm.content().catalog.get(Category::Kind(kind), &entry));
                let entry = label.filter(|_| lang.is_spanish()).map_or(entry.as_str(), |label| label.name(lang));
                return format!("{} {entry}", self.name(Measure::Action(action), lang)).replace('\n', " ");
            }
        };
        let label = self.arms().find_map(|arm| match category {
            Category::Role => arm.content().roles.get(&id).map(|role| &role.label),
            _ => arm.content().catalog.get(category, &id),
        });
        label.map_or(id.as_str(), |label| label.name(lang)).replace('\n', " ")
    }

    /// A section's rows. Sides, roles and actions are sorted with the highest figure first.
    fn rows(&self, topic: Section, lang: Lang) -> Vec<MeasureRow> {
        let measures: indexmap::IndexSet<Measure> = self.arms().flat_map(|arm| arm.measures.iter().copied()).collect();
        let is_shown = |measure: &Measure| Section::of(*measure) == topic && self.arms().any(|arm| arm.shows(*measure));
        let row = |measure| MeasureRow {
            measure,
            name: self.name(measure, lang),
            sums: self.main.sums(measure),
            main: self.main.estimate(measure),
            base: self.base.as_ref().and_then(|base| base.estimate(measure)),
            difference: self.difference(measure),
        };
        let mut rows: Vec<MeasureRow> = measures.into_iter().filter(is_shown).map(row).collect();
        let value = |measure| self.main.estimate(measure).map_or(-1.0, |main| main.value);
        let rank = |row: &MeasureRow| match row.measure {
            Measure::Side(_) | Measure::Role(_) => (value(row.measure), "", 0.0),
            // An action's entries come right after it.
            Measure::Action(id) => (value(row.measure), id.as_str(), f64::INFINITY),
            Measure::Entry { action, .. } => (value(Measure::Action(action)), action.as_str(), value(row.measure)),
            _ => (-2.0, "", 0.0),
        };
        rows.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
        rows
    }

    /// What was played, as labelled facts.
    pub(super) fn facts(&self, lang: Lang) -> Vec<(&'static str, String)> {
        let RunResults { main, seed, .. } = self;
        let (players, games) = (main.players(), grouped(main.totals.games.into(), lang));
        let table = msg!("{players} seats", "{players} asientos");
        let roles = |arm: &Arm| {
            lang.pick(RoleSlot::write_list(arm.plan.slots()), RoleSlot::describe(arm.plan.slots(), arm.content(), lang))
        };
        let mode = main.mode().map(|id| lang.pick(id, main.content().catalog.name(Category::Mode, id, lang)));
        let base_roles = self.base.as_ref().map(roles).filter(|list| *list != roles(main));
        let facts = [
            (lang.pick("Table", "Mesa"), join(mode.into_iter().chain([table.get(lang)]))),
            ("Roles", roles(main)),
            (lang.pick("Set", "Ajustes"), describe_changes(&main.recipe.changes(), main.content(), lang)),
            ("Bots", main.bots(lang)),
            (lang.pick("Games", "Partidas"), msg!("{games}, seed {seed}", "{games}, semilla {seed}").get(lang).into()),
            (lang.pick("Walkovers", "Sin jugar"), main.walkovers(lang).unwrap_or_default()),
            ("Base", self.base.as_ref().map(|base| base.title(lang)).unwrap_or_default()),
            (lang.pick("Its roles", "Sus roles"), base_roles.unwrap_or_default()),
            (lang.pick("Where", "Condición"), self.condition.clone().unwrap_or_default()),
        ];
        facts.into_iter().filter(|(_, fact)| !fact.is_empty()).collect()
    }

    /// What a reader must know before trusting the figures.
    pub fn warnings(&self) -> Vec<Text> {
        let mut warnings = Vec::new();
        if self.was_interrupted {
            let games = self.main.totals.games;
            warnings.push(msg!("Interrupted after {games} games.", "Interrumpido tras {games} partidas."));
        }
        for arm in self.arms() {
            let ([pack, paquete], totals) = ([Lang::En, Lang::Es].map(|lang| arm.title(lang)), &arm.totals);
            let (games, errors, redeals) = (totals.games, totals.errors, totals.redeals);
            if errors > 0 {
                warnings.push(msg!(
                    "{errors} of {games} games of {pack} failed, and are left out of the figures.",
                    "Fallaron {errors} de {games} partidas de {paquete}, que no cuentan en las cifras."
                ));
            }
            if let Some(seed) = totals.first_unfinished {
                let (count, rounds) = (arm.sums(Measure::Unfinished).value, arm.recipe.max_rounds);
                warnings.push(msg!(
                    "{count} of {games} games of {pack} did not end (--max-rounds {rounds}). The first has seed {seed}.",
                    "No terminaron {count} de {games} partidas de {paquete} (--max-rounds {rounds}). La primera tiene la semilla {seed}."
                ));
            }
            if let Some(seed) = totals.first_walkover {
                let count = totals.walkovers;
                warnings.push(msg!(
                    "{count} of {games} games of {pack} were walkovers: over from the start, or in round 1 with nobody dead. They count in the figures. The first has seed {seed}.",
                    "{count} de {games} partidas de {paquete} se decidieron sin jugar: terminaron al empezar, o en la ronda 1 sin muertes. Cuentan en las cifras. La primera tiene la semilla {seed}."
                ));
            }
            let habits = totals.misses.iter().filter(|miss| miss.is_habit(games));
            warnings.extend(habits.map(|miss| miss.describe(&arm.plan.setup().rules)));
            if redeals > 0 {
                warnings.push(msg!(
                    "{pack} refused {redeals} deals, which were dealt again.",
                    "{paquete} rechazó {redeals} repartos, que se repitieron."
                ));
            }
        }
        warnings.extend(self.level_warnings());
        if let Some(base) = self.base.as_ref().filter(|_| self.main.totals.games > self.main.totals.errors) {
            warnings.extend(changes::untested(&self.main, base));
            if self.differing == 0 {
                warnings.push(msg!(
                    "No game came out differently: whatever changed was never used, or never mattered.",
                    "Ninguna partida salió distinta: lo que haya cambiado nunca se usó, o nunca importó."
                ));
            }
        }
        warnings
    }

    /// How to read the figures.
    fn footnotes(&self) -> Vec<Text> {
        let mut notes = vec![caveat()];
        if self.base.is_some() {
            let (differing, games) = (self.differing, self.main.totals.games);
            notes.push(msg!(
                "Both played the same seeds, and {differing} of {games} games came out differently.",
                "Ambos jugaron las mismas semillas, y {differing} de {games} partidas salieron distintas."
            ));
            notes.push(msg!(
                "A * marks a difference whose interval leaves out 0. Chance alone marks about 1 in 20.",
                "Un * señala una diferencia cuyo intervalo excluye el 0. Por puro azar se señala 1 de cada 20."
            ));
            if self.levels.is_empty() && self.main.content().evidence.has_claims && self.main.recipe.bots.any_reasons()
            {
                notes.push(msg!(
                    "To see whether this holds with weaker and stronger bots, add --skills.",
                    "Para ver si se mantiene con bots más flojos y más fuertes, añade --skills."
                ));
            }
        }
        notes
    }
}

impl Arm {
    /// A histogram of the finished games' lengths in rounds: at most `most` equal bins, each with its label and its
    /// share.
    fn histogram(&self, most: i64) -> Vec<(String, f64)> {
        let lengths = &self.totals.lengths;
        let (Some(&first), Some(&last)) = (lengths.keys().next(), lengths.keys().next_back()) else {
            return Vec::new();
        };
        let (width, games) = ((last - first) / most + 1, lengths.values().sum::<u64>() as f64);
        let bin = |from: i64| {
            let to = from + width - 1;
            let label = if width == 1 { from.to_string() } else { format!("{from}-{to}") };
            (label, lengths.range(from..=to).map(|(_, count)| count).sum::<u64>() as f64 / games)
        };
        (first..=last).step_by(width as usize).map(bin).collect()
    }
}

/// The pack, with what was set in it.
fn title(recipe: &Recipe, content: &Content, lang: Lang) -> String {
    let (pack, settings) = (pack_name(recipe, content, lang), describe_changes(&recipe.changes(), content, lang));
    if settings.is_empty() { pack.to_owned() } else { format!("{pack} ({settings})") }
}

pub(super) fn pack_name<'a>(recipe: &'a Recipe, content: &'a Content, lang: Lang) -> &'a str {
    lang.pick(recipe.sources.id(), content.name(lang))
}

/// Settings as `--set` takes them.
pub(super) fn describe_changes(changes: &[String], content: &Content, lang: Lang) -> String {
    join(changes.iter().map(|change| Respeller::new(content, lang).setting(change)))
}

pub(super) fn caveat() -> Text {
    msg!(
        "These are bots' odds, not people's. Brackets hold 95% intervals.",
        "Son cifras de bots, no de personas. Entre corchetes, los intervalos del 95%."
    )
}

fn histogram_title(lang: Lang) -> &'static str {
    lang.pick("Games by last round", "Partidas según su última ronda")
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// A count with thousands separators.
pub(super) fn grouped(count: i128, lang: Lang) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(lang.pick(",", " "))
}
