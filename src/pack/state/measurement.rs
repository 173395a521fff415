//! The figures that scripts add to a pack's reports.

use super::Str;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// What stands between the parts of a row that has several.
pub const ROW_JOINER: &str = " + ";

/// One call of `measure`.
#[derive(Clone, Debug, PartialEq)]
pub struct Measurement {
    /// A position among the pack's reports.
    pub report: usize,
    /// The row's ids or texts, joined by [`ROW_JOINER`].
    pub row: Str,
    /// Each amount, with its position among the report's figures.
    pub figures: SmallVec<[(usize, Amount); 3]>,
}

/// A number in millionths. Sums of floats would depend on their order, and so on how games are split among threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Amount(i128);

impl Amount {
    const ONE: i128 = 1_000_000;

    pub fn whole(number: i64) -> Amount {
        Amount(i128::from(number) * Amount::ONE)
    }

    pub fn nearest(number: f64) -> Amount {
        Amount((number * Amount::ONE as f64).round() as i128)
    }

    pub fn to_float(self) -> f64 {
        self.0 as f64 / Amount::ONE as f64
    }
}

impl std::ops::AddAssign for Amount {
    fn add_assign(&mut self, more: Amount) {
        self.0 += more.0;
    }
}
