//! `worth`: what one role adds to its side, or each.

use super::{BotTable, GAMES, Task, some_games};
use crate::sim::worth::{Appraisal, Subject};
use pack::{Error, Labelled, Result, msg};
use table::play::Session;

pub struct WorthRequest {
    pub table: BotTable,
    pub role: Option<String>,
    pub games: Option<u64>,
}

impl WorthRequest {
    /// Reads packs as the session `like` does.
    pub fn task(&self, like: &Session) -> Result<Task> {
        let (seed, jobs, setup) = (self.table.seed(like), self.table.jobs()?, self.table.setup(like)?);
        let setup = setup.under(setup.rules.with_roles(self.role.as_deref().unwrap_or_default())?);
        let (recipe, plan, rules) = (self.table.recipe(&setup)?, setup.plan()?, setup.rules.clone());
        let roles = match &self.role {
            Some(typed) => rules.content.find_role_ids(typed)?,
            None => rules.content.declared_roles().filter(|(_, it)| it.dealt).map(|(_, it)| it.id()).collect(),
        };
        let (mut subjects, mut left_out) = (Vec::new(), Vec::new());
        for role in indexmap::IndexSet::<_>::from_iter(roles) {
            match Subject::seated(&recipe, &plan, role) {
                Ok(subject) => subjects.push(subject),
                Err(error) if self.role.is_some() => return Err(error),
                Err(error) => left_out.push((role, error.text().clone())),
            }
        }
        if subjects.is_empty() {
            let none = msg!("there is no role to weigh.", "no hay ningún rol que medir.");
            return Err(Error::input(left_out.into_iter().next().map_or(none, |(_, why)| why)));
        }
        let games = some_games("--games", self.games)?.unwrap_or(if subjects.len() == 1 { 2 * GAMES } else { GAMES });
        let mut all_games = 0;
        for subject in &subjects {
            all_games += games * subject.arms() + subject.recipe.games_to_learn(&rules, &[subject.role], games)?;
        }
        Ok(Task::new(all_games, async move |control| {
            let (recipe, rules, left_out) = (recipe.clone(), rules.clone(), left_out.clone());
            Appraisal { recipe, rules, seed, games, roles: Vec::new(), left_out, was_interrupted: false }
                .run(&subjects, jobs, control)
                .await
        }))
    }
}
