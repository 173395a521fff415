//! The role cards. Nothing but a card's number, its emblem and its words tells it from another.

use super::typeset::{Paragraph, Space, sizes};
use super::{Table, limits};
use crate::html::Html;
use pack::state::RoleIx;
use pack::{Labelled, Text, msg};
use std::collections::BTreeSet;

const TO_A_PAGE: usize = 9;
/// The part of a card that holds its role.
const FACE: Space = Space { columns: 1, width: 52.0, height: 56.0 };
const LARGEST: u8 = 10;
const SMALLEST: u8 = 6;

/// A texture about as dark as text. It fills the rest of a card, so that from behind a short text looks like a long one.
const TEXTURE: &str = "<svg class=\"texture\"><pattern id=\"texture\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\">\
                       <path d=\"M1 1l4 4M5 1l-4 4\"/></pattern></svg>\n";
const FILLER: &str =
    "<div class=\"filler\"><svg><rect width=\"100%\" height=\"100%\" fill=\"url(#texture)\"/></svg></div>\n";
/// A cross at each corner, in millimetres.
const CUT_MARKS: &str = "<svg class=\"marks\" viewBox=\"-3 -3 66 84\">\
                         <path d=\"M-3 0h6M0-3v6M57 0h6M60-3v6M-3 78h6M0 75v6M57 78h6M60 75v6\"/></svg>\n";

pub fn cards(table: &Table, warnings: &mut Vec<Text>) -> Html {
    // The size suits every role that could have been dealt, so that it says nothing of those that were.
    let possible = table.possible_roles().into_iter().chain(table.roles.iter().copied());
    let faces: Vec<_> = possible.map(|role| face(table, role)).collect();
    let fitting = sizes(LARGEST, SMALLEST).find(|&points| faces.iter().all(|face| FACE.holds(face, points)));
    let points = fitting.unwrap_or(SMALLEST.into());
    let colours = colours(table);
    let card = |(seat, &role): (usize, &RoleIx)| {
        let mut face = face(table, role);
        if !FACE.holds(&face, points) {
            FACE.cut(&mut face, points);
            let id = table.believed(role).id();
            let warning = msg!(
                "the text of `{id}` is too long for a card, and was cut.",
                "el texto de `{id}` no cabe en una carta y se ha recortado."
            );
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        let holder = format!("{} {}", seat + 1, table.names.get(seat).map_or("", String::as_str));
        let footer = Html::text(holder.trim_end()).inside("footer");
        (emblem(table, role, &colours)
            + Paragraph::all(&face)
            + Html::markup(FILLER)
            + footer
            + Html::markup(CUT_MARKS))
        .sized("article.card", points)
    };
    let cards: Vec<Html> = table.roles.iter().chain(&table.game.state().spare).enumerate().map(card).collect();
    let advice = table.lang.pick(
        "Cut along the marks. Heavy paper or sleeves hide the cards best.",
        "Corta por las marcas. Las cartas se ocultan mejor con papel grueso o con fundas.",
    );
    let page = |cards: &[Html]| {
        let cards: Html = cards.iter().cloned().collect();
        (Html::text(advice).inside("header") + cards.inside("div.cards")).inside("section.deck")
    };
    Html::markup(TEXTURE) + cards.chunks(TO_A_PAGE).map(page).collect()
}

/// The colour of each side that a card may show.
fn colours(table: &Table) -> Vec<String> {
    let sides: BTreeSet<_> = table.possible_roles().into_iter().map(|role| table.believed(role).side).collect();
    sides.into_iter().map(|side| table.content().colour_of(side).to_string()).collect()
}

/// The believed role's icon, in a thin ring of its side's colour. It lies on a ribbon of all the colours, which is the
/// same on every card, so that a tint that shows through the paper says nothing.
fn emblem(table: &Table, role: RoleIx, colours: &[String]) -> Html {
    let (content, believed) = (table.content(), table.content().roles[role].seems);
    let ring = format!("style=\"border-color: {}\"", content.colour_of(content.roles[believed].side));
    let stripes = colours.iter().enumerate().map(|(at, colour)| format!(", {colour} {at}mm {}mm", at + 1));
    let ribbon = format!("style=\"--ribbon: repeating-linear-gradient(120deg{})\"", stripes.collect::<String>());
    Html::text(&content.icon_of(believed).to_string()).with("span", &ring).with("div.emblem", &ribbon)
}

/// What the holder of a role reads, which is all of the role that they take it for.
fn face(table: &Table, role: RoleIx) -> Vec<Paragraph> {
    let (content, lang, believed) = (table.content(), table.lang, table.believed(role));
    let side = &content.sides[believed.side];
    let mut face = vec![Paragraph::title(believed.name(lang)), Paragraph::plain(believed.label.about.get(lang))];
    for (_, action) in limits::powers(content, believed) {
        let frequency = limits::listed(&limits::frequency(action), lang);
        if !frequency.is_empty() {
            face.push(Paragraph::entry(action.name(lang), &frequency));
        }
    }
    face.push(Paragraph::plain(&limits::values(content, content.roles[role].seems, table.game.words(lang), lang)));
    face.push(Paragraph::entry(side.name(lang), side.label.about.get(lang)));
    face
}
