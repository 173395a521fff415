//! Bots. They learn of the game only through a seat's menus and, in scripts, its view.

mod exchange;
mod mind;
mod misses;
mod policy;
mod ways;

pub use mind::{Mind, Occasion, by_trust, days_talked};
pub use misses::{Miss, Misses};
pub use policy::{Bots, Policy};
pub use ways::{Power, Way, Ways};

use crate::game::{Args, Game, Move};
use exchange::Lap;

use crate::script::{Hook, HookKind, Options, Repertoire};
use crate::world::Eye;
use pack::state::{ActionIx, Rng, SeatId, SeatSet, Value, mix};
use pack::{ArgKind, Blind, Error, Labelled, Result, Testify, Waits, spelling};
use smallvec::SmallVec;

/// What a `random` bot writes where an action takes a text.
pub const CHATTER: &str = "...";
/// The most partial argument lists that a `random` bot enumerates. Past that, it draws one argument at a time.
const MOST_WEIGHED: usize = 10_000;
/// How many results a bot tells in one turn.
const MOST_REPORTS: usize = 8;

/// Called with each move of a bot, just before the move is made.
pub type Listener<'a> = &'a mut dyn FnMut(&Game, &Move);

/// One bot's turn in one phase.
struct BotTurn {
    seat: SeatId,
    dice: Rng,
    policy: Policy,
    lap: Lap,
    /// The value of `State::openings` when the turn began. If that changes, the phase has moved on.
    opening: u64,
    had_a_choice: bool,
}

/// Why no arguments were found.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NoArgs {
    NoneIsLegal,
    /// A script asked for a value that is not legal.
    IllegalWish,
}

