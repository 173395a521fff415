//! Plays one phase again with a difference, and finds what that changes whatever the dice do.

use super::outcome::{self, Events, Fact, Facts, Reader, Sort};
use super::{Check, Finding, Played};
use engine::game::{Args, Game, Move};
use pack::state::{ActionIx, Dice, Log, RoleIx, SeatId, State, Usage, mix};
use pack::{Action, Content, Error, Id, Labelled, Place, Result, Text, msg, spelling::has_phrase};

/// A difference counts only if it lasts through so many sets of dice. One that is due to them has at most an even chance
/// of coming up again with each.
const ROLLS: u64 = 24;
/// The key of the fact that only the second game stops.
const STOP: u64 = 0;

/// A player's choice. Its action goes by id, so that the seat can make it with another role.
#[derive(Clone)]
pub struct Choice {
    pub seat: SeatId,
    pub action: Id,
    pub args: Args,
}

/// A position, and the choices that take it to the next phase. A game that has only been dealt needs none.
#[derive(Clone)]
pub struct Rerun {
    pub start: Game,
    pub choices: Vec<Choice>,
}

/// A move that a rerun could not make.
pub struct Stop {
    /// How many came before it.
    made: usize,
    error: Error,
}

impl Rerun {
    /// A phase from its last `put` or `rig` on. The story and the claims are dropped, so that no variation has to
    /// rewrite them, and rulings are left to their fallbacks.
    pub fn of(played: &[Played]) -> Option<Rerun> {
        let is_cheat = |(_, change): &Played| matches!(change, Move::Put { .. } | Move::Rig { .. });
        let played = played.rsplit(is_cheat).next()?;
        let choice = |(game, change): &Played| {
            let Move::Choose { seat, action, args } = change else { return None };
            let action = Some(&game.content().actions[*action]).filter(|it| it.testify.is_none() && !it.is_ruling)?;
            Some(Choice { seat: *seat, action: action.id(), args: args.clone() })
        };
        let whole = Rerun { start: played.first()?.0.clone(), choices: played.iter().filter_map(choice).collect() };
        Some(whole.with(|state| {
            (state.log, state.testimony, state.wills) = (Log::default(), Default::default(), Default::default());
            state.log.traced = true;
        }))
    }

    /// The same choices from a changed position.
    pub fn with(&self, change: impl FnOnce(&mut State)) -> Rerun {
        let mut state = State::clone(self.start.state());
        change(&mut state);
        Rerun { start: self.start.with_state(state), choices: self.choices.clone() }
    }

    pub fn action(&self, choice: &Choice) -> Option<&Action> {
        let ix = self.start.rules().action_of(self.start.state(), choice.seat, &choice.action)?;
        Some(&self.start.content().actions[ix])
    }

    /// The game after the whole phase. Roll 0 has the dice that were played with.
    pub fn play(&self, roll: u64) -> Result<Game, Stop> {
        self.play_first(self.choices.len() + 1, roll)
    }

    /// The game after so many moves. The one after the last choice closes the phase.
    fn play_first(&self, moves: usize, roll: u64) -> Result<Game, Stop> {
        let mut game = match roll {
            0 => self.start.clone(),
            _ => self.with(|state| state.dice = Dice::new(mix(state.dice.seed, roll))).start,
        };
        for made in 0..moves {
            self.make(self.choices.get(made), &mut game).map_err(|error| Stop { made, error })?;
        }
        Ok(game)
    }

    fn make(&self, choice: Option<&Choice>, game: &mut Game) -> Result<()> {
        let opening = self.start.state().openings;
        match choice {
            _ if game.state().openings == 0 => game.begin(false),
            None if game.is_at(opening) => game.apply_or_spoil(&Move::Next),
            None => Ok(()),
            Some(Choice { seat, action, args }) if game.is_at(opening) => {
                let action = game.open_action(*seat, *action)?;
                game.apply_or_spoil(&Move::Choose { seat: *seat, action, args: args.clone() })
            }
            Some(_) => Err(Error::refused(msg!("the phase ends early.", "la fase termina antes de tiempo."))),
        }
    }
}

