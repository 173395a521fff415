//! `record`: the game so far as a scenario that passes.

use super::expect::write_event;
use super::{Session, quote};
use engine::game::Game;
use engine::world::Eye;
use pack::state::{Audience, SeatSet, Value};
use pack::{Display, Labelled, Result, msg};

/// The first line of a recorded scenario, in English and in Spanish.
const HEADERS: [&str; 2] = [
    "# Recorded at the REPL. Say here what it shows, and keep the expectations that matter.\n",
    "# Grabado en la consola. Di aquí qué demuestra, y conserva las comprobaciones que importen.\n",
];

impl Session {
    /// The scenario's text. It is played afresh under the rules now loaded, so that it states what they do.
    pub fn scenario(&self) -> Result<String> {
        self.game()?;
        let sources = self.stage.rules()?.sources.clone();
        let mut fresh = Session::new(self.packs.clone(), self.lang);
        let mut text = String::from(self.lang.pick(HEADERS[0], HEADERS[1]));
        let mut checked: Option<Game> = None;
        for (at, entry) in self.entries().iter().enumerate() {
            let changed = msg!(
                "The rules have changed since this command ran.",
                "Las reglas han cambiado desde que se dio esa orden."
            );
            let replayed = super::Runner::replay(&self.packs, &fresh.stage, entry, &sources);
            fresh.advance(replayed.map_err(|error| error.at(&entry.line).then(changed))?);
            let is_plain = !entry.by_bots && at > 0 && !entry.line.starts_with("start") && entry.line != "auto";
            let lines = if is_plain { std::slice::from_ref(&entry.line) } else { &entry.moves };
            text.extend(lines.iter().map(|line| format!("{line}\n")));
            let Ok(game) = fresh.game() else { continue };
            let has_moved_on =
                checked.as_ref().is_none_or(|old| old.state().openings != game.state().openings || game.is_over());
            if has_moved_on || at + 1 == self.entries().len() {
                let mut expected = if is_plain || lines.len() == 1 { fresh.expect_events(game) } else { Vec::new() };
                expected.extend(expect_standing(game, checked.as_ref()));
                text.extend(expected.iter().map(|line| format!("expect {line}\n")));
                text.push('\n');
                checked = Some(game.clone());
            }
        }
        Ok(format!("{}\n", text.trim_end()))
    }

    /// One expectation for each secret that the latest command told.
    fn expect_events(&self, game: &Game) -> Vec<String> {
        fn is_simple(value: &Value) -> bool {
            match value {
                Value::Text(text) => text.chars().all(|c| c.is_alphanumeric() || c == '-'),
                Value::List(items) => items.iter().all(|item| {
                    let is_flat = !matches!(item, Value::List(_) | Value::Seats(_));
                    is_simple(item) && item.is_truthy() && is_flat && item.type_text() == items[0].type_text()
                }),
                Value::Map(_) | Value::Tally(_) | Value::Record(_) => false,
                _ => true,
            }
        }
        let mut lines = Vec::new();
        for event in self.latest_events(game) {
            if let Audience::Only(seats) = event.audience
                && let Some(seat) = seats.first()
                && game.content().events.get(&event.id).is_some_and(|text| !text.chat)
            {
                lines.push(format!(
                    "told {} {}",
                    quote(&game.state().seat(seat).name),
                    write_event(game, event, is_simple)
                ));
            }
        }
        lines.dedup();
        lines
    }
}

/// Expectations for where the game stands, and for what has changed since `before`.
fn expect_standing(game: &Game, before: Option<&Game>) -> Vec<String> {
    let (state, content) = (game.state(), game.content());
    let name = |seat| quote(&state.seat(seat).name);
    let names =
        |seats: SeatSet| if seats.is_empty() { "none".into() } else { pack::join_by(" ", seats.iter().map(name)) };
    let bars = || content.properties.enumerate().filter(|(_, it)| it.display == Display::Bar && !it.on_game);
    let mut lines = Vec::new();
    if let Some(before) = before {
        lines.push(format!("dead {}", names(state.present - state.living)));
        for seat in state.present & before.state().present {
            let [role, old_role] = [game, before].map(|game| {
                let (content, role) = (game.content(), game.state().seat(seat).role);
                content.modified_id(&content.plain_id(role), &content.roles[role].modifiers)
            });
            if role != old_role {
                lines.push(format!("{} role {role}", name(seat)));
            }
            for (ix, property) in bars() {
                let old = before.content().properties.position(&property.id());
                let old = old.map(|old| before.sight(Eye::All).number(old, seat));
                let number = game.sight(Eye::All).get(ix, seat).as_int().filter(|number| Some(*number) != old);
                lines.extend(number.map(|number| format!("{} {} {number}", name(seat), property.id())));
            }
        }
    }
    lines.push(game.winners().map_or_else(
        || format!("phase {} {}", game.phase().id(), state.round),
        |winners| format!("winners {}", names(winners)),
    ));
    lines
}
