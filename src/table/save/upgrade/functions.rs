//! Functions that shared a name then and were kept apart. One of each pair becomes `NAME__own`.
//!
//! A `private fn` was kept from a plain function of a later pack, and so was a function that the API had gained. A pack
//! could also have its own function called `base`.

use super::texts::{Texts, ends_with};
use engine::script::{Lexeme, split_scripts};
use pack::spelling::script_name;
use std::collections::{BTreeMap, BTreeSet};
use toml::Value;

const NEWER_API: &str = "assume attempt card cards chance change_side choices claimants claimed credence died_in foresee \
    grant honest interrupt_data invent learn likeliest likely measure owes_result read_will revoke run_reactions suspend \
    tally_all threat times_told told_since unreported unwritten";
/// The keys that name a function in every pack.
const FUNCTION_KEYS: &str = "run when fallback options first size build games votes-needed why";
/// Errors show a function's name without what follows `__`.
const SUFFIX: &str = "__own";

/// A place where a script defines or calls a function.
struct Use {
    name: String,
    form: Form,
    args: usize,
    script: usize,
    /// Where the name ends in the script.
    end: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    Private,
    Call,
    Method,
    /// Its name is in quotes, for `ask`, `run` or `foresee`.
    Quoted,
}

pub fn rename_clashing(texts: &mut Texts) {
    let uses = find_uses(texts);
    let layers: Vec<usize> = texts.scripts.iter().map(|script| script.layer).collect();
    let mut by_name: BTreeMap<&str, Vec<&Use>> = BTreeMap::new();
    uses.iter().for_each(|it| by_name.entry(&it.name).or_default().push(it));
    let with_private: BTreeSet<usize> = uses.iter().filter(|it| it.form == Form::Private).map(|it| it.script).collect();
    let mut renamed: Vec<&Use> = Vec::new();
    for (name, uses) in by_name {
        let written = |form: Form| uses.iter().filter(move |it| it.form == form);
        let Some(plain_layer) = written(Form::Plain).map(|it| layers[it.script]).min() else { continue };
        // The scripts that went on meaning the private function, or the API's.
        let is_shielded = |it: &Use| {
            let is_beside =
                with_private.contains(&it.script) && written(Form::Plain).all(|own| own.script != it.script);
            layers[it.script] < plain_layer || (layers[it.script] == plain_layer && is_beside)
        };
        let fits_plain = |it: &Use| written(Form::Plain).any(|own| own.args == it.args);
        let is_hidden = |it: &&Use| is_shielded(it) && fits_plain(it);
        if name == "base" || (NEWER_API.split(' ').any(|it| it == name) && uses.iter().any(is_hidden)) {
            let is_theirs = |it: &&Use| it.form == Form::Quoted || (it.form != Form::Method && fits_plain(it));
            renamed.extend(uses.iter().copied().filter(is_theirs).filter(|it| name == "base" || !is_shielded(it)));
            rename_in_toml(texts, name, usize::MAX);
        } else if written(Form::Private).any(|it| is_shielded(it)) {
            renamed.extend(uses.iter().copied().filter(|it| is_shielded(it)));
            // A key that found no plain function with the parameters that it needs took the private one.
            let is_rivalled = written(Form::Private).any(|it| fits_plain(it));
            rename_in_toml(texts, name, if is_rivalled { plain_layer } else { plain_layer.max(2) });
        }
    }
    renamed.sort_by_key(|it| std::cmp::Reverse(it.end));
    renamed.into_iter().for_each(|it| texts.scripts[it.script].text.insert_str(it.end, SUFFIX));
}

fn find_uses(texts: &Texts) -> Vec<Use> {
    let mut uses = Vec::new();
    for (script, lexemes) in split_scripts(texts.scripts.iter().map(|it| it.text.as_str())).into_iter().enumerate() {
        let (text, (kinds, spans)): (_, (Vec<_>, Vec<_>)) = (&texts.scripts[script].text, lexemes.into_iter().unzip());
        for (at, span) in spans.iter().enumerate() {
            let (name, form, start) = match (&kinds[..at], &kinds[at]) {
                ([.., caller, Lexeme::Open], Lexeme::Text(name))
                    if ["ask", "run", "foresee"].iter().any(|it| caller.is_name(it)) =>
                {
                    (name, Form::Quoted, span.start + 1)
                }
                _ if !spans.get(at + 1).is_some_and(|next| text[next.clone()].starts_with('(')) => continue,
                ([.., Lexeme::Private, Lexeme::Fn], Lexeme::Name(name)) => (name, Form::Private, span.start),
                ([.., Lexeme::Fn], Lexeme::Name(name)) => (name, Form::Plain, span.start),
                ([.., Lexeme::Dot], Lexeme::Name(name)) => (name, Form::Method, span.start),
                (_, Lexeme::Name(name)) => (name, Form::Call, span.start),
                _ => continue,
            };
            if text.get(start..).is_some_and(|rest| rest.starts_with(name.as_str())) {
                let args = if form == Form::Quoted { usize::MAX } else { count_args(&kinds[at + 2..]) };
                uses.push(Use { name: script_name("", name), form, args, script, end: start + name.len() });
            }
        }
    }
    uses
}

/// How many arguments there are before the bracket that closes them.
fn count_args(inside: &[Lexeme]) -> usize {
    let (mut depth, mut args, mut is_new) = (0, 0, true);
    for lexeme in inside {
        if depth == 0 && *lexeme == Lexeme::Close {
            break;
        }
        args += usize::from(is_new);
        depth += i32::from(*lexeme == Lexeme::Open) - i32::from(*lexeme == Lexeme::Close);
        is_new = depth == 0 && *lexeme == Lexeme::Comma;
    }
    args
}

/// Points the keys that name a function at its new name, in the layers below `below`.
fn rename_in_toml(texts: &mut Texts, name: &str, below: usize) {
    let (id, new) = (pack::spelling::id_of(name), Value::from(format!("{name}{SUFFIX}")));
    let mut function_keys: Vec<String> = FUNCTION_KEYS.split(' ').map(str::to_owned).collect();
    let mut with_run: Vec<Vec<String>> = Vec::new();
    for toml in &mut texts.tomls {
        toml.visit(&mut |keys, table| {
            function_keys.extend(keys.last().filter(|_| table.get("type") == Some(&"function".into())).cloned());
            if ["run", "does"].iter().any(|key| table.contains_key(*key)) {
                with_run.push(keys.to_vec());
            }
        });
    }
    for toml in texts.tomls.iter_mut().filter(|toml| toml.layer < below) {
        toml.visit(&mut |keys, table| {
            for (_, value) in table.iter_mut().filter(|(key, _)| function_keys.contains(key)) {
                if value.as_str().is_some_and(|named| script_name("", named) == name) {
                    *value = new.clone();
                }
            }
            // An action with no `run` calls the function that has its id.
            let is_the_action = |keys: &[String]| ["action", "ability"].iter().any(|it| ends_with(keys, &[it, &id]));
            let has_run = with_run.iter().any(|other| other == keys || (other.len() == 2 && is_the_action(other)));
            let runs =
                ["step", "instant", "referee"].iter().any(|key| table.get(*key).is_some_and(|it| *it != false.into()));
            if is_the_action(keys) && runs && !has_run {
                table.insert("run".into(), new.clone());
                with_run.push(keys.to_vec());
            }
        });
    }
}
