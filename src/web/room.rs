//! What the host keeps besides the game: who sits where, the lobby's settings and the clock. All of it is saved.

use crate::base::{Error, Result, msg};
use crate::state::{SeatId, SeatSet};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::{fmt, net::SocketAddr};

/// Milliseconds of play. They stand still while the game is paused or the server is down.
pub type Millis = u64;

/// 128 random bits, in hexadecimal.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct Token(String);

impl Token {
    pub fn new() -> Result<Token> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)
            .map_err(|cause| Error::input(msg!("no random numbers: {cause}", "no hay números al azar: {cause}")))?;
        Ok(Token(format!("{:032x}", u128::from_le_bytes(bytes))))
    }
}

impl PartialEq for Token {
    /// It takes as long however much of a guess is right.
    fn eq(&self, other: &Token) -> bool {
        let difference = self.0.bytes().zip(other.0.bytes()).fold(0, |sum, (a, b)| std::hint::black_box(sum | (a ^ b)));
        self.0.len() == other.0.len() && difference == 0
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Room {
    pub organiser: Token,
    /// Where the server listens. Browsers keep their tokens by address, so a resumed game returns to it.
    pub address: Option<SocketAddr>,
    pub members: Vec<Member>,
    pub settings: Settings,
    /// None in the lobby.
    pub play: Option<Play>,
}

/// A player. With no device and no bot, their seat is open to whoever joins under their name.
#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    pub device: Option<Token>,
    pub bot: bool,
}

/// What the next game is set up from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Settings {
    pub pack: String,
    pub mode: Option<String>,
    /// The size that bots fill the table up to. With none, the smallest that the game allows.
    pub players: Option<usize>,
    pub roles: Option<String>,
    /// `KEY=VALUE` from the command line, which alone may reach into the content.
    pub set: Vec<String>,
    /// The organiser's choices, by option id.
    pub options: BTreeMap<String, String>,
    /// The bots' policies, as `--bots` takes them.
    pub bots: String,
    /// For the first game only.
    pub seed: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Play {
    /// Tells this game from the table's others.
    pub id: Token,
    /// The member at each seat. Seats that the rules add later are bots'.
    pub holders: Vec<usize>,
    /// Whether the mode has a fixed cast, of which a person may play several in the open.
    pub is_cast: bool,
    pub time: Millis,
    pub paused: bool,
    /// It is paused because a script or the disk failed.
    pub failed: bool,
    pub wait: Wait,
    /// For each phase that keeps its clock: the round, and the time that was left.
    pub kept: BTreeMap<String, (i64, Millis)>,
    pub phones: Vec<Phone>,
    pub deeds: Vec<Deed>,
}

/// One wait for the players: an opening of a phase, or the look at their cards before the first.
#[derive(Clone, Serialize, Deserialize)]
pub struct Wait {
    /// None while they look at their cards. The number counts secret phases, so browsers get `token` instead.
    pub opening: Option<u64>,
    pub token: Token,
    pub phase: String,
    pub round: i64,
    pub began: Millis,
    pub ends: Option<Millis>,
    /// When it closes early, once everyone is ready.
    pub closes: Option<Millis>,
    pub bots_played: bool,
    /// In an exchange: when the bots speak next, and how often they have since a person did.
    #[serde(default)]
    pub talk_at: Option<Millis>,
    #[serde(default)]
    pub talks: usize,
    /// The seats, by index, whose people said that they are ready.
    pub ready: BTreeSet<usize>,
    /// The ids of each seat's latest moves.
    pub taken: BTreeMap<usize, Vec<u64>>,
    /// How often each seat has taken each action.
    #[serde(default)]
    pub made: BTreeMap<usize, BTreeMap<String, usize>>,
}

/// A device that several players share.
#[derive(Clone, Serialize, Deserialize)]
pub struct Phone {
    pub device: Token,
    /// The seats that it has yet to be passed to.
    pub queue: VecDeque<usize>,
    pub pass: Pass,
    /// The wait that the queue was drawn up for.
    pub wait: Token,
    /// The seat on its screen, and since when.
    pub look: Option<(usize, Millis)>,
}

/// What a shared phone goes round for.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Pass {
    /// To read the news. The phase is played afterwards.
    Read,
    Choose,
    /// To choose in secret, in turns of a bounded length.
    Secret,
}

/// A choice made in a secret phase, for the story at the end.
#[derive(Clone, Serialize, Deserialize)]
pub struct Deed {
    /// How many lines of the whole story come before it.
    pub after: usize,
    pub en: String,
    pub es: String,
}

impl Room {
    pub fn member(&self, name: &str) -> Result<usize> {
        let found = self.members.iter().position(|member| member.name == name);
        found.ok_or_else(|| Error::input(msg!("nobody here has that name.", "aquí nadie se llama así.")))
    }

    /// The seats of the members that pass a test.
    pub fn seats_where(&self, test: impl Fn(&Member) -> bool) -> SeatSet {
        let mut seats = SeatSet::EMPTY;
        for (seat, &holder) in self.play.iter().flat_map(|play| play.holders.iter().enumerate()) {
            seats.set(SeatId::new(seat), self.members.get(holder).is_some_and(&test));
        }
        seats
    }

    /// The seats that no bot plays.
    pub fn people(&self) -> SeatSet {
        self.seats_where(|member| !member.bot)
    }

    pub fn seats_of(&self, device: Option<&Token>) -> SeatSet {
        self.seats_where(|member| member.is_on(device))
    }

    pub fn play(&self) -> Result<&Play> {
        self.play.as_ref().ok_or_else(not_started)
    }

    pub fn play_mut(&mut self) -> Result<&mut Play> {
        self.play.as_mut().ok_or_else(not_started)
    }
}

fn not_started() -> Error {
    Error::refused(msg!("the game has not started.", "la partida no ha empezado."))
}

impl Member {
    pub fn is_on(&self, device: Option<&Token>) -> bool {
        device.is_some() && self.device.as_ref() == device
    }

    pub fn is_open(&self) -> bool {
        self.device.is_none() && !self.bot
    }
}

impl Play {
    pub fn phone(&self, device: Option<&Token>) -> Option<&Phone> {
        self.phones.iter().find(|phone| Some(&phone.device) == device)
    }

    /// Whether a shared phone is on its way round.
    pub fn is_passing(&self) -> bool {
        self.phones.iter().any(|phone| !phone.queue.is_empty())
    }
}

impl Wait {
    pub fn new(opening: Option<u64>, phase: &str, round: i64, began: Millis) -> Result<Wait> {
        let (ends, closes, bots_played, ready, taken, made) = Default::default();
        Ok(Wait {
            opening,
            token: Token::new()?,
            phase: phase.into(),
            round,
            began,
            ends,
            closes,
            bots_played,
            talk_at: None,
            talks: 0,
            ready,
            taken,
            made,
        })
    }
}
