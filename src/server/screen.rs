//! What one browser is shown, built from its seat's view and from what is public.

use super::ahead::Opening;
use super::hosted::{HostedRoom, Visitor};
use super::lobby::LobbyScreen;
use engine::game::{Offer, View};
use engine::world::Eye;
use pack::state::{SeatId, SeatSet};
use pack::{Action, ArgKind, Category, Content, Labelled, Lang, Result, Role, RoleSlot, Waits};
use serde::Serialize;
use std::collections::BTreeMap;
use table::room::{Chooser, Millis, Play, Sender, Token};

#[derive(Serialize)]
pub struct Screen<'a> {
    organiser: bool,
    members: Vec<MemberScreen<'a>>,
    /// The role list, as far as this browser may know it.
    slots: Vec<SlotScreen>,
    /// How many of its cards are dealt to nobody.
    spare: usize,
    /// If the list is drawn from several, each of them in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lists: Vec<String>,
    lobby: Option<LobbyScreen<'a>>,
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
struct GameScreen<'a> {
    /// Tells this game from the room's others.
    id: &'a Token,
    phase: &'a Token,
    /// The phase and its round as the whole table knows them. Every phone signals when it changes.
    cue: String,
    view: View,
    /// The member at each seat.
    holders: &'a [usize],
    cast: bool,
    briefing: bool,
    /// This browser is the referee's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    referee: bool,
    /// Tells a player that the organiser opened their seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_seat: Option<String>,
    secret: bool,
    /// The phase is the one that a secret phase leads to, whatever has come between.
    morning: bool,
    /// The phase ends by itself once its choices are made.
    ends_on_choice: bool,
    shows_pass: bool,
    paused: bool,
    failed: bool,
    /// When the phase began and when it ends.
    clock: Option<[Millis; 2]>,
    /// Whether a shared phone is going round. The clock stands still meanwhile, with `held` left on it.
    passing: bool,
    held: Option<Millis>,
    /// The seat numbers that everyone knows to have the turn: in a cast, or in an open interrupt.
    choosing: Vec<usize>,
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
    /// Who hears it besides.
    #[serde(skip_serializing_if = "Option::is_none")]
    overheard: Option<String>,
    phone: Option<PhoneScreen>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    spare_cards: Vec<serde_json::Value>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Shape {
    /// How many arguments it has.
    pub args: usize,
    /// Whether it needs a text.
    writes: bool,
    /// It has as many questions as its answers lead to, whatever `args` says.
    pub open: bool,
    /// To have it says something of the seat's role, and the table does not know that the seat is being asked.
    telling: bool,
}

#[derive(Serialize)]
struct PhoneScreen {
    seats: Vec<usize>,
    /// The seat numbers that it has yet to go to, its holder first.
    queue: Vec<usize>,
    /// In a secret turn: when it began, when it may end and when it must.
    turn: Option<[Millis; 3]>,
    /// The same for any turn of this round, counted from its beginning.
    turn_shape: Option<[Millis; 3]>,
}

impl Screen<'_> {
    pub(super) fn offers(&mut self) -> Option<&mut Vec<Offer>> {
        self.game.as_mut().map(|game| &mut game.view.offers)
    }

    pub(super) fn is_shared(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.phone.is_some())
    }

    /// Those of its offers that have more than one question.
    pub(super) fn openings(&self) -> Vec<Opening> {
        let Some(GameScreen { id, phase, view, actions, briefing: false, .. }) = &self.game else { return Vec::new() };
        let opening = |offer: &Offer| {
            let shape = *actions.get(offer.action.id).filter(|shape| shape.open || shape.args > 1)?;
            // Talk is on offer in phase after phase. A report has many questions, which change only with the round.
            let time = if offer.talk { view.round.to_string() } else { phase.0.clone() };
            let occasion = format!("{} {:?} {time}", id.0, view.me);
            Some(Opening { action: offer.action.id, shape, first: offer.first.clone()?, occasion })
        };
        view.offers.iter().filter_map(opening).collect()
    }
}

