//! Calls from lowered code to anything that is not lowered: operators, the API, and Rhai.

use super::code::{Binary, Callee, ChainStep, Operator, Receiver, Shortcut, StepKind, Update};
use super::detour::DetourCause;
use crate::script::convert::Val;
use crate::script::standard::Mutation;
use crate::script::{Rules, call::Call, counts::Counts, size::Size};
use rhai::{Dynamic, EvalAltResult, EvalContext, Position};
use smallvec::SmallVec;
use std::mem;

/// Why an operation ended without a value.
pub enum Unwind {
    Break,
    Continue,
    /// The running function has its result.
    Return,
    /// The work must be done again by Rhai. The reason has been noted.
    GaveUp,
}

pub type Evaluated<T = Val> = Result<T, Unwind>;

#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub rules: &'a Rules,
    /// Rhai's call level in the running function.
    pub level: usize,
}

/// Whether the fast path may hold a value: one of an ordinary type, within Rhai's limits on size.
#[inline(always)]
pub fn admit(rules: &Rules, value: &Val) -> bool {
    /// A string shorter than this is not worth measuring.
    const SHORT: usize = 64;
    #[inline(never)]
    fn measure(rules: &Rules, value: &Val) -> bool {
        let mut size = Size::default();
        size.add_val(value);
        rules.host.budget.allow_for_items(size.items());
        !size.is_unusual && size.is_within_limits()
    }
    match value {
        Val::Str(text) => text.len() < SHORT || measure(rules, value),
        Val::Other(_) => measure(rules, value),
        _ => true,
    }
}

