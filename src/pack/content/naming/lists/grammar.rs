//! The slots in the words between two separators.
//!
//! ```text
//! item      = { slot | title ":" | "and" }
//! slot      = count choice | choice [ count ]
//! choice    = pick { ( "|" | "or" ) pick }
//! pick      = { modifier | side } ( role | group ) { modifier | "+" qualifier | "(" qualifier { "+" qualifier } ")" }
//! qualifier = modifier | side
//! ```

use super::layout::{number, quoted};
use super::lexicon::Match;
use super::{Pick, Wanted, bad_count, doubt, not_one};
use crate::naming::{Reading, could_be_any, split_into_names};
use crate::spelling::{self, fold};
use crate::{Category, Content, Id, Labelled, RoleSlot, Text, join, limits, msg};
use std::ops::Range;

/// The most words that are searched for names between two separators, and the most that one slot of those may take.
const MOST_WORDS: usize = 16 * limits::SEATS;
const LONGEST_SLOT: usize = 64;

const AND: [&str; 4] = ["and", "y", "e", "&"];
const OR: [&str; 4] = ["|", "or", "o", "u"];
const NUMBERS: [&str; 2] = [
    "one/a/an two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen",
    "un/una/uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince",
];

/// Where a count stands beside its slot.
#[derive(Clone, Copy, PartialEq)]
pub enum Stands {
    Before,
    After,
    Either,
}

/// The count that some words are, if they are one.
pub fn count(words: &[&str]) -> Option<(usize, Stands)> {
    let spelt = |word: &str| {
        let word = fold(word);
        NUMBERS.iter().find_map(|all| all.split(' ').position(|forms| forms.split('/').any(|it| it == word)))
    };
    match words {
        ["(", inside @ .., ")"] | [":", inside @ ..] if inside.len() < 3 => Some((count(inside)?.0, Stands::After)),
        ["*" | "x" | "X", times] => Some((number(times)?, Stands::After)),
        [times, "*" | "x" | "X"] => Some((number(times)?, Stands::Either)),
        ["+", times] | [times, ":"] => Some((number(times)?, Stands::Before)),
        [word] => (word.strip_prefix(['x', 'X']).and_then(number).map(|times| (times, Stands::After)))
            .or_else(|| Some((number(word.strip_suffix(['x', 'X']).unwrap_or(word))?, Stands::Either)))
            .or_else(|| Some((spelt(word)? + 1, Stands::Before))),
        _ => None,
    }
}

/// The slots of one item of a list, which may be its only one.
pub fn read_item(words: &[String], is_alone: bool, content: &Content) -> Result<Vec<Wanted>, Text> {
    let item = |words| Item::new(words, &RoleSlot::NAMED, content);
    // Words that are each a slot stay apart where spaces are the separators, and where they are written as ids are.
    // So what `write_list` writes has one reading, whatever names the pack has.
    if is_alone || !words.concat().contains(char::is_uppercase) {
        let is_sign = |word: &String| ["|", "+", "*"].contains(&word.as_str());
        let slot = |words| item(words).ok().and_then(|item| item.slot(0..words.len()));
        let apart = words.chunk_by(|a, b| is_sign(a) || is_sign(b)).take(limits::SEATS + 1).map(slot);
        if let Some(slots) = apart.collect() {
            return Ok(slots);
        }
    }
    item(words)?.as_slots()
}

pub struct Item<'a> {
    content: &'a Content,
    words: Vec<&'a str>,
    /// The names that begin at each word.
    found: Vec<Vec<Match>>,
    /// What a slot may name here.
    wanted: &'a [Category],
}

