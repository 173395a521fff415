//! Steers a game towards its aim with commands that a playtester could type: choices, `rig`, waiting, and as a last
//! resort `put`.

use super::forcing::{self, BlockedChoice};
use super::inputs::Inputs;
use super::run::Done;
use super::seating::wanted_roles;
use super::target::{Aim, Target, held_kind, is_chosen};
use crate::reached::{draw_in, entry_kind};
use engine::deduction::CHATTER;
use engine::game::{Args, Game, Move};
use engine::script::Options;
use engine::world::Attribute;
use pack::state::{ActionIx, Rng, RoleIx, SeatId, SeatSet, SideIx, Value};
use pack::{Category, Content, Id, Labelled};

/// How often one game is steered to one target. Bots do the rest.
const MOST_TIMES: usize = 4;
/// How often one game searches in vain for a `put` that opens the way to one target.
const MOST_SEARCHES: usize = 6;
/// The latest round that a game waits for.
const LONGEST_WAIT: i64 = 40;

/// One target in one game.
struct Pursuit {
    target: Target,
    is_forced: bool,
    times: usize,
    searches: usize,
    /// The value of `State::openings` when it was last tried, so that it is tried once in each phase.
    opening: Option<u64>,
    /// The sides of the actor and of the seat aimed at, for each use of an entry.
    uses: Vec<(SideIx, Option<SideIx>)>,
    /// The seats that have used an entry. Each does so once, so that it is tried in more than one place.
    users: SeatSet,
    /// The dice labels that have been rigged for it, once for each try.
    rigged: Vec<Id>,
}

pub struct Steering<'a> {
    inputs: &'a [Inputs],
    pursuits: Vec<Pursuit>,
    dice: Rng,
}

