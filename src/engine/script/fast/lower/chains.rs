//! Lowers calls, chains such as `a.b(c)[d]`, and assignments to chains.

use super::{LINK_OPERATIONS, Lowerer, Lowering, NODE_OPERATIONS, refuse, uses};
use crate::script::chain;
use crate::script::compile::Function;
use crate::script::convert::{Sort, Val};
use crate::script::fast::code::{
    Assign, CallArgs, CallTarget, Callee, Chain, ChainStep, Op, Receiver, Root, ScriptCall, StepKind, Update,
};
use crate::script::fast::detour::DetourCause;
use crate::script::standard::Mutation;
use pack::spelling::script_name;
use pack::state::Str;
use rhai::{Expr, FnCallExpr, Map, Position};
use std::rc::Rc;

impl Lowerer<'_> {
    /// `f(a, b)`, or an operator.
    pub(super) fn call(&mut self, call: &FnCallExpr, position: Position) -> Lowering {
        self.operations += NODE_OPERATIONS;
        let (name, args) = (call.name.as_str(), &call.args[..]);
        match (name, args) {
            _ if call.capture_parent_scope => return refuse(uses(&format!("{name}!")), position),
            _ if call.op_token.is_none() => {}
            ("!", [operand]) => return Ok(Op::Not(self.expr(operand)?.into())),
            ("-", [operand]) => return Ok(Op::Negate(self.expr(operand)?.into())),
            (_, [left, right]) if self.rules.scripts.named(name).next().is_none() => {
                return Ok(Op::Binary(Box::new(([self.expr(left)?, self.expr(right)?], self.binary(name)))));
            }
            _ => return refuse(uses(name), position),
        }
        if self.rules.scripts.named(name).any(|function| function.def.this_type.is_some()) {
            return refuse(uses("this"), position);
        }
        let (first, variable) = (self.registers_in_use, args.first().and_then(|first| self.variable(first)));
        if let Some(target) = self.target(&call.name, args.len()) {
            let mut lowered = self.arguments(args, None)?;
            // Rhai reads a first argument that is a variable after it has worked out the others.
            lowered.rotate_left(usize::from(variable.is_some()));
            return Ok(Op::Call(Box::new(ScriptCall { first, args: lowered, target })));
        }
        let callee = self.native(name, args.len(), position)?;
        let mut lowered = self.arguments(args, Some((&callee, 0)))?;
        lowered.drain(..usize::from(variable.is_some()));
        let is_constant = variable.as_ref().is_some_and(|variable| variable.is_constant);
        let receiver = if is_constant { Receiver::Constant } else { Receiver::Whole };
        let (arity, access) = (args.len(), StepKind::Call);
        let link = ChainStep { register: first, arity, skips_nothing: false, access, receiver, position, callee };
        let root = variable.map_or(Root::Nothing, |variable| Root::Variable(variable.register));
        Ok(Op::Chain(Box::new(Chain { args: lowered, root, links: vec![link] })))
    }

    /// The script function that a call reaches from this one, if there is one.
    fn target(&self, name: &Str, arity: usize) -> Option<CallTarget> {
        let scripts = &self.rules.scripts;
        let is_replaced = scripts.named(name).any(|other| other.role.is_some() && other.def.params.len() == arity);
        match self.role {
            None if is_replaced => Some(CallTarget::Replaceable(name.clone())),
            role => scripts.find(role, name, arity).map(|function| CallTarget::Function(function.index)),
        }
    }

    /// A function of the API, or a standard one that is known.
    fn native(&self, name: &str, arity: usize, position: Position) -> Lowering<Rc<Callee>> {
        match self.callee(name, arity) {
            callee if callee.standard.is_some() || !callee.forms.is_empty() => Ok(callee),
            _ if ["Fn", "call", "curry"].contains(&name) => refuse(DetourCause::Closure, position),
            _ => refuse(uses(name), position),
        }
    }

    /// Gives each argument the next register. For a call that is not to a script function, `native` is the callee and
    /// the number of its parameters before `args`.
    fn arguments(&mut self, args: &[Expr], native: Option<(&Callee, usize)>) -> Lowering<CallArgs> {
        let lower = |(at, arg): (usize, &Expr)| {
            let op = self.expr(arg)?;
            let takes_fields = native.is_some_and(|(callee, before)| {
                let is_map = |sorts: u64| sorts.to_le_bytes().get(before + at) == Some(&(Sort::Map as u8));
                callee.standard.is_none() && callee.forms.iter().all(|form| is_map(form.sorts))
            });
            Ok((self.claim(), if takes_fields { self.as_fields(op, arg.position())? } else { op }))
        };
        args.iter().enumerate().map(lower).collect()
    }

    /// Turns a map literal that is passed to the API into [`Op::Fields`], so that no map is built.
    fn as_fields(&self, op: Op, position: Position) -> Lowering {
        let entries: Vec<(Str, Op)> = match op {
            Op::Map(entries) => entries.into(),
            Op::Const(Val::Other(map)) if map.is_map() => {
                map.cast::<Map>().into_iter().map(|(key, value)| (key.into(), Op::Const(value.into()))).collect()
            }
            other => return Ok(other),
        };
        // Rhai's maps are sorted by key, and so are the fields that come from one.
        let mut keys: Vec<Str> = entries.iter().map(|(key, _)| key.clone()).collect();
        keys.sort();
        let Ok(names) = keys.iter().map(|key| self.rules.host.id(key)).collect() else {
            return refuse(DetourCause::Other, position);
        };
        let values = entries.into_iter().map(|(key, value)| (keys.partition_point(|other| *other < key), value));
        Ok(Op::Fields(names, values.collect()))
    }

    pub(super) fn chain(&mut self, chain: &Expr) -> Lowering {
        let (root, written) = chain::split(chain);
        let (variable, mut args) = (self.variable(root), CallArgs::new());
        let links = self.links(&written, variable.as_ref().is_some_and(|variable| variable.is_constant), &mut args)?;
        let root = match variable {
            Some(variable) => Root::Variable(variable.register),
            None => Root::Value(self.expr(root)?),
        };
        Ok(Op::Chain(Box::new(Chain { args, root, links })))
    }

    fn links(
        &mut self,
        written: &[chain::ChainLink],
        is_constant: bool,
        args: &mut CallArgs,
    ) -> Lowering<Vec<ChainStep>> {
        let mut links = Vec::new();
        let mut receiver = if is_constant { Receiver::Constant } else { Receiver::Whole };
        for (at, &chain::ChainLink { access, skips_nothing, position, .. }) in written.iter().enumerate() {
            self.operations += LINK_OPERATIONS;
            let (access, callee, exprs) = match access {
                chain::LinkAccess::Index(index) => {
                    (StepKind::Index, self.callee("index$get$", 2), std::slice::from_ref(index))
                }
                chain::LinkAccess::Property(name) => {
                    (StepKind::Property(name.clone()), self.callee(&script_name("get$", name), 1), &[][..])
                }
                chain::LinkAccess::Method(call) => (StepKind::Call, self.method(call, position)?, &call.args[..]),
            };
            let is_call = matches!(access, StepKind::Call);
            // Whether Rhai writes the changed part back to its owner would depend on the links that follow.
            if is_call
                && receiver == Receiver::Part
                && callee.standard == Some(Mutation::Changes)
                && at + 1 < written.len()
            {
                return refuse(DetourCause::NestedChange, position);
            }
            let register = self.claim();
            args.extend(self.arguments(exprs, Some((&*callee, 1)).filter(|_| is_call))?);
            links.push(ChainStep {
                register,
                arity: exprs.len() + 1,
                skips_nothing,
                access,
                receiver,
                position,
                callee,
            });
            receiver = match receiver {
                _ if is_call => Receiver::Whole,
                Receiver::Constant => Receiver::Constant,
                _ => Receiver::Part,
            };
        }
        Ok(links)
    }

    fn method(&self, call: &FnCallExpr, position: Position) -> Lowering<Rc<Callee>> {
        // If a script function has this name and arity, Rhai calls it instead, with the receiver as `this`.
        let is_called = |function: &Function| {
            function.def.params.len() == call.args.len()
                && (function.role.is_none() || self.role.is_none() || function.role == self.role)
        };
        if self.rules.scripts.named(&call.name).any(is_called) {
            return refuse(uses("this"), position);
        }
        let takes_closure = |arg: &Expr| matches!(arg, Expr::DynamicConstant(value, _) if value.is_fnptr());
        match self.native(&call.name, call.args.len() + 1, position) {
            Err(_) if call.args.iter().any(|arg| takes_closure(arg) || matches!(arg, Expr::Stmt(_))) => {
                refuse(DetourCause::Closure, position)
            }
            callee => callee,
        }
    }

    /// `a.b = value` or `a[b] = value`, with any properties and indexes before the last.
    pub(super) fn assign_to_chain(&mut self, chain: &Expr, value: Op, update: Option<Update>) -> Lowering {
        let (root, written) = chain::split(chain);
        let position = chain.start_position();
        if written.iter().any(|link| link.skips_nothing || matches!(link.access, chain::LinkAccess::Method(_))) {
            return refuse(DetourCause::Other, position);
        }
        let value_register = self.claim();
        let mut args: CallArgs = vec![(value_register, value)];
        let mut path = self.links(&written, false, &mut args)?;
        let Some(last) = path.pop() else { return refuse(DetourCause::Other, position) };
        self.claim();
        let variable = match (self.variable(root), self.expr(root)?) {
            (Some(variable), _) if !variable.is_constant => variable.register,
            (None, game @ Op::Const(Val::Game(_))) => {
                let register = self.claim();
                args.push((register, game));
                register
            }
            _ => return refuse(DetourCause::Constant, position),
        };
        let setter = self.callee(&last.callee.name.replacen("get$", "set$", 1), last.arity + 1);
        let path = path.into();
        Ok(Op::Assign(Box::new(Assign { args, value: value_register, variable, path, last, setter, update })))
    }
}
