//! What a room keeps besides the game. Saves hold these fields by name, and seats by index.

use crate::base::{Error, Lang, Result, msg};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Milliseconds of play. They stand still while the game is paused or no program runs it.
pub type Millis = u64;

/// 128 random bits, in hexadecimal. The default one is empty, and is no secret.
#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
pub struct Token(pub String);

impl Token {
    pub fn new() -> Result<Token> {
        Ok(Token(format!("{:016x}{:016x}", random_seed()?, random_seed()?)))
    }
}

/// A seed that nobody can guess.
pub fn random_seed() -> Result<u64> {
    getrandom::u64()
        .map_err(|cause| Error::input(msg!("no random numbers: {cause}", "no hay números al azar: {cause}")))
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

#[derive(Default, Serialize, Deserialize)]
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
    #[serde(rename = "kept")]
    pub(super) kept_clocks: BTreeMap<String, (i64, Millis)>,
    /// The ids of each seat's last few moves before this wait.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) earlier_ids: BTreeMap<usize, Vec<u64>>,
    /// Only those that are shared.
    #[serde(rename = "phones")]
    pub(super) devices: Vec<Device>,
    /// Devices that were shared and are left with one seat. Each stays covered until that player has looked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) covered: Vec<Token>,
    #[serde(rename = "deeds")]
    pub(super) secret_choices: Vec<SecretChoice>,
}

/// One wait for the players: an opening of a phase, or the look at their cards before the first.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Wait {
    /// None while they look at their cards. The number counts secret phases, so players get `token` instead.
    pub opening: Option<u64>,
    pub token: Token,
    pub(super) phase: String,
    pub(super) round: i64,
    pub began: Millis,
    pub ends: Option<Millis>,
    /// When it closes early, once everyone is ready.
    pub(super) closes: Option<Millis>,
    pub(super) bots_played: bool,
    /// In an exchange: when the bots speak next, and how often they have since a person did.
    pub(super) talk_at: Option<Millis>,
    pub(super) talks: usize,
    /// Whether a table with one device has been asked for the phase's choices.
    pub(super) is_polled: bool,
    /// The seats whose people said that they are ready.
    pub ready: BTreeSet<usize>,
    /// The ids of each seat's latest moves.
    #[serde(rename = "taken")]
    pub(super) move_ids: BTreeMap<usize, Vec<u64>>,
    /// How often each seat has taken each action.
    #[serde(rename = "made")]
    pub(super) move_counts: BTreeMap<usize, BTreeMap<String, usize>>,
}

/// A device that players share.
#[derive(Serialize, Deserialize)]
pub struct Device {
    #[serde(rename = "device")]
    pub token: Token,
    /// The seats that it has yet to be passed to.
    pub queue: VecDeque<usize>,
    #[serde(rename = "pass")]
    pub(super) errand: Errand,
    /// The wait that the queue was drawn up for.
    pub(super) wait: Token,
    /// The seat on its screen, and since when.
    pub look: Option<(usize, Millis)>,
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

/// A choice made in a secret phase, in words, for the story at the end.
#[derive(Serialize, Deserialize)]
pub struct SecretChoice {
    /// How many lines of the whole story come before it, not counting ballots.
    pub after: usize,
    pub en: String,
    pub es: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<(Lang, String)>,
}
