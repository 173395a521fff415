//! `add`: a new role, put together from a ready-made part.

use super::add::{id_for_new, write_scenario};
use super::{NewFiles, example, name_for};
use crate::Output;
use engine::script::Rules;
use pack::state::{SideIx, Value};
use pack::{Category, Content, Id, Labelled, Lang, Library, Result, Text, msg, spelling};
use table::play::PackCache;

pub struct NewRole {
    pub name: String,
    pub side: SideIx,
    pub power: Power,
}

pub struct Power {
    /// Its position among the pack's parts.
    pub part: usize,
    /// Those that were answered.
    pub settings: Vec<(Id, Value)>,
    /// One of [`targets`] and one of [`nights`].
    pub whom: Line,
    pub nights: Line,
    pub frequency: Frequency,
}

/// The line of TOML that an answer stands for. With none, the part's own way holds.
type Line = Option<&'static str>;

pub const FIRST_NIGHT_ONLY: Line = Some("until-round = 1");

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
pub fn nights() -> [(Text, Line); 5] {
    [
        (msg!("Any night", "Cualquier noche"), None),
        (msg!("From the second night on", "A partir de la segunda noche"), Some("from-round = 2")),
        (msg!("Only the first night", "Solo la primera noche"), FIRST_NIGHT_ONLY),
        (msg!("Odd nights", "Las noches impares"), Some("only-rounds = \"odd\"")),
        (msg!("Even nights", "Las noches pares"), Some("only-rounds = \"even\"")),
    ]
}

#[derive(Clone, Copy, PartialEq)]
pub enum Frequency {
    Unlimited,
    Times(i64),
    /// It rests for a night after each use.
    Resting,
}

pub fn add_role(library: &Library, rules: &Rules, role: &NewRole, lang: Lang) -> Result<Output> {
    let (pack, content) = (rules.sources.id(), &rules.content);
    let id = id_for_new(content, Category::Role, &role.name)?;
    let mut draft = NewFiles::new(library);
    draft.create(&format!("content/{pack}/roles/{id}.toml"), &role.as_toml(pack, content, lang))?;
    let lines = example::showing(&PackCache::frozen(library.clone()), pack, Category::Role, &id, &id)?;
    write_scenario(&mut draft, pack, &id, &lines, lang)?;
    let advice = msg!(
        "Now you can:\n  \
         moonrule test\n  \
         moonrule play {pack} --solo --role {id}\n  \
         moonrule sim {pack} --include {id}\n  \
         moonrule print {pack} --include {id} --out cards.html",
        "Ahora puedes:\n  \
         moonrule probar\n  \
         moonrule jugar {pack} --solo --role {id}\n  \
         moonrule simular {pack} --include {id}\n  \
         moonrule imprimir {pack} --include {id} --out cartas.html",
    );
    Ok(draft.keep(vec![advice], lang))
}

impl NewRole {
    fn as_toml(&self, pack: &str, content: &Content, lang: Lang) -> String {
        let side = &content.sides[self.side];
        let mut lines = vec![format!("name = {}", name_for(&self.name)), format!("side = \"{}\"", side.id())];
        if let Some(starter) = side.starter.map(|role| &content.roles[role]) {
            let name = starter.name(lang);
            let note = msg!("It also has all that this role has: {name}.", "Tiene además todo lo de este rol: {name}.");
            lines.push(format!("like = \"{}\"  # {}", starter.id(), one_line(note.get(lang))));
        }
        let note = msg!(
            "`moonrule list {pack}` shows the other parts and their settings.",
            "`moonrule listar {pack}` muestra las demás piezas y sus ajustes."
        );
        lines.push(format!("\n# {}", note.get(lang)));
        lines.extend(self.power.as_toml(content, lang));
        lines.join("\n") + "\n"
    }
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
        lines.extend(self.whom.into_iter().chain(self.nights).map(String::from));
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
