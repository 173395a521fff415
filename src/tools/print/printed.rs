//! The game that is printed, and what of it is public.

use engine::game::{Game, Plan};
use pack::state::{PhaseIx, RoleIx};
use pack::{Content, Labelled, Lang, Mode, Phase, Role, Text, Waits, join, msg};
use std::collections::BTreeSet;
use table::room::Roster;

pub struct Table<'a> {
    pub plan: &'a Plan,
    /// The plan's game, just begun with `roles`.
    pub game: &'a Game,
    /// Each seat's role as it was dealt.
    pub roles: &'a [RoleIx],
    pub seed: u64,
    /// The names of the first seats, as far as they were given.
    pub names: &'a [String],
    pub roster: Roster,
    pub lang: Lang,
}

impl Table<'_> {
    pub(super) fn content(&self) -> &Content {
        self.game.content()
    }

    pub(super) fn mode(&self) -> Option<&Mode> {
        self.plan.setup().mode().ok().flatten()
    }

    /// "Salem, Classic, 9 players".
    pub(super) fn caption(&self) -> String {
        let (lang, count) = (self.lang, self.roles.len());
        let players = Some(msg!("{count} players", "{count} jugadores")).filter(|_| !self.plan.setup().has_cast());
        let details = self.mode().map(|mode| mode.name(lang)).into_iter().chain(players.iter().map(|it| it.get(lang)));
        join([self.content().name(lang)].into_iter().chain(details))
    }

    /// Which deal the cards are, and so how to get them again.
    pub fn draw(&self) -> Text {
        let seed = self.seed;
        if !self.plan.varies() {
            return msg!("Dealt with --seed {seed}.", "Repartido con --seed {seed}.");
        }
        msg!(
            "This list can give different roles. The cards are one deal of it, with --seed {seed}. Print again for another.",
            "Esta lista puede dar distintos roles. Las cartas son un reparto, el de --seed {seed}. Para otro, imprime de nuevo."
        )
    }

    /// The roles that could have been dealt, for all that the players know.
    pub(super) fn possible_roles(&self) -> BTreeSet<RoleIx> {
        self.game.state().listing.slots.iter().flat_map(|roles| roles.to_vec()).collect()
    }

    /// The phases in which something can be chosen: those that follow one another from the first, and then the rest.
    pub(super) fn phases(&self) -> Vec<(PhaseIx, &Phase)> {
        let phases = &self.content().phases;
        let first = self.mode().and_then(|mode| mode.first_phase).unwrap_or(self.content().first_phase);
        let cycle: Vec<PhaseIx> =
            std::iter::successors(Some(first), |&at| phases[at].next).take(phases.len()).collect();
        let mut order = Vec::new();
        for &phase in &cycle {
            // A phase that only a script opens goes where it was declared: after the one before it.
            let asides = phases.enumerate().skip(usize::from(phase) + 1).map(|(ix, _)| ix);
            order.extend([phase].into_iter().chain(asides.take_while(|it| !cycle.contains(it))));
        }
        let all: indexmap::IndexSet<PhaseIx> = order.into_iter().chain(phases.enumerate().map(|(ix, _)| ix)).collect();
        all.into_iter().map(|ix| (ix, &phases[ix])).filter(|(_, phase)| phase.waits != Waits::Never).collect()
    }

    /// The role that the holder of this one takes it for.
    pub(super) fn believed(&self, role: RoleIx) -> &Role {
        let roles = &self.content().roles;
        &roles[roles[role].seems]
    }
}
