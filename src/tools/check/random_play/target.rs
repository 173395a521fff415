//! The things in a pack that random games should reach, and the aim of one game.

pub use crate::reached::Target;

use crate::reached::entry_kind;
use engine::script::Rules;
use pack::state::RoleIx;
use pack::{Category, Content, Error, Id, Labelled, Place, Result, Role, RoleSort, Type, msg, spelling};

impl Target {
    pub fn all(rules: &Rules) -> Vec<Target> {
        let content = &rules.content;
        let modes = content.modes.enumerate().map(|(at, _)| Target::Mode(at));
        let roles = content.roles.enumerate().filter(|(_, it)| it.sort != RoleSort::Home && it.beliefs.is_empty());
        let roles = roles.filter(|(_, it)| !it.is_in_reserve).map(|(role, _)| Target::Role(role));
        // An action whose step was dropped is no longer part of the game.
        let actions = content.actions.enumerate().filter(|(ix, _)| !rules.hooks().action(*ix).phases.is_empty());
        let kinds = content.kinds.iter();
        let entries = kinds.flat_map(|kind| kind.entries.iter().map(|entry| Target::Entry(kind.id(), entry.id())));
        let metrics = content.catalog.labels(Category::Metric).map(|label| Target::Metric(label.id));
        modes.chain(roles).chain(actions.map(|(ix, _)| Target::Action(ix))).chain(entries).chain(metrics).collect()
    }

    /// A role's action is `role.action`.
    pub fn id(self, content: &Content) -> String {
        let id = self.label(content).map(|label| label.id).unwrap_or_default();
        match (self, self.role(content)) {
            (Target::Action(_), Some(role)) => format!("{}.{id}", content.roles[role].id()),
            _ => id.to_string(),
        }
    }

    /// As `--aim` takes it: `role.medico`, `action.medico.protect`, `item.potion`.
    pub fn name(self, content: &Content) -> String {
        format!("{}.{}", self.category(), self.id(content))
    }

    /// The role that must be at the table for it.
    pub fn role(self, content: &Content) -> Option<RoleIx> {
        match self {
            Target::Role(role) => Some(role),
            // A modifier's action needs some role that has the modifier.
            Target::Action(action) => content.actions[action].owner.and_then(|_| {
                let has_it = |(_, role): &(_, &Role)| role.sort != RoleSort::Home && role.actions.contains(&action);
                content.roles.enumerate().find(has_it).map(|(role, _)| role)
            }),
            _ => None,
        }
    }

    /// Whether the pack adds or changes it, in its tables or in its scripts, and does not just inherit it.
    pub fn is_own(self, rules: &Rules) -> bool {
        let content = &rules.content;
        let is_here = |place: &Place| place.pack() == rules.sources.id();
        let has_script = |role: RoleIx| {
            let mut scripts = rules.sources.layers.last().into_iter().flat_map(|layer| layer.rhai());
            scripts.any(|script| script.folder == Some("roles") && content.roles[role].id() == script.stem)
        };
        let is_changed = match self {
            Target::Role(role) => {
                has_script(role)
                    || content.roles[role].modifiers.iter().any(|&at| is_here(&content.modifiers[at].label.place))
            }
            Target::Action(action) => {
                let hooks = rules.hooks().action(action);
                let functions = [&hooks.run, &hooks.when, &hooks.chose].into_iter().chain(&hooks.options).flatten();
                functions.filter_map(|hook| rules.place_of(hook)).any(|place| is_here(&place))
                    || self.role(content).is_some_and(|role| is_here(&content.roles[role].label.place))
            }
            Target::Metric(id) => {
                rules.metric(&id).and_then(|hook| rules.place_of(&hook)).is_some_and(|at| is_here(&at))
            }
            Target::Mode(_) | Target::Entry(..) => false,
        };
        is_changed || self.label(content).is_some_and(|label| is_here(&label.latest))
    }
}

/// Whether some action takes an entry of this kind as an argument.
pub fn is_chosen(content: &Content, kind: Id) -> bool {
    content.actions.iter().flat_map(|action| &action.args).any(|arg| entry_kind(arg) == Some(kind))
}

/// The kind of content whose entries a property holds.
pub fn held_kind(ty: &Type) -> Option<Id> {
    match ty {
        Type::Entry(Category::Kind(kind)) => Some(*kind),
        Type::List(of) | Type::Counts(of) => held_kind(of),
        _ => None,
    }
}

/// What one game is steered towards. With its seed, it decides the whole game.
#[derive(Clone, Debug, Default)]
pub struct Aim {
    /// The most wanted comes first.
    pub(super) targets: Vec<Target>,
    /// Those of them for which the game may be changed with `put`.
    pub(super) forced: Vec<Target>,
}

impl Aim {
    /// The name of no target, for a game that is left to its bots.
    pub(super) const NONE: &str = "none";

    /// From the names given to `--aim` and `--force`.
    pub fn parse(rules: &Rules, aimed: &[String], forced: &[String]) -> Result<Aim> {
        let all = Target::all(rules);
        let names: Vec<String> = all.iter().map(|target| target.name(&rules.content)).collect();
        let find = |typed: &String| {
            names.iter().position(|name| name == typed).map(|at| all[at]).ok_or_else(|| {
                let pack = rules.sources.id();
                let problem = msg!(
                    "`{pack}` has no `{typed}` to aim at. Write the kind first, as in `role.ID` or `action.ROLE.ID`.",
                    "`{pack}` no tiene ningún `{typed}` al que apuntar. El tipo va primero, como en `role.ID` o `action.ROL.ID`."
                );
                let near = names.iter().find(|name| name.ends_with(&format!(".{typed}")));
                Error::input(problem.then(spelling::hint(typed, near.map_or(&names[..], std::slice::from_ref))))
            })
        };
        let forced = forced.iter().map(find).collect::<Result<Vec<_>>>()?;
        let aimed = aimed.iter().filter(|typed| *typed != Aim::NONE).map(find).collect::<Result<Vec<_>>>()?;
        Ok(Aim::new(aimed, forced))
    }

    /// Forced targets go first, so that `--aim` and `--force` can describe the aim with each target named once.
    pub(super) fn new(aimed: Vec<Target>, forced: Vec<Target>) -> Aim {
        let targets: indexmap::IndexSet<Target> = forced.iter().copied().chain(aimed).collect();
        Aim { targets: targets.into_iter().collect(), forced }
    }

    /// The flags that give this aim, each after a space.
    pub(super) fn flags(&self, content: &Content) -> String {
        let flag = |flag: &str, forced: bool| {
            let chosen = self.targets.iter().filter(|target| self.forced.contains(target) == forced);
            let names: Vec<String> = chosen.map(|target| target.name(content)).collect();
            if names.is_empty() { String::new() } else { format!(" --{flag} {}", names.join(",")) }
        };
        [flag("aim", false), flag("force", true)].concat()
    }
}
