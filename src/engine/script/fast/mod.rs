//! A faster way to run the same scripts, for simulations.
//!
//! Rhai looks each call up by name and types, and boxes every seat. Here a function that Rhai has parsed is lowered
//! once to a tree whose variables are registers and whose API calls are already found.
//!
//! It takes only what it runs exactly as Rhai does:
//!
//! - **Code.** [`lower`] lists the constructs that it knows. A function with any other is run by Rhai.
//! - **Values.** Every value that is made here or comes in is checked to be of an ordinary type and within Rhai's
//!   limits on size, so no check of Rhai's could fail on it.
//! - **Functions.** The API's are the same ones that Rhai calls. Standard ones are Rhai's own, from a list.
//! - **Limits.** It counts calls as Rhai does, and at least as many operations. It has a fraction of the time and
//!   memory.
//! - **Errors.** It reports none. At anything unexpected it gives up, and the work is done again by Rhai.
//!
//! `tests` compares the two on generated scripts, and `sim` and `check --play` compare them on the user's pack.

mod calls;
mod code;
mod detour;
mod lower;
mod run;
#[cfg(test)]
mod tests;

use super::convert::Val;
use super::{Hook, Rules};
use code::{Callee, Code};
use detour::{DetourCause, Exit};
use pack::state::Str;
use pack::{ErrorKind, Result};
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

pub use detour::Detours;

/// In tests, a function of this name does nothing on the fast path, so that there is a difference to find.
#[cfg(feature = "testing")]
pub const LOWERED_WRONGLY: &str = "lowered_wrongly";

/// What runs the scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpreter {
    Fast,
    Rhai,
}

pub struct FastPath {
    is_on: Cell<bool>,
    functions: Vec<Lowered>,
    /// One `Callee` for each name and arity, shared by all such calls, so that lowered code stays in the processor's
    /// cache.
    callees: RefCell<FxHashMap<(Str, usize), Rc<Callee>>>,
    /// Value stacks that are not in use.
    idle: RefCell<Vec<Vec<Val>>>,
    /// Where the current [`Rules::fast_first`] first gave up.
    exit: RefCell<Option<Exit>>,
    /// What has kept a function off the fast path since the last [`Rules::take_detours`].
    detours: RefCell<Detours>,
}

/// One of a pack's functions, lowered when it is first called.
#[derive(Default)]
struct Lowered {
    code: OnceCell<Option<Code>>,
    /// It gave up once, so Rhai runs it from then on.
    is_barred: Cell<bool>,
}

impl FastPath {
    pub fn new(functions: usize) -> FastPath {
        FastPath {
            is_on: Cell::new(false),
            functions: (0..functions).map(|_| Lowered::default()).collect(),
            callees: RefCell::default(),
            idle: RefCell::default(),
            exit: RefCell::default(),
            detours: RefCell::default(),
        }
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.is_on.get()
    }
}

impl Rules {
    /// Does some work on the fast path, and again with Rhai if that gives up or fails. Says which gave the result.
    pub fn fast_first<T>(&self, mut work: impl FnMut(Interpreter) -> Result<T>) -> (Result<T>, Interpreter) {
        self.fast.is_on.set(true);
        let result = work(Interpreter::Fast);
        self.fast.is_on.set(false);
        let exit = self.fast.exit.take();
        if result.is_ok() && exit.is_none() {
            return (result, Interpreter::Fast);
        }
        let result = work(Interpreter::Rhai);
        // If Rhai fails too, the fast path had only met the script's own error.
        if let Some(exit) = exit.filter(|_| result.is_ok()) {
            self.note_detour(&exit);
            if let Some(function) = exit.function {
                self.fast.functions[function].is_barred.set(true);
            }
        }
        (result, Interpreter::Rhai)
    }

    /// The lines that have kept functions off the fast path since this was last asked.
    pub fn take_detours(&self) -> Detours {
        self.fast.detours.take()
    }

    fn note_detour(&self, exit: &Exit) {
        self.fast.detours.borrow_mut().add(self, exit);
    }

    #[inline]
    fn code(&self, function: usize) -> Option<&Code> {
        let lowered = &self.fast.functions[function];
        let lower = || lower::lower(self, &self.scripts.functions[function]).inspect_err(|exit| self.note_detour(exit));
        lowered.code.get_or_init(|| lower().ok()).as_ref().filter(|_| !lowered.is_barred.get())
    }

    /// Calls a function while the fast path is on, by Rhai if it must.
    pub(super) fn invoke_fast(&self, hook: &Hook, args: &mut [Val]) -> Result<Val> {
        let code = self.code(hook.index).filter(|_| args.iter().all(|arg| calls::admit(self, arg)));
        let result = match code {
            None => self.invoke_in_rhai(hook, args),
            Some(code) => run::call(self, code, args).filter(|_| !self.host.budget.is_spent()).ok_or_else(|| {
                self.give_up(DetourCause::Other);
                self.host.failure.take().unwrap_or_else(|| self.error_in(hook, "the fast path gave up"))
            }),
        };
        if let Err(error) = &result {
            let mut exit = self.fast.exit.borrow_mut();
            if error.kind() == ErrorKind::Script && self.host.budget.exceeded().is_some() {
                exit.get_or_insert(Exit::new(DetourCause::Heavy));
            }
            if let Some(exit) = exit.as_mut() {
                exit.locate(hook.position, Some(hook.index));
            }
        }
        result
    }

    /// Notes why the fast path gives up. A script's `refuse` is not noted, since it stops Rhai in just the same way.
    #[cold]
    fn give_up(&self, reason: DetourCause) {
        if self.host.failure.borrow().as_ref().is_none_or(|failure| failure.kind() != ErrorKind::Refused) {
            let reason = if self.host.budget.exceeded().is_some() { DetourCause::Heavy } else { reason };
            self.fast.exit.borrow_mut().get_or_insert(Exit::new(reason));
        }
    }
}
