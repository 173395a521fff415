//! Roles, and the modifiers that can be put on them.
//!
//! A role with modifiers, such as `cop+one-shot`, is a role of its own in [`Content::roles`]. There are too many to make
//! them all, so a pack is loaded with those that its files or its players have named.

use crate::naming::lists::{self, Pick};
use crate::state::{ActionIx, RoleIx, SideIx};
use crate::{
    Category, Content, Error, Id, Label, Labelled, Lang, Node, Place, Quirk, Result, RoleSet, RoleSlot, Selector, Text,
    join, msg,
};
use std::rc::Rc;

#[derive(Debug, Default)]
pub struct Role {
    pub label: Rc<Label>,
    pub sort: RoleSort,
    pub icon: Option<crate::Icon>,
    pub side: SideIx,
    pub tags: Vec<Id>,
    pub groups: Vec<Id>,
    /// Whether a slot can give it by its own id or through a group. A modified role has to be asked for.
    pub dealt: bool,
    /// Nothing asked for it. It is there so that a seat can keep a modifier's side through a change of role.
    pub is_in_reserve: bool,
    /// Its own first, then those of every role.
    pub actions: Vec<ActionIx>,
    /// The role without its modifiers.
    pub plain: RoleIx,
    /// The role whose actions and script it has before modifiers. That is `plain`, unless its belief was drawn.
    pub home: RoleIx,
    /// If its holder's belief is drawn by lot, the role as it is with each. A seat then always has one of those.
    pub beliefs: Vec<RoleIx>,
    /// Positions in [`Content::modifiers`], lowest first.
    pub modifiers: Vec<usize>,
    /// For a role that is its own `home`, the entries that hold the scripts of its ready-made parts.
    pub(crate) part_homes: Vec<RoleIx>,
    /// The role without its hidden modifiers: what allies see, and what a body shows.
    pub face: RoleIx,
    /// The role that its holder takes it for.
    pub seems: RoleIx,
    /// The role whose script it borrows, through `like` or `thinks`.
    pub model: Option<RoleIx>,
    /// Whether a modifier's `each-action` would find an action to change.
    pub has_ability: bool,
    /// What it learns of others when a seat takes it.
    pub knows: Vec<(Disclosure, Selector)>,
    pub deal: Option<DealChange>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoleSort {
    /// It has a `[role.ID]` table.
    #[default]
    Declared,
    /// No seat has it. It holds a modifier's actions and script, a ready-made part's script, or the abilities that are
    /// only granted.
    Home,
    /// A declared role with modifiers, or with a belief that was drawn.
    Modified,
}

/// How much a seat learns of some others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Disclosure {
    Roles,
    Sides,
    /// Which roles they have between them, but not who has which.
    Among,
}

impl Disclosure {
    pub const ALL: [(&str, Disclosure); 3] =
        [("roles", Disclosure::Roles), ("sides", Disclosure::Sides), ("among", Disclosure::Among)];
}

/// What a role does to the list when it is dealt: each slot that fits the first of a pair becomes the second.
#[derive(Debug)]
pub struct DealChange(pub Vec<[RoleSlot; 2]>);

#[derive(Debug)]
pub struct Modifier {
    pub label: Rc<Label>,
    /// The entry in [`Content::roles`] that holds its actions and its script.
    pub home: RoleIx,
    /// Nobody is told of it until the game ends.
    pub is_hidden: bool,
    /// The roles that can take it, if not all can, and where that is written.
    pub fits: Option<(RoleSet, Place)>,
    /// Its table, to lay over a role's.
    pub(crate) node: Node,
}

impl Content {
    /// The roles that have a table of their own.
    pub fn declared_roles(&self) -> impl Iterator<Item = (RoleIx, &Role)> {
        self.roles.enumerate().take_while(|(_, role)| role.sort == RoleSort::Declared)
    }

    /// The roles that a player can be shown: those with no hidden modifier.
    pub fn cards(&self) -> impl Iterator<Item = (RoleIx, &Role)> {
        self.roles.enumerate().filter(|(ix, role)| role.sort != RoleSort::Home && role.face == *ix)
    }

    /// The role with exactly this id, if a seat can have it.
    pub fn named_role(&self, id: &str) -> Option<RoleIx> {
        self.roles.position(id).filter(|&role| self.roles[role].sort != RoleSort::Home)
    }

    /// The declared roles that a role or a group stands for.
    pub(crate) fn roles_of(&self, category: Category, id: Id) -> Vec<RoleIx> {
        match self.groups.get(&id).filter(|_| category == Category::Group) {
            Some(group) => group.roles.iter().collect(),
            None => Vec::from_iter(self.roles.position(&id)),
        }
    }

    /// The id of a role without its modifiers, which is what scripts call it.
    pub fn plain_id(&self, role: RoleIx) -> Id {
        self.roles[self.roles[role].plain].id()
    }

    /// The roles whose scripts serve this one: its parts', its own or its plain role's, then its modifiers'.
    pub fn script_homes(&self, role: RoleIx) -> impl DoubleEndedIterator<Item = RoleIx> {
        let home = self.roles[role].home;
        self.roles[home].part_homes.iter().copied().chain([home]).chain(self.modifier_homes(role))
    }

