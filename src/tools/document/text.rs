//! A document as lines of text, with charts drawn in characters.

use super::{Block, Cell, Curve, Document, Form, Table, along};
use pack::{Lang, msg};
use table::play::{Reply, Tone};
use unicode_width::UnicodeWidthStr;

const BAR_COLUMNS: usize = 24;
/// The columns of an axis. It is odd, so that one is the middle.
const AXIS_COLUMNS: usize = 51;

impl Document {
    pub fn text(&self) -> Reply {
        let mut reply = Reply::default();
        reply.say(Tone::Heading, &self.title);
        self.verdict().for_each(|sentence| reply.say(Tone::Plain, sentence));
        if self.verdict().next().is_some() {
            reply.say(Tone::Plain, "");
        }
        reply.table(self.facts().map(|(label, fact)| (Tone::Plain, [*label, fact])));
        for section in self.sections(Form::Text) {
            reply.say(Tone::Plain, "");
            if !section.title.is_empty() {
                reply.say(Tone::Heading, &section.title);
            }
            for (at, block) in section.blocks.iter().enumerate() {
                if at > 0 && !matches!(block, Block::Sentence(_)) {
                    reply.say(Tone::Plain, "");
                }
                match block {
                    Block::Sentence(sentence) if section.title.is_empty() => reply.say(Tone::Plain, sentence),
                    Block::Sentence(sentence) => reply.say(Tone::Plain, format!("  {sentence}")),
                    Block::Table(table) => say_table(&mut reply, table, self.lang),
                    Block::Curve(curve) => say_table(&mut reply, &on_its_side(curve), self.lang),
                }
            }
        }
        reply.say(Tone::Plain, "");
        for note in &self.notes {
            reply.say(Tone::Faint, note.get(self.lang));
        }
        reply
    }
}

fn say_table(reply: &mut Reply, table: &Table, lang: Lang) {
    let (largest, shown) = (table.largest(|it| it.value), table.most_rows.unwrap_or(usize::MAX));
    let header = (!table.header.is_empty()).then(|| (Tone::Faint, table.header.clone()));
    let body = table.rows.iter().take(shown);
    let body = body.map(|(tone, cells)| (*tone, cells.iter().map(|cell| written(cell, largest)).collect()));
    let mut rows: Vec<(Tone, Vec<String>)> = header.into_iter().chain(body).collect();
    for (column, _) in table.sides.match_indices('>') {
        let widest = rows.iter().map(|(_, cells)| cells[column].width()).max().unwrap_or(0);
        for (_, cells) in &mut rows {
            let gap = " ".repeat(widest - cells[column].width());
            cells[column].insert_str(0, &gap);
        }
    }
    reply.table(rows);
    if let more @ 1.. = table.rows.len().saturating_sub(shown) {
        let note = msg!(
            "  … and {more} more. The JSON, CSV and HTML reports have every row.",
            "  … y {more} más. Los informes en JSON, CSV y HTML tienen todas las filas."
        );
        reply.say(Tone::Faint, note.get(lang));
    }
}

/// `largest` is the amount whose bar is the full width.
fn written(cell: &Cell, largest: f64) -> String {
    match cell {
        Cell::Text(text) | Cell::Aside(text) => text.clone(),
        Cell::Figure(number, interval) => format!("{number} {interval}").trim_end().to_owned(),
        Cell::Share(share) => format!("{:·<BAR_COLUMNS$}", bar(share.value)),
        Cell::Amount(amount) => bar(amount.value / largest),
        Cell::Range(estimate, axis) => {
            let place = |value: f64| (along(*axis, value) * (AXIS_COLUMNS - 1) as f64).round() as usize;
            let mark = |at: usize| match estimate {
                Some(it) if at == place(it.value) => '●',
                Some(it) if (place(it.low)..=place(it.high)).contains(&at) => '─',
                _ => '·',
            };
            (0..AXIS_COLUMNS).map(mark).collect()
        }
        Cell::OnPage(_) => String::new(),
    }
}

/// A bar for a share from 0 to 1, to an eighth of a column.
fn bar(share: f64) -> String {
    let eighths = (share.clamp(0.0, 1.0) * (BAR_COLUMNS * 8) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A row for each point, under the labels of the axis's ends and middle.
fn on_its_side(curve: &Curve) -> Table {
    let (axis, third) = (curve.axis(), AXIS_COLUMNS / 3);
    let [low, middle, high] = [axis.0, (axis.0 + axis.1) / 2.0, axis.1].map(|value| curve.axis_label(value));
    let mut table = Table::new("><>").headed(["", &format!("{low:<third$}{middle:^third$}{high:>third$}"), ""]);
    for point in &curve.points {
        let [label, figure] = [&point.label, &point.written[0]].map(|text| Cell::Text(text.clone()));
        table.row(Tone::Plain, [label, Cell::Range(point.estimate, axis), figure]);
    }
    table
}
