//! Reports as values and in words, and the changes that testimony makes.

use crate::world::{Sight, Words};
use pack::spelling::script_name;
use pack::state::{Assertion, Audience, Event, Fields, Ground, LogEntry, Reason, Remark, Report, SeatId, State, Value};
use pack::{Category, Content, Id, Labelled, Lang, ResultForm, Text, msg};
use std::{borrow::Cow, rc::Rc};

/// A report with just its form's fields, each of the right type, or none if one is missing or wrong.
fn conform(content: &Content, form: &ResultForm, round: i64, field: impl Fn(Id) -> Option<Value>) -> Option<Report> {
    let fields = form.fields.iter().map(|wanted| {
        let value = field(wanted.name).or_else(|| (!form.requires(wanted)).then(|| wanted.ty.blank()))?;
        let value = wanted.ty.conform(value, &content.catalog).ok()?;
        (value != Value::Nothing).then_some((wanted.name, value))
    });
    Some(Report { event: form.id(), round, fields: Fields(fields.collect::<Option<_>>()?) })
}

/// An event as a report, if it is a result.
pub fn result_of(content: &Content, event: &Event) -> Option<Report> {
    conform(content, content.evidence.results.get(&event.id)?, event.round, |name| event.fields.get(name).cloned())
}

/// A field's name as a script's map has it.
fn key(name: &str) -> Cow<'_, str> {
    if name.contains('-') { script_name("", name).into() } else { name.into() }
}

/// A report as scripts and moves hold it: a map of its fields, with `event` and `round`.
pub fn report_value(report: &Report) -> Value {
    let fields = report.fields.0.iter().map(|(name, value)| (key(name).as_ref().into(), value.clone()));
    let heading = [("event".into(), report.event.into()), ("round".into(), Value::Int(report.round))];
    Value::Map(Rc::new(fields.chain(heading).collect()))
}

impl Sight<'_> {
    /// The report in a script's map, if the map has every required field and its round is not in the future.
    pub fn report(&self, value: &Value) -> Option<Report> {
        let Value::Map(map) = value else { return None };
        let form = self.content.evidence.results.get(map.get("event")?.as_str()?)?;
        let round = map.get("round")?.as_int().filter(|round| (1..=self.state.round).contains(round))?;
        let report = conform(self.content, form, round, |name| map.get(key(&name).as_ref()).cloned())?;
        report.fields.0.iter().all(|(name, value)| self.is_on_the_table(form, *name, value)).then_some(report)
    }

    /// False if a field stands for a spare card, and this game has none with that number.
    pub(super) fn is_on_the_table(&self, form: &ResultForm, field: Id, value: &Value) -> bool {
        let is_card = || form.fields.iter().flat_map(|it| &it.clues).any(|clue| clue.about.contains(&field));
        value.as_int().is_none_or(|number| (1..=self.state.spare.len() as i64).contains(&number) || !is_card())
    }

    /// The round of the latest secret phase that has ended. It is a report's default round, and 0 before the first.
    pub fn last_night(&self) -> i64 {
        let has_nights = || self.content.phases.iter().any(|phase| phase.secret);
        self.state.last_night.unwrap_or_else(|| if has_nights() { 0 } else { self.state.round })
    }

    /// "claims Cop (before: Doctor)", for a seat that has made a claim.
    pub fn describe_claim(&self, seat: SeatId, lang: Lang) -> Option<String> {
        let (claim, words) = (self.state.testimony.claim(seat)?, self.words(lang));
        let roles =
            |ids: &[Id]| words.value(&Value::List(ids.iter().map(|&id| id.into()).collect()), Some(Category::Role));
        let (role, earlier) = (roles(&[claim.role]), roles(&claim.earlier));
        let text = match claim.earlier.is_empty() {
            true => msg!("claims {role}", "dice ser {role}"),
            false => msg!("claims {role} (before: {earlier})", "dice ser {role} (antes: {earlier})"),
        };
        Some(text.get(lang).to_owned())
    }
}

pub fn say(state: &mut State, speaker: SeatId, assertion: Assertion) {
    let replaces = match (&assertion, state.testimony.claim(speaker)) {
        (Assertion::Claim(role), Some(old)) if old.role != *role => Some(old.role),
        _ => None,
    };
    Rc::make_mut(&mut state.testimony).add(speaker, &assertion);
    remark(state, Remark::Said { speaker, assertion, replaces }, Audience::Everyone);
}

pub fn put_in_will(state: &mut State, writer: SeatId, assertion: Assertion) {
    Rc::make_mut(&mut state.wills).add(writer, &assertion);
    remark(state, Remark::Written(writer, assertion), Audience::Only(writer.into()));
}

/// Empties the will of `writer`, and reads it out as the will of `body`. If everyone hears it, it becomes the testimony
/// of `body`.
pub fn read_will(state: &mut State, body: SeatId, writer: SeatId, audience: Audience) {
    if state.wills.claim(writer).is_none() && state.wills.reports_by(writer).next().is_none() {
        return;
    }
    for assertion in Rc::make_mut(&mut state.wills).take(writer) {
        if audience == Audience::Everyone {
            Rc::make_mut(&mut state.testimony).add(body, &assertion);
        }
        remark(state, Remark::Read(body, assertion), audience);
    }
}

pub fn remark(state: &mut State, remark: Remark, audience: Audience) {
    state.log.push(LogEntry::Remark(Box::new(remark), audience));
}

