//! Faults in a pack's files, shown with the source line.

use super::{Error, ErrorKind, ErrorPlace, Lang, Text};
use crate::msg;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use derive_more::Display;
use serde::{Deserialize, Serialize};
use std::{cell::Cell, cell::RefCell, ops::Range, sync::Arc};
use unicode_normalization::char::is_combining_mark;

/// One file of a pack.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// From the packs' folder, with forward slashes: `content/pack/pack.toml`.
    pub path: String,
    pub text: String,
}

/// A stretch of a file.
#[derive(Clone, Debug, Default, Display, PartialEq)]
#[display("{}:{}", file.path, self.line())]
pub struct Place {
    pub file: Arc<SourceFile>,
    pub span: Range<usize>,
}

impl Place {
    pub fn new(file: &Arc<SourceFile>, span: Range<usize>) -> Place {
        let bound = |at: usize| file.text.floor_char_boundary(at);
        Place { file: file.clone(), span: bound(span.start)..bound(span.end.max(span.start)) }
    }

    /// The word at a line and column, both counted from 1.
    pub fn at(file: &Arc<SourceFile>, line: usize, column: usize) -> Place {
        let mut lines = file.text.split_inclusive('\n');
        let line_start: usize = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
        let text = lines.next().unwrap_or_default().trim_end();
        let skipped = text.char_indices().nth(column.saturating_sub(1)).map_or(text.len(), |(at, _)| at);
        let rest = &text[skipped..];
        let length = match rest.strip_prefix('"') {
            Some(quoted) => quoted.find('"').map_or(1, |end| end + 2),
            None => rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()),
        };
        Place::new(file, line_start + skipped..line_start + skipped + length)
    }

    /// The whole word that it begins in or just after. Besides letters and digits, a word may have `signs`.
    pub fn widen_to_word(&self, signs: &[char]) -> Place {
        let is_part = |c: char| c.is_alphanumeric() || is_combining_mark(c) || signs.contains(&c);
        let (before, after) = self.file.text.split_at(self.span.start);
        let end = self.file.text.len() - after.trim_start_matches(is_part).len();
        Place::new(&self.file, before.trim_end_matches(is_part).len()..end)
    }

    /// The pack whose file it is in.
    pub fn pack(&self) -> &str {
        self.file.path.split('/').nth(1).unwrap_or_default()
    }

    pub fn text(&self) -> &str {
        &self.file.text[self.span.clone()]
    }

    pub fn line(&self) -> usize {
        self.file.text[..self.span.start].matches('\n').count() + 1
    }

    pub fn with_problem(&self, problem: &Text) -> ErrorPlace {
        let column = self.file.text[..self.span.start].chars().rev().take_while(|&c| c != '\n').count() + 1;
        let (file, problem) = (self.file.path.clone(), problem.get(Lang::En).to_owned());
        ErrorPlace { file, line: self.line(), column, problem }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The pack does not load.
    Error,
    /// The pack loads, and `check` mentions it.
    Warning,
}

impl Severity {
    pub fn label(self, lang: Lang) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => lang.pick("warning", "aviso"),
        }
    }
}

#[derive(Clone, Debug, Display)]
#[display("{}", self.render(Lang::En))]
pub struct Fault {
    pub severity: Severity,
    pub message: Text,
    pub place: Option<Place>,
}

impl Fault {
    /// Its label, its message and its source line.
    pub fn render(&self, lang: Lang) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = level.with_name(self.severity.label(lang)).primary_title(self.message.get(lang));
        let mut group = Group::with_title(title);
        if let Some(Place { file, span }) = &self.place {
            // A table's span covers all its lines; the first is enough.
            let length = file.text[span.clone()].find('\n').unwrap_or(span.len());
            let mark = AnnotationKind::Primary.span(span.start..span.start + length);
            group = group.element(Snippet::source(&file.text).path(&file.path).annotation(mark));
        }
        Renderer::plain().render(&[group])
    }
}

/// The first line, from 0, that is a Markdown fence outside any text or comment. A parser cannot tell, since it stops
/// at the prose before the fence.
fn stray_fence(file: &SourceFile) -> Option<usize> {
    // What opens a text or a comment, what closes it, and whether it may run over lines.
    let own = match file.path.ends_with(".toml") {
        true => [("\"\"\"", "\"\"\"", true), ("'''", "'''", true), ("#", "\n", false)],
        false => [("/*", "*/", true), ("`", "`", true), ("//", "\n", false)],
    };
    let (kinds, mut open) = ([&own[..], &[("\"", "\"", false), ("'", "'", false)]].concat(), Vec::new());
    file.text.lines().position(|mut rest| {
        let is_fence = open.is_empty() && ["```", "~~~"].iter().any(|fence| rest.trim_start().starts_with(fence));
        while !rest.is_empty() {
            let inside: Option<&str> = open.last().map(|&(_, end, _)| end);
            // Only Rhai's comments nest.
            let opened =
                kinds.iter().find(|it| rest.starts_with(it.0) && inside.is_none_or(|end| (end, it.1) == ("*/", "*/")));
            let length = match (inside, opened) {
                (Some(end), _) if rest.starts_with(end) => open.pop().map_or(1, |_| end.len()),
                (Some(end), _) if end.starts_with('"') && rest.starts_with('\\') => 2,
                (_, Some(&kind)) => {
                    open.push(kind);
                    kind.0.len()
                }
                _ => 1,
            };
            rest = &rest[rest.ceil_char_boundary(length)..];
        }
        open.retain(|&(.., runs_on)| runs_on);
        is_fence
    })
}

