//! The REPL: the play language typed at a terminal, or piped in.

mod editor;
mod piped;
mod terminal;

use crate::autosave::{Autosave, FrontEnd, SavedGame};
use crate::{Context, out};
use pack::{Error, Result, msg};
use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use system::SYSTEM;
use table::play::{Reply, Session, Stage};
use table::room::Settings;

pub struct Repl {
    session: Session,
    /// Whether a command that needs a game under way starts the one that is set up.
    starts_itself: bool,
    dir: PathBuf,
    autosave: Autosave,
    /// The saved games that were replaced, by [`Session::serial`], in case `undo` brings one back.
    left: BTreeMap<u64, SavedGame>,
    /// The session's revision when it was last saved or resumed.
    saved: Option<u64>,
    has_warned: bool,
}

impl Repl {
    /// With no game. At a terminal each game gets a random seed, but piped input plays the same game each time.
    pub fn new(context: &Context) -> Repl {
        let (mut session, dir) = (context.session(), context.dir.clone());
        session.pick_seed = io::stdin().is_terminal().then_some(|| tools::random_seed(SYSTEM));
        let (autosave, left) = (Autosave::new(&dir, FrontEnd::Repl), BTreeMap::new());
        Repl { session, starts_itself: false, dir, autosave, left, saved: None, has_warned: false }
    }

    /// With a game that is set up and not started.
    pub fn set_up(context: &Context, settings: &Settings) -> Result<Repl> {
        let repl = Repl::new(context);
        let starts_itself = settings.players.is_some() || !settings.names.is_empty() || settings.roles.is_some();
        Ok(Repl { session: settings.prepare(&repl.session)?, starts_itself, ..repl })
    }

    /// With an autosaved game, as [`Context::resume`] finds it.
    pub fn resume(context: &Context, typed: Option<&str>) -> Result<Repl> {
        let mut repl = Repl::new(context);
        let mut session = context.resume(&mut repl.autosave, typed)?;
        session.pick_seed = repl.session.pick_seed;
        Ok(Repl { saved: Some(session.revision()), session, ..repl })
    }

    /// Hands every seat to `bots`, runs a `first` line, and then reads the input to its end. Gives the first error of
    /// piped input.
    pub fn run(mut self, bots: Option<&str>, first: Option<&str>, as_json: bool) -> Result<Option<Error>> {
        if let Some(bots) = bots {
            self.session.execute(&format!("bot all {bots}"))?;
        }
        match first.map(|line| self.session.execute(line)) {
            Some(Err(error)) => out::error(&error, self.session.lang),
            // The welcome describes a game that has been picked.
            Some(Ok(reply)) if self.session.stage().rules().is_err() => out::reply(&reply),
            _ => {}
        }
        if io::stdin().is_terminal() { self.converse().map(|()| None) } else { self.read_piped(io::stdin(), as_json) }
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
        let reply = result?;
        show(&reply);
        Ok(reply.quit)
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
