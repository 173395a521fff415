//! Options, properties and kinds of content: the tables that declare typed values.

use super::*;
use crate::state::{PropertyIx, Value};

/// The types that every pack has.
pub(super) fn type_names() -> impl Iterator<Item = &'static str> {
    keys::TYPED.key("type").into_iter().flat_map(|key| key.shape.keywords()).map(|(name, ..)| *name)
}

fn untyped(node: &Node) -> Value {
    match &node.item {
        Item::Text(text) => Value::Text(text.into()),
        Item::Int(number) => Value::Int(*number),
        Item::Bool(value) => Value::Bool(*value),
        Item::List(items) => Value::List(items.iter().map(untyped).collect()),
        Item::Table(keys) => Value::Map(Rc::new(keys.iter().map(|(key, node)| (key.into(), untyped(node))).collect())),
    }
}

/// A node as a value of some type. A fault points at the very item or key that is wrong.
pub(super) fn read_value(node: &Node, ty: &Type, catalog: &Catalog, faults: &Faults) -> Value {
    let parts: Vec<(&Type, Value, &Place)> = match (ty, &node.item) {
        (Type::List(of), Item::List(items)) => items.iter().map(|item| (&**of, untyped(item), &item.place)).collect(),
        (Type::Counts(of), Item::Table(keys)) => {
            keys.iter().map(|(key, item)| (&**of, Value::Text(key.into()), &item.key)).collect()
        }
        _ => Vec::new(),
    };
    let check = |(ty, value, place): (&Type, _, _)| faults.or_report(place, ty.meant(value, catalog));
    if parts.into_iter().map(check).filter(Option::is_none).count() > 0 {
        return ty.blank();
    }
    let explain = |problem| if *ty == Type::Bool { reader::with_truth_hint(problem, node) } else { problem };
    let value = faults.or_report(&node.place, ty.meant(untyped(node), catalog).map_err(explain));
    let value = value.unwrap_or_else(|| ty.blank());
    if ty.holds_roles() {
        let ids = match &value {
            Value::Map(counts) => counts.keys().cloned().map(Value::Text).collect(),
            _ => value.items(),
        };
        for id in ids.iter().filter_map(Value::as_str).filter(|id| id.contains('+')) {
            catalog.roles_in_values.borrow_mut().push(Spanned { id: id.into(), place: node.place.clone() });
        }
    }
    value
}

fn named_type(name: &str, of: Option<Type>, catalog: &Catalog) -> Result<Type, Text> {
    let inner = || Box::new(of.unwrap_or(Type::Text));
    let folded = spelling::fold(name);
    Ok(match folded.as_str() {
        "bool" => Type::Bool,
        "int" => Type::ANY_INT,
        "text" => Type::Text,
        "seat" => Type::Seat,
        "seats" => Type::Seats,
        "function" => Type::Function,
        "table" => Type::Table,
        "list" => Type::List(inner()),
        "counts" => Type::Counts(inner()),
        _ => {
            let unknown = || catalog.unknown_category(["type", "el tipo"], name, &Vec::from_iter(type_names()));
            Type::Entry(catalog.category(&folded).ok_or_else(unknown)?)
        }
    })
}

/// Reads a table's type keys and its `default`. A `max` that is not a number is left to the caller.
fn read_typed(table: Reader, catalog: &Catalog) -> (Type, Value) {
    let default = table.get("default");
    let words = table.ids("one-of");
    let words = (!words.is_empty()).then_some(Type::OneOf(words));
    let of = table.parsed("of", |name| named_type(name, None, catalog)).or(words.clone());
    let named = table.parsed("type", |name| named_type(name, of.clone(), catalog));
    let min = table.number("min");
    let max = table.get("max").and_then(Node::as_number);
    let (has_words, is_bounded) = (words.is_some(), min.is_some() || max.is_some());
    let ty = match (named, default.map(|node| &node.item)) {
        (None, None | Some(Item::Text(_))) if is_bounded => Type::ANY_INT,
        (Some(Type::Text), _) | (None, Some(Item::Text(_))) => words.unwrap_or(Type::Text),
        (Some(named), _) => named,
        (None, Some(Item::Int(_))) => Type::ANY_INT,
        (None, Some(Item::List(_))) => Type::List(Box::new(of.unwrap_or(Type::Text))),
        (None, Some(Item::Table(_))) => of.map_or(Type::Table, |of| Type::Counts(Box::new(of))),
        (None, _) => words.unwrap_or(Type::Bool),
    };
    let ty = match (ty, min.unwrap_or(i64::MIN), max.unwrap_or(i64::MAX)) {
        (Type::Int { .. }, min, max) if min <= max => Type::Int { min, max },
        (ty, ..) => {
            // A property's counts are never negative, so `min = 0` on `counts` is redundant but allowed.
            if max.is_some() || min.is_some_and(|min| min != 0 || !matches!(ty, Type::Counts(_))) {
                table.error(msg!(
                    "`min` and `max` bound a whole number, and `min` is the lower",
                    "`min` y `max` acotan un número entero, y `min` es el menor"
                ));
            }
            ty
        }
    };
    let inner = if let Type::List(of) | Type::Counts(of) = &ty { Some(&**of) } else { None };
    let uses_words = matches!(inner.unwrap_or(&ty), Type::OneOf(_));
    for (key, _) in [("of", inner.is_none()), ("one-of", has_words && !uses_words)].into_iter().filter(|it| it.1) {
        let ty = ty.describe();
        table.refuse_new(key, msg!("`{key}` does nothing for {ty}", "`{key}` no hace nada con {ty}", ty = ty));
    }
    let default = default.map_or_else(|| ty.blank(), |node| read_value(node, &ty, catalog, table.faults));
    (ty, default)
}

