//! One autosaved game, and what can be read from it without replaying it.

use super::FrontEnd;
use pack::{Lang, Result, join};
use serde::Serialize;
use std::{path::PathBuf, time::SystemTime};
use system::SYSTEM;
use table::play::Session;
use table::save::{self, GameStatus, Peek, Summary};

/// How many of a game's players are named.
const NAMES: usize = 3;

#[derive(Clone)]
pub struct SavedGame {
    pub front_end: FrontEnd,
    /// What `--resume` knows it by.
    pub number: u64,
    pub path: PathBuf,
    /// When it was last played.
    pub played: SystemTime,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Unfinished,
    Finished,
    /// A host's lobby that people have joined.
    Lobby,
    EmptyLobby,
}

pub struct Glance {
    pub standing: Standing,
    pub summary: Summary,
    position: [serde_json::Value; 7],
}

impl SavedGame {
    /// None if there is no such file.
    pub(super) fn at(front_end: FrontEnd, number: u64, path: PathBuf) -> Option<SavedGame> {
        let played = path.metadata().ok().filter(|found| found.is_file())?.modified().ok()?;
        Some(SavedGame { front_end, number, path, played })
    }

    /// Reads the game's summary. The session `like` only supplies the packs, and is not changed.
    pub fn glance(&self, like: &Session) -> Result<Glance> {
        let text = save::read(SYSTEM, &self.path)?;
        let Peek { mut summary, extra, game } = like.peek(&text).map_err(|error| error.at(self.path.display()))?;
        let standing = match summary.progress {
            GameStatus::Over => Standing::Finished,
            GameStatus::Setup if self.front_end == FrontEnd::Host => {
                let joined = extra["members"].as_array().into_iter().flatten().filter(|it| !it["device"].is_null());
                summary.names = joined.filter_map(|member| Some(member["name"].as_str()?.to_owned())).collect();
                if summary.names.is_empty() { Standing::EmptyLobby } else { Standing::Lobby }
            }
            // Other front ends save a setup only if a game was undone back to it, and that game can be redone.
            GameStatus::Setup | GameStatus::Playing => Standing::Unfinished,
        };
        Ok(Glance { standing, summary, position: game })
    }

    /// "5 min ago".
    pub fn age(&self, lang: Lang) -> String {
        let amount = match self.played.elapsed().unwrap_or_default().as_secs() / 60 {
            0 => return lang.pick("just now", "ahora mismo").into(),
            minutes @ ..120 => format!("{minutes} min"),
            minutes @ ..2880 => format!("{} h", minutes / 60),
            minutes => format!("{} {}", minutes / 1440, lang.pick("days", "días")),
        };
        lang.pick(format!("{amount} ago"), format!("hace {amount}"))
    }
}

impl Glance {
    /// Whether people may want to go on with it, given that `later_games` have been played since.
    pub fn is_waiting(&self, later_games: usize) -> bool {
        self.standing == Standing::Unfinished || (self.standing == Standing::Lobby && later_games == 0)
    }

    /// "La Mafia, Night 2: Ana, Beto, Caro +4".
    pub fn describe(&self, lang: Lang) -> String {
        let Summary { title, names, .. } = &self.summary;
        let (title, named) = (lang.pick(&title.en, &title.es), join(names.iter().take(NAMES)));
        match names.len() {
            0 => title.clone(),
            count if count > NAMES => format!("{title}: {named} +{}", count - NAMES),
            _ => format!("{title}: {named}"),
        }
    }

    pub(super) fn is_copy_of(&self, other: &Glance) -> bool {
        self.position == other.position
    }
}
