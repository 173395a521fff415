//! Runs lowered functions.

use super::{Access, Binary, Callee, Chain, Code, Link, Op, Operator, Root, Shortcut, Slot, Target, lower::lower};
use crate::base::limits;
use crate::script::Rules;
use crate::script::convert::Val;
use crate::script::host::Call;
use crate::state::{Fields, Value};
use rhai::{Array, Dynamic, Map, Position};
use smallvec::SmallVec;
use std::{mem, ops::Range, ops::RangeInclusive};

/// Rhai counts two levels for each call, so this stays well within its own limit.
const MOST_CALLS: usize = limits::CALL_DEPTH / 4;

/// An array this short is far from the limit on size, so a push onto it needs no check.
const SHORT_ARRAY: usize = 32;

/// The game must be played again through Rhai.
pub struct GaveUp;

/// Why an operation has no value.
enum Stop {
    Break,
    Continue,
    /// The value is in `Machine::returned`.
    Return,
    GaveUp,
}

type Flow<T = Val> = Result<T, Stop>;

struct Machine<'a> {
    rules: &'a Rules,
    stack: Vec<Val>,
    /// Where the running function's frame begins.
    base: usize,
    level: usize,
    returned: Val,
}

impl Rules {
    /// Calls a function, which takes the arguments. None if only Rhai can run it, and then they are left alone.
    pub(in crate::script) fn run_fast(&self, function: usize, args: &mut [Val]) -> Option<Result<Val, GaveUp>> {
        let code = self.code(function)?;
        let mut stack = self.lowered.idle.borrow_mut().pop().unwrap_or_default();
        if stack.len() < code.slots {
            stack.resize(code.slots, Val::Unit);
        }
        stack[..args.len()].swap_with_slice(args);
        let mut machine = Machine { rules: self, stack, base: 0, level: self.host.level.get(), returned: Val::Unit };
        let result = machine.enter(code, 0);
        self.lowered.idle.borrow_mut().push(machine.stack);
        Some(result.or(Err(GaveUp)))
    }

    #[inline]
    fn code(&self, function: usize) -> Option<&Code> {
        self.lowered.functions[function].get_or_init(|| lower(self, &self.scripts.functions[function])).as_ref()
    }
}

