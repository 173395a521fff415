//! Sets the table for one game: a mode and a size by its seed, and a seat for each role that it aims at.

use super::target::{Aim, Target};
use crate::check::reading::table;
use engine::game::Game;
use engine::script::Rules;
use indexmap::IndexSet;
use pack::state::{Rng, RoleIx};
use pack::{Content, ErrorKind, Labelled, Mode, Result, SelectorWord, SourceFile, Sources};
use std::rc::Rc;
use table::play::quote;

/// The largest table that is played, unless a mode has none smaller.
const MOST_PLAYERS: usize = 30;

/// A table, and how its game began.
pub struct Seating {
    /// The commands that begin the game.
    pub lines: Vec<String>,
    /// The game before any script has run.
    pub dealt: Option<Game>,
    pub game: Result<Game>,
    /// The aimed role, if seating it pushed out a role that the list names, and that scripts may rely on.
    pub intruder: Option<RoleIx>,
}

/// The rules, with each hidden modifier that no list deals put on a role of each of the first two sides that take it.
/// Games are then steered to those roles as to any other.
pub fn with_hidden_modifiers(rules: &Rc<Rules>) -> Result<Rc<Rules>> {
    let (content, mut cards) = (&rules.content, Vec::new());
    let is_dealt = |at: &usize| content.roles.iter().any(|role| role.modifiers.contains(at));
    for (at, modifier) in content.modifiers.enumerate().filter(|(at, modifier)| modifier.is_hidden && !is_dealt(at)) {
        let takers = || content.declared_roles().filter(|(ix, it)| it.dealt && content.misfit(*ix, &[at]).is_none());
        let firsts = content.sides.enumerate().filter_map(|(side, _)| takers().find(|(_, role)| role.side == side));
        cards.extend(firsts.take(2).map(|(_, role)| format!("{}+{}", role.id(), modifier.id())));
    }
    // A pack is loaded with the modified roles that its scripts name, in a session too.
    let (mut sources, text) = (Sources::clone(&rules.sources), format!("fn moonrule_check() {{ {cards:?} }}"));
    let Some(layer) = sources.layers.last_mut().filter(|_| !cards.is_empty()) else { return Ok(rules.clone()) };
    layer.files.push(SourceFile { path: format!("rules/{}/moonrule-check.rhai", layer.id), text }.into());
    Rules::load(rules.platform, sources.into(), &[])
}

pub fn can_seat(content: &Content, mode: &Mode, role: RoleIx) -> bool {
    if mode.cast.is_empty() { content.roles[content.roles[role].plain].dealt } else { mode.cast.contains(&role) }
}

/// The roles that an aim needs. For an action that belongs to no role, that is the first role that its `who` allows.
pub fn wanted_roles(content: &Content, targets: &[Target]) -> IndexSet<RoleIx> {
    let needed = |target: &Target| {
        let Target::Action(action) = *target else { return target.role(content) };
        let is_of_roles = |word: &&SelectorWord| word.atoms.iter().all(|(_, atom)| atom.roles().is_some());
        let who = &content.actions[action].who;
        let who = pack::Selector { words: who.words.iter().filter(is_of_roles).cloned().collect(), ..who.clone() };
        let mut roles = content.declared_roles().map(|(role, _)| role).filter(|_| !who.words.is_empty());
        target.role(content).or_else(|| roles.find(|&role| who.fits_role(role, content)))
    };
    targets.iter().filter_map(needed).collect()
}

/// None if the pack has no mode with a table size.
pub fn seat(rules: &Rc<Rules>, seed: u64, aim: &Aim, dice: &mut Rng) -> Option<Seating> {
    let content = &rules.content;
    let aimed = aim.targets.iter().find_map(|target| if let Target::Mode(at) = target { Some(*at) } else { None });
    let first = aimed.or_else(|| Some(seed.checked_rem(content.modes.len() as u64)? as usize))?;
    let modes = content.modes.iter().cycle().skip(first).take(if aimed.is_some() { 1 } else { content.modes.len() });
    let (roles, size_dice) = (wanted_roles(content, &aim.targets), dice.clone());
    dice.below(1);

    // A mode's table sizes, starting at one that the seed picks. Sizes under twice the number of aimed roles are left
    // out, but the largest always stays.
    let sizes = |mode: &Mode| {
        let mut sizes = mode.table_sizes();
        sizes.truncate(sizes.partition_point(|&size| size <= MOST_PLAYERS).max(1));
        sizes.drain(..sizes.partition_point(|&size| size < 2 * roles.len()).min(sizes.len().saturating_sub(1)));
        let drawn = size_dice.clone().below(sizes.len());
        sizes.rotate_left(drawn);
        sizes
    };
    let tables: Vec<(&Mode, usize)> =
        modes.flat_map(|mode| sizes(mode).into_iter().map(move |size| (mode, size))).collect();
    let try_seating = |mode: &Mode, players, fixed: &[RoleIx], may_displace| {
        let seating = begin(rules, seed, mode, players, fixed);
        let is_refused = seating.game.as_ref().is_err_and(|error| error.kind() == ErrorKind::Refused);
        (!is_refused && (may_displace || seating.intruder.is_none())).then_some(seating)
    };

    for (role, may_displace) in roles.iter().flat_map(|&role| [(role, false), (role, true)]) {
        for &(mode, players) in tables.iter().filter(|(mode, _)| can_seat(content, mode, role)) {
            let mut fixed = if mode.cast.is_empty() { vec![role] } else { Vec::new() };
            let Some(mut seating) = try_seating(mode, players, &fixed, may_displace) else { continue };
            for &other in roles.iter().filter(|&&other| other != role && can_seat(content, mode, other)) {
                if !fixed.is_empty() && fixed.len() < players / 2 {
                    fixed.push(other);
                    match try_seating(mode, players, &fixed, false) {
                        Some(fuller) => seating = fuller,
                        None => fixed.truncate(fixed.len() - 1),
                    }
                }
            }
            return Some(seating);
        }
    }
    tables.first().map(|&(mode, players)| begin(rules, seed, mode, players, &[]))
}

/// Begins a game whose first seats have these roles.
fn begin(rules: &Rc<Rules>, seed: u64, mode: &Mode, players: usize, fixed: &[RoleIx]) -> Seating {
    let mut lines = vec![format!("game {} {}", quote(rules.sources.id()), mode.id()), format!("seed {seed}")];
    let (mut dealt, mut intruder) = (None, None);
    let game = table(rules, mode, players).and_then(|mut setup| {
        for ((name, held), &role) in setup.seats.iter_mut().zip(fixed) {
            let id = rules.content.roles[role].id();
            lines.push(format!("seat {name} {id}"));
            *held = Some(id);
        }
        let others = setup.seats.len().saturating_sub(fixed.len());
        if others > 0 {
            lines.push(format!("players {others}"));
        }
        let plan = setup.plan()?;
        let roles = plan.deal(seed)?;
        if let Some(&first) = fixed.first() {
            let slots = setup.covering_list(players)?;
            intruder =
                slots.iter().any(|slot| matches!(*slot.roles, [named] if !roles.contains(&named))).then_some(first);
        }
        dealt = plan.lay_out(seed, &roles, true).ok();
        plan.start(seed, &roles, true)
    });
    lines.push("start".into());
    Seating { lines, dealt, game, intruder }
}
