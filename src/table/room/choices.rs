//! Turns a player's words into a move for their own seat. The words are matched against the seat's menu, and never run.

use super::{Chooser, Pace, Room};
use engine::game::{Args, Move, Question, not_on_offer};
use engine::world::Eye;
use pack::state::{ActionIx, SeatId};
use pack::{Error, ErrorKind, Labelled, Lang, Result, Waits, msg};
use serde::{Deserialize, Serialize};

/// In a timed room: how often one seat may take one action in a phase.
const MOVES_PER_PHASE: usize = 200;

/// What a player decides. It may come from a stranger, and as JSON: `{"choose": {"action": "vote", "args": ["3"]}}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Decision {
    /// Takes an action that is on offer, in place of any earlier choice in its slot.
    Choose {
        /// The action's id.
        action: String,
        /// For each of its questions, an `Answer::word` or the text that was asked for.
        args: Vec<String>,
    },
    /// Chooses nothing in this `Offer::slot`, and takes back any choice there.
    Pass(String),
    /// Has finished with this phase. Choices made so far stand.
    Ready,
    /// Takes `Ready` back, so that the phase is waited out again. Where a phase ends on its choices, that is too late.
    Unready,
}

impl Room {
    /// Makes a person's move. If it is refused, nothing has changed.
    pub fn decide(&mut self, chooser: impl Into<Chooser>, decision: &Decision) -> Result<()> {
        let chooser = chooser.into();
        match (chooser, decision) {
            (Chooser::Seat(seat), Decision::Ready) => {
                self.require_person(seat)?;
                return self.require_nothing_owed(seat).and_then(|()| self.mark_ready(seat));
            }
            (Chooser::Seat(seat), Decision::Unready) => {
                return self.require_person(seat).and_then(|()| self.unready(seat));
            }
            _ => {}
        }
        let change = self.read_move(chooser, decision)?;
        let (Chooser::Seat(seat), Pace::Timed) = (chooser, self.pace) else { return self.make(change) };
        // Each action has a count of its own, so that too much chat does not cost a vote. Passes use the empty id.
        let action = if let Decision::Choose { action, .. } = decision { action.as_str() } else { "" };
        let before = self.game()?.clone();
        let made =
            self.play()?.wait.move_counts.get(&seat.index()).and_then(|made| made.get(action)).map_or(0, |made| *made);
        if made >= MOVES_PER_PHASE {
            let text = msg!(
                "a player can do that up to {MOVES_PER_PHASE} times in a phase.",
                "cada jugador puede hacer eso hasta {MOVES_PER_PHASE} veces por fase."
            );
            return Err(Error::new(ErrorKind::Flood, text));
        }
        self.make(change)?;
        self.play_mut()?.wait.move_counts.entry(seat.index()).or_default().insert(action.to_owned(), made + 1);
        // Bots answer only what everyone heard. Otherwise the moment at which they speak would give a secret move away.
        let (game, mark) = (self.game()?, before.state().log.len());
        let looks_other = || game.view(Eye::Public, Lang::En).ok() != before.view(Eye::Public, Lang::En).ok();
        if !game.story(Eye::Public, mark, Lang::En).is_empty() || looks_other() { self.prompt_bots() } else { Ok(()) }
    }

    pub fn would_accept(&self, chooser: Chooser, decision: &Decision) -> bool {
        self.read_move(chooser, decision).and_then(|change| self.game()?.clone().apply(&change)).is_ok()
    }

    /// The question that follows some answers, if any does.
    pub fn ask(
        &self,
        chooser: Chooser,
        action: &str,
        words: &[impl AsRef<str>],
        lang: Lang,
    ) -> Result<Option<Question>> {
        let (seat, action, args) = self.read_choice(chooser, action, words)?;
        self.game()?.question(seat, action, &args, lang)
    }

    /// An action with its answers so far, in words: "Protect → Caro".
    pub fn describe(&self, chooser: Chooser, action: &str, words: &[String], lang: Lang) -> Result<String> {
        let (_, action, args) = self.read_choice(chooser, action, words)?;
        Ok(self.game()?.describe_choice(action, &args, lang))
    }

    fn require_person(&self, seat: SeatId) -> Result<()> {
        let text = msg!("a bot is playing your seat.", "un bot está jugando por ti.");
        self.people().contains(seat).then_some(()).ok_or_else(|| Error::new(ErrorKind::Forbidden, text))
    }

