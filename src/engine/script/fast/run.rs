//! Runs lowered functions. What is not a script's own function is called through [`super::calls`].

use super::calls::{Caller, Evaluated, Unwind};
use super::code::{
    Assign, Block, Body, CallArgs, CallTarget, Chain, ChainStep, Code, Op, Register, Root, SWITCHED, ScriptCall,
    StepKind, Switch,
};
use super::detour::DetourCause;
use crate::script::convert::{Val, field_key, fields_to_map};
use crate::script::{Rules, size::Size};
use pack::limits;
use pack::state::{Fields, Value};
use rhai::{Array, Dynamic, Map, Position, Scope};
use std::{mem, ops::Range, ops::RangeInclusive};

/// The levels that Rhai counts when the host calls a function. A call from a script counts one.
const HOST_CALL_LEVELS: usize = 2;

struct Machine<'a> {
    caller: Caller<'a>,
    stack: Vec<Val>,
    /// Where the running function's frame begins.
    base: usize,
    returned: Val,
}

/// Calls a function, which takes the arguments. None if it gave up.
#[inline]
pub fn call(rules: &Rules, code: &Code, args: &mut [Val]) -> Option<Val> {
    let mut stack = rules.fast.idle.borrow_mut().pop().unwrap_or_default();
    if stack.len() < code.registers {
        stack.resize(code.registers, Val::Unit);
    }
    stack[..args.len()].swap_with_slice(args);
    let caller = Caller { rules, level: rules.host.level.get() + HOST_CALL_LEVELS - 1 };
    let mut machine = Machine { caller, stack, base: 0, returned: Val::Unit };
    let result = machine.enter(code, 0);
    rules.fast.idle.borrow_mut().push(machine.stack);
    result.ok()
}

