//! Shared devices. One shows what is public, and one seat at a time behind a cover.

use super::{Decision, Device, Errand, Millis, Pace, Play, Room, Token, turns};
use engine::game::Game;
use pack::state::{Audience, SeatId, SeatSet};
use pack::{Error, ErrorKind, Phase, Result, Waits, msg};

impl Play {
    /// None unless it is shared.
    pub fn device(&self, token: Option<&Token>) -> Option<&Device> {
        self.devices.iter().find(|device| Some(&device.token) == token)
    }

    /// Whether a device that was shared waits for the one player that it has left.
    pub fn is_covered(&self, token: Option<&Token>) -> bool {
        token.is_some_and(|token| self.covered.contains(token))
    }

    /// Whether a shared device is on its way round.
    pub fn is_passing(&self) -> bool {
        self.devices.iter().any(|device| !device.queue.is_empty())
    }
}

impl Room {
    /// How long a private turn lasts, at least and at most.
    pub fn turn_lengths(&self) -> [Millis; 2] {
        self.game().map(|game| game.turn_seconds().map(|seconds| seconds.saturating_mul(1000))).unwrap_or_default()
    }

    /// In a turn of a bounded length: when it began, when it may end and when it must.
    pub fn turn(&self, device: &Device) -> Option<[Millis; 3]> {
        let (_, since) = device.look?;
        Some(self.turn_shape(device)?.map(|length| since.saturating_add(length)))
    }

    /// The same for any turn of a device's round, counted from its beginning.
    pub fn turn_shape(&self, device: &Device) -> Option<[Millis; 3]> {
        let [least, most] = self.turn_lengths();
        match device.queue.front().and(Some(device.errand))? {
            Errand::Read | Errand::Choose => None,
            Errand::Secret | Errand::Even => Some([0, least, most]),
            Errand::Quick => Some([0, 0, most]),
        }
    }

    /// Whether the running phase is the one that a secret phase leads to.
    pub fn is_morning(&self) -> bool {
        let leads_here = |game: &Game, it: &Phase| it.secret && it.next == Some(game.state().frame().phase);
        self.game().is_ok_and(|game| game.content().phases.iter().any(|it| leads_here(game, it)))
    }

    /// What shared devices go round for at the start of this wait, and to whom.
    fn first_errand(&self, has_news: bool) -> Result<(Errand, SeatSet)> {
        let game = self.game()?;
        // A vote that is also the day's only debate is left to its clock, since a round would end it at once.
        let is_ballot = !self.is_morning() && turns::expected_actions(game).any(|action| action.owner.is_none());
        Ok(match self.pace {
            _ if self.is_briefing() => (Errand::Choose, self.awaited()),
            _ if game.state().frame().audience == Audience::Only(SeatSet::EMPTY) => (Errand::Read, SeatSet::EMPTY),
            _ if game.phase().secret => (Errand::Secret, self.visited()),
            Pace::Timed if is_ballot || self.is_urgent() => (Errand::Choose, self.awaited()),
            _ if !has_news => (Errand::Read, SeatSet::EMPTY),
            Pace::Timed => (Errand::Read, self.awaited()),
            Pace::Led | Pace::OneDevice => (Errand::Even, self.visited()),
        })
    }

    /// Starts each shared device that is not listed on its way round.
    pub(super) fn add_devices(&mut self, has_news: bool) {
        let Ok((errand, due)) = self.first_errand(has_news) else { return };
        for token in self.members.iter().filter_map(|member| member.device.as_ref()) {
            let (seats, ready) = (self.seats_of(Some(token)), self.ready_seats());
            let is_shared = seats.len() > 1 || self.pace == Pace::OneDevice;
            let Some(play) = self.play.as_mut().filter(|it| is_shared && !it.is_cast) else { continue };
            if play.device(Some(token)).is_none() {
                let (queue, wait) =
                    (((seats & due) - ready).iter().map(SeatId::index).collect(), play.wait.token.clone());
                play.devices.push(Device { token: token.clone(), queue, errand, wait, look: None, is_awaited: false });
            }
        }
    }

