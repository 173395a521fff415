//! When bots choose and phases close. Whom a phase waits for follows from public facts alone, so its length tells nothing.

use super::room::{Deed, Millis, Wait};
use super::table::Table;
use crate::base::{Lang, Result};
use crate::game::{Game, Move};
use crate::pack::{Action, Atom, Labelled, SelectorWord, Waits};
use crate::state::SeatSet;
use crate::world::Eye;

/// What the organiser adds to a clock, and the least that one has left after the server comes back.
const EXTENSION: Millis = 30_000;
/// Bots let people go first for half of a phase, and at most this long.
const HEAD_START: Millis = 15_000;
/// How long a bot takes where the phase ends as soon as it has chosen.
const BOT_TURN: Millis = 800;
/// In an exchange: how soon bots answer a person, how long they then leave for people to speak, and how many times in a
/// row they speak.
const REPLY: Millis = 1_500;
const PAUSE: Millis = 6_000;
const MOST_TALKS: usize = 3;
/// How long people get to see what the bots did before the phase closes.
const LINGER: Millis = 2_000;

/// The running phase's actions that someone is expected to decide on, whoever holds them.
pub fn expected_actions(game: &Game) -> impl Iterator<Item = &Action> {
    game.phase_actions().filter(|action| !action.optional)
}

/// The seats that, for all a bystander knows, may have something to do or say.
fn may_act(game: &Game) -> SeatSet {
    let (state, sight, is_secret) = (game.state(), game.sight(Eye::Public), game.phase().secret);
    let is_public = |word: &&SelectorWord| {
        let known =
            |atom: &Atom| matches!(atom, Atom::Living | Atom::Dead) || (matches!(atom, Atom::Called) && !is_secret);
        word.atoms.iter().all(|(_, atom)| known(atom))
    };
    let could_take = |action: &Action| {
        action
            .who
            .words
            .iter()
            .filter(is_public)
            .fold(state.present, |left, word| sight.narrow_by_word(word, None, left))
    };
    let speakers = state.frame().called.filter(|_| !is_secret).map_or(state.living, SeatSet::from);
    expected_actions(game).map(could_take).fold(speakers, |all, seats| all | seats)
}

impl Table {
    /// The people whom the phase waits for, ready or not.
    pub(super) fn awaited(&self) -> SeatSet {
        match (&self.room.play, self.session.game()) {
            (Some(play), Ok(game)) if play.wait.opening.is_some() => self.room.people() & may_act(game),
            _ => self.room.people(),
        }
    }

    /// Lets time pass, and does whatever is due.
    pub(super) fn advance(&mut self, passed: Millis) -> Result<()> {
        let Some(play) = &mut self.room.play else { return Ok(()) };
        if !play.paused {
            play.time += passed;
            // The clock starts once the shared phones have gone round.
            if play.is_passing() {
                play.wait.began += passed;
                play.wait.ends = play.wait.ends.map(|ends| ends.saturating_add(passed));
            }
        }
        self.follow_game().and_then(|()| self.run_due()).and_then(|()| self.follow_game()).inspect_err(|_| {
            self.halt();
            self.is_dirty = true;
        })
    }

    fn run_due(&mut self) -> Result<()> {
        if self.room.play()?.paused || self.session.game()?.is_over() {
            return Ok(());
        }
        self.end_long_turns()?;
        self.follow_game()?;
        let (play, game, awaited) = (self.room.play()?, self.session.game()?, self.awaited());
        let (wait, now) = (&play.wait, play.time);
        let all_ready = awaited.iter().all(|seat| wait.ready.contains(&seat.index()));
        if wait.opening.is_none() {
            return if all_ready { self.close() } else { Ok(()) };
        }
        if play.is_passing() || game.is_over() {
            return Ok(());
        }
        let is_early = all_ready && game.phase().waits == Waits::Next;
        let head_start = match (game.phase().waits, wait.ends) {
            (Waits::Choices, _) => BOT_TURN,
            (_, ends) => ends.map_or(HEAD_START, |ends| HEAD_START.min(ends.saturating_sub(wait.began) / 2)),
        };
        if wait.ends.into_iter().chain(wait.closes).any(|due| due <= now) {
            return self.close();
        }
        let is_exchange = game.phase().exchange && game.phase().waits == Waits::Next;
        if is_exchange && !is_early {
            return if wait.talk_at.is_some_and(|due| due <= now) { self.let_bots_talk() } else { Ok(()) };
        }
        let are_bots_due = !wait.bots_played && (is_early || wait.began + head_start <= now);
        if is_early && wait.closes.is_none() {
            let has_bots = !(game.state().living - self.room.people()).is_empty();
            if !awaited.is_empty() && (game.phase().secret || !has_bots) {
                return self.close();
            }
            self.room.play_mut()?.wait.closes = Some(now + LINGER);
            self.is_dirty = true;
        }
        if are_bots_due {
            self.session.play_bots()?;
            self.room.play_mut()?.wait.bots_played = true;
            self.is_dirty = true;
        }
        Ok(())
    }