/// Collects faults, so that one run reports them all.
#[derive(Debug, Default)]
pub struct Faults {
    listed: RefCell<Vec<Fault>>,
    /// Keys that are taken for others, each with its fault and the key that was meant.
    slips: RefCell<Vec<(Place, Text, String)>>,
    /// The packs that say which languages their text is in. That decides which keys and which gaps are faults.
    languages: RefCell<indexmap::IndexMap<String, Vec<Lang>>>,
    /// The files come from a save.
    pub(crate) is_saved: Cell<bool>,
}

impl Faults {
    /// Makes a check that an earlier release did not, and that so must not keep a save from opening.
    pub(crate) fn unless_saved<T>(&self, check: impl FnOnce(&Faults) -> T) -> T {
        if self.is_saved.get() { check(&Faults::default()) } else { check(self) }
    }

    /// Reports that a file cannot be parsed. If it has a Markdown fence, that is the cause, whatever the parser met.
    pub fn syntax_error(&self, place: &Place, message: impl Into<Text>) {
        let Some(at) = stray_fence(&place.file) else { return self.error(place, message) };
        let problem = msg!(
            "this line is a Markdown fence. Delete it, the one that closes it, and any text outside them",
            "esta línea abre un bloque de Markdown. Bórrala, con la que lo cierra y el texto que quede fuera"
        );
        self.error(&Place::at(&place.file, at + 1, 1), problem);
    }

    pub(crate) fn expect_languages(&self, pack: &str, languages: Vec<Lang>) {
        self.languages.borrow_mut().insert(pack.to_owned(), languages);
    }

    /// The languages that a text which begins at this place should have.
    pub(crate) fn languages_at(&self, place: &Place) -> Vec<Lang> {
        self.languages.borrow().get(place.pack()).cloned().unwrap_or_else(|| Lang::OWN.into())
    }

    /// The languages besides English and Spanish that some pack has said it has.
    pub(crate) fn other_languages(&self) -> Vec<Lang> {
        let languages = self.languages.borrow();
        let others = languages.values().flatten().copied().filter(|lang| !Lang::OWN.contains(lang));
        others.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    pub fn add(&self, severity: Severity, place: Option<&Place>, message: impl Into<Text>) {
        let message = message.into();
        let spot = |place: &Place| (place.file.clone(), place.span.start);
        let mut faults = self.listed.borrow_mut();
        // A shared ability is read once for each role that has it.
        let repeated = |old: &Fault| old.place.as_ref().map(spot) == place.map(spot) && old.message == message;
        let listed = faults.iter().filter(|old| old.severity == severity).count();
        if listed < super::limits::FAULTS && !faults.iter().any(repeated) {
            faults.push(Fault { severity, message, place: place.cloned() });
        }
    }

    pub fn error(&self, place: &Place, message: impl Into<Text>) {
        self.add(Severity::Error, Some(place), message);
    }

    pub fn warn(&self, place: &Place, message: impl Into<Text>) {
        self.add(Severity::Warning, Some(place), message);
    }

    /// The value of a result, whose error is reported.
    pub fn or_report<T>(&self, place: &Place, result: Result<T, impl Into<Text>>) -> Option<T> {
        result.map_err(|problem| self.error(place, problem)).ok()
    }

    /// Reports a misspelt key, and notes the one that it should be read as.
    pub(crate) fn slip(&self, place: &Place, message: Text, meant: &str) {
        self.error(place, message.clone());
        if self.meant(place).is_none() && self.slips.borrow().len() < super::limits::FAULTS {
            self.slips.borrow_mut().push((place.clone(), message, meant.to_owned()));
        }
    }

    /// What the key at a place was meant to be, if it is a known slip.
    pub(crate) fn meant(&self, key: &Place) -> Option<String> {
        let slips = self.slips.borrow();
        slips.iter().find(|(place, ..)| place == key).map(|(.., meant)| meant.clone())
    }

    /// Reads something again for as long as that turns up new slips, so that only they are reported, and not what
    /// would follow from them.
    pub(crate) fn despite_slips<T>(&self, read: impl Fn() -> T) -> T {
        /// A slip inside a misspelt table shows only on the next reading.
        const READINGS: usize = 4;
        let earlier = self.listed.borrow().len();
        for _ in 1..READINGS {
            let known = self.slips.borrow().len();
            let result = read();
            if self.slips.borrow().len() == known {
                return result;
            }
            self.listed.borrow_mut().truncate(earlier);
            for (place, message, _) in self.slips.borrow().iter() {
                self.error(place, message.clone());
            }
        }
        read()
    }

    /// How many errors there are.
    pub fn errors(&self) -> usize {
        self.listed.borrow().iter().filter(|fault| fault.severity == Severity::Error).count()
    }

    pub fn has_errors(&self) -> bool {
        self.errors() > 0
    }

    pub fn into_vec(self) -> Vec<Fault> {
        self.listed.into_inner()
    }

    /// The errors as one, for callers that only need the pack to load.
    pub fn into_error(self) -> Error {
        let errors: Vec<_> = self.into_vec().into_iter().filter(|fault| fault.severity == Severity::Error).collect();
        let text = Text::each(|lang| {
            let all = errors.iter().map(|fault| fault.render(lang)).collect::<Vec<_>>().join("\n\n");
            all.strip_prefix("error: ").unwrap_or(&all).to_owned()
        });
        let places = errors.iter().filter_map(|fault| Some(fault.place.as_ref()?.with_problem(&fault.message)));
        Error::new(ErrorKind::Pack, text).with_places(places)
    }
}
