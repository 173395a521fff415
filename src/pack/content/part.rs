//! Ready-made parts: abilities with settings, which a role's action takes by saying `does = "ID"`.

use crate::state::{RoleIx, Value};
use crate::{Catalog, Id, Label, Lang, Layer, PackFile, Registry, Text, Type};
use std::rc::Rc;

/// The folder, under both `content/PACK/` and `rules/PACK/`, that has a file for each part. No kind of content can
/// have this folder, since it is not a plural.
pub const PARTS_FOLDER: &str = "ready-made";
/// The table of the merged tree that holds the parts. No file can name it.
pub(crate) const PARTS_TABLE: &str = "ready-made part";

#[derive(Debug)]
pub struct Part {
    pub label: Rc<Label>,
    /// What an action that does it is called, unless it has a name of its own.
    pub verb: Text,
    pub settings: Vec<Setting>,
    /// How many seats the action is aimed at.
    pub targets: usize,
    pub is_automatic: bool,
    /// Its action names the phases in which it is chosen, as those of the day do.
    pub is_by_day: bool,
    /// It says itself how many uses it has.
    pub has_uses: bool,
    /// The keys of its action that a role cannot change.
    pub fixed: Vec<Id>,
    pub needs_spare: bool,
    /// Words that someone may use to describe it.
    pub ideas: Text,
    /// The entry in [`crate::Content::roles`] that holds its script. A part that no role uses has none, and its script is
    /// not compiled.
    pub home: Option<RoleIx>,
}

#[derive(Debug)]
pub struct Setting {
    /// Its `about` describes an action for which it is set, with `{value}` for the value.
    pub label: Rc<Label>,
    /// The question that `add` asks.
    pub prompt: Text,
    pub ty: Type,
    pub default: Value,
    pub choices: Registry<Choice>,
}

/// One of the words that a setting can be.
#[derive(Debug)]
pub struct Choice {
    pub label: Rc<Label>,
    /// The function that it has the action run, if it names one.
    pub run: Option<String>,
}

impl Part {
    /// What it does with these values, one for each setting.
    pub fn describe(&self, values: &[Value], catalog: &Catalog) -> Text {
        let sentences = self.settings.iter().zip(values).map(|(setting, value)| setting.describe(value, catalog));
        sentences.fold(self.label.about.clone(), Text::then)
    }

    /// Whether one of its settings' choices runs this function.
    pub fn may_run(&self, function: &str) -> bool {
        self.settings.iter().flat_map(|setting| setting.choices.iter()).any(|it| it.run.as_deref() == Some(function))
    }
}

impl Setting {
    fn describe(&self, value: &Value, catalog: &Catalog) -> Text {
        let shown = |lang: Lang| match (&self.ty, value) {
            (Type::Entry(category), Value::Text(id)) => catalog.name(*category, id, lang).to_owned(),
            (_, Value::Int(number)) => number.to_string(),
            _ => value.as_str().unwrap_or_default().to_owned(),
        };
        match value.as_str().and_then(|word| self.choices.get(word)) {
            Some(choice) => choice.label.about.clone(),
            None if value.is_truthy() => Text::each(|lang| self.label.about.get(lang).replace("{value}", &shown(lang))),
            None => Text::default(),
        }
    }
}

impl Layer {
    /// Whether one of this layer's scripts belongs to a part that the layer declares.
    pub fn declares_part_of(&self, script: &PackFile) -> bool {
        let is_in_folder = |file: &PackFile| file.folder == Some(PARTS_FOLDER);
        is_in_folder(script) && self.toml().any(|toml| is_in_folder(&toml) && toml.stem == script.stem)
    }
}
