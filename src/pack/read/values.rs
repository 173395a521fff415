//! Options, properties and kinds of content: the tables that declare typed values.

use super::*;
use crate::Id;

use crate::state::{PropertyIx, Value};

pub const TYPE_NAMES: [&str; 9] = ["bool", "int", "text", "seat", "seats", "function", "table", "list", "counts"];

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
pub fn read_value(node: &Node, ty: &Type, catalog: &Catalog, faults: &Faults) -> Value {
    let parts: Vec<(&Type, Value, &Place)> = match (ty, &node.item) {
        (Type::List(of), Item::List(items)) => items.iter().map(|item| (&**of, untyped(item), &item.place)).collect(),
        (Type::Counts(of), Item::Table(keys)) => {
            keys.iter().map(|(key, item)| (&**of, Value::Text(key.into()), &item.key)).collect()
        }
        _ => Vec::new(),
    };
    let report = |place: &Place, problem| faults.error(place, problem);
    let wrong: Vec<_> =
        parts.into_iter().filter_map(|(ty, value, place)| Some((place, ty.meant(value, catalog).err()?))).collect();
    if !wrong.is_empty() {
        wrong.into_iter().for_each(|(place, problem)| report(place, problem));
        return ty.blank();
    }
    let explain = |problem| if *ty == Type::Bool { keys::with_truth_hint(problem, node) } else { problem };
    ty.meant(untyped(node), catalog)
        .map_err(|problem| report(&node.place, explain(problem)))
        .unwrap_or_else(|()| ty.blank())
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
            let known = TYPE_NAMES.into_iter().chain(catalog.0.keys().map(|category| category.key()));
            Type::Entry(catalog.category(&folded).ok_or_else(|| spelling::unknown(["type", "el tipo"], name, known))?)
        }
    })
}

/// Reads a table's type keys and its `default`. A `max` that is not a number is left to the caller.
pub fn read_typed(table: &mut Reader, catalog: &Catalog) -> (Type, Value) {
    let default = table.node("default");
    let words = table.ids("one-of");
    let words = (!words.is_empty()).then_some(Type::OneOf(words));
    let of = table.parsed("of", |name| named_type(name, None, catalog)).or(words.clone());
    let named = table.parsed("type", |name| named_type(name, of.clone(), catalog));
    let min = table.number("min", i64::MIN);
    let max = table.node("max").and_then(Node::as_number);
    let ty = match (named, default.map(|node| &node.item)) {
        (Some(Type::Text), _) | (None, Some(Item::Text(_))) => words.unwrap_or(Type::Text),
        (Some(named), _) => named,
        (None, Some(Item::Int(_))) => Type::ANY_INT,
        (None, Some(Item::List(_))) => Type::List(Box::new(of.unwrap_or(Type::Text))),
        (None, Some(Item::Table(_))) => of.map_or(Type::Table, |of| Type::Counts(Box::new(of))),
        (None, None) if min.is_some() || max.is_some() => Type::ANY_INT,
        (None, _) => words.unwrap_or(Type::Bool),
    };
    let ty = match (ty, min.unwrap_or(i64::MIN), max.unwrap_or(i64::MAX)) {
        (Type::Int { .. }, min, max) if min <= max => Type::Int { min, max },
        (ty, ..) => {
            // A property's counts are never negative, so `min = 0` on `counts` is redundant but allowed.
            if max.is_some() || min.is_some_and(|min| min != 0 || !matches!(ty, Type::Counts(_))) {
                table.faults.error(
                    table.header(),
                    msg!(
                        "`min` and `max` bound a whole number, and `min` is the lower",
                        "`min` y `max` acotan un número entero, y `min` es el menor"
                    ),
                );
            }
            ty
        }
    };
    let default = default.map_or_else(|| ty.blank(), |node| read_value(node, &ty, catalog, table.faults));
    (ty, default)
}

/// As [`read_typed`], where `max` cannot name a property.
fn read_fixed_type(table: &mut Reader, catalog: &Catalog) -> (Type, Value) {
    table.number("max", i64::MIN);
    read_typed(table, catalog)
}