/// Gives a seat another role as if it had always had it: its uses, its gifts and its standing choices stay.
pub fn recast(content: &Content, state: &mut State, seat: SeatId, role: RoleIx) {
    let held = state.seat_mut(seat);
    let own = &content.roles[std::mem::replace(&mut held.role, role)].actions;
    let same =
        |ix: ActionIx| if own.contains(&ix) { content.counterpart(role, &content.actions[ix]) } else { Some(ix) };
    held.actions = held.actions.as_ref().map(|all| all.iter().copied().filter_map(same).collect());
    held.usage = held.usage.iter().filter_map(|it| Some(Usage { action: same(it.action)?, ..*it })).collect();
    state.records.retain(|record| {
        let Some(chosen) = record.action.filter(|_| record.by == Some(seat)) else { return true };
        record.action = same(chosen);
        record.action.is_some()
    });
}

/// How two games that must agree do not.
pub struct Disagreement {
    pub how: Text,
    /// The line of script at which they part, or else the list of their phase's steps.
    pub place: Place,
    /// They agree until a move that the second game cannot make.
    pub is_only_a_stop: bool,
}

impl Disagreement {
    /// A warning, with its key for removing duplicates.
    pub fn warning(&self, check: Check, message: Text) -> (String, Finding) {
        (self.place.to_string(), Finding::warning(check, Some(&self.place), message))
    }
}

/// All that a phase led to, and how.
pub fn everything(game: &Game, facts: &mut Facts) {
    let reader = Reader { game, which: Events::AnyOrder };
    if facts.is_second_look {
        reader.traces(facts);
    }
    reader.results(0, facts);
}

/// Plays both as far as the second gets, and compares their facts. There is no disagreement if the first fails, or if
/// the comment above the function in which they part has the words `meant`.
pub fn compare(pair: [&Rerun; 2], facts: impl Fn(&Game, &mut Facts), meant: Option<&str>) -> Option<Disagreement> {
    let game = &pair[0].start;
    let steps = game.rules().hooks().phase(game.state().frame().phase).place.as_ref();
    let is_meant = |place: &Place| meant.is_some_and(|words| has_phrase(&comment_above(place), words));
    let (mut lasting, mut places) = (Vec::<Fact>::new(), Vec::new());
    for roll in 0..ROLLS {
        let (games, stop) = match (pair[0].play(roll).ok()?, pair[1].play(roll)) {
            (one, Ok(other)) => ([one, other], None),
            (_, Err(Stop { made, error })) => {
                ([pair[0].play_first(made, roll).ok()?, pair[1].play_first(made, roll).ok()?], Some(error))
            }
        };
        let mut lone = outcome::lone(games.each_ref(), &facts);
        if lone.iter().any(|fact| matches!(fact.sort, Sort::Premise)) {
            return None;
        }
        lone.extend(stop.map(|error| {
            let how = msg!(
                "only the second game stops: \"{why}\"",
                "solo se detiene la segunda partida: «{why}»",
                why = error.text()
            );
            Fact { key: STOP, sort: Sort::Result(how), origins: Vec::new() }
        }));
        lone.retain(|fact| roll == 0 || lasting.iter().any(|old| old.key == fact.key));
        lasting = lone;
        outcome::first_result(&lasting)?;
        let origins = lasting.iter().map(|fact| &fact.origins[..]).find(|it| !it.is_empty()).unwrap_or_default();
        places = origins.iter().map(|it| whole_line(Place::at(&it.file, it.line, 1))).chain(steps.cloned()).collect();
        if places.iter().any(is_meant) {
            return None;
        }
    }
    let place = places.first().unwrap_or(&game.phase().label.place).clone();
    let is_only_a_stop = lasting.iter().all(|fact| fact.key == STOP || matches!(fact.sort, Sort::Trace));
    Some(Disagreement { how: outcome::first_result(&lasting)?, place, is_only_a_stop })
}

fn whole_line(Place { file, span }: Place) -> Place {
    let line = file.text[span.start..].lines().next().unwrap_or_default();
    Place::new(&file, span.start + line.len() - line.trim_start().len()..span.start + line.len())
}

/// The comment above the function that a place is in.
fn comment_above(place: &Place) -> String {
    let lines: Vec<&str> = place.file.text.lines().take(place.line()).map(str::trim).collect();
    let header = lines.iter().rposition(|line| line.trim_start_matches("private ").starts_with("fn ")).unwrap_or(0);
    let mut is_in_block = false;
    let is_code = |line: &&str| {
        let is_comment = is_in_block || line.starts_with("//") || (line.ends_with("*/") && !line.starts_with("fn "));
        is_in_block = is_comment && !line.contains("/*") && (is_in_block || !line.starts_with("//"));
        !is_comment
    };
    lines[..header].rsplit(is_code).next().unwrap_or_default().join(" ")
}
