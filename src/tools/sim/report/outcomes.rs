//! What came of each action, and which of those outcomes a change moved most.

use super::figures::MeasureRow;
use super::lessons::power_name;
use super::wording::Topic;
use crate::document::{Block, Cell, Section, Table};
use crate::sim::totals::outcomes::Outcome;
use crate::sim::{Estimate, Measure, RunResults};
use indexmap::IndexMap;
use pack::{Lang, msg};
use table::play::Tone;

/// How many outcomes a comparison names.
const MOST_NAMED: usize = 3;
/// How much being aimed at someone matters, beside a life saved or lost.
const AIM: f64 = 0.1;

/// How far a row's figure moved, if that is more than chance. An action that the base lacks began at nothing.
fn movement(row: &MeasureRow) -> Option<f64> {
    let is_clear = |it: &Estimate| it.excludes(0.0) && it.value != 0.0;
    row.difference.or(row.main.filter(|_| row.baseline.is_none())).filter(is_clear).map(|it| it.value)
}

impl RunResults {
    /// A row for each action, and a column for each outcome that any had.
    pub(super) fn outcomes_section(&self, lang: Lang) -> Option<Section> {
        let (mut actions, mut columns) = (IndexMap::<_, Vec<_>>::new(), Outcome::ALL.to_vec());
        for row in self.rows(Topic::Outcomes, lang) {
            if let Measure::Outcome { role, action, outcome } = row.measure {
                actions.entry((role, action)).or_default().push((outcome, row));
            }
        }
        columns.retain(|column| actions.values().flatten().any(|(outcome, _)| outcome == column));
        let header = [""].into_iter().chain(columns.iter().map(|it| it.name(lang)));
        let mut table = Table::new(format!("<{}", ">".repeat(columns.len()))).headed(header);
        let written = |row: &MeasureRow| {
            let [main, baseline] = [row.main, row.baseline].map(|it| Topic::Outcomes.figure(it)[0].clone());
            if self.baseline.is_some() { format!("{main} ({baseline})") } else { main }
        };
        for ((role, action), rows) in &actions {
            let cell =
                |column: &Outcome| rows.iter().find(|it| it.0 == *column).map_or(String::new(), |it| written(&it.1));
            let name = power_name(*role, *action, self.main.content(), lang);
            table.row(Tone::Plain, [name].into_iter().chain(columns.iter().map(cell)).map(Cell::Text));
        }
        let key = lang.pick(" (the base in parentheses)", " (la base entre paréntesis)");
        let title = Topic::Outcomes.title(lang).to_owned() + if self.baseline.is_some() { key } else { "" };
        (!actions.is_empty()).then(|| Section::new(title, [table]))
    }

    /// The few outcomes that changed most. In a game that has none, they are the choices that did.
    pub(crate) fn movers(&self, lang: Lang) -> Vec<(MeasureRow, f64)> {
        let mut rows = self.rows(Topic::Outcomes, lang);
        if rows.is_empty() {
            rows = self.rows(Topic::Actions, lang);
        }
        let size = |(row, by): &(MeasureRow, f64)| match row.measure {
            Measure::Outcome { outcome: Outcome::EnemiesHit | Outcome::FriendsHit, .. } => AIM * by.abs(),
            _ => by.abs(),
        };
        let moved =
            rows.into_iter().filter(|_| self.baseline.is_some()).filter_map(|row| movement(&row).map(|by| (row, by)));
        let mut movers = Vec::from_iter(moved);
        movers.sort_by(|a, b| size(b).total_cmp(&size(a)));
        movers.truncate(MOST_NAMED);
        movers
    }

    pub(super) fn why_section(&self, lang: Lang) -> Option<Section> {
        let sentence = |(row, _): (MeasureRow, f64)| {
            let (name, [from, to]) = (&row.name, [row.baseline, row.main].map(|it| it.map_or(0.0, |it| it.value)));
            msg!("{name}: {to:.2} a game, from {from:.2}.", "{name}: {to:.2} por partida, frente a {from:.2}.")
        };
        let mut sentences = Vec::from_iter(self.movers(lang).into_iter().map(sentence));
        sentences.first()?;
        sentences.extend((!self.is_kept || self.condition.is_some()).then(|| {
            msg!(
                "`--keep DIR`, with no --where, saves a game that shows each.",
                "`--keep CARPETA`, sin --where, guarda una partida que muestra cada cosa."
            )
        }));
        let blocks = sentences.iter().map(|it| Block::Sentence(it.get(lang).into()));
        Some(Section::new(lang.pick("What changed most", "Lo que más cambió"), blocks))
    }
}
