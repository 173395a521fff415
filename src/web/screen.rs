//! What one browser is shown, built from its seat's view and from what is public.

use super::room::{Member, Millis, Pass, Phone, Play, Token};
use super::sharing::turn_bounds;
use super::table::{Table, Visitor};
use crate::base::{Lang, Result, join};
use crate::game::{Game, Named, Setup, Told, ToldKind, View};
use crate::pack::{Action, Atom, Category, Content, GameOption, Labelled, RoleSlot, Type, Waits};
use crate::state::{SeatId, Value};
use crate::term::out;
use crate::world::Eye;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Screen<'a> {
    organiser: bool,
    members: Vec<MemberScreen<'a>>,
    /// The role list, which everyone may know.
    slots: Vec<SlotScreen>,
    lobby: Option<Lobby<'a>>,
    game: Option<GameScreen<'a>>,
}

#[derive(Serialize)]
struct MemberScreen<'a> {
    name: &'a str,
    mine: bool,
    online: bool,
    bot: bool,
    open: bool,
}

#[derive(Serialize)]
struct SlotScreen {
    id: String,
    name: String,
    count: usize,
    /// It stands for the seats that the list leaves over.
    fills: bool,
}

#[derive(Serialize)]
struct Lobby<'a> {
    pack: &'a str,
    packs: &'a [String],
    mode: Option<Named>,
    cast: bool,
    players: usize,
    custom_roles: bool,
    bots: &'a str,
    options: Vec<OptionScreen>,
    /// For the organiser alone, since it may quote the host's files.
    problem: Option<&'a str>,
}

#[derive(Serialize)]
struct OptionScreen {
    #[serde(flatten)]
    option: Named,
    value: serde_json::Value,
    /// The values to pick from, where they can be listed.
    choices: Vec<Named>,
    changed: bool,
}

#[derive(Serialize)]
struct GameScreen<'a> {
    phase: &'a Token,
    view: View,
    /// The member at each seat.
    holders: &'a [usize],
    cast: bool,
    briefing: bool,
    secret: bool,
    /// The phase ends by itself once its choices are made.
    ends_on_choice: bool,
    paused: bool,
    failed: bool,
    /// When the phase began and when it ends.
    clock: Option<[Millis; 2]>,
    /// Whether the phase waits for this browser to say that it is ready.
    awaited: bool,
    /// The seat numbers that said so. In a secret phase, only this browser's.
    ready: Vec<usize>,
    /// The seat's actions, by id.
    actions: BTreeMap<&'static str, Shape>,
    /// The action behind the chat box.
    talk: Option<&'static str>,
    /// Where the seat's talk goes, if not to everyone.
    channels: Vec<String>,
    phone: Option<PhoneScreen>,
}

#[derive(Serialize)]
struct Shape {
    /// How many arguments it has.
    args: usize,
    /// Whether it needs a text.
    writes: bool,
    /// It has as many questions as its answers lead to, whatever `args` says.
    open: bool,
}

#[derive(Serialize)]
struct PhoneScreen {
    seats: Vec<usize>,
    /// The seat numbers that it has yet to go to, its holder first.
    queue: Vec<usize>,
    /// In a secret turn: when it began, when it may end and when it must.
    turn: Option<[Millis; 3]>,
}

impl Table {
    /// Whose eyes a browser sees the game through.
    pub(super) fn eye(&self, visitor: &Visitor) -> Result<Eye> {
        let is_shared = self.room.play()?.phone(visitor.device.as_ref()).is_some();
        let seat = self.seat_shown(visitor.device.as_ref())?;
        let is_put_down = is_shared && self.session.game()?.is_over();
        Ok(seat.filter(|_| !is_put_down).map_or(Eye::Public, Eye::Seat))
    }

    /// Whose story a browser is told. Once the game is over, those who took part get all of it.
    pub(super) fn ear(&self, visitor: &Visitor) -> Result<Eye> {
        let took_part = visitor.is_organiser || !self.room.seats_of(visitor.device.as_ref()).is_empty();
        if took_part && self.session.game()?.is_over() { Ok(Eye::All) } else { self.eye(visitor) }
    }

