//! Lowers a function that Rhai has parsed: its statements and expressions here, its calls and chains in [`chains`].

mod chains;

use super::code::{
    Binary, Block, Body, Callee, Code, Form, Op, Operator, Register, SWITCHED, Shortcut, Switch, Update,
};
use super::detour::{DetourCause, Exit};
use crate::script::api::Signature;
use crate::script::compile::{Function, GAME};
use crate::script::convert::{GameHandle, Sort, Val};
use crate::script::standard::{self, Mutation};
use crate::script::{Rules, index::ast_of, size::Size};
use pack::state::{RoleIx, Str};
use rhai::{
    AST, ASTFlags, ASTNode, BinaryExpr, Dynamic, Expr, FlowControl, Module, OpAssignment, Position, Stmt,
    SwitchCasesCollection,
};
use std::{mem, rc::Rc};

/// The most operations that Rhai counts for a statement or an expression, apart from those inside it.
const NODE_OPERATIONS: i64 = 2;
/// As [`NODE_OPERATIONS`], for a link of a chain or an assignment. Rhai may try a getter, an indexer, an operator and
/// two setters.
const LINK_OPERATIONS: i64 = 6;

type Lowering<T = Op> = Result<T, Exit>;

struct Lowerer<'a> {
    rules: &'a Rules,
    role: Option<RoleIx>,
    /// In the order of Rhai's own scope, since Rhai's tree refers to a variable by its distance from the end.
    variables: Vec<Variable>,
    registers_in_use: usize,
    registers: usize,
    /// The operations counted so far for the function or the loop that is being lowered.
    operations: i64,
}

#[derive(Clone)]
struct Variable {
    name: Str,
    register: Register,
    is_constant: bool,
}

pub fn lower(rules: &Rules, function: &Function) -> Lowering<Code> {
    let mut lowerer =
        Lowerer { rules, role: function.role, variables: Vec::new(), registers_in_use: 0, registers: 0, operations: 0 };
    for name in &function.def.params {
        let register = lowerer.claim();
        lowerer.variables.push(Variable { name: name.clone(), register, is_constant: false });
    }
    // Rhai exposes a function's statements only through `AST::walk`.
    let mut statements = Vec::new();
    ast_of(&function.def).walk(&mut |path: &[ASTNode]| {
        statements.extend(if let [ASTNode::Stmt(statement)] = path { Some(Stmt::clone(statement)) } else { None });
        true
    });
    #[cfg(feature = "testing")]
    statements.retain(|_| function.def.name != super::LOWERED_WRONGLY);
    let body = match function.def.this_type {
        Some(_) => refuse(uses("this"), function.position()),
        None => lowerer.body(|this| this.block(&statements)),
    };
    body.map(|body| Code { function: function.index, body, registers: lowerer.registers }).map_err(|mut exit| {
        exit.locate(function.position(), Some(function.index));
        exit
    })
}

fn refuse<T>(reason: DetourCause, position: Position) -> Lowering<T> {
    Err(Exit { position, ..Exit::new(reason) })
}

fn uses(word: &str) -> DetourCause {
    DetourCause::Uses(word.into())
}

/// Packs bytes into a `u64`, the first one lowest. No API function has more than eight parameters.
fn pack(bytes: impl DoubleEndedIterator<Item = u8>) -> u64 {
    bytes.rev().fold(0, |packed, byte| packed << 8 | u64::from(byte))
}

