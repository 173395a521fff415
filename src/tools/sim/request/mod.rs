//! What `sim`, `worth` and `balance` are asked, and how that becomes games to play.
//!
//! A request holds what was typed. It is checked whole before any game, and its errors name the flags.

mod balance;
mod sim;
mod values;
mod worth;

pub use balance::BalanceRequest;
pub use sim::SimRequest;
pub use worth::WorthRequest;

use super::{Recipe, Report, RunControl};
use engine::deduction::Bots;
use engine::game::Setup;
use pack::{Category, Content, Error, Id, Result, limits, msg};
use std::{pin::Pin, rc::Rc};
use table::play::Session;
use table::room::Settings;

/// The games of a run, unless the request or the mode says.
const GAMES: u64 = 1000;

/// The table that bots play at, whatever is asked about it.
#[derive(Clone)]
pub struct BotTable {
    pub settings: Settings,
    /// The bots' policies.
    pub bots: String,
    /// The roles that every deal has.
    pub include: Vec<String>,
    pub max_rounds: u64,
    /// How many threads may play.
    pub jobs: u64,
}

impl BotTable {
    /// The usual `max_rounds`.
    pub const ROUNDS: u64 = 1000;

    fn setup(&self, like: &Session) -> Result<Setup> {
        self.settings.set_up(like)?.including(&self.include).map_err(|error| error.at("--include"))
    }

    fn recipe(&self, setup: &Setup) -> Result<Recipe> {
        let bots = Bots::parse(&self.bots, &setup.rules.content).map_err(|error| error.at("--bots"))?;
        Ok(Recipe::new(setup, bots, within("--max-rounds", self.max_rounds, limits::ROUNDS)? as i64))
    }

    fn jobs(&self) -> Result<usize> {
        Ok(within("--jobs", self.jobs, limits::JOBS)? as usize)
    }

    /// The seed that was asked for, or a new one that is short enough to type.
    fn seed(&self, like: &Session) -> u64 {
        self.settings.seed.unwrap_or_else(|| crate::random_seed(like.platform()) % 1_000_000)
    }
}

type Play = dyn Fn(RunControl<'_>) -> Pin<Box<dyn Future<Output = Result<Box<dyn Report>>> + '_>>;

/// Games that are ready to be played.
pub struct Task {
    /// How many there are, for showing progress. A search may play fewer or more.
    pub games: u64,
    /// Plays them all, and can be called again.
    pub play: Box<Play>,
}

impl Task {
    fn new<R: Report + 'static>(games: u64, play: impl AsyncFn(RunControl) -> Result<R> + 'static) -> Task {
        let play = Rc::new(play);
        let play: Box<Play> = Box::new(move |control| {
            let play = play.clone();
            Box::pin(async move { Ok(Box::new(play(control).await?) as Box<dyn Report>) })
        });
        Task { games, play }
    }
}

fn usual_games(setup: &Setup) -> Result<u64> {
    Ok(setup.plan()?.usual_games()?.unwrap_or(GAMES))
}

fn find_side(typed: Option<&str>, content: &Content) -> Result<Option<Id>> {
    typed.map(|side| content.catalog.find(Category::Side, side).map_err(|error| error.at("--side"))).transpose()
}

/// A flag's number of games, if it was given.
fn some_games(flag: &str, games: Option<u64>) -> Result<Option<u64>> {
    games.map(|games| within(flag, games, limits::GAMES)).transpose()
}

/// A flag's number, if it is from 1 to `most`.
fn within(flag: &str, number: u64, most: u64) -> Result<u64> {
    match number {
        0 => Err(Error::input(msg!("{flag} must be at least 1.", "{flag} debe ser al menos 1."))),
        _ if number > most => {
            Err(Error::input(msg!("{flag} is limited to {most}.", "{flag} tiene un límite de {most}.")))
        }
        _ => Ok(number),
    }
}
