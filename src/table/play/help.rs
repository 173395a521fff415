//! `help`.

use super::{Cursor, EXPECTATIONS, REFEREE, Reply, Session, Tone, VERBS, Verb};
use engine::game::{beside, usage};
use pack::{Category, Content, Error, Lang, Result, msg, naming, spelling};

impl Session {
    /// Advice for a line that is no command, if it looks like a move with its colon or its player left out.
    pub(super) fn meant_as_choice(&self, line: &str) -> Option<Error> {
        let mut words = Cursor::new(line);
        let (game, first) = (self.game().ok()?, words.word().ok()??.text);
        let unknown = msg!("unknown command `{first}`.", "no existe la orden `{first}`.");
        let advice = if self.find_seat(&first).is_ok() || ["all", "todos"].contains(&first.as_str()) {
            let rest = Some(words.verbatim()).filter(|rest| !rest.is_empty())?;
            let who = line[..line.trim_end().len() - rest.len()].trim_end();
            msg!("A move has a colon: `{who}: {rest}`.", "Una jugada lleva dos puntos: `{who}: {rest}`.")
        } else {
            game.content().actions.typed(&first)?;
            msg!(
                "A move begins with who makes it: `WHO: {line}`.",
                "Una jugada empieza por quien la hace: `QUIÉN: {line}`."
            )
        };
        Some(Error::input(unknown.then(advice)))
    }

    pub(super) fn help(&self, topic: &str, reply: &mut Reply) -> Result<()> {
        let lang = self.lang;
        let content = self.stage.rules().ok().map(|rules| &*rules.content);
        let choices =
            || CHOICES.iter().map(|[form, about]| (Tone::Plain, [form, about].map(|it| lang.pick(it.0, it.1))));
        match Verb::find(topic) {
            None if topic.is_empty() => {
                for group in VERBS.chunk_by(|_, next| heading(next.id, lang).is_none()) {
                    reply.say(Tone::Heading, heading(group[0].id, lang).unwrap_or_default());
                    let choices = choices().filter(|_| group[0].id == Verb::Next);
                    reply.table(choices.chain(group.iter().map(|usage| usage.row(lang))));
                }
            }
            Some(Verb::Expect) => {
                let property = lang.pick(
                    ["WHO PROPERTY VALUE", "The property has that value"],
                    ["QUIÉN PROPIEDAD VALOR", "La propiedad tiene ese valor"],
                );
                reply.say(Tone::Heading, Verb::Expect.entry().form(lang));
                reply.table(EXPECTATIONS.iter().map(|usage| usage.row(lang)).chain([(Tone::Plain, property)]));
            }
            Some(verb) => {
                reply.table([verb.entry().row(lang)]);
                content.into_iter().for_each(|content| list_what_it_takes(verb, content, lang, reply));
            }
            None if ["all", "todos", "pass", "pasar", "done", "listo"].contains(&topic) || REFEREE.contains(&topic) => {
                reply.table(choices())
            }
            None => content.into_iter().for_each(|content| explain(content, topic, lang, reply)),
        }
        if reply.lines.is_empty() {
            let ids = content.into_iter().flat_map(|content| {
                content.catalog.ids(Category::Role).chain(content.actions.ids()).chain(content.options.ids())
            });
            let hint = spelling::hint(topic, VERBS.iter().map(|usage| usage.word(lang)).chain(ids));
            return Err(Error::input(
                msg!("there is no help on `{topic}`.", "no hay ayuda sobre `{topic}`.").then(hint),
            ));
        }
        Ok(())
    }
}

fn list_what_it_takes(verb: Verb, content: &Content, lang: Lang, reply: &mut Reply) {
    let category = match verb {
        Verb::Set => Category::Option,
        Verb::Seat | Verb::Roles | Verb::Include => Category::Role,
        Verb::Until | Verb::Order => Category::Phase,
        Verb::Put => Category::Property,
        _ => return,
    };
    reply.table(content.catalog.labels(category).map(|label| {
        let name = label.name.get(lang);
        let about = if label.about.is_empty() { lang.pick(name, "") } else { label.about.get(lang) };
        (Tone::Plain, [beside(Some(name), &label.id, lang), about.to_owned()])
    }));
}

/// How players' moves are written, and what they do, in both languages.
const CHOICES: [[(&str, &str); 2]; 5] = [
    [
        ("WHO: ACTION [ARG...]", "QUIÉN: ACCIÓN [DATO...]"),
        ("Choose; `Ana,Beto:` chooses for several", "Elige; `Ana,Beto:` elige por varios"),
    ],
    [
        ("all: ACTION [ARG...]", "todos: ACCIÓN [DATO...]"),
        ("Everyone who can does so", "Lo hacen todos los que pueden"),
    ],
    [
        ("WHO: pass [ACTION]", "QUIÉN: pasar [ACCIÓN]"),
        ("Choose nothing, or take a choice back", "No elige nada o retira su elección"),
    ],
    [("WHO: done", "QUIÉN: listo"), ("Keep what is chosen and choose no more", "Conserva lo elegido y no elige más")],
    [
        ("referee: ACTION [ARG...]", "arbitro: ACCIÓN [DATO...]"),
        ("Make the ruling that is asked for, or `pass` it", "Toma la decisión que se pide, o la deja con `pasar`"),
    ],
];

/// The heading to show above a command in `help`, if the command is the first of its group.
fn heading(verb: Verb, lang: Lang) -> Option<&'static str> {
    match verb {
        Verb::Game => Some(lang.pick("Setting up", "Preparar")),
        Verb::Next => Some(lang.pick("Playing", "Jugar")),
        Verb::State => Some(lang.pick("Looking", "Mirar")),
        Verb::Undo => Some(lang.pick("Steering", "Dirigir")),
        _ => None,
    }
}

/// Describes each of the pack's entries that is called `topic`.
fn explain(content: &Content, topic: &str, lang: Lang, reply: &mut Reply) {
    for category in content.catalog.categories().filter(|it| !matches!(it, Category::Event | Category::Word)) {
        let Some(&label) = naming::entries_called(topic, content.catalog.labels(category)).first() else { continue };
        reply.say(Tone::Heading, format!("{} ({} {})", label.name(lang), content.noun(category, lang), label.id));
        if !label.about.is_empty() {
            reply.say(Tone::Plain, label.about.get(lang));
        }
        let role = content.roles.get(&label.id).filter(|_| category == Category::Role);
        let own = role.into_iter().flat_map(|role| content.own_actions(role));
        let actions = own.chain(content.actions.get(&label.id).filter(|_| category == Category::Action));
        reply.table(actions.map(|it| (Tone::Plain, [usage(content, it, lang), it.label.about.get(lang).to_owned()])));
    }
}
