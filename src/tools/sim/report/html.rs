//! The report as one page that needs no other file and runs no script.

use super::tables::Table;
use super::{Estimate, MeasureRow, RunResults, Section, histogram_title, percent};
use pack::{Lang, printable};

const STYLE: &str = include_str!("page.css");
const HISTOGRAM_COLUMNS: i64 = 16;

pub fn html(outcome: &RunResults, lang: Lang) -> String {
    let title = escape(outcome.main.pack_name(lang));
    let facts = outcome.facts(lang).into_iter();
    let facts: String = facts.map(|(label, fact)| format!("<dt>{label}</dt><dd>{}</dd>", escape(&fact))).collect();
    let mut body = format!("<header><p>Moonrule</p><h1>{title}</h1><dl>{facts}</dl></header>\n");
    for warning in outcome.warnings() {
        body += &format!("<p class=\"warning\">{}</p>\n", escape(warning.get(lang)));
    }
    for topic in Section::ALL {
        let rows = outcome.rows(topic, lang);
        if !rows.is_empty() {
            body += &section(topic.title(lang), &table(topic, &rows, outcome.base.is_some(), lang));
        }
        if let Some((title, rows)) = outcome.level_table(lang).filter(|_| topic == Section::Sides) {
            let cell = |text: &String| format!("<td class=\"figure\">{}</td>", escape(text));
            let row = |cells: &Vec<String>| {
                format!("<tr><th>{}</th>{}</tr>\n", escape(&cells[0]), cells[1..].iter().map(cell).collect::<String>())
            };
            body +=
                &section(&escape(title), &format!("<table>\n{}</table>\n", rows.iter().map(row).collect::<String>()));
        }
        if topic == Section::Averages && !outcome.main.totals.lengths.is_empty() {
            body += &section(histogram_title(lang), &histogram(&outcome.main.histogram(HISTOGRAM_COLUMNS)));
        }
    }
    for table in outcome.tables(lang) {
        body += &section(&escape(&table.title(lang)), &pack_table(&table, lang));
    }
    for line in outcome.unused_lines(lang) {
        body += &format!("<section>{}</section>\n", escape(&line));
    }
    let notes: String = outcome.footnotes().iter().map(|note| format!("<p>{}</p>", escape(note.get(lang)))).collect();
    format!(
        "<!doctype html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{body}<footer>{notes}</footer>\n</body>\n</html>\n",
        lang.pick("en", "es"),
    )
}

fn section(title: &str, inside: &str) -> String {
    format!("<section><h2>{title}</h2>\n{inside}</section>\n")
}

fn table(topic: Section, rows: &[MeasureRow], is_paired: bool, lang: Lang) -> String {
    let figure = |estimate: Option<Estimate>| match estimate {
        Some(it) => format!(
            "<td class=\"figure\"><b>{}</b> <small>{}</small></td>",
            topic.number(it.value),
            topic.interval(&it)
        ),
        None => "<td class=\"figure\">-</td>".into(),
    };
    let reach = |pick: fn(&MeasureRow) -> Option<Estimate>| {
        rows.iter().filter_map(pick).map(|it| it.high.abs().max(it.low.abs())).fold(f64::MIN_POSITIVE, f64::max)
    };
    let (longest, widest) = (if topic.has_rates() { 1.0 } else { reach(|row| row.main) }, reach(|row| row.difference));
    let line = |row: &MeasureRow| {
        let rest = match (is_paired, row.main, row.difference) {
            (true, _, None) => figure(row.base) + "<td></td><td></td>",
            (true, _, Some(it)) => {
                let (value, interval) = (topic.change(it.value), topic.change_interval(&it));
                let mark = if row.stands_out() { " *" } else { "" };
                // Averages are in different units, so each has its own scale.
                let own = it.high.abs().max(it.low.abs()).max(f64::MIN_POSITIVE);
                let plot = dot(it, if topic == Section::Averages { own } else { widest });
                format!(
                    "{}<td class=\"figure\"><b>{value}{mark}</b> <small>{interval}</small></td>{plot}",
                    figure(row.base)
                )
            }
            (false, Some(main), _) if topic != Section::Averages => {
                format!("{}<td class=\"count\">{}</td>", bar(main, longest, topic), row.totals(lang))
            }
            (false, ..) => {
                format!("<td class=\"plot\"></td><td class=\"count\">{}</td>", row.totals(lang))
            }
        };
        let class = if row.stands_out() { " class=\"clear\"" } else { "" };
        format!("<tr{class}><th scope=\"row\">{}</th>{}{rest}</tr>\n", escape(&row.name), figure(row.main))
    };
    let lines: String = rows.iter().map(line).collect();
    if !is_paired {
        return format!("<table>\n{lines}</table>\n");
    }
    let [this, change] = lang.pick(["This", "Change"], ["Este", "Cambio"]);
    format!(
        "<table class=\"paired\">\n<thead><tr><td></td><th>{this}</th><th>Base</th><th>{change}</th><td></td></tr></thead>\n{lines}</table>\n"
    )
}

fn pack_table(table: &Table, lang: Lang) -> String {
    let line = |(at, words): (usize, &Vec<String>)| {
        let cells =
            |tag: &str| words[1..].iter().map(|it| format!("<{tag}>{}</{tag}>", escape(it))).collect::<String>();
        match at {
            0 => format!("<thead><tr><td></td>{}</tr></thead>\n", cells("th")),
            _ => format!("<tr><th scope=\"row\">{}</th>{}</tr>\n", escape(&words[0]), cells("td")),
        }
    };
    format!(
        "<table class=\"declared\">\n{}</table>\n",
        table.lines(lang).iter().enumerate().map(line).collect::<String>()
    )
}

/// A bar from 0, with a whisker over its interval.
fn bar(estimate: Estimate, longest: f64, topic: Section) -> String {
    let place = |value: f64| (100.0 * value / longest).clamp(0.0, 100.0);
    format!(
        "<td class=\"plot\"><div class=\"track{}\"><i class=\"bar\" style=\"width:{:.2}%\"></i>{}</div></td>",
        if topic.has_rates() { " halved" } else { "" },
        place(estimate.value),
        whisker(place(estimate.low), place(estimate.high))
    )
}

/// A dot and a whisker on an axis with 0 in the middle.
fn dot(estimate: Estimate, widest: f64) -> String {
    let place = |value: f64| 50.0 + 48.0 * (value / widest);
    format!(
        "<td class=\"plot\"><div class=\"track halved\">{}<i class=\"dot\" style=\"left:{:.2}%\"></i></div></td>",
        whisker(place(estimate.low), place(estimate.high)),
        place(estimate.value)
    )
}

fn whisker(from: f64, to: f64) -> String {
    format!("<i class=\"whisker\" style=\"left:{from:.2}%;width:{:.2}%\"></i>", to - from)
}

fn histogram(bins: &[(String, f64)]) -> String {
    let tallest = bins.iter().map(|(_, share)| *share).fold(0.0, f64::max);
    let column = |(label, share): &(String, f64)| {
        let height = 9.0 * share / tallest;
        format!("<div><small>{}</small><i style=\"height:{height:.2}rem\"></i><b>{label}</b></div>\n", percent(*share))
    };
    format!("<div class=\"histogram\">\n{}</div>\n", bins.iter().map(column).collect::<String>())
}

pub fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
