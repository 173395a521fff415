//! Sides, roles and groups.

use super::*;
use crate::Id;
use crate::state::{PropertyIx, RoleIx, Value};

/// Reads the declared roles, and gives the table of each.
pub fn read_roles(pack: PackTree, content: &mut Content) -> Vec<Node> {
    let sides = pack.read_each(content, Category::Side, |label, table| Side {
        label,
        meets: table.flag("meets", false),
        leader: match table.node("leader") {
            Some(leader)
                if leader.as_flag() == Some(false)
                    && leader.as_str().is_none_or(|id| content.catalog.get(Category::Role, id).is_none()) =>
            {
                None
            }
            _ => table.parsed("leader", |id| position(content, Category::Role, id)),
        },
        starter: table.parsed("starter", |id| position(content, Category::Role, id)),
        share: table.range("share"),
    });
    content.sides = sides.into_iter().collect();

    let labels: Vec<_> = content.catalog.labels(Category::Role).cloned().collect();
    for ((_, node), label) in pack.root.entries("role").zip(labels) {
        if node.get("side").is_none() && node.get("like").is_none() {
            missing(
                pack.faults,
                &label.place,
                &label.id,
                msg!("a `side`", "un bando, en `side`"),
                content.catalog.ids(Category::Role),
            );
        }
        add_role(pack, content, label, RoleSort::Declared, Reader::new(node, pack.faults));
    }
    read_groups(pack, content);
    pack.root.entries("role").map(|(_, node)| node.clone()).collect()
}

/// Reads a role's table, but for its actions and the keys that hold selectors or slots.
pub fn add_role(pack: PackTree, content: &mut Content, label: Rc<Label>, sort: RoleSort, mut table: Reader) -> RoleIx {
    let ix = RoleIx::from(content.roles.len());
    table.allow(["abilities", "action", "knows", "deal"].into_iter().chain(LABEL_KEYS));
    let [like, thinks] = ["like", "thinks"].map(|key| {
        if sort == RoleSort::Home {
            None
        } else {
            table.parsed(key, |id| position::<RoleIx>(content, Category::Role, id))
        }
    });
    let role = Role {
        side: table.parsed("side", |id| position(content, Category::Side, id)).unwrap_or_default(),
        tags: table.ids("tags"),
        groups: table.each("groups", |id| content.catalog.meant(Category::Group, id).map(|group| group.id)),
        dealt: table.flag("dealt", true) && sort == RoleSort::Declared,
        actions: Vec::new(),
        plain: ix,
        modifiers: Vec::new(),
        part_homes: Vec::new(),
        face: ix,
        seems: thinks.unwrap_or(ix),
        model: like.or(thinks).filter(|_| sort == RoleSort::Declared),
        has_ability: actions::own_actions(pack, table.whole()).iter().any(|(id, it)| actions::is_ability(pack, id, it)),
        knows: Vec::new(),
        deal: None,
        label,
        sort,
    };
    for (property, value, place) in read_values(&role, &mut table, content) {
        let property = &mut content.properties[property];
        if let (Type::Function, Some(name)) = (&property.ty, value.as_str()) {
            content.named_functions.push(Spanned { id: name.into(), place });
        }
        property.by_role.resize(ix.into(), property.default.clone());
        property.by_role.push(value);
    }
    table.finish();
    content.roles.push(role)
}

/// Once every role is there: what each knows, how it changes the deal, and which roles have each property.
pub fn finish_roles(pack: PackTree, content: &mut Content, tables: &[Node]) {
    let count = content.roles.len();
    content.has_beliefs = content.roles.enumerate().any(|(ix, role)| role.seems != ix);
    for property in content.properties.iter_mut().filter(|property| !property.by_role.is_empty()) {
        property.by_role.resize(count, property.default.clone());
        let values = property.by_role.iter().enumerate();
        property.truthy_roles = values.filter(|(_, value)| value.is_truthy()).map(|(role, _)| role.into()).collect();
    }
    for (at, node) in tables.iter().enumerate() {
        let [knows, deal] = ["knows", "deal"].map(|key| node.get(key));
        let knows = knows.map(|node| read_knows(Reader::new(node, pack.faults), content)).unwrap_or_default();
        let deal = deal.map(|node| modes::read_deal_change(Reader::new(node, pack.faults), content));
        let role = &mut content.roles[RoleIx::from(at)];
        (role.knows, role.deal) = (knows, deal);
    }
}

