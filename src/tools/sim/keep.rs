//! Plays simulated games again in a session, to keep them as files.

use super::{Failure, Recipe, RunResults, recipe_runner::RoundLimit};
use pack::{Error, Lang, Library, Result, Text, join, limits, msg};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use table::play::{PackCache, Session};
use table::product::Product;

/// The earliest games of one recipe that failed. There is at least one.
pub struct FailedGames {
    pub(super) recipe: Recipe,
    pub(super) failures: Vec<Failure>,
    /// How the names of their files begin.
    pub(super) name: &'static str,
}

impl FailedGames {
    /// Each game's error, under its seed.
    pub fn errors(&self, lang: Lang) -> impl Iterator<Item = Error> {
        self.failures.iter().map(move |it| it.error.clone().at(format!("{} {}", lang.pick("seed", "semilla"), it.seed)))
    }

    /// Writes the first as `NAME-SEED.save` and `.play`, and says how to open them.
    pub fn keep_first(&self, library: &Library, folder: &Path) -> Result<Text> {
        let seed = self.failures[0].seed;
        let (stem, kept) = (format!("{}-{seed}", self.name), Keeper::new(&self.recipe, library).replay(seed)?);
        library.platform.create_folders(folder, &mut Vec::new())?;
        let (save, script) = (kept.save_in(folder, &stem)?, kept.script_in(folder, &stem)?);
        let (save, script) = (save.display(), script.display());
        Ok(msg!(
            "The first is kept. `load {save}` opens it just before the error, and `moonrule play < {script}` plays it again.",
            "Se guardó la primera. `cargar {save}` la abre justo antes del error, y `moonrule jugar < {script}` la repite."
        ))
    }
}

impl RunResults {
    /// Saves the games that matched and the first that did not end, and says how many those are.
    pub fn keep_matches(&self, library: &Library, folder: &Path) -> Result<Text> {
        let keeper = Keeper::new(&self.main.recipe, library);
        let matches = self.matches.iter().map(|&seed| ("game", seed));
        let games: Vec<_> = matches.chain(self.main.totals.first_unfinished.map(|seed| ("unfinished", seed))).collect();
        for &(kind, seed) in &games {
            keeper.replay(seed)?.save_in(folder, &format!("{kind}-{seed}"))?;
        }
        let examples = if self.condition.is_none() { self.keep_examples(library, folder)? } else { Vec::new() };
        let (count, folder) = (games.len() + examples.len(), folder.display());
        let mut note = msg!("Kept {count} game(s) in {folder}.", "Partidas guardadas en {folder}: {count}.");
        if self.condition.is_none() {
            note = note.then(msg!("Pick games with --where or --first.", "Elige partidas con --where o --first."));
        } else if self.matches.len() == limits::KEPT_GAMES {
            note = note.then(msg!("To keep more, give --first.", "Para guardar más, indica --first."));
        }
        Ok(examples
            .into_iter()
            .fold(note, |note, example| Text::each(|lang| format!("{}\n{}", note.get(lang), example.get(lang)))))
    }

    /// Saves a game for each thing that changed most, from the arm that has more of it, and says which file shows what.
    fn keep_examples(&self, library: &Library, folder: &Path) -> Result<Vec<Text>> {
        let mut lines = Vec::new();
        for (row, by) in self.movers(Lang::En) {
            let (at, stem) = if by > 0.0 { (0, "more") } else { (1, "base") };
            let seed = self.main.measures.get_index_of(&row.measure).and_then(|measure| self.examples[measure][at]);
            let Some((seed, arm)) = seed.zip(self.arms().nth(at)) else { continue };
            let path = Keeper::new(&arm.recipe, library).replay(seed)?.save_in(folder, &format!("{stem}-{seed}"))?;
            lines.push(Text::each(|lang| {
                format!("  {}: moonrule replay {}", self.name(row.measure, lang), path.display())
            }));
        }
        Ok(lines)
    }
}

struct Keeper<'a> {
    recipe: &'a Recipe,
    packs: Rc<PackCache>,
}

/// A game as far as it goes without an error.
struct ReplayedGame {
    session: Session,
    /// The commands that play it again from nothing, any that fails included.
    script: String,
}

impl ReplayedGame {
    /// One seed gives another game under other flags or rules, so only a save with the same moves and rules is replaced.
    fn save_in(&self, folder: &Path, stem: &str) -> Result<PathBuf> {
        let (session, text) = (&self.session, self.session.to_text()?);
        let game = |text: &str| session.peek(text).ok().map(|peek| peek.game);
        let is_earlier = &|old: &str| game(old) == game(&text);
        Product { platform: session.platform(), name: stem.into(), is_earlier }.write_in(folder, stem, "save", &text)
    }

    fn script_in(&self, folder: &Path, stem: &str) -> Result<PathBuf> {
        let (platform, is_earlier) = (self.session.platform(), &|old: &str| old == self.script);
        Product { platform, name: stem.into(), is_earlier }.write_in(folder, stem, "play", &self.script)
    }
}

impl<'a> Keeper<'a> {
    fn new(recipe: &'a Recipe, library: &Library) -> Keeper<'a> {
        // With the run's own files in the cache, an edit made meanwhile changes nothing.
        Keeper { recipe, packs: PackCache::new(library.clone()).holding(recipe.sources.clone()) }
    }

    /// Every part of the recipe is given as a command, so the game has the same deal and the same public list.
    fn replay(&self, seed: u64) -> Result<ReplayedGame> {
        let (recipe, mut settings) = (self.recipe, self.recipe.table.clone());
        settings.seed = Some(seed);
        let mut session = settings.prepare(&Session::new(self.packs.clone(), Lang::En))?;
        if !recipe.include.is_empty() {
            session.execute(&format!("include {}", join(&recipe.include)))?;
        }
        let mut bots = recipe.bots.clone();
        bots.ways = recipe.ways();
        let bots = format!("bot all {bots}");
        session.execute(&bots)?;
        let mut lines: Vec<_> = session.entries().iter().flat_map(|entry| entry.moves.clone()).chain([bots]).collect();

        let mut line = "start".to_owned();
        let mut round_limit = RoundLimit::new(recipe.max_rounds);
        loop {
            let goes_on = session.execute(&line).is_ok() && round_limit.goes_on(session.game()?);
            lines.push(std::mem::replace(&mut line, "next".to_owned()));
            if !goes_on {
                return Ok(ReplayedGame { session, script: lines.join("\n") + "\n" });
            }
        }
    }
}

#[cfg(test)]
#[allow(clippy::disallowed_methods)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn a_kept_game_has_the_rules_of_its_run_after_an_edit() {
        let dir = tempfile::tempdir().unwrap();
        let (library, folder) = (system::testing::library().with_dir(dir.path()), dir.path().join("content/ours"));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("pack.toml"), "extends = \"la-mafia\"").unwrap();
        let mut session = Session::new(PackCache::new(library.clone()), Lang::En);
        session.execute("game ours").unwrap();
        let recipe = Recipe::new(session.stage().setup().unwrap(), Default::default(), 2);

        fs::write(folder.join("pack.toml"), "extends = \"rpg\"").unwrap();
        let kept = Keeper::new(&recipe, &library).replay(1).unwrap();
        assert_eq!(kept.session.game().unwrap().rules().sources.layers[1].id, "la-mafia");
    }
}
