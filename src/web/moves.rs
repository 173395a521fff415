//! Turns a browser's message into a move for its own seat.

use super::limits::{MOVES_PER_PHASE, REMEMBERED_MOVES};
use super::message::{Reason, Refusal, Verdict};
use super::room::Token;
use super::table::{Table, Visitor};
use crate::base::{Error, Lang, Result, msg, printable};
use crate::game::{Args, Game, Move, Question};
use crate::pack::Labelled;
use crate::play::normalize;
use crate::state::{ActionIx, SeatId, Value};
use crate::world::Eye;

impl Table {
    /// The seat whose view a device is shown. A shared phone has none between turns.
    pub(super) fn seat_shown(&self, device: Option<&Token>) -> Result<Option<SeatId>> {
        let seats = self.room.seats_of(device);
        Ok(match self.room.play()?.phone(device) {
            Some(phone) => phone.look.map(|(seat, _)| SeatId::new(seat)),
            None if seats.len() > 1 => (seats & self.session.game()?.undecided()?).first().or(seats.first()),
            None => seats.first(),
        })
    }

    /// Makes a move if it is for this phase and has not been made before.
    pub(super) fn make_move(
        &mut self,
        visitor: &Visitor,
        id: u64,
        phase: Option<&Token>,
        make: impl FnOnce(&mut Table) -> Verdict,
    ) -> Verdict {
        let device = visitor.device.as_ref();
        let seats = self.room.seats_of(device);
        let counted = self.seat_shown(device)?.or(seats.first()).ok_or_else(no_seat)?.index();
        self.require_phase(phase)?;
        let taken = &self.room.play()?.wait.taken;
        if seats.iter().filter_map(|seat| taken.get(&seat.index())).any(|ids| ids.contains(&id)) {
            return Err(Reason::Repeated.because(msg!("that move was already made.", "esa jugada ya está hecha.")));
        }
        make(self)?;
        let ids = self.room.play_mut()?.wait.taken.entry(counted).or_default();
        ids.push(id);
        ids.drain(..ids.len().saturating_sub(REMEMBERED_MOVES));
        Ok(())
    }

    /// The seat that the visitor chooses for now.
    fn actor(&self, visitor: &Visitor) -> Verdict<SeatId> {
        let seat = self.seat_shown(visitor.device.as_ref())?.ok_or_else(no_seat)?;
        if !self.room.people().contains(seat) {
            return Err(Reason::Forbidden.because(msg!("a bot is playing your seat.", "un bot está jugando por ti.")));
        }
        if self.room.play()?.wait.opening.is_none() {
            return Err(Reason::Illegal
                .because(msg!("people are still reading their cards.", "todavía hay gente leyendo su carta.")));
        }
        Ok(seat)
    }

    pub(super) fn ask(&self, visitor: &Visitor, action: &str, words: &[String]) -> Verdict<Option<Question>> {
        let (seat, game) = (self.actor(visitor)?, self.session.game()?);
        let (action, args) = read_choice(game, seat, action, words)?;
        Ok(game.question(seat, action, &args, visitor.lang)?)
    }

    pub(super) fn choose(&mut self, visitor: &Visitor, action: &str, words: &[String]) -> Verdict {
        let seat = self.actor(visitor)?;
        let (action, args) = read_choice(self.session.game()?, seat, action, words)?;
        let game = self.session.game()?;
        self.play_counted(seat, &game.content().actions[action].id(), game.answered(seat, action, args))
    }

    pub(super) fn pass(&mut self, visitor: &Visitor, slot: &str) -> Verdict {
        let (seat, game) = (self.actor(visitor)?, self.session.game()?);
        let mut slots = game.available(seat)?.into_iter().map(|action| game.content().actions[action].slot);
        let slot = slots.find(|open| *open == slot).ok_or_else(not_on_offer)?;
        self.play_counted(seat, "", Move::Pass { seat, slot: Some(slot) })
    }

