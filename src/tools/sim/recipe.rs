//! A setup in a form that can cross threads.

use super::learning::Lesson;
use engine::deduction::Bots;
use engine::game::Setup;
use engine::script::Rules;
use pack::{Id, Override, Platform, Result, RoleSlot, Sources, join};
use std::{rc::Rc, sync::Arc};
use table::{play::Session, room::Settings};

/// Everything that determines a game between bots, except its seed.
#[derive(Clone)]
pub struct Recipe {
    pub(super) platform: &'static dyn Platform,
    pub(super) sources: Arc<Sources>,
    pub(super) overrides: Vec<Override>,
    pub(super) table: Settings,
    /// What was set, as `KEY=VALUE`: the options in the order that they were given, and then the paths.
    pub(super) changes: Vec<String>,
    pub(super) include: Vec<Id>,
    /// See [`Setup::stand_in`].
    pub(super) stand_in: Option<[Id; 2]>,
    pub(super) bots: Bots,
    pub(super) lessons: Vec<Lesson>,
    /// A game that gets past this round is given up.
    pub(super) max_rounds: i64,
}

impl Recipe {
    pub fn new(setup: &Setup, bots: Bots, max_rounds: i64) -> Recipe {
        let (rules, table) = (&setup.rules, Settings::of(setup));
        let options = setup.options.iter().map(|(id, _)| format!("{id}={}", table.options[id.as_str()]));
        Recipe {
            platform: rules.platform,
            sources: rules.sources.clone(),
            overrides: rules.overrides.clone(),
            changes: options.chain(table.set.iter().cloned()).collect(),
            table,
            include: setup.include.clone(),
            stand_in: None,
            bots,
            lessons: Vec::new(),
            max_rounds,
        }
    }

    /// The table of a game in play, if its bots have a power to learn.
    pub fn to_teach(session: &Session) -> Option<Recipe> {
        let game = session.game().ok().filter(|game| game.content().evidence.is_deduction)?;
        let (deal, options) = (game.deal(), game.state().options.to_vec());
        let list = if deal.slots.is_empty() { join(&deal.roles) } else { RoleSlot::write_list(&deal.slots) };
        let slots = deal.lists.is_empty().then_some(list);
        let mut setup = Setup { mode: deal.mode, options, slots, ..Setup::new(game.rules().clone()) };
        setup.add_players(deal.roles.len()).ok()?;
        Some(Recipe::new(&setup, Bots::default(), 200)).filter(|recipe| recipe.has_new_powers(game.rules()))
    }

    /// This thread's own copy of the rules.
    pub fn load(&self) -> Result<Rc<Rules>> {
        Rules::load(self.platform, self.sources.clone(), &self.overrides)
    }

    pub(super) fn setup(&self, rules: &Rc<Rules>) -> Result<Setup> {
        Ok(Setup { include: self.include.clone(), stand_in: self.stand_in, ..self.table.under(rules)? })
    }

    /// The same with another role list, which already has any included roles.
    pub(super) fn with_list(&self, slots: &str) -> Recipe {
        let mut recipe = Recipe { include: Vec::new(), ..self.clone() };
        recipe.table.roles = Some(slots.to_owned());
        recipe
    }
}
