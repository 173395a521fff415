//! The journal of one game, and finding the position at any point of it.

use super::{PackCache, Runner};
use engine::game::{Game, Setup};
use engine::script::Rules;
use pack::state::Str;
use pack::{Error, Override, Result, Sources, msg};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{rc::Rc, sync::Arc};

/// A snapshot of the position is kept every this many moves. Other positions are replayed from the last snapshot.
const MOVES_BETWEEN_CHECKPOINTS: usize = 32;

/// How far a game has come.
#[derive(Clone, Default)]
pub enum Stage {
    #[default]
    Empty,
    Setup(Box<Setup>),
    Playing(Game),
}

impl Stage {
    pub fn rules(&self) -> Result<&Rc<Rules>> {
        match self {
            Stage::Empty => Err(Error::input(msg!(
                "no game has been picked. Begin with `game PACK`.",
                "aún no hay juego. Empieza con `juego PAQUETE`."
            ))),
            Stage::Setup(setup) => Ok(&setup.rules),
            Stage::Playing(game) => Ok(game.rules()),
        }
    }

    pub fn game(&self) -> Result<&Game> {
        self.rules()?;
        if let Stage::Playing(game) = self { Ok(game) } else { Err(not_started()) }
    }

    pub fn game_mut(&mut self) -> Result<&mut Game> {
        self.rules()?;
        if let Stage::Playing(game) = self { Ok(game) } else { Err(not_started()) }
    }

    pub fn setup(&self) -> Result<&Setup> {
        self.rules()?;
        if let Stage::Setup(setup) = self { Ok(setup) } else { Err(started()) }
    }

    pub fn setup_mut(&mut self) -> Result<&mut Setup> {
        self.rules()?;
        if let Stage::Setup(setup) = self { Ok(setup) } else { Err(started()) }
    }

    /// The names of those at the table, in seat order.
    pub fn names(&self) -> Vec<Str> {
        match self {
            Stage::Empty => Vec::new(),
            Stage::Setup(setup) => setup.seats.iter().map(|(name, _)| name.clone()).collect(),
            Stage::Playing(game) => game.state().present.iter().map(|it| game.state().seat(it).name.clone()).collect(),
        }
    }

    /// The length of the game's log, or 0 before the start.
    pub fn mark(&self) -> usize {
        self.game().map_or(0, |game| game.state().log.len())
    }

    /// The same position under these files, with any further overrides.
    pub fn under(
        &self,
        packs: &PackCache,
        sources: &Arc<Sources>,
        further: impl IntoIterator<Item = Override>,
    ) -> Result<Stage> {
        let further = Vec::from_iter(further);
        let Some(old) = self.rules().ok().filter(|old| !further.is_empty() || !Arc::ptr_eq(&old.sources, sources))
        else {
            return Ok(self.clone());
        };
        let is_set_again = |(path, _): (&str, _)| further.iter().filter_map(Override::setting).any(|new| new.0 == path);
        let kept = old.overrides.iter().filter(|kept| !kept.setting().is_some_and(is_set_again));
        let rules = packs.rules(sources, &kept.cloned().chain(further.clone()).collect::<Vec<_>>())?;
        Ok(match self {
            Stage::Empty => Stage::Empty,
            Stage::Playing(game) => Stage::Playing(game.under(&rules)?),
            Stage::Setup(setup) => Stage::Setup(Box::new(setup.under(rules))),
        })
    }
}

fn started() -> Error {
    Error::refused(msg!(
        "the game has started. `undo` goes back to its setup, and `game` begins another.",
        "la partida ya empezó. `deshacer` vuelve a la preparación y `juego` abre otra."
    ))
}

fn not_started() -> Error {
    Error::refused(msg!(
        "the game has not started. Type `start` once the table is set.",
        "la partida no ha empezado. Escribe `empezar` cuando la mesa esté lista."
    ))
}

/// One command that changed the game.
#[derive(Clone)]
pub struct JournalEntry {
    /// The command, written with ids.
    pub line: String,
    /// The moves that the command made, as lines that replay with no bots and no dealing.
    pub moves: Vec<String>,
    /// Whether bots made any of the moves.
    pub by_bots: bool,
    /// The files that it ran under.
    pub sources: Arc<Sources>,
    /// How long the log was before it.
    pub(super) mark: usize,
    /// A snapshot of the position after the command. Only some entries have one.
    checkpoint: Option<Stage>,
    /// It is new each time that the entry is put in a history, which tells a save what it has to write.
    pub(crate) stamp: u64,
}

impl JournalEntry {
    pub fn new(line: String, moves: Vec<String>, by_bots: bool, sources: Arc<Sources>) -> JournalEntry {
        JournalEntry { line, moves, by_bots, sources, mark: 0, checkpoint: None, stamp: 0 }
    }

    pub(super) fn made_at(self, mark: usize) -> JournalEntry {
        JournalEntry { mark, ..self }
    }
}

#[derive(Clone, Default)]
pub struct History {
    pub entries: Vec<JournalEntry>,
    /// How many entries are in force. The rest have been undone.
    pub position: usize,
}

impl History {
    pub fn done(&self) -> &[JournalEntry] {
        &self.entries[..self.position]
    }

    /// Adds an entry in place of the next undone one. `after` is the position that it led to.
    pub fn put(&mut self, mut entry: JournalEntry, after: &Stage) {
        static STAMPS: AtomicU64 = AtomicU64::new(1);
        entry.stamp = STAMPS.fetch_add(1, Ordering::Relaxed);
        let since = self.done().iter().rev().take_while(|entry| entry.checkpoint.is_none());
        let moves = entry.moves.len() + since.map(|entry| entry.moves.len()).sum::<usize>();
        entry.checkpoint = (moves >= MOVES_BETWEEN_CHECKPOINTS).then(|| after.clone());
        match self.entries.get_mut(self.position) {
            Some(undone) => *undone = entry,
            None => self.entries.push(entry),
        }
        self.position += 1;
    }

    /// The position after the first `count` entries, each under the files that it ran under.
    pub fn stage_after(&self, packs: &PackCache, count: usize) -> Result<Stage> {
        let entries = &self.entries[..count];
        let kept = entries.iter().enumerate().rev().find_map(|(at, entry)| Some((at + 1, entry.checkpoint.clone()?)));
        let (from, mut stage) = kept.unwrap_or_default();
        for entry in &entries[from..] {
            stage = Runner::replay(packs, &stage, entry, &entry.sources)?.0;
        }
        Ok(stage)
    }
}
