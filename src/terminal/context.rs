//! Where a command runs: its packs, its language and the form of its output.

use crate::autosave::{Autosave, Wanted};
use crate::out;
use pack::{Error, Lang, Result, Text, msg};
use std::{path::PathBuf, rc::Rc};
use table::play::{PackCache, Session};
use tools::Output;

/// What every command is given.
pub struct Context {
    pub packs: Rc<PackCache>,
    pub dir: PathBuf,
    pub lang: Lang,
    pub json: bool,
}

impl Context {
    pub fn session(&self) -> Session {
        Session::new(self.packs.clone(), self.lang)
    }

    /// Prints a tool's result in the form that was asked for, and then its warnings.
    pub fn show(&self, output: &Output) {
        if !self.json {
            out::reply(&output.text);
        } else if !output.json.is_null() {
            out::json(&output.json);
        }
        for warning in &output.warnings {
            self.warn(warning);
        }
    }

    pub fn warn(&self, warning: &Text) {
        out::note(&format!("{}: {}", self.lang.pick("warning", "aviso"), warning.get(self.lang)));
    }

    /// Opens an autosaved game. `typed` is its number or its pack, which need no longer be on disk.
    pub fn resume(&self, autosave: &mut Autosave, typed: Option<&str>) -> Result<Session> {
        let wanted = typed.map_or(Wanted::Latest, |typed| {
            let pack = || self.packs.library.find(typed).unwrap_or_else(|_| typed.to_owned());
            typed.parse().map_or_else(|_| Wanted::Of(pack()), Wanted::Number)
        });
        let mut session = self.session();
        autosave.resume(&mut session, &wanted)?;
        let saved = session.stage().rules()?.sources.id();
        match wanted {
            Wanted::Of(pack) if pack != saved => {
                self.packs.library.find(&pack)?;
                Err(Error::input(msg!(
                    "the autosaved game is of `{saved}`, not `{pack}`.",
                    "la partida guardada es de `{saved}`, no de `{pack}`."
                )))
            }
            _ => Ok(session),
        }
    }
}
