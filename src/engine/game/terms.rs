//! What people are shown in place of an id. Ids are English words, so only Spanish readers get names for them.

use crate::script::Rules;
use pack::{Category, Content, Id, Label, Lang, TERMS, Text, naming, spelling};

/// Something that scripts refer to and that has no table of its own. A pack names it with a word: `[word.step-dawn]`.
/// They are in the order of [`TERMS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Step,
    Effect,
    /// A field of an act, an effect or an entry.
    Field,
    /// A text that a field or a property holds.
    Value,
    /// The label of a draw.
    Draw,
    Reaction,
    Tag,
}

impl Term {
    /// Whether a word with this id names a term.
    pub fn is_named_by(word: &str) -> bool {
        word.split_once('-').is_some_and(|(first, _)| TERMS.contains(&first))
    }

    fn prefix(self) -> &'static str {
        TERMS[self as usize]
    }

    /// The word that names it, if the pack has one.
    pub fn word<'a>(self, content: &'a Content, id: &str) -> Option<&'a Label> {
        let word = format!("{}-{}", self.prefix(), spelling::id_of(id));
        content.catalog.get(Category::Word, &word).map(|label| &**label)
    }

    /// The name in its word, or else that of an entry with the same id that it is likely to stand for.
    pub fn find_name<'a>(self, content: &'a Content, id: &str, lang: Lang) -> Option<&'a str> {
        let entry = |category| content.catalog.get(category, id).filter(|label| !label.name.is_empty());
        let kinds = || content.kinds.iter().map(|kind| Category::Kind(kind.label.id));
        let noun = || content.catalog.category(id).map(|category| content.noun(category, lang));
        let alike = || match self {
            _ if !lang.is_spanish() => None,
            Term::Field => noun().or_else(|| Some(entry(Category::Property)?.name(lang))),
            Term::Tag => Some(entry(Category::Property)?.name(lang)),
            Term::Value => {
                let categories = [Category::Side, Category::Word, Category::Role].into_iter().chain(kinds());
                let mut categories = categories.chain([Category::Property, Category::Action]);
                categories.find_map(entry).map(|label| label.name(lang)).or_else(noun)
            }
            Term::Step | Term::Effect | Term::Draw | Term::Reaction => None,
        };
        self.word(content, id).map(|word| word.name(lang)).or_else(alike)
    }

    /// Its name, or failing that its id.
    pub fn name<'a>(self, content: &'a Content, id: &'a str, lang: Lang) -> &'a str {
        self.find_name(content, id, lang).unwrap_or(id)
    }

    /// As [`beside`], for a term.
    pub fn beside_id(self, content: &Content, id: &str, lang: Lang) -> String {
        beside(self.find_name(content, id, lang), id, lang)
    }
}

/// A name with the id that files use for it: "Pueblo (town)". An id with no name is marked as code.
pub fn beside(name: Option<&str>, id: &str, lang: Lang) -> String {
    match name.filter(|name| !name.is_empty()) {
        _ if !lang.is_spanish() => id.to_owned(),
        Some(name) if spelling::fold(name) == id => name.to_owned(),
        Some(name) => format!("{name} ({id})"),
        None => format!("`{id}`"),
    }
}

/// An entry as one word that commands accept: its name with hyphens, or its id if the name would not be read back.
pub fn typed_name(content: &Content, category: Category, id: &str, lang: Lang) -> String {
    let label = content.catalog.get(category, id).filter(|_| lang.is_spanish());
    let word = label.map(|label| label.name(lang).to_lowercase().replace(' ', "-"));
    let is_read_back = |word: &String| {
        word.chars().all(|c| c.is_alphanumeric() || c == '-')
            // A word is looked for only among the few that its argument allows.
            && (category == Category::Word || content.catalog.typed(category, word).is_some_and(|found| found == id))
    };
    word.filter(is_read_back).unwrap_or_else(|| id.to_owned())
}

/// The id of the step that a person means by an id or a name. If there is none, what they typed, folded.
pub fn find_step(rules: &Rules, typed: &str) -> Id {
    let is_called = |id: &Id, folded: &str| Term::Step.word(&rules.content, id).is_some_and(|it| it.is_called(folded));
    let found = naming::look_up(typed, rules.hooks().steps.iter().map(|step| step.id), |id| id, is_called);
    found.first().copied().unwrap_or_else(|| spelling::fold(typed).as_str().into())
}

/// A message that holds names, each in the language of the sentence around it.
pub fn with_names(write: impl Fn(Lang) -> Text) -> Text {
    Text::each(|lang| write(lang).get(lang).to_owned())
}
