//! The report of one run.

use super::figures::MeasureRow;
use super::wording::{self, Topic, caveat, cells, grouped, percent};
use super::{Report, csv, json, lessons};
use crate::document::{Cell, Document, Fact, Form, Section, Table};
use crate::sim::run::{Arm, RunResults};
use crate::sim::{Estimate, FailedGames, Measure, changes, worth};
use pack::{Category, Lang, Text, join, msg};
use table::play::Tone;

const HISTOGRAM_ROWS: i64 = 12;

impl Report for RunResults {
    fn document(&self, lang: Lang) -> Document {
        let (is_paired, content) = (self.baseline.is_some(), self.main.content());
        let mut sections = vec![Section::verdict(self.summary(lang), lang)];
        sections.extend(worth::included_section(&self.included.0, &self.included.1, content, lang));
        sections.extend(self.why_section(lang));
        sections.extend(lessons::section(self.main.recipe.lessons.iter(), content, lang));
        for topic in Topic::ALL.into_iter().filter(|topic| *topic != Topic::Outcomes) {
            let rows = self.rows(topic, lang);
            if rows.is_empty() {
                continue;
            }
            let table = if is_paired { comparison(topic, &rows, lang) } else { chart(topic, &rows, lang) };
            sections.push(Section::new(topic.title(lang), [table]));
            match topic {
                Topic::Sides => sections.extend(self.by_level_section(lang)),
                Topic::Averages if is_paired => {
                    sections.extend(self.main.histogram(lang).map(|it| it.only(Form::Page)))
                }
                Topic::Averages => sections.extend(self.main.histogram(lang)),
                _ => {}
            }
        }
        sections.extend(self.outcomes_section(lang));
        sections.extend(self.pack_sections(lang));
        let title = self.main.pack_name(lang).into();
        Document { lang, title, facts: self.facts(lang), sections, notes: self.footnotes() }
    }

    fn json(&self) -> serde_json::Value {
        json::json(self)
    }

    fn csv(&self, lang: Lang) -> Option<String> {
        Some(csv::csv(self, lang))
    }

    fn warnings(&self) -> Vec<Text> {
        let mut warnings = Vec::new();
        if self.was_interrupted {
            warnings.push(wording::interrupted(self.main.totals.games));
        }
        for arm in self.arms() {
            let ([pack, paquete], totals) = ([Lang::En, Lang::Es].map(|lang| arm.title(lang)), &arm.totals);
            let (games, errors, redeals) = (totals.games, totals.errors, totals.redeals);
            warnings.extend(wording::failed(errors, games, &msg!(" of {pack}", " de {paquete}")));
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
            warnings.extend(arm.habits.clone());
            if redeals > 0 {
                warnings.push(msg!(
                    "{pack} refused {redeals} deals, which were dealt again.",
                    "{paquete} rechazó {redeals} repartos, que se repitieron."
                ));
            }
        }
        warnings.extend(worth::shortfalls(&self.included.0, &msg!(" for “What it is worth”", " de «Cuánto vale»")));
        warnings.extend(self.level_warnings());
        if let Some(baseline) = self.baseline.as_ref().filter(|_| self.main.totals.games > self.main.totals.errors) {
            warnings.extend(changes::untested(&self.main, baseline));
            if self.differing == 0 {
                warnings.push(msg!(
                    "No game came out differently: whatever changed was never used, or never mattered.",
                    "Ninguna partida salió distinta: lo que haya cambiado nunca se usó, o nunca importó."
                ));
            }
        }
        warnings
    }

    fn failed(&self) -> Vec<FailedGames> {
        let failed = self.arms().zip(["failed", "base-failed"]).filter(|(arm, _)| arm.totals.errors > 0);
        let games = |(arm, name): (&Arm, _)| FailedGames {
            recipe: arm.recipe.clone(),
            failures: arm.totals.failures.clone(),
            name,
        };
        let in_weighing = worth::first_failed(&self.included.0).filter(|_| self.main.totals.errors == 0);
        failed.map(games).chain(in_weighing).collect()
    }

    fn as_run(&self) -> Option<&RunResults> {
        Some(self)
    }
}

