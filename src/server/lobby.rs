//! The lobby's part of a screen: the set-up, in names that people read.

use super::fairness::FairnessScreen;
use super::hosted::{HostedRoom, Visitor};
use engine::game::{Named, Setup};
use pack::state::Value;
use pack::{Category, Content, GameOption, Id, Lang, Result, Text, Type, join};
use serde::Serialize;

#[derive(Serialize)]
pub struct LobbyScreen<'a> {
    pack: &'a str,
    /// The packs to choose from, and in the same order their names.
    packs: Vec<&'a str>,
    pack_names: Vec<&'a str>,
    mode: Option<Named>,
    cast: bool,
    players: usize,
    custom_roles: bool,
    /// The custom list follows the size of the table.
    follows: bool,
    bots: &'a str,
    /// Whether the organiser referees, in a game that has rulings.
    #[serde(skip_serializing_if = "Option::is_none")]
    referee: Option<bool>,
    options: Vec<OptionScreen>,
    /// These three are for the organiser alone, since they may quote the host's files or a secret list.
    problem: Option<String>,
    warning: Option<&'a str>,
    fairness: Option<FairnessScreen<'a>>,
}

#[derive(Serialize)]
struct OptionScreen {
    #[serde(flatten)]
    option: Named,
    value: serde_json::Value,
    /// The values to pick from, where they can be listed.
    choices: Vec<Named>,
    /// For a list, the items that it can hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    items: Vec<Named>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<i64>,
    changed: bool,
}

impl HostedRoom {
    pub(super) fn lobby_screen<'a>(&'a self, setup: &'a Setup, visitor: &Visitor) -> Result<LobbyScreen<'a>> {
        let (settings, content, lang) = (self.room.settings(), &setup.rules.content, visitor.lang);
        let problem = self.bad_edit.clone().or_else(|| self.preview.problem.as_ref().map(|it| self.with_names(it)));
        Ok(LobbyScreen {
            pack: &settings.pack,
            packs: self.packs.iter().map(|(id, _)| id.as_str()).collect(),
            pack_names: self.packs.iter().map(|(_, name)| name.get(lang)).collect(),
            mode: setup.mode()?.map(|mode| Named::of(&mode.label, lang)),
            cast: setup.has_cast(),
            players: self.preview.players,
            custom_roles: settings.roles.is_some(),
            follows: self.room.list_follows_table(),
            bots: &settings.bots,
            referee: content.actions.iter().any(|action| action.is_ruling).then_some(settings.referee),
            options: content.options.iter().map(|option| option_screen(option, setup, lang)).collect(),
            problem: problem.filter(|_| visitor.is_organiser).map(|problem| problem.get(lang).to_owned()),
            warning: self.preview.warning.as_ref().filter(|_| visitor.is_organiser).map(|warning| warning.get(lang)),
            fairness: self.fairness.screen(content, lang).filter(|_| visitor.is_organiser),
        })
    }

    /// A message with a name in place of each `id` of the pack's.
    pub(super) fn with_names(&self, text: &Text) -> Text {
        let Ok(content) = self.room.content() else { return text.clone() };
        let categories = [Category::Role, Category::Group, Category::Mode, Category::Side, Category::Modifier];
        Text::each(|lang| {
            let name = |id: &str| {
                let name = categories.iter().find_map(|&it| content.catalog.get(it, id)).map_or(id, |it| it.name(lang));
                lang.pick(format!("“{name}”"), format!("«{name}»"))
            };
            let parts = text.get(lang).split('`').enumerate();
            parts.map(|(at, part)| if at % 2 == 1 { name(part) } else { part.to_owned() }).collect()
        })
    }
}

fn option_screen(option: &GameOption, setup: &Setup, lang: Lang) -> OptionScreen {
    let (value, content) = (setup.option_value(option), &setup.rules.content);
    let (min, max) = if let Type::Int { min, max } = option.ty { (min, max) } else { (i64::MIN, i64::MAX) };
    OptionScreen {
        option: Named::of(&option.label, lang),
        value: plain(value),
        choices: choices(&option.ty, content, lang),
        items: if let Type::List(of) = &option.ty { choices(of, content, lang) } else { Vec::new() },
        min: (min > i64::MIN).then_some(min),
        max: (max < i64::MAX).then_some(max),
        changed: *value != option.default,
    }
}

/// An option's value as its form field holds it.
fn plain(value: &Value) -> serde_json::Value {
    match value {
        Value::Bool(value) => (*value).into(),
        Value::Int(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::Map(map) => join(map.iter().map(|(key, item)| format!("{key}={}", plain(item)))).into(),
        other => {
            join(other.items().iter().map(|it| it.as_str().map_or_else(|| plain(it).to_string(), Into::into))).into()
        }
    }
}

fn choices(ty: &Type, content: &Content, lang: Lang) -> Vec<Named> {
    let category = if let Type::Entry(category) = ty { *category } else { Category::Word };
    let named = |id: Id| match content.catalog.get(category, &id) {
        Some(label) => Named::of(label, lang),
        None => Named::bare(id),
    };
    ty.values(&content.catalog).iter().flatten().filter_map(Value::as_str).map(|id| named(id.into())).collect()
}
