//! The Rhai engine, its limits, and the API that scripts see.

mod advice;
mod api;
mod budget;
mod compile;
mod convert;
mod effect_uses;
mod fast;
mod hooks;
mod host;
mod legal;
mod lint;
mod mentions;
mod metrics;
mod rules;
mod survey;

pub use api::reference;
use convert::{from_script, to_script};
pub use hooks::{Hook, Step, StepIx};
pub use legal::{Obstacle, Options};
pub use mentions::Mentions;
pub use rules::{Expression, Rules};
