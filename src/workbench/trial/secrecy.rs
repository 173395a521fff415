//! Whether a player can tell two games apart that differ only in other players' secrets.

use super::{Check, Finding, Played};
use crate::base::{ErrorKind, Id, Lang, Result, join};
use crate::game::{Game, Move, Offer, Policy, Told, View};
use crate::pack::{ArgKind, Labelled};
use crate::play::write_move;
use crate::state::{ActionIx, PhaseIx, PropertyIx, Rng, RoleIx, SeatId, SeatSet, State, Value, mix};
use crate::world::{self, Eye, Sight};
use rustc_hash::FxHashMap;

/// How many of the latest log entries a story is compared over.
const STORY_ENTRIES: usize = 40;
/// How many times a role with something of its own to do in a phase is looked at, before it is left to chance.
const FIRST_LOOKS: usize = 2;

/// What is changed behind a player's back.
#[derive(Clone, Copy)]
enum Secret {
    Roles,
    /// One property, or with none all of them.
    Property(Option<PropertyIx>),
    /// Standing choices and pending effects.
    Choices,
}

/// All that a player gets from a position.
struct Seen {
    view: View,
    story: Vec<Told>,
    /// Each action tried, with its refusal if it got one.
    refusals: Vec<(Id, Option<String>)>,
    /// Each move of a sensible bot, with what it had heard by then.
    bot: Vec<(Vec<Told>, String)>,
}

/// One player at one moment.
struct Probe<'a> {
    game: &'a Game,
    me: SeatId,
    /// Whom the player tries to aim each action at.
    target: SeatId,
    /// Decides how secrets are changed, so that a change can be made again in part.
    dice: Rng,
}

/// How often each role has been looked at in each phase.
#[derive(Default)]
pub struct Secrecy(FxHashMap<(RoleIx, PhaseIx), usize>);

impl Secrecy {
    /// Looks at a phase through the eyes of one player at random, and of each whose role's actions there have been
    /// little seen. Gives an error for each secret that shows, with what tells it from others.
    pub fn probe(&mut self, played: &[Played], dice: &mut Rng) -> Result<Vec<(String, Finding)>> {
        let Some((game, change)) = played.get(dice.below(played.len())) else { return Ok(Vec::new()) };
        let (state, salt) = (game.state(), dice.below(usize::MAX) as u64);
        let anyone = state.present.iter().nth(dice.below(state.present.len()));
        let drawn = match change {
            Move::Choose { seat, .. } | Move::Done(seat) if dice.below(4) > 0 => Some(*seat),
            _ => anyone,
        };
        let mut leaks = Vec::new();
        for me in state.present {
            let looks = self.0.entry((state.seat(me).role, state.frame().phase)).or_default();
            let is_own = |action: &ActionIx| game.content().actions[*action].owner.is_some();
            let is_new = *looks < FIRST_LOOKS && game.available(me)?.iter().any(is_own);
            *looks += usize::from(is_new);
            if is_new || drawn == Some(me) {
                // Dice of its own, so that a game checked alone shows the same leak.
                leaks.extend(find_leak(game, me, Rng::new(mix(salt, me.index() as u64)))?);
            }
        }
        Ok(leaks)
    }
}

