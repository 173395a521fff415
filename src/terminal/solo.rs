//! One person through menus: a whole cast, or one seat among bots.

use crate::menus::board::living;
use crate::menus::turn::{Turn, TurnEnd};
use crate::menus::{Flow, Terminal};
use engine::world::Eye;
use pack::state::SeatId;
use pack::{Category, Waits, msg};
use table::play::Tone;
use table::room::{Decision, Speakers, StoryCursor};

/// How often a person who has finished is asked again, because the bots went on talking.
const LAST_WORDS: usize = 1;

pub fn play(terminal: &mut Terminal) -> Flow<()> {
    match terminal.room.people().first().filter(|_| !terminal.room.is_cast()) {
        Some(me) => terminal.play_seat(me),
        None => terminal.play_cast(),
    }
}

impl Terminal {
    /// The person chooses for every seat that has a choice, and so hears what each of them hears.
    fn play_cast(&mut self) -> Flow<()> {
        let mut roles = Vec::new();
        loop {
            self.room.follow()?;
            let has_news = !self.room.read(Eye::All, &mut { self.told }, self.lang)?.is_empty();
            if has_news && self.told != StoryCursor::default() {
                self.console.gap();
            }
            self.catch_up(Eye::All)?;
            let seat = match self.room.next_in_cast()? {
                Some(seat) => seat,
                None if self.room.is_over() => return Ok(()),
                None => {
                    self.close()?;
                    continue;
                }
            };
            roles = self.introduce(Eye::Public, &roles)?;
            self.console.gap();
            self.board(Eye::Seat(seat), false)?;
            let (phase, name) = (self.room.phase()?, self.room.name(seat, self.lang)?);
            let turn = Turn::new(seat, format!("{} · {name}", phase.label.name(self.lang)));
            if self.turn(&Turn { must_act: phase.waits == Waits::Choices, ..turn })? != TurnEnd::Moved {
                self.try_move(seat, &Decision::Ready);
            }
        }
    }

    fn play_seat(&mut self, me: SeatId) -> Flow<()> {
        let (eye, mut role, mut listed, mut is_watching) = (Eye::Seat(me), None, None, false);
        self.console.gap();
        self.card(me)?;
        loop {
            self.room.follow()?;
            self.catch_up(eye)?;
            let view = self.view(eye)?;
            if let Some(outcome) = view.outcome {
                match outcome.winners.contains(&me.number()) {
                    true => self.console.say(Tone::Good, &msg!("You win!", "¡Has ganado!")),
                    false => self.console.say(Tone::Warning, &msg!("You did not win.", "No has ganado.")),
                }
                return Ok(());
            }
            let own = view.seats.iter().find(|seat| seat.number == me.number()).and_then(|seat| seat.role.clone());
            if role.replace(own.clone()).is_some_and(|old| old != own) {
                self.card(me)?;
            }
            if listed.replace(living(&view)) != Some(living(&view)) && !is_watching {
                self.roll(eye)?;
            }
            let is_alive = living(&view).contains(me);
            is_watching &= !is_alive;
            let is_idle = is_watching || self.room.phase_for(eye)?.1 || (is_alive && view.offers.is_empty());
            if view.offers.iter().any(|offer| offer.awaited) || !is_idle {
                is_watching |= self.take_turn(me, is_alive)? == TurnEnd::Extra;
            } else if !is_watching && !self.room.phase_for(eye)?.1 {
                let idle = msg!("You have nothing to do now.", "Ahora no tienes nada que hacer.");
                self.console.say(Tone::Faint, &idle);
            }
            // The rules may have taken the seat off the table.
            if self.room.people().contains(me) && self.room.would_accept(me.into(), &Decision::Ready) {
                self.room.decide(me, &Decision::Ready)?;
            }
            self.close()?;
        }
    }

    /// Lets bots speak and vote, and tells the person of it. Gives whether there was anything to tell.
    fn listen(&mut self, me: SeatId, speakers: Speakers) -> Flow<bool> {
        let has_news = self.room.let_bots_talk(speakers)?;
        if has_news {
            self.catch_up(Eye::Seat(me))?;
        }
        if has_news && self.room.is_open() {
            self.standing()?;
        }
        Ok(has_news)
    }

    /// At night, lets the bots choose. Gives whether a partner or a prisoner has then said something to act on.
    fn hear_in_private(&mut self, me: SeatId) -> Flow<bool> {
        if !self.room.is_open() || !self.room.phase()?.secret {
            return Ok(false);
        }
        self.catch_up(Eye::Seat(me))?;
        self.room.let_bots_choose()?;
        let has_news = self.room.is_open() && !self.room.read(Eye::Seat(me), &mut { self.told }, self.lang)?.is_empty();
        self.catch_up(Eye::Seat(me))?;
        Ok(has_news)
    }

    /// In an exchange the bots open, and answer each of the person's moves. Elsewhere they choose after the person.
    fn take_turn(&mut self, me: SeatId, is_alive: bool) -> Flow<TurnEnd> {
        let (lang, phase, is_exchange) = (self.lang, self.view(Eye::Seat(me))?.phase, self.room.phase()?.exchange);
        let mut turn = Turn::new(me, lang.pick("What do you do?", "¿Qué haces?"));
        if !is_alive {
            turn.title = lang.pick("You are dead. What now?", "Has muerto. ¿Y ahora?").to_owned();
            turn.extra = Some((lang.pick("Skip to the end", "Saltar al final"), ""));
        }
        if !phase.about.is_empty() && self.is_new(Category::Phase, phase.id) {
            self.console.line(Tone::Faint, &phase.about);
        }
        self.situation(me, true)?.iter().for_each(|line| self.console.line(Tone::Secret, line));
        self.listen(me, Speakers::First)?;
        let mut last_words = if is_alive { LAST_WORDS } else { 0 };
        while self.room.is_open() {
            let end = self.turn(&turn)?;
            if end == TurnEnd::Extra {
                return Ok(end);
            }
            if is_exchange {
                self.catch_up(turn.eye)?;
            }
            let was_answered = self.listen(me, Speakers::All)?;
            let has_more = self.view(turn.eye)?.offers.iter().any(|offer| offer.awaited || offer.optional);
            match end {
                TurnEnd::Moved if has_more || was_answered => self.catch_up(turn.eye)?,
                TurnEnd::Finished if was_answered && last_words > 0 => last_words -= 1,
                _ if last_words > 0 && self.hear_in_private(me)? => last_words -= 1,
                _ => return Ok(end),
            }
        }
        Ok(TurnEnd::Finished)
    }
}
