//! `[modifier.ID]`, and the modified roles that a pack is loaded with.

use super::roles::add_role;
use super::*;
use crate::state::RoleIx;
use std::collections::BTreeSet;

/// Reads the modifiers. `tables` has the table of each role so far, and gets theirs.
pub(super) fn read_modifiers(pack: Reader, content: &mut Content, tables: &mut Vec<Node>) {
    for (label, table) in entries_of(pack, content, Category::Modifier) {
        let is_hidden = table.flag("hidden");
        let fits = table.string("fits").and_then(|text| Some((parse_selector(text, content, pack.faults)?, text.1)));
        let fits = fits.map(|(selector, place)| (selector.roles(content), place.clone()));
        // The values of these keys are checked on each role that takes the modifier.
        table.table("each-action", |_| ());
        if is_hidden {
            likeness::require_unseen(table.node, &[], pack.faults);
        }
        let home_label = Rc::new(Label { id: Id::from(&format!("+{}", label.id)), ..Label::clone(&label) });
        let home = add_role(pack, content, home_label, RoleSort::Home, table.node);
        content.modifiers.push(Modifier { label, home, is_hidden, fits, node: table.node.clone() });
        tables.push(table.node.clone());
    }
}

/// Adds the modified roles that the pack's role lists, values and scripts name, and those that were asked for.
pub(super) fn add_modified_roles(
    pack: Reader,
    content: &mut Content,
    tables: &mut Vec<Node>,
    (scripts, overrides): (&[ScriptWords], &[Override]),
) {
    let deals = pack.node.entries("role").chain(pack.node.entries("modifier")).filter_map(|(_, it)| it.get("deal"));
    let lists = pack.node.get("mode").into_iter().chain(deals).flat_map(Node::texts);
    let asked = overrides.iter().filter_map(|it| if let Override::Role(id) = it { Some(id.as_str()) } else { None });
    // A script writes ids, and most of its texts are no roles.
    let in_scripts =
        scripts.iter().flat_map(|words| &words.strings).map(String::as_str).filter(|text| text.contains('+'));
    let in_values = Vec::from_iter(content.catalog.roles_in_values.borrow().iter().map(|it| it.id.as_str()));
    for text in lists.chain(in_scripts).chain(in_values).chain(asked) {
        for (plain, modifiers) in
            content.missing_roles(text).iter().flat_map(|id| content.parse_role(id)).collect::<Vec<_>>()
        {
            add_modified(pack, content, tables, plain, &modifiers);
            let limit = limits::MODIFIED_ROLES;
            if content.roles.len() - content.declared_roles().count() > limit {
                let problem = msg!(
                    "the modified roles are over the limit of {limit}",
                    "los roles con modificadores superan el límite de {limit}"
                );
                return pack.faults.error(&pack.node.place, problem);
            }
        }
    }
    add_reserves(pack, content, tables);
}

/// A modifier that gives a side goes with its holder to any later role, so each card is also needed with it.
fn add_reserves(pack: Reader, content: &mut Content, tables: &mut Vec<Node>) {
    let asked_for = content.roles.len();
    let in_use = BTreeSet::from_iter(content.roles.iter().flat_map(|role| role.modifiers.iter().copied()));
    for at in Vec::from_iter(in_use.into_iter().filter(|&at| content.modifiers[at].gives_side())) {
        let has_one = |role: &Role| role.modifiers.iter().any(|&at| content.modifiers[at].gives_side());
        let cards = content.roles.iter().filter(|role| role.sort != RoleSort::Home && !has_one(role));
        let cards = cards.map(|role| (role.plain, role.modifiers_with(at)));
        let fits = |(plain, all): &(RoleIx, Vec<usize>)| {
            !content.side_of(*plain).meets && content.misfit(*plain, all).is_none()
        };
        for (plain, modifiers) in Vec::from_iter(cards.filter(fits)) {
            add_modified(pack, content, tables, plain, &modifiers);
        }
    }
    content.roles.iter_mut().skip(asked_for).for_each(|role| role.is_in_reserve = true);
}

/// Reports each role in a value that could not be made, since it cannot take its modifiers.
pub(super) fn check_roles_in_values(content: &Content, faults: &Faults) {
    for Spanned { id, place } in content.catalog.roles_in_values.take() {
        faults.or_report(&place, content.find_role(&id));
    }
}

fn add_modified(
    pack: Reader,
    content: &mut Content,
    tables: &mut Vec<Node>,
    plain: RoleIx,
    modifiers: &[usize],
) -> RoleIx {
    let id = content.modified_id(&content.roles[plain].id(), modifiers);
    if let Some(known) = content.roles.position(&id) {
        return known;
    }
    let shown: Vec<usize> = modifiers.iter().copied().filter(|&at| !content.modifiers[at].is_hidden).collect();
    let believed = content.roles[plain].seems;
    let mut simpler =
        |of: RoleIx| (of != plain || shown != modifiers).then(|| add_modified(pack, content, tables, of, &shown));
    let (face, seems) = (simpler(plain), simpler(believed));

    let mut table = tables[usize::from(plain)].without(&["thinks"]);
    for &at in modifiers {
        table.add(content.modifiers[at].node.without(&Modifier::OWN_KEYS), &mut |_, _| {});
    }
    let ix = add_role(pack, content, modified_label(content, plain, modifiers, &id), RoleSort::Modified, &table);
    let role = &mut content.roles[ix];
    (role.plain, role.home, role.modifiers) = (plain, plain, modifiers.to_vec());
    (role.face, role.seems) = (face.unwrap_or(ix), seems.unwrap_or(ix));
    tables.push(table);
    for belief in content.roles[plain].beliefs.clone() {
        if content.misfit(belief, modifiers).is_none() {
            let held = add_modified(pack, content, tables, belief, modifiers);
            (content.roles[held].plain, content.roles[held].face) = (plain, face.unwrap_or(ix));
            content.roles[ix].beliefs.push(held);
        }
    }
    ix
}

/// "Cop (One-shot)", with the descriptions of both.
fn modified_label(content: &Content, plain: RoleIx, modifiers: &[usize], id: &str) -> Rc<Label> {
    let (role, labels) = (&content.roles[plain].label, || modifiers.iter().map(|&at| &content.modifiers[at].label));
    let about = |lang: Lang| {
        let own =
            labels().filter(|it| !it.about.is_empty()).map(|it| format!(" {}: {}", it.name(lang), it.about.get(lang)));
        format!("{}{}", role.about.get(lang), own.collect::<String>()).trim().to_owned()
    };
    let name = content.text(|lang| content.modified_name(role.name(lang), modifiers, lang));
    Rc::new(Label { id: id.into(), name, about: content.text(about), aliases: Vec::new(), ..Label::clone(role) })
}
