//! Actions: those of every role, shared abilities, and each role's own.

use super::*;
use crate::base::limits;
use crate::base::spelling::script_name;
use crate::state::{ActionIx, RoleIx};

/// Words of the play language that could not be told from an action.
const RESERVED: [&str; 2] = ["pass", "done"];

pub fn read_actions(pack: PackTree, content: &mut Content) {
    let PackTree { root, faults } = pack;
    let common: Vec<ActionIx> =
        root.entries("action").map(|(id, node)| add_action(pack, content, id, node, None)).collect();
    let mut lists = Vec::new();
    for (at, (_, role)) in root.entries("role").enumerate() {
        let mut table = Reader::new(role, faults);
        let mut ids: Vec<String> = table.each("abilities", |id| {
            let shared = root.entries("ability").map(|(id, _)| id);
            root.get("ability")
                .and_then(|all| all.get(id))
                .map(|_| id.to_owned())
                .ok_or_else(|| spelling::unknown("ability", id, shared))
        });
        let own: Vec<String> =
            table.entries("action").map(|(id, _)| id.clone()).filter(|id| !ids.contains(id)).collect();
        ids.extend(own);
        let mut actions = Vec::new();
        for id in &ids {
            let layers = [
                root.get("ability").and_then(|all| all.get(id)).or_else(|| root.get("action")?.get(id)),
                role.get("action").and_then(|own| own.get(id)),
            ];
            let merged = layers.into_iter().flatten().cloned().reduce(|mut shared, own| {
                shared.merge(own, &mut |_, _| {});
                shared
            });
            actions.extend(merged.map(|node| add_action(pack, content, id, &node, Some(RoleIx::from(at)))));
        }
        actions.extend(common.iter().filter(|&&action| !ids.iter().any(|id| content.actions[action].id() == *id)));
        lists.push(actions);
    }
    for (role, actions) in content.roles.iter_mut().zip(lists) {
        role.actions = actions;
    }
    for (id, node) in root.entries("ability").filter(|(id, _)| content.actions.get(id).is_none()) {
        faults.warn(&node.key, format!("no role has the ability `{id}`"));
    }
}

fn add_action(pack: PackTree, content: &mut Content, id: &str, node: &Node, owner: Option<RoleIx>) -> ActionIx {
    let faults = pack.faults;
    let label = read_label(check_id(id, &node.key, faults), node, faults);
    let mut table = Reader::new(node, faults);
    table.allow(LABEL_KEYS);
    if RESERVED.contains(&id) {
        faults.error(&node.key, format!("`{id}` is a word of the play language; give this action another id"));
    }
    if table.node("step").is_none() && table.node("phase").is_none() {
        let in_roles = pack.root.entries("role").flat_map(|(_, role)| role.entries("action"));
        let others = in_roles.chain(pack.root.entries("ability")).chain(pack.root.entries("action"));
        missing(faults, &node.key, id, "a `step` or a `phase`", others.map(|(id, _)| id));
    }
    let step = table.spanned("step");
    let instant = table.flag("instant", false);
    let runs = step.is_some() || instant;
    let run = match table.node("run").map(|run| &run.item) {
        Some(Item::Bool(false)) => None,
        None | Some(Item::Bool(true)) => {
            runs.then(|| Spanned { id: script_name("", id).into(), place: node.key.clone() })
        }
        Some(_) => table.spanned("run"),
    };
    let optional = table.flag("optional", false);
    let blinds = [
        ("random", Blind::Random),
        ("group", Blind::Group),
        ("table", Blind::Table),
        ("always", Blind::Always),
        ("never", Blind::Never),
    ];
    let mut action = Action {
        label: label.clone(),
        owner,
        step,
        phases: table.each("phase", |id| position(content, Category::Phase, id)),
        instant,
        run,
        slot: table.spanned("slot").map_or(MAIN_SLOT.into(), |slot| check_id(&slot.id, &slot.place, faults)),
        optional,
        automatic: table.flag("automatic", false),
        who: read_selector(&mut table, "who", "living", content),
        when: table.spanned("when"),
        needs: table.text("needs"),
        rounds: table.number("from-round", 1).unwrap_or(0)..=table.number("until-round", 1).unwrap_or(i64::MAX),
        uses: table.number("uses", 0),
        cooldown: table.number("cooldown", 0).unwrap_or(0),
        args: read_args(&mut table, content),
        distinct: table.flag("distinct", true),
        seen_by: read_selector(&mut table, "seen-by", "self", content),
        tags: table.ids("tags"),
        blind: table.choice("blind", &blinds).unwrap_or(if optional { Blind::Never } else { Blind::Random }),
        testify: None,
        stance: None,
        presentation: Presentation::default(),
    };
    action.presentation = presentation::read_presentation(&mut table, &action, content);
    table.finish();
    let contradiction = if action.instant && action.step.is_some() {
        Some("an `instant` action runs when it is chosen, so it has a `phase` and no `step`")
    } else if action.automatic && (action.instant || !action.args.is_empty()) {
        Some("an `automatic` action takes no arguments and is not `instant`")
    } else if !runs && action.run.is_some() {
        Some("nothing would call this action's `run`: give it a `step`, or make it `instant`")
    } else {
        None
    };
    if let Some(problem) = contradiction {
        faults.error(node.latest(), problem);
    }
    let named = content.catalog.0.entry(Category::Action).or_default();
    if named.get(id).is_none() {
        named.push(label);
    }
    content.actions.push(action)
}

