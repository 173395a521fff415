//! Modes and their role lists.

use crate::state::{PhaseIx, RoleIx, Value};
use crate::{Id, Label, RoleSlot, Spanned, Text, join_runs, limits};
use std::{collections::BTreeMap, ops::RangeInclusive, rc::Rc};

#[derive(Debug)]
pub struct Mode {
    pub label: Rc<Label>,
    /// The list for sizes that have none of their own.
    pub list: RoleList,
    pub sizes: BTreeMap<usize, RoleList>,
    pub build: Option<Spanned>,
    pub players: Option<RangeInclusive<usize>>,
    pub default_players: Option<usize>,
    /// How many games `sim` plays unless it is told.
    pub games: Option<UsualGames>,
    pub fill: Option<RoleSlot>,
    /// How many of a list's slots are dealt to nobody.
    pub spare: usize,
    pub unique: bool,
    pub leaders: bool,
    /// The players are not told the role list.
    pub is_secret: bool,
    pub first_phase: Option<PhaseIx>,
    pub set: Vec<(Id, Value)>,
    pub cast: Vec<RoleIx>,
}

#[derive(Debug)]
pub enum UsualGames {
    Fixed(u64),
    /// A function that gives the number from the game's options.
    Function(Spanned),
}

#[derive(Clone, Debug, Default)]
pub struct RoleList {
    pub slots: Vec<RoleSlot>,
    /// One of these is drawn by lot and added to `slots`.
    pub one_of: Vec<Vec<RoleSlot>>,
    pub minutes: Option<String>,
    pub note: Text,
}

impl RoleList {
    /// Each list that may be drawn.
    pub fn lists(&self) -> Vec<Vec<RoleSlot>> {
        match &self.one_of[..] {
            [] => vec![self.slots.clone()],
            several => several.iter().map(|more| [&self.slots[..], more].concat()).collect(),
        }
    }

    /// How many slots the longest has.
    pub fn len(&self) -> usize {
        self.slots.len() + self.one_of.iter().map(Vec::len).max().unwrap_or(0)
    }
}

impl Mode {
    /// The numbers of players that it has a list for.
    pub fn table_sizes(&self) -> Vec<usize> {
        let listed = self.list.len();
        let seated = listed.saturating_sub(self.spare);
        let general: Option<RangeInclusive<usize>> = match (listed, self.build.is_some() || self.fill.is_some()) {
            _ if !self.cast.is_empty() => Some(self.cast.len()..=self.cast.len()),
            (0, false) => None,
            (0, true) if self.build.is_none() && !self.sizes.is_empty() => None,
            (_, false) => Some(seated..=seated),
            (_, true) => Some(self.players.clone().unwrap_or(seated.max(1)..=limits::SEATS - self.spare)),
        };
        let mut sizes: Vec<usize> = general.into_iter().flatten().chain(self.sizes.keys().copied()).collect();
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    }

    /// Its table sizes, as people read them.
    pub fn describe_sizes(&self) -> String {
        join_runs(&self.table_sizes())
    }
}
