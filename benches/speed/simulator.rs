//! `moonrule sim` beside the Python yardstick, as whole processes.

use crate::measure::{median, moonrule, process, watched};
use std::process::Command;

const ROUNDS: usize = 5;
const YARDSTICK_GAMES: usize = 20_000;
const LA_MAFIA: &str = "la-mafia --players 15 --roles mafia*3,medico,policia,trabajadora --bots blind";

const RUNS: [(&str, usize); 5] = [
    (LA_MAFIA, 100_000),
    ("salem --mode classic --players 15 --bots blind", 20_000),
    ("salem --mode classic --players 15 --bots sensible", 6_000),
    ("la-mafia --players 15 --bots random", 20_000),
    ("salem --mode all-any --players 15 --bots random", 3_000),
];

/// Whole commands, each with the seconds that it should take.
const TUNING: [(&str, usize); 3] = [
    ("sim rpg --games 1000 --set battles=1 --set encounter=ogre --set role.ogre.hp=400 --set role.ogre.max-hp=400", 10),
    (
        "balance rpg --set battles=1 --set encounter=ogre,ogre,drake --vary role.ogre.hp+role.ogre.max-hp=100..1000 --side hero --target 60",
        30,
    ),
    ("sim rpg", 20),
];

/// Tables, each with a role whose worth should take about as long as ten runs of `sim`.
const WEIGHED: [(&str, &str); 2] = [("la-mafia --players 11", "espejo"), ("salem --players 10", "veteran")];

/// The yardstick's games a second.
fn yardstick_rate() -> f64 {
    let script =
        std::env::var("YARDSTICK").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline.py").into());
    YARDSTICK_GAMES as f64 / process(Command::new("python3").arg(script).arg(YARDSTICK_GAMES.to_string()))
}

pub fn tuning() {
    let folder = tempfile::tempdir().unwrap();
    let yardstick = median((0..ROUNDS).map(|_| yardstick_rate()).collect());
    println!("| `moonrule`, on 2 threads | Seconds | Aim | In games of the yardstick |\n|---|---|---|---|");
    for (run, aim) in TUNING {
        let took = process(&mut moonrule(folder.path(), &format!("{run} --seed 1 --jobs 2 --json")));
        println!("| `{run}` | {took:.1} | {aim} | {:.0} |", took * yardstick);
    }
    println!(
        "\n| `moonrule worth`, on 2 threads | Seconds | In runs of `sim` | In games of the yardstick |\n|---|---|---|---|"
    );
    for (pack, role) in WEIGHED {
        let time =
            |command: String| process(&mut moonrule(folder.path(), &format!("{command} --seed 1 --jobs 2 --json")));
        let (took, sim) = (time(format!("worth {pack} {role}")), time(format!("sim {pack}")));
        println!("| `{pack} {role}` | {took:.1} | {:.1} | {:.0} |", took / sim, took * yardstick);
    }
}

pub fn speed() {
    let folder = tempfile::tempdir().unwrap();
    let rate = |run: &str, games: usize, jobs: usize| {
        games as f64 / process(&mut moonrule(folder.path(), &format!("sim {run} --games {games} --jobs {jobs} --json")))
    };
    // Every round runs everything, so that a busy moment does not fall on one row alone.
    let (mut yardstick, mut rates) = (Vec::new(), vec![[Vec::new(), Vec::new()]; RUNS.len()]);
    for _ in 0..ROUNDS {
        yardstick.push(yardstick_rate());
        for ((run, games), [one, two]) in RUNS.iter().zip(&mut rates) {
            one.push(rate(run, *games, 1));
            two.push(rate(run, *games, 2));
        }
    }
    let yardstick = median(yardstick);
    println!("The yardstick plays {yardstick:.0} games a second.\n");
    println!(
        "| `moonrule sim` | Games/s, 1 thread | 2 threads | Gain | 2 threads over the yardstick |\n|---|---|---|---|---|"
    );
    for ((run, _), samples) in RUNS.iter().zip(rates) {
        let [one, two] = samples.map(median);
        println!("| `{run}` | {one:.0} | {two:.0} | {:.2} | {:.2} |", two / one, two / yardstick);
    }
}

pub fn memory() {
    let folder = tempfile::tempdir().unwrap();
    println!("| `moonrule sim` | Games | Peak MB |\n|---|---|---|");
    for (run, games) in [(LA_MAFIA, 10_000), (LA_MAFIA, 1_000_000), (RUNS[1].0, 10_000), (RUNS[1].0, 100_000)] {
        let (_, peak) = watched(&mut moonrule(folder.path(), &format!("sim {run} --games {games} --jobs 2 --json")));
        println!("| `{run}` | {games} | {peak:.0} |");
    }
}
