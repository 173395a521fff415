//! A game in progress: phases, steps, legal actions, dealing and views.

mod choose;
mod deal;
mod decks;

mod explain;
mod flow;

mod names;
pub(crate) mod offers;
mod owed;
mod pacing;
mod plan;

mod refusal;

mod setup;
mod steer;
mod story;
mod terms;

mod view;

mod walkover;
mod why;

pub use choose::Args;

pub use names::{check_looks, check_name, check_new_name};
pub use offers::not_on_offer;
pub use pacing::TURN_OPTIONS;
pub use plan::Plan;

pub use refusal::{category, usage, verb};

pub use setup::Setup;
pub use steer::{Placement, step_ids};
pub use terms::{Term, beside, find_step, typed_name, with_names};
pub use view::*;
pub use why::Explanation;

use crate::deduction::{Power, Way};
use crate::script::{Rules, StepIx};
use crate::world::{self, Attribute, Eye, Sight, Words};
use pack::state::{ActionIx, SeatId, SeatSet, SideIx, State, Value};
use pack::{Content, Error, Id, Labelled, Lang, Phase, Result, RoleSlot, Text, join, msg};
use std::rc::Rc;

/// A position and the rules that it is played under. A clone is cheap, and shares the state until it changes.
#[derive(Clone)]
pub struct Game {
    pub(crate) rules: Rc<Rules>,
    pub(crate) state: Rc<State>,
    deal: Rc<Deal>,
    /// A step that does nothing, in a copy that is played to see whether the step matters.
    skipped: Option<StepIx>,
    /// The language in which bots chat with people.
    pub lang: Lang,
    /// How bots use the powers that they have learnt.
    pub ways: Rc<[(Power, Way)]>,
}

/// How a game's roles reached the table.
#[derive(Debug, Default)]
pub struct Deal {
    pub mode: Option<Id>,
    /// The role list, or empty if every role was fixed. If one of several was drawn, it covers them all.
    pub slots: Rc<[RoleSlot]>,
    /// The lists that one was drawn from, if there were several.
    pub lists: Rc<[Vec<RoleSlot>]>,
    /// The players are not told the list.
    pub is_secret: bool,
    /// Each seat's role as it was dealt.
    pub roles: Vec<Id>,
    /// The cards that were dealt to nobody.
    pub spare: Vec<Id>,
}

/// One change to a game. Every command that changes one comes down to these.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Choose {
        seat: SeatId,
        action: ActionIx,
        args: Args,
    },
    /// Takes a choice back and chooses nothing, in one slot or in the obvious ones.
    Pass {
        seat: SeatId,
        slot: Option<Id>,
    },
    /// Keeps the seat's choices and leaves the rest unmade.
    Done(SeatId),
    /// The referee leaves the ruling that is asked for to its fallback. A ruling itself is a `Choose`.
    Fallback,
    Next,
    Step,
    Rig {
        label: Id,
        values: Vec<String>,
    },
    Put {
        seat: Option<SeatId>,
        attribute: Attribute,
        value: Value,
    },
    Set {
        option: Id,
        value: Value,
    },
    Leave(SeatId),
    Rename(SeatId, String),
    Order(Placement),
}

impl Game {
    pub fn rules(&self) -> &Rc<Rules> {
        &self.rules
    }

    pub fn content(&self) -> &Content {
        &self.rules.content
    }

    pub fn state(&self) -> &Rc<State> {
        &self.state
    }

    /// The same rules and deal in another position.
    pub fn with_state(&self, state: State) -> Game {
        Game { state: Rc::new(state), ..self.clone() }
    }

    /// Plays on in a bot's copy of a game, within the running move's budget: any choice, and then the rest of the phase.
    pub(crate) fn play_ahead(
        rules: Rc<Rules>,
        state: &mut Rc<State>,
        choice: Option<(SeatId, ActionIx, &[Value])>,
    ) -> Result<()> {
        let (deal, ways) = Default::default();
        let mut game = Game { rules, state: std::mem::take(state), deal, skipped: None, lang: Lang::En, ways };
        let played = game.require_waiting().and_then(|()| {
            if let Some((seat, action, args)) = choice {
                game.check_choice(seat, action, args)?;
                game.take_choice(seat, action, args)?;
            }
            game.close(flow::Pace::Whole)
        });
        *state = game.state;
        played
    }

