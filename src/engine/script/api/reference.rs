//! The API's manual and its definition file for editors, both made from the registered functions.

use super::Api;
use std::fmt::Write;

pub(super) enum ReferenceItem {
    Section { title: &'static str, about: &'static str },
    Function { form: &'static str, about: &'static str, params: Vec<&'static str>, result: &'static str },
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

fn entries() -> Vec<ReferenceItem> {
    let mut api = Api::default();
    api.define_all();
    api.reference
}

/// The names that can follow a dot, or else those that stand alone, each with its form and what it does.
pub fn names(after_dot: bool) -> Vec<(String, String)> {
    let (mut names, mut documented) = (std::collections::BTreeMap::new(), "");
    for entry in entries() {
        let ReferenceItem::Function { form, about, .. } = entry else { continue };
        documented = if about.is_empty() { documented } else { about };
        let path = form.split(['(', ' ']).next().unwrap_or_default();
        let name =
            if after_dot { path.rsplit_once('.').map(|(_, name)| name) } else { form.split_once('(').map(|it| it.0) };
        if let Some(name) = name.filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_')) {
            names.entry(name.to_owned()).or_insert_with(|| format!("`{form}` {documented}"));
        }
    }
    names.into_iter().collect()
}

/// The page `docs/script-api.md`.
pub fn markdown() -> String {
    let mut rows: Vec<String> = Vec::new();
    for entry in entries() {
        match entry {
            ReferenceItem::Section { title, about } => {
                rows.push(format!("\n## {title}\n\n{about}\n\n| Call | Gives | Does |\n|---|---|---|"))
            }
            ReferenceItem::Function { form, about: "", .. } => {
                if let Some(row) = rows.last_mut().filter(|row| !row.contains(&format!("`{form}`"))) {
                    *row = row.replacen(" | ", &format!(", `{form}` | "), 1);
                }
            }
            ReferenceItem::Function { form, about, result, .. } => {
                let result = match result {
                    "()" => "",
                    "?" => "any",
                    name => name,
                };
                rows.push(format!("| `{form}` | {result} | {} |", about.replace('|', "\\|")));
            }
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
    let mut documented = "";
    for entry in entries() {
        let ReferenceItem::Function { form, about, params, result } = entry else { continue };
        documented = if about.is_empty() { documented } else { about };
        let name = registered_name(form);
        let own = name.rsplit('$').next().unwrap_or_default();
        let mut names: Vec<_> = form
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty() && *word != "in")
            .collect();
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
        let _ = write!(text, "\n/// {documented}\n{line} -> {result};\n");
    }
    text
}
