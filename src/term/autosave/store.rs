//! The files of one front end's autosaves, which several processes may share.
//!
//! | File | Holds |
//! |---|---|
//! | `party.save` | The game that started last, unless the one here was still being played |
//! | `party.number` | That game's number, which it keeps when it moves out |
//! | `party.3.save` | Any other game |
//! | `party.3.lock` | Nothing. The process that plays game 3 keeps it locked |
//! | `lock` | Nothing. A process locks it while it claims, moves or removes a game |

use super::{SavedGame, Standing};
use crate::base::{Lang, Text, files, msg};
use crate::play::{Session, quote};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::{cmp::Reverse, io, num::NonZeroU32, time::SystemTime};

/// The folder for autosaves, under `--dir`.
pub const FOLDER: &str = ".moonrule";
/// How many finished games and lobbies are kept. Unfinished games are all kept.
const ENDED_KEPT: usize = 10;
/// How many of the latest games [`Store::prune`] looks at.
const TIDIED: usize = 2 * ENDED_KEPT;
/// The number of `host.previous.save`, where the first release put the game before the latest.
const PREVIOUS: u64 = 0;

#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    Repl,
    Solo,
    Party,
    Narrate,
    Host,
}

impl FrontEnd {
    pub const ALL: [FrontEnd; 5] = [FrontEnd::Solo, FrontEnd::Party, FrontEnd::Narrate, FrontEnd::Host, FrontEnd::Repl];

    /// What its files' names begin with.
    pub fn id(self) -> &'static str {
        match self {
            FrontEnd::Repl => "repl",
            FrontEnd::Solo => "solo",
            other => other.command(),
        }
    }

    pub fn command(self) -> &'static str {
        match self {
            FrontEnd::Repl => "play",
            FrontEnd::Solo => "play --solo",
            FrontEnd::Party => "party",
            FrontEnd::Narrate => "narrate",
            FrontEnd::Host => "host",
        }
    }

    pub fn name(self, lang: Lang) -> &'static str {
        match self {
            FrontEnd::Repl => "REPL",
            FrontEnd::Solo => lang.pick("Solo", "En solitario"),
            FrontEnd::Party => lang.pick("Party", "En grupo"),
            FrontEnd::Narrate => lang.pick("Narrated", "Narrada"),
            FrontEnd::Host => lang.pick("Phones", "Con móviles"),
        }
    }
}

pub struct Store {
    dir: PathBuf,
    pub front_end: FrontEnd,
}

/// A game's file, which no other process writes or moves until this is dropped.
pub(super) struct SaveFile {
    pub number: u64,
    pub path: PathBuf,
    _lock: File,
}

impl SaveFile {
    /// Marks the game as played now. The file system's own clock is too coarse to order games.
    pub fn touch(&self) {
        let _ = File::options().write(true).open(&self.path).and_then(|file| file.set_modified(SystemTime::now()));
    }
}

impl Store {
    pub fn new(dir: &Path, front_end: FrontEnd) -> Store {
        Store { dir: dir.to_owned(), front_end }
    }

    pub fn folder(&self) -> PathBuf {
        self.dir.strip_prefix(".").unwrap_or(&self.dir).join(FOLDER)
    }

    /// The front end's file with this ending.
    pub fn file(&self, ending: &str) -> PathBuf {
        self.folder().join(format!("{}.{ending}", self.front_end.id()))
    }

    fn numbered(&self, number: u64, ending: &str) -> PathBuf {
        self.file(&format!("{number}.{ending}"))
    }

    pub fn resume_command(&self, number: u64) -> String {
        self.command(&format!("{} --resume {number}", self.front_end.command()))
    }

    pub fn listing_hint(&self) -> Text {
        let command = self.command("saves");
        msg!("`{command}` lists the saved games.", "`{command}` enumera las partidas guardadas.")
    }

    fn command(&self, words: &str) -> String {
        match self.dir.to_string_lossy().as_ref() {
            "." => format!("moonrule {words}"),
            dir => format!("moonrule {words} --dir {}", quote(dir)),
        }
    }

    /// The games, the one last played first.
    pub fn games(&self) -> Vec<SavedGame> {
        let numbered = self.numbers("save").into_iter().map(|number| (number, self.numbered(number, "save")));
        let named = [(self.front_number(), self.file("save")), (PREVIOUS, self.file("previous.save"))];
        let mut games: Vec<SavedGame> =
            numbered.chain(named).filter_map(|(number, path)| SavedGame::at(self.front_end, number, path)).collect();
        games.sort_by_key(|kept| (kept.number == PREVIOUS, Reverse((kept.played, kept.number))));
        games
    }

