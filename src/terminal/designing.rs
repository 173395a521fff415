//! The questions that `moonrule add` asks when it is not told what to copy.

use crate::menus::{Console, Flow, Menu, Stop};
use crate::{Context, seating::pack_menu};
use pack::state::{SideIx, Value};
use pack::{Category, Content, Error, Id, Label, Labelled, Lang, Result, Setting, Text, Type, msg};
use table::play::Tone;
use tools::Output;
use tools::scaffold::{self, Frequency, Gift, NewRole, Power};

/// The most uses, or votes, that can be asked for.
const MOST_USES: i64 = 99;

#[derive(Clone)]
enum Ability {
    Part(usize),
    /// A value of the property that weighs votes.
    Votes(Id),
    Copied,
    Idea(String),
}

/// Asks for whatever was not given, and writes the new entry.
pub fn add(context: &Context, pack: Option<&str>, kind: &str, name: Option<&str>) -> Result<Output> {
    let written = if context.json { Err(Stop::Quit) } else { interview(context, pack, kind, name) };
    Stop::settle(written)?.ok_or_else(|| {
        Error::input(msg!(
            "the questions were not all answered, so nothing was written. To skip them, give a name and --like.",
            "quedaron preguntas sin responder, así que no se escribió nada. Para saltarlas, da un nombre y --like."
        ))
    })
}

fn interview(context: &Context, pack: Option<&str>, kind: &str, name: Option<&str>) -> Flow<Output> {
    let (library, lang, console) = (&context.packs.library, context.lang, &mut Console::new(context.lang));
    // `add role witch` leaves the pack out.
    let is_role_word = |word: &&str| Lang::OWN.iter().any(|&lang| Category::Role.noun(lang) == *word);
    let (pack, kind, name) = match pack.filter(is_role_word) {
        Some(word) if name.is_none() && library.find(word).is_err() => {
            (None, word, Some(kind).filter(|name| *name != Category::Role.key()))
        }
        _ => (pack, kind, name),
    };
    let pack = pack.map_or_else(|| ask_pack(context, console), |pack| Ok(pack.to_owned()))?;
    let rules = context.packs.load(&pack)?;
    let (content, category) = (&rules.content, scaffold::find_kind(&rules.content, kind)?);
    let check = |name: &str| scaffold::require_free(content, category, name).map(|()| name.to_owned());
    let name = match name {
        Some(name) => check(name)?,
        None => ask_text(console, &msg!("What is it called?", "¿Cómo se llama?"), check)?,
    };
    let like = if category == Category::Role && content.parts.len() > 0 {
        let side = console.pick(&sides(content, lang))?;
        let gift = match ask_ability(console, content)? {
            Ability::Part(at) => Some(Gift::Power(ask_power(console, content, at)?)),
            Ability::Votes(id) => Some(Gift::Votes(
                id,
                ask_number(console, msg!("How many votes?", "¿Cuántos votos?"), 0..=MOST_USES, 2)?,
            )),
            Ability::Copied | Ability::Idea(_) => None,
        };
        if let Some(gift) = gift {
            let role = NewRole { name, side, gift, about: ask_card(console)? };
            console.gap();
            return Ok(scaffold::add_role(library, &rules, &role, lang)?);
        }
        let is_of_side = |id: &str| content.roles.get(id).is_some_and(|role| role.side == side);
        let has_any = content.catalog.ids(category).any(is_of_side);
        ask_model(console, content, category, |id| is_of_side(id) || !has_any)?
    } else {
        ask_model(console, content, category, |_| true)?
    };
    console.gap();
    Ok(scaffold::add(library, &pack, kind, &name, &like, lang)?)
}

/// The one pack in the folder, or else the one that is picked.
fn ask_pack(context: &Context, console: &mut Console) -> Flow<String> {
    let is_on_disk = |id: &String| context.dir.join("content").join(id).join("pack.toml").is_file();
    match &context.packs.library.ids().into_iter().filter(is_on_disk).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        _ => console.pick(&pack_menu(context, |id| id)),
    }
}

fn sides(content: &Content, lang: Lang) -> Menu<SideIx> {
    let mut menu = Menu::new(lang.pick("Which side is it on?", "¿De qué bando es?"));
    for (ix, side) in content.sides.enumerate() {
        menu.entry(&side.label, lang, ix);
    }
    menu
}

