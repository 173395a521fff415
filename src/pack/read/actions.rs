//! Actions: those of every role, shared abilities, and each role's own.

use super::*;
use crate::spelling::script_name;
use crate::state::{ActionIx, RoleIx};

/// Words of the play language that could not be told from an action.
const RESERVED: [&str; 2] = ["pass", "done"];

/// `tables` has the table of each role.
pub(super) fn read_actions(pack: Reader, content: &mut Content, tables: &[Node]) {
    let mut common: Vec<ActionIx> =
        pack.node.entries("action").map(|(id, node)| add_action(pack, content, id, node, None)).collect();
    common.retain(|&action| !content.actions[action].is_ruling);
    for (ix, table) in tables.iter().enumerate().map(|(at, table)| (RoleIx::from(at), table)) {
        let (sort, home) = (content.roles[ix].sort, content.roles[ix].home);
        let mut actions = Vec::new();
        for (at, (id, mut node)) in own_actions(pack, table).into_iter().enumerate() {
            let changes = table.get("each-action").filter(|_| home != ix && is_ability(pack, &id, &node));
            if let Some(changes) = changes {
                node.add(changes.clone(), &mut |_, _| {});
            }
            actions.push(match home != ix && changes.is_none() {
                true => content.roles[home].actions[at],
                false => add_action(pack, content, &id, &node, Some(ix)),
            });
        }
        let is_replaced =
            |action: &ActionIx| actions.iter().any(|&own| content.actions[own].id() == content.actions[*action].id());
        let shared: Vec<_> = common.iter().copied().filter(|it| sort != RoleSort::Home && !is_replaced(it)).collect();
        actions.extend(content.modifier_homes(ix).flat_map(|home| &content.roles[home].actions));
        actions.extend(shared);
        let modifiers = content.roles[ix].modifiers.iter().map(|&at| &content.modifiers[at].node);
        let layers = Vec::from_iter(modifiers.chain([table]));
        actions.retain(|&action| !layers.iter().any(|table| drops(table, &content.actions[action].id())));
        content.roles[ix].actions = actions;
        for dropped in table.entries("action").filter(|(_, it)| it.is_false() && sort != RoleSort::Modified) {
            read_dropped(pack, content, ix, table, dropped);
        }
    }
    for (id, node) in pack.node.entries("ability").filter(|(id, _)| content.actions.get(id).is_none()) {
        pack.faults.warn(&node.key, msg!("no role has the ability `{id}`", "ningún rol tiene la habilidad `{id}`"));
    }
}

/// The id and the whole table of each action that a role's table gives it.
pub(super) fn own_actions(pack: Reader, role: &Node) -> Vec<(String, Node)> {
    let (root, table) = (pack.node, Reader::new(role, &keys::TRAITS, pack.faults));
    let mut ids: Vec<String> = table.each("abilities", |typed| {
        let shared = root.entries("ability").map(|(id, _)| id);
        let found = naming::only(typed, naming::tables_called(typed, root.entries("ability")))?.map(str::to_owned);
        found.ok_or_else(|| spelling::unknown(["ability", "la habilidad"], typed, shared))
    });
    let own: Vec<String> = table.entries("action").map(|(id, _)| id.clone()).filter(|id| !ids.contains(id)).collect();
    ids.extend(own);
    ids.retain(|id| !drops(role, id));
    ids.into_iter().filter_map(|id| whole(root, &id, role.at(&["action", &id])).map(|node| (id, node))).collect()
}

/// A role's own table for an action, over that of the ability or the common action with the same id.
fn whole(root: &Node, id: &str, own: Option<&Node>) -> Option<Node> {
    let is_whole = own.is_some_and(|own| own.get("does").is_some());
    let shared = root.at(&["ability", id]).or_else(|| root.at(&["action", id])).filter(|_| !is_whole);
    [shared, own].into_iter().flatten().cloned().reduce(Node::beneath)
}

fn drops(role: &Node, id: &str) -> bool {
    role.at(&["action", id]).is_some_and(Node::is_false)
}

