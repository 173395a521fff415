//! The REPL's welcome and its prompt.

use engine::game::{Game, Term};
use pack::state::SeatSet;
use pack::{Lang, Text, join, msg};
use table::play::{Reply, Session, Stage, Tone, Verb};

/// How many of those who have yet to choose are named.
const NAMES: usize = 3;

/// Where the game stands, and what it waits for.
#[derive(serde::Serialize)]
pub struct Prompt {
    pub place: String,
    pub awaited: Option<String>,
}

impl Prompt {
    pub fn of(session: &Session) -> Prompt {
        let lang = session.lang;
        match session.stage() {
            Stage::Empty => Prompt { place: "moonrule".into(), awaited: None },
            Stage::Setup(setup) => Prompt {
                place: setup.rules.sources.id().into(),
                awaited: Some(match setup.seats.len() {
                    0 => lang.pick("setup", "preparación").into(),
                    1 => lang.pick("1 seat", "1 asiento").into(),
                    seats => format!("{seats} {}", lang.pick("seats", "asientos")),
                }),
            },
            Stage::Playing(game) if game.is_over() => {
                Prompt { place: lang.pick("Game over", "Fin de la partida").into(), awaited: None }
            }
            Stage::Playing(game) => Prompt {
                place: game.words(lang).phase(game.phase().label.id, game.state().round),
                awaited: Some(awaited(session, game)),
            },
        }
    }
}

/// The people who have yet to choose, or else the command that moves the game on.
fn awaited(session: &Session, game: &Game) -> String {
    let lang = session.lang;
    if let Some(step) = game.next_step().filter(|_| !game.is_waiting()) {
        return format!("{} {}", Verb::Step.entry().word(lang), Term::Step.name(game.content(), &step, lang));
    }
    // A script that fails here is reported by the next command that runs it.
    let people = game.undecided().unwrap_or(SeatSet::EMPTY).filter(|seat| session.bots.policy(game, seat).is_none());
    let names = join(people.iter().take(NAMES).map(|seat| game.words(lang).seat(seat)));
    match people.len() {
        0 => Verb::Next.entry().word(lang).into(),
        count if count > NAMES => format!("{names} +{}", count - NAMES),
        _ => names,
    }
}

/// The first screen, which leads to a game in a few lines. `reminder` tells of an unfinished game.
pub fn welcome(session: &mut Session, reminder: Option<Text>) -> Reply {
    let (lang, mut reply) = (session.lang, Reply::default());
    let version = env!("CARGO_PKG_VERSION");
    let greeting = msg!(
        "Moonrule {version}. Tab completes, `help` explains, Ctrl-D leaves.",
        "Moonrule {version}. Tab completa, `ayuda` explica y Ctrl-D sale."
    );
    reply.say(Tone::Heading, greeting.get(lang));
    if let Some(reminder) = reminder {
        reply.say(Tone::Faint, reminder.get(lang));
    }
    reply.lines.extend(session.execute("state").unwrap_or_default().lines);
    match session.stage() {
        Stage::Empty => first_steps(session, lang, &mut reply),
        Stage::Setup(setup) => {
            let advice = match setup.plan() {
                Err(error) if !setup.seats.is_empty() => {
                    msg!("It cannot start yet:", "Aún no puede empezar:").then(error.text().clone())
                }
                Ok(plan) if !setup.seats.is_empty() || plan.slots().is_empty() => {
                    msg!("Type `start` to begin.", "Escribe `empezar` para jugar.")
                }
                _ => msg!(
                    "Add seats with `seat NAME [ROLE]` or `players N`, then `start`.",
                    "Añade asientos con `asiento NOMBRE [ROL]` o `jugadores N`, y luego `empezar`."
                ),
            };
            reply.say(Tone::Good, advice.get(lang));
        }
        Stage::Playing(_) => reply.lines.extend(session.pack_has_changed()),
    }
    reply
}

fn first_steps(session: &Session, lang: Lang, reply: &mut Reply) {
    let packs = session.packs.library.ids();
    let (first, all) = (packs.first().map_or("", String::as_str), join(&packs));
    let steps = [
        (msg!("game {first}", "juego {first}"), msg!("Pick a game: {all}", "Elige un juego: {all}")),
        (msg!("players 7", "jugadores 7"), msg!("Seat a table", "Sienta a la mesa")),
        (msg!("start", "empezar"), msg!("Deal the roles and begin", "Reparte los roles y empieza")),
    ];
    let row = |(line, about): &(pack::Text, pack::Text)| {
        (Tone::Plain, vec![line.get(lang).to_owned(), about.get(lang).to_owned()])
    };
    reply.table(steps.iter().map(row));
}

/// How to play on, with a move that is legal now. It is shown once, when the first game starts.
pub fn first_moves(game: &Game, lang: Lang) -> Reply {
    let example = game.undecided().unwrap_or(SeatSet::EMPTY).iter().find_map(|seat| {
        let actions = game.available(seat).ok()?.into_iter();
        let mut plain = actions.filter(|&action| !game.content().actions[action].optional);
        plain.find_map(|ix| {
            let action = &game.content().actions[ix];
            let target = game.options(seat, ix, &[]).ok()??.values().last()?.as_seat()?;
            let [who, whom] = [seat, target].map(|seat| table::play::quote(&game.words(lang).seat(seat)));
            (action.args.len() == 1).then(|| format!("{who}: {} {whom}", engine::game::verb(action, lang)))
        })
    });
    let example = example.unwrap_or_else(|| lang.pick("WHO: ACTION", "QUIÉN: ACCIÓN").into());
    let advice = msg!(
        "Choose for anyone, as in `{example}`; `actions` lists the choices and `next` closes the phase.\n`bot all` and then `auto` let bots play it out.",
        "Elige por cualquiera, como en `{example}`; `acciones` lista las jugadas y `siguiente` cierra la fase.\nCon `bot todos` y luego `auto` juegan los bots."
    );
    let mut reply = Reply::default();
    reply.say(Tone::Faint, advice.get(lang));
    reply
}