    /// The same game, but that a step does nothing from now on.
    pub fn skipping(&self, step: StepIx) -> Game {
        Game { skipped: Some(step), ..self.clone() }
    }

    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The spare cards as they lie now, for those who may see everything.
    pub fn describe_spare(&self) -> Text {
        let numbered = || self.state.spare.iter().map(|&role| &self.content().roles[role]).zip(1..);
        let cards = Text::each(|lang| join(numbered().map(|(role, number)| format!("{number} {}", role.name(lang)))));
        msg!("Spare cards: {cards}.", "Cartas sobrantes: {cards}.", cards = cards)
    }

    pub fn sight(&self, eye: Eye) -> Sight<'_> {
        Sight { content: self.content(), state: &self.state, eye }
    }

    pub fn words(&self, lang: Lang) -> Words<'_> {
        self.sight(Eye::All).words(lang)
    }

    /// The running phase, or the one in which the game ended.
    pub fn phase(&self) -> &Phase {
        &self.content().phases[self.state.frame().phase]
    }

    /// The side that a seat is on now.
    pub fn side_of(&self, seat: SeatId) -> SideIx {
        self.sight(Eye::All).true_side(seat)
    }

    pub fn winners(&self) -> Option<SeatSet> {
        self.state.winners
    }

    pub fn is_over(&self) -> bool {
        self.state.winners.is_some()
    }

    #[inline]
    pub(crate) fn state_mut(&mut self) -> &mut State {
        State::unshared(&mut self.state)
    }

    /// Makes a move. If it is refused or a script fails, the game is as it was.
    pub fn apply(&mut self, change: &Move) -> Result<()> {
        let before = self.state.clone();
        self.apply_or_spoil(change).inspect_err(|_| self.state = before)
    }

    /// Makes a move without the copy that [`Game::apply`] keeps. After an error, the game must be thrown away.
    pub fn apply_or_spoil(&mut self, change: &Move) -> Result<()> {
        if !matches!(change, Move::Rename(..)) {
            self.require_playing()?;
        }
        self.rules.begin_move();
        match change {
            Move::Choose { seat, action, args } => {
                self.check_choice(*seat, *action, args)?;
                self.make_choice(*seat, *action, args)
            }
            Move::Pass { seat, slot } => self.pass(*seat, *slot),
            Move::Done(seat) => self.finish_choosing(*seat),
            Move::Fallback => self.leave_ruling(),
            Move::Next => self.close(flow::Pace::Whole),
            Move::Step => self.close(flow::Pace::OneStep),
            Move::Rig { label, values } => {
                self.state_mut().dice.rig(*label, values);
                Ok(())
            }
            Move::Put { seat, attribute, value } => self.put(*seat, attribute, value).and_then(|()| self.settle()),
            Move::Set { option, value } => self.set_option(*option, value),
            Move::Leave(seat) => self.leave(*seat),
            Move::Rename(seat, name) => self.rename(*seat, name),
            Move::Order(placement) => self.reorder(placement),
        }
    }

    pub fn require_playing(&self) -> Result<()> {
        match self.is_over() {
            true => Err(Error::refused(msg!("the game is over.", "la partida ha terminado."))),
            false => Ok(()),
        }
    }

    /// The same position under other rules.
    pub fn under(&self, rules: &Rc<Rules>) -> Result<Game> {
        let state = world::reload(&self.state, self.content(), &rules.content)?;
        let mut game = Game {
            rules: rules.clone(),
            state: Rc::new(state),
            deal: self.deal.clone(),
            skipped: None,
            lang: self.lang,
            ways: self.ways.clone(),
        };
        game.keep_place_in_steps(self);
        game.drop_stale_choices();
        Ok(game)
    }
}
