//! The seat that a role is weighed in, and the plain role that it is weighed against.

use crate::sim::{Recipe, recipe_runner::RecipeRunner};
use engine::{game::Plan, script::Rules};
use pack::state::{ActionIx, RoleIx};
use pack::{Content, Error, Id, Labelled, Lang, Layer, Plain, Result, RoleSlot, SourceFile, Sources, Text, msg};

/// The id of the role that has only a name, and of the pack that adds it.
const NAME_ONLY: &str = "moonrule-name-only";

/// A role to be weighed.
#[derive(Clone)]
pub struct Subject {
    pub role: Id,
    pub side: Id,
    /// None if its side has no plain role, and one is made up.
    pub plain: Option<Id>,
    /// It has the role in every deal.
    pub recipe: Recipe,
}

impl Subject {
    /// `plan` is that of the recipe, which includes the role already.
    pub fn included(recipe: &Recipe, plan: &Plan, role: Id) -> Result<Subject> {
        let content = &plan.setup().rules.content;
        let ix = content.find_role(&role)?;
        let plain = plain_role(&plan.setup().rules, ix, plan.slots())?.map(|it| content.roles[it].id());
        Ok(Subject { role, side: content.side_of(ix).id(), plain, recipe: recipe.clone() })
    }

    /// Finds the role a seat of its own side, so that the sides stay as large as they were.
    pub fn seated(recipe: &Recipe, plan: &Plan, role: Id) -> Result<Subject> {
        let (rules, mut subject) = (&plan.setup().rules, Subject::included(recipe, plan, role)?);
        let (content, mut slots) = (&rules.content, plan.slots().to_vec());
        let ix = content.find_role(&role)?;
        let mut parts = content.roles[ix]
            .actions
            .iter()
            .filter_map(|&it| content.parts.get(&content.actions[it].does.as_ref()?.part));
        if parts.any(|part| part.needs_spare) && plan.setup().spare() == 0 {
            return Err(Error::input(msg!(
                "{role} needs spare cards, and this mode has none. Name one that has, with --mode.",
                "{role} necesita cartas sobrantes, y este modo no tiene. Indica uno que tenga, con --mode.",
                role = names(&content.roles[ix])
            )));
        }
        let has_any = |slot: &RoleSlot, fits: &dyn Fn(RoleIx) -> bool| slot.roles.iter().any(|&it| fits(it));
        let is_own = |slot: &RoleSlot| has_any(slot, &|it| content.roles[it].side == content.roles[ix].side);
        // The slots of several lists only cover them, and dealt as one list would give other tables.
        let is_drawn = plan.public_lists().len() > 1;
        if !recipe.include.contains(&role) {
            let has_slot =
                slots.iter().any(|slot| has_any(slot, &|it| content.roles[it].plain == content.roles[ix].plain));
            if !has_slot && !is_drawn {
                let is_plain = |it: RoleIx| Some(content.roles[it].id()) == subject.plain;
                let fit = |slot: &&mut RoleSlot| {
                    (slot.roles.iter().all(|&it| is_plain(it)), has_any(slot, &is_plain), slot.roles.len())
                };
                *slots.iter_mut().filter(|slot| is_own(slot)).max_by_key(fit).ok_or_else(|| no_seat(content, ix))? =
                    RoleSlot::exactly(ix, content);
                subject.recipe = recipe.with_list(&RoleSlot::write_list(&slots));
            }
            subject.recipe.include.push(role);
        }
        let mut runner = RecipeRunner::new(&subject.recipe, rules)?;
        let own_seats = |plan: &Plan| plan.public_lists().iter().flatten().filter(|slot| is_own(slot)).count();
        if is_drawn && own_seats(&runner.plan) > own_seats(plan) {
            return Err(Error::input(msg!(
                "this mode draws one of several lists, and there {role} would take a seat of another side. Give one list with --roles.",
                "este modo sortea una de varias listas, y en ellas {role} ocuparía un asiento de otro bando. Indica una lista con --roles.",
                role = names(&content.roles[ix])
            )));
        }
        runner.check_deal()?;
        Ok(subject)
    }

