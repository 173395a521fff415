//! Plays one random game, and runs each check on it.

use super::card_limits::CardLimits;
use super::menus::Menus;
use super::rerun::Rerun;
use super::run::{Command, Done, Run};
use super::steering::Steering;
use super::target::Target;
use super::{
    Check, Finding, Played, RandomPlay, Witness, again, belief, choice_order, fast_path, findings, seat_order,
};
use engine::deduction::{Misses, Policy};
use engine::game::Move;
use engine::world::Eye;
use pack::state::Rng;
use pack::{Category, Error, ErrorKind, Result, Waits, limits, msg};

/// A game still going after this many rounds is taken never to end.
const MOST_ROUNDS: i64 = 300;
/// Every phase among a game's first so many is probed, and after those one in ten.
const CLOSELY_WATCHED: usize = 30;
/// Only one game in this many is saved and recorded, since loading it compiles the pack again.
const SAVE_EVERY: u64 = 8;

pub struct Playing<'a> {
    /// What all the games so far have shown.
    pub all: &'a mut RandomPlay,
    pub run: Run,
    pub steering: Steering<'a>,
    pub policy: Policy,
    pub dice: Rng,
    /// The game's seed and command, with no lines yet.
    pub witness: Witness,
    pub menus: Menus,
    pub limits: CardLimits,
}

