//! `expect`.

use super::journal::{write_attribute, write_value};
use super::runner::{describe_phase, is_in_phase, read_attribute};
use super::syntax::Cursor;
use super::verbs::Expectation;
use super::{EXPECTATIONS, Reply, Respeller, Runner, Session, Tone, Verb, look};
use engine::game::{Game, with_names};
use engine::world::{Attribute, Eye, NoneWord, parse_value};
use pack::state::{Event, LogEntry, SeatId, SeatSet, Value};
use pack::{Category, Error, ErrorKind, Id, Labelled, Lang, Result, Text, join, msg, spelling};

/// What was found instead, or nothing if the expectation holds.
type Mismatch = Option<Text>;

impl Session {
    pub(super) fn expect(&self, words: &mut Cursor, reply: &mut Reply) -> Result<()> {
        let written = words.clone().verbatim();
        let mut ahead = words.clone();
        let first = ahead.required(Verb::Expect)?;
        let verdict = match Expectation::find(&first) {
            Some(expectation) => self.judge(expectation, &mut ahead)?,
            None if !first.is_game() && find_seat(self.game()?, &first.text).is_err() => {
                let known = EXPECTATIONS.iter().flat_map(|usage| [usage.word(Lang::En), usage.word(Lang::Es)]);
                let near = spelling::nearest(&first.text, known).map(|near| spelling::hint(&first.text, [near]));
                let missing = msg!(
                    "`{}` is neither a player nor something to expect.",
                    "`{}` no es ni un jugador ni algo que comprobar.",
                    first.text
                );
                return Err(near.map_or_else(
                    || find_seat(self.game()?, &first.text).map(|_| Verb::Expect.misused()),
                    |near| Ok(Error::input(missing.then(near))),
                )?);
            }
            None => self.judge_property(words).map_err(|error| {
                // Suggest `expect dead Ana` for `expect Ana dead` or `expect Ana is dead`.
                let last = ahead.words().ok().and_then(|mut rest| rest.pop());
                match last
                    .filter(|last| matches!(Expectation::find(last), Some(Expectation::Dead | Expectation::Alive)))
                {
                    Some(last) => error.then(msg!(
                        "Did you mean `expect {} {}`?",
                        "¿Quisiste decir `comprobar {} {}`?",
                        last.text,
                        super::quote(&first.text)
                    )),
                    None => error,
                }
            })?,
        };
        match verdict {
            None => reply.say(Tone::Faint, self.lang.pick("ok", "correcto")),
            Some(found) => {
                let [en, es] = [Lang::En, Lang::Es].map(|lang| found.get(lang));
                return Err(Error::new(
                    ErrorKind::Expectation,
                    msg!("expected `{written}`, but {en}.", "se esperaba `{written}`, pero {es}."),
                ));
            }
        }
        Ok(())
    }

    fn judge(&self, expectation: Expectation, words: &mut Cursor) -> Result<Mismatch> {
        if expectation == Expectation::Refused {
            return match Runner::new(&self.packs, &self.stage, Some(&self.bots), None).run(words.verbatim()) {
                Ok(()) => Ok(Some(msg!("the command was accepted", "la orden se aceptó"))),
                Err(error) if error.kind() == ErrorKind::Refused => Ok(None),
                Err(error) => Err(error),
            };
        }
        let game = self.game()?;
        let state = game.state();
        let names = |seats: SeatSet, lang: Lang| match seats.is_empty() {
            true => lang.pick("none", "nadie").to_owned(),
            false => join(seats.iter().map(|seat| Respeller::of(game, lang).seat(&state.seat(seat).name))),
        };
        let standing = with_names(|lang| {
            let now = describe_phase(game.content(), game.phase().id(), Some(state.round), lang);
            match game.winners().map(|winners| names(winners, lang)) {
                Some(winners) => {
                    msg!(
                        "the game ended in {now}, won by: {winners}",
                        "la partida terminó en {now}, y ganaron: {winners}"
                    )
                }
                None => msg!("the game is in {now}", "la partida está en {now}"),
            }
        });
        let dead = state.present - state.living;
        let the_dead = with_names(|lang| msg!("the dead are: {}", "los muertos son: {}", names(dead, lang)));
        let (holds, found) = match expectation {
            Expectation::Dead => (read_seats(game, words)? & state.present == dead, the_dead),
            Expectation::Alive => ((read_seats(game, words)? - state.living).is_empty(), the_dead),
            Expectation::Playing => (!game.is_over(), standing),
            Expectation::Winners => (game.winners() == Some(read_seats(game, words)?), standing),
            Expectation::Phase => {
                let phase = game.content().phases.find(Category::Phase, &words.required(Verb::Expect)?.text)?;
                (is_in_phase(game, phase, words.number(Verb::Expect)?), standing)
            }
            Expectation::Told | Expectation::Untold => {
                let (was_told, found) = self.was_told(game, words)?;
                (was_told == (expectation == Expectation::Told), found)
            }
            Expectation::That | Expectation::Refused => {
                let (value, after) = self.evaluate(&words.rhai())?;
                (value == Value::Bool(true), msg!("it is {}", "vale {}", look::as_rhai(&after, &value)))
            }
        };
        words.finish(Verb::Expect)?;
        Ok((!holds).then_some(found))
    }

