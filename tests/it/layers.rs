//! The rules of `docs/architecture.md` about what may use what.

use crate::support::ROOT;
use std::collections::BTreeMap;

/// The files under `src/FOLDER`, each with its name.
fn files(folder: &str) -> Vec<(String, String)> {
    let entries = walkdir::WalkDir::new(format!("{ROOT}/src/{folder}")).into_iter().map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        (entry.file_name().to_string_lossy().into_owned(), std::fs::read_to_string(entry.path()).unwrap())
    };
    entries.filter(|entry| entry.file_type().is_file()).map(read).collect()
}

fn assert_free_of(folder: &str, words: &[&str]) {
    for (name, text) in files(folder).into_iter().filter(|(name, _)| name.ends_with(".rs")) {
        assert_eq!(words.iter().find(|word| text.contains(**word)), None, "in {folder}/{name}");
    }
}

#[test]
fn live_front_ends_read_only_views() {
    for folder in ["terminal/menus", "terminal/solo.rs", "terminal/party.rs", "terminal/narrate.rs", "server"] {
        assert_free_of(folder, &[".state()", ".game()", ".sight(", ".execute(", "Move::"]);
    }
}

#[test]
fn the_pages_modules_import_each_other_in_no_circle() {
    let imports = |text: &str| {
        text.split(" from './").skip(1).filter_map(|rest| rest.split('\'').next()).map(Into::into).collect()
    };
    let mut left: BTreeMap<String, Vec<String>> =
        files("page").into_iter().map(|(name, text)| (name, imports(&text))).collect();
    assert!(left["app.js"].contains(&"game.js".to_owned()));
    while let Some(leaf) = left.keys().find(|name| left[*name].iter().all(|import| !left.contains_key(import))).cloned()
    {
        left.remove(&leaf);
    }
    assert_eq!(left, BTreeMap::new());
}
