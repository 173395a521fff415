//! Sets the bots' win rates beside those of people, and prints the tables of docs/bots.md.
//!
//! `cargo bench --bench people`. Further arguments go to `moonrule sim`: `-- --bots weak`, `-- --games 500`.

use serde::Deserialize;
use serde_json::Value;
use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Rows of a pack's report `conduct`, each with the percentage that people have.
type Figures = &'static [(&'static str, u8)];

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// The rate of a guess that ignores the set-up.
const CONSTANT: f64 = 45.0;
/// A row weighs its games, up to this many.
const MOST_WEIGHT: u32 = 1_000;

/// One set-up that people played.
#[derive(Deserialize)]
struct Record {
    family: Family,
    pack: String,
    mode: Option<String>,
    roles: Option<String>,
    side: String,
    wins: u32,
    games: u32,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Family {
    Mafia,
    Missions,
}

/// A record, and the percentage that bots win there.
struct Row {
    record: Record,
    bots: f64,
}

impl Record {
    fn people(&self) -> f64 {
        100.0 * f64::from(self.wins) / f64::from(self.games)
    }

    fn setup(&self) -> Vec<String> {
        let copies = |slot: &str| slot.split_once('*').and_then(|(_, count)| count.parse().ok()).unwrap_or(1);
        let players = self.roles.as_ref().map(|roles| roles.split(' ').map(copies).sum::<usize>().to_string());
        let flags = [("--mode", &self.mode), ("--roles", &self.roles), ("--players", &players)];
        let given = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value.clone()?]));
        [self.pack.clone()].into_iter().chain(given.flatten()).collect()
    }
}

/// Gathers these packs and Expedition in one folder.
fn gather(folder: &Path) -> Result<()> {
    for top in ["benches/people", "examples/expedition"].map(|top| Path::new(ROOT).join(top)) {
        for file in walkdir::WalkDir::new(&top) {
            let file = file?.into_path();
            let copy = folder.join(file.strip_prefix(&top)?);
            if file.is_dir() { fs::create_dir_all(copy)? } else { _ = fs::copy(&file, copy)? }
        }
    }
    Ok(())
}

fn sim(folder: &Path, setup: &[impl AsRef<str>]) -> Result<Value> {
    let mut more: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    for (flag, usual) in [("--games", "4000"), ("--seed", "1")] {
        if !more.iter().any(|arg| arg == flag) {
            more.extend([flag.into(), usual.into()]);
        }
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_moonrule"));
    command.arg("sim").args(setup.iter().map(AsRef::as_ref)).args(more).args(["--json", "--dir"]).arg(folder);
    let output = command.output()?;
    serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr).into())
}

fn percent(share: &Value) -> Result<f64> {
    Ok(100.0 * share.as_f64().ok_or("the report lacks a figure")?)
}

fn mean_miss(rows: &[&Row], guess: impl Fn(&Row) -> f64) -> f64 {
    let weight = |row: &&Row| f64::from(row.record.games.min(MOST_WEIGHT));
    let total: f64 = rows.iter().map(|row| weight(row) * (guess(row) - row.record.people()).abs()).sum();
    total / rows.iter().map(weight).sum::<f64>()
}

fn print_misses(rows: &[Row]) {
    println!("\n| Family | Games between people | Bots' mean miss | The miss of always answering {CONSTANT}% |");
    println!("|---|---|---|---|");
    for family in [Family::Mafia, Family::Missions] {
        let rows: Vec<&Row> = rows.iter().filter(|row| row.record.family == family).collect();
        let games: u32 = rows.iter().map(|row| row.record.games).sum();
        let (bots, constant) = (mean_miss(&rows, |row| row.bots), mean_miss(&rows, |_| CONSTANT));
        println!("| {family:?} | {games} | {bots:.1} | {constant:.1} |");
    }
    let mut misses: Vec<f64> = rows.iter().map(|row| (row.bots - row.record.people()).abs()).collect();
    misses.sort_by(f64::total_cmp);
    println!("\nNine set-ups in ten are within {:.0} points.", misses[(misses.len() * 9).div_ceil(10) - 1]);
}

/// How bots behave on the way to a result.
fn print_conduct(folder: &Path) -> Result<()> {
    let forum = ["studied", "--players", "13", "--roles", "goon*3 cop doctor"];
    let five = ["missions", "--players", "5", "--roles", "navigator lookout sailor spy decoy"];
    let seven = ["missions", "--players", "7", "--roles", "navigator lookout sailor*2 spy*2 decoy"];
    let people: [(&[&str], Figures); 3] = [
        (&forum, &[("hit on day 1", 26), ("hit on day 2", 43), ("hit on day 3", 42), ("partner voted", 62)]),
        (
            &five,
            &[
                ("mission 1 fails", 15),
                ("mission 2 fails", 59),
                ("mission 3 fails", 31),
                ("mission 4 fails", 52),
                ("mission 5 fails", 43),
                ("sailor backs a clean team", 82),
                ("sailor backs another team", 55),
                ("saboteur backs a clean team", 37),
                ("saboteur backs another team", 70),
                ("navigator found", 41),
            ],
        ),
        (&seven, &[("navigator found", 36)]),
    ];
    println!("\n| Game | Seats | What | People | Bots |\n|---|---|---|---|---|");
    for (setup, figures) in people {
        let report = sim(folder, setup)?;
        for (what, people) in figures {
            let bots = percent(&report["reports"]["conduct"][what]["share"])?;
            println!("| `{}` | {} | {what} | {people}% | {bots:.0}% |", setup[0], setup[2]);
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let (folder, mut rows) = (tempfile::tempdir()?, Vec::new());
    gather(folder.path())?;
    println!("| Set-up | Games | People | Bots | Miss |\n|---|---|---|---|---|");
    for record in csv::Reader::from_path(folder.path().join("records.csv"))?.deserialize() {
        let record: Record = record?;
        let bots = percent(&sim(folder.path(), &record.setup())?["sides"][&record.side]["rate"])?;
        let (list, people) = (record.mode.iter().chain(&record.roles).next(), record.people());
        let name = list.map_or(record.pack.clone(), |list| format!("{} {list}", record.pack));
        println!("| `{name}` | {} | {people:.0}% | {bots:.0}% | {:+.0} |", record.games, bots - people);
        rows.push(Row { record, bots });
    }
    print_misses(&rows);
    print_conduct(folder.path())
}
