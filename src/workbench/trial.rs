//! `check --play`: seeded random games, with the checks that every pack must pass.

mod choice_order;
mod idle_steps;
mod outcome;
mod secrecy;

use super::finding::{Check, Finding, Witness};
use crate::base::{Error, ErrorKind, Lang, Result, limits};
use crate::game::{Game, Move, Policy};
use crate::pack::{Labelled, Library, Mode};
use crate::play::{Session, Shelf, quote};
use crate::script::Rules;
use crate::state::{Rng, State};
use idle_steps::IdleSteps;
use secrecy::Secrecy;
use std::rc::Rc;

/// A game still going after this many rounds is taken never to end.
const MOST_ROUNDS: i64 = 300;
/// The largest table that is played, unless a mode has none smaller.
const MOST_PLAYERS: usize = 30;
/// Every phase among a game's first so many is probed for leaks, and after those one in ten.
const CLOSELY_WATCHED: usize = 30;
/// One game in so many is saved and loaded, since that compiles the pack again.
const SAVE_EVERY: u64 = 8;

/// Random games of one pack, and what they have shown so far.
pub struct Trial {
    rules: Rc<Rules>,
    /// A second copy of the rules, under which each game is played again through a session.
    shelf: Rc<Shelf>,
    steps: IdleSteps,
    secrecy: Secrecy,
    /// Each with what tells it from other findings, so that a fault seen in many games is listed once.
    findings: Vec<(String, Finding)>,
    games: u64,
}

/// A position, and the move made from it.
type Played = (Game, Move);

/// One game of a trial.
struct Run {
    seed: u64,
    policy: Policy,
    dice: Rng,
    /// The commands that begin it.
    setup: Vec<String>,
    /// The phase and round that it has reached.
    reached: Option<String>,
}

impl Trial {
    pub fn new(library: &Library, rules: Rc<Rules>) -> Trial {
        let steps = IdleSteps::new(&rules);
        Trial {
            rules,
            shelf: Shelf::frozen(library.clone()),
            steps,
            secrecy: Secrecy::default(),
            findings: Vec::new(),
            games: 0,
        }
    }

    /// How many games have been played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Plays the game with this seed, which alone decides its mode, its size and its bots.
    pub fn play(&mut self, seed: u64) {
        let rules = self.rules.clone();
        let modes = &rules.content.modes;
        let Some(mode) = seed.checked_rem(modes.len() as u64).map(|at| &modes[at as usize]) else {
            let message = "this pack has no mode, so there is no role list to deal random games from";
            return self.keep(message.into(), Finding::warning(Check::Deal, None, message));
        };
        let mut dice = Rng::labelled(seed, "the trial");
        let mut sizes = mode.table_sizes();
        sizes.truncate(sizes.partition_point(|&size| size <= MOST_PLAYERS).max(1));
        let Some(&players) = sizes.get(dice.below(sizes.len())) else { return };
        let policy = [Policy::Random, Policy::Random, Policy::Sensible][dice.below(3)];
        let mut setup = vec![format!("game {} {}", quote(rules.sources.id()), mode.id()), format!("seed {seed}")];
        setup.extend(mode.cast.is_empty().then(|| format!("players {players}")));
        setup.extend(["start".to_owned(), format!("bot all {policy}")]);
        let mut run = Run { seed, policy, dice, setup, reached: None };
        match self.play_out(&mut run, mode, players) {
            // The checks before play have said which modes do not deal.
            Err(error) if error.kind() == ErrorKind::Refused && run.reached.is_none() => return,
            Err(error) if error.kind() == ErrorKind::Refused => {
                let message = format!(
                    "a script refused a choice that the menu offered, which stops bots: \"{error}\" Keep it off the menu with `who`, `when` or `options`"
                );
                self.report(&run, String::new(), Finding::error(Check::Script, None, message));
            }
            Err(error) => {
                let message = error.to_string();
                let place = message.split(": ").next().unwrap_or_default().to_owned();
                self.report(&run, place, Finding::error(Check::Script, None, message));
            }
            Ok(()) => {}
        }
        self.games += 1;
    }

    pub fn finish(self) -> Vec<Finding> {
        self.findings.into_iter().map(|(_, finding)| finding).chain(self.steps.findings(&self.rules)).collect()
    }

    fn keep(&mut self, key: String, finding: Finding) {
        let is_known = self.findings.iter().any(|(known, old)| *known == key && old.check == finding.check);
        if !is_known && self.findings.len() < limits::FAULTS {
            self.findings.push((key, finding));
        }
    }

    fn report(&mut self, run: &Run, key: String, finding: Finding) {
        let Run { seed, setup, reached, .. } = run;
        let mut play = setup.clone();
        match finding.check {
            Check::Secrecy | Check::ChoiceOrder => play.extend(reached.iter().map(|phase| format!("until {phase}"))),
            _ => play.push("auto".into()),
        }
        let command = format!("moonrule check {} --play 1 --seed {seed}", quote(self.rules.sources.id()));
        self.keep(key, Finding { game: Some(Witness { seed: *seed, command, play }), ..finding });
    }

