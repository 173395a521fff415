//! Loading a pack.

use super::Game;
use crate::built_in::library;
use pack::{Lang, Library, Result};
use std::{fmt, path::Path, rc::Rc};
use table::play::{PackCache, Session, quote};

/// One game's rules, as they were when they were loaded. A clone shares them.
#[derive(Clone)]
pub struct Pack {
    pub(super) packs: Rc<PackCache>,
    id: String,
    languages: Vec<Lang>,
}

impl Pack {
    /// Loads one of the packs that ship with Moonrule, such as `"la-mafia"`, `"salem"` or `"rpg"`.
    pub fn built_in(id: &str) -> Result<Pack> {
        Pack::load(library().clone(), id)
    }

    /// Loads a pack from `content/` and `rules/` under a folder, laid over the built-in packs.
    pub fn open(dir: impl AsRef<Path>, id: &str) -> Result<Pack> {
        Pack::load(library().with_dir(dir.as_ref()), id)
    }

    /// Loads a pack from text, laid over the built-in packs. Each file has the path that it would have in a folder.
    ///
    /// ```
    /// let files = [("content/ours/pack.toml", "extends = 'la-mafia'\nname = 'Our Mafia'")];
    /// assert_eq!(moonrule::Pack::from_files("ours", files)?.id(), "ours");
    /// # Ok::<(), moonrule::Error>(())
    /// ```
    pub fn from_files(id: &str, files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Result<Pack> {
        Pack::load(library().with_texts(files)?, id)
    }

    fn load(library: Library, id: &str) -> Result<Pack> {
        let packs = PackCache::frozen(library);
        let rules = packs.load(id)?;
        let languages = [&Lang::OWN[..], &rules.content.other_languages].concat();
        Ok(Pack { packs, id: rules.sources.id().to_owned(), languages })
    }

    /// The pack's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The languages to offer players: English, Spanish, and any other that the pack has text in.
    pub fn languages(&self) -> &[Lang] {
        &self.languages
    }

    /// Deals and begins a game in a mode, or in the pack's default one.
    ///
    /// `setup` is lines of the play language, such as `"players 7"`, `"seed 3"` or `"set vote-tie revote"`.
    /// The seed is 0 unless one of them sets it.
    pub fn start(&self, mode: Option<&str>, setup: &[&str]) -> Result<Game> {
        let mut game = Game(Session::new(self.packs.clone(), Lang::En));
        game.apply(&format!("game {} {}", quote(&self.id), mode.map(quote).unwrap_or_default()))?;
        setup.iter().chain(&["start"]).try_for_each(|line| game.apply(line))?;
        Ok(game)
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Pack").field(&self.id).finish()
    }
}
