//! The slots of a role list, and how we write them. `naming::lists` reads what people write.

use crate::naming::lists::{self, Pick, Wanted};
use crate::state::RoleIx;
use crate::{Category, Content, Error, Labelled, Lang, Quirk, Result, Text, join, join_by, limits, msg};
use std::rc::Rc;

/// One place in a role list.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
#[display("{text}")]
pub struct RoleSlot {
    /// Written with ids, so that it parses back to the same slot.
    pub text: String,
    /// The roles that can be dealt to it, without duplicates.
    pub roles: Rc<[RoleIx]>,
}

impl RoleSlot {
    /// What a slot can name. Where a role and a group have one id, the role counts.
    pub(crate) const NAMED: [Category; 2] = [Category::Role, Category::Group];

    /// The slot that always gives this role.
    pub fn exactly(role: RoleIx, content: &Content) -> RoleSlot {
        RoleSlot { text: content.roles[role].id().to_string(), roles: Rc::new([role]) }
    }

    /// As players read it, with ` / ` between its parts.
    pub fn name(&self, content: &Content, lang: Lang) -> String {
        let name = |word| {
            let (id, modifiers) = content.split_modifiers(word).unwrap_or((word, Vec::new()));
            let label = content.catalog.get(Category::Role, id).or_else(|| content.catalog.get(Category::Group, id));
            content.modified_name(label.map_or(id, |label| label.name(lang)), &modifiers, lang)
        };
        join_by(" / ", self.text.split('|').map(name))
    }

    /// A role, a group, or a choice of several. Each may have modifiers.
    pub fn parse(text: &str, content: &Content) -> Result<RoleSlot> {
        let old = || text.split('|').map(|word| Pick::of_word(word, content)).collect::<Option<Vec<_>>>();
        let picks = content.keeps(Quirk::RunOnLists).then(old).flatten();
        let picks = picks.map_or_else(|| lists::read_slot(text, &RoleSlot::NAMED, content), Ok);
        RoleSlot::of(picks.map_err(Error::input)?, content)
    }

    /// Of a group, the roles that cannot take its modifiers are left out.
    fn of(picks: Vec<Pick>, content: &Content) -> Result<RoleSlot> {
        let (mut ids, mut roles) = (Vec::new(), Vec::new());
        for Pick { id, roles: named, modifiers, .. } in picks {
            let (fitting, misfits): (Vec<_>, Vec<_>) =
                named.into_iter().map(|role| content.modified(role, &modifiers)).partition(Result::is_ok);
            if fitting.is_empty()
                && let Some(Err(misfit)) = misfits.into_iter().next()
            {
                return Err(misfit);
            }
            ids.push(content.modified_id(&id, &modifiers));
            roles.extend(fitting.into_iter().flatten());
        }
        roles.retain(|&role| content.roles[content.roles[role].plain].dealt);
        roles.sort();
        roles.dedup();
        Ok(RoleSlot { text: ids.join("|"), roles: roles.into() })
    }

    /// A role list with single spaces between its slots, and none inside them.
    pub(crate) fn tighten(text: &str) -> String {
        let close_up = |it: String, sign| it.replace(&format!(" {sign}"), sign).replace(&format!("{sign} "), sign);
        ["*", "|", "+"].into_iter().fold(join_by(" ", text.split_whitespace()), close_up)
    }

    /// One list that covers several of the same length: the slots that all have, then a choice for each of the rest.
    pub fn cover(lists: &[Vec<RoleSlot>], content: &Content) -> Vec<RoleSlot> {
        let (mut rests, mut cover) = (lists.to_vec(), Vec::new());
        for slot in lists.first().into_iter().flatten() {
            let found: Option<Vec<usize>> = rests.iter().map(|rest| rest.iter().position(|it| it == slot)).collect();
            let Some(found) = found else { continue };
            for (rest, at) in rests.iter_mut().zip(found) {
                rest.remove(at);
            }
            cover.push(slot.clone());
        }
        let side = |slot: &RoleSlot| slot.roles.first().map(|&role| content.roles[role].side);
        for rest in &mut rests {
            rest.sort_by_key(side);
        }
        for at in 0..rests.first().map_or(0, Vec::len) {
            let choices = || rests.iter().filter_map(|rest| rest.get(at));
            let words: indexmap::IndexSet<&str> = choices().flat_map(|slot| slot.text.split('|')).collect();
            let roles: std::collections::BTreeSet<RoleIx> = choices().flat_map(|slot| slot.roles.to_vec()).collect();
            cover.push(RoleSlot { text: Vec::from_iter(words).join("|"), roles: roles.into_iter().collect() });
        }
        cover
    }

