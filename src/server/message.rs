//! The messages between a browser and the room. Nothing here can act for another's seat or carry a line to run.

use engine::game::Question;
use pack::{Error, ErrorKind, Lang, msg};
use serde::{Deserialize, Serialize};
use table::room::{SettingChange, Token};

/// The most bytes in a message from a browser.
pub const MESSAGE_BYTES: usize = 8 << 10;

/// One message from a browser.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// Chosen by the browser, and returned in the reply. A move is taken once under each id.
    pub(super) id: u64,
    /// The token of the phase that the sender was looking at.
    #[serde(default)]
    pub(super) phase: Option<Token>,
    #[serde(default)]
    pub(super) saw: Seen,
    /// The number of the sender's seat that a move is for, even if a shared phone has stopped showing it.
    #[serde(default, rename = "for")]
    pub(super) mover: Option<usize>,
    #[serde(rename = "do")]
    pub(super) command: Command,
}

/// What else was on the sender's screen. A move is refused if any of it no longer holds.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seen {
    /// The number of the seat whose view it was, or 0 for none.
    pub seat: Option<usize>,
    /// Where the talk was to be heard.
    pub channel: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Command {
    /// Says who the browser is and what it reads. It is sent nothing before this.
    Hello {
        token: Option<Token>,
        organiser: Option<Token>,
        #[serde(default)]
        lang: Lang,
        /// It takes a JSON Patch in place of each new screen.
        #[serde(default)]
        patches: bool,
        /// It lets its players choose with no connection, and sends their moves afterwards.
        #[serde(default)]
        offline: bool,
        /// Endings are always sent, so this says nothing.
        #[serde(default, rename = "ending")]
        _ending: bool,
        /// The ids of moves that it has had no reply to.
        #[serde(default)]
        unanswered: Vec<u64>,
    },
    /// Takes a new seat in the lobby, or the open seat with this name.
    Join(String),
    /// Takes a player out of the lobby: one's own, or anyone for the organiser.
    Remove(String),
    /// Hands a player's seat to a bot or takes it back: one's own, or anyone's for the organiser.
    Bot {
        name: String,
        on: bool,
    },
    /// The question that follows these answers.
    Ask {
        action: String,
        args: Vec<String>,
    },
    Choose {
        action: String,
        args: Vec<String>,
    },
    /// Takes back the choice in a slot.
    Pass(String),
    Ready,
    Unready,
    /// On a shared phone, shows one of its seats.
    Look(usize),
    Hide,
    /// Has finished with the ending of the last game.
    Dismiss,
    Organise(Order),
}

/// What only the organiser may ask for.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Order {
    Change(SettingChange),
    /// Has bots try the lobby's set-up.
    Estimate,
    Start,
    Pause(bool),
    Extend,
    /// Closes the phase now.
    Skip,
    /// Lets another phone take this player's seat.
    Open(String),
    /// Sets the game aside and goes back to the lobby.
    Lobby,
}

/// Reads one message from a browser. It depends on nothing but the bytes.
pub fn parse_request(bytes: &[u8]) -> Result<Request, Error> {
    if bytes.len() > MESSAGE_BYTES {
        return Err(Error::input(msg!(
            "a message is limited to {MESSAGE_BYTES} bytes.",
            "un mensaje tiene un límite de {MESSAGE_BYTES} bytes."
        )));
    }
    serde_json::from_slice(bytes)
        .map_err(|cause| Error::input(msg!("malformed message: {cause}", "mensaje mal formado: {cause}")))
}

/// What comes back with a request that was carried out.
#[derive(Default, Serialize)]
pub struct Receipt {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<Token>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,
    /// Those of the unanswered moves that were taken.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub taken: Vec<u64>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Reply<'a> {
    Done {
        id: Option<u64>,
        #[serde(flatten)]
        receipt: &'a Receipt,
    },
    Refused {
        id: Option<u64>,
        reason: &'static str,
        text: &'a str,
    },
}

/// The reply to a request, as it is sent. One that could not be read has no id.
pub fn reply(id: Option<u64>, result: &Result<Receipt, Error>, lang: Lang) -> String {
    let error = match result {
        Ok(receipt) => return to_json(&Reply::Done { id, receipt }),
        Err(error) => error,
    };
    let reason = match error.kind() {
        ErrorKind::Forbidden => "forbidden",
        ErrorKind::Late => "late",
        ErrorKind::Repeated => "repeated",
        ErrorKind::Flood => "flood",
        _ if id.is_none() => "malformed",
        kind if kind.is_fault() => "failed",
        _ => "illegal",
    };
    to_json(&Reply::Refused { id, reason, text: error.message(lang) })
}

/// Our messages are plain data, which always has a JSON form.
pub fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_choice() {
        let request = parse_request(br#"{"id":7,"phase":"ab","do":{"choose":{"action":"x","args":["2"]}}}"#).unwrap();
        assert!(matches!(request.command, Command::Choose { action, args } if action == "x" && args == ["2"]));
    }

    #[test]
    fn refuses_all_but_the_known_shapes() {
        let nested = "[".repeat(5_000);
        let long = format!(r#"{{"id":1,"do":{{"join":"{}"}}}}"#, "a".repeat(MESSAGE_BYTES));
        for text in [
            "",
            "eval 1",
            r#"{"id":1,"do":{"eval":"1"}}"#,
            r#"{"id":1,"seat":2,"do":"ready"}"#,
            r#"{"id":1,"do":{"choose":{"seat":2,"action":"x","args":[]}}}"#,
            r#"{"id":-1,"do":"ready"}"#,
            &nested,
            &long,
        ] {
            assert!(parse_request(text.as_bytes()).is_err(), "{text}");
        }
    }
}
