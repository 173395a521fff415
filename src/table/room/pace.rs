//! The clock, and when bots choose and phases close.

use super::{Millis, Room, Wait, turns};
use engine::game::{Game, Move};
use pack::state::SeatSet;
use pack::{Labelled, Result, Waits};

/// What is added to a clock on request, and the least that one has left when a saved game goes on.
const EXTENSION: Millis = 30_000;
/// Bots let people go first for half of a phase, and at most this long.
const HEAD_START: Millis = 15_000;
/// How long a bot takes where the phase ends as soon as it has chosen.
const BOT_TURN: Millis = 800;
/// How long people get to see what the bots did before the phase closes.
const LINGER: Millis = 2_000;
/// Once every person is dead, how long they get to watch an exchange, and any other phase.
const WATCHED_EXCHANGE: Millis = 15_000;
const WATCHED_PHASE: Millis = 4_000;

/// Who moves the game on.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pace {
    /// The room itself: when the clock runs out, or when everyone is ready.
    #[default]
    Timed,
    /// The front end, for a narrator or a lone player. The clock only says that time is up.
    Led,
    /// The same, with everyone on one device, whose token is the default one.
    OneDevice,
}

impl Room {
    /// Lets time pass, and does whatever is due. If a script fails, the game is paused.
    pub fn tick(&mut self, passed: Millis) -> Result<()> {
        let Some(play) = &mut self.play else { return Ok(()) };
        if !play.paused {
            play.time = play.time.saturating_add(passed);
            // The clock stands still while a shared device goes round.
            if play.is_passing() {
                play.wait.began = play.wait.began.saturating_add(passed);
                play.wait.ends = play.wait.ends.map(|ends| ends.saturating_add(passed));
            }
        }
        if self.pace != Pace::Timed {
            return self.end_long_turn();
        }
        self.follow().and_then(|()| self.run_due()).and_then(|()| self.follow()).inspect_err(|_| self.halt())
    }

    fn run_due(&mut self) -> Result<()> {
        if self.play()?.paused || self.is_over() {
            return Ok(());
        }
        self.end_long_turn()?;
        self.follow()?;
        let (play, game, awaited) = (self.play()?, self.game()?, self.insiders());
        let (wait, now, phase) = (&play.wait, play.time, game.phase());
        let all_ready = ((awaited | self.watchers()) - self.ready_seats()).is_empty() || self.has_been_watched()?;
        if wait.opening.is_none() {
            return if all_ready { self.close() } else { Ok(()) };
        }
        if play.is_passing() || game.is_over() {
            return Ok(());
        }
        if wait.ends.into_iter().chain(wait.closes).any(|due| due <= now) {
            return self.close();
        }
        // People who are ready with a required choice unmade have run out of time with a shared device.
        let is_overdue =
            all_ready && phase.waits == Waits::Choices && !(game.undecided()? & self.ready_seats()).is_empty();
        let is_early =
            all_ready && !self.awaits_referee() && (phase.waits == Waits::Next || (is_overdue && wait.bots_played));
        if phase.exchange && phase.waits == Waits::Next && !is_early {
            return if wait.talk_at.is_some_and(|due| due <= now) { self.take_turn_in_exchange() } else { Ok(()) };
        }
        let head_start = match (phase.waits, wait.ends) {
            (Waits::Choices, _) => BOT_TURN,
            (_, ends) => ends.map_or(HEAD_START, |ends| HEAD_START.min(ends.saturating_sub(wait.began) / 2)),
        };
        let are_bots_due = !wait.bots_played && (is_early || wait.began.saturating_add(head_start) <= now);
        if is_early && wait.closes.is_none() {
            if !awaited.is_empty() && (phase.secret || (game.state().living - self.people()).is_empty()) {
                return self.close();
            }
            self.play_mut()?.wait.closes = Some(now.saturating_add(LINGER));
        }
        if are_bots_due { self.let_bots_choose().map(drop) } else { Ok(()) }
    }

    /// The people, if all of them are dead and the phase asks nothing of them in the open. They can hurry it along.
    pub fn watchers(&self) -> SeatSet {
        let is_watched = |game: &Game| {
            let (phase, are_dead) = (game.phase(), (self.people() & game.state().living).is_empty());
            are_dead && phase.waits == Waits::Next && (phase.secret || self.awaited().is_empty())
        };
        if self.game().is_ok_and(is_watched) { self.people() } else { SeatSet::EMPTY }
    }

