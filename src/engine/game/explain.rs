//! The log's notes as sentences, less those that only repeat another.

use super::{Explanation, Game, Term};
use pack::state::{Audience, Cause, CauseKind, Change, Note, SeatId, SeatSet, Str, Subject, Value};
use pack::{ArgKind, Category, Id, Lang, TARGET, Text, Type, join, msg};
use std::rc::Rc;

/// The field that holds an act's second target.
const SECOND: &str = "second";

/// The lower-case phrases of the host's that can begin a sentence, and are capitalised when they do.
const OPENINGS: [&str; 11] = [
    "se ",
    "queda ",
    "la tirada ",
    "la partida ",
    "la muerte de ",
    "la retirada de ",
    "la reacción de ",
    "el rol de ",
    "el nuevo rol de ",
    "el uso de ",
    "the game",
];

impl Game {
    /// Turns notes into explanations, in order. Repeats are dropped, and a run of identical acts becomes one.
    pub(crate) fn links(&self, notes: &[&Note], lang: Lang) -> Vec<Explanation> {
        let told: Vec<&Note> = (0..notes.len()).filter(|&at| !repeats(notes, at)).map(|at| notes[at]).collect();
        let link = |alike: &[&Note]| {
            let note = alike[0];
            let actors = alike.iter().filter_map(|note| note.change.act_run()?.by).collect();
            // An act with no function of its own, such as a vote, cites the script line that recorded an effect from
            // it.
            let taken_up = || {
                let act = note.change.act_run()?;
                let is_its = |effect: &Subject| (effect.by, effect.target) == (act.by, act.target);
                notes
                    .iter()
                    .find(|other| matches!(&other.change, Change::Recorded(effect) if is_its(effect)))?
                    .origin
                    .clone()
            };
            Explanation {
                step: note.step,
                text: self.sentence(note, actors, lang),
                origin: note.origin.clone().or_else(taken_up),
            }
        };
        let is_alike = |a: &&Note, b: &&Note| match (a.change.act_run(), b.change.act_run()) {
            (Some(a), Some(b)) => a.by != b.by && (a.kind, a.target, &a.fields) == (b.kind, b.target, &b.fields),
            _ => false,
        };
        told.chunk_by(is_alike).map(link).collect()
    }