impl Machine<'_> {
    #[inline]
    fn local(&mut self, slot: Slot) -> &mut Val {
        &mut self.stack[self.base + slot]
    }

    #[inline]
    fn spend(&self) -> Flow<()> {
        if self.rules.host.budget.spend() { Ok(()) } else { Err(Stop::GaveUp) }
    }

    fn enter(&mut self, code: &Code, base: usize) -> Flow {
        self.spend()?;
        if self.level >= MOST_CALLS {
            return Err(Stop::GaveUp);
        }
        if self.stack.len() < base + code.slots {
            self.stack.resize(base + code.slots, Val::Unit);
        }
        let outer = mem::replace(&mut self.base, base);
        self.level += 1;
        let result = self.run(&code.body);
        (self.base, self.level) = (outer, self.level - 1);
        match result {
            Err(Stop::Return) => Ok(mem::take(&mut self.returned)),
            other => other,
        }
    }

    /// As [`Machine::run`], without its cost for the two commonest operations.
    #[inline(always)]
    fn value(&mut self, op: &Op) -> Flow {
        match op {
            Op::Local(slot) => Ok(self.local(*slot).clone()),
            Op::Const(value) => Ok(value.clone()),
            Op::Chain(chain) => self.follow(chain),
            _ => self.run(op),
        }
    }

    /// Works a value out into a slot. Matching here lets the commonest ones be written in place.
    #[inline(always)]
    fn store(&mut self, slot: Slot, op: &Op) -> Flow<()> {
        match op {
            Op::Const(Val::Str(text)) => *self.local(slot) = Val::Str(text.clone()),
            Op::Local(from) if let Val::Seat(seat) = *self.local(*from) => *self.local(slot) = Val::Seat(seat),
            _ => *self.local(slot) = self.value(op)?,
        }
        Ok(())
    }

    #[inline]
    fn test(&mut self, op: &Op) -> Flow<bool> {
        if let Val::Bool(value) = self.value(op)? { Ok(value) } else { Err(Stop::GaveUp) }
    }

    fn run(&mut self, op: &Op) -> Flow {
        match op {
            Op::Local(_) | Op::Const(_) | Op::Chain(_) => self.value(op),
            Op::Store(slot, value) => {
                *self.local(*slot) = self.value(value)?;
                Ok(Val::Unit)
            }
            Op::Update(slot, change, plain, in_place) => self.update(*slot, change, plain, in_place),
            Op::Block(ops) => {
                let Some((last, first)) = ops.split_last() else { return Ok(Val::Unit) };
                for op in first {
                    self.value(op)?;
                }
                self.value(last)
            }
            Op::If(parts) => {
                let branch = if self.test(&parts[0])? { &parts[1] } else { &parts[2] };
                self.value(branch)
            }
            Op::While(parts) => {
                while self.test(&parts[0])? && self.goes_on_after(&parts[1])? {}
                Ok(Val::Unit)
            }
            Op::For(slot, parts) => self.walk(*slot, &parts[0], &parts[1]),
            Op::Break => Err(Stop::Break),
            Op::Continue => Err(Stop::Continue),
            Op::Return(value) => {
                self.returned = self.value(value)?;
                Err(Stop::Return)
            }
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
            Op::Binary(operands, binary) => {
                let mut operands = [self.value(&operands[0])?, self.value(&operands[1])?];
                self.combine(binary, &mut operands)
            }
            Op::Call(first, args, target) => self.call(*first, args, target),
            Op::Array(_) | Op::Map(_) | Op::Fields(..) => self.build(op),
        }
    }

    #[inline(never)]
    fn build(&mut self, literal: &Op) -> Flow {
        let built: Dynamic = match literal {
            Op::Array(items) => {
                items.iter().map(|item| self.value(item).map(Into::into)).collect::<Flow<Array>>()?.into()
            }
            Op::Map(entries) => entries
                .iter()
                .map(|(key, value)| Ok((key.as_str().into(), self.value(value)?.into())))
                .collect::<Flow<Map>>()?
                .into(),
            Op::Fields(names, values) => {
                let mut fields: Vec<_> = names.iter().map(|name| (*name, Value::Nothing)).collect();
                for (at, value) in values {
                    fields[*at].1 = self.value(value)?.to_value().or(Err(Stop::GaveUp))?;
                }
                return Ok(Val::Fields(Fields(fields)));
            }
            _ => return Err(Stop::GaveUp),
        };
        self.rules.engine.ensure_data_size_within_limits(&built).or(Err(Stop::GaveUp))?;
        Ok(Val::Other(built))
    }

    /// Runs a loop's body once. False after a `break`.
    fn goes_on_after(&mut self, body: &Op) -> Flow<bool> {
        self.spend()?;
        match self.value(body) {
            Ok(_) | Err(Stop::Continue) => Ok(true),
            Err(Stop::Break) => Ok(false),
            Err(stop) => Err(stop),
        }
    }

    #[inline(never)]
    fn walk(&mut self, slot: Slot, items: &Op, body: &Op) -> Flow {
        let items = self.value(items)?;
        let mut each = |items: &mut dyn Iterator<Item = Val>| {
            for (number, item) in (0..).zip(items) {
                (*self.local(slot), *self.local(slot + 1)) = (item, Val::Int(number));
                if !self.goes_on_after(body)? {
                    break;
                }
            }
            Ok(Val::Unit)
        };
        match items {
            Val::Seats(seats) => each(&mut seats.iter().map(Val::Seat)),
            Val::Records(list) => each(&mut list.0.iter().copied().map(Val::Record)),
            Val::Other(items) if items.is_array() => each(&mut items.cast::<Array>().into_iter().map(Val::from)),
            Val::Other(range) if range.is::<Range<i64>>() => each(&mut range.cast::<Range<i64>>().map(Val::Int)),
            Val::Other(range) if range.is::<RangeInclusive<i64>>() => {
                each(&mut range.cast::<RangeInclusive<i64>>().map(Val::Int))
            }
            _ => Err(Stop::GaveUp),
        }
    }

    #[inline(never)]
    fn update(&mut self, slot: Slot, change: &Op, plain: &Binary, in_place: &Callee) -> Flow {
        let change = self.value(change)?;
        let mut operands = [mem::take(self.local(slot)), change];
        *self.local(slot) = if matches!(operands[0], Val::Str(_) | Val::Other(_)) {
            ask_rhai(self.rules, self.level, in_place, &mut operands)?;
            mem::take(&mut operands[0])
        } else {
            self.combine(plain, &mut operands)?
        };
        Ok(Val::Unit)
    }

    fn combine(&mut self, Binary { operator, callee }: &Binary, operands: &mut [Val; 2]) -> Flow {
        let number = |result: Option<i64>| result.map(Val::Int).ok_or(Stop::GaveUp);
        let are_equal = match (&*operands, operator) {
            ([Val::Int(a), Val::Int(b)], Operator::Less) => return Ok(Val::Bool(a < b)),
            ([Val::Int(a), Val::Int(b)], Operator::AtMost) => return Ok(Val::Bool(a <= b)),
            ([Val::Int(a), Val::Int(b)], Operator::More) => return Ok(Val::Bool(a > b)),
            ([Val::Int(a), Val::Int(b)], Operator::AtLeast) => return Ok(Val::Bool(a >= b)),
            ([Val::Int(a), Val::Int(b)], Operator::Plus) => return number(a.checked_add(*b)),
            ([Val::Int(a), Val::Int(b)], Operator::Minus) => return number(a.checked_sub(*b)),
            ([Val::Int(a), Val::Int(b)], Operator::Times) => return number(a.checked_mul(*b)),
            ([Val::Int(a), Val::Int(b)], Operator::Over) => return number(a.checked_div(*b)),
            ([Val::Int(a), Val::Int(b)], Operator::Remainder) => return number(a.checked_rem(*b)),
            (operands, Operator::Equal | Operator::Unequal) => match operands {
                [Val::Int(a), Val::Int(b)] => Some(a == b),
                [Val::Bool(a), Val::Bool(b)] => Some(a == b),
                [Val::Str(a), Val::Str(b)] => Some(a == b),
                [Val::Unit, other] | [other, Val::Unit] => Some(matches!(other, Val::Unit)),
                _ => None,
            },
            _ => None,
        };
        match are_equal {
            Some(are_equal) => Ok(Val::Bool(are_equal == (*operator == Operator::Equal))),
            None => call_native(self.rules, self.level, callee, operands),
        }
    }

    fn call(&mut self, first: Slot, args: &[Op], target: &Target) -> Flow {
        for (at, arg) in args.iter().enumerate() {
            self.store(first + at, arg)?;
        }
        let (rules, base) = (self.rules, self.base + first);
        let function = match target {
            Target::Function(function) => *function,
            Target::Replaceable(name) => {
                rules.scripts.find(rules.host.script_of.get(), name, args.len()).ok_or(Stop::GaveUp)?.index
            }
        };
        match rules.code(function) {
            Some(code) => self.enter(code, base),
            None => {
                let name = &rules.scripts.functions[function].def.name;
                in_rhai(rules, self.level, &mut self.stack[base..base + args.len()], |context, args| {
                    context.call_fn_raw(name, false, false, args)
                })
            }
        }
    }

    fn follow(&mut self, Chain { args, root, links }: &Chain) -> Flow {
        for (slot, arg) in args {
            self.store(*slot, arg)?;
        }
        let [first, rest @ ..] = &**links else { return Err(Stop::GaveUp) };
        let mut value = match root {
            Root::Nothing => self.step(first),
            Root::Value(root) => {
                *self.local(first.slot) = self.value(root)?;
                self.step(first)
            }
            // No method changes a seat in place, so it need not be lent and taken back.
            Root::Variable(variable) if let Val::Seat(seat) = *self.local(*variable) => {
                *self.local(first.slot) = Val::Seat(seat);
                self.step(first)
            }
            Root::Variable(variable) => {
                let (variable, lent) = (self.base + variable, self.base + first.slot);
                self.stack.swap(variable, lent);
                let value = self.step(first);
                self.stack.swap(variable, lent);
                value
            }
        };
        if rest.is_empty() {
            return value;
        }
        // A first link that skipped has left its receiver, which is nothing, where it was.
        let receiver = if let Root::Variable(variable) = root { *variable } else { first.slot };
        if first.skips_nothing && matches!(self.local(receiver), Val::Unit) {
            return value;
        }
        for link in rest {
            match value? {
                Val::Unit if link.skips_nothing => return Ok(Val::Unit),
                receiver => *self.local(link.slot) = receiver,
            }
            value = self.step(link);
        }
        value
    }

    fn step(&mut self, link: &Link) -> Flow {
        let args = &mut self.stack[self.base + link.slot..][..link.arity];
        match (&link.access, &*args) {
            (_, [Val::Unit, ..]) if link.skips_nothing => Ok(Val::Unit),
            (Access::Property(key), [Val::Other(owner)]) | (Access::Index, [Val::Other(owner), Val::Str(key)])
                if owner.is_map() =>
            {
                Ok(owner.as_map_ref().or(Err(Stop::GaveUp))?.get(key.as_str()).map_or(Val::Unit, Val::from))
            }
            (Access::Index, [Val::Other(items), Val::Int(at)]) => {
                let items = items.as_array_ref().or(Err(Stop::GaveUp))?;
                let at = if *at < 0 { items.len() as i64 + at } else { *at };
                usize::try_from(at).ok().and_then(|at| items.get(at)).map(Val::from).ok_or(Stop::GaveUp)
            }
            _ => call_native(self.rules, self.level, &link.callee, args),
        }
    }
}