impl<'a> Steering<'a> {
    /// To aim at a role is to aim at its actions too.
    pub fn new(content: &Content, inputs: &'a [Inputs], aim: &Aim, dice: Rng) -> Steering<'a> {
        let mut targets = indexmap::IndexMap::<Target, bool>::new();
        for target in &aim.targets {
            let is_forced = aim.forced.contains(target);
            let role = wanted_roles(content, &[*target]).first().map(|&role| Target::Role(role));
            for target in role.into_iter().chain([*target]) {
                *targets.entry(target).or_default() |= is_forced;
            }
            if let Target::Role(role) = *target {
                for &action in content.roles[role].actions.iter().filter(|&&ix| content.actions[ix].owner.is_some()) {
                    targets.entry(Target::Action(action)).or_default();
                }
            }
        }
        let pursue = |(target, is_forced)| {
            let (uses, users, rigged) = Default::default();
            Pursuit { target, is_forced, times: 0, searches: 0, opening: None, uses, users, rigged }
        };
        Steering { inputs, pursuits: targets.into_iter().map(pursue).collect(), dice }
    }

    /// The next moves to make before the bots choose, and the target that they serve.
    pub fn nudge(&mut self, game: &Game) -> Option<(Target, Vec<Move>)> {
        let opening = Some(game.state().openings);
        self.pursuits.sort_by_key(|pursuit| (!matches!(pursuit.target, Target::Role(_)), pursuit.times));
        for pursuit in self.pursuits.iter_mut().filter(|pursuit| pursuit.times < MOST_TIMES) {
            if std::mem::replace(&mut pursuit.opening, opening) == opening {
                continue;
            }
            let moves = match pursuit.target {
                Target::Role(role) => pursuit.give_role(game, role),
                Target::Action(action) => pursuit.choose(game, self.inputs, &mut self.dice, &|ix| ix == action),
                Target::Entry(kind, _) if is_chosen(game.content(), kind) => {
                    let takes_it = |ix| game.content().actions[ix].args.iter().any(|arg| entry_kind(arg) == Some(kind));
                    pursuit.choose(game, self.inputs, &mut self.dice, &takes_it)
                }
                Target::Entry(kind, id) => pursuit.give_entry(game, kind, id, &mut self.dice),
                Target::Mode(_) | Target::Metric(_) => None,
            };
            if let Some(moves) = moves {
                pursuit.times += 1;
                return Some((pursuit.target, moves));
            }
        }
        None
    }

    /// Whether an action that has yet to be taken belongs to a later round, so that the game should be made to last.
    pub fn is_waiting(&self, game: &Game) -> bool {
        self.pursuits.iter().filter(|pursuit| pursuit.times == 0).any(|pursuit| {
            let Target::Action(action) = pursuit.target else { return false };
            let mentions = &self.inputs[usize::from(action)].mentions;
            let named = mentions.numbers.range(..LONGEST_WAIT).next_back().filter(|_| mentions.words.contains("round"));
            let first = *game.content().actions[action].rounds.start();
            game.state().round < named.map_or(first, |named| first.max(named + 1)).min(LONGEST_WAIT)
        })
    }

    /// A `rig` that makes one of this command's draws give a target, such as a certain monster.
    pub fn rig(&mut self, before: &Game, done: &Done) -> Option<Move> {
        let content = before.content();
        let draws: Vec<_> =
            done.game.state().log.since(before.state().log.len()).into_iter().filter_map(draw_in).collect();
        self.pursuits.sort_by_key(|pursuit| pursuit.rigged.len());
        self.pursuits.iter_mut().find_map(|pursuit| {
            let (category, id) = match pursuit.target {
                Target::Role(role) => (Category::Role, content.roles[role].id()),
                Target::Entry(kind, id) if !is_chosen(content, kind) => (Category::Kind(kind), id),
                _ => return None,
            };
            let is_open = |label: &Id| pursuit.rigged.iter().filter(|rigged| *rigged == label).count() < MOST_TIMES;
            let (label, _) =
                draws.iter().find(|(label, drawn)| is_open(label) && content.catalog.get(category, drawn).is_some())?;
            pursuit.rigged.push(*label);
            Some(Move::Rig { label: *label, values: vec![id.to_string()] })
        })
    }
}

impl Pursuit {
    /// Gives the role to a seat of its side: the last of those whose role is most common.
    fn give_role(&mut self, game: &Game, role: RoleIx) -> Option<Vec<Move>> {
        let (content, state) = (game.content(), game.state());
        let role_of = |seat: SeatId| state.seat(seat).role;
        if !self.is_forced || state.seats.iter().any(|seat| seat.role == role) {
            self.is_forced = false;
            return None;
        }
        let mut seats = state.living.filter(|seat| content.roles[role_of(seat)].side == content.roles[role].side);
        // If its side has no living seat, take any player's. A cast's seats are left alone: each has a job that a role
        // of another side could not do.
        if seats.is_empty() {
            seats = state.living.filter(|seat| state.seat(seat).copy.is_none());
        }
        // Skip the seats whose role has changed since the deal, as it has if they were given one here.
        let dealt = |seat: SeatId| game.deal().roles.get(seat.index());
        seats = seats.filter(|seat| dealt(seat).is_none_or(|id| *id == content.roles[role_of(seat)].id()));
        let seat = seats.iter().max_by_key(|&seat| seats.filter(|other| role_of(other) == role_of(seat)).len())?;
        self.is_forced = false;
        Some(vec![Move::Put { seat: Some(seat), attribute: Attribute::Role, value: content.roles[role].id().into() }])
    }

    /// Puts an entry that nobody chooses, such as a condition, on a seat that has something to do.
    fn give_entry(&mut self, game: &Game, kind: Id, id: Id, dice: &mut Rng) -> Option<Vec<Move>> {
        let properties = game.content().properties.enumerate().filter(|_| self.is_forced);
        let holders: Vec<_> = properties.filter(|(_, property)| held_kind(&property.ty) == Some(kind)).collect();
        let (property, _) = holders.get(dice.below(holders.len()))?;
        let seats = game.undecided().ok()?;
        let put = forcing::give(game, *property, seats.iter().nth(dice.below(seats.len()))?, id)?;
        forcing::after(game, [&put]).map(|_| vec![put])
    }

