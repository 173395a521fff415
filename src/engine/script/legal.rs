//! Whether a seat can take an action, and with which arguments. Scripts run once per question, not per candidate.

use super::{Hook, Rules};
use crate::deduction::report_value;
use crate::world::{self, Sight};
use pack::state::{ActionIx, Rng, SeatId, SeatSet, State, Value};
use pack::{Action, ArgKind, Category, Id, Quirk, Result, SelectorWord, TeamSize, msg};
use smallvec::SmallVec;
use std::rc::Rc;

/// Why a seat cannot take an action, apart from the phase being wrong.
#[derive(Clone, Copy, Debug)]
pub enum Obstacle<'a> {
    /// The seat does not fit this word of `who`.
    Who(&'a SelectorWord),
    Round,
    NoUses,
    /// The action is available again in this round.
    Cooldown(i64),
    When,
}

/// The legal values of one argument.
#[derive(Clone, Debug, PartialEq)]
pub enum Options {
    Seats(SeatSet),
    /// Exactly `size` of these seats.
    Team {
        among: SeatSet,
        size: usize,
    },
    Numbers(Vec<i64>),
    Ids(Vec<Id>),
    Text {
        most_chars: usize,
    },
    /// The seat's real results. Made-up ones are legal too, if [`Sight::report`] accepts them.
    Reports(Vec<Value>),
}

impl Options {
    /// Whether any value is legal. A text or a report always is, even with none listed.
    pub fn has_any(&self) -> bool {
        matches!(self, Options::Text { .. } | Options::Reports(_)) || self.len() > 0
    }

    /// How many there are to pick from. A text is not picked, and a team is picked from its seats.
    pub fn len(&self) -> usize {
        match self {
            Options::Seats(seats) => seats.len(),
            Options::Team { among, size } => Some(among.len()).filter(|seats| seats >= size).unwrap_or(0),
            Options::Numbers(numbers) => numbers.len(),
            Options::Ids(ids) => ids.len(),
            Options::Reports(reports) => reports.len(),
            Options::Text { .. } => 0,
        }
    }

    /// A legal value at random, unless there is none or it is a text.
    pub fn draw(&self, dice: &mut Rng) -> Option<Value> {
        let Options::Team { among, size } = *self else { return self.nth(dice.below(self.len())) };
        let mut seats: Vec<SeatId> = among.iter().collect();
        dice.shuffle(&mut seats);
        seats.get(..size).map(|team| Value::Seats(team.iter().copied().collect()))
    }

    /// Every legal value, or for a team one at random.
    pub fn examples(&self, dice: &mut Rng) -> Vec<Value> {
        if let Options::Team { .. } = self { Vec::from_iter(self.draw(dice)) } else { self.values() }
    }

    pub fn nth(&self, at: usize) -> Option<Value> {
        match self {
            Options::Seats(seats) => seats.iter().nth(at).map(Value::Seat),
            Options::Ids(ids) => ids.get(at).map(|&id| id.into()),
            Options::Numbers(numbers) => numbers.get(at).copied().map(Value::Int),
            Options::Reports(reports) => reports.get(at).cloned(),
            Options::Text { .. } | Options::Team { .. } => None,
        }
    }

    pub fn values(&self) -> Vec<Value> {
        self.to_value().items()
    }

    pub fn allows(&self, value: &Value) -> bool {
        match (self, value) {
            (Options::Seats(seats), Value::Seat(seat)) => seats.contains(*seat),
            (Options::Team { among, size }, Value::Seats(team)) => team.len() == *size && (*team - *among).is_empty(),
            (Options::Numbers(numbers), Value::Int(number)) => numbers.contains(number),
            (Options::Ids(ids), Value::Text(id)) => ids.iter().any(|known| known == id.as_str()),
            (Options::Text { most_chars }, Value::Text(text)) => text.chars().count() <= *most_chars,
            _ => false,
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Options::Seats(seats) | Options::Team { among: seats, .. } => Value::Seats(*seats),
            Options::Numbers(numbers) => Value::List(numbers.iter().copied().map(Value::Int).collect()),
            Options::Ids(ids) => Value::List(ids.iter().map(|&id| id.into()).collect()),
            Options::Reports(reports) => Value::List(reports[..].into()),
            Options::Text { .. } => Value::Nothing,
        }
    }
}