pub fn read_options(pack: PackTree, content: &mut Content) {
    let options = pack.read_each(content, Category::Option, |label, table| {
        let (ty, default) = read_fixed_type(table, &content.catalog);
        GameOption { label, ty, default }
    });
    content.options = options.into_iter().collect();
}

pub fn read_properties(pack: PackTree, content: &mut Content) {
    let mut properties = pack.read_each(content, Category::Property, |label, table| {
        let (ty, default) = read_typed(table, &content.catalog);
        let names_cap = table.node("max").is_some_and(|max| max.as_number().is_none());
        let lasts = table.choice("lasts", &[("game", Lasts::Game), ("phase", Lasts::Phase), ("role", Lasts::Role)]);
        let until = table.parsed("until", |id| position(content, Category::Phase, id)).map(Lasts::Until);
        if lasts.is_some() && until.is_some() {
            table.faults.error(
                table.header(),
                msg!(
                    "a property has `lasts` or `until`, not both",
                    "una propiedad lleva `lasts` o `until`, pero no los dos"
                ),
            );
        }
        table.allow(["seen-by"]);
        let displays = [("label", Display::Label), ("bar", Display::Bar), ("hidden", Display::Hidden)];
        Property {
            label,
            ty,
            default,
            cap: names_cap.then(|| table.parsed("max", |id| position(content, Category::Property, id))).flatten(),
            caps: Vec::new(),
            on_game: table.choice("on", &[("seat", false), ("game", true)]).unwrap_or(false),
            lasts: lasts.or(until).unwrap_or(Lasts::Game),
            seen_by: Selector::default(),
            display: table.choice("display", &displays).unwrap_or(Display::Label),
            by_role: Vec::new(),
            truthy_roles: RoleSet::default(),
        }
    });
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

pub fn read_visibility(pack: PackTree, content: &mut Content) {
    let read = |(_, node)| read_selector(&mut Reader::new(node, pack.faults), "seen-by", "nobody", content);
    let selectors: Vec<_> = pack.root.entries("property").map(read).collect();
    for (property, seen_by) in content.properties.iter_mut().zip(selectors) {
        property.seen_by = seen_by;
    }
}

struct Field {
    id: Id,
    ty: Type,
    default: Value,
    required: bool,
}

pub fn read_kinds(pack: PackTree, content: &mut Content) {
    for (id, node) in pack.root.entries("kind") {
        let mut table = Reader::new(node, pack.faults);
        table.allow(LABEL_KEYS);
        let fields = table.entries("field").map(|(id, node)| {
            let mut table = Reader::new(node, pack.faults);
            table.allow(LABEL_KEYS);
            let (ty, default) = read_fixed_type(&mut table, &content.catalog);
            let required = table.flag("required", false);
            table.finish();
            Field { id: check_id(id, &node.key, pack.faults), ty, default, required }
        });
        let fields: Vec<Field> = fields.collect();
        table.finish();

        let category = Category::Kind(id.as_str().into());
        let mut functions = Vec::new();
        let entries = pack.read_each(content, category, |label, table| {
            let values = fields.iter().map(|field| {
                let Some(node) = table.node(field.id.as_str()) else {
                    if field.required {
                        missing(
                            pack.faults,
                            &label.place,
                            &label.id,
                            format!("`{}`", field.id),
                            content.catalog.ids(category),
                        );
                    }
                    return field.default.clone();
                };
                let value = read_value(node, &field.ty, &content.catalog, pack.faults);
                if let (Type::Function, Some(name)) = (&field.ty, value.as_str()) {
                    functions.push(Spanned { id: name.into(), place: node.place.clone() });
                }
                value
            });
            Entry { values: values.collect(), tags: table.ids("tags"), label }
        });
        content.named_functions.extend(functions);
        content.kinds.push(Kind {
            label: read_label(id.as_str().into(), node, pack.faults),
            fields: fields.into_iter().map(|field| (field.id, field.ty)).collect(),
            entries: entries.into_iter().collect(),
        });
    }
}
