//! The commands that show a game and change nothing, and what a changing command reports.

use super::journal::write_value;
use super::syntax::Cursor;
use super::{Reply, Respeller, Session, Stage, Tone, Verb, quote};
use engine::game::{self, Explanation, Game, Move, SeatView, Setup, Term, ToldKind, View};
use engine::script::Rules;
use engine::world::Eye;
use pack::state::{Progress, SeatId, SeatSet, Value};
use pack::{ArgKind, Category, Content, Id, Labelled, Lang, Override, Result, Type, join, join_by, msg};
use std::rc::Rc;

impl Session {
    pub(super) fn look(&self, verb: Verb, words: &mut Cursor, reply: &mut Reply) -> Result<()> {
        let lang = self.lang;
        if verb == Verb::State {
            words.finish(verb)?;
            if let Stage::Setup(setup) = &self.stage {
                return show_setup(setup, lang, reply);
            }
        }
        let (game, name) = (self.game()?, words.value()?);
        let seat = (!name.is_empty()).then(|| self.find_seat(&name)).transpose()?;
        let eye = seat.map_or(Eye::All, Eye::Seat);
        match (verb, seat) {
            (Verb::State, _) => {
                show_table(&game.view(eye, lang)?, lang, reply);
                if !game.state().spare.is_empty() && seat.is_none() {
                    self.say(reply, Tone::Plain, &game.describe_spare());
                }
                show_settings(game.state().dice.seed, &game.state().options, game.rules(), lang, reply);
            }
            (Verb::Log, _) => reply.tell(game.story(eye, 0, lang)),
            (Verb::Actions, _) => show_actions(game, seat, lang, reply)?,
            (Verb::View, Some(seat)) => {
                let view = game.view(eye, lang)?;
                show_table(&view, lang, reply);
                if let Some(role) =
                    view.seats.iter().find(|it| it.number == seat.number()).and_then(|it| it.role.as_ref())
                {
                    let separator = if role.about.is_empty() { "" } else { ": " };
                    reply.say(Tone::Plain, format!("{}{separator}{}", role.name, role.about));
                }
                reply.tell(game.story(eye, 0, lang).into_iter().filter(|told| told.secret).collect());
            }
            (Verb::Why, Some(seat)) => match (game.why(seat, lang), game.words(lang).seat(seat)) {
                (Some((when, links)), name) => {
                    reply.say(Tone::Heading, format!("{name}, {when}:"));
                    show_links(links, game.content(), lang, reply);
                }
                (None, name) => {
                    let calm = msg!("Nothing has happened to {name} yet.", "A {name} aún no le ha pasado nada.");
                    self.say(reply, Tone::Plain, &calm);
                }
            },
            _ => return Err(verb.misused()),
        }
        Ok(())
    }

    pub(super) fn show_history(&self, reply: &mut Reply) -> Result<()> {
        self.stage.rules()?;
        let lang = self.lang;
        reply.table(self.history.entries.iter().enumerate().map(|(at, entry)| {
            let (tone, remark) = match entry.by_bots {
                _ if at >= self.history.position => (Tone::Faint, lang.pick("  # undone", "  # deshecha")),
                true => (Tone::Plain, lang.pick("  # with bots' moves", "  # con jugadas de bots")),
                false => (Tone::Plain, ""),
            };
            (tone, [(at + 1).to_string(), self.stage.respell(&entry.line, lang) + remark])
        }));
        Ok(())
    }

    pub(super) fn show_order(&self, words: &mut Cursor, reply: &mut Reply) -> Result<()> {
        let rules = self.stage.rules()?;
        let only = words.word()?.map(|word| rules.content.phases.find(Category::Phase, &word.text)).transpose()?;
        let orders = if let Stage::Setup(setup) = &self.stage { &setup.orders } else { &self.game()?.state().orders };
        for (ix, phase) in rules.content.phases.enumerate().filter(|(ix, _)| only.is_none_or(|only| only == *ix)) {
            let steps = game::step_ids(rules, orders, ix);
            reply.say(Tone::Plain, list_steps(&rules.content, phase.id(), &steps, self.lang));
        }
        Ok(())
    }

