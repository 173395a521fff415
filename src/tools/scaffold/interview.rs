//! The questions that `add` asks when it is not told what to copy, whoever puts them.

use super::add::{add, find_kind, require_free};
use super::compose::{self, Frequency, Gift, NewRole, Power};
use super::ideas::likeness;
use crate::Output;
use engine::script::Rules;
use pack::state::Value;
use pack::{Category, Content, Error, Id, Label, Labelled, Lang, Library, Result, Setting, Text, Type, msg};
use std::ops::RangeInclusive;

/// The most uses, or votes, that can be asked for.
const MOST_USES: i64 = 99;

/// One of those that a question offers.
pub struct Answer {
    pub name: Text,
    pub about: Text,
    pub id: Option<Id>,
}

/// A front end that puts questions. A choice is given by its place among the answers.
pub trait Asker {
    /// Why the questions were not all answered.
    type Stop: From<Error>;

    fn choose(&mut self, question: Text, answers: &[Answer], usual: Option<usize>) -> Result<usize, Self::Stop>;
    /// `nearest` finds the answer for an idea in someone's own words. [`about_idea`] has what to say then.
    fn choose_or_describe(
        &mut self,
        question: Text,
        answers: &[Answer],
        nearest: &dyn Fn(&str) -> Option<usize>,
    ) -> Result<usize, Self::Stop>;
    fn number(&mut self, question: Text, range: RangeInclusive<i64>, usual: i64) -> Result<i64, Self::Stop>;
    fn name(&mut self, question: Text, check: &dyn Fn(&str) -> Result<()>) -> Result<String, Self::Stop>;
    /// With no text, the card is written from the other answers.
    fn card(&mut self, question: Text) -> Result<String, Self::Stop>;
}

/// What the answers ask for.
pub enum Wish {
    Role(NewRole),
    Copy { of: Category, name: String, like: Id },
}

impl Wish {
    pub fn write(&self, library: &Library, rules: &Rules, lang: Lang) -> Result<Output> {
        match self {
            Wish::Role(role) => compose::add_role(library, rules, role, lang),
            Wish::Copy { of, name, like } => add(library, rules.sources.id(), of.key(), name, like, lang),
        }
    }
}

impl Answer {
    fn plain(name: impl Into<Text>) -> Answer {
        Answer { name: name.into(), about: Text::default(), id: None }
    }

    fn named(label: &Label) -> Answer {
        let name = if label.name.is_empty() { label.id.as_str().into() } else { label.name.clone() };
        Answer { name, about: Text::default(), id: Some(label.id) }
    }

    fn described(label: &Label) -> Answer {
        Answer { about: label.about.clone(), ..Answer::named(label) }
    }
}

/// Asks for whatever was not given.
pub fn interview<A: Asker>(asker: &mut A, content: &Content, kind: &str, name: Option<&str>) -> Result<Wish, A::Stop> {
    let of = find_kind(content, kind)?;
    let check = |name: &str| require_free(content, of, name);
    let name = match name {
        Some(name) => check(name).map(|()| name.to_owned())?,
        None => asker.name(msg!("What is it called?", "¿Cómo se llama?"), &check)?,
    };
    let mut models: Vec<_> = content.catalog.labels(of).collect();
    if of == Category::Role && content.parts.len() > 0 {
        let sides = content.sides.enumerate().map(|(ix, side)| (Answer::described(&side.label), ix));
        let side = pick(asker, msg!("Which side is it on?", "¿De qué bando es?"), sides, None)?;
        if let Some(gift) = ask_gift(asker, content)? {
            let about = asker.card(msg!("What does its card say?", "¿Qué dice su carta?"))?;
            return Ok(Wish::Role(NewRole { name, side, gift, about }));
        }
        let is_of_side = |label: &Label| content.roles.get(&label.id).is_some_and(|role| role.side == side);
        if models.iter().any(|label| is_of_side(label)) {
            models.retain(|label| is_of_side(label));
        }
    }
    if models.is_empty() {
        return Err(Error::input(msg!("there is nothing of that kind to copy.", "no hay nada así que copiar.")).into());
    }
    let models = models.into_iter().map(|label| (Answer::named(label), label.id));
    let like = pick(asker, msg!("Which one is it most like?", "¿A cuál se parece más?"), models, None)?;
    Ok(Wish::Copy { of, name, like })
}