/// The powers that need no script, each with its label and the words that may describe it.
fn ready_powers(content: &Content) -> Vec<(&Label, Text, Ability)> {
    let has_spare = content.modes.iter().any(|mode| mode.spare > 0);
    let parts = content.parts.enumerate().filter(|(_, part)| has_spare || !part.needs_spare);
    let parts = parts.map(|(at, part)| (&*part.label, part.ideas.clone(), Ability::Part(at)));
    let weight = content.actions.iter().find_map(|action| action.presentation.weight).map(|it| &content.properties[it]);
    parts.chain(weight.map(|it| (it.label(), Text::default(), Ability::Votes(it.id())))).collect()
}

/// Any words that are not on the menu are taken for an idea, and answered with the power that is nearest to it.
fn ask_ability(console: &mut Console, content: &Content) -> Flow<Ability> {
    let (lang, powers) = (console.lang, ready_powers(content));
    let mut menu = Menu::new(
        lang.pick("What does it do? Pick one, or describe it.", "¿Qué hace? Elige una opción, o descríbelo."),
    );
    for (label, _, ability) in &powers {
        menu.entry(label, lang, ability.clone());
    }
    let copied =
        lang.pick("Begin with a copy of a role, and of its script.", "Empieza con una copia de un rol y de su guion.");
    menu.item(lang.pick("The same as another role", "Lo mismo que otro rol"), copied, Ability::Copied);
    let as_idea = |typed: &str| typed.contains(char::is_alphabetic).then(|| Ability::Idea(typed.into()));
    let reading = msg!(
        "docs/recipes.md has every part and its settings. For anything else, docs/tutorial.md shows how to write a script.",
        "docs/recipes.es.md tiene todas las piezas y sus ajustes. Para lo demás, docs/tutorial.es.md enseña a escribir un guion."
    );
    let mut picked = console.pick_or(&menu, as_idea)?;
    while let Ability::Idea(idea) = picked {
        let likeness = |(label, ideas, _): &&(&Label, Text, _)| scaffold::likeness(&idea, label, ideas);
        let nearest = powers.iter().rev().filter(|it| likeness(it) > 0).max_by_key(likeness);
        let mut offer = Menu::new(match nearest {
            Some(_) => {
                lang.pick("This is the nearest that needs no script:", "Esto es lo más parecido que no necesita guion:")
            }
            None => lang.pick("No ready-made part does that.", "Ninguna pieza hace eso."),
        });
        if let Some((label, _, ability)) = nearest {
            offer.entry(label, lang, Some(ability.clone())).by_default();
        }
        offer.item(lang.pick("Back to the list", "Volver a la lista"), reading.get(lang), None);
        let answer = console.pick_or(&offer, |typed| as_idea(typed).map(|idea| menu.find(typed).or(Some(idea))))?;
        picked = answer.map_or_else(|| console.pick_or(&menu, as_idea), Ok)?;
    }
    Ok(picked)
}

/// Piped answers may end before this question, which has a good default.
fn ask_card(console: &mut Console) -> Flow<String> {
    let question = msg!(
        "What does its card say? (Enter = describe it from these answers)",
        "¿Qué dice su carta? (Intro = describirlo a partir de estas respuestas)"
    );
    console.gap();
    console.say(Tone::Heading, &question);
    match console.read() {
        Ok(typed) if typed == "q" => Err(Stop::Quit),
        Err(Stop::Quit) if !console.is_terminal() => Ok(String::new()),
        answer => answer,
    }
}

fn ask_model(console: &mut Console, content: &Content, of: Category, fits: impl Fn(&str) -> bool) -> Flow<String> {
    let lang = console.lang;
    let mut menu = Menu::new(lang.pick("Which one is it most like?", "¿A cuál se parece más?"));
    let models: Vec<_> = content.catalog.labels(of).filter(|label| fits(&label.id)).collect();
    if models.is_empty() {
        return Err(Error::input(msg!("there is nothing of that kind to copy.", "no hay nada así que copiar.")).into());
    }
    for label in models {
        menu.item(label.name(lang), "", label.id.to_string()).also_called(label.id.as_str());
    }
    console.pick(&menu)
}