    /// The value of typed Rhai, in which players' names stand for their seats, and the copy of the game that it leaves.
    pub(super) fn evaluate(&self, text: &str) -> Result<(Value, Game)> {
        let (game, state) = (self.game()?, self.game()?.state());
        let names: Vec<_> = state.present.iter().map(|seat| (state.seat(seat).name.as_str(), seat)).collect();
        let (value, after) = game.rules().evaluate(state, &game.rules().expression(text, &names)?)?;
        Ok((value, game.with_state(Rc::unwrap_or_clone(after))))
    }

    pub(super) fn eval(&self, text: &str, reply: &mut Reply) -> Result<()> {
        if text.is_empty() {
            return Err(Verb::Eval.misused());
        }
        let (value, after) = self.evaluate(text)?;
        let story = after.story(Eye::All, self.stage.mark(), self.lang).into_iter();
        reply.tell(story.filter(|told| told.kind == ToldKind::Print).collect());
        reply.say(Tone::Plain, as_rhai(&after, &value));
        Ok(())
    }

    /// Describes what a command has just done.
    pub(super) fn report(&self, before: &Stage, verb: Option<Verb>, made: Option<&Move>, reply: &mut Reply) {
        let lang = self.lang;
        let line = || self.entries().last().map_or(String::new(), |entry| self.stage.respell(&entry.line, lang));
        let game = match &self.stage {
            Stage::Playing(game) => game,
            Stage::Setup(setup) if verb == Some(Verb::Game) => {
                reply.say(Tone::Heading, setup.rules.content.name(lang));
                let advice = match setup.has_cast() {
                    true => msg!("Type `start`.", "Escribe `empezar`."),
                    false => msg!(
                        "Add seats with `seat NAME [ROLE]` or `players N`, then `start`.",
                        "Añade asientos con `asiento NOMBRE [ROL]` o `jugadores N`, y luego `empezar`."
                    ),
                };
                return self.say(reply, Tone::Faint, &advice);
            }
            _ => return,
        };
        let story = game.story(Eye::All, before.mark(), lang);
        match (verb, made) {
            (Some(Verb::Start), _) => {
                if let Ok(view) = game.view(Eye::All, lang) {
                    show_seats(&view.seats, lang, reply);
                }
            }
            (Some(Verb::Step), _) => {
                if let Some(step) = before.game().ok().and_then(Game::next_step) {
                    let step = Term::Step.beside_id(game.content(), &step, lang);
                    self.say(reply, Tone::Heading, &msg!("Step {step}", "Paso: {step}"));
                }
                let links = game.links_since(before.mark(), lang);
                if links.is_empty() && story.is_empty() {
                    reply.say(Tone::Faint, lang.pick("  Nothing happens.", "  No pasa nada."));
                }
                let links = links.into_iter().map(|link| Explanation { step: None, ..link });
                show_links(links.collect(), game.content(), lang, reply);
            }
            (_, Some(Move::Order(placement))) => {
                let phase = game.content().phases.position(&placement.phase);
                let steps = phase.map(|phase| game::step_ids(game.rules(), &game.state().orders, phase));
                let steps = list_steps(game.content(), placement.phase, &steps.unwrap_or_default(), lang);
                reply.say(Tone::Faint, format!("✓ {steps}"));
            }
            (_, Some(Move::Put { seat, attribute, .. })) => {
                let who = seat.map_or(lang.pick("game", "partida").into(), |seat| game.words(lang).seat(seat));
                let (name, value) =
                    Respeller::of(game, lang).holding(attribute, &game.sight(Eye::All).attribute(attribute, *seat));
                reply.say(Tone::Faint, format!("{who} {name} = {value}"));
            }
            (None | Some(Verb::Rig | Verb::Set | Verb::Rename | Verb::Leave), _) if story.is_empty() => {
                reply.say(Tone::Faint, format!("✓ {}", line()))
            }
            _ => {}
        }
        reply.tell(story);
        if let Ok(Some(ruling)) = describe_ruling(game, lang) {
            reply.say(Tone::Warning, ruling);
        }
        if let Some(warning) = (verb == Some(Verb::Start)).then(|| game.walkover_warning()).flatten() {
            self.say(reply, Tone::Warning, &msg!("warning:", "aviso:").then(warning));
        }
        if let Some(step) =
            game.next_step().filter(|_| !game.is_over() && game.state().frame().progress == Progress::Closing)
        {
            let step = Term::Step.beside_id(game.content(), &step, lang);
            self.say(reply, Tone::Faint, &msg!("Next step: {step}", "Próximo paso: {step}"));
        }
    }
}

