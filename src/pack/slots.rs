//! Role lists as people write them: `mafia*2, TI jailor|mayor`.

use super::{Category, Content, Labelled};
use crate::base::{Error, Lang, Result, limits, msg, spelling};
use crate::state::RoleIx;
use std::{fmt, rc::Rc};

/// One place in a role list.
#[derive(Clone, Debug, PartialEq)]
pub struct RoleSlot {
    /// Written with ids, so that it parses back to the same slot.
    pub text: String,
    /// The roles that can be dealt to it, without duplicates.
    pub roles: Rc<[RoleIx]>,
}

impl fmt::Display for RoleSlot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl RoleSlot {
    /// The slot that always gives this role.
    pub fn exactly(role: RoleIx, content: &Content) -> RoleSlot {
        RoleSlot { text: content.roles[role].id().to_string(), roles: Rc::new([role]) }
    }

    /// As players read it, with ` / ` between its parts.
    pub fn name(&self, content: &Content, lang: Lang) -> String {
        let name = |id| {
            let label = content.catalog.get(Category::Role, id).or_else(|| content.catalog.get(Category::Group, id));
            label.map_or(id, |label| label.name(lang))
        };
        self.text.split('|').map(name).collect::<Vec<_>>().join(" / ")
    }

    /// A role, a group, or several of them with `|` between.
    pub fn parse(text: &str, content: &Content) -> Result<RoleSlot> {
        let (mut ids, mut roles) = (Vec::new(), Vec::new());
        for word in text.split('|') {
            let group = content.groups.typed(word).map(|group| &content.groups[group]);
            let is_group_id = group.is_some_and(|group| group.id() == word) && content.roles.get(word).is_none();
            if let Some(role) = content.roles.typed(word).filter(|_| !is_group_id) {
                ids.push(content.roles[role].id().as_str());
                roles.push(role);
            } else if let Some(group) = group {
                ids.push(group.id().as_str());
                roles.extend(group.roles.iter());
            } else {
                let near = spelling::nearest(word, content.roles.ids().chain(content.groups.ids()));
                return Err(match near {
                    Some(near) => Error::input(msg!(
                        "unknown role or group `{word}`. Did you mean `{near}`?",
                        "no existe el rol o grupo `{word}`. ¿Quisiste decir `{near}`?",
                    )),
                    None => content.roles.find(Category::Role, word).err().unwrap_or_else(|| Error::input(word)),
                });
            }
        }
        roles.retain(|&role| content.roles[role].dealt);
        roles.sort();
        roles.dedup();
        Ok(RoleSlot { text: ids.join("|"), roles: roles.into() })
    }

    /// Slots with spaces or commas between them, each with an optional `*N`.
    pub fn parse_list(text: &str, content: &Content) -> Result<Vec<RoleSlot>> {
        let mut tight = text.split_whitespace().collect::<Vec<_>>().join(" ");
        for sign in ["*", "|"] {
            tight = tight.replace(&format!(" {sign}"), sign).replace(&format!("{sign} "), sign);
        }
        let mut slots = Vec::new();
        for word in tight.split([' ', ',']).filter(|word| !word.is_empty()) {
            let (slot, copies) = word.split_once('*').unwrap_or((word, "1"));
            let most = limits::SEATS;
            let copies =
                copies.parse::<usize>().ok().filter(|copies| (1..=most).contains(copies)).ok_or_else(|| {
                    Error::input(msg!(
                        "in `{word}`, `*` needs a number from 1 to {most} after it",
                        "en `{word}`, tras `*` va un número de 1 a {most}",
                    ))
                })?;
            slots.extend(std::iter::repeat_n(RoleSlot::parse(slot, content)?, copies));
            if slots.len() > most {
                return Err(Error::input(msg!(
                    "a role list is over the limit of {most} slots",
                    "una lista de roles supera el límite de {most}"
                )));
            }
        }
        Ok(slots)
    }

    /// Each different slot of a list, with how many there are.
    pub fn counted(slots: &[RoleSlot]) -> impl Iterator<Item = (&RoleSlot, usize)> {
        let mut counts = indexmap::IndexMap::<&str, (&RoleSlot, usize)>::new();
        slots.iter().for_each(|slot| counts.entry(&slot.text).or_insert((slot, 0)).1 += 1);
        counts.into_values()
    }

    /// The same by name: "Goon ×2".
    pub fn counted_names<'a>(slots: &'a [RoleSlot], content: &Content, lang: Lang) -> Vec<(&'a RoleSlot, String)> {
        let name = |(slot, count): (&'a RoleSlot, usize)| match slot.name(content, lang) {
            name if count > 1 => (slot, format!("{name} ×{count}")),
            name => (slot, name),
        };
        RoleSlot::counted(slots).map(name).collect()
    }

    /// A list as [`RoleSlot::parse_list`] reads it, with runs written as `*N`.
    pub fn write_list(slots: &[RoleSlot]) -> String {
        let runs = slots.chunk_by(|a, b| a.text == b.text).map(|run| match run.len() {
            1 => run[0].text.clone(),
            copies => format!("{}*{copies}", run[0]),
        });
        runs.collect::<Vec<_>>().join(" ")
    }
}