    /// A note as a sentence. If the note is of an act, `actors` are all the seats that made that same choice.
    fn sentence(&self, note: &Note, actors: SeatSet, lang: Lang) -> String {
        let words = self.words(lang);
        let name = |seat: SeatId| words.seat(seat);
        let cause = note.cause.map(|cause| self.cause(cause, lang));
        let because = |text: Text| match &cause {
            Some(cause) => text.then(msg!("because of {cause}", "por {cause}")),
            None => text,
        };
        let text = match &note.change {
            Change::Ran(act) if act.is_act => {
                let (who, what) =
                    (words.seats(actors), self.action(act.kind, lang) + self.aim(act, true, lang).as_str());
                if self.content().actions.get(&act.kind).is_some_and(|action| action.is_ruling) {
                    msg!("The referee rules {what} for {who}", "El árbitro decide {what} para {who}")
                } else if actors.len() > 1 {
                    msg!("{who} use {what}", "{who} usan {what}")
                } else {
                    msg!("{who} uses {what}", "{who} usa {what}")
                }
            }
            Change::Ran(effect) => msg!("{} is resolved", "se resuelve {}", self.describe(effect, lang)),
            Change::Recorded(act) if act.is_act => {
                let (who, what) = (
                    words.seats(act.by.into_iter().collect()),
                    self.action(act.kind, lang) + self.aim(act, true, lang).as_str(),
                );
                because(msg!("{who} is made to use {what}", "{who} tiene que usar {what}"))
            }
            Change::Recorded(effect) => {
                let pending = {
                    let effect = self.owned(effect, lang) + self.aim(effect, true, lang).as_str();
                    msg!("{effect} is pending", "queda pendiente {effect}")
                };
                if note.cause.is_some_and(|cause| Some(cause.seat) == effect.by) { pending } else { because(pending) }
            }
            Change::Cancelled(subject) => match (&cause, self.describe(subject, lang)) {
                (Some(cause), subject) => msg!("{cause} cancels {subject}", "{cause} anula {subject}"),
                (None, subject) => msg!("{subject} is cancelled", "se anula {subject}"),
            },
            Change::Altered(subject, field, value) if *field == TARGET => {
                let (what, to) = (self.owned(subject, lang), words.value(value, None));
                let from = words.value(&subject.target.into(), None);
                match &cause {
                    Some(cause) => {
                        msg!("{cause} redirects {what} from {from} to {to}", "{cause} desvía {what}: de {from} a {to}")
                    }
                    None => msg!("{what} is redirected from {from} to {to}", "se desvía {what}: de {from} a {to}"),
                }
            }
            Change::Altered(subject, field, value) => {
                let (subject, value) = (self.describe(subject, lang), self.loose(value, lang));
                let field = Term::Field.name(self.content(), field, lang);
                because(msg!("{subject} now has `{field}` {value}", "{subject} pasa a tener `{field}` {value}"))
            }
            Change::Set(seat, property, value) => because(self.written(*seat, *property, value, lang)),
            Change::Killed(seat) => because(msg!("{} dies", "{} muere", name(*seat))),
            Change::Revived(seat) => because(msg!("{} lives again", "{} vuelve a la vida", name(*seat))),
            Change::Became(seat, role) => {
                because(msg!("{} becomes {}", "{} pasa a ser {}", name(*seat), words.name(Category::Role, role)))
            }
            Change::Joined(seat, side) => because(msg!(
                "{} changes side to {}",
                "{} se pasa al bando {}",
                name(*seat),
                words.name(Category::Side, side)
            )),
            Change::Granted(seat, action) => {
                because(msg!("{} gains {}", "{} recibe {}", name(*seat), self.action(*action, lang)))
            }
            Change::Revoked(seat, action) => {
                because(msg!("{} loses {}", "{} pierde {}", name(*seat), self.action(*action, lang)))
            }
            Change::Learnt(seat, about) => {
                because(msg!("{} learns about {}", "{} averigua algo sobre {}", name(*seat), words.seats(*about)))
            }
            Change::Drew(label, value) => {
                // The label is what `rig` takes.
                let name = Term::Draw.find_name(self.content(), label, lang).filter(|_| lang.is_spanish());
                let draw = name.map_or_else(|| format!("`{label}`"), |name| format!("`{name}` ({label})"));
                msg!("The draw {draw} gives {}", "la tirada {draw} da {}", self.loose(value, lang))
            }
            Change::Told(event) => {
                let said = words.event(event.id, &event.fields);
                let told = match event.audience {
                    Audience::Everyone => msg!("Everyone hears: {said}", "Todos oyen: {said}"),
                    Audience::Only(seats) => {
                        let (who, are) = (words.seats(seats), if seats.len() > 1 { "are" } else { "is" });
                        msg!("{who} {are} told: {said}", "Aviso para {who}: {said}")
                    }
                };
                return told.get(lang).to_owned();
            }
        };
        let text = text.get(lang);
        // Only the host's own words are capitalised, never a player's name.
        let opening = OPENINGS.into_iter().find(|word| text.starts_with(word));
        opening.map_or_else(|| format!("{text}."), |_| format!("{}{}.", text[..1].to_uppercase(), &text[1..]))
    }

