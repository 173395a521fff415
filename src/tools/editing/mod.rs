//! Help for someone who edits a pack's files: what can be written next, and changing a house rule for them.

mod house_rule;
mod suggestions;

pub use house_rule::set_house_rule;
pub use suggestions::{Suggestions, suggest};

/// The keys of the table that a TOML file fills: `role` and `cop` for `content/ours/roles/cop.toml`.
fn table_of(path: &str) -> Vec<&str> {
    let [_, _, folder, .., file] = path.split('/').collect::<Vec<_>>()[..] else { return Vec::new() };
    let table = pack::FOLDERS.iter().find(|(plural, _)| *plural == folder).map(|(_, table)| *table);
    vec![table.or(folder.strip_suffix('s')).unwrap_or(folder), file.trim_end_matches(".toml")]
}
