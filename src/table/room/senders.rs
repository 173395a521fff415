//! Moves that come over a network, and so may come late or twice.

use super::choices::too_late;
use super::{Chooser, Play, Room, Token};
use pack::state::{SeatId, SeatSet};
use pack::{Error, ErrorKind, Result, limits, msg};

/// How many of a seat's latest moves in a phase are known by their ids, so as not to be made twice.
const REMEMBERED_MOVES: usize = 400;
/// How many are still known after the phase, for a device that never got its reply.
const REMEMBERED_LATER: usize = 16;

impl Play {
    pub(super) fn carry_ids_over(&mut self) {
        for (seat, ids) in std::mem::take(&mut self.wait.move_ids) {
            let earlier = self.earlier_ids.entry(seat).or_default();
            earlier.extend(ids);
            earlier.drain(..earlier.len().saturating_sub(REMEMBERED_LATER));
        }
    }
}

impl Room {
    /// Whether a sender's move with this id was taken, in this wait or lately.
    pub fn has_taken(&self, sender: Sender, id: u64) -> bool {
        let is_theirs = |seat: usize| match sender {
            Sender::Device(device) => self.seats_of(device).iter().any(|own| own.index() == seat),
            Sender::Referee => seat == limits::SEATS,
        };
        let mut lists = self.play.iter().flat_map(|play| play.wait.move_ids.iter().chain(&play.earlier_ids));
        lists.any(|(seat, ids)| is_theirs(*seat) && ids.contains(&id))
    }

    /// Fails unless this is the token of the running wait.
    pub fn require_wait(&self, token: Option<&Token>) -> Result<()> {
        (token == Some(&self.play()?.wait.token) && !self.is_over()).then_some(()).ok_or_else(too_late)
    }

    /// Does something for a device if it was meant for this wait, and has not been done under this id before.
    pub fn once(
        &mut self,
        sender: Sender,
        (wait, id): (Option<&Token>, u64),
        make: impl FnOnce(&mut Room) -> Result<()>,
    ) -> Result<()> {
        let seats = if let Sender::Device(device) = sender { self.seats_of(device) } else { SeatSet::EMPTY };
        let counted = match sender {
            Sender::Device(device) => self.seat_shown(device)?.or(seats.first()).ok_or_else(no_seat)?.index(),
            Sender::Referee => limits::SEATS,
        };
        self.require_wait(wait)?;
        let taken = &self.play()?.wait.move_ids;
        let mut lists = seats.iter().map(SeatId::index).chain([counted]).filter_map(|seat| taken.get(&seat));
        if lists.any(|ids| ids.contains(&id)) {
            let text = msg!("that move was already made.", "esa jugada ya está hecha.");
            return Err(Error::new(ErrorKind::Repeated, text));
        }
        make(self)?;
        let ids = self.play_mut()?.wait.move_ids.entry(counted).or_default();
        ids.push(id);
        ids.drain(..ids.len().saturating_sub(REMEMBERED_MOVES));
        Ok(())
    }

    /// Whom a sender chooses for now.
    pub fn chooser(&self, sender: Sender) -> Result<Chooser> {
        let Sender::Device(device) = sender else { return Ok(Chooser::Referee) };
        self.seat_shown(device)?.map(Chooser::Seat).ok_or_else(no_seat)
    }
}

/// Where a message comes from.
#[derive(Clone, Copy)]
pub enum Sender<'a> {
    Device(Option<&'a Token>),
    Referee,
}

fn no_seat() -> Error {
    Error::new(ErrorKind::Forbidden, msg!("you have no seat to play.", "no tienes asiento con el que jugar."))
}
