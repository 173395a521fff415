//! The packs that ship inside the program, and inside the studio.

use include_dir::{Dir, DirEntry, include_dir};
use pack::Library;
use std::{path::Path, sync::LazyLock};

static CONTENT: Dir = include_dir!("$MOONRULE_ROOT/content");
static RULES: Dir = include_dir!("$MOONRULE_ROOT/rules");

/// A library of them.
pub fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
        let mut files = Vec::new();
        for (top, folder) in [("content", &CONTENT), ("rules", &RULES)] {
            let mut waiting: Vec<&DirEntry> = folder.entries().iter().collect();
            while let Some(entry) = waiting.pop() {
                waiting.extend(entry.children());
                files.extend(entry.as_file().map(|file| (Path::new(top).join(file.path()), file.contents())));
            }
        }
        let mut library = Library::new(crate::PLATFORM, files);
        // The first in a list is the default, and these are for people who know the other games.
        library.listed_last = &["campaign", "forum"];
        library
    });
    &LIBRARY
}
