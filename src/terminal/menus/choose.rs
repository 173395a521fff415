//! From an offer to a decision: one menu for each question, with a way back from each.

use super::board::caption;
use super::menu::{BACK, ENTER};
use super::numbering::{Tag, Topic};
use super::{Flow, Menu, Terminal};
use super::{Stop, console::is_leaving};
use engine::game::{Offer, Question};
use engine::world::Eye;
use pack::{Lang, Result, join, msg, spelling::fold, spelling::plain};
use table::play::Tone;
use table::room::{Chooser, Decision, Due};
use tools::capitalized;

#[derive(Clone)]
pub(crate) enum Response {
    /// The position of an offer.
    Offer(usize),
    Word(String),
    /// The questions that remain are left out.
    Enough,
    Whole(Decision),
    Back,
}

/// A menu's key, with its name and what it picks.
type Key = (&'static str, String, Response);

/// An offer's name in a menu, with the uses left.
pub fn offer_name(offer: &Offer, lang: Lang) -> String {
    let uses = offer.uses.map(|uses| msg!(" ({uses} left)", " (usos: {uses})"));
    capitalized(&offer.action.name) + uses.unwrap_or_default().get(lang)
}

fn is_of_numbers(question: &Question) -> bool {
    question.answers.first().is_some_and(|answer| answer.seat.is_none() && answer.word.parse::<i64>().is_ok())
}

/// The menu of an action's question after these answers. A seat's word is its number.
fn topic(action: &str, earlier: &[String]) -> Topic {
    let after = earlier.iter().filter(|word| word.parse::<i64>().is_err()).cloned().collect();
    Topic::Question { action: action.into(), position: earlier.len(), after }
}

impl Terminal {
    /// Asks an offer's questions. Gives none if the person backs out of it.
    /// With `keys`, the first question stands alone: it names the seat, and has those keys in place of a way back.
    pub(crate) fn compose(
        &mut self,
        chooser: Chooser,
        offer: &Offer,
        eye: Eye,
        keys: &[Key],
    ) -> Flow<Option<Decision>> {
        let (action, lang, mut args) = (offer.action.id, self.lang, Vec::new());
        while let Some(question) = self.room.ask(chooser, action, &args, lang)? {
            let keys = if args.is_empty() { keys } else { &[] };
            let so_far = capitalized(&self.room.describe(chooser, action, &args, lang)?);
            let says_so = fold(&question.prompt).starts_with(&fold(&so_far));
            let mut title = if says_so { question.prompt.clone() } else { format!("{so_far} · {}", question.prompt) };
            if !keys.is_empty() {
                title = format!("{} · {title}", self.name(chooser)?);
            }
            let response = match question.text {
                Some(_) => self.ask_text(&title, &question, offer.kept.as_deref())?,
                None if is_of_numbers(&question) => self.ask_number(&title, &question)?,
                None => self.ask_answer(title, question, (chooser, topic(action, &args)), eye, keys)?,
            };
            match response {
                Response::Word(word) => args.push(word),
                Response::Whole(decision) => return Ok(Some(decision)),
                Response::Enough => break,
                _ if args.pop().is_none() => return Ok(None),
                _ => {}
            }
        }
        Ok(Some(Decision::Choose { action: action.into(), args }))
    }

    fn ask_answer(
        &mut self,
        title: String,
        question: Question,
        (chooser, topic): (Chooser, Topic),
        eye: Eye,
        keys: &[Key],
    ) -> Flow<Response> {
        let (lang, view, mut menu) = (self.lang, self.view(eye)?, Menu::new(title));
        // The descriptions of a long list, such as every role, would push its top off the screen.
        let is_brief = self.console.size().is_some_and(|(_, rows)| question.answers.len() + 4 > rows);
        for answer in question.answers {
            let seat = view.seats.iter().find(|seat| Some(seat.number) == answer.seat);
            let name = seat.map_or_else(|| capitalized(&answer.name), |seat| caption(seat, lang));
            let tag = answer.seat.map_or_else(|| Tag::Word(answer.word.clone()), Tag::Seat);
            menu.tagged(tag, name, if is_brief { String::new() } else { answer.about }, Response::Word(answer.word));
        }
        if question.optional {
            menu.tagged(Tag::Finish, lang.pick("Leave it out", "Omitir"), "", Response::Enough);
        }
        self.steady(&mut menu, Some(chooser), topic, &view);
        menu.keys.extend_from_slice(keys);
        if keys.is_empty() {
            menu.back(&self.console, Response::Back);
        }
        self.ask(menu, eye)
    }

    fn name(&self, chooser: Chooser) -> Result<String> {
        match chooser {
            Chooser::Seat(seat) => self.room.name(seat, self.lang),
            Chooser::Referee => Ok(self.lang.pick("Your ruling", "Tu decisión").into()),
        }
    }

    /// A number is typed as itself: on a menu it would be taken for its place.
    fn ask_number(&mut self, title: &str, question: &Question) -> Flow<Response> {
        let legal: Vec<&str> = question.answers.iter().map(|answer| answer.word.as_str()).collect();
        let range = if let [first, _, _, _, _, _, _, .., last] = legal[..] {
            format!("{first} … {last}")
        } else {
            join(&legal)
        };
        loop {
            match self.ask_text(&format!("{title} ({range})"), question, None)? {
                Response::Word(word) if is_leaving(&word) => return Err(Stop::Quit),
                Response::Word(word) if !legal.contains(&word.as_str()) => {
                    self.console.say(Tone::Warning, &msg!("Pick from {}.", "Elige entre {}.", join(&legal)))
                }
                response => return Ok(response),
            }
        }
    }

    fn ask_text(&mut self, title: &str, question: &Question, kept: Option<&str>) -> Flow<Response> {
        let (most, is_optional, is_number) =
            (question.text.unwrap_or(usize::MAX), question.optional, question.text.is_none());
        self.console.gap();
        self.console.line(Tone::Heading, title);
        if let Some(kept) = kept.filter(|kept| !kept.is_empty()) {
            self.console.hang("  ", 2, Tone::Secret, msg!("It replaces: {kept}", "Sustituye a: {kept}").get(self.lang));
        }
        let hint = match is_optional {
            true if is_number => msg!("Enter leaves it out.", "Intro lo omite."),
            true => msg!("Enter leaves it out · {BACK} back", "Intro lo omite · {BACK} volver"),
            false => msg!("An empty line goes back.", "Con una línea vacía vuelves atrás."),
        };
        self.console.hang("  ", 2, Tone::Faint, hint.get(self.lang));
        let too_long = msg!("Keep it to {most} characters.", "Déjalo en {most} caracteres como mucho.");
        loop {
            match plain(&self.console.read()?) {
                text if text.is_empty() && is_optional => return Ok(Response::Enough),
                text if text.is_empty() || (text == BACK && !is_number) => return Ok(Response::Back),
                text if text.chars().count() <= most => return Ok(Response::Word(text)),
                _ => self.console.say(Tone::Warning, &too_long),
            }
        }
    }

    /// Asks for a choice that is due, with as few keys as it can, and makes it. Enter repeats `previous`.
    pub(crate) fn take_due(&mut self, due: &Due, eye: Eye, previous: Option<&Decision>) -> Flow<Decision> {
        let (&Due { chooser, ref offers }, lang) = (due, self.lang);
        let pass = Decision::Pass(offers[0].slot.into());
        let name = match chooser {
            Chooser::Referee => lang.pick("leave it to the rules", "dejarlo a las reglas"),
            Chooser::Seat(_) if offers.iter().any(|offer| offer.required) => {
                lang.pick("(cannot pass)", "(no puede pasar)")
            }
            Chooser::Seat(_) => lang.pick("pass", "pasar"),
        };
        let mut keys = vec![(BACK, name.to_owned(), Response::Whole(pass.clone()))];
        if let Some(same @ Decision::Choose { action, args }) = previous
            && offers.iter().any(|offer| offer.action.id == action)
            && self.room.would_accept(chooser, same)
        {
            keys.insert(0, (ENTER, self.room.describe(chooser, action, args, lang)?, Response::Whole(same.clone())));
        }
        loop {
            let decision = match &offers[..] {
                [only] if only.first.is_some() => self.compose(chooser, only, eye, &keys)?.or(Some(pass.clone())),
                _ => {
                    let mut menu = Menu::new(self.name(chooser)?);
                    for (at, offer) in offers.iter().enumerate() {
                        let tag = Tag::Action(offer.action.id.into());
                        menu.tagged(tag, offer_name(offer, lang), &offer.action.about, Response::Offer(at));
                    }
                    let view = self.view(eye)?;
                    self.steady(&mut menu, Some(chooser), Topic::Due { phase: view.phase.id.into() }, &view);
                    menu.keys.extend_from_slice(&keys);
                    match self.ask(menu, eye)? {
                        Response::Offer(at) => self.compose(chooser, &offers[at], eye, &[])?,
                        Response::Whole(decision) => Some(decision),
                        _ => None,
                    }
                }
            };
            if let Some(decision) = decision.filter(|decision| self.try_move(chooser, decision)) {
                return Ok(decision);
            }
        }
    }
}
