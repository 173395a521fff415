//! A seat's menu: the actions on offer, the questions that each asks, and the move that some answers make.

use super::{Answer, Args, Game, Move, Named, Offer, Question, refusal};
use crate::script::Options;
use crate::world::Eye;
use pack::state::{ActionIx, Fields, PropertyIx, SeatId, SeatSet, Value};
use pack::{ArgKind, Error, Lang, Result, Sentence, msg, printable, spelling};

/// A question, with the value that each of its answers stands for.
pub(crate) struct Asked {
    pub question: Question,
    pub values: Vec<Value>,
    /// Whether the answer takes the place of the one before, which stood for a part of the same argument.
    pub goes_on: bool,
}

impl Game {
    /// The actions that a seat can pick now.
    pub fn menu(&self, seat: SeatId) -> Result<Vec<ActionIx>> {
        let mut actions = self.available(seat)?;
        actions.retain(|&action| !self.content().actions[action].automatic);
        Ok(actions)
    }

    /// The same in words.
    pub fn offers(&self, seat: SeatId, lang: Lang) -> Result<Vec<Offer>> {
        let mut offers: Vec<Offer> =
            self.menu(seat)?.into_iter().map(|action| self.offer(seat, action, lang)).collect::<Result<_>>()?;
        let is_aimed = |offer: &Offer| offer.first.iter().flat_map(|it| &it.answers).any(|it| it.seat.is_some());
        let find = |is_meant: &dyn Fn(&Offer) -> bool| offers.iter().position(|it| is_aimed(it) && is_meant(it));
        let tap = match &self.phase().tap {
            Some(ids) => ids.iter().find_map(|id| find(&|offer| *id == offer.action.id)),
            None => find(&|offer| !offer.optional),
        };
        if let Some(at) = tap {
            offers[at].tap = true;
        }
        Ok(offers)
    }

    /// What the referee is asked for: one ruling at a time.
    pub fn ruling_offer(&self, lang: Lang) -> Result<Option<Offer>> {
        let Some((seat, action)) = self.ruling()? else { return Ok(None) };
        let mut offer = self.offer(seat, action, lang)?;
        offer.action.name = format!("{} ({})", offer.action.name, self.words(lang).seat(seat));
        Ok(Some(offer))
    }

    pub fn offer(&self, seat: SeatId, ix: ActionIx, lang: Lang) -> Result<Offer> {
        let (action, sight) = (&self.content().actions[ix], self.sight(Eye::Seat(seat)));
        let own_text = |property: Option<PropertyIx>| {
            let property = property.filter(|&property| sight.sees_property(property, seat))?;
            sight.get(property, seat).as_str().map(str::to_owned)
        };
        Ok(Offer {
            action: Named::of(&action.label, lang),
            slot: action.slot.as_str(),
            optional: action.optional,
            instant: action.instant,
            uses: self.rules.uses_left(&self.state, seat, ix),
            first: self.question(seat, ix, &[], lang)?,
            awaited: action.is_ruling || (!action.optional && !self.has_decided(seat, action.slot)),
            talk: action.presentation.is_talk,
            chat: action.presentation.is_chat,
            channel: own_text(action.presentation.channel).filter(|_| action.presentation.is_talk),
            kept: own_text(action.presentation.keeps),
            tap: false,
            required: action.is_required,
        })
    }

    /// The argument after `earlier`, or none if the action has no more.
    pub fn question(&self, seat: SeatId, action: ActionIx, earlier: &[Value], lang: Lang) -> Result<Option<Question>> {
        Ok(self.ask(seat, action, earlier, lang)?.map(|asked| asked.question))
    }

