//! The usual job beside one ten times its size, as whole processes.

use crate::measure::{median, moonrule, watched, write};
use std::path::Path;

pub fn run() {
    println!("| Job | Usual | Ten times | Time grows | Peak MB |\n|---|---|---|---|---|");
    compare("1,000 La Mafia nights and days with 15 and 150 seats", seats);
    compare("A whole La Mafia game by `auto`, with 25 and 250 `sensible` bots", whole_game);
    compare("Load a pack of 50 and 500 scripted roles", roles);
    compare("Play, save and load a journal of 5,000 and 50,000 lines", journal);
}

/// `prepare` writes a job of some multiple of the usual size into a folder, as `job.play`.
fn compare(job: &str, prepare: fn(&Path, usize)) {
    let [usual, large] = [1, 10].map(|times| {
        let folder = tempfile::tempdir().unwrap();
        prepare(folder.path(), times);
        let (took, peaks) = (0..5).map(|_| watched(&mut moonrule(folder.path(), "test job.play"))).unzip();
        (median(took) * 1e3, median(peaks))
    });
    println!(
        "| {job} | {:.0} ms | {:.0} ms | {:.1} times | {:.0}, {:.0} |",
        usual.0,
        large.0,
        large.0 / usual.0,
        usual.1,
        large.1
    );
}

fn seats(folder: &Path, times: usize) {
    let roles = format!("roles mafia*{} medico*{times} policia*{times} trabajadora*{times}", 3 * times);
    let round = |seed| {
        format!(
            "game la-mafia\nseed {seed}\nplayers {}\n{roles}\nstart\nbot all blind\nuntil night 2\nexpect playing\n",
            15 * times
        )
    };
    write(folder, "job.play", &(0..1_000).map(round).collect::<String>());
}

fn whole_game(folder: &Path, times: usize) {
    let roles = format!("roles mafia*{} medico*{times} policia*{times}", 4 * times);
    write(
        folder,
        "job.play",
        &format!(
            "game la-mafia\nplayers {}\n{roles}\nstart\nbot all\nauto\nexpect that game.winners != ()\n",
            25 * times
        ),
    );
}

fn roles(folder: &Path, times: usize) {
    write(folder, "content/many/pack.toml", "extends = \"la-mafia\"");
    for role in 0..50 * times {
        let toml = format!(
            "side = \"civil\"\ntags = [\"t{role}\"]\n[action.look{role}]\nstep = \"investigate\"\ntarget = \"living other\"\n"
        );
        let script = format!(
            "fn look{role}(me, target) {{\n    me.tell(\"checked\", #{{ target: target, bad: target.has(\"t{role}\") }});\n}}\n"
        );
        write(folder, &format!("content/many/roles/r{role}.toml"), &toml);
        write(folder, &format!("rules/many/roles/r{role}.rhai"), &script);
    }
    write(
        folder,
        "job.play",
        "game many\nseat Ana mafia\nseat Beto r7\nstart\nBeto: look7 Ana\nnext\nexpect told Beto checked\n",
    );
}

fn journal(folder: &Path, times: usize) {
    let lines = (0..5_000 * times).map(|line| format!("{}: say Line {line}\n", line % 15 + 1));
    let text = format!(
        "game la-mafia\nplayers 15\nstart\nnext\n{}save long.save\nload long.save\nundo\nexpect playing\n",
        lines.collect::<String>()
    );
    write(folder, "job.play", &text);
}
