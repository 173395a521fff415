//! Bots. They learn of the game only through a seat's menus and, in scripts, its view.

use super::{Args, Game, Misses, Move};
use crate::base::{Error, Id, Result, msg, spelling};
use crate::pack::{ArgKind, Blind, Category, Content, Waits};
use crate::script::{Hook, Options};
use crate::state::{ActionIx, Rng, SeatId, SeatSet, SideIx, Value, mix};
use smallvec::SmallVec;
use std::fmt;

/// What a `random` bot writes where an action takes a text.
pub const CHATTER: &str = "...";
/// Choices multiply with each argument. Past this many unfinished ones, a `random` bot draws argument by argument.
const MOST_WEIGHED: usize = 10_000;

/// How a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// Uniformly among its legal choices, passing included.
    Random,
    /// Without using any information.
    Blind,
    /// From its own view, by the pack's `sensible_` functions.
    #[default]
    Sensible,
}

impl Policy {
    pub(crate) const ALL: [(&str, &str, Policy); 3] = [
        ("random", "azar", Policy::Random),
        ("blind", "ciego", Policy::Blind),
        ("sensible", "sensato", Policy::Sensible),
    ];

    pub(crate) fn parse(typed: &str) -> Result<Policy> {
        let folded = spelling::fold(typed);
        let found = Policy::ALL.iter().find(|(en, es, _)| *en == folded || *es == folded);
        found.map(|(.., policy)| *policy).ok_or_else(|| {
            let hint = spelling::hint(typed, Policy::ALL.map(|(en, ..)| en));
            Error::input(msg!("unknown bot policy `{typed}`.", "no existe el tipo de bot `{typed}`.").then(hint))
        })
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Policy::ALL[*self as usize].0)
    }
}

/// A policy for every bot, with some sides set apart: `blind,town=sensible`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bots {
    general: Policy,
    sides: Vec<(Id, Policy)>,
}

impl Bots {
    pub fn parse(typed: &str, content: &Content) -> Result<Bots> {
        let mut bots = Bots::default();
        for part in typed.split(',').map(str::trim) {
            match part.split_once('=') {
                Some((side, policy)) => {
                    bots.sides.insert(0, (content.catalog.find(Category::Side, side.trim())?, Policy::parse(policy)?))
                }
                None => bots.general = Policy::parse(part)?,
            }
        }
        Ok(bots)
    }

    /// The policy for a seat, by the side that it is on now.
    pub fn policy(&self, game: &Game, seat: SeatId) -> Policy {
        let side = || game.content().side_of(game.state.seat(seat).role).label.id;
        self.sides.iter().find(|(id, _)| *id == side()).map_or(self.general, |(_, policy)| *policy)
    }
}

impl From<Policy> for Bots {
    fn from(general: Policy) -> Bots {
        Bots { general, sides: Vec::new() }
    }
}

impl fmt::Display for Bots {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.general)?;
        self.sides.iter().rev().try_for_each(|(side, policy)| write!(f, ",{side}={policy}"))
    }
}

/// Hears of each move that a bot makes, just before it is made.
pub type Listener<'a> = &'a mut dyn FnMut(&Game, &Move);

/// One bot's turn in one phase.
struct Turn {
    seat: SeatId,
    dice: Rng,
    /// The opening of the phase that it is choosing in.
    opening: u64,
    had_a_choice: bool,
    /// Whether the latest arguments that a script wished for were illegal.
    wished_amiss: bool,
}

impl Game {
    /// Lets each bot that has yet to choose do so, until the phase changes. After an error, the game must be thrown away.
    pub fn play_bots(&mut self, policy_of: impl Fn(&Game, SeatId) -> Option<Policy>, listener: Listener) -> Result<()> {
        self.play_bots_counting(policy_of, listener, None)
    }

    /// As [`Game::play_bots`], and counts how many of the `sensible_` functions' moves were legal.
    pub fn play_bots_counting(
        &mut self,
        policy_of: impl Fn(&Game, SeatId) -> Option<Policy>,
        listener: Listener,
        mut misses: Option<&mut Misses>,
    ) -> Result<()> {
        let (opening, seats) = (self.state.openings, self.state.present - self.state.frame().done);
        // Someone else begins each time, so that no seat always votes first.
        let first = self.bot_dice(1, 0).below(seats.len());
        let rules = self.rules.clone();
        let (phase, waits_for_all) =
            (rules.hooks().phase(self.state.frame().phase), self.phase().waits == Waits::Choices);
        for seat in seats.iter().skip(first).chain(seats.iter().take(first)) {
            if !self.is_at(opening) {
                break;
            }
            let Some(policy) = policy_of(self, seat) else { continue };
            let role = usize::from(self.state.seat(seat).role);
            if policy == Policy::Blind && phase.blind[role].is_empty() && !waits_for_all {
                continue;
            }
            let mut turn =
                Turn { seat, dice: self.bot_dice(0, seat.index()), opening, had_a_choice: false, wished_amiss: false };
            match policy {
                Policy::Sensible => phase.sensible[role].iter().try_for_each(|(action, script)| {
                    self.play_sensibly(&mut turn, *action, script.as_ref(), listener, misses.as_deref_mut())
                })?,
                Policy::Blind => self.play_by_chance(&mut turn, &phase.blind[role], policy, listener)?,
                Policy::Random => self.play_by_chance(&mut turn, &phase.offered[role], policy, listener)?,
            }
            if self.is_at(opening) && (turn.had_a_choice || (waits_for_all && self.undecided()?.contains(seat))) {
                listener(self, &Move::Done(seat));
                rules.begin_move();
                self.finish_choosing(seat)?;
            }
        }
        Ok(())
    }

