//! The waits that a designer feels: starting, loading, a night, an edit, an undo, a long game.

use crate::measure::{median, median_ms, moonrule, peak_mb, seconds, write};
use moonrule::{Game, Lang, Pack};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

/// The program with its input and output piped.
struct Repl {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Repl {
    fn start(folder: &std::path::Path) -> Repl {
        let mut child = moonrule(folder, "play").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Repl { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Sends lines, and reads until one of the answers has `awaited` in it.
    fn send(&mut self, lines: &str, awaited: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{lines}").unwrap();
        assert!(
            self.output.by_ref().lines().any(|line| line.unwrap().contains(awaited)),
            "no `{awaited}` after `{lines}`"
        );
    }
}

impl Drop for Repl {
    fn drop(&mut self) {
        self.child.wait().unwrap();
    }
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let row = |what: &str, figure: f64, unit: &str| println!("| {what} | {figure:.2} {unit} |");
    println!("| What | Median |\n|---|---|");
    for (pack, name) in [("la-mafia", "La Mafia"), ("salem", "Salem")] {
        let start = || seconds(|| Repl::start(folder.path()).send(&format!("game {pack}"), name));
        row(&format!("Start the program, load `{pack}` and exit"), median_ms(21, start), "ms");
    }
    row("Load `salem`", median_ms(21, || seconds(|| drop(Pack::built_in("salem").unwrap()))), "ms");
    row("Resolve a 15-seat Salem night, traced for `why`", night(), "ms");
    let (edit, peak) = edit(folder.path());
    row("From writing a Salem script to its new result (`reload`, `undo`, `next`)", edit, "ms");
    row("The REPL's peak memory after those 21 edits", peak, "MB");
    row("`undo` at move 5,000", undo(), "ms");
    let [early, late] = long_campaign();
    row("An RPG turn in the first 100 of 1,000 battles", early, "µs");
    row("An RPG turn in the last 100", late, "µs");
}

/// Everyone with a night action takes the first one offered.
fn night() -> f64 {
    let pack = Pack::built_in("salem").unwrap();
    let mut seed = 0;
    median_ms(201, || {
        seed += 1;
        let mut game = pack.start(Some("classic"), &["players 15", &format!("seed {seed}")]).unwrap();
        game.apply("until night 2").unwrap();
        for seat in 1..=15 {
            let offers = game.view(Some(seat), Lang::En).unwrap().offers;
            let Some(action) = offers.iter().find(|offer| !offer.optional).map(|offer| offer.action.id) else {
                continue;
            };
            let mut words: Vec<String> = Vec::new();
            let next = |words: &[String]| {
                game.question(seat, action, &words.iter().map(String::as_str).collect::<Vec<_>>(), Lang::En).unwrap()
            };
            while let Some(question) = next(&words).filter(|question| !question.optional) {
                words.push(question.answers[(seat * 7 + seed) % question.answers.len()].word.clone());
            }
            game.apply(&format!("{seat}: {action} {}", words.join(" "))).unwrap();
        }
        seconds(|| game.apply("next").unwrap())
    })
}

fn edit(folder: &std::path::Path) -> (f64, f64) {
    let script = |version: usize| format!("fn before_convert() {{ print(\"version {version}.\"); }}");
    write(folder, "rules/salem/edited.rhai", &script(0));
    let mut repl = Repl::start(folder);
    repl.send("game salem classic\nplayers 15\nstart\nbot all\nuntil night 1\nnext", "version 0.");
    let mut version = 0;
    let took = median_ms(21, || {
        version += 1;
        seconds(|| {
            write(folder, "rules/salem/edited.rhai", &script(version));
            repl.send("reload\nundo\nnext", &format!("version {version}."));
        })
    });
    (took, peak_mb(repl.child.id()).unwrap_or(f64::NAN))
}

/// An RPG party that cannot lose.
fn champions() -> Game {
    let mut game = Pack::built_in("rpg").unwrap().start(None, &[]).unwrap();
    for hero in ["knight", "mage", "rogue"] {
        for stat in ["max-hp", "hp"] {
            game.apply(&format!("put {hero} {stat} 1000000000")).unwrap();
        }
    }
    game
}

/// Fights one battle against monsters cut down to size. Gives each hero turn's seconds.
fn battle(game: &mut Game) -> Vec<f64> {
    game.apply("party: fight").unwrap();
    let mut turns = Vec::new();
    loop {
        let view = game.view(None, Lang::En).unwrap();
        let Some(monster) = view.seats.iter().find(|seat| seat.number > 4 && seat.alive) else { return turns };
        game.apply(&format!("put {} hp 1", monster.number)).unwrap();
        turns.push(seconds(|| game.apply(&format!("all: attack {}", monster.number)).unwrap()));
    }
}

fn undo() -> f64 {
    let (mut game, mut moves) = (champions(), 0);
    while moves < 5_000 {
        moves += 1 + 2 * battle(&mut game).len();
    }
    median_ms(101, || seconds(|| game.apply("undo").unwrap()))
}

fn long_campaign() -> [f64; 2] {
    let mut game = champions();
    let battles: Vec<_> = (0..1_000).map(|_| battle(&mut game)).collect();
    [&battles[..100], &battles[900..]].map(|some| median(some.concat()) * 1e6)
}
