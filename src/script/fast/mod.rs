//! A faster way to run the same scripts, for simulations.
//!
//! Rhai looks each call up by name and types, and boxes every seat. Here a function that Rhai has parsed is lowered
//! once to a tree whose variables are slots and whose API calls are already found. Standard functions are still Rhai's,
//! and so is any function that uses more of the language than [`lower`] knows.
//!
//! This path reports no errors of its own. At the first thing that it cannot do exactly as Rhai would, a script's
//! error included, it gives up, and the caller plays that game again through Rhai. Tests hold the two to the same states.

mod lower;
mod run;
#[cfg(test)]
mod tests;

use super::api::Native;
use super::convert::Val;
use crate::base::Id;
use crate::state::Str;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::{cell::OnceCell, cell::RefCell, rc::Rc};

pub use run::GaveUp;

/// A position in a function's frame: its parameters, then its variables and arguments in use.
type Slot = usize;

/// Each of a pack's functions, lowered when it is first called.
pub struct Lowered {
    functions: Vec<OnceCell<Option<Code>>>,
    /// Calls with the same name and number of arguments share one, which keeps lowered code small enough to stay in cache.
    callees: RefCell<FxHashMap<(Str, usize), Rc<Callee>>>,
    /// Value stacks that are not in use.
    idle: RefCell<Vec<Vec<Val>>>,
}

impl Lowered {
    pub fn new(functions: usize) -> Lowered {
        Lowered {
            functions: (0..functions).map(|_| OnceCell::new()).collect(),
            callees: RefCell::default(),
            idle: RefCell::default(),
        }
    }
}

struct Code {
    body: Op,
    slots: usize,
}

/// An expression or a statement. Every one has a value.
enum Op {
    Const(Val),
    Local(Slot),
    Store(Slot, Box<Op>),
    /// `+=` and its like on a variable: the plain operator, and Rhai's own for a value that it changes in place.
    Update(Slot, Box<Op>, Box<Binary>, Rc<Callee>),
    Block(Box<[Op]>),
    If(Box<[Op; 3]>),
    While(Box<[Op; 2]>),
    /// The items and the body. Each item goes to the slot, and its number to the next.
    For(Slot, Box<[Op; 2]>),
    Break,
    Continue,
    Return(Box<Op>),
    /// `&&` until one is false, or `||` until one is true.
    Until(bool, Box<[Op]>),
    /// `??`
    FirstSet(Box<[Op]>),
    Not(Box<Op>),
    Binary(Box<[Op; 2]>, Box<Binary>),
    Array(Box<[Op]>),
    Map(Box<[(Str, Op)]>),
    /// A map literal for the API: each value with its place among the fields.
    Fields(Box<[Id]>, Box<[(usize, Op)]>),
    /// A script function, whose frame begins at the slot.
    Call(Slot, Box<[Op]>, Target),
    Chain(Box<Chain>),
}

enum Target {
    Function(usize),
    /// A shared function that some role replaces, so that it depends on whose script is running.
    Replaceable(Str),
}

struct Binary {
    operator: Operator,
    callee: Rc<Callee>,
}

#[derive(Clone, Copy, PartialEq)]
enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    Plus,
    Minus,
    Times,
    Over,
    Remainder,
    Other,
}

/// `a.b(c)[d]`, or a call of the API or of a standard function, which is a chain of one link.
struct Chain {
    /// Rhai works out every link's arguments before it follows any.
    args: SmallVec<[(Slot, Op); 1]>,
    root: Root,
    links: SmallVec<[Link; 2]>,
}

enum Root {
    /// A variable, which the first link may change in place.
    Variable(Slot),
    Value(Op),
    /// The first link has all its arguments already.
    Nothing,
}

struct Link {
    /// Where its receiver goes. Its arguments follow.
    slot: Slot,
    arity: usize,
    /// `?.`
    skips_nothing: bool,
    access: Access,
    callee: Rc<Callee>,
}

enum Access {
    Call,
    Property(Str),
    Index,
}

/// A function that is not a script's.
#[derive(Clone)]
struct Callee {
    /// The API's forms of it, the most exact first.
    forms: SmallVec<[Form; 2]>,
    /// The standard function that it may be, among the few that are done here.
    shortcut: Option<Shortcut>,
    /// The name to ask Rhai for if none fits. None where Rhai would write a change back along a chain.
    standard: Option<Str>,
}

/// One form of an API function.
#[derive(Clone)]
struct Form {
    /// A byte for each parameter: its sort, and all ones if it takes only that.
    sorts: u64,
    strict: u64,
    native: Rc<Native>,
}

#[derive(Clone, Copy)]
enum Shortcut {
    Len,
    IsEmpty,
    Push,
    Contains,
}
