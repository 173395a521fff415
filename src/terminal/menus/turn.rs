//! One seat's menu of everything that it can do.

use super::choose::offer_name;
use super::numbering::{Tag, Topic};
use super::{Flow, Menu, Terminal};
use engine::game::{Offer, View};
use engine::world::Eye;
use pack::state::SeatId;
use pack::{Category, msg};
use table::play::Tone;
use table::room::Decision;
use tools::capitalized;

/// How a front end dresses the menu.
pub struct Turn {
    pub seat: SeatId,
    pub eye: Eye,
    pub title: String,
    /// Finishing with a choice unmade is a key, and not one of the items.
    pub must_act: bool,
    /// The front end's own item, with its description. It stands first if `leads`.
    pub extra: Option<(&'static str, &'static str)>,
    pub leads: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TurnEnd {
    Moved,
    Finished,
    /// The front end's own item was picked.
    Extra,
}

#[derive(Clone, Copy)]
enum Item<'a> {
    Choose(&'a Offer),
    Withdraw(&'a Offer),
    Leave(TurnEnd),
}

impl Turn {
    pub fn new(seat: SeatId, title: impl Into<String>) -> Turn {
        Turn { seat, eye: Eye::Seat(seat), title: title.into(), must_act: false, extra: None, leads: false }
    }
}

fn fills_slot(offer: &Offer) -> bool {
    !(offer.instant && offer.optional)
}

impl Terminal {
    /// Asks until the seat makes one move or leaves the menu.
    pub(crate) fn turn(&mut self, turn: &Turn) -> Flow<TurnEnd> {
        let (view, seat) = (self.view(Eye::Seat(turn.seat))?, turn.seat);
        loop {
            let mut menu = self.turn_menu(turn, &view);
            self.steady(&mut menu, Some(seat.into()), Topic::Turn { phase: view.phase.id.into() }, &view);
            let (offer, decision) = match self.ask(menu, turn.eye)? {
                Item::Leave(end) => return Ok(end),
                Item::Withdraw(offer) => (offer, Some(Decision::Pass(offer.slot.into()))),
                Item::Choose(offer) => (offer, self.compose(seat.into(), offer, turn.eye, &[])?),
            };
            let echo = match &decision {
                Some(Decision::Choose { action, args }) if fills_slot(offer) && !turn.must_act => {
                    Some(self.room.describe(seat.into(), action, args, self.lang)?)
                }
                _ => None,
            };
            if decision.is_some_and(|decision| self.try_move(seat, &decision)) {
                if let Some(echo) = echo {
                    self.console.line(Tone::Good, &format!("✓ {}", capitalized(&echo)));
                }
                return Ok(TurnEnd::Moved);
            }
        }
    }

    /// What is awaited comes first, then finishing, then the rest, until the items have numbers to keep.
    fn turn_menu<'a>(&mut self, turn: &Turn, view: &'a View) -> Menu<Item<'a>> {
        let (lang, mut menu) = (self.lang, Menu::new(&turn.title));
        let (awaited, rest): (Vec<_>, Vec<_>) = view.offers.iter().partition(|offer| offer.awaited);
        let choices = || view.seats.iter().filter(|seat| Some(seat.number) == view.me).flat_map(|seat| &seat.choices);
        let held = |offer: &Offer| choices().find(|it| it.slot == offer.slot && fills_slot(offer)).map(|it| it.action);
        let add_extra = |menu: &mut Menu<Item>, leads: bool| {
            if let Some((name, about)) = turn.extra.filter(|_| turn.leads == leads) {
                menu.tagged(Tag::Extra, name, about, Item::Leave(TurnEnd::Extra));
            }
        };
        let tag = |offer: &Offer| Tag::Action(offer.action.id.into());
        add_extra(&mut menu, true);
        for &offer in &awaited {
            menu.tagged(tag(offer), offer_name(offer, lang), &offer.action.about, Item::Choose(offer));
        }
        let finished = Item::Leave(TurnEnd::Finished);
        match (awaited.is_empty(), turn.must_act) {
            _ if awaited.iter().any(|offer| offer.required) => &mut menu,
            (true, _) => menu.tagged(Tag::Finish, lang.pick("I'm finished", "He terminado"), "", finished).by_default(),
            (false, true) => menu.key("p", lang.pick("pass", "pasar"), finished),
            (false, false) => menu.tagged(Tag::Finish, lang.pick("Pass", "Pasar"), "", finished),
        };
        for offer in rest.iter().filter(|offer| offer.first.is_some() || held(offer) != Some(offer.action.id)) {
            // Talk is on every menu, so it is described once, and never on the private screen, which is short of room.
            let about = match held(offer) {
                Some(_) => lang.pick("Change your choice.", "Cambia tu elección."),
                None if offer.talk
                    && (self.console.is_private() || !self.is_new(Category::Action, offer.action.id)) =>
                {
                    ""
                }
                None => &offer.action.about,
            };
            menu.tagged(tag(offer), offer_name(offer, lang), about, Item::Choose(offer));
        }
        for offer in rest.iter().filter(|offer| held(offer) == Some(offer.action.id) && !offer.required) {
            let name = msg!("Take back: {}", "Retirar: {}", offer.action.name);
            menu.tagged(Tag::Withdraw(offer.action.id.into()), name.get(lang), "", Item::Withdraw(offer));
        }
        add_extra(&mut menu, false);
        menu
    }
}