impl<'a> Item<'a> {
    pub fn new(words: &'a [String], wanted: &'a [Category], content: &'a Content) -> Result<Item<'a>, Text> {
        if words.len() > MOST_WORDS {
            return Err(RoleSlot::too_many());
        }
        let found = content.catalog.lexicon().find(words);
        Ok(Item { content, words: words.iter().map(String::as_str).collect(), found, wanted })
    }

    pub fn as_one_slot(&self) -> Result<Wanted, Text> {
        let all = 0..self.words.len();
        let uncounted = self.choice(all.clone(), true).map(|picks| Wanted { picks, copies: 1 });
        uncounted.or_else(|| self.slot(all).filter(|slot| slot.copies == 1)).ok_or_else(|| {
            self.unknown(0).or_else(|| self.not_a_slot(0)).unwrap_or_else(|| not_one(&quoted(&self.words)))
        })
    }

    fn as_slots(&self) -> Result<Vec<Wanted>, Text> {
        let read = |run: Range<usize>| self.slot(run.clone()).map(Some).or_else(|| self.is_idle(run).then_some(None));
        let slots = |way: Vec<Option<Wanted>>| Vec::from_iter(way.into_iter().flatten());
        match split_into_names(self.words.len(), LONGEST_SLOT, read) {
            Reading::Only(way) => Ok(slots(way)),
            Reading::Several(ways) => Err(doubt(&quoted(&self.words), ways.map(slots), self.content)),
            Reading::Stuck(at) => Err(self.unknown(at).or_else(|| self.not_a_slot(at)).unwrap_or_else(|| {
                let rest = quoted(&self.words[at..]);
                msg!("`{rest}` goes with no role.", "`{rest}` no va con ningún rol.")
            })),
        }
    }

    /// Whether a run is an "and" or a heading. Amid other words, only a side's name is a heading.
    fn is_idle(&self, run: Range<usize>) -> bool {
        let is_side = || self.found[run.start].iter().any(|it| it.category == Category::Side && it.end + 1 == run.end);
        match &self.words[run.clone()] {
            [word] => AND.contains(&fold(word).as_str()),
            [title @ .., ":"] => is_side() || (run.start == 0 && self.content.catalog.lexicon().is_title(title)),
            _ => false,
        }
    }

    /// A run as one slot. A plural needs a count, since it does not say how many.
    fn slot(&self, run: Range<usize>) -> Option<Wanted> {
        let Range { start, end } = run;
        // `x2` follows its slot, but where an item begins with one.
        let leads =
            |at| (1..=3).any(|it| self.words.get(at..at + it).and_then(count).is_some_and(|it| it.1 == Stands::After));
        let counted = |length: usize| {
            let is_in_front =
                |it: &(_, Stands)| it.1 != Stands::After || leads(0) || self.words[..start].ends_with(&[":"]);
            let before = count(&self.words[start..start + length]).filter(is_in_front).zip(Some(start + length..end));
            let after = count(&self.words[end - length..end]).filter(|it| it.1 != Stands::Before);
            let mut ways = before.into_iter().chain(after.zip(Some(start..end - length)));
            ways.find_map(|((copies, _), rest)| Some(Wanted { picks: self.choice(rest, self.is_all(&run))?, copies }))
        };
        let single = self.choice(run.clone(), self.is_all(&run)).filter(|picks| picks.iter().all(|it| !it.is_plural));
        single.map(|picks| Wanted { picks, copies: 1 }).or_else(|| (1..run.len().min(5)).find_map(counted))
    }

    fn is_all(&self, run: &Range<usize>) -> bool {
        run.len() == self.words.len()
    }

    fn choice(&self, run: Range<usize>, is_all: bool) -> Option<Vec<Pick>> {
        let signs = run.clone().filter(|&at| OR.iter().any(|or| or.eq_ignore_ascii_case(self.words[at])));
        let (mut picks, mut start) = (Vec::new(), run.start);
        // A word for "or" that ends no pick may be part of a name.
        for end in signs.chain([run.end]) {
            if let Some(pick) = self.pick(start..end, is_all) {
                picks.push(pick);
                start = end + 1;
            }
        }
        (start > run.end).then_some(picks)
    }

    /// A whole name comes before a reading of its first words as a side or a modifier. A side that has a slot's name
    /// is that slot, unless the run `is_all` of its item and the role after it is on that side.
    fn pick(&self, run: Range<usize>, is_all: bool) -> Option<Pick> {
        let (mut at, mut before, mut is_slot_too) = (run.start, Vec::new(), false);
        loop {
            let mut names = self.found.get(at)?.iter().filter(|it| self.wanted.contains(&it.category));
            if let Some((name, after)) = names.find_map(|it| Some((it, self.qualifiers_after(it.end..run.end)?))) {
                let pick = self.qualified(at, name, &[before, after].concat());
                return (!is_slot_too || (is_all && pick.flaw.is_none())).then_some(pick);
            }
            let qualifier = self.qualifier(at..run.end, true)?;
            let has_its_name = |it: &Match| it.is_slot() && it.end == qualifier.end;
            is_slot_too |= qualifier.category == Category::Side && self.found[at].iter().any(has_its_name);
            before.push(qualifier);
            at = qualifier.end;
        }
    }

    /// The modifier that a run begins with, or else the side.
    fn qualifier(&self, run: Range<usize>, may_be_side: bool) -> Option<Match> {
        let fits = |it: &&Match| it.end <= run.end && !it.is_slot() && (may_be_side || it.category != Category::Side);
        self.found.get(run.start)?.iter().find(fits).copied()
    }

    /// The qualifiers that fill a run after a name, if they do.
    fn qualifiers_after(&self, run: Range<usize>) -> Option<Vec<Match>> {
        let (mut at, mut all) = (run.start, Vec::new());
        while at < run.end {
            let has_sign = ["+", "("].contains(&self.words[at]);
            let qualifier = self.qualifier(at + usize::from(has_sign)..run.end, has_sign)?;
            at = qualifier.end + usize::from(self.words[qualifier.end..run.end].starts_with(&[")"]));
            all.push(qualifier);
        }
        (at == run.end).then_some(all)
    }

    fn qualified(&self, at: usize, name: &Match, qualifiers: &[Match]) -> Pick {
        let (content, typed) = (self.content, self.words[at..name.end].join("-"));
        let of = |category| qualifiers.iter().filter(move |it| it.category == category).map(|it| it.id);
        let modifiers = of(Category::Modifier).filter_map(|id| content.modifiers.position(&id));
        let modifiers = Vec::from_iter(std::collections::BTreeSet::from_iter(modifiers));
        let roles = content.roles_of(name.category, name.id);

        let rank = |it: &Match| (it.end, it.is_plural, it.claim);
        let rivals = self.found[at].iter().filter(|it| self.wanted.contains(&it.category) && rank(it) == rank(name));
        let rivals: indexmap::IndexSet<Id> = rivals.map(|it| it.id).collect();
        let wrong_side = of(Category::Side).find(|&side| roles.iter().any(|&it| content.side_of(it).id() != side));
        let flaw = (rivals.len() > 1).then(|| could_be_any(&typed, rivals)).or(wrong_side
            .map(|side| msg!("`{typed}` is not on the side `{side}`.", "`{typed}` no es del bando `{side}`.")));
        Pick { id: name.id, roles, modifiers, typed, is_plural: name.is_plural, flaw }
    }

    /// The fault of the first word from `start` on that is no part of a name or a count, if there is one.
    fn unknown(&self, start: usize) -> Option<Text> {
        let (content, words) = (self.content, &self.words);
        let is_known = |&at: &usize| {
            let word = fold(words[at]);
            self.found[..=at].iter().flatten().any(|it| it.end > at)
                || count(&[&word]).is_some()
                || [&AND[..], &OR, &["(", ")", "+", "*", ":", ",", "x"]].concat().contains(&word.as_str())
        };
        let at = (start..words.len()).find(|at| !is_known(at))?;
        match words[..at].last() {
            Some(&"*") => return Some(bad_count()),
            Some(&"+" | &"(") => return content.modifiers.find(Category::Modifier, words[at]).err().map(Text::from),
            _ => {}
        }
        // With the words around it, it may be nearly a name.
        let labels =
            || RoleSlot::NAMED.into_iter().chain([Category::Modifier]).flat_map(|it| content.catalog.labels(it));
        let names = || labels().map(|it| it.id.as_str()).chain(labels().flat_map(|it| it.name.all()));
        let runs = [at..at + 3, at..at + 2, at.saturating_sub(1)..at + 1, at..at + 1];
        let mut runs = runs.into_iter().filter_map(|run| words.get(run)).map(|run| run.join(" "));
        let near = runs.find_map(|run| Some((spelling::nearest(&run, names())?, run)));
        Some(match near {
            _ if self.wanted == [Category::Role] => {
                content.catalog.find(Category::Role, near.as_ref().map_or(words[at], |it| &it.1)).err()?.into()
            }
            Some((near, run)) => msg!("unknown role or group `{run}`.", "no existe el rol o grupo `{run}`.")
                .then(spelling::suggest(near)),
            None => content.catalog.unknown(Category::Role, words[at]),
        })
    }

    /// The fault of the next name, where it is known and still makes no slot.
    fn not_a_slot(&self, start: usize) -> Option<Text> {
        let names = (start..self.words.len()).flat_map(|at| self.found[at].iter().map(move |it| (at, it)));
        let (at, name) = names.clone().find(|(_, it)| self.wanted.contains(&it.category)).or(names.clone().next())?;
        let typed = self.words[at..name.end].join(" ");
        match name.category {
            Category::Side => {
                let roles = self.content.declared_roles().filter(|it| self.content.side_of(it.0).id() == name.id);
                let roles = join(roles.map(|(_, role)| role.id()));
                Some(msg!(
                    "`{typed}` is a side. Name one of its roles ({roles}), or end it with `:` if it is a heading.",
                    "`{typed}` es un bando. Nombra uno de sus roles ({roles}), o ponle `:` si es un título."
                ))
            }
            Category::Modifier => Some(msg!(
                "`{typed}` is a modifier. Name the role that has it.",
                "`{typed}` es un modificador. Nombra el rol que lo lleva."
            )),
            category if !self.wanted.contains(&category) => Some(Category::Role.unknown(&typed)),
            _ => (name.is_plural && self.wanted.len() > 1).then(|| {
                msg!(
                    "`{typed}` is a plural. Say how many: `2 {typed}`.",
                    "`{typed}` es un plural. Di cuántos: `2 {typed}`."
                )
            }),
        }
    }
}
