//! Selectors, which pick seats, and queries, which pick actions. Both are words that must all fit.

use crate::state::{ActionIx, PropertyIx, RoleIx, SideIx, Value};
use crate::{Action, Category, Content, Labelled, Quirk, Role, RoleSort, Text, msg, spelling};
use smallvec::SmallVec;

/// A set of a pack's roles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RoleSet(SmallVec<[u64; 2]>);

impl RoleSet {
    pub fn of(content: &Content, belongs: impl Fn(RoleIx, &Role) -> bool) -> RoleSet {
        let held = content.roles.enumerate().filter(|(_, role)| role.sort != RoleSort::Home);
        held.filter(|(ix, role)| belongs(*ix, role)).map(|(ix, _)| ix).collect()
    }

    #[inline]
    pub fn contains(&self, role: RoleIx) -> bool {
        let at = usize::from(role);
        self.0.get(at / 64).is_some_and(|word| word >> (at % 64) & 1 == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = RoleIx> {
        self.0.iter().enumerate().flat_map(|(at, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| RoleIx::from(at * 64 + rest.trailing_zeros() as usize))
        })
    }
}

impl FromIterator<RoleIx> for RoleSet {
    fn from_iter<I: IntoIterator<Item = RoleIx>>(roles: I) -> RoleSet {
        let mut words = SmallVec::new();
        for at in roles.into_iter().map(usize::from) {
            words.resize(words.len().max(at / 64 + 1), 0);
            words[at / 64] |= 1 << (at % 64);
        }
        RoleSet(words)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Selector {
    pub text: String,
    pub words: Vec<SelectorWord>,
    /// Where its first word is that means something only from some seat's place.
    pub relative_word: Option<usize>,
}

/// One word of a selector: alternatives, each with whether it is negated.
#[derive(Clone, Debug)]
pub struct SelectorWord {
    pub text: String,
    pub negated: bool,
    pub atoms: SmallVec<[(bool, Atom); 1]>,
}

#[derive(Clone, Debug)]
pub enum Atom {
    Anyone,
    Nobody,
    Living,
    Dead,
    Actor,
    Other,
    Ally,
    Called,
    Property(PropertyIx),
    /// The seats that the actor's property holds.
    Mine(PropertyIx),
    /// A property has this number or word.
    Equals(PropertyIx, Value),
    Roles(RoleSet),
    /// A side, with the roles that begin on it.
    Side(SideIx, RoleSet),
    Shown(RoleSet),
    /// What a seat's own player takes it to be: on this side if one is named, and otherwise one of these roles.
    Thinks(Option<SideIx>, RoleSet),
    /// The nearest living seat on either hand of the actor.
    Neighbour,
}

const SELECTOR_WORD: [&str; 2] = ["selector word", "la palabra de selector"];

const KEYWORDS: [(&str, Atom); 10] = [
    ("anyone", Atom::Anyone),
    ("nobody", Atom::Nobody),
    ("living", Atom::Living),
    ("dead", Atom::Dead),
    ("self", Atom::Actor),
    ("other", Atom::Other),
    ("ally", Atom::Ally),
    ("called", Atom::Called),
    ("neighbour", Atom::Neighbour),
    ("neighbor", Atom::Neighbour),
];

/// Splits a word into its negation and its alternatives, which may be negated too: `!a|b` is neither.
fn alternatives(word: &str) -> (bool, impl Iterator<Item = (bool, &str)>) {
    fn negation(text: &str) -> (bool, &str) {
        text.strip_prefix('!').map_or((false, text), |rest| (true, rest))
    }
    // In `!a|!b` each `!` is its alternative's own.
    let (negated, rest) = if word.contains("|!") { (false, word) } else { negation(word) };
    (negated, rest.split('|').map(negation))
}

/// A warning for each word of a selector or a query whose first `!` could be read in two ways. Any other text has none.
pub fn unclear_negations(text: &str, content: &Content) -> Vec<Text> {
    let is_unclear = |word: &&str| word.starts_with('!') && word.split('|').any(|part| !part.starts_with('!'));
    let unclear: Vec<&str> = text.split_whitespace().filter(is_unclear).collect();
    if unclear.is_empty() || (Selector::parse(text, content).is_err() && ActionQuery::parse(text, content).is_err()) {
        return Vec::new();
    }
    let warning = |word: &str| {
        let (covers_all, atoms) = alternatives(word);
        let mut atoms: Vec<_> = atoms.map(|(negated, atom)| (negated != covers_all, atom)).collect();
        // An alternative with no `!` goes first, so that the word no longer begins with one.
        atoms.sort_by_key(|(negated, _)| *negated);
        let parts: Vec<_> =
            atoms.iter().map(|(negated, atom)| format!("{}{atom}", if *negated { "!" } else { "" })).collect();
        let (reach, clear) = match covers_all {
            true => (msg!("every alternative", "todas las alternativas"), parts.join(" ")),
            false => (
                msg!(
                    "only its own alternative, because a later one has a `!` too",
                    "solo su propia alternativa, porque otra posterior también lleva `!`"
                ),
                parts.join("|"),
            ),
        };
        msg!(
            "the first `!` of `{word}` covers {reach}. If that is meant, write `{clear}`",
            "el primer `!` de `{word}` niega {reach}. Si es lo que quieres, escribe `{clear}`",
            reach = reach
        )
    };
    unclear.into_iter().map(warning).collect()
}

impl Selector {
    /// Whether it has the word `living`, so that no dead seat fits.
    pub fn needs_life(&self) -> bool {
        self.words.iter().any(|word| !word.negated && matches!(word.atoms[..], [(false, Atom::Living)]))
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.words.iter().flat_map(|word| &word.atoms).map(|(_, atom)| atom)
    }

    /// Whether a seat's role and side are all that it looks at.
    pub fn is_of_roles_alone(&self) -> bool {
        self.atoms().all(|atom| atom.roles().is_some())
    }

    pub fn names_allies(&self) -> bool {
        self.atoms().any(|atom| matches!(atom, Atom::Ally))
    }

    /// Whether it names a role or a modifier that no holder knows of, or a flag that only such roles have, and so can only be about the truth.
    pub fn names_a_secret(&self, content: &Content) -> bool {
        let is_secret = |roles: &RoleSet| roles.iter().all(|role| content.roles[role].seems != role);
        let mut named = self.atoms().filter_map(|atom| match atom {
            Atom::Roles(roles) => Some(roles),
            Atom::Property(ix) => Some(&content.properties[*ix].truthy_roles),
            _ => None,
        });
        named.any(|roles| roles.iter().next().is_some() && is_secret(roles))
    }

    /// Whether a word means the same in every pack's selectors.
    pub fn is_keyword(word: &str) -> bool {
        KEYWORDS.iter().any(|(keyword, _)| *keyword == word)
    }

    pub fn parse(text: &str, content: &Content) -> Result<Selector, Text> {
        let words = text.split_whitespace().map(|word| {
            let (negated, atoms) = alternatives(word);
            let atoms = atoms.map(|(negated, atom)| Ok((negated, Atom::parse(atom, content)?)));
            Ok(SelectorWord { text: word.to_owned(), negated, atoms: atoms.collect::<Result<_, Text>>()? })
        });
        let words = words.collect::<Result<Vec<_>, Text>>()?;
        if words.is_empty() {
            return Err(msg!(
                "a selector needs at least one word, such as `living`",
                "un selector necesita al menos una palabra, como `living`"
            ));
        }
        use Atom::*;
        let is_relative = |(_, atom): &(bool, Atom)| matches!(atom, Actor | Other | Ally | Mine(_) | Neighbour);
        let relative_word = words.iter().position(|word| word.atoms.iter().any(is_relative));
        Ok(Selector { text: text.to_owned(), words, relative_word })
    }

    /// Its one atom, if it has nothing else.
    pub fn only_atom(&self) -> Option<&Atom> {
        match self.words.as_slice() {
            [SelectorWord { negated: false, atoms, .. }] if atoms.len() == 1 && !atoms[0].0 => Some(&atoms[0].1),
            _ => None,
        }
    }

    /// The roles for which [`Selector::fits_role`] holds.
    pub fn roles(&self, content: &Content) -> RoleSet {
        RoleSet::of(content, |role, _| self.fits_role(role, content))
    }

    /// Whether a living seat with this role, and with no property written yet, would fit.
    pub fn fits_role(&self, role: RoleIx, content: &Content) -> bool {
        let fits = |atom: &Atom| match atom {
            Atom::Anyone | Atom::Living => true,
            Atom::Roles(roles) | Atom::Side(_, roles) | Atom::Shown(roles) => roles.contains(role),
            Atom::Thinks(_, roles) => roles.contains(content.roles[role].seems),
            Atom::Property(property) => content.properties[*property].for_role(role).is_truthy(),
            Atom::Equals(property, value) => content.properties[*property].for_role(role) == value,
            _ => false,
        };
        self.words.iter().all(|word| word.atoms.iter().any(|(negated, atom)| fits(atom) != *negated) != word.negated)
    }
}

impl Atom {
    /// The roles that fit it, if it is about roles or sides.
    pub fn roles(&self) -> Option<&RoleSet> {
        if let Atom::Roles(roles) | Atom::Side(_, roles) = self { Some(roles) } else { None }
    }

    fn parse(word: &str, content: &Content) -> Result<Atom, Text> {
        let properties = &content.properties;
        if let Some((_, atom)) = KEYWORDS.iter().find(|(keyword, _)| *keyword == word) {
            return Ok(atom.clone());
        }
        let property = |id| properties.position(id).ok_or_else(|| content.catalog.unknown(Category::Property, id));
        if let Some(id) = word.strip_prefix("my.") {
            return property(id).map(Atom::Mine);
        }
        if let Some((id, value)) = word.split_once('=').filter(|(id, _)| !id.contains(':')) {
            let (property, value) =
                (property(id)?, value.parse().map_or_else(|_| Value::Text(value.into()), Value::Int));
            return Ok(Atom::Equals(property, properties[property].ty.conform(value, &content.catalog)?));
        }
        if let Some((prefix @ ("shown" | "thinks"), inner)) = word.split_once(':') {
            if ["shown:", "thinks:"].iter().any(|prefix| inner.contains(prefix)) {
                return Err(msg!(
                    "`{prefix}:` is written once, before a role, a tag, a side or a group",
                    "`{prefix}:` se escribe una sola vez, delante de un rol, una etiqueta, un bando o un grupo"
                ));
            }
            let inner = Selector::parse(inner, content)?;
            let side = if let Some(Atom::Side(side, _)) = inner.only_atom() { Some(*side) } else { None };
            let roles = inner.roles(content);
            return Ok(if prefix == "shown" { Atom::Shown(roles) } else { Atom::Thinks(side, roles) });
        }
        if let Some((rest, id)) = word.rsplit_once('+') {
            let unknown = || spelling::unknown(["modifier", "el modificador"], id, content.modifiers.ids());
            let at = content.modifiers.position(id).ok_or_else(unknown)?;
            let roles = Selector::parse(rest, content)?.roles(content);
            return Ok(Atom::Roles(RoleSet::of(content, |ix, role| {
                roles.contains(ix) && role.modifiers.contains(&at)
            })));
        }
        if let Some((prefix @ ("role" | "like"), id)) = word.split_once(':') {
            content.catalog.require(Category::Role, id)?;
            let named = content.roles.position(id).unwrap_or_default();
            let fits = |ix, role: &Role| role.plain == named || (prefix == "like" && content.is_copy_of(ix, named));
            return Ok(Atom::Roles(RoleSet::of(content, fits)));
        }
        if let Some(property) = properties.position(word) {
            return Ok(Atom::Property(property));
        }
        let has_tag = |role: &Role| role.tags.iter().any(|tag| tag == word);
        let roles = if content.roles.iter().any(has_tag) {
            RoleSet::of(content, |_, role| has_tag(role))
        } else if let Some(side) = content.sides.position(word) {
            return Ok(Atom::Side(side, RoleSet::of(content, |_, role| role.side == side)));
        } else if let Some(group) = content.groups.get(word) {
            RoleSet::of(content, |_, role| group.roles.contains(role.plain))
        } else if let Some(named) = content.roles.position(word).filter(|_| content.keeps(Quirk::NarrowRoleWords)) {
            RoleSet::of(content, |_, role| role.plain == named)
        } else if let found @ ((Some(_), _) | (_, Some(_))) =
            (content.roles.position(word), content.modifiers.position(word))
        {
            RoleSet::of(content, |_, role| {
                found.0 == Some(role.plain) || found.1.is_some_and(|modifier| role.modifiers.contains(&modifier))
            })
        } else if word == "alive" {
            return Err(spelling::mistaken(SELECTOR_WORD, word, "living"));
        } else {
            let tags = content.roles.iter().flat_map(|role| &role.tags).map(|tag| tag.as_str());
            let keywords = KEYWORDS.iter().map(|(keyword, _)| *keyword);
            let ids = super::naming::SELECTED.into_iter().flat_map(|category| content.catalog.ids(category));
            return Err(spelling::unknown(SELECTOR_WORD, word, keywords.chain(tags).chain(ids)));
        };
        Ok(Atom::Roles(roles))
    }
}

/// The actions that fit some words: ids, tags and slots.
#[derive(Debug)]
pub struct ActionQuery(Vec<bool>);

impl ActionQuery {
    pub fn parse(text: &str, content: &Content) -> Result<ActionQuery, Text> {
        fn words(action: &Action) -> impl Iterator<Item = &'static str> {
            [action.id(), action.slot].into_iter().chain(action.tags.iter().copied()).map(|id| id.as_str())
        }
        let known = || content.actions.iter().flat_map(words);
        let mut atoms = text.split_whitespace().flat_map(|word| alternatives(word).1);
        if let Some((_, atom)) = atoms.find(|(_, atom)| !known().any(|word| word == *atom)) {
            let noun = ["action, action tag or slot", "la acción, etiqueta de acción o ranura"];
            return Err(spelling::unknown(noun, atom, known()));
        }
        let fits = |action: &Action| {
            text.split_whitespace().map(alternatives).all(|(negated, mut atoms)| {
                atoms.any(|(negated, atom)| words(action).any(|word| word == atom) != negated) != negated
            })
        };
        Ok(ActionQuery(content.actions.iter().map(fits).collect()))
    }

    #[inline]
    pub fn contains(&self, action: ActionIx) -> bool {
        self.0[usize::from(action)]
    }
}
