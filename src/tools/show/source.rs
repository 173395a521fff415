//! The lines of TOML and Rhai that make an entry.

use super::{Found, Shown};
use engine::script::{HookKind, Lexeme, split_scripts};
use pack::spelling::script_name;
use pack::{Category, Excerpt, Labelled, PackFile, Type};
use std::ops::Range;

impl Shown<'_> {
    /// Its TOML, then its script: a role's or a modifier's own files, and the functions that it names elsewhere.
    pub(super) fn source(&self) -> Vec<Excerpt> {
        let mut tables = self.tables();
        if self.found.category() == Some(Category::Role) {
            tables.extend(self.actions().iter().map(|action| vec!["ability", action.id().as_str()]));
        }
        let mut excerpts: Vec<Excerpt> = tables.iter().flat_map(|path| self.outline.excerpts(path)).collect();
        let scripts: Vec<PackFile> = self.rules.sources.layers.iter().flat_map(|layer| layer.rhai()).collect();
        let functions = self.functions();
        for (script, lexemes) in scripts.iter().zip(split_scripts(scripts.iter().map(|it| it.file.text.as_str()))) {
            match (self.found.category(), script.folder) {
                (Some(Category::Role), Some("roles")) | (Some(Category::Modifier), Some("modifiers")) => {
                    if self.found.id() == script.stem {
                        excerpts.push(Excerpt::whole(script.file));
                    }
                }
                _ => {
                    let spans = functions.iter().flat_map(|name| spans_of(name, &lexemes));
                    excerpts.extend(spans.map(|span| Excerpt::of_script(script.file, span)));
                }
            }
        }
        excerpts
    }

    /// The names of the functions that it may have.
    fn functions(&self) -> indexmap::IndexSet<String> {
        let (content, id, mut names) = (&self.rules.content, self.found.id().as_str(), Vec::new());
        for action in self.actions() {
            let narrowers = action.args.iter().filter_map(|arg| arg.options.as_ref());
            names.extend(action.run.iter().chain(&action.when).chain(narrowers).map(|name| name.id.to_string()));
            names.extend([action.id().to_string(), HookKind::Chose.name(&action.id())]);
        }
        match self.found {
            Found::Entry(Category::Mode, _) => {
                names.extend(content.modes.get(id).and_then(|mode| Some(mode.build.as_ref()?.id.to_string())));
            }
            Found::Entry(Category::Kind(kind), _) => {
                let entry = content.kinds.get(&kind).and_then(|kind| Some((kind, kind.entries.get(id)?)));
                let fields = entry.into_iter().flat_map(|(kind, entry)| kind.fields.iter().zip(&entry.values));
                let named = fields.filter(|((_, ty), _)| *ty == Type::Function).filter_map(|(_, value)| value.as_str());
                names.extend(named.map(str::to_owned));
            }
            Found::Entry(Category::Phase, _) => names.push(HookKind::Order.name(id)),
            Found::Entry(Category::Metric, _) => names.push(HookKind::Metric.name(id)),
            Found::Step(_) => names.extend([HookKind::Before, HookKind::At, HookKind::Step].map(|kind| kind.name(id))),
            Found::Entry(..) => {}
        }
        names.iter().map(|name| script_name("", name)).collect()
    }
}

/// For each function of this name, the bytes from its `fn` to its closing brace. A script holds only functions, so that
/// is the last bracket before the next `fn`.
fn spans_of(name: &str, lexemes: &[(Lexeme, Range<usize>)]) -> impl Iterator<Item = Range<usize>> {
    let functions = lexemes.chunk_by(|_, (next, _)| *next != Lexeme::Fn);
    let named = functions.filter(|it| matches!(it, [(Lexeme::Fn, _), (own, _), ..] if own.is_name(name)));
    named.filter_map(|it| Some(it[0].1.start..it.iter().rfind(|(lexeme, _)| *lexeme == Lexeme::Close)?.1.start))
}
