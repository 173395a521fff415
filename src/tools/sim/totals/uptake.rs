//! What bots were offered and what they chose.

use crate::reached::{chosen_entries, entry_kind};
use engine::game::{Args, Game, Move};
use engine::script::Options;
use pack::state::{ActionIx, Rng, SeatId};
use pack::{Id, Labelled, Result};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// Something on a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pickable {
    Action(Id),
    /// An entry of the pack's content, as an argument of any action.
    Entry {
        kind: Id,
        entry: Id,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Uptake {
    offered: FxHashSet<Pickable>,
    chosen: FxHashSet<Pickable>,
}

impl Uptake {
    pub fn clear(&mut self) {
        self.offered.clear();
        self.chosen.clear();
    }

    pub fn merge(&mut self, more: &Uptake) {
        self.offered.extend(&more.offered);
        self.chosen.extend(&more.chosen);
    }

    /// What was offered and never chosen: the actions, and then each kind's entries, by id.
    pub fn unused(&self) -> Vec<Pickable> {
        let mut unused: Vec<_> = self.offered.difference(&self.chosen).copied().collect();
        unused.sort_by_key(|pickable| match pickable {
            Pickable::Action(id) => (None, id.as_str()),
            Pickable::Entry { kind, entry } => (Some(kind.as_str()), entry.as_str()),
        });
        unused
    }
}

/// Follows the bots' moves in one game.
pub struct Watcher {
    dice: Rng,
}

impl Watcher {
    pub fn new(seed: u64) -> Watcher {
        Watcher { dice: Rng::labelled(seed, "the menus") }
    }

    /// Notes a move that is about to be made. It fails if a script behind the seat's menu does.
    pub fn note(&mut self, game: &Game, change: &Move, uptake: &mut Uptake) -> Result<()> {
        let seat = match change {
            Move::Choose { seat, action, args } => {
                let action = &game.content().actions[*action];
                uptake.chosen.insert(Pickable::Action(action.id()));
                let entries = chosen_entries(game.content(), action, args);
                uptake.chosen.extend(entries.map(|(kind, entry)| Pickable::Entry { kind, entry }));
                *seat
            }
            Move::Done(seat) => *seat,
            _ => return Ok(()),
        };
        game.rules().begin_move();
        // Claims and reports are the host's actions, not the pack's.
        let mut menu = game.menu(seat)?.into_iter().filter(|&ix| game.content().actions[ix].testify.is_none());
        menu.try_for_each(|action| self.note_offer(game, seat, action, uptake))
    }

    /// Notes an action and the entries that it could take. The arguments before an entry are drawn at random.
    fn note_offer(&mut self, game: &Game, seat: SeatId, ix: ActionIx, uptake: &mut Uptake) -> Result<()> {
        let (action, mut earlier) = (&game.content().actions[ix], Args::new());
        uptake.offered.insert(Pickable::Action(action.id()));
        let count = action.args.iter().rposition(|arg| entry_kind(arg).is_some()).map_or(0, |last| last + 1);
        for arg in &action.args[..count] {
            let Some(options) = game.options(seat, ix, &earlier)? else { break };
            if let (Some(kind), Options::Ids(entries)) = (entry_kind(arg), &options) {
                uptake.offered.extend(entries.iter().map(|&entry| Pickable::Entry { kind, entry }));
            }
            let Some(value) = options.draw(&mut self.dice) else { break };
            earlier.push(value);
        }
        Ok(())
    }
}