impl Game {
    /// Plays one bot's turn in one lap of the table.
    pub(crate) fn play_turn(
        &mut self,
        (seat, own): (SeatId, &Repertoire),
        policy: Policy,
        lap: Lap,
        listener: Listener,
        misses: Option<&mut Misses>,
    ) -> Result<()> {
        let (opening, waits_for_all) = (self.state.openings, self.phase().waits == Waits::Choices);
        let dice = self.bot_dice(0, seat.index());
        let mut turn = BotTurn { seat, dice, policy, lap, opening, had_a_choice: false };
        match policy {
            Policy::Blind => self.play_by_chance(&mut turn, &own.blind, listener)?,
            Policy::Random => self.play_by_chance(&mut turn, &own.random, listener)?,
            _ if lap.has_people() => self.play_by_scripts(&mut turn, &own.sensible, listener, misses)?,
            _ => self.play_by_scripts(&mut turn, &own.among_bots, listener, misses)?,
        }
        while lap.is_last()
            && self.is_at(opening)
            && let Some(action) = self.owed_by(seat)?
        {
            // With no legal way to take it, it is left to its fallback.
            let Ok(args) = self.fill_args(seat, &mut turn.dice, action, &[])? else { return Ok(()) };
            self.take(seat, action, args, listener)?;
            if self.is_at(opening) && self.owed_by(seat)? == Some(action) {
                return Ok(());
            }
        }
        let is_awaited = |game: &Game| Ok::<_, Error>(waits_for_all && game.undecided()?.contains(seat));
        if lap.is_last() && self.is_at(opening) && (turn.had_a_choice || is_awaited(self)?) {
            listener(self, &Move::Done(seat));
            self.rules.begin_move();
            self.finish_choosing(seat)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn play_by_scripts(
        &mut self,
        turn: &mut BotTurn,
        actions: &[(ActionIx, Option<Hook>)],
        listener: Listener,
        mut misses: Option<&mut Misses>,
    ) -> Result<()> {
        let has_claimed = self.state.testimony.claim(turn.seat).is_some();
        for (ix, script) in actions {
            let action = &self.content().actions[*ix];
            let times = match turn.lap.covers(action, has_claimed) {
                true if action.takes_report() => MOST_REPORTS,
                is_due => is_due.into(),
            };
            for _ in 0..times {
                if !self.play_sensibly(turn, *ix, script.as_ref(), listener, misses.as_deref_mut())? {
                    break;
                }
            }
        }
        if turn.lap.is_last() && self.is_at(turn.opening) { self.plead(turn.seat, listener) } else { Ok(()) }
    }

    /// Whether the game is still waiting for choices, and no phase has opened since `State::openings` was `opening`.
    pub fn is_at(&self, opening: u64) -> bool {
        self.is_waiting() && self.state.openings == opening
    }

    /// A bot's dice. They depend only on the seed, the phase's opening and the arguments, so they leave the game's dice
    /// alone and need no saving.
    pub(crate) fn bot_dice(&self, purpose: u64, holder: usize) -> Rng {
        Rng::new(mix(mix(!self.state.dice.seed, self.state.openings), purpose << 32 | holder as u64))
    }

    fn can_take(&self, turn: &mut BotTurn, ix: ActionIx) -> Result<bool> {
        let action = &self.content().actions[ix];
        let is_unspent = || match action.is_free() {
            true => action.testify.is_some() || !self.state.frame().talk.contains(&(action.id(), turn.seat)),
            false => {
                !self.has_decided(turn.seat, action.slot) || (action.is_open_ballot() && turn.lap.may_revote(turn.seat))
            }
        };
        let can = !action.automatic
            && action.testify != Some(Testify::Argue)
            && self.is_at(turn.opening)
            && self.rules.obstacle(&self.state, turn.seat, ix)?.is_none()
            && is_unspent();
        turn.had_a_choice |= can && action.testify.is_none();
        Ok(can)
    }

    pub(crate) fn take(&mut self, seat: SeatId, action: ActionIx, args: Args, listener: Listener) -> Result<()> {
        let choice = Move::Choose { seat, action, args };
        listener(self, &choice);
        let Move::Choose { args, .. } = &choice else { return Ok(()) };
        self.rules.begin_move();
        self.make_choice(seat, action, args)
    }

    /// Gives whether the bot took the action.
    fn play_sensibly(
        &mut self,
        turn: &mut BotTurn,
        mut action: ActionIx,
        script: Option<&Hook>,
        listener: Listener,
        misses: Option<&mut Misses>,
    ) -> Result<bool> {
        if !self.can_take(turn, action)? {
            return Ok(false);
        }
        let way = self.way_of(action);
        let learnt = way.and_then(|way| self.rules.hook(None, &HookKind::Sensible.name(way.id()), 2));
        let mut is_all_wished = false;
        let mut args = match learnt.as_ref().or(script) {
            None if way.is_none() && !self.content().actions[action].is_taken_blindly() => None,
            None => {
                let args = self.blind_args(turn, action)?;
                misses.filter(|_| args.is_some()).into_iter().for_each(|misses| misses.count_unguided(action));
                args
            }
            Some(script) => {
                let is_testimony = self.content().actions[action].testify.is_some();
                let options = if is_testimony { None } else { self.options(turn.seat, action, &[])? };
                if options.as_ref().is_some_and(|options| !options.has_any()) {
                    return Ok(false);
                }
                let options = options.map_or(Value::Nothing, |options| options.to_value());
                let occasion = self.occasion(turn.seat, turn.lap, turn.policy, action);
                let wishes =
                    match self.rules.decide(&self.state, script, turn.seat, options, (&mut turn.dice, occasion))? {
                        Value::Nothing | Value::Bool(false) => return Ok(false),
                        Value::Bool(true) => Args::new(),
                        Value::List(wishes) => wishes.iter().cloned().collect(),
                        Value::Map(choice) if choice.contains_key("action") => {
                            let Some(other) = self.named_action(turn, &choice["action"])? else { return Ok(false) };
                            action = other;
                            choice.get("args").iter().flat_map(|args| args.items()).collect()
                        }
                        wish => [wish].into_iter().collect(),
                    };
                let args = self.fill_args(turn.seat, &mut turn.dice, action, &wishes)?;
                is_all_wished = wishes.len() >= self.content().actions[action].args.len();
                // A vote is asked for in each lap, with the same dice, and counts once.
                let is_final = turn.lap.is_last() || !self.content().actions[action].is_open_ballot();
                if let Some(misses) = misses.filter(|_| is_final && args != Err(NoArgs::NoneIsLegal)) {
                    misses.count(action, script, args.is_ok());
                }
                args.ok()
            }
        };
        if let Some(args) = args.as_mut().filter(|_| !is_all_wished && self.content().evidence.is_deduction) {
            self.guess_role(turn.seat, action, args)?;
        }
        let Some(args) = args.filter(|args| !self.holds(turn.seat, action, args)) else { return Ok(false) };
        self.argue_for(turn.seat, action, &args, listener)?;
        self.take(turn.seat, action, args, listener).map(|()| true)
    }

    /// The action with this id, if the bot can take it now.
    fn named_action(&self, turn: &mut BotTurn, id: &Value) -> Result<Option<ActionIx>> {
        let own = self.rules.repertoire(&self.state, turn.seat);
        match own.offered.iter().find(|&&ix| id.as_str() == Some(&self.content().actions[ix].id())) {
            Some(&ix) => Ok(self.can_take(turn, ix)?.then_some(ix)),
            None => Ok(None),
        }
    }

    /// Legal arguments that use the values that a script asked for (`wishes`), with any others random.
    pub(crate) fn fill_args(
        &self,
        seat: SeatId,
        dice: &mut Rng,
        action: ActionIx,
        wishes: &[Value],
    ) -> Result<Result<Args, NoArgs>> {
        let mut args = Args::new();
        for (at, arg) in self.content().actions[action].args.iter().enumerate() {
            let wish = wishes.get(at).filter(|wish| **wish != Value::Bool(true));
            if wish.is_none() && arg.optional {
                break;
            }
            let value = match (&arg.kind, wish) {
                (ArgKind::Report, Some(wish)) => {
                    self.sight(Eye::All).report(wish).map(|it| crate::deduction::testimony::report_value(&it))
                }
                _ => self.options(seat, action, &args)?.and_then(|options| grant_wish(options, wish, dice)),
            };
            match value {
                Some(value) => args.push(value),
                None if wish.is_some_and(|it| it.is_truthy() || matches!(it, Value::Int(_))) => {
                    return Ok(Err(NoArgs::IllegalWish));
                }
                None => return Ok(Err(NoArgs::NoneIsLegal)),
            }
        }
        Ok(Ok(args))
    }

    fn args_for(&self, turn: &mut BotTurn, action: ActionIx, wishes: &[Value]) -> Result<Option<Args>> {
        self.fill_args(turn.seat, &mut turn.dice, action, wishes).map(Result::ok)
    }

    fn blind_args(&self, turn: &mut BotTurn, ix: ActionIx) -> Result<Option<Args>> {
        let draw = |dice: &mut Rng, seats: SeatSet| seats.iter().nth(dice.below(seats.len()));
        let wish = match self.content().actions[ix].blind {
            Blind::Table => draw(&mut self.bot_dice(2, 0), self.state.living),
            Blind::Group => {
                // A side's members walk the same random order and each takes the first seat legal for it.
                let Some(Options::Seats(legal)) = self.options(turn.seat, ix, &[])? else {
                    return self.args_for(turn, ix, &[]);
                };
                let sight = self.sight(Eye::Seat(turn.seat));
                let (side, team) = (sight.believed_side(turn.seat), sight.met_side(turn.seat));
                // The rules may let a team pick one of its own, but no team would.
                let strangers =
                    (legal - turn.seat.into()).filter(|seat| team.is_none() || sight.conscious_side(seat) != team);
                let legal = if strangers.is_empty() { legal } else { strangers };
                let (mut dice, mut left) = (self.bot_dice(3, side.into()), self.state.present);
                std::iter::from_fn(|| draw(&mut dice, left).inspect(|seat| left.remove(*seat)))
                    .find(|seat| legal.contains(*seat))
            }
            _ => return self.args_for(turn, ix, &[]),
        };
        self.args_for(turn, ix, &[wish.into()])
    }

    /// Plays a `blind` or `random` turn, one slot at a time.
    fn play_by_chance(&mut self, turn: &mut BotTurn, slots: &[Vec<ActionIx>], listener: Listener) -> Result<()> {
        for actions in slots {
            let mut rivals: SmallVec<[ActionIx; 8]> = SmallVec::new();
            for &action in actions {
                if self.can_take(turn, action)? {
                    rivals.push(action);
                }
            }
            let choice = if turn.policy == Policy::Random {
                self.any_choice(turn, &rivals)?
            } else {
                self.blind_choice(turn, rivals)?
            };
            if let Some((action, args)) = choice {
                self.take(turn.seat, action, args, listener)?;
            }
        }
        Ok(())
    }

    fn blind_choice(
        &self,
        turn: &mut BotTurn,
        mut rivals: SmallVec<[ActionIx; 8]>,
    ) -> Result<Option<(ActionIx, Args)>> {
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
    fn any_choice(&self, turn: &mut BotTurn, rivals: &[ActionIx]) -> Result<Option<(ActionIx, Args)>> {
        // Reservoir sampling: the nth way found replaces the choice with chance 1/n. Passing is the first.
        let (mut ways, mut choice) = (1, None);
        let mut partial: Vec<(ActionIx, Args)> = rivals.iter().map(|&action| (action, Args::new())).collect();
        let mut weighed = 0;
        while let Some((action, mut args)) = partial.pop() {
            weighed += 1;
            if weighed > MOST_WEIGHED {
                let action = rivals[turn.dice.below(rivals.len())];
                return Ok(self.args_for(turn, action, &[])?.map(|args| (action, args)));
            }
            let wanted = &self.content().actions[action].args;
            let next = wanted.get(args.len()).filter(|arg| !arg.optional);
            let options = next.map(|_| self.options(turn.seat, action, &args)).transpose()?.flatten();
            let is_last = wanted.get(args.len() + 1).is_none_or(|arg| arg.optional);
            match options {
                Some(options) if !is_last || matches!(options, Options::Team { .. }) => partial.extend(
                    options
                        .examples(&mut turn.dice)
                        .into_iter()
                        .map(|value| (action, args.iter().cloned().chain([value]).collect())),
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

/// A legal value that is as near to a wish as can be, or with no wish any.
fn grant_wish(options: Options, wish: Option<&Value>, dice: &mut Rng) -> Option<Value> {
    match (options, wish) {
        (options, None) => options.draw(dice),
        (Options::Seats(legal), Some(wish)) => Options::Seats(legal & wish.seats()).draw(dice),
        (Options::Team { among, size }, Some(Value::List(ranked))) if ranked.len() > size => {
            let best = ranked.iter().filter_map(Value::as_seat).filter(|&seat| among.contains(seat)).take(size);
            grant_wish(Options::Team { among, size }, Some(&Value::Seats(best.collect())), dice)
        }
        // A team is filled from the seats that were asked for first.
        (Options::Team { among, size }, Some(wish)) => {
            let wanted = among & wish.seats();
            let core = Options::Team { among: wanted, size: size.min(wanted.len()) }.draw(dice)?.seats();
            Some(Value::Seats(
                core | Options::Team { among: among - core, size: size - core.len() }.draw(dice)?.seats(),
            ))
        }
        (options @ Options::Text { .. }, Some(Value::Text(text))) => as_typed(text).filter(|line| options.allows(line)),
        (options, Some(wish)) => options.allows(wish).then(|| wish.clone()),
    }
}

/// A text as the journal would read it back, if a person could have typed it.
fn as_typed(text: &str) -> Option<Value> {
    let line = spelling::plain(text);
    (!line.is_empty() && !text.contains(char::is_control)).then(|| Value::Text(line.into()))
}
