//! Role lists with names of several words, and counts in front: `2 Town Investigative, Random Mafia`.

use super::{Reading, could_be_any, entries_called, only, singulars, split_into_names};
use crate::spelling::{self, fold};
use crate::state::RoleIx;
use crate::{Category, Content, Error, Id, Label, Result, RoleSlot, limits, msg};
use std::rc::Rc;

/// The most words that are searched for names between two commas.
const MOST_WORDS: usize = 4 * limits::SEATS;

impl RoleSlot {
    /// The slots of a list, each as one word with its `*N`.
    pub(crate) fn words(text: &str, content: &Content) -> Result<Vec<String>> {
        let mut slots = Vec::new();
        for part in RoleSlot::tighten(text).split(',') {
            // A list this long is refused, whatever follows.
            if slots.len() > limits::SEATS {
                break;
            }
            let words: Vec<&str> = part.split_whitespace().collect();
            // Words that are each a slot stay apart, even if together they are a name.
            if words.len() < 2 || words.len() > MOST_WORDS || words.iter().all(|word| is_slot(word, content)) {
                slots.extend(words.into_iter().map(str::to_owned));
                continue;
            }
            match split_into_names(&words, |run| as_slot(run, content)) {
                Reading::Only(found) => {
                    for joined in found.iter().filter(|it| !words.contains(&it.as_str())) {
                        check_names(joined, content)?;
                    }
                    slots.extend(found);
                }
                Reading::Several(ways) => {
                    return Err(Error::input(could_be_any(part.trim(), ways.map(|way| way.join(", ")))));
                }
                Reading::Stuck(at) if ["and", "y", "e"].contains(&words[at]) => {
                    let with_comma = [words[..at].join(" "), words[at + 1..].join(" ")].join(",");
                    slots.extend(RoleSlot::words(&with_comma, content)?);
                }
                // What is left is a fault, and goes on to be reported.
                Reading::Stuck(at) => slots.push(misspelt(&words, at, content)),
            }
        }
        Ok(slots)
    }

    /// The id and the roles of the role or the group that a person means. The role comes first, unless only the group
    /// has the word as its id.
    pub(crate) fn roles_called(word: &str, content: &Content) -> Result<(Id, Vec<RoleIx>)> {
        let is_group_id = content.groups.get(word).is_some() && content.roles.get(word).is_none();
        if let Some(role) = content.catalog.typed(Category::Role, word).filter(|_| !is_group_id) {
            return Ok((role, Vec::from_iter(content.roles.position(&role))));
        }
        if let Some(group) = content.groups.typed(word).map(|at| &content.groups[at]) {
            return Ok((group.label.id, group.roles.iter().collect()));
        }
        let unknown = msg!("unknown role or group `{word}`.", "no existe el rol o grupo `{word}`.");
        Err(match nearest_name(word, content) {
            Some(near) => Error::input(unknown.then(spelling::suggest(near))),
            None => Error::input(content.catalog.unknown(Category::Role, word)),
        })
    }
}

/// What a slot can name.
fn roles_and_groups(content: &Content) -> impl Iterator<Item = &Rc<Label>> {
    content.catalog.labels(Category::Role).chain(content.catalog.labels(Category::Group))
}

fn nearest_name<'a>(typed: &str, content: &'a Content) -> Option<&'a str> {
    let names = roles_and_groups(content).flat_map(|label| label.name.all());
    spelling::nearest(typed, roles_and_groups(content).map(|label| label.id.as_str()).chain(names))
}

/// The words around one that begins no slot, if they are nearly a name, or else that word.
fn misspelt(words: &[&str], at: usize, content: &Content) -> String {
    let follows_count = words[at].parse::<usize>().is_ok() && words.get(at + 1).is_some_and(|it| !is_slot(it, content));
    let at = at + usize::from(follows_count);
    let runs = [at..at + 3, at..at + 2, at.saturating_sub(1)..at + 1].map(|run| words.get(run).map(|it| it.join(" ")));
    let near = runs.into_iter().flatten().find(|run| nearest_name(run, content).is_some());
    near.filter(|run| !is_slot(run, content)).unwrap_or_else(|| words[at].to_owned())
}

/// A run of words as one slot, if it is one. With a count before it, or `x2` after it, it may be a plural.
fn as_slot(run: &[&str], content: &Content) -> Option<String> {
    let is_count = |word: &str| word.parse::<usize>().is_ok();
    let named = Some(run.join("-")).filter(|word| is_slot(word, content));
    let counted = |words: &[&str], count: &str| {
        let word = Some(words.join("-")).filter(|word| is_count(count) && !word.contains('*'))?;
        singulars(&word).find(|form| is_slot(form, content)).map(|slot| format!("{slot}*{count}"))
    };
    let ((first, rest), (last, most)) = (run.split_first()?, run.split_last()?);
    named.or_else(|| counted(rest, first)).or_else(|| counted(most, last.strip_prefix(['x', 'X', '×'])?))
}

/// Whether all the names in a word are known. Its count, and whether its modifiers fit, are left for later.
fn is_slot(word: &str, content: &Content) -> bool {
    let is_known = |name: &str| content.catalog.is_role_or_group(name);
    let (names, count) = word.split_once('*').unwrap_or((word, ""));
    !count.contains('-')
        && names.split('|').all(|part| {
            is_known(part)
                || (part.contains('+') && content.split_modifiers(part).is_ok_and(|(name, _)| is_known(name)))
        })
}

/// Fails if several roles or groups have one of a slot's names.
fn check_names(slot: &str, content: &Content) -> Result<()> {
    for part in slot.split('*').next().unwrap_or_default().split('|') {
        let name = content.split_modifiers(part)?.0;
        let found = entries_called(name, roles_and_groups(content));
        let ids: indexmap::IndexSet<_> = found.iter().map(|label| label.id).collect();
        if !ids.iter().any(|id| *id == fold(name)) {
            only(name, ids).map_err(Error::input)?;
        }
    }
    Ok(())
}
