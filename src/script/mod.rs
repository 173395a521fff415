//! The Rhai engine, its limits, and the API that scripts see.

mod advice;
mod api;
mod budget;
mod chain;
mod compile;
mod convert;
mod counts;
mod effect_uses;
mod evidence;
mod expression;
mod fast;
mod finder;
mod hooks;
mod host;
mod index;
mod legal;
mod lint;
mod memo;
mod mentions;
mod metrics;
mod privacy;
mod raising;
mod recall;
mod repertoire;
mod replacing;
mod rhai_errors;
mod rules;
mod running;
mod sandbox;
mod size;
mod standard;

pub use api::reference;
pub use budget::replaying;
use convert::{from_script, to_script};
pub use expression::Expression;
#[cfg(test)]
pub use fast::LOWERED_WRONGLY;
pub use fast::{Detours, Interpreter};
pub use hooks::{Hook, Step, StepIx, VotesNeeded};
pub use legal::{Obstacle, Options};
pub use mentions::Mentions;
pub use rules::Rules;
