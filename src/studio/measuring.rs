//! `sim` and `worth`, shared among the page's workers.

use crate::texts;
use js_sys::{Array, Uint8Array};
use pack::{Error, Lang, Library, Result, Text};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use table::{play::Session, room::Settings};
use tools::sim::{BotTable, Crosscheck, KeptGame, Peers, Report, RunControl, SimRequest, WorthRequest};
use wasm_bindgen::prelude::*;

/// How many of a run's games are offered to be opened.
const OFFERED: usize = 24;

#[wasm_bindgen]
extern "C" {
    /// The workers of one run, as `web/worker.js` has them.
    #[wasm_bindgen(
        typescript_type = "{ swap(message: Uint8Array, played: number, games: number): Promise<Uint8Array[]> }"
    )]
    pub type Crew;
    #[wasm_bindgen(method, getter)]
    fn place(this: &Crew) -> usize;
    #[wasm_bindgen(method, getter)]
    fn size(this: &Crew) -> usize;
    #[wasm_bindgen(method, getter, js_name = isStopped)]
    fn is_stopped(this: &Crew) -> bool;
    #[wasm_bindgen(method)]
    async fn swap(this: &Crew, message: Vec<u8>, played: f64, games: f64) -> JsValue;
}

#[derive(Deserialize)]
pub struct Question {
    /// They have a seed, since each worker would pick another.
    settings: Settings,
    include: Vec<String>,
    games: Option<u64>,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Kind {
    /// `against` is a built-in game as it was shipped, even if the work has edited its files.
    Sim {
        against: Option<String>,
        vary: Option<String>,
        condition: Option<String>,
    },
    Worth {
        role: Option<String>,
    },
}

struct Run {
    crew: Crew,
    stop: AtomicBool,
    played: Cell<u64>,
    games: u64,
}

impl Peers for Run {
    fn place(&self) -> (usize, usize) {
        (self.crew.place(), self.crew.size())
    }

    fn swap(&self, message: Vec<u8>) -> Pin<Box<dyn Future<Output = Vec<Vec<u8>>> + '_>> {
        Box::pin(async {
            let messages = self.crew.swap(message, self.played.get() as f64, self.games as f64).await;
            self.stop.fetch_or(self.crew.is_stopped(), Relaxed);
            Array::from(&messages).iter().map(|message| Uint8Array::new(&message).to_vec()).collect()
        })
    }
}

pub struct Measured {
    report: Box<dyn Report>,
    /// What this worker found out about the fast path.
    notes: Vec<Text>,
    played: u64,
}

impl Question {
    pub async fn play(self, like: &Session, crew: Crew) -> Result<Measured> {
        let Question { mut settings, include, games, kind } = self;
        let bots = std::mem::take(&mut settings.bots);
        let table = BotTable { settings, bots, include, max_rounds: BotTable::ROUNDS, jobs: 1 };
        let task = match kind {
            Kind::Worth { role } => WorthRequest { table, role, games }.task(like)?,
            Kind::Sim { against, vary, condition } => {
                let (against_in, keep) = (Some(like.packs.library.built_in()), vary.is_none());
                let (side, skills, first) = Default::default();
                SimRequest { table, games, vary, side, against, against_in, skills, condition, keep, first }
                    .task(like)?
            }
        };
        let (run, notes) =
            (&Run { crew, stop: false.into(), played: 0.into(), games: task.games }, RefCell::new(Vec::new()));
        let play = async |crosscheck: &Crosscheck| {
            let progress = &|more| run.played.update(|played| played + more);
            run.played.set(0);
            (task.play)(RunControl { stop: &run.stop, progress, crosscheck, peers: Some(run) }).await
        };
        let report = Crosscheck::default().run(play, |note| notes.borrow_mut().push(note.clone())).await?;
        Ok(Measured { report, notes: notes.take(), played: run.played.get() })
    }
}

impl Measured {
    pub fn notes(&self, lang: Lang) -> Json {
        texts(&self.notes, lang)
    }

    pub fn show(&self, lang: Lang) -> Json {
        let (report, failed) = (&self.report, self.report.failed());
        let errors: Vec<Error> = failed.iter().flat_map(|games| games.errors(lang)).collect();
        json!({
            "page": report.document(lang).html(&report.warnings()),
            "json": report.json().to_string(),
            "csv": report.csv(lang).map(|table| tools::sim::for_spreadsheets(&table)),
            "errors": texts(errors.iter().map(Error::text), lang),
            "kept": self.with_games(|games| Json::from_iter(games.iter().map(|game| game.shows.get(lang)))),
            "played": self.played,
        })
    }

    /// The save of one of the games that were offered.
    pub fn save(&self, library: &Library, at: usize) -> Option<Result<String>> {
        self.with_games(|games| games.get(at).map(|game| game.save(library)))
    }

    fn with_games<T>(&self, then: impl FnOnce(Vec<KeptGame>) -> T) -> T {
        let (failed, kept) = (self.report.failed(), self.report.as_run().map(|run| run.kept()));
        then(failed.iter().flat_map(|games| games.games()).chain(kept.into_iter().flatten()).take(OFFERED).collect())
    }
}