    /// Whether the watchers have had their time, and none of them has a move to make.
    fn has_been_watched(&self) -> Result<bool> {
        let (game, play, watchers) = (self.game()?, self.play()?, self.watchers());
        let length = if game.phase().exchange { WATCHED_EXCHANGE } else { WATCHED_PHASE };
        let mut is_done = !watchers.is_empty() && play.wait.began.saturating_add(length) <= play.time;
        for seat in watchers {
            is_done = is_done && game.menu(seat)?.iter().all(|&action| game.content().actions[action].is_free());
        }
        Ok(is_done)
    }

    /// Lets the bots make their final choices in this phase. Gives whether any had one to make.
    pub fn let_bots_choose(&mut self) -> Result<bool> {
        let revision = self.session.revision();
        if self.is_open() {
            self.session.play_bots()?;
            self.play_mut()?.wait.bots_played = true;
        }
        Ok(self.session.revision() != revision)
    }

    /// Whether the phase that the room waits in still takes choices. A choice can end it: see [`Room::follow`].
    pub fn is_open(&self) -> bool {
        let opening = self.play.as_ref().and_then(|play| play.wait.opening);
        opening.zip(self.game().ok()).is_some_and(|(opening, game)| game.is_at(opening))
    }

    /// Ends the wait and begins the next. If the phase is still open, bots choose and whoever has not passes.
    pub fn close(&mut self) -> Result<()> {
        self.let_bots_choose()?;
        // Unlike `is_open`, this also holds for a game that was saved part-way through a phase's steps.
        if self.play()?.wait.opening == Some(self.game()?.state().openings) && !self.is_over() {
            self.session.play(Move::Next)?;
        }
        self.play_mut()?.devices.clear();
        self.begin_wait(false)
    }

    /// Begins a new wait if a choice has taken the game to another phase. A timed room does this at each tick.
    pub fn follow(&mut self) -> Result<()> {
        if !self.is_briefing() {
            self.rule_by_fallback()?;
        }
        match self.play()?.wait.opening {
            Some(opening) if opening != self.game()?.state().openings => self.begin_wait(false),
            _ => Ok(()),
        }
    }

    /// Starts the clock and the shared devices for the running phase. With `has_news`, as after a secret phase, the
    /// devices go round even if there is nothing to choose.
    pub(crate) fn begin_wait(&mut self, has_news: bool) -> Result<()> {
        self.rule_by_fallback()?;
        let (game, token, is_timed) = (self.game()?.clone(), self.new_token()?, self.pace == Pace::Timed);
        let (play, phase, round) = (self.play_mut()?, game.phase().id().to_string(), game.state().round);
        let (old, ended, began) = (&play.wait, game.content().phases.get(&play.wait.phase), play.time);
        if let Some(ends) = old.ends.filter(|_| ended.is_some_and(|ended| ended.keeps_clock)) {
            play.kept_clocks.insert(old.phase.clone(), (old.round, ends.saturating_sub(began)));
        }
        let kept = play.kept_clocks.get(&phase).filter(|(kept_in, _)| *kept_in == round).map(|(_, left)| *left);
        let length = kept.or(game.seconds().map(|seconds| seconds.saturating_mul(1000)));
        let needs_round = match old.opening {
            Some(_) => ended.is_some_and(|ended| ended.secret),
            // People who have only seen their cards may have an ability to use.
            None => is_timed && turns::expected_actions(&game).next().is_some(),
        };
        let (opening, ends) = (Some(game.state().openings), length.map(|length| began.saturating_add(length)));
        play.carry_ids_over();
        play.wait = Wait { opening, token, phase, round, began, ends, ..Wait::default() };
        self.send_devices_round(has_news || needs_round);
        self.prompt_bots()
    }

    /// None if the phase has no clock.
    pub fn time_left(&self) -> Option<Millis> {
        let play = self.play.as_ref().filter(|_| !self.is_over())?;
        play.wait.ends.map(|ends| ends.saturating_sub(play.time))
    }

    pub fn extend(&mut self) -> Result<()> {
        let wait = &mut self.play_mut()?.wait;
        wait.ends = wait.ends.map(|ends| ends.saturating_add(EXTENSION));
        Ok(())
    }

    pub fn leave_time_to_rejoin(&mut self) {
        if let Some(play) = &mut self.play {
            play.wait.ends = play.wait.ends.map(|ends| ends.max(play.time.saturating_add(EXTENSION)));
        }
    }

    pub fn pause(&mut self, is_paused: bool) -> Result<()> {
        self.play_mut().map(|play| (play.paused, play.failed) = (is_paused, false))
    }

    /// Stops the clock after a failure, until someone ends the pause.
    pub fn halt(&mut self) {
        if let Ok(play) = self.play_mut() {
            (play.paused, play.failed) = (true, true);
        }
    }
}
