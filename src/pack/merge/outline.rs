//! Entries as their authors wrote them, for display: their keys and their source lines.

use crate::merge::tree::{Item, Node};
use crate::{Faults, Override, Place, SourceFile, Sources, merge};
use serde_json::Value as Json;
use std::{collections::BTreeSet, sync::Arc};

/// A pack's merged TOML.
pub struct Outline(Option<Node>);

/// Some lines of one file, not necessarily consecutive.
#[derive(PartialEq)]
pub struct Excerpt {
    pub path: String,
    /// The number of the first line, from 1.
    pub line: usize,
    pub text: String,
}

impl Outline {
    pub fn of(sources: &Sources, overrides: &[Override]) -> Outline {
        Outline(merge::merge(sources, overrides, &[], &Faults::default()))
    }

    fn node(&self, path: &[&str]) -> Option<&Node> {
        path.iter().try_fold(self.0.as_ref()?, |node, key| node.get(key))
    }

    /// The keys of the table at a path.
    pub fn keys(&self, path: &[&str]) -> serde_json::Map<String, Json> {
        if let Some(Json::Object(keys)) = self.node(path).map(to_json) { keys } else { Default::default() }
    }

    /// The source of the table at a path: the whole file if the table has one to itself, and its lines in other files.
    pub fn excerpts(&self, path: &[&str]) -> Vec<Excerpt> {
        let mut files: Vec<(Arc<SourceFile>, BTreeSet<usize>)> = Vec::new();
        let mut pending: Vec<&Node> = self.node(path).into_iter().collect();
        while let Some(node) = pending.pop() {
            pending.extend(node.keys().into_iter().flat_map(|keys| keys.values()));
            let file = &node.key.file;
            let at = files.iter().position(|(known, _)| Arc::ptr_eq(known, file)).unwrap_or_else(|| {
                files.push((file.clone(), BTreeSet::new()));
                files.len() - 1
            });
            files[at].1.extend(lines_of(node));
        }
        files.iter().map(|(file, lines)| Excerpt::of(file, lines)).collect()
    }
}

/// The indexes of a key's lines, plus its table's header and the comments above both.
fn lines_of(node: &Node) -> Vec<usize> {
    let (file, first) = (&node.key.file, node.key.line() - 1);
    let lines: Vec<&str> = file.text.lines().collect();
    if node.key.span.is_empty() {
        return (0..lines.len()).collect();
    }
    let end = Place::new(file, node.place.span.end..node.place.span.end);
    let last = if node.keys().is_some() { first } else { end.line() - 1 };
    let header = lines.iter().take(first + 1).rposition(|line| line.starts_with('['));
    let with_comments = |at: usize| comments_above(&lines, at, "#")..=at;
    header.into_iter().chain([first]).flat_map(with_comments).chain(first..=last).collect()
}

/// The index of the first comment line directly above line `at`, or `at` if there is none.
fn comments_above(lines: &[&str], at: usize, sign: &str) -> usize {
    at - lines.iter().take(at).rev().take_while(|line| line.starts_with(sign)).count()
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

    /// A script's function with this name, down to the line before whatever follows it at the top level.
    pub fn function(file: &SourceFile, name: &str) -> Option<Excerpt> {
        let lines: Vec<&str> = file.text.lines().collect();
        let opens = |line: &&str| {
            let rest = line.strip_prefix("fn ").and_then(|rest| rest.trim_start().strip_prefix(name));
            rest.is_some_and(|rest| rest.trim_start().starts_with('('))
        };
        let first = lines.iter().position(opens)?;
        let next = (first + 1..lines.len()).find(|&at| lines[at].starts_with("fn "));
        let end = next.map_or(lines.len(), |next| comments_above(&lines, next, "//"));
        let last = (first..end).rfind(|&at| lines[at].contains('}'))?;
        Some(Excerpt::of(file, &(comments_above(&lines, first, "//")..=last).collect()))
    }
}
