//! When bots speak in a debate or an open vote.

use super::{Millis, Room};
use engine::world::Eye;
use pack::state::SeatSet;
use pack::{Action, Result};

/// How soon bots answer a person, how long they then leave for people to speak, and how many times in a row they speak.
const REPLY: Millis = 1_500;
const PAUSE: Millis = 6_000;
const MOST_TALKS: usize = 3;
/// Most bots hold their votes back until the people have voted: for half of the phase, and at most this long.
const LONGEST_HOLD: Millis = 60_000;

/// Which bots may speak.
#[derive(Clone, Copy, PartialEq)]
pub enum Speakers {
    /// Too few to settle a vote before a person has seen it.
    First,
    /// The same ones each time, and too few to settle it even if every person votes with them.
    Few,
    All,
}

impl Room {
    pub(super) fn take_turn_in_exchange(&mut self) -> Result<()> {
        let (wait, held_until) = (&self.play()?.wait, self.votes_held_until()?);
        let is_first = wait.talks == 0 && wait.move_counts.is_empty();
        let speakers = match held_until {
            Some(_) => Speakers::Few,
            None if is_first => Speakers::First,
            None => Speakers::All,
        };
        let may_say_more = self.let_bots_talk(speakers)? || is_first;
        let play = self.play_mut()?;
        play.wait.talks += 1;
        play.wait.talk_at = (may_say_more && play.wait.talks < MOST_TALKS).then(|| play.time.saturating_add(PAUSE));
        if held_until.is_some_and(|until| play.wait.talk_at.is_none_or(|next| until < next)) {
            (play.wait.talk_at, play.wait.talks) = (held_until, 1);
        }
        Ok(())
    }

    /// In an open vote in which a person has neither voted nor said that they are ready: when the bots stop waiting.
    fn votes_held_until(&self) -> Result<Option<Millis>> {
        let (game, play) = (self.game()?, self.play()?);
        let voters: SeatSet = game.sight(Eye::Public).open_votes().filter_map(|vote| vote.by).collect();
        // A lone person who has begun to talk has seen the phase, and wants an answer from any bot.
        let is_alone_and_talking = self.awaited().len() == 1 && !play.wait.move_counts.is_empty();
        let is_awaited = !(self.awaited() - self.ready_seats() - voters).is_empty() && !is_alone_and_talking;
        let length = play.wait.ends.map_or(Millis::MAX, |ends| ends.saturating_sub(play.wait.began));
        let until = play.wait.began.saturating_add(LONGEST_HOLD.min(length / 2));
        Ok((is_awaited && play.time < until && game.phase_actions().any(Action::is_open_ballot)).then_some(until))
    }

    /// Has the bots speak soon, if there are any and the phase is an exchange.
    pub(super) fn prompt_bots(&mut self) -> Result<()> {
        let is_due = self.game()?.phase().exchange && self.game()?.state().present != self.people();
        let play = self.play_mut()?;
        let soon = play.wait.talk_at.unwrap_or(Millis::MAX).min(play.time.saturating_add(REPLY));
        (play.wait.talk_at, play.wait.talks) = (is_due.then_some(soon), 0);
        Ok(())
    }

    /// In an exchange, lets bots speak and vote. They may do so again later. Gives whether any did.
    pub fn let_bots_talk(&mut self, speakers: Speakers) -> Result<bool> {
        let game = self.game()?;
        let (living, round) = (game.state().living, game.state().round.unsigned_abs() as usize);
        let seats = match speakers {
            Speakers::First => game.first_speakers(),
            Speakers::Few => {
                let (bots, minority) = (living - self.people(), living.len().saturating_sub(1) / 2);
                let few = minority.saturating_sub((living & self.people()).len());
                bots.iter().cycle().skip(round * few % bots.len().max(1)).take(few).collect()
            }
            Speakers::All => game.state().present,
        };
        let has_spoken = self.is_open() && self.session.let_bots_talk(seats)?;
        self.has_changed |= has_spoken;
        Ok(has_spoken)
    }
}
