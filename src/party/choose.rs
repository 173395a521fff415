//! From a declared action to a move: one menu for each argument, with a way back from each.

use super::board::caption;
use super::layout::capitalized;
use super::menu::{BACK, ENTER};
use super::{Flow, Menu, Table};
use crate::base::{Result, msg, spelling::fold};
use crate::game::{Args, Game, Move, Question};
use crate::pack::{Action, Labelled};
use crate::play::{Tone, normalize};
use crate::state::{ActionIx, SeatId, SeatSet, Value};
use crate::world::Eye;

/// A seat and the actions that compete for one of its slots.
pub struct Ballot {
    pub seat: SeatId,
    pub actions: Vec<ActionIx>,
}

#[derive(Clone)]
enum Step {
    Action(ActionIx),
    Argument(Value),
    /// The arguments that remain are left out.
    Enough,
    Whole(Move),
    Back,
}

/// The first slot that one of these seats has yet to fill with an action that is `wanted`.
pub fn next_ballot(game: &Game, seats: SeatSet, wanted: impl Fn(SeatId, &Action) -> bool) -> Result<Option<Ballot>> {
    let all = &game.content().actions;
    for seat in seats {
        let mut actions = game.available(seat)?;
        actions.retain(|&ix| is_choice(&all[ix]) && wanted(seat, &all[ix]) && !game.has_decided(seat, all[ix].slot));
        if let Some(slot) = actions.first().map(|&first| all[first].slot) {
            actions.retain(|&ix| all[ix].slot == slot);
            return Ok(Some(Ballot { seat, actions }));
        }
    }
    Ok(None)
}

/// Whether an action fills a slot by a player's decision, unlike talk.
pub fn is_choice(action: &Action) -> bool {
    !(action.automatic || (action.instant && action.optional))
}

/// Whether everyone knows that this seat is asked for this action: it is every role's, or the phase is for the seat.
pub fn is_called_for(game: &Game, seat: SeatId, action: &Action) -> bool {
    !action.optional && (action.owner.is_none() || game.state().frame().called == Some(seat))
}

impl Table {
    /// An action as a menu lists it: its name with the uses left, and its description.
    pub(super) fn describe(&self, game: &Game, seat: SeatId, ix: ActionIx) -> (String, String) {
        let (action, lang) = (&game.content().actions[ix], self.lang());
        let uses = game.rules().uses_left(game.state(), seat, ix).map(|uses| msg!(" ({uses} left)", " (usos: {uses})"));
        (capitalized(action.name(lang)) + uses.unwrap_or_default().get(lang), action.label.about.get(lang).to_owned())
    }

    /// Asks for an action's arguments. Gives none if the person backs out of it.
    pub(super) fn compose(&mut self, seat: SeatId, action: ActionIx, eye: Eye) -> Flow<Option<Move>> {
        self.arguments(seat, action, eye, None)
    }