#[inline(always)]
fn call_native(rules: &Rules, level: usize, callee: &Callee, args: &mut [Val]) -> Flow {
    let sorts = match &*args {
        [a] => a.sort() as u64,
        [a, b] => a.sort() as u64 | (b.sort() as u64) << 8,
        _ => args.iter().rev().fold(0, |sorts, arg| sorts << 8 | arg.sort() as u64),
    };
    match callee.forms.iter().find(|form| sorts & form.strict == form.sorts) {
        Some(form) => {
            (form.native)(&Call { host: &rules.host, position: Position::NONE, level }, args).or(Err(Stop::GaveUp))
        }
        None => ask_rhai(rules, level, callee, args),
    }
}

/// The commonest methods of arrays, for items with nothing inside them to count or compare.
fn take_shortcut(shortcut: Shortcut, args: &mut [Val]) -> Option<Val> {
    let [Val::Other(array), rest @ ..] = args else { return None };
    let mut items = array.as_array_mut().ok()?;
    match (shortcut, rest) {
        (Shortcut::Len, []) => Some(Val::Int(items.len() as i64)),
        (Shortcut::IsEmpty, []) => Some(Val::Bool(items.is_empty())),
        (Shortcut::Push, [item @ (Val::Seat(_) | Val::Int(_) | Val::Str(_))]) if items.len() < SHORT_ARRAY => {
            items.push(mem::take(item).into());
            Some(Val::Unit)
        }
        (Shortcut::Contains, [Val::Str(text)]) if items.iter().all(Dynamic::is_string) => {
            Some(Val::Bool(items.iter().any(|item| item.as_immutable_string_ref().is_ok_and(|item| *item == *text))))
        }
        _ => None,
    }
}

