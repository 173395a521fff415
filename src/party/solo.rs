//! One person through menus: a whole cast, or one seat among bots.

use super::turn::{Outcome, Turn};
use super::{Flow, Table};
use crate::base::msg;
use crate::game::Move;
use crate::pack::{Category, Labelled, Waits};
use crate::play::Tone;
use crate::state::{SeatId, SeatSet};
use crate::world::Eye;
use serde::{Deserialize, Serialize};

/// How often a person who has finished is asked again, because the bots went on talking.
const LAST_WORDS: usize = 1;

#[derive(Default, Serialize, Deserialize)]
struct Memory {
    /// Where in the log the latest news began, for a resumed game to tell it again.
    news: usize,
}

pub fn play(table: &mut Table) -> Flow<()> {
    let me = if table.has_cast()? { None } else { table.people()?.first() };
    let told = table.recall::<Memory>().news;
    let mut solo = Solo { table, told };
    match me {
        Some(me) => solo.play_seat(me),
        None => solo.play_cast(),
    }
}

struct Solo<'a> {
    table: &'a mut Table,
    told: usize,
}

impl Solo<'_> {
    fn catch_up(&mut self, eye: Eye) -> Flow<()> {
        let news = self.told;
        self.told = self.table.tell(eye, news)?;
        if self.told != news {
            self.table.remember(&Memory { news });
        }
        Ok(())
    }

    /// The person chooses for every seat that has a choice, and so hears what each of them hears.
    fn play_cast(&mut self) -> Flow<()> {
        loop {
            let (game, lang) = (self.table.game()?, self.table.lang());
            let opening = game.state().openings;
            let mut waiting = game.undecided()?.first();
            for seat in game.state().present - game.state().frame().done {
                if waiting.is_none() && !self.table.open_actions(seat, opening)?.1.is_empty() {
                    waiting = Some(seat);
                }
            }
            if self.told != game.state().log.len() && self.told > 0 {
                self.table.console.gap();
            }
            self.catch_up(Eye::All)?;
            let Some(seat) = waiting else {
                if game.is_over() {
                    return Ok(());
                }
                self.table.close(opening)?;
                continue;
            };
            self.table.console.gap();
            self.table.board(Eye::Seat(seat), false)?;
            let title = format!("{} · {}", game.phase().name(lang), game.words(lang).seat(seat));
            let must_act = game.phase().waits == Waits::Choices;
            if self.table.turn(&Turn { must_act, ..Turn::new(seat, Eye::Seat(seat), opening, title) })?
                != Outcome::Moved
            {
                self.table.try_move(Move::Done(seat));
            }
        }
    }

    fn play_seat(&mut self, me: SeatId) -> Flow<()> {
        let (eye, lang) = (Eye::Seat(me), self.table.lang());
        let (mut role, mut living, mut is_watching) = (None, None, false);
        loop {
            let game = self.table.game()?;
            let (state, opening) = (game.state(), game.state().openings);
            let old_role = role.replace(state.seat(me).role);
            if old_role.is_none() {
                self.table.console.gap();
                self.table.card(me)?;
            }
            self.catch_up(eye)?;
            if let Some(winners) = game.winners() {
                match winners.contains(me) {
                    true => self.table.console.say(Tone::Good, &msg!("You win!", "¡Has ganado!")),
                    false => self.table.console.say(Tone::Warning, &msg!("You did not win.", "No has ganado.")),
                }
                return Ok(());
            }
            if old_role.is_some() && old_role != role {
                self.table.card(me)?;
            }
            if living.replace(state.living) != Some(state.living) && !is_watching {
                self.table.roll(eye)?;
            }
            let (is_alive, (awaited, rest)) = (state.living.contains(me), self.table.open_actions(me, opening)?);
            is_watching &= !is_alive;
            if !awaited.is_empty() || (!is_watching && (!rest.is_empty() || !is_alive)) {
                is_watching |= self.take_turn(me, opening)? == Outcome::Extra;
            } else if !is_watching {
                let idle = lang.pick("You have nothing to do now.", "Ahora no tienes nada que hacer.");
                self.table.console.line(Tone::Faint, idle);
            }
            if self.table.game()?.is_at(opening) {
                self.table.session.play(Move::Done(me))?;
            }
            self.table.close(opening)?;
        }
    }

    /// Lets bots speak and vote, and tells the person of it. Gives whether there was anything to tell.
    fn listen(&mut self, me: SeatId, opening: u64, speakers: SeatSet) -> Flow<bool> {
        if !self.table.hear_bots(opening, speakers)? {
            return Ok(false);
        }
        self.catch_up(Eye::Seat(me))?;
        if self.table.game()?.is_at(opening) {
            self.table.standing(Eye::Public)?;
        }
        Ok(true)
    }

    /// In an exchange the bots open, and answer each of the person's moves. Elsewhere they choose after the person.
    fn take_turn(&mut self, me: SeatId, opening: u64) -> Flow<Outcome> {
        let (game, lang) = (self.table.game()?, self.table.lang());
        let mut turn = Turn::new(me, Eye::Seat(me), opening, lang.pick("What do you do?", "¿Qué haces?"));
        if !game.state().living.contains(me) {
            turn.title = lang.pick("You are dead. What now?", "Has muerto. ¿Y ahora?").to_owned();
            turn.extra = Some((lang.pick("Skip to the end", "Saltar al final"), ""));
        }
        let about = game.phase().label.about.get(lang);
        if !about.is_empty() && self.table.is_new(Category::Phase, game.phase().id()) {
            self.table.console.line(Tone::Faint, about);
        }
        self.table.situation(me, true)?.iter().for_each(|line| self.table.console.line(Tone::Secret, line));
        self.listen(me, opening, game.first_speakers())?;
        let mut last_words = if game.state().living.contains(me) { LAST_WORDS } else { 0 };
        while self.table.game()?.is_at(opening) {
            let outcome = self.table.turn(&turn)?;
            if outcome == Outcome::Extra {
                return Ok(outcome);
            }
            if game.phase().exchange {
                self.catch_up(turn.eye)?;
            }
            let was_answered = self.listen(me, opening, game.state().present)?;
            let (awaited, rest) = self.table.open_actions(me, opening)?;
            let has_more = !awaited.is_empty() || rest.iter().any(|&action| game.content().actions[action].optional);
            match outcome {
                Outcome::Moved if has_more || was_answered => self.catch_up(turn.eye)?,
                Outcome::Finished if was_answered && last_words > 0 => last_words -= 1,
                _ => return Ok(outcome),
            }
        }
        Ok(Outcome::Finished)
    }
}
