//! How long a move takes to reach 15 browsers, the save included, and how much memory the server needs.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/web/harness.rs"]
mod harness;

use harness::{Client, Server, choose};
use serde_json::json;
use std::time::{Duration, Instant};

const CLIENTS: usize = 15;
const MOVES: usize = 1_000;
/// Keeps each client within the server's limit on messages.
const PAUSE: Duration = Duration::from_millis(10);

fn main() {
    measure("la-mafia", "vote", "vote");
    measure("salem", "nomination", "nominate");
}

fn measure(pack: &str, phase: &str, ballot: &str) {
    // The save goes to a real disk, which the system's temporary folder may not be.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Server::start(folder.path(), &[pack, "--seed", "1"]);
    let names: Vec<String> = (1..=CLIENTS).map(|number| format!("Player {number}")).collect();
    let (mut organiser, mut clients) = server.begin(&names.iter().map(String::as_str).collect::<Vec<_>>());
    organiser.must(json!({"organise": {"pause": true}}));
    while organiser.game()["secret"] == true {
        organiser.must(json!({"organise": "skip"}));
    }
    clients.iter_mut().for_each(Client::take_patches);
    clients.iter_mut().for_each(|client| client.until(|game| game["paused"] == true && game["secret"] == false));
    report(pack, "chat", &server, |number| {
        let text = format!("message {number}.");
        clients[number % CLIENTS].must(choose("say", &[&text]));
        for client in &mut clients {
            while !client.story.last().is_some_and(|line| line["text"].as_str().unwrap().ends_with(&text)) {
                client.read().expect("the connection ended");
            }
        }
    });

    while organiser.game()["view"]["phase"]["id"] != phase {
        organiser.must(json!({"organise": "skip"}));
    }
    drop(organiser);
    clients.iter_mut().for_each(|client| client.until(|game| game["view"]["phase"]["id"] == phase));
    report(pack, "votes", &server, |number| {
        // Each votes for one of the next two in turn, so that nobody gets a majority.
        let (voter, target) = (number % CLIENTS, (number + 1 + number / CLIENTS % 2) % CLIENTS + 1);
        clients[voter].must(choose(ballot, &[&target.to_string()]));
        clients
            .iter_mut()
            .for_each(|it| it.until(|game| game["view"]["seats"][voter]["choices"][0]["target"] == target));
    });
}

fn report(pack: &str, moves: &str, server: &Server, mut make_move: impl FnMut(usize)) {
    let mut times: Vec<Duration> = (0..MOVES)
        .map(|number| {
            std::thread::sleep(PAUSE);
            let began = Instant::now();
            make_move(number);
            began.elapsed()
        })
        .collect();
    times.sort();
    let [median, p99] = [50, 99].map(|percent| times[MOVES * percent / 100 - 1].as_secs_f64() * 1000.0);
    let memory =
        peak_kilobytes(server.process.id()).map_or("unknown".into(), |peak| format!("{:.1} MB", peak / 1024.0));
    println!(
        "host {pack}, {moves}: {MOVES} moves to {CLIENTS} clients, median {median:.1} ms, p99 {p99:.1} ms, peak memory {memory}"
    );
}

/// Linux's count of the most memory that a process has held.
fn peak_kilobytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}
