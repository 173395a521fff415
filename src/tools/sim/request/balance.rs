//! `balance`: a search for the role lists, or for the value of a setting, nearest a target win rate.

use super::{BotTable, Task, find_side, some_games, usual_games, values, within};
use crate::sim::space::{Ingredients, Space};
use crate::sim::sweep::{Purpose, Solver};
use crate::sim::{Recipe, Simulation, balance::Search};
use engine::game::Setup;
use indexmap::IndexSet;
use pack::{Content, Error, Id, Labelled, Result, RoleSlot, limits, msg};
use std::rc::Rc;
use table::play::Session;

/// The games of a search for role lists.
const GAMES: u64 = 20_000;
/// A search for a value and its confirmation together play this many times the games of a `sim`. One share confirms.
const SHARES: u64 = 3;

/// Each field is the flag of its name.
pub struct BalanceRequest {
    pub table: BotTable,
    pub side: Option<String>,
    pub target: String,
    pub vary: Option<String>,
    pub pool: Vec<String>,
    pub changes: Option<u64>,
    pub games: Option<u64>,
    pub top: u64,
    pub confirm: Option<u64>,
}

impl BalanceRequest {
    /// Reads packs as the session `like` does.
    pub fn task(&self, like: &Session) -> Result<Task> {
        match &self.vary {
            Some(typed) => self.for_value(like, typed),
            None => self.for_lists(like),
        }
    }

    fn for_value(&self, like: &Session, typed: &str) -> Result<Task> {
        let (games, confirming) = (some_games("--games", self.games)?, some_games("--confirm", self.confirm)?);
        let (target, seed, jobs) = (parse_target(&self.target)?, self.table.seed(like), self.table.jobs()?);
        let vary = values::parse(typed, Purpose::Search, &self.table)?;
        let simulations = values::simulations(like, &vary, &self.table, |like, table| {
            let setup = table.setup(like)?;
            Ok((Simulation::new(table.recipe(&setup)?, seed, 0, jobs), vec![setup.rules]))
        })?;
        let recipes: Vec<_> = simulations.into_iter().map(|simulation| simulation.recipe).collect();
        let last = &recipes[recipes.len() - 1];
        let setup = last.setup(&last.load()?)?;
        let side = self.side(&setup, &[])?;
        let games = games.map_or_else(|| usual_games(&setup).map(|usual| usual * SHARES), Ok)?;
        let (budget, confirming) = (games - games.div_ceil(SHARES), confirming.unwrap_or(games.div_ceil(SHARES)));
        let rules = setup.rules;
        Ok(Task::new(budget + confirming, async move |control| {
            // Every value is played by the same bots, so that only the value differs.
            let (mut last, vary, rules) = (recipes[recipes.len() - 1].clone(), vary.clone(), rules.clone());
            last.learn(&rules, &[], (confirming, jobs), control).await?;
            let recipes = recipes.iter().map(|it| Recipe { lessons: last.lessons.clone(), ..it.clone() }).collect();
            Rc::new(Solver { vary, recipes, rules, side, target, seed, budget, confirming, jobs }).run(control)
        }))
    }

    fn for_lists(&self, like: &Session) -> Result<Task> {
        let budget = some_games("--games", self.games)?.unwrap_or(GAMES);
        let confirming = some_games("--confirm", self.confirm)?.unwrap_or(budget.div_ceil(10));
        let (target, seed, jobs) = (parse_target(&self.target)?, self.table.seed(like), self.table.jobs()?);
        let finalists = within("--top", self.top, limits::FINALISTS)? as usize;
        let setup = self.seated(like)?;
        let (recipe, ingredients) = (self.table.recipe(&setup)?, self.ingredients(&setup)?);
        let (side, has_given) = (self.side(&setup, &ingredients.pool)?, ingredients.around.is_some());
        let candidates = ingredients.pool.iter().chain(&ingredients.unlimited).flat_map(|slot| slot.roles.iter());
        let candidates = IndexSet::<Id>::from_iter(candidates.map(|&role| setup.rules.content.roles[role].id()));
        let (space, rules) = (Space::new(ingredients)?, setup.rules);
        Ok(Task::new(budget + confirming * (finalists as u64 + u64::from(has_given)), async move |control| {
            let (mut recipe, rules, space) = (recipe.clone(), rules.clone(), space.clone());
            recipe.learn_each(&rules, &candidates, (confirming, jobs), control).await?;
            let search =
                Search { recipe, rules, space, has_given, side, target, seed, budget, finalists, confirming, jobs };
            Rc::new(search).run(control)
        }))
    }

