//! How front ends present an action, a phase and the end of a game. None of it changes a rule.

use crate::state::PropertyIx;
use crate::{Id, Lang, Sentence, Spanned};

#[derive(Debug, Default)]
pub struct Presentation {
    /// It is something that players say, and not one of their moves.
    pub is_talk: bool,
    /// A chat box sends it.
    pub is_chat: bool,
    /// The actor's property that says where it is heard.
    pub channel: Option<PropertyIx>,
    /// The actor's property that says who hears it besides that channel.
    pub overheard: Option<PropertyIx>,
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
#[derive(Debug, Default)]
pub struct Wording {
    en: Sentence,
    es: Sentence,
    others: Vec<(Lang, Sentence)>,
}

impl Wording {
    /// From the languages that it is written in, English first. The first stands in for those that are missing.
    pub fn new(mut written: Vec<(Lang, Sentence)>) -> Wording {
        let [en, es] = Lang::OWN.map(|lang| {
            let found = written.iter().find(|(other, _)| *other == lang).or(written.first());
            found.map(|(_, sentence)| sentence.clone()).unwrap_or_default()
        });
        written.retain(|(lang, _)| !Lang::OWN.contains(lang));
        Wording { en, es, others: written }
    }

    pub fn get(&self, lang: Lang) -> &Sentence {
        let other = self.others.iter().find(|(other, _)| *other == lang);
        other.map_or(lang.pick(&self.en, &self.es), |(_, sentence)| sentence)
    }

    pub fn all(&self) -> impl Iterator<Item = &Sentence> {
        [&self.en, &self.es].into_iter().chain(self.others.iter().map(|(_, sentence)| sentence))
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
