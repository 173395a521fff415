//! `check --play`: seeded random games, steered to reach everything in a pack, and the checks that are run on them.

mod again;
mod belief;
mod card_limits;
mod choice_order;
mod copies;
mod fast_path;
mod findings;
mod forcing;
mod idle_steps;
mod illegal_moves;
mod inputs;
mod menus;
mod outcome;
mod playing;
mod reach;
mod rerun;
mod run;
mod seat_order;
mod seating;
mod secrecy;
mod steering;
mod target;
mod twins;

pub use reach::Unreached;
pub use seating::with_hidden_modifiers;
pub use target::Aim;

use super::effects::Lapses;
use super::finding::{Check, Finding, Witness};
use super::report::PackReport;
use copies::Copies;
use engine::deduction::Policy;
use engine::game::{Game, Move};
use engine::script::{Detours, Rules};
use findings::Findings;
use idle_steps::IdleSteps;
use illegal_moves::IllegalMoves;
use inputs::Inputs;
use pack::state::Rng;
use pack::{ErrorKind, Id, Library, msg};
use playing::Playing;
use reach::Reach;
use rerun::Rerun;
use run::Run;
use seating::Seating;
use secrecy::Secrecy;
use std::rc::Rc;
use steering::Steering;
use table::play::{PackCache, quote};
use target::Target;

/// One game in so many is left to its bots, with no aim.
const PLAIN_EVERY: u64 = 3;

/// Random games of one pack, and what they have shown so far.
pub struct RandomPlay {
    rules: Rc<Rules>,
    /// A second copy of the rules, under which each game is played again through a session.
    packs: Rc<PackCache>,
    /// What each action's menu may read.
    inputs: Rc<[Inputs]>,
    copies: pack::Result<Copies>,
    reach: Reach,
    steps: IdleSteps,
    secrecy: Secrecy,
    lapses: Lapses,
    illegal_moves: IllegalMoves,
    failed_metrics: Vec<Id>,
    findings: Findings,
    detours: Detours,
    games: u64,
}

/// A position, and the move made from it.
type Played = (Game, Move);

impl RandomPlay {
    pub fn new(library: &Library, rules: Rc<Rules>) -> RandomPlay {
        RandomPlay {
            packs: PackCache::new(library.clone()).holding(rules.sources.clone()),
            inputs: Inputs::all(&rules).into(),
            copies: Copies::load(&rules),
            reach: Reach::new(&rules),
            steps: IdleSteps::new(&rules),
            secrecy: Secrecy::default(),
            lapses: Lapses::default(),
            illegal_moves: IllegalMoves::default(),
            failed_metrics: Vec::new(),
            findings: Findings::default(),
            detours: Detours::default(),
            games: 0,
            rules,
        }
    }

    /// Plays the game with this seed. If no aim is given, one is chosen from what earlier games have not reached.
    pub fn play(&mut self, seed: u64, aim: Option<&Aim>) {
        let (rules, inputs) = (self.rules.clone(), self.inputs.clone());
        if rules.content.modes.len() == 0 {
            let message = msg!(
                "this pack has no mode, so there is no role list to deal random games from",
                "este paquete no tiene modos, así que no hay lista de roles con la que repartir partidas al azar"
            );
            return self.findings.keep(String::new(), Finding::warning(Check::Deal, None, message), &[]);
        }
        let is_plain = seed % PLAIN_EVERY == PLAIN_EVERY - 1;
        let aim = aim.cloned().unwrap_or_else(|| if is_plain { Aim::default() } else { self.reach.next_aim(&rules) });
        let mut dice = Rng::labelled(seed, "the trial");
        let Some(Seating { lines, dealt, game, intruder }) = seating::seat(&rules, seed, &aim, &mut dice) else {
            return self.reach.tried(&aim, true);
        };
        let policy = [Policy::Random, Policy::Random, Policy::Sensible][dice.below(3)];
        let flags = if aim.targets.is_empty() && !is_plain {
            format!(" --aim {}", Aim::NONE)
        } else {
            aim.flags(&rules.content)
        };
        let command = format!("moonrule check {} --play 1 --seed {seed}{flags}", quote(rules.sources.id()));
        let witness = Witness { seed, command, play: Vec::new() };

        let imposed: Vec<Target> = intruder.map(Target::Role).into_iter().collect();
        let is_finished = match game {
            Ok(game) => {
                let steering = Steering::new(&rules.content, &inputs, &aim, Rng::labelled(seed, "the steering"));
                let (mut run, (menus, limits)) = (Run::new(lines, game), Default::default());
                run.imposed = imposed;
                let mut playing = Playing { all: self, run, steering, policy, dice, witness, menus, limits };
                dealt.into_iter().for_each(|start| playing.probe_pairs(&Rerun { start, choices: Vec::new() }));
                let (is_finished, run) = (playing.play(), playing.run);
                self.reach.watch(&run);
                self.illegal_moves.end_game();
                is_finished
            }
            // A mode that cannot be dealt has already been reported, by the checks that need no play.
            Err(error) if error.kind() == ErrorKind::Refused => return self.reach.tried(&aim, true),
            Err(error) => {
                let (key, finding) = findings::of_error(&error);
                let finding = Finding { game: Some(Witness { play: lines, ..witness }), ..finding };
                self.findings.keep(key, finding, &findings::doubts(&error, &imposed));
                false
            }
        };
        self.reach.tried(&aim, !is_finished);
        self.games += 1;
    }

    /// Adds what the games have shown to their pack's report.
    pub fn finish(self, report: &mut PackReport) {
        let (rules, reach) = (&self.rules, &self.reach);
        report.findings.extend(self.findings.finish(|target| reach.came_by_itself(target)));
        let copies = msg!("copies of the roles and an empty modifier", "los roles copiados y un modificador vacío");
        report.findings.extend(self.copies.as_ref().err().map(|error| Finding::untried(Check::Copy, copies, error)));
        report.findings.extend(self.illegal_moves.findings(rules, self.games));
        // Effects usually lapse because a step is out of place, so report idle steps instead if there are any.
        let idle = self.steps.findings(rules);
        report.findings.extend(if idle.is_empty() { self.lapses.findings(rules) } else { idle });
        (report.games, report.unreached, report.detours) = (self.games, reach.unreached(&rules.content), self.detours);
    }
}
