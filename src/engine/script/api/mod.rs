//! The functions that scripts call. Each is registered with its documentation, from which the reference is made.

mod actions;
mod claims;
mod content;
mod dice;
mod events;
mod flow;
mod foresight;
mod judging;
mod measure;
mod odds;
mod params;
mod properties;
mod records;
pub mod reference;
mod roles;
mod seat;
mod seats;

pub use content::check_field;
pub use foresight::{Foresight, named_properties};
pub use judging::habit;

use super::call::{ApiResult, Call};
use super::convert::{GameHandle, RecordList, Sort, Val};
use super::{host::Host, selected::Selected};

use pack::state::{LogEntry, RecordId, SeatId, Str, Tally};
use params::{IntoScript, Param, TextCheck};
use rhai::{Dynamic, Engine, FuncRegistration, Module, NativeCallContext, plugin::RhaiFunc};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::{any::TypeId, rc::Rc};

/// The most arguments that a function such as `ask` passes on.
const MOST_EXTRA: usize = 5;

/// An API function, given arguments of the sorts that it declares.
pub type Native = dyn Fn(&Call, &mut [Val]) -> ApiResult<Val>;

/// One way to call a function, as the linter and the fast path need it.
pub struct Signature {
    pub text: String,
    pub sorts: SmallVec<[Sort; 4]>,
    pub native: Rc<Native>,
    /// For each parameter that takes a string, how to check a literal one.
    pub checks: Vec<Option<TextCheck>>,
}

impl Signature {
    /// Whether its documented form has this many arguments between the brackets. Rhai gives such a call to a script's
    /// function with that many parameters, if there is one, even after a dot.
    pub fn is_called_with(&self, args: usize) -> bool {
        let is_method = self.text.split_once('(').is_some_and(|(path, _)| path.contains('.'));
        self.text.contains('(') && self.sorts.len() == args + usize::from(is_method)
    }
}

/// By function name. A getter's is `get$name`.
pub type Signatures = FxHashMap<Str, Vec<Signature>>;

pub fn install(engine: &mut Engine, host: &Rc<Host>) -> Signatures {
    let mut api = Api { host: Some(host.clone()), ..Api::default() };
    api.define_all();
    api.module.set_var(super::compile::GAME, GameHandle);
    let walker = host.clone();
    api.module.set_iter(TypeId::of::<Selected>(), move |seats| {
        Box::new(walker.doubts.members(&seats.cast()).into_iter().map(Dynamic::from))
    });
    api.module.set_iter(TypeId::of::<RecordList>(), |list| {
        Box::new(list.cast::<RecordList>().0.into_iter().map(Dynamic::from))
    });
    engine.register_global_module(Rc::new(api.module));
    engine.register_type_with_name::<GameHandle>("Game").register_type_with_name::<Tally>("Tally");
    engine.register_type_with_name::<SeatId>("Seat").register_type_with_name::<Selected>("Seats");
    engine.register_type_with_name::<RecordId>("Record").register_type_with_name::<RecordList>("Records");

    super::counts::install(engine);

    let budget = host.budget.clone();
    engine.on_progress(move |_| (!budget.spend(1)).then_some(Dynamic::UNIT));
    let print = |host: Rc<Host>| {
        move |line: &str| {
            let call = Call { host: &host, position: rhai::Position::NONE, level: 0 };
            // Logging fails in a read-only call, such as a bot's, so what that prints is dropped.
            let _ = events::log(&call, LogEntry::Print(line.chars().take(2_000).collect()));
        }
    };
    let debug = print(host.clone());
    engine.on_print(print(host.clone())).on_debug(move |line, _, _| debug(line));
    api.signatures
}