    /// Has someone take one of the wanted actions, with the target as an argument if it is an entry.
    fn choose(
        &mut self,
        game: &Game,
        inputs: &[Inputs],
        dice: &mut Rng,
        is_wanted: &dyn Fn(ActionIx) -> bool,
    ) -> Option<Vec<Move>> {
        let (content, state) = (game.content(), game.state());
        let of_seat = |seat| game.rules().repertoire(state, seat).offered.clone().into_iter().map(move |it| (seat, it));
        let mut chances: Vec<(SeatId, ActionIx)> = (state.present - self.users).iter().flat_map(of_seat).collect();
        chances.extend(game.ruling().ok().flatten());
        chances.retain(|&(seat, ix)| {
            let action = &content.actions[ix];
            is_wanted(ix) && action.is_for_round(state.round) && !game.has_decided(seat, action.slot)
        });
        dice.shuffle(&mut chances);
        let entry = if let Target::Entry(kind, id) = self.target { Some((kind, id)) } else { None };

        let mut found = chances.iter().find_map(|&(seat, ix)| Some((Vec::new(), self.choice(game, seat, ix, dice)?)));
        if found.is_none() && self.is_forced && self.searches < MOST_SEARCHES {
            // A seat that is already free to act needs the least help.
            let is_free = |seat, ix| game.rules().obstacle(state, seat, ix).is_ok_and(|obstacle| obstacle.is_none());
            let &(me, ix) = chances.iter().min_by_key(|&&(me, ix)| (!is_free(me, ix), !state.living.contains(me)))?;
            let lock = BlockedChoice { game, me, inputs: &inputs[usize::from(ix)], entry };
            let draws = dice.clone();
            let choice = |game: &Game| self.choice(game, me, ix, &mut draws.clone());
            let puts = lock.pick(dice, |game| choice(game).is_some_and(|(_, is_whole)| is_whole));
            found = puts.and_then(|puts| Some((puts.clone(), choice(&forcing::after(game, &puts)?)?)));
            self.searches += usize::from(found.is_none());
        }
        let (mut moves, (choice, _)) = found?;
        if let Move::Choose { seat, action, args } = &choice {
            self.uses.push((game.side_of(*seat), args.iter().find_map(Value::as_seat).map(|seat| game.side_of(seat))));
            self.users.set(*seat, entry.is_some());
            if !content.actions[*action].automatic {
                moves.push(choice);
            }
        }
        Some(moves)
    }

    /// A legal choice, if there is one, and whether it is complete. It is incomplete if a script failed, and making the
    /// move will then report that error.
    fn choice(&self, game: &Game, seat: SeatId, action: ActionIx, dice: &mut Rng) -> Option<(Move, bool)> {
        let mut args = Args::new();
        let mut is_whole = game
            .rules()
            .obstacle(game.state(), seat, action)
            .map_or(Some(false), |obstacle| obstacle.is_none().then_some(true))?;
        for arg in &game.content().actions[action].args {
            let wish = match self.target {
                Target::Entry(kind, id) if entry_kind(arg) == Some(kind) => Some(Value::from(id)),
                _ => None,
            };
            let options = if is_whole { game.options(seat, action, &args).ok().flatten() } else { None };
            let Some(options) = options else {
                is_whole = false;
                break;
            };
            let mut values = match (&options, wish) {
                (_, Some(wish)) => vec![Some(wish).filter(|wish| options.allows(wish))?],
                // Bots never give optional arguments, so the first use here gives them all. Later uses give each half
                // the time.
                _ if arg.optional && self.times > 0 && dice.below(2) == 0 => break,
                (Options::Text { most_chars }, _) => {
                    vec![Value::Text(CHATTER[..CHATTER.len().min(*most_chars)].into())]
                }
                _ => options.examples(dice),
            };
            dice.shuffle(&mut values);
            // Prefer a target on the side that has been aimed at least, and of those an opponent.
            let mine = game.side_of(seat);
            let staleness = |value: &Value| {
                let theirs = value.as_seat().map(|seat| game.side_of(seat));
                (self.uses.iter().filter(|used| **used == (mine, theirs)).count(), theirs == Some(mine))
            };
            let Some(value) = values.into_iter().min_by_key(staleness) else {
                if arg.optional { break } else { return None }
            };
            args.push(value);
        }
        Some((Move::Choose { seat, action, args }, is_whole))
    }
}
