//! Sides, roles and groups.

use super::*;
use crate::state::{PropertyIx, RoleIx, Value};

/// Reads the declared roles, and gives the table of each.
pub(super) fn read_roles(pack: Reader, content: &mut Content) -> Vec<Node> {
    content.sides = read_each(pack, content, Category::Side, |label, table| read_side(label, table, content));
    for (label, table) in entries_of(pack, content, Category::Role) {
        if !table.has("side") && !table.has("like") {
            let needs = msg!("a `side`", "un bando, en `side`");
            pack.faults.error(&label.place, lacks(&label.id, needs, content.catalog.ids(Category::Role)));
        }
        add_role(pack, content, label, RoleSort::Declared, table.node);
    }
    read_groups(pack, content);
    pack.node.entries("role").map(|(_, node)| node.clone()).collect()
}

fn read_side(label: Rc<Label>, table: Reader, content: &Content) -> Side {
    let is_a_role = |node: &Node| node.as_str().is_some_and(|id| content.catalog.get(Category::Role, id).is_some());
    let drops_leader = table.get("leader").is_some_and(|leader| leader.as_flag() == Some(false) && !is_a_role(leader));
    Side {
        label,
        colour: table.parsed("colour", str::parse),
        meets: table.flag("meets"),
        leader: if drops_leader { None } else { table.entry("leader", content) },
        starter: table.entry("starter", content),
        plain: match table.get("plain").and_then(Node::as_flag) {
            Some(is_made_up) => is_made_up.then_some(Plain::MadeUp),
            None => table.entry("plain", content).map(Plain::Role),
        },
        share: table.share("share"),
    }
}

/// Reads a role's table, but for its actions and the keys that hold selectors or slots.
pub(super) fn add_role(pack: Reader, content: &mut Content, label: Rc<Label>, sort: RoleSort, node: &Node) -> RoleIx {
    let ix = RoleIx::from(content.roles.len());
    let table = pack.inner(if sort == RoleSort::Home { "modifier" } else { "role" }, node);
    let like: Option<RoleIx> = if sort == RoleSort::Home { None } else { table.entry("like", content) };
    // Any other `thinks` is a selector, and is read once the roles are there.
    let thinks = node.get("thinks").and_then(|it| content.catalog.tables[&Category::Role].position(it.as_str()?));
    let thinks = thinks.map(RoleIx::from);
    let role = Role {
        icon: if sort == RoleSort::Home { None } else { table.parsed("icon", str::parse) },
        side: table.entry("side", content).unwrap_or_default(),
        tags: table.ids("tags"),
        groups: table.entry_ids("groups", content),
        dealt: table.flag("dealt") && sort == RoleSort::Declared,
        plain: ix,
        home: ix,
        face: ix,
        seems: thinks.unwrap_or(ix),
        model: like.or(thinks).filter(|_| sort == RoleSort::Declared),
        has_ability: actions::own_actions(pack, node).iter().any(|(id, it)| actions::is_ability(pack, id, it)),
        label,
        sort,
        ..Role::default()
    };
    for (property, value, place) in read_values(&role, table, content) {
        let property = &mut content.properties[property];
        if let (Type::Function, Some(name)) = (&property.ty, value.as_str()) {
            content.named_functions.push(Spanned { id: name.into(), place });
        }
        property.by_role.resize(ix.into(), property.default.clone());
        property.by_role.push(value);
    }
    // A modified role's keys have been checked in its plain role and in its modifiers.
    if sort != RoleSort::Modified {
        let properties = content.properties.iter().filter(|property| !property.on_game);
        table.finish_with(&Vec::from_iter(properties.map(|property| &property.label)), &[]);
    }
    content.roles.push(role)
}

/// Once every role is there: what each knows, how it changes the deal, and which roles have each property.
pub(super) fn finish_roles(pack: Reader, content: &mut Content, tables: &[Node]) {
    let count = content.roles.len();
    content.has_beliefs = content.roles.enumerate().any(|(ix, role)| role.seems != ix);
    for property in content.properties.iter_mut().filter(|property| !property.by_role.is_empty()) {
        property.by_role.resize(count, property.default.clone());
        let values = property.by_role.iter().enumerate();
        property.truthy_roles = values.filter(|(_, value)| value.is_truthy()).map(|(role, _)| role.into()).collect();
    }
    for (at, node) in tables.iter().enumerate() {
        let table = Reader::new(node, &keys::TRAITS, pack.faults);
        let knows = table.table("knows", |knows| read_knows(knows, content)).unwrap_or_default();
        let deal = table.table("deal", |deal| modes::read_deal_change(deal, content));
        let role = &mut content.roles[RoleIx::from(at)];
        (role.knows, role.deal) = (knows, deal);
    }
}

