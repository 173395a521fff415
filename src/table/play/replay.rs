//! Plays a journal again move by move, alone or beside the same moves under other rules.

use super::runner::{describe_phase, is_in_phase};
use super::syntax::{Command, normalize};
use super::{JournalEntry, PackCache, Runner, Session, Stage, Verb};
use engine::game::{Game, Move, Told, with_names};
use engine::world::Eye;
use pack::state::LogEntry;
use pack::{Category, Error, ErrorKind, Id, Labelled, Lang, Result, Sources, msg};
use std::sync::Arc;

/// How many phases the changed game may close by itself to catch up with the original.
const CATCH_UP: usize = 50;

/// The other rules: another pack, values to `set`, or both.
pub struct Variant {
    pub sources: Option<Arc<Sources>>,
    /// Each is `KEY=VALUE`.
    pub settings: Vec<String>,
}

/// One move of a journal.
#[derive(Clone)]
pub struct Point {
    /// The number that `history` gives its command.
    pub command: usize,
    pub line: String,
    /// The phase and round in which it was made. None during the setup.
    pub when: Option<(Id, i64)>,
}

/// A game, and how long its log was before the latest move.
#[derive(Clone)]
pub struct After {
    pub game: Game,
    pub mark: usize,
}

/// The first move that turned out differently.
pub struct Difference {
    pub point: Point,
    pub original: After,
    /// An error if the other rules refuse the move.
    pub changed: Result<After>,
}

pub struct Replay {
    /// The game as it ended, or as it was on reaching the `until` phase.
    pub original: Game,
    /// Every move since the start, with what was told of it.
    pub moves: Vec<(Point, Vec<Told>)>,
    pub comparison: Option<Comparison>,
}

pub struct Comparison {
    pub changed: Game,
    pub difference: Option<Difference>,
    /// The moves that the changed game could not make before it ended.
    pub skipped: Vec<Point>,
}

impl Session {
    /// The journal of each game that starts in a save or a scenario. It checks no expectations and writes no files.
    pub fn journals_in(&mut self, name: &str, text: &str) -> Result<Vec<Vec<JournalEntry>>> {
        let mut journals = Vec::new();
        let mut keep = |session: &Session| journals.extend(session.game().ok().map(|_| session.entries().to_vec()));
        if text.trim_start().starts_with('{') {
            self.restore(text).map_err(|error| error.at(name))?;
        } else {
            for (at, line) in text.lines().enumerate() {
                let here = |error: Error| error.at(format!("{name}:{}", at + 1));
                match Command::parse(&normalize(line).map_err(here)?).map_err(here)? {
                    Command::Verb(Verb::Quit, _) => break,
                    Command::Verb(Verb::Expect | Verb::Save | Verb::Record, _) => continue,
                    Command::Verb(Verb::Game, _) => keep(self),
                    _ => {}
                }
                self.execute(line).map_err(here)?;
            }
        }
        keep(self);
        if journals.is_empty() {
            return Err(Error::input(msg!("no game starts in {name}.", "en {name} no empieza ninguna partida.")));
        }
        Ok(journals)
    }
}

/// Replays a journal, and compares it with `variant` if there is one. `until` stops it at a phase, as someone typed it,
/// with or without a round.
pub fn replay(
    packs: &PackCache,
    journal: &[JournalEntry],
    variant: Option<&Variant>,
    until: Option<(&str, Option<i64>)>,
    lang: Lang,
) -> Result<Replay> {
    let (mut stage, mut moves) = (Stage::Empty, Vec::new());
    let mut shadow =
        variant.map(|variant| Shadow { packs, variant, stage: Stage::Empty, difference: None, skipped: Vec::new() });
    let is_at_goal = |game: &Game| {
        let Some((phase, round)) = until else { return Ok(false) };
        Ok(is_in_phase(game, game.content().phases.find(Category::Phase, phase)?, round))
    };
    let lines =
        journal.iter().enumerate().flat_map(|(at, entry)| entry.moves.iter().map(move |line| (at + 1, entry, line)));
    for (command, entry, line) in lines {
        let point = Point { command, line: line.clone(), when: stage.game().ok().map(when) };
        let mark = stage.mark();
        stage = run(packs, &stage, line, &entry.sources)?;
        let after = stage.game().ok().map(|game| After { game: game.clone(), mark });
        if let Some(shadow) = &mut shadow {
            shadow.follow(&point, &entry.sources, after.as_ref())?;
        }
        let Some(After { game, .. }) = after else { continue };
        moves.push((point, game.story(Eye::All, mark, lang)));
        if is_at_goal(&game)? {
            break;
        }
    }
    let original = stage.game()?.clone();
    if let Some((phase, round)) = until
        && !is_at_goal(&original)?
    {
        let (last, last_round) = when(&original);
        let content = original.content();
        return Err(Error::input(with_names(|lang| {
            let goal = describe_phase(content, phase.into(), round, lang);
            let last = describe_phase(content, last, Some(last_round), lang);
            msg!(
                "this game never waits in {goal}: it goes as far as {last}.",
                "esta partida nunca se detiene en {goal}: llega hasta {last}."
            )
        })));
    }
    let compare = |Shadow { stage, difference, skipped, .. }| {
        Ok(Comparison { changed: stage.game()?.clone(), difference, skipped })
    };
    Ok(Replay { original, moves, comparison: shadow.map(compare).transpose()? })
}

