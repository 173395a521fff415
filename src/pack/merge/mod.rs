//! Turns a pack's TOML files, those of the packs it extends, and `--set` values into one tree.

mod languages;
mod layer;
mod outline;
mod overrides;
mod slips;
mod toml_errors;
pub(crate) mod tree;

pub use layer::FOLDERS;
pub use outline::{Excerpt, Outline};
pub use overrides::Override;
pub use tree::Node;

use crate::{Ancestry, Faults, PARTS_FOLDER, PARTS_TABLE, Place, Quirk, ScriptWords, Sources, msg};
use layer::merge_layer;
use std::sync::Arc;

/// How the words begin that name what has no table of its own: `[word.step-dawn]`.
pub const TERMS: [&str; 7] = ["step", "effect", "field", "value", "draw", "reaction", "tag"];

/// The merged tree, or nothing if a file could not be parsed. `scripts` has the words of each layer's, if its overrides
/// are to be checked.
pub fn merge(sources: &Sources, overrides: &[Override], scripts: &[ScriptWords], faults: &Faults) -> Option<Node> {
    let common = merge_layer(sources.layers.first()?, None, faults)?;
    let mut root: Option<Node> = None;
    // Where two packs, neither of which builds on the other, give one key different values.
    let (ancestry, mut clashes) = (Ancestry::of(sources), Vec::<[Place; 2]>::new());
    for (at, layer) in sources.layers.iter().enumerate().skip(1) {
        let mut own = merge_layer(layer, root.as_ref(), faults)?;
        languages::declare(&layer.id, &mut own, faults);
        if !sources.quirks.contains(&Quirk::QuotedDefaults) {
            slips::unquote_defaults(root.as_ref(), &mut own);
        }
        match &mut root {
            Some(base) => {
                if let Some(scripts) = scripts.get(at).filter(|_| !sources.is_saved) {
                    slips::drop_overrides_of_nothing([&common, base], &mut own, scripts, faults);
                }
                if let Some(keys) = base.keys_mut() {
                    // A pack does not inherit the `name` or `about` of the pack that it extends.
                    keys.retain(|key, _| !["name", "about", "extends"].contains(&key.as_str()));
                }
                // A part with a name, an action and a script is whole, and owes nothing to another with its id.
                for script in layer.rhai().filter(|script| script.folder == Some(PARTS_FOLDER)) {
                    if ["name", "action"].iter().all(|key| own.at(&[PARTS_TABLE, script.stem, key]).is_some()) {
                        base.get_mut(PARTS_TABLE).and_then(Node::keys_mut).map(|parts| parts.shift_remove(script.stem));
                    }
                }
                languages::keep_plain_texts(base, &own, &faults.other_languages());
                let is_own_base = |key: &Place| sources.layer_of(&key.file).is_none_or(|it| ancestry.builds_on(at, it));
                base.merge(own, &mut |old, new| {
                    let is_old = |key: &Place| Arc::ptr_eq(&key.file, &old.key.file) && key.span == old.key.span;
                    clashes.retain(|keys| !(is_old(&keys[1]) && keys.iter().all(is_own_base)));
                    if !is_own_base(&old.key) && !old.is_same(new, &[]) {
                        clashes.push([old.key.clone(), new.key.clone()]);
                    }
                });
            }
            None => root = Some(own),
        }
    }
    for [first, second] in clashes {
        let top = sources.id();
        faults.error(
            &second,
            msg!(
                "two packs clash: this has another value at {first}. Say which value counts by setting it in `{top}`",
                "dos paquetes chocan: esto tiene otro valor en {first}. Di cuál vale escribiéndolo en `{top}`"
            ),
        );
    }
    let mut root = root?;
    // What is common goes in last, and underneath, so that faults in the whole tree point at the game's own file.
    for (key, mut table) in common.keys()?.clone() {
        if key == PARTS_TABLE {
            let asks = |part: &&Node| part.get("common").and_then(Node::as_flag) == Some(true);
            for (id, part) in root.entries(&key).filter(|(id, part)| asks(part) && table.get(id).is_none()) {
                let noun = ["common part", "la pieza común"];
                faults.error(&part.place, crate::spelling::unknown(noun, id, table.keys()?.keys()));
            }
            table.keys_mut()?.retain(|id, _| root.at(&[&key, id]).as_ref().is_some_and(asks));
        }
        if let Some(own) = root.keys_mut()?.shift_remove(&key) {
            table.merge(own, &mut |_, _| {});
        }
        root.keys_mut()?.insert(key, table);
    }
    for (path, value) in overrides.iter().filter_map(Override::setting) {
        overrides::apply_override(&mut root, path, value, faults);
    }
    Some(root)
}
