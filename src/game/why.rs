//! The chain of acts and effects behind what last happened to a seat, and behind what failed to.

use super::Game;
use crate::base::{Id, Lang, Text, msg};
use crate::pack::Category;
use crate::state::{Audience, Cause, Change, LogEntry, Note, Origin, SeatId, SeatSet, Subject, Value};

/// One phase's notes.
struct Episode<'a> {
    phase: Id,
    round: i64,
    notes: Vec<&'a Note>,
}

/// One link of an explanation.
pub struct Link {
    pub step: Option<Id>,
    pub text: String,
    pub origin: Option<Origin>,
}

impl Change {
    fn subject(&self) -> Option<&Subject> {
        match self {
            Change::Ran(subject)
            | Change::Recorded(subject)
            | Change::Cancelled(subject)
            | Change::Altered(subject, ..) => Some(subject),
            _ => None,
        }
    }

    /// Whether it was done to a seat, or aimed at it.
    fn befalls(&self, seat: SeatId) -> bool {
        let names = |value: &Value| value.as_seat() == Some(seat);
        match self {
            Change::Set(who, ..) => *who == Some(seat),
            Change::Killed(who) | Change::Revived(who) | Change::Became(who, _) => *who == seat,
            Change::Told(event) => event.audience == Audience::Only(seat.into()),
            Change::Drew(_, value) => names(value),
            Change::Altered(_, _, value) if names(value) => true,
            _ => self.subject().is_some_and(|subject| {
                subject.target == Some(seat)
                    || (subject.is_act && subject.fields.0.iter().any(|(_, value)| names(value)))
            }),
        }
    }

    fn involves(&self, seat: SeatId) -> bool {
        self.befalls(seat) || self.subject().is_some_and(|subject| subject.by == Some(seat))
    }

    /// The seat whose act this cancelled, moved or forced.
    fn hinders(&self) -> Option<SeatId> {
        self.subject().filter(|subject| subject.is_act && !matches!(self, Change::Ran(_)))?.by
    }
}

impl Game {
    /// The phase in which something last happened to a seat, and the links in order. For the dead, it is their death.
    pub fn why(&self, seat: SeatId, lang: Lang) -> Option<(String, Vec<Link>)> {
        let is_dead = !self.state.living.contains(seat);
        let death = self.episode(|note| is_dead && note.change == Change::Killed(seat));
        let episode = death.or_else(|| self.episode(|note| note.change.involves(seat)))?;
        let links = relevant(&episode.notes, seat).into_iter().map(|note| Link {
            step: note.step,
            text: self.explain(note, lang),
            origin: note.origin.clone(),
        });
        Some((self.words(lang).phase(episode.phase, episode.round), links.collect()))
    }

    /// Every link since the log was `mark` long, as `step` shows them.
    pub fn links_since(&self, mark: usize, lang: Lang) -> Vec<Link> {
        let notes = self
            .state
            .log
            .since(mark)
            .into_iter()
            .filter_map(|entry| if let LogEntry::Note(note) = entry { Some(note) } else { None });
        let untold = notes.filter(|note| !matches!(note.change, Change::Told(_)));
        untold
            .map(|note| Link { step: note.step, text: self.explain(note, lang), origin: note.origin.clone() })
            .collect()
    }