    fn judge_property(&self, words: &mut Cursor) -> Result<Mismatch> {
        let game = self.game()?;
        let (seat, attribute) = read_attribute(game, words, Verb::Expect, |name| find_seat(game, name))?;
        if words.is_at_end() {
            return Err(Verb::Expect.misused());
        }
        if let (Attribute::Role, Some(seat)) = (&attribute, seat) {
            // A role holds with any further modifiers.
            let (content, role) = (game.content(), game.state().seat(seat).role);
            let ((base, modifiers), found) = (content.parse_role(&words.value()?)?, content.roles[role].id());
            let name = content.roles[role].name(Lang::Es);
            return Ok(
                (!content.is_kind_of(role, base, &modifiers)).then(|| msg!("role is {found}", "su rol es {name}"))
            );
        }
        let wanted =
            parse_value(&words.value()?, &attribute.ty(game.content()), game.content(), &|name| find_seat(game, name))?;
        let found = game.sight(Eye::All).attribute(&attribute, seat);
        let mismatch = |lang: Lang| {
            let respeller = Respeller::of(game, lang);
            let name = respeller.attribute(&write_attribute(game.content(), &attribute));
            let shown = match found {
                Value::Nothing => lang.pick("none", "nada").into(),
                _ => respeller.value(&write_value(game.state(), &found), &attribute.ty(game.content())),
            };
            msg!("{name} is {shown}", "{name} vale {shown}")
        };
        Ok((found != wanted).then(|| with_names(mismatch)))
    }

    /// The events from the latest command that changed the game.
    pub(super) fn latest_events<'a>(&self, game: &'a Game) -> Vec<&'a Event> {
        let entries = game.state().log.since(self.entries().last().map_or(0, |entry| entry.mark)).into_iter();
        entries.filter_map(|entry| if let LogEntry::Event(event) = entry { Some(event) } else { None }).collect()
    }

    fn was_told(&self, game: &Game, words: &mut Cursor) -> Result<(bool, Text)> {
        let seat = find_seat(game, &words.required(Verb::Expect)?.text)?;
        let id = game.content().catalog.find(Category::Event, &words.required(Verb::Expect)?.text)?;
        let mut wanted: Vec<(Id, String)> = Vec::new();
        while let Some(word) = words.phrase()? {
            let text = word.text;
            let (field, value) = text.split_once('=').ok_or_else(|| {
                Error::input(msg!("expected FIELD=VALUE, found `{text}`.", "se esperaba CAMPO=VALOR, no `{text}`."))
            })?;
            let field = spelling::fold(field);
            if !game.rules().knows_field(&field) {
                return Err(Error::input(msg!(
                    "no event has a field `{field}`.",
                    "ningún suceso tiene el campo `{field}`."
                )));
            }
            wanted.push((field.into(), value.to_owned()));
        }
        let heard: Vec<_> =
            self.latest_events(game).into_iter().filter(|event| event.audience.includes(seat)).collect();
        let mut was_told = false;
        for event in heard.iter().filter(|event| event.id == id) {
            let fits = wanted
                .iter()
                .map(|(field, typed)| event.fields.get(*field).map_or(Ok(false), |value| matches(game, value, typed)));
            was_told |= fits.collect::<Result<Vec<_>>>()?.into_iter().all(|fits| fits);
        }
        let name = &game.state().seat(seat).name;
        let describe = |event: &Event, lang: Lang| match (write_event(game, event, |_| true), lang.is_spanish()) {
            (typed, true) => format!("«{}» (`{typed}`)", game.words(lang).event(event.id, &event.fields)),
            (typed, false) => typed,
        };
        let found = if heard.is_empty() {
            msg!("{name} was told nothing", "a {name} no se le dijo nada")
        } else {
            with_names(|lang| {
                let events = heard.iter().map(|event| describe(event, lang)).collect::<Vec<_>>().join("; ");
                msg!("{name} was told: {events}", "a {name} se le dijo: {events}")
            })
        };
        Ok((was_told, found))
    }
}

