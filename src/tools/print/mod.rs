//! A game on paper: role cards, the narrator's sheet and a rules handout, as one page that runs no script.

mod cards;
mod grid;
mod handout;
mod house_rules;
mod html;
mod limits;
mod secrets;
mod sheet;
mod table;
mod typeset;

pub use table::Table;

use html::Html;
use pack::{Labelled, Result, Text};

/// How every page begins, by which a later run knows a file that it may replace.
pub const SIGNATURE: &str = "<!doctype html>\n<!-- moonrule print -->\n";

const STYLE: &str = include_str!("page.css");

pub struct Printout {
    pub page: String,
    /// What did not fit on the paper.
    pub warnings: Vec<Text>,
}

pub fn printout(table: &Table) -> Result<Printout> {
    let (mut warnings, lang) = (Vec::new(), table.lang);
    let advice = lang.pick(
        "Print on one side of A4 or Letter paper, at 100%. Only the last page is for the players to read.",
        "Imprime a una cara en papel A4 o Carta, al 100 %. Solo la última página es para que la lean los jugadores.",
    );
    let body = Html::text(advice).inside("aside")
        + cards::cards(table, &mut warnings)
        + sheet::sheet(table)?
        + handout::handout(table, &mut warnings);
    let (code, title) = (lang.pick("en", "es"), Html::text(table.content().name(lang)));
    let page = format!(
        "{SIGNATURE}<html lang=\"{code}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{body}</body>\n</html>\n"
    );
    Ok(Printout { page, warnings })
}
