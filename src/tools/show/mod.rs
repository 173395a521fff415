//! One entry or step of a pack: what its author wrote, what belongs to it, and its source.

mod found;
mod source;
mod spanish;
mod text;

use crate::list::summary;
use engine::game::{Setup, step_ids};
use engine::script::Rules;
use found::Found;
use pack::state::RoleIx;
use pack::{Action, Category, Excerpt, Id, Labelled, Lang, Outline, Result, RoleList, RoleSlot};
use serde_json::{Value as Json, json};
use std::{collections::BTreeSet, rc::Rc};

pub struct Shown<'a> {
    rules: &'a Rc<Rules>,
    found: Found<'a>,
    /// What else goes by the name that was typed.
    others: Vec<Found<'a>>,
    outline: Outline,
    lang: Lang,
}

impl<'a> Shown<'a> {
    /// `typed` is an id, a name or an alias, perhaps after its kind: `role:mafia`.
    pub fn find(rules: &'a Rc<Rules>, typed: &str, lang: Lang) -> Result<Shown<'a>> {
        let (found, others) = found::find(rules, typed)?;
        Ok(Shown { rules, found, others, outline: Outline::of(&rules.sources), lang })
    }

    pub fn json(&self, with_source: bool) -> Result<Json> {
        let mut entry = match self.found {
            Found::Entry(category, label) => summary(&self.rules.content, category, label, self.lang),
            Found::Step(id) => {
                let actions = self.actions().into_iter().map(|action| action.id().as_str());
                json!({ "id": id.as_str(), "actions": actions.collect::<BTreeSet<_>>() })
            }
        };
        (entry["kind"], entry["keys"]) = (self.found.kind().into(), self.keys().into());
        if let Some((heading, ids)) = self.related() {
            entry[heading] = ids.into();
        }
        let size = |(players, list): (usize, RoleList)| {
            let slots: Vec<_> = list.slots.iter().map(|slot| &slot.text).collect();
            json!({ "players": players, "slots": slots, "minutes": list.minutes, "note": list.note.get(self.lang) })
        };
        if let Found::Entry(Category::Mode, _) = self.found {
            entry["sizes"] = self.lists()?.into_iter().map(size).collect();
        }
        entry["also"] = self.others.iter().map(|other| other.address()).collect();
        if with_source {
            let file = |Excerpt { path, line, text }| json!({ "path": path, "line": line, "text": text });
            entry["source"] = self.source().into_iter().map(file).collect();
        }
        Ok(entry)
    }

    /// Where an entry's keys may be written. Later tables are laid over earlier ones.
    fn tables(&self) -> Vec<Vec<&'static str>> {
        let (content, id) = (&self.rules.content, self.found.id().as_str());
        match self.found {
            Found::Step(_) => Vec::new(),
            Found::Entry(Category::Action, _) => {
                let shared = vec![vec!["action", id], vec!["ability", id]];
                let is_shared = shared.iter().any(|path| !self.outline.keys(path).is_empty());
                let owner = content.actions.get(id).and_then(|action| action.owner).filter(|_| !is_shared);
                let table = |role: &'static str| role.strip_prefix('+').map_or(["role", role], |id| ["modifier", id]);
                owner.map_or(shared, |role| vec![[table(content.roles[role].id().as_str()), ["action", id]].concat()])
            }
            Found::Entry(category, _) => vec![vec![category.key(), id]],
        }
    }

    /// The keys that its author wrote, other than its name and description.
    fn keys(&self) -> serde_json::Map<String, Json> {
        let keys = self.tables().into_iter().flat_map(|path| self.outline.keys(&path));
        keys.filter(|(key, _)| key != "name" && key != "about").collect()
    }

    /// A role's own actions, a step's, or the action itself.
    fn actions(&self) -> Vec<&Action> {
        let content = &self.rules.content;
        let belongs = |action: &&Action| match self.found {
            Found::Entry(Category::Role, label) => {
                action.owner.is_some_and(|role| content.roles[role].id() == label.id)
            }
            Found::Entry(Category::Modifier, label) => {
                action.owner == content.modifiers.get(&label.id).map(|it| it.home)
            }
            Found::Entry(Category::Action, label) => action.id() == label.id,
            Found::Entry(..) => false,
            Found::Step(id) => !action.instant && action.step.as_ref().is_some_and(|step| step.id == id),
        };
        content.actions.iter().filter(belongs).collect()
    }

    /// A mode's role lists for each table size.
    fn lists(&self) -> Result<Vec<(usize, RoleList)>> {
        let Found::Entry(Category::Mode, label) = self.found else { return Ok(Vec::new()) };
        let setup = Setup { mode: Some(label.id), ..Setup::new(self.rules.clone()) };
        let Some(mode) = setup.mode()? else { return Ok(Vec::new()) };
        let list = |players: usize| {
            let (list, fill) = (setup.role_list(players)?, || mode.fill.iter().cycle().cloned());
            let cast = || mode.cast.iter().map(|&role| RoleSlot::exactly(role, &self.rules.content));
            let minutes = list.minutes.clone().or_else(|| mode.list.minutes.clone());
            let whole = |slots: Vec<RoleSlot>| {
                let seats = (players + mode.spare).max(slots.len());
                let slots = slots.into_iter().chain(cast()).chain(fill()).take(seats).collect();
                (players, RoleList { slots, minutes: minutes.clone(), ..list.clone() })
            };
            Ok(Vec::from_iter(list.lists().into_iter().map(whole)))
        };
        Ok(mode.table_sizes().into_iter().map(list).collect::<Result<Vec<_>>>()?.concat())
    }

    /// The roles of a side or a group, or a phase's steps, or the phase of a step, under that heading.
    fn related(&self) -> Option<(&'static str, Vec<&'static str>)> {
        let (content, id) = (&self.rules.content, self.found.id());
        let roles = |fits: &dyn Fn(RoleIx) -> bool| {
            let fitting = content.declared_roles().filter(|(ix, _)| fits(*ix));
            Some(("roles", fitting.map(|(_, role)| role.id().as_str()).collect()))
        };
        match self.found {
            Found::Entry(Category::Side, _) => roles(&|role| content.side_of(role).id() == id),
            Found::Entry(Category::Group, _) => {
                roles(&|role| content.groups.get(&id).is_some_and(|it| it.roles.contains(role)))
            }
            Found::Entry(Category::Action, _) => roles(&|role| content.action_of(role, &id).is_some()),
            Found::Entry(Category::Phase, _) => {
                let steps = step_ids(self.rules, &[], content.phases.position(&id)?);
                Some(("steps", steps.iter().map(Id::as_str).collect()))
            }
            Found::Step(_) => {
                let hooks = self.rules.hooks();
                Some(("phases", vec![content.phases[hooks.steps[hooks.step(&id)?].phase].id().as_str()]))
            }
            Found::Entry(..) => None,
        }
    }
}
