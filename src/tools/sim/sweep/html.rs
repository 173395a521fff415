//! A sweep as one page that needs no other file and runs no script.

use super::columns::{Column, Source};
use super::{Sweep, Vary, text::axis_label};
use crate::sim::Estimate;
use crate::sim::report::html::escape;
use pack::Lang;

const STYLE: &str = concat!(include_str!("../report/page.css"), include_str!("curve.css"));
// The edges of a curve's plot, in a picture of 900 by 320.
const LEFT: f64 = 70.0;
const RIGHT: f64 = 860.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 270.0;
/// The width of a character in an axis's labels, with some to spare.
const CHARACTER: f64 = 8.0;

pub fn html(sweep: &Sweep, lang: Lang) -> String {
    let vary = sweep.varied(lang);
    let (title, name) = (escape(sweep.pack_name(lang)), escape(&vary.name()));
    let facts = sweep.facts(lang).into_iter();
    let facts: String = facts.map(|(label, fact)| format!("<dt>{label}</dt><dd>{}</dd>", escape(&fact))).collect();
    let mut body = format!("<header><p>Moonrule</p><h1>{title}</h1><dl>{facts}</dl></header>\n");
    for warning in sweep.warnings() {
        body += &format!("<p class=\"warning\">{}</p>\n", escape(warning.get(lang)));
    }
    let (headline, columns) = (sweep.curve(lang), sweep.columns(lang));
    let drawn = |column: &Column| {
        let title = format!("{} {} {name}", escape(&column.name), lang.pick("by", "según"));
        section(&title, &curve(&vary, column, &title))
    };
    body += &drawn(&headline);
    for columns in columns.chunk_by(|a, b| a.section() == b.section()) {
        body += &section(columns[0].section().title(lang), &table(sweep, columns, lang));
    }
    body.extend(columns.iter().filter(|it| it.source == Source::Main && it.measure != headline.measure).map(drawn));
    let notes: String = sweep.footnotes().iter().map(|note| format!("<p>{}</p>", escape(note.get(lang)))).collect();
    format!(
        "<!doctype html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}: {name}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{body}<footer>{notes}</footer>\n</body>\n</html>\n",
        lang.pick("en", "es"),
    )
}

fn section(title: &str, inside: &str) -> String {
    format!("<section><h2>{title}</h2>\n{inside}</section>\n")
}

fn table(sweep: &Sweep, columns: &[Column], lang: Lang) -> String {
    let names: String = columns.iter().map(|column| format!("<th>{}</th>", escape(&column.name))).collect();
    let vary = sweep.varied(lang);
    let row = |at: usize| {
        let cell = |column: &Column| {
            let [figure, interval] = column.cells(at);
            format!("<td class=\"figure\"><b>{figure}</b> <small>{interval}</small></td>")
        };
        let value = escape(&vary.values[at].to_string());
        format!("<tr><th scope=\"row\">{value}</th>{}</tr>\n", columns.iter().map(cell).collect::<String>())
    };
    let (value, rows) = (lang.pick("Value", "Valor"), (0..sweep.points.len()).map(row).collect::<String>());
    format!("<table class=\"sweep\">\n<thead><tr><th>{value}</th>{names}</tr></thead>\n{rows}</table>\n")
}

/// A line through the figures, in a band that covers their intervals. `title` is already escaped.
fn curve(vary: &Vary, column: &Column, title: &str) -> String {
    let (xs, (low, high)) = (places(vary), column.axis());
    let y = |value: f64| BOTTOM - (value - low) / (high - low) * (BOTTOM - TOP);
    let mut svg = format!("<svg class=\"curve\" viewBox=\"0 0 900 320\" role=\"img\" aria-label=\"{title}\">\n");
    for quarter in 0..=4 {
        let value = low + (high - low) * f64::from(quarter) / 4.0;
        let (y, label) = (y(value), axis_label(column.section(), value));
        svg += &format!("<line class=\"grid\" x1=\"{LEFT}\" x2=\"{RIGHT}\" y1=\"{y:.1}\" y2=\"{y:.1}\"/>");
        svg += &text(LEFT - 10.0, y + 4.0, "end", &label);
    }
    // A label that would run into the one before it is left out.
    let mut taken = f64::MIN;
    for (&x, value) in xs.iter().zip(&vary.values) {
        let label = value.to_string();
        let half = (label.chars().count() + 1) as f64 * CHARACTER / 2.0;
        if x - half >= taken {
            svg += &text(x, BOTTOM + 20.0, "middle", &label);
            taken = x + half;
        }
    }
    svg += &text((LEFT + RIGHT) / 2.0, BOTTOM + 42.0, "middle", &vary.name());

    let known: Vec<_> = column.estimates.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))).collect();
    let path = |part: fn(&Estimate) -> f64| {
        known.iter().map(|(at, it)| format!("{:.1},{:.1}", xs[*at], y(part(it)))).collect::<Vec<_>>()
    };
    let band: Vec<_> = path(|it| it.high).into_iter().chain(path(|it| it.low).into_iter().rev()).collect();
    svg += &format!("<polygon class=\"band\" points=\"{}\"/>\n", band.join(" "));
    svg += &format!("<polyline class=\"line\" points=\"{}\"/>\n", path(|it| it.value).join(" "));
    for &(at, estimate) in &known {
        let tip = escape(&format!("{}: {}", vary.values[at], column.cells(at).join(" ")));
        let (x, y) = (xs[at], y(estimate.value));
        svg += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\"><title>{tip}</title></circle>\n");
    }
    svg + "</svg>\n"
}

fn text(x: f64, y: f64, anchor: &str, label: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>\n", escape(label))
}

/// Where each value goes across the plot: to scale if they are rising numbers, and otherwise evenly.
fn places(vary: &Vary) -> Vec<f64> {
    let numbers = vary.numbers().unwrap_or_else(|| (0..vary.values.len() as i64).collect());
    let from_first = |number: i64| number.abs_diff(numbers[0]) as f64;
    let span = from_first(numbers[numbers.len() - 1]);
    let share = |number: i64| if span > 0.0 { from_first(number) / span } else { 0.5 };
    numbers.iter().map(|&number| LEFT + share(number) * (RIGHT - LEFT)).collect()
}