/// Checks one `action.ID = false`. An action that a later pack took from a role stays declared, since scripts name it.
fn read_dropped(pack: Reader, content: &mut Content, ix: RoleIx, role: &Node, (id, node): (&String, &Node)) {
    let (root, Role { sort, model, .. }) = (pack.node, &content.roles[ix]);
    if let Some(old) = node.dropped.as_deref() {
        if let Some(old) = whole(root, id, Some(old)).filter(|old| model.is_none() && old.get("does").is_none()) {
            add_action(pack, content, id, &old, Some(ix));
        }
        return;
    }
    // A modifier may drop an action of any role.
    let all = root.entries("role").flat_map(|(_, it)| it.entries("action")).chain(root.entries("ability"));
    let tables = all.filter(|_| *sort == RoleSort::Home).chain(role.entries("action")).chain(root.entries("action"));
    let abilities = role.get("abilities").into_iter().flat_map(Node::texts);
    let known = Vec::from_iter(tables.filter(|(_, it)| !it.is_false()).map(|(id, _)| id.as_str()).chain(abilities));
    if !known.contains(&id.as_str()) {
        let problem = msg!("there is no action `{id}` here to drop.", "aquí no hay ninguna acción `{id}` que quitar.");
        pack.faults.error(&node.key, problem.then(spelling::hint(id, known)));
    }
}

/// Whether one of a role's actions is a power of its own: not talk, not its side's, and not one that every role has.
pub(super) fn is_ability(pack: Reader, id: &str, action: &Node) -> bool {
    let writes = action.get("args").is_some_and(|args| args.items().iter().any(|arg| arg.get("text").is_some()));
    let is_talk = action.is_set("talk") || (action.is_set("optional") && writes);
    !is_talk && !action.is_set("shared") && pack.node.at(&["action", id]).is_none()
}

/// The fault of an action with no step and no phase. It is often a change to another, under its name or a misspelt id.
fn lacks_step(root: &Node, id: &str, may_do_a_part: bool) -> Text {
    let in_roles = root.entries("role").flat_map(|(_, role)| role.entries("action"));
    let others: Vec<_> = in_roles.chain(root.entries("ability")).chain(root.entries("action")).collect();
    let needs = match may_do_a_part {
        true => msg!(
            "a `step` or a `phase`, or a ready-made part in `does`",
            "un `step` o una `phase`, o una pieza en `does`"
        ),
        false => msg!("a `step` or a `phase`", "un `step` o una `phase`"),
    };
    match others.iter().find(|(other, table)| *other != id && table.is_called(id)) {
        Some((namesake, _)) => lacks_or_overrides(id, needs, Some(namesake)),
        None => lacks(id, needs, others.iter().map(|(id, _)| id)),
    }
}

