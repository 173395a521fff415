//! What a search for a value found, as text and as JSON.

use super::solve::{Solution, Solver, TOLERANCE, Verdict};
use super::{Vary, json::value, run::shared_changes, text::say_table};
use crate::sim::report::text::{align, heading};
use crate::sim::report::{self, Section, caveat, describe_changes, grouped, json::figure, pack_name, percent};
use crate::sim::{Estimate, Recipe};
use pack::{Content, Labelled, Lang, Text, msg};
use serde_json::{Value, json};
use table::play::{Reply, Tone};

pub struct SolvedReport<'a> {
    pub solver: &'a Solver<'a>,
    pub solution: &'a Solution,
    pub content: &'a Content,
}

impl SolvedReport<'_> {
    pub fn text(&self, lang: Lang) -> Reply {
        let SolvedReport { solver, solution, .. } = *self;
        let side = self.content.sides.get(&solver.side).map_or("", |side| side.name(lang));
        let (target, seed, games) = (percent(solver.target), solver.seed, grouped(solution.spent.games.into(), lang));
        let vary = solver.vary.named(self.content, lang);
        let facts = [
            (lang.pick("Varied", "Varía"), vary.describe().into()),
            (lang.pick("Set", "Ajustes"), describe_changes(&self.changes(), self.content, lang).into()),
            (lang.pick("Target", "Objetivo"), msg!("{target} for {side}", "{target} para {side}")),
            ("Bots", self.recipe().bots.name(self.content, lang).into()),
            (lang.pick("Games", "Partidas"), msg!("{games}, seed {seed}", "{games}, semilla {seed}")),
        ];
        let facts = facts.iter().filter(|(_, fact)| !fact.is_empty());
        let facts: Vec<_> = facts.map(|(label, fact)| vec![label.to_string(), fact.get(lang).to_owned()]).collect();
        let mut reply = Reply::default();
        reply.say(Tone::Heading, pack_name(self.recipe(), self.content, lang));
        align(&facts, "<<").into_iter().for_each(|line| reply.say(Tone::Plain, line));

        heading(&mut reply, lang.pick("Values tried", "Valores probados"));
        let header = [lang.pick("value", "valor"), lang.pick("wins", "gana"), "", lang.pick("games", "partidas")];
        let mut rows = vec![header.map(str::to_owned).to_vec()];
        for (at, tally) in &solution.tried {
            let (value, rate, games) = (&vary.values[*at], tally.estimate(), grouped(tally.games.into(), lang));
            rows.push(vec![value.to_string(), percent(rate.value), Section::Sides.interval(&rate), games]);
        }
        say_table(&mut reply, &rows, ">><>");

        heading(&mut reply, self.verdict(&vary).get(lang));
        if let (Some(best), Some(run), Some(rate)) = (solution.best, &solution.confirmation, self.confirmed()) {
            let (label, seed, games) = (vary.label(best), run.seed, grouped(run.main.totals.games.into(), lang));
            let rate = format!("{} {}", percent(rate.value), Section::Sides.interval(&rate));
            let mut result = msg!(
                "{label} gives {side} {rate} on {games} fresh games (seed {seed}).",
                "{label} da a {side} un {rate} en {games} partidas nuevas (semilla {seed})."
            );
            if solution.verdict != Verdict::Met {
                result = msg!("Nearest:", "El más cercano:").then(result);
            }
            reply.say(Tone::Plain, format!("  {}", result.get(lang)));
        }
        self.advice(&vary).iter().for_each(|advice| reply.say(Tone::Plain, format!("  {}", advice.get(lang))));
        reply.say(Tone::Plain, "");
        reply.say(Tone::Faint, caveat().get(lang));
        reply
    }

    fn verdict(&self, vary: &Vary) -> Text {
        let best = self.solution.best.map(|best| vary.label(best)).unwrap_or_default();
        match self.solution.verdict {
            Verdict::Met => msg!("{best} meets the target", "{best} cumple el objetivo"),
            Verdict::Interrupted if best.is_empty() => msg!("No game was played", "No se jugó ninguna partida"),
            Verdict::Interrupted => {
                msg!("Nearest so far, not confirmed: {best}", "El más cercano hasta ahora, sin confirmar: {best}")
            }
            Verdict::Unsettled(..) | Verdict::Unsure => {
                msg!("No value was confirmed to meet the target", "No se confirmó ningún valor que cumpla el objetivo")
            }
            _ if self.solver.vary.is_range => {
                msg!("No value in the range meets the target", "Ningún valor del rango cumple el objetivo")
            }
            _ => msg!("No value in the list meets the target", "Ningún valor de la lista cumple el objetivo"),
        }
    }

    /// Where the target lies, if no value meets it.
    fn advice(&self, vary: &Vary) -> Option<Text> {
        let values = &vary.values;
        let rates = || self.solution.tried.iter().map(|(_, tally)| tally.rate());
        Some(match self.solution.verdict {
            Verdict::Met | Verdict::Interrupted => return None,
            Verdict::Beyond(0) => msg!(
                "The target lies beyond the low end, if anywhere: try values below {}.",
                "El objetivo queda, si acaso, más allá del extremo inferior: prueba valores menores que {}.",
                values[0]
            ),
            Verdict::Beyond(end) => msg!(
                "The target lies beyond the high end, if anywhere: try values above {}.",
                "El objetivo queda, si acaso, más allá del extremo superior: prueba valores mayores que {}.",
                values[end]
            ),
            Verdict::Between(first, last) => msg!(
                "The target lies between the neighbouring values {} and {}.",
                "El objetivo queda entre los valores contiguos {} y {}.",
                values[first],
                values[last]
            ),
            Verdict::Unsettled(first, last) => msg!(
                "The rate crosses the target between {} and {}. Try that range, or more --games.",
                "La tasa cruza el objetivo entre {} y {}. Prueba con ese rango, o con más --games.",
                values[first],
                values[last]
            ),
            Verdict::Unsure => msg!(
                "These games cannot rule every value out. Try more --games.",
                "Estas partidas no bastan para descartar todos los valores. Prueba con más --games."
            ),
            Verdict::Missed if rates().all(|rate| rate < self.solver.target) => msg!(
                "Every value tried gives less than the target. Try other values, or another key.",
                "Todos los valores probados dan menos que el objetivo. Prueba otros, u otra clave."
            ),
            Verdict::Missed if rates().all(|rate| rate > self.solver.target) => msg!(
                "Every value tried gives more than the target. Try other values, or another key.",
                "Todos los valores probados dan más que el objetivo. Prueba otros, u otra clave."
            ),
            Verdict::Missed => msg!("Try other values, or another key.", "Prueba otros valores, u otra clave."),
        })
    }

    pub fn json(&self) -> Value {
        let SolvedReport { solver, solution, .. } = *self;
        let value_at = |at: usize| value(&solver.vary.values[at]);
        let entry = |at: usize, rate: Option<Estimate>, games: u64| {
            let mut entry = figure("rate", rate);
            entry["value"] = value_at(at);
            entry["games"] = json!(games);
            entry
        };
        let best = solution.best.map(|at| {
            let games = solution.confirmation.as_ref().map_or(0, |run| run.main.totals.games);
            let mut best = entry(at, self.confirmed(), games);
            best["meets"] = json!(solution.verdict == Verdict::Met);
            best
        });
        let (verdict, between) = match solution.verdict {
            Verdict::Met => ("met", None),
            Verdict::Beyond(0) => ("below-range", None),
            Verdict::Beyond(_) => ("above-range", None),
            Verdict::Between(first, last) => ("between", Some([first, last])),
            Verdict::Unsettled(first, last) => ("unsettled", Some([first, last])),
            Verdict::Unsure => ("unsettled", None),
            Verdict::Missed => ("missed", None),
            Verdict::Interrupted => ("interrupted", None),
        };
        let tried = solution.tried.iter().map(|(at, tally)| entry(*at, Some(tally.estimate()), tally.games));
        json!({
            "pack": self.recipe().sources.id(),
            "vary": solver.vary.name(),
            "set": self.changes(),
            "bots": self.recipe().bots.to_string(),
            "side": solver.side.as_str(),
            "target": solver.target,
            "tolerance": TOLERANCE,
            "seed": solver.seed,
            "games": solution.spent.games,
            "errors": solution.spent.errors,
            "best": best,
            "verdict": verdict,
            "between": between.map(|ends| ends.map(value_at)),
            "confirmation": solution.confirmation.as_ref().map(report::json),
            "tried": tried.collect::<Vec<_>>(),
            "warnings": self.warnings().iter().map(|warning| warning.get(Lang::En)).collect::<Vec<_>>(),
        })
    }

    pub fn warnings(&self) -> Vec<Text> {
        let (spent, mut warnings) = (&self.solution.spent, Vec::new());
        let (games, errors, unfinished) = (spent.games, spent.errors, spent.unfinished);
        if self.solution.verdict == Verdict::Interrupted {
            warnings.push(msg!("Interrupted after {games} games.", "Interrumpido tras {games} partidas."));
        }
        if self.solution.crosses_again {
            warnings.push(msg!(
                "The rate crosses the target more than once. `sim --vary` shows the whole curve.",
                "La tasa cruza el objetivo más de una vez. `sim --vary` muestra la curva entera."
            ));
        }
        if errors > 0 {
            warnings.push(msg!(
                "{errors} of {games} games failed, and are left out of the figures.",
                "Fallaron {errors} de {games} partidas, que no cuentan en las cifras."
            ));
        }
        if unfinished > 0 {
            warnings.push(msg!(
                "{unfinished} of {games} games did not end, and count as not won.",
                "No terminaron {unfinished} de {games} partidas, que cuentan como no ganadas."
            ));
        }
        warnings
    }

    fn confirmed(&self) -> Option<Estimate> {
        self.solver.rate(self.solution.confirmation.as_ref()?)
    }

    fn recipe(&self) -> &Recipe {
        &self.solver.simulations[0].recipe
    }

    fn changes(&self) -> Vec<String> {
        shared_changes(self.solver.simulations.iter().map(|simulation| &simulation.recipe))
    }
}
