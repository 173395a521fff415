//! A report as facts, tables, charts and notes, which can be shown as lines of text or as a page.
//!
//! A command says what is in its report, in the reader's language. Only `text` and `html` know how that looks.

mod html;
mod text;

use crate::sim::Estimate;
use pack::{Lang, Text};
use table::play::Tone;

/// A label, and what it says. A fact that says nothing is left out.
pub type Fact = (&'static str, String);

pub struct Document {
    pub(crate) lang: Lang,
    pub(crate) title: String,
    pub(crate) facts: Vec<Fact>,
    pub(crate) sections: Vec<Section>,
    /// How to read the figures.
    pub(crate) notes: Vec<Text>,
}

impl Document {
    fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter(|(_, fact)| !fact.is_empty())
    }

    fn sections(&self, form: Form) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(move |section| !section.is_verdict && section.only.is_none_or(|only| only == form))
    }

    fn verdict(&self) -> impl Iterator<Item = &String> {
        let blocks = self.sections.iter().filter(|section| section.is_verdict).flat_map(|section| &section.blocks);
        blocks.filter_map(|block| if let Block::Sentence(sentence) = block { Some(sentence) } else { None })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    Page,
}

pub struct Section {
    /// It is empty for sentences that stand by themselves.
    title: String,
    blocks: Vec<Block>,
    only: Option<Form>,
    is_verdict: bool,
}

impl Section {
    pub fn new(title: impl Into<String>, blocks: impl IntoIterator<Item: Into<Block>>) -> Section {
        let blocks = blocks.into_iter().map(Into::into).collect();
        Section { title: title.into(), blocks, only: None, is_verdict: false }
    }

    /// The answer, which stands under the title and before everything else.
    pub fn verdict(sentences: impl IntoIterator<Item = Text>, lang: Lang) -> Section {
        let blocks = sentences.into_iter().map(|it| Block::Sentence(it.get(lang).into()));
        Section { is_verdict: true, ..Section::new("", blocks) }
    }

    /// Leaves it out of the other form. A page has room for more than a terminal does.
    pub fn only(self, form: Form) -> Section {
        Section { only: Some(form), ..self }
    }
}

pub enum Block {
    Sentence(String),
    Table(Table),
    Curve(Curve),
}

/// Rows of cells. With a cell that draws its figure in each row, it is a chart.
#[derive(Default)]
pub struct Table {
    /// A `<` or a `>` for each column: the side that its cells keep to.
    sides: String,
    header: Vec<String>,
    rows: Vec<(Tone, Vec<Cell>)>,
    /// As text, it shows only this many rows and says how many more there are.
    pub most_rows: Option<usize>,
}

impl Table {
    pub fn new(sides: impl Into<String>) -> Table {
        Table { sides: sides.into(), ..Table::default() }
    }

    pub fn headed(self, header: impl IntoIterator<Item: Into<String>>) -> Table {
        Table { header: header.into_iter().map(Into::into).collect(), ..self }
    }

    /// Adds a row. [`Tone::Heading`] makes it stand out.
    pub fn row(&mut self, tone: Tone, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push((tone, cells.into_iter().collect()));
    }

    /// The largest that some part of an estimate is, among the [`Cell::Amount`]s.
    fn largest(&self, part: fn(&Estimate) -> f64) -> f64 {
        let cells = self.rows.iter().flat_map(|(_, cells)| cells);
        let amounts = cells.filter_map(|cell| if let Cell::Amount(amount) = cell { Some(part(amount)) } else { None });
        amounts.fold(f64::MIN_POSITIVE, f64::max)
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Block {
        Block::Table(table)
    }
}

pub enum Cell {
    Text(String),
    /// Something secondary, such as an interval or a count.
    Aside(String),
    /// A number, and then its interval unless that is empty.
    Figure(String, String),
    /// A bar on a track from 0 to 1.
    Share(Estimate),
    /// A bar that is to scale with the others in its table.
    Amount(Estimate),
    /// A dot and its interval on an axis with these ends.
    Range(Option<Estimate>, (f64, f64)),
    /// A cell that the text has no room for.
    OnPage(Box<Cell>),
}

/// One figure at each of some values.
pub struct Curve {
    /// What the values are of.
    pub across: String,
    /// Whether the figures are shares from 0 to 1.
    pub is_share: bool,
    pub points: Vec<Point>,
}

pub struct Point {
    pub label: String,
    /// How far across it is, from 0 to 1.
    pub place: f64,
    pub estimate: Option<Estimate>,
    /// The figure and its interval, as people read them.
    pub written: [String; 2],
}

impl Curve {
    /// The ends of an axis that holds every interval. They are never equal.
    fn axis(&self) -> (f64, f64) {
        if self.is_share {
            return (0.0, 1.0);
        }
        let known = self.points.iter().filter_map(|point| point.estimate);
        let (low, high) = known.fold((0.0_f64, 0.0_f64), |(low, high), it| (low.min(it.low), high.max(it.high)));
        (low.floor(), high.ceil().max(low.floor() + 1.0))
    }

    fn axis_label(&self, value: f64) -> String {
        // Adding zero turns -0 into 0.
        if self.is_share { format!("{}%", value * 100.0) } else { (value + 0.0).to_string() }
    }
}

/// How far along an axis a value is, from 0 to 1.
fn along((low, high): (f64, f64), value: f64) -> f64 {
    (value - low) / (high - low)
}
