//! The later questions of each action, sent ahead so that a phone can make a whole choice with no connection.

use super::screen::Shape;
use engine::game::{Answer, Question};
use pack::Lang;
use serde::Serialize;
use std::collections::BTreeMap;
use table::room::{Chooser, Room};

/// About how many ways of answering one action are followed. Each answer to its first question is, however many there are.
const WAYS: usize = 240;
/// How many answers deep an action with no fixed number of them is followed.
const DEPTH: usize = pack::limits::SEATS;

/// An action that has more than one question, with the first.
#[derive(PartialEq)]
pub struct Opening {
    pub action: &'static str,
    pub shape: Shape,
    pub first: Question,
    /// Whose it is, and when. The later questions are worked out again if this or the rest changes.
    pub occasion: String,
}

/// What each answer leads to, by its word: a question, or none. Where there are too many to follow, the last answer
/// stands in for those that are left out.
type Branches = BTreeMap<String, Option<Step>>;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Step {
    Next {
        question: Question,
        then: Branches,
    },
    /// The same question without that answer, as when a list is made item by item.
    Again {
        again: bool,
    },
}

struct Scout<'a> {
    room: &'a Room,
    chooser: Chooser,
    opening: &'a Opening,
    lang: Lang,
}

impl Opening {
    pub fn branches(&self, room: &Room, chooser: Chooser, lang: Lang) -> Branches {
        Scout { room, chooser, opening: self, lang }.follow(&[], &self.first, if self.shape.open { 0 } else { WAYS })
    }
}

impl Scout<'_> {
    /// A question that cannot be asked now is left out, and the phone asks for it when it needs it.
    fn follow(&self, earlier: &[&str], Question { prompt, answers, .. }: &Question, ways: usize) -> Branches {
        let Opening { action, shape, .. } = self.opening;
        let is_last = earlier.len() + 1 >= if shape.open { DEPTH } else { shape.args };
        let Some(stand_in) = answers.last().filter(|_| !is_last) else { return Branches::new() };
        let follows_all = earlier.is_empty() || answers.len() <= ways;
        // An answer of another sort, such as "That is all" among seats, leads somewhere else.
        let is_unlike = |it: &Answer| it.about.is_empty() != stand_in.about.is_empty();
        let branch = |answer: &Answer| {
            let words = [earlier, &[answer.word.as_str()]].concat();
            let step = |next: Question| match shape.open
                && next.prompt == *prompt
                && next.answers.len() + 1 == answers.len()
            {
                true => Step::Again { again: true },
                false => Step::Next { then: self.follow(&words, &next, ways / answers.len()), question: next },
            };
            Some((answer.word.clone(), self.room.ask(self.chooser, action, &words, self.lang).ok()?.map(step)))
        };
        answers.iter().filter(|it| follows_all || *it == stand_in || is_unlike(it)).filter_map(branch).collect()
    }
}
