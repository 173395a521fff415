//! Plays simulated games again in a session, to keep them as files.

use super::{Failure, Recipe, RunResults, recipe_runner::RoundLimit};
use pack::state::mix;
use pack::{Error, Id, Lang, Library, Result, Text, join, limits, msg};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use table::play::{PackCache, Session, quote_path};
use table::product::Product;

/// How many of a run's games are offered for no other reason than that they came first.
const FIRST_GAMES: u64 = 3;

/// The earliest games of one recipe that failed. There is at least one.
pub struct FailedGames {
    pub(super) recipe: Recipe,
    pub(super) failures: Vec<Failure>,
    /// How the names of their files begin.
    pub(super) name: &'static str,
}

impl FailedGames {
    /// Each game's error, under its seed and any role that stood in for another.
    pub fn errors(&self, lang: Lang) -> impl Iterator<Item = Error> {
        let swap =
            |[role, other]: [Id; 2]| msg!(", with {other} in place of {role}", ", con {other} en lugar de {role}");
        let (seed, swap) = (lang.pick("seed", "semilla"), self.recipe.stand_in.map(swap).unwrap_or_default());
        self.failures.iter().map(move |it| it.error.clone().at(format!("{seed} {}{}", it.seed, swap.get(lang))))
    }

    /// Each game, which ends just before its error. There is none if no command can deal them.
    pub fn games(&self) -> impl Iterator<Item = KeptGame<'_>> {
        let dealable = self.failures.iter().filter(|_| self.recipe.stand_in.is_none());
        dealable.map(|it| self.recipe.game(it.seed, self.name, msg!("It failed", "Falló")))
    }

    /// Writes the first as `NAME-SEED.save` and `.play`, and says how to open them.
    pub fn keep_first(&self, library: &Library, folder: &Path) -> Result<Text> {
        if self.recipe.stand_in.is_some() {
            return Ok(msg!(
                "No command deals one role in place of another, so that game is not kept.",
                "Ninguna orden reparte un rol en lugar de otro, así que esa partida no se guarda."
            ));
        }
        let seed = self.failures[0].seed;
        let (stem, kept) = (format!("{}-{seed}", self.name), Keeper::new(&self.recipe, library).replay(seed)?);
        library.platform.create_folders(folder, &mut Vec::new())?;
        let (save, script) = (kept.save_in(folder, &stem)?, kept.script_in(folder, &stem)?);
        let (save, script) = (typed(&save), typed(&script));
        Ok(msg!(
            "The first is kept. `load {save}` opens it just before the error, and `moonrule play < {script}` plays it again.",
            "Se guardó la primera. `cargar {save}` la abre justo antes del error, y `moonrule jugar < {script}` la repite."
        ))
    }
}

/// A path as one word of a command.
fn typed(path: &Path) -> String {
    quote_path(&path.to_string_lossy())
}

/// A game of a run that is worth a look.
pub struct KeptGame<'a> {
    recipe: &'a Recipe,
    pub seed: u64,
    /// How the name of its file begins.
    stem: &'static str,
    pub shows: Text,
}

impl KeptGame<'_> {
    /// Plays it again, and gives the text of its save.
    pub fn save(&self, library: &Library) -> Result<String> {
        Keeper::new(self.recipe, library).replay(self.seed)?.session.to_text()
    }

    fn save_with(&self, keeper: &Keeper, folder: &Path) -> Result<PathBuf> {
        keeper.replay(self.seed)?.save_in(folder, &format!("{}-{}", self.stem, self.seed))
    }
}

impl RunResults {
    /// Saves the games that matched and the first that did not end, and says how many those are.
    pub fn keep_matches(&self, library: &Library, folder: &Path) -> Result<Text> {
        let (keeper, games, mut lines) = (Keeper::new(&self.main.recipe, library), self.matched(), Vec::new());
        games.iter().try_for_each(|game| game.save_with(&keeper, folder).map(drop))?;
        for game in self.shown() {
            let path = game.save_with(&Keeper::new(game.recipe, library), folder)?;
            lines.push(Text::each(|lang| format!("\n  {}: moonrule replay {}", game.shows.get(lang), typed(&path))));
        }
        let (count, folder) = (games.len() + lines.len(), folder.display());
        let mut note = msg!("Kept {count} game(s) in {folder}.", "Partidas guardadas en {folder}: {count}.");
        if self.condition.is_none() {
            note = note.then(msg!("Pick games with --where or --first.", "Elige partidas con --where o --first."));
        } else if self.matches.len() == limits::KEPT_GAMES {
            note = note.then(msg!("To keep more, give --first.", "Para guardar más, indica --first."));
        }
        Ok(Text::each(|lang| [&note].into_iter().chain(&lines).map(|it| it.get(lang)).collect()))
    }

    /// The games that `keep_matches` saves. With no condition, the run's first few too.
    pub fn kept(&self) -> Vec<KeptGame<'_>> {
        let first = (0..self.main.totals.games.min(FIRST_GAMES)).filter(|_| self.condition.is_none());
        let first =
            first.map(|at| self.main.recipe.game(mix(self.seed, at), "game", msg!("Game {}", "Partida {}", at + 1)));
        self.shown().into_iter().chain(self.matched()).chain(first).collect()
    }

    /// The games that matched, and the first that did not end.
    fn matched(&self) -> Vec<KeptGame<'_>> {
        let (recipe, unfinished) = (&self.main.recipe, self.main.totals.first_unfinished);
        let matches =
            self.matches.iter().map(|&seed| recipe.game(seed, "game", msg!("A match", "Cumple la condición")));
        matches
            .chain(unfinished.map(|seed| recipe.game(seed, "unfinished", msg!("Unfinished", "Sin terminar"))))
            .collect()
    }

    /// With no condition, a game for each thing that changed most, from the arm that has more of it.
    fn shown(&self) -> Vec<KeptGame<'_>> {
        let movers = self.movers(Lang::En).into_iter().filter(|_| self.condition.is_none());
        let games = movers.filter_map(|(row, by)| {
            let (at, stem) = if by > 0.0 { (0, "more") } else { (1, "base") };
            let seed = self.examples[self.main.measures.get_index_of(&row.measure)?][at]?;
            Some(self.arms().nth(at)?.recipe.game(seed, stem, Text::each(|lang| self.name(row.measure, lang))))
        });
        games.collect()
    }
}

impl Recipe {
    fn game(&self, seed: u64, stem: &'static str, shows: Text) -> KeptGame<'_> {
        KeptGame { recipe: self, seed, stem, shows }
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
