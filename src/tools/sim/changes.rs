//! Finds what a house rule changes from its baseline, and warns of the changes that no game exercised.

use super::{Recipe, learning::Lesson, recipe_runner::Measure, run::Arm};
use engine::game::{typed_name, with_names};
use indexmap::IndexSet;
use pack::state::RoleIx;
use pack::{self, Category, Faults, Id, Labelled, Lang, Node, PackFile, Text, join, msg};

/// Keys that only change an entry's wording.
const WORDING: [&str; 5] = ["name", "about", "aliases", "needs", "prompt"];

/// Something that was changed, and that no bot chose.
#[derive(PartialEq, Eq, Hash)]
enum Unused {
    Action(Id),
    /// An action, and the role whose version of it was changed.
    RolesAction(Id, Id),
    /// An entry, and its kind.
    Entry(Id, Id),
}

/// A warning for each changed role, action or entry that took no part in the main arm's games.
pub fn untested(main: &Arm, baseline: &Arm) -> Vec<Text> {
    let is_related = main.recipe.sources.game().id() == baseline.recipe.sources.game().id();
    let (true, Some(ours), Some(theirs)) = (is_related, tree(&main.recipe), tree(&baseline.recipe)) else {
        return Vec::new();
    };
    let differs = |path: &[&str]| {
        let [ours, theirs] = [&ours, &theirs].map(|root| path.iter().try_fold(root, |node, key| node.get(key)));
        !is_same(ours, theirs)
    };
    let content = main.content();
    let is_played = |role: RoleIx| {
        let mut alike = content.roles.enumerate().filter(|(ix, it)| *ix == role || it.plain == role);
        alike.any(|(ix, it)| main.totals.held[usize::from(ix)] || main.sums(Measure::Role(it.id())).weight > 0)
    };
    let scripted: Vec<_> = new_role_scripts(&main.recipe, &baseline.recipe).map(|script| script.stem).collect();
    let undealt = content.declared_roles().filter(|(ix, role)| {
        !is_played(*ix) && (differs(&["role", &role.id()]) || scripted.contains(&role.id().as_str()))
    });
    let undealt: Vec<Id> = undealt.map(|(_, role)| role.id()).collect();

    let mut unused = IndexSet::new();
    for (action, &times) in content.actions.iter().zip(&main.totals.choices).filter(|(action, _)| !action.automatic) {
        let id = action.id();
        if main.sums(Measure::Action(id)).value == 0 && (differs(&["ability", &id]) || differs(&["action", &id])) {
            unused.insert(Unused::Action(id));
        } else if let Some(owner) = action.owner.filter(|&owner| times == 0 && is_played(owner)) {
            let role = content.roles[owner].id();
            if differs(&["role", &role, "action", &id]) {
                unused.insert(Unused::RolesAction(id, role));
            }
        }
    }
    let uses: Vec<_> = (main.measures.iter().zip(&main.totals.sums))
        .filter_map(|(measure, sums)| match *measure {
            Measure::Entry { kind, entry, .. } => Some((kind, entry, sums.value)),
            _ => None,
        })
        .collect();
    for &(kind, entry, _) in &uses {
        let is_used = uses.iter().any(|used| (used.0, used.1) == (kind, entry) && used.2 > 0);
        if !is_used && differs(&[Category::Kind(kind).key(), &entry]) {
            unused.insert(Unused::Entry(entry, kind));
        }
    }
    let name = |category, id: &Id, lang| typed_name(content, category, id, lang);
    let describe = |unused: &Unused, lang: Lang| match unused {
        Unused::Action(id) => name(Category::Action, id, lang),
        Unused::RolesAction(id, role) => {
            format!("{} ({})", name(Category::Action, id, lang), name(Category::Role, role, lang))
        }
        Unused::Entry(id, kind) => {
            let category = Category::Kind(*kind);
            format!("{} ({})", name(category, id, lang), lang.pick(kind.as_str(), content.noun(category, lang)))
        }
    };

    let mut warnings = Vec::new();
    if !undealt.is_empty() {
        warnings.push(with_names(|lang| {
            let undealt = join(undealt.iter().map(|role| name(Category::Role, role, lang)));
            msg!(
                "Changed but never dealt: {undealt}. Put a role in every deal with --include.",
                "Con cambios, pero nunca se repartió: {undealt}. Con --include un rol sale en todos los repartos."
            )
        }));
    }
    if !unused.is_empty() {
        warnings.push(with_names(|lang| {
            let unused = join(unused.iter().map(|unused| describe(unused, lang)));
            msg!("Changed but never used by a bot: {unused}.", "Con cambios, pero ningún bot lo usó: {unused}.")
        }));
    }
    warnings
}

fn tree(recipe: &Recipe) -> Option<Node> {
    pack::merge(&recipe.sources, &recipe.overrides, &[], &Faults::default())
}

/// What the main arm's bots have learnt of the roles that are the same in the baseline.
pub fn shared_lessons(main: &Recipe, baseline: &Recipe) -> Vec<Lesson> {
    let Some((ours, theirs)) = main.lessons.first().and_then(|_| tree(main).zip(tree(baseline))) else {
        return Vec::new();
    };
    let is_shared = |role: &str| {
        let [ours, theirs] = [&ours, &theirs].map(|root| root.get("role").and_then(|roles| roles.get(role)));
        is_same(ours, theirs) && new_role_scripts(main, baseline).all(|script| script.stem != role)
    };
    main.lessons.iter().filter(|it| is_shared(&it.power.role)).cloned().collect()
}

/// The role scripts that the baseline does not have, or not with the same text.
fn new_role_scripts<'a>(main: &'a Recipe, baseline: &'a Recipe) -> impl Iterator<Item = PackFile<'a>> {
    let scripts = main.sources.layers.iter().flat_map(|layer| layer.rhai());
    scripts.filter(|script| script.folder == Some("roles") && !baseline.sources.files().any(|file| file == script.file))
}

fn is_same(a: Option<&Node>, b: Option<&Node>) -> bool {
    a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| a.is_same(b, &WORDING))
}