    pub(super) fn require_nothing_owed(&self, seat: SeatId) -> Result<()> {
        if self.is_open() { self.game()?.require_nothing_owed(seat) } else { Ok(()) }
    }

    /// The actions on offer, with the seat that they are taken for.
    fn menu(&self, chooser: Chooser) -> Result<(SeatId, Vec<ActionIx>)> {
        if let Chooser::Seat(seat) = chooser {
            self.require_person(seat)?;
        }
        match chooser {
            _ if self.is_briefing() => Err(Error::refused(msg!(
                "people are still reading their cards.",
                "todavía hay gente leyendo su carta."
            ))),
            _ if !self.is_open() => Err(too_late()),
            Chooser::Seat(seat) => Ok((seat, self.game()?.menu(seat)?)),
            Chooser::Referee => self.game()?.require_ruling().map(|(seat, action)| (seat, vec![action])),
        }
    }

    fn read_choice(&self, chooser: Chooser, id: &str, words: &[impl AsRef<str>]) -> Result<(SeatId, ActionIx, Args)> {
        let (game, (seat, menu)) = (self.game()?, self.menu(chooser)?);
        let action =
            menu.into_iter().find(|&action| game.content().actions[action].id() == id).ok_or_else(not_on_offer)?;
        Ok((seat, action, game.read_answers(seat, action, words)?))
    }

    fn read_move(&self, chooser: Chooser, decision: &Decision) -> Result<Move> {
        let game = self.game()?;
        match (decision, chooser) {
            (Decision::Choose { action, args }, _) => {
                self.read_choice(chooser, action, args).map(|(seat, action, args)| game.answered(seat, action, args))
            }
            (Decision::Unready, _) => Err(not_on_offer()),
            (_, Chooser::Referee) => self.menu(chooser).map(|_| Move::Fallback),
            (Decision::Pass(slot), Chooser::Seat(seat)) => {
                let mut slots = self.menu(chooser)?.1.into_iter().map(|action| game.content().actions[action].slot);
                Ok(Move::Pass { seat, slot: Some(slots.find(|open| open == slot).ok_or_else(not_on_offer)?) })
            }
            (Decision::Ready, Chooser::Seat(seat)) => Ok(Move::Done(seat)),
        }
    }

    /// A required choice that the seat has not made stays open, and falls back when the phase closes.
    pub(super) fn mark_ready(&mut self, seat: SeatId) -> Result<()> {
        let game = self.game()?;
        if self.is_open() && !game.state().frame().done.contains(seat) && game.owed_by(seat)?.is_none() {
            self.make(Move::Done(seat))?;
        }
        self.play_mut().map(|play| _ = play.wait.ready.insert(seat.index()))
    }

    fn unready(&mut self, seat: SeatId) -> Result<()> {
        if !self.is_briefing() && self.phase_for(Eye::Seat(seat))?.0.waits == Waits::Choices {
            return Err(not_on_offer());
        }
        let wait = &mut self.play_mut()?.wait;
        wait.closes = wait.closes.filter(|_| !wait.ready.contains(&seat.index()));
        wait.ready.remove(&seat.index());
        Ok(())
    }

    /// Where a seat's talk would be heard now, in the pack's word for that.
    pub fn channel(&self, chooser: Chooser, action: &str) -> Result<Option<String>> {
        let (seat, action, _) = self.read_choice(chooser, action, &[""; 0])?;
        Ok(self.game()?.offer(seat, action, Lang::En)?.channel)
    }

    /// A person goes home, and the pack deals with it.
    pub fn leave(&mut self, seat: SeatId) -> Result<()> {
        self.make(Move::Leave(seat))
    }

    fn make(&mut self, change: Move) -> Result<()> {
        self.session.play(change)?;
        // Where the phase waits for choices, a person's may have given a bot one to make.
        let may_have_more = self.phase()?.waits == Waits::Choices;
        self.play_mut().map(|play| play.wait.bots_played &= !may_have_more)
    }

    /// How many moves have been made, for [`Room::undo_to`].
    pub fn moves_made(&self) -> usize {
        self.session.entries().len()
    }

    pub fn undo_to(&mut self, moves_made: usize) -> Result<()> {
        if let count @ 1.. = self.moves_made().saturating_sub(moves_made) {
            self.session.undo(count)?;
            self.has_changed = true;
        }
        self.follow()
    }
}

pub(super) fn too_late() -> Error {
    Error::new(ErrorKind::Late, msg!("too late: that phase has ended.", "demasiado tarde: esa fase ya terminó."))
}
