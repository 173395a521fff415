//! One call from a script to the API, and what it may read and change.

use super::budget::Limit;
use super::host::{Access, Host};
use super::index::InnerLink;
use super::standard::{self, Mutation};
use super::{Rules, convert::Val, counts::Counts};
use crate::deduction::Occasion;
use crate::world::{Eye, Sight};
use pack::state::{Change, Note, PropertyIx, SeatId, State, Str, Value};
use pack::{Content, Problem, Type, limits, problem};
use rhai::{Dynamic, Position};
use std::rc::Rc;

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub host: &'a Host,
    pub position: Position,
    pub level: usize,
}

pub type ApiResult<T> = Result<T, Problem>;

#[cold]
fn no_game() -> Problem {
    problem!(
        "no game is running while a pack loads, so only content can be read here",
        "mientras se carga un paquete no hay partida, así que aquí solo se puede leer el contenido"
    )
}

impl Call<'_> {
    pub fn content(&self) -> &Content {
        &self.host.content
    }

    /// Reads the game as the running script may see it.
    #[inline(always)]
    pub fn see<T>(&self, read: impl FnOnce(Sight) -> T) -> ApiResult<T> {
        let state = self.host.state.borrow();
        if state.frames.is_empty() {
            return Err(no_game());
        }
        let eye = if let Access::Bot(seat) = self.host.access.get() { Eye::Seat(seat) } else { Eye::All };
        Ok(read(Sight { content: self.content(), state: &state, eye }))
    }

    #[inline]
    pub fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> ApiResult<T> {
        match self.host.access.get() {
            Access::Change => Ok(change(State::unshared(&mut self.host.state.borrow_mut()))),
            Access::Read => Err(problem!(
                "this function only answers a question, so it cannot change the game or roll dice",
                "esta función solo responde a una pregunta, así que no puede cambiar la partida ni tirar dados"
            )),
            Access::Bot(_) => Err(problem!(
                "a bot only decides, so it cannot change the game",
                "un bot solo decide, así que no puede cambiar la partida"
            )),
        }
    }

    /// Counts a change to the game against the limit on its memory. `bytes` is the weight of the values in it.
    #[inline]
    pub fn charge_memory(&self, state: &mut State, changes: usize, bytes: usize) {
        let bytes = bytes + changes * size_of::<Note>();
        state.log.weight += bytes;
        self.host.budget.allow_for_notes(bytes);
        if state.log.weight > limits::GAME_MEMORY {
            self.host.budget.stop_at(Limit::GameMemory);
        }
    }

    #[inline]
    fn inner_link(&self) -> Option<InnerLink> {
        if self.position.is_none() {
            return None;
        }
        self.host.declared(|script_index| script_index.inner_links.get(&self.position).cloned())
    }

    /// Whether a call to a setter is Rhai writing a value back. After `a.b.c()` or `a.b.c = d` it sets `a.b`
    /// to what it read there, in case that has changed.
    #[inline]
    pub fn is_write_back(&self) -> bool {
        self.inner_link().is_some()
    }

    /// Whether this call is a write-back of a value that the rest of the chain cannot have changed.
    pub fn is_idle_write_back(&self, value: &Dynamic) -> bool {
        let Some(link) = self.inner_link() else { return false };
        let is_only_ours = |name: &Str| {
            let is_ours =
                |rules: Rc<Rules>| rules.signatures.contains_key(name) && rules.scripts.named(name).count() == 0;
            self.host.rules.upgrade().is_some_and(is_ours)
        };
        let is_reader = |(name, arity): (Str, usize)| match standard::effect(&name, arity) {
            Some(effect) => effect == Mutation::Reads,
            None => is_only_ours(&name),
        };
        super::convert::is_handle(value) || link.method.is_some_and(is_reader)
    }

    /// Converts a property's value for the script. A `counts` property that is about to be indexed becomes [`Counts`].
    #[inline]
    pub fn hand_over(&self, property: PropertyIx, value: Value) -> Val {
        match value {
            Value::Map(map)
                if matches!(self.content().properties[property].ty, Type::Counts(_))
                    && self.inner_link().is_some_and(|link| link.is_looked_into) =>
            {
                Val::Other(Dynamic::from(Counts { map, content: self.host.content.clone(), property }))
            }
            value => value.into(),
        }
    }

    /// What the deciding bot is asked, and in what company. A save does not keep that, so no rule may rest on it.
    pub fn occasion(&self) -> ApiResult<Occasion> {
        self.host.occasion.get().ok_or_else(|| {
            problem!(
                "only a bot can ask this, while it decides in a `sensible_` function",
                "esto solo lo puede preguntar un bot, mientras decide en una función `sensible_`"
            )
        })
    }

    /// Guards a secret of `owner`: fails if a bot for any other seat is asking. With no owner, fails for every bot.
    pub fn require_own_seat(&self, owner: Option<SeatId>) -> ApiResult<()> {
        match self.host.access.get() {
            Access::Bot(me) if owner != Some(me) => Err(problem!(
                "a bot cannot see this: it has only its own seat's view",
                "un bot no puede ver esto: solo sabe lo que ve su asiento"
            )),
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn note(&self, state: &mut State, change: impl FnOnce() -> Change) {
        self.host.note(state, self.position, change);
    }

    /// Counts and notes a change that holds no value of a script's.
    pub fn record(&self, state: &mut State, change: Change) {
        self.charge_memory(state, 1, 0);
        self.note(state, || change);
    }

    /// Runs something that calls scripts in turn. No borrow of the state may be held meanwhile.
    pub fn reenter<T>(&self, work: impl FnOnce(&Rules) -> pack::Result<T>) -> ApiResult<T> {
        let rules = self.host.rules.upgrade().ok_or_else(no_game)?;
        let level = self.host.level.replace(self.level + 1);
        let result = work(&rules);
        self.host.level.set(level);
        result.map_err(|error| self.host.fail(error))
    }

    /// Reads the game with the rules' help.
    pub fn consult<T>(&self, read: impl FnOnce(&Rules, Sight) -> T) -> ApiResult<T> {
        self.see(|sight| self.reenter(|rules| Ok(read(rules, sight))))?
    }

    /// The state, for code that reads it while scripts run.
    pub fn snapshot(&self) -> Rc<State> {
        self.host.state.borrow().clone()
    }
}
