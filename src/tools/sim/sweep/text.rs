//! A sweep as lines of text: its tables, and a curve.

use super::{Sweep, columns::Column};
use crate::sim::Estimate;
use crate::sim::report::Section;
use crate::sim::report::text::{align, heading};
use pack::Lang;
use table::play::{Reply, Tone};

/// The most figures side by side. Further ones go in another table below.
const FIGURES_ACROSS: usize = 4;
/// The columns of the curve. It is odd, so that one is the middle.
const CURVE_COLUMNS: usize = 51;

pub fn text(sweep: &Sweep, lang: Lang) -> Reply {
    let mut reply = Reply::default();
    reply.say(Tone::Heading, sweep.pack_name(lang));
    let facts = sweep.facts(lang).into_iter().map(|(label, fact)| vec![label.to_owned(), fact]);
    align(&facts.collect::<Vec<_>>(), "<<").into_iter().for_each(|line| reply.say(Tone::Plain, line));
    for section in sweep.columns(lang).chunk_by(|a, b| a.section() == b.section()) {
        heading(&mut reply, section[0].section().title(lang));
        for (at, columns) in section.chunks(FIGURES_ACROSS).enumerate() {
            if at > 0 {
                reply.say(Tone::Plain, "");
            }
            table(&mut reply, sweep, columns, lang);
        }
    }
    curve(&mut reply, sweep, lang);
    reply.say(Tone::Plain, "");
    sweep.footnotes().iter().for_each(|note| reply.say(Tone::Faint, note.get(lang)));
    reply
}

fn table(reply: &mut Reply, sweep: &Sweep, columns: &[Column], lang: Lang) {
    let mut rows = vec![vec![lang.pick("value", "valor").to_owned()]];
    rows.extend(sweep.varied(lang).values[..sweep.points.len()].iter().map(|value| vec![value.to_string()]));
    for column in columns {
        let cells: Vec<_> = (0..sweep.points.len()).map(|at| column.cells(at)).collect();
        let width = cells.iter().map(|[figure, _]| figure.len()).max().unwrap_or(0);
        let cells = cells.iter().map(|[figure, interval]| format!("{figure:>width$} {interval}"));
        rows.iter_mut().zip([column.name.clone()].into_iter().chain(cells)).for_each(|(row, cell)| row.push(cell));
    }
    say_table(reply, &rows, &format!(">{}", "<".repeat(columns.len())));
}

fn curve(reply: &mut Reply, sweep: &Sweep, lang: Lang) {
    let (column, vary) = (sweep.curve(lang), sweep.varied(lang));
    heading(reply, &format!("{} {} {}", column.name, lang.pick("by", "según"), vary.name()));
    let axis = column.axis();
    let mut rows = vec![vec![String::new(), scale(column.section(), axis), String::new()]];
    for (at, (value, estimate)) in vary.values.iter().zip(&column.estimates).enumerate() {
        let [figure, _] = column.cells(at);
        rows.push(vec![value.to_string(), track(*estimate, axis), figure]);
    }
    say_table(reply, &rows, "><>");
}

/// Rows in columns, the first of them a header.
pub(super) fn say_table(reply: &mut Reply, rows: &[Vec<String>], sides: &str) {
    let tones = [Tone::Faint].into_iter().chain(std::iter::repeat(Tone::Plain));
    tones.zip(align(rows, sides)).for_each(|(tone, line)| reply.say(tone, line));
}

/// The labels of an axis's ends and middle.
fn scale(section: Section, (low, high): (f64, f64)) -> String {
    let [low, middle, high] = [low, (low + high) / 2.0, high].map(|value| axis_label(section, value));
    let third = CURVE_COLUMNS / 3;
    format!("{low:<third$}{middle:^third$}{high:>third$}")
}

pub(super) fn axis_label(section: Section, value: f64) -> String {
    if section.has_rates() { format!("{}%", value * 100.0) } else { (value + 0.0).to_string() }
}

/// A dotted line with a mark at the figure, and a stroke over its interval.
fn track(estimate: Option<Estimate>, (low, high): (f64, f64)) -> String {
    let place = |value: f64| ((value - low) / (high - low) * (CURVE_COLUMNS - 1) as f64).round() as usize;
    let mark = |at: usize| match estimate {
        Some(it) if at == place(it.value) => '●',
        Some(it) if (place(it.low)..=place(it.high)).contains(&at) => '─',
        _ => '·',
    };
    (0..CURVE_COLUMNS).map(mark).collect()
}
