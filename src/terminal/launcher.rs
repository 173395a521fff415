//! What bare `moonrule` shows on a terminal: the games, and the ways to play them.

use crate::autosave::{FrontEnd, Store};
use crate::menus::{Console, Flow, Menu, Stop};
use crate::{Context, seating::pack_menu};
use pack::{Result, msg};
use std::cmp::Reverse;
use table::play::{Command, Tone};

/// How many saved games of each front end the menu has.
const GAMES_OFFERED: usize = 5;

#[derive(Clone)]
enum Pick {
    Game(String),
    Resume,
    /// A command line, less the program's name.
    Run(Vec<String>),
    Back,
}

fn command(words: &[&str]) -> Pick {
    Pick::Run(words.iter().map(|word| (*word).to_owned()).collect())
}

/// The command line that was picked, less the program's name. Nothing if the person left.
pub fn ask(context: &Context, can_host: bool) -> Result<Option<Vec<String>>> {
    Stop::settle(choose(context, &mut Console::new(context.lang), can_host))
}

fn choose(context: &Context, console: &mut Console, can_host: bool) -> Flow<Vec<String>> {
    let lang = context.lang;
    console.line(Tone::Good, concat!("Moonrule ", env!("CARGO_PKG_VERSION")));
    let welcome = msg!(
        "Type a number and press Enter. `moonrule --help` lists every command. En español: moonrule --lang es",
        "Escribe un número y pulsa Intro. `moonrule --help` enumera las órdenes. In English: moonrule --lang en"
    );
    console.say(Tone::Faint, &welcome);
    let (mut first, saved) = (pack_menu(context, Pick::Game), saved_games(context, console, can_host));
    let example = context.packs.library.ids().into_iter().next().unwrap_or_default();
    let about = msg!(
        "Type commands to try rules, undo and ask why. Or type one now, such as `game {example}`.",
        "Escribe órdenes para probar reglas, deshacer y preguntar por qué. O escribe ya una, como `juego {example}`."
    );
    first.item("REPL", about.get(lang), command(&["play"])).by_default();
    if saved.is_some() {
        first.item(
            lang.pick("Resume", "Reanudar"),
            lang.pick("Go on with a saved game.", "Sigue una partida guardada."),
            Pick::Resume,
        );
    }
    let as_command = |line: &str| {
        matches!(Command::parse(line), Ok(Command::Verb(..))).then(|| command(&["play", &format!("--first={line}")]))
    };
    loop {
        let choice = match (console.pick_or(&first, as_command)?, &saved) {
            (Pick::Game(pack), _) => console.pick(&ways(context, console, &pack, can_host)?)?,
            (Pick::Resume, Some(saved)) => console.pick(saved)?,
            (choice, _) => choice,
        };
        if let Pick::Run(words) = choice {
            if !words.iter().any(|word| word.starts_with("--first=")) {
                console.line(Tone::Faint, &format!("moonrule {}", words.join(" ")));
            }
            return Ok(words);
        }
    }
}

fn ways(context: &Context, console: &Console, pack: &str, can_host: bool) -> Result<Menu<Pick>> {
    let (lang, rules) = (context.lang, context.packs.load(pack)?);
    let mut menu = Menu::new(lang.pick("How do you want to play?", "¿Cómo quieres jugar?"));
    let mut add = |words: &[&str], en: [&str; 2], es: [&str; 2]| {
        let [name, about] = lang.pick(en, es);
        menu.item(name, about, command(words));
    };
    // A game that seats its own cast has no secrets to keep between people.
    if rules.content.modes.len() > 0 && rules.content.modes.iter().all(|mode| !mode.cast.is_empty()) {
        add(&["play", pack, "--solo"], ["Solo", "You lead, through menus."], ["En solitario", "Tú mandas, con menús."]);
    } else {
        add(
            &["play", pack, "--solo"],
            ["Solo", "You, through menus, with bots in the other seats."],
            ["En solitario", "Tú, con menús, y bots en los demás asientos."],
        );
        add(
            &["party", pack],
            ["Party", "Friends pass this device around."],
            ["En grupo", "Este dispositivo pasa de mano en mano."],
        );
        add(
            &["narrate", pack],
            ["Narrate", "You run a real table. The program deals, and tells you what to say."],
            ["Narrar", "Diriges una mesa real. El programa reparte y te dice qué leer."],
        );
        add(
            &["narrate", pack, "--cards"],
            ["Narrate with cards", "The same, with roles that you deal yourself."],
            ["Narrar con cartas", "Lo mismo, pero los roles los repartes tú."],
        );
    }
    if can_host {
        add(
            &["host", pack, "--lan"],
            ["Phones", "Everyone joins from a browser. This opens the game to your local network."],
            ["Con móviles", "Cada cual entra con su navegador. La partida se abre a tu red local."],
        );
    }
    add(
        &["play", pack],
        ["REPL", "Type commands, see every secret, and try out rules."],
        ["REPL", "Escribe órdenes, mira todos los secretos y prueba reglas."],
    );
    menu.back(console, Pick::Back);
    Ok(menu)
}

/// A menu of each front end's latest unfinished games, if there are any.
fn saved_games(context: &Context, console: &Console, can_host: bool) -> Option<Menu<Pick>> {
    let (lang, session, mut games) = (context.lang, context.session(), Vec::new());
    let mut title = msg!("Which saved game?", "¿Qué partida?");
    let mut hint = None;
    for front_end in FrontEnd::ALL.into_iter().filter(|&it| it != FrontEnd::Host || can_host) {
        let store = Store::new(&context.dir, front_end);
        let mut unfinished = store.games().into_iter().enumerate().filter_map(|(at, kept)| {
            let glance = kept.glance(&session).ok().filter(|glance| glance.is_waiting(at))?;
            Some((kept, glance.describe(lang)))
        });
        games.extend(unfinished.by_ref().take(GAMES_OFFERED));
        hint = unfinished.next().map(|_| store.listing_hint()).or(hint);
    }
    if let Some(hint) = hint {
        title = title.then(msg!("These are the latest.", "Estas son las últimas.")).then(hint);
    }
    games.sort_by_key(|(kept, _)| Reverse(kept.played));
    let mut menu = Menu::new(title.get(lang));
    for (kept, about) in &games {
        let number = kept.number.to_string();
        let words: Vec<&str> = kept.front_end.command().split(' ').chain(["--resume", &number]).collect();
        let name = kept.front_end.name(lang);
        // The name alone picks the latest of its kind.
        menu.item(name, format!("{about} ({})", kept.age(lang)), command(&words)).also_called(name);
    }
    menu.back(console, Pick::Back);
    (!games.is_empty()).then_some(menu)
}
