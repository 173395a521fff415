//! A run for each value, all on the same seeds.

use super::Vary;
use crate::sim::report::describe_changes;
use crate::sim::{Recipe, RunControl, RunResults, Simulation};
use engine::deduction::Policy;
use pack::{Id, Lang, Result, Text, msg};

pub struct Sweep<'a> {
    pub vary: &'a Vary,
    /// One for each value, or for the first few if it was interrupted. There is at least one.
    pub points: Vec<RunResults>,
    /// The side whose curve was asked for.
    pub side: Option<Id>,
}

impl<'a> Sweep<'a> {
    /// Plays one simulation for each of the values.
    pub fn run(
        vary: &'a Vary,
        simulations: &[Simulation],
        levels: &[Policy],
        side: Option<Id>,
        control: RunControl,
    ) -> Result<Sweep<'a>> {
        let mut points = Vec::new();
        for (at, simulation) in simulations.iter().enumerate() {
            let rules = [&simulation.recipe].into_iter().chain(&simulation.base).map(Recipe::load);
            let point = simulation.run_at_levels(levels, &rules.collect::<Result<Vec<_>>>()?, control);
            points.push(point.map_err(|error| error.at(vary.label(at)))?);
            if control.is_stopped() {
                break;
            }
        }
        Ok(Sweep { vary, points, side })
    }

    pub(super) fn was_interrupted(&self) -> bool {
        self.points.len() < self.vary.values.len() || self.points.iter().any(|point| point.was_interrupted)
    }

    pub(super) fn pack(&self) -> &str {
        self.points[0].main.recipe.sources.id()
    }

    pub(super) fn pack_name(&self, lang: Lang) -> &str {
        self.points[0].main.pack_name(lang)
    }

    /// What was varied, in one language.
    pub(super) fn varied(&self, lang: Lang) -> Vary {
        self.vary.named(self.points[0].main.content(), lang)
    }

    /// What was varied, and then what all the runs share, as labelled facts.
    pub(super) fn facts(&self, lang: Lang) -> Vec<(&'static str, String)> {
        let all: Vec<_> = self.points.iter().map(|point| point.facts(lang)).collect();
        let mut facts = vec![(lang.pick("Varied", "Varía"), self.varied(lang).describe())];
        for fact @ (label, _) in &all[0] {
            if *label == lang.pick("Set", "Ajustes") {
                let set = shared_changes(self.points.iter().map(|point| &point.main.recipe));
                facts.extend(
                    (!set.is_empty()).then(|| (*label, describe_changes(&set, self.points[0].main.content(), lang))),
                );
            } else if *label == lang.pick("Games", "Partidas") || all.iter().all(|facts| facts.contains(fact)) {
                facts.push(fact.clone());
            }
        }
        facts
    }

    /// Each run's warnings under its value. One that all of them have is given once.
    pub fn warnings(&self) -> Vec<Text> {
        let all: Vec<_> = self.points.iter().map(RunResults::warnings).collect();
        let is_shared = |warning: &&Text| all.iter().all(|warnings| warnings.contains(warning));
        let mut warnings: Vec<Text> = all[0].iter().filter(is_shared).cloned().collect();
        for (at, own) in all.iter().enumerate() {
            let labelled =
                |warning: &Text| Text::each(|lang| format!("{}: {}", self.varied(lang).label(at), warning.get(lang)));
            warnings.extend(own.iter().filter(|warning| !is_shared(warning)).map(labelled));
        }
        let (played, values) = (self.points.len(), self.vary.values.len());
        let [name, nombre] = [Lang::En, Lang::Es].map(|lang| self.varied(lang).name());
        if self.was_interrupted() {
            warnings.push(msg!(
                "Interrupted at value {played} of {values}.",
                "Interrumpido en el valor {played} de {values}."
            ));
        } else if played > 1 && self.points.iter().all(|it| it.main.totals.sums == self.points[0].main.totals.sums) {
            warnings.push(msg!(
                "Every value gave the same results: {name} never mattered in these games. If it belongs to a role, put that in every deal with --include.",
                "Todos los valores dieron lo mismo: {nombre} nunca importó en estas partidas. Si es de un rol, con --include sale en todos los repartos."
            ));
        }
        warnings
    }
}

/// What was set alike in all the recipes, as `KEY=VALUE`.
pub(super) fn shared_changes<'a>(recipes: impl Iterator<Item = &'a Recipe>) -> Vec<String> {
    let keep_shared =
        |shared: Vec<String>, own: Vec<String>| shared.into_iter().filter(|it| own.contains(it)).collect();
    recipes.map(Recipe::changes).reduce(keep_shared).unwrap_or_default()
}
