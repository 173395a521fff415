//! What a balance search found, as text and as JSON.

use super::text::{align, heading};
use super::{Measure, Section, grouped, json::figure, percent, title};
use crate::sim::balance::{BestLists, Candidate, Search};
use crate::sim::recipe_runner::ROUNDS;
use pack::{Content, Labelled, Lang, Text, join, msg};
use serde_json::{Map, Value, json};
use table::play::{Reply, Respeller, Tone};

pub struct BalanceReport<'a> {
    pub search: &'a Search,
    pub found: &'a BestLists,
    pub content: &'a Content,
    pub players: usize,
}

impl BalanceReport<'_> {
    pub fn text(&self, lang: Lang) -> Reply {
        let BalanceReport { search, found, players, .. } = *self;
        let side = self.content.sides.get(&search.side).map_or("", |side| side.name(lang));
        let (target, seed, games) = (percent(search.target), search.seed, grouped(found.games.into(), lang));
        let tried = grouped(found.tried as i128, lang);
        let lists = match found.is_exhaustive {
            true => msg!("all {tried}", "las {tried} posibles"),
            false => msg!("{tried}, a sample", "{tried}, una muestra"),
        };
        let facts = [
            (lang.pick("Table", "Mesa"), msg!("{players} seats", "{players} asientos")),
            (lang.pick("Target", "Objetivo"), msg!("{target} for {side}", "{target} para {side}")),
            ("Bots", search.recipe.bots.name(self.content, lang).into()),
            (lang.pick("Lists", "Listas"), lists),
            (lang.pick("Games", "Partidas"), msg!("{games}, seed {seed}", "{games}, semilla {seed}")),
        ];
        let mut reply = Reply::default();
        reply.say(Tone::Heading, title(&search.recipe, self.content, lang));
        let facts = facts.map(|(label, fact)| vec![label.to_owned(), fact.get(lang).to_owned()]);
        align(&facts, "<<").into_iter().for_each(|line| reply.say(Tone::Plain, line));

        let (each, fresh) = (grouped(search.confirming.into(), lang), search.confirming_seed());
        let nearest = match found.is_confirmed {
            true => msg!(
                "Nearest lists, each on {each} fresh games (seed {fresh})",
                "Las listas más cercanas, con {each} partidas nuevas cada una (semilla {fresh})"
            ),
            false => msg!("Nearest lists so far, not confirmed", "Las listas más cercanas hasta ahora, sin confirmar"),
        };
        heading(&mut reply, nearest.get(lang));
        found.best.iter().for_each(|candidate| self.describe(candidate, &mut reply, lang));
        if let Some(given) = &found.given {
            heading(&mut reply, lang.pick("The list it began from", "La lista de partida"));
            self.describe(given, &mut reply, lang);
        }
        reply.say(Tone::Plain, "");
        reply.say(Tone::Faint, super::caveat().get(lang));
        reply
    }

    fn describe(&self, candidate: &Candidate, reply: &mut Reply, lang: Lang) {
        // It is written as `--roles` takes it.
        let slots = Respeller::new(self.content, lang).slots(&candidate.slots);
        let Some(rate) = self.found.rate(candidate, Measure::Side(self.search.side)) else {
            return reply.say(Tone::Warning, format!("  {:>6}  {:14}{slots}", "-", ""));
        };
        let (value, interval) = (percent(rate.value), Section::Sides.interval(&rate));
        reply.say(Tone::Plain, format!("  {value:>6}  {interval:13} {slots}"));
        let sides = self.content.sides.iter().filter(|side| side.id() != self.search.side);
        let others = sides.map(|side| (Measure::Side(side.id()), side.name(lang))).chain([
            (Measure::Draws, lang.pick("no winner", "sin ganador")),
            (Measure::Unfinished, lang.pick("unfinished", "sin terminar")),
        ]);
        let others = others.filter_map(|(measure, name)| {
            let rate = self.found.rate(candidate, measure).filter(|rate| rate.value > 0.0)?;
            Some(format!("{name} {}", percent(rate.value)))
        });
        let rounds = candidate.totals.sums[ROUNDS].mean();
        let rounds = rounds.map(|mean| format!("{:.1} {}", mean.value, lang.pick("rounds", "rondas")));
        reply.say(Tone::Faint, format!("{:24}{}", "", join(others.chain(rounds))));
    }

    pub fn json(&self) -> Value {
        let BalanceReport { search, found, players, .. } = *self;
        let list = |candidate: &Candidate| {
            let rate = |measure| figure("rate", found.rate(candidate, measure));
            let sides = self.content.sides.iter().map(|side| (side.id().to_string(), rate(Measure::Side(side.id()))));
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
            "players": players,
            "set": search.recipe.changes(),
            "bots": search.recipe.bots.to_string(),
            "side": search.side.as_str(),
            "target": search.target,
            "seed": search.seed,
            "confirming-seed": search.confirming_seed(),
            "games": found.games,
            "errors": found.errors,
            "tried": found.tried,
            "exhaustive": found.is_exhaustive,
            "confirmed": found.is_confirmed,
            "lists": found.best.iter().map(list).collect::<Vec<_>>(),
            "given": found.given.as_ref().map(list),
        })
    }

    pub fn warnings(&self) -> Vec<Text> {
        let BalanceReport { search, found, .. } = *self;
        let (games, errors, mut warnings) = (found.games, found.errors, Vec::new());
        let misses = |candidate: &Candidate| {
            found.rate(candidate, Measure::Side(search.side)).is_none_or(|rate| rate.excludes(search.target))
        };
        if !found.is_confirmed {
            warnings.push(msg!("Interrupted after {games} games.", "Interrumpido tras {games} partidas."));
        } else if found.best.iter().all(misses) {
            warnings.push(msg!(
                "No list's interval holds the target. Try a wider --pool, more --changes or more --games.",
                "Ningún intervalo contiene el objetivo. Prueba con un --pool más amplio, más --changes o más --games."
            ));
        }
        if errors > 0 {
            warnings.push(msg!(
                "{errors} of {games} games failed, and are left out of the figures.",
                "Fallaron {errors} de {games} partidas, que no cuentan en las cifras."
            ));
        }
        warnings
    }
}