fn run(packs: &PackCache, stage: &Stage, line: &str, sources: &Arc<Sources>) -> Result<Stage> {
    let mut runner = Runner::new(packs, &stage.under(packs, sources, None)?, None, Some(sources));
    runner.run(line)?;
    Ok(runner.stage)
}

fn when(game: &Game) -> (Id, i64) {
    (game.phase().id(), game.state().round)
}

/// The game under the other rules.
struct Shadow<'a> {
    packs: &'a PackCache,
    variant: &'a Variant,
    stage: Stage,
    difference: Option<Difference>,
    skipped: Vec<Point>,
}

impl Shadow<'_> {
    /// Makes the same move in the changed game, if it can. `original` is the original game after that move.
    fn follow(&mut self, point: &Point, played_under: &Arc<Sources>, original: Option<&After>) -> Result<()> {
        let sources = self.variant.sources.as_ref().unwrap_or(played_under);
        // Apply the variant's settings just before `start`, so that they override the game's own.
        if point.when.is_none() && original.is_some() {
            for line in super::set_commands(&self.variant.settings) {
                self.stage = run(self.packs, &self.stage, &line, sources)?;
            }
        }
        if self.difference.is_some() && self.stage.game()?.is_over() {
            return Ok(());
        }
        if self.difference.is_some() && !self.catch_up(point)? {
            self.skipped.push(point.clone());
            return Ok(());
        }
        let mark = self.stage.mark();
        let changed = match run(self.packs, &self.stage, &point.line, sources) {
            Ok(stage) => {
                self.stage = stage;
                self.stage.game().map(|game| After { game: game.clone(), mark })
            }
            Err(error) if point.when.is_some() && matches!(error.kind(), ErrorKind::Refused | ErrorKind::Input) => {
                self.skipped.push(point.clone());
                Err(error)
            }
            Err(error) => {
                let place = with_names(|lang| {
                    let (command, line) = (point.command, self.stage.respell(&point.line, lang));
                    msg!(
                        "the other rules fail at command {command}, `{line}`:",
                        "las otras reglas fallan en la orden {command}, `{line}`:"
                    )
                });
                return Err(Error::new(error.kind(), place.then(error.text().clone())));
            }
        };
        if let Some(original) = original.filter(|_| self.difference.is_none())
            && !changed.as_ref().is_ok_and(|changed| original.is_like(changed))
        {
            self.difference = Some(Difference { point: point.clone(), original: original.clone(), changed });
        }
        Ok(())
    }

    /// Closes any phases that only the changed game has, to reach the one in which a move was made.
    fn catch_up(&mut self, point: &Point) -> Result<bool> {
        let mut game = self.stage.game()?.clone();
        for _ in 0..CATCH_UP {
            if game.is_over() || point.when.is_some_and(|(_, round)| game.state().round > round) {
                break;
            }
            if Some(when(&game)) == point.when {
                self.stage = Stage::Playing(game);
                return Ok(true);
            }
            game.apply(&Move::Next)?;
        }
        Ok(false)
    }
}

impl After {
    /// Whether the same things happened, whatever their wording, and the same seats are left with the same roles.
    fn is_like(&self, other: &After) -> bool {
        let happened = |after: &After| -> Vec<LogEntry> {
            let entries = after.game.state().log.since(after.mark).into_iter();
            entries.filter(|entry| !matches!(entry, LogEntry::Note(_) | LogEntry::Print(_))).cloned().collect()
        };
        let table = |After { game, .. }: &After| {
            let role = |seat| game.content().roles[game.state().seat(seat).role].id();
            (game.state().living, game.state().present.iter().map(role).collect::<Vec<_>>())
        };
        happened(self) == happened(other) && table(self) == table(other)
    }
}