    /// "Beto's `kill`", "Ana's death".
    fn cause(&self, Cause { seat, kind }: Cause, lang: Lang) -> String {
        let name = self.words(lang).seat(seat);
        let role = || msg!("{name}'s role", "el rol de {name}");
        let text = match kind {
            CauseKind::Record(kind) => return self.of(Some(seat), self.effect(kind, lang), lang),
            CauseKind::Passive => role(),
            CauseKind::Reaction(reaction) => match reaction.as_str() {
                // What a seat does as the game begins follows from nothing but its role.
                "start" => role(),
                "death" => msg!("{name}'s death", "la muerte de {name}"),
                "new-role" => msg!("{name}'s new role", "el nuevo rol de {name}"),
                "leave" => msg!("{name}'s leaving", "la retirada de {name}"),
                "put" => msg!("`put` on {name}", "el uso de `poner` sobre {name}"),
                other => {
                    let reaction = Term::Reaction.name(self.content(), other, lang);
                    msg!("{name}'s reaction to `{reaction}`", "la reacción de {name} a `{reaction}`")
                }
            },
        };
        text.get(lang).to_owned()
    }

    fn written(&self, seat: Option<SeatId>, property: Id, value: &Value, lang: Lang) -> Text {
        let words = self.words(lang);
        let who = seat.map_or(lang.pick("the game", "la partida").to_owned(), |seat| words.seat(seat));
        let ty = self.content().properties.get(&property).map(|property| &property.ty);
        let shown = match ty {
            None | Some(Type::Text | Type::Table) => self.loose(value, lang),
            Some(ty) => words.typed(value, ty),
        };
        let label = self.content().catalog.get(Category::Property, &property).filter(|_| lang.is_spanish());
        let property = label.map_or(property.as_str(), |label| label.name(lang));
        match value {
            Value::Bool(true) => msg!("{who} is marked `{property}`", "{who} recibe la marca `{property}`"),
            Value::Bool(false) => msg!("{who} loses the mark `{property}`", "{who} pierde la marca `{property}`"),
            _ if value.is_truthy() || value.as_int().is_some() => {
                msg!("{who}'s `{property}` becomes {shown}", "`{property}` de {who} pasa a ser {shown}")
            }
            _ => msg!("{who}'s `{property}` is cleared", "se borra `{property}` de {who}"),
        }
    }

    /// An action as it is typed.
    fn action(&self, id: Id, lang: Lang) -> String {
        format!("`{}`", self.content().actions.get(&id).map_or(id.to_string(), |action| super::verb(action, lang)))
    }

    /// An effect's kind. With no name of its own, it goes by the action that has its id.
    fn effect(&self, kind: Id, lang: Lang) -> String {
        let name = Term::Effect.find_name(self.content(), &kind, lang);
        name.map_or_else(|| self.action(kind, lang), |name| format!("`{name}`"))
    }

    /// A value of no declared type, in which a text may be the id of anything.
    fn loose(&self, value: &Value, lang: Lang) -> String {
        self.words(lang).value(&self.with_ids_named(value, lang), None)
    }

    fn with_ids_named(&self, value: &Value, lang: Lang) -> Value {
        let content = self.content();
        let name = |id: &str| {
            let event = content.events.get(id).filter(|_| lang.is_spanish());
            // An event is known by its sentence, unless that has blanks to fill.
            let sentence = event.map(|event| event.label.name(lang)).filter(|sentence| !sentence.contains('{'));
            let name = Term::Value.find_name(content, id, lang).map(str::to_owned);
            name.or(sentence.map(|sentence| format!("«{sentence}»"))).unwrap_or_else(|| id.to_owned())
        };
        match value {
            Value::Text(id) => Value::Text(name(id).into()),
            Value::List(items) => Value::List(items.iter().map(|item| self.with_ids_named(item, lang)).collect()),
            Value::Map(map) if lang.is_spanish() => {
                let entry = |(key, item): (&Str, &Value)| {
                    let key = Term::Field.find_name(content, key, lang).map_or_else(|| name(key), str::to_owned);
                    (format!("{key}:").into(), self.with_ids_named(item, lang))
                };
                Value::Map(Rc::new(map.iter().filter(|(_, item)| **item != Value::Nothing).map(entry).collect()))
            }
            Value::Record(id) => {
                self.state.records.get(*id).map_or(value.clone(), |record| {
                    Value::Text(self.effect(record.kind, lang).trim_matches('`').into())
                })
            }
            _ => value.clone(),
        }
    }

