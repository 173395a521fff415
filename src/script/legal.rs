//! Whether a seat can take an action, and with which arguments. Scripts run once per question, not per candidate.

use super::Rules;
use crate::base::{Id, Result};
use crate::pack::{ArgKind, SelectorWord};
use crate::state::{ActionIx, SeatId, SeatSet, State, Value};
use crate::world::{self, Sight};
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

    /// How many there are to pick from. A text is not picked.
    pub fn len(&self) -> usize {
        match self {
            Options::Seats(seats) => seats.len(),
            Options::Ids(ids) => ids.len(),
            Options::Reports(reports) => reports.len(),
            Options::Text { .. } => 0,
        }
    }

    pub fn nth(&self, at: usize) -> Option<Value> {
        match self {
            Options::Seats(seats) => seats.iter().nth(at).map(Value::Seat),
            Options::Ids(ids) => ids.get(at).map(|&id| id.into()),
            Options::Reports(reports) => reports.get(at).cloned(),
            Options::Text { .. } => None,
        }
    }

    pub fn values(&self) -> Vec<Value> {
        self.to_value().items()
    }

    pub fn allows(&self, value: &Value) -> bool {
        match (self, value) {
            (Options::Seats(seats), Value::Seat(seat)) => seats.contains(*seat),
            (Options::Ids(ids), Value::Text(id)) => ids.iter().any(|known| known == id.as_str()),
            (Options::Text { most_chars }, Value::Text(text)) => text.chars().count() <= *most_chars,
            _ => false,
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Options::Seats(seats) => Value::Seats(*seats),
            Options::Ids(ids) => Value::List(ids.iter().map(|&id| id.into()).collect()),
            Options::Reports(reports) => Value::List(reports[..].into()),
            Options::Text { .. } => Value::Nothing,
        }
    }
}

impl Rules {
    /// How many more times a seat can run an action, if that is limited.
    pub fn uses_left(&self, state: &State, seat: SeatId, action: ActionIx) -> Option<i64> {
        let action = &self.content.actions[action];
        if state.seat(seat).usage.is_empty() {
            return action.uses;
        }
        let usage = state.seat(seat).usage(action.label.id);
        usage.granted.or(action.uses).map(|uses| uses.saturating_sub(usage.spent).max(0))
    }

    pub fn obstacle(&self, state: &Rc<State>, seat: SeatId, ix: ActionIx) -> Result<Option<Obstacle<'_>>> {
        let action = &self.content.actions[ix];
        let sight = Sight::all(&self.content, state);
        let alone = state.present & seat.into();
        if let Some(word) =
            action.who.words.iter().find(|word| sight.narrow_by_word(word, Some(seat), alone).is_empty())
        {
            return Ok(Some(Obstacle::Who(word)));
        }
        if !action.rounds.contains(&state.round) {
            return Ok(Some(Obstacle::Round));
        }
        if self.uses_left(state, seat, ix) == Some(0) {
            return Ok(Some(Obstacle::NoUses));
        }
        let returns = || Some(state.seat(seat).usage(action.label.id).last_round?.saturating_add(action.cooldown));
        if action.cooldown > 0
            && let Some(round) = returns().filter(|&round| round > state.round)
        {
            return Ok(Some(Obstacle::Cooldown(round)));
        }
        let Some(when) = &self.hooks().action(ix).when else { return Ok(None) };
        match self.query(state, when, &[Value::Seat(seat)])? {
            Value::Bool(allowed) => Ok((!allowed).then_some(Obstacle::When)),
            other => Err(self.error_in(
                when,
                &format!("a `when` function must give true or false, and this gave {}", other.type_name()),
            )),
        }
    }

    /// The legal values of the argument after `earlier`, or none if the action has no more.
    pub fn options(&self, state: &Rc<State>, seat: SeatId, ix: ActionIx, earlier: &[Value]) -> Result<Option<Options>> {
        let action = &self.content.actions[ix];
        let Some(arg) = action.args.get(earlier.len()) else { return Ok(None) };
        let mut options = match &arg.kind {
            ArgKind::Seat(selector) => {
                let taken = earlier.iter().filter_map(Value::as_seat).filter(|_| action.distinct).collect();
                Options::Seats(Sight::all(&self.content, state).select(selector, Some(seat)) - taken)
            }
            ArgKind::OneOf(words) => Options::Ids(words.clone()),
            ArgKind::Entry(category) => {
                Options::Ids(self.content.catalog.labels(*category).map(|label| label.id).collect())
            }
            ArgKind::Text { most_chars } => Options::Text { most_chars: *most_chars },
            ArgKind::Report => {
                Options::Reports(self.results_of(state, seat).iter().rev().map(|it| world::report_value(it)).collect())
            }
        };
        let Some(hook) = &self.hooks().action(ix).options[earlier.len()] else { return Ok(Some(options)) };
        let args: SmallVec<[Value; 3]> = [Value::Seat(seat)].into_iter().chain(earlier.iter().cloned()).collect();
        match (&mut options, self.query(state, hook, &args)?) {
            (Options::Seats(seats), allowed @ (Value::Seats(_) | Value::Seat(_) | Value::List(_))) => {
                *seats = *seats & allowed.seats()
            }
            (Options::Ids(ids), Value::List(allowed)) => {
                ids.retain(|id| allowed.iter().any(|item| item.as_str() == Some(id)))
            }
            (_, other) => {
                return Err(self.error_in(
                    hook,
                    &format!(
                        "an `options` function must give seats or an array of ids, and this gave {}",
                        other.type_name()
                    ),
                ));
            }
        }
        Ok(Some(options))
    }
}
