//! `[deal.odds]`: who tells the truth, and what else bears on the odds.

use super::*;
use crate::state::PropertyIx;

/// `deal` is the pack's `[deal]`, if it has one.
pub(super) fn read_odds(deal: Option<Reader>, content: &Content) -> Evidence {
    // By default, the first side whose members do not meet is honest, and every other side is a threat.
    let majority = content.sides.iter().find(|side| !side.meets).map_or("nobody", |side| side.id().as_str());
    let [honest, threat] =
        [majority, &format!("!{majority}")].map(|it| Selector::parse(it, content).unwrap_or_default());
    let read = |table: Reader| Evidence {
        place: Some(table.node.latest().clone()),
        honest: table.selector_or("honest", &honest.text, content),
        threat: table.selector_or("threat", &threat.text, content),
        provable: table.roles("provable", content).unwrap_or_default(),
        accused_by: table.parsed("accused-by", |id| public_seats(content, id)),
        vouched_by: table.parsed("vouched-by", |id| public_seats(content, id)),
        forgery: table.table("forged", |forged| (forged.selector("seats", content), read_deceit(forged, content))),
        shown_words: table.entries("shown").filter_map(|(word, node)| read_shown(table, word, node, content)).collect(),
        changes: table.entries("change").map(|(_, node)| read_change(table.inner("change", node), content)).collect(),
        ..Evidence::default()
    };
    let odds = deal.and_then(|deal| deal.table("odds", read));
    let is_declared = odds.is_some() || deal.is_some_and(|deal| deal.has("claims"));
    Evidence {
        is_deduction: is_declared || content.phases.iter().any(|phase| phase.secret),
        habits: deal
            .and_then(|deal| deal.table("bots", |it| read_habits(Some(it))))
            .unwrap_or_else(|| read_habits(None)),
        ..odds.unwrap_or(Evidence { honest, threat, ..Evidence::default() })
    }
}

fn read_habits(table: Option<Reader>) -> Habits {
    let [read, cover, expose, tell, whim, votes, hide, lie, picky] =
        ["read", "cover", "expose", "tell", "whim", "votes", "hide", "lie", "picky"].map(|key| {
            let usual = || keys::HABITS.own.iter().find(|it| it.name == key)?.default.parse().ok();
            let most = if ["votes", "hide", "lie"].contains(&key) { 100 } else { 1_000 };
            table.and_then(|table| table.number_up_to(key, most)).or_else(usual).unwrap_or(0) as f32 / 100.0
        });
    Habits { read, cover, expose, tell, whim, votes, hide, lie, picky }
}

fn read_shown(table: Reader, word: &str, node: &Node, content: &Content) -> Option<(Id, RoleSet)> {
    let word = table.faults.or_report(&node.key, content.catalog.meant(Category::Word, word));
    let roles = parse_selector(table.written(node)?, content, table.faults)?.roles(content);
    Some((word?, roles))
}

fn public_seats(content: &Content, id: &str) -> Result<PropertyIx, Text> {
    let ix: PropertyIx = position(content, Category::Property, id)?;
    let property = &content.properties[ix];
    match property.ty == Type::Seats && !property.on_game {
        true => Ok(ix),
        false => Err(msg!(
            "`{id}` must be a seat's property with `type = \"seats\"`",
            "`{id}` debe ser una propiedad de asiento con `type = \"seats\"`"
        )),
    }
}

fn read_change(table: Reader, content: &Content) -> RoleChange {
    if !table.has("from") || !table.has("to") {
        table.error(msg!(
            "a change needs `from` and `to`, each a selector of roles",
            "un cambio necesita `from` y `to`, cada uno con un selector de roles"
        ));
    }
    let takes_from_dead = table.get("to").and_then(Node::as_str) == Some("dead");
    let Deceit { by, percent } = read_deceit(table, content);
    let change = RoleChange {
        from: table.roles("from", content).unwrap_or_default(),
        to: (!takes_from_dead).then(|| table.roles("to", content).unwrap_or_default()),
        by,
        percent,
    };
    table.finish();
    change
}

/// The keys `by` and `percent`.
pub(super) fn read_deceit(table: Reader, content: &Content) -> Deceit {
    let percent = table.number("percent");
    if percent.is_none_or(|percent| percent > 100) {
        table.error(msg!("this needs a `percent` from 0 to 100", "esto necesita un `percent` de 0 a 100"));
    }
    Deceit { by: table.roles("by", content), percent: percent.unwrap_or(0).min(100) }
}