fn add_action(pack: Reader, content: &mut Content, id: &str, node: &Node, owner: Option<RoleIx>) -> ActionIx {
    let (faults, table) = (pack.faults, pack.inner("action", node));
    let mut label = entry_label(id, node, faults);
    let is_a_roles = owner.is_some_and(|owner| content.roles[owner].sort != RoleSort::Home)
        && pack.node.at(&["ability", id, "does"]).is_none();
    let part = parts::part_done_by(table, is_a_roles, content);
    let does = part.map(|part| parts::read_use(table, part, Rc::make_mut(&mut label), &content.catalog));
    let is_ruling = table.flag("referee");
    if RESERVED.contains(&id) {
        let problem = msg!(
            "`{id}` is a word of the play language; give this action another id",
            "`{id}` es una palabra del lenguaje de juego; ponle otro id a esta acción"
        );
        faults.error(&node.key, problem);
    }
    if !["step", "phase", "does"].iter().any(|key| table.has(key)) {
        faults.error(&node.key, lacks_step(pack.node, id, is_a_roles && content.parts.len() > 0));
    }
    let step = table.spanned("step");
    let instant = table.flag("instant") || is_ruling;
    let runs = step.is_some() || instant;
    let run = match table.get("run").map(Node::as_flag) {
        Some(Some(false)) => None,
        None | Some(Some(true)) => runs.then(|| Spanned { id: script_name("", id).into(), place: node.key.clone() }),
        Some(None) => table.spanned("run"),
    };
    let optional = table.flag("optional");
    let slot = table.id("slot").unwrap_or_default();
    let mut action = Action {
        label: label.clone(),
        owner,
        step,
        phases: table.entry_list("phase", content),
        instant,
        run,
        does,
        slot: if is_ruling { Id::from(&format!(":{id}")) } else { slot },
        optional,
        automatic: table.flag("automatic"),
        is_shared: table.flag("shared"),
        is_ruling,
        is_required: table.flag("required") || is_ruling,
        fallback: table.spanned("fallback"),
        who: if is_ruling { table.selector_or("who", "called", content) } else { table.selector("who", content) },
        when: table.spanned("when"),
        needs: table.text("needs"),
        rounds: read_rounds(table),
        parity: table.written_choice("only-rounds"),
        uses: table.number("uses"),
        cooldown: table.number("cooldown").unwrap_or_default(),
        args: args::read_args(table, content),
        distinct: table.flag("distinct"),
        seen_by: table.selector("seen-by", content),
        tags: table.ids("tags"),
        blind: if optional { table.written_choice("blind").unwrap_or(Blind::Never) } else { table.choice("blind") },
        testify: None,
        stance: None,
        presentation: Presentation::default(),
    };
    action.presentation = presentation::read_presentation(table, &action, content);
    match part {
        Some(part) => table.finish_with(&Vec::from_iter(part.settings.iter().map(|setting| &setting.label)), &[]),
        // The other keys cannot be judged without the part.
        None if table.has("does") => {}
        None => table.finish(),
    }
    if let Some(problem) = contradiction(&action) {
        table.error(problem);
    }
    let named = content.catalog.tables.entry(Category::Action).or_default();
    if named.get(id).is_none() {
        named.push(label);
    }
    content.actions.push(action)
}

/// Why an action's keys do not go together, if they do not.
fn contradiction(action: &Action) -> Option<Text> {
    Some(if action.is_ruling && (action.owner.is_some() || action.step.is_some()) {
        msg!(
            "a `referee` action belongs to no role and runs at once: write it as [action.ID], with a `phase`",
            "una acción con `referee` no es de ningún rol y se ejecuta al momento: escríbela como [action.ID], con \
             una `phase`"
        )
    } else if action.is_required && (action.optional || action.automatic) {
        msg!(
            "an action that must be chosen cannot be `optional` or `automatic`",
            "una acción que hay que elegir no puede ser `optional` ni `automatic`"
        )
    } else if action.fallback.is_some() && !action.is_required {
        msg!(
            "nothing would call this action's `fallback`: add `required = true`",
            "nada llamaría al `fallback` de esta acción: añade `required = true`"
        )
    } else if action.instant && action.step.is_some() {
        msg!(
            "an `instant` action runs when it is chosen, so it has a `phase` and no `step`",
            "una acción `instant` se ejecuta al elegirla, así que lleva `phase` y no lleva `step`"
        )
    } else if action.automatic && (action.instant || !action.args.is_empty()) {
        msg!(
            "an `automatic` action takes no arguments and is not `instant`",
            "una acción `automatic` no lleva argumentos ni es `instant`"
        )
    } else if action.step.is_none() && !action.instant && action.run.is_some() {
        msg!(
            "nothing would call this action's `run`: give it a `step`, or make it `instant`",
            "nada llamaría al `run` de esta acción: dale un `step` o hazla `instant`"
        )
    } else {
        return None;
    })
}

fn read_rounds(table: Reader) -> std::ops::RangeInclusive<i64> {
    let rounds = table.number("from-round").unwrap_or(0)..=table.number("until-round").unwrap_or(i64::MAX);
    if let (Some(last), true) = (table.get("until-round"), rounds.is_empty()) {
        let problem = msg!(
            "this is before `from-round`, so the action is never offered",
            "esto es antes de `from-round`, así que la acción nunca se ofrece"
        );
        table.faults.unless_saved(|faults| faults.warn(&last.place, problem));
    }
    rounds
}
