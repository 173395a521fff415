//! From an offer to a decision: one menu for each question, with a way back from each.

use super::board::caption;
use super::layout::capitalized;
use super::menu::{BACK, ENTER};
use super::{Flow, Menu, Terminal};
use crate::base::{Lang, msg, spelling::fold, spelling::plain};
use crate::game::{Offer, Question};
use crate::play::Tone;
use crate::room::{Decision, Due};
use crate::state::SeatId;
use crate::world::Eye;

#[derive(Clone)]
pub(super) enum Response {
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

impl Terminal {
    /// Asks an offer's questions. Gives none if the person backs out of it.
    /// With `keys`, the first question stands alone: it names the seat, and has those keys in place of a way back.
    pub(super) fn compose(&mut self, seat: SeatId, offer: &Offer, eye: Eye, keys: &[Key]) -> Flow<Option<Decision>> {
        let (action, lang, mut args) = (offer.action.id, self.lang, Vec::new());
        while let Some(question) = self.room.ask(seat, action, &args, lang)? {
            let keys = if args.is_empty() { keys } else { &[] };
            let so_far = capitalized(&self.room.describe(seat, action, &args, lang)?);
            let says_so = fold(&question.prompt).starts_with(&fold(&so_far));
            let mut title = if says_so { question.prompt.clone() } else { format!("{so_far} · {}", question.prompt) };
            if !keys.is_empty() {
                title = format!("{} · {title}", self.room.name(seat, lang)?);
            }
            let response = match question.text {
                Some(most) => self.ask_text(&title, most, question.optional, offer.kept.as_deref())?,
                None => self.ask_answer(title, question, eye, keys)?,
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

    fn ask_answer(&mut self, title: String, question: Question, eye: Eye, keys: &[Key]) -> Flow<Response> {
        let (lang, view, mut menu) = (self.lang, self.view(eye)?, Menu::new(title));
        // The descriptions of a long list, such as every role, would push its top off the screen.
        let is_brief = self.console.size().is_some_and(|(_, rows)| question.answers.len() + 4 > rows);
        for answer in question.answers {
            let seat = view.seats.iter().find(|seat| Some(seat.number) == answer.seat);
            let name = seat.map_or_else(|| capitalized(&answer.name), |seat| caption(seat, lang));
            menu.item(name, if is_brief { String::new() } else { answer.about }, Response::Word(answer.word));
        }
        if question.optional {
            menu.item(lang.pick("Leave it out", "Omitir"), "", Response::Enough);
        }
        keys.iter().for_each(|(key, name, response)| _ = menu.key(key, name, response.clone()));
        if keys.is_empty() {
            menu.back(&self.console, Response::Back);
        }
        self.ask(menu, eye)
    }

    fn ask_text(&mut self, title: &str, most: usize, is_optional: bool, kept: Option<&str>) -> Flow<Response> {
        self.console.gap();
        self.console.line(Tone::Heading, title);
        if let Some(kept) = kept.filter(|kept| !kept.is_empty()) {
            self.console.hang("  ", 2, Tone::Secret, msg!("It replaces: {kept}", "Sustituye a: {kept}").get(self.lang));
        }
        let hint = match is_optional {
            true => msg!("Enter leaves it out · {BACK} back", "Intro lo omite · {BACK} volver"),
            false => msg!("An empty line goes back.", "Con una línea vacía vuelves atrás."),
        };
        self.console.hang("  ", 2, Tone::Faint, hint.get(self.lang));
        let too_long = msg!("Keep it to {most} characters.", "Déjalo en {most} caracteres como mucho.");
        loop {
            match plain(&self.console.read()?) {
                text if text.is_empty() && is_optional => return Ok(Response::Enough),
                text if text.is_empty() || text == BACK => return Ok(Response::Back),
                text if text.chars().count() <= most => return Ok(Response::Word(text)),
                _ => self.console.say(Tone::Warning, &too_long),
            }
        }
    }

    /// Asks for a choice that is due, with as few keys as it can, and makes it. Enter repeats `previous`.
    pub(super) fn take_due(&mut self, due: &Due, eye: Eye, previous: Option<&Decision>) -> Flow<Decision> {
        let Due { seat, offers } = due;
        let (lang, seat, pass) = (self.lang, *seat, Decision::Pass(offers[0].slot.into()));
        let mut keys = vec![(BACK, lang.pick("pass", "pasar").to_owned(), Response::Whole(pass.clone()))];
        if let Some(same @ Decision::Choose { action, args }) = previous
            && offers.iter().any(|offer| offer.action.id == action)
            && self.room.would_accept(seat, same)
        {
            keys.insert(0, (ENTER, self.room.describe(seat, action, args, lang)?, Response::Whole(same.clone())));
        }
        loop {
            let decision = match &offers[..] {
                [only] if only.first.is_some() => self.compose(seat, only, eye, &keys)?.or(Some(pass.clone())),
                _ => {
                    let mut menu = Menu::new(self.room.name(seat, lang)?);
                    for (at, offer) in offers.iter().enumerate() {
                        menu.item(offer_name(offer, lang), &offer.action.about, Response::Offer(at));
                    }
                    keys.iter().for_each(|(key, name, response)| _ = menu.key(key, name, response.clone()));
                    match self.ask(menu, eye)? {
                        Response::Offer(at) => self.compose(seat, &offers[at], eye, &[])?,
                        Response::Whole(decision) => Some(decision),
                        _ => None,
                    }
                }
            };
            if let Some(decision) = decision.filter(|decision| self.try_move(seat, decision)) {
                return Ok(decision);
            }
        }
    }
}
