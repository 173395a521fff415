//! The report as lines of text, with bar charts.

use super::tables::Table;
use super::{Estimate, MeasureRow, RunResults, Section, histogram_title, percent};
use pack::{Lang, msg};
use table::play::{Reply, Tone};
use unicode_width::UnicodeWidthStr;

const BAR_COLUMNS: usize = 24;
const HISTOGRAM_ROWS: i64 = 12;
/// The most rows that are shown of one of the pack's tables.
const TABLE_ROWS: usize = 20;

pub fn text(outcome: &RunResults, lang: Lang) -> Reply {
    let mut reply = Reply::default();
    reply.say(Tone::Heading, outcome.main.pack_name(lang));
    let facts = outcome.facts(lang).into_iter().map(|(label, fact)| vec![label.to_owned(), fact]);
    align(&facts.collect::<Vec<_>>(), "<<").into_iter().for_each(|line| reply.say(Tone::Plain, line));
    for topic in Section::ALL {
        let rows = outcome.rows(topic, lang);
        if rows.is_empty() {
            continue;
        }
        heading(&mut reply, topic.title(lang));
        match outcome.base {
            Some(_) => compare(&mut reply, topic, &rows, lang),
            None => chart(&mut reply, topic, &rows, lang),
        }
        if let Some((title, cells)) = outcome.level_table(lang).filter(|_| topic == Section::Sides) {
            heading(&mut reply, title);
            let tones = [Tone::Faint].into_iter().chain(std::iter::repeat(Tone::Plain));
            tones.zip(align(&cells, "<>>><")).for_each(|(tone, line)| reply.say(tone, line));
        }
        if topic == Section::Averages && outcome.base.is_none() {
            heading(&mut reply, histogram_title(lang));
            let bins = outcome.main.histogram(HISTOGRAM_ROWS);
            let tallest = bins.iter().map(|(_, share)| *share).fold(0.0, f64::max);
            let cells = bins.into_iter().map(|(label, share)| vec![label, percent(share), bar(share / tallest)]);
            align(&cells.collect::<Vec<_>>(), ">><").into_iter().for_each(|line| reply.say(Tone::Plain, line));
        }
    }
    outcome.tables(lang).iter().for_each(|table| pack_table(&mut reply, table, lang));
    for line in outcome.unused_lines(lang) {
        reply.say(Tone::Plain, "");
        reply.say(Tone::Plain, line);
    }
    reply.say(Tone::Plain, "");
    outcome.footnotes().iter().for_each(|note| reply.say(Tone::Faint, note.get(lang)));
    reply
}

pub fn heading(reply: &mut Reply, title: &str) {
    reply.say(Tone::Plain, "");
    reply.say(Tone::Heading, title);
}

fn pack_table(reply: &mut Reply, table: &Table, lang: Lang) {
    heading(reply, &table.title(lang));
    let mut lines = table.lines(lang);
    lines.truncate(1 + TABLE_ROWS);
    let tones = [Tone::Faint].into_iter().chain(std::iter::repeat(Tone::Plain));
    let sides = format!("<{}", ">".repeat(table.report.columns.len()));
    tones.zip(align(&lines, &sides)).for_each(|(tone, line)| reply.say(tone, line));
    if let more @ 1.. = table.rows.len().saturating_sub(TABLE_ROWS) {
        let note = msg!(
            "  … and {more} more. The JSON, CSV and HTML reports have every row.",
            "  … y {more} más. Los informes en JSON, CSV y HTML tienen todas las filas."
        );
        reply.say(Tone::Faint, note.get(lang));
    }
}

fn chart(reply: &mut Reply, topic: Section, rows: &[MeasureRow], lang: Lang) {
    let highest = rows.iter().filter_map(|row| row.main).map(|main| main.value).fold(0.0, f64::max);
    let cells = |row: &MeasureRow| {
        let main = row.main?;
        let bar = match topic {
            Section::Averages => String::new(),
            Section::Actions => bar(main.value / highest),
            Section::Sides | Section::Matches | Section::Roles => track(main.value),
        };
        Some(vec![row.name.clone(), topic.number(main.value), topic.interval(&main), bar, row.totals(lang)])
    };
    let lines = align(&rows.iter().filter_map(cells).collect::<Vec<_>>(), "<><<>");
    lines.into_iter().for_each(|line| reply.say(Tone::Plain, line));
}

fn compare(reply: &mut Reply, topic: Section, rows: &[MeasureRow], lang: Lang) {
    let figure = |estimate: Option<Estimate>| match estimate {
        Some(estimate) => [topic.number(estimate.value), topic.interval(&estimate)],
        None => ["-".to_owned(), String::new()],
    };
    let cells = |row: &MeasureRow| {
        let mark = if row.stands_out() { " *" } else { "" };
        let change = row.difference.map(|it| [topic.change(it.value), topic.change_interval(&it) + mark]);
        [&[row.name.clone()][..], &figure(row.main), &figure(row.base), &change.unwrap_or_default()].concat()
    };
    let header = ["", lang.pick("this", "este"), "", "base", "", lang.pick("change", "cambio"), ""].map(str::to_owned);
    let lines = align(&[header.to_vec()].into_iter().chain(rows.iter().map(cells)).collect::<Vec<_>>(), "<><><><");
    let tones = rows.iter().map(|row| if row.stands_out() { Tone::Heading } else { Tone::Plain });
    [Tone::Faint].into_iter().chain(tones).zip(lines).for_each(|(tone, line)| reply.say(tone, line));
}

/// Indented lines with the cells in columns. `sides` has a `<` or a `>` for each column.
pub fn align(rows: &[Vec<String>], sides: &str) -> Vec<String> {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let columns: Vec<_> = sides.chars().enumerate().map(|(column, side)| (widest(column), side)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&columns).filter(|(_, (width, _))| *width > 0).map(|(cell, &(width, side))| {
            let gap = " ".repeat(width - cell.width());
            if side == '<' { format!("  {cell}{gap}") } else { format!("  {gap}{cell}") }
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A bar for a share from 0 to 1, to an eighth of a column.
fn bar(share: f64) -> String {
    let eighths = (share.clamp(0.0, 1.0) * (BAR_COLUMNS * 8) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A bar with dots up to 100%.
fn track(share: f64) -> String {
    format!("{:·<BAR_COLUMNS$}", bar(share))
}
