//! The moves that are no player's action: cheats, house rules, and people leaving or being renamed.

use super::{Game, check_name};
use crate::script::Rules;
use crate::world::{self, Attribute, GAME};
use pack::state::{PhaseIx, Reaction, SeatId, Value};
use pack::{Category, Error, Id, Labelled, Result, msg, spelling};
use std::rc::Rc;

/// Where one of a phase's steps should stand.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub phase: Id,
    pub step: Id,
    pub is_after: bool,
    pub other: Id,
}

impl Placement {
    /// The phase, and its steps with this one moved.
    pub fn apply(&self, rules: &Rules, orders: &[(Id, Rc<[Id]>)]) -> Result<(PhaseIx, Vec<Id>)> {
        let phase = rules.content.phases.find(Category::Phase, &self.phase)?;
        let mut steps = step_ids(rules, orders, phase);
        let find = |steps: &[Id], id: Id| {
            steps.iter().position(|step| *step == id).ok_or_else(|| {
                let missing = msg!(
                    "`{}` has no other step called `{id}`.",
                    "`{}` no tiene otro paso llamado `{id}`.",
                    self.phase
                );
                Error::input(missing.then(spelling::hint(&id, steps.iter().map(Id::as_str))))
            })
        };
        steps.remove(find(&steps, self.step)?);
        steps.insert(find(&steps, self.other)? + usize::from(self.is_after), self.step);
        Ok((phase, steps))
    }
}

/// A phase's steps in the order that a game has them.
pub fn step_ids(rules: &Rules, orders: &[(Id, Rc<[Id]>)], phase: PhaseIx) -> Vec<Id> {
    let hooks = rules.hooks();
    let listed: Vec<Id> = hooks.phase(phase).steps.iter().map(|&step| hooks.steps[step].id).collect();
    let moved = orders.iter().find(|(id, _)| *id == rules.content.phases[phase].id()).map(|(_, steps)| steps);
    let moved: Vec<Id> =
        moved.into_iter().flat_map(|steps| steps.iter().copied()).filter(|step| listed.contains(step)).collect();
    // If a reload has added a step, its place in the changed order is unknown, so the pack's order is used.
    if moved.len() == listed.len() { moved } else { listed }
}

/// Sets an entry of a short list of pairs.
pub(crate) fn set_pair<T>(pairs: &mut Vec<(Id, T)>, key: Id, value: T) {
    pairs.retain(|(id, _)| *id != key);
    pairs.push((key, value));
}

impl Game {
    /// Makes a `put`, and gives whether the phase still waits. If not, no step is run: discard the game.
    pub fn try_put(&mut self, seat: Option<SeatId>, attribute: &Attribute, value: &Value) -> Result<bool> {
        self.require_playing()?;
        self.rules.begin_move();
        self.put(seat, attribute, value)?;
        self.drop_stale_choices();
        Ok(!self.is_over() && self.state.frame().interrupts.is_empty() && !self.is_wait_over()?)
    }

    pub(crate) fn put(&mut self, seat: Option<SeatId>, attribute: &Attribute, value: &Value) -> Result<()> {
        let rules = self.rules.clone();
        let (content, state) = (&rules.content, self.state_mut());
        let at = seat.unwrap_or(GAME);
        let mut reaction = None;
        match attribute {
            Attribute::Property(property) => {
                world::write(content, state, *property, at, value.clone()).map_err(Error::input)?
            }
            Attribute::Count(property, key) => {
                world::write_count(content, state, *property, at, key.clone(), value.as_int().unwrap_or(0))
                    .map_err(Error::input)?;
            }
            Attribute::ShownRole => {
                state.seat_mut(at).shown = world::shown(content, state.seat(at), value).map_err(Error::input)?
            }
            Attribute::Role => {
                state.seat_mut(at).side = None;
                world::change_role(content, state, at, content.find_role(value.as_str().unwrap_or_default())?);
                reaction = Some("new-role");
            }
            Attribute::Alive => {
                reaction = (state.living.contains(at) && !value.is_truthy()).then_some("death");
                state.living.set(at, value.is_truthy());
            }
            Attribute::Side => world::change_side(
                content,
                state,
                at,
                content.sides.find(Category::Side, value.as_str().unwrap_or_default())?,
            ),
            Attribute::Tag(_) => {
                return Err(Error::input(msg!(
                    "this follows the role: use `put WHO role ROLE`.",
                    "esto depende del rol: usa `put QUIÉN role ROL`."
                )));
            }
        }
        state.needs_recheck = state.needs_recheck | seat.map_or(state.present, Into::into);
        state.reactions.extend(reaction.map(|name| Reaction { name: name.into(), seat: at, args: Vec::new() }));
        if seat.is_some() {
            self.trigger("put".into(), at)?;
        }
        Ok(())
    }

    pub(crate) fn set_option(&mut self, option: Id, value: &Value) -> Result<()> {
        set_pair(Rc::make_mut(&mut self.state_mut().options), option, value.clone());
        self.settle()
    }

    pub(crate) fn leave(&mut self, seat: SeatId) -> Result<()> {
        let name = Id::from("leave");
        if !self.rules.hooks().has_reaction(name) {
            return Err(Error::refused(msg!(
                "these rules do not say what happens when someone leaves: they have no `on_leave`.",
                "estas reglas no dicen qué pasa cuando alguien se va: no tienen `on_leave`.",
            )));
        }
        self.trigger(name, seat)?;
        self.settle()
    }

    pub(crate) fn rename(&mut self, seat: SeatId, name: &str) -> Result<()> {
        let others = self.state.seats.iter().enumerate().filter(|(at, _)| *at != seat.index());
        let name = check_name(name, others.map(|(_, other)| other.name.as_str()))?;
        let renamed = self.state_mut().seat_mut(seat);
        (renamed.name, renamed.copy) = (name.into(), None);
        Ok(())
    }

    pub(crate) fn reorder(&mut self, placement: &Placement) -> Result<()> {
        let (phase, steps) = placement.apply(&self.rules, &self.state.orders)?;
        let before = step_ids(&self.rules, &self.state.orders, phase);
        if self
            .state
            .frames
            .iter()
            .any(|frame| frame.phase == phase && steps[..frame.steps_run] != before[..frame.steps_run])
        {
            return Err(Error::refused(msg!(
                "that would move a step past one that has already run in this phase. Use `undo` first.",
                "eso cruzaría un paso con otro que ya se ejecutó en esta fase. Usa antes `undo`.",
            )));
        }
        let id = self.content().phases[phase].id();
        set_pair(&mut self.state_mut().orders, id, steps.into());
        Ok(())
    }
}

#[cfg(test)]
mod tests;