/// A phase and its steps, with the ids that `order` takes.
fn list_steps(content: &Content, phase: Id, steps: &[Id], lang: Lang) -> String {
    let phase = super::runner::describe_phase(content, phase, None, lang);
    let steps = join(steps.iter().map(|step| Term::Step.beside_id(content, step, lang)));
    format!("{phase}: {}", if steps.is_empty() { "-" } else { &steps })
}

fn show_links(links: Vec<Explanation>, content: &Content, lang: Lang, reply: &mut Reply) {
    reply.table(links.into_iter().map(|link| {
        let origin = link.origin.map_or(String::new(), |origin| format!("  ({origin})"));
        let step = link.step.map_or("", |step| Term::Step.name(content, step.as_str(), lang));
        (Tone::Plain, [step.to_owned(), link.text + origin.as_str()])
    }));
}

fn show_setup(setup: &Setup, lang: Lang, reply: &mut Reply) -> Result<()> {
    let content = &setup.rules.content;
    let mode = setup.mode()?.map_or(String::new(), |mode| format!(", {} ({})", mode.name(lang), mode.describe_sizes()));
    reply.say(Tone::Heading, format!("{}{mode}", content.name(lang)));
    let respeller = Respeller::new(content, lang);
    reply.table((1..).zip(&setup.seats).map(|(number, (name, role)): (usize, _)| {
        (Tone::Plain, [number.to_string(), name.to_string(), role.map_or("?".into(), |role| respeller.slots(&role))])
    }));
    if let Some(slots) = &setup.slots {
        reply.say(Tone::Faint, format!("  roles {}", respeller.slots(slots)));
    }
    if !setup.include.is_empty() {
        let line = format!("include {}", pack::join_by(" ", &setup.include));
        reply.say(Tone::Faint, format!("  {}", respeller.line(&line)));
    }
    show_settings(setup.seed, &setup.options, &setup.rules, lang, reply);
    Ok(())
}

/// The seed and the house rules, as the commands that would set them.
fn show_settings(seed: u64, options: &[(Id, Value)], rules: &Rules, lang: Lang, reply: &mut Reply) {
    let options = options.iter().map(|(id, value)| format!("set {id} {}", write_value(&Default::default(), value)));
    let overrides =
        rules.overrides.iter().filter_map(Override::setting).map(|(path, value)| format!("set {path} {value}"));
    for line in [format!("seed {seed}")].into_iter().chain(options).chain(overrides) {
        reply.say(Tone::Faint, format!("  {}", Respeller::new(&rules.content, lang).line(&line)));
    }
}

fn show_table(view: &View, lang: Lang, reply: &mut Reply) {
    reply.say(Tone::Heading, format!("{} {}", view.phase.name, view.round));
    show_seats(&view.seats, lang, reply);
    view.facts.iter().for_each(|fact| reply.say(Tone::Plain, format!("  {}", fact.text)));
    let ending = view.outcome.iter().flat_map(|it| [&it.text].into_iter().chain(&it.why).chain(&it.score));
    ending.for_each(|line| reply.say(Tone::Good, line));
}

/// A row for each seat.
pub fn show_seats(seats: &[SeatView], lang: Lang, reply: &mut Reply) {
    reply.table(seats.iter().map(|seat| {
        let role = seat.role.as_ref().map_or("?", |role| &role.name);
        let details = seat.facts.iter().map(|fact| &fact.text).chain(seat.choices.iter().map(|choice| &choice.text));
        let cells: [&str; 6] = [
            &seat.number.to_string(),
            &seat.name,
            if seat.name.starts_with(role) { "" } else { role },
            seat.side.as_ref().map(|side| side.name.as_str()).filter(|side| *side != role).unwrap_or_default(),
            if seat.alive { "" } else { lang.pick("dead", "sin vida") },
            &join_by("; ", details),
        ];
        (if seat.alive { Tone::Plain } else { Tone::Faint }, cells.map(str::to_owned))
    }));
}

