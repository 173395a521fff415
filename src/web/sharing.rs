//! Pass-around play. A phone with several players shows what is public, and one seat at a time behind a cover.

use super::message::{Reason, Refusal, Verdict};
use super::pace::expected_actions;
use super::room::{Millis, Pass, Phone, Token};
use super::table::{Table, Visitor};
use crate::base::{Result, msg};
use crate::game::Game;
use crate::pack::Waits;
use crate::state::SeatId;

/// How long a secret turn lasts, at least and at most.
pub fn turn_bounds(game: &Game) -> [Millis; 2] {
    game.turn_seconds().map(|seconds| seconds.saturating_mul(1000))
}

impl Table {
    /// What the phones go round for in this wait, if they do whatever came before it.
    fn pass_needed(&self) -> Option<Pass> {
        let (play, game) = (self.room.play.as_ref()?, self.session.game().ok()?);
        let is_ballot = expected_actions(game).any(|action| action.owner.is_none());
        match game.phase() {
            _ if play.wait.opening.is_none() => Some(Pass::Choose),
            phase if phase.secret => Some(Pass::Secret),
            phase if is_ballot || phase.waits == Waits::Choices || game.state().frame().called.is_some() => {
                Some(Pass::Choose)
            }
            _ => None,
        }
    }

    /// A device's state at the start of its way round, if it is shared.
    fn fresh_phone(&self, device: &Token, has_news: bool) -> Option<Phone> {
        let (play, seats) = (self.room.play.as_ref()?, self.room.seats_of(Some(device)));
        let pass = self.pass_needed().or(has_news.then_some(Pass::Read));
        let due = (seats & self.awaited()).iter().map(SeatId::index);
        (seats.len() > 1 && !play.is_cast).then(|| Phone {
            device: device.clone(),
            queue: due.filter(|seat| pass.is_some() && !play.wait.ready.contains(seat)).collect(),
            pass: pass.unwrap_or(Pass::Read),
            wait: play.wait.token.clone(),
            look: None,
        })
    }

    /// Sets the phones up for a new wait. A secret round goes on to its end, or the last holder would be given away.
    pub(super) fn send_phones_round(&mut self, has_news: bool) {
        if let Some(play) = &mut self.room.play {
            play.phones.retain(|phone| phone.pass == Pass::Secret && !phone.queue.is_empty());
        }
        self.add_phones(has_news);
    }

    /// Brings the phones up to date with who sits where.
    pub(super) fn reseat_phones(&mut self) {
        let Some(play) = &mut self.room.play else { return };
        let mut phones = std::mem::take(&mut play.phones);
        for phone in &mut phones {
            let seats = self.room.seats_of(Some(&phone.device)) & self.room.people();
            phone.queue.retain(|&seat| seats.contains(SeatId::new(seat)));
            phone.look = phone.look.filter(|&(seat, _)| seats.contains(SeatId::new(seat)));
        }
        // A phone that has finished its round starts another for any seat that has just come to it.
        phones.retain(|phone| !phone.queue.is_empty() || phone.look.is_some());
        self.room.play.iter_mut().for_each(|play| play.phones = std::mem::take(&mut phones));
        self.add_phones(false);
    }

    fn add_phones(&mut self, has_news: bool) {
        let devices = self.room.members.iter().filter_map(|member| member.device.as_ref());
        let fresh: Vec<Phone> = devices.filter_map(|device| self.fresh_phone(device, has_news)).collect();
        let Some(play) = &mut self.room.play else { return };
        for phone in fresh {
            if play.phone(Some(&phone.device)).is_none() {
                play.phones.push(phone);
            }
        }
    }

    fn phone_of(&self, visitor: &Visitor) -> Verdict<usize> {
        let phones = &self.room.play()?.phones;
        phones.iter().position(|phone| Some(&phone.device) == visitor.device.as_ref()).ok_or_else(not_your_turn)
    }

    /// Shows a seat, by its number: the next in line, or any of the phone's when it is not going round.
    pub(super) fn look(&mut self, visitor: &Visitor, number: usize) -> Verdict {
        let (at, seats) = (self.phone_of(visitor)?, self.room.seats_of(visitor.device.as_ref()));
        let seat = seats.iter().find(|seat| seat.number() == number).ok_or_else(not_your_turn)?.index();
        let play = self.room.play_mut()?;
        let phone = &mut play.phones[at];
        if phone.look.is_some() || phone.queue.front().is_some_and(|&next| next != seat) {
            return Err(not_your_turn());
        }
        phone.look = Some((seat, play.time));
        Ok(())
    }

    pub(super) fn hide(&mut self, visitor: &Visitor) -> Verdict {
        let at = self.phone_of(visitor)?;
        let phone = &mut self.room.play_mut()?.phones[at];
        if !phone.queue.is_empty() {
            return Err(not_your_turn());
        }
        phone.look = None;
        Ok(())
    }

    /// Ends the holder's turn, or says that everyone on the phone is ready when it is not going round.
    pub(super) fn ready_on_phone(&mut self, visitor: &Visitor) -> Verdict {
        let (at, play) = (self.phone_of(visitor)?, self.room.play()?);
        let (phone, [least, _]) = (&play.phones[at], turn_bounds(self.session.game()?));
        match phone.look {
            _ if phone.queue.is_empty() => {
                let seats = self.room.seats_of(visitor.device.as_ref()) & self.room.people();
                Ok(seats.iter().try_for_each(|seat| self.mark_ready(seat))?)
            }
            None => Err(not_your_turn()),
            Some((_, since)) if phone.pass == Pass::Secret && play.time < since.saturating_add(least) => {
                Err(Reason::Illegal
                    .because(msg!("keep the phone a moment longer.", "quédate el teléfono un momento más.")))
            }
            Some(_) => Ok(self.end_turn(at)?),
        }
    }

    pub(super) fn end_long_turns(&mut self) -> Result<()> {
        let (play, [_, most]) = (self.room.play()?, turn_bounds(self.session.game()?));
        let is_overdue = |phone: &Phone| {
            let is_timed = phone.pass == Pass::Secret && !phone.queue.is_empty();
            is_timed && phone.look.is_some_and(|(_, since)| since.saturating_add(most) <= play.time)
        };
        play.phones.iter().position(is_overdue).map_or(Ok(()), |at| self.end_turn(at))
    }

    fn end_turn(&mut self, at: usize) -> Result<()> {
        let play = self.room.play()?;
        let phone = &play.phones[at];
        let is_current = phone.wait == play.wait.token;
        if let Some(&seat) = phone.queue.front().filter(|_| is_current && phone.pass != Pass::Read) {
            self.mark_ready(SeatId::new(seat))?;
        }
        let phones = &mut self.room.play_mut()?.phones;
        phones[at].queue.pop_front();
        phones[at].look = None;
        if !is_current && phones[at].queue.is_empty() {
            phones.remove(at);
            self.add_phones(true);
        }
        self.is_dirty = true;
        Ok(())
    }
}

fn not_your_turn() -> Refusal {
    Reason::Forbidden
        .because(msg!("it is not that player's turn with the phone.", "no le toca el teléfono a esa persona."))
}
