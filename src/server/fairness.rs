//! "Is this list fair?": bots play the lobby's set-up for a few seconds, on a thread of their own.

use engine::deduction::Bots;
use engine::script::Rules;
use pack::{Category, Content, Error, Evidence, Id, Labelled, Lang, Result, limits, msg};
use serde::Serialize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{rc::Rc, sync::Arc, thread};
use table::room::{Room, Settings};
use tools::sim::{Crosscheck, Estimate, Measure, Recipe, RunControl, Simulation, block_on};

/// The bots stop after this long, or after this many games.
const PATIENCE: Duration = Duration::from_secs(3);
const GAMES: u64 = 1_000;
const ROUNDS: i64 = 200;

#[derive(Default)]
pub struct Fairness {
    question: Option<Question>,
    /// At most one runs. It may be for a question that has been dropped.
    worker: Option<Worker>,
}

struct Question {
    table: Settings,
    rules: Rc<Rules>,
    progress: Progress,
}

enum Progress {
    Waiting(Box<Recipe>),
    Running,
    Done(Result<Rates>),
}

struct Worker {
    stop: Arc<AtomicBool>,
    thread: thread::JoinHandle<Result<Rates>>,
}

struct Rates {
    games: u64,
    /// The sides that were dealt, or that won.
    sides: Vec<(Id, Estimate)>,
}

#[derive(Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum FairnessScreen<'a> {
    Running,
    Failed,
    /// People's rates may differ by `margin` points, if that is known.
    Done {
        games: u64,
        margin: Option<u8>,
        sides: Vec<SideRate<'a>>,
    },
}

#[derive(Serialize)]
pub struct SideRate<'a> {
    id: &'static str,
    name: &'a str,
    /// It is no faction, and wins beside whichever does.
    beside: bool,
    rate: f64,
    low: f64,
    high: f64,
}

/// The table, but for what does not change its odds.
fn table_of(room: &Room) -> Result<Settings> {
    let mut table = room.table()?;
    (table.names, table.bots, table.referee, table.seed) = Default::default();
    Ok(table)
}

impl Fairness {
    pub fn ask(&mut self, room: &Room) -> Result<()> {
        self.forget_unless_of(room);
        if self.question.is_none() {
            let (table, rules) = (table_of(room)?, room.lobby()?.rules.clone());
            let recipe = Recipe::new(&table.set_up(room.session())?, Bots::default(), ROUNDS);
            self.question = Some(Question { table, rules, progress: Progress::Waiting(recipe.into()) });
        }
        Ok(())
    }

    /// Drops the question and its answer if the lobby has changed since, or the game has started.
    pub fn forget_unless_of(&mut self, room: &Room) {
        let is_current = |it: &Question| {
            let is_same_pack = room.lobby().is_ok_and(|setup| setup.rules.sources == it.rules.sources);
            is_same_pack && table_of(room).is_ok_and(|table| table == it.table)
        };
        if self.question.take_if(|question| !is_current(question)).is_some()
            && let Some(worker) = &self.worker
        {
            worker.stop.store(true, Relaxed);
        }
    }

    /// Starts or collects the work, and never waits. If an answer has just come, gives whether it is one or an error.
    pub fn tend(&mut self) -> Option<Result<()>> {
        let finished = self.worker.take_if(|worker| worker.thread.is_finished()).map(|worker| worker.thread.join());
        let progress = &mut self.question.as_mut()?.progress;
        let rates = match (&*progress, finished) {
            (Progress::Running, Some(rates)) => rates.unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            (Progress::Waiting(recipe), _) if self.worker.is_none() => match Worker::start(Recipe::clone(recipe)) {
                Ok(worker) => {
                    (self.worker, *progress) = (Some(worker), Progress::Running);
                    return None;
                }
                Err(error) => Err(error),
            },
            _ => return None,
        };
        let outcome = rates.as_ref().map(drop).map_err(Error::clone);
        *progress = Progress::Done(rates);
        Some(outcome)
    }

    pub fn screen<'a>(&self, content: &'a Content, lang: Lang) -> Option<FairnessScreen<'a>> {
        let Evidence { honest, threat, .. } = &content.evidence;
        let is_faction = |id: Id| {
            let roles = || content.declared_roles().filter(|(_, role)| content.sides[role.side].id() == id);
            roles().all(|(role, _)| honest.fits_role(role, content))
                || roles().any(|(role, _)| threat.fits_role(role, content))
        };
        let side = |&(id, Estimate { value, low, high }): &(Id, Estimate), do_wins_overlap: bool| SideRate {
            id: id.as_str(),
            beside: do_wins_overlap && !is_faction(id),
            name: content.catalog.name(Category::Side, id.as_str(), lang),
            rate: value,
            low,
            high,
        };
        Some(match &self.question.as_ref()?.progress {
            Progress::Done(Ok(rates)) => {
                let margin = Bots::default().peoples_margin(content);
                let do_wins_overlap = rates.sides.iter().map(|(_, rate)| rate.value).sum::<f64>() > 1.001;
                let sides = rates.sides.iter().map(|it| side(it, do_wins_overlap)).collect();
                FairnessScreen::Done { games: rates.games, margin, sides }
            }
            Progress::Done(Err(_)) => FairnessScreen::Failed,
            Progress::Waiting(_) | Progress::Running => FairnessScreen::Running,
        })
    }
}

impl Worker {
    fn start(recipe: Recipe) -> Result<Worker> {
        let stop = Arc::new(AtomicBool::new(false));
        let (its_stop, builder) = (stop.clone(), thread::Builder::new().stack_size(limits::STACK_BYTES));
        let failed =
            |cause| Error::input(msg!("cannot start a thread: {cause}", "no se puede iniciar un hilo: {cause}"));
        builder.spawn(move || play(recipe, &its_stop)).map(|thread| Worker { stop, thread }).map_err(failed)
    }
}

fn play(recipe: Recipe, stop: &AtomicBool) -> Result<Rates> {
    let recipe = recipe.taught(1, stop)?;
    let (rules, began) = ([recipe.load()?], Instant::now());
    let simulation = Simulation::new(recipe, 0, GAMES, 1);
    let progress = &|_| _ = stop.fetch_or(began.elapsed() > PATIENCE, Relaxed);
    let run = async |crosscheck: &Crosscheck| {
        simulation.run(&rules, RunControl { stop, progress, crosscheck, peers: None }).await
    };
    let (arm, content) = (block_on(Crosscheck::default().run(run, |_| {}))?.main, &rules[0].content);
    arm.totals.failures.first().map_or(Ok(()), |failure| Err(failure.error.clone()))?;
    let sides = content.sides.enumerate().filter_map(|(ix, side)| {
        let is_dealt = content.roles.iter().any(|it| it.side == ix && arm.sums(Measure::Role(it.id())).weight > 0);
        let rate = arm.sums(Measure::Side(side.id())).rate()?;
        (is_dealt || rate.value > 0.0).then_some((side.id(), rate))
    });
    Ok(Rates { games: arm.totals.games, sides: sides.collect() })
}
