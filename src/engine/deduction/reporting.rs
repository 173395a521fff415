//! Making a report through menus: a real result in one pick, or a made-up one field by field.
//!
//! Each answer stands for the whole draft so far, so the last answer alone is the action's argument. Each answer's
//! word is what the play language takes for it.

use crate::game::offers::Asked;
use crate::game::{Answer, Game, Question};
use crate::world::Eye;
use pack::spelling::script_name;
use pack::state::{Fields, SeatId, Str, Value};
use pack::{Category, Labelled, Lang, Piece, ResultField, ResultForm, Sentence, Text, Type, join, msg};
use std::{collections::BTreeMap, rc::Rc};

type ReportDraft = BTreeMap<Str, Value>;

/// The key that holds the items picked so far for a list that is not finished.
const PICKED: &str = "...";
/// How many of the latest nights a menu offers.
const NIGHTS: i64 = 20;

/// A report as the play language has it, with each value written by `write`.
pub fn write_report(game: &Game, report: &Value, write: impl Fn(&Value) -> String) -> String {
    let Some(report) = game.sight(Eye::All).report(report) else { return String::new() };
    let fields = report.fields.0.iter().map(|(name, value)| format!(" {name}={}", write(value)));
    format!("{}{} round={}", report.event, fields.collect::<String>(), report.round)
}

/// A value with seats by number, so that it needs no quotes.
fn word(value: &Value) -> String {
    match value {
        Value::Seat(seat) => seat.number().to_string(),
        Value::Bool(flag) => flag.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Text(id) => id.to_string(),
        list if list.is_truthy() => list.items().iter().map(word).collect::<Vec<_>>().join(","),
        _ => "[]".into(),
    }
}

fn key(field: &ResultField) -> Str {
    script_name("", &field.name).into()
}

/// An answer, with the draft that it leads to.
type DraftAnswer = (Answer, Value);

fn answer(word: String, name: String) -> Answer {
    Answer { word, seat: None, name, about: String::new(), unlikely: false }
}

fn leading_to(draft: ReportDraft, answer: Answer) -> DraftAnswer {
    (answer, Value::Map(Rc::new(draft)))
}

fn question(prompt: impl Into<String>, replies: impl Iterator<Item = DraftAnswer>) -> Asked {
    let (answers, values) = replies.unzip();
    Asked { question: Question { prompt: prompt.into(), optional: false, text: None, answers }, values, goes_on: false }
}

impl Game {
    /// What to ask next of a draft, or none if it is whole.
    pub(crate) fn report_question(&self, seat: SeatId, draft: Option<&Value>, lang: Lang) -> Option<Asked> {
        let Some(Value::Map(draft)) = draft else { return Some(self.pick_result(seat, lang)) };
        let form = self.content().evidence.results.get(draft.get("event")?.as_str()?)?;
        match form.fields.iter().find(|field| form.requires(field) && !draft.contains_key(&key(field))) {
            Some(field) => Some(self.pick_field(form, field, draft, lang)),
            None => (!draft.contains_key("round")).then(|| self.pick_night(seat, form, draft, lang)),
        }
    }

    fn pick_result(&self, seat: SeatId, lang: Lang) -> Asked {
        let (words, results) = (self.words(lang), &self.content().evidence.results);
        let real = self.rules.results_of(&self.state, seat).into_iter().rev().map(|report| {
            let value = crate::deduction::testimony::report_value(&report);
            (answer(write_report(self, &value, word), words.report(&report)), value)
        });
        let receivers = |at| self.rules.with_oddsmaker(|maker| maker.receivers(at).clone());
        let mut forms: Vec<_> = results.enumerate().map(|(at, form)| (form, receivers(at))).collect();
        let can_fill =
            |form, field: &ResultField| self.sight(Eye::Public).is_on_the_table(form, field.name, &Value::Int(1));
        forms.retain(|(form, _)| form.fields.iter().all(|it| !matches!(it.ty, Type::Int { .. }) || can_fill(form, it)));
        forms.retain(|(form, _)| self.rules.latest_round(&self.state, seat, form) > 0);
        let claimed = self.state.testimony.claim(seat).and_then(|claim| self.content().roles.position(&claim.role));
        forms.sort_by_key(|(_, receivers)| !claimed.is_some_and(|role| receivers.contains(role)));
        let made_up = forms.into_iter().map(|(form, receivers)| {
            let roles = join(receivers.iter().take(3).map(|role| self.content().roles[role].name(lang)));
            let name = [lang.pick("Make one up", "Inventar uno"), if roles.is_empty() { "" } else { ": " }, &roles];
            let mut draft = ReportDraft::from([("event".into(), form.id().into())]);
            if self.rules.latest_round(&self.state, seat, form) == 1 {
                draft.insert("round".into(), Value::Int(1));
            }
            let about =
                self.content().events.get(&form.id()).map(|event| outline(event.sentence(lang))).unwrap_or_default();
            leading_to(draft, Answer { about, ..answer(form.id().to_string(), name.concat()) })
        });
        question(lang.pick("Which result?", "¿Qué resultado?"), real.chain(made_up))
    }

