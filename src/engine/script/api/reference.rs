//! The API's manual and its definition file for editors, both made from the registered functions.

use super::{Api, params::Described};
use std::fmt::Write;

pub(super) struct Section {
    pub title: &'static str,
    pub about: &'static str,
    pub entries: Vec<Entry>,
}

/// Functions that are described together.
pub(super) struct Entry {
    pub about: &'static str,
    pub forms: Vec<Form>,
}

pub(super) struct Form {
    pub text: &'static str,
    pub params: Vec<Described>,
    pub result: &'static str,
}

/// Rhai's name for the function that a form such as `seat.role` or `a + b` calls.
pub(super) fn registered_name(form: &str) -> String {
    let (read, assigns) = form.split_once(" = ").map_or((form, false), |(read, _)| (read, true));
    let accessor = if assigns { "set" } else { "get" };
    match (read.split_once('('), read.split(' ').nth(1)) {
        (Some((path, _)), _) => path.rsplit('.').next().unwrap_or(path).to_owned(),
        (None, Some("in")) => "contains".to_owned(),
        (None, Some(operator)) => operator.to_owned(),
        (None, None) if read.contains('[') => format!("index${accessor}$"),
        (None, None) => format!("{accessor}${}", read.rsplit('.').next().unwrap_or(read)),
    }
}

fn sections() -> Vec<Section> {
    let mut api = Api::default();
    api.define_all();
    api.reference
}

/// Every form, with what it does.
fn forms() -> impl Iterator<Item = (Form, &'static str)> {
    let entries = sections().into_iter().flat_map(|section| section.entries);
    entries.flat_map(|Entry { about, forms }| forms.into_iter().map(move |form| (form, about)))
}

/// The names that can follow a dot, or else those that stand alone, each with its form and what it does.
pub fn names(after_dot: bool) -> Vec<(String, String)> {
    let mut names = std::collections::BTreeMap::new();
    for (Form { text: form, .. }, about) in forms() {
        let path = form.split(['(', ' ']).next().unwrap_or_default();
        let name =
            if after_dot { path.rsplit_once('.').map(|(_, name)| name) } else { form.split_once('(').map(|it| it.0) };
        if let Some(name) = name.filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_')) {
            names.entry(name.to_owned()).or_insert_with(|| format!("`{form}` {about}"));
        }
    }
    names.into_iter().collect()
}

/// The page `docs/script-api.md`.
pub fn markdown() -> String {
    let mut rows: Vec<String> = Vec::new();
    for Section { title, about, entries } in sections() {
        rows.push(format!("\n## {title}\n\n{about}\n\n| Call | Gives | Does |\n|---|---|---|"));
        for Entry { about, forms } in entries {
            let result = match forms[0].result {
                "()" => "",
                "?" => "any",
                name => name,
            };
            let forms = pack::join(forms.iter().map(|form| format!("`{}`", form.text)));
            rows.push(format!("| {forms} | {result} | {} |", about.replace('|', "\\|")));
        }
    }
    let head = "# The script API\n\nEverything that a rule script can call, beside standard Rhai. [scripts.md](scripts.md) says when scripts run, and\n\
        [packs.md](packs.md) defines selectors. Ids are strings with hyphens, and those written out in a call are checked at load.\n\
        `moonrule api` prints this page, and `moonrule api --definitions` prints a `.d.rhai` file for editors.";
    format!("{head}\n{}\n", rows.join("\n"))
}

/// A Rhai definition file.
pub fn definitions() -> String {
    let mut text = String::from("module static;\n\n/// The game in progress.\nconst game: Game;\n");
    for (Form { text: form, params, result }, about) in forms() {
        let params = Vec::from_iter(params.iter().map(|param| param.sort.describe().1));
        let name = registered_name(form);
        let own = name.rsplit('$').next().unwrap_or_default();
        let words = form.split(|c: char| !c.is_alphanumeric() && c != '_');
        let mut names: Vec<_> = words.filter(|word| !word.is_empty() && *word != "in").collect();
        if names.len() > params.len()
            && let Some(at) = names.iter().rposition(|word| *word == own)
        {
            names.remove(at);
        }
        if name == "contains" {
            names.reverse();
        }
        let line = match name.split_once('$') {
            _ if !name.starts_with(char::is_alphabetic) => format!("op {name}({})", params.join(", ")),
            accessor => {
                let head = accessor.map_or(name.clone(), |_| name.replace('$', " ").trim().to_owned());
                let typed: Vec<_> = names.iter().zip(&params).map(|(name, ty)| format!("{name}: {ty}")).collect();
                format!("fn {head}({})", typed.join(", "))
            }
        };
        let _ = write!(text, "\n/// {about}\n{line} -> {result};\n");
    }
    text
}
