//! What a player with `thinks` is shown by the passive abilities and reactions of the role that they believe in.

use super::{Hook, Rules, budget::Budget};
use crate::world::{self, Retelling, Sight};
use pack::state::{Cause, CauseKind, PropertyIx, RoleIx, SeatId, State, Value};
use pack::{Id, Result};
use std::rc::Rc;

impl Rules {
    /// The role whose `at_` and `on_` functions a seat lacks, though it believes that it has them.
    #[inline]
    pub fn imagined_role(&self, state: &State, seat: SeatId) -> Option<RoleIx> {
        let (sight, roles) = (Sight::all(&self.content, state), &self.content.roles);
        let believed = self.content.has_beliefs.then(|| sight.believed_role(seat))?;
        (roles[believed].plain != roles[state.seat(seat).role].plain && sight.mistaken().contains(seat))
            .then_some(roles[believed].plain)
    }

    /// That role's reactions with a name, unless the seat's own role has one.
    #[inline]
    pub(super) fn imagined_reactions(&self, state: &State, seat: SeatId, name: Id, arity: usize) -> Vec<&Hook> {
        let Some(believed) = self.imagined_role(state, seat) else { return Vec::new() };
        let of =
            |role| self.content.script_homes(role).filter_map(|home| self.hooks().reaction(name, Some(home), arity));
        let is_replaced = of(self.content.roles[state.seat(seat).role].plain).next().is_some();
        of(believed).filter(|_| !is_replaced).collect()
    }

    /// Runs such a function on a copy of the game. The seat keeps what it is told and learns there. On getting its
    /// role it also keeps what only it can see, such as a target. After that, a function that changes it is left out.
    pub fn imagine(&self, state: &mut Rc<State>, hook: &Hook, cause: Cause, args: &[Value]) -> Result<()> {
        let (content, seat) = (&*self.content, cause.seat);
        let Some(start) = world::as_believed(content, state, Some(seat)).map(Rc::new) else { return Ok(()) };
        let (mut end, budget) = (start.clone(), Budget::clone(&self.host.budget));
        self.perform(&mut end, hook, Some(cause), args).or_else(|error| self.forgive(budget, error))?;

        let value = |state: &State, ix: PropertyIx| Sight::all(content, state).get(ix, seat);
        let own = content.properties.enumerate().filter(|(_, property)| !property.on_game);
        let changed = Vec::from_iter(own.filter(|&(ix, _)| value(&start, ix) != value(&end, ix)));
        let is_new = matches!(cause.kind, CauseKind::Reaction(name) if name == "start" || name == "new-role");
        if world::fate(&start, seat) == world::fate(&end, seat) && (is_new || changed.is_empty()) {
            let (state, retelling) = (State::unshared(state), Retelling { believed: &end, mark: start.log.len() });
            retelling.swap_events(seat, state, |_| false, |_| true);
            retelling.swap_insights(state, |it| it.knower == seat, true);
            state.dice.clone_from(&end.dice);
            for (ix, _) in changed.iter().filter(|(_, it)| it.is_private()) {
                world::store(content, state, *ix, seat, &value(&end, *ix));
            }
        }
        Ok(())
    }
}