/// As [`read_typed`], where `max` cannot name a property.
pub(super) fn read_fixed_type(table: Reader, catalog: &Catalog) -> (Type, Value) {
    if table.get("max").is_some_and(|max| max.as_number().is_none()) {
        table.refuse_new("max", msg!("expected a whole number", "aquí va un número entero"));
    }
    read_typed(table, catalog)
}

pub(super) fn read_options(pack: Reader, content: &mut Content) {
    content.options = read_each(pack, content, Category::Option, |label, table| {
        let (ty, default) = read_fixed_type(table, &content.catalog);
        GameOption { label, ty, default }
    });
}

fn read_property(label: Rc<Label>, table: Reader, content: &Content) -> Property {
    let (ty, default) = read_typed(table, &content.catalog);
    let names_cap = table.get("max").is_some_and(|max| max.as_number().is_none());
    let (lasts, until) = (table.choice("lasts"), table.entry("until", content));
    if table.has("lasts") && until.is_some() {
        table.error(msg!(
            "a property has `lasts` or `until`, not both",
            "una propiedad lleva `lasts` o `until`, pero no los dos"
        ));
    }
    let on_game = table.choice::<String>("on") == "game";
    if on_game && matches!(lasts, Lasts::Role) {
        table.refuse_new("lasts", msg!("the game has no role to change", "la partida no tiene un rol que cambiar"));
    }
    Property {
        label,
        ty,
        default,
        cap: if names_cap { table.entry("max", content) } else { None },
        caps: Vec::new(),
        on_game,
        lasts: until.map_or(lasts, Lasts::Until),
        seen_by: Selector::default(),
        display: table.choice("display"),
        by_role: Vec::new(),
        truthy_roles: RoleSet::default(),
    }
}

pub(super) fn read_properties(pack: Reader, content: &mut Content) {
    let mut properties: Vec<_> =
        read_each(pack, content, Category::Property, |label, table| read_property(label, table, content));
    for at in 0..properties.len() {
        let Some(cap) = properties[at].cap.map(usize::from) else { continue };
        let is_number = |property: &Property| matches!(property.ty, Type::Int { .. });
        let (bounded, bound) = (&properties[at], &properties[cap]);
        if is_number(bounded) && is_number(bound) && bound.cap.is_none() && bounded.on_game == bound.on_game {
            properties[cap].caps.push(PropertyIx::from(at));
        } else {
            pack.faults.error(
                &bounded.label.place,
                msg!(
                    "a `max` that names a property needs two numbers with the same `on`, the second with no such `max`",
                    "un `max` que nombra una propiedad necesita dos números con el mismo `on`, y que el segundo no \
                     tenga un `max` así"
                ),
            );
        }
    }
    content.properties = properties.into_iter().collect();
}

/// Each property's `seen-by`, which names roles and so is read after them.
pub(super) fn read_visibility(pack: Reader, content: &mut Content) {
    for (at, (_, table)) in entries_of(pack, content, Category::Property).into_iter().enumerate() {
        content.properties[PropertyIx::from(at)].seen_by = table.selector("seen-by", content);
    }
}

struct Field {
    label: Rc<Label>,
    ty: Type,
    default: Value,
    required: bool,
}

fn read_field(id: &str, table: Reader, catalog: &Catalog) -> Field {
    let (ty, default) = read_fixed_type(table, catalog);
    let (required, default) = (table.flag("required"), if table.flag("optional") { Value::Nothing } else { default });
    table.finish();
    let id = check_id(id, &table.node.key, table.faults);
    let label = table.faults.unless_saved(|faults| read_label(id, table.node, faults));
    Field { label, ty, default, required }
}

pub(super) fn read_kinds(pack: Reader, content: &mut Content) {
    for ((_, node), label) in pack.node.entries("kind").zip(Vec::from_iter(content.catalog.kinds.iter().cloned())) {
        let (kind, category) = (pack.inner("kind", node), Category::Kind(label.id));
        let read = |(id, node): (&String, _)| read_field(id, kind.inner("field", node), &content.catalog);
        let fields: Vec<Field> = kind.entries("field").map(read).collect();
        kind.finish();
        let entries = entries_of(pack, content, category).into_iter();
        let entries = entries.map(|(label, table)| read_entry(label, table, category, &fields, content)).collect();
        let fields = fields.into_iter().map(|field| (field.label.id, field.ty)).collect();
        content.kinds.push(Kind { label, fields, entries });
    }
}

fn read_entry(label: Rc<Label>, table: Reader, kind: Category, fields: &[Field], content: &mut Content) -> Entry {
    let read = |field: &Field| {
        let Some(node) = table.node.get(&field.label.id) else {
            if field.required {
                let needs = format!("`{}`", field.label.id).into();
                table.faults.error(&label.place, lacks(&label.id, needs, content.catalog.ids(kind)));
            }
            return field.default.clone();
        };
        let value = read_value(node, &field.ty, &content.catalog, table.faults);
        if let (Type::Function, Some(name)) = (&field.ty, value.as_str()) {
            content.named_functions.push(Spanned { id: name.into(), place: node.place.clone() });
        }
        value
    };
    let (values, tags) = (fields.iter().map(read).collect(), table.ids("tags"));
    table.finish_with(&Vec::from_iter(fields.iter().map(|field| &field.label)), &[]);
    Entry { label, tags, values }
}