    fn let_bots_talk(&mut self) -> Result<()> {
        let (wait, game) = (&self.room.play()?.wait, self.session.game()?);
        let is_opening = wait.talks == 0 && wait.made.is_empty();
        let speakers = if is_opening { game.first_speakers() } else { game.state().present };
        let may_say_more = self.session.let_bots_talk(speakers)? || is_opening;
        let play = self.room.play_mut()?;
        play.wait.talks += 1;
        play.wait.talk_at = (may_say_more && play.wait.talks < MOST_TALKS).then_some(play.time + PAUSE);
        self.is_dirty = true;
        Ok(())
    }

    /// Has the bots speak soon, if there are any and the phase is an exchange.
    pub(super) fn prompt_bots(&mut self) -> Result<()> {
        let game = self.session.game()?;
        let is_due = game.phase().exchange && !(game.state().present - self.room.people()).is_empty();
        let play = self.room.play_mut()?;
        let soon = play.wait.talk_at.unwrap_or(Millis::MAX).min(play.time + REPLY);
        (play.wait.talk_at, play.wait.talks) = (is_due.then_some(soon), 0);
        Ok(())
    }

    /// Ends the wait: bots choose, and whoever has not passes.
    pub(super) fn close(&mut self) -> Result<()> {
        self.is_dirty = true;
        if let Some(opening) = self.room.play()?.wait.opening {
            self.session.play_bots()?;
            let game = self.session.game()?;
            if game.is_at(opening) {
                let deeds = if game.phase().secret { deeds(game)? } else { Vec::new() };
                self.session.play(Move::Next)?;
                self.room.play_mut()?.deeds.extend(deeds);
            }
        }
        self.room.play_mut()?.phones.clear();
        self.begin_wait()
    }

    /// Begins a new wait if a move has taken the game to another phase.
    fn follow_game(&mut self) -> Result<()> {
        let (play, game) = (self.room.play()?, self.session.game()?);
        match play.wait.opening {
            Some(opening) if opening != game.state().openings => self.begin_wait(),
            _ => Ok(()),
        }
    }

    fn begin_wait(&mut self) -> Result<()> {
        let (play, game) = (self.room.play_mut()?, self.session.game()?);
        let (phase, round, now) = (game.phase(), game.state().round, play.time);
        let mut wait = Wait::new(Some(game.state().openings), &phase.id(), round, now)?;
        let (old, ended) = (&play.wait, game.content().phases.get(&play.wait.phase));
        if let Some(ends) = old.ends.filter(|_| ended.is_some_and(|ended| ended.keeps_clock)) {
            play.kept.insert(old.phase.clone(), (old.round, ends.saturating_sub(now)));
        }
        let kept = play.kept.get(&wait.phase).filter(|(kept_in, _)| *kept_in == round).map(|(_, left)| *left);
        let length = kept.or(game.seconds().map(|seconds| seconds.saturating_mul(1000)));
        wait.ends = length.map(|length| now.saturating_add(length));
        let has_news = match old.opening {
            Some(_) => ended.is_some_and(|ended| ended.secret),
            None => expected_actions(game).next().is_some(),
        };
        play.wait = wait;
        self.is_dirty = true;
        self.send_phones_round(has_news);
        self.prompt_bots()
    }

    pub(super) fn extend(&mut self) -> Result<()> {
        let wait = &mut self.room.play_mut()?.wait;
        wait.ends = wait.ends.map(|ends| ends.saturating_add(EXTENSION));
        Ok(())
    }

    pub(super) fn leave_time_to_rejoin(&mut self) {
        if let Some(play) = &mut self.room.play {
            play.wait.ends = play.wait.ends.map(|ends| ends.max(play.time.saturating_add(EXTENSION)));
        }
    }
}

/// Everyone's standing choices, in words.
fn deeds(game: &Game) -> Result<Vec<Deed>> {
    let after = game.story(Eye::All, 0, Lang::En).len();
    let lines = |lang| -> Result<Vec<String>> {
        let seats = game.view(Eye::All, lang)?.seats;
        let lines = seats.iter().flat_map(|seat| {
            let role = seat.role.as_ref().map_or("", |role| &role.name);
            seat.choices.iter().map(move |choice| format!("{} ({role}): {}", seat.name, choice.text))
        });
        Ok(lines.collect())
    };
    Ok(lines(Lang::En)?.into_iter().zip(lines(Lang::Es)?).map(|(en, es)| Deed { after, en, es }).collect())
}