    /// A list as the players are told it. `possible` has every slot that the table may be dealt, from this list or another.
    ///
    /// Hidden modifiers are public too: Dethy's four Cops know that one is insane. But a list whose only Cop is insane
    /// would tell that player so, and it is shown with a plain Cop. So would a list with no Cop tell a Drunk who thinks
    /// that she is one, and her slot is shown as one that may give either.
    pub fn as_told(list: &[RoleSlot], possible: &[RoleSlot], content: &Content) -> Vec<RoleSlot> {
        let (face, seems) = (|role: &RoleIx| content.roles[*role].face, |role: &RoleIx| content.roles[*role].seems);
        let is_given_away = |role: &RoleIx| {
            let others = possible.iter().flat_map(|slot| slot.roles.iter()).filter(|other| *other != role);
            let mut held = others.flat_map(|&other| RoleSlot::possible_beliefs(other, list, false, content));
            face(role) != *role && held.all(|other| seems(&other) != seems(role))
        };
        let plain_word = |word: &str| {
            let (id, mut modifiers) = content.split_modifiers(word).unwrap_or((word, Vec::new()));
            modifiers.retain(|&at| !content.modifiers[at].is_hidden);
            content.modified_id(id, &modifiers)
        };
        let told = |slot: &RoleSlot| {
            if !slot.roles.iter().any(is_given_away) {
                return slot.clone();
            }
            let roles = indexmap::IndexSet::<_>::from_iter(slot.roles.iter().map(face)).into_iter().collect();
            RoleSlot { text: join_by("|", slot.text.split('|').map(plain_word)), roles }
        };
        let is_possible = |role: &RoleIx| possible.iter().any(|slot| slot.roles.contains(role));
        let with_beliefs = |slot: RoleSlot| {
            let believers =
                slot.roles.iter().filter(|&role| seems(role) != face(role) || !content.roles[*role].beliefs.is_empty());
            let held = believers.flat_map(|&role| RoleSlot::possible_beliefs(role, list, false, content));
            let missing = held.map(|held| seems(&held)).filter(|it| !is_possible(it) && !slot.roles.contains(it));
            let missing = indexmap::IndexSet::<_>::from_iter(missing);
            let words = missing.iter().map(|&role| content.roles[role].id().to_string()).chain([slot.text.clone()]);
            RoleSlot { text: join_by("|", words), roles: missing.iter().chain(&*slot.roles).copied().collect() }
        };
        list.iter().map(told).map(with_beliefs).collect()
    }

    /// What the holder of a role may hold. A belief in a role that is surely in play is never drawn if another surely is not.
    pub fn possible_beliefs(
        role: RoleIx,
        list: &[RoleSlot],
        has_spare: bool,
        content: &Content,
    ) -> impl Iterator<Item = RoleIx> {
        let is_believed =
            move |held: RoleIx, it: &RoleIx| content.roles[*it].plain == content.roles[content.roles[held].seems].plain;
        let is_absent = |held: &RoleIx| list.iter().all(|slot| !slot.roles.iter().any(|it| is_believed(*held, it)));
        let avoids_those_in_play = !has_spare && content.roles[role].beliefs.iter().any(is_absent);
        let is_sure = move |held: RoleIx| list.iter().any(|slot| slot.roles.iter().all(|it| is_believed(held, it)));
        content.as_held(role).filter(move |&held| !(avoids_those_in_play && is_sure(held)))
    }

    /// A list in any of the forms that people write.
    pub fn parse_list(text: &str, content: &Content) -> Result<Vec<RoleSlot>> {
        let mut slots = Vec::new();
        for Wanted { picks, copies } in lists::read_list(text, content).map_err(Error::input)? {
            slots.extend(std::iter::repeat_n(RoleSlot::of(picks, content)?, copies));
        }
        Ok(slots)
    }

    pub(crate) fn too_many() -> Text {
        let most = limits::SEATS;
        msg!("a role list is over the limit of {most} slots", "una lista de roles supera el límite de {most} puestos")
    }

    /// Each different slot of a list, with how many there are.
    pub fn counted(slots: &[RoleSlot]) -> impl Iterator<Item = (&RoleSlot, usize)> {
        let mut counts = indexmap::IndexMap::<&str, (&RoleSlot, usize)>::new();
        for slot in slots {
            counts.entry(&slot.text).or_insert((slot, 0)).1 += 1;
        }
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

    /// "Goon ×2, Cop".
    pub fn describe(slots: &[RoleSlot], content: &Content, lang: Lang) -> String {
        join(RoleSlot::counted_names(slots, content, lang).into_iter().map(|(_, name)| name))
    }

    /// A list as [`RoleSlot::parse_list`] reads it, with runs written as `*N`.
    pub fn write_list(slots: &[RoleSlot]) -> String {
        let runs = slots.chunk_by(|a, b| a.text == b.text).map(|run| match run.len() {
            1 => run[0].text.clone(),
            copies => format!("{}*{copies}", run[0]),
        });
        join_by(" ", runs)
    }
}