    pub(super) fn ready(&mut self, visitor: &Visitor) -> Verdict {
        let device = visitor.device.as_ref();
        if self.room.play()?.phone(device).is_some() {
            return self.ready_on_phone(visitor);
        }
        Ok((self.room.seats_of(device) & self.room.people()).iter().try_for_each(|seat| self.mark_ready(seat))?)
    }

    pub(super) fn mark_ready(&mut self, seat: SeatId) -> Result<()> {
        let (wait, game) = (&self.room.play()?.wait, self.session.game()?);
        if wait.opening.is_some_and(|opening| game.is_at(opening)) && !wait.ready.contains(&seat.index()) {
            self.play(Move::Done(seat))?;
        }
        self.room.play_mut()?.wait.ready.insert(seat.index());
        Ok(())
    }

    /// Each action is counted by itself, and passing under no id, so that too much chat does not cost a vote.
    fn play_counted(&mut self, seat: SeatId, action: &str, change: Move) -> Verdict {
        let made =
            self.room.play()?.wait.made.get(&seat.index()).and_then(|made| made.get(action)).map_or(0, |made| *made);
        if made >= MOVES_PER_PHASE {
            return Err(Reason::Flood.because(msg!(
                "a player can do that up to {MOVES_PER_PHASE} times in a phase.",
                "cada jugador puede hacer eso hasta {MOVES_PER_PHASE} veces por fase."
            )));
        }
        let before = self.session.game()?.clone();
        self.play(change)?;
        self.room.play_mut()?.wait.made.entry(seat.index()).or_default().insert(action.to_owned(), made + 1);
        // Bots answer only what everyone heard, or when they speak would give a secret move away.
        if self.session.game()?.view(Eye::Public, Lang::En)? != before.view(Eye::Public, Lang::En)?
            || !self.session.game()?.story(Eye::Public, before.state().log.len(), Lang::En).is_empty()
        {
            self.prompt_bots()?;
        }
        Ok(())
    }

    fn play(&mut self, change: Move) -> Result<()> {
        self.session.play(change)?;
        // Where the phase waits for choices, a person's may have given a bot one to make.
        if self.session.game()?.phase().waits == crate::pack::Waits::Choices {
            self.room.play_mut()?.wait.bots_played = false;
        }
        Ok(())
    }
}

/// An action on the seat's menu, with each word matched against the answers that the menu lists.
fn read_choice(game: &Game, seat: SeatId, id: &str, words: &[String]) -> Result<(ActionIx, Args)> {
    let actions = &game.content().actions;
    let is_meant = |&action: &ActionIx| actions[action].id() == id && !actions[action].automatic;
    let action = game.available(seat)?.into_iter().find(is_meant).ok_or_else(not_on_offer)?;
    let mut args = Args::new();
    for word in words {
        let question =
            game.question(seat, action, &args, Default::default())?.ok_or_else(|| game.wrong_count(action))?;
        args.push(match question.text {
            Some(most) => read_text(word, most)?,
            None => question.answers.into_iter().find(|answer| answer.word == *word).ok_or_else(not_on_offer)?.value,
        });
    }
    Ok((action, args))
}

/// A text as the journal reads it back: one trimmed line.
fn read_text(typed: &str, most: usize) -> Result<Value> {
    let text = printable(&normalize(typed)?).into_owned();
    if text.is_empty() || text.chars().count() > most {
        return Err(Error::refused(msg!("write 1 to {most} characters.", "escribe de 1 a {most} caracteres.")));
    }
    Ok(Value::Text(text.into()))
}

fn no_seat() -> Refusal {
    Reason::Forbidden.because(msg!("you have no seat to play.", "no tienes asiento con el que jugar."))
}

fn not_on_offer() -> Error {
    Error::refused(msg!("you cannot choose that now.", "ahora no puedes elegir eso."))
}