    /// With a `ballot`, the first question stands alone: it names the seat and has that menu's ways out.
    fn arguments(
        &mut self,
        seat: SeatId,
        action: ActionIx,
        eye: Eye,
        ballot: Option<&[(&'static str, String, Step)]>,
    ) -> Flow<Option<Move>> {
        let (game, lang, mut args) = (self.game()?, self.lang(), Args::new());
        while let Some(question) = game.question(seat, action, &args, lang)? {
            let keys = ballot.filter(|_| args.is_empty());
            let so_far = capitalized(&game.describe_choice(action, &args, lang));
            let says_so = fold(&question.prompt).starts_with(&fold(&so_far));
            let mut title = if says_so { question.prompt.clone() } else { format!("{so_far} · {}", question.prompt) };
            if keys.is_some() {
                title = format!("{} · {title}", game.words(lang).seat(seat));
            }
            let step = match question.text {
                Some(most) => self.ask_text(&title, most, question.optional)?,
                None => self.ask_answer(title, question, eye, keys)?,
            };
            match step {
                Step::Argument(value) => args.push(value),
                Step::Whole(change) => return Ok(Some(change)),
                Step::Enough => break,
                _ if args.pop().is_none() => return Ok(None),
                _ => {}
            }
        }
        Ok(Some(game.answered(seat, action, args)))
    }

    fn ask_answer(
        &mut self,
        title: String,
        question: Question,
        eye: Eye,
        keys: Option<&[(&'static str, String, Step)]>,
    ) -> Flow<Step> {
        let (lang, mut menu) = (self.lang(), Menu::new(title));
        let view = self.game()?.view(eye, lang)?;
        // The descriptions of a long list, such as every role, would push its top off the screen.
        let is_brief = self.console.size().is_some_and(|(_, rows)| question.answers.len() + 4 > rows);
        for answer in question.answers {
            let seat = view.seats.iter().find(|seat| Some(seat.number) == answer.seat);
            let name = seat.map_or_else(|| capitalized(&answer.name), |seat| caption(seat, lang));
            menu.item(name, if is_brief { String::new() } else { answer.about }, Step::Argument(answer.value));
        }
        if question.optional {
            menu.item(lang.pick("Leave it out", "Omitir"), "", Step::Enough);
        }
        match keys {
            Some(keys) => keys.iter().for_each(|(key, name, step)| _ = menu.key(key, name, step.clone())),
            None => _ = menu.back(&self.console, Step::Back),
        }
        self.ask(menu, eye)
    }

    fn ask_text(&mut self, title: &str, most: usize, is_optional: bool) -> Flow<Step> {
        self.console.gap();
        self.console.line(Tone::Heading, title);
        let hint = match is_optional {
            true => msg!("Enter leaves it out · {BACK} back", "Intro lo omite · {BACK} volver"),
            false => msg!("An empty line goes back.", "Con una línea vacía vuelves atrás."),
        };
        self.console.hang("  ", 2, Tone::Faint, hint.get(self.lang()));
        loop {
            let typed = self.console.read()?;
            // The journal reads a text back in this form.
            match normalize(&typed).unwrap_or(typed) {
                text if text.is_empty() && is_optional => return Ok(Step::Enough),
                text if text.is_empty() || text == BACK => return Ok(Step::Back),
                text if text.chars().count() <= most => return Ok(Step::Argument(Value::Text(text.as_str().into()))),
                _ => self.console.say(
                    Tone::Warning,
                    &msg!("Keep it to {most} characters.", "Déjalo en {most} caracteres como mucho."),
                ),
            }
        }
    }

    /// Asks how a seat fills a slot, with as few keys as it can, and makes the move. Enter repeats `previous`.
    pub(super) fn take_ballot(&mut self, ballot: &Ballot, eye: Eye, previous: Option<&Move>) -> Flow<Move> {
        let (game, lang, seat) = (self.game()?, self.lang(), ballot.seat);
        let all = &game.content().actions;
        let pass = Move::Pass { seat, slot: ballot.actions.first().map(|&action| all[action].slot) };
        let mut keys = vec![(BACK, lang.pick("pass", "pasar").to_owned(), Step::Whole(pass.clone()))];
        if let Some(Move::Choose { action, args, .. }) = previous
            && let Some(&action) = ballot.actions.iter().find(|&&own| all[own].id() == all[*action].id())
            && let same = (Move::Choose { seat, action, args: args.clone() })
            && game.clone().apply(&same).is_ok()
        {
            keys.insert(0, (ENTER, game.describe_choice(action, args, lang), Step::Whole(same)));
        }
        loop {
            let change = match ballot.actions[..] {
                [only] if !all[only].args.is_empty() => {
                    Some(self.arguments(seat, only, eye, Some(&keys))?.unwrap_or_else(|| pass.clone()))
                }
                _ => {
                    let mut menu = Menu::new(game.words(lang).seat(seat));
                    for &action in &ballot.actions {
                        let (name, about) = self.describe(&game, seat, action);
                        menu.item(name, about, Step::Action(action));
                    }
                    keys.iter().for_each(|(key, name, step)| _ = menu.key(key, name, step.clone()));
                    match self.ask(menu, eye)? {
                        Step::Action(action) => self.compose(seat, action, eye)?,
                        Step::Whole(change) => Some(change),
                        _ => None,
                    }
                }
            };
            if let Some(change) = change.filter(|change| self.try_move(change.clone())) {
                return Ok(change);
            }
        }
    }
}