    /// Whether the game still waits in this opening of a phase.
    pub fn is_at(&self, opening: u64) -> bool {
        self.is_waiting() && self.state.openings == opening
    }

    /// Bots' dice follow from the seed and the moment alone, so they disturb no other and need no saving.
    fn bot_dice(&self, purpose: u64, holder: usize) -> Rng {
        Rng::new(mix(mix(!self.state.dice.seed, self.state.openings), purpose << 32 | holder as u64))
    }

    fn can_take(&self, turn: &mut Turn, ix: ActionIx) -> Result<bool> {
        let action = &self.content().actions[ix];
        let can = !action.automatic
            && self.is_at(turn.opening)
            && self.rules.obstacle(&self.state, turn.seat, ix)?.is_none()
            && ((action.instant && action.optional) || !self.has_decided(turn.seat, action.slot));
        turn.had_a_choice |= can;
        Ok(can)
    }

    fn take(&mut self, turn: &Turn, action: ActionIx, args: Args, listener: Listener) -> Result<()> {
        let choice = Move::Choose { seat: turn.seat, action, args };
        listener(self, &choice);
        let Move::Choose { args, .. } = &choice else { return Ok(()) };
        self.rules.begin_move();
        self.make_choice(turn.seat, action, args)
    }

    fn play_sensibly(
        &mut self,
        turn: &mut Turn,
        action: ActionIx,
        script: Option<&Hook>,
        listener: Listener,
        misses: Option<&mut Misses>,
    ) -> Result<()> {
        if !self.can_take(turn, action)? {
            return Ok(());
        }
        let args = match script {
            None => self.blind_args(turn, action)?,
            Some(script) => {
                let options = self.options(turn.seat, action, &[])?;
                if options
                    .as_ref()
                    .is_some_and(|options| options.len() == 0 && !matches!(options, Options::Text { .. }))
                {
                    return Ok(());
                }
                let options = options.map_or(Value::Nothing, |options| options.to_value());
                turn.wished_amiss = false;
                let args = match self.rules.decide(&self.state, script, turn.seat, options, &mut turn.dice)? {
                    Value::Nothing | Value::Bool(false) => None,
                    Value::Bool(true) => self.fill_args(turn, action, &[])?,
                    Value::List(wishes) => self.fill_args(turn, action, &wishes)?,
                    wish => self.fill_args(turn, action, &[wish])?,
                };
                if let Some(misses) = misses.filter(|_| args.is_some() || turn.wished_amiss) {
                    misses.count(action, script, args.is_some());
                }
                args
            }
        };
        args.map_or(Ok(()), |args| self.take(turn, action, args, listener))
    }

    /// Legal arguments that follow the wishes and are otherwise random, or none if there are no such.
    fn fill_args(&self, turn: &mut Turn, action: ActionIx, wishes: &[Value]) -> Result<Option<Args>> {
        let mut args = Args::new();
        for (at, arg) in self.content().actions[action].args.iter().enumerate() {
            let wish = wishes.get(at).filter(|wish| **wish != Value::Bool(true));
            if wish.is_none() && arg.optional {
                break;
            }
            // It stays set only if this argument is the one that fails.
            turn.wished_amiss = wish.is_some_and(|wish| wish.is_truthy() || matches!(wish, Value::Int(_)));
            let options = match (self.options(turn.seat, action, &args)?, wish) {
                (Some(Options::Seats(legal)), Some(wish)) => Options::Seats(legal & wish.seats()),
                (Some(options @ Options::Text { .. }), Some(Value::Text(text))) => {
                    let Some(line) = as_typed(text).filter(|line| options.allows(line)) else { return Ok(None) };
                    args.push(line);
                    continue;
                }
                (Some(options), Some(wish)) if options.allows(wish) => {
                    args.push(wish.clone());
                    continue;
                }
                (Some(options), None) => options,
                _ => return Ok(None),
            };
            let Some(value) = options.nth(turn.dice.below(options.len())) else { return Ok(None) };
            args.push(value);
        }
        Ok(Some(args))
    }