impl Lowerer<'_> {
    fn claim(&mut self) -> Register {
        self.registers_in_use += 1;
        self.registers = self.registers.max(self.registers_in_use);
        self.registers_in_use - 1
    }

    /// Runs `lower`, then frees the registers and the variables that it claimed.
    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (registers, variables) = (self.registers_in_use, self.variables.len());
        let lowered = lower(self);
        self.registers_in_use = registers;
        self.variables.truncate(variables);
        lowered
    }

    /// If the expression is a variable, looks it up as Rhai does.
    fn variable(&self, expr: &Expr) -> Option<Variable> {
        let Expr::Variable(variable, near, _) = expr else { return None };
        let at = match near.map(|near| usize::from(near.get())).or(variable.0.map(usize::from)) {
            Some(distance) => self.variables.len().checked_sub(distance)?,
            None => self.variables.iter().rposition(|known| known.name == variable.1)?,
        };
        Some(self.variables[at].clone())
    }

    fn body(&mut self, lower: impl FnOnce(&mut Self) -> Lowering<Block>) -> Lowering<Body> {
        let outer = mem::replace(&mut self.operations, NODE_OPERATIONS);
        let block = lower(self)?;
        Ok(Body { block, operations: mem::replace(&mut self.operations, outer) })
    }

    fn block(&mut self, statements: &[Stmt]) -> Lowering<Block> {
        let ops = self.scoped(|this| statements.iter().map(|stmt| this.statement(stmt)).collect::<Lowering<_>>())?;
        let position = |stmt: &Stmt| match stmt {
            Stmt::Expr(expr) => expr.start_position(),
            _ => stmt.position(),
        };
        Ok(Block { ops, positions: statements.iter().map(position).collect() })
    }

    fn statement(&mut self, statement: &Stmt) -> Lowering {
        self.operations += NODE_OPERATIONS;
        Ok(match statement {
            Stmt::Noop(_) => Op::Const(Val::Unit),
            Stmt::Expr(expr) => self.expr(expr)?,
            Stmt::FnCall(call, position) => self.scoped(|this| this.call(call, *position))?,
            Stmt::Block(statements) => Op::Block(self.block(statements.statements())?),
            Stmt::If(flow, _) => Op::If(Box::new((
                self.expr(&flow.expr)?,
                self.block(flow.body.statements())?,
                self.block(flow.branch.statements())?,
            ))),
            Stmt::Switch(parts, position) => self.switch(&parts.0, &parts.1, *position)?,
            Stmt::While(flow, _) => self.repeat(flow)?,
            Stmt::For(parts, _) => self.scoped(|this| {
                let (item, counter, flow) = &**parts;
                let (items, register, next) = (this.expr(&flow.expr)?, this.claim(), this.claim());
                for (name, register) in
                    counter.iter().map(|counter| (&counter.name, next)).chain([(&item.name, register)])
                {
                    this.variables.push(Variable { name: name.clone(), register, is_constant: false });
                }
                Ok(Op::For(register, Box::new((items, this.body(|this| this.block(flow.body.statements()))?))))
            })?,
            Stmt::Var(parts, flags, _) => {
                let (name, value, redeclared) = &**parts;
                let (value, is_constant) = (self.expr(value)?, flags.contains(ASTFlags::CONSTANT));
                let variable = Variable { name: name.name.clone(), register: self.claim(), is_constant };
                let register = match redeclared.and_then(|distance| self.variables.len().checked_sub(distance.get())) {
                    Some(at) => {
                        self.variables[at].is_constant = is_constant;
                        self.variables[at].register
                    }
                    None => self.variables.push_mut(variable).register,
                };
                Op::Store(register, value.into())
            }
            Stmt::Assignment(parts) => self.scoped(|this| this.assignment(&parts.0, &parts.1))?,
            Stmt::BreakLoop(None, flags, _) if flags.contains(ASTFlags::BREAK) => Op::Break,
            Stmt::BreakLoop(None, ..) => Op::Continue,
            Stmt::Return(_, flags, _) if flags.contains(ASTFlags::BREAK) => Op::Throw,
            Stmt::Return(None, ..) => Op::Return(Op::Const(Val::Unit).into()),
            Stmt::Return(Some(value), ..) => Op::Return(self.expr(value)?.into()),
            Stmt::BreakLoop(.., position) => return refuse(uses("break VALUE"), *position),
            Stmt::Do(.., position) => return refuse(uses("do"), *position),
            Stmt::TryCatch(_, position) => return refuse(uses("try"), *position),
            Stmt::Share(_) => return refuse(DetourCause::Closure, statement.position()),
            _ => return refuse(DetourCause::Other, statement.position()),
        })
    }

    /// `while` or `loop`.
    fn repeat(&mut self, flow: &FlowControl) -> Lowering {
        let before = self.operations;
        let condition = if flow.expr.is_unit() { Op::Const(Val::Bool(true)) } else { self.expr(&flow.expr)? };
        let each_test = self.operations - before;
        let body = self.body(|this| this.block(flow.body.statements()))?;
        Ok(Op::While(Box::new((condition, Body { operations: body.operations + each_test, ..body }))))
    }

    fn switch(&mut self, value: &Expr, cases: &SwitchCasesCollection, position: Position) -> Lowering {
        let (value, mut cases, mut arms) = (self.expr(value)?, cases.clone(), Vec::new());
        for (at, BinaryExpr { lhs: condition, rhs: arm }) in (0..).zip(&mut cases.expressions) {
            if !matches!(condition, Expr::BoolConstant(..)) {
                return refuse(uses("switch ... if"), condition.start_position());
            }
            arms.push(self.expr(&mem::replace(arm, Expr::IntegerConstant(at, position)))?);
        }
        let switched = Expr::Variable(Box::new((None, SWITCHED.into())), None, position);
        let selector = AST::new([Stmt::Switch(Box::new((switched, cases)), position)], Module::new());
        Ok(Op::Switch(Box::new(Switch { value, selector, arms: arms.into() })))
    }

    fn assignment(&mut self, how: &OpAssignment, BinaryExpr { lhs, rhs }: &BinaryExpr) -> Lowering {
        self.operations += LINK_OPERATIONS;
        let value = self.expr(rhs)?;
        let update = how.get_op_assignment_info().map(|(_, _, _, assigning, _, plain)| Update {
            plain: self.binary(plain),
            in_place: self.callee(assigning, 2),
        });
        match (self.variable(lhs), update) {
            (Some(Variable { is_constant: true, .. }), _) => refuse(DetourCause::Constant, lhs.position()),
            (Some(variable), None) => Ok(Op::Store(variable.register, value.into())),
            (Some(variable), Some(update)) => Ok(Op::Update(variable.register, Box::new((value, update)))),
            (None, update) => self.assign_to_chain(lhs, value, update),
        }
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Lowering<Box<[Op]>> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr(&mut self, expr: &Expr) -> Lowering {
        self.operations += NODE_OPERATIONS;
        Ok(match expr {
            Expr::Unit(_)
            | Expr::BoolConstant(..)
            | Expr::IntegerConstant(..)
            | Expr::StringConstant(..)
            | Expr::DynamicConstant(..) => constant(expr.get_literal_value(None).unwrap_or_default(), expr.position())?,
            Expr::Variable(variable, ..) => match self.variable(expr) {
                Some(variable) => Op::Local(variable.register),
                None if variable.1 == GAME => Op::Const(Val::Game(GameHandle)),
                None => return refuse(DetourCause::Closure, expr.position()),
            },
            Expr::Array(items, _) => Op::Array(self.all(items)?),
            Expr::Map(map, _) => Op::Map(
                map.0.iter().map(|(key, value)| Ok((key.name.clone(), self.expr(value)?))).collect::<Lowering<_>>()?,
            ),
            // A string whose parts are all constants is left to Rhai, which formats it differently when it is an
            // argument.
            Expr::InterpolatedString(parts, _) if !expr.is_constant() => {
                self.operations += parts.len() as i64;
                Op::Text(self.all(parts)?, self.callee("to_string", 1))
            }
            Expr::And(parts, _) => Op::Until(false, self.all(parts.iter())?),
            Expr::Or(parts, _) => Op::Until(true, self.all(parts.iter())?),
            Expr::Coalesce(parts, _) => Op::FirstSet(self.all(parts.iter())?),
            Expr::Stmt(statements) => Op::Block(self.block(statements.statements())?),
            Expr::FnCall(call, position) => self.scoped(|this| this.call(call, *position))?,
            Expr::Dot(..) | Expr::Index(..) => self.scoped(|this| this.chain(expr))?,
            Expr::FloatConstant(..) | Expr::CharConstant(..) => {
                return refuse(DetourCause::DecimalOrCharacter, expr.position());
            }
            Expr::ThisPtr(position) => return refuse(uses("this"), *position),
            _ => return refuse(DetourCause::Other, expr.position()),
        })
    }

    fn callee(&self, name: &str, arity: usize) -> Rc<Callee> {
        let mut known = self.rules.fast.callees.borrow_mut();
        known.entry((name.into(), arity)).or_insert_with(|| Rc::new(self.find_callee(name, arity))).clone()
    }

    fn find_callee(&self, name: &str, arity: usize) -> Callee {
        let signatures =
            self.rules.signatures.get(name).into_iter().flatten().filter(|signature| signature.sorts.len() == arity);
        let form = |signature: &Signature| Form {
            sorts: pack(signature.sorts.iter().map(|&sort| if sort == Sort::Any { 0 } else { sort as u8 })),
            strict: pack(signature.sorts.iter().map(|&sort| if sort == Sort::Any { 0 } else { u8::MAX })),
            native: signature.native.clone(),
        };
        // Reversed, since of two overloads with the same types Rhai keeps the later.
        let mut forms: Vec<_> = signatures.rev().map(form).collect();
        forms.sort_by_key(|form| !form.strict.swap_bytes());
        let plain_name = name.strip_prefix("get$").unwrap_or(name);
        let shortcut = match plain_name {
            "len" => Some(Shortcut::Len),
            "is_empty" => Some(Shortcut::IsEmpty),
            "push" if name == plain_name => Some(Shortcut::Push),
            "contains" => Some(Shortcut::Contains),
            "get" if name == plain_name => Some(Shortcut::Get),
            "keys" if name == plain_name => Some(Shortcut::Keys),
            "min" if name == plain_name => Some(Shortcut::Min),
            "max" if name == plain_name => Some(Shortcut::Max),
            "abs" if name == plain_name => Some(Shortcut::Abs),
            _ => None,
        };
        let is_operator = !name.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let standard = if is_operator { Some(Mutation::Changes) } else { standard::effect(plain_name, arity) };
        Callee { name: name.into(), forms, standard, shortcut }
    }

    fn binary(&self, symbol: &str) -> Binary {
        let operator = match symbol {
            "==" => Operator::Equal,
            "!=" => Operator::Unequal,
            "<" => Operator::Less,
            "<=" => Operator::AtMost,
            ">" => Operator::More,
            ">=" => Operator::AtLeast,
            "+" => Operator::Plus,
            "-" => Operator::Minus,
            "*" => Operator::Times,
            "/" => Operator::Over,
            "%" => Operator::Remainder,
            _ => Operator::Other,
        };
        Binary { operator, callee: self.callee(symbol, 2) }
    }
}

fn constant(value: Dynamic, position: Position) -> Lowering {
    /// Constants are not measured at run time as other values are, so they must be small.
    const MOST_ITEMS: usize = 500;
    let size = Size::of(&value);
    match size.is_unusual || size.items() > MOST_ITEMS {
        true if value.is_fnptr() => refuse(DetourCause::Closure, position),
        true => refuse(DetourCause::UnusualValue, position),
        false => Ok(Op::Const(value.into())),
    }
}
