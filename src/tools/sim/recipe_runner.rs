//! Plays one recipe's games on one thread: it deals a game, lets the bots play it, and reads its figures.

use super::stats::Reading;
use super::totals::outcomes::{Outcome, Witness};
use super::totals::uptake::{Uptake, Watcher};
use super::{Crosscheck, Recipe};
use crate::reached::entry_kind;
use engine::deduction::{Bots, Misses, Power, Way};
use engine::game::{Game, Move, Plan};
use engine::script::{Expression, Hook, Interpreter, Rules};
use indexmap::IndexSet;
use pack::state::{ActionIx, Measurement, RoleIx, SeatId, SeatSet, Value, mix};
use pack::{Action, Category, Content, Error, ErrorKind, Id, Labelled, Result, limits, msg};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A figure that is measured in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Draws,
    Unfinished,
    Matches,
    Rounds,
    Side(Id),
    Role(Id),
    Metric(Id),
    Action(Id),
    /// An action taken with one entry of the pack's content, such as a spell.
    Entry {
        action: Id,
        kind: Id,
        entry: Id,
    },
    /// What came of a role's action, or of one that every role has.
    Outcome {
        role: Option<Id>,
        action: Id,
        outcome: Outcome,
    },
}

/// The first of an action's arguments that is an entry of the pack's content: its position and its kind.
fn entry_arg(action: &Action) -> Option<(usize, Id)> {
    action.args.iter().enumerate().find_map(|(at, arg)| Some((at, entry_kind(arg)?)))
}

/// An action's measure for each entry that it could take.
fn entry_measures(content: &Content, action: &Action) -> Vec<(Id, Measure)> {
    let Some((_, kind)) = entry_arg(action) else { return Vec::new() };
    let entries = content.catalog.labels(Category::Kind(kind));
    entries.map(|entry| (entry.id, Measure::Entry { action: action.id(), kind, entry: entry.id })).collect()
}

/// An action's measure for each outcome, if it has any.
fn outcome_measures(content: &Content, ix: ActionIx) -> Option<[Measure; Outcome::ALL.len()]> {
    let (role, action) = (Power::of(ix, content).map(|it| it.role), &content.actions[ix]);
    let is_kept = content.evidence.is_deduction && Outcome::is_kept_for(action);
    is_kept.then(|| Outcome::ALL.map(|outcome| Measure::Outcome { role, action: action.id(), outcome }))
}

/// The measures of a pack, in the order of a game's readings.
pub fn measures(content: &Content) -> IndexSet<Measure> {
    let general = [Measure::Draws, Measure::Unfinished, Measure::Matches, Measure::Rounds].into_iter();
    general
        .chain(content.sides.iter().map(|side| Measure::Side(side.id())))
        .chain(content.roles.iter().map(|role| Measure::Role(role.id())))
        .chain(content.catalog.labels(Category::Metric).map(|metric| Measure::Metric(metric.id)))
        .chain(content.actions.iter().map(|action| Measure::Action(action.id())))
        .chain(content.actions.iter().flat_map(|action| entry_measures(content, action)).map(|(_, measure)| measure))
        .chain(content.actions.enumerate().filter_map(|(ix, _)| outcome_measures(content, ix)).flatten())
        .collect()
}

// Indexes into the list that `measures` returns.
const DRAWS: usize = 0;
const UNFINISHED: usize = 1;
pub const MATCHES: usize = 2;
pub const ROUNDS: usize = 3;
const FIRST_SIDE: usize = 4;

/// How a game came out.
#[derive(Debug)]
pub enum Ending {
    Finished,
    Unfinished,
    Failed(Error),
}

/// The figures of the latest game. Its buffers are reused from game to game.
#[derive(Default)]
pub struct Sheet {
    /// The seed that it was played with.
    pub seed: u64,
    /// How many deals the pack refused first.
    pub redeals: u64,
    pub is_walkover: bool,
    pub winners: SeatSet,
    /// One for each measure.
    pub readings: Vec<Reading>,
    /// How often each role's own copy of an action was chosen.
    pub choices: Vec<u32>,
    /// The role that each seat ended with.
    pub last_roles: Vec<RoleIx>,
    pub misses: Misses,
    pub measurements: rpds::List<Measurement>,
    pub uptake: Uptake,
}

