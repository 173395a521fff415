//! `WHO: ACTION ARG...`

use super::Runner;
use crate::base::{Error, ErrorKind, Result, msg, spelling};
use crate::game::{Args, Game, Move};
use crate::pack::{ArgKind, Category, Labelled, Type};
use crate::play::syntax::Cursor;
use crate::play::word::Word;
use crate::state::{SeatId, Value};
use crate::world::Eye;

const PASS: [&str; 3] = ["pass", "pasar", "paso"];
const DONE: [&str; 3] = ["done", "listo", "lista"];

impl Runner<'_> {
    pub(super) fn choose(&mut self, who: &[Word], words: Cursor) -> Result<()> {
        let for_all = matches!(who, [only] if only.is_all());
        let first = self.moves.len();
        if for_all {
            self.choose_for_all(&words)?;
        } else {
            for seat in who.iter().map(|name| self.find_seat(&name.text)).collect::<Result<Vec<_>>>()? {
                self.apply(read_choice(self.stage.game()?, seat, words.clone())?)?;
            }
        }
        // Each move is `NAME: CHOICE`, with the same choice. A name that has a colon is quoted.
        let split = |line: &'_ str| -> (String, String) {
            let end = line
                .strip_prefix('"')
                .and_then(|name| name.find('"'))
                .map_or_else(|| line.find(':').unwrap_or(0), |end| end + 2);
            (line[..end].to_owned(), line[end..].to_owned())
        };
        let (names, choices): (Vec<_>, Vec<_>) = self.moves[first..].iter().map(|line| split(line)).unzip();
        self.line = choices
            .first()
            .map(|choice| format!("{}{choice}", if for_all { "all".to_owned() } else { names.join(",") }));
        Ok(())
    }

    fn choose_for_all(&mut self, words: &Cursor) -> Result<()> {
        let game = self.stage.game()?;
        game.require_playing()?;
        let (opening, seats, before) = (game.state().openings, game.state().present, self.moves.len());
        let mut refusals = Vec::new();
        for seat in seats {
            let choice = read_choice(self.stage.game()?, seat, words.clone());
            let has_action = choice.is_ok();
            match choice.and_then(|choice| self.apply(choice)) {
                Err(error) if error.kind() == ErrorKind::Refused => refusals.push((has_action, error)),
                result => result?,
            }
            if !self.stage.game()?.is_at(opening) {
                break;
            }
        }
        // If every seat was refused, prefer the refusal of a seat that has the action, which is the most specific.
        match refusals.into_iter().min_by_key(|(has_action, _)| !has_action).filter(|_| self.moves.len() == before) {
            Some((_, first)) => Err(Error::refused(
                msg!("nobody can do that. For example:", "nadie puede hacerlo. Por ejemplo:")
                    .then(first.text().clone()),
            )),
            None => Ok(()),
        }
    }
}

/// Parses a seat's move. The game checks later whether its arguments are legal.
fn read_choice(game: &Game, seat: SeatId, mut words: Cursor) -> Result<Move> {
    let content = game.content();
    let missing = || {
        Error::input(msg!(
            "an action is missing after the colon. `actions` lists them.",
            "falta la acción tras los dos puntos. `acciones` las lista."
        ))
    };
    let word = words.word()?.ok_or_else(missing)?;
    let own = || content.roles[game.state().seat(seat).role].actions.iter().map(|&action| &content.actions[action]);
    // Two roles may call different actions by one name, so the seat's own come first.
    let find = |typed: &str| {
        let folded = spelling::fold(typed);
        let found =
            own().find(|action| action.id() == folded).or_else(|| own().find(|action| action.label.is_called(&folded)));
        found.map_or_else(|| content.actions.find(Category::Action, typed).map(|action| &content.actions[action]), Ok)
    };
    // Only `pass` and `done` are reserved. A pack may use a Spanish one as an action's id, and then the action wins.
    if (word.is(&PASS) || word.is(&DONE)) && !own().any(|action| action.id() == spelling::fold(&word.text)) {
        let named = words.word()?.filter(|_| word.is(&PASS));
        let slot = |Word { text, .. }: Word| {
            own().find(|action| action.slot == text).map_or_else(|| find(&text), Ok).map(|action| action.slot)
        };
        return Ok(if word.is(&DONE) {
            Move::Done(seat)
        } else {
            Move::Pass { seat, slot: named.map(slot).transpose()? }
        });
    }
    let instead = |error: Error| game.open_instead(seat).map_or_else(|failure| failure, |open| error.then(open));
    let action = game.open_action(seat, find(&word.text).map_err(instead)?.id())?;
    let sight = game.sight(Eye::All);
    let mut args = Args::new();
    for arg in &content.actions[action].args {
        let value = match &arg.kind {
            ArgKind::Text { .. } => {
                Some(words.verbatim()).filter(|text| !text.is_empty()).map(|text| Ok(Value::Text(text.into())))
            }
            ArgKind::Report => super::reports::read_report(game, &mut words)?.map(Ok),
            ArgKind::Seat(_) => words.word()?.map(|word| sight.find_seat(&word.text).map(Value::Seat)),
            // A role's name may have spaces, and nothing follows it.
            ArgKind::Entry(category) if content.actions[action].testify.is_some() => {
                let typed = Some(words.value()?).filter(|typed| !typed.is_empty());
                typed.map(|typed| {
                    content.catalog.find(*category, &typed).map(Value::from).map_err(|error| game.refuse_claim(error))
                })
            }
            ArgKind::Entry(category) => {
                words.word()?.map(|word| content.catalog.find(*category, &word.text).map(Value::from))
            }
            ArgKind::OneOf(ids) => words.word()?.map(|word| {
                let known = sight.parse(&word.text, &Type::OneOf(ids.clone())).ok().filter(Value::is_truthy);
                Ok(known.unwrap_or(Value::Text(word.text.into())))
            }),
        };
        let Some(value) = value else { break };
        args.push(value?);
    }
    if words.is_at_end() { Ok(Move::Choose { seat, action, args }) } else { Err(game.wrong_count(action)) }
}