fn find_leak(game: &Game, me: SeatId, mut dice: Rng) -> Result<Option<(String, Finding)>> {
    let present = game.state().present;
    let target = present.iter().nth(dice.below(present.len())).unwrap_or(me);
    let probe = Probe { game, me, target, dice };
    let seen = probe.look(game)?;
    // Secrets that were shuffled may contradict each other, so a script that fails on them proves nothing.
    let leak = |secret| seen.difference(&probe.look(&probe.twin(secret)?).ok()?).map(|leak| (secret, leak));
    let content = game.content();
    let one_property =
        |all| content.properties.enumerate().find_map(|(ix, _)| leak(Secret::Property(Some(ix)))).unwrap_or(all);
    let found = leak(Secret::Choices)
        .or_else(|| leak(Secret::Property(None)).map(one_property))
        .or_else(|| leak(Secret::Roles));
    let Some((secret, (action, how))) = found else { return Ok(None) };

    let role = game.state().seat(me).role;
    let (what, advice) = match secret {
        Secret::Roles => ("other players' hidden roles".into(), "Selectors can use `shown:` for what is public".into()),
        Secret::Property(Some(ix)) => {
            let id = content.properties[ix].id();
            (
                format!("other players' `{id}`"),
                format!("If they may know it, say so in the `seen-by` of [property.{id}]"),
            )
        }
        Secret::Property(None) => ("other players' unseen properties".into(), "See their `seen-by`".into()),
        Secret::Choices => ("unseen choices or effects".into(), "See the `seen-by` of those actions".to_owned()),
    };
    let culprit = action.and_then(|id| content.action_of(role, &id)).map(|ix| &content.actions[ix].label);
    let place = &culprit.unwrap_or(&content.roles[role].label).latest;
    let (name, role) = (game.words(Lang::En).seat(me), content.roles[role].id());
    let message = format!("a secret leaks to {name} ({role}). When only {what} change, {how}. {advice}");
    Ok(Some((format!("{what} {action:?}"), Finding::error(Check::Secrecy, Some(place), message))))
}

impl Probe<'_> {
    fn look(&self, game: &Game) -> Result<Seen> {
        let (me, eye, mark) = (self.me, Eye::Seat(self.me), game.state().log.len());
        let mut refusals = Vec::new();
        for &action in &game.content().roles[game.state().seat(me).role].actions {
            let wanted = &game.content().actions[action];
            let aims = wanted.args.first().is_some_and(|arg| matches!(arg.kind, ArgKind::Seat(_)));
            let args = aims.then_some(Value::Seat(self.target)).into_iter().collect();
            let refusal = game.clone().apply_or_spoil(&Move::Choose { seat: me, action, args }).err();
            let refusal = refusal.filter(|error| error.kind() == ErrorKind::Refused);
            refusals.push((wanted.id(), refusal.map(|error| error.to_string())));
        }
        let mut bot = Vec::new();
        game.clone().play_bots(|_, seat| (seat == me).then_some(Policy::Sensible), &mut |game, change| {
            bot.push((game.story(eye, mark, Lang::En), write_move(game, change)))
        })?;
        let story = game.story(eye, mark.saturating_sub(STORY_ENTRIES), Lang::En);
        Ok(Seen { view: game.view(eye, Lang::En)?, story, refusals, bot })
    }

    /// The game with a secret changed, unless that changes nothing.
    fn twin(&self, secret: Secret) -> Option<Game> {
        let mut state = State::clone(self.game.state());
        let is_changed = match secret {
            Secret::Roles => self.shuffle_roles(&mut state),
            Secret::Property(only) => {
                let properties = self.game.content().properties.enumerate();
                let chosen =
                    properties.filter(|(ix, property)| !property.on_game && only.is_none_or(|only| only == *ix));
                chosen.for_each(|(ix, _)| self.shuffle_property(&mut state, ix));
                state.columns != self.game.state().columns
            }
            Secret::Choices => self.drop_unseen_records(&mut state),
        };
        is_changed.then(|| self.game.with_state(state))
    }

    /// Each of some seats, with another of them.
    fn shuffled(&self, seats: SeatSet) -> impl Iterator<Item = (SeatId, SeatId)> {
        let mut others: Vec<SeatId> = seats.iter().collect();
        self.dice.clone().shuffle(&mut others);
        seats.iter().zip(others)
    }

    /// Effects on the player are kept, as the player's own unseen properties are: they are no one else's secret.
    fn drop_unseen_records(&self, state: &mut State) -> bool {
        let (sight, me) = (self.game.sight(Eye::Seat(self.me)), Some(self.me));
        state.records.retain(|record| {
            record.by == me || (record.target == me && record.action.is_none()) || sight.sees_record(record)
        });
        state.records.len() != sight.state.records.len()
    }

    /// Each hidden role moves to another seat, with what it has used up and its unseen properties.
    fn shuffle_roles(&self, state: &mut State) -> bool {
        let (old, content) = (self.game.state(), self.game.content());
        let (sight, all) = (self.game.sight(Eye::Seat(self.me)), self.game.sight(Eye::All));
        // A seat that is named after its role has no secret one.
        let hidden = old.present.filter(|seat| sight.role(seat).is_none() && old.seat(seat).copy.is_none());
        for (seat, other) in self.shuffled(hidden) {
            let (held, taken) = (state.seat_mut(seat), old.seat(other));
            (held.role, held.usage) = (taken.role, taken.usage.clone());
            for (ix, _) in content.properties.enumerate().filter(|(_, property)| !property.on_game) {
                // What the player sees of both seats is no secret, even if it came from their roles.
                let is_seen = sight.sees_property(ix, seat) && sight.sees_property(ix, other);
                let value = all.get(ix, if is_seen { seat } else { other });
                if Sight::all(content, state).get(ix, seat) != value {
                    let _ = world::write(content, state, ix, seat, value);
                }
            }
        }
        self.drop_unseen_records(state);
        state.seats != old.seats
    }

    fn shuffle_property(&self, state: &mut State, ix: PropertyIx) {
        let (sight, all) = (self.game.sight(Eye::Seat(self.me)), self.game.sight(Eye::All));
        let property = &all.content.properties[ix];
        // Moving a bound would move what it bounds, which may be public.
        if all.state.columns[usize::from(ix)].written.is_empty() || !property.caps.is_empty() {
            return;
        }
        let hidden = (all.state.present - self.me.into()).filter(|seat| !sight.sees_property(ix, seat));
        let forgets = self.dice.clone().below(3) == 0;
        for (seat, other) in self.shuffled(hidden) {
            let value = if forgets { property.for_role(all.state.seat(seat).role).clone() } else { all.get(ix, other) };
            let _ = world::write(all.content, state, ix, seat, value);
        }
    }
}