impl Caller<'_> {
    #[cold]
    pub fn give_up(&self, reason: DetourCause) -> Unwind {
        self.rules.give_up(reason);
        Unwind::GaveUp
    }

    #[inline]
    pub fn spend(&self, operations: i64) -> Evaluated<()> {
        if self.rules.host.budget.spend(operations) { Ok(()) } else { Err(self.give_up(DetourCause::Heavy)) }
    }

    #[inline(always)]
    fn require_admitted(&self, value: &Val) -> Evaluated<()> {
        if admit(self.rules, value) { Ok(()) } else { Err(self.give_up(DetourCause::UnusualValue)) }
    }

    #[inline(always)]
    pub fn admitted(&self, value: Val) -> Evaluated {
        self.require_admitted(&value).map(|()| value)
    }

    pub fn combine(&self, Binary { operator, callee }: &Binary, operands: &mut [Val; 2]) -> Evaluated {
        let number = |result: Option<i64>| result.map(Val::Int).ok_or_else(|| self.give_up(DetourCause::Other));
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
            None => self.function(callee, operands),
        }
    }

    /// What `current` is after `current += change` or its like.
    #[inline(never)]
    pub fn update(&self, update: &Update, current: Val, change: Val) -> Evaluated {
        let mut operands = [current, change];
        if !matches!(operands[0], Val::Str(_) | Val::Other(_)) {
            return self.combine(&update.plain, &mut operands);
        }
        self.standard(&update.in_place, Receiver::Whole, &mut operands)?;
        Ok(mem::take(&mut operands[0]))
    }

    /// `owner[key] = value`, where the owner is an array or a map.
    pub fn assign_item(&self, owner: &mut Val, key: &Val, update: Option<&Update>, mut value: Val) -> Evaluated {
        let Val::Other(collection) = owner else { return Err(self.give_up(DetourCause::Other)) };
        let mut put = |item: &mut Dynamic| {
            if let Some(update) = update {
                value = self.update(update, item.take().into(), mem::take(&mut value))?;
            }
            let has_size = matches!(value, Val::Str(_) | Val::Other(_));
            *item = mem::take(&mut value).into();
            Ok(has_size)
        };
        let may_have_grown = match key {
            Val::Int(at) if collection.is_array() => {
                let mut items = collection.as_array_mut().map_err(|_| self.give_up(DetourCause::Other))?;
                let at = index(items.len(), *at).ok_or_else(|| self.give_up(DetourCause::Other))?;
                put(&mut items[at])?
            }
            Val::Str(key) if let Ok(mut map) = collection.as_map_mut() => {
                let is_new = !map.contains_key(key.as_str());
                put(map.entry(key.as_str().into()).or_default())? || is_new
            }
            _ => return Err(self.give_up(DetourCause::Other)),
        };
        if may_have_grown {
            self.require_admitted(owner)?;
        }
        Ok(Val::Unit)
    }

    /// Follows one link of a chain from its receiver, which is the first of the arguments.
    #[inline(always)]
    pub fn follow(&self, link: &ChainStep, args: &mut [Val]) -> Evaluated {
        match (&link.access, &*args) {
            (_, [Val::Unit, ..]) if link.skips_nothing => Ok(Val::Unit),
            (StepKind::Property(key), [Val::Other(owner)]) | (StepKind::Index, [Val::Other(owner), Val::Str(key)])
                if !owner.is_array() =>
            {
                match owner.as_map_ref() {
                    Ok(map) => Ok(map.get(key.as_str()).map_or(Val::Unit, Val::from)),
                    Err(_) => {
                        let count = owner.read_lock::<Counts>().map(|counts| counts.get(key).into());
                        count.ok_or_else(|| self.give_up(DetourCause::Other))
                    }
                }
            }
            (StepKind::Index, [Val::Other(items), Val::Int(at)]) => {
                let item =
                    items.as_array_ref().ok().and_then(|items| Some(Val::from(&items[index(items.len(), *at)?])));
                item.ok_or_else(|| self.give_up(DetourCause::Other))
            }
            _ => self.call(&link.callee, link.receiver, link.position, args),
        }
    }

    /// Calls an operator or a function on temporary values, which it is free to change.
    pub fn function(&self, callee: &Callee, args: &mut [Val]) -> Evaluated {
        self.call(callee, Receiver::Whole, Position::NONE, args)
    }

    /// Calls the API overload that takes these arguments, or else Rhai's standard function.
    #[inline(always)]
    fn call(&self, callee: &Callee, receiver: Receiver, position: Position, args: &mut [Val]) -> Evaluated {
        let sorts = match &*args {
            [a] => a.sort() as u64,
            [a, b] => a.sort() as u64 | (b.sort() as u64) << 8,
            _ => args.iter().rev().fold(0, |sorts, arg| sorts << 8 | arg.sort() as u64),
        };
        let Some(form) = callee.forms.iter().find(|form| sorts & form.strict == form.sorts) else {
            return self.standard(callee, receiver, args);
        };
        match (form.native)(&Call { host: &self.rules.host, position, level: self.level + 1 }, args) {
            // A value that was just written field by field is slow to copy whole, so the commonest are taken apart.
            Ok(Val::Unit) => Ok(Val::Unit),
            Ok(Val::Bool(value)) => Ok(Val::Bool(value)),
            Ok(Val::Int(number)) => Ok(Val::Int(number)),
            Ok(Val::Seat(seat)) => Ok(Val::Seat(seat)),
            Ok(Val::Seats(seats)) => Ok(Val::Seats(seats)),
            Ok(value) if admit(self.rules, &value) => Ok(value),
            Ok(_) => Err(self.give_up(DetourCause::UnusualValue)),
            Err(_) => Err(self.give_up(DetourCause::Other)),
        }
    }

    /// Calls one of Rhai's functions, which may change its first argument.
    #[inline(never)]
    fn standard(&self, callee: &Callee, receiver: Receiver, args: &mut [Val]) -> Evaluated {
        let effect = callee.standard.ok_or_else(|| self.give_up(DetourCause::Other))?;
        if effect == Mutation::Changes && receiver != Receiver::Whole {
            return Err(self.give_up(if receiver == Receiver::Part {
                DetourCause::NestedChange
            } else {
                DetourCause::Constant
            }));
        }
        let value = match callee
            .shortcut
            .map(|shortcut| self.take_shortcut(shortcut, &callee.name, args))
            .transpose()?
            .flatten()
        {
            Some(value) => value,
            None if receiver == Receiver::Constant => return Err(self.give_up(DetourCause::Constant)),
            None => {
                let has_receiver = !args.is_empty();
                self.in_rhai(self.level, args, |rhai, args| rhai.call_native_fn_raw(&callee.name, has_receiver, args))?
            }
        };
        if let Some(changed) = args.first().filter(|_| effect == Mutation::Changes) {
            self.require_admitted(changed)?;
        }
        Ok(value)
    }

    fn take_shortcut(&self, shortcut: Shortcut, name: &str, args: &mut [Val]) -> Evaluated<Option<Val>> {
        match (shortcut, &*args) {
            (Shortcut::Min, [Val::Int(a), Val::Int(b)]) => return Ok(Some(Val::Int(*a.min(b)))),
            (Shortcut::Max, [Val::Int(a), Val::Int(b)]) => return Ok(Some(Val::Int(*a.max(b)))),
            (Shortcut::Abs, [Val::Int(number)]) => return Ok(number.checked_abs().map(Val::Int)),
            // A map has no getters: `map.len` reads a key.
            (_, [Val::Other(map), rest @ ..]) if map.is_map() && !name.starts_with("get$") => {
                return map
                    .as_map_ref()
                    .ok()
                    .and_then(|map| read_map(shortcut, &map, rest))
                    .map(|it| self.admitted(it))
                    .transpose();
            }
            _ => {}
        }
        let [Val::Other(array), rest @ ..] = args else { return Ok(None) };
        let Ok(mut items) = array.as_array_mut() else { return Ok(None) };
        Ok(match (shortcut, rest) {
            (Shortcut::Len, []) => Some(Val::Int(items.len() as i64)),
            (Shortcut::IsEmpty, []) => Some(Val::Bool(items.is_empty())),
            (Shortcut::Push, [item]) => {
                items.push(mem::take(item).into());
                Some(Val::Unit)
            }
            (Shortcut::Contains, [Val::Str(text)]) if items.iter().all(Dynamic::is_string) => {
                // Rhai counts an operation for each comparison.
                self.spend(items.len() as i64)?;
                Some(Val::Bool(
                    items.iter().any(|item| item.as_immutable_string_ref().is_ok_and(|item| *item == *text)),
                ))
            }
            _ => None,
        })
    }

    /// Has Rhai run one of the pack's functions.
    #[inline(never)]
    pub fn script_in_rhai(&self, function: usize, args: &mut [Val]) -> Evaluated {
        let name = &self.rules.scripts.functions[function].def.name;
        // A call from the host counts one level more than a call from a script.
        self.in_rhai(self.level - 1, args, |rhai, args| rhai.call_fn_raw(name, false, false, args))
    }

    fn in_rhai(
        &self,
        level: usize,
        args: &mut [Val],
        call: impl FnOnce(&mut EvalContext, &mut [&mut Dynamic]) -> Result<Dynamic, Box<EvalAltResult>>,
    ) -> Evaluated {
        let mut boxed: SmallVec<[Dynamic; 4]> = args.iter_mut().map(|arg| mem::take(arg).into()).collect();
        let result = self.rules.in_context(self.rules.host.script_of.get(), level, |context| {
            call(context, &mut boxed.iter_mut().collect::<SmallVec<[_; 4]>>())
        });
        if let Some(first) = args.first_mut() {
            *first = boxed[0].take().into();
        }
        match result {
            // Turning a number or a seat into a `Val` would drop its tag.
            Ok(value) if value.tag() != 0 => Err(self.give_up(DetourCause::UnusualValue)),
            Ok(value) => self.admitted(value.into()),
            Err(_) => Err(self.give_up(DetourCause::Other)),
        }
    }
}

fn read_map(shortcut: Shortcut, map: &rhai::Map, args: &[Val]) -> Option<Val> {
    Some(match (shortcut, args) {
        (Shortcut::IsEmpty, []) => Val::Bool(map.is_empty()),
        (Shortcut::Contains, [Val::Str(key)]) => Val::Bool(map.contains_key(key.as_str())),
        (Shortcut::Get, [Val::Str(key)]) => map.get(key.as_str()).map_or(Val::Unit, Val::from),
        (Shortcut::Keys, []) => Val::Other(Dynamic::from_array(map.keys().map(|key| key.clone().into()).collect())),
        _ => return None,
    })
}

/// The position that an index means in an array. A negative one counts from the end.
fn index(len: usize, at: i64) -> Option<usize> {
    usize::try_from(if at < 0 { len as i64 + at } else { at }).ok().filter(|at| *at < len)
}
