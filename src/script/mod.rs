//! The Rhai engine, its limits, and the API that scripts see.

mod advice;
mod api;
mod budget;
mod chain;
mod compile;
mod convert;
mod counts;
mod expression;
mod effect_uses;
mod fast;
mod hooks;
mod host;
mod legal;
mod lint;
mod memo;
mod recall;
mod mentions;
mod metrics;
mod rules;
mod sandbox;
mod size;
mod standard;
mod survey;

pub use api::reference;
pub use budget::replaying;
use convert::{from_script, to_script};
pub use expression::Expression;
pub use fast::{Detour, Interpreter};
pub use hooks::{Hook, Step, StepIx};
pub use legal::{Obstacle, Options};
pub use rules::Rules;
pub use mentions::Mentions;