impl Rules {
    /// The state on which a seat's menu for an action is worked out, if that is not the true one.
    #[inline]
    pub fn menu_state(&self, state: &State, seat: SeatId, action: &Action) -> Option<Rc<State>> {
        let is_chosen = self.content.has_beliefs && !action.automatic && !action.is_ruling;
        is_chosen.then(|| world::as_believed(&self.content, state, Some(seat)).map(Rc::new)).flatten()
    }

    pub fn obstacle(&self, state: &Rc<State>, seat: SeatId, ix: ActionIx) -> Result<Option<Obstacle<'_>>> {
        let action = &self.content.actions[ix];
        // A line names an action by its id, so of several with one id only the one that it means can be chosen.
        let may_have_namesakes = state.seat(seat).actions.is_some() && !action.automatic;
        if may_have_namesakes && self.action_of(state, seat, &action.label.id).is_some_and(|meant| meant != ix) {
            return Ok(Some(Obstacle::When));
        }
        let believed = self.menu_state(state, seat, action);
        let state = believed.as_ref().unwrap_or(state);
        let sight = Sight::all(&self.content, state);
        let alone = state.present & seat.into();
        if let Some(word) =
            action.who.words.iter().find(|word| sight.narrow_by_word(word, Some(seat), alone).is_empty())
        {
            return Ok(Some(Obstacle::Who(word)));
        }
        if let Some(limit) = self.limit(state, seat, ix) {
            return Ok(Some(limit));
        }
        let Some(when) = &self.hooks().action(ix).when else { return Ok(None) };
        let found = match self.query(state, when, &[Value::Seat(seat)])? {
            Value::Bool(allowed) => return Ok((!allowed).then_some(Obstacle::When)),
            other => other.type_text(),
        };
        let problem = msg!(
            "a `when` function must give true or false, and this gave {found}",
            "una función `when` debe dar true o false, y esta dio {found}",
            found = found
        );
        Err(self.error_in(when, problem))
    }

    /// The legal values of the argument after `earlier`, or none if the action has no more.
    pub fn options(&self, state: &Rc<State>, seat: SeatId, ix: ActionIx, earlier: &[Value]) -> Result<Option<Options>> {
        let action = &self.content.actions[ix];
        let Some(arg) = action.args.get(earlier.len()) else { return Ok(None) };
        let (believed, truth) = (self.menu_state(state, seat, action), Sight::all(&self.content, state));
        let state = believed.as_ref().unwrap_or(state);
        let seats = |selector| {
            let taken =
                earlier.iter().filter(|_| action.distinct).fold(SeatSet::EMPTY, |all, value| all | value.seats());
            Sight { state, eye: truth.eye_for(seat, ix, selector), ..truth }.select(selector, Some(seat)) - taken
        };
        let mut options = match &arg.kind {
            ArgKind::Seat(selector) => Options::Seats(seats(selector)),
            ArgKind::Team(selector, TeamSize::Fixed(size)) => Options::Team { among: seats(selector), size: *size },
            ArgKind::Team(selector, TeamSize::Function(_)) => {
                Options::Team { among: seats(selector), size: self.team_size(state, seat, ix, earlier.len())? }
            }
            ArgKind::Number(range) => Options::Numbers(range.clone().collect()),
            // A claim may name the modifiers that a player can know of.
            ArgKind::Entry(Category::Role) if action.testify.is_some() => {
                Options::Ids(self.content.cards().map(|(_, role)| role.label.id).collect())
            }
            ArgKind::OneOf(words) => Options::Ids(words.clone()),
            ArgKind::Entry(category) => {
                Options::Ids(self.content.catalog.labels(*category).map(|label| label.id).collect())
            }
            ArgKind::Text { most_chars } => Options::Text { most_chars: *most_chars },
            ArgKind::Report
                if self.content.evidence.results.iter().all(|it| self.latest_round(state, seat, it) == 0) =>
            {
                Options::Ids(Vec::new())
            }
            ArgKind::Report => {
                Options::Reports(self.results_of(state, seat).iter().rev().map(|it| report_value(it)).collect())
            }
        };
        if let Some(hook) = &self.hooks().action(ix).options[earlier.len()] {
            self.narrow_options(state, seat, hook, earlier, &mut options)?;
        }
        // A team that must be picked is as large as the table allows, with someone left for each seat to be picked after it.
        let is_a_pick = |arg: &&pack::Arg| action.distinct && !arg.optional && arg.selector().is_some();
        if let Options::Team { among, size } = &mut options
            && action.is_required
            && !self.content.keeps(Quirk::RigidTeams)
        {
            let room = among.len().saturating_sub(action.args[earlier.len() + 1..].iter().filter(is_a_pick).count());
            *size = if room == 0 { among.len() + 1 } else { room.min(*size) };
        }
        Ok(Some(options))
    }

    fn narrow_options(
        &self,
        state: &Rc<State>,
        seat: SeatId,
        hook: &Hook,
        earlier: &[Value],
        options: &mut Options,
    ) -> Result<()> {
        let args: SmallVec<[Value; 3]> = [Value::Seat(seat)].into_iter().chain(earlier.iter().cloned()).collect();
        match (options, self.query(state, hook, &args)?) {
            (
                Options::Seats(seats) | Options::Team { among: seats, .. },
                allowed @ (Value::Seats(_) | Value::Seat(_) | Value::List(_)),
            ) => *seats = *seats & allowed.seats(),
            (Options::Ids(ids), Value::List(allowed)) => {
                ids.retain(|id| allowed.iter().any(|item| item.as_str() == Some(id)))
            }
            (Options::Numbers(numbers), Value::Int(most)) => numbers.retain(|number| *number <= most),
            (Options::Numbers(numbers), Value::List(allowed)) => {
                numbers.retain(|it| allowed.contains(&Value::Int(*it)))
            }
            (_, other) => {
                let problem = msg!(
                    "an `options` function must give seats or an array of ids (for a number, the highest or an array), \
                     and this gave {found}",
                    "una función `options` debe dar asientos o una lista de ids (para un número, el mayor o una \
                     lista), y esta dio {found}",
                    found = other.type_text()
                );
                return Err(self.error_in(hook, problem));
            }
        }
        Ok(())
    }

    /// The seats that a menu lists before the others, for the argument after `earlier`.
    pub fn listed_first(&self, state: &Rc<State>, seat: SeatId, ix: ActionIx, earlier: &[Value]) -> Result<SeatSet> {
        let Some(Some(hook)) = self.hooks().action(ix).firsts.get(earlier.len()) else { return Ok(SeatSet::EMPTY) };
        let believed = self.menu_state(state, seat, &self.content.actions[ix]);
        self.query(believed.as_ref().unwrap_or(state), hook, &[&[Value::Seat(seat)], earlier].concat())
            .map(|first| first.seats())
    }

    fn team_size(&self, state: &Rc<State>, seat: SeatId, action: ActionIx, arg: usize) -> Result<usize> {
        let Some(hook) = &self.hooks().action(action).sizes[arg] else { return Ok(1) };
        let size = self.query(state, hook, &[Value::Seat(seat)])?.as_int().and_then(|it| usize::try_from(it).ok());
        size.filter(|size| *size > 0).ok_or_else(|| {
            self.error_in(
                hook,
                msg!(
                    "a `size` function must give a number from 1 up",
                    "una función `size` debe dar un número de 1 en adelante"
                ),
            )
        })
    }
}