impl HostedRoom {
    /// Whose eyes a browser sees the game through.
    fn eye(&self, visitor: &Visitor) -> Result<Eye> {
        if let Some(eye) = visitor.copy_for.or(matches!(self.sender(visitor), Sender::Referee).then_some(Eye::All)) {
            return Ok(eye);
        }
        let is_put_down = self.room.play()?.device(visitor.device.as_ref()).is_some() && self.room.is_over();
        Ok(self.room.seat_shown(visitor.device.as_ref())?.filter(|_| !is_put_down).map_or(Eye::Public, Eye::Seat))
    }

    /// Whose menu goes with that.
    pub(super) fn chooser(&self, visitor: &Visitor) -> Option<Chooser> {
        match self.eye(visitor).ok()? {
            Eye::Seat(seat) => Some(seat.into()),
            eye => (eye == Eye::All).then_some(Chooser::Referee),
        }
    }

    /// Whose story a browser is told. Once the game is over, those who took part get all of it.
    pub(super) fn ear(&self, visitor: &Visitor) -> Result<Eye> {
        let took_part = visitor.is_organiser || !self.room.seats_of(visitor.device.as_ref()).is_empty();
        if took_part && self.room.is_over() { Ok(Eye::All) } else { self.eye(visitor) }
    }

    pub(super) fn screen(&self, visitor: &Visitor, online: &[Token]) -> Result<Screen<'_>> {
        let members = self.room.members().iter().map(|member| MemberScreen {
            name: &member.name,
            mine: member.is_on(visitor.device.as_ref()),
            online: member.is_among(online),
            bot: member.bot,
            open: self.room.is_open_to(visitor.device.as_ref(), member),
        });
        let (content, setup) = (self.room.content()?, self.room.lobby().ok());
        let planned = self.planned_list(visitor);
        let (listed, fill) = (&self.room.role_list().unwrap_or_else(|_| planned.slots.clone()), planned.fill.as_ref());
        let left_over = (self.preview.players + self.preview.spare).saturating_sub(listed.len());
        let fill = fill.filter(|_| !listed.is_empty() && left_over > 0).map(|fill| ((fill, left_over), true));
        let slots = RoleSlot::counted(listed).map(|slot| (slot, false)).chain(fill).map(|((slot, count), fills)| {
            SlotScreen { id: slot.text.clone(), name: slot.name(content, visitor.lang), count, fills }
        });
        let lists = if visitor.is_organiser { &self.preview.lists } else { &self.preview.public_lists };
        let lists = lists.iter().map(|it| RoleSlot::describe(it, content, visitor.lang));
        Ok(Screen {
            organiser: visitor.is_organiser,
            members: members.collect(),
            slots: slots.collect(),
            spare: self.room.spare_cards().unwrap_or(self.preview.spare),
            lists: self.room.possible_lists(visitor.lang).unwrap_or_else(|_| lists.collect()),
            lobby: setup.map(|setup| self.lobby_screen(setup, visitor)).transpose()?,
            game: self.room.play().ok().map(|play| self.game_screen(play, visitor)).transpose()?,
        })
    }

    fn game_screen<'a>(&'a self, play: &'a Play, visitor: &Visitor) -> Result<GameScreen<'a>> {
        let (room, device, lang, wait) = (&self.room, visitor.device.as_ref(), visitor.lang, &play.wait);
        let (content, own, is_on) = (room.content()?, room.seats_of(device), !room.is_over());
        let (eye, (phase, is_left_out)) = (self.eye(visitor)?, room.phase_for(self.eye(visitor)?)?);
        let secret = phase.secret && !room.is_briefing();
        // A script that fails on one seat's menu leaves that browser with the public view.
        let view = room.view(eye, lang).inspect_err(|error| self.complain(error));
        let (failed, view) = (play.failed || view.is_err(), view.or_else(|_| room.view(Eye::Public, lang))?);
        let actions = self.chooser(visitor).map(|chooser| room.actions_of(chooser)).transpose()?.unwrap_or_default();
        let shape = |action: &Action| {
            let writes = action.takes_text() || action.testify.is_some();
            let open = action.takes_report() || action.args.iter().any(|arg| matches!(arg.kind, ArgKind::Team(..)));
            let lacks_it = |role: &Role| role.actions.iter().all(|&own| content.actions[own].id() != action.id());
            let is_special = action.owner.is_some() && content.declared_roles().any(|(_, role)| lacks_it(role));
            let telling = is_special && (is_left_out || !room.is_urgent());
            (action.id().as_str(), Shape { args: action.args.len(), writes, open, telling })
        };
        let is_passing = play.is_passing() && is_on && !is_left_out;
        let seats: Vec<usize> = own.iter().map(SeatId::number).collect();
        let phone = play.device(device);
        let phone = (is_on && (phone.is_some() || play.is_covered(device))).then(|| PhoneScreen {
            queue: phone.map_or(seats.clone(), |phone| phone.queue.iter().map(|seat| seat + 1).collect()),
            turn: phone.and_then(|phone| room.turn(phone)),
            turn_shape: phone.and_then(|phone| room.turn_shape(phone)),
            seats,
        });
        let choosing =
            room.called().filter(|_| !is_left_out).map_or(room.choosing_in_cast().unwrap_or_default(), SeatSet::from);
        let chat = view.offers.iter().find(|offer| offer.chat);
        let any_chat = || content.actions.iter().find(|action| action.presentation.is_chat).map(|it| it.id().as_str());
        Ok(GameScreen {
            id: &play.id,
            phase: &wait.token,
            cue: room.title(Lang::En)?,
            shows_pass: phase.shows_pass,
            passing: is_passing,
            held: room.time_left().filter(|_| is_passing),
            choosing: choosing.iter().map(SeatId::number).collect(),
            holders: &play.holders,
            cast: play.is_cast,
            briefing: room.is_briefing() && is_on,
            referee: eye == Eye::All,
            lost_seat: room.lost_seat(device).map(|text| text.get(lang).to_owned()),
            secret,
            morning: room.is_morning(),
            ends_on_choice: phase.waits == Waits::Choices,
            paused: play.paused && is_on,
            failed,
            clock: wait.ends.filter(|_| !play.is_passing() && is_on && !is_left_out).map(|ends| [wait.began, ends]),
            awaited: !(own & (room.awaited() | room.watchers())).is_empty() && !is_left_out,
            ready: room
                .ready_seats()
                .filter(|seat| !(secret || is_left_out) || own.contains(seat))
                .iter()
                .map(SeatId::number)
                .collect(),
            actions: actions.into_iter().map(shape).collect(),
            talk: chat.map(|offer| offer.action.id).or_else(any_chat),
            channels: chat.and_then(|offer| name_channel(offer, content, lang)).into_iter().collect(),
            overheard: chat.and_then(|offer| name_overhearers(offer, &view, content)),
            phone,
            spare_cards: super::ending::spare_cards(room, lang)?,
            view,
        })
    }
}

/// "Also heard by: any Medium".
fn name_overhearers(chat: &Offer, view: &View, content: &Content) -> Option<String> {
    let property = content.properties[content.actions.get(chat.action.id)?.presentation.overheard?].id();
    let own = view.seats.iter().find(|seat| Some(seat.number) == view.me)?;
    own.facts.iter().find(|fact| property == fact.id).map(|fact| fact.text.clone())
}

/// "Chat: the dead". The usual channel is not worth naming.
fn name_channel(chat: &Offer, content: &Content, lang: Lang) -> Option<String> {
    let property = &content.properties[content.actions.get(chat.action.id)?.presentation.channel?];
    let word = chat.channel.as_deref().filter(|word| !word.is_empty() && property.default.as_str() != Some(word))?;
    Some(format!("{}: {}", property.name(lang), content.catalog.name(Category::Side, word, lang)))
}
