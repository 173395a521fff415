//! What is expected before anyone speaks: the roles that the list gives, and the lies that it invites.

use super::ScriptFacts;
use super::facts::{ByAddress, PublicFacts};
use super::weights::{self, Mask, Rows, Sparse, dot};
use crate::world::{Eye, Sight};
use pack::state::{ActionIx, List, Listing, RoleIx, SeatId, SideIx};
use pack::{Atom, Content, Deceit, Labelled, Problem, ResultForm, Role, RoleSet, RoleSort, Says, Selector, problem};
use rustc_hash::FxHashMap;
use std::{cell::RefCell, rc::Rc};

/// Factors on the chance that a liar claims a role: if another seat surely has it, and if its holder can prove it.
const SURELY_HELD: f32 = 0.8;
const PROVABLE: f32 = 0.02;
/// The chance added for every role that a liar claims it, however implausible that is.
const WILD_LIE: f32 = 0.002;
/// How often a killer dies by night with no other side to kill them.
const OWN_GOAL: f32 = 0.02;
/// The least chance of a role change that the list allows.
const LEAST_CHANGE: f32 = 0.005;
/// The sizes of the caches of masks, by selector and by set of roles.
const KEPT_SELECTORS: usize = 64;
const KEPT_SETS: usize = 1_000;

/// The sets of a pack's roles that the odds need.
pub struct Roles {
    pub content: Rc<Content>,
    pub width: usize,
    pub all: Mask,
    pub honest: Mask,
    pub threat: Mask,
    /// Liars who know each other.
    pub team: Mask,
    /// For each side, the roles that its members would not have met.
    pub outside: Vec<Mask>,
    /// For each role, those whose holders would claim it, and those that show it.
    pub claimants: Vec<Alike>,
    pub lookalikes: Vec<Alike>,
    pub results: Vec<ResultRoles>,
    pub has_surprises: bool,
    pub converters: Vec<(RoleIx, ActionIx)>,
    pub rationed: Vec<Vec<(RoleIx, ActionIx)>>,
    pub killers: RoleSet,
    pub protectors: Mask,
    /// 2 for a role that gets results, 1 for one with any other power, and 0 for the rest.
    pub ranks: Vec<usize>,
    /// Those who win with the threats and are not hunted themselves, so that they lose little by lying.
    pub stooges: Mask,
    /// Whether some result is about a team.
    pub has_teams: bool,
    selectors: RefCell<Vec<(Rc<Selector>, Mask)>>,
    sets: RefCell<FxHashMap<RoleSet, Mask>>,
}

/// Roles that some evidence cannot tell apart. There is usually one.
pub type Alike = smallvec::SmallVec<[usize; 2]>;

pub struct ResultRoles {
    /// Those whose own ability gives the result.
    pub receivers: RoleSet,
    /// Those who may grant others such an ability.
    givers: RoleSet,
    /// See [`Prior::sources`]. The second is for a list with a giver.
    sources: [[Mask; 2]; 2],
    /// The roles for which it means something.
    pub unfooled: Mask,
}

