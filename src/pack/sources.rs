//! The text of a pack and of those that it extends.

use crate::base::SourceFile;
use std::sync::Arc;

/// Everything needed to build a pack's rules. It can cross threads, and a saved game carries it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    /// Each pack after those that it extends, and the pack that was asked for last.
    pub layers: Vec<Layer>,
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

    /// The text of each script.
    pub fn scripts(&self) -> impl Iterator<Item = &str> {
        self.layers.iter().flat_map(Layer::rhai).map(|script| script.file.text.as_str())
    }

    /// What stands in quotes in the scripts, where it has this sign.
    pub fn script_strings(&self, sign: char) -> impl Iterator<Item = &str> {
        let lines = self.scripts().flat_map(str::lines).filter(move |line| line.contains(sign));
        lines.flat_map(|line| line.split('"').skip(1).step_by(2)).filter(move |text| text.contains(sign))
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