    fn play_out(&mut self, run: &mut Run, mode: &Mode, players: usize) -> Result<()> {
        let plan = super::check::table(&self.rules, mode, players)?.plan()?;
        let mut game = plan.start(run.seed, &plan.deal(run.seed)?, true)?;
        let mut positions = vec![game.state().clone()];
        while !game.is_over() {
            let (phase, round) = (game.phase().id(), game.state().round);
            run.reached = Some(format!("{phase} {round}"));
            if round > MOST_ROUNDS || positions.len() > limits::PHASES {
                let message = format!(
                    "a game is still going in round {round}, after {} phases. Does some step call `finish` however the players choose?",
                    positions.len() - 1
                );
                self.report(run, String::new(), Finding::error(Check::Endless, None, message));
                return Ok(());
            }
            let played = play_phase(&mut game, run.policy)?;
            if positions.len() <= CLOSELY_WATCHED || run.dice.below(10) == 0 {
                let leaks = self.secrecy.probe(&played, &mut run.dice)?;
                for (key, finding) in leaks.into_iter().chain(choice_order::probe(&played, &mut run.dice)) {
                    self.report(run, key, finding);
                }
            }
            played.last().into_iter().for_each(|closing| self.steps.watch(closing, &game));
            positions.push(game.state().clone());
        }
        if let Err((check, problem)) = self.play_again(run, &positions) {
            self.report(run, String::new(), Finding::error(check, None, problem));
        }
        Ok(())
    }

    /// Plays the game again through a session, then saves, loads, undoes and redoes it.
    fn play_again(&self, run: &mut Run, positions: &[Rc<State>]) -> Result<(), (Check, String)> {
        let phases = positions.len() - 1;
        let mut session = Session::new(self.shelf.clone(), Lang::En);
        let mut lines = run.setup.iter().map(String::as_str).chain(std::iter::repeat_n("next", phases));
        let again = lines.try_for_each(|line| session.execute(line).map(drop));
        compare(Check::Repeat, "playing the same seed again", again, &session, &positions[phases])?;

        if self.games.is_multiple_of(SAVE_EVERY) {
            let mut loaded = Session::new(Shelf::new(Library::built_in()), Lang::En);
            let restored = session.to_text().and_then(|text| loaded.restore(&text));
            compare(Check::Save, "saving and loading", restored, &loaded, &positions[phases])?;
        }
        if phases > 0 {
            let back = 1 + run.dice.below(phases);
            for (verb, reached) in [("undo", phases - back), ("redo", phases)] {
                let line = format!("{verb} {back}");
                let moved = session.execute(&line).map(drop);
                compare(Check::Undo, &format!("`{line}`"), moved, &session, &positions[reached])?;
            }
        }
        Ok(())
    }
}

/// Lets bots choose and closes the phase, as `next` does. Gives each move, with the position before it.
fn play_phase(game: &mut Game, policy: Policy) -> Result<Vec<Played>> {
    let (opening, mut played) = (game.state().openings, Vec::new());
    game.play_bots(|_, _| Some(policy), &mut |game, change| played.push((game.clone(), change.clone())))?;
    if game.is_at(opening) {
        played.push((game.clone(), Move::Next));
        game.apply(&Move::Next)?;
    }
    Ok(played)
}

/// Requires that a session has come to exactly this state.
fn compare(
    check: Check,
    doing: &str,
    done: Result<(), Error>,
    session: &Session,
    wanted: &State,
) -> Result<(), (Check, String)> {
    let game = done.and_then(|()| session.game()).map_err(|error| (check, format!("{doing} fails: {error}")))?;
    if **game.state() == *wanted {
        return Ok(());
    }
    let difference = outcome::difference(&game.with_state(wanted.clone()), game, 0, outcome::Events::All);
    Err((
        check,
        format!("{doing} gives another game: {}", difference.as_deref().unwrap_or("their dice or notes differ")),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    // No script has a clock or dice of its own, so only a fault in the host could make this check fail.
    #[test]
    fn a_game_that_comes_out_otherwise_the_second_time_is_reported() {
        let library = Library::built_in();
        let rules = Rules::load(library.read(&library.ids()[0]).unwrap(), &[]).unwrap();
        let trial = Trial::new(&library, rules.clone());
        let plan = crate::game::Setup::new(rules.clone()).plan().unwrap();
        let first = plan.start(1, &plan.deal(1).unwrap(), true).unwrap();
        let again = |seed| {
            let setup = vec![format!("game {}", rules.sources.id()), format!("seed {seed}"), "start".into()];
            let mut run = Run { seed, policy: Policy::Random, dice: Rng::new(0), setup, reached: None };
            trial.play_again(&mut run, &[first.state().clone()]).map_err(|(check, _)| check)
        };
        assert_eq!(again(1), Ok(()));
        assert_eq!(again(2), Err(Check::Repeat));
    }
}