    pub(crate) fn modifier_homes(&self, role: RoleIx) -> impl DoubleEndedIterator<Item = RoleIx> {
        self.roles[role].modifiers.iter().map(|&at| self.modifiers[at].home)
    }

    /// The ready-made part whose script an entry of [`Content::roles`] holds.
    pub fn part_at(&self, home: Option<RoleIx>) -> Option<&crate::Part> {
        self.parts.iter().find(|part| home.is_some() && part.home == home)
    }

    /// The roles that a seat may hold once it has been dealt this one.
    pub fn as_held(&self, role: RoleIx) -> impl Iterator<Item = RoleIx> {
        let beliefs = &self.roles[role].beliefs;
        beliefs.iter().copied().chain(beliefs.is_empty().then_some(role))
    }

    /// Whether a role's holder is on a side and knows it.
    pub fn is_knowingly_on(&self, role: RoleIx, side: SideIx) -> bool {
        self.roles[role].side == side && self.roles[self.roles[role].seems].side == side
    }

    /// Whether a role's holder wrongly believes that they are on a side whose members meet.
    pub fn is_impostor(&self, role: RoleIx) -> bool {
        let seems = self.roles[role].seems;
        self.roles[seems].side != self.roles[role].side && self.side_of(seems).meets
    }

    /// Whether a role without its modifiers is `model`, or is `like` it through any number of copies.
    pub fn is_copy_of(&self, role: RoleIx, model: RoleIx) -> bool {
        let like = |role: &RoleIx| self.roles[*role].model.filter(|&model| model != self.roles[*role].seems);
        std::iter::successors(Some(self.roles[role].plain), like).take(self.roles.len()).any(|it| it == model)
    }

    /// Whether a role is `plain` with at least these modifiers.
    pub fn is_kind_of(&self, role: RoleIx, plain: RoleIx, modifiers: &[usize]) -> bool {
        self.roles[role].plain == plain && modifiers.iter().all(|it| self.roles[role].modifiers.contains(it))
    }

    /// Whether the holder of a role would be telling the truth, for all they know, with this claim. Nobody would be with
    /// that of a role which its holder takes for another.
    pub fn would_claim(&self, role: RoleIx, claim: RoleIx) -> bool {
        self.is_kind_of(self.roles[role].seems, self.roles[claim].plain, &self.roles[claim].modifiers)
    }

