//! `add`: a new role, put together from a ready-made part.

use super::add::{id_for_new, write_scenario};
use super::{NewFiles, advice, example, name_for};
use crate::Output;
use engine::script::Rules;
use pack::state::{SideIx, Value};
use pack::{Category, Content, Id, Labelled, Lang, Library, Result, Text, msg, spelling};
use table::play::PackCache;

pub struct NewRole {
    pub name: String,
    pub side: SideIx,
    pub gift: Gift,
    /// What its card says. If that is empty, it is described from its gift.
    pub about: String,
}

pub enum Gift {
    Power(Power),
    /// The property that weighs its vote, and its value.
    Votes(Id, i64),
}

pub struct Power {
    /// Its position among the pack's parts.
    pub part: usize,
    /// Those that were answered.
    pub settings: Vec<(Id, Value)>,
    /// One of [`targets`] and one of [`rounds`].
    pub whom: Line,
    pub rounds: Line,
    pub frequency: Frequency,
}

/// The line of TOML that an answer stands for. With none, the part's own way holds.
type Line = Option<&'static str>;

pub const FIRST_ROUND_ONLY: Line = Some("until-round = 1");

/// Whom a power can be aimed at, the usual answer first.
pub fn targets() -> [(Text, Line); 4] {
    [
        (msg!("Another player", "A otro jugador"), None),
        (msg!("Anyone alive, themself too", "A cualquiera con vida, incluso a sí mismo"), Some("target = \"living\"")),
        (msg!("One of their two neighbours", "A uno de sus dos vecinos"), Some("target = \"neighbour\"")),
        (msg!("Only themself", "Solo a sí mismo"), Some("target = \"self\"")),
    ]
}

/// When a power can be used, the usual answer first.
pub fn rounds(is_by_day: bool) -> [(Text, Line); 5] {
    let (time, [one, second, first, several]) = match is_by_day {
        true => ("day", ["día", "del segundo día", "el primer día", "Los días"]),
        false => ("night", ["noche", "de la segunda noche", "la primera noche", "Las noches"]),
    };
    [
        (msg!("Any {time}", "Cualquier {one}"), None),
        (msg!("From the second {time} on", "A partir {second}"), Some("from-round = 2")),
        (msg!("Only the first {time}", "Solo {first}"), FIRST_ROUND_ONLY),
        (msg!("Odd {time}s", "{several} impares"), Some("only-rounds = \"odd\"")),
        (msg!("Even {time}s", "{several} pares"), Some("only-rounds = \"even\"")),
    ]
}

#[derive(Clone, Copy, PartialEq)]
pub enum Frequency {
    Unlimited,
    Times(i64),
    /// It rests for a round after each use.
    Resting,
}

pub fn add_role(library: &Library, rules: &Rules, role: &NewRole, lang: Lang) -> Result<Output> {
    let (pack, content) = (rules.sources.id(), &rules.content);
    let id = id_for_new(content, Category::Role, &role.name)?;
    let mut draft = NewFiles::new(library);
    draft.create(&format!("content/{pack}/roles/{id}.toml"), &role.as_toml(pack, content, lang))?;
    let lines = example::showing(&PackCache::frozen(library.clone()), pack, Category::Role, &id, &id)?;
    write_scenario(&mut draft, pack, &id, &lines, lang)?;
    let advice = advice::trying_out(library, pack, &id)?;
    Ok(draft.keep(vec![advice], lang))
}

impl NewRole {
    fn as_toml(&self, pack: &str, content: &Content, lang: Lang) -> String {
        let side = &content.sides[self.side];
        let mut lines = vec![format!("name = {}", name_for(&self.name))];
        let about = match self.gift {
            Gift::Votes(_, votes) if self.about.is_empty() => {
                msg!("Their vote counts as {votes}.", "Su voto vale por {votes}.").get(lang).to_owned()
            }
            _ => self.about.clone(),
        };
        lines.extend((!about.is_empty()).then(|| format!("about = {}", toml::Value::from(about))));
        let icon = msg!(
            "For an emoji of its own, take out the first `#`.",
            "Para darle un emoji propio, quita el primer `#`."
        );
        lines.extend([format!("# icon = \"🎭\"  # {}", icon.get(lang)), format!("side = \"{}\"", side.id())]);
        if let Some(starter) = side.starter.map(|role| &content.roles[role]) {
            let name = starter.name(lang);
            let note = msg!("It also has all that this role has: {name}.", "Tiene además todo lo de este rol: {name}.");
            lines.push(format!("like = \"{}\"  # {}", starter.id(), one_line(note.get(lang))));
        }
        let note = msg!(
            "`moonrule list {pack}` shows the other parts and their settings.",
            "`moonrule listar {pack}` muestra las demás piezas y sus ajustes."
        );
        match &self.gift {
            Gift::Power(power) => {
                lines.extend([format!("\n# {}", note.get(lang))].into_iter().chain(power.as_toml(content, lang)))
            }
            Gift::Votes(property, votes) => {
                lines.push(format!("{property} = {votes}"));
                lines.extend(needed_numbers(content, self.side).filter(|_| side.starter.is_none()));
            }
        }
        lines.join("\n") + "\n"
    }
}

/// A line for each number that every role of the pack sets, with the value of the side's first. A part brings its own.
fn needed_numbers(content: &Content, side: SideIx) -> impl Iterator<Item = String> {
    let model = content.declared_roles().find(|(_, role)| role.side == side).map(|(ix, _)| ix);
    let needed = content
        .properties
        .iter()
        .filter(|it| content.declared_roles().all(|(role, _)| *it.for_role(role) != it.default));
    needed.filter_map(move |it| Some(format!("{} = {}", it.id(), it.for_role(model?).as_int()?)))
}

impl Power {
    fn as_toml(&self, content: &Content, lang: Lang) -> Vec<String> {
        let part = &content.parts[self.part];
        let verb = super::id_for(part.verb.get(lang)).unwrap_or_else(|_| spelling::fold(&part.id()));
        let mut lines = vec![format!("[action.{verb}]"), format!("does = \"{}\"", part.id())];
        for (id, value) in &self.settings {
            let value = match value {
                Value::Bool(flag) => toml::Value::from(*flag),
                Value::Int(number) => (*number).into(),
                other => other.as_str().unwrap_or_default().into(),
            };
            let prompt = part.settings.iter().find(|it| it.label.id == *id).map_or("", |it| it.prompt.get(lang));
            lines.push(format!("{id} = {value}  # {}", one_line(prompt)));
        }
        lines.extend(self.whom.into_iter().chain(self.rounds).map(String::from));
        match self.frequency {
            Frequency::Unlimited => {}
            Frequency::Times(uses) => lines.push(format!("uses = {uses}")),
            Frequency::Resting => lines.push("cooldown = 2".into()),
        }
        // With a limit, its player picks the nights.
        if part.is_automatic && self.frequency != Frequency::Unlimited {
            lines.push("automatic = false".into());
        }
        lines
    }
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