/// The type of each of a function's parameters, and of its result.
type Shape = (Vec<params::Described>, &'static str);

/// A Rust closure that scripts can call.
trait Closure<Params> {
    fn describe() -> Shape;
    fn call(&self, call: &Call, args: &mut [Val]) -> ApiResult<Val>;
}

macro_rules! natives {
    ($(($($param:ident $at:tt),*))*) => {$(
        impl<F, R: IntoScript, $($param: Param),*> Closure<($($param,)*)> for F
        where
            F: Fn(&Call, $($param),*) -> ApiResult<R>,
        {
            fn describe() -> Shape {
                (vec![$($param::describe()),*], R::SORT.describe().1)
            }

            #[inline]
            fn call(&self, call: &Call, _args: &mut [Val]) -> ApiResult<Val> {
                self(call, $($param::read(call.host, &mut _args[$at..])?),*).map(R::into_script)
            }
        }
    )*};
}

natives!(() (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

#[derive(Default)]
struct Api {
    /// None when only the reference is wanted.
    host: Option<Rc<Host>>,

    module: Module,
    signatures: Signatures,
    reference: Vec<reference::Section>,
}

impl Api {
    fn define_all(&mut self) {
        flow::define(self);
        seat::define(self);
        seats::define(self);
        actions::define(self);
        roles::define(self);
        records::define(self);
        events::define(self);
        odds::define(self);
        claims::define(self);
        judging::define(self);
        dice::define(self);
        foresight::define(self);
        measure::define(self);
        content::define(self);
    }

    /// Starts a section of the reference.
    fn section(&mut self, title: &'static str, about: &'static str) {
        self.reference.push(reference::Section { title, about, entries: Vec::new() });
    }

    /// Starts an entry of the reference, for the functions that are added next.
    fn about(&mut self, about: &'static str) {
        if let Some(section) = self.reference.last_mut() {
            section.entries.push(reference::Entry { about, forms: Vec::new() });
        }
    }

    /// Defines a function, and lists it in the latest entry. `form` is how it is called: `f(a)`, `a.f(b)`, `a.name`,
    /// `a.name = b`, `a[b]`, `a[b] = c` or `a + b`.
    fn add<P, F: Closure<P> + 'static>(&mut self, form: &'static str, function: F) {
        self.document(form, F::describe());
        self.register(&reference::registered_name(form), form, function);
    }

    fn document(&mut self, text: &'static str, (params, result): Shape) {
        if let Some(entry) = self.reference.last_mut().and_then(|section| section.entries.last_mut()) {
            entry.forms.push(reference::Form { text, params, result });
        }
    }

    /// Defines a function under Rhai's own name for it, and leaves it out of the reference.
    fn register<P, F: Closure<P> + 'static>(&mut self, name: &str, form: &str, function: F) {
        let native = Rc::new(move |call: &Call, args: &mut [Val]| function.call(call, args));
        self.register_native(name, form, F::describe(), native);
    }

    /// The part of [`Api::register`] that is the same for every function, and so is compiled once.
    fn register_native(&mut self, name: &str, form: &str, (mut params, _): Shape, native: Rc<Native>) {
        let Some(host) = self.host.clone() else { return };
        let (called, is_setter) = (native.clone(), name.contains("set$"));
        let func = Rc::new(move |context: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
            let (position, level) =
                context.map_or((rhai::Position::NONE, 0), |context| (context.call_position(), context.call_level()));
            let call = Call { host: &host, position, level };
            if is_setter && args.last().is_some_and(|value| call.is_idle_write_back(value)) {
                return Ok(Dynamic::UNIT);
            }
            // The first argument may be a script's own variable. The rest are copies already.
            let unbox =
                |(at, arg): (usize, &mut &mut Dynamic)| if at == 0 { Val::from(&**arg) } else { Val::from(arg.take()) };
            let mut args: SmallVec<[Val; 3]> = args.iter_mut().enumerate().map(unbox).collect();
            let result = called(&call, &mut args);
            result.map(Into::into).map_err(|problem| super::raising::raise(problem, position))
        });
        // Rhai writes a method's first argument back to where it came from, so only accessors are registered as
        // methods.
        let func = match name.contains('$') {
            true => RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true },
            false => RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: true },
        };
        let rest = params.pop_if(|param| param.is_rest);
        for extra in 0..=if rest.is_some() { MOST_EXTRA } else { 0 } {
            let all: Vec<_> = params.iter().chain(rest.iter().cycle().take(extra)).collect();
            let types: Vec<_> = all.iter().map(|param| param.sort.describe().0).collect();
            let registration = FuncRegistration::new(name).in_global_namespace();
            registration.set_into_module_raw(&mut self.module, &types, func.clone());
            self.signatures.entry(name.into()).or_default().push(Signature {
                text: form.to_owned(),
                sorts: all.iter().map(|param| param.sort).collect(),
                native: native.clone(),
                checks: all.iter().map(|param| param.check).collect(),
            });
        }
    }
}