    /// Splits `cop+one-shot` into the role or group as it was typed, and its modifiers.
    pub fn split_modifiers<'a>(&self, typed: &'a str) -> Result<(&'a str, Vec<usize>)> {
        let split = typed.split_once('+').filter(|_| !self.catalog.is_role_or_group(typed));
        let Some((role, rest)) = split else { return Ok((typed, Vec::new())) };
        let find = |word: &str| self.modifiers.find(Category::Modifier, word.trim());
        let mut modifiers = rest.split('+').map(find).collect::<Result<Vec<_>>>()?;
        modifiers.sort_unstable();
        modifiers.dedup();
        Ok((role.trim(), modifiers))
    }

    /// A declared role and its modifiers, from what a person typed.
    pub fn parse_role(&self, typed: &str) -> Result<(RoleIx, Vec<usize>)> {
        if let Some(role) = self.named_role(typed).map(|role| &self.roles[role]) {
            return Ok((role.plain, role.modifiers.clone()));
        }
        if self.keeps(Quirk::RunOnLists)
            && let Ok((name, modifiers)) = self.split_modifiers(typed)
            && let Some(role) = self.catalog.typed(Category::Role, name).and_then(|id| self.roles.position(&id))
        {
            return Ok((role, modifiers));
        }
        match &lists::read_slot(typed, &[Category::Role], self).map_err(Error::input)?[..] {
            [Pick { roles, modifiers, .. }] if roles.len() == 1 => Ok((roles[0], modifiers.clone())),
            _ => Err(Error::input(lists::not_one(typed))),
        }
    }

    /// The role that a person means, with any modifiers.
    pub fn find_role(&self, typed: &str) -> Result<RoleIx> {
        self.parse_role(typed).and_then(|(plain, modifiers)| self.modified(plain, &modifiers))
    }

    /// The same for one seat, where an id such as `drunk+thinks:cop` also settles a belief that would be drawn.
    pub fn find_held_role(&self, typed: &str) -> Result<RoleIx> {
        let is_belief = |role: &RoleIx| self.roles[*role].seems != *role;
        self.named_role(typed).filter(is_belief).map_or_else(|| self.find_role(typed), Ok)
    }

    /// The id of each role that a person means, with commas between them.
    pub fn find_role_ids(&self, typed: &str) -> Result<Vec<Id>> {
        lists::split_roles(typed, self).iter().map(|role| self.find_role(role).map(|it| self.roles[it].id())).collect()
    }

    /// `cop+one-shot`.
    pub fn modified_id(&self, id: &str, modifiers: &[usize]) -> String {
        modifiers.iter().fold(id.to_owned(), |id, &at| format!("{id}+{}", self.modifiers[at].id()))
    }

    /// "Cop (One-shot)".
    pub(crate) fn modified_name(&self, name: &str, modifiers: &[usize], lang: Lang) -> String {
        let names = join(modifiers.iter().map(|&at| self.modifiers[at].name(lang)));
        if names.is_empty() { name.to_owned() } else { format!("{name} ({names})") }
    }

    /// A declared role with these modifiers on it.
    pub fn modified(&self, plain: RoleIx, modifiers: &[usize]) -> Result<RoleIx> {
        let id = self.modified_id(&self.roles[plain].id(), modifiers);
        self.roles.position(&id).ok_or_else(|| {
            Error::input(self.misfit(plain, modifiers).unwrap_or_else(|| {
                msg!(
                    "`{id}` must be written out whole, in a role list or in a script.",
                    "`{id}` debe estar escrito entero, en una lista de roles o en un script."
                )
            }))
        })
    }

    /// Why a role cannot take these modifiers, if it cannot.
    pub fn misfit(&self, plain: RoleIx, modifiers: &[usize]) -> Option<Text> {
        let (role, all) = (&self.roles[plain], || modifiers.iter().map(|&at| &self.modifiers[at]));
        let (id, declared) = (role.id(), &role.label.place);
        all().enumerate().find_map(|(at, modifier)| {
            let name = modifier.id();
            if let Some((_, place)) = modifier.fits.as_ref().filter(|(roles, _)| !roles.contains(plain)) {
                return Some(msg!(
                    "`{name}` cannot go on `{id}` ({declared}): its `fits` at {place} leaves that role out.",
                    "`{name}` no puede ir en `{id}` ({declared}): su `fits`, en {place}, deja fuera ese rol."
                ));
            }
            if let Some(Node { key: place, .. }) = modifier.node.get("each-action").filter(|_| !role.has_ability) {
                return Some(msg!(
                    "`{name}` ({place}) changes a role's own action, and `{id}` ({declared}) has none.",
                    "`{name}` ({place}) cambia la acción propia de un rol, y `{id}` ({declared}) no tiene ninguna."
                ));
            }
            let (other, [first, second]) = all().take(at).find_map(|it| Some((it.id(), it.clash(modifier)?)))?;
            Some(msg!(
                "`{other}` and `{name}` cannot go together: {first} and {second} give one key different values.",
                "`{other}` y `{name}` no pueden ir juntos: {first} y {second} dan valores distintos a una misma clave."
            ))
        })
    }

    /// The modified roles that a role, a role list or a selector asks for, and that are possible but not loaded.
    pub fn missing_roles(&self, text: &str) -> Vec<Id> {
        if !text.contains('+') && (self.keeps(Quirk::RunOnLists) || !self.catalog.lexicon().has_modifier(text)) {
            return Vec::new();
        }
        let (tight, mut missing) = (RoleSlot::tighten(text), Vec::new());
        let words = tight.split([' ', ',', '|', '*']).chain([text]).filter(|word| word.contains('+'));
        let words = words.collect::<indexmap::IndexSet<_>>().into_iter().filter_map(|word| Pick::of_word(word, self));
        let listed = lists::read_list(text, self).into_iter().flatten().flat_map(|slot| slot.picks);
        let alone = lists::split_roles(text, self).into_iter().take(crate::limits::SEATS);
        let alone = alone.flat_map(|text| lists::read_slot(&text, &RoleSlot::NAMED, self)).flatten();
        for Pick { roles, modifiers, .. } in words.chain(listed).chain(alone).filter(|it| !it.modifiers.is_empty()) {
            let possible = roles.into_iter().filter(|&role| self.misfit(role, &modifiers).is_none());
            let ids = possible.map(|role| self.modified_id(&self.roles[role].id(), &modifiers));
            missing
                .extend(ids.filter(|id| self.roles.get(id).is_none_or(|it| it.is_in_reserve)).map(|id| Id::from(&id)));
        }
        missing
    }
}

impl Role {
    /// Its modifiers and one more, lowest first.
    pub fn modifiers_with(&self, more: usize) -> Vec<usize> {
        Vec::from_iter(std::collections::BTreeSet::from_iter(self.modifiers.iter().copied().chain([more])))
    }
}

impl Modifier {
    pub fn gives_side(&self) -> bool {
        self.node.get("side").is_some()
    }

    /// The keys that are the modifier's own business. The rest are laid over the role's.
    pub(crate) const OWN_KEYS: [&str; 7] = ["name", "about", "aliases", "fits", "hidden", "abilities", "action"];

    /// Where two modifiers give one key different values.
    fn clash(&self, other: &Modifier) -> Option<[Place; 2]> {
        let ([mut first, second], mut found) = ([self, other].map(|it| it.node.without(&Modifier::OWN_KEYS)), None);
        first.add(second, &mut |old, new| {
            if found.is_none() && !old.is_same(new, &[]) {
                found = Some([old.key.clone(), new.key.clone()]);
            }
        });
        found
    }
}
