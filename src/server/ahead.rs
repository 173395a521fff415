//! The later questions of each action, sent ahead so that a phone can make a whole choice with no connection.

use super::hosted::{HostedRoom, Visitor};
use super::screen::Shape;
use engine::game::{Answer, Question};
use pack::Lang;
use serde::Serialize;
use std::collections::BTreeMap;
use table::room::{Chooser, Room};

/// About how many ways of answering one action are followed. Each answer to its first question is, however many there are.
const WAYS: usize = 240;
/// How many answers deep they are followed.
const DEPTH: usize = 8;

/// An action that has more than one question, with the first.
#[derive(PartialEq)]
pub struct Opening {
    pub action: &'static str,
    pub shape: Shape,
    pub first: Question,
}

/// What each answer leads to, by its word: a question, or none. Where there are too many to follow, the last answer
/// stands in for those that are left out.
type Branches = BTreeMap<String, Option<Step>>;

#[derive(Serialize)]
pub struct Step {
    question: Question,
    then: Branches,
}

struct Scout<'a> {
    room: &'a Room,
    chooser: Chooser,
    opening: &'a Opening,
    lang: Lang,
}

impl HostedRoom {
    pub(super) fn ahead(&self, visitor: &Visitor, openings: &[Opening]) -> BTreeMap<&'static str, Branches> {
        let Ok(chooser) = self.room.chooser(self.sender(visitor)) else { return BTreeMap::new() };
        let scout = |opening| Scout { room: &self.room, chooser, opening, lang: visitor.lang };
        openings.iter().map(|it| (it.action, scout(it).follow(&[], &it.first, WAYS))).collect()
    }
}

impl Scout<'_> {
    /// A question that cannot be asked now is left out, and the phone asks for it when it needs it.
    fn follow(&self, earlier: &[&str], Question { answers, .. }: &Question, ways: usize) -> Branches {
        let Opening { action, shape, .. } = self.opening;
        let is_last = earlier.len() + 1 >= if shape.open { DEPTH } else { shape.args };
        let Some(stand_in) = answers.last().filter(|_| !is_last) else { return Branches::new() };
        let follows_all = earlier.is_empty() || answers.len() <= ways;
        // An answer of another sort, such as "That is all" among seats, leads somewhere else.
        let is_followed =
            |it: &&Answer| follows_all || *it == stand_in || it.about.is_empty() != stand_in.about.is_empty();
        let branch = |answer: &Answer| {
            let words = [earlier, &[answer.word.as_str()]].concat();
            let next = self.room.ask(self.chooser, action, &words, self.lang).ok()?;
            let step = |question| Step { then: self.follow(&words, &question, ways / answers.len()), question };
            Some((answer.word.clone(), next.map(step)))
        };
        answers.iter().filter(is_followed).filter_map(branch).collect()
    }
}