pub struct RecipeRunner {
    pub plan: Plan,
    pub sheet: Sheet,
    pub ways: Rc<[(Power, Way)]>,
    /// Outcomes are read from the games with lower numbers.
    pub witnessed: u64,
    rules: Rc<Rules>,
    bots: Bots,
    max_rounds: i64,
    condition: Option<Expression>,
    /// Each metric's function, with its position among the measures.
    metrics: Vec<(usize, Hook)>,
    actions: Vec<Counter>,
    /// The measures from here on count choices.
    first_count: usize,
    /// And those from here on count outcomes.
    first_outcome: usize,
    fills_reports: bool,
}

/// Where one action's choices are counted, as indexes into the measures.
struct Counter {
    total: usize,
    /// Which argument names an entry.
    entry_arg: Option<usize>,
    entries: FxHashMap<&'static str, usize>,
    first_outcome: usize,
}

impl RecipeRunner {
    pub fn new(recipe: &Recipe, rules: &Rc<Rules>) -> Result<RecipeRunner> {
        let (content, measures) = (&rules.content, measures(&rules.content));
        let metrics = measures.iter().enumerate().filter_map(|(at, measure)| match measure {
            Measure::Metric(id) => Some((at, rules.metric(id)?)),
            _ => None,
        });
        let position = |measure| measures.get_index_of(&measure).unwrap_or_default();
        let actions = content.actions.enumerate().map(|(ix, action)| Counter {
            first_outcome: outcome_measures(content, ix).map_or(0, |all| position(all[0])),
            total: position(Measure::Action(action.id())),
            entry_arg: entry_arg(action).map(|(at, _)| at),
            entries: entry_measures(content, action).into_iter().map(|(id, it)| (id.as_str(), position(it))).collect(),
        });
        Ok(RecipeRunner {
            plan: recipe.setup(rules)?.plan()?,
            sheet: Sheet {
                readings: vec![Reading::default(); measures.len()],
                choices: vec![0; content.actions.len()],
                ..Sheet::default()
            },
            ways: recipe.ways().into(),
            witnessed: 0,
            first_outcome: measures.iter().take_while(|it| !matches!(it, Measure::Outcome { .. })).count(),
            rules: rules.clone(),
            bots: recipe.bots.clone(),
            max_rounds: recipe.max_rounds,
            condition: None,
            fills_reports: false,
            metrics: metrics.collect(),
            actions: actions.collect(),
            first_count: FIRST_SIDE
                + content.sides.len()
                + content.roles.len()
                + content.catalog.labels(Category::Metric).count(),
        })
    }

    /// Counts the finished games of which this Rhai expression is true.
    pub fn look_for(&mut self, condition: &str) -> Result<()> {
        let names = self.plan.setup().seats.iter().enumerate().map(|(at, (name, _))| (name.as_str(), SeatId::new(at)));
        let compiled = self.rules.expression(condition, &names.collect::<Vec<_>>());
        self.condition = Some(compiled.map_err(|error| error.at("--where"))?);
        Ok(())
    }

    /// If the pack declares reports, collects their figures and what the bots leave unused.
    pub fn fill_reports(&mut self) {
        self.fills_reports = self.rules.content.sim_reports.len() > 0;
        if self.fills_reports {
            self.plan.keep_measurements();
        }
    }

    /// Whether two games with different readings of this measure went differently. Their roles may differ by design.
    pub fn tells_games_apart(&self, measure: usize) -> bool {
        let first_role = FIRST_SIDE + self.rules.content.sides.len();
        let is_a_role = (first_role..first_role + self.rules.content.roles.len()).contains(&measure);
        measure != MATCHES && !is_a_role && measure < self.first_outcome
    }

    /// Fails if the pack refuses every deal of the role list.
    pub fn check_deal(&mut self) -> Result<()> {
        self.start(0, Interpreter::Rhai).err().filter(|error| error.kind() == ErrorKind::Refused).map_or(Ok(()), Err)
    }

