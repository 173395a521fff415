//! Twins of a game: positions that differ from it only in what one player cannot know.

use super::{belief, inputs::Variety};
use engine::game::Game;
use engine::script::Mentions;
use engine::world::{self, Eye, GAME, Sight};
use pack::state::{Log, LogEntry, PropertyIx, Rng, SeatId, SeatSet, State, Value};
use pack::{Content, Labelled, Text, Type, msg};

/// A kind of secret that is changed to make a twin.
#[derive(Clone, Copy, PartialEq)]
pub enum Secret {
    /// Who has which hidden role.
    Roles,
    /// Whether the player's role is the one that they think it is.
    OwnRole,
    /// Which seat has which value of a property. With none, of every property.
    Property(Option<PropertyIx>),
    /// Standing choices, and effects on others.
    Choices,
    /// The value of a property, on these seats or on the game.
    Value(PropertyIx, Holder),
    /// Which roles the list's open slots gave.
    Deal,
    EffectsOnMe,
    /// How much others have used their actions.
    Uses,
    /// What others were told.
    Events,
    /// Whom a secret phase was opened for.
    Called,
    /// Which roles the spare cards are.
    Spare,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Me,
    Others,
    Game,
}

impl Secret {
    /// What changed, and what to do if it shows.
    pub fn describe(self, content: &Content) -> (Text, Text) {
        let use_a_property =
            msg!("If they may know, use a property that they see", "Si puede saberlo, usa una propiedad que vea");
        match self {
            Secret::Property(Some(ix)) => Secret::Value(ix, Holder::Others).describe(content),
            Secret::Value(ix, holder) => {
                let id = content.properties[ix].id();
                let what = match holder {
                    Holder::Me => {
                        msg!("values of their own unseen `{id}`", "los valores de su propia `{id}`, que no ve")
                    }
                    Holder::Others => msg!("other players' `{id}`", "los valores de `{id}` de los demás"),
                    Holder::Game => {
                        msg!("values of the game's unseen `{id}`", "los valores ocultos de `{id}` en la partida")
                    }
                };
                (
                    what,
                    msg!(
                        "If they may know it, say so in the `seen-by` of [property.{id}]",
                        "Si puede saberlo, dilo en el `seen-by` de [property.{id}]"
                    ),
                )
            }
            Secret::Roles | Secret::Deal => (
                msg!("other players' hidden roles", "los roles ocultos de los demás"),
                msg!(
                    "Selectors can use `shown:` for what is public",
                    "Un selector puede usar `shown:` para lo que es público"
                ),
            ),
            Secret::OwnRole => (
                msg!("the parts of their own role that they do not know", "las partes de su propio rol que no conoce"),
                msg!("Their menus must not read those", "Sus menús no deben leerlas"),
            ),
            Secret::Property(None) => (
                msg!("other players' unseen properties", "las propiedades ocultas de los demás"),
                msg!("See their `seen-by`", "Revisa su `seen-by`"),
            ),
            Secret::Choices => (
                msg!("unseen choices or effects", "elecciones o efectos ocultos"),
                msg!("See the `seen-by` of those actions", "Revisa el `seen-by` de esas acciones"),
            ),
            Secret::EffectsOnMe => {
                (msg!("the effects pending on them", "los efectos que tiene pendientes"), use_a_property)
            }
            Secret::Uses => (msg!("other players' uses", "los usos de los demás"), use_a_property),
            Secret::Events => (
                msg!("the events that others were told", "los sucesos que se contaron a otros"),
                msg!("A menu can use `me.told`", "Un menú puede usar `me.told`"),
            ),
            Secret::Spare => (
                msg!("the spare cards", "las cartas sobrantes"),
                msg!(
                    "If they may know one, call `learn_spare_card`",
                    "Si puede conocer alguna, llama a `learn_spare_card`"
                ),
            ),
            Secret::Called => (
                msg!("the seats called in a secret phase", "los asientos llamados en una fase secreta"),
                msg!("If they may know, the phase is not `secret`", "Si puede saberlo, la fase no es `secret`"),
            ),
        }
    }
}

pub struct Twins<'a> {
    pub game: &'a Game,
    pub me: SeatId,
    /// Decides how secrets are changed. Each change uses a copy, so that it can be repeated for a single property.
    pub dice: Rng,
}

