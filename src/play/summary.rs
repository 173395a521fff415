//! Where a game stands, in few words. A save carries this so that it can be listed without being replayed.

use super::{Session, Stage};
use crate::base::{Lang, Result};
use serde::{Deserialize, Serialize};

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

    /// A save's summary, and what its front end kept with it. This session is left as it is.
    pub fn peek(&self, text: &str) -> Result<(Summary, serde_json::Value)> {
        #[derive(Deserialize)]
        struct Envelope {
            game: Parts,
        }
        #[derive(Deserialize)]
        struct Parts {
            summary: Summary,
            extra: serde_json::Value,
        }
        if let Ok(Envelope { game }) = serde_json::from_str(text) {
            return Ok((game.summary, game.extra));
        }
        // The first release wrote no summary.
        let mut opened = self.blank();
        opened.restore(text)?;
        Ok((opened.summary()?, opened.extra))
    }
}