impl Roles {
    pub fn new(content: &Rc<Content>, scripts: ScriptFacts) -> Roles {
        let (evidence, width) = (&content.evidence, weights::width(content.roles.len()));
        let mask =
            |belongs: &dyn Fn(RoleIx) -> bool| weights::mask(width, &RoleSet::of(content, |role, _| belongs(role)));
        let (honest, threat) = (evidence.honest.roles(content), evidence.threat.roles(content));
        let is_telling = |(form, receivers): (&ResultForm, &RoleSet), role| {
            receivers.contains(role) && form.fields.iter().any(|it| !it.clues.is_empty())
        };
        let rank = |(role, it): (RoleIx, &Role)| match evidence
            .results
            .iter()
            .zip(&scripts.receivers)
            .any(|it| is_telling(it, role))
        {
            true => 2,
            false => usize::from(it.has_ability || !it.knows.is_empty()),
        };
        let ranks = content.roles.enumerate().map(rank).collect();
        let serves_threats = |role: RoleIx| threat.iter().any(|it| content.roles[it].side == content.roles[role].side);
        let clues = || evidence.results.iter().flat_map(|form| &form.fields).flat_map(|field| &field.clues);
        let results =
            evidence.results.iter().zip(scripts.receivers).zip(scripts.givers).map(|((form, receivers), givers)| {
                let is_anyone = receivers.iter().next().is_none();
                let gets = |role| is_anyone || receivers.contains(role) || form.relayed_by.contains(role);
                let is_candid = |role| honest.contains(content.roles[role].seems) && !form.false_for.contains(role);
                let sources =
                    [[mask(&gets), mask(&|role| gets(role) && is_candid(role))], [mask(&|_| true), mask(&is_candid)]];
                ResultRoles { sources, unfooled: mask(&|role| !form.false_for.contains(role)), receivers, givers }
            });
        let alike = |is_alike: &dyn Fn(RoleIx, RoleIx) -> bool| {
            let all = || content.roles.enumerate().map(|(role, _)| role);
            all().map(|one| all().filter(|&other| is_alike(other, one)).map(usize::from).collect()).collect()
        };
        Roles {
            claimants: alike(&|role, claim| content.would_claim(role, claim)),
            lookalikes: alike(&|role, shown| role == shown || content.roles[role].face == shown),
            content: content.clone(),
            width,
            all: mask(&|_| true),
            honest: mask(&|role| honest.contains(role)),
            threat: mask(&|role| threat.contains(role)),
            team: mask(&|role| {
                content.side_of(role).meets
                    && content.is_knowingly_on(role, content.roles[role].side)
                    && !honest.contains(role)
            }),
            outside: content
                .sides
                .enumerate()
                .map(|(side, _)| mask(&|role| !content.is_knowingly_on(role, side)))
                .collect(),
            results: results.collect(),
            has_surprises: scripts.has_surprises,
            converters: scripts.converters,
            rationed: scripts.rationed,
            killers: scripts.killers,
            protectors: weights::mask(width, &scripts.protectors),
            ranks,
            stooges: mask(&|role| !honest.contains(role) && !threat.contains(role) && serves_threats(role)),
            has_teams: clues().any(|clue| matches!(clue.says, Says::Spoiled | Says::Stand { .. })),
            selectors: RefCell::default(),
            sets: RefCell::default(),
        }
    }

    pub fn mask(&self, roles: &RoleSet) -> Mask {
        let mut kept = self.sets.borrow_mut();
        if kept.len() == KEPT_SETS {
            kept.clear();
        }
        kept.entry(roles.clone()).or_insert_with(|| weights::mask(self.width, roles)).clone()
    }

    /// The roles with which a seat would fit a selector, for all that the eye knows.
    pub fn fitting(&self, sight: Sight, seat: SeatId, selector: &Rc<Selector>) -> Result<Mask, Problem> {
        let mut kept = self.selectors.borrow_mut();
        let is_alike = is_alike_for_all(sight, selector);
        if let Some((_, mask)) = kept.iter().find(|(known, _)| is_alike && Rc::ptr_eq(known, selector)) {
            return Ok(mask.clone());
        }
        let mask = self.fitting_on(sight, seat, selector, None)?;
        if is_alike {
            if kept.len() == KEPT_SELECTORS {
                kept.clear();
            }
            kept.push((selector.clone(), mask.clone()));
        }
        Ok(mask)
    }

    /// The same, if the seat had been brought over to a side.
    pub fn fitting_on(
        &self,
        sight: Sight,
        seat: SeatId,
        selector: &Selector,
        side: Option<SideIx>,
    ) -> Result<Mask, Problem> {
        let mut roles = Vec::new();
        for (role, _) in self.content.roles.enumerate().filter(|(_, role)| role.sort != RoleSort::Home) {
            let mut fits = true;
            for word in &selector.words {
                let verdicts = word
                    .atoms
                    .iter()
                    .map(|(negated, atom)| Ok(would_fit(sight, seat, (role, side), atom)? != *negated));
                fits &= verdicts.collect::<Result<Vec<_>, Problem>>()?.contains(&true) != word.negated;
            }
            if fits {
                roles.push(role);
            }
        }
        Ok(self.mask(&roles.into_iter().collect()))
    }
}

