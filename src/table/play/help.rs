//! `help`.

use super::{Cursor, EXPECTATIONS, REFEREE, Reply, Session, Tone, VERBS, Verb};
use engine::game::{beside, usage};
use pack::{Category, Content, Error, Labelled, Lang, Result, msg, naming, spelling};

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
        let row = |form: &str, about: &str| (Tone::Plain, vec![form.to_owned(), about.to_owned()]);
        let content = self.stage.rules().ok().map(|rules| &*rules.content);
        match Verb::find(topic) {
            None if topic.is_empty() => {
                for usage in VERBS.chunk_by(|_, next| heading(next.id, lang).is_none()) {
                    reply.say(Tone::Heading, heading(usage[0].id, lang).unwrap_or_default());
                    let choices = CHOICES
                        .iter()
                        .filter(|_| usage[0].id == Verb::Next)
                        .map(|[form, about]| row(lang.pick(form.0, form.1), lang.pick(about.0, about.1)));
                    reply.table(
                        choices.chain(usage.iter().map(|usage| row(usage.form(lang), usage.about(lang)))).collect(),
                    );
                }
            }
            Some(Verb::Expect) => {
                let property = row(
                    lang.pick("WHO PROPERTY VALUE", "QUIÉN PROPIEDAD VALOR"),
                    lang.pick("The property has that value", "La propiedad tiene ese valor"),
                );
                reply.say(Tone::Heading, Verb::Expect.entry().form(lang));
                reply.table(
                    EXPECTATIONS
                        .iter()
                        .map(|usage| row(usage.form(lang), usage.about(lang)))
                        .chain([property])
                        .collect(),
                );
            }
            Some(verb) => {
                reply.table(vec![row(verb.entry().form(lang), verb.entry().about(lang))]);
                let listed = match verb {
                    Verb::Set => Some(Category::Option),
                    Verb::Seat | Verb::Roles | Verb::Include => Some(Category::Role),
                    Verb::Until | Verb::Order => Some(Category::Phase),
                    Verb::Put => Some(Category::Property),
                    _ => None,
                };
                let labels =
                    content.zip(listed).into_iter().flat_map(|(content, category)| content.catalog.labels(category));
                reply.table(
                    labels
                        .map(|label| {
                            row(
                                &beside(Some(label.name.get(lang)), &label.id, lang),
                                if label.about.is_empty() {
                                    lang.pick(label.name.get(lang), "")
                                } else {
                                    label.about.get(lang)
                                },
                            )
                        })
                        .collect(),
                );
            }
            None if ["all", "todos", "pass", "pasar", "done", "listo"]
                .iter()
                .chain(&REFEREE)
                .any(|it| *it == topic) =>
            {
                reply.table(
                    CHOICES
                        .iter()
                        .map(|[form, about]| row(lang.pick(form.0, form.1), lang.pick(about.0, about.1)))
                        .collect(),
                )
            }
            None => {
                if let Some(content) = content {
                    explain(content, topic, lang, reply);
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
            }
        }
        Ok(())
    }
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
        let own = content
            .roles
            .get(&label.id)
            .filter(|_| category == Category::Role)
            .into_iter()
            .flat_map(|role| &role.actions);
        let own = own.map(|&action| &content.actions[action]).filter(|action| action.owner.is_some());
        let actions =
            own.chain(content.actions.iter().find(|action| category == Category::Action && action.id() == label.id));
        reply.table(
            actions
                .map(|action| {
                    (Tone::Plain, vec![usage(content, action, lang), action.label.about.get(lang).to_owned()])
                })
                .collect(),
        );
    }
}
