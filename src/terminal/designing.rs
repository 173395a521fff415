//! `moonrule add`, when it is not told what to copy: its questions, as menus.

use crate::menus::console::is_leaving;
use crate::menus::{Console, Flow, Menu, Stop};
use crate::{Context, seating::pack_menu};
use pack::{Category, Error, Lang, Result, Text, msg};
use std::ops::RangeInclusive;
use table::play::Tone;
use tools::Output;
use tools::scaffold::{self, Answer, Asker};

/// Asks for whatever was not given, and writes the new entry.
pub fn add(context: &Context, pack: Option<&str>, kind: &str, name: Option<&str>) -> Result<Output> {
    let written = if context.json { Err(Stop::Quit) } else { interview(context, pack, kind, name) };
    Stop::settle(written)?.ok_or_else(|| {
        Error::input(msg!(
            "the questions were not all answered, so nothing was written. To skip them, give a name and --like.",
            "quedaron preguntas sin responder, así que no se escribió nada. Para saltarlas, da un nombre y --like."
        ))
    })
}

fn interview(context: &Context, pack: Option<&str>, kind: &str, name: Option<&str>) -> Flow<Output> {
    let (library, lang, console) = (&context.packs.library, context.lang, &mut Console::new(context.lang));
    // `add role witch` leaves the pack out.
    let is_role_word = |word: &&str| Lang::OWN.iter().any(|&lang| Category::Role.noun(lang) == *word);
    let (pack, kind, name) = match pack.filter(is_role_word) {
        Some(word) if name.is_none() && library.find(word).is_err() => {
            (None, word, Some(kind).filter(|name| *name != Category::Role.key()))
        }
        _ => (pack, kind, name),
    };
    let pack = pack.map_or_else(|| ask_pack(context, console), |pack| Ok(pack.to_owned()))?;
    let rules = context.packs.load(&pack)?;
    let wish = scaffold::interview(console, &rules.content, kind, name)?;
    console.gap();
    Ok(wish.write(library, &rules, lang)?)
}

/// The one pack in the folder, or else the one that is picked.
fn ask_pack(context: &Context, console: &mut Console) -> Flow<String> {
    let is_on_disk = |id: &String| context.dir.join("content").join(id).join("pack.toml").is_file();
    match &context.packs.library.ids().into_iter().filter(is_on_disk).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        _ => console.pick(&pack_menu(context, |id| id)),
    }
}

fn menu(question: &Text, answers: &[Answer], usual: Option<usize>, lang: Lang) -> Menu<usize> {
    let mut menu = Menu::new(question.get(lang));
    for (at, Answer { name, about, id }) in answers.iter().enumerate() {
        menu.item(name.get(lang), about.get(lang), at);
        id.iter().for_each(|id| _ = menu.also_called(id));
        if usual == Some(at) {
            menu.by_default();
        }
    }
    menu
}

#[derive(Clone)]
enum Typed {
    Answer(usize),
    Idea(String),
}

impl Asker for Console {
    type Stop = Stop;

    fn choose(&mut self, question: Text, answers: &[Answer], usual: Option<usize>) -> Flow<usize> {
        self.pick(&menu(&question, answers, usual, self.lang))
    }

    /// Any words that are not on the menu are taken for an idea.
    fn choose_or_describe(
        &mut self,
        question: Text,
        answers: &[Answer],
        nearest: &dyn Fn(&str) -> Option<usize>,
    ) -> Flow<usize> {
        let (lang, menu) = (self.lang, menu(&question, answers, None, self.lang).map(Typed::Answer));
        let as_idea = |typed: &str| typed.contains(char::is_alphabetic).then(|| Typed::Idea(typed.into()));
        let mut picked = self.pick_or(&menu, as_idea)?;
        loop {
            let nearest = match picked {
                Typed::Answer(at) => return Ok(at),
                Typed::Idea(idea) => nearest(&idea),
            };
            let [verdict, reading] = scaffold::about_idea(nearest.is_some());
            let mut offer = Menu::new(verdict.get(lang));
            if let Some((at, Answer { name, about, id })) = nearest.map(|at| (at, &answers[at])) {
                offer.item(name.get(lang), about.get(lang), Some(Typed::Answer(at))).by_default();
                id.iter().for_each(|id| _ = offer.also_called(id));
            }
            offer.item(lang.pick("Back to the list", "Volver a la lista"), reading.get(lang), None);
            let answer = self.pick_or(&offer, |typed| as_idea(typed).map(|idea| menu.find(typed).or(Some(idea))))?;
            picked = answer.map_or_else(|| self.pick_or(&menu, as_idea), Ok)?;
        }
    }

    fn number(&mut self, question: Text, range: RangeInclusive<i64>, usual: i64) -> Flow<i64> {
        let question = question.then(msg!("(Enter = {usual})", "(Intro = {usual})"));
        ask(self, &question, |typed| scaffold::read_number(typed, &range, usual))
    }

    fn name(&mut self, question: Text, check: &dyn Fn(&str) -> Result<()>) -> Flow<String> {
        ask(self, &question, |typed| check(typed).map(|()| typed.to_owned()))
    }

    /// Piped answers may end before this question, which has a good default.
    fn card(&mut self, question: Text) -> Flow<String> {
        let usual =
            msg!("(Enter = describe it from these answers)", "(Intro = describirlo a partir de estas respuestas)");
        self.gap();
        self.say(Tone::Heading, &question.then(usual));
        match self.read() {
            Ok(typed) if is_leaving(&typed) => Err(Stop::Quit),
            Err(Stop::Quit) if !self.is_terminal() => Ok(String::new()),
            answer => answer,
        }
    }
}

/// Asks until `read` makes something of the answer.
fn ask<T>(console: &mut Console, question: &Text, read: impl Fn(&str) -> Result<T>) -> Flow<T> {
    console.gap();
    console.say(Tone::Heading, question);
    console.read_until(read)
}
