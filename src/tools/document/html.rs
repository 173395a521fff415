//! A document as a page.

use super::{Block, Cell, Curve, Document, Form, Point, Section, Table, along};
use crate::html::{Html, Shell};
use crate::sim::Estimate;
use pack::Text;
use table::play::Tone;

const SHELL: Shell = Shell {
    start: "<!doctype html>\n",
    head: "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
    style: include_str!("page.css"),
};
// The edges of a curve's plot, in a picture of 900 by 320.
const LEFT: f64 = 70.0;
const RIGHT: f64 = 860.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 270.0;
/// The width of a character in an axis's labels, with some to spare.
const CHARACTER: f64 = 8.0;

impl Document {
    /// A page is read far from the run that made it, so it carries that run's warnings.
    pub fn html(&self, warnings: &[Text]) -> String {
        let each = |texts: &[Text], element| -> Html {
            texts.iter().map(|text| Html::text(text.get(self.lang)).inside(element)).collect()
        };
        let facts = self.facts().map(|(label, fact)| Html::text(label).inside("dt") + Html::text(fact).inside("dd"));
        let header = Html::text("Moonrule").inside("p")
            + Html::text(&self.title).inside("h1")
            + self.verdict().map(|sentence| Html::text(sentence).inside("p.verdict")).collect::<Html>()
            + facts.collect::<Html>().inside("dl");
        let body = header.inside("header")
            + each(warnings, "p.warning")
            + self.sections(Form::Page).map(section).collect()
            + each(&self.notes, "p").inside("footer");
        SHELL.around(&self.title, body, self.lang)
    }
}

fn section(Section { title, blocks, .. }: &Section) -> Html {
    let heading = if title.is_empty() { Html::default() } else { Html::text(title).inside("h2") };
    let blocks = blocks.iter().map(|block| match block {
        Block::Sentence(sentence) => Html::text(sentence).inside("p"),
        Block::Table(it) => table(it),
        Block::Curve(it) => curve(it, title),
    });
    (heading + blocks.collect()).inside("section")
}

fn table(table: &Table) -> Html {
    let sided = |column: usize, [left, right]: [&'static str; 2]| {
        if table.sides[column..].starts_with('>') { right } else { left }
    };
    let header = table.header.iter().enumerate().map(|(at, it)| Html::text(it).inside(sided(at, ["th", "th.right"])));
    let largest = table.largest(|it| it.high);
    let row = |(tone, cells): &(Tone, Vec<Cell>)| {
        let cells = cells.iter().enumerate().map(|(at, it)| match at {
            0 => cell(it, largest).with(sided(at, ["th", "th.right"]), "scope=\"row\""),
            _ => cell(it, largest).inside(sided(at, ["td", "td.right"])),
        });
        cells.collect::<Html>().inside(if *tone == Tone::Heading { "tr.clear" } else { "tr" })
    };
    (header.collect::<Html>().inside("tr").inside("thead") + table.rows.iter().map(row).collect()).inside("table")
}

/// `largest` is the amount whose bar is the full width.
fn cell(it: &Cell, largest: f64) -> Html {
    let aside = |text: &str| Html::text(text).inside("small");
    match it {
        Cell::Text(text) => Html::text(text),
        Cell::Aside(text) => aside(text),
        Cell::Figure(number, interval) => Html::text(number).inside("b") + Html::markup(" ") + aside(interval),
        Cell::Share(share) => plot(share, (0.0, 1.0), "i.bar").inside("div.track halved"),
        Cell::Amount(amount) => plot(amount, (0.0, largest), "i.bar").inside("div.track"),
        Cell::Range(Some(estimate), axis) => plot(estimate, *axis, "i.dot").inside("div.track halved"),
        Cell::Range(None, _) => Html::default(),
        Cell::OnPage(it) => cell(it, largest),
    }
}

/// A mark at the figure, with a whisker over its interval if it has one.
fn plot(estimate: &Estimate, axis: (f64, f64), mark: &'static str) -> Html {
    let [value, low, high] =
        [estimate.value, estimate.low, estimate.high].map(|it| 100.0 * along(axis, it).clamp(0.0, 1.0));
    let mark = Html::default().with(mark, &format!("style=\"--at:{value:.2}%\""));
    let whisker = Html::default().with("i.whisker", &format!("style=\"left:{low:.2}%;width:{:.2}%\"", high - low));
    if low < high { mark + whisker } else { mark }
}

/// A line through the figures, in a band that covers their intervals.
fn curve(curve: &Curve, title: &str) -> Html {
    let axis @ (low, high) = curve.axis();
    let x = |point: &Point| LEFT + point.place * (RIGHT - LEFT);
    let y = |value: f64| BOTTOM - along(axis, value) * (BOTTOM - TOP);
    let label = |x: f64, y: f64, anchor: &str, text: &str| {
        Html::text(text).with("text", &format!("x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\""))
    };
    let mut parts = Vec::new();
    for value in (0..=4).map(|quarter| low + (high - low) * f64::from(quarter) / 4.0) {
        let y = y(value);
        parts.push(Html::default().with("path.grid", &format!("d=\"M{LEFT} {y:.1}H{RIGHT}\"")));
        parts.push(label(LEFT - 10.0, y + 4.0, "end", &curve.axis_label(value)));
    }
    // A label that would run into the one before it is left out.
    let mut taken = f64::MIN;
    for point in &curve.points {
        let half = (point.label.chars().count() + 1) as f64 * CHARACTER / 2.0;
        if x(point) - half >= taken {
            parts.push(label(x(point), BOTTOM + 20.0, "middle", &point.label));
            taken = x(point) + half;
        }
    }
    parts.push(label((LEFT + RIGHT) / 2.0, BOTTOM + 42.0, "middle", &curve.across));

    let known = || curve.points.iter().filter_map(|point| Some((point, point.estimate?)));
    let path =
        |part: fn(Estimate) -> f64| known().map(move |(point, it)| format!("{:.1},{:.1}", x(point), y(part(it))));
    let through =
        |shape, corners: Vec<String>| Html::default().with(shape, &format!("points=\"{}\"", corners.join(" ")));
    parts.push(through("polygon.band", path(|it| it.high).chain(path(|it| it.low).rev()).collect()));
    parts.push(through("polyline.line", path(|it| it.value).collect()));
    for (point, estimate) in known() {
        let tip = Html::text(&format!("{}: {}", point.label, point.written.join(" "))).inside("title");
        parts.push(tip.with("circle", &format!("cx=\"{:.1}\" cy=\"{:.1}\" r=\"3.5\"", x(point), y(estimate.value))));
    }
    let attributes = format!("viewBox=\"0 0 900 320\" role=\"img\" aria-label=\"{}\"", Html::text(title));
    Html::from_iter(parts).with("svg.curve", &attributes)
}