    /// With the role, with only a name, and with the plain role. Those that would repeat the one before are left out.
    pub(super) fn recipes(&self) -> Vec<Recipe> {
        let (real, side) = (&self.recipe, self.side);
        if self.plain == Some(self.role) {
            return vec![real.clone()];
        }
        let keys = self.plain.map_or(format!("side = \"{side}\""), |plain| format!("like = \"{plain}\""));
        let text = format!("extends = \"{}\"\n[role.{NAME_ONLY}]\ndealt = false\n{keys}", real.sources.id());
        let files = vec![SourceFile { path: format!("content/{NAME_ONLY}/pack.toml"), text }.into()];
        // Nobody wrote this layer, so it is not linted.
        let mut sources = Sources { is_saved: true, ..Sources::clone(&real.sources) };
        sources.layers.push(Layer { id: NAME_ONLY.into(), files });
        let standing_in = |role: Id| Recipe { stand_in: Some([self.role, role]), ..real.clone() };
        let named = Recipe { sources: sources.into(), ..standing_in(NAME_ONLY.into()) };
        [real.clone(), named].into_iter().chain(self.plain.map(standing_in)).collect()
    }
}

/// The role of the same side that has no power beyond its side's. Of several, it is the one that the list has most of.
fn plain_role(rules: &Rules, role: RoleIx, slots: &[RoleSlot]) -> Result<Option<RoleIx>> {
    let (content, side) = (&rules.content, rules.content.side_of(role));
    match side.plain {
        Some(Plain::Role(plain)) => return Ok(Some(plain)),
        Some(Plain::MadeUp) => return Ok(None),
        None => {}
    }
    let members = || content.declared_roles().filter(|(_, it)| it.side == content.roles[role].side);
    let is_the_sides = |ix: &ActionIx| {
        let action = &content.actions[*ix];
        let all_have_it =
            || members().count() > 1 && members().all(|(it, _)| content.action_of(it, &action.id()).is_some());
        !action.is_a_power() || (side.meets && action.is_a_teams()) || all_have_it()
    };
    let plains =
        members().filter(|(ix, it)| it.seems == *ix && it.deal.is_none() && it.actions.iter().all(is_the_sides));
    let scripts = || rules.sources.layers.iter().flat_map(Layer::rhai).filter(|it| it.folder == Some("roles"));
    let plains = plains.filter(|(_, role)| side.meets || scripts().all(|it| it.stem != role.id().as_str()));
    let seats = |ix: RoleIx| slots.iter().filter(|slot| *slot.roles == [ix]).count();
    let plain = plains.max_by_key(|(ix, it)| (seats(*ix), it.model.is_none(), it.knows.is_empty(), !usize::from(*ix)));
    let (side_id, side_name, name) = (side.id(), names(side), names(&content.roles[role]));
    plain.map(|(ix, _)| Some(ix)).filter(|_| (side.meets || members().count() > 1) && content.evidence.is_deduction).ok_or_else(|| {
        Error::input(match content.evidence.is_deduction {
            true => msg!(
                "there is no plain role on the side {side_name} to compare {name} with. Add one that has no power, name one with `plain = \"ROLE\"` under [side.{side_id}], or write `plain = true` there to have one made up.",
                "en el bando {side_name} no hay un rol sin poderes con el que comparar a {name}. Añade uno, indica cuál es con `plain = \"ROL\"` en [side.{side_id}], o escribe ahí `plain = true` para que se invente uno.",
                side_name = side_name,
                name = name
            ),
            false => msg!(
                "this game deals no hidden roles, so it has no plain role to compare {name} with. Measure a change with `moonrule sim PACK --set KEY=VALUE --against PACK`.",
                "este juego no reparte roles ocultos, así que no hay un rol sin poderes con el que comparar a {name}. Mide un cambio con `moonrule simular PAQUETE --set CLAVE=VALOR --against PAQUETE`.",
                name = name
            ),
        })
    })
}

fn no_seat(content: &Content, role: RoleIx) -> Error {
    Error::input(msg!(
        "the role list has no seat on the side {side} for {role} to take. Give one that has, with --roles, --mode or --players.",
        "la lista de roles no tiene ningún asiento del bando {side} que pueda ocupar {role}. Indica una que lo tenga, con --roles, --mode o --players.",
        side = names(content.side_of(role)),
        role = names(&content.roles[role])
    ))
}

fn names(entry: &impl Labelled) -> Text {
    Text::each(|lang: Lang| entry.name(lang).to_owned())
}