/// What to say of an idea: whether a power is near it, and where to read on.
pub fn about_idea(has_nearest: bool) -> [Text; 2] {
    let verdict = match has_nearest {
        true => msg!("This is the nearest that needs no script:", "Esto es lo más parecido que no necesita guion:"),
        false => msg!("No ready-made part does that.", "Ninguna pieza hace eso."),
    };
    let reading = msg!(
        "docs/recipes.md has every part and its settings. For anything else, docs/tutorial.md shows how to write a script.",
        "docs/recipes.es.md tiene todas las piezas y sus ajustes. Para lo demás, docs/tutorial.es.md enseña a escribir un guion."
    );
    [verdict, reading]
}

/// The answer to [`Asker::number`], from what was typed.
pub fn read_number(typed: &str, range: &RangeInclusive<i64>, usual: i64) -> Result<i64> {
    let (least, most, number) =
        (range.start(), range.end(), if typed.is_empty() { Some(usual) } else { typed.parse().ok() });
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        Error::input(msg!("type a number from {least} to {most}.", "escribe un número del {least} al {most}."))
    })
}

fn pick<A: Asker, T>(
    asker: &mut A,
    question: Text,
    answers: impl IntoIterator<Item = (Answer, T)>,
    usual: Option<usize>,
) -> Result<T, A::Stop> {
    let (answers, mut values): (Vec<_>, Vec<_>) = answers.into_iter().unzip();
    Ok(values.swap_remove(asker.choose(question, &answers, usual)?))
}

/// The first answer is the usual one.
fn among<A: Asker, T>(
    asker: &mut A,
    question: Text,
    answers: impl IntoIterator<Item = (Text, T)>,
) -> Result<T, A::Stop> {
    pick(asker, question, answers.into_iter().map(|(name, value)| (Answer::plain(name), value)), Some(0))
}

/// Nothing, for a role that begins as a copy of another.
fn ask_gift<A: Asker>(asker: &mut A, content: &Content) -> Result<Option<Gift>, A::Stop> {
    let (has_spare, no_ideas) = (content.modes.iter().any(|mode| mode.spare > 0), Text::default());
    let parts: Vec<_> = content.parts.enumerate().filter(|(_, part)| has_spare || !part.needs_spare).collect();
    let weight = content.actions.iter().find_map(|action| action.presentation.weight).map(|it| &content.properties[it]);
    let powers = parts.iter().map(|(_, part)| (&*part.label, &part.ideas));
    let powers: Vec<_> = powers.chain(weight.map(|it| (it.label(), &no_ideas))).collect();
    let copied = Answer {
        about: msg!(
            "Begin with a copy of a role, and of its script.",
            "Empieza con una copia de un rol y de su guion."
        ),
        ..Answer::plain(msg!("The same as another role", "Lo mismo que otro rol"))
    };
    let answers: Vec<_> = powers.iter().map(|(label, _)| Answer::described(label)).chain([copied]).collect();
    let nearest = |idea: &str| {
        let likenesses = powers.iter().map(|(label, ideas)| likeness(idea, label, ideas)).enumerate();
        likenesses.rev().filter(|(_, likeness)| *likeness > 0).max_by_key(|(_, likeness)| *likeness).map(|(at, _)| at)
    };
    let question = msg!("What does it do? Pick one, or describe it.", "¿Qué hace? Elige una opción, o descríbelo.");
    let at = asker.choose_or_describe(question, &answers, &nearest)?;
    Ok(match (parts.get(at), weight.filter(|_| at == parts.len())) {
        (Some(&(part, _)), _) => Some(Gift::Power(ask_power(asker, content, part)?)),
        (_, Some(weight)) => {
            Some(Gift::Votes(weight.id(), asker.number(msg!("How many votes?", "¿Cuántos votos?"), 0..=MOST_USES, 2)?))
        }
        _ => None,
    })
}