/// Calls a standard function, which may change its first argument.
#[inline(never)]
fn ask_rhai(rules: &Rules, level: usize, callee: &Callee, args: &mut [Val]) -> Flow {
    let name = callee.standard.as_ref().ok_or(Stop::GaveUp)?;
    if let Some(value) = callee.shortcut.and_then(|shortcut| take_shortcut(shortcut, args)) {
        return Ok(value);
    }
    let has_receiver = !args.is_empty();
    in_rhai(rules, level, args, |context, args| context.call_native_fn_raw(name, has_receiver, args))
}

type RhaiResult = Result<Dynamic, Box<rhai::EvalAltResult>>;

fn in_rhai(
    rules: &Rules,
    level: usize,
    args: &mut [Val],
    call: impl FnOnce(&mut rhai::EvalContext, &mut [&mut Dynamic]) -> RhaiResult,
) -> Flow {
    let mut boxed: SmallVec<[Dynamic; 4]> = args.iter_mut().map(|arg| mem::take(arg).into()).collect();
    let result = rules.in_context(rules.host.script_of.get(), level, |context| {
        call(context, &mut boxed.iter_mut().collect::<SmallVec<[_; 4]>>())
    });
    if let Some(first) = args.first_mut() {
        *first = boxed[0].take().into();
    }
    result.map(Val::from).or(Err(Stop::GaveUp))
}
