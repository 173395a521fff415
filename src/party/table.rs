//! A game with people at it: the session, the console that they share, and its autosave.

use super::{Console, Flow, Menu, Stop};
use crate::base::{Error, ErrorKind, Id, Lang, Result, limits, msg};
use crate::game::{Game, Move};
use crate::pack::Category;
use crate::play::{Line, Session, Tone, quote};
use crate::state::{SeatId, SeatSet};
use crate::term::autosave::Autosave;
use crate::world::Eye;
use serde::{Serialize, de::DeserializeOwned};

pub struct Table {
    pub(super) session: Session,
    pub(super) console: Console,
    autosave: Autosave,
    /// What was last written to disk.
    saved: Option<(u64, serde_json::Value)>,
    cannot_save: bool,
    script_failed: bool,
    /// The phases closed since anybody was asked anything.
    unattended: usize,
    /// The phases and actions whose descriptions have been shown.
    explained: Vec<(Category, Id)>,
}

/// An answer to a menu, or a wish to look something up first.
#[derive(Clone)]
enum Asked<T> {
    Answer(T),
    Board,
    Story,
    Card(SeatId),
}

impl Table {
    /// The session's game must have started.
    pub fn new(session: Session, console: Console, autosave: Autosave) -> Table {
        let (saved, cannot_save, script_failed, unattended, explained) = Default::default();
        Table { session, console, autosave, saved, cannot_save, script_failed, unattended, explained }
    }

    /// Runs a front end until the game ends or the people leave. Gives false if a rule script failed on the way.
    pub fn run(mut self, front_end: fn(&mut Table) -> Flow<()>) -> Result<bool> {
        if self.console.is_terminal() {
            self.autosave.reminder(&self.session).iter().for_each(|text| self.console.say(Tone::Faint, text));
        }
        let outcome = front_end(&mut self);
        self.console.leave_private();
        self.save();
        self.autosave.touch();
        let path = self.autosave.path().map(|path| quote(&path.to_string_lossy())).unwrap_or_default();
        let resume_command = self.autosave.resume_command().unwrap_or_default();
        let farewell = match outcome {
            Err(Stop::Failed(error)) => return Err(error),
            Err(_) => msg!(
                "The game is saved. To carry on: {resume_command}",
                "La partida queda guardada. Para seguir: {resume_command}"
            ),
            Ok(()) => {
                self.console.gap();
                self.board(Eye::Public, !self.has_cast()?).or_else(|stop| match stop {
                    Stop::Failed(error) => Err(error),
                    _ => Ok(()),
                })?;
                msg!(
                    "The whole story, secrets included: moonrule replay {path}",
                    "La historia completa, con sus secretos: moonrule replay {path}"
                )
            }
        };
        if !self.cannot_save {
            self.console.gap();
            self.console.say(Tone::Faint, &farewell);
        }
        Ok(!self.script_failed)
    }

    pub(super) fn lang(&self) -> Lang {
        self.console.lang
    }

    /// The position now. It shares the state, so it is cheap.
    pub(super) fn game(&self) -> Result<Game> {
        self.session.game().cloned()
    }

    /// Whether the mode seats its own characters, who belong to nobody in particular.
    pub(super) fn has_cast(&self) -> Result<bool> {
        let game = self.session.game()?;
        Ok(game.deal().mode.and_then(|mode| game.content().modes.get(&mode)).is_some_and(|mode| !mode.cast.is_empty()))
    }

    /// The seats that no bot plays.
    pub(super) fn people(&self) -> Result<SeatSet> {
        let game = self.session.game()?;
        Ok(game.state().present.filter(|seat| self.session.bots.policy(game, seat).is_none()))
    }

    /// Whether something has yet to be described. After this it counts as described.
    pub(super) fn is_new(&mut self, category: Category, id: Id) -> bool {
        let is_new = !self.explained.contains(&(category, id));
        self.explained.extend(is_new.then_some((category, id)));
        is_new
    }

    /// What the front end saved with the game.
    pub(super) fn recall<T: DeserializeOwned + Default>(&self) -> T {
        serde_json::from_value(self.session.extra.clone()).unwrap_or_default()
    }

    pub(super) fn remember(&mut self, memory: &impl Serialize) {
        self.session.extra = serde_json::to_value(memory).unwrap_or_default();
    }

