//! The limits of `sim` and `balance`.

use super::limit;
use crate::pitfalls::variant;
use crate::sim::{json, run};
use crate::support::Folder;

#[test]
fn flags_take_numbers_up_to_their_limits() {
    let (folder, games) = (Folder::new(), limit("`--games`, `--max-rounds`"));
    for (command, most) in [
        ("sim la-mafia --first 1 --games", games),
        ("sim la-mafia --games 1 --max-rounds", games),
        ("sim la-mafia --games 1 --jobs", limit("`--jobs`")),
        (
            "balance la-mafia --players 5 --bots blind --games 24 --confirm 1 --top",
            limit("Lists that `balance` reports"),
        ),
    ] {
        run(&folder, &format!("{command} {most}"), &[]).exits(0);
        run(&folder, &format!("{command} {}", most + 1), &[]).exits(2).says(&format!("limited to {most}"));
    }
}

#[test]
fn only_so_many_games_are_kept() {
    let (most, folder) = (limit("Games saved by `--keep` without `--first`"), Folder::new());
    let pack = "first-phase = \"day\"\nside.all = {}\nrole.one.side = \"all\"\nphase.day.next = \"day\"";
    folder.write("content/ours/pack.toml", pack).write("rules/ours/ours.rhai", "fn on_start() { finish(\"all\"); }");
    run(&folder, &format!("sim ours --roles one --where true --keep kept --games {}", most + 1), &[]).exits(0);
    assert_eq!(std::fs::read_dir(folder.path("kept")).unwrap().count(), most);
}

#[test]
fn a_list_whose_deals_are_nearly_all_refused_is_given_up() {
    let most = limit("Deals in a row that a pack refuses");
    let accepting = |one_in: usize| {
        let rhai =
            format!("fn check_deal() {{ if roll(\"fussy\", 1, {one_in}) > 1 {{ refuse(\"deal-without-mafia\"); }} }}");
        run(
            &variant("la-mafia", "", &rhai),
            "sim ours --players 5 --roles mafia,medico|policia --games 2 --seed 1 --json",
            &[],
        )
    };
    let redeals = json(&accepting(most / 8).exits(0))["redeals"].as_u64().unwrap() as usize;
    assert!((most / 100..2 * most).contains(&redeals), "{redeals}");
    accepting(most * 1_000).exits(2).says("at least one Mafia");
}

#[test]
fn a_metric_is_limited() {
    let most = limit("A metric in one game");
    let with = |value: usize| variant("la-mafia", "[metric.big]", &format!("fn metric_big() {{ {value} }}"));
    run(&with(most), "sim ours --games 1", &[]).exits(0);
    run(&with(most + 1), "sim ours --games 1", &[]).exits(1).says(&format!("to {most}"));
}