impl Seen {
    /// How the player could tell the two apart, and through which action.
    fn difference(&self, other: &Seen) -> Option<(Option<Id>, String)> {
        for (one, two) in [(&self.view, &other.view), (&other.view, &self.view)] {
            let Some(offer) = one.offers.iter().find(|offer| !two.offers.contains(offer)) else { continue };
            let id = offer.action.id;
            let answers =
                |offer: &Offer| join(offer.first.iter().flat_map(|first| &first.answers).map(|answer| &answer.name));
            let how = match two.offers.iter().find(|twin| twin.action.id == id) {
                Some(twin) => format!("the menu of `{id}` goes from [{}] to [{}]", answers(offer), answers(twin)),
                None => format!("`{id}` is offered in one game and not in the other"),
            };
            return Some((Some(id.into()), how));
        }
        if let Some((seat, _)) = self.view.seats.iter().zip(&other.view.seats).find(|(one, two)| one != two) {
            return Some((None, format!("what they see of {} changes", seat.name)));
        }
        if self.view != other.view || self.story != other.story {
            return Some((None, "what they see of the game changes".into()));
        }
        if let Some(((id, one), (_, two))) = self.refusals.iter().zip(&other.refusals).find(|(one, two)| one != two) {
            let [one, two] =
                [one, two].map(|refusal| refusal.as_ref().map_or("accepted".into(), |why| format!("\"{why}\"")));
            return Some((Some(*id), format!("the answer to `{id}` goes from {one} to {two}")));
        }
        // Once an instant action has told the two bots different things, they may well part ways.
        let mut moves = self.bot.iter().zip(&other.bot).take_while(|(one, two)| one.0 == two.0);
        let ((_, one), (_, two)) = moves.find(|(one, two)| one.1 != two.1)?;
        Some((None, format!("their sensible bot goes from `{one}` to `{two}`")))
    }
}
