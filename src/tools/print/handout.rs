//! The rules on one page. Every player reads it, so it is the same whatever was dealt.

use super::Table;
use super::house_rules::house_rules;
use super::typeset::{Paragraph, Space, sizes};
use crate::html::Html;
use pack::{Label, Labelled, Role, RoleSlot, Text, join, msg};
use std::collections::BTreeSet;

/// What A4 and Letter both have inside their margins, less the heading.
const TWO_COLUMNS: Space = Space { columns: 2, width: 92.0, height: 244.0 };
const THREE_COLUMNS: Space = Space { columns: 3, width: 60.5, ..TWO_COLUMNS };
const SMALLEST: u8 = 6;

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Descriptions,
    Names,
}

pub fn handout(table: &Table, warnings: &mut Vec<Text>) -> Html {
    // A mode's lists may be secret, and what is public of them is printed already.
    let rules = house_rules(table, |path| !path.starts_with("mode."));
    let mut text = paragraphs(table, &rules, Detail::Descriptions);
    let mut layout = fit(&text);
    if layout.is_none() {
        warnings.push(msg!(
            "the roles' descriptions do not fit on the handout, so it has only their names.",
            "las descripciones de los roles no caben en la hoja de reglas, que lleva solo sus nombres."
        ));
        text = paragraphs(table, &rules, Detail::Names);
        layout = fit(&text);
    }
    let (space, points) = layout.unwrap_or_else(|| {
        warnings.push(msg!(
            "the handout was cut to fit on one page.",
            "la hoja de reglas se ha recortado para que quepa en una página."
        ));
        THREE_COLUMNS.cut(&mut text, SMALLEST.into());
        (THREE_COLUMNS, SMALLEST.into())
    });
    let columns = if space.columns == 2 { "div.two columns" } else { "div.three columns" };
    (Html::text(&table.caption()).inside("header") + Paragraph::all(&text).sized(columns, points))
        .inside("section.handout")
}

fn fit(text: &[Paragraph]) -> Option<(Space, f64)> {
    let two = sizes(12, 9).map(|points| (TWO_COLUMNS, points));
    two.chain(sizes(9, SMALLEST).map(|points| (THREE_COLUMNS, points)))
        .find(|(space, points)| space.holds(text, *points))
}

fn paragraphs(table: &Table, house_rules: &[Paragraph], detail: Detail) -> Vec<Paragraph> {
    let (content, lang, possible) = (table.content(), table.lang, table.possible_roles());
    let entry = |label: &Label| Paragraph::entry(label.name(lang), label.about.get(lang));
    let bases: BTreeSet<_> = possible.iter().map(|&role| content.roles[role].plain).collect();
    let modifiers: BTreeSet<usize> =
        possible.iter().flat_map(|&role| &content.roles[role].modifiers).copied().collect();
    let sides: BTreeSet<_> = possible.iter().chain(&bases).map(|&role| content.roles[role].side).collect();

    let mut roles = Vec::new();
    for &side in &sides {
        let members: Vec<&Role> = bases.iter().map(|&role| &content.roles[role]).filter(|it| it.side == side).collect();
        let name = content.sides[side].name(lang);
        match detail {
            _ if members.is_empty() => {}
            Detail::Names => roles.push(Paragraph::entry(name, &join(members.iter().map(|role| role.name(lang))))),
            Detail::Descriptions => {
                roles.push(Paragraph::subheading(name));
                roles.extend(members.iter().map(|role| entry(&role.label)));
            }
        }
    }
    let (plain, described): (Vec<_>, Vec<_>) =
        sides.iter().map(|&side| &content.sides[side]).partition(|side| side.label.about.is_empty());
    let (sides_heading, pointer) = match described.is_empty() {
        true => (lang.pick("Sides", "Bandos"), ""),
        false => {
            lang.pick(("Sides, and how they win", "See their roles."), ("Los bandos y cómo ganan", "Mira sus roles."))
        }
    };
    let plain = (!plain.is_empty()).then(|| Paragraph::entry(&join(plain.iter().map(|it| it.name(lang))), pointer));
    let sides = described.iter().map(|side| entry(&side.label)).chain(plain);

    let roles_heading = match table.plan.varies() || table.game.deal().is_secret {
        true => lang.pick("Roles that may be in play", "Roles que pueden salir"),
        false => lang.pick("Roles in play", "Roles en juego"),
    };
    let modifiers = modifiers.iter().map(|&at| entry(&content.modifiers[at].label)).collect();
    let sections = [
        (sides_heading, sides.collect()),
        (lang.pick("Phases", "Fases"), table.phases().iter().map(|(_, phase)| entry(&phase.label)).collect()),
        (lang.pick("House rules", "Reglas de la casa"), house_rules.to_vec()),
        (lang.pick("The role list", "La lista de roles"), role_list(table)),
        (roles_heading, roles),
        (lang.pick("Modifiers", "Modificadores"), modifiers),
    ];
    let mut text = vec![Paragraph::plain(content.label.about.get(lang))];
    for (heading, section) in sections.into_iter().filter(|(_, section)| !section.is_empty()) {
        text.extend([Paragraph::heading(heading)].into_iter().chain(section));
    }
    text
}

fn role_list(table: &Table) -> Vec<Paragraph> {
    let lang = table.lang;
    let told = |slots: &[RoleSlot]| RoleSlot::as_told(slots, table.plan.slots(), table.content());
    let list = |slots: &Vec<RoleSlot>| Paragraph::plain(&RoleSlot::describe(&told(slots), table.content(), lang));
    let mut text = Vec::new();
    match table.plan.public_lists() {
        _ if table.game.deal().is_secret => {
            text.push(Paragraph::plain(lang.pick("The list is secret.", "La lista es secreta.")))
        }
        lists @ [_, _, ..] => {
            let intro = lang.pick("One of these lists, by lot:", "Una de estas listas, por sorteo:");
            text.extend([Paragraph::plain(intro)].into_iter().chain(lists.iter().map(list)));
        }
        lists => text.extend(lists.iter().map(list)),
    }
    if let spare @ 1.. = table.game.deal().spare.len() {
        let note = msg!("Cards that are dealt to nobody: {spare}.", "Cartas que no se reparten a nadie: {spare}.");
        text.push(Paragraph::plain(note.get(lang)));
    }
    // With `--roles`, what the mode says of its own list no longer holds.
    let mode = table.mode().filter(|_| table.plan.setup().slots.is_none());
    text.extend(mode.map(|mode| mode.label.about.get(lang)).filter(|about| !about.is_empty()).map(Paragraph::plain));
    text
}
