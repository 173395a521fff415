//! What a function is lowered to.

use crate::base::Id;
use crate::script::api::Native;
use crate::script::convert::Val;
use crate::script::standard::Effect;
use crate::state::Str;
use rhai::{AST, Position};
use smallvec::SmallVec;
use std::rc::Rc;

/// A position in a function's frame: its parameters, then its variables and arguments in use.
pub type Register = usize;

/// The variable that holds the value in a [`Switch::selector`].
pub const SWITCHED: &str = "value";

pub struct Code {
    /// Its position among the pack's functions.
    pub function: usize,
    pub body: Body,
    pub registers: usize,
}

/// A function's or a loop's statements.
pub struct Body {
    pub block: Block,
    /// No fewer than Rhai counts for running them once, whichever branches are taken. Loops inside count their own.
    pub operations: i64,
}

#[derive(Default)]
pub struct Block {
    pub ops: Box<[Op]>,
    pub positions: Box<[Position]>,
}

/// An expression or a statement. Every one has a value.
pub enum Op {
    Const(Val),
    Local(Register),
    Store(Register, Box<Op>),
    /// `+=` and its like on a variable.
    Update(Register, Box<(Op, Update)>),
    Assign(Box<Assign>),
    Block(Block),
    If(Box<(Op, Block, Block)>),
    Switch(Box<Switch>),
    While(Box<(Op, Body)>),
    /// The items and the body. Each item goes to the slot, and its number to the next.
    For(Register, Box<(Op, Body)>),
    Break,
    Continue,
    Return(Box<Op>),
    Throw,
    /// `&&` until one is false, or `||` until one is true.
    Until(bool, Box<[Op]>),
    /// `??`
    FirstSet(Box<[Op]>),
    Not(Box<Op>),
    Negate(Box<Op>),
    Binary(Box<([Op; 2], Binary)>),
    Array(Box<[Op]>),
    Map(Box<[(Str, Op)]>),
    /// A map literal for the API: each value with its place among the fields.
    Fields(Box<[Id]>, Box<[(usize, Op)]>),
    /// A text with `${...}`, and `to_string`.
    Text(Box<[Op]>, Rc<Callee>),
    Call(Box<ScriptCall>),
    Chain(Box<Chain>),
}

/// Arguments in the order that Rhai works them out, each with the slot that it goes to.
pub type CallArgs = SmallVec<[(Register, Op); 1]>;

pub struct ScriptCall {
    /// Where the function's frame begins.
    pub first: Register,
    pub args: CallArgs,
    pub target: CallTarget,
}

pub enum CallTarget {
    Function(usize),
    /// A shared function that some role replaces, so that it depends on whose script is running.
    Replaceable(Str),
}

pub struct Switch {
    pub value: Op,
    /// The same `switch`, with each arm giving its own position. Rhai runs it, since it keeps only the cases' hashes.
    pub selector: AST,
    pub arms: Box<[Op]>,
}

pub struct Binary {
    pub operator: Operator,
    pub callee: Rc<Callee>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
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

/// `+=` and its like.
pub struct Update {
    /// `+`, for a value that is replaced.
    pub plain: Binary,
    /// Rhai's own `+=`, for a text, an array or a map.
    pub in_place: Rc<Callee>,
}

/// `a.b(c)[d]`, or a call of the API or of a standard function, which is a chain of one link.
pub struct Chain {
    /// Rhai works out every link's arguments before it follows any.
    pub args: CallArgs,
    pub root: Root,
    pub links: SmallVec<[ChainStep; 2]>,
}

pub enum Root {
    /// A variable, which the first link may change in place.
    Variable(Register),
    Value(Op),
    /// The first link has all its arguments already.
    Nothing,
}

/// `variable.path.last = value`, or the same with an index last.
pub struct Assign {
    /// The value, then the indexes.
    pub args: CallArgs,
    pub value: Register,
    pub variable: Register,
    pub path: Box<[ChainStep]>,
    /// Reads what is assigned to. The slot after its arguments is free for the setter's value.
    pub last: ChainStep,
    pub setter: Rc<Callee>,
    pub update: Option<Update>,
}

pub struct ChainStep {
    /// Where its receiver goes. Its arguments follow.
    pub register: Register,
    pub arity: usize,
    /// `?.`
    pub skips_nothing: bool,
    pub access: StepKind,
    pub receiver: Receiver,
    pub position: Position,
    pub callee: Rc<Callee>,
}

pub enum StepKind {
    Call,
    Property(Str),
    Index,
}

/// What a link's receiver is to Rhai, which decides the standard functions that may be called on it.
#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    /// A variable or a call's result: any.
    Whole,
    /// A part of another value, which a change would have to reach: those that only read.
    Part,
    /// A `const` or a part of one, on which Rhai refuses even some that only read: the shortcuts that read.
    Constant,
}

/// A function that is not a script's.
pub struct Callee {
    pub name: Str,
    /// The API's forms of it, in the order that Rhai tries them.
    pub forms: SmallVec<[Form; 2]>,
    /// What Rhai's function of this name does, if it is one that may be called from here.
    pub standard: Option<Effect>,
    pub shortcut: Option<Shortcut>,
}

/// One form of an API function.
pub struct Form {
    /// A byte for each parameter: its sort, and all ones if it takes only that.
    pub sorts: u64,
    pub strict: u64,
    pub native: Rc<Native>,
}

/// The commonest methods of arrays, which are done without Rhai.
#[derive(Clone, Copy)]
pub enum Shortcut {
    Len,
    IsEmpty,
    Push,
    Contains,
}
