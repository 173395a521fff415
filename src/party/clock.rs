//! A phase's clock. It runs while the shared menu waits, and stands still while someone has the keyboard.

use super::{Flow, Menu, Stop, Table};
use crate::game::Game;
use crate::pack::Labelled;
use crate::play::Tone;
use crate::world::Eye;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const EXTENSION: Duration = Duration::from_secs(30);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Clock {
    round: i64,
    phase: String,
    /// The time left in each phase of this round that has a clock.
    left: BTreeMap<String, Duration>,
}

#[derive(Clone)]
enum Timed<T> {
    Answer(T),
    Pause,
    Extend,
}

/// The moment that far ahead, or none if it is too far to tell.
pub fn after(time: Duration) -> Option<Instant> {
    Instant::now().checked_add(time)
}

impl Clock {
    /// Winds it for the phase that has just opened.
    pub fn wind(&mut self, game: &Game) {
        if self.round != game.state().round {
            self.left.clear();
        }
        (self.round, self.phase) = (game.state().round, game.phase().id().to_string());
        let kept = self.left.remove(&self.phase).filter(|_| game.phase().keeps_clock);
        self.left.extend(kept.or(game.seconds().map(Duration::from_secs)).map(|left| (self.phase.clone(), left)));
    }

    /// Asks a menu against the clock. Gives none when the time runs out, and from then on asks with no clock.
    pub fn ask<T: Clone>(&mut self, table: &mut Table, menu: impl Fn() -> Menu<T>, eye: Eye) -> Flow<Option<T>> {
        let lang = table.lang();
        let Some(left) = self.left.get_mut(&self.phase).filter(|left| !left.is_zero() && table.console.is_terminal())
        else {
            return table.ask(menu(), eye).map(Some);
        };
        loop {
            let mut menu = menu().map(Timed::Answer);
            menu.key("p", lang.pick("pause", "pausa"), Timed::Pause).key("+", "30 s", Timed::Extend);
            let began = Instant::now();
            table.console.deadline = after(*left);
            let answer = table.ask(menu, eye);
            table.console.deadline = None;
            *left = left.saturating_sub(began.elapsed());
            match answer {
                Ok(Timed::Answer(answer)) => return Ok(Some(answer)),
                Ok(Timed::Extend) => *left = left.saturating_add(EXTENSION),
                Ok(Timed::Pause) => table
                    .console
                    .wait(lang.pick("Paused. Press Enter to go on.", "En pausa. Pulsa Intro para seguir."))?,
                Err(Stop::TimeUp) => {
                    *left = Duration::ZERO;
                    super::keys::control("\x07");
                    table.console.line(Tone::Warning, lang.pick("Time is up.", "Se acabó el tiempo."));
                    return Ok(None);
                }
                Err(stop) => return Err(stop),
            }
        }
    }

    pub fn has_run_out(&self) -> bool {
        self.left.get(&self.phase).is_some_and(Duration::is_zero)
    }
}
