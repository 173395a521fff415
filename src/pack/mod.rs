//! Finding, reading, merging and validating a pack's content.

mod action;
mod ancestry;
mod content;
mod evidence;
mod library;
mod merge;
mod mode;
mod outline;
mod part;
mod presentation;
mod private;
mod read;
mod registry;
mod role;
mod selector;
mod sentence;
mod sim_report;
mod slots;
mod sources;
mod tree;
mod types;

pub use action::*;
pub use ancestry::Ancestry;
pub use content::*;
pub use evidence::*;
pub use library::Library;
pub use merge::{HOISTED, Override, is_common, merge};
pub use mode::{Mode, RoleList, UsualGames};
pub use outline::{Excerpt, Outline};
pub use part::{Choice, PARTS_FOLDER, Part, Setting};
pub use presentation::{Ending, Presentation, Wording};
#[cfg(test)]
pub use read::ASKED;
pub use read::read_content;
pub use registry::{Catalog, Category, Label, Labelled, Registry};
pub use role::{DealChange, Disclosure, Modifier, Role, RoleSort};
pub use selector::{ActionQuery, Atom, RoleSet, Selector, SelectorWord, unclear_negations};
pub use sentence::{Piece, Sentence};
pub use sim_report::{ReportColumn, SimReport};
pub use slots::RoleSlot;
pub use sources::{Layer, PackFile, Sources};
pub use tree::Node;
pub use types::Type;
