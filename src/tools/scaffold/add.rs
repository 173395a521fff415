//! `add`: a new entry that begins as a copy of another.

use super::{NewFiles, advice, example, id_for, model::CopiedEntry, name_for, next_steps, scenario_path};
use crate::Output;
use engine::game::Setup;
use engine::script::{Lexeme, Rules, split_scripts};
use pack::files::has_extension;
use pack::{
    Category, Content, Error, Labelled, Lang, Library, PARTS_FOLDER, Place, Result, Selector, SourceFile, Sources,
    Text, join, msg, spelling,
};
use std::collections::BTreeSet;
use table::play::PackCache;
use toml_edit::{Document, Formatted, Item, visit::Visit};

/// The most lines to list that mention the copied role.
const MENTIONS_SHOWN: usize = 6;
/// The keys under which the name of a role is no rule about it.
const NOT_RULES: [&str; 5] = ["starter", "name", "about", "en", "es"];

pub fn add(library: &Library, pack: &str, kind: &str, name: &str, like: &str, lang: Lang) -> Result<Output> {
    let rules = Rules::load(library.platform, library.read(pack)?, &[])?;
    let (pack, content) = (rules.sources.id(), &rules.content);
    let category = find_kind(content, kind)?;
    let (id, like) = (id_for_new(content, category, name)?, content.catalog.find(category, like)?);
    let model = CopiedEntry::of(&rules.sources, category, &like)?;
    let mut draft = NewFiles::new(library);
    let script_path = format!("rules/{pack}/roles/{id}.rhai");
    let mut notes = vec![msg!("It began as a copy of `{like}`.", "Empezó como una copia de `{like}`.")];
    if !model.script.is_empty() {
        notes.push(msg!("Its functions are in {script_path}.", "Sus funciones están en {script_path}."));
    }
    if !model.shared.is_empty() {
        let shared = join(&model.shared);
        notes.push(msg!(
            "It shares these with `{like}`: {shared}. For its own, add tables with new ids here.",
            "Comparte esto con `{like}`: {shared}. Para tener los suyos, añade aquí tablas con otros ids."
        ));
    }
    let header: String = notes.iter().map(|note| format!("# {}\n", note.get(lang))).collect();
    let name = name_for(name);
    let toml = format!("{header}name = {{ en = {name}, es = {name} }}\n{}\n", model.toml);
    draft.create(&format!("content/{pack}/{category}s/{id}.toml"), &toml)?;
    if !model.script.is_empty() {
        draft.create(&script_path, &model.script)?;
    }

    let lines = example::showing(&PackCache::frozen(library.clone()), pack, category, &id, &like)?;
    write_scenario(&mut draft, pack, &id, &lines, lang)?;
    let mentions = (category == Category::Role).then(|| mentions(&rules.sources, &like, &id)).flatten();
    let is_dealt = category == Category::Role && !Setup::new(rules.clone()).has_cast();
    let trials = is_dealt.then(|| advice::trying_out(library, pack, &id)).transpose()?;
    Ok(draft.keep(mentions.into_iter().chain([next_steps(pack)]).chain(trials).collect(), lang))
}

/// The id for a new entry's name, unless it is taken.
pub fn id_for_new(content: &Content, category: Category, name: &str) -> Result<String> {
    let id = id_for(name)?;
    // A slot or a selector with this word must mean the new role, and nothing else.
    let rivals = if category == Category::Role { vec![category, Category::Group] } else { vec![category] };
    if let Some((rival, label)) = rivals.into_iter().find_map(|rival| Some((rival, content.catalog.get(rival, &id)?))) {
        let (place, es) = (&label.place, rival.noun(Lang::Es));
        return Err(Error::input(msg!(
            "`{id}` is already the id of the {rival} at {place}. Pick another.",
            "`{id}` ya existe como {es}, en {place}. Elige otro id."
        )));
    }
    Ok(id)
}

