//! The lobby's part of a screen: the set-up, in names that people read.

use super::fairness::FairnessScreen;
use super::hosted::{HostedRoom, Visitor};
use engine::game::{Named, Setup, TURN_OPTIONS};
use pack::state::Value;
use pack::{Category, Content, GameOption, Id, Labelled, Lang, Mode, Result, RoleSlot, Text, Type, join};
use serde::Serialize;
use table::room::Listed;

/// What stands between the items of a list in a message.
const PUNCTUATION: [char; 5] = [':', ',', '.', '(', ')'];

#[derive(Serialize)]
pub struct LobbyScreen<'a> {
    pack: &'a str,
    /// The packs to choose from, and in the same order their names.
    packs: Vec<&'a str>,
    pack_names: Vec<&'a str>,
    mode: Option<Named>,
    cast: bool,
    players: usize,
    /// The bots that have been asked for. A game that needs more `players` is started with more.
    bot_count: usize,
    /// The table sizes that the mode has a list for.
    sizes: Vec<usize>,
    custom_roles: bool,
    /// The custom list follows the size of the table.
    follows: bool,
    /// The slot that seats beyond the list get, if the mode has a `fill`.
    fill: Option<&'a str>,
    /// For the organiser: otherwise, one that would suit them.
    filler: Option<&'a str>,
    /// For the organiser: if the list is drawn from several, the slots of each.
    drawn_from: Vec<Vec<&'a str>>,
    /// The names of this browser's players whom the organiser has removed.
    removed: Vec<&'a str>,
    bots: &'a str,
    /// Whether the organiser referees, in a game that has rulings.
    #[serde(skip_serializing_if = "Option::is_none")]
    referee: Option<bool>,
    options: Vec<OptionScreen>,
    /// The list can be dealt, whether or not anyone has joined.
    dealable: bool,
    /// These three are for the organiser alone, since they may quote the host's files or a secret list.
    problem: Option<String>,
    warning: Option<&'a str>,
    fairness: Option<FairnessScreen<'a>>,
}

#[derive(Serialize)]
pub struct OptionScreen {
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
    /// The table has set it, and not the mode.
    edited: bool,
    /// It is a length of time.
    clock: bool,
}

impl HostedRoom {
    /// The lobby's role list, as a browser may know it.
    pub(super) fn planned_list(&self, visitor: &Visitor) -> &Listed {
        if visitor.is_organiser { &self.preview.list } else { &self.preview.public_list }
    }

    pub(super) fn lobby_screen<'a>(&'a self, setup: &'a Setup, visitor: &Visitor) -> Result<LobbyScreen<'a>> {
        let (settings, content, lang) = (self.room.settings(), &setup.rules.content, visitor.lang);
        let problem = self.bad_edit.clone().or_else(|| self.preview.problem.as_ref().map(|it| self.with_names(it)));
        let (text, lists) =
            (|slot: &'a RoleSlot| &slot.text[..], self.preview.lists.iter().filter(|_| visitor.is_organiser));
        let removed = self.removed.iter().filter(|member| member.is_on(visitor.device.as_ref()));
        Ok(LobbyScreen {
            pack: &settings.pack,
            packs: self.packs.iter().map(|(id, _)| id.as_str()).collect(),
            pack_names: self.packs.iter().map(|(_, name)| name.get(lang)).collect(),
            mode: setup.mode()?.map(|mode| Named::of(&mode.label, lang)),
            cast: setup.has_cast(),
            players: self.preview.players,
            bot_count: self.room.bots_asked_for(),
            sizes: setup.mode()?.map(Mode::table_sizes).unwrap_or_default(),
            fill: self.planned_list(visitor).fill.as_ref().map(text),
            filler: self.preview.filler.as_ref().filter(|_| visitor.is_organiser).map(text),
            drawn_from: lists.map(|list| list.iter().map(text).collect()).collect(),
            removed: removed.map(|member| member.name.as_str()).collect(),
            dealable: self.preview.is_dealable,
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

    /// A message with a name in place of each `id` of the pack's, and of each slot that it lists.
    pub(super) fn with_names(&self, text: &Text) -> Text {
        let Ok(content) = self.room.content() else { return text.clone() };
        let categories = [Category::Role, Category::Group, Category::Mode, Category::Side, Category::Modifier];
        Text::each(|lang| {
            let name = |id: &str| {
                let name = categories.iter().find_map(|&it| content.catalog.get(it, id)).map_or(id, |it| it.name(lang));
                lang.pick(format!("“{name}”"), format!("«{name}»"))
            };
            let name_slot = |item: &str| {
                let id = item.trim_end_matches(PUNCTUATION).trim();
                let slot = RoleSlot::parse(id, content).ok().filter(|slot| slot.text == id);
                slot.map_or_else(|| item.to_owned(), |slot| item.replace(id, &slot.name(content, lang)))
            };
            let name_slots = |prose: &str| prose.split_inclusive(PUNCTUATION).map(name_slot).collect();
            let parts = text.get(lang).split('`').enumerate();
            parts.map(|(at, part)| if at % 2 == 1 { name(part) } else { name_slots(part) }).collect()
        })
    }
}

pub fn option_screen(option: &GameOption, setup: &Setup, lang: Lang) -> OptionScreen {
    let (value, content) = (setup.option_value(option), &setup.rules.content);
    let (min, max) = if let Type::Int { min, max } = option.ty { (min, max) } else { (i64::MIN, i64::MAX) };
    let mut clocks = content.phases.iter().flat_map(|phase| phase.seconds.into_iter().chain(phase.first_seconds));
    OptionScreen {
        option: Named::of(&option.label, lang),
        value: plain(value),
        choices: choices(&option.ty, content, lang),
        items: if let Type::List(of) = &option.ty { choices(of, content, lang) } else { Vec::new() },
        min: (min > i64::MIN).then_some(min),
        max: (max < i64::MAX).then_some(max),
        changed: *value != option.default,
        edited: setup.options.iter().any(|(id, _)| *id == option.id()),
        clock: clocks.any(|at| content.options[at].id() == option.id())
            || TURN_OPTIONS.iter().any(|(id, _)| option.id() == *id),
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
