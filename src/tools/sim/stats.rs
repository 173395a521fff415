//! Rates and means with their 95% intervals.
//!
//! Every figure is a ratio of two sums over games, such as a role's wins over its seats. The game is the unit of
//! sampling, because seats in one game win and lose together. Sums are whole numbers, so their order never matters.

use serde::{Deserialize, Serialize};

/// The normal quantile for a two-sided 95% interval.
pub const Z: f64 = 1.959_963_984_540_054;

/// Student's quantile for the same interval: from a table for the fewest games, and then by Fisher's expansion.
fn student(games: f64) -> f64 {
    let freedom = (games - 1.0).max(1.0);
    let terms = [
        (Z.powi(3) + Z) / 4.0,
        (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0,
        (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z) / 384.0,
    ];
    let expanded = Z + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / freedom);
    [12.7062, 4.3027, 3.1824, 2.7764, 2.5706].get(freedom as usize - 1).copied().unwrap_or(expanded)
}

/// What one game adds to a figure: `value` out of `weight`. A game with weight 0 does not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub value: i64,
    pub weight: i64,
}

impl Reading {
    pub fn of(value: impl Into<i64>) -> Reading {
        Reading { value: value.into(), weight: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    fn around(value: f64, variance: f64, quantile: f64) -> Estimate {
        let margin = quantile * variance.max(0.0).sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    }

    /// Student's interval, which allows for a variance that comes from few games.
    fn of_mean(value: f64, variance: f64, games: f64) -> Estimate {
        Estimate::around(value, variance * games / (games - 1.0).max(1.0), student(games))
    }

    /// Wilson's score interval, which stays sound near 0 and 1.
    pub fn wilson(rate: f64, trials: f64) -> Estimate {
        let pull = Z * Z / trials;
        let centre = (rate + pull / 2.0) / (1.0 + pull);
        let margin = Z * (rate * (1.0 - rate) / trials + pull / (4.0 * trials)).sqrt() / (1.0 + pull);
        Estimate { value: rate, low: (centre - margin).clamp(0.0, rate), high: (centre + margin).clamp(rate, 1.0) }
    }

    /// How far the further end of the interval is. Near 0 and 1 it is not centred on the value.
    pub fn margin(&self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    pub fn excludes(&self, value: f64) -> bool {
        value < self.low || self.high < value
    }
}

/// For pairs of readings, the sums of value * value, value * weight, weight * value and weight * weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Products([i128; 4]);

impl Products {
    pub fn add(&mut self, a: Reading, b: Reading) {
        let pairs = [(a.value, b.value), (a.value, b.weight), (a.weight, b.value), (a.weight, b.weight)];
        self.0.iter_mut().zip(pairs).for_each(|(sum, (a, b))| *sum += i128::from(a) * i128::from(b));
    }

    pub fn merge(&mut self, other: &Products) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, more)| *sum += more);
    }

    /// The covariance of two ratios, by the delta method.
    fn covariance(&self, a: &Sums, b: &Sums) -> f64 {
        let [values, value_weight, weight_value, weights] = self.0.map(|sum| sum as f64);
        let (of_a, of_b) = (a.ratio(), b.ratio());
        (values - of_b * value_weight - of_a * weight_value + of_a * of_b * weights) / a.weight as f64 / b.weight as f64
    }
}

/// One figure's readings over many games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sums {
    pub value: i128,
    pub weight: i128,
    squares: Products,
}

impl Sums {
    pub fn add(&mut self, reading: Reading) {
        self.value += i128::from(reading.value);
        self.weight += i128::from(reading.weight);
        self.squares.add(reading, reading);
    }

    pub fn merge(&mut self, other: &Sums) {
        self.value += other.value;
        self.weight += other.weight;
        self.squares.merge(&other.squares);
    }

    fn ratio(&self) -> f64 {
        self.value as f64 / self.weight as f64
    }

    fn variance(&self) -> f64 {
        self.squares.covariance(self, self)
    }

    /// The ratio as a share from 0 to 1.
    pub fn rate(&self) -> Option<Estimate> {
        let (rate, seats) = ((self.weight > 0).then(|| self.ratio())?, self.weight as f64);
        // The effective number of independent trials. If the variance gives no estimate, each game's seats count as
        // one.
        let fewest = seats * seats / self.squares.0[3] as f64;
        let measured = rate * (1.0 - rate) / self.variance();
        Some(Estimate::wilson(rate, if measured > 0.0 { measured.min(seats) } else { fewest }))
    }

