//! Questions with a time limit. The room's clock runs only while one of them waits.

use super::{Flow, Menu, Stop, Terminal};
use engine::world::Eye;
use std::time::{Duration, Instant};
use table::play::Tone;
use table::room::Millis;

#[derive(Clone)]
enum Timed<T> {
    Answer(T),
    Pause,
    Extend,
}

impl Terminal {
    /// Gives none if the time runs out first.
    pub(crate) fn within<T>(&mut self, time: Millis, ask: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<Option<T>> {
        self.console.deadline = Instant::now().checked_add(Duration::from_millis(time));
        let answer = ask(self);
        self.console.deadline = None;
        if let Err(Stop::TimeUp) = answer { Ok(None) } else { answer.map(Some) }
    }

    /// Asks a menu against the phase's clock. Gives none when that runs out, and from then on asks with no clock.
    pub(crate) fn ask_timed<T: Clone>(&mut self, menu: Menu<T>, eye: Eye) -> Flow<Option<T>> {
        let (lang, mut timed) = (self.lang, menu.clone().map(Timed::Answer));
        timed.key("p", lang.pick("pause", "pausa"), Timed::Pause).key("+", "30 s", Timed::Extend);
        while let Some(left) = self.room.time_left().filter(|&left| left > 0 && self.console.is_terminal()) {
            let began = Instant::now();
            let answer = self.within(left, |terminal| terminal.ask(timed.clone(), eye));
            let passed = if let Ok(None) = answer { left } else { began.elapsed().as_millis() as Millis };
            self.room.tick(passed.min(left))?;
            match answer? {
                Some(Timed::Answer(answer)) => return Ok(Some(answer)),
                Some(Timed::Extend) => self.room.extend()?,
                Some(Timed::Pause) => self
                    .console
                    .wait(lang.pick("Paused. Press Enter to go on.", "En pausa. Pulsa Intro para seguir."))?,
                None => {
                    super::keys::control("\x07");
                    self.console.line(Tone::Warning, lang.pick("Time is up.", "Se acabó el tiempo."));
                    return Ok(None);
                }
            }
        }
        self.ask(menu, eye).map(Some)
    }
}