    /// Plays game `number` of a run, and fills in `sheet`. An error in the game itself is returned as
    /// [`Ending::Failed`]. An `Err` comes from the `--where` condition or the crosscheck.
    pub fn play(&mut self, seed: u64, number: u64, crosscheck: &Crosscheck) -> Result<Ending> {
        let rules = self.rules.clone();
        let (played, interpreter) = match crosscheck.allows_fast_path() {
            true => rules.fast_first(|interpreter| self.play_and_read(seed, number, interpreter)),
            false => (self.play_and_read(seed, number, Interpreter::Rhai), Interpreter::Rhai),
        };
        crosscheck.add_detours(rules.take_detours());
        if let (Ok(fast), Interpreter::Fast, true) = (&played, interpreter, Crosscheck::samples(number)) {
            let readings = self.sheet.readings.clone();
            let by_rhai = self.play_and_read(seed, number, Interpreter::Rhai);
            if !by_rhai.is_ok_and(|game| game.state().is_same_game(fast.state()) && self.sheet.readings == readings) {
                return Err(crosscheck.differ(self.sheet.seed));
            }
        }
        match played {
            Ok(game) if game.is_over() => self.test_condition(&game).map(|()| Ending::Finished),
            Ok(_) => Ok(Ending::Unfinished),
            Err(error) => {
                self.sheet.readings.fill(Reading::default());
                Ok(Ending::Failed(error))
            }
        }
    }

    fn play_and_read(&mut self, seed: u64, number: u64, interpreter: Interpreter) -> Result<Game> {
        self.sheet.readings.fill(Reading::default());
        self.sheet.choices.fill(0);
        self.sheet.misses = Misses::default();
        self.sheet.uptake.clear();
        let (mut game, dealt) = self.start(seed, interpreter)?;
        game.ways = self.ways.clone();
        let witness =
            (number < self.witnessed && self.first_outcome < self.sheet.readings.len()).then(|| Witness::new(&game));
        self.play_out(&mut game, (self.fills_reports.then(|| Watcher::new(seed)), witness), interpreter)?;
        self.read(&game, &dealt)?;
        Ok(game)
    }

    /// Deals and starts a game. If the pack refuses the deal, deals again from another seed.
    pub fn start(&mut self, seed: u64, interpreter: Interpreter) -> Result<(Game, Vec<RoleIx>)> {
        let varies = self.plan.varies();
        (self.sheet.seed, self.sheet.redeals) = (seed, 0);
        loop {
            let dealt = self.plan.deal(self.sheet.seed)?;
            // Under Rhai, keep the notes for `why`, so that the game hits the limits exactly where `play` would.
            match self.plan.start(self.sheet.seed, &dealt, interpreter == Interpreter::Rhai) {
                Err(error) if error.kind() == ErrorKind::Refused && varies && self.sheet.redeals < limits::REDEALS => {
                    self.sheet.redeals += 1;
                    self.sheet.seed = mix(seed, self.sheet.redeals);
                }
                started => return Ok((started?, dealt)),
            }
        }
    }

