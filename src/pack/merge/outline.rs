//! Entries as their authors wrote them, for display: their keys and their source lines.

use crate::merge::tree::{self, Item, Node};
use crate::{Faults, Place, SourceFile, Sources, merge};
use serde_json::Value as Json;
use std::{collections::BTreeSet, ops::Range, sync::Arc};

/// A pack's merged TOML.
pub struct Outline(Option<Node>);

/// Some lines of one file, not necessarily consecutive.
pub struct Excerpt {
    pub path: String,
    /// The number of the first line, from 1.
    pub line: usize,
    pub text: String,
}

impl Outline {
    pub fn of(sources: &Sources) -> Outline {
        Outline(merge::merge(sources, &[], &[], &Faults::default()))
    }

    fn node(&self, path: &[&str]) -> Option<&Node> {
        self.0.as_ref()?.at(path)
    }

    /// The keys of the table at a path.
    pub fn keys(&self, path: &[&str]) -> serde_json::Map<String, Json> {
        if let Some(Json::Object(keys)) = self.node(path).map(to_json) { keys } else { Default::default() }
    }

    /// The source of the table at a path: the whole file if the table has one to itself, and its lines in other files.
    pub fn excerpts(&self, path: &[&str]) -> Vec<Excerpt> {
        let mut files = indexmap::IndexMap::<&str, Vec<&Node>>::new();
        let mut pending: Vec<&Node> = self.node(path).into_iter().collect();
        while let Some(node) = pending.pop() {
            pending.extend(node.keys().into_iter().flat_map(|keys| keys.values()));
            files.entry(&node.key.file.path).or_default().push(node);
        }
        files.values().map(|nodes| excerpt(&nodes[0].key.file, nodes)).collect()
    }
}

/// The lines of some keys of one file, with their tables' headers and the comments above both.
fn excerpt(file: &Arc<SourceFile>, nodes: &[&Node]) -> Excerpt {
    if nodes.iter().any(|node| node.key.span.is_empty()) {
        return Excerpt::of(file, &(0..file.text.lines().count()).collect());
    }
    let headers = BTreeSet::from_iter(tree::parse(file, &Faults::default()).iter().flat_map(header_lines));
    let mut wanted = BTreeSet::new();
    for node in nodes {
        let first = node.key.line() - 1;
        let last = if node.keys().is_some() { first } else { line_at(file, node.place.span.end) };
        for &at in headers.range(..=first).next_back().into_iter().chain([&first]) {
            wanted.extend(comments_above(file, at, "#")..=at);
        }
        wanted.extend(first..=last);
    }
    Excerpt::of(file, &wanted)
}

/// The index of each line that has a `[header]`. The parser places such a table at its header.
fn header_lines(node: &Node) -> Vec<usize> {
    match &node.item {
        Item::List(items) => items.iter().flat_map(header_lines).collect(),
        Item::Table(keys) => {
            let own = node.place.text().starts_with('[').then(|| node.place.line() - 1);
            keys.values().flat_map(header_lines).chain(own).collect()
        }
        _ => Vec::new(),
    }
}

fn line_at(file: &Arc<SourceFile>, byte: usize) -> usize {
    Place::new(file, byte..byte).line() - 1
}

/// The index of the first comment line directly above line `at`, or `at` if there is none.
fn comments_above(file: &SourceFile, at: usize, sign: &str) -> usize {
    let above: Vec<&str> = file.text.lines().take(at).collect();
    at - above.iter().rev().take_while(|line| line.trim_start().starts_with(sign)).count()
}

fn to_json(node: &Node) -> Json {
    match &node.item {
        Item::Text(text) => text.as_str().into(),
        Item::Int(number) => (*number).into(),
        Item::Bool(value) => (*value).into(),
        Item::List(items) => items.iter().map(to_json).collect(),
        Item::Table(keys) => keys.iter().map(|(key, node)| (key.clone(), to_json(node))).collect(),
    }
}

impl Excerpt {
    fn of(file: &SourceFile, wanted: &BTreeSet<usize>) -> Excerpt {
        let mut text = String::new();
        for (at, line) in file.text.lines().enumerate().filter(|(at, _)| wanted.contains(at)) {
            let follows_gap = !text.is_empty() && !wanted.contains(&(at - 1));
            text.extend([if follows_gap { "\n" } else { "" }, line, "\n"]);
        }
        Excerpt { path: file.path.clone(), line: wanted.first().map_or(1, |at| at + 1), text }
    }

    pub fn whole(file: &SourceFile) -> Excerpt {
        Excerpt { path: file.path.clone(), line: 1, text: file.text.clone() }
    }

    /// The lines of a script that these bytes are in, with the comments above them.
    pub fn of_script(file: &Arc<SourceFile>, bytes: Range<usize>) -> Excerpt {
        let first = comments_above(file, line_at(file, bytes.start), "//");
        Excerpt::of(file, &(first..=line_at(file, bytes.end)).collect())
    }
}