    fn pick_field(&self, form: &ResultForm, field: &ResultField, draft: &ReportDraft, lang: Lang) -> Asked {
        let (content, words, name) = (self.content(), self.words(lang), field.name);
        let seats = || self.state.present.iter().map(Value::Seat).collect::<Vec<_>>();
        let finished = |value: Value| {
            let mut draft = draft.clone();
            draft.remove(PICKED);
            draft.insert(key(field), value);
            draft
        };
        let sentence = |draft: &ReportDraft| {
            let fields =
                form.fields.iter().map(|it| (it.name, draft.get(&key(it)).cloned().unwrap_or(Value::Text("…".into()))));
            words.event(
                form.id(),
                &Fields(fields.filter(|(name, _)| form.field(name).is_some_and(|it| form.requires(it))).collect()),
            )
        };
        let item = |value: &Value, label: String| Answer {
            seat: value.as_seat().map(SeatId::number),
            ..answer(format!("{name}={}", word(value)), label)
        };
        if let Some(mut values) = content.readings_of(field).or_else(|| (field.ty == Type::Seat).then(seats)) {
            values.retain(|value| self.sight(Eye::Public).is_on_the_table(form, name, value));
            let label = |value: &Value| match field.ty {
                Type::Bool => sentence(&finished(value.clone())),
                _ => words.typed(value, &field.ty),
            };
            let prompt = match field.ty {
                Type::Seat => lang.pick("About whom?", "¿Sobre quién?"),
                _ => lang.pick("What did you learn?", "¿Qué averiguaste?"),
            };
            return question(prompt, values.iter().map(|it| leading_to(finished(it.clone()), item(it, label(it)))));
        }
        // A list is made one item at a time.
        let picked = draft.get(PICKED).map(Value::items).unwrap_or_default();
        let all =
            if let Type::List(of) = &field.ty { of.values(&content.catalog).unwrap_or_default() } else { seats() };
        let more = all.iter().filter(|value| !picked.contains(value)).map(|value| {
            let mut draft = draft.clone();
            draft.insert(PICKED.into(), Value::List(picked.iter().chain([value]).cloned().collect()));
            leading_to(draft, item(value, words.typed(value, &field.ty)))
        });
        let whole = finished(Value::List(picked[..].into()));
        let enough =
            Answer { about: sentence(&whole), ..item(&Value::Nothing, lang.pick("That is all", "Nada más").into()) };
        let prompt = msg!("Add to the list (`{name}`)?", "¿Añadir a la lista (`{name}`)?");
        question(prompt.get(lang), [leading_to(whole, enough)].into_iter().chain(more))
    }

    fn pick_night(&self, seat: SeatId, form: &ResultForm, draft: &ReportDraft, lang: Lang) -> Asked {
        let last = self.rules.latest_round(&self.state, seat, form);
        let nights = ((last - NIGHTS + 1).max(1)..=last).rev().map(|round| {
            let mut draft = draft.clone();
            draft.insert("round".into(), Value::Int(round));
            leading_to(draft, answer(format!("round={round}"), self.words(lang).night(round)))
        });
        question(lang.pick("When?", "¿Cuándo?"), nights)
    }

    /// How one kind of report is written, or with none how each is.
    pub fn legal_reports(&self, only: Option<&ResultForm>) -> Text {
        let content = self.content();
        let forms = || content.evidence.results.iter().filter(|form| only.is_none_or(|only| only.id() == form.id()));
        let Text { en, es, .. } = Text::each(|lang| {
            let value = |ty: &Type| match ty {
                Type::Bool => "true|false".into(),
                Type::Seat => lang.pick("WHO", "QUIÉN").into(),
                Type::Seats => lang.pick("WHO,WHO...|none", "QUIÉN,QUIÉN...|nadie").into(),
                Type::OneOf(words) => words.iter().map(|word| word.as_str()).collect::<Vec<_>>().join("|"),
                Type::Entry(category) => content.noun(*category, lang).to_uppercase(),
                Type::List(of) if **of == Type::Entry(Category::Role) => lang.pick("ROLE,ROLE...", "ROL,ROL...").into(),
                Type::List(_) => "ID,ID...".into(),
                _ => "N".to_owned(),
            };
            join(forms().map(|form| {
                let fields = form
                    .fields
                    .iter()
                    .filter(|it| form.requires(it))
                    .map(|it| format!(" {}={}", it.name, value(&it.ty)));
                format!("`{}{}`", form.id(), fields.collect::<String>())
            }))
        });
        msg!(
            "Legal: {en}. Add `round=N` for an earlier night.",
            "Se puede escribir: {es}. Añade `ronda=N` si es de una noche anterior."
        )
    }
}

/// A sentence with dots for its fields.
fn outline(sentence: &Sentence) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Literal(text) => text.clone(),
        Piece::Field(..) => "…".into(),
        Piece::Choice(_, _, no) if no.0.is_empty() => String::new(),
        Piece::Choice(_, yes, no) => format!("{} / {}", outline(yes), outline(no)),
    };
    sentence.0.iter().map(piece).collect()
}