    pub fn mean(&self) -> Option<Estimate> {
        (self.weight > 0).then(|| Estimate::of_mean(self.ratio(), self.variance(), self.weight as f64))
    }

    /// This mean minus the baseline's, paired by seed, so that luck that the two share cancels out.
    pub fn mean_minus(&self, baseline: &Sums, together: &Products) -> Option<Estimate> {
        let (value, variance) = self.minus(baseline, together)?;
        Some(Estimate::of_mean(value, variance, self.weight.min(baseline.weight) as f64))
    }

    /// As [`Sums::mean_minus`], for rates. It adds one imagined disagreement each way, so that the interval has some
    /// width even if the two never differed.
    pub fn rate_minus(&self, baseline: &Sums, together: &Products) -> Option<Estimate> {
        let (value, variance) = self.minus(baseline, together)?;
        let Estimate { low, high, .. } =
            Estimate::around(value, variance + 2.0 / self.weight as f64 / baseline.weight as f64, Z);
        Some(Estimate { value, low: low.max(-1.0), high: high.min(1.0) })
    }

    /// The difference, and its variance.
    fn minus(&self, baseline: &Sums, together: &Products) -> Option<(f64, f64)> {
        (self.weight > 0 && baseline.weight > 0).then(|| {
            let variance = self.variance() + baseline.variance() - 2.0 * together.covariance(self, baseline);
            (self.ratio() - baseline.ratio(), variance)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pack::state::Rng;

    fn sums(readings: impl IntoIterator<Item = (i64, i64)>) -> Sums {
        let mut sums = Sums::default();
        readings.into_iter().for_each(|(value, weight)| sums.add(Reading { value, weight }));
        sums
    }

    #[track_caller]
    fn assert_spans(estimate: Option<Estimate>, low: f64, high: f64) {
        let found = estimate.unwrap();
        assert!((found.low - low).abs() < 1e-4 && (found.high - high).abs() < 1e-4, "{found:?}");
    }

    #[test]
    fn a_rate_has_wilsons_interval() {
        assert_spans(sums((0..100).map(|game| (game % 2, 1))).rate(), 0.4038, 0.5962);
        assert_spans(sums([(0, 1); 10]).rate(), 0.0, 0.2775);
        assert_spans(sums([(1, 1); 10]).rate(), 0.7225, 1.0);
        assert_eq!(sums([]).rate(), None);
    }

    #[test]
    fn seats_that_win_together_count_as_one_trial() {
        assert_spans(sums((0..100).map(|game| (game % 2 * 3, 3))).rate(), 0.4038, 0.5962);
        assert_spans(sums([(0, 3); 10]).rate(), 0.0, 0.2775);
    }

    #[test]
    fn a_mean_has_students_interval() {
        assert_spans(sums([1, 2, 3, 4, 5].map(|value| (value, 1))).mean(), 1.0368, 4.9632);
        for (games, published) in [(2.0, 12.706), (7.0, 2.447), (11.0, 2.228), (41.0, 2.021), (1001.0, 1.962)] {
            assert!((student(games) - published).abs() < 0.002, "{games}");
        }
    }

    #[test]
    fn a_paired_interval_holds_the_true_difference_95_times_in_100() {
        let mut dice = Rng::new(1);
        let mut experiment = || {
            let (mut first, mut baseline, mut together) = <(Sums, Sums, Products)>::default();
            for _ in 0..400 {
                let luck = dice.below(100);
                let (a, b) = (Reading::of(luck < 60), Reading::of(luck < 50));
                first.add(a);
                baseline.add(b);
                together.add(a, b);
            }
            first.rate_minus(&baseline, &together).unwrap()
        };
        let differences: Vec<Estimate> = (0..1000).map(|_| experiment()).collect();
        let held = differences.iter().filter(|difference| !difference.excludes(0.1)).count();
        assert!((930..=975).contains(&held), "{held}");
        // Unpaired, the interval would be 0.137 wide.
        assert!(differences.iter().all(|difference| difference.high - difference.low < 0.08));
    }
}
