//! The report of a search for role lists.

use super::wording::{self, Topic, cells, grouped, percent};
use super::{Report, json::figure};
use crate::document::{Cell, Document, Section, Table};
use crate::sim::balance::{BestLists, Candidate};
use crate::sim::{FailedGames, Measure, recipe_runner::ROUNDS};
use pack::{Category, Labelled, Lang, Text, join, msg};
use serde_json::{Map, Value, json};
use table::play::{Respeller, Tone};

impl BestLists {
    /// Two rows for each list: its rate for the side, and how else its games went.
    fn table<'a>(&self, candidates: impl IntoIterator<Item = &'a Candidate>, lang: Lang) -> Table {
        let mut table = Table::new("><<");
        for candidate in candidates {
            let rate = self.rate(candidate, Measure::Side(self.search.side));
            // A fixed width lines up the report's two tables.
            let [value, interval] = Topic::Sides.figure(rate);
            let [value, interval] = cells([format!("{value:>6}"), format!("{interval:12}")]);
            // It is written as `--roles` takes it.
            let slots = Cell::Text(Respeller::new(&self.search.rules.content, lang).slots(&candidate.slots));
            table.row(if rate.is_some() { Tone::Plain } else { Tone::Warning }, [value, interval, slots]);
            if rate.is_some() {
                table.row(
                    Tone::Faint,
                    [String::new(), String::new(), self.other_endings(candidate, lang)].map(Cell::Aside),
                );
            }
        }
        table
    }

    fn other_endings(&self, candidate: &Candidate, lang: Lang) -> String {
        let sides = self.search.rules.content.sides.iter().filter(|side| side.id() != self.search.side);
        let others = sides.map(|side| (Measure::Side(side.id()), side.name(lang))).chain([
            (Measure::Draws, lang.pick("no winner", "sin ganador")),
            (Measure::Unfinished, lang.pick("unfinished", "sin terminar")),
        ]);
        let others = others.filter_map(|(measure, name)| {
            let rate = self.rate(candidate, measure).filter(|rate| rate.value > 0.0)?;
            Some(format!("{name} {}", percent(rate.value)))
        });
        let rounds = candidate.totals.sums[ROUNDS].mean();
        let rounds = rounds.map(|mean| format!("{:.1} {}", mean.value, lang.pick("rounds", "rondas")));
        join(others.chain(rounds))
    }
}

impl Report for BestLists {
    fn document(&self, lang: Lang) -> Document {
        let (search, content) = (&self.search, &self.search.rules.content);
        let (players, tried) = (search.recipe.table.names.len(), grouped(self.tried as u64, lang));
        let lists = match self.is_exhaustive {
            true => msg!("all {tried}", "las {tried} posibles"),
            false => msg!("{tried}, a sample", "{tried}, una muestra"),
        };
        let facts = vec![
            (lang.pick("Table", "Mesa"), msg!("{players} seats", "{players} asientos").get(lang).into()),
            wording::target_fact(search.target, search.side, content, lang),
            ("Bots", search.recipe.bots.name(content, lang)),
            (lang.pick("Lists", "Listas"), lists.get(lang).into()),
            wording::games_fact(self.games, search.seed, lang),
        ];
        let (each, fresh, s) =
            (grouped(search.confirming, lang), search.confirming_seed(), crate::plural(search.confirming));
        let nearest = match self.is_confirmed {
            true => msg!(
                "Nearest lists, each on {each} fresh game{s} (seed {fresh})",
                "Las listas más cercanas, con {each} partida{s} nueva{s} cada una (semilla {fresh})"
            ),
            false => msg!("Nearest lists so far, not confirmed", "Las listas más cercanas hasta ahora, sin confirmar"),
        };
        let side = content.catalog.name(Category::Side, &search.side, lang);
        let verdict = self.best.first().and_then(|best| {
            let (list, rate) = (Respeller::new(content, lang).slots(&best.slots), self.rate(best, Measure::Side(search.side))?);
            let (margin, rate) = (100.0 * rate.margin(), percent(rate.value));
            Some(msg!(
                "The nearest list is `{list}`: {rate} of games go to {side}, give or take {margin:.1} points.",
                "La lista más cercana es `{list}`: el {rate} de las partidas son para {side}, con un margen de {margin:.1} puntos."
            ))
        });
        let mut sections =
            vec![Section::verdict(verdict, lang), Section::new(nearest.get(lang), [self.table(&self.best, lang)])];
        if let Some(given) = &self.given {
            sections.push(Section::new(
                lang.pick("The list it began from", "La lista de partida"),
                [self.table([given], lang)],
            ));
        }
        let title = wording::title(&search.recipe, content, lang);
        Document { lang, title, facts, sections, notes: vec![wording::caveat(&search.recipe, content)] }
    }

    fn json(&self) -> Value {
        let search = &self.search;
        let list = |candidate: &Candidate| {
            let rate = |measure| figure("rate", self.rate(candidate, measure));
            let sides =
                search.rules.content.sides.iter().map(|side| (side.id().to_string(), rate(Measure::Side(side.id()))));
            let mut list = rate(Measure::Side(search.side));
            list["slots"] = json!(candidate.slots);
            list["games"] = json!(candidate.totals.games);
            list["sides"] = sides.collect::<Map<_, _>>().into();
            list["draws"] = rate(Measure::Draws);
            list["unfinished"] = rate(Measure::Unfinished);
            list["rounds"] = figure("mean", candidate.totals.sums[ROUNDS].mean());
            list
        };
        json!({
            "pack": search.recipe.sources.id(),
            "players": search.recipe.table.names.len(),
            "set": search.recipe.changes,
            "bots": search.recipe.bots.to_string(),
            "side": search.side.as_str(),
            "target": search.target,
            "seed": search.seed,
            "confirming-seed": search.confirming_seed(),
            "games": self.games,
            "errors": self.errors,
            "tried": self.tried,
            "exhaustive": self.is_exhaustive,
            "confirmed": self.is_confirmed,
            "lists": self.best.iter().map(list).collect::<Vec<_>>(),
            "given": self.given.as_ref().map(list),
        })
    }

    fn warnings(&self) -> Vec<Text> {
        let (search, mut warnings) = (&self.search, Vec::new());
        let misses = |candidate: &Candidate| {
            self.rate(candidate, Measure::Side(search.side)).is_none_or(|rate| rate.excludes(search.target))
        };
        if !self.is_confirmed {
            warnings.push(wording::interrupted(self.games));
        } else if self.best.iter().all(misses) {
            warnings.push(msg!(
                "No list's interval holds the target. Try a wider --pool, more --changes or more --games.",
                "Ningún intervalo contiene el objetivo. Prueba con un --pool más amplio, más --changes o más --games."
            ));
        }
        warnings.extend(wording::failed(self.errors, self.games, &Text::default()));
        warnings
    }

    fn failed(&self) -> Vec<FailedGames> {
        let Some((slots, failure)) = &self.failed else { return Vec::new() };
        vec![FailedGames {
            recipe: self.search.recipe.with_list(slots),
            failures: vec![failure.clone()],
            name: "failed",
        }]
    }
}
