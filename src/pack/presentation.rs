//! How front ends present an action, a phase and the end of a game. None of it changes a rule.

use super::{Sentence, Spanned};
use crate::base::{Id, Lang};
use crate::state::PropertyIx;

#[derive(Debug, Default)]
pub struct Presentation {
    /// It is something that players say, and not one of their moves.
    pub is_talk: bool,
    /// A chat box sends it.
    pub is_chat: bool,
    /// The actor's property that says where it is heard.
    pub channel: Option<PropertyIx>,
    /// The actor's property that holds the text last written, so that it can be edited.
    pub keeps: Option<PropertyIx>,
    /// The actor's property that says how many votes it counts for.
    pub weight: Option<PropertyIx>,
    /// `majority`, or a function.
    pub votes_needed: Option<Spanned>,
    /// How a whole choice reads, with a field for each argument.
    pub reads: Option<Wording>,
}

/// A sentence in each language.
#[derive(Debug)]
pub struct Wording(pub [Sentence; 2]);

impl Wording {
    pub fn get(&self, lang: Lang) -> &Sentence {
        lang.pick(&self.0[0], &self.0[1])
    }
}

/// What is said of a game that is over, besides who won.
#[derive(Debug, Default)]
pub struct Ending {
    /// A function that gives the `[word]` with the reason.
    pub why: Option<Spanned>,
    /// The metric that is its score.
    pub score: Option<Id>,
}