    /// Sets the devices up for a new wait. A secret round goes on to its end, or the last holder would be given away.
    pub(super) fn send_devices_round(&mut self, mut has_news: bool) {
        let is_put_off = self.pace == Pace::Timed && self.called().is_some();
        if let Some(play) = &mut self.play {
            has_news |= play.owes_news;
            play.owes_news = has_news && is_put_off;
            play.devices.retain(|device| device.errand == Errand::Secret && !device.queue.is_empty());
        }
        self.add_devices(has_news);
    }

    /// Makes a change to who sits where, and brings the devices up to date with it.
    pub(super) fn reseating(&mut self, change: impl FnOnce(&mut Room)) {
        let people_on = |room: &Room, device: &Device| room.seats_of(Some(&device.token)) & room.people();
        let mut devices = self.play.as_mut().map(|play| std::mem::take(&mut play.devices)).unwrap_or_default();
        let before: Vec<SeatSet> = devices.iter().map(|device| people_on(self, device)).collect();
        change(self);
        let due = self.first_errand(false).map(|(_, due)| due - self.ready_seats()).unwrap_or_default();
        for (device, before) in devices.iter_mut().zip(before) {
            let (seats, was_idle) = (people_on(self, device), device.queue.is_empty());
            device.queue.retain(|&seat| seats.contains(SeatId::new(seat)));
            device.queue.extend(((seats - before) & due).iter().map(SeatId::index));
            // A private look ends when a round begins.
            let goes_on = !was_idle || device.queue.is_empty();
            device.look = device.look.filter(|&(seat, _)| goes_on && seats.contains(SeatId::new(seat)));
        }
        let seats_left = |token: &Token| self.seats_of(Some(token)).len();
        let mut covered = self.play.as_ref().map(|play| play.covered.clone()).unwrap_or_default();
        covered.extend(devices.iter().map(|device| device.token.clone()));
        covered.retain(|token| seats_left(token) == 1 && self.pace == Pace::Timed);
        devices.retain(|device| !covered.contains(&device.token) && seats_left(&device.token) > 0);
        if let Some(play) = &mut self.play {
            (play.devices, play.covered) = (devices, covered);
        }
        self.add_devices(false);
    }

    /// Makes every seat stand alone, for a front end that has no devices.
    pub fn forget_devices(&mut self) -> Result<()> {
        self.members.iter_mut().for_each(|member| member.device = None);
        self.play_mut().map(|play| play.devices.clear())
    }

    /// Sends a table's one device to these seats.
    pub fn send_to(&mut self, seats: SeatSet, errand: Errand) -> Result<()> {
        let device = self.device_mut(Some(&Token::default()))?;
        (device.queue, device.errand) = (seats.iter().map(SeatId::index).collect(), errand);
        Ok(())
    }

    /// Sends a table's one device round in such a way that nobody stands out.
    pub fn send_to_everyone(&mut self) -> Result<()> {
        self.send_to(self.visited(), Errand::Even)
    }

    fn device_mut(&mut self, token: Option<&Token>) -> Result<&mut Device> {
        self.play_mut()?.devices.iter_mut().find(|device| Some(&device.token) == token).ok_or_else(not_your_turn)
    }

    /// The seat whose view a device is shown. A shared one has none between turns.
    pub fn seat_shown(&self, token: Option<&Token>) -> Result<Option<SeatId>> {
        let seats = self.seats_of(token);
        Ok(match self.play()?.device(token) {
            Some(device) => device.look.map(|(seat, _)| SeatId::new(seat)),
            None if self.play()?.is_covered(token) => None,
            None if seats.len() > 1 => {
                let (undecided, living) = (self.game()?.undecided()?, self.game()?.state().living);
                [undecided, living, seats].into_iter().find_map(|wanted| (seats & wanted).first())
            }
            None => seats.first(),
        })
    }

    /// A device's seat with this number.
    pub fn own_seat(&self, token: Option<&Token>, number: usize) -> Result<SeatId> {
        self.seats_of(token).iter().find(|seat| seat.number() == number).ok_or_else(not_your_turn)
    }

    /// Shows a seat, by its number: the next in line, or any of the device's when it is not going round.
    pub fn look(&mut self, token: Option<&Token>, number: usize) -> Result<()> {
        let seat = self.own_seat(token, number)?.index();
        if self.play()?.is_covered(token) {
            return self.play_mut().map(|play| play.covered.retain(|covered| Some(covered) != token));
        }
        let (now, device) = (self.play()?.time, self.device_mut(token)?);
        if device.look.is_some() || device.queue.front().is_some_and(|&next| next != seat) {
            return Err(not_your_turn());
        }
        device.look = Some((seat, now));
        Ok(())
    }

