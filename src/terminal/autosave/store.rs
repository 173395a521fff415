//! The files of one front end's autosaves, which several processes may share.
//!
//! | File | Holds |
//! |---|---|
//! | `party.3.save` | Game 3 |
//! | `party.3.lock` | Nothing. The process that plays game 3 keeps it locked |
//! | `repl.3.piped` | Nothing. Game 3 was begun by piped input, and nobody has resumed it |
//! | `lock` | Nothing. A process locks it while it claims or removes a game |

use super::{SavedGame, Standing};
use pack::{Lang, Text, msg};
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::{cmp::Reverse, time::SystemTime};
use table::play::{Session, quote};
use table::save::upgrade;

/// The folder for autosaves, under `--dir`.
pub const FOLDER: &str = ".moonrule";
/// How many finished games and lobbies are kept.
const ENDED_KEPT: usize = 10;
/// How many unfinished games are kept of those that piped input began. The others are all kept.
const PIPED_KEPT: usize = 10;
/// How many of the latest games [`Store::prune`] looks at.
const TIDIED: usize = 2 * (ENDED_KEPT + PIPED_KEPT);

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
    pub(super) dir: PathBuf,
    pub front_end: FrontEnd,
}

/// A game's file, which no other process writes or removes until this is dropped.
pub(super) struct SaveFile {
    pub number: u64,
    pub path: PathBuf,
    _lock: File,
}

impl SaveFile {
    /// Sets when the game was last played. The file system's own clock is too coarse to order games.
    pub fn set_played(&self, time: SystemTime) {
        let _ = File::options().write(true).open(&self.path).and_then(|file| file.set_modified(time));
    }

    /// Adds a line to a file that is still as long as we left it. After a failure, nothing has been added.
    pub fn append(&self, length: usize, line: &str) -> io::Result<()> {
        let mut file = File::options().write(true).open(&self.path)?;
        if file.seek(SeekFrom::End(0))? != length as u64 {
            return Err(io::Error::other("the file has been changed"));
        }
        file.write_all(line.as_bytes())
            .and_then(|()| file.sync_data())
            .inspect_err(|_| drop(file.set_len(length as u64)))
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
        let numbers = self.numbers("save");
        let unnumbered = upgrade::unnumbered_autosaves(|ending| fs::read_to_string(self.file(ending)).ok(), &numbers);
        let files = numbers.iter().map(|&number| (self.numbered(number, "save"), number));
        let files = files.chain(unnumbered.map(|(ending, number)| (self.file(ending), number)));
        let mut games: Vec<_> =
            files.filter_map(|(path, number)| SavedGame::at(self.front_end, number, path)).collect();
        // Of two games with no number in their names, game 0 is the older whatever a copy has done to their times.
        games.sort_by_key(|kept| (kept.number == 0 && !self.is_numbered(kept), Reverse((kept.played, kept.number))));
        games
    }

    fn is_numbered(&self, kept: &SavedGame) -> bool {
        kept.path == self.numbered(kept.number, "save")
    }

    /// The numbers of the files with this ending.
    fn numbers(&self, ending: &str) -> Vec<u64> {
        let (before, after) = (format!("{}.", self.front_end.id()), format!(".{ending}"));
        let number =
            |entry: fs::DirEntry| read_number(entry.file_name().to_str()?.strip_prefix(&before)?.strip_suffix(&after)?);
        fs::read_dir(self.folder()).into_iter().flatten().flatten().filter_map(number).collect()
    }

    /// Keeps other processes from claiming or removing games until it is dropped.
    pub(super) fn lock_folder(&self) -> Option<File> {
        File::create(self.folder().join("lock")).ok().filter(|file| file.lock().is_ok())
    }

    /// Locks a game's file for this process. None if another is playing it.
    fn claim(&self, number: u64, path: PathBuf) -> io::Result<Option<SaveFile>> {
        Ok(try_lock(&self.numbered(number, "lock"))?.map(|_lock| SaveFile { number, path, _lock }))
    }

    /// Claims a saved game, and moves it to the file with its number. None if it is being played. The caller must hold
    /// [`Store::lock_folder`].
    pub(super) fn take(&self, kept: &SavedGame) -> io::Result<Option<SaveFile>> {
        self.sweep();
        let file = self.claim(kept.number, self.numbered(kept.number, "save"))?;
        if let Some(file) = file.as_ref().filter(|file| file.path != kept.path) {
            fs::rename(&kept.path, &file.path)?;
        }
        Ok(file)
    }

    /// Claims a file for a new game, and removes old ones. The session `like` only supplies the packs.
    pub(super) fn claim_for_new_game(&self, like: &Session, is_piped: bool) -> io::Result<SaveFile> {
        let _turn = self.lock_folder();
        // A game with no number in its name may have the one after all the others, which is about to be taken.
        for kept in self.games().iter().filter(|kept| kept.number > 0 && !self.is_numbered(kept)) {
            self.take(kept)?;
        }
        let mut number = self.games().iter().map(|kept| kept.number).max().unwrap_or(0);
        let file = loop {
            number += 1;
            // Another process may have saved a game and ended since the list was made.
            if let Some(file) = self.claim(number, self.numbered(number, "save"))?.filter(|it| !it.path.exists()) {
                break file;
            }
        };
        self.mark_piped(number, is_piped);
        self.prune(like);
        self.sweep();
        Ok(file)
    }

    pub(super) fn mark_piped(&self, number: u64, is_piped: bool) {
        let mark = self.numbered(number, "piped");
        let _ = if is_piped { File::create(mark).map(drop) } else { fs::remove_file(mark) };
    }

    /// Removes empty lobbies, the older finished and piped games, and the older of two saves that hold the same.
    fn prune(&self, like: &Session) {
        let (mut unfinished, mut scripted, mut ended) = (Vec::new(), Vec::new(), 0);
        for kept in self.games().into_iter().take(TIDIED) {
            let Ok(glance) = kept.glance(like) else { continue };
            let is_spare = match glance.standing {
                Standing::EmptyLobby => true,
                Standing::Finished | Standing::Lobby => {
                    ended += 1;
                    ended > ENDED_KEPT
                }
                Standing::Unfinished if self.numbered(kept.number, "piped").exists() => {
                    let is_copy = scripted.iter().chain(&unfinished).any(|later| glance.is_copy_of(later));
                    scripted.extend((!is_copy).then_some(glance));
                    is_copy || scripted.len() > PIPED_KEPT
                }
                Standing::Unfinished => {
                    let is_copy = unfinished.iter().any(|later| glance.is_copy_of(later));
                    unfinished.push(glance);
                    is_copy
                }
            };
            if is_spare
                && !system::is_read_only(&kept.path)
                && let Ok(Some(file)) = self.claim(kept.number, kept.path)
                && fs::remove_file(&file.path).is_ok()
            {
                self.mark_piped(file.number, false);
            }
        }
    }

    /// Removes the locks that nobody holds.
    fn sweep(&self) {
        self.numbers("lock").into_iter().for_each(|number| system::remove_unlocked(&self.numbered(number, "lock")));
    }
}

fn read_number(text: &str) -> Option<u64> {
    text.parse::<u32>().ok().filter(|number| number.to_string() == text).map(u64::from)
}

/// Locks a file until it is dropped or the process ends. None if it is locked already.
pub fn try_lock(path: &Path) -> io::Result<Option<File>> {
    let file = File::create(path)?;
    // Some file systems have no locks, which is no reason not to play.
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}