    /// A full disk must not end an evening's game, so a failure is told once and play goes on.
    pub(super) fn save(&mut self) {
        let now = Some((self.session.revision(), self.session.extra.clone()));
        if self.saved == now {
            return;
        }
        let result = self.autosave.save(&self.session);
        if let Some(error) = result.as_ref().err().filter(|_| !self.cannot_save) {
            let warning = msg!("The game is not being saved:", "La partida no se está guardando:");
            self.console.say(Tone::Warning, &warning.then(error.text().clone()));
        }
        (self.saved, self.cannot_save) = (now, result.is_err());
    }

    /// Makes a person's move. If it is refused, says why and gives false.
    pub(super) fn try_move(&mut self, change: Move) -> bool {
        let result = self.session.play(change);
        if let Err(error) = &result {
            self.script_failed |= error.kind() == ErrorKind::Script;
            self.console.complain(error);
        }
        result.is_ok()
    }

    /// Lets the bots choose, if the game still waits in that opening of a phase.
    pub(super) fn play_bots(&mut self, opening: u64) -> Result<()> {
        if self.session.game()?.is_at(opening) { self.session.play_bots() } else { Ok(()) }
    }

    /// Lets these bots speak and vote, if the game still waits in that opening of an exchange. Gives whether any did.
    pub(super) fn hear_bots(&mut self, opening: u64, speakers: SeatSet) -> Result<bool> {
        if self.session.game()?.is_at(opening) { self.session.let_bots_talk(speakers) } else { Ok(false) }
    }

    /// Lets the bots choose and closes the phase, unless it has ended by itself.
    pub(super) fn close(&mut self, opening: u64) -> Result<()> {
        self.unattended += 1;
        if self.unattended > limits::PHASES {
            return Err(Error::script(msg!(
                "over {} phases passed with nothing for anyone to choose, and the game has not ended.",
                "han pasado más de {} fases sin nada que elegir y la partida no termina.",
                limits::PHASES
            )));
        }
        self.play_bots(opening)?;
        if self.session.game()?.is_at(opening) { self.session.play(Move::Next) } else { Ok(()) }
    }

    /// Asks a menu, adding the keys that look things up through an eye. The game is on disk before it waits.
    pub(super) fn ask<T: Clone>(&mut self, menu: Menu<T>, eye: Eye) -> Flow<T> {
        let (lang, mut menu) = (self.lang(), menu.map(Asked::Answer));
        if let Eye::Seat(seat) = eye {
            menu.key("r", lang.pick("role", "rol"), Asked::Card(seat));
        }
        menu.key(lang.pick("t", "m"), lang.pick("table", "mesa"), Asked::Board);
        menu.key("h", lang.pick("history", "historia"), Asked::Story);
        self.unattended = 0;
        self.save();
        loop {
            let asked = self.console.pick(&menu)?;
            match asked {
                Asked::Answer(answer) => return Ok(answer),
                Asked::Board => self.board(eye, true)?,
                Asked::Card(seat) => self.card(seat)?,
                Asked::Story => self.tell(eye, 0).map(drop)?,
            }
            if self.console.is_private() {
                self.console.wait(lang.pick("Press Enter to go back.", "Pulsa Intro para volver."))?;
            }
        }
    }

    /// Tells what an eye has heard since a mark in the log, and gives the new mark.
    pub(super) fn tell(&mut self, eye: Eye, mark: usize) -> Flow<usize> {
        let game = self.game()?;
        self.console.page(game.story(eye, mark, self.lang()).into_iter().map(Line::from))?;
        Ok(game.state().log.len())
    }

    /// Asks for one of some seats, by what an eye knows of them.
    pub(super) fn ask_seat(&mut self, title: &str, seats: SeatSet, eye: Eye) -> Flow<Option<SeatId>> {
        let (view, mut menu) = (self.game()?.view(eye, self.lang())?, Menu::new(title));
        for seat in view.seats.iter().filter(|seat| seats.contains(super::board::id(seat))) {
            menu.item(super::board::caption(seat, self.lang()), "", Some(super::board::id(seat)));
        }
        menu.back(&self.console, None);
        self.ask(menu, eye)
    }

    /// Asks who is going home, and lets the pack deal with it.
    pub(super) fn send_home(&mut self) -> Flow<()> {
        let (lang, game) = (self.lang(), self.game()?);
        let title = lang.pick("Who is leaving the game for good?", "¿Quién deja la partida definitivamente?");
        if let Some(seat) = self.ask_seat(title, self.people()? & game.state().living, Eye::Public)? {
            self.try_move(Move::Leave(seat));
        }
        Ok(())
    }
}
