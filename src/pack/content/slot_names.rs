//! Role lists with names of several words, and counts in front: `2 Town Investigative, Random Mafia`.

use crate::naming::{Reading, only, split_into_names};
use crate::spelling::{fold, nearest};
use crate::{Category, Content, Error, Result, RoleSlot, limits};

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
                    found
                        .iter()
                        .filter(|it| !words.contains(&it.as_str()))
                        .try_for_each(|it| check_names(it, content))?;
                    slots.extend(found);
                }
                Reading::Several(ways) => {
                    drop(only(part.trim(), ways.map(|way| way.join(", "))).map_err(Error::input)?)
                }
                Reading::Stuck(at) if ["and", "y", "e"].contains(&words[at]) => {
                    slots.extend(RoleSlot::words(
                        &[words[..at].join(" "), words[at + 1..].join(" ")].join(","),
                        content,
                    )?);
                }
                // What is left is a fault, and goes on to be reported.
                Reading::Stuck(at) => slots.push(misspelt(&words, at, content)),
            }
        }
        Ok(slots)
    }
}

/// The words around one that begins no slot, if they are nearly a name, or else that word.
fn misspelt(words: &[&str], at: usize, content: &Content) -> String {
    let labels = || [Category::Role, Category::Group].into_iter().flat_map(|it| content.catalog.labels(it));
    let names = || labels().flat_map(|label| label.name.all().chain([label.id.as_str()]));
    let follows_count = words[at].parse::<usize>().is_ok() && words.get(at + 1).is_some_and(|it| !is_slot(it, content));
    let at = at + usize::from(follows_count);
    let runs = [at..at + 3, at..at + 2, at.saturating_sub(1)..at + 1].map(|run| words.get(run).map(|it| it.join(" ")));
    let near = runs.into_iter().flatten().find(|run| nearest(run, names()).is_some());
    near.filter(|run| !is_slot(run, content)).unwrap_or_else(|| words[at].to_owned())
}

/// A run of words as one slot, if it is one. With a count before it, or `x2` after it, it may be a plural.
fn as_slot(run: &[&str], content: &Content) -> Option<String> {
    let is_count = |word: &str| word.parse::<usize>().is_ok();
    let named = Some(run.join("-")).filter(|word| is_slot(word, content));
    let counted = |words: &[&str], count: &str| {
        let word = Some(words.join("-")).filter(|word| is_count(count) && !word.contains('*'))?;
        let mut forms = [Some(word.as_str()), word.strip_suffix('s'), word.strip_suffix("es")].into_iter().flatten();
        forms.find(|form| is_slot(form, content)).map(|slot| format!("{slot}*{count}"))
    };
    let ((first, rest), (last, most)) = (run.split_first()?, run.split_last()?);
    named.or_else(|| counted(rest, first)).or_else(|| counted(most, last.strip_prefix(['x', 'X', '×'])?))
}

/// Whether all the names in a word are known. Its count, and whether its modifiers fit, are left for later.
fn is_slot(word: &str, content: &Content) -> bool {
    let is_known = |name: &str| {
        let has = |category| content.catalog.0.get(&category).is_some_and(|table| table.typed(name).is_some());
        has(Category::Role) || has(Category::Group)
    };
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
        let (folded, categories) = (fold(name), [Category::Role, Category::Group]);
        let labels = categories.into_iter().flat_map(|category| content.catalog.labels(category));
        let ids: indexmap::IndexSet<_> =
            labels.filter(|label| label.answers_to(&folded)).map(|label| label.id).collect();
        if !ids.iter().any(|id| *id == folded) {
            only(name, ids).map_err(Error::input)?;
        }
    }
    Ok(())
}
