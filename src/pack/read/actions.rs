//! Actions: those of every role, shared abilities, and each role's own.

use super::*;
use crate::Id;
use crate::spelling::script_name;
use crate::state::{ActionIx, RoleIx};

/// Words of the play language that could not be told from an action.
const RESERVED: [&str; 2] = ["pass", "done"];
/// What a modifier's `each-action` may set.
const CHANGEABLE: [&str; 14] = [
    "uses",
    "cooldown",
    "only-rounds",
    "from-round",
    "until-round",
    "who",
    "when",
    "needs",
    "step",
    "run",
    "required",
    "fallback",
    "seen-by",
    "tags",
];

/// `tables` has the table of each role.
pub fn read_actions(pack: PackTree, content: &mut Content, tables: &[Node]) {
    let PackTree { root, faults } = pack;
    let mut common: Vec<ActionIx> =
        root.entries("action").map(|(id, node)| add_action(pack, content, id, node, None)).collect();
    common.retain(|&action| !content.actions[action].is_ruling);
    for (ix, table) in tables.iter().enumerate().map(|(at, table)| (RoleIx::from(at), table)) {
        let (sort, plain) = (content.roles[ix].sort, content.roles[ix].plain);
        let mut actions = Vec::new();
        for (at, (id, mut node)) in own_actions(pack, table).into_iter().enumerate() {
            let changes =
                table.get("each-action").filter(|_| sort == RoleSort::Modified && is_ability(pack, &id, &node));
            changes.inspect(|&changes| node.add(changes.clone(), &mut |_, _| {}));
            actions.push(match sort == RoleSort::Modified && changes.is_none() {
                true => content.roles[plain].actions[at],
                false => add_action(pack, content, &id, &node, Some(ix)),
            });
        }
        let is_replaced =
            |action: &ActionIx| actions.iter().any(|&own| content.actions[own].id() == content.actions[*action].id());
        let shared: Vec<_> = common.iter().copied().filter(|it| sort != RoleSort::Home && !is_replaced(it)).collect();
        actions.extend(content.modifier_homes(ix).flat_map(|home| &content.roles[home].actions));
        content.roles[ix].actions = [actions, shared].concat();
    }
    for (id, node) in root.entries("ability").filter(|(id, _)| content.actions.get(id).is_none()) {
        faults.warn(&node.key, msg!("no role has the ability `{id}`", "ningún rol tiene la habilidad `{id}`"));
    }
}

/// The id and the whole table of each action that a role's table gives it.
pub fn own_actions(PackTree { root, faults }: PackTree, role: &Node) -> Vec<(String, Node)> {
    let (mut table, ability) = (Reader::new(role, faults), |id: &str| root.get("ability")?.get(id));
    let mut ids: Vec<String> = table.each("abilities", |id| {
        let shared = root.entries("ability").map(|(id, _)| id);
        let found = naming::meant_in(root, "ability", id)?.map(str::to_owned);
        found.ok_or_else(|| spelling::unknown(["ability", "la habilidad"], id, shared))
    });
    let own: Vec<String> = table.entries("action").map(|(id, _)| id.clone()).filter(|id| !ids.contains(id)).collect();
    ids.extend(own);
    let whole = |id: &str| {
        let own = role.get("action").and_then(|own| own.get(id));
        let is_whole = own.is_some_and(|own| own.get(parts::DOES).is_some());
        let shared = ability(id).or_else(|| root.get("action")?.get(id)).filter(|_| !is_whole);
        [shared, own].into_iter().flatten().cloned().reduce(|mut shared, own| {
            shared.merge(own, &mut |_, _| {});
            shared
        })
    };
    ids.into_iter().filter_map(|id| whole(&id).map(|node| (id, node))).collect()
}

/// Whether one of a role's actions is a power of its own: not talk, not its side's, and not one that every role has.
pub fn is_ability(pack: PackTree, id: &str, action: &Node) -> bool {
    let is_set = |key| action.get(key).and_then(Node::as_flag) == Some(true);
    let writes = action.get("args").is_some_and(|args| args.items().iter().any(|arg| arg.get("text").is_some()));
    let is_talk = is_set("talk") || (is_set("optional") && writes);
    !is_talk && !is_set("shared") && pack.root.get("action").is_none_or(|common| common.get(id).is_none())
}

/// Reports the keys of an `each-action` that it may not set. Their values are checked on each role that takes it.
pub fn check_changes(changes: &Node, faults: &Faults) {
    let mut table = Reader::new(changes, faults);
    table.allow(CHANGEABLE);
    table.finish();
}

