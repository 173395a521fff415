//! The REPL, with the table beside it.

use crate::browser::PLATFORM;
use engine::world::Eye;
use pack::{Lang, Result, Sources};
use serde_json::{Value as Json, json};
use std::{rc::Rc, sync::Arc};
use table::play::{PackCache, Reply, Session, Tone, join_pasted_lists};
use tools::typing::{Prompt, first_moves};

pub struct Playtest {
    pub session: Session,
    /// The game's pack as its files last were. A game from a save keeps its own rules until those change.
    files: Option<Arc<Sources>>,
    has_played: bool,
}

impl Playtest {
    pub fn new(packs: &Rc<PackCache>) -> Playtest {
        let mut session = Session::new(packs.clone(), Lang::En);
        session.pick_seed = Some(|| tools::random_seed(PLATFORM));
        Playtest { session, files: None, has_played: false }
    }

    pub fn open(&mut self, save: &str) -> Result<Json> {
        let warning = self.session.restore(save)?;
        self.has_played = true;
        let mut reply = self.session.execute("log").unwrap_or_default();
        warning.iter().for_each(|warning| reply.say(Tone::Warning, warning.get(self.session.lang)));
        reply.lines.extend(self.session.pack_has_changed());
        self.screen(reply)
    }

    /// Runs what was typed or pasted, and goes on after a line that fails.
    pub fn run(&mut self, text: &str) -> Result<Json> {
        let mut reply = Reply::default();
        for line in join_pasted_lists(text) {
            let said = self.session.execute(&line);
            self.add(&mut reply, said);
        }
        if let Some(game) = self.session.game().ok().filter(|_| !std::mem::replace(&mut self.has_played, true)) {
            reply.lines.extend(first_moves(game, self.session.lang).lines);
        }
        self.screen(reply)
    }

    pub fn follow_edit(&mut self) -> Result<Json> {
        let mut reply = Reply::default();
        if self.files_now().is_some_and(|now| Some(now) != self.files) {
            let said = self.session.reload();
            self.add(&mut reply, said);
        }
        self.screen(reply)
    }

    fn add(&self, reply: &mut Reply, said: Result<Reply>) {
        match said {
            Ok(said) => reply.lines.extend(said.lines),
            Err(error) => reply.say(Tone::Warning, format!("error: {}", error.message(self.session.lang))),
        }
    }

    fn files_now(&self) -> Option<Arc<Sources>> {
        self.session.packs.read(self.session.stage().rules().ok()?.sources.id()).ok()
    }

    fn screen(&mut self, reply: Reply) -> Result<Json> {
        self.files = self.files_now();
        let (session, game) = (&self.session, self.session.game().ok());
        Ok(json!({
            "lines": reply.lines,
            "prompt": Prompt::of(session),
            // A script that fails here is reported by the next command that runs it.
            "view": game.and_then(|game| game.view(Eye::All, session.lang).ok()),
            "save": game.map(|_| session.to_text()).transpose()?,
        }))
    }
}
