//! Whether a phase comes out the same when its roles give way to exact copies, or get a modifier that does nothing.

use super::rerun::{self, Rerun};
use super::{Check, Finding};
use engine::script::Rules;
use engine::world::{self, Sight};
use pack::state::{RoleIx, State, Value};
use pack::{Arg, Content, Labelled, Layer, Override, RoleSort, SourceFile, Sources, msg};
use std::{borrow::Cow, rc::Rc};

/// The id of the modifier, and how that of each copy ends.
const MARK: &str = "moonrule-twin";

/// An id as it was before it was copied or modified here.
pub fn original(id: &str) -> Cow<'_, str> {
    let Some((head, tail)) = id.split_once(MARK) else { return id.into() };
    format!("{}{tail}", head.trim_end_matches(['-', '+'])).into()
}

/// A pack's rules with the copies and the modifier added.
pub struct Copies(Rc<Rules>);

impl Copies {
    /// None if the additions take the pack over a limit.
    pub fn load(rules: &Rules) -> Option<Copies> {
        let content = &rules.content;
        // A rule that says `role:cop` means the Cop and no copy.
        let selectors = content.actions.iter().flat_map(|it| it.args.iter().filter_map(Arg::selector).chain([&it.who]));
        let scripts = rules.sources.layers.iter().flat_map(|layer| layer.rhai()).map(|script| &script.file.text);
        let texts: Vec<&String> = selectors.map(|selector| &selector.text).chain(scripts).collect();
        let ids = content.declared_roles().map(|(_, role)| role.id());
        let copied = ids.filter(|id| !texts.iter().any(|text| text.contains(&format!("role:{id}"))));
        let tables: String = copied.map(|id| format!("[role.{id}-{MARK}]\nlike = \"{id}\"\n")).collect();
        let roles = content.roles.enumerate().filter(|(_, role)| role.sort != RoleSort::Home);
        let variants = roles.flat_map(|(role, _)| [true, false].map(|is_copy| variant(content, role, is_copy)));
        let overrides: Vec<_> = variants.map(|id| Override::Role(id.as_str().into())).collect();
        // A layer of its own puts the modifier last in every id.
        let file = SourceFile {
            path: format!("content/{MARK}/pack.toml"),
            text: format!("extends = \"{}\"\n{tables}[modifier.{MARK}]", rules.sources.id()),
        };
        let mut sources = Sources { is_saved: true, ..Sources::clone(&rules.sources) };
        sources.layers.push(Layer { id: MARK.into(), files: vec![file.into()] });
        Rules::load(rules.platform, sources.into(), &overrides).ok().map(Copies)
    }

    /// If the change mattered, a warning and its key for removing duplicates.
    pub fn probe(&self, played: &Rerun, is_copy: bool) -> Option<(String, Finding)> {
        let plain = Rerun { start: played.start.under(&self.0).ok()?, ..played.clone() };
        let found =
            rerun::compare([&plain, &plain.with(|state| self.recast(state, is_copy))], rerun::everything, None)?;
        let change = match is_copy {
            true => msg!("is a copy, made with `like`", "es una copia hecha con `like`"),
            false => msg!("has a modifier that does nothing", "lleva un modificador que no hace nada"),
        };
        let phase = played.start.phase().id();
        let message = msg!(
            "the result of `{phase}` changes though no rule does. In a second game with the same choices, each role \
             {change}: {how}. Ask `seat.has(\"ID\")`, and do not compare `seat.role` or `seat.card()`. To leave \
             copies out, ask for `\"role:ID\"`",
            "el resultado de `{phase}` cambia sin que cambie ninguna regla. En una segunda partida con las mismas \
             elecciones, cada rol {change}: {how}. Pregunta `seat.has(\"ID\")`, y no compares `seat.role` ni \
             `seat.card()`. Para dejar fuera las copias, pregunta por `\"role:ID\"`",
            change = change,
            how = found.how
        );
        Some(found.warning(Check::Copy, message))
    }

    fn recast(&self, state: &mut State, is_copy: bool) {
        let content = &self.0.content;
        for seat in state.present {
            let old = state.seat(seat).role;
            let Some(new) = content.named_role(&variant(content, old, is_copy)) else { continue };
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

/// The id of a role's copy, or of the role with the modifier. Either keeps the modifiers that it had.
fn variant(content: &Content, role: RoleIx, is_copy: bool) -> String {
    let (plain, modifiers) = (content.plain_id(role), &content.roles[role].modifiers);
    match is_copy {
        true => content.modified_id(&format!("{plain}-{MARK}"), modifiers),
        false => format!("{}+{MARK}", content.roles[role].id()),
    }
}
