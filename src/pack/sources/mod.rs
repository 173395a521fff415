//! The text of a pack and of those that it extends.

mod ancestry;
mod chain;
mod folder;
mod library;
mod quirks;

pub use ancestry::Ancestry;
pub use library::Library;
pub use quirks::Quirk;

use crate::SourceFile;
use std::sync::Arc;

/// The id of the layer that lies under every game. It has no `pack.toml`, and so is no pack.
pub const COMMON: &str = "common";

/// Everything needed to build a pack's rules. It can cross threads, and a saved game carries it.
#[derive(Clone, Debug, Eq)]
pub struct Sources {
    /// [`COMMON`], then the game, then each pack after those that it extends. The pack that was asked for is last.
    pub layers: Vec<Layer>,
    /// They come from a save, and so have been played under. The checks that only guess at an author's slips are
    /// skipped, so that a stricter one never locks a game out.
    pub is_saved: bool,
    pub quirks: Vec<Quirk>,
}

impl PartialEq for Sources {
    fn eq(&self, other: &Sources) -> bool {
        self.layers == other.layers && self.quirks == other.quirks
    }
}

/// What one layer's scripts say, as far as reading its content depends on it.
#[derive(Default)]
pub struct ScriptWords {
    /// The texts in quotes, in order.
    pub strings: Vec<String>,
    /// The names of variables, properties and functions.
    pub names: rustc_hash::FxHashSet<String>,
    /// What `grant` is called with.
    pub granted: Vec<String>,
}

/// One pack's own files, sorted by path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub id: String,
    pub files: Vec<Arc<SourceFile>>,
}

/// A file with its place in the pack.
pub struct PackFile<'a> {
    pub file: &'a Arc<SourceFile>,
    /// The first folder under the pack's own, if the file is in one.
    pub folder: Option<&'a str>,
    /// Its name without the extension.
    pub stem: &'a str,
}

impl Sources {
    pub fn id(&self) -> &str {
        self.layers.last().map_or("", |layer| &layer.id)
    }

    /// The game that the pack is, or changes, without the changes.
    pub fn game(&self) -> Sources {
        Sources { layers: self.layers.iter().take(2).cloned().collect(), ..self.clone() }
    }

    /// The position of the layer that a file is in.
    pub fn layer_of(&self, file: &Arc<SourceFile>) -> Option<usize> {
        self.layers.iter().position(|layer| layer.files.iter().any(|own| Arc::ptr_eq(own, file)))
    }

    pub fn files(&self) -> impl DoubleEndedIterator<Item = &Arc<SourceFile>> {
        self.layers.iter().flat_map(|layer| &layer.files)
    }
}

impl Layer {
    pub fn toml(&self) -> impl Iterator<Item = PackFile<'_>> {
        self.ending(".toml")
    }

    pub fn rhai(&self) -> impl Iterator<Item = PackFile<'_>> {
        self.ending(".rhai")
    }

    fn ending(&self, extension: &'static str) -> impl Iterator<Item = PackFile<'_>> {
        self.files.iter().filter_map(move |file| {
            let inside = file.path.strip_suffix(extension)?.splitn(3, '/').nth(2)?;
            let folder = inside.split_once('/').map(|(folder, _)| folder);
            Some(PackFile { file, folder, stem: inside.rsplit('/').next()? })
        })
    }
}
