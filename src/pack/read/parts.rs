//! Ready-made parts: reading them, and filling in each action that `does` one.
//!
//! Nothing of a part reaches the game until a role uses it, so a pack's own names never clash with an unused part's.

use super::*;
use crate::state::{RoleIx, Value};

/// The parts' tables, taken out of the tree.
pub(super) struct PartTables(Registry<PartTable>);

struct PartTable {
    label: Rc<Label>,
    node: Node,
}

impl Labelled for PartTable {
    fn label(&self) -> &Label {
        &self.label
    }
}

impl PartTables {
    pub(super) fn take_from(root: &mut Node, faults: &Faults) -> PartTables {
        let all = root.keys_mut().and_then(|tables| tables.shift_remove(PARTS_TABLE));
        let read =
            |(id, node): (&String, &Node)| PartTable { label: entry_label(id, node, faults), node: node.clone() };
        PartTables(all.iter().filter_map(Node::keys).flatten().map(read).collect())
    }

    fn used_by(&self, action: &Node) -> Option<usize> {
        self.0.typed(action.get("does")?.as_str()?)
    }

    /// Gives each action that is chosen by day, and does a part that has a `by-day`, that other part.
    pub(super) fn turn_to_day(&self, root: &mut Node, faults: &Faults) {
        let Some(phases) = root.get("phase").cloned().map(|it| it.under("phase")) else { return };
        let is_secret = |typed: &str| {
            let mut called = naming::tables_called(typed, phases.entries("phase")).into_iter();
            called.any(|id| phases.at(&["phase", id]).is_some_and(|phase| phase.is_set("secret")))
        };
        let roles = root.get_mut("role").into_iter().flat_map(Node::values_mut);
        for action in roles.filter_map(|role| role.get_mut("action")).flat_map(Node::values_mut) {
            let by_day = self.used_by(action).and_then(|part| self.0[part].node.get("by-day"));
            let Some((by_day, phase)) = by_day.zip(action.get("phase")).filter(|_| action.get("step").is_none()) else {
                continue;
            };
            let (nights, days): (Vec<_>, Vec<_>) = phase.texts().into_iter().partition(|it| is_secret(it));
            match (nights.first(), days.first()) {
                (Some(night), Some(day)) => faults.error(
                    &phase.place,
                    msg!(
                        "this acts at once in `{day}`, and waits for its step in `{night}`. Write an action for each",
                        "esto actúa al momento en `{day}` y espera a su paso en `{night}`. Escribe una acción para cada fase"
                    ),
                ),
                (None, Some(_)) => action.get_mut("does").into_iter().for_each(|does| does.item = by_day.item.clone()),
                (_, None) => {}
            }
        }
    }

    /// Adds the events, properties and words of the parts in use. Where the pack has the same ones, its keys count.
    pub(super) fn hoist_into(&self, root: &mut Node) {
        let actions = root.entries("role").flat_map(|(_, role)| role.entries("action"));
        let used: std::collections::BTreeSet<usize> = actions.filter_map(|(_, action)| self.used_by(action)).collect();
        for part in used.into_iter().map(|at| &self.0[at].node) {
            for (key, tables) in keys::HOISTED.names().filter_map(|key| Some((key, part.get(key)?))) {
                root.fill_in(&tables.clone().under(key));
            }
        }
    }

    /// Fills in the actions that do a part, and their roles. A role that does not describe itself is described by them.
    pub(super) fn expand(self, root: &mut Node, catalog: &mut Catalog, faults: &Faults) -> Registry<Part> {
        let parts: Registry<Part> = self.0.iter().map(|table| table.read(&self, catalog, faults)).collect();
        let uses_parts = |role: &Node| role.entries("action").any(|(_, action)| action.get("does").is_some());
        let users: Vec<_> = root.entries("role").enumerate().filter(|(_, (_, role))| uses_parts(role)).collect();
        let mut expanded = Vec::new();
        for (at, (id, written)) in users {
            let (mut role, mut about) = (written.clone(), Text::default());
            let side = named_in(root, written, "side", Category::Side, catalog);
            // A team's keys show in the menu, so they go by what the player believes.
            let believed = named_in(root, written, "thinks", Category::Role, catalog).map_or(written, |(_, it)| it);
            let team = named_in(root, believed, "side", Category::Side, catalog);
            let is_team = team.is_some_and(|(_, side)| Reader::new(side, &keys::SIDE, faults).flag("meets"));
            for (id, action) in written.entries("action").filter(|(_, action)| !action.is_false()) {
                let Some(part) = self.require(action, faults) else { continue };
                report_unworkable(&parts[part], action, root, faults);
                let values = read_settings(&parts[part], action, catalog, faults);
                about = about.then(parts[part].describe(&values, catalog));
                let table = &self.0[part];
                let choices =
                    parts[part].settings.iter().zip(&values).filter_map(|(it, value)| table.choice(it, value));
                let of_side = side.and_then(|(side, _)| table.node.at(&["side", &side]));
                let of_team = table.node.get("team").filter(|_| is_team);
                // Each fills in only what those before it have left open.
                for defaults in choices.chain(of_side).chain(of_team).chain([&table.node]) {
                    fill_in_role(&mut role, id, defaults);
                }
            }
            if !describes_itself(root, written, catalog)
                && let Some(labels) = catalog.tables.get_mut(&Category::Role)
            {
                let label = Rc::make_mut(&mut labels[at]);
                label.about = std::mem::take(&mut label.about).then(about);
            }
            expanded.push((id.clone(), role));
        }
        if let Some(roles) = root.get_mut("role").and_then(Node::keys_mut) {
            roles.extend(expanded);
        }
        parts
    }

