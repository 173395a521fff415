//! What someone sees of a game, in words. Front ends draw from this and from nothing else.

mod build;

use pack::{Label, Lang};
use serde::Serialize;
use std::{collections::BTreeMap, ops::Not};

/// The id of the fact that gives a seat's claim. No property can have it.
pub const CLAIM_FACT: &str = ":claim";

/// The id of the fact that gives what the viewer has learnt of a seat.
pub const KNOWN_FACT: &str = ":known";

/// The id of the story's lines that say who made an open choice.
pub const BALLOT_LINE: &str = ":ballot";

/// One player's picture of the table now. It holds only what they know.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The viewer's seat number, from 1. None for a bystander.
    pub me: Option<usize>,
    /// The running phase.
    pub phase: Named,
    /// The round, from 1.
    pub round: i64,
    /// The phase and its round as a heading: "Night 2".
    pub title: String,
    /// Everyone at the table.
    pub seats: Vec<SeatView>,
    /// The game's own properties that the viewer sees.
    pub facts: Vec<Fact>,
    /// What the viewer can do now. In the full view, that is the ruling that the referee is asked for.
    pub offers: Vec<Offer>,
    /// How many votes settle this phase's ballot, if the pack says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub votes_needed: Option<i64>,
    /// How the game ended, once it has.
    pub outcome: Option<Outcome>,
}

/// An entry of the pack, in one language.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Named {
    /// Its id, the same in every language.
    pub id: &'static str,
    /// Its name.
    pub name: String,
    /// Its description, which may be empty.
    pub about: String,
}

/// One seat, as the viewer knows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatView {
    /// Its place at the table, from 1.
    pub number: usize,
    /// Its player's name.
    pub name: String,
    /// Whether it lives.
    pub alive: bool,
    /// Its role if the viewer knows it, or else whatever is shown for it. The name and the description cover any
    /// modifiers, and the id does not.
    pub role: Option<Named>,
    /// The modifiers on that role.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Named>,
    /// Its side, which the viewer may know without its role.
    pub side: Option<Named>,
    /// A bystander would not be shown that role and that side.
    #[serde(skip_serializing_if = "Not::not")]
    pub secret: bool,
    /// It is of the viewer's side, whose members know each other.
    #[serde(skip_serializing_if = "Not::not")]
    pub ally: bool,
    /// Its properties that the viewer sees.
    pub facts: Vec<Fact>,
    /// Its standing choices in this phase that the viewer sees.
    pub choices: Vec<Choice>,
}

/// A property worth showing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fact {
    /// The property's id, `:claim` for the role that a seat claims, or `:known` for what the viewer has learnt of it.
    pub id: &'static str,
    /// Its name and value as a phrase.
    pub text: String,
    /// The property's name.
    pub name: String,
    /// The value and its maximum, for a property that is drawn as a bar.
    pub bar: Option<(i64, i64)>,
    /// For a property of counts, such as an inventory: how many it has of each id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counts: BTreeMap<String, i64>,
    /// A bystander would not see it.
    #[serde(skip_serializing_if = "Not::not")]
    pub secret: bool,
}

/// A choice that a seat has made.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The action's id.
    pub action: &'static str,
    /// The slot that it fills.
    pub slot: &'static str,
    /// The seat number that it is aimed at.
    pub target: Option<usize>,
    /// Every seat number among its arguments, in order, if there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<usize>,
    /// The action and its arguments in words.
    pub text: String,
    /// How many votes it counts for, if the pack gives its action a `weight` or `votes-needed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<i64>,
    /// A bystander would not see it.
    #[serde(skip_serializing_if = "Not::not")]
    pub secret: bool,
}

/// An action that a seat can take now.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Offer {
    /// The action.
    pub action: Named,
    /// A seat holds one choice per slot.
    pub slot: &'static str,
    /// Nobody waits for it.
    pub optional: bool,
    /// It takes effect when it is chosen.
    pub instant: bool,
    /// How many uses are left, if they are limited.
    pub uses: Option<i64>,
    /// Its first argument, if it takes any.
    pub first: Option<Question>,
    /// It is not optional, and the seat has yet to choose or pass in its slot.
    #[serde(skip_serializing_if = "Not::not")]
    pub awaited: bool,
    /// It is something to say, and not a move.
    #[serde(skip_serializing_if = "Not::not")]
    pub talk: bool,
    /// It is what a chat box sends. Its one argument is the text.
    #[serde(skip_serializing_if = "Not::not")]
    pub chat: bool,
    /// Where it would be heard, in the pack's word for that, if the pack has channels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<String>,
    /// For a text that is kept, such as a will: what it says now. Choosing the action replaces it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kept: Option<String>,
    /// It is what a tap on a seat means now. At most one offer is.
    #[serde(skip_serializing_if = "Not::not")]
    pub tap: bool,
    /// It cannot be passed. If time runs out, the rules choose.
    #[serde(skip_serializing_if = "Not::not")]
    pub required: bool,
}

/// One argument of an action, with its legal answers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Question {
    /// What to ask.
    pub prompt: String,
    /// It may be left out, with those after it.
    pub optional: bool,
    /// For a free text, the most characters that it may have.
    pub text: Option<usize>,
    /// Otherwise, the legal answers.
    pub answers: Vec<Answer>,
}

/// A legal value of an argument.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// What to write for it in a command: a seat number or an id.
    pub word: String,
    /// The seat's number, if it is a seat.
    pub seat: Option<usize>,
    /// Its name.
    pub name: String,
    /// Its description, which may be empty.
    pub about: String,
    /// It is a seat that the argument's `first` leaves out, and so is seldom what a player means.
    #[serde(skip_serializing_if = "Not::not")]
    pub unlikely: bool,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The winners' seat numbers. None in a draw.
    pub winners: Vec<usize>,
    /// The same as a sentence.
    pub text: String,
    /// Why the game ended, if the pack says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// The score as a phrase, in a pack that keeps one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<String>,
}

/// One line of a game's story.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Told {
    /// What sort of line it is.
    pub kind: ToldKind,
    /// The event's or the phase's id, or for testimony that of its action, such as `claim`. Empty for other kinds.
    pub id: &'static str,
    /// The line.
    pub text: String,
    /// Not everyone heard it.
    pub secret: bool,
    /// Who heard a secret. Only the full view has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heard_by: Option<String>,
}

/// The sorts of line in a story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ToldKind {
    /// A phase opened.
    Phase,
    /// Something happened.
    Event,
    /// A player spoke.
    Chat,
    /// A script printed something. Only the full view has these.
    Print,
    /// The game ended.
    End,
}

impl Fact {
    fn phrase(id: &'static str, name: &str, text: String, secret: bool) -> Fact {
        Fact { id, text, name: name.into(), bar: None, counts: BTreeMap::new(), secret }
    }
}

impl Named {
    /// For an id that the pack has no name for.
    #[doc(hidden)]
    pub fn bare(id: pack::Id) -> Named {
        Named { id: id.as_str(), name: id.to_string(), about: String::new() }
    }

    #[doc(hidden)]
    pub fn of(label: &Label, lang: Lang) -> Named {
        Named { id: label.id.as_str(), name: label.name(lang).to_owned(), about: label.about.get(lang).to_owned() }
    }
}