    /// The story from a mark in the log. The whole of it has the secret choices too.
    pub(super) fn story(&self, eye: Eye, mark: usize, lang: Lang) -> Result<Vec<Told>> {
        let mut story = self.session.game()?.story(eye, mark, lang);
        for deed in self.room.play()?.deeds.iter().rev().filter(|_| eye == Eye::All && mark == 0) {
            let text = lang.pick(&deed.en, &deed.es).clone();
            story.insert(
                deed.after.min(story.len()),
                Told { kind: ToldKind::Event, id: "", text, secret: true, heard_by: None },
            );
        }
        story.retain(|told| told.kind != ToldKind::Print);
        Ok(story)
    }

    pub(super) fn screen(&self, visitor: &Visitor, online: impl Fn(&Member) -> bool) -> Result<Screen<'_>> {
        let members = self.room.members.iter().map(|member| MemberScreen {
            name: &member.name,
            mine: member.is_on(visitor.device.as_ref()),
            online: online(member),
            bot: member.bot,
            open: member.is_open(),
        });
        let (content, setup) = (&self.session.stage().rules()?.content, self.session.stage().setup().ok());
        let listed = self.session.game().map_or(&self.preview.slots[..], |game| &game.deal().slots);
        let mut slots = list_slots(listed, content, visitor.lang);
        let fill = setup.and_then(|setup| setup.mode().ok()??.fill.as_ref());
        if let Some(fill) = fill.filter(|_| (1..self.preview.players).contains(&listed.len())) {
            let count = self.preview.players - listed.len();
            slots.push(SlotScreen { count, fills: true, ..name_slot(fill, content, visitor.lang) });
        }
        Ok(Screen {
            organiser: visitor.is_organiser,
            members: members.collect(),
            slots,
            lobby: setup.map(|setup| self.lobby(setup, visitor)).transpose()?,
            game: self.room.play.as_ref().map(|play| self.game_screen(play, visitor)).transpose()?,
        })
    }

    fn lobby(&self, setup: &Setup, visitor: &Visitor) -> Result<Lobby<'_>> {
        let (settings, content, mode, lang) = (&self.room.settings, &setup.rules.content, setup.mode()?, visitor.lang);
        let option = |option: &GameOption| {
            let set = mode.into_iter().flat_map(|mode| &mode.set).chain(&setup.options);
            let value = set.rev().find(|(id, _)| *id == option.id()).map_or(&option.default, |(_, value)| value);
            OptionScreen {
                option: Named::of(&option.label, lang),
                value: plain(value),
                choices: choices(&option.ty, content, lang),
                changed: *value != option.default,
            }
        };
        Ok(Lobby {
            pack: &settings.pack,
            packs: &self.preview.packs,
            mode: mode.map(|mode| Named::of(&mode.label, lang)),
            cast: setup.has_cast(),
            players: self.preview.players,
            custom_roles: settings.roles.is_some(),
            bots: &settings.bots,
            options: content.options.iter().map(option).collect(),
            problem: self.preview.problem.as_ref().filter(|_| visitor.is_organiser).map(|problem| problem.get(lang)),
        })
    }

    fn game_screen<'a>(&'a self, play: &'a Play, visitor: &Visitor) -> Result<GameScreen<'a>> {
        let (game, eye, wait) = (self.session.game()?, self.eye(visitor)?, &play.wait);
        let (own, briefing) = (self.room.seats_of(visitor.device.as_ref()), wait.opening.is_none());
        let (secret, content) = (game.phase().secret && !briefing, game.content());
        let actions =
            if let Eye::Seat(seat) = eye { &content.roles[game.state().seat(seat).role].actions[..] } else { &[] };
        let shape = |action: &Action| {
            let writes = action.takes_text() || action.testify.is_some();
            (action.id().as_str(), Shape { args: action.args.len(), writes, open: action.takes_report() })
        };
        let is_talk =
            |action: &&Action| action.instant && action.optional && action.takes_text() && action.args.len() == 1;
        let ready = wait.ready.iter().map(|&seat| SeatId::new(seat)).filter(|&seat| !secret || own.contains(seat));
        let talk = content.actions.iter().filter(|action| action.owner.is_none()).find(is_talk);
        // A script that fails on one seat's menu leaves that browser with the public view.
        let view = game.view(eye, visitor.lang).inspect_err(|error| out::error(error, self.session.lang));
        let failed = play.failed || view.is_err();
        Ok(GameScreen {
            phase: &wait.token,
            view: view.or_else(|_| game.view(Eye::Public, visitor.lang))?,
            holders: &play.holders,
            cast: play.is_cast,
            briefing: briefing && !game.is_over(),
            secret,
            ends_on_choice: game.phase().waits == Waits::Choices,
            paused: play.paused && !game.is_over(),
            failed,
            clock: wait.ends.filter(|_| !play.is_passing() && !game.is_over()).map(|ends| [wait.began, ends]),
            awaited: !(own & self.awaited()).is_empty(),
            ready: ready.map(SeatId::number).collect(),
            actions: actions.iter().map(|&ix| shape(&content.actions[ix])).collect(),
            talk: talk.map(|action| action.id().as_str()),
            channels: talk.map(|action| channels(game, eye, action, visitor.lang)).unwrap_or_default(),
            phone: play
                .phone(visitor.device.as_ref())
                .filter(|_| !game.is_over())
                .map(|phone| self.phone_screen(phone, game)),
        })
    }

    fn phone_screen(&self, phone: &Phone, game: &Game) -> PhoneScreen {
        let [least, most] = turn_bounds(game);
        let timed = phone.look.filter(|_| phone.pass == Pass::Secret && !phone.queue.is_empty());
        PhoneScreen {
            seats: self.room.seats_of(Some(&phone.device)).iter().map(SeatId::number).collect(),
            queue: phone.queue.iter().map(|seat| seat + 1).collect(),
            turn: timed.map(|(_, since)| [0, least, most].map(|length| since.saturating_add(length))),
        }
    }
}