/// Whether the same roles would fit a selector at every seat.
pub fn is_alike_for_all(sight: Sight, selector: &Selector) -> bool {
    selector.is_of_roles_alone() && sight.state.seats.iter().all(|seat| seat.side.is_none())
}

fn would_fit(
    sight: Sight,
    seat: SeatId,
    (role, joined): (RoleIx, Option<SideIx>),
    atom: &Atom,
) -> Result<bool, Problem> {
    let (content, me) = (sight.content, if let Eye::Seat(me) = sight.eye { Some(me) } else { None });
    // A seat's side follows from its role, unless the eye sees that it has changed.
    let side = || {
        let has_changed = sight.knows_role(seat) && sight.state.seat(seat).side.is_some();
        sight.side(seat).filter(|_| has_changed).or(joined).unwrap_or(content.roles[role].side)
    };
    match atom {
        Atom::Roles(roles) => return Ok(roles.contains(role)),
        Atom::Thinks(_, roles) => return Ok(roles.contains(content.roles[role].seems)),
        Atom::Side(wanted, _) => return Ok(side() == *wanted),
        Atom::Ally => return Ok(me.and_then(|me| sight.side(me)) == Some(side())),
        Atom::Property(ix) | Atom::Equals(ix, _) if !sight.sees_property(*ix, seat) => {
            let property = &content.properties[*ix];
            if property.by_role.is_empty() {
                return Err(problem!(
                    "odds are over roles, and `{}` is a secret that no role gives",
                    "las probabilidades son sobre roles, y `{}` es un secreto que no viene de ningún rol",
                    property.id()
                ));
            }
            let value = property.for_role(role);
            return Ok(if let Atom::Equals(_, wanted) = atom { value == wanted } else { value.is_truthy() });
        }
        _ => {}
    }
    Ok(sight.narrow_by_atom(atom, me, seat.into()).contains(seat))
}

/// The role list at one stage of a game, when some roles may have changed.
pub struct Prior {
    pub roles: Rc<Roles>,
    listing: ByAddress<Listing>,
    round: i64,
    graveyard: Vec<Option<RoleIx>>,
    /// For each different slot, the chance of each role.
    pub slots: Rows,
    /// `slots` in sparse form.
    pub chances: Vec<Sparse>,
    pub lists: Vec<List>,
    /// How many copies of each slot are expected, as a padded row.
    pub capacity: Vec<f32>,
    /// For each role, how many seats are expected to have it.
    pub expected: Vec<f32>,
    /// For each role, the chance that a liar claims it.
    pub lies: Vec<f32>,
    /// The roles that only one seat can have been dealt, with any modifiers.
    pub single: RoleSet,
    /// The roles that are dealt at most once, that several slots could give, and that no seat can turn into.
    pub unique: Vec<RoleIx>,
    /// The roles that may have turned into another.
    pub changeable: RoleSet,
    /// For each role, how likely its holder is to die by night, next to anyone else.
    pub night_risks: Vec<f32>,
}

impl Prior {
    pub fn is_for(&self, facts: &PublicFacts) -> bool {
        self.listing == facts.listing
            && self.round == facts.round
            && facts.graveyard().eq(self.graveyard.iter().copied())
    }

