//! Where a game stands, in few words. A save carries this so that it can be listed without being replayed.

use super::format::{self, Checksums};
use crate::play::{Session, Stage};
use pack::{Lang, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub pack: String,
    pub progress: GameStatus,
    pub title: Title,
    /// Who is at the table.
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameStatus {
    Setup,
    Playing,
    Over,
}

/// "La Mafia, Night 2".
#[derive(Serialize, Deserialize)]
pub struct Title {
    pub en: String,
    pub es: String,
}

/// What can be read from a save without replaying it.
pub struct Peek {
    pub summary: Summary,
    /// What its front end kept with it.
    pub extra: Value,
    /// The parts that make it the game that it is. Two saves of one position differ only in the rest.
    pub game: [Value; 7],
}

impl Session {
    pub(super) fn summary(&self) -> Result<Summary> {
        let rules = self.stage.rules()?;
        let progress = match &self.stage {
            Stage::Playing(game) if game.is_over() => GameStatus::Over,
            Stage::Playing(_) => GameStatus::Playing,
            _ => GameStatus::Setup,
        };
        let [en, es] = [Lang::En, Lang::Es].map(|lang| {
            let place = match self.game() {
                Ok(game) if game.is_over() => lang.pick("finished", "terminada").into(),
                Ok(game) => game.words(lang).phase(game.phase().label.id, game.state().round),
                Err(_) => lang.pick("not started", "sin empezar").into(),
            };
            format!("{}, {place}", rules.content.label.name(lang))
        });
        let names = match self.game() {
            Ok(game) => game.state().present.iter().map(|seat| game.words(self.lang).seat(seat)).collect(),
            Err(_) => self.stage.names().iter().map(|name| name.to_string()).collect(),
        };
        Ok(Summary { pack: rules.sources.id().into(), progress, title: Title { en, es }, names })
    }

    /// This session only supplies the packs, and is left as it is.
    pub fn peek(&self, text: &str) -> Result<Peek> {
        let mut game = format::open(text, Checksums::Trusted)?.game;
        let mut take = |key| game.get_mut(key).map(Value::take).unwrap_or_default();
        let summary = Summary::deserialize(take("summary")).or_else(|_| {
            let mut opened = self.blank();
            opened.restore(text).and_then(|_| opened.summary())
        })?;
        let game = ["extra", "journal", "position", "loaded", "bots", "rules", "files"].map(take);
        Ok(Peek { summary, extra: game[0].clone(), game })
    }
}
