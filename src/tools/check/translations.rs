//! Sentences that say less in one language than in another.

use super::finding::{Check, Finding};
use pack::{Content, Id, Label, Lang, Piece, Sentence, Wording, join, msg};
use std::{collections::BTreeSet, fmt};

/// A place where a sentence depends on a field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Blank {
    Field(Id),
    Choice(Id),
}

impl fmt::Display for Blank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Blank::Field(field) => write!(f, "`{{{field}}}`"),
            Blank::Choice(field) => write!(f, "`{{{field}?...}}`"),
        }
    }
}

fn blanks(sentence: &Sentence) -> BTreeSet<Blank> {
    let of_piece = |piece: &Piece| match piece {
        Piece::Literal(_) => Vec::new(),
        Piece::Field(field, _) => vec![Blank::Field(*field)],
        Piece::Choice(field, yes, no) => {
            blanks(yes).into_iter().chain(blanks(no)).chain([Blank::Choice(*field)]).collect()
        }
    };
    sentence.0.iter().flat_map(of_piece).collect()
}

/// Warns of each language of an event, a phase's `title` or an action's `reads` that lacks a blank that another has.
pub fn dropped_blanks(content: &Content) -> Vec<Finding> {
    let events = content.events.iter().map(|it| (&*it.label, &it.wording));
    let titles = content.phases.iter().filter_map(|it| Some((&*it.label, it.title.as_ref()?)));
    let choices = content.actions.iter().filter_map(|it| Some((&*it.label, it.presentation.reads.as_ref()?)));
    let languages = [&Lang::OWN[..], &content.other_languages].concat();
    let compare = |(label, wording): (&Label, &Wording)| {
        let all: BTreeSet<Blank> = languages.iter().flat_map(|&lang| blanks(wording.get(lang))).collect();
        // A language that it is not written in has the English sentence.
        let is_written = |lang: &&Lang| **lang == Lang::En || !std::ptr::eq(wording.get(**lang), wording.get(Lang::En));
        let warn = |&lang: &Lang| {
            let own = blanks(wording.get(lang));
            // A sentence that shows a field needs no choice on it, which the other has for its grammar.
            let is_needed = |it: &&Blank| !matches!(it, Blank::Choice(field) if own.contains(&Blank::Field(*field)));
            let (id, lacking) = (label.id, join(all.difference(&own).filter(is_needed)));
            let message = msg!(
                "the `{lang}` sentence of `{id}` leaves out {lacking}, which another language has",
                "a la frase en `{lang}` de `{id}` le falta {lacking}, que sí está en otro idioma"
            );
            (!lacking.is_empty()).then(|| Finding::warning(Check::Text, Some(&label.latest), message))
        };
        languages.iter().filter(is_written).filter_map(warn).collect::<Vec<_>>()
    };
    events.chain(titles).chain(choices).flat_map(compare).collect()
}
