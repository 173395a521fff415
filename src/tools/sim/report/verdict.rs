//! The answer in a sentence or two: who gains, by how much, and whether that is sure.

use super::figures::MeasureRow;
use super::wording::{Topic, percent, points};
use crate::sim::{Estimate, Measure, RunResults, stats::Z};
use pack::{Lang, Text, msg};

/// Whether a difference is more than chance.
pub fn sureness(difference: Estimate, topic: Topic) -> Text {
    let [low, high] = [difference.low, difference.high].map(|end| topic.change(end));
    match difference.excludes(0.0) {
        true => msg!(
            "The difference is sure: it lies between {low} and {high}.",
            "La diferencia es segura: está entre {low} y {high}."
        ),
        false => msg!(
            "The difference may be chance: it lies between {low} and {high}, and more games would narrow that.",
            "La diferencia puede ser azar: está entre {low} y {high}, y con más partidas se afinaría."
        ),
    }
}

impl RunResults {
    pub(crate) fn summary(&self, lang: Lang) -> Vec<Text> {
        let mut sides = self.rows(Topic::Sides, lang);
        sides.retain(|row| matches!(row.measure, Measure::Side(_)));
        if !self.main.content().evidence.is_deduction {
            // Sides that always win together, as heroes do with their party, are one.
            sides.dedup_by_key(|row| (row.main, row.baseline));
        }
        // Where nobody wins, as in a game of endurance, the pack's own figures are the result.
        let mut averages = self.rows(Topic::Averages, lang);
        averages.sort_by_key(|row| row.measure == Measure::Rounds);
        let sentences = match &self.baseline {
            Some(_) if self.differing == 0 && self.main.totals.games > self.main.totals.errors => {
                Some(vec![msg!("The change made no difference to any game.", "El cambio no afectó a ninguna partida.")])
            }
            Some(_) => gain(&sides).or_else(|| shift(&averages)),
            None => self.leaning(&sides).or_else(|| average(averages.first()?)),
        };
        sentences.unwrap_or_default()
    }

    /// `sides` has the most frequent winner first.
    fn leaning(&self, sides: &[MeasureRow]) -> Option<Vec<Text>> {
        let (first, best) = (&sides.first()?.name, sides.first()?.main?);
        let (rate, margin) = (percent(best.value), 100.0 * best.margin());
        let Some((second, next)) =
            sides.get(1).and_then(|row| Some((&row.name, row.main?.value))).filter(|it| it.1 > 0.0)
        else {
            return Some(vec![msg!(
                "{rate} of games go to {first}, give or take {margin:.1} points.",
                "El {rate} de las partidas son para {first}, con un margen de {margin:.1} puntos."
            )]);
        };
        let (lead, rival, games) = (best.value - next, percent(next), sides[0].sums.weight as f64);
        let people = self.main.recipe.bots.peoples_margin(self.main.content());
        let sureness = match people {
            _ if lead <= Z * ((best.value + next - lead * lead) / games).sqrt() => {
                msg!("That lead may be chance.", "Esa ventaja puede ser azar.")
            }
            // One side's gain is the other's loss, so the lead moves twice as far as a rate.
            Some(margin) if 100.0 * lead < 2.0 * f64::from(margin) => msg!(
                "That lead is sure among bots, but small enough for people to overturn.",
                "Entre bots esa ventaja es segura, pero tan corta que con personas podría invertirse."
            ),
            _ => msg!("That lead is sure.", "Esa ventaja es segura."),
        };
        let leaning = msg!(
            "The game leans toward {first}, with {rate} of the games to {rival} for {second}.",
            "El juego se inclina hacia {first}, con el {rate} de las partidas frente al {rival} de {second}."
        );
        Some(vec![leaning, sureness])
    }
}

/// The side that gains most surely, or if none gains, the one that loses most.
fn gain(sides: &[MeasureRow]) -> Option<Vec<Text>> {
    let changes = || sides.iter().filter_map(|row| Some((row, row.difference?)));
    let gainer = changes().filter(|(_, it)| it.value > 0.0).max_by(|a, b| a.1.low.total_cmp(&b.1.low));
    let loser = changes().min_by(|a, b| a.1.high.total_cmp(&b.1.high));
    let is_clearer = |(_, gain): &(_, Estimate)| gain.low > 0.0 || loser.is_none_or(|(_, loss)| loss.high >= 0.0);
    let (row, change) = gainer.filter(is_clearer).or(loser)?;
    let (side, size, [from, to]) =
        (&row.name, points(change.value), [row.baseline?, row.main?].map(|it| percent(it.value)));
    let sentence = match change.excludes(0.0) {
        false => msg!(
            "No side clearly gains. The nearest is {size} points for {side}, from {from} of games to {to}.",
            "Ningún bando gana claramente. Lo más parecido son {size} puntos para {side}: del {from} de las partidas al {to}."
        ),
        true if change.value > 0.0 => msg!(
            "The change helps {side}: {size} points, from {from} of games to {to}.",
            "El cambio favorece a {side}: {size} puntos, del {from} de las partidas al {to}."
        ),
        true => msg!(
            "The change hurts {side}: {size} points, from {from} of games to {to}.",
            "El cambio perjudica a {side}: {size} puntos, del {from} de las partidas al {to}."
        ),
    };
    Some(vec![sentence, sureness(change, Topic::Sides)])
}

/// The first figure that clearly moved, or else the first.
fn shift(averages: &[MeasureRow]) -> Option<Vec<Text>> {
    let row = averages.iter().find(|row| row.stands_out()).or(averages.first())?;
    let (name, from, to) = (&row.name, row.baseline?.value, row.main?.value);
    let moved = msg!(
        "{name}: the change takes the average from {from:.2} to {to:.2}.",
        "{name}: con el cambio, la media pasa de {from:.2} a {to:.2}."
    );
    Some(vec![moved, sureness(row.difference?, Topic::Averages)])
}

fn average(row: &MeasureRow) -> Option<Vec<Text>> {
    let (name, value, margin) = (&row.name, row.main?.value, row.main?.margin());
    Some(vec![msg!(
        "{name}: {value:.2} on average, give or take {margin:.2}.",
        "{name}: {value:.2} de media, con un margen de {margin:.2}."
    )])
}