/// The words that a seat holds, and sees, in the properties that let it talk. A default is not worth showing.
fn channels(game: &Game, eye: Eye, talk: &Action, lang: Lang) -> Vec<String> {
    let (sight, content) = (game.sight(eye), game.content());
    let label = |atom: &Atom| {
        let (&Atom::Property(ix), Eye::Seat(seat)) = (atom, eye) else { return None };
        let (property, value) = (&content.properties[ix], sight.get(ix, seat));
        let word = value.as_str().filter(|word| !word.is_empty() && value != property.default)?;
        Some(format!("{}: {}", property.name(lang), sight.words(lang).name(Category::Side, word)))
    };
    talk.who.words.iter().flat_map(|word| &word.atoms).filter_map(|(_, atom)| label(atom)).collect()
}

fn list_slots(slots: &[RoleSlot], content: &Content, lang: Lang) -> Vec<SlotScreen> {
    let mut listed: Vec<SlotScreen> = Vec::new();
    for slot in slots {
        match listed.iter_mut().find(|listed| listed.id == slot.text) {
            Some(listed) => listed.count += 1,
            None => listed.push(name_slot(slot, content, lang)),
        }
    }
    listed
}

fn name_slot(slot: &RoleSlot, content: &Content, lang: Lang) -> SlotScreen {
    SlotScreen { id: slot.text.clone(), name: slot.name(content, lang), count: 1, fills: false }
}

/// An option's value as its form field holds it.
fn plain(value: &Value) -> serde_json::Value {
    match value {
        Value::Bool(value) => (*value).into(),
        Value::Int(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::Map(map) => join(map.iter().map(|(key, item)| format!("{key}={}", plain(item)))).into(),
        other => {
            join(other.items().iter().map(|item| item.as_str().map_or_else(|| plain(item).to_string(), str::to_owned)))
                .into()
        }
    }
}

fn choices(ty: &Type, content: &Content, lang: Lang) -> Vec<Named> {
    let word = |id: &crate::base::Id| match content.catalog.get(Category::Word, id) {
        Some(label) => Named::of(label, lang),
        None => Named { id: id.as_str(), name: id.to_string(), about: String::new() },
    };
    match ty {
        Type::OneOf(words) => words.iter().map(word).collect(),
        Type::Entry(category) => content.catalog.labels(*category).map(|label| Named::of(label, lang)).collect(),
        _ => Vec::new(),
    }
}