fn ask_power<A: Asker>(asker: &mut A, content: &Content, at: usize) -> Result<Power, A::Stop> {
    let part = &content.parts[at];
    let mut power = Power { part: at, settings: Vec::new(), whom: None, rounds: None, frequency: Frequency::Unlimited };
    for setting in &part.settings {
        let value = ask_setting(asker, content, setting)?;
        power.settings.extend((value != Value::Nothing).then_some((setting.label.id, value)));
    }
    if part.targets == 1 && part.fixed.iter().all(|key| key != "target") {
        power.whom = among(asker, msg!("To whom?", "¿A quién?"), compose::targets())?;
    }
    if !part.has_uses {
        power.rounds = among(asker, msg!("When?", "¿Cuándo?"), compose::rounds(part.is_by_day))?;
    }
    if !part.has_uses && power.rounds != compose::FIRST_ROUND_ONLY {
        power.frequency = ask_frequency(asker, part.is_by_day)?;
    }
    Ok(power)
}

/// Gives nothing for a setting that is left out, as is any whose type has no question.
fn ask_setting<A: Asker>(asker: &mut A, content: &Content, setting: &Setting) -> Result<Value, A::Stop> {
    let question = if setting.prompt.is_empty() { Answer::named(&setting.label).name } else { setting.prompt.clone() };
    let mut answers: Vec<(Answer, Value)> = match (&setting.ty, &setting.default) {
        (&Type::Int { min, max }, &Value::Int(usual)) => {
            return asker.number(question, min..=max, usual).map(Value::Int);
        }
        (Type::Bool, _) => {
            vec![(Answer::plain("No"), Value::Bool(false)), (Answer::plain(msg!("Yes", "Sí")), Value::Bool(true))]
        }
        (Type::OneOf(_), _) if setting.choices.len() > 0 => {
            setting.choices.iter().map(|it| (Answer::described(&it.label), it.id().into())).collect()
        }
        (Type::OneOf(words), _) => words.iter().map(|&word| (Answer::plain(word.as_str()), word.into())).collect(),
        (Type::Entry(of), _) => content.catalog.labels(*of).map(|it| (Answer::named(it), it.id.into())).collect(),
        _ => Vec::new(),
    };
    if answers.is_empty() {
        return Ok(Value::Nothing);
    }
    if setting.default == Value::Nothing {
        answers.insert(0, (Answer::plain(msg!("None", "Ninguno")), Value::Nothing));
    }
    let usual = answers.iter().position(|(_, value)| *value == setting.default);
    pick(asker, question, answers, usual)
}

fn ask_frequency<A: Asker>(asker: &mut A, is_by_day: bool) -> Result<Frequency, A::Stop> {
    let resting = match is_by_day {
        true => msg!("Never two days running", "Nunca dos días seguidos"),
        false => msg!("Never two nights running", "Nunca dos noches seguidas"),
    };
    let answers = [
        (msg!("No limit", "Sin límite"), Some(Frequency::Unlimited)),
        (msg!("Once in the game", "Una vez por partida"), Some(Frequency::Times(1))),
        (msg!("A few times in the game", "Varias veces por partida"), None),
        (resting, Some(Frequency::Resting)),
    ];
    match among(asker, msg!("How often?", "¿Con qué frecuencia?"), answers)? {
        Some(frequency) => Ok(frequency),
        None => asker.number(msg!("How many times?", "¿Cuántas veces?"), 1..=MOST_USES, 2).map(Frequency::Times),
    }
}
