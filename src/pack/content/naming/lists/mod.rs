//! Role lists as people paste them, from a forum, a chat or our own output.
//!
//! [`layout`] takes the page apart into items, [`lexicon`] finds the pack's names in their words, and [`grammar`] makes
//! slots of those. Nothing is guessed: a text with two readings is refused, and the message has both.

mod grammar;
mod layout;
mod lexicon;
mod markup;
mod old;

pub(crate) use lexicon::Lexicon;

use super::could_be_any;
use crate::state::RoleIx;
use crate::{Category, Content, Id, Quirk, RoleSlot, Text, join, limits, msg};
use grammar::Item;

/// A slot as it was written, with how many there are.
#[derive(Clone, PartialEq)]
pub(crate) struct Wanted {
    pub picks: Vec<Pick>,
    pub copies: usize,
}

/// One of a slot's choices: a role or a group, with modifiers.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Pick {
    pub id: Id,
    /// The declared roles that it stands for.
    pub roles: Vec<RoleIx>,
    /// Positions in [`Content::modifiers`], lowest first.
    pub modifiers: Vec<usize>,
    /// Its name as it was written, with hyphens for spaces.
    typed: String,
    is_plural: bool,
    /// Why it is refused, if its reading is the one that counts.
    flaw: Option<Text>,
}

impl Pick {
    /// One word such as `cop+one-shot`, amid any text. It is the first role with the name, unless a group has that id.
    pub fn of_word(word: &str, content: &Content) -> Option<Pick> {
        let (name, modifiers) = content.split_modifiers(word).ok()?;
        let is_group_id = content.groups.get(name).is_some() && content.roles.get(name).is_none();
        let mut categories = RoleSlot::NAMED.into_iter().skip(usize::from(is_group_id));
        let (category, id) = categories.find_map(|it| Some((it, content.catalog.typed(it, name)?)))?;
        Some(Pick { id, roles: content.roles_of(category, id), modifiers, ..Pick::default() })
    }
}

/// The slots of a list.
pub(crate) fn read_list(text: &str, content: &Content) -> Result<Vec<Wanted>, Text> {
    if let Some(old) = content.keeps(Quirk::RunOnLists).then(|| old::read_list(text, content)).flatten() {
        return Ok(old);
    }
    let (items, mut list) = (layout::items(text, content)?, Vec::<Wanted>::new());
    let (mut headings, seats) = (Vec::new(), |list: &[Wanted]| list.iter().map(|slot| slot.copies).sum::<usize>());
    for words in &items {
        headings.extend(layout::counted_heading(words, content).map(|heading| (heading, seats(&list))));
        let typed = layout::quoted(words);
        let in_item = |problem: Text| match items.len() == 1 || problem.en.contains(&typed) {
            true => problem,
            false => msg!("in `{typed}`:", "en `{typed}`:").then(problem),
        };
        list.extend(grammar::read_item(words, items.len() == 1, content).and_then(sound).map_err(in_item)?);
        if seats(&list) > limits::SEATS {
            return Err(RoleSlot::too_many());
        }
    }
    for (at, &((heading, promised), start)) in headings.iter().enumerate() {
        let (heading, found) = (layout::quoted(heading), headings.get(at + 1).map_or(seats(&list), |it| it.1) - start);
        if found < promised {
            return Err(msg!(
                "`{heading}` has {found} role(s) under it. Add the rest, or take its number out.",
                "`{heading}` tiene {found} rol(es) debajo. Añade los demás, o quítale el número."
            ));
        }
    }
    // `1 Cop, 2 Goon, 3 Townie` is a common table, and a list that is numbered on one line is rare.
    let least = if text.trim().contains(layout::LINE_ENDS) { 3 } else { 4 };
    if layout::counts_up(&items) >= least && !list.iter().flat_map(|slot| &slot.picks).any(|pick| pick.is_plural) {
        let one_each = Vec::from_iter(list.iter().map(|slot| Wanted { copies: 1, ..slot.clone() }));
        return Err(doubt(&join(items.iter().map(|words| layout::quoted(words))), [one_each, list], content));
    }
    Ok(list)
}

/// The choices of a text that is one slot, in which a name is one of `wanted`.
pub(crate) fn read_slot(text: &str, wanted: &[Category], content: &Content) -> Result<Vec<Pick>, Text> {
    let words = layout::items(text, content)?.join(&",".to_owned());
    let slot = Item::new(&words, wanted, content)?.as_one_slot()?;
    Ok(sound(vec![slot])?.remove(0).picks)
}

/// Several roles with commas between them. A comma between a role's modifiers separates nothing.
pub(crate) fn split_roles(text: &str, content: &Content) -> Vec<String> {
    let items = layout::items(text, content);
    items.map_or_else(|_| vec![text.into()], |items| items.iter().map(|words| layout::quoted(words)).collect())
}

/// The same slots, unless one has a flaw or an impossible count.
fn sound(slots: Vec<Wanted>) -> Result<Vec<Wanted>, Text> {
    if slots.iter().any(|slot| !(1..=limits::SEATS).contains(&slot.copies)) {
        return Err(bad_count());
    }
    slots.iter().flat_map(|slot| &slot.picks).find_map(|pick| pick.flaw.clone()).map_or(Ok(slots), Err)
}

pub(crate) fn not_one(typed: &str) -> Text {
    msg!("expected one role, found `{typed}`.", "aquí va un solo rol, no `{typed}`.")
}

fn bad_count() -> Text {
    msg!("a count is a number from 1 to {}.", "una cantidad es un número de 1 a {}.", limits::SEATS)
}

/// The fault of a text with two readings. Each is spelt so that it has only one.
fn doubt(typed: &str, readings: [Vec<Wanted>; 2], content: &Content) -> Text {
    let write = |Wanted { picks, copies }: &Wanted| {
        let slot = Vec::from_iter(picks.iter().map(|it| content.modified_id(&it.typed, &it.modifiers))).join("|");
        if *copies == 1 { slot } else { format!("{slot}*{copies}") }
    };
    could_be_any(typed, readings.map(|slots| join(slots.iter().map(write))))
}
