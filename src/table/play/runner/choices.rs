//! `WHO: ACTION ARG...`

use super::Runner;
use crate::play::journal::{FALLBACK, REFEREE};
use crate::play::syntax::Cursor;
use crate::play::word::Word;
use engine::game::{Args, Game, Move, verb};
use engine::script::Options;
use engine::world::Eye;
use pack::state::{ActionIx, SeatId, Value};
use pack::{ArgKind, Category, Error, ErrorKind, Labelled, Lang, Result, Type, msg, naming, spelling};

const PASS: [&str; 3] = ["pass", "pasar", "paso"];
const DONE: [&str; 3] = ["done", "listo", "lista"];

impl Runner<'_> {
    pub(super) fn choose(&mut self, who: &[Word], words: Cursor) -> Result<()> {
        let for_all = matches!(who, [only] if only.is_all());
        let first = self.moves.len();
        if words.clone().word()?.is_some_and(|word| self.is_claim(&word.text)) {
            let mut role = words.clone();
            self.load_roles(&role.word().and_then(|_| role.value()).unwrap_or_default())?;
        }
        if let Some(ruling) = read_ruling(self.stage.game()?, who, words.clone())? {
            self.apply(ruling)?;
        } else if for_all {
            self.choose_for_all(&words)?;
        } else {
            for seat in who.iter().map(|name| self.find_seat(&name.text)).collect::<Result<Vec<_>>>()? {
                self.apply(read_choice(self.stage.game()?, seat, words.clone())?)?;
            }
        }
        let (names, choices): (Vec<_>, Vec<_>) = self.moves[first..].iter().map(|line| split_at_colon(line)).unzip();
        let who = if for_all { "all".to_owned() } else { names.join(",") };
        // Every move has the same choice.
        self.line = choices.first().map(|choice| who + *choice);
        Ok(())
    }

    fn is_claim(&self, typed: &str) -> bool {
        let actions = self.stage.rules().map(|rules| &rules.content.actions);
        actions.is_ok_and(|all| all.typed(typed).is_some_and(|it| all[it].testify.is_some() && !all[it].takes_report()))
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
                msg!("nobody can do that. For example:", "nadie puede hacerlo. Por ejemplo:").then(first.into()),
            )),
            None => Ok(()),
        }
    }
}

/// The two halves of `NAME: CHOICE`. A name that has a colon is quoted.
fn split_at_colon(line: &str) -> (&str, &str) {
    let quoted = line.strip_prefix('"').and_then(|name| name.find('"')).map(|end| end + 2);
    line.split_at(quoted.or(line.find(':')).unwrap_or(0))
}

/// The referee's move, if the line is the referee's and not that of a player with the same name.
fn read_ruling(game: &Game, who: &[Word], mut words: Cursor) -> Result<Option<Move>> {
    let ([who], actions) = (who, &game.content().actions) else { return Ok(None) };
    let Some(word) = words.word()?.filter(|_| who.is(&REFEREE)) else { return Ok(None) };
    let is_a_player = game.sight(Eye::All).find_seat(&who.text).is_ok();
    if word.is(&PASS) {
        let is_marked = words.word()?.is_some_and(|word| word.text == FALLBACK);
        return Ok((is_marked || !is_a_player).then_some(Move::Fallback));
    }
    if is_a_player && actions.typed(&word.text).is_none_or(|action| !actions[action].is_ruling) {
        return Ok(None);
    }
    let (named, (seat, action)) = (actions.find(Category::Action, &word.text)?, game.require_ruling()?);
    if named != action {
        let [en, es] = [Lang::En, Lang::Es].map(|lang| verb(&actions[action], lang));
        return Err(Error::refused(msg!(
            "the referee is asked for `{en}` now.",
            "al árbitro se le pide ahora `{es}`."
        )));
    }
    read_args(game, seat, action, words).map(Some)
}

/// Parses a seat's move. The game checks later whether its arguments are legal.
fn read_choice(game: &Game, seat: SeatId, mut words: Cursor) -> Result<Move> {
    let content = game.content();
    let Some(word) = words.word()? else {
        return Err(Error::input(msg!(
            "an action is missing after the colon. `actions` lists them.",
            "falta la acción tras los dos puntos. `acciones` las lista."
        )));
    };
    let own = || game.actions_of(seat).iter().map(|&action| &content.actions[action]);
    // Two roles may call different actions by one name, so the seat's own come first.
    let find = |typed: &str| {
        let found = naming::entries_called(typed, own()).first().copied();
        found.map_or_else(|| content.actions.find(Category::Action, typed).map(|action| &content.actions[action]), Ok)
    };
    // Only `pass` and `done` are reserved. A pack may use a Spanish one as an action's id, and then the action wins.
    if (word.is(&PASS) || word.is(&DONE)) && !own().any(|action| action.id() == spelling::fold(&word.text)) {
        let named = if word.is(&PASS) { words.word()? } else { None };
        words.require_end()?;
        let slot = |Word { text, .. }: Word| {
            own().find(|action| action.slot == text).map_or_else(|| find(&text), Ok).map(|action| action.slot)
        };
        let slot = named.map(slot).transpose()?;
        return Ok(if word.is(&DONE) { Move::Done(seat) } else { Move::Pass { seat, slot } });
    }
    let instead = |error: Error| game.open_instead(seat).map_or_else(|failure| failure, |open| error.then(open));
    let action = game.open_action(seat, find(&word.text).map_err(instead)?.id())?;
    read_args(game, seat, action, words)
}

fn read_args(game: &Game, seat: SeatId, action: ActionIx, mut words: Cursor) -> Result<Move> {
    let (content, sight, mut args) = (game.content(), game.sight(Eye::All), Args::new());
    let wanted = &content.actions[action].args;
    for arg in wanted {
        let value = match &arg.kind {
            ArgKind::Text { .. } => {
                // A text that is kept, such as a will, is erased by writing nothing.
                let erases = content.actions[action].presentation.keeps.is_some() && !arg.optional;
                Some(words.verbatim())
                    .filter(|text| erases || !text.is_empty())
                    .map(|text| Ok(Value::Text(text.into())))
            }
            ArgKind::Report => super::reports::read_report(game, seat, &mut words)?.map(Ok),
            ArgKind::Seat(_) => words.word()?.map(|word| sight.find_seat(&word.text).map(Value::Seat)),
            ArgKind::Team(..) => {
                // As the last argument it takes all the names, so that one too many is refused as such.
                let size = match game.options(seat, action, &args)? {
                    Some(Options::Team { size, .. }) if args.len() + 1 < wanted.len() => size,
                    _ => usize::MAX,
                };
                let names: Vec<Word> =
                    std::iter::from_fn(|| words.word().transpose()).take(size).collect::<Result<_>>()?;
                let team =
                    || names.iter().map(|name| sight.find_seat(&name.text)).collect::<Result<_>>().map(Value::Seats);
                (!names.is_empty()).then(team)
            }
            ArgKind::Number(_) => words.word()?.map(|word| sight.parse(&word.text, &Type::ANY_INT)),
            // A role's name may have spaces, and nothing follows it.
            ArgKind::Entry(_) if content.actions[action].testify.is_some() => {
                let typed = Some(words.value()?).filter(|typed| !typed.is_empty());
                typed.map(|typed| {
                    let role = content.find_role(&typed).map_err(|error| game.refuse_claim(error))?;
                    Ok(content.roles[role].id().into())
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