impl Machine<'_> {
    #[inline]
    fn local(&mut self, register: Register) -> &mut Val {
        &mut self.stack[self.base + register]
    }

    /// Fills a register. Most values own nothing, and a call to drop them would cost more than the write.
    #[inline(always)]
    fn put(&mut self, register: Register, value: Val) {
        let old = self.local(register);
        if !matches!(old, Val::Unit | Val::Bool(_) | Val::Int(_) | Val::Game(_) | Val::Seat(_) | Val::Seats(_)) {
            *old = Val::Unit;
        }
        mem::forget(mem::replace(old, value));
    }

    #[cold]
    fn give_up(&self, reason: DetourCause) -> Unwind {
        self.caller.give_up(reason)
    }

    /// Records where the fast path gave up, unless an inner block or function already has.
    #[cold]
    fn locate(&self, position: Position, function: Option<usize>) {
        if let Some(exit) = self.caller.rules.fast.exit.borrow_mut().as_mut() {
            exit.locate(position, function);
        }
    }

    fn enter(&mut self, code: &Code, base: usize) -> Evaluated {
        if self.caller.level >= limits::CALL_DEPTH {
            return Err(self.give_up(DetourCause::Heavy));
        }
        if self.stack.len() < base + code.registers {
            self.stack.resize(base + code.registers, Val::Unit);
        }
        let outer = mem::replace(&mut self.base, base);
        self.caller.level += 1;
        let result = self.body(&code.body);
        (self.base, self.caller.level) = (outer, self.caller.level - 1);
        match result {
            Err(Unwind::Return) => return Ok(mem::take(&mut self.returned)),
            Err(_) => self.locate(Position::NONE, Some(code.function)),
            Ok(_) => {}
        }
        result
    }

    #[inline(always)]
    fn body(&mut self, body: &Body) -> Evaluated {
        self.caller.spend(body.operations)?;
        self.block(&body.block)
    }

    #[inline(always)]
    fn block(&mut self, block: &Block) -> Evaluated {
        for (at, op) in block.ops.iter().enumerate() {
            let result = self.value(op);
            if let Err(Unwind::GaveUp) = result {
                self.locate(block.positions[at], None);
            }
            if result.is_err() || at + 1 == block.ops.len() {
                return result;
            }
        }
        Ok(Val::Unit)
    }

    /// As [`Machine::run`], with the commonest operations handled here to save the call.
    #[inline(always)]
    fn value(&mut self, op: &Op) -> Evaluated {
        match op {
            Op::Local(register) => Ok(self.local(*register).clone()),
            Op::Const(value) => Ok(value.clone()),
            Op::Chain(chain) => self.follow(chain),
            _ => self.run(op),
        }
    }

    /// Evaluates arguments into their registers.
    #[inline(always)]
    fn store(&mut self, args: &CallArgs) -> Evaluated<()> {
        for (register, op) in args {
            self.fill(*register, op)?;
        }
        Ok(())
    }

    /// Evaluates into a register. The commonest kinds are matched here, so that they are written in place.
    #[inline(always)]
    fn fill(&mut self, register: Register, op: &Op) -> Evaluated<()> {
        match op {
            Op::Const(Val::Str(text)) => match self.local(register) {
                Val::Str(old) => *old = text.clone(),
                _ => self.put(register, Val::Str(text.clone())),
            },
            Op::Local(from) if let Val::Seat(seat) = *self.local(*from) => self.put(register, Val::Seat(seat)),
            _ => match self.value(op)? {
                Val::Seats(seats) => self.put(register, Val::Seats(seats)),
                value => self.put(register, value),
            },
        }
        Ok(())
    }

    #[inline]
    fn test(&mut self, op: &Op) -> Evaluated<bool> {
        if let Val::Bool(value) = self.value(op)? { Ok(value) } else { Err(self.give_up(DetourCause::Other)) }
    }

    fn run(&mut self, op: &Op) -> Evaluated {
        match op {
            Op::Local(_) | Op::Const(_) | Op::Chain(_) => self.value(op),
            Op::Store(register, value) => {
                let value = self.value(value)?;
                self.put(*register, value);
                Ok(Val::Unit)
            }
            Op::Update(register, parts) => {
                let change = self.value(&parts.0)?;
                let current = mem::take(self.local(*register));
                let value = self.caller.update(&parts.1, current, change)?;
                self.put(*register, value);
                Ok(Val::Unit)
            }
            Op::Assign(assign) => self.assign(assign),
            Op::Block(block) => self.block(block),
            Op::If(parts) => {
                let branch = if self.test(&parts.0)? { &parts.1 } else { &parts.2 };
                self.block(branch)
            }
            Op::Switch(switch) => self.switch(switch),
            Op::While(parts) => {
                while self.test(&parts.0)? && self.goes_on_after(&parts.1)? {}
                Ok(Val::Unit)
            }
            Op::For(register, parts) => self.walk(*register, &parts.0, &parts.1),
            Op::Break => Err(Unwind::Break),
            Op::Continue => Err(Unwind::Continue),
            Op::Return(value) => {
                self.returned = self.value(value)?;
                Err(Unwind::Return)
            }
            Op::Throw => Err(self.give_up(DetourCause::Other)),
            Op::Until(decisive, ops) => {
                for op in ops {
                    if self.test(op)? == *decisive {
                        return Ok(Val::Bool(*decisive));
                    }
                }
                Ok(Val::Bool(!decisive))
            }
            Op::FirstSet(ops) => ops
                .iter()
                .map(|op| self.value(op))
                .find(|value| !matches!(value, Ok(Val::Unit)))
                .unwrap_or(Ok(Val::Unit)),
            Op::Not(operand) => Ok(Val::Bool(!self.test(operand)?)),
            Op::Negate(operand) => match self.value(operand)? {
                Val::Int(number) if number != i64::MIN => Ok(Val::Int(-number)),
                _ => Err(self.give_up(DetourCause::Other)),
            },
            Op::Binary(parts) => {
                let mut operands = [self.value(&parts.0[0])?, self.value(&parts.0[1])?];
                self.caller.combine(&parts.1, &mut operands)
            }
            Op::Call(call) => self.call(call),
            Op::Array(_) | Op::Map(_) | Op::Fields(..) | Op::Text(..) => self.build(op),
        }
    }

    #[inline(never)]
    fn build(&mut self, literal: &Op) -> Evaluated {
        let built: Dynamic = match literal {
            Op::Array(items) => {
                items.iter().map(|item| self.value(item).map(Into::into)).collect::<Evaluated<Array>>()?.into()
            }
            Op::Map(entries) => entries
                .iter()
                .map(|(key, value)| Ok((key.as_str().into(), self.value(value)?.into())))
                .collect::<Evaluated<Map>>()?
                .into(),
            Op::Fields(names, values) => {
                let mut fields: Vec<_> = names.iter().map(|name| (*name, Value::Nothing)).collect();
                let (mut size, mut selections) = (Size { map_items: names.len(), ..Size::default() }, Vec::new());
                for (at, value) in values {
                    let value = self.value(value)?;
                    size.add_val(&value);
                    fields[*at].1 = value.to_value().map_err(|_| self.give_up(DetourCause::UnusualValue))?;
                    if matches!(value, Val::Selected(_)) {
                        selections.push((field_key(&names[*at]), value.into()));
                    }
                }
                match selections.is_empty() {
                    true if size.is_within_limits() => return Ok(Val::Fields(Fields(fields))),
                    true => return Err(self.give_up(DetourCause::UnusualValue)),
                    // Only a map can hold who believes what.
                    false => Map::from_iter(fields_to_map(&Fields(fields)).into_iter().chain(selections)).into(),
                }
            }
            Op::Text(parts, to_string) => {
                let mut text = String::new();
                for part in parts {
                    let part = match self.value(part)? {
                        part @ Val::Str(_) => part,
                        part => self.caller.function(to_string, &mut [part])?,
                    };
                    let Val::Str(part) = part else { return Err(self.give_up(DetourCause::Other)) };
                    text.push_str(&part);
                }
                text.into()
            }
            _ => return Err(self.give_up(DetourCause::Other)),
        };
        self.caller.admitted(built.into())
    }

    #[inline(never)]
    fn switch(&mut self, switch: &Switch) -> Evaluated {
        let mut scope = Scope::new();
        scope.push_dynamic(SWITCHED, self.value(&switch.value)?.into());
        let chosen = self.caller.rules.engine.eval_ast_with_scope::<Dynamic>(&mut scope, &switch.selector);
        match chosen.map_err(|_| self.give_up(DetourCause::Other))?.as_int() {
            Ok(at) => self.value(&switch.arms[at as usize]),
            Err(_) => Ok(Val::Unit),
        }
    }

    /// Runs a loop's body once. False after a `break`.
    fn goes_on_after(&mut self, body: &Body) -> Evaluated<bool> {
        match self.body(body) {
            Ok(_) | Err(Unwind::Continue) => Ok(true),
            Err(Unwind::Break) => Ok(false),
            Err(stop) => Err(stop),
        }
    }

    #[inline(never)]
    fn walk(&mut self, register: Register, items: &Op, body: &Body) -> Evaluated {
        let (items, doubts) = (self.value(items)?, &self.caller.rules.host.doubts);
        let mut each = |items: &mut dyn Iterator<Item = Val>| {
            for (number, item) in (0..).zip(items) {
                self.put(register, item);
                self.put(register + 1, Val::Int(number));
                if !self.goes_on_after(body)? {
                    break;
                }
            }
            Ok(Val::Unit)
        };
        match items {
            Val::Seats(seats) => each(&mut seats.iter().map(Val::Seat)),
            Val::Selected(selected) => each(&mut doubts.members(&selected).iter().map(Val::Seat)),
            Val::Records(list) => each(&mut list.0.iter().copied().map(Val::Record)),
            Val::Other(items) if items.is_array() => each(&mut items.cast::<Array>().into_iter().map(Val::from)),
            Val::Other(range) if range.is::<Range<i64>>() => each(&mut range.cast::<Range<i64>>().map(Val::Int)),
            Val::Other(range) if range.is::<RangeInclusive<i64>>() => {
                each(&mut range.cast::<RangeInclusive<i64>>().map(Val::Int))
            }
            _ => Err(self.give_up(DetourCause::Other)),
        }
    }

    fn call(&mut self, ScriptCall { first, args, target }: &ScriptCall) -> Evaluated {
        self.store(args)?;
        let (rules, base) = (self.caller.rules, self.base + first);
        let function = match target {
            CallTarget::Function(function) => *function,
            CallTarget::Replaceable(name) => {
                let found = rules.scripts.find(rules.host.script_of.get(), name, args.len());
                found.ok_or_else(|| self.give_up(DetourCause::Other))?.index
            }
        };
        match rules.code(function) {
            Some(code) => self.enter(code, base),
            None => self.caller.script_in_rhai(function, &mut self.stack[base..base + args.len()]),
        }
    }

    fn follow(&mut self, Chain { args, root, links }: &Chain) -> Evaluated {
        self.store(args)?;
        let [first, rest @ ..] = &**links else { return Err(self.give_up(DetourCause::Other)) };
        if let Root::Value(root) = root {
            self.fill(first.register, root)?;
        }
        let first_step = |machine: &mut Self| match root {
            Root::Variable(variable) => machine.step_from(*variable, first),
            _ => machine.step(first),
        };
        // The last link's value is given as it comes, with no copy.
        let [between @ .., last] = rest else { return first_step(self) };
        let mut value = first_step(self)?;
        // If the first link is `?.` and its receiver was `()`, skip the whole chain. The receiver is still in its
        // register.
        let receiver = if let Root::Variable(variable) = root { *variable } else { first.register };
        if first.skips_nothing && matches!(self.local(receiver), Val::Unit) {
            return Ok(value);
        }
        for link in between {
            if !self.receive(link, value) {
                return Ok(Val::Unit);
            }
            value = self.step(link)?;
        }
        if self.receive(last, value) { self.step(last) } else { Ok(Val::Unit) }
    }

    /// Gives a link its receiver. False if the link is `?.` and ends the chain.
    #[inline(always)]
    fn receive(&mut self, link: &ChainStep, receiver: Val) -> bool {
        match receiver {
            Val::Unit if link.skips_nothing => return false,
            Val::Seats(seats) => self.put(link.register, Val::Seats(seats)),
            receiver => self.put(link.register, receiver),
        }
        true
    }

    /// Follows a link from a variable, which it may change.
    #[inline(always)]
    fn step_from(&mut self, variable: Register, link: &ChainStep) -> Evaluated {
        // No method changes a seat in place, so a copy will do, with no swap in and out.
        if let Val::Seat(seat) = *self.local(variable) {
            self.put(link.register, Val::Seat(seat));
            return self.step(link);
        }
        let (variable, lent) = (self.base + variable, self.base + link.register);
        self.stack.swap(variable, lent);
        let value = self.step(link);
        self.stack.swap(variable, lent);
        value
    }

    fn step(&mut self, link: &ChainStep) -> Evaluated {
        self.caller.follow(link, &mut self.stack[self.base + link.register..][..link.arity])
    }

    #[inline(never)]
    fn assign(&mut self, assign: &Assign) -> Evaluated {
        let Assign { args, value, variable, path, last, setter, update } = assign;
        self.store(args)?;
        let mut value = mem::take(self.local(*value));
        if path.is_empty() && matches!(self.local(*variable), Val::Other(_)) {
            let key = match &last.access {
                StepKind::Property(key) => Val::Str(key.clone()),
                _ => mem::take(self.local(last.register + 1)),
            };
            return self.caller.assign_item(&mut self.stack[self.base + variable], &key, update.as_ref(), value);
        }
        // Rhai writes each getter's result back through its setter. That surely changes nothing only if the result is a
        // handle, such as a seat.
        let mut owner = self.local(*variable).clone();
        for link in path {
            let is_getter = owner.is_handle();
            self.put(link.register, owner);
            owner = self.step(link)?;
            if is_getter && !owner.is_handle() {
                return Err(self.give_up(DetourCause::NestedChange));
            }
        }
        if !owner.is_handle() {
            return Err(self.give_up(DetourCause::NestedChange));
        }
        self.put(last.register, owner);
        if let Some(update) = update {
            let current = self.step(last)?;
            value = self.caller.update(update, current, value)?;
        }
        self.put(last.register + last.arity, value);
        self.caller.function(setter, &mut self.stack[self.base + last.register..][..=last.arity])
    }
}
