//! The report of a search for a value.

use super::solve::{Solution, Spent, TOLERANCE, Verdict};
use super::{Vary, shared_changes, tricks::Trick};
use crate::document::{Block, Cell, Document, Section, Table};
use crate::plural;
use crate::sim::report::json::figure;
use crate::sim::report::wording::{self, Topic, cells, grouped};
use crate::sim::{Estimate, FailedGames, Measure, Report};
use pack::{Lang, Text, msg};
use serde_json::{Value, json};
use table::play::Tone;

impl Report for Solution {
    fn document(&self, lang: Lang) -> Document {
        let (solver, content) = (&self.solver, &self.solver.rules.content);
        let vary = solver.vary.named(content, lang);
        let facts = vec![
            (lang.pick("Varied", "Varía"), vary.describe()),
            wording::set_fact(&self.changes(), content, lang),
            wording::target_fact(solver.target, solver.side, content, lang),
            ("Bots", solver.recipes[0].bots.name(content, lang)),
            wording::games_fact(self.spent.games, solver.seed, lang),
        ];
        let header = [lang.pick("value", "valor"), lang.pick("wins", "gana"), "", lang.pick("games", "partidas")];
        let mut tried = Table::new(">><>").headed(header);
        for (at, tally) in &self.tried {
            let [rate, interval] = cells(Topic::Sides.figure(Some(tally.estimate())));
            let (value, games) = (vary.values[*at].to_string(), grouped(tally.games, lang));
            tried.row(Tone::Plain, [Cell::Text(value), rate, interval, Cell::Aside(games)]);
        }
        let sentences = self.result(&vary, lang).into_iter().chain(self.advice(&vary));
        let sentences = sentences.chain(self.trick_used(lang)).map(|it| Block::Sentence(it.get(lang).into()));
        let verdict = self.result(&vary, lang).into_iter().take(1);
        let mut sections =
            vec![Section::verdict(verdict, lang), Section::new(lang.pick("Values tried", "Valores probados"), [tried])];
        sections.extend(self.races.iter().map(|race| race.section(&vary, content, lang)));
        sections.push(Section::new(self.headline(&vary).get(lang), sentences));
        let title = wording::pack_name(&solver.recipes[0], content, lang).into();
        Document { lang, title, facts, sections, notes: vec![wording::caveat(&solver.recipes[0], content)] }
    }

    fn json(&self) -> Value {
        let solver = &self.solver;
        let value_at = |at: usize| solver.vary.values[at].json();
        let entry = |at: usize, rate: Option<Estimate>, games: u64| {
            let mut entry = figure("rate", rate);
            entry["value"] = value_at(at);
            entry["games"] = json!(games);
            entry
        };
        let best = self.best.map(|at| {
            let games = self.confirmation.as_ref().map_or(0, |run| run.main.totals.games);
            let mut best = entry(at, self.confirmed(), games);
            best["meets"] = json!(self.verdict == Verdict::Met);
            best
        });
        let (verdict, between) = match self.verdict {
            Verdict::Met => ("met", None),
            Verdict::Beyond(0) => ("below-range", None),
            Verdict::Beyond(_) => ("above-range", None),
            Verdict::Between(first, last) => ("between", Some([first, last])),
            Verdict::Unsettled(first, last) => ("unsettled", Some([first, last])),
            Verdict::Unsure => ("unsettled", None),
            Verdict::Missed => ("missed", None),
            Verdict::Interrupted => ("interrupted", None),
        };
        let tried = self.tried.iter().map(|(at, tally)| entry(*at, Some(tally.estimate()), tally.games));
        json!({
            "pack": solver.recipes[0].sources.id(),
            "vary": solver.vary.name(),
            "set": self.changes(),
            "bots": solver.recipes[0].bots.to_string(),
            "side": solver.side.as_str(),
            "target": solver.target,
            "tolerance": TOLERANCE,
            "seed": solver.seed,
            "games": self.spent.games,
            "errors": self.spent.errors,
            "best": best,
            "verdict": verdict,
            "between": between.map(|ends| ends.map(value_at)),
            "confirmation": self.confirmation.as_ref().map(Report::json),
            "tried": tried.collect::<Vec<_>>(),
            "trick": self.trick.as_ref().map(Trick::to_string),
            "tricks": self.races.iter().map(|race| race.json(&solver.vary)).collect::<Vec<_>>(),
            "warnings": self.warnings().iter().map(|warning| warning.get(Lang::En)).collect::<Vec<_>>(),
        })
    }

    fn warnings(&self) -> Vec<Text> {
        let (all, mut warnings) = (&Text::default(), Vec::new());
        if self.verdict == Verdict::Interrupted {
            warnings.push(wording::interrupted(self.all_spent().map(|spent| spent.games).sum()));
        }
        if self.crosses_again {
            warnings.push(msg!(
                "The rate crosses the target more than once. `sim --vary` shows the whole curve.",
                "La tasa cruza el objetivo más de una vez. `sim --vary` muestra la curva entera."
            ));
        }
        warnings.extend(self.all_spent().filter_map(|spent| wording::failed(spent.errors, spent.games, all)));
        warnings.extend(wording::unfinished(self.spent.unfinished, self.spent.games, all));
        warnings
    }

    fn misses_target(&self) -> bool {
        self.verdict != Verdict::Met
    }

    fn failed(&self) -> Vec<FailedGames> {
        let first = self.all_spent().find_map(|spent| spent.failed.clone());
        first.map(|(recipe, failures)| FailedGames { recipe, failures, name: "failed" }).into_iter().collect()
    }
}

impl Solution {
    fn all_spent(&self) -> impl Iterator<Item = &Spent> {
        [&self.spent].into_iter().chain(self.races.iter().map(|race| &race.spent))
    }

    /// What was set in every game of the search, as `KEY=VALUE`.
    fn changes(&self) -> Vec<String> {
        self.trick.iter().map(Trick::to_string).chain(shared_changes(self.solver.recipes.iter())).collect()
    }

    fn trick_used(&self, lang: Lang) -> Option<Text> {
        let trick = self.trick.as_ref()?.named(&self.solver.rules.content, lang);
        Some(msg!(
            "That is against the best trick found. `--set {trick}` has bots play it.",
            "Es frente al mejor truco encontrado. Con `--set {trick}` lo juegan los bots."
        ))
    }

    fn confirmed(&self) -> Option<Estimate> {
        self.solver.rate(self.confirmation.as_ref()?)
    }

    /// What the best value gave on its fresh games.
    fn result(&self, vary: &Vary, lang: Lang) -> Option<Text> {
        let (label, run) = (vary.label(self.best?), self.confirmation.as_ref()?);
        let (side, rate) =
            (run.name(Measure::Side(self.solver.side), lang), Topic::Sides.figure(Some(self.confirmed()?)).join(" "));
        let (seed, games, s) = (run.seed, grouped(run.main.totals.games, lang), plural(run.main.totals.games));
        let result = msg!(
            "{label} gives {side} {rate} on {games} fresh game{s} (seed {seed}).",
            "{label} da a {side} un {rate} en {games} partida{s} nueva{s} (semilla {seed})."
        );
        Some(if self.verdict == Verdict::Met { result } else { msg!("Nearest:", "El más cercano:").then(result) })
    }

    fn headline(&self, vary: &Vary) -> Text {
        let best = self.best.map(|best| vary.label(best)).unwrap_or_default();
        match self.verdict {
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
        let rates = || self.tried.iter().map(|(_, tally)| tally.rate());
        Some(match self.verdict {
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
}
