//! One seat's menu of everything that it can do.

use super::choose::is_choice;
use super::layout::capitalized;
use super::{Flow, Menu, Table};
use crate::base::{Id, msg};
use crate::game::Move;
use crate::pack::{Category, Labelled};
use crate::play::Tone;
use crate::state::{ActionIx, SeatId};
use crate::world::Eye;

/// How a front end dresses the menu.
pub struct Turn {
    pub seat: SeatId,
    pub eye: Eye,
    /// The opening of the phase that the turn belongs to. Once that is over, there is nothing to do.
    pub opening: u64,
    pub title: String,
    /// Finishing with a choice unmade is a key, and not one of the items.
    pub must_act: bool,
    /// The front end's own item, with its description. It stands first if `leads`.
    pub extra: Option<(&'static str, &'static str)>,
    pub leads: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Moved,
    Finished,
    /// The front end's own item was picked.
    Extra,
}

#[derive(Clone, Copy)]
enum Pick {
    Action(ActionIx),
    Withdraw(Id),
    Leave(Outcome),
}

impl Turn {
    pub fn new(seat: SeatId, eye: Eye, opening: u64, title: impl Into<String>) -> Turn {
        Turn { seat, eye, opening, title: title.into(), must_act: false, extra: None, leads: false }
    }
}

impl Table {
    /// The actions that a seat can pick in that opening: those that are still awaited, and the rest.
    pub(super) fn open_actions(&self, seat: SeatId, opening: u64) -> Flow<(Vec<ActionIx>, Vec<ActionIx>)> {
        let game = self.game()?;
        let all = &game.content().actions;
        let open = game.available(seat)?.into_iter().filter(|&action| game.is_at(opening) && !all[action].automatic);
        Ok(open.partition(|&action| !all[action].optional && !game.has_decided(seat, all[action].slot)))
    }

    /// Asks until the seat makes one move or leaves the menu. What is awaited comes first, then finishing, then the rest.
    pub(super) fn turn(&mut self, turn: &Turn) -> Flow<Outcome> {
        let (game, lang, seat) = (self.game()?, self.lang(), turn.seat);
        loop {
            let menu = self.turn_menu(turn)?;
            let change = match self.ask(menu, turn.eye)? {
                Pick::Leave(outcome) => return Ok(outcome),
                Pick::Withdraw(slot) => Move::Pass { seat, slot: Some(slot) },
                Pick::Action(action) => match self.compose(seat, action, turn.eye)? {
                    Some(change) => change,
                    None => continue,
                },
            };
            if !self.try_move(change.clone()) {
                continue;
            }
            if let Move::Choose { action, args, .. } = &change
                && is_choice(&game.content().actions[*action])
                && !turn.must_act
            {
                self.console
                    .line(Tone::Good, &format!("✓ {}", capitalized(&game.describe_choice(*action, args, lang))));
            }
            return Ok(Outcome::Moved);
        }
    }

    fn turn_menu(&mut self, turn: &Turn) -> Flow<Menu<Pick>> {
        let (game, lang, seat) = (self.game()?, self.lang(), turn.seat);
        let (all, (awaited, rest)) = (&game.content().actions, self.open_actions(seat, turn.opening)?);
        let mut menu = Menu::new(&turn.title);
        let add_extra = |menu: &mut Menu<Pick>, leads: bool| {
            if let Some((name, about)) = turn.extra.filter(|_| turn.leads == leads) {
                menu.item(name, about, Pick::Leave(Outcome::Extra));
            }
        };
        add_extra(&mut menu, true);
        for &action in &awaited {
            let (name, about) = self.describe(&game, seat, action);
            menu.item(name, about, Pick::Action(action));
        }
        let finished = Pick::Leave(Outcome::Finished);
        match (awaited.is_empty(), turn.must_act) {
            (true, _) => menu.item(lang.pick("I'm finished", "He terminado"), "", finished).by_default(),
            (false, true) => menu.key("p", lang.pick("pass", "pasar"), finished),
            (false, false) => menu.item(lang.pick("Pass", "Pasar"), "", finished),
        };
        for &action in &rest {
            let (name, mut about) = self.describe(&game, seat, action);
            // Talk is on every menu, so it is described once, and never on the private screen, which is short of room.
            let is_talk = !is_choice(&all[action]) && (all[action].owner.is_none() || all[action].takes_text());
            if is_talk && (self.console.is_private() || !self.is_new(Category::Action, all[action].id())) {
                about.clear();
            }
            let held = game.choice_in(seat, all[action].slot).filter(|_| is_choice(&all[action]));
            match held.and_then(|act| act.action) {
                Some(held) if held == action && all[action].args.is_empty() => {}
                Some(_) => {
                    _ = menu.item(name, lang.pick("Change your choice.", "Cambia tu elección."), Pick::Action(action))
                }
                None => _ = menu.item(name, about, Pick::Action(action)),
            }
        }
        for &action in &rest {
            if game.choice_in(seat, all[action].slot).is_some_and(|act| act.action == Some(action)) {
                let name = all[action].name(lang);
                menu.item(msg!("Take back: {name}", "Retirar: {name}").get(lang), "", Pick::Withdraw(all[action].slot));
            }
        }
        add_extra(&mut menu, false);
        Ok(menu)
    }
}