    /// "Beto's `kill`".
    fn owned(&self, subject: &Subject, lang: Lang) -> String {
        let kind = if subject.is_act { self.action(subject.kind, lang) } else { self.effect(subject.kind, lang) };
        self.of(subject.by, kind, lang)
    }

    fn of(&self, by: Option<SeatId>, kind: String, lang: Lang) -> String {
        match by.map(|seat| self.words(lang).seat(seat)) {
            Some(by) => lang.pick(format!("{by}'s {kind}"), format!("{kind} de {by}")),
            None => kind,
        }
    }

    /// An act's or effect's targets: " on Caro", or with `in_full` its fields too: " on Caro (power 1)".
    fn aim(&self, subject: &Subject, in_full: bool, lang: Lang) -> String {
        let words = self.words(lang);
        let second = subject.fields.get(SECOND.into()).and_then(Value::as_seat).filter(|_| subject.is_act);
        let targets: Vec<Value> = subject.target.into_iter().chain(second).map(Value::Seat).collect();
        let fields = subject.details().filter(|(field, _)| second.is_none() || *field != SECOND);
        let action = self.content().actions.get(&subject.kind).filter(|_| subject.is_act && lang.is_spanish());
        let fields = join(fields.map(|(field, value)| {
            let arg = action.and_then(|action| action.args.iter().find(|arg| arg.name == *field));
            let shown = match arg {
                Some(arg) if !matches!(arg.kind, ArgKind::Report) => words.value(value, super::category(arg)),
                _ => self.loose(value, lang),
            };
            match (value, Term::Field.name(self.content(), field, lang)) {
                (Value::Bool(_), name) => name.to_owned(),
                (_, name) => format!("{name}{} {shown}", lang.pick("", ":")),
            }
        }));
        let mut text = String::new();
        if !targets.is_empty() {
            text += &format!(" {} {}", lang.pick("on", "sobre"), words.value(&Value::List(targets.into()), None));
        }
        if fields.is_empty() || !in_full { text } else { format!("{text} ({fields})") }
    }

    /// "Beto's `kill` on Caro".
    fn describe(&self, subject: &Subject, lang: Lang) -> String {
        self.owned(subject, lang) + self.aim(subject, false, lang).as_str()
    }
}

/// Whether another of the notes already says what this one does.
fn repeats(notes: &[&Note], at: usize) -> bool {
    let later = || notes[at + 1..].iter().map(|note| &note.change);
    // An act that is cancelled and then forced as it was has not changed.
    let is_remade = |first: usize| match notes.get(first..first + 2).map(|pair| (&pair[0].change, &pair[1].change)) {
        Some((Change::Cancelled(old), Change::Recorded(new))) => old.is_act && old == new,
        _ => false,
    };
    match &notes[at].change {
        _ if is_remade(at) || at.checked_sub(1).is_some_and(is_remade) => true,
        Change::Recorded(effect) if !effect.is_act => {
            let is_its_act = |act: &Subject| act.by == effect.by && effect.target.is_some_and(|seat| act.names(seat));
            let only_restates = effect.details().next().is_none()
                && notes.iter().filter_map(|note| note.change.act_run()).any(is_its_act);
            // An effect that only carries an event to its target is left out, since the event's own note follows.
            let is_told = |change: &Change| {
                matches!(change, Change::Told(event) if effect.target.is_some_and(|seat| event.audience == Audience::Only(seat.into()))
                    && effect.details().any(|(_, value)| value.as_str() == Some(&event.id)))
            };
            only_restates || (effect.by.is_none() && later().any(is_told))
        }
        // Left out if the next note names this effect as its cause.
        Change::Ran(effect) if !effect.is_act => notes.get(at + 1).is_some_and(|next| {
            !matches!(next.change, Change::Recorded(_) | Change::Drew(..))
                && effect.by.is_some_and(|by| next.cause == Some(Cause::record(by, effect.kind)))
        }),
        _ => false,
    }
}