/// A wrong selector still makes an argument, so that the action's function is not faulted for taking one.
fn seat_selector(text: (&str, &Place), content: &Content, faults: &Faults) -> Selector {
    parse_selector(text, content, faults).unwrap_or_default()
}

fn read_args(table: &mut Reader, content: &Content) -> Vec<Arg> {
    let faults = table.faults;
    let mut seats: Vec<_> =
        table.strings("targets").into_iter().map(|text| seat_selector(text, content, faults)).collect();
    let single = table.string("target").map(|text| seat_selector(text, content, faults));
    if seats.len() > 2 || (single.is_some() && !seats.is_empty()) {
        faults.error(table.header(), "an action has one `target` or two `targets`; further seats go in `args`");
    }
    seats.extend(single);
    let named = [TARGET, "second"].into_iter().zip(seats);
    let seat_arg = |(name, selector): (&str, _)| Arg {
        name: name.into(),
        is_target: name == TARGET,
        prompt: Text::default(),
        kind: ArgKind::Seat(selector),
        options: None,
        optional: false,
    };
    let mut args: Vec<Arg> = named.map(seat_arg).collect();
    let Some(list) = table.node("args") else { return args };
    let Item::List(nodes) = &list.item else {
        faults.error(&list.place, "expected a list of tables: `args = [{ name = \"...\", ... }]`");
        return args;
    };
    for node in nodes {
        let Some(arg) = read_arg(node, content, faults) else { continue };
        let problem = match args.last() {
            _ if args.iter().any(|earlier| earlier.name == arg.name) => "two arguments have this name",
            Some(Arg { kind: ArgKind::Text { .. }, .. }) => {
                "a text takes the rest of the line, so no argument can follow it"
            }
            Some(Arg { optional: true, .. }) if !arg.optional => {
                "an argument after an optional one must be optional too"
            }
            _ => {
                args.push(arg);
                continue;
            }
        };
        faults.error(&node.place, problem);
    }
    args
}

fn read_arg(node: &Node, content: &Content, faults: &Faults) -> Option<Arg> {
    let mut table = Reader::new(node, faults);
    let name = table.spanned("name").map(|name| check_id(&name.id, &name.place, faults));
    let words = table.ids("one-of");
    let categories = || content.catalog.0.keys().map(|category| category.key());
    let kinds = [
        table.string("seat").map(|text| ArgKind::Seat(seat_selector(text, content, faults))),
        (!words.is_empty()).then_some(ArgKind::OneOf(words)),
        table
            .parsed("kind", |key| {
                content.catalog.category(key).ok_or_else(|| spelling::unknown("kind", key, categories()))
            })
            .map(ArgKind::Entry),
        table.number("text", 1).map(|most| ArgKind::Text { most_chars: (most as usize).min(limits::LINE_BYTES / 8) }),
    ];
    let (prompt, options, optional) = (table.text("prompt"), table.spanned("options"), table.flag("optional", false));
    table.finish();
    let written = ["seat", "one-of", "kind", "text"].iter().filter(|key| node.get(key).is_some()).count();
    if written != 1 || name.is_none() {
        faults.error(&node.place, "an argument needs a `name`, and exactly one of `seat`, `one-of`, `kind` and `text`");
    }
    let (name, kind) = (name?, kinds.into_iter().flatten().next()?);
    let is_target = name == TARGET;
    if ["by", "kind", "cancelled"].contains(&name.as_str()) || (is_target && !matches!(kind, ArgKind::Seat(_))) {
        faults.error(&node.place, format!("every act has its own `{name}`; give this argument another name"));
    }
    Some(Arg { name, is_target, prompt, kind, options, optional })
}