    fn blind_args(&self, turn: &mut Turn, ix: ActionIx) -> Result<Option<Args>> {
        let draw = |dice: &mut Rng, seats: SeatSet| seats.iter().nth(dice.below(seats.len()));
        let wish = match self.content().actions[ix].blind {
            Blind::Table => draw(&mut self.bot_dice(2, 0), self.state.living),
            Blind::Group => {
                // A side's members walk the same random order and each takes the first seat legal for it.
                let Some(Options::Seats(legal)) = self.options(turn.seat, ix, &[])? else {
                    return self.fill_args(turn, ix, &[]);
                };
                let side: SideIx = self.content().roles[self.state.seat(turn.seat).role].side;
                let (mut dice, mut left) = (self.bot_dice(3, side.into()), self.state.present);
                std::iter::from_fn(|| draw(&mut dice, left).inspect(|seat| left.remove(*seat)))
                    .find(|seat| legal.contains(*seat))
            }
            _ => return self.fill_args(turn, ix, &[]),
        };
        self.fill_args(turn, ix, &[wish.into()])
    }

    /// Decides slot by slot. Each optional instant action, such as talk, counts as a slot of its own.
    fn play_by_chance(
        &mut self,
        turn: &mut Turn,
        actions: &[ActionIx],
        policy: Policy,
        listener: Listener,
    ) -> Result<()> {
        let mut actions: SmallVec<[ActionIx; 8]> = SmallVec::from_slice(actions);
        while let Some(&first) = actions.first() {
            let all = &self.content().actions;
            let stands_alone = |action: ActionIx| all[action].instant && all[action].optional;
            let is_rival = |other: ActionIx| {
                other == first || (all[other].slot == all[first].slot && !stands_alone(other) && !stands_alone(first))
            };
            let mut rivals: SmallVec<[ActionIx; 8]> = SmallVec::new();
            for &action in actions.iter().filter(|&&action| is_rival(action)) {
                if self.can_take(turn, action)? {
                    rivals.push(action);
                }
            }
            actions.retain(|action| !is_rival(*action));
            let choice = if policy == Policy::Random {
                self.any_choice(turn, &rivals)?
            } else {
                self.blind_choice(turn, rivals)?
            };
            if let Some((action, args)) = choice {
                self.take(turn, action, args, listener)?;
            }
        }
        Ok(())
    }

    fn blind_choice(&self, turn: &mut Turn, mut rivals: SmallVec<[ActionIx; 8]>) -> Result<Option<(ActionIx, Args)>> {
        while !rivals.is_empty() {
            let always = rivals.iter().position(|&action| self.content().actions[action].blind == Blind::Always);
            let action = rivals.swap_remove(always.unwrap_or_else(|| turn.dice.below(rivals.len())));
            if let Some(args) = self.blind_args(turn, action)? {
                return Ok(Some((action, args)));
            }
        }
        Ok(None)
    }

    /// One of all the legal choices, or passing, each equally likely.
    fn any_choice(&self, turn: &mut Turn, rivals: &[ActionIx]) -> Result<Option<(ActionIx, Args)>> {
        // Reservoir sampling: the nth way found replaces the choice with chance 1/n. Passing is the first.
        let (mut ways, mut choice) = (1, None);
        let mut partial: Vec<(ActionIx, Args)> = rivals.iter().map(|&action| (action, Args::new())).collect();
        let mut weighed = 0;
        while let Some((action, mut args)) = partial.pop() {
            weighed += 1;
            if weighed > MOST_WEIGHED {
                let action = rivals[turn.dice.below(rivals.len())];
                return Ok(self.fill_args(turn, action, &[])?.map(|args| (action, args)));
            }
            let wanted = &self.content().actions[action].args;
            let next = wanted.get(args.len()).filter(|arg| !arg.optional);
            let options = next.map(|_| self.options(turn.seat, action, &args)).transpose()?.flatten();
            let is_last = wanted.get(args.len() + 1).is_none_or(|arg| arg.optional);
            match options {
                Some(options) if !is_last => partial.extend(
                    options.values().into_iter().map(|value| (action, args.iter().cloned().chain([value]).collect())),
                ),
                Some(options) if !matches!(options, Options::Text { .. }) => {
                    ways += options.len();
                    if let Some(value) = options.nth(turn.dice.below(ways)) {
                        args.push(value);
                        choice = Some((action, args));
                    }
                }
                _ => {
                    ways += 1;
                    if turn.dice.below(ways) == 0 {
                        args.extend(
                            next.filter(|arg| matches!(arg.kind, ArgKind::Text { .. }))
                                .map(|_| Value::Text(CHATTER.into())),
                        );
                        choice = Some((action, args));
                    }
                }
            }
        }
        Ok(choice)
    }
}

/// A text as the journal would read it back, if a person could have typed it.
fn as_typed(text: &str) -> Option<Value> {
    let line = spelling::plain(text);
    (!line.is_empty() && !text.contains(char::is_control)).then(|| Value::Text(line.into()))
}
