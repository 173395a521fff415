//! For the other crates' tests, which cannot reach the packs that are built into the program.

use super::SYSTEM;
use pack::{FileKind, Library};
use std::{path::Path, sync::LazyLock};

/// The top folder of the checkout.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// A library whose built-in packs are those in the checkout.
pub fn library() -> Library {
    static SHIPPED: LazyLock<Library> = LazyLock::new(|| {
        let mut files = Vec::new();
        let mut keep = |path: &Path, kind| {
            if kind == FileKind::File {
                files.push((path.strip_prefix(ROOT).unwrap().to_owned(), &*std::fs::read(path).unwrap().leak()));
            }
            Ok(())
        };
        for folder in ["content", "rules"] {
            SYSTEM.walk(&Path::new(ROOT).join(folder), &mut keep).unwrap();
        }
        Library::new(SYSTEM, files)
    });
    SHIPPED.clone()
}

/// A library with the pack `ours`, which adds a script to La Mafia.
pub fn with_variant(rhai: &str) -> Library {
    library().with_texts([("content/ours/pack.toml", "extends = 'la-mafia'"), ("rules/ours/ours.rhai", rhai)]).unwrap()
}