impl RunResults {
    /// What was played.
    pub(crate) fn facts(&self, lang: Lang) -> Vec<Fact> {
        let (main, content, players) = (&self.main, self.main.content(), self.main.players);
        let table = match main.spare {
            0 => msg!("{players} seats", "{players} asientos"),
            spare => {
                msg!("{players} seats, {spare} spare card(s)", "{players} asientos, {spare} carta(s) sin repartir")
            }
        };
        let roles = |arm: &Arm| wording::role_list(&arm.slots, arm.content(), lang);
        let mode = main.mode.map(|id| lang.pick(id.as_str(), content.catalog.name(Category::Mode, id.as_str(), lang)));
        let baseline_roles = self.baseline.as_ref().map(roles).filter(|list| *list != roles(main));
        let (count, games) = (main.totals.walkovers, main.totals.games);
        let walkovers =
            (count > 0).then(|| format!("{} ({})", grouped(count, lang), percent(count as f64 / games as f64)));
        vec![
            (lang.pick("Table", "Mesa"), join(mode.into_iter().chain([table.get(lang)]))),
            ("Roles", roles(main)),
            wording::set_fact(&main.recipe.changes, content, lang),
            ("Bots", main.bots(lang)),
            wording::games_fact(games, self.seed, lang),
            (lang.pick("Walkovers", "Sin jugar"), walkovers.unwrap_or_default()),
            ("Base", self.baseline.as_ref().map(|baseline| baseline.title(lang)).unwrap_or_default()),
            (lang.pick("Its roles", "Sus roles"), baseline_roles.unwrap_or_default()),
            (lang.pick("Where", "Condición"), self.condition.clone().unwrap_or_default()),
        ]
    }

    /// How to read the figures.
    fn footnotes(&self) -> Vec<Text> {
        let mut notes = vec![caveat(&self.main.recipe, self.main.content())];
        if self.baseline.is_some() {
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
    /// The finished games' lengths in rounds, in equal bins. Nothing if no game finished.
    fn histogram(&self, lang: Lang) -> Option<Section> {
        let (lengths, mut table) = (&self.totals.lengths, Table::new(">><"));
        let (&first, &last) = (lengths.keys().next()?, lengths.keys().next_back()?);
        let (width, games) = ((last - first) / HISTOGRAM_ROWS + 1, lengths.values().sum::<u64>() as f64);
        for from in (first..=last).step_by(width as usize) {
            let to = from + width - 1;
            let label = if width == 1 { from.to_string() } else { format!("{from}-{to}") };
            let share = lengths.range(from..=to).map(|(_, count)| count).sum::<u64>() as f64 / games;
            let bar = Cell::Amount(Estimate { value: share, low: share, high: share });
            table.row(Tone::Plain, [Cell::Text(label), Cell::Text(percent(share)), bar]);
        }
        Some(Section::new(lang.pick("Games by last round", "Partidas según su última ronda"), [table]))
    }
}

fn chart(topic: Topic, rows: &[MeasureRow], lang: Lang) -> Table {
    let mut table = Table::new("<><<>");
    for row in rows {
        let Some(main) = row.main else { continue };
        let bar = match topic {
            Topic::Averages => Cell::Text(String::new()),
            Topic::Actions | Topic::Outcomes => Cell::Amount(main),
            Topic::Sides | Topic::Matches | Topic::Roles => Cell::Share(main),
        };
        let [figure, interval] = cells(topic.figure(row.main));
        table.row(Tone::Plain, [Cell::Text(row.name.clone()), figure, interval, bar, Cell::Aside(row.totals(lang))]);
    }
    table
}

fn comparison(topic: Topic, rows: &[MeasureRow], lang: Lang) -> Table {
    let header = ["", lang.pick("this", "este"), "", "base", "", lang.pick("change", "cambio"), "", ""];
    let mut table = Table::new("<><><><<").headed(header);
    let reach = |row: &MeasureRow| row.difference.map_or(0.0, |it| it.high.abs().max(it.low.abs()));
    let widest = rows.iter().map(reach).fold(0.0, f64::max);
    for row in rows {
        let mut change = if row.difference.is_some() { topic.difference(row.difference) } else { Default::default() };
        if row.stands_out() {
            change[1] += " *";
        }
        // Averages are in different units, so each has its own scale.
        let end = if topic == Topic::Averages { reach(row) } else { widest }.max(f64::MIN_POSITIVE);
        let plot = Cell::OnPage(Cell::Range(row.difference, (-end, end)).into());
        let figures = [topic.figure(row.main), topic.figure(row.baseline), change].into_iter().flat_map(cells);
        let tone = if row.stands_out() { Tone::Heading } else { Tone::Plain };
        table.row(tone, [Cell::Text(row.name.clone())].into_iter().chain(figures).chain([plot]));
    }
    table
}
