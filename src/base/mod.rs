//! What every layer uses: ids, two-language text, errors, limits and source positions.

mod error;
mod fault;
pub mod files;
mod lang;
pub mod limits;
pub mod memory;
pub mod spelling;
mod text;
pub mod vocabulary;

pub use error::{Error, ErrorKind, ErrorPlace, Result};
pub use fault::{Fault, Faults, Place, Severity, SourceFile};
pub use lang::{Lang, LangCode};
pub use text::{Problem, Text, join, join_runs, printable};
pub(crate) use text::{msg, problem};

/// An interned name from a pack: a role, an action, an event, a field.
pub type Id = ustr::Ustr;