impl Playing<'_> {
    /// Whether the game came to its end.
    pub fn play(&mut self) -> bool {
        for phases in 0.. {
            let round = self.run.game.state().round;
            if self.run.game.is_over() {
                break;
            } else if round > MOST_ROUNDS || phases >= limits::PHASES {
                let message = msg!(
                    "a game is still going in round {round}, after {phases} phases. Does some step call `finish` \
                     however the players choose?",
                    "una partida sigue en la ronda {round}, tras {phases} fases. ¿Algún paso llama a `finish`, elijan \
                     lo que elijan los jugadores?"
                );
                let finding = self.witnessed(Finding::error(Check::Endless, None, message), self.run.mark(), &[]);
                self.all.findings.keep(String::new(), finding, &self.run.imposed);
                return false;
            } else if let Err(error) = self.play_phase(phases) {
                self.report_error(&error, self.run.mark(), &[]);
                return false;
            }
        }
        self.check_finished_game();
        true
    }

    /// Every check of a whole game is called from here.
    fn check_finished_game(&mut self) {
        self.all.lapses.watch(&self.run.game);
        self.measure();
        let saves = self.all.games.is_multiple_of(SAVE_EVERY);
        if let Err((check, problem)) = again::play_again(&self.all.packs, &self.run, saves, &mut self.dice) {
            // A recording that fails is no fault of the pack's, and spoils no game.
            let finding = if check == Check::Record {
                Finding::warning(check, None, problem)
            } else {
                Finding::error(check, None, problem)
            };
            self.report(String::new(), finding, self.run.mark());
        }
        let (problem, detours) = fast_path::compare(&self.all.packs, &self.run, &self.all.failed_metrics);
        self.all.detours.merge(detours);
        if let Some(problem) = problem {
            self.report(String::new(), Finding::error(Check::FastPath, None, problem), self.run.mark());
        }
    }

    /// Evaluates the metrics. One that has failed is not run again, since an endless one would slow down every game.
    fn measure(&mut self) {
        let rules = self.all.rules.clone();
        for id in rules.content.catalog.labels(Category::Metric).map(|label| label.id) {
            let Some(hook) = rules.metric(&id).filter(|_| !self.all.failed_metrics.contains(&id)) else { continue };
            self.all.reach.mark(Target::Metric(id), true);
            if let Err(error) = rules.measure(self.run.game.state(), &hook) {
                if findings::doubts(&error, &self.run.imposed).is_empty() {
                    self.all.failed_metrics.push(id);
                }
                self.report_error(&error, self.run.mark(), &[format!("eval {}()", hook.name())]);
            }
        }
    }

    fn play_phase(&mut self, phases: usize) -> Result<()> {
        let is_watched = phases < CLOSELY_WATCHED || self.dice.below(10) == 0;
        let (opening, start) = (self.run.game.state().openings, self.run.mark());
        let (mut played, mut last_mark) = (Vec::new(), start);
        let mut nudge = self.steering.nudge(&self.run.game);
        let is_all_sensible = self.policy == Policy::Sensible && nudge.is_none();
        if is_watched && !is_all_sensible {
            self.ask_sensible_bots();
        }
        while self.run.game.is_at(opening) {
            let Some((target, moves)) = nudge else {
                last_mark = self.run.mark();
                played.extend(self.let_bots_play(is_all_sensible)?);
                break;
            };
            for change in moves {
                if matches!(change, Move::Put { .. }) && !self.run.imposed.contains(&target) {
                    self.run.imposed.push(target);
                }
                last_mark = self.run.mark();
                let command = Command::Move(change);
                let done = self.take(&command, command.try_on(&self.run.game));
                done.result?;
                played.extend(done.played);
            }
            nudge = self.run.game.is_at(opening).then(|| self.steering.nudge(&self.run.game)).flatten();
        }
        if is_watched {
            self.probe(&played, start, last_mark);
        }
        if let Some(((first, _), closing)) = played.first().zip(played.last()) {
            self.all.steps.watch(closing, &self.run.game);
            let broken = self.limits.watch(first, &closing.0, &self.run.game);
            broken.into_iter().for_each(|(key, finding)| self.report(key, finding, self.run.mark()));
        }
        Ok(())
    }

    /// Has sensible bots choose on a copy of the game, so that their functions are tried whoever plays it.
    fn ask_sensible_bots(&mut self) {
        let (mut game, mark, mut misses) = (self.run.game.clone(), self.run.mark(), Misses::default());
        match game.play_bots_counting(&|_, _| Some(Policy::Sensible), &mut |_, _| (), Some(&mut misses)) {
            Ok(()) => self.count(&misses, mark),
            Err(error) => self.report_error(&error, mark, &sensible_next()),
        }
    }

    /// Closes the phase, as `next` does.
    fn let_bots_play(&mut self, counts_misses: bool) -> Result<Vec<Played>> {
        let (game, mark) = (self.run.game.clone(), self.run.mark());
        let mut bots = Some(self.policy);
        if self.steering.is_waiting(&game) {
            // To make the game last, let nobody act, so that nobody dies. If the phase needs choices, or idling would
            // end the game, use sensible bots instead.
            let can_idle = game.phase().waits == Waits::Next && !Command::Next(None).try_on(&game).game.is_over();
            bots = (!can_idle).then_some(Policy::Sensible);
        }
        let command = Command::Next(bots);
        let done = self.take(&command, command.try_on(&game));
        if counts_misses {
            self.count(&done.misses, mark);
        }
        done.result.map(|()| done.played)
    }

    /// Applies a command that has been tried. If a `rig` can make one of its draws give a target, applies that first
    /// and runs the command again.
    fn take(&mut self, command: &Command, mut done: Done) -> Done {
        while let Some(rig) = self.steering.rig(&self.run.game, &done).map(Command::Move) {
            let rigged = rig.try_on(&self.run.game);
            let redone = command.try_on(&rigged.game);
            if !redone.result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Input) {
                self.run.take(&rig, &rigged);
                done = redone;
                break;
            }
        }
        self.run.take(command, &done);
        done
    }

    /// Runs the checks of secrecy and the pairs on a phase's moves. `start` is the [`Run::mark`] before the first
    /// move, and `last` the one before the last command.
    fn probe(&mut self, played: &[Played], start: usize, last: usize) {
        let mut found = self.all.secrecy.probe(played, &mut self.dice).unwrap_or_else(|(error, lines)| {
            self.report_error(&error, start, &lines);
            Vec::new()
        });
        if let Some((game, _)) = played.get(self.dice.below(played.len())) {
            found.extend(self.menus.probe(game, &self.all.inputs, &mut self.dice));
        }
        let rerun = Rerun::of(played);
        found.extend(rerun.as_ref().and_then(|rerun| choice_order::probe(rerun, &mut self.dice)));
        found.into_iter().for_each(|(key, finding)| self.report(key, finding, last));
        rerun.into_iter().for_each(|rerun| self.probe_pairs(&rerun));
    }

    /// Compares what has just been played with the games that must agree with it.
    pub fn probe_pairs(&mut self, played: &Rerun) {
        let after = self.run.game.sight(Eye::All);
        let mistaken = after.mistaken() & after.state.living & played.start.state().living;
        let mut found = Vec::from_iter(mistaken.iter().filter_map(|me| belief::probe(played, &self.run.game, me)));
        found.extend(seat_order::probe(played));
        found.extend(self.all.copies.as_ref().ok().and_then(|copies| copies.probe(played)));
        found.into_iter().for_each(|(key, finding)| self.report(key, finding, self.run.mark()));
    }

    fn count(&mut self, misses: &Misses, mark: usize) {
        let play = || [self.run.lines_to(mark), sensible_next().into()].concat();
        self.all.illegal_moves.watch(misses, || Witness { play: play(), ..self.witness.clone() });
    }

    /// Adds a witness to a finding: the lines that lead to `mark`, followed by `more`.
    fn witnessed(&self, finding: Finding, mark: usize, more: &[String]) -> Finding {
        let play = [&self.run.lines_to(mark), more].concat();
        Finding { game: Some(Witness { play, ..self.witness.clone() }), ..finding }
    }

    fn report(&mut self, key: String, finding: Finding, mark: usize) {
        let finding = self.witnessed(finding, mark, &[]);
        self.all.findings.keep(key, finding, &[]);
    }

    fn report_error(&mut self, error: &Error, mark: usize, more: &[String]) {
        let (key, finding) = findings::of_error(error);
        let finding = self.witnessed(finding, mark, more);
        self.all.findings.keep(key, finding, &findings::doubts(error, &self.run.imposed));
    }
}

fn sensible_next() -> [String; 2] {
    [format!("bot all {}", Policy::Sensible), "next".into()]
}
