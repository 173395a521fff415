//! `[deal.odds]`: who tells the truth, and what else bears on the odds.

use super::*;
use crate::state::PropertyIx;

pub fn read_odds(pack: PackTree, content: &mut Content) {
    // By default, the first side whose members do not meet is honest, and every other side is a threat.
    let majority = content.sides.iter().find(|side| !side.meets).map_or("nobody", |side| side.id().as_str());
    let by_default = |text: &str| Selector::parse(text, content).unwrap_or_default();
    let mut evidence =
        Evidence { honest: by_default(majority), threat: by_default(&format!("!{majority}")), ..Evidence::default() };
    if let Some(node) = pack.root.get("deal").and_then(|deal| deal.get("odds")) {
        let mut table = Reader::new(node, pack.faults);
        read_keys(&mut table, content, &mut evidence);
        evidence.place = Some(node.latest().clone());
        table.finish();
    }
    content.evidence = evidence;
}

fn read_keys(table: &mut Reader, content: &Content, evidence: &mut Evidence) {
    let faults = table.faults;
    for (key, selector) in [("honest", &mut evidence.honest), ("threat", &mut evidence.threat)] {
        if let Some(written) = table.string(key).and_then(|text| parse_selector(text, content, faults)) {
            *selector = written;
        }
    }
    evidence.provable = read_roles(table, "provable", content).unwrap_or_default();
    evidence.accused_by = table.parsed("accused-by", |id| public_seats(content, id));
    evidence.vouched_by = table.parsed("vouched-by", |id| public_seats(content, id));
    evidence.forgery = table.node("forged").map(|node| {
        let mut forged = Reader::new(node, faults);
        let read = (read_selector(&mut forged, "seats", "dead", content), read_deceit(&mut forged, content));
        forged.finish();
        read
    });
    for (word, node) in table.entries("shown") {
        let label = content.catalog.meant(Category::Word, word).map_err(|problem| faults.error(&node.key, problem));
        let roles = read_roles(&mut Reader::new(&node.clone().under("roles"), faults), "roles", content);
        evidence.shown_words.extend(label.ok().map(|label| label.id).zip(roles));
    }
    evidence.changes = table.entries("change").map(|(_, node)| read_change(node, content, faults)).collect();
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

fn read_change(node: &Node, content: &Content, faults: &Faults) -> RoleChange {
    let mut table = Reader::new(node, faults);
    if node.get("from").is_none() || node.get("to").is_none() {
        faults.error(
            table.header(),
            msg!(
                "a change needs `from` and `to`, each a selector of roles",
                "un cambio necesita `from` y `to`, cada uno con un selector de roles"
            ),
        );
    }
    let takes_from_dead = table.node("to").and_then(Node::as_str) == Some("dead");
    let Deceit { by, percent } = read_deceit(&mut table, content);
    let change = RoleChange {
        from: read_roles(&mut table, "from", content).unwrap_or_default(),
        to: (!takes_from_dead).then(|| read_roles(&mut table, "to", content).unwrap_or_default()),
        by,
        percent,
    };
    table.finish();
    change
}

/// The keys `by` and `percent`.
pub fn read_deceit(table: &mut Reader, content: &Content) -> Deceit {
    let percent = table.number("percent", 0);
    if percent.is_none_or(|percent| percent > 100) {
        table.faults.error(
            table.header(),
            msg!("this needs a `percent` from 0 to 100", "esto necesita un `percent` de 0 a 100"),
        );
    }
    Deceit { by: read_roles(table, "by", content), percent: percent.unwrap_or(0).min(100) }
}

/// The roles that fit a selector key.
pub fn read_roles<'a>(table: &mut Reader<'a>, key: &'a str, content: &Content) -> Option<RoleSet> {
    let text = table.string(key)?;
    Some(parse_selector(text, content, table.faults)?.roles(content))
}