/// Such an action is often a change to another, under its name or a misspelt id.
fn report_missing_step(PackTree { root, faults }: PackTree, id: &str, node: &Node, may_do_a_part: bool) {
    let in_roles = root.entries("role").flat_map(|(_, role)| role.entries("action"));
    let others: Vec<_> = in_roles.chain(root.entries("ability")).chain(root.entries("action")).collect();
    let needs = match may_do_a_part {
        true => msg!(
            "a `step` or a `phase`, or a ready-made part in `does`",
            "un `step` o una `phase`, o una pieza en `does`"
        ),
        false => msg!("a `step` or a `phase`", "un `step` o una `phase`"),
    };
    match others.iter().find(|(other, table)| *other != id && naming::is_called(table, id)) {
        Some((namesake, _)) => missing_with_hint(faults, &node.key, id, needs, Some(namesake)),
        None => missing(faults, &node.key, id, needs, others.iter().map(|(id, _)| id)),
    }
}

fn add_action(pack: PackTree, content: &mut Content, id: &str, node: &Node, owner: Option<RoleIx>) -> ActionIx {
    let faults = pack.faults;
    let mut label = read_label(check_id(id, &node.key, faults), node, faults);
    let mut table = Reader::new(node, faults);
    table.allow(LABEL_KEYS);
    let is_a_roles = owner.is_some_and(|owner| content.roles[owner].sort != RoleSort::Home)
        && pack.root.get("ability").and_then(|all| all.get(id)?.get(parts::DOES)).is_none();
    let does = parts::read_use(&mut table, &mut label, is_a_roles, content);
    let is_ruling = table.flag("referee", false);
    if RESERVED.contains(&id) {
        faults.error(
            &node.key,
            msg!(
                "`{id}` is a word of the play language; give this action another id",
                "`{id}` es una palabra del lenguaje de juego; ponle otro id a esta acción"
            ),
        );
    }
    if table.node("step").is_none() && table.node("phase").is_none() && node.get(parts::DOES).is_none() {
        report_missing_step(pack, id, node, is_a_roles && content.parts.len() > 0);
    }
    let step = table.spanned("step");
    let instant = table.flag("instant", false) || is_ruling;
    let runs = step.is_some() || instant;
    let run = match table.node("run").map(Node::as_flag) {
        Some(Some(false)) => None,
        None | Some(Some(true)) => runs.then(|| Spanned { id: script_name("", id).into(), place: node.key.clone() }),
        Some(None) => table.spanned("run"),
    };
    let optional = table.flag("optional", false);
    let blinds = [
        ("random", Blind::Random),
        ("group", Blind::Group),
        ("table", Blind::Table),
        ("always", Blind::Always),
        ("never", Blind::Never),
    ];
    let slot = table.spanned("slot").map_or(MAIN_SLOT.into(), |slot| check_id(&slot.id, &slot.place, faults));
    let mut action = Action {
        label: label.clone(),
        owner,
        step,
        phases: table.each("phase", |id| position(content, Category::Phase, id)),
        instant,
        run,
        does,
        slot: if is_ruling { Id::from(&format!(":{id}")) } else { slot },
        optional,
        automatic: table.flag("automatic", false),
        is_shared: table.flag("shared", false),
        is_ruling,
        is_required: table.flag("required", false) || is_ruling,
        fallback: table.spanned("fallback"),
        who: read_selector(&mut table, "who", if is_ruling { "called" } else { "living" }, content),
        when: table.spanned("when"),
        needs: table.text("needs"),
        rounds: table.number("from-round", 1).unwrap_or(0)..=table.number("until-round", 1).unwrap_or(i64::MAX),
        parity: table.choice("only-rounds", &[("odd", Parity::Odd), ("even", Parity::Even)]),
        uses: table.number("uses", 0),
        cooldown: table.number("cooldown", 0).unwrap_or(0),
        args: args::read_args(&mut table, content),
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
    let contradiction = if is_ruling && (owner.is_some() || action.step.is_some()) {
        Some(msg!(
            "a `referee` action belongs to no role and runs at once: write it as [action.ID], with a `phase`",
            "una acción con `referee` no es de ningún rol y se ejecuta al momento: escríbela como [action.ID], con \
             una `phase`"
        ))
    } else if action.is_required && (action.optional || action.automatic) {
        Some(msg!(
            "an action that must be chosen cannot be `optional` or `automatic`",
            "una acción que hay que elegir no puede ser `optional` ni `automatic`"
        ))
    } else if action.fallback.is_some() && !action.is_required {
        Some(msg!(
            "nothing would call this action's `fallback`: add `required = true`",
            "nada llamaría al `fallback` de esta acción: añade `required = true`"
        ))
    } else if action.instant && action.step.is_some() {
        Some(msg!(
            "an `instant` action runs when it is chosen, so it has a `phase` and no `step`",
            "una acción `instant` se ejecuta al elegirla, así que lleva `phase` y no lleva `step`"
        ))
    } else if action.automatic && (action.instant || !action.args.is_empty()) {
        Some(msg!(
            "an `automatic` action takes no arguments and is not `instant`",
            "una acción `automatic` no lleva argumentos ni es `instant`"
        ))
    } else if !runs && action.run.is_some() {
        Some(msg!(
            "nothing would call this action's `run`: give it a `step`, or make it `instant`",
            "nada llamaría al `run` de esta acción: dale un `step` o hazla `instant`"
        ))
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
