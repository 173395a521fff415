//! Keeps a front end's games on disk, for `--resume`. Each game has a file of its own, which one process writes.

mod kept;
mod store;

pub use kept::{SavedGame, Standing};
pub use store::{FOLDER, FrontEnd, Store, try_lock};

use crate::out;
use pack::{Error, Result, Text, Writing, files, msg};
use std::io::{self, IsTerminal};
use std::{path::Path, time::SystemTime};
use store::SaveFile;
use system::SYSTEM;
use table::play::Session;
use table::save::{self, SaveWriter};

/// Where the game being played is saved.
pub struct Autosave {
    pub store: Store,
    /// None until the game is first written.
    file: Option<SaveFile>,
    /// What was last written, and what can add to it.
    text: String,
    writer: Option<SaveWriter>,
    /// Whether moves have been added since the file was written whole.
    has_grown: bool,
    /// Whether the game was begun by piped input, and so more likely by a script than by someone who will come back.
    is_piped: bool,
}

/// Which game to resume.
pub enum Wanted {
    /// The latest unfinished one, or else the latest.
    Latest,
    /// The same, among the games of a pack if there are any.
    Of(String),
    Number(u64),
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.close();
    }
}

impl Autosave {
    pub fn new(dir: &Path, front_end: FrontEnd) -> Autosave {
        let (store, is_piped) = (Store::new(dir, front_end), front_end != FrontEnd::Host && !io::stdin().is_terminal());
        Autosave { store, file: None, text: String::new(), writer: None, has_grown: false, is_piped }
    }

    /// The game's file, once it has one.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// The command that resumes this game by its number, even if others are played meanwhile.
    pub fn resume_command(&self) -> Option<String> {
        self.file.as_ref().map(|file| self.store.resume_command(file.number))
    }

    /// The text of the latest save that succeeded, or an empty one.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds to the file what has changed, or where it cannot writes it whole. If both fail, the file is as it was.
    pub fn save(&mut self, session: &Session) -> Result<()> {
        let change = self.writer.take().and_then(|writer| writer.update(session));
        let is_added = |line: &str| self.file.as_ref().is_some_and(|file| file.append(self.text.len(), line).is_ok());
        if let Some((writer, line)) = change.filter(|(_, line)| is_added(line)) {
            self.text += &line;
            (self.writer, self.has_grown) = (Some(writer), true);
        } else {
            let (folder, (writer, text)) = (self.store.folder(), SaveWriter::begin(session)?);
            let failed = |cause| files::cannot_write(&folder, &cause);
            std::fs::create_dir_all(&folder).map_err(failed)?;
            let claim = || self.store.claim_for_new_game(session, self.is_piped).map_err(failed);
            let file = self.file.take().map_or_else(claim, Ok)?;
            SYSTEM.write_text(&self.file.insert(file).path, &text, Writing::Secret)?;
            (self.text, self.writer, self.has_grown) = (text, Some(writer), false);
        }
        self.touch();
        Ok(())
    }

    /// Saves another game in a file of its own, and gives the one that is left. If that fails, nothing has changed: the
    /// next save still goes to the old game's file.
    pub fn move_on(&mut self, session: &Session) -> Result<Option<SavedGame>> {
        let mut next = Autosave::new(&self.store.dir, self.store.front_end);
        next.save(session)?;
        Ok(std::mem::replace(self, next).set_aside())
    }

    /// Gives the file up, written whole again, so that other programs find one JSON value in it.
    fn close(&mut self) -> Option<SaveFile> {
        let (file, has_grown) = (self.file.take()?, std::mem::take(&mut self.has_grown));
        self.writer = None;
        if let Some(played) = file.path.metadata().and_then(|it| it.modified()).ok().filter(|_| has_grown) {
            // If this fails, the file still holds the whole game.
            let _ = save::settle(&self.text).and_then(|text| SYSTEM.write_text(&file.path, &text, Writing::Secret));
            file.set_played(played);
        }
        Some(file)
    }

    /// Makes this the latest game.
    pub fn touch(&self) {
        if let Some(file) = &self.file {
            file.set_played(SystemTime::now());
        }
    }

