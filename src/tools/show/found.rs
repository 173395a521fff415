//! Finds the entry or the step that a person asks about.

use engine::game::Term;
use engine::script::Rules;
use pack::{Category, Content, Error, Id, Label, Lang, Result, msg, spelling};

/// Something that a pack has.
#[derive(Clone, Copy)]
pub(super) enum Found<'a> {
    Entry(Category, &'a Label),
    Step(Id),
}

impl Found<'_> {
    pub(super) fn category(self) -> Option<Category> {
        if let Found::Entry(category, _) = self { Some(category) } else { None }
    }

    pub(super) fn kind(self) -> &'static str {
        self.category().map_or("step", Category::key)
    }

    pub(super) fn noun(self, content: &Content, lang: Lang) -> &str {
        self.category().map_or(lang.pick("step", "paso"), |category| content.noun(category, lang))
    }

    /// `KIND:ID`, which finds it and nothing else.
    pub(super) fn address(self) -> String {
        format!("{}:{}", self.kind(), self.id())
    }

    pub(super) fn id(self) -> Id {
        match self {
            Found::Entry(_, label) => label.id,
            Found::Step(id) => id,
        }
    }
}

/// The best match for what was typed, and the rest.
pub(super) fn find<'a>(rules: &'a Rules, typed: &str) -> Result<(Found<'a>, Vec<Found<'a>>)> {
    let content = &rules.content;
    let (kind, name) = typed.split_once(':').map_or((None, typed), |(kind, name)| (Some(spelling::fold(kind)), name));
    let entries_of = |category| content.catalog.labels(category).map(move |label| Found::Entry(category, label));
    let steps = rules.hooks().steps.iter().map(|step| Found::Step(step.id));
    let mut all: Vec<Found> = content.catalog.categories().flat_map(entries_of).chain(steps).collect();
    if let Some(kind) = kind {
        all.retain(|found| kind == found.kind() || kind == spelling::fold(found.noun(content, Lang::Es)));
    }
    let folded = spelling::fold(name);
    let is_called = |found: &Found| match found {
        // A word that names a step, a tag or the like is no second entry by that name.
        Found::Entry(Category::Word, label) if Term::is_named_by(&label.id) => false,
        Found::Entry(_, label) => label.is_called(&folded),
        Found::Step(id) => Term::Step.word(content, id).is_some_and(|word| word.is_called(&folded)),
    };
    let mut matches: Vec<Found> =
        all.iter().copied().filter(|found| found.id() == folded || is_called(found)).collect();
    // What people choose from comes before the machinery, and an id before a name.
    matches.sort_by_key(|found| {
        let is_main = matches!(found, Found::Entry(Category::Role | Category::Mode | Category::Kind(_), _));
        (!is_main, found.id() != folded)
    });
    if matches.is_empty() {
        let pack = rules.sources.id();
        let hint = spelling::nearest(name, all.iter().map(|found| found.id().as_str())).map_or_else(
            || msg!("`moonrule list {pack}` says what it has.", "`moonrule listar {pack}` dice qué tiene."),
            spelling::suggest,
        );
        let missing = msg!("`{pack}` has nothing called `{typed}`.", "`{pack}` no tiene nada llamado `{typed}`.");
        return Err(Error::input(missing.then(hint)));
    }
    Ok((matches.remove(0), matches))
}
