//! What players have said about their roles and results, truly or not.

use super::{Fields, RoleIx, SeatId};
use crate::{Id, limits};
use std::rc::Rc;

/// The role list as the players know it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    /// For each distinct slot, the roles that it can give.
    pub slots: Vec<Rc<[RoleIx]>>,
    /// The lists that the deal may have come from. There is usually one.
    pub lists: Vec<List>,
    /// The roles that are dealt at most once.
    pub unique: Vec<RoleIx>,
    /// The players are not told the list, so it stands for any roles, with any modifiers.
    pub is_secret: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct List {
    pub chance: f64,
    /// How many of each slot it has.
    pub copies: Vec<usize>,
}

impl List {
    /// The chance of this list and of one way to seat its slots, times a number that is the same for every list.
    pub fn weight_of_a_seating(&self) -> f64 {
        // Each factor is divided by its place, so that the product stays within range at a large table.
        let factors = self.copies.iter().flat_map(|&copies| 1..=copies).zip(1..);
        factors.fold(self.chance, |weight, (copy, place)| weight * copy as f64 / f64::from(place).sqrt())
    }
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

/// A claim, a report, a will's entry or an argument, as the log holds it.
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

/// Why the seat `about` looks more, or less, suspicious than others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    pub about: SeatId,
    pub ground: Ground,
    /// The role that the seat claims.
    pub claim: Option<Id>,
    /// The other seat that the ground involves.
    pub other: Option<SeatId>,
}

/// A journal has each by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Ground {
    /// The other seat claims the same role.
    Rival,
    /// The other seat is dead, and was shown to have the claimed role, which only one seat can have.
    Taken,
    NoRoom,
    Confessed,
    Changed,
    /// The other seat's result points at this seat.
    Exposed,
    /// This seat's result on the other seat looks false.
    Disproved,
    Accused,
    /// This seat accused or backed the other seat, and seems to have been wrong.
    Misjudged,
    Silent,
    Elimination,
    /// Nobody has claimed a role yet, so there is nothing to go on.
    Hunch,
    Fits,
    Cleared,
    BorneOut,
    Backed,
    NoCase,
}

impl Ground {
    pub fn word(self) -> &'static str {
        self.into()
    }

    pub fn is_against(self) -> bool {
        !matches!(self, Ground::Fits | Ground::Cleared | Ground::BorneOut | Ground::Backed | Ground::NoCase)
    }
}

impl Report {
    /// Whether both reports have the same event, round and target, whatever result they give.
    pub fn is_same_occasion(&self, other: &Report) -> bool {
        (self.event, self.round) == (other.event, other.round)
            && self.fields.named("target") == other.fields.named("target")
    }
}

impl Testimony {
    #[inline]
    pub fn claim(&self, seat: SeatId) -> Option<&Claim> {
        self.claims.iter().find(|(speaker, _)| *speaker == seat).map(|(_, claim)| claim)
    }

    pub fn claims(&self) -> &[(SeatId, Claim)] {
        &self.claims
    }

    /// How many claims and reports it holds.
    pub fn len(&self) -> usize {
        self.claims.len() + self.reports.len()
    }

    /// Oldest first.
    pub fn reports(&self) -> &[(SeatId, Rc<Report>)] {
        &self.reports
    }

    pub fn reports_by(&self, seat: SeatId) -> impl DoubleEndedIterator<Item = &Rc<Report>> {
        self.reports.iter().filter(move |(speaker, _)| *speaker == seat).map(|(_, report)| report)
    }

    /// A claim replaces the seat's last claim. A report replaces the seat's report on the same event, round and target.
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
                    self.reports.extract_if(.., |(speaker, _)| *speaker == seat).next();
                }
                self.reports.push((seat, report.clone()));
            }
        }
    }

    /// Removes and returns a seat's claim and reports, the claim first.
    pub fn take(&mut self, seat: SeatId) -> Vec<Assertion> {
        let claim = self.claims.extract_if(.., |(speaker, _)| *speaker == seat);
        let reports = self.reports.extract_if(.., |(speaker, _)| *speaker == seat);
        let claim = claim.map(|(_, claim)| Assertion::Claim(claim.role));
        claim.chain(reports.map(|(_, report)| Assertion::Report(report))).collect()
    }
}

impl Remark {
    /// Its id in a story.
    pub fn id(&self) -> &'static str {
        match self {
            Remark::Said { assertion: Assertion::Claim(_), .. } => "claim",
            Remark::Said { .. } => "report",
            Remark::Written(_, Assertion::Claim(_)) | Remark::Read(_, Assertion::Claim(_)) => "will-claim",
            Remark::Written(..) | Remark::Read(..) => "will-report",
            Remark::Argued(..) => "argue",
        }
    }
}

impl Reason {
    /// Whether the reason is only that the other seat said so, with no result behind it.
    pub fn is_hearsay(&self) -> bool {
        matches!(self.ground, Ground::Accused | Ground::Backed)
    }
}
