//! Plays a simulated game again in a session, to keep it as a file.

use super::{Recipe, recipe_runner::RoundLimit};
use engine::game::Plan;
use pack::{Labelled, Lang, Library, Result, RoleSlot};
use table::play::{PackCache, Session};

use std::rc::Rc;

pub struct Keeper {
    recipe: Recipe,
    plan: Plan,
    packs: Rc<PackCache>,
}

/// A game as far as it goes without an error.
pub struct ReplayedGame {
    pub session: Session,
    /// The commands that play it again from nothing, any that fails included.
    pub script: String,
}

impl Keeper {
    pub fn new(recipe: &Recipe, library: Library) -> Result<Keeper> {
        // With the run's own files in the cache, an edit made meanwhile changes nothing.
        let packs = PackCache::holding(library, recipe.sources.clone());
        let plan = recipe.setup(&packs.rules(&recipe.sources, &recipe.overrides)?)?.plan()?;
        Ok(Keeper { recipe: recipe.clone(), plan, packs })
    }

    pub fn replay(&self, seed: u64) -> Result<ReplayedGame> {
        let Keeper { recipe, plan, .. } = self;
        let mut settings = recipe.settings();
        settings.seed = Some(seed);
        if let [list] = plan.public_lists()
            && !recipe.include.is_empty()
        {
            // An included role may have changed the list that bots reason from.
            settings.roles = Some(RoleSlot::write_list(list));
        }
        let mut session = settings.prepare(&Session::new(self.packs.clone(), Lang::En))?;
        let bots = format!("bot all {}", recipe.bots);
        session.execute(&bots)?;
        let mut lines: Vec<_> = session.entries().iter().flat_map(|entry| entry.moves.clone()).chain([bots]).collect();

        // The play language has no `--include`, so such a deal is spelt out.
        let mut line = "start".to_owned();
        if !recipe.include.is_empty() {
            let roles: Vec<_> =
                plan.deal(seed)?.iter().map(|&role| plan.setup().rules.content.roles[role].id().as_str()).collect();
            line = format!("start as {}", roles.join(" "));
        }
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
        let recipe = Recipe::new(&session, Default::default(), 2).unwrap();

        fs::write(folder.join("pack.toml"), "extends = \"rpg\"").unwrap();
        let kept = Keeper::new(&recipe, library).unwrap().replay(1).unwrap();
        assert_eq!(kept.session.game().unwrap().rules().sources.layers[1].id, "la-mafia");
    }
}
