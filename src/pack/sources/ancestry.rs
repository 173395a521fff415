//! Which of a pack's layers extend which. With `extends = ["a", "b"]`, `b` comes after `a` and does not build on it.

use crate::{Faults, Layer, Node, Place, Sources, merge::tree, spelling::fold};

/// A layer's `pack.toml`.
fn top(layer: &Layer) -> Option<Node> {
    let top = layer.toml().find(|toml| toml.folder.is_none() && toml.stem == "pack")?;
    tree::parse(top.file, &Faults::default())
}

/// The packs that a layer extends, as they are written, with none for what is no text. Other mistakes in the file wait
/// for the full read to report them.
pub fn extends(layer: &Layer) -> Vec<(Option<String>, Place)> {
    let root = top(layer);
    let Some(node) = root.as_ref().and_then(|root| root.get("extends")) else { return Vec::new() };
    node.items().iter().map(|item| (item.as_str().map(str::to_owned), item.place.clone())).collect()
}

pub struct Ancestry<'a> {
    pub sources: &'a Sources,
    /// For each layer, those that it names in `extends`.
    bases: Vec<Vec<usize>>,
}

impl Ancestry<'_> {
    pub fn of(sources: &Sources) -> Ancestry<'_> {
        let bases = |(at, layer): (usize, &Layer)| {
            let earlier = &sources.layers[..at];
            let find = |(typed, _): (Option<String>, Place)| {
                let typed = typed?;
                let (exact, folded) = (earlier.iter().rposition(|base| base.id == typed), fold(&typed));
                let by_name = || earlier.iter().position(|base| top(base).is_some_and(|top| top.is_called(&folded)));
                exact.or_else(|| earlier.iter().position(|base| fold(&base.id) == folded)).or_else(by_name)
            };
            // Up to the first pack over the game, a layer can only extend the one before, which saves reading its file.
            if at < 3 {
                Vec::from_iter(at.checked_sub(1))
            } else {
                extends(layer).into_iter().filter_map(find).collect()
            }
        };
        Ancestry { sources, bases: sources.layers.iter().enumerate().map(bases).collect() }
    }

    /// The ids of the packs that the top one names in `extends`.
    pub fn direct_bases(&self) -> Vec<&str> {
        let bases = self.bases.last().into_iter().flatten().filter(|&&at| at > 0);
        bases.map(|&at| self.sources.layers[at].id.as_str()).collect()
    }

    /// Whether one layer is the other or extends it, directly or through others.
    pub fn builds_on(&self, upper: usize, lower: usize) -> bool {
        upper == lower || self.bases[upper].iter().any(|&base| base >= lower && self.builds_on(base, lower))
    }
}