    pub fn hide(&mut self, token: Option<&Token>) -> Result<()> {
        let device = self.device_mut(token)?;
        device.queue.is_empty().then(|| device.look = None).ok_or_else(not_your_turn)
    }

    /// Ends the holder's turn on a device that is going round. On any other, says that all its people are ready.
    pub fn ready_on(&mut self, token: Option<&Token>) -> Result<()> {
        let play = self.play()?;
        match play.device(token).filter(|device| !device.queue.is_empty()) {
            None => {
                let seats = self.seats_of(token) & self.people();
                // On a shared device, the refusal would say who has a choice to make.
                seats.first().filter(|_| seats.len() == 1).map_or(Ok(()), |seat| self.require_nothing_owed(seat))?;
                seats.iter().try_for_each(|seat| self.mark_ready(seat))
            }
            Some(device) if device.look.is_none() => Err(not_your_turn()),
            // No time passes in a pause, so the least length would never be reached.
            Some(device) if !play.paused && self.turn(device).is_some_and(|[_, earliest, _]| play.time < earliest) => {
                Err(Error::refused(msg!("keep the phone a moment longer.", "quédate el teléfono un momento más.")))
            }
            Some(_) => self.end_turn(token, true),
        }
    }

    /// The same for one seat of a device. Its turn may have run out before this arrived, or have been played with no
    /// connection, so that the device never asked to show it.
    pub fn ready_for(&mut self, token: Option<&Token>, seat: SeatId) -> Result<()> {
        let is_shown = self.seat_shown(token)? == Some(seat);
        match self.play()?.device(token).filter(|_| !is_shown) {
            Some(device) if device.queue.front() == Some(&seat.index()) => self.end_turn(token, true),
            Some(_) if self.phase()?.secret => self.decide(seat, &Decision::Ready),
            Some(_) => Ok(()),
            None if is_shown || self.is_cast() => self.ready_on(token),
            None => self.look(token, seat.number()),
        }
    }

    /// Takes back that a device's people are ready.
    pub fn unready_on(&mut self, token: Option<&Token>) -> Result<()> {
        if self.play()?.device(token).is_some_and(|device| !device.queue.is_empty()) {
            return Err(not_your_turn());
        }
        (self.seats_of(token) & self.people()).iter().try_for_each(|seat| self.decide(seat, &Decision::Unready))
    }

    /// Has a turn that runs out leave its player unready until the device says otherwise, since their choice may be
    /// stuck behind a broken connection. A phase that only its choices can end cannot wait for that.
    pub fn await_device(&mut self, token: Option<&Token>) {
        self.device_mut(token).into_iter().for_each(|device| device.is_awaited = true);
    }

    pub(super) fn end_long_turn(&mut self) -> Result<()> {
        let play = self.play()?;
        let overdue = play.devices.iter().find(|it| self.turn(it).is_some_and(|[.., latest]| latest <= play.time));
        let Some(Device { token, is_awaited, .. }) = overdue.cloned() else { return Ok(()) };
        self.end_turn(Some(&token), !is_awaited || self.phase()?.waits == Waits::Choices)
    }

    fn end_turn(&mut self, token: Option<&Token>, is_done: bool) -> Result<()> {
        let (play, present) = (self.play()?, self.game()?.state().present);
        let device = play.device(token).ok_or_else(not_your_turn)?;
        let is_current = device.wait == play.wait.token;
        let makes_ready = is_done && is_current && self.pace == Pace::Timed && device.errand != Errand::Read;
        if let Some(&seat) = device.queue.front().filter(|_| makes_ready) {
            self.mark_ready(SeatId::new(seat))?;
        }
        let device = self.device_mut(token)?;
        device.queue.pop_front();
        device.queue.retain(|&seat| present.contains(SeatId::new(seat)));
        device.look = None;
        if !is_current && device.queue.is_empty() {
            self.play_mut()?.devices.retain(|device| Some(&device.token) != token);
            self.add_devices(true);
        }
        Ok(())
    }
}

fn not_your_turn() -> Error {
    let text = msg!("it is not that player's turn with the phone.", "no le toca el teléfono a esa persona.");
    Error::new(ErrorKind::Forbidden, text)
}
