//! Gathers the TOML and the script of the entry that `add` copies, with their comments, from every file that has a
//! part.

use engine::script::{Lexeme, split_scripts};
use pack::{Category, Error, Result, Sources, keys};
use toml_edit::{DocumentMut, Item, Table, TableLike};

pub struct CopiedEntry {
    /// The contents of its table, without `name` and `aliases`.
    pub toml: String,
    /// The pack-wide tables that its own file declares, such as `[event.ID]`. The copy shares them.
    pub shared: Vec<String>,
    /// A role's own functions.
    pub script: String,
}

impl CopiedEntry {
    pub fn of(sources: &Sources, category: Category, id: &str) -> Result<CopiedEntry> {
        let (folder, mut shared) = (format!("{category}s"), Vec::new());
        let mut whole: Option<DocumentMut> = None;
        for toml in sources.layers.iter().flat_map(|layer| layer.toml()) {
            let is_own = toml.folder == Some(&folder) && toml.stem == id;
            if !is_own && (toml.folder.is_some() || !toml.file.text.contains(id)) {
                continue;
            }
            let mut part: DocumentMut =
                toml.file.text.parse().map_err(|cause| Error::input(format!("{cause}")).at(&toml.file.path))?;
            if is_own {
                // A copy shares with its model what the file declares for the whole pack.
                for key in keys::HOISTED.names() {
                    let tables = part.remove(key);
                    let ids = tables.iter().filter_map(Item::as_table_like).flat_map(TableLike::iter);
                    shared.extend(ids.map(|(id, _)| format!("[{key}.{id}]")));
                }
            } else {
                let entry = part.get(category.key()).and_then(|entries| entries.get(id)).cloned();
                let Some(Ok(table)) = entry.map(Item::into_table) else { continue };
                part = as_document(table);
            }
            match &mut whole {
                Some(base) => overlay(base.as_table_mut(), part.as_table()),
                None => whole = Some(part),
            }
        }
        let mut whole = whole.unwrap_or_default();
        whole.retain(|key, _| key != "name" && key != "aliases");
        let script = if category == Category::Role { script_of(sources, id) } else { String::new() };
        Ok(CopiedEntry { toml: whole.to_string().trim().to_owned(), shared, script })
    }
}

fn as_document(mut table: Table) -> DocumentMut {
    table.decor_mut().clear();
    table.set_dotted(false);
    table.set_position(None);
    table.into()
}

/// Lays one table over another, as a pack that extends another does.
fn overlay(base: &mut dyn TableLike, over: &dyn TableLike) {
    for (key, item) in over.iter() {
        match (base.get_mut(key).and_then(Item::as_table_like_mut), item.as_table_like()) {
            (Some(old), Some(new)) => overlay(old, new),
            // An inline table fits wherever it is put.
            _ => drop(base.insert(key, item.clone().into_value().map_or_else(|item| item, Item::Value))),
        }
    }
}

/// A role's script. Where several packs of a chain have one, the later functions replace the earlier.
fn script_of(sources: &Sources, role: &str) -> String {
    let files = sources.layers.iter().flat_map(|layer| layer.rhai());
    let mut parts: Vec<(Option<Signature>, String)> = Vec::new();
    for rhai in files.filter(|rhai| rhai.folder == Some("roles") && rhai.stem == role) {
        let new = split_functions(&rhai.file.text.lines().map(|line| format!("{line}\n")).collect::<String>());
        parts.retain(|(old, _)| old.is_none() || new.iter().all(|(new, _)| new != old));
        parts.extend(new);
    }
    parts.into_iter().map(|(_, text)| text).collect()
}

/// A function's name, and how many parameters it takes.
type Signature = (String, usize);

/// A script cut before each function, which keeps the comments just above it. The first part has no function.
fn split_functions(text: &str) -> Vec<(Option<Signature>, String)> {
    let (lexemes, spans): (Vec<_>, Vec<_>) = split_scripts([text]).into_iter().flatten().unzip();
    let (mut parts, mut signature, mut from) = (Vec::new(), None, 0);
    for at in 0..lexemes.len() {
        let [Lexeme::Fn, Lexeme::Name(name), rest @ ..] = &lexemes[at..] else { continue };
        let span = &spans[at - usize::from(lexemes[..at].ends_with(&[Lexeme::Private]))];
        let params = rest.iter().take_while(|it| **it != Lexeme::Close).filter(|it| matches!(it, Lexeme::Name(_)));
        let comments = text[from..span.start].split_inclusive('\n').rev().take_while(|line| line.starts_with("//"));
        let start = span.start - comments.map(str::len).sum::<usize>();
        parts.push((signature.replace((name.clone(), params.count())), text[from..start].to_owned()));
        from = start;
    }
    parts.push((signature, text[from..].to_owned()));
    parts
}

#[test]
fn a_script_is_cut_at_its_functions_and_not_at_text_that_looks_like_one() {
    let first = "// Heals.\nfn heal(me,\n    whom) {\n/*\nfn old() {}\n*/\n}\n\n";
    let parts = split_functions(&format!("// Top.\n\n{first}private fn rest() {{}}\n"));
    assert_eq!(parts[1], (Some(("heal".into(), 2)), first.into()));
    assert_eq!(parts[2..], [(Some(("rest".into(), 0)), "private fn rest() {}\n".into())]);
}
