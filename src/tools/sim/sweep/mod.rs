//! One setting at many values: a run for each, or a search for the value that meets a target.

mod bisect;
mod columns;
mod range;
mod report;
mod solve;
mod solved;
mod tricks;

pub use range::{Key, Purpose, Setting, Vary};
pub use solve::Solver;

use super::{Recipe, RunControl, RunResults, Simulation};
use pack::{Id, Result};

/// A run for each value, all on the same seeds.
pub struct Sweep {
    vary: Vary,
    /// One for each value, or for the first few if it was interrupted. There is at least one.
    points: Vec<RunResults>,
    /// The side whose curve was asked for.
    side: Option<Id>,
}

impl Sweep {
    /// Plays one simulation for each of the values.
    pub async fn run(
        vary: &Vary,
        simulations: &[Simulation],
        side: Option<Id>,
        control: RunControl<'_>,
    ) -> Result<Sweep> {
        let mut points = Vec::new();
        for (at, simulation) in simulations.iter().enumerate() {
            let mut point =
                simulation.run(&simulation.load()?, control).await.map_err(|error| error.at(vary.label(at)))?;
            // A report reads only names and ids in the content, and no number changes those.
            if let Some(first) = points.first().filter(|_| vary.values.iter().all(|value| value.whole().is_some())) {
                point.share_content(first);
            }
            points.push(point);
            if control.is_stopped() {
                break;
            }
        }
        Ok(Sweep { vary: vary.clone(), points, side })
    }
}

/// What was set alike in all the recipes, as `KEY=VALUE`.
fn shared_changes<'a>(recipes: impl Iterator<Item = &'a Recipe>) -> Vec<String> {
    let keep_shared =
        |shared: Vec<String>, own: Vec<String>| shared.into_iter().filter(|it| own.contains(it)).collect();
    recipes.map(|recipe| recipe.changes.clone()).reduce(keep_shared).unwrap_or_default()
}