    /// The part that an action does, if it names one that exists.
    fn require(&self, action: &Node, faults: &Faults) -> Option<usize> {
        Reader::new(action, &keys::ACTION, faults).parsed("does", |typed| self.find(typed))
    }

    fn find(&self, typed: &str) -> Result<usize, Text> {
        self.0.typed(typed).ok_or_else(|| {
            let hint = match self.0.len() {
                0 => msg!("This game has none.", "Este juego no tiene ninguna."),
                _ => self.0.hint(typed),
            };
            msg!("unknown ready-made part `{typed}`.", "no existe la pieza `{typed}`.").then(hint)
        })
    }
}

/// Reports what keeps a part from working as an action has it.
fn report_unworkable(part: &Part, action: &Node, root: &Node, faults: &Faults) {
    let id = part.id();
    for (key, node) in part.fixed.iter().filter_map(|key| Some((key, action.get(key)?))) {
        let problem = msg!(
            "`{id}` would not work with another `{key}`. Leave this line out",
            "`{id}` no funcionaría con otro valor de `{key}`. Quita esta línea"
        );
        faults.error(&node.key, problem);
    }
    let has_spare = root.entries("mode").any(|(_, mode)| mode.get("spare").and_then(Node::as_number) > Some(0));
    if let Some(does) = action.get("does").filter(|_| part.needs_spare && !has_spare) {
        let problem = msg!(
            "`{id}` needs spare cards, and no mode has any. Give one `spare = 2`, and two more slots",
            "`{id}` necesita cartas sobrantes, y ningún modo las tiene. Ponle a uno `spare = 2` y dos puestos más"
        );
        faults.error(&does.place, problem);
    }
}

/// Whether a role has an `about` that it did not get from the role that it is `like`.
fn describes_itself(root: &Node, role: &Node, catalog: &Catalog) -> bool {
    let Some(own) = role.get("about").map(|about| &about.place) else { return false };
    let model = named_in(root, role, "like", Category::Role, catalog);
    model.and_then(|(_, model)| model.get("about")).is_none_or(|it| it.place != *own)
}

/// The id and the table of the entry that one of a role's keys names.
fn named_in<'a>(root: &'a Node, role: &Node, key: &str, of: Category, catalog: &Catalog) -> Option<(Id, &'a Node)> {
    let id = catalog.typed(of, role.get(key)?.as_str()?)?;
    Some((id, root.at(&[of.key(), &id])?))
}

impl PartTable {
    fn read(&self, all: &PartTables, catalog: &Catalog, faults: &Faults) -> Part {
        let table = Reader::new(&self.node, &keys::PART, faults);
        for (id, side) in table.entries("side") {
            table.inner("side", side).finish();
            // A part for several games has sides that this one lacks.
            if let Some(near) = spelling::nearest(id, catalog.ids(Category::Side)).filter(|near| near != id) {
                faults.unless_saved(|it| it.error(&side.key, spelling::mistaken(["side", "el bando"], id, near)));
            }
        }
        for key in table.ids("fixed").iter().filter(|key| keys::ACTION.key(key).is_none()) {
            table.refuse_new("fixed", spelling::unknown(spelling::KEY, key, keys::ACTION.names()));
        }
        table.table("team", |_| ());
        let read = |(id, node): (&String, _)| read_setting(id, table.inner("setting", node), catalog);
        let settings = table.entries("setting").map(read).collect();
        // These two have been acted on already, and only have their values checked.
        table.flag("common");
        table.parsed("by-day", |typed| all.find(typed));
        if !table.has("action") {
            table.error(msg!("a part needs an [action].", "una pieza necesita una [action]."));
        }
        table.finish();
        let action = table.inner("action", table.get("action").unwrap_or(&self.node));
        Part {
            label: self.label.clone(),
            verb: action.text("name"),
            settings,
            targets: action.strings("target").len() + action.strings("targets").len(),
            is_automatic: action.flag("automatic"),
            is_by_day: action.has("phase"),
            has_uses: action.has("uses"),
            fixed: table.ids("fixed"),
            needs_spare: table.flag("needs-spare"),
            ideas: table.text("ideas"),
            home: None,
        }
    }