    fn play_out(
        &mut self,
        game: &mut Game,
        (mut watcher, mut witness): (Option<Watcher>, Option<Witness>),
        interpreter: Interpreter,
    ) -> Result<()> {
        let (bots, Sheet { choices, readings, misses, uptake, .. }) = (&self.bots, &mut self.sheet);
        let counted = if witness.is_some() { readings.len() } else { self.first_outcome };
        readings[self.first_count..counted].fill(Reading::of(0));
        let mut menu_error = None;
        let mut count = |game: &Game, change: &Move, witness: &mut Option<Witness>| {
            witness.iter_mut().for_each(|witness| witness.note(change));
            if let Some(Err(error)) = watcher.as_mut().map(|watcher| watcher.note(game, change, uptake)) {
                menu_error = Some(error);
            }
            let Move::Choose { action, args, .. } = change else { return };
            let counter = &self.actions[usize::from(*action)];
            choices[usize::from(*action)] += 1;
            readings[counter.total].value += 1;
            if let Some(&entry) = counter.entry_arg.and_then(|at| counter.entries.get(args.get(at)?.as_str()?)) {
                readings[entry].value += 1;
            }
        };
        let mut round_limit = RoundLimit::new(self.max_rounds);
        while round_limit.goes_on(game) {
            let opening = game.state().openings;
            let listener = &mut |game: &Game, change: &Move| count(game, change, &mut witness);
            game.play_among(bots, listener, misses)?;
            if game.is_at(opening) {
                listener(game, &Move::Next);
                game.apply_or_spoil(&Move::Next)?;
            }
            witness.iter_mut().for_each(|witness| witness.look_at(game));
        }
        for (action, outcome) in witness.into_iter().flat_map(|witness| witness.seen) {
            readings[self.actions[usize::from(action)].first_outcome + outcome as usize].value += 1;
        }
        // Reading a menu must not fail a game, but what the fast path could not read is left to Rhai.
        menu_error.filter(|_| interpreter == Interpreter::Fast).map_or(Ok(()), Err)
    }

    fn read(&mut self, game: &Game, dealt: &[RoleIx]) -> Result<()> {
        let (content, state, winners) = (game.content(), game.state(), game.winners().unwrap_or_default());
        (self.sheet.is_walkover, self.sheet.winners) = (game.is_walkover(), winners);
        self.sheet.measurements = state.log.measurements.clone().unwrap_or_default();
        let Sheet { readings, last_roles, .. } = &mut self.sheet;
        readings[DRAWS] = Reading::of(game.is_over() && winners.is_empty());
        readings[UNFINISHED] = Reading::of(!game.is_over());
        readings[MATCHES].weight = self.condition.is_some().into();

        let (sides, roles) = readings[FIRST_SIDE..].split_at_mut(content.sides.len());
        sides.fill(Reading::of(0));
        for seat in winners {
            sides[usize::from(game.side_of(seat))].value = 1;
        }
        for (at, &role) in dealt.iter().enumerate() {
            let reading = &mut roles[usize::from(role)];
            reading.value += i64::from(winners.contains(SeatId::new(at)));
            reading.weight += 1;
        }
        last_roles.clear();
        last_roles.extend(state.seats.iter().map(|seat| seat.role));

        if game.is_over() {
            readings[ROUNDS] = Reading::of(state.round);
            for (at, metric) in &self.metrics {
                readings[*at] = read_metric(game, metric)?;
            }
        }
        Ok(())
    }

    fn test_condition(&mut self, game: &Game) -> Result<()> {
        let Some(condition) = &self.condition else { return Ok(()) };
        let problem = match self.rules.evaluate(game.state(), condition) {
            Ok((Value::Bool(holds), _)) => {
                self.sheet.readings[MATCHES] = Reading::of(holds);
                return Ok(());
            }
            Ok((other, _)) => {
                let found = other.type_text().en;
                msg!("it must give true or false, not {found}", "debe dar true o false")
            }
            Err(error) => error.text().clone(),
        };
        let seed = self.sheet.seed;
        let game = msg!("(in the game with seed {seed})", "(en la partida con semilla {seed})");
        Err(Error::input(problem.then(game)).at("--where"))
    }
}

fn read_metric(game: &Game, metric: &Hook) -> Result<Reading> {
    Ok(game.rules().measure(game.state(), metric)?.map(Reading::of).unwrap_or_default())
}

/// Gives a game up after too many rounds, or too many phases in one round.
pub struct RoundLimit {
    max_rounds: i64,
    round: i64,
    phases: usize,
}

impl RoundLimit {
    pub fn new(max_rounds: i64) -> RoundLimit {
        RoundLimit { max_rounds, round: 0, phases: 0 }
    }

    /// Whether to play one more phase.
    pub fn goes_on(&mut self, game: &Game) -> bool {
        let round = game.state().round;
        self.phases = if round == self.round { self.phases + 1 } else { 1 };
        self.round = round;
        !game.is_over() && round <= self.max_rounds && self.phases <= limits::PHASES
    }
}
