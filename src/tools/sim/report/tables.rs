//! The tables that a pack declares, and what its bots never used.

use super::wording::percent;
use crate::document::{self, Block, Section};
use crate::sim::run::{Arm, RunResults};
use crate::sim::totals::uptake::Pickable;
use engine::game::verb;
use indexmap::{IndexMap, IndexSet};
use pack::state::{Amount, ROW_JOINER};
use pack::{Category, Content, Id, Labelled, Lang, ReportColumn, SimReport, join, msg, printable};
use std::cmp::Reverse;
use table::play::Tone;

/// The most rows of one table that the text shows.
const MOST_ROWS: usize = 20;

/// One of the pack's reports, filled in.
pub struct Table<'a> {
    pub report: &'a SimReport,
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    pub key: &'a str,
    pub name: String,
    /// One for each column.
    pub cells: Vec<Cell>,
}

pub struct Cell {
    pub main: Option<Ratio>,
    pub baseline: Option<Ratio>,
}

/// A total and its divisor, which is not zero.
#[derive(Clone, Copy)]
pub struct Ratio {
    pub total: f64,
    pub per: f64,
}

impl Ratio {
    pub fn value(self) -> f64 {
        // Adding zero turns -0 into 0.
        self.total / self.per + 0.0
    }
}

impl Table<'_> {
    fn section(&self, is_paired: bool, lang: Lang) -> Section {
        let columns = &self.report.columns;
        let header = [String::new()].into_iter().chain(columns.iter().map(|it| one_line(it.label.name(lang))));
        let mut table = document::Table::new(format!("<{}", ">".repeat(columns.len()))).headed(header);
        table.most_rows = Some(MOST_ROWS);
        let cell = |(column, cell): (&ReportColumn, &Cell)| match is_paired {
            true => format!("{} ({})", shown(column, cell.main), shown(column, cell.baseline)),
            false => shown(column, cell.main),
        };
        for row in &self.rows {
            let words = [row.name.clone()].into_iter().chain(columns.iter().zip(&row.cells).map(cell));
            table.row(Tone::Plain, words.map(document::Cell::Text));
        }
        let key = lang.pick(" (the base in parentheses)", " (la base entre paréntesis)");
        Section::new(one_line(self.report.name(lang)) + if is_paired { key } else { "" }, [table])
    }
}

fn shown(column: &ReportColumn, ratio: Option<Ratio>) -> String {
    match ratio.map(Ratio::value) {
        None => "-".into(),
        Some(share) if column.is_percent => percent(share),
        Some(value) => format!("{value:.2}"),
    }
}

fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

impl Arm {
    fn row_keys(&self, report: Id) -> impl Iterator<Item = &str> {
        let totals = self.content().sim_reports.position(&report).map(|at| &self.totals.figures[at]);
        totals.into_iter().flat_map(|totals| totals.rows.keys().map(String::as_str))
    }

    /// A cell, found by ids since a baseline may declare its reports otherwise.
    fn ratio(&self, report: Id, row: &str, column: Id) -> Option<Ratio> {
        let (reports, totals) = (&self.content().sim_reports, &self.totals);
        let at = reports.position(&report)?;
        let column = reports[at].columns.iter().find(|it| it.label.id == column)?;
        let figures = totals.figures[at].rows.get(row)?;
        let total = |figure: usize| figures[figure].map(Amount::to_float);
        let per = column.per.map_or(Some((totals.games - totals.errors) as f64), total)?;
        (per != 0.0).then_some(Ratio { total: total(column.of)?, per })
    }

    /// An action goes by its verb, as it does among the choices, and an entry by its name.
    pub(super) fn pickable_name(&self, pickable: Pickable, lang: Lang) -> String {
        match pickable {
            Pickable::Action(id) => {
                one_line(&self.content().actions.get(&id).map_or(id.to_string(), |action| verb(action, lang)))
            }
            Pickable::Entry { kind, entry } => {
                let (content, kind) = (self.content(), Category::Kind(kind));
                one_line(&format!("{} ({})", content.catalog.name(kind, &entry, lang), content.noun(kind, lang)))
            }
        }
    }
}