    /// The numbers of the files with this ending.
    fn numbers(&self, ending: &str) -> Vec<u64> {
        let (before, after) = (format!("{}.", self.front_end.id()), format!(".{ending}"));
        let number =
            |entry: fs::DirEntry| read_number(entry.file_name().to_str()?.strip_prefix(&before)?.strip_suffix(&after)?);
        fs::read_dir(self.folder()).into_iter().flatten().flatten().filter_map(number).collect()
    }

    /// The number of the game in the file with no number in its name, such as `party.save`.
    fn front_number(&self) -> u64 {
        let (noted, taken) = (fs::read_to_string(self.file("number")).unwrap_or_default(), self.numbers("save"));
        let after_the_rest = || taken.iter().max().unwrap_or(&0) + 1;
        read_number(noted.trim()).filter(|number| !taken.contains(number)).unwrap_or_else(after_the_rest)
    }

    fn note_front_number(&self, number: u64) -> io::Result<()> {
        fs::write(self.file("number"), number.to_string())
    }

    /// Keeps other processes from claiming, moving or removing games until it is dropped.
    pub(super) fn lock_folder(&self) -> Option<File> {
        File::create(self.folder().join("lock")).ok().filter(|file| file.lock().is_ok())
    }

    /// Locks a game's file for this process. None if another is playing it.
    fn claim(&self, number: u64, path: PathBuf) -> io::Result<Option<SaveFile>> {
        Ok(try_lock(&self.numbered(number, "lock"))?.map(|_lock| SaveFile { number, path, _lock }))
    }

    /// Claims a number that no game has.
    fn claim_new(&self, path: impl Fn(u64) -> PathBuf) -> io::Result<SaveFile> {
        let mut number = self.games().iter().map(|kept| kept.number).max().unwrap_or(0);
        loop {
            number += 1;
            if let Some(file) = self.claim(number, path(number))? {
                return Ok(file);
            }
        }
    }

    /// Claims a saved game, to resume it. None if it is being played. The caller must hold [`Store::wait_turn`].
    pub(super) fn take(&self, kept: &SavedGame) -> io::Result<Option<SaveFile>> {
        self.note_front_number(self.front_number())?;
        self.sweep();
        if kept.number != PREVIOUS {
            return self.claim(kept.number, kept.path.clone());
        }
        let file = self.claim_new(|number| self.numbered(number, "save"))?;
        fs::rename(&kept.path, &file.path).map(|()| Some(file))
    }

    /// Claims a file for a new game, and removes old ones. The session `like` only supplies the packs.
    pub(super) fn claim_for_new_game(&self, like: &Session) -> io::Result<SaveFile> {
        let _turn = self.lock_folder();
        let (front, number) = (self.file("save"), self.front_number());
        let is_free = self.claim(number, front.clone())?.is_some();
        if is_free && front.is_file() {
            fs::rename(&front, self.numbered(number, "save"))?;
        }
        let file = self.claim_new(|number| if is_free { front.clone() } else { self.numbered(number, "save") })?;
        if is_free {
            self.note_front_number(file.number)?;
        }
        self.prune(like);
        self.sweep();
        Ok(file)
    }

    /// Removes empty lobbies, the older finished games, and the older of two saves that hold the same.
    fn prune(&self, like: &Session) {
        let (mut unfinished, mut ended) = (Vec::new(), 0);
        for kept in self.games().into_iter().take(TIDIED) {
            let Ok(glance) = kept.glance(like) else { continue };
            let is_spare = match glance.standing {
                Standing::EmptyLobby => true,
                Standing::Finished | Standing::Lobby => {
                    ended += 1;
                    ended > ENDED_KEPT
                }
                Standing::Unfinished => {
                    let is_copy = unfinished.iter().any(|later| glance.is_copy_of(later));
                    unfinished.push(glance);
                    is_copy
                }
            };
            if is_spare && let Ok(Some(file)) = self.claim(kept.number, kept.path) {
                let _ = fs::remove_file(&file.path);
            }
        }
    }

    /// Removes the locks that nobody holds, and the drafts that the first release left when it was killed.
    fn sweep(&self) {
        self.numbers("lock").into_iter().for_each(|number| files::remove_unlocked(&self.numbered(number, "lock")));
        files::remove_drafts(&self.folder(), ".tmp");
    }
}

fn read_number(text: &str) -> Option<u64> {
    text.parse::<NonZeroU32>().ok().filter(|number| number.to_string() == text).map(|number| number.get().into())
}

/// Locks a file until it is dropped or the process ends. None if it is locked already.
pub fn try_lock(path: &Path) -> io::Result<Option<File>> {
    let file = File::create(path)?;
    // Some file systems have no locks, which is no reason not to play.
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}
