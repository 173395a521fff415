//! Lowers a function that Rhai has parsed. It gives nothing for one that uses `switch`, `try`, `throw`, `do`,
//! closures, `this` or text with `${...}`, which Rhai then runs itself.

use super::{Access, Binary, Callee, Chain, Code, Form, Link, Op, Operator, Root, Shortcut, Slot, Target};
use crate::script::Rules;
use crate::script::api::Signature;
use crate::script::compile::{Function, GAME};
use crate::script::convert::{GameHandle, Sort, Val};
use crate::state::{RoleIx, Str};
use rhai::{AST, ASTFlags, ASTNode, BinaryExpr, Expr, FnCallExpr, Map, Module, OpAssignment, Stmt};
use smallvec::{SmallVec, smallvec};
use std::rc::Rc;

/// Calls that Rhai's evaluator answers from its own scope, or that give something which only it can walk.
const RHAI_ONLY: [&str; 10] =
    ["Fn", "call", "curry", "is_shared", "is_def_var", "is_def_fn", "exit", "range", "chars", "bits"];

/// Standard methods that leave their receiver alone, so that nothing is to be written back along a chain.
const READERS: [&str; 9] = ["len", "is_empty", "contains", "index_of", "keys", "values", "get", "to_string", "abs"];

struct Lowerer<'a> {
    rules: &'a Rules,
    role: Option<RoleIx>,
    /// What each slot in use holds: a variable's name, or nothing for an argument.
    frame: Vec<Option<Str>>,
    slots: usize,
}