    fn ask(&self, seat: SeatId, action: ActionIx, earlier: &[Value], lang: Lang) -> Result<Option<Asked>> {
        if self.content().actions[action].takes_report() {
            return Ok(self.report_question(seat, earlier.last(), lang));
        }
        // A team is picked one seat at a time, and each answer stands for the team so far.
        let (earlier, picked) = match earlier.split_last() {
            Some((Value::Seats(team), before)) => match self.options(seat, action, before)? {
                Some(Options::Team { size, .. }) if team.len() < size => (before, *team),
                _ => (earlier, SeatSet::EMPTY),
            },
            _ => (earlier, SeatSet::EMPTY),
        };
        let Some(options) = self.options(seat, action, earlier)? else { return Ok(None) };
        let args = &self.content().actions[action].args;
        let arg = &args[earlier.len()];
        let follows_seat = args[..earlier.len()].iter().any(|arg| matches!(arg.kind, ArgKind::Seat(_)));
        let prompt = match arg.kind {
            _ if !arg.prompt.is_empty() => arg.prompt.get(lang),
            ArgKind::Seat(_) if follows_seat => lang.pick("And whom?", "¿Y a quién más?"),
            ArgKind::Seat(_) | ArgKind::Team(..) => lang.pick("Whom?", "¿A quién?"),
            ArgKind::Number(_) => lang.pick("How many?", "¿Cuánto?"),
            ArgKind::Text { .. } => lang.pick("Write it:", "Escríbelo:"),
            ArgKind::OneOf(_) | ArgKind::Entry(_) | ArgKind::Report => lang.pick("Which?", "¿Cuál?"),
        };
        let mut prompt = self.fill_prompt(prompt, seat, action, lang);
        if let Options::Team { size, .. } = options {
            prompt += &format!(" ({}/{size})", picked.len() + 1);
        }
        let category = refusal::category(arg);
        // The descriptions of every role would bury a menu of claims.
        let is_claim = self.content().actions[action].testify.is_some();
        let first = self.rules.listed_first(&self.state, seat, action, earlier)?;
        let answer = |value: &Value| {
            let described = category.filter(|_| !is_claim).zip(value.as_str());
            let label = described.and_then(|(category, id)| self.content().catalog.get(category, id));
            let seat = value.as_seat().map(SeatId::number);
            let number = seat.map(|number| number as i64).or(value.as_int());
            Answer {
                word: number.map_or_else(|| value.as_str().unwrap_or_default().to_owned(), |number| number.to_string()),
                seat,
                name: self.words(lang).value(value, category),
                about: label.map_or("", |label| label.about.get(lang)).to_owned(),
                unlikely: arg.first.is_some() && seat.is_some() && (value.seats() & first).is_empty(),
            }
        };
        let mut values = options.values();
        values.retain(|value| (value.seats() & picked).is_empty());
        values.sort_by_key(|value| (value.seats() & first).is_empty());
        if is_claim {
            self.order_claims(seat, &mut values);
        }
        let question = Question {
            prompt,
            optional: arg.optional && picked.is_empty(),
            text: if let Options::Text { most_chars } = options { Some(most_chars) } else { None },
            answers: values.iter().map(answer).collect(),
        };
        if let Options::Team { .. } = options {
            values.iter_mut().for_each(|value| *value = Value::Seats(picked | value.seats()));
        }
        Ok(Some(Asked { question, values, goes_on: !picked.is_empty() }))
    }

    /// In a ruling, or for the seat that an interrupt gave data to, a prompt is a sentence about `who` and that data.
    fn fill_prompt(&self, prompt: &str, seat: SeatId, action: ActionIx, lang: Lang) -> String {
        let frame = self.state.frame();
        let is_sentence =
            self.content().actions[action].is_ruling || (frame.called == Some(seat) && !frame.data.0.is_empty());
        let sentence = is_sentence.then(|| Sentence::parse(prompt, &self.content().catalog).ok()).flatten();
        let fields = || Fields(frame.data.0.iter().cloned().chain([("who".into(), Value::Seat(seat))]).collect());
        sentence.map_or_else(|| prompt.to_owned(), |sentence| self.words(lang).sentence(&sentence, &fields()))
    }

    /// The values that answers stand for, if each is a text where one is asked for, or else a word that the menu lists.
    pub fn read_answers(&self, seat: SeatId, action: ActionIx, words: &[impl AsRef<str>]) -> Result<Args> {
        let (mut args, is_kept) = (Args::new(), self.content().actions[action].presentation.keeps.is_some());
        for word in words.iter().map(AsRef::as_ref) {
            let Asked { question, mut values, goes_on } =
                self.ask(seat, action, &args, Lang::En)?.ok_or_else(|| self.wrong_count(action))?;
            args.truncate(args.len() - usize::from(goes_on));
            args.push(match (question.text, question.answers.iter().position(|answer| answer.word == word)) {
                (Some(_), _) if is_kept && !question.optional && word.trim().is_empty() => Value::Text("".into()),
                (Some(most), _) => read_text(word, most)?,
                (None, Some(at)) => values.swap_remove(at),
                (None, None) => return Err(not_on_offer()),
            });
        }
        Ok(args)
    }

    /// The move that these answers to an action's questions make.
    pub fn answered(&self, seat: SeatId, action: ActionIx, mut args: Args) -> Move {
        if self.content().actions[action].takes_report() {
            args.drain(..args.len().saturating_sub(1));
        }
        Move::Choose { seat, action, args }
    }
}

/// A text as the journal reads it back: one trimmed line.
fn read_text(typed: &str, most: usize) -> Result<Value> {
    let text = printable(&spelling::plain(typed)).into_owned();
    if text.is_empty() || text.chars().count() > most {
        return Err(Error::refused(msg!("write 1 to {most} characters.", "escribe de 1 a {most} caracteres.")));
    }
    Ok(Value::Text(text.into()))
}

/// The refusal that gives nothing away.
pub fn not_on_offer() -> Error {
    Error::refused(msg!("you cannot choose that now.", "ahora no puedes elegir eso."))
}