    /// Opens a game. One that another process is playing goes on as a copy.
    pub fn resume(&mut self, session: &mut Session, wanted: &Wanted) -> Result<()> {
        let turn = self.store.lock_folder();

        let games = self.store.games();
        let kept = self.find(&games, session, wanted)?;
        // If the file cannot be claimed, as in a read-only folder, the game can still be played.
        let claim = self.store.take(kept);
        let path = claim.iter().flatten().next().map_or(&kept.path, |file| &file.path);
        let text = save::read(SYSTEM, path)?;
        drop(turn);
        let opened = session.restore(&text).map_err(|error| error.at(path.display()).then(self.store.listing_hint()));
        if let Some(warning) = opened? {
            out::note(warning.get(session.lang));
        }
        if let Ok(None) = claim {
            let warning = msg!(
                "This game is open in another window, so this is a copy. Both are kept.",
                "Esta partida está abierta en otra ventana, así que esta es una copia. Se conservan las dos."
            );
            out::note(warning.get(session.lang));
        }
        if matches!(wanted, Wanted::Latest) && kept.number != games[0].number {
            let number = kept.number;
            let news = msg!(
                "Resuming game {number}, the latest that is unfinished.",
                "Se reanuda la partida {number}, la última sin terminar."
            );
            out::note(news.then(self.store.listing_hint()).get(session.lang));
        }
        // A read-only save stays as it is, and the game goes on in another file.
        self.file = claim.ok().flatten().filter(|file| !system::is_read_only(&file.path));
        self.file.iter().for_each(|file| self.store.mark_piped(file.number, false));
        self.touch();
        Ok(())
    }

    fn find<'a>(&self, games: &'a [SavedGame], session: &Session, wanted: &Wanted) -> Result<&'a SavedGame> {
        let latest = |pack: Option<&str>| {
            let mut fallback = None;
            for (at, kept) in games.iter().enumerate() {
                // Pick a damaged game too, so that its error is reported and another game is not silently resumed
                // instead.
                let Ok(glance) = kept.glance(session) else { return Some(kept) };
                if pack.is_some_and(|pack| pack != glance.summary.pack) {
                    continue;
                }
                if glance.is_waiting(at) {
                    return Some(kept);
                }
                fallback = fallback.or(Some(kept));
            }
            fallback
        };
        let found = match wanted {
            Wanted::Latest => latest(None),
            Wanted::Of(pack) => latest(Some(pack)).or_else(|| latest(None)),
            Wanted::Number(number) => games.iter().find(|kept| kept.number == *number),
        };
        let folder = self.store.folder().display().to_string();
        found.ok_or_else(|| match wanted {
            Wanted::Number(number) => Error::input(msg!(
                "this command has no saved game {number}.",
                "esta orden no tiene ninguna partida {number}."
            ))
            .then(self.store.listing_hint()),
            _ => Error::input(msg!(
                "there is no game to resume: this command has saved none in {folder}.",
                "no hay partida que reanudar: esta orden no ha guardado ninguna en {folder}."
            )),
        })
    }

    /// Leaves the game's file as it is, so that the next game gets another.
    pub fn set_aside(&mut self) -> Option<SavedGame> {
        let file = self.close()?;
        SavedGame::at(self.store.front_end, file.number, file.path)
    }

    /// Goes back to the file of a game that was set aside, unless someone has opened it since.
    pub fn take_back(&mut self, left: &SavedGame) {
        let _turn = self.store.lock_folder();
        let is_same = |kept: &SavedGame| (kept.number, kept.played) == (left.number, left.played);
        self.file = self.store.games().into_iter().find(is_same).and_then(|kept| self.store.take(&kept).ok()?);
    }

    /// How to get back to the latest other game that is unfinished, if there is one.
    pub fn reminder(&self, session: &Session) -> Option<Text> {
        let own = self.file.as_ref().map(|file| file.number);
        let mut others = self.store.games().into_iter().filter(|kept| Some(kept.number) != own);
        let (number, glance) = others.find_map(|kept| {
            Some((kept.number, kept.glance(session).ok().filter(|glance| glance.standing == Standing::Unfinished)?))
        })?;
        let (about, command) = (glance.describe(session.lang), self.store.resume_command(number));
        let kept = msg!(
            "An unfinished game is kept ({about}): `{command}` opens it.",
            "Queda una partida sin terminar ({about}): `{command}` la abre."
        );
        Some(kept.then(self.store.listing_hint()))
    }
}
