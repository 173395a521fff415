//! What every layer uses: ids, two-language text, errors, limits and source positions.

mod error;
mod fault;
pub mod files;
pub mod limits;
pub mod memory;
pub mod spelling;
mod text;

pub use error::{Error, ErrorKind, ErrorPlace, Result};
pub use fault::{Fault, Faults, Place, Severity, SourceFile};
pub(crate) use text::msg;
pub use text::{Lang, Text, join, join_runs, printable};

/// An interned name from a pack: a role, an action, an event, a field.
pub type Id = ustr::Ustr;