fn read_knows(table: Reader, content: &Content) -> Vec<(Disclosure, Selector)> {
    Disclosure::ALL.into_iter().filter_map(|(key, what)| Some((what, table.written_selector(key, content)?))).collect()
}

/// The abilities that no role has and that a script grants belong to a role that no seat has.
pub(super) fn add_granted_abilities(
    pack: Reader,
    content: &mut Content,
    tables: &mut Vec<Node>,
    scripts: &[ScriptWords],
) {
    let is_listed =
        |id: &str| tables.iter().filter_map(|it| it.get("abilities")).flat_map(Node::texts).any(|it| it == id);
    let is_granted = |id: &str| scripts.iter().flat_map(|words| &words.granted).any(|granted| granted == id);
    let spare = pack.node.entries("ability").filter(|(id, _)| !is_listed(id) && is_granted(id));
    let ids: Vec<Node> = spare.map(|(id, node)| Node { item: Item::Text(id.clone()), ..node.clone() }).collect();
    let Some(first) = ids.first().cloned() else { return };
    let table = Node { item: Item::List(ids), ..first }.under("abilities");
    add_role(pack, content, read_label("+".into(), &table, pack.faults), RoleSort::Home, &table);
    tables.push(table);
}

/// The properties that a role's table sets, each with its value and its place.
fn read_values(role: &Role, table: Reader, content: &Content) -> Vec<(PropertyIx, Value, Place)> {
    let mut values = Vec::new();
    for (ix, property) in content.properties.enumerate().filter(|(_, property)| !property.on_game) {
        if let Some(node) = table.node.get(&property.id()) {
            let value = values::read_value(node, &property.ty, &content.catalog, table.faults);
            values.push((ix, value, node.place.clone()));
        } else if role.tags.contains(&property.id()) {
            if property.ty != Type::Bool {
                let id = property.id();
                table.error(msg!(
                    "`{id}` is {ty}, so it cannot be a tag",
                    "`{id}` es {ty}, así que no puede ser una etiqueta",
                    ty = property.ty.describe()
                ));
                continue;
            }
            values.push((ix, Value::Bool(true), table.node.latest().clone()));
        }
    }
    if role.sort != RoleSort::Home {
        check_caps(role, &values, content, table.faults);
    }
    values
}

/// Reports a role's value that is above the property named as its `max`. It is no error if another file lowered just
/// that bound: the value is then capped when it is read.
fn check_caps(role: &Role, values: &[(PropertyIx, Value, Place)], content: &Content, faults: &Faults) {
    for (ix, value, place) in values {
        let Some((cap, number)) = content.properties[*ix].cap.zip(value.as_int()) else { continue };
        let written = values.iter().find(|(other, ..)| *other == cap);
        let bound = written.map_or(&content.properties[cap].default, |(_, bound, _)| bound).as_int().unwrap_or(0);
        let is_original = |place: &Place| place.file == role.label.place.file;
        let was_lowered = is_original(place) && written.is_some_and(|(.., place)| !is_original(place));
        // A bound that failed to read is blank, and has been reported.
        let is_unread = written.is_some() && bound == 0 && faults.has_errors();
        if number > bound && !was_lowered && !is_unread {
            let [id, cap] = [*ix, cap].map(|property| content.properties[property].id());
            faults.error(
                place,
                msg!(
                    "`{id}` is above `{cap}`, which is {bound}. Raise that too",
                    "`{id}` pasa de `{cap}`, que vale {bound}. Súbelo también"
                ),
            );
        }
    }
}

fn read_groups(pack: Reader, content: &mut Content) {
    let written: Vec<(_, Vec<usize>, _, _)> = read_each(pack, content, Category::Group, |label, table| {
        (label, table.entry_list("includes", content), table.flag("all"), table.share("share"))
    });
    for (at, (label, .., share)) in written.iter().enumerate() {
        let (mut reached, mut next) = (indexmap::IndexSet::<usize>::from([at]), 0);
        while let Some(&group) = reached.get_index(next) {
            reached.extend(&written[group].1);
            next += 1;
        }
        let all = reached.iter().any(|&group| written[group].2);
        let ids: Vec<Id> = reached.iter().map(|&group| written[group].0.id).collect();
        let belongs =
            |_: RoleIx, role: &Role| (all && role.dealt) || role.groups.iter().any(|group| ids.contains(group));
        let roles = RoleSet::of(content, belongs);
        content.groups.push(Group { label: label.clone(), roles, share: share.clone() });
    }
}
