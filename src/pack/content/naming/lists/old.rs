//! How lists were read before lines counted, for the rules of an old save. Never change it.

use super::{Pick, Wanted};
use crate::naming::{Reading, singulars, split_into_names};
use crate::{Content, RoleSlot, limits};
use std::ops::Range;

/// The slots of a list, if it was accepted then.
pub fn read_list(text: &str, content: &Content) -> Option<Vec<Wanted>> {
    let tight = RoleSlot::tighten(text);
    let parts = tight.split([',', ';']).map(|part| read_part(&Vec::from_iter(part.split_whitespace()), content));
    let list = parts.collect::<Option<Vec<_>>>()?.concat();
    (list.iter().map(|slot| slot.copies).sum::<usize>() <= limits::SEATS).then_some(list)
}

fn read_part(words: &[&str], content: &Content) -> Option<Vec<Wanted>> {
    let words = Some(words).filter(|words| words.len() <= 4 * limits::SEATS)?;
    let read = |run: Range<usize>| {
        let counted = |name: &[&str], count: &str| {
            singulars(&name.join("-")).find_map(|form| slot(&format!("{form}*{count}"), content))
        };
        let run = &words[run];
        let ((first, rest), (last, most)) = (run.split_first()?, run.split_last()?);
        let named = slot(&run.join("-"), content).or_else(|| counted(rest, first));
        named.or_else(|| counted(most, last.strip_prefix(['x', 'X', '×'])?))
    };
    let apart = words.iter().map(|word| slot(word, content)).collect::<Option<_>>();
    apart.or_else(|| match split_into_names(words.len(), 12, read) {
        Reading::Only(slots) => Some(slots),
        Reading::Stuck(at) if ["and", "y", "e"].contains(&words[at]) => {
            Some([read_part(&words[..at], content)?, read_part(&words[at + 1..], content)?].concat())
        }
        _ => None,
    })
}

fn slot(word: &str, content: &Content) -> Option<Wanted> {
    let (names, copies) = word.split_once('*').unwrap_or((word, "1"));
    let copies = copies.parse().ok().filter(|copies| (1..=limits::SEATS).contains(copies))?;
    Some(Wanted { picks: names.split('|').map(|name| Pick::of_word(name, content)).collect::<Option<_>>()?, copies })
}