fn ask_power(console: &mut Console, content: &Content, at: usize) -> Flow<Power> {
    let (part, mut settings) = (&content.parts[at], Vec::new());
    for setting in &part.settings {
        let value = ask_setting(console, content, setting)?;
        if value != Value::Nothing {
            settings.push((setting.label.id, value));
        }
    }
    let whom = if part.targets == 1 && part.fixed.iter().all(|key| key != "target") {
        ask_among(console, msg!("To whom?", "¿A quién?"), scaffold::targets())?
    } else {
        None
    };
    let rounds = if part.has_uses {
        None
    } else {
        ask_among(console, msg!("When?", "¿Cuándo?"), scaffold::rounds(part.is_by_day))?
    };
    let is_settled = part.has_uses || rounds == scaffold::FIRST_ROUND_ONLY;
    let frequency = if is_settled { Frequency::Unlimited } else { ask_frequency(console, part.is_by_day)? };
    Ok(Power { part: at, settings, whom, rounds, frequency })
}

/// Gives nothing for a setting that is left out, as is any whose type has no question.
fn ask_setting(console: &mut Console, content: &Content, setting: &Setting) -> Flow<Value> {
    let lang = console.lang;
    let question = if setting.prompt.is_empty() { setting.label.name(lang).into() } else { setting.prompt.clone() };
    let mut answers: Vec<(&str, &str, Value)> = match (&setting.ty, &setting.default) {
        (&Type::Int { min, max }, &Value::Int(usual)) => {
            return ask_number(console, question, min..=max, usual).map(Value::Int);
        }
        (Type::Bool, _) => vec![("No", "", Value::Bool(false)), (lang.pick("Yes", "Sí"), "", Value::Bool(true))],
        (Type::OneOf(_), _) if setting.choices.len() > 0 => {
            setting.choices.iter().map(|it| (it.name(lang), it.label.about.get(lang), it.id().into())).collect()
        }
        (Type::OneOf(words), _) => words.iter().map(|&word| (word.as_str(), "", word.into())).collect(),
        (Type::Entry(category), _) => {
            content.catalog.labels(*category).map(|label| (label.name(lang), "", label.id.into())).collect()
        }
        _ => return Ok(Value::Nothing),
    };
    if setting.default == Value::Nothing {
        answers.insert(0, (lang.pick("None", "Ninguno"), "", Value::Nothing));
    }
    let mut menu = Menu::new(question.get(lang));
    for (name, about, value) in answers {
        let is_usual = value == setting.default;
        menu.item(name, about, value);
        if is_usual {
            menu.by_default();
        }
    }
    console.pick(&menu)
}

fn ask_frequency(console: &mut Console, is_by_day: bool) -> Flow<Frequency> {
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
    match ask_among(console, msg!("How often?", "¿Con qué frecuencia?"), answers)? {
        Some(frequency) => Ok(frequency),
        None => ask_number(console, msg!("How many times?", "¿Cuántas veces?"), 1..=MOST_USES, 2).map(Frequency::Times),
    }
}

/// Enter takes the first answer.
fn ask_among<T: Clone>(console: &mut Console, question: Text, answers: impl IntoIterator<Item = (Text, T)>) -> Flow<T> {
    let mut menu = Menu::new(question.get(console.lang));
    for (at, (name, value)) in answers.into_iter().enumerate() {
        menu.item(name.get(console.lang), "", value);
        if at == 0 {
            menu.by_default();
        }
    }
    console.pick(&menu)
}

fn ask_number(console: &mut Console, question: Text, range: std::ops::RangeInclusive<i64>, usual: i64) -> Flow<i64> {
    let (least, most) = (range.start(), range.end());
    ask_text(console, &question.then(msg!("(Enter = {usual})", "(Intro = {usual})")), |typed| {
        let number = if typed.is_empty() { Some(usual) } else { typed.parse().ok() };
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            Error::input(msg!("type a number from {least} to {most}.", "escribe un número del {least} al {most}."))
        })
    })
}

/// Asks until `read` makes something of the answer.
fn ask_text<T>(console: &mut Console, question: &Text, read: impl Fn(&str) -> Result<T>) -> Flow<T> {
    console.gap();
    console.say(Tone::Heading, question);
    console.read_until(|typed| (typed != "q").then(|| read(typed)).transpose())?.ok_or(Stop::Quit)
}