impl Words<'_> {
    /// `Night 2: “Caro looks bad.”` The result is quoted, since it may speak to its player as "you".
    pub fn report(&self, report: &Report) -> String {
        let (night, result) = (self.night(report.round), self.event(report.event, &report.fields));
        msg!("{night}: “{result}”", "{night}: «{result}»").get(self.lang).to_owned()
    }

    /// A round, named after the pack's secret phase if it has one.
    pub fn night(&self, round: i64) -> String {
        match self.sight.content.phases.iter().find(|phase| phase.secret) {
            Some(phase) => self.phase(phase.id(), round),
            None => format!("{} {round}", self.lang.pick("Round", "Ronda")),
        }
    }

    pub fn remark(&self, remark: &Remark) -> String {
        let (Remark::Said { speaker: who, .. }
        | Remark::Written(who, _)
        | Remark::Read(who, _)
        | Remark::Argued(who, _)) = remark;
        let (who, role) = (self.seat(*who), |id: &Id| self.name(Category::Role, id));
        let text = match remark {
            Remark::Said { assertion: Assertion::Claim(new), replaces: Some(old), .. } => {
                msg!("{who} now claims {}, not {}.", "{who} ahora dice ser {}, y no {}.", role(new), role(old))
            }
            Remark::Said { assertion: Assertion::Claim(id), .. } => {
                msg!("{who} claims {}.", "{who} dice ser {}.", role(id))
            }
            Remark::Said { assertion: Assertion::Report(report), .. } => {
                msg!("{who} reports on {}", "{who} informa. {}", self.report(report))
            }
            Remark::Written(_, Assertion::Claim(id)) => {
                msg!("Your will now claims {}.", "Tu testamento dice ahora que eres {}.", role(id))
            }
            Remark::Written(_, Assertion::Report(report)) => {
                msg!("Your will now reports on {}", "Anotas en tu testamento. {}", self.report(report))
            }
            Remark::Read(_, Assertion::Claim(id)) => {
                msg!("The will of {who} claims {}.", "El testamento de {who} dice que era {}.", role(id))
            }
            Remark::Read(_, Assertion::Report(report)) => {
                msg!("The will of {who} reports on {}", "El testamento de {who} informa. {}", self.report(report))
            }
            Remark::Argued(speaker, reason) => {
                let why = match (reason.ground, reason.claim.filter(|_| reason.other == Some(*speaker))) {
                    (Ground::Exposed | Ground::Cleared, _) if reason.other == Some(*speaker) => {
                        self.lang.pick("by their own result", "por su propio resultado").to_owned()
                    }
                    (Ground::Rival, Some(id)) => {
                        msg!("both claim {}", "ambos dicen ser {}", role(&id)).get(self.lang).to_owned()
                    }
                    _ => self.reason(reason),
                };
                let about = self.seat(reason.about);
                match reason.ground.is_against() {
                    true => msg!("{who} suspects {about}: {why}.", "{who} sospecha de {about}: {why}."),
                    false if reason.about == *speaker => msg!("{who} pleads: {why}.", "{who} alega: {why}."),
                    false => msg!("{who} defends {about}: {why}.", "{who} defiende a {about}: {why}."),
                }
            }
        };
        text.get(self.lang).to_owned()
    }

    /// A phrase about the reason's seat: "claims Cop, and the dead Ana was the only one".
    pub fn reason(&self, reason: &Reason) -> String {
        let role = reason.claim.map_or(self.lang.pick("a role", "un rol").into(), |id| self.name(Category::Role, &id));
        let other = reason.other.map_or(self.lang.pick("someone", "alguien").into(), |seat| self.seat(seat));
        let roles = &self.sight.content.roles;
        let is_unknowable = reason.claim.and_then(|id| roles.position(&id)).is_some_and(|it| roles[it].seems != it);
        let text: Text = match reason.ground {
            Ground::NoRoom if is_unknowable => {
                msg!("claims {role}, which no player is ever told", "dice ser {role}, y eso no se le dice a nadie")
            }
            Ground::Rival => msg!("claims {role}, and so does {other}", "dice ser {role}, igual que {other}"),
            Ground::Taken => msg!(
                "claims {role}, and the dead {other} was the only one",
                "dice ser {role}, y ese rol era solo de {other}, que ya murió"
            ),
            Ground::NoRoom => msg!(
                "claims {role}, and the list has little room left for one",
                "dice ser {role}, y en la lista apenas queda sitio para ese rol"
            ),
            Ground::Confessed => msg!("admits to being {role}", "admite ser {role}"),
            Ground::Changed => msg!("keeps changing their story", "ha cambiado de versión"),
            Ground::Exposed => msg!("{other}'s result points at them", "le señala un resultado de {other}"),
            Ground::Disproved if reason.other.is_none() => {
                msg!("one of their results looks false", "uno de sus resultados parece falso")
            }
            Ground::BorneOut if reason.other.is_none() => msg!("their results hold up", "sus resultados se sostienen"),
            Ground::Disproved => msg!("their result on {other} looks false", "su resultado sobre {other} parece falso"),
            Ground::Accused => msg!("{other} accuses them", "le acusa {other}"),
            Ground::Misjudged => msg!("seems to be wrong about {other}", "parece equivocarse con {other}"),
            Ground::Silent => msg!("has claimed no role", "no ha dicho su rol"),
            Ground::Elimination => msg!("by elimination", "por descarte"),
            Ground::Hunch => msg!("just a hunch", "es solo una corazonada"),
            Ground::Fits => msg!("claims {role}, which fits the list", "dice ser {role}, y encaja en la lista"),
            Ground::Cleared => msg!("{other}'s result speaks for them", "le avala un resultado de {other}"),
            Ground::BorneOut => msg!("seems to be right about {other}", "parece acertar con {other}"),
            Ground::Backed => msg!("{other} vouches for them", "le avala {other}"),
            Ground::NoCase => msg!("there is too little to go on", "no hay pruebas suficientes"),
        };
        text.get(self.lang).to_owned()
    }
}
