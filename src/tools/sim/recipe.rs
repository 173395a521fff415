//! A setup in a form that can cross threads.

use engine::deduction::Bots;
use engine::game::Setup;
use engine::script::Rules;
use pack::state::State;
use pack::{Id, Override, Platform, Result, Sources};
use std::{rc::Rc, sync::Arc};
use table::play::{Cursor, Session, write_value};
use table::room::Settings;

/// Everything that determines a game between bots, except its seed.
#[derive(Clone)]
pub struct Recipe {
    pub platform: &'static dyn Platform,
    pub sources: Arc<Sources>,
    pub overrides: Vec<Override>,
    pub mode: Option<Id>,
    /// Each option with its value in the play language.
    pub options: Vec<(Id, String)>,
    pub seats: Vec<(String, Option<Id>)>,
    pub slots: Option<String>,
    pub include: Vec<Id>,
    pub bots: Bots,
    /// A game that gets past this round is given up.
    pub max_rounds: i64,
}

impl Recipe {
    /// From a session whose game is set up and not started.
    pub fn new(session: &Session, bots: Bots, max_rounds: i64) -> Result<Recipe> {
        let setup = session.stage().setup()?;
        Ok(Recipe {
            platform: setup.rules.platform,
            sources: setup.rules.sources.clone(),
            overrides: setup.rules.overrides.clone(),
            mode: setup.mode,
            options: setup.options.iter().map(|(id, value)| (*id, write_value(&State::default(), value))).collect(),
            seats: setup.seats.iter().map(|(name, role)| (name.to_string(), *role)).collect(),
            slots: setup.slots.clone(),
            include: setup.include.clone(),
            bots,
            max_rounds,
        })
    }

    /// This thread's own copy of the rules.
    pub fn load(&self) -> Result<Rc<Rules>> {
        Rules::load(self.platform, self.sources.clone(), &self.overrides)
    }

    /// Adds the modified roles that a text names, and gives this thread's rules with them.
    pub fn load_roles(&mut self, rules: &Rc<Rules>, text: &str) -> Result<Rc<Rules>> {
        rules.with_roles(text).inspect(|rules| self.overrides.clone_from(&rules.overrides))
    }

    pub fn setup(&self, rules: &Rc<Rules>) -> Result<Setup> {
        let option = |(id, typed): &(Id, String)| rules.parse_option(id, &Cursor::new(typed).value()?);
        Ok(Setup {
            mode: self.mode,
            options: self.options.iter().map(option).collect::<Result<_>>()?,
            seats: self.seats.iter().map(|(name, role)| (name.into(), *role)).collect(),
            slots: self.slots.clone(),
            include: self.include.clone(),
            ..Setup::new(rules.clone())
        })
    }

    /// What was set, as `KEY=VALUE`.
    pub fn changes(&self) -> Vec<String> {
        let options = self.options.iter().map(|(id, value)| format!("{id}={value}"));
        options.chain(self.set_paths()).collect()
    }

    fn set_paths(&self) -> impl Iterator<Item = String> {
        self.overrides.iter().filter_map(Override::setting).map(|(path, value)| format!("{path}={value}"))
    }

    /// The same setup, for a session. It leaves out the included roles, which a session has no command for.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::for_people(self.seats.iter().map(|(name, _)| name));
        settings.pack = self.sources.id().into();
        settings.mode = self.mode.map(|mode| mode.to_string());
        settings.fixed_roles = self.seats.iter().map_while(|(_, role)| role.map(|role| role.to_string())).collect();
        settings.roles = self.slots.clone();
        settings.options = self.options.iter().map(|(id, value)| (id.to_string(), value.clone())).collect();
        settings.set = self.set_paths().collect();
        settings
    }
}
