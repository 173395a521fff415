//! Sides, roles and groups.

use super::*;
use crate::base::Id;
use crate::state::{PropertyIx, RoleIx, Value};

pub fn read_roles(pack: PackTree, content: &mut Content) {
    let sides = pack.read_each(content, Category::Side, |label, table| Side {
        label,
        meets: table.flag("meets", false),
        leader: match table.node("leader").map(|leader| &leader.item) {
            Some(Item::Bool(false)) => None,
            _ => table.parsed("leader", |id| position(content, Category::Role, id)),
        },
        share: table.range("share"),
    });
    content.sides = sides.into_iter().collect();

    let read = pack.read_each(content, Category::Role, |label, table| read_role(label, table, content));
    let count = read.len();
    let mut properties: Vec<&mut Property> = content.properties.iter_mut().collect();
    for (at, (role, values)) in read.into_iter().enumerate() {
        for (property, value, place) in values {
            let property = &mut properties[usize::from(property)];
            if let (Type::Function, Some(name)) = (&property.ty, value.as_str()) {
                content.named_functions.push(Spanned { id: name.into(), place });
            }
            property.by_role.resize(count, property.default.clone());
            property.by_role[at] = value;
        }
        content.roles.push(role);
    }
    for property in properties {
        let values = property.by_role.iter().enumerate();
        property.truthy_roles = values.filter(|(_, value)| value.is_truthy()).map(|(role, _)| role.into()).collect();
    }
    read_groups(pack, content);
}

fn read_role(label: Rc<Label>, table: &mut Reader, content: &Content) -> (Role, Vec<(PropertyIx, Value, Place)>) {
    if table.node("side").is_none() {
        missing(table.faults, &label.place, &label.id, "a `side`", content.catalog.ids(Category::Role));
    }
    table.allow(["abilities", "action"]);
    let role = Role {
        side: table.parsed("side", |id| position(content, Category::Side, id)).unwrap_or_default(),
        tags: table.ids("tags"),
        groups: table.each("groups", |id| content.catalog.require(Category::Group, id).map(|group| group.id)),
        dealt: table.flag("dealt", true),
        actions: Vec::new(),
        label,
    };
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
                table
                    .faults
                    .error(table.header(), format!("`{}` is {}, so it cannot be a tag", property.id(), property.ty));
                continue;
            }
            values.push((ix, Value::Bool(true), table.header().clone()));
        }
    }
    check_caps(&role, &values, content, table.faults);
    (role, values)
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
            faults.error(place, format!("`{id}` is above `{cap}`, which is {bound}. Raise that too"));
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
