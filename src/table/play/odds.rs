//! `odds [WHO] [SELECTOR]`.

use super::selectors::selector_words;
use super::syntax::Cursor;
use super::{Reply, Session, Tone};
use engine::deduction::odds::{self, Care};
use engine::game::Game;
use engine::world::Eye;
use pack::state::SeatId;
use pack::{Error, Result, Selector, msg, spelling};
use std::rc::Rc;

const BAR_COLUMNS: usize = 20;
const MOST_REASONS: usize = 2;

impl Session {
    pub(super) fn show_odds(&self, words: &mut Cursor, reply: &mut Reply) -> Result<()> {
        let (game, lang) = (self.game()?, self.lang);
        let (viewer, typed) = read_viewer(game, words)?;
        let named = (!typed.is_empty()).then(|| read_selector(game, &typed)).transpose()?;
        let selector = Rc::new(named.unwrap_or_else(|| game.content().evidence.threat.clone()));
        let (sight, names) = (game.sight(viewer.map_or(Eye::Public, Eye::Seat)), game.words(lang));
        let known = game.rules().odds(sight, Care::Full);
        let mut rows = Vec::new();
        for seat in game.state().present {
            let chance = odds::chance(&known, sight, seat, &selector).map_err(Error::input)?;
            let reasons = known.reasons(sight, seat).into_iter().take(MOST_REASONS);
            let why = match sight.role(seat) {
                Some(role) => game.content().roles[role].label.name(lang).to_owned(),
                None => pack::join_by("; ", reasons.map(|reason| names.reason(&reason))),
            };
            let is_alive = game.state().living.contains(seat);
            let name = format!("{}{}", names.seat(seat), if is_alive { "" } else { " †" });
            let bar = format!("{:·<BAR_COLUMNS$}", "█".repeat((chance as usize * BAR_COLUMNS + 50) / 100));
            rows.push((is_alive, chance, [name, format!("{chance:>3}%"), bar, why]));
        }
        rows.sort_by_key(|(is_alive, chance, _)| (!is_alive, -chance));
        let (text, in_words) = (&selector.text, selector_words(game.content(), &selector.text, lang));
        let what = match typed.is_empty() {
            true => msg!("Chance of being a threat (`{text}`)", "Probabilidad de ser una amenaza ({in_words})"),
            false => msg!("Chance of `{text}`", "Probabilidad de «{in_words}»"),
        };
        let who = viewer.map_or(lang.pick("the table", "la mesa").to_owned(), |seat| names.seat(seat));
        self.say(reply, Tone::Heading, &msg!("{}, as {who} sees it", "{}, según {who}", what.get(lang)));
        reply.table(rows.into_iter().map(|(is_alive, _, row)| (if is_alive { Tone::Plain } else { Tone::Faint }, row)));
        Ok(())
    }
}

/// The player that the line begins with, if any, and the rest of it.
fn read_viewer(game: &Game, words: &mut Cursor) -> Result<(Option<SeatId>, String)> {
    let phrases: Vec<_> = words.phrases()?.into_iter().map(|word| word.text).collect();
    let seat_in = |length: usize| game.sight(Eye::All).find_seat(&phrases[..length].join(" ")).ok();
    let named = (1..=phrases.len()).rev().find_map(|length| Some((seat_in(length)?, length)));
    Ok((named.map(|(seat, _)| seat), phrases[named.map_or(0, |(_, length)| length)..].join(" ")))
}

/// A word that is no selector may be a player's name, misspelt.
fn read_selector(game: &Game, typed: &str) -> Result<Selector> {
    Selector::typed(typed, game.content()).map_err(|problem| {
        let names = game.state().present.iter().map(|seat| game.state().seat(seat).name.as_str());
        let first = typed.split(' ').next().unwrap_or_default();
        let hint = spelling::nearest(first, names).map(spelling::suggest);
        let unknown =
            msg!("`{typed}` is neither a player nor a selector.", "`{typed}` no es ni un jugador ni un selector.");
        Error::input(unknown.then(hint.unwrap_or(problem)))
    })
}
