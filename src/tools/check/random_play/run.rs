//! One random game, kept with the lines of the play language that would play it again.

use super::Played;
use super::target::Target;
use engine::deduction::{Misses, Policy};
use engine::game::{Game, Move};
use pack::state::State;
use pack::{Id, Labelled, Result};
use std::rc::Rc;
use table::play::{Session, write_move};

/// What one command does.
#[derive(Clone)]
pub enum Command {
    Move(Move),
    /// `next`, with these bots or with none.
    Next(Option<Policy>),
}

/// A phase and its round.
type Moment = (Id, i64);

enum RunLine {
    /// `to` is none if it failed or ended the game.
    Next {
        from: Moment,
        to: Option<Moment>,
    },
    Other(String),
}

/// The outcome of trying a command.
pub struct Done {
    /// After an error, it is as far as the scripts got.
    pub game: Game,
    pub played: Vec<Played>,
    pub misses: Misses,
    pub result: Result<()>,
}

pub struct Run {
    pub game: Game,
    /// The state at the start, and after each command that `undo` would take back.
    pub positions: Vec<Rc<State>>,
    /// Every choice made so far.
    pub choices: Vec<Move>,
    /// The targets that were forced: with `put`, or by seating a role in place of one that the list names.
    pub imposed: Vec<Target>,
    lines: Vec<RunLine>,
    bots: Option<Policy>,
}

fn moment(game: &Game) -> Moment {
    (game.phase().id(), game.state().round)
}

impl Command {
    /// Runs it on a copy of a game.
    pub fn try_on(&self, game: &Game) -> Done {
        let (mut game, mut played, mut misses) = (game.clone(), Vec::new(), Misses::default());
        let opening = game.state().openings;
        let (mut result, last) = match self {
            Command::Move(change) => (Ok(()), change),
            Command::Next(bots) => {
                let listener = &mut |game: &Game, change: &Move| played.push((game.clone(), change.clone()));
                (game.play_bots_counting(&|_, _| *bots, listener, Some(&mut misses)), &Move::Next)
            }
        };
        if result.is_ok() && game.is_at(opening) {
            played.push((game.clone(), last.clone()));
            result = game.apply_or_spoil(last);
        }
        Done { game, played, misses, result }
    }
}

impl Run {
    pub fn new(setup: Vec<String>, game: Game) -> Run {
        let (positions, lines) = (vec![game.state().clone()], setup.into_iter().map(RunLine::Other).collect());
        Run { game, positions, choices: Vec::new(), imposed: Vec::new(), lines, bots: None }
    }

    /// Moves on by a command that was tried on the game as it stands.
    pub fn take(&mut self, command: &Command, done: &Done) {
        match command {
            Command::Move(change) => self.lines.push(RunLine::Other(write_move(&self.game, change))),
            Command::Next(bots) => {
                if std::mem::replace(&mut self.bots, *bots) != *bots {
                    let policy = bots.map_or("off".into(), |policy| policy.to_string());
                    self.lines.push(RunLine::Other(format!("bot all {policy}")));
                }
                let to = (done.result.is_ok() && !done.game.is_over()).then(|| moment(&done.game));
                self.lines.push(RunLine::Next { from: moment(&self.game), to });
            }
        }
        let moves = done.played.iter().map(|(_, change)| change);
        self.choices.extend(moves.filter(|change| matches!(change, Move::Choose { .. })).cloned());
        self.game = done.game.clone();
        self.positions.push(self.game.state().clone());
    }

    /// Identifies the current position, for [`Run::lines_to`].
    pub fn mark(&self) -> usize {
        self.lines.len()
    }

    /// Plays the game so far again, from its lines.
    pub fn replay(&self, session: &mut Session) -> Result<()> {
        self.lines.iter().try_for_each(|line| session.execute(line.text()).map(drop))
    }

    /// The lines that lead to a position, with runs of `next` shortened to `until` or `auto`.
    pub fn lines_to(&self, mark: usize) -> Vec<String> {
        let is_next = |line: &RunLine| matches!(line, RunLine::Next { .. });
        let mut lines = Vec::new();
        for stretch in self.lines[..mark].chunk_by(|a, b| is_next(a) && is_next(b)) {
            let mut replaced = 0;
            match stretch {
                [.., RunLine::Next { to: None, .. }] if self.bots.is_some() => {
                    lines.push("auto".into());
                    replaced = stretch.len();
                }
                [RunLine::Next { from, .. }, .., RunLine::Next { to: Some(goal), .. }] if from != goal => {
                    lines.push(format!("until {} {}", goal.0, goal.1));
                    let arrives = |line: &RunLine| matches!(line, RunLine::Next { to: Some(to), .. } if to == goal);
                    replaced = stretch.iter().position(arrives).map_or(0, |at| at + 1);
                }
                _ => {}
            }
            lines.extend(stretch[replaced..].iter().map(|line| line.text().to_owned()));
        }
        lines
    }
}

impl RunLine {
    fn text(&self) -> &str {
        if let RunLine::Other(text) = self { text } else { "next" }
    }
}