/// Lists the choices that the game waits for, seat by seat. Optional and automatic actions come last, with one row for
/// all the seats that share one.
fn show_actions(game: &Game, only: Option<SeatId>, lang: Lang, reply: &mut Reply) -> Result<()> {
    let (mut awaited, mut spare) = (Vec::new(), Vec::<(SeatSet, String, String)>::new());
    let respeller = Respeller::of(game, lang);
    for seat in only.map_or(game.state().present, Into::into) {
        for ix in game.available(seat)? {
            let action = &game.content().actions[ix];
            let options = game.options(seat, ix, &[])?.filter(|_| action.testify.is_none());
            let values = options.map(|options| options.values()).unwrap_or_default();
            let is_spare = action.optional || action.automatic;
            // Leave out the targets of a shared optional action, such as talk. They differ by seat, so no rows would
            // merge.
            let is_brief = is_spare && only.is_none() && action.owner.is_none();
            let ty = match action.args.first().map(|arg| &arg.kind) {
                Some(ArgKind::Entry(category)) => Type::Entry(*category),
                Some(ArgKind::OneOf(words)) => Type::OneOf(words.clone()),
                Some(ArgKind::Seat(_) | ArgKind::Team(..)) => Type::Seat,
                _ => Type::Text,
            };
            let typed = |value: &Value| respeller.value(&write_value(game.state(), value), &ty);
            let legal = join(values.iter().filter(|_| !is_brief).map(typed));
            let uses =
                game.rules().uses_left(game.state(), seat, ix).map_or(String::new(), |uses| format!(" (x{uses})"));
            let usage = game::usage(game.content(), action, lang) + uses.as_str();
            match spare.iter_mut().find(|(_, known, same)| is_spare && *known == usage && *same == legal) {
                Some((seats, ..)) => seats.insert(seat),
                None if is_spare => spare.push((seat.into(), usage, legal)),
                None => awaited.push((seat.into(), usage, legal)),
            }
        }
    }
    let ruling = only.is_none().then(|| describe_ruling(game, lang)).transpose()?.flatten();
    if let Some(ruling) = &ruling {
        reply.say(Tone::Plain, ruling);
    }
    if awaited.is_empty() && spare.is_empty() && ruling.is_none() {
        reply.say(Tone::Plain, lang.pick("There is nothing to choose now.", "Ahora no hay nada que elegir."));
    }
    for (tone, rows) in [(Tone::Plain, awaited), (Tone::Faint, spare)] {
        reply.table(rows.into_iter().map(|(seats, usage, legal)| {
            let names = join_by(",", seats.iter().map(|seat| respeller.seat(&quote(&game.state().seat(seat).name))));
            let who = if seats.len() > 1 && seats == game.state().living { lang.pick("all", "todos") } else { &names };
            (tone, [format!("{who}:"), usage, legal])
        }));
    }
    Ok(())
}

/// What the referee is asked, and how to answer.
fn describe_ruling(game: &Game, lang: Lang) -> Result<Option<String>> {
    let Some(((_, action), offer)) = game.ruling()?.zip(game.ruling_offer(lang)?) else { return Ok(None) };
    let (name, usage) = (offer.action.name, game::usage(game.content(), &game.content().actions[action], lang));
    let question = offer.first.map_or(offer.action.about, |question| question.prompt);
    let text = msg!(
        "A ruling is needed: {name}. {question}\nType `referee: {usage}`, or `referee: pass` to leave it to the rules.",
        "Hace falta una decisión: {name}. {question}\nEscribe `arbitro: {usage}`, o `arbitro: pasar` para dejarla a las reglas."
    );
    Ok(Some(text.get(lang).to_owned()))
}

/// A value much as a script would write it.
pub(super) fn as_rhai(game: &Game, value: &Value) -> String {
    let inner = |value: &Value| if let Value::Text(text) = value { format!("{text:?}") } else { as_rhai(game, value) };
    match value {
        Value::Nothing => "()".into(),
        Value::Bool(value) => value.to_string(),
        Value::Seat(seat) => game.state().seat(*seat).name.to_string(),
        Value::Seats(_) | Value::List(_) => format!("[{}]", join(value.items().iter().map(inner))),
        Value::Map(map) => format!("#{{{}}}", join(map.iter().map(|(key, item)| format!("{key}: {}", inner(item))))),
        Value::Record(id) => game.state().records.get(*id).map_or("()".into(), |record| {
            format!("{}(by: {}, target: {})", record.kind, inner(&record.by.into()), inner(&record.target.into()))
        }),
        _ => game.words(Lang::En).value(value, None),
    }
}