    /// The latest phase that has such a note.
    fn episode(&self, wanted: impl Fn(&Note) -> bool) -> Option<Episode<'_>> {
        let mut notes = Vec::new();
        let is_talk = |note: &Note| matches!(&note.change, Change::Told(event) if self.content().events.get(&event.id).is_some_and(|event| event.chat));
        for entry in self.state.log.newest_first() {
            match entry {
                LogEntry::Note(note) if !is_talk(note) => notes.push(&**note),
                LogEntry::Phase { phase, round } if notes.iter().any(|note| wanted(note)) => {
                    notes.reverse();
                    return Some(Episode { phase: *phase, round: *round, notes });
                }
                LogEntry::Phase { .. } => notes.clear(),
                _ => {}
            }
        }
        None
    }

    fn explain(&self, note: &Note, lang: Lang) -> String {
        let words = self.words(lang);
        let name = |seat: SeatId| words.seat(seat);
        let text = match &note.change {
            Change::Ran(subject) if subject.is_act => msg!("{} runs", "se ejecuta {}", self.describe(subject, lang)),
            Change::Ran(subject) => msg!("{} takes effect", "se aplica {}", self.describe(subject, lang)),
            Change::Recorded(subject) if subject.is_act => {
                msg!("{} is forced", "se fuerza {}", self.describe(subject, lang))
            }
            Change::Recorded(subject) => msg!("{} is recorded", "se anota {}", self.describe(subject, lang)),
            Change::Cancelled(subject) => msg!("{} is cancelled", "se anula {}", self.describe(subject, lang)),
            Change::Altered(subject, field, value) => {
                let (subject, value) = (self.describe(subject, lang), words.value(value, None));
                match *field == crate::pack::TARGET {
                    true => msg!("{subject} is moved to {value}", "{subject} se desvía a {value}"),
                    false => msg!("{subject} gets {field} = {value}", "{subject} pasa a tener {field} = {value}"),
                }
            }
            Change::Set(seat, property, value) => {
                let (who, value) =
                    (seat.map_or(lang.pick("the game", "la partida").to_owned(), name), words.value(value, None));
                msg!("{who} gets {property} = {value}", "{who} pasa a tener {property} = {value}")
            }
            Change::Killed(seat) => msg!("{} dies", "{} muere", name(*seat)),
            Change::Revived(seat) => msg!("{} lives again", "{} vuelve a la vida", name(*seat)),
            Change::Became(seat, role) => {
                msg!("{} becomes {}", "{} pasa a ser {}", name(*seat), words.name(Category::Role, role))
            }
            Change::Drew(label, value) => {
                msg!("the draw `{label}` gives {}", "la tirada `{label}` da {}", words.value(value, None))
            }
            Change::Told(event) => {
                let who = if let Audience::Only(seats) = event.audience {
                    words.seats(seats)
                } else {
                    lang.pick("everyone", "todos").into()
                };
                msg!("{who} is told: {}", "aviso para {who}: {}", words.event(event.id, &event.fields))
            }
        };
        let is_own_doing = |cause: &Cause| matches!(&note.change, Change::Recorded(subject) if !subject.is_act && subject.by == Some(cause.seat));
        let because = note.cause.filter(|cause| !is_own_doing(cause)).map_or(
            Text::default(),
            |Cause { seat, kind }| match kind {
                Some(kind) => msg!(", by {}'s {kind}", ", por {kind} de {}", name(seat)),
                None => msg!(", by {}'s role", ", por el rol de {}", name(seat)),
            },
        );
        format!("{}{}.", text.get(lang).trim_end_matches('.'), because.get(lang))
    }

    /// "Beto's kill on Caro (power 1)".
    fn describe(&self, subject: &Subject, lang: Lang) -> String {
        let words = self.words(lang);
        let kind = if subject.is_act && lang == Lang::Es {
            words.name(Category::Action, &subject.kind)
        } else {
            subject.kind.to_string()
        };
        let mut text = match subject.by.map(|seat| words.seat(seat)) {
            Some(by) => lang.pick(format!("{by}'s `{kind}`"), format!("`{kind}` de {by}")),
            None => format!("`{kind}`"),
        };
        if let Some(target) = subject.target {
            text += &format!(" {} {}", lang.pick("on", "sobre"), words.seat(target));
        }
        let fields = subject
            .fields
            .0
            .iter()
            .filter(|(_, value)| value.is_truthy() && !matches!(value, Value::Map(_) | Value::Record(_)));
        let fields = crate::base::join(fields.map(|(field, value)| match value {
            Value::Bool(_) => field.to_string(),
            _ => format!("{field} {}", words.value(value, None)),
        }));
        if fields.is_empty() { text } else { format!("{text} ({fields})") }
    }
}

/// The notes about a seat, those about the same acts and effects, and whatever hindered the seats behind them.
fn relevant<'a>(notes: &[&'a Note], seat: SeatId) -> Vec<&'a Note> {
    let mut chosen: Vec<bool> = notes.iter().map(|note| note.change.involves(seat)).collect();
    loop {
        let picked = || notes.iter().zip(&chosen).filter(|(_, chosen)| **chosen).map(|(note, _)| note);
        let causes = picked().filter_map(|note| note.cause).filter_map(|cause| Some((cause.kind?, Some(cause.seat))));
        let threads: Vec<_> = picked()
            .filter_map(|note| note.change.subject())
            .filter(|subject| subject.by.is_some())
            .map(|subject| (subject.kind, subject.by))
            .chain(causes)
            .collect();
        let actors: SeatSet = threads.iter().filter_map(|(_, by)| *by).collect();
        let hindered: SeatSet =
            picked().filter(|note| note.cause.is_none()).filter_map(|note| note.change.hinders()).collect();
        let belongs = |note: &Note| {
            note.change.subject().is_some_and(|subject| threads.contains(&(subject.kind, subject.by)))
                || note.change.hinders().is_some_and(|actor| actors.contains(actor))
                || (matches!(&note.change, Change::Ran(subject) if subject.is_act)
                    && hindered.iter().any(|actor| note.change.befalls(actor)))
        };
        let wider: Vec<bool> = notes.iter().zip(&chosen).map(|(note, chosen)| *chosen || belongs(note)).collect();
        if wider == chosen {
            return picked().copied().collect();
        }
        chosen = wider;
    }
}