fn read_knows(mut table: Reader, content: &Content) -> Vec<(Disclosure, Selector)> {
    let read = |(key, what)| Some((what, parse_selector(table.string(key)?, content, table.faults)?));
    let knows = Disclosure::ALL.into_iter().filter_map(read).collect();
    table.finish();
    knows
}

/// The abilities that no role has and that a script grants belong to a role that no seat has.
pub fn add_granted_abilities(pack: PackTree, content: &mut Content, tables: &mut Vec<Node>, scripts: &[ScriptWords]) {
    let is_listed =
        |id: &str| tables.iter().filter_map(|it| it.get("abilities")).flat_map(Node::texts).any(|it| it == id);
    let is_granted = |id: &str| scripts.iter().flat_map(|words| &words.granted).any(|granted| granted == id);
    let spare = pack.root.entries("ability").filter(|(id, _)| !is_listed(id) && is_granted(id));
    let ids: Vec<Node> = spare.map(|(id, node)| Node { item: Item::Text(id.clone()), ..node.clone() }).collect();
    let Some(first) = ids.first().cloned() else { return };
    let table = Node { item: Item::List(ids), ..first }.under("abilities");
    add_role(
        pack,
        content,
        read_label("+".into(), &table, pack.faults),
        RoleSort::Home,
        Reader::new(&table, pack.faults),
    );
    tables.push(table);
}

/// The properties that a role's table sets, each with its value and its place.
fn read_values(role: &Role, table: &mut Reader, content: &Content) -> Vec<(PropertyIx, Value, Place)> {
    let mut values = Vec::new();
    for (ix, property) in content.properties.enumerate().filter(|(_, property)| !property.on_game) {
        if let Some(node) = table.node(property.id().as_str()) {
            values.push((
                ix,
                values::read_value(node, &property.ty, &content.catalog, table.faults),
                node.place.clone(),
            ));
        } else if role.tags.contains(&property.id()) {
            if property.ty != Type::Bool {
                let id = property.id();
                let problem = msg!(
                    "`{id}` is {ty}, so it cannot be a tag",
                    "`{id}` es {ty}, así que no puede ser una etiqueta",
                    ty = property.ty.describe()
                );
                table.faults.error(table.header(), problem);
                continue;
            }
            values.push((ix, Value::Bool(true), table.header().clone()));
        }
    }
    report_named_properties(table, content);
    if role.sort != RoleSort::Home {
        check_caps(role, &values, content, table.faults);
    }
    values
}

/// Reports the keys that are a property's name, such as `defensa`, and not its id.
fn report_named_properties(table: &mut Reader, content: &Content) {
    for (key, node) in table.unasked() {
        let named = content.properties.typed(key).map(|ix| &content.properties[ix]);
        if let Some(id) = named.filter(|it| !it.on_game).map(Property::id).filter(|id| table.whole().get(id).is_none())
        {
            table.faults.slip(
                &node.key,
                spelling::unknown(keys::KEY, key, [""; 0]).then(spelling::hint(&id, [id])),
                &id,
            );
            table.allow([key.as_str()]);
        }
    }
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

fn read_groups(pack: PackTree, content: &mut Content) {
    let written = pack.read_each(content, Category::Group, |label, table| {
        let includes: Vec<usize> = table.each("includes", |id| position(content, Category::Group, id));
        (label, includes, table.flag("all", false), table.range("share"))
    });
    for (at, (label, .., share)) in written.iter().enumerate() {
        let mut reached = vec![at];
        let mut next = 0;
        while let Some(&group) = reached.get(next) {
            let new: Vec<usize> = written[group].1.iter().copied().filter(|inner| !reached.contains(inner)).collect();
            reached.extend(new);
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
