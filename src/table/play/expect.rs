//! `expect`.

use super::journal::write_value;
use super::runner::{describe_phase, is_in_phase, read_attribute};
use super::syntax::Cursor;
use super::verbs::Expectation;
use super::{EXPECTATIONS, Reply, Respeller, Runner, Session, Tone, Verb, Word, look};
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
            None if !first.is_game()
                && let Err(error) = find_seat(self.game()?, &first.text) =>
            {
                let known = EXPECTATIONS.iter().flat_map(|usage| Lang::OWN.map(|lang| usage.word(lang)));
                let near = spelling::nearest(&first.text, known).ok_or(error)?;
                let missing = msg!(
                    "`{}` is neither a player nor something to expect.",
                    "`{}` no es ni un jugador ni algo que comprobar.",
                    first.text
                );
                return Err(Error::input(missing.then(spelling::suggest(near))));
            }
            None => self.judge_property(words).map_err(|error| with_word_order_hint(error, &first, ahead))?,
        };
        if let Some(found) = verdict {
            let text =
                msg!("expected `{written}`, but {found}.", "se esperaba `{written}`, pero {found}.", found = found);
            return Err(Error::new(ErrorKind::Expectation, text));
        }
        reply.say(Tone::Faint, self.lang.pick("ok", "correcto"));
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
            let (name, value) = Respeller::of(game, lang).holding(&attribute, &found);
            let shown = if found == Value::Nothing { lang.pick("none", "nada") } else { &value };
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
            let (field, value) = word.text.split_once('=').ok_or_else(|| word.not_a_field())?;
            let field = spelling::fold(field);
            if !game.rules().knows_field(&field) {
                let problem = msg!("no event has a field `{field}`.", "ningún suceso tiene el campo `{field}`.");
                return Err(Error::input(problem));
            }
            wanted.push((field.into(), value.to_owned()));
        }
        let heard: Vec<_> =
            self.latest_events(game).into_iter().filter(|event| event.audience.includes(seat)).collect();
        let mut was_told = false;
        for event in heard.iter().filter(|event| event.id == id) {
            let fits = |(field, typed): &(Id, String)| {
                event.fields.get(*field).map_or(Ok(false), |it| matches(game, it, typed))
            };
            was_told |= !wanted.iter().map(fits).collect::<Result<Vec<_>>>()?.contains(&false);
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
                let events = pack::join_by("; ", heard.iter().map(|event| describe(event, lang)));
                msg!("{name} was told: {events}", "a {name} se le dijo: {events}")
            })
        };
        Ok((was_told, found))
    }
}

/// Suggests `expect dead Ana` for `expect Ana dead` or `expect Ana is dead`.
fn with_word_order_hint(error: Error, who: &Word, mut rest: Cursor) -> Error {
    let is_a_state = |word: &Word| matches!(Expectation::find(word), Some(Expectation::Dead | Expectation::Alive));
    let Some(state) = rest.words().ok().and_then(|mut rest| rest.pop()).filter(is_a_state) else { return error };
    let (state, who) = (state.text, super::quote(&who.text));
    error.then(msg!("Did you mean `expect {state} {who}`?", "¿Quisiste decir `comprobar {state} {who}`?"))
}

/// `checked target=Ana bad=true`, with the fields whose values pass `keep`.
pub(super) fn write_event(game: &Game, event: &Event, keep: impl Fn(&Value) -> bool) -> String {
    let kept = event.fields.0.iter().filter(|(_, value)| keep(value));
    let fields = kept.map(|(field, value)| format!(" {field}={}", write_value(game.state(), value)));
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
        Value::Seat(_) if is_none && find_seat(game, typed).is_err() => false,
        Value::Seat(seat) => find_seat(game, typed)? == *seat,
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
