//! What a room keeps besides the game. Saves hold these fields by name, and seats by index.

use pack::{Platform, Result};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A save's `extra`. A field may be added here or below with a default. Any other change needs a new format.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedRoom {
    pub members: Vec<Member>,
    pub settings: super::Settings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub list_size: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot_count: Option<usize>,
    pub play: Option<Play>,
    #[serde(flatten)]
    pub notes: serde_json::Map<String, serde_json::Value>,
}

impl SavedRoom {
    /// Whether all the seats and members that it refers to exist.
    pub fn fits(&self, seats: usize) -> bool {
        let Some(play) = &self.play else { return seats == 0 };
        let on_devices = play.devices.iter().flat_map(|it| it.queue.iter().copied().chain(it.look.map(|look| look.0)));
        (1..=seats).contains(&play.holders.len())
            && play.holders.iter().all(|&holder| holder < self.members.len())
            && on_devices.chain(play.wait.ready.iter().copied()).all(|seat| seat < seats)
    }
}

/// Milliseconds of play. They stand still while the game is paused or no program runs it.
pub type Millis = u64;

/// 128 random bits, in hexadecimal. The default one is empty, and is no secret.
#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
pub struct Token(pub String);

impl Token {
    pub fn new(platform: &dyn Platform) -> Result<Token> {
        Ok(Token(format!("{:016x}{:016x}", platform.random()?, platform.random()?)))
    }
}

impl PartialEq for Token {
    /// It takes as long however much of a guess is right.
    fn eq(&self, other: &Token) -> bool {
        constant_time_eq::constant_time_eq(self.0.as_bytes(), other.0.as_bytes())
    }
}

/// A player. With no device and no bot, their seat is open to whoever joins under their name.
#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    pub device: Option<Token>,
    pub bot: bool,
}

impl Member {
    pub fn is_on(&self, device: Option<&Token>) -> bool {
        device.is_some() && self.device.as_ref() == device
    }

    pub fn is_among(&self, devices: &[Token]) -> bool {
        self.device.as_ref().is_some_and(|device| devices.contains(device))
    }

    pub fn is_open(&self) -> bool {
        self.device.is_none() && !self.bot
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Play {
    /// Tells this game from the room's others.
    pub id: Token,
    /// The member at each seat. Seats that the rules add later have none.
    pub holders: Vec<usize>,
    /// Whether the mode seats its own characters, of which a person may play several in the open.
    pub is_cast: bool,
    pub time: Millis,
    pub paused: bool,
    /// It is paused because a script or the disk failed.
    pub failed: bool,
    pub wait: Wait,
    /// For each phase that keeps its clock: the round, and the time that was left.
    pub(crate) kept_clocks: BTreeMap<String, (i64, Millis)>,
    /// The ids of each seat's last few moves before this wait.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) earlier_ids: BTreeMap<usize, Vec<u64>>,
    /// Only those that are shared.
    pub(crate) devices: Vec<Device>,
    /// Devices that were shared and are left with one seat. Each stays covered until that player has looked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) covered: Vec<Token>,
    /// An interrupt came before the shared devices could go round with a secret phase's news.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) owes_news: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) handovers: Vec<Handover>,
}

/// A member's seats changed hands.
#[derive(Clone, Serialize, Deserialize)]
pub struct Handover {
    /// How long the game's log was.
    pub at: usize,
    pub name: String,
    pub kind: HandoverKind,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum HandoverKind {
    /// By the organiser. It has the device that lost them.
    Opened(Option<Token>),
    Taken,
    TakenByOrganiser,
}

/// One wait for the players: an opening of a phase, or the look at their cards before the first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Wait {
    /// None while they look at their cards. The number counts secret phases, so players get `token` instead.
    pub opening: Option<u64>,
    pub token: Token,
    pub(crate) phase: String,
    pub(crate) round: i64,
    pub began: Millis,
    pub ends: Option<Millis>,
    /// When it closes early, once everyone is ready.
    pub(crate) closes: Option<Millis>,
    pub(crate) bots_played: bool,
    /// In an exchange: when the bots speak next, and how often they have since a person did.
    pub(crate) talk_at: Option<Millis>,
    pub(crate) talks: usize,
    /// Whether a table with one device has been asked for the phase's choices.
    pub(crate) is_polled: bool,
    /// The seats whose people said that they are ready.
    pub ready: BTreeSet<usize>,
    /// The ids of each seat's latest moves.
    pub(crate) move_ids: BTreeMap<usize, Vec<u64>>,
    /// How often each seat has taken each action.
    pub(crate) move_counts: BTreeMap<usize, BTreeMap<String, usize>>,
}

/// A device that players share.
#[derive(Clone, Serialize, Deserialize)]
pub struct Device {
    pub token: Token,
    /// The seats that it has yet to be passed to.
    pub queue: VecDeque<usize>,
    pub(crate) errand: Errand,
    /// The wait that the queue was drawn up for.
    pub(crate) wait: Token,
    /// The seat on its screen, and since when.
    pub look: Option<(usize, Millis)>,
    /// It says itself when a player whose turn has run out is ready.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_awaited: bool,
}

/// What a shared device goes round for.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    /// To read the news, with no hurry. The phase is played afterwards.
    Read,
    /// To choose, with no hurry.
    Choose,
    /// To choose in a secret phase. Turns have a least and a most length, so that nobody stands out.
    Secret,
    /// In an open phase, for turns as long as those of a secret one.
    Even,
    /// For players who are known to have something to do, so that their turns have only a most length.
    Quick,
}