    /// The table of the word that a setting has, if it is a choice among words.
    fn choice(&self, setting: &Setting, value: &Value) -> Option<&Node> {
        self.node.at(&["setting", &setting.label.id, "choice", value.as_str()?])
    }
}

/// Fills in a role and one of its actions from the `role` and `action` of a table in a part.
fn fill_in_role(role: &mut Node, action: &str, defaults: &Node) {
    if let Some(keys) = defaults.get("role") {
        role.fill_in(keys);
    }
    let own = role.get_mut("action").and_then(|actions| actions.get_mut(action));
    if let Some((own, keys)) = own.zip(defaults.get("action")) {
        // An action that the designer has called something else goes by that.
        let is_its_name = |name: &Node| name.texts().into_iter().any(|name| spelling::fold(name) == action);
        let takes_name = own.get("name").is_none() && keys.get("name").is_some_and(is_its_name);
        own.fill_in(&keys.without(if takes_name { &[] } else { &["name"] }));
    }
}

fn read_setting(id: &str, table: Reader, catalog: &Catalog) -> Setting {
    let Reader { node, faults, .. } = table;
    let read_choice = |(id, node): (&String, &Node)| {
        table.inner("choice", node).finish();
        let run = node.at(&["action", "run"]).and_then(Node::as_str).map(str::to_owned);
        Choice { label: entry_label(id, node, faults), run }
    };
    let choices: Registry<Choice> = table.entries("choice").map(read_choice).collect();
    let (ty, default) = match choices.iter().next() {
        Some(first) => (Type::OneOf(choices.iter().map(Labelled::id).collect()), first.id().into()),
        None => values::read_fixed_type(table, catalog),
    };
    let prompt = table.text("prompt");
    table.finish_with(&[], &Vec::from_iter(keys::TYPED.names().filter(|_| choices.len() > 0)));
    Setting { label: entry_label(id, node, faults), prompt, ty, default, choices }
}

/// The value of each of a part's settings, from the table of an action that does it.
fn read_settings(part: &Part, action: &Node, catalog: &Catalog, faults: &Faults) -> Vec<Value> {
    let read = |setting: &Setting| {
        let Some(node) = action.get(&setting.label.id) else { return setting.default.clone() };
        let value = match node.as_str().and_then(|typed| setting.choices.typed(typed)) {
            Some(choice) => setting.choices[choice].id().into(),
            None => values::read_value(node, &setting.ty, catalog, faults),
        };
        // After a fault, the default keeps further faults from following.
        if value == Value::Nothing { setting.default.clone() } else { value }
    };
    part.settings.iter().map(read).collect()
}

/// The part that an action does, if it names one and may.
pub(super) fn part_done_by<'a>(action: Reader, is_a_roles: bool, content: &'a Content) -> Option<&'a Part> {
    let does = action.get("does")?;
    if !is_a_roles {
        let problem =
            msg!("only a role's own action can have `does`.", "solo la acción propia de un rol lleva `does`.");
        action.faults.error(&does.key, problem);
        return None;
    }
    Some(&content.parts[content.parts.typed(does.as_str()?)?])
}

/// What an action takes from the part that it does. A missing `name` or `about` is filled in.
pub(super) fn read_use(action: Reader, part: &Part, label: &mut Label, catalog: &Catalog) -> PartUse {
    let values = read_settings(part, action.node, catalog, action.faults);
    if label.name.is_empty() {
        label.name = label.id.replace('-', " ").into();
    }
    if label.about.is_empty() {
        label.about = part.describe(&values, catalog);
    }
    let names = part.settings.iter().map(|setting| spelling::script_name("", &setting.label.id).into());
    PartUse { part: part.label.id, settings: Value::Map(Rc::new(names.zip(values).collect())) }
}

/// Gives each part in use a home for its script, and tells the roles. `tables` has the table of each role so far.
pub(super) fn add_homes(pack: Reader, content: &mut Content, tables: &mut Vec<Node>) {
    for role in 0..tables.len() {
        let written = tables[role].entries("action").filter_map(|(_, action)| action.get("does")?.as_str());
        let used: Vec<usize> = written.filter_map(|typed| content.parts.typed(typed)).collect();
        for at in used {
            let home = content.parts[at].home.unwrap_or_else(|| add_home(pack, content, tables, at));
            let homes = &mut content.roles[RoleIx::from(role)].part_homes;
            if !homes.contains(&home) {
                homes.push(home);
            }
        }
    }
}

fn add_home(pack: Reader, content: &mut Content, tables: &mut Vec<Node>, part: usize) -> RoleIx {
    let label = &content.parts[part].label;
    let table = Node::table(Default::default(), &label.place);
    let label = Rc::new(Label { id: Id::from(&format!("+{PARTS_FOLDER}/{}", label.id)), ..Label::clone(label) });
    let home = roles::add_role(pack, content, label, RoleSort::Home, &table);
    tables.push(table);
    *content.parts[part].home.insert(home)
}
