//! The report of a sweep.

use super::columns::{Column, Source};
use super::{Setting, Sweep, Vary, shared_changes};
use crate::document::{Block, Cell, Curve, Document, Fact, Form, Point, Section, Table};
use crate::sim::report::csv::{cell, figure};
use crate::sim::report::wording;
use crate::sim::{Estimate, FailedGames, Report, RunResults};
use pack::{Lang, Text, msg};
use serde_json::{Value, json};
use table::play::Tone;

/// The most figures side by side. Further ones go in another table below.
const FIGURES_ACROSS: usize = 4;

impl Report for Sweep {
    /// A page begins with the headline's curve, and ends with those of the other figures. The text ends with the
    /// headline's alone, where it stays on the screen.
    fn document(&self, lang: Lang) -> Document {
        let (vary, headline, columns) = (self.varied(lang), self.headline_column(lang), self.columns(lang));
        let mut sections =
            vec![Section::verdict(verdict(&vary, &headline), lang), curve(&vary, &headline, lang).only(Form::Page)];
        for alike in columns.chunk_by(|a, b| a.topic() == b.topic()) {
            let tables = alike.chunks(FIGURES_ACROSS).map(|columns| table(&vary, columns, lang));
            sections.push(Section::new(alike[0].topic().title(lang), tables));
        }
        sections.push(curve(&vary, &headline, lang).only(Form::Text));
        let others = columns.iter().filter(|it| it.source == Source::Main && it.measure != headline.measure);
        sections.extend(others.map(|column| curve(&vary, column, lang).only(Form::Page)));
        let same_seeds = msg!("Every value played the same seeds.", "Todos los valores jugaron las mismas semillas.");
        let first = &self.points[0].main;
        let notes = vec![wording::caveat(&first.recipe, first.content()), same_seeds];
        Document { lang, title: first.pack_name(lang).into(), facts: self.facts(lang), sections, notes }
    }

    /// Each point is the report of a plain run, with its `value`.
    fn json(&self) -> Value {
        let points = self.vary.values.iter().zip(&self.points).map(|(setting, point)| {
            let mut report = point.json();
            report["value"] = setting.json();
            report
        });
        json!({ "vary": self.vary.name(), "points": points.collect::<Vec<_>>(), "interrupted": self.was_interrupted() })
    }

    /// A row for each value. The headings are ids, so they are the same in every language.
    fn csv(&self, _: Lang) -> Option<String> {
        let columns = self.columns(Lang::En);
        let headings =
            columns.iter().map(Column::id).flat_map(|id| ["", "_low", "_high"].map(|end| cell(&format!("{id}{end}"))));
        let mut table = format!("value,{}vary,pack,bots,seed,games,errors\n", commas_after(headings));
        for (at, (value, point)) in self.vary.values.iter().zip(&self.points).enumerate() {
            let value = match value {
                Setting::Whole(number) => number.to_string(),
                Setting::Other(text) => cell(text),
            };
            let figures = commas_after(columns.iter().map(|column| figure(column.estimates[at])));
            let run = [&self.vary.name(), point.main.recipe.sources.id(), &point.main.recipe.bots.to_string()]
                .map(cell)
                .join(",");
            let totals = &point.main.totals;
            table += &format!("{value},{figures}{run},{},{},{}\n", point.seed, totals.games, totals.errors);
        }
        Some(table)
    }

    /// Each run's warnings under its value. One that all of them have is given once.
    fn warnings(&self) -> Vec<Text> {
        let all: Vec<_> = self.points.iter().map(RunResults::warnings).collect();
        let is_shared = |warning: &&Text| all.iter().all(|warnings| warnings.contains(warning));
        let mut warnings: Vec<Text> = all[0].iter().filter(is_shared).cloned().collect();
        for (at, own) in all.iter().enumerate() {
            let labelled =
                |warning: &Text| Text::each(|lang| format!("{}: {}", self.varied(lang).label(at), warning.get(lang)));
            warnings.extend(own.iter().filter(|warning| !is_shared(warning)).map(labelled));
        }
        let (played, values) = (self.points.len(), self.vary.values.len());
        let [name, nombre] = [Lang::En, Lang::Es].map(|lang| self.varied(lang).name());
        if self.was_interrupted() {
            warnings.push(msg!(
                "Interrupted at value {played} of {values}.",
                "Interrumpido en el valor {played} de {values}."
            ));
        } else if played > 1 && self.points.iter().all(|it| it.main.totals.sums == self.points[0].main.totals.sums) {
            warnings.push(msg!(
                "Every value gave the same results: {name} never mattered in these games. If it belongs to a role, put that in every deal with --include.",
                "Todos los valores dieron lo mismo: {nombre} nunca importó en estas partidas. Si es de un rol, con --include sale en todos los repartos."
            ));
        }
        warnings
    }

