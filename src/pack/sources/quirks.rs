//! The host's old mistakes that a saved game may rest on.

use serde::{Deserialize, Serialize};

/// Something that an earlier release got wrong. A save is replayed, so its past would change if the mistake were simply
/// gone. Only the upgrade of a save gives these to a set of rules, and `reload` leaves them behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Quirk {
    /// Menus, audiences and a team's choices went by what a seat is, and not by what its player believes.
    IgnoresBeliefs,
    /// A role's id in a selector did not fit a modifier with the same id.
    NarrowRoleWords,
    /// A change of role sent a convert back to that role's side, and ended a suspension.
    RoleResetsSeat,
    /// A gift took the place of any action with its id, came without its owner's hooks, and was the first of its name.
    BluntGrants,
    /// `force` went through a modifier's limits.
    ForceIgnoresModifiers,
    /// A required team that was larger than the table was never picked.
    RigidTeams,
    /// A result could be reported for a night that had not come.
    EarlyReports,
    /// A failed comparison and a condition that was not true or false were passed over, and `told` gave 200 events.
    LaxCollections,
    /// `ally` and the like, in a call with no seat to see them from, were no error.
    SeatlessSelectors,
    /// The lines of a role list ran on, and a bare number always counted the name after it.
    RunOnLists,
    /// Quotes around a number or a flag, as the `default` of something with no `type`, made it a text.
    QuotedDefaults,
}

impl Quirk {
    /// Release 0.1 had them all.
    pub fn all() -> Vec<Quirk> {
        <Quirk as strum::VariantArray>::VARIANTS.into()
    }
}