    pub fn new(roles: &Rc<Roles>, facts: &PublicFacts) -> Prior {
        let (listing, content) = (&facts.listing, &roles.content);
        let plain = |role: RoleIx| content.roles[role].plain;
        let is_sure = |at: usize| listing.slots[at].len() == 1 && listing.lists.iter().all(|list| list.copies[at] > 0);
        let sure: RoleSet =
            (0..listing.slots.len()).filter(|&at| is_sure(at)).map(|at| plain(listing.slots[at][0])).collect();
        let unique: RoleSet = listing.unique.iter().copied().collect();
        let mut slots = Rows::new(listing.slots.len(), &vec![0.0; roles.width]);
        for (row, slot) in slots.iter_mut().zip(&listing.slots) {
            let is_free =
                |role: &&RoleIx| slot.len() == 1 || !unique.contains(plain(**role)) || !sure.contains(plain(**role));
            // The beliefs that may be drawn for one role share its chance.
            let is_drawn = |role: RoleIx| content.roles[role].home != plain(role);
            let beliefs = |role: RoleIx| slot.iter().filter(|&&it| plain(it) == plain(role)).count() as f32;
            let weight = |&role: &RoleIx| if is_drawn(role) { beliefs(role).recip() } else { 1.0 };
            let total: f32 = slot.iter().filter(is_free).map(weight).sum();
            slot.iter().filter(is_free).for_each(|role| row[usize::from(*role)] = weight(role) / total);
        }
        // The most seats that can have one of these roles.
        let room = |alike: &[usize]| {
            let gives = |(slot, _): &(&[f32], &usize)| alike.iter().any(|&role| slot[role] > 0.0);
            let in_list = |list: &List| slots.iter().zip(&list.copies).filter(gives).map(|(_, copies)| copies).sum();
            listing.lists.iter().map(in_list).max().unwrap_or(0_usize)
        };
        let room_for = |role: usize| room(&roles.claimants[role]).max(room(&[role]));
        let single = RoleSet::of(content, |role, _| unique.contains(role) || room_for(role.into()) <= 1);
        let contested = listing.unique.iter().copied().filter(|&role| room(&[role.into()]) > 1).collect();
        let expected =
            |at: usize| listing.lists.iter().map(|list| list.chance * list.copies[at] as f64).sum::<f64>() as f32;
        let mut prior = Prior {
            roles: roles.clone(),
            listing: listing.clone(),
            round: facts.round,
            graveyard: facts.graveyard().collect(),
            slots,
            lists: listing.lists.clone(),
            capacity: (0..listing.slots.len()).map(expected).collect(),
            chances: Vec::new(),
            expected: vec![0.0; roles.width],
            lies: Vec::new(),
            night_risks: Vec::new(),
            unique: contested,
            single,
            changeable: RoleSet::default(),
        };
        prior.count_roles();
        prior.apply_changes();
        prior.count_roles();
        let liking = content.roles.enumerate().map(|(role, _)| {
            let at = usize::from(role);
            let risk = match content.evidence.provable.contains(role) {
                true => PROVABLE,
                false if sure.contains(role) && prior.single.contains(role) => SURELY_HELD,
                false => 1.0,
            };
            prior.expected_claimants(role) * roles.honest[at] * risk * f32::from(prior.gist_of(role) == role)
        });
        let mut lies: Vec<f32> = liking.collect();
        let total = lies.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        lies.iter_mut().for_each(|lie| *lie = *lie / total + WILD_LIE);
        lies.resize(roles.width, 0.0);
        prior.capacity.resize(weights::width(listing.slots.len()), 0.0);
        Prior { lies, night_risks: prior.night_risks(), chances: prior.slots.iter().map(Sparse::of).collect(), ..prior }
    }

    fn count_roles(&mut self) {
        self.expected.fill(0.0);
        for (row, &copies) in self.slots.iter().zip(&self.capacity) {
            weights::add_scaled(&mut self.expected, row, copies);
        }
    }