    /// Those of the first value that had any.
    fn failed(&self) -> Vec<FailedGames> {
        self.points.iter().map(RunResults::failed).find(|failed| !failed.is_empty()).unwrap_or_default()
    }
}

impl Sweep {
    fn was_interrupted(&self) -> bool {
        self.points.len() < self.vary.values.len() || self.points.iter().any(|point| point.was_interrupted)
    }

    /// What was varied, in one language.
    fn varied(&self, lang: Lang) -> Vary {
        self.vary.named(self.points[0].main.content(), lang)
    }

    /// What was varied, and then what all the runs share.
    fn facts(&self, lang: Lang) -> Vec<Fact> {
        let all: Vec<_> = self.points.iter().map(|point| point.facts(lang)).collect();
        let changes = shared_changes(self.points.iter().map(|point| &point.main.recipe));
        let set = wording::set_fact(&changes, self.points[0].main.content(), lang);
        let mut facts = vec![(lang.pick("Varied", "Varía"), self.varied(lang).describe())];
        for fact @ (label, _) in &all[0] {
            if *label == set.0 {
                facts.push(set.clone());
            } else if *label == lang.pick("Games", "Partidas") || all.iter().all(|facts| facts.contains(fact)) {
                facts.push(fact.clone());
            }
        }
        facts
    }
}

/// Where the headline figure is lowest and highest, and whether those differ by more than chance.
fn verdict(vary: &Vary, column: &Column) -> Option<Text> {
    let known = || column.estimates.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)));
    let by_value = |a: &(usize, Estimate), b: &(usize, Estimate)| a.1.value.total_cmp(&b.1.value);
    let (low, high) = (known().min_by(by_value)?, known().max_by(by_value)?);
    let [from, to] = [low, high].map(|(at, _)| format!("{} ({})", column.written(at)[0], vary.label(at)));
    if low.0 == high.0 {
        return Some(format!("{}: {from}.", column.name).into());
    }
    let range = msg!("{}: from {from} to {to}.", "{}: de {from} a {to}.", column.name);
    Some(range.then(match low.1.high < high.1.low {
        true => msg!("That difference is sure.", "Esa diferencia es segura."),
        false => msg!("That difference may be chance.", "Esa diferencia puede ser azar."),
    }))
}

fn table(vary: &Vary, columns: &[Column], lang: Lang) -> Table {
    let header = [lang.pick("value", "valor")].into_iter().chain(columns.iter().map(|column| column.name.as_str()));
    let mut table = Table::new(format!(">{}", "<".repeat(columns.len()))).headed(header);
    let played = 0..columns[0].estimates.len();
    let widest = |column: &Column| played.clone().map(|at| column.written(at)[0].len()).max().unwrap_or(0);
    let widths: Vec<usize> = columns.iter().map(widest).collect();
    for at in played {
        let figures = columns.iter().zip(&widths).map(|(column, &width)| {
            let [figure, interval] = column.written(at);
            Cell::Figure(format!("{figure:>width$}"), interval)
        });
        table.row(Tone::Plain, [Cell::Text(vary.values[at].to_string())].into_iter().chain(figures));
    }
    table
}

fn curve(vary: &Vary, column: &Column, lang: Lang) -> Section {
    let points = column.estimates.iter().zip(vary.places()).enumerate().map(|(at, (&estimate, place))| Point {
        label: vary.values[at].to_string(),
        place,
        estimate,
        written: column.written(at),
    });
    let curve = Curve { across: vary.name(), is_share: column.topic().has_rates(), points: points.collect() };
    Section::new(format!("{} {} {}", column.name, lang.pick("by", "según"), curve.across), [Block::Curve(curve)])
}

fn commas_after(cells: impl Iterator<Item = String>) -> String {
    cells.map(|cell| cell + ",").collect()
}
