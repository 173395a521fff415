//! What a function is lowered to.

use crate::script::api::Native;
use crate::script::convert::Val;
use crate::script::standard::Mutation;
use pack::Id;
use pack::state::Str;
use rhai::{AST, Position};
use std::rc::Rc;

/// An index into a function's frame, which holds its parameters, then its variables and its calls' arguments.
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
    /// An upper bound on the operations that Rhai counts for one run, whichever branches are taken. Inner loops are
    /// counted separately.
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
    /// The items and the body. Each item is put in the register, and its index in the next register.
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
    /// A map literal passed to the API: the sorted field names, and each value with the index of its name.
    Fields(Box<[Id]>, Box<[(usize, Op)]>),
    /// A string with `${...}`: its parts, and the `to_string` function that converts them.
    Text(Box<[Op]>, Rc<Callee>),
    Call(Box<ScriptCall>),
    Chain(Box<Chain>),
}

/// Arguments in the order that Rhai evaluates them, each with the register that receives it.
pub type CallArgs = Vec<(Register, Op)>;

pub struct ScriptCall {
    /// Where the function's frame begins.
    pub first: Register,
    pub args: CallArgs,
    pub target: CallTarget,
}

pub enum CallTarget {
    Function(usize),
    /// A shared function that some role overrides. Which one is called depends on whose script is running.
    Replaceable(Str),
}

pub struct Switch {
    pub value: Op,
    /// A copy of the `switch` whose arms give their own indexes. Rhai must run it, since its tree keeps only hashes of
    /// the cases.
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
    /// The arguments of all the links. Rhai evaluates them all before it follows the first link.
    pub args: CallArgs,
    pub root: Root,
    pub links: Vec<ChainStep>,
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
    /// The last link, as a getter. The register after its arguments is kept free for the setter's value.
    pub last: ChainStep,
    pub setter: Rc<Callee>,
    pub update: Option<Update>,
}

pub struct ChainStep {
    /// The register of its receiver. Its arguments are in the registers that follow.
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

/// Where a link's receiver comes from, which decides the standard functions that the fast path may call on it.
#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    /// A variable or a call's result. Any function may be called.
    Whole,
    /// A part of another value. Only functions that read may be called, since a change would have to be written back.
    Part,
    /// A `const` or a part of one. Only the [`Shortcut`]s that read may be called, since Rhai refuses some other
    /// readers.
    Constant,
}

/// A function that is not a script's.
pub struct Callee {
    pub name: Str,
    /// The API's overloads of it, in the order that Rhai tries them.
    pub forms: Vec<Form>,
    /// What Rhai's function of this name does, if it is one that may be called from here.
    pub standard: Option<Mutation>,
    pub shortcut: Option<Shortcut>,
}

/// One overload of an API function.
pub struct Form {
    /// A byte for each parameter. In `sorts` it is the parameter's [`Sort`](crate::script::convert::Sort), and in
    /// `strict` it is 0xff. Both are 0 for a parameter of any type.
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
    Get,
    Keys,
    Min,
    Max,
    Abs,
}
