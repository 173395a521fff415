//! What bare `moonrule` shows on a terminal: the games, and the ways to play them.

use super::seating::{Way, pack_menu};
use super::{Cli, Context, Status, dispatch};
use crate::base::{Error, Result, msg};
use crate::party::{Console, Flow, Menu, Stop};
use crate::play::{Command, Tone};
use clap::Parser;

#[derive(Clone)]
enum Choice {
    Game(String),
    Resume,
    /// A command line, less the program's name.
    Run(Vec<String>),
    Back,
}

fn command(words: &[&str]) -> Choice {
    Choice::Run(words.iter().map(|word| (*word).to_owned()).collect())
}

pub fn run(context: &Context) -> Result<Status> {
    let mut console = Console::new(context.lang);
    if !console.is_terminal() {
        return super::play::run(context, &Default::default());
    }
    let words = match choose(context, &mut console) {
        Ok(words) => words,
        Err(Stop::Failed(error)) => return Err(error),
        Err(_) => return Ok(Status::Fine),
    };
    let cli = Cli::try_parse_from(std::iter::once("moonrule".to_owned()).chain(words))
        .map_err(|error| Error::input(error.to_string()))?;
    dispatch(context, cli.command)
}

fn choose(context: &Context, console: &mut Console) -> Flow<Vec<String>> {
    let lang = context.lang;
    console.line(Tone::Good, concat!("Moonrule ", env!("CARGO_PKG_VERSION")));
    let welcome = msg!(
        "Type a number and press Enter. `moonrule --help` lists every command. En español: moonrule --lang es",
        "Escribe un número y pulsa Intro. `moonrule --help` enumera las órdenes. In English: moonrule --lang en"
    );
    console.say(Tone::Faint, &welcome);
    let (mut first, saved) = (pack_menu(context, Choice::Game), saved_games(context, console));
    let example = context.shelf.library.ids().into_iter().next().unwrap_or_default();
    let about = msg!(
        "Type commands to try rules, undo and ask why. Or type one now, such as `game {example}`.",
        "Escribe órdenes para probar reglas, deshacer y preguntar por qué. O escribe ya una, como `juego {example}`."
    );
    first.item("REPL", about.get(lang), command(&["play"])).by_default();
    if saved.is_some() {
        first.item(
            lang.pick("Resume", "Reanudar"),
            lang.pick("Go on with a saved game.", "Sigue una partida guardada."),
            Choice::Resume,
        );
    }
    let as_command = |line: &str| {
        matches!(Command::parse(line), Ok(Command::Verb(..))).then(|| command(&["play", &format!("--first={line}")]))
    };
    loop {
        let choice = match (console.pick_or(&first, as_command)?, &saved) {
            (Choice::Game(pack), _) => console.pick(&ways(context, console, &pack)?)?,
            (Choice::Resume, Some(saved)) => console.pick(saved)?,
            (choice, _) => choice,
        };
        if let Choice::Run(words) = choice {
            if !words.iter().any(|word| word.starts_with("--first=")) {
                console.line(Tone::Faint, &format!("moonrule {}", words.join(" ")));
            }
            return Ok(words);
        }
    }
}

fn ways(context: &Context, console: &Console, pack: &str) -> Result<Menu<Choice>> {
    let (lang, rules) = (context.lang, context.shelf.load(pack)?);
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
    if cfg!(feature = "web") {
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
    menu.back(console, Choice::Back);
    Ok(menu)
}

/// A menu of the autosaves, if there are any.
fn saved_games(context: &Context, console: &Console) -> Option<Menu<Choice>> {
    let lang = context.lang;
    let ways: [(Way, &str, &[&str]); 3] = [
        (Way::Solo { role: None }, lang.pick("Solo", "En solitario"), &["play", "--solo", "--resume"]),
        (Way::Party, lang.pick("Party", "En grupo"), &["party", "--resume"]),
        (Way::Narrate { cards: false }, lang.pick("Narrated", "Narrada"), &["narrate", "--resume"]),
    ];
    let mut menu = None;
    for (_, name, words) in ways.iter().filter(|(way, ..)| way.has_autosave(context)) {
        menu.get_or_insert_with(|| Menu::new(lang.pick("Which saved game?", "¿Qué partida?"))).item(
            *name,
            "",
            command(words),
        );
    }
    if cfg!(feature = "web") && crate::term::autosave::Autosave::new(&context.dir, "host").path.is_file() {
        let menu = menu.get_or_insert_with(|| Menu::new(lang.pick("Which saved game?", "¿Qué partida?")));
        menu.item(lang.pick("Phones", "Con móviles"), "", command(&["host", "--resume"]));
    }
    menu.as_mut()?.back(console, Choice::Back);
    menu
}
