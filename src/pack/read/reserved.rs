//! The ids that a pack cannot use, because they mean something in every pack.

use super::*;

/// What a property cannot be called besides a role's keys: selector words, and what every seat or the game has.
const SEAT_WORDS: &str = "living dead other ally called number alive role shown-role round phase";

/// Reports each id that is taken. If there is one, the rest of the pack cannot be read as its author meant it.
pub(super) fn report_clashes(root: &Node, faults: &Faults) -> bool {
    let errors = faults.errors();
    for (id, node) in root.entries("kind") {
        // A key that names an entry, such as `first-phase`, reports a table in its place by itself.
        let is_a_key = keys::PACK.key(id).is_some_and(|key| !matches!(key.shape, keys::Shape::Entry(_)));
        if is_a_key || id == "step" || values::type_names().any(|name| name == id) {
            faults.error(&node.key, taken_by(id, msg!("a table or a type", "una tabla o un tipo")));
        }
    }
    for (id, node) in root.entries("property") {
        let is_rhais = is_id(id) && !rhai::is_valid_function_name(&spelling::script_name("", id));
        if is_rhais || keys::ROLE.key(id).is_some() || SEAT_WORDS.split(' ').any(|word| word == id) {
            faults.error(node.latest(), taken_by(id, msg!("a reserved word", "una palabra reservada")));
        }
    }
    let entries = naming::SELECTED.into_iter().flat_map(|category| root.entries(category.key()));
    for (id, node) in entries {
        let tags = node.get("tags").into_iter().flat_map(Node::items);
        let words = tags.filter_map(|tag| Some((tag.as_str()?, &tag.place))).chain([(id.as_str(), &node.key)]);
        for (word, place) in words.filter(|(word, _)| ["neighbour", "neighbor"].contains(word)) {
            let meaning = msg!("the selector for the seats on either side", "el selector de los asientos de al lado");
            faults.error(place, taken_by(word, meaning));
        }
    }
    faults.errors() > errors
}

/// Warns of each role, side or group that its id does not pick in a selector, because something else has that id.
pub(super) fn warn_of_shadows(content: &Content, faults: &Faults) {
    for category in [Category::Role, Category::Side, Category::Group] {
        for label in content.catalog.labels(category) {
            let (id, members) = (label.id, content.roles_of(category, label.id));
            let has_tag = |role: &Role| role.tags.contains(&id);
            let tagged = content.roles.iter().find(|it| has_tag(it));
            let tagged = tagged.filter(|_| !members.iter().all(|&it| has_tag(&content.roles[it])));
            let (place, what) = match (content.properties.get(&id), tagged) {
                _ if Selector::is_keyword(&id) => (&label.place, msg!("a keyword", "una palabra clave")),
                (Some(property), _) => (&property.label.place, msg!("this property", "esta propiedad")),
                (None, Some(role)) => (&role.label.place, msg!("this role's tag", "la etiqueta de este rol")),
                (None, None) => continue,
            };
            let table = category.key();
            let problem = msg!(
                "in every selector, `{id}` means {what}, and not [{table}.{id}]. Rename one of them",
                "en todos los selectores, `{id}` es {what}, y no [{table}.{id}]. Cambia el nombre de uno de los dos",
                what = what
            );
            faults.warn(place, problem);
        }
    }
}

fn taken_by(id: &str, meaning: Text) -> Text {
    msg!(
        "`{id}` is {meaning} in every pack. Rename this one, to `my-{id}` for example, wherever it is used",
        "`{id}` es {meaning} en todos los paquetes. Cambia este id, por ejemplo a `mi-{id}`, allí donde se use",
        meaning = meaning
    )
}