    /// The table whose role list is searched for, under rules that have the pool's modified roles.
    fn seated(&self, like: &Session) -> Result<Setup> {
        let setup = self.table.setup(like)?;
        let mut setup = setup.under(setup.rules.with_roles(&self.pool.join(","))?);
        if setup.has_cast() {
            return Err(Error::input(msg!(
                "this mode seats its own cast, so it has no role list to balance. Try `sim` with --set and --against.",
                "este modo trae su propio reparto y no tiene lista que equilibrar. Prueba `sim` con --set y --against."
            )));
        }
        if setup.seats.is_empty() {
            setup.add_players(setup.default_players()?)?;
        }
        Ok(setup)
    }

    fn ingredients(&self, setup: &Setup) -> Result<Ingredients> {
        let content = &setup.rules.content;
        let pool = RoleSlot::parse_list(&self.pool.join(","), content).map_err(|error| error.at("--pool"))?;
        let is_around = pool.is_empty() || setup.slots.is_some() || self.changes.is_some();
        let changes = within("--changes", self.changes.unwrap_or(2), limits::SEATS as u64)? as usize;
        let around = is_around.then(|| setup.plan()).transpose()?.map(|plan| (plan.slots().to_vec(), changes));

        let mut unlimited = Vec::new();
        if pool.is_empty() {
            unlimited.extend(around.iter().flat_map(|(list, _)| list).cloned());
            let dealt = content.roles.enumerate().filter(|(_, role)| role.dealt);
            unlimited.extend(dealt.map(|(role, _)| RoleSlot::exactly(role, content)));
        }
        unlimited.extend(setup.mode()?.and_then(|mode| mode.fill.clone()));
        let required = setup.include.iter().map(|id| Ok(RoleSlot::exactly(content.find_role(id)?, content)));
        Ok(Ingredients {
            players: setup.seats.len() + setup.spare(),
            required: required.collect::<Result<_>>()?,
            pool,
            unlimited,
            around,
        })
    }

    fn side(&self, setup: &Setup, pool: &[RoleSlot]) -> Result<Id> {
        find_side(self.side.as_deref(), &setup.rules.content)?.map_or_else(|| largest_side(setup, pool), Ok)
    }
}

fn parse_target(typed: &str) -> Result<f64> {
    let number = typed.trim_end_matches('%').trim().replace(',', ".").parse::<f64>().ok();
    // Between 0 and 1, it could be a share or a percentage.
    let is_clear = |percent: &f64| *percent == 0.0 || (1.0..=100.0).contains(percent);
    number.filter(is_clear).map(|percent| percent / 100.0).ok_or_else(|| {
        Error::input(msg!(
            "--target takes a percentage up to 100, such as 50, not `{typed}`.",
            "--target lleva un porcentaje hasta 100, como 50, no `{typed}`."
        ))
    })
}

/// The side that can expect the most seats: in the list to begin from, or else in the mode's, or else in the pool.
fn largest_side(setup: &Setup, pool: &[RoleSlot]) -> Result<Id> {
    let content: &Content = &setup.rules.content;
    let plan = setup.plan();
    let mut seats = vec![0.0_f64; content.sides.len()];
    for slot in plan.as_ref().map_or(pool, |plan| plan.slots()) {
        for &role in slot.roles.iter() {
            seats[usize::from(content.roles[role].side)] += 1.0 / slot.roles.len() as f64;
        }
    }
    let largest = content.sides.iter().zip(seats).rev().max_by(|a, b| a.1.total_cmp(&b.1));
    largest
        .map(|(side, _)| side.id())
        .ok_or_else(|| Error::input(msg!("this pack has no sides.", "este paquete no tiene bandos.")))
}
