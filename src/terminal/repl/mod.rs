//! The REPL: the play language typed at a terminal, or piped in.

mod complete;
mod editor;
mod piped;
mod prompt;
mod terminal;

use crate::autosave::{Autosave, FrontEnd, SavedGame};
use crate::out;
use pack::{Result, msg};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use table::play::{Reply, Session, Stage};

pub struct Repl {
    pub session: Session,
    /// Whether a command that needs a game under way starts the one that is set up.
    pub starts_itself: bool,
    dir: PathBuf,
    autosave: Autosave,
    /// The saved games that were replaced, by [`Session::serial`], in case `undo` brings one back.
    left: BTreeMap<u64, SavedGame>,
    /// The session's revision when it was last saved or resumed.
    saved: Option<u64>,
    has_warned: bool,
}

impl Repl {
    pub fn new(session: Session, dir: &Path) -> Repl {
        let (autosave, left) = (Autosave::new(dir, FrontEnd::Repl), BTreeMap::new());
        Repl { session, starts_itself: false, dir: dir.to_owned(), autosave, left, saved: None, has_warned: false }
    }

    /// Goes on with a game that `autosave` has resumed.
    pub fn resumed(session: Session, dir: &Path, autosave: Autosave) -> Repl {
        Repl { autosave, saved: Some(session.revision()), ..Repl::new(session, dir) }
    }

    /// Runs a line and shows what it has to say. Gives whether it was `quit`.
    fn execute(&mut self, line: &str, mut show: impl FnMut(&Reply)) -> Result<bool> {
        if self.session.may_be_replaced_by(line) {
            self.keep();
        }
        let serial = self.session.serial();
        let mut result = self.session.execute(line);
        if self.session.serial() != serial {
            self.change_files(serial);
        }
        if let (true, Stage::Setup(_), Err(error), Err(not_started)) =
            (self.starts_itself, self.session.stage(), &result, self.session.game())
            && error.text() == not_started.text()
        {
            show(&self.session.execute("start")?);
            result = self.session.execute(line);
        }
        let is_same_setup = matches!(self.session.stage(), Stage::Setup(_)) && self.session.entries().len() > 1;
        self.starts_itself &= is_same_setup;
        result.inspect(show).map(|reply| reply.quit)
    }

    /// Switches autosave files after the game with `old_serial` was replaced. A game that `undo` brought back gets its
    /// old file again.
    fn change_files(&mut self, old_serial: u64) {
        self.left.extend(self.autosave.set_aside().map(|kept| (old_serial, kept)));
        if let Some(kept) = self.left.remove(&self.session.serial()) {
            self.autosave.take_back(&kept);
        }
        self.saved = None;
    }

    /// Saves the game if it has changed. One that has never started is not saved.
    fn keep(&mut self) {
        let revision = self.session.revision();
        if self.saved.map_or_else(|| self.session.game().is_err(), |saved| saved == revision) {
            return;
        }
        match self.autosave.save(&self.session) {
            Ok(()) => self.saved = Some(revision),
            Err(_) if self.has_warned => {}
            Err(error) => {
                let cause = error.message(self.session.lang);
                let warning = msg!(
                    "warning: this game is not being autosaved ({cause}). `save FILE` can write it elsewhere.",
                    "aviso: esta partida no se guarda sola ({cause}). `guardar ARCHIVO` puede escribirla en otro sitio."
                );
                out::note(warning.get(self.session.lang));
                self.has_warned = true;
            }
        }
    }
}
