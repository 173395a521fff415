//! What every crate uses: ids, text in several languages, errors, limits, source positions and the platform.

mod error;
mod fault;
pub mod files;
mod lang;
pub mod limits;
mod platform;
pub mod spelling;
mod text;
pub(crate) mod vocabulary;

pub use error::{Error, ErrorKind, ErrorPlace, Result};
pub use fault::{Fault, Faults, Place, Severity, SourceFile};
pub use lang::{Lang, LangCode};
pub use platform::{FileKind, Job, Platform, Writing};
pub use text::{Problem, Text, join, join_by, join_runs, printable};

/// An interned name from a pack: a role, an action, an event, a field.
pub type Id = ustr::Ustr;