/// One step of a chain as it is written, with whether it is `?.`.
enum Step<'a> {
    Member(&'a Expr, bool),
    Index(&'a Expr, bool),
}

pub fn lower(rules: &Rules, function: &Function) -> Option<Code> {
    let mut lowerer = Lowerer { rules, role: function.role, frame: Vec::new(), slots: 0 };
    for param in &function.def.params {
        lowerer.claim(Some(param));
    }
    // Rhai lends a function's statements only to a walk.
    let mut module = Module::new();
    module.set_script_fn(function.def.clone());
    let mut body = Vec::new();
    let is_whole = AST::new_from_module(module).walk(&mut |path: &[ASTNode]| match path {
        [ASTNode::Stmt(statement)] => lowerer.statement(statement).map(|op| body.push(op)).is_some(),
        _ => true,
    });
    is_whole.then(|| Code { body: block(body), slots: lowerer.slots })
}

/// The first byte lowest. No API function has more than eight parameters.
fn pack(bytes: impl DoubleEndedIterator<Item = u8>) -> u64 {
    bytes.rev().fold(0, |packed, byte| packed << 8 | u64::from(byte))
}

fn block(mut ops: Vec<Op>) -> Op {
    if ops.len() > 1 { Op::Block(ops.into()) } else { ops.pop().unwrap_or(Op::Const(Val::Unit)) }
}

impl Lowerer<'_> {
    fn claim(&mut self, name: Option<&Str>) -> Slot {
        self.frame.push(name.cloned());
        self.slots = self.slots.max(self.frame.len());
        self.frame.len() - 1
    }

    /// Frees the slots that `lower` claims once it is done.
    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.frame.len();
        let lowered = lower(self);
        self.frame.truncate(depth);
        lowered
    }

    fn variable(&self, expr: &Expr) -> Option<Slot> {
        let Expr::Variable(variable, ..) = expr else { return None };
        self.frame.iter().rposition(|name| name.as_ref() == Some(&variable.1))
    }

    fn block(&mut self, statements: &[Stmt]) -> Option<Op> {
        self.scoped(|this| {
            statements.iter().map(|statement| this.statement(statement)).collect::<Option<_>>().map(block)
        })
    }

    fn statement(&mut self, statement: &Stmt) -> Option<Op> {
        Some(match statement {
            Stmt::Noop(_) => Op::Const(Val::Unit),
            Stmt::Expr(expr) => self.expr(expr)?,
            Stmt::FnCall(call, _) => self.scoped(|this| this.call(call))?,
            Stmt::Block(statements) => self.block(statements.statements())?,
            Stmt::If(flow, _) => Op::If(Box::new([
                self.expr(&flow.expr)?,
                self.block(flow.body.statements())?,
                self.block(flow.branch.statements())?,
            ])),
            Stmt::While(flow, _) => {
                let condition = if flow.expr.is_unit() { Op::Const(Val::Bool(true)) } else { self.expr(&flow.expr)? };
                Op::While(Box::new([condition, self.block(flow.body.statements())?]))
            }
            Stmt::For(parts, _) => self.scoped(|this| {
                let (item, counter, flow) = &**parts;
                let (items, slot) = (this.expr(&flow.expr)?, this.claim(Some(&item.name)));
                this.claim(counter.as_ref().map(|counter| &counter.name));
                Some(Op::For(slot, Box::new([items, this.block(flow.body.statements())?])))
            })?,
            Stmt::Var(parts, ..) => {
                let value = self.expr(&parts.1)?;
                Op::Store(self.claim(Some(&parts.0.name)), value.into())
            }
            Stmt::Assignment(parts) => self.scoped(|this| this.assignment(&parts.0, &parts.1))?,
            Stmt::BreakLoop(None, flags, _) if flags.contains(ASTFlags::BREAK) => Op::Break,
            Stmt::BreakLoop(None, ..) => Op::Continue,
            Stmt::Return(value, flags, _) if !flags.contains(ASTFlags::BREAK) => {
                Op::Return(value.as_ref().map_or(Some(Op::Const(Val::Unit)), |value| self.expr(value))?.into())
            }
            _ => return None,
        })
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Option<Box<[Op]>> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr(&mut self, expr: &Expr) -> Option<Op> {
        Some(match expr {
            Expr::Unit(_) => Op::Const(Val::Unit),
            Expr::BoolConstant(value, _) => Op::Const(Val::Bool(*value)),
            Expr::IntegerConstant(number, _) => Op::Const(Val::Int(*number)),
            Expr::StringConstant(text, _) => Op::Const(Val::Str(text.clone())),
            Expr::DynamicConstant(value, _) if !value.is_fnptr() => Op::Const(Val::from(&**value)),
            Expr::Variable(variable, ..) => self
                .variable(expr)
                .map(Op::Local)
                .or_else(|| (variable.1 == GAME).then_some(Op::Const(Val::Game(GameHandle))))?,
            Expr::Array(items, _) => Op::Array(self.all(items)?),
            Expr::Map(map, _) => Op::Map(
                map.0.iter().map(|(key, value)| Some((key.name.clone(), self.expr(value)?))).collect::<Option<_>>()?,
            ),
            Expr::And(parts, _) => Op::Until(false, self.all(parts.iter())?),
            Expr::Or(parts, _) => Op::Until(true, self.all(parts.iter())?),
            Expr::Coalesce(parts, _) => Op::FirstSet(self.all(parts.iter())?),
            Expr::Stmt(statements) => self.block(statements.statements())?,
            Expr::FnCall(call, _) => self.scoped(|this| this.call(call))?,
            Expr::Dot(parts, ..) | Expr::Index(parts, ..) => {
                self.scoped(|this| this.chain(&parts.lhs, &steps(expr)))?
            }
            _ => return None,
        })
    }

    fn callee(&self, name: &str, arity: usize) -> Rc<Callee> {
        let mut known = self.rules.lowered.callees.borrow_mut();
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
        let mut forms: SmallVec<[_; 2]> = signatures.map(form).collect();
        forms.sort_by_key(|form| form.strict.count_zeros());
        let shortcut = match name.trim_start_matches("get$") {
            "len" => Some(Shortcut::Len),
            "is_empty" => Some(Shortcut::IsEmpty),
            "push" => Some(Shortcut::Push),
            "contains" => Some(Shortcut::Contains),
            _ => None,
        };
        Callee { forms, shortcut, standard: Some(name.into()) }
    }

    fn binary(&self, symbol: &str) -> Box<Binary> {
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
        Box::new(Binary { operator, callee: self.callee(symbol, 2) })
    }

    /// The script function that a call reaches from this one, if there is one.
    fn target(&self, name: &Str, arity: usize) -> Option<Target> {
        let scripts = &self.rules.scripts;
        let is_replaced = scripts.named(name).any(|other| other.role.is_some() && other.def.params.len() == arity);
        match self.role {
            None if is_replaced => Some(Target::Replaceable(name.clone())),
            role => scripts.find(role, name, arity).map(|function| Target::Function(function.index)),
        }
    }

    fn call(&mut self, call: &FnCallExpr) -> Option<Op> {
        let (name, args) = (call.name.as_str(), &call.args[..]);
        match (name, args) {
            _ if call.capture_parent_scope || RHAI_ONLY.contains(&name) => return None,
            ("!", [operand]) => return Some(Op::Not(self.expr(operand)?.into())),
            (_, [left, right]) if call.op_token.is_some() && name != "contains" => {
                return Some(Op::Binary(Box::new([self.expr(left)?, self.expr(right)?]), self.binary(name)));
            }
            _ => {}
        }
        if let Some(target) = self.target(&call.name, args.len()) {
            let first = self.frame.len();
            let args = args.iter().map(|arg| self.expr(arg).inspect(|_| _ = self.claim(None)));
            return Some(Op::Call(first, args.collect::<Option<_>>()?, target));
        }
        let (callee, slot, mut lowered) = (self.callee(name, args.len()), self.frame.len(), Vec::new());
        let variable = args.first().and_then(|first| self.variable(first));
        for (at, arg) in args.iter().enumerate() {
            let op = (at > 0 || variable.is_none()).then(|| self.argument(arg, &callee, at));
            lowered.extend(op.map_or(Some(None), |op| op.map(|op| Some((slot + at, op))))?);
            self.claim(None);
        }
        let link = Link { slot, arity: args.len(), skips_nothing: false, access: Access::Call, callee };
        Some(Op::Chain(Box::new(Chain {
            args: lowered.into(),
            root: variable.map_or(Root::Nothing, Root::Variable),
            links: smallvec![link],
        })))
    }

    /// An argument of a function that is not a script's. A map literal for the API goes straight to fields.
    fn argument(&mut self, arg: &Expr, callee: &Callee, at: usize) -> Option<Op> {
        if callee.forms.is_empty()
            || callee.forms.iter().any(|form| form.sorts.to_le_bytes().get(at) != Some(&(Sort::Map as u8)))
        {
            return self.expr(arg);
        }
        let entries: Vec<(Str, Op)> = match self.expr(arg)? {
            Op::Map(entries) => entries.into(),
            Op::Const(Val::Other(map)) if map.is_map() => {
                map.cast::<Map>().into_iter().map(|(key, value)| (key.into(), Op::Const(value.into()))).collect()
            }
            other => return Some(other),
        };
        // Rhai's maps are sorted by key, and so are the fields that come from one.
        let mut keys: Vec<Str> = entries.iter().map(|(key, _)| key.clone()).collect();
        keys.sort();
        let values = entries
            .into_iter()
            .map(|(key, value)| Some((keys.binary_search(&key).ok()?, value)))
            .collect::<Option<_>>()?;
        Some(Op::Fields(keys.iter().map(|key| self.rules.host.id(key).ok()).collect::<Option<_>>()?, values))
    }

    fn chain(&mut self, root: &Expr, steps: &[Step]) -> Option<Op> {
        let (mut args, mut links) = (Vec::new(), Vec::<Link>::new());
        for step in steps {
            let (access, name, exprs, skips_nothing) = match *step {
                Step::Index(index, skips) => (Access::Index, "index$get$", std::slice::from_ref(index), skips),
                Step::Member(Expr::Property(property, _), skips) => {
                    (Access::Property(property.2.clone()), property.0.0.as_str(), &[][..], skips)
                }
                Step::Member(Expr::MethodCall(call, _), skips) => {
                    // A script function with these arguments would be called instead, with `this`.
                    let is_script = self.rules.scripts.named(&call.name).any(|function| {
                        function.def.params.len() == call.args.len()
                            && (function.role.is_none() || self.role.is_none() || function.role == self.role)
                    });
                    if is_script || RHAI_ONLY.contains(&call.name.as_str()) {
                        return None;
                    }
                    (Access::Call, call.name.as_str(), &call.args[..], skips)
                }
                Step::Member(..) => return None,
            };
            let (mut callee, slot) = (self.callee(name, exprs.len() + 1), self.claim(None));
            for (at, expr) in exprs.iter().enumerate() {
                let op = self.argument(expr, &callee, at + 1)?;
                args.push((self.claim(None), op));
            }
            let is_inside = links.last().is_some_and(|link| !matches!(link.access, Access::Call));
            if matches!(access, Access::Call) && is_inside && !READERS.contains(&name) {
                Rc::make_mut(&mut callee).standard = None;
            }
            links.push(Link { slot, arity: exprs.len() + 1, skips_nothing, access, callee });
        }
        let root = self.variable(root).map(Root::Variable).or_else(|| self.expr(root).map(Root::Value))?;
        Some(Op::Chain(Box::new(Chain { args: args.into(), root, links: links.into() })))
    }

    fn assignment(&mut self, how: &OpAssignment, BinaryExpr { lhs, rhs }: &BinaryExpr) -> Option<Op> {
        let value = self.expr(rhs)?;
        let symbols = how.get_op_assignment_info().map(|(_, _, _, assigning, _, plain)| (assigning, plain));
        match (self.variable(lhs), symbols) {
            (Some(slot), None) => return Some(Op::Store(slot, value.into())),
            (Some(slot), Some((assigning, plain))) => {
                return Some(Op::Update(slot, value.into(), self.binary(plain), self.callee(assigning, 2)));
            }
            (None, _) => {}
        }
        // What is left is a property or an index of a handle: `owner.name = value` calls its setter.
        let (Expr::Dot(parts, ..) | Expr::Index(parts, ..)) = lhs else { return None };
        let steps = steps(lhs);
        let (last, path) = steps.split_last()?;
        let (getter, setter, index) = match *last {
            Step::Member(Expr::Property(property, _), false) => (property.0.0.as_str(), property.1.0.as_str(), None),
            Step::Index(index, false) => ("index$get$", "index$set$", Some(index)),
            _ => return None,
        };
        let (arity, slot) = (2 + usize::from(index.is_some()), self.claim(None));
        for _ in 1..arity {
            self.claim(None);
        }
        let link = |this: &Self, name: &str, arity| {
            let mut callee = this.callee(name, arity);
            Rc::make_mut(&mut callee).standard = None;
            smallvec![Link { slot, arity, skips_nothing: false, access: Access::Call, callee }]
        };
        let mut args = vec![(slot + arity - 1, value)];
        if let Some(index) = index {
            args.push((slot + 1, self.expr(index)?));
        }
        args.push((
            slot,
            if path.is_empty() { self.expr(&parts.lhs)? } else { self.scoped(|this| this.chain(&parts.lhs, path))? },
        ));
        if let Some((_, plain)) = symbols {
            let current = Op::Chain(Box::new(Chain {
                args: SmallVec::new(),
                root: Root::Nothing,
                links: link(self, getter, arity - 1),
            }));
            args.push((
                slot + arity - 1,
                Op::Binary(Box::new([current, Op::Local(slot + arity - 1)]), self.binary(plain)),
            ));
        }
        Some(Op::Chain(Box::new(Chain { args: args.into(), root: Root::Nothing, links: link(self, setter, arity) })))
    }
}

/// Rhai nests a chain to the right. `BREAK` marks an index that is a chain of its own.
fn steps(chain: &Expr) -> Vec<Step<'_>> {
    let (mut steps, mut node) = (Vec::new(), chain);
    while let Expr::Dot(parts, flags, _) | Expr::Index(parts, flags, _) = node {
        let rest = match &parts.rhs {
            Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => Some(rest),
            _ => None,
        };
        let (expr, skips) = (rest.map_or(&parts.rhs, |rest| &rest.lhs), flags.contains(ASTFlags::NEGATED));
        steps.push(if matches!(node, Expr::Dot(..)) { Step::Member(expr, skips) } else { Step::Index(expr, skips) });
        if rest.is_none() {
            break;
        }
        node = &parts.rhs;
    }
    steps
}