    /// Applies the pack's role changes: each moves part of a slot's chances from the old roles to the new. They apply
    /// in the pack's order, so one change can follow from an earlier one.
    fn apply_changes(&mut self) {
        let roles = self.roles.clone();
        let mut changeable = Vec::new();
        for change in &roles.content.evidence.changes {
            let (cause, from) = (self.presence(change.by.as_ref()), roles.mask(&change.from));
            if cause == 0.0 || dot(&from, &self.expected) == 0.0 {
                continue;
            }
            let to = change.to.as_ref().map_or_else(|| self.dead_roles().into(), |to| roles.mask(to));
            let ways = dot(&to, &roles.all);
            if ways == 0.0 {
                continue;
            }
            let chances = if change.to.is_some() { self.round - 1 } else { self.graveyard.len() as i64 };
            let unchanged = (1.0 - change.percent as f32 / 100.0).powi(chances.clamp(0, 100) as i32);
            let chance = (cause * (1.0 - unchanged)).clamp(LEAST_CHANGE, 1.0 - LEAST_CHANGE);
            for row in self.slots.iter_mut().filter(|row| dot(row, &from) > 0.0) {
                let moved = chance * dot(row, &from) / ways;
                for ((share, from), to) in row.iter_mut().zip(&*from).zip(&*to) {
                    *share = *share * (1.0 - chance * from) + moved * to;
                }
            }
            self.count_roles();
            self.unique.retain(|&role| to[usize::from(role)] == 0.0);
            changeable.extend(change.from.iter());
        }
        self.changeable = changeable.into_iter().collect();
    }

    /// How many of the dead are expected to have had each role. A shown role may be false, so no other is ruled out.
    fn dead_roles(&self) -> Vec<f32> {
        let seats = self.seats().max(1) as f32;
        let may_be_false = self.roles.content.evidence.forgery.is_some();
        let unknown =
            self.graveyard.iter().map(|shown| if shown.is_none() { 1.0 } else { 0.05 * f32::from(may_be_false) });
        let unknown: f32 = unknown.sum();
        let mut dead: Vec<f32> = self.expected.iter().map(|expected| unknown * expected / seats).collect();
        self.graveyard.iter().flatten().for_each(|&role| dead[usize::from(role)] += 1.0);
        dead
    }

    /// How many seats the list is for.
    pub fn seats(&self) -> usize {
        self.lists.first().map_or(0, |list| list.copies.iter().sum())
    }

    /// How many seats are expected to claim a role in good faith.
    pub fn expected_claimants(&self, claim: RoleIx) -> f32 {
        self.roles.claimants[usize::from(claim)].iter().map(|&role| self.expected[role]).sum()
    }

    /// A claim without its modifiers, where the list gives no way to tell it from the plain claim.
    pub fn gist_of(&self, claim: RoleIx) -> RoleIx {
        let plain = self.roles.content.roles[claim].plain;
        let is_same = || self.listing.is_secret || self.expected_claimants(claim) == self.expected_claimants(plain);
        if claim != plain && is_same() { plain } else { claim }
    }

    /// Whether the list has a role that may grant the means to a kind of result.
    pub fn may_be_given(&self, result: usize) -> bool {
        self.presence(Some(&self.roles.results[result].givers)) > 0.0
    }

    /// The roles that may get a kind of result in any way, and the honest ones among them.
    pub fn sources(&self, result: usize) -> &[Mask; 2] {
        &self.roles.results[result].sources[usize::from(self.may_be_given(result))]
    }

    /// About how likely it is that the game has one of these roles.
    fn presence(&self, roles: Option<&RoleSet>) -> f32 {
        roles.map_or(1.0, |roles| roles.iter().map(|role| self.expected[usize::from(role)]).sum::<f32>().min(1.0))
    }

    /// Killers spare their own side.
    fn night_risks(&self) -> Vec<f32> {
        let (content, killers) = (&self.roles.content, &self.roles.killers);
        let mut risks = vec![1.0; self.roles.width];
        for role in killers.iter().filter(|&role| self.roles.threat[usize::from(role)] == 1.0) {
            let rivals = killers.iter().filter(|&other| content.roles[other].side != content.roles[role].side);
            let presence = rivals.map(|rival| self.expected[usize::from(rival)]).sum::<f32>().min(1.0);
            risks[usize::from(role)] = OWN_GOAL + (0.7 - OWN_GOAL) * presence;
        }
        risks
    }

    pub fn chance_of(&self, deceit: &Deceit) -> f32 {
        self.presence(deceit.by.as_ref()) * deceit.percent as f32 / 100.0
    }

    /// The share of the table that is expected to have one of these roles.
    pub fn share(&self, roles: &[f32]) -> f32 {
        dot(&self.expected, roles) / self.seats().max(1) as f32
    }
}
