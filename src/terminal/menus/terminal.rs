//! A room at a terminal: the console that its people share, and its autosave.

use super::board::{caption, id, living};
use super::numbering::{Numbering, Tag, Topic};
use super::{Console, Flow, Menu, Stop};
use crate::autosave::Autosave;
use engine::game::View;
use engine::world::Eye;
use pack::state::{SeatId, SeatSet};
use pack::{Category, Error, ErrorKind, Lang, Result, limits, msg};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use table::play::{Line, Tone, quote};
use table::room::{Chooser, Decision, Room, StoryCursor};

pub struct Terminal {
    pub(crate) room: Room,
    pub(crate) console: Console,
    pub(crate) lang: Lang,
    pub(crate) reading: Reading,
    /// How much of the story has been told on the shared screen.
    pub(crate) told: StoryCursor,
    autosave: Autosave,
    cannot_save: bool,
    script_failed: bool,
    /// The phases closed since anybody was asked anything.
    unattended: usize,
    /// The phases and actions whose descriptions have been shown.
    explained: Vec<(Category, &'static str)>,
}

/// What people have read. It is saved with the game.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reading {
    /// Where the latest news began, for a resumed game to tell it again.
    news: StoryCursor,
    /// How far each seat has read in private, by seat index.
    pub read: BTreeMap<usize, StoryCursor>,
    /// The numbers that menus have shown.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub numberings: Vec<Numbering>,
}

/// An answer to a menu, or a wish to look something up first.
#[derive(Clone)]
enum Pick<T> {
    Answer(T),
    Board,
    Story,
    RoleList,
    Card(SeatId),
}

impl Terminal {
    pub fn new(room: Room, console: Console, autosave: Autosave) -> Terminal {
        let (reading, lang): (Reading, _) = (room.notes().unwrap_or_default(), console.lang);
        let (told, (cannot_save, script_failed, unattended, explained)) = (reading.news, Default::default());
        Terminal { room, console, lang, reading, told, autosave, cannot_save, script_failed, unattended, explained }
    }

    /// Runs a front end until the game ends or the people leave. Gives false if a rule script failed on the way.
    pub fn run(mut self, front_end: impl FnOnce(&mut Terminal) -> Flow<()>) -> Result<bool> {
        if self.console.is_terminal()
            && let Some(reminder) = self.autosave.reminder(self.room.session())
        {
            self.console.say(Tone::Faint, &reminder);
        }
        let outcome = front_end(&mut self);
        self.console.leave_private();
        // The clock may have run since the last save.
        self.room.has_changed = true;
        self.save();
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
                self.board(Eye::Public, !self.room.is_cast())?;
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

    pub(crate) fn view(&self, eye: Eye) -> Result<View> {
        self.room.view(eye, self.lang)
    }

    /// Whether something has yet to be described. After this it counts as described.
    pub(crate) fn is_new(&mut self, category: Category, id: &'static str) -> bool {
        let is_new = !self.explained.contains(&(category, id));
        if is_new {
            self.explained.push((category, id));
        }
        is_new
    }

    /// A full disk must not end an evening's game, so a failure is told once and play goes on.
    pub(crate) fn save(&mut self) {
        self.note_numbers();
        if !std::mem::take(&mut self.room.has_changed) {
            return;
        }
        let result = self.autosave.save(self.room.for_saving());
        if let Some(error) = result.as_ref().err().filter(|_| !self.cannot_save) {
            let warning = msg!("The game is not being saved:", "La partida no se está guardando:");
            self.console.say(Tone::Warning, &warning.then(error.text().clone()));
        }
        self.cannot_save = result.is_err();
    }

    /// Makes a person's move. If it is refused, says why and gives false.
    pub(crate) fn try_move(&mut self, chooser: impl Into<Chooser>, decision: &Decision) -> bool {
        let Err(error) = self.room.decide(chooser, decision) else { return true };
        self.complain(&error);
        false
    }

    fn complain(&mut self, error: &Error) {
        self.script_failed |= error.kind() == ErrorKind::Script;
        self.console.complain(error);
    }

    /// Goes on to the next phase.
    pub(crate) fn close(&mut self) -> Result<()> {
        self.unattended += 1;
        if self.unattended > limits::PHASES {
            return Err(Error::script(msg!(
                "over {} phases passed with nothing for anyone to choose, and the game has not ended.",
                "han pasado más de {} fases sin nada que elegir y la partida no termina.",
                limits::PHASES
            )));
        }
        self.room.close()
    }

    /// Asks a menu, adding the keys that look things up through an eye. The game is on disk before it waits.
    pub(crate) fn ask<T: Clone>(&mut self, menu: Menu<T>, eye: Eye) -> Flow<T> {
        let (lang, mut menu) = (self.lang, menu.map(Pick::Answer));
        if let Eye::Seat(seat) = eye {
            menu.key("r", lang.pick("role", "rol"), Pick::Card(seat));
        }
        menu.key(lang.pick("t", "m"), lang.pick("table", "mesa"), Pick::Board);
        menu.key("h", lang.pick("history", "historia"), Pick::Story);
        if !self.room.role_list()?.is_empty() {
            menu.key("l", lang.pick("role list", "lista de roles"), Pick::RoleList);
        }
        self.unattended = 0;
        self.save();
        loop {
            match self.console.pick(&menu)? {
                Pick::Answer(answer) => return Ok(answer),
                Pick::Board => self.board(eye, true)?,
                Pick::RoleList => self.list_roles()?,
                Pick::Card(seat) => self.card(seat)?,
                Pick::Story => {
                    let story = self.room.read(eye, &mut StoryCursor::default(), lang)?;
                    self.console.page(story.into_iter().map(Line::from))?
                }
            }
            if self.console.is_private() {
                self.console.wait(lang.pick("Press Enter to go back.", "Pulsa Intro para volver."))?;
            }
        }
    }

    /// Tells what an eye has heard since the last time.
    pub(crate) fn catch_up(&mut self, eye: Eye) -> Flow<()> {
        let (before, news) = (self.told, self.room.read(eye, &mut self.told, self.lang)?);
        if self.told != before {
            self.reading.news = before;
            self.room.note(&self.reading);
        }
        self.console.page(news.into_iter().map(Line::from))
    }

    /// Asks for one of some seats, by what an eye knows of them.
    pub(crate) fn ask_seat(&mut self, title: &str, seats: SeatSet, eye: Eye) -> Flow<Option<SeatId>> {
        let (view, mut menu) = (self.view(eye)?, Menu::new(title));
        for seat in view.seats.iter().filter(|seat| seats.contains(id(seat))) {
            menu.tagged(Tag::Seat(seat.number), caption(seat, self.lang), "", Some(id(seat)));
        }
        self.steady(&mut menu, None, Topic::Seats, &view);
        menu.back(&self.console, None);
        self.ask(menu, eye)
    }

    /// Asks who is going home, and lets the pack deal with it.
    pub(crate) fn send_home(&mut self) -> Flow<()> {
        let title = self.lang.pick("Who is leaving the game for good?", "¿Quién deja la partida definitivamente?");
        let seat = self.ask_seat(title, self.room.people() & living(&self.view(Eye::Public)?), Eye::Public)?;
        if let Some(Err(error)) = seat.map(|seat| self.room.leave(seat)) {
            self.complain(&error);
        }
        Ok(())
    }
}
