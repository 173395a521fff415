//! What players have said about their roles and results, truly or not.

use super::{Fields, RoleIx, SeatId};
use crate::base::{Id, limits};
use std::rc::Rc;

/// The role list as the players know it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    /// The roles that each different slot can give, and how many such slots there are.
    pub slots: Vec<(Rc<[RoleIx]>, usize)>,
    /// The roles that are dealt at most once.
    pub unique: Vec<RoleIx>,
}

/// A night's result, as a player got it or as they tell it.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub event: Id,
    pub round: i64,
    pub fields: Fields,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Assertion {
    /// A role's id.
    Claim(Id),
    Report(Rc<Report>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub role: Id,
    /// The other roles that the seat has claimed, oldest first.
    pub earlier: Vec<Id>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Testimony {
    claims: Vec<(SeatId, Claim)>,
    reports: Vec<(SeatId, Rc<Report>)>,
}

/// A line of testimony in the story.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    Said {
        speaker: SeatId,
        assertion: Assertion,
        /// The role that a claim takes the place of.
        replaces: Option<Id>,
    },
    /// The speaker put it in their will.
    Written(SeatId, Assertion),
    /// It was found in this seat's will.
    Read(SeatId, Assertion),
    Argued(SeatId, Reason),
}

/// Why a seat is more suspect than others, or less.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    pub about: SeatId,
    pub ground: Ground,
    /// The role that the seat claims.
    pub claim: Option<Id>,
    /// The other seat that the ground involves.
    pub other: Option<SeatId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// The other seat claims the same role.
    Rival,
    /// The other seat was shown to be the only one with the claimed role.
    Taken,
    NoRoom,
    Confessed,
    Changed,
    /// The other seat's result is against it.
    Exposed,
    /// Its result on the other seat looks false.
    Disproved,
    Accused,
    /// It accused or backed the other seat, and seems to have been wrong.
    Misjudged,
    Silent,
    Elimination,
    Fits,
    Cleared,
    BorneOut,
    Backed,
    NoCase,
}

impl Ground {
    /// Each with its word in a journal.
    pub const ALL: [(&str, Ground); 16] = [
        ("rival", Ground::Rival),
        ("taken", Ground::Taken),
        ("no-room", Ground::NoRoom),
        ("confessed", Ground::Confessed),
        ("changed", Ground::Changed),
        ("exposed", Ground::Exposed),
        ("disproved", Ground::Disproved),
        ("accused", Ground::Accused),
        ("misjudged", Ground::Misjudged),
        ("silent", Ground::Silent),
        ("elimination", Ground::Elimination),
        ("fits", Ground::Fits),
        ("cleared", Ground::Cleared),
        ("borne-out", Ground::BorneOut),
        ("backed", Ground::Backed),
        ("no-case", Ground::NoCase),
    ];

    pub fn word(self) -> &'static str {
        Ground::ALL[self as usize].0
    }

    pub fn is_against(self) -> bool {
        !matches!(self, Ground::Fits | Ground::Cleared | Ground::BorneOut | Ground::Backed | Ground::NoCase)
    }
}

impl Report {
    /// Whether both tell of the same look at the same seat, whatever they say was seen.
    pub fn is_same_occasion(&self, other: &Report) -> bool {
        (self.event, self.round) == (other.event, other.round)
            && self.fields.named("target") == other.fields.named("target")
    }
}

impl Testimony {
    pub fn claim(&self, seat: SeatId) -> Option<&Claim> {
        self.claims.iter().find(|(speaker, _)| *speaker == seat).map(|(_, claim)| claim)
    }

    pub fn claims(&self) -> &[(SeatId, Claim)] {
        &self.claims
    }

    /// Oldest first.
    pub fn reports(&self) -> &[(SeatId, Rc<Report>)] {
        &self.reports
    }

    pub fn reports_by(&self, seat: SeatId) -> impl DoubleEndedIterator<Item = &Rc<Report>> {
        self.reports.iter().filter(move |(speaker, _)| *speaker == seat).map(|(_, report)| report)
    }

    /// A claim replaces the seat's last one, and a report any of the same occasion.
    pub fn add(&mut self, seat: SeatId, assertion: &Assertion) {
        match assertion {
            Assertion::Claim(role) => match self.claims.iter_mut().find(|(speaker, _)| *speaker == seat) {
                Some((_, claim)) => {
                    claim.earlier.push(std::mem::replace(&mut claim.role, *role));
                    claim.earlier.retain(|old| old != role);
                }
                None => self.claims.push((seat, Claim { role: *role, earlier: Vec::new() })),
            },
            Assertion::Report(report) => {
                self.reports.retain(|(speaker, old)| *speaker != seat || !old.is_same_occasion(report));
                if self.reports_by(seat).count() == limits::REPORTS {
                    let oldest = self.reports.iter().position(|(speaker, _)| *speaker == seat);
                    oldest.map(|at| self.reports.remove(at));
                }
                self.reports.push((seat, report.clone()));
            }
        }
    }

    /// Removes all that a seat has asserted, and gives it with the claim first.
    pub fn take(&mut self, seat: SeatId) -> Vec<Assertion> {
        let claim = self.claims.extract_if(.., |(speaker, _)| *speaker == seat);
        let reports = self.reports.extract_if(.., |(speaker, _)| *speaker == seat);
        let claim = claim.map(|(_, claim)| Assertion::Claim(claim.role));
        claim.chain(reports.map(|(_, report)| Assertion::Report(report))).collect()
    }
}

impl Reason {
    /// Whether it rests on the other seat's bare word.
    pub fn is_hearsay(&self) -> bool {
        matches!(self.ground, Ground::Accused | Ground::Backed)
    }
}
