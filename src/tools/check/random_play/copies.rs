//! Whether a phase comes out the same when its roles get a modifier that does nothing, or give way to exact copies.

use super::rerun::{self, Rerun};
use super::{Check, Finding};
use engine::script::{Lexeme, Rules, split_scripts};
use engine::world::{self, Sight};
use pack::state::{State, Value};
use pack::{Id, Labelled, Layer, Outline, Override, Result, RoleSort, SourceFile, Sources, msg};
use rustc_hash::FxHashMap;
use serde_json::Value as Json;
use std::{borrow::Cow, rc::Rc};

/// The id of the modifier, and how that of each copy ends.
const MARK: &str = "moonrule-twin";

/// An id as it was before it was copied or modified here.
pub fn original(id: &str) -> Cow<'_, str> {
    if id.contains(MARK) {
        id.replace(&format!("-{MARK}"), "").replace(&format!("+{MARK}"), "").into()
    } else {
        id.into()
    }
}

/// The texts in quotes that a rule may take for a selector, in scripts and in TOML.
fn rule_texts(sources: &Sources) -> Vec<String> {
    /// The keys that hold prose, or that only the odds read.
    const NO_RULES: [&str; 7] = ["name", "about", "en", "es", "means", "misleads", "claims"];
    let scripts = split_scripts(sources.layers.iter().flat_map(Layer::rhai).map(|it| it.file.text.as_str()));
    let quoted = |(lexeme, _)| if let Lexeme::Text(text) = lexeme { Some(text) } else { None };
    let mut texts = Vec::from_iter(scripts.into_iter().flatten().filter_map(quoted));
    let mut waiting = vec![Json::Object(Outline::of(sources).keys(&[]))];
    while let Some(value) = waiting.pop() {
        match value {
            Json::String(text) => texts.push(text),
            Json::Array(items) => waiting.extend(items),
            Json::Object(keys) => {
                waiting.extend(keys.into_iter().filter(|(key, _)| !NO_RULES.contains(&key.as_str())).map(|it| it.1))
            }
            _ => {}
        }
    }
    texts
}

pub struct Copies {
    /// The pack's rules, with the modifier and the copies added.
    rules: Rc<Rules>,
    /// What each role gives way to.
    variants: FxHashMap<Id, Id>,
}

impl Copies {
    /// A role is copied if the pack has a copy of it, and no rule says with `role:` that it means that role alone.
    /// It fails if the additions take the pack over a limit.
    pub fn load(rules: &Rules) -> Result<Copies> {
        let (content, texts) = (&rules.content, rule_texts(&rules.sources));
        let models = content.declared_roles().filter(|(ix, role)| {
            let mut words = texts.iter().flat_map(|it| it.split([' ', '\n', '|', '!', '+']));
            content.declared_roles().any(|(other, _)| other != *ix && content.is_copy_of(other, *ix))
                && !words.any(|word| word.rsplit(':').take(2).eq([role.id().as_str(), "role"]))
        });
        let models: Vec<Id> = models.map(|(_, role)| role.id()).collect();
        let variants = content.roles.enumerate().filter(|(_, role)| role.sort != RoleSort::Home).map(|(ix, role)| {
            let (plain, modifiers) = role.label.id.split_at(content.plain_id(ix).len());
            let copy = if models.contains(&plain.into()) { format!("-{MARK}") } else { String::new() };
            (role.id(), Id::from(&format!("{plain}{copy}{modifiers}+{MARK}")))
        });
        let variants: FxHashMap<Id, Id> = variants.collect();
        let tables: String = models.iter().map(|id| format!("role.{id}-{MARK}.like = \"{id}\"\n")).collect();
        // A layer of its own puts the modifier last in every id. Nobody wrote it, so it is not linted.
        let text = format!("extends = \"{}\"\n{tables}[modifier.{MARK}]", rules.sources.id());
        let files = vec![SourceFile { path: format!("content/{MARK}/pack.toml"), text }.into()];
        let mut sources = Sources { is_saved: true, ..Sources::clone(&rules.sources) };
        sources.layers.push(Layer { id: MARK.into(), files });
        let asked_for = content.roles.iter().filter(|role| !role.is_in_reserve);
        let overrides = Vec::from_iter(asked_for.filter_map(|it| variants.get(&it.id())).map(|&id| Override::Role(id)));
        Ok(Copies { rules: Rules::load(rules.platform, sources.into(), &overrides)?, variants })
    }

    /// If the change mattered, a warning and its key for removing duplicates.
    pub fn probe(&self, played: &Rerun) -> Option<(String, Finding)> {
        // A believer would go on believing in the original, so the copy would be another role than theirs.
        let sight = Sight::all(played.start.content(), played.start.state());
        let believed = |seat| sight.content.plain_id(sight.believed_role(seat));
        if sight
            .mistaken()
            .iter()
            .any(|seat| self.rules.content.roles.get(&format!("{}-{MARK}", believed(seat))).is_some())
        {
            return None;
        }
        let plain = Rerun { start: played.start.under(&self.rules).ok()?, ..played.clone() };
        let found = rerun::compare([&plain, &plain.with(|state| self.recast(state))], rerun::everything, None)?;
        let phase = played.start.phase().id();
        let message = msg!(
            "the result of `{phase}` changes though no rule does. In a second game with the same choices, each role \
             has an empty modifier, and is an exact copy if the pack copies it: {how}. Ask `seat.has(\"like:ID\")`, \
             and do not compare `seat.role` or `seat.card()`. To leave the copies out, ask for `role:ID`",
            "el resultado de `{phase}` cambia sin que cambie ninguna regla. En una segunda partida con las mismas \
             elecciones, cada rol lleva un modificador vacío, y es una copia exacta si el paquete lo copia: {how}. \
             Pregunta `seat.has(\"like:ID\")`, y no compares `seat.role` ni `seat.card()`. Para dejar fuera las \
             copias, pregunta por `role:ID`",
            how = found.how
        );
        Some(found.warning(Check::Copy, message))
    }

    fn recast(&self, state: &mut State) {
        let content = &self.rules.content;
        for seat in state.present {
            let old = state.seat(seat).role;
            let Some(new) = self.variants.get(&content.roles[old].id()).and_then(|id| content.named_role(id)) else {
                continue;
            };
            rerun::recast(content, state, seat, new);
            let held = state.seat_mut(seat);
            if held.shown.is_some_and(|shown| shown.word == content.plain_id(old)) {
                held.shown = world::shown(content, held, &content.plain_id(new).into()).ok().flatten();
            }
        }
        // A house rule that lists a role would list its copy too.
        for (at, option) in content.options.enumerate() {
            let Value::List(items) = Sight::all(content, state).option(at).clone() else { continue };
            let copies = items.iter().filter_map(|item| content.roles.get(&format!("{}-{MARK}", item.as_str()?)));
            let longer = items.iter().cloned().chain(copies.map(|role| role.id().into())).collect();
            Rc::make_mut(&mut state.options).insert(0, (option.id(), Value::List(longer)));
        }
    }
}