impl Twins<'_> {
    /// The games with a secret changed. `mentions` suggests values to try.
    pub fn of(&self, secret: Secret, mentions: &Mentions) -> Vec<Game> {
        let (content, old) = (self.game.content(), self.game.state());
        let twin = |change: &dyn Fn(&mut State) -> bool| {
            let mut state = State::clone(old);
            change(&mut state).then(|| self.game.with_state(state))
        };
        let twins = match secret {
            Secret::Roles => vec![twin(&|state| self.shuffle_roles(state))],
            Secret::OwnRole => vec![twin(&|state| {
                belief::make_true(content, state, self.me);
                state.seats != old.seats && state.winners.is_none()
            })],
            Secret::Property(only) => vec![twin(&|state| {
                let properties = content.properties.enumerate();
                let chosen =
                    properties.filter(|(ix, property)| !property.on_game && only.is_none_or(|only| only == *ix));
                chosen.for_each(|(ix, _)| self.shuffle_property(state, ix));
                state.columns != old.columns
            })],
            Secret::Choices => vec![twin(&|state| self.drop_unseen_records(state))],
            Secret::Value(ix, holder) => {
                let (seats, values) = self.other_values(ix, holder, mentions);
                let write = |state: &mut State, value: &Value| {
                    seats.iter().all(|seat| world::write(content, state, ix, seat, value.clone()).is_ok())
                };
                values.iter().map(|value| twin(&|state| write(state, value))).collect()
            }
            Secret::Deal => vec![twin(&|state| self.deal_again(state))],
            Secret::EffectsOnMe => vec![twin(&|state| {
                let me = Some(self.me);
                state
                    .records
                    .retain(|it| it.action.is_some() || it.target != me || it.by == me || world::is_public_effect(it));
                state.records.len() != old.records.len()
            })],
            Secret::Uses => [false, true].map(|spent| twin(&|state| self.set_uses(state, spent))).into(),
            Secret::Events => vec![twin(&|state| self.drop_unheard_events(state))],
            Secret::Spare => {
                let swaps = self
                    .hidden_spare()
                    .into_iter()
                    .flat_map(|at| self.hidden_roles().iter().map(move |seat| (at, seat)));
                let swap = |state: &mut State, at: usize, seat| {
                    (state.spare[at], state.seat_mut(seat).role) = (old.seat(seat).role, old.spare[at]);
                    state.spare != old.spare
                };
                swaps.map(|(at, seat)| twin(&|state| swap(state, at, seat))).collect()
            }
            Secret::Called => vec![twin(&|state| {
                let called = old.frame().called.filter(|&seat| seat != self.me && self.game.phase().secret);
                state.frame_mut().called = (old.present - self.me.into() - called.into()).first();
                called.is_some()
            })],
        };
        twins.into_iter().flatten().collect()
    }

    fn sight(&self) -> Sight<'_> {
        self.game.sight(Eye::Seat(self.me))
    }

    /// Pairs each of the seats with one of them, by a random permutation.
    fn shuffled(&self, seats: SeatSet) -> impl Iterator<Item = (SeatId, SeatId)> {
        let mut others: Vec<SeatId> = seats.iter().collect();
        self.dice.clone().shuffle(&mut others);
        seats.iter().zip(others)
    }

    /// The seats whose role the player does not know. A seat that is named after its role is not among them.
    fn hidden_roles(&self) -> SeatSet {
        let state = self.game.state();
        let is_unknown = |seat| self.sight().role(seat).is_none() && self.sight().learnt(seat).next().is_none();
        state.present.filter(|seat| is_unknown(seat) && state.seat(seat).copy.is_none())
    }

    /// The places of the spare cards that the player has not learnt.
    fn hidden_spare(&self) -> Vec<usize> {
        let state = self.game.state();
        let is_learnt = |at: &usize| {
            state.insights.iter().any(|it| (it.knower, it.about.index()) == (self.me, state.seats.len() + at))
        };
        (0..state.spare.len()).filter(|at| !is_learnt(at)).collect()
    }

    /// Drops the acts and effects that the player cannot see. Effects on the player are kept: they are no one else's
    /// secret.
    fn drop_unseen_records(&self, state: &mut State) -> bool {
        let (sight, me) = (self.sight(), Some(self.me));
        state.records.retain(|record| {
            let is_mine = record.by == me || (record.target == me && record.action.is_none());
            is_mine || world::is_public_effect(record) || sight.sees_record(record)
        });
        state.records.len() != sight.state.records.len()
    }

    /// Each hidden role moves to another seat, with what it has used up and its unseen properties.
    fn shuffle_roles(&self, state: &mut State) -> bool {
        let (old, content) = (self.game.state(), self.game.content());
        let (sight, all) = (self.sight(), self.game.sight(Eye::All));
        for (seat, other) in self.shuffled(self.hidden_roles()) {
            let (held, taken) = (state.seat_mut(seat), old.seat(other));
            (held.role, held.side) = (taken.role, taken.side);
            (held.actions, held.usage) = (taken.actions.clone(), taken.usage.clone());
            for (ix, _) in content.properties.enumerate().filter(|(_, property)| !property.on_game) {
                // What the player sees of both seats is no secret, even if it came from their roles.
                let is_seen = sight.sees_property(ix, seat) && sight.sees_property(ix, other);
                let value = all.get(ix, if is_seen { seat } else { other });
                if Sight::all(content, state).get(ix, seat) != value {
                    let _ = world::write(content, state, ix, seat, value);
                }
            }
        }
        let (places, mut others) = (self.hidden_spare(), self.hidden_spare());
        self.dice.clone().shuffle(&mut others);
        places.into_iter().zip(others).for_each(|(at, other)| state.spare[at] = old.spare[other]);
        self.drop_unseen_records(state);
        state.seats != old.seats
    }

    fn shuffle_property(&self, state: &mut State, ix: PropertyIx) {
        let all = self.game.sight(Eye::All);
        let property = &all.content.properties[ix];
        // Skip a property that caps another, since changing it would change the other, which may be public.
        if all.state.columns[usize::from(ix)].written.is_empty() || !property.caps.is_empty() {
            return;
        }
        let hidden = (all.state.present - self.me.into()).filter(|seat| !self.sight().sees_property(ix, seat));
        let forgets = self.dice.clone().below(3) == 0;
        for (seat, other) in self.shuffled(hidden) {
            let value = if forgets { property.for_role(all.state.seat(seat).role).clone() } else { all.get(ix, other) };
            let _ = world::write(all.content, state, ix, seat, value);
        }
    }

    /// The seats where the player cannot see a property, and what else it might hold there.
    fn other_values(&self, ix: PropertyIx, holder: Holder, mentions: &Mentions) -> (SeatSet, Vec<Value>) {
        let all = self.game.sight(Eye::All);
        let property = &all.content.properties[ix];
        let seats = match holder {
            Holder::Me => self.me.into(),
            Holder::Others => all.state.present - self.me.into(),
            Holder::Game => SeatSet::from(GAME),
        };
        let seats = seats.filter(|seat| !self.sight().sees_property(ix, seat));
        // A property that was never written has its default, which anyone can read in the pack, so it is no secret. The
        // exception is a flag that no role sets, which exists to be written.
        let is_flag = property.ty == Type::Bool && property.by_role.is_empty();
        let can_vary = is_flag || !all.state.columns[usize::from(ix)].written.is_empty();
        let Some(first) = seats.first().filter(|_| can_vary && property.caps.is_empty()) else {
            return (seats, Vec::new());
        };
        let mut values = Variety { sight: all, me: self.me, mentions }.others(&property.ty, &all.get(ix, first));
        values.push(property.for_role(all.state.seat(first).role).clone());
        (seats, values)
    }

    /// Gives each hidden seat another role from the narrowest slot that could have dealt its own.
    fn deal_again(&self, state: &mut State) -> bool {
        let (content, mut dice) = (self.game.content(), self.dice.clone());
        for seat in self.hidden_roles() {
            let role = state.seat(seat).role;
            let slots = self.game.deal().slots.iter().filter(|slot| slot.roles.contains(&role));
            let Some(slot) = slots.min_by_key(|slot| slot.roles.len()) else { continue };
            state.seat_mut(seat).role = slot.roles[dice.below(slot.roles.len())];
            if (Sight { content, state, eye: Eye::Seat(self.me) }).knows_role(seat) {
                state.seat_mut(seat).role = role;
            }
        }
        state.seats != self.game.state().seats
    }

    /// Makes the actions of others unused, or used up, where the player does not see them chosen.
    fn set_uses(&self, state: &mut State, is_spent: bool) -> bool {
        let (content, all, round) = (self.game.content(), self.game.sight(Eye::All), state.round);
        for seat in state.present - self.me.into() {
            let actions = self.game.actions_of(seat).iter().map(|&ix| (ix, &content.actions[ix]));
            for (ix, action) in actions.filter(|(_, action)| !all.fits(&action.seen_by, Some(seat), self.me)) {
                state.seat_mut(seat).change_usage(ix, |usage| {
                    usage.spent = usage.granted.or(action.uses).filter(|_| is_spent).unwrap_or(0);
                    usage.last_round = is_spent.then_some(round);
                });
            }
        }
        true
    }

    fn drop_unheard_events(&self, state: &mut State) -> bool {
        let (old, sight) = (&self.game.state().log, self.sight());
        let is_heard = |entry: &&LogEntry| !matches!(entry, LogEntry::Event(event) if !sight.hears(&event.audience));
        state.log = Log::default();
        old.since(0).into_iter().filter(is_heard).for_each(|entry| state.log.push(entry.clone()));
        state.log.len() != old.len()
    }
}