/// Fails for a name that players or selectors would take for something else.
pub fn require_free(content: &Content, category: Category, name: &str) -> Result<()> {
    let id = id_for_new(content, category, name)?;
    if let Some(other) = content.catalog.labels(category).find(|label| label.is_called(&id)) {
        let other = other.id;
        return Err(Error::input(msg!(
            "`{other}` already goes by that name. Pick another.",
            "`{other}` ya se llama así. Elige otro nombre."
        )));
    }
    if category == Category::Role && Selector::is_keyword(&id) {
        return Err(Error::input(msg!(
            "the rules use the word `{id}` to pick players. Pick another name.",
            "las reglas usan la palabra `{id}` para elegir jugadores. Elige otro nombre."
        )));
    }
    Ok(())
}

pub(super) fn write_scenario(draft: &mut NewFiles, pack: &str, id: &str, lines: &str, lang: Lang) -> Result<()> {
    let title = msg!(
        "# `{id}` at work. Change this as you change it, and add what should be true.",
        "# `{id}` en acción. Cámbialo a la par, y añade lo que deba cumplirse."
    );
    draft.create(&scenario_path(pack, id), &format!("{}\n{}", title.get(lang), example::translated(lines, lang)))
}

/// The sort of entry that a person wants to add.
pub fn find_kind(content: &Content, typed: &str) -> Result<Category> {
    let folded = spelling::fold(typed);
    let built_in = [Category::Role, Category::Mode];
    let named = built_in.into_iter().find(|kind| [Lang::En, Lang::Es].iter().any(|&lang| kind.noun(lang) == folded));
    named.or_else(|| content.kinds.typed(typed).map(|at| Category::Kind(content.kinds[at].id()))).ok_or_else(|| {
        let hint = spelling::hint(typed, built_in.into_iter().map(Category::key).chain(content.kinds.ids()));
        let pack = content.id();
        Error::input(msg!("`{pack}` has no `{typed}` to add.", "en `{pack}` no se puede añadir `{typed}`.").then(hint))
    })
}

/// Lists the lines that name the copied role `like` by its id, since they will not apply to the copy.
fn mentions(sources: &Sources, like: &str, id: &str) -> Option<Text> {
    let names_it = |text: &str| text.split(|c: char| !c.is_alphanumeric() && c != '-').any(|word| word == like);
    let is_rules = |file: &SourceFile| !matches!(file.path.split('/').nth(2), Some("modes" | PARTS_FOLDER));
    let mut places = Vec::new();
    for file in sources.files().filter(|file| is_rules(file) && file.text.contains(like)) {
        let naming = strings_in(file).into_iter().filter(|(text, _)| names_it(text));
        let lines: BTreeSet<_> = naming.map(|(_, start)| Place::new(file, start..start).line()).collect();
        places.extend(lines.iter().map(|line| format!("\n  {}:{line}", file.path)));
    }
    let more = if places.len() > MENTIONS_SHOWN { "\n  ..." } else { "" };
    let list = places[..places.len().min(MENTIONS_SHOWN)].concat() + more;
    (!places.is_empty()).then(|| {
        msg!(
            "These lines name `{like}` itself, so what they do may not reach `{id}`:{list}",
            "Estas líneas nombran a `{like}`, así que lo que hacen quizá no alcance a `{id}`:{list}"
        )
    })
}

/// The strings in a script or in a TOML file's rules, each with the byte at which it starts.
fn strings_in(file: &SourceFile) -> Vec<(String, usize)> {
    if has_extension(file.path.as_ref(), "toml")
        && let Ok(document) = Document::parse(&file.text)
    {
        let mut strings = TomlStrings(Vec::new());
        strings.visit_table(&document);
        return strings.0;
    }
    let lexemes = split_scripts([file.text.as_str()]).into_iter().flatten();
    lexemes.filter_map(|(it, span)| if let Lexeme::Text(text) = it { Some((text, span.start)) } else { None }).collect()
}

struct TomlStrings(Vec<(String, usize)>);

impl Visit<'_> for TomlStrings {
    fn visit_table_like_kv(&mut self, key: &str, item: &Item) {
        if !NOT_RULES.contains(&key) {
            self.visit_item(item);
        }
    }

    fn visit_string(&mut self, string: &Formatted<String>) {
        self.0.extend(string.span().map(|span| (string.value().clone(), span.start)));
    }
}