/// The tables that have rows, each with the largest first column first.
pub fn tables<'a>(main: &'a Arm, baseline: Option<&'a Arm>, lang: Lang) -> Vec<Table<'a>> {
    let arms = || [main].into_iter().chain(baseline);
    let mut reports = IndexMap::new();
    for report in arms().flat_map(|arm| arm.content().sim_reports.iter()) {
        reports.entry(report.id()).or_insert(report);
    }
    let table = |(id, report): (Id, &'a SimReport)| {
        let keys: IndexSet<&str> = arms().flat_map(|arm| arm.row_keys(id)).collect();
        let namer = Namer::new(arms().map(Arm::content), &keys);
        let row = |key: &'a str| {
            let cell = |column: &ReportColumn| {
                let ratio = |arm: &Arm| arm.ratio(id, key, column.label.id);
                Cell { main: ratio(main), baseline: baseline.and_then(ratio) }
            };
            Row { key, name: namer.name(key, lang), cells: report.columns.iter().map(cell).collect() }
        };
        let mut rows: Vec<Row> = keys.into_iter().map(row).collect();
        let rank = |row: &Row| row.cells.first().and_then(|it| it.main).map_or(f64::NEG_INFINITY, Ratio::value);
        rows.sort_by(|a, b| rank(b).total_cmp(&rank(a)).then(a.key.cmp(b.key)));
        Table { report, rows }
    };
    reports.into_iter().map(table).filter(|table| !table.rows.is_empty()).collect()
}

/// Names one table's rows. Entries of two kinds may share an id, so the kind that has most of the rows is asked first.
struct Namer<'a>(Vec<(&'a Content, Category)>);

impl<'a> Namer<'a> {
    fn new(contents: impl Iterator<Item = &'a Content>, keys: &IndexSet<&str>) -> Namer<'a> {
        let mut sources = Vec::new();
        for content in contents {
            let kinds = content.kinds.iter().map(|kind| Category::Kind(kind.id()));
            let categories = kinds.chain([Category::Role, Category::Side, Category::Word]);
            sources.extend(categories.map(|category| (content, category)));
        }
        let parts: IndexSet<&str> = keys.iter().flat_map(|key| key.split(ROW_JOINER)).collect();
        sources.sort_by_cached_key(|&source| {
            Reverse(parts.iter().filter(|part| Namer::look_up(source, part, Lang::En).is_some()).count())
        });
        Namer(sources)
    }

    fn look_up((content, category): (&'a Content, Category), id: &str, lang: Lang) -> Option<&'a str> {
        match category {
            // The catalog lacks the roles with modifiers.
            Category::Role => content.roles.get(id).map(|role| role.name(lang)),
            _ => content.catalog.get(category, id).map(|label| label.name(lang)),
        }
    }

    fn name(&self, key: &str, lang: Lang) -> String {
        let name = |part| self.0.iter().find_map(|&source| Namer::look_up(source, part, lang)).unwrap_or(part);
        one_line(&key.split(ROW_JOINER).map(name).collect::<Vec<_>>().join(ROW_JOINER))
    }
}

impl RunResults {
    /// The pack's tables, and then a sentence for each arm whose bots left something unused.
    pub(super) fn pack_sections(&self, lang: Lang) -> Vec<Section> {
        let leads = [
            msg!("Offered and never used", "Ofrecido y nunca usado"),
            msg!("Offered and never used in the base", "Ofrecido y nunca usado en la base"),
        ];
        let names = |arm: &Arm| join(arm.totals.uptake.unused().into_iter().map(|it| arm.pickable_name(it, lang)));
        let lists = leads.iter().zip(self.arms().map(names)).filter(|(_, names)| !names.is_empty());
        let unused =
            lists.map(|(lead, names)| Section::new("", [Block::Sentence(format!("{}: {names}.", lead.get(lang)))]));
        let tables = tables(&self.main, self.baseline.as_ref(), lang);
        tables.iter().map(|table| table.section(self.baseline.is_some(), lang)).chain(unused).collect()
    }
}