/// `checked target=Ana bad=true`, with the fields whose values pass `keep`.
pub(super) fn write_event(game: &Game, event: &Event, keep: impl Fn(&Value) -> bool) -> String {
    let fields = event
        .fields
        .0
        .iter()
        .filter(|(_, value)| keep(value))
        .map(|(field, value)| format!(" {field}={}", write_value(game.state(), value)));
    format!("{}{}", event.id, fields.collect::<String>())
}

/// A seat, even one that has been removed from the table.
fn find_seat(game: &Game, typed: &str) -> Result<SeatId> {
    let removed = || game.state().seats.iter().position(|seat| seat.name == typed).map(SeatId::new);
    game.sight(Eye::All).find_seat(typed).or_else(|error| removed().ok_or(error))
}

fn read_seats(game: &Game, words: &mut Cursor) -> Result<SeatSet> {
    match &words.words()?[..] {
        [] => {
            Err(Error::input(msg!("name the players, or write `none`.", "nombra a los jugadores o escribe `nadie`.")))
        }
        [only] if only.is_none() => Ok(SeatSet::EMPTY),
        [only] if !only.quoted && means_none(&only.text, || find_seat(game, &only.text).is_ok()) => Ok(SeatSet::EMPTY),
        [only] if only.is_all() => Ok(game.state().present),
        names => names.iter().map(|name| find_seat(game, &name.text)).collect(),
    }
}

/// Whether a word means "none". `is_a_name` says whether a player or an entry has the word as its name.
fn means_none(typed: &str, is_a_name: impl FnOnce() -> bool) -> bool {
    NoneWord::find(typed).is_some_and(|word| word == NoneWord::Firm || !is_a_name())
}

/// Whether a field's value is what someone typed. Lists match in any order.
fn matches(game: &Game, value: &Value, typed: &str) -> Result<bool> {
    let folded = spelling::fold(typed);
    let is_none = folded.is_empty()
        || means_none(typed, || find_seat(game, typed).is_ok() || game.content().catalog.has_any_called(&folded));
    Ok(match value {
        Value::Nothing => is_none,
        Value::Bool(_) => game.sight(Eye::All).parse(typed, &pack::Type::Bool)? == *value,
        Value::Int(_) => game.sight(Eye::All).parse(typed, &pack::Type::ANY_INT)? == *value,
        Value::Seat(seat) => find_seat(game, typed)
            .map(|found| found == *seat)
            .or_else(|error| if is_none { Ok(false) } else { Err(error) })?,
        Value::Text(text) => game.content().catalog.is_called(text, &folded),
        Value::Seats(_) | Value::List(_) => {
            let mut left = value.items();
            if is_none && left.is_empty() {
                return Ok(true);
            }
            for item in typed.split(',').map(str::trim).filter(|item| !item.is_empty()) {
                let fits = left.iter().map(|value| matches(game, value, item)).collect::<Result<Vec<_>>>()?;
                let Some(at) = fits.iter().position(|fits| *fits) else { return Ok(false) };
                left.remove(at);
            }
            left.is_empty()
        }
        Value::Map(_) | Value::Tally(_) | Value::Record(_) => {
            spelling::fold(&game.words(Lang::En).value(value, None)) == folded
        }
    })
}
