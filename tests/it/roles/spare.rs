//! Cards that are dealt to nobody. What roles do with them is in `tests/parts` and `examples/masquerade`.

use super::plays_and_resumes;
use crate::pitfalls::variant;
use crate::sim::json;
use crate::support::Folder;
use serde_json::Value;

fn with_mode(keys: &str) -> Folder {
    variant("la-mafia", &format!("mode.few = {{ name = 'Few', {keys} }}"), "")
}

const LIST: &str = "slots = 'mafia policia medico espejo civil*3', spare = 2";

#[test]
fn each_deal_has_the_whole_list_and_one_that_the_pack_would_refuse_is_dealt_again() {
    let run =
        with_mode(LIST).run(&["deal", "ours", "--mode", "few", "--count", "40", "--seed", "1", "--json"]).exits(0);
    let mut ever_spare = std::collections::BTreeSet::new();
    for deal in run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let [seated, spare] =
            ["roles", "spare"].map(|key| serde_json::from_value::<Vec<String>>(deal[key].clone()).unwrap());
        let mut all = [&seated[..], &spare].concat();
        all.sort();
        assert_eq!((spare.len(), all.join(" ")), (2, "civil civil civil espejo mafia medico policia".into()));
        ever_spare.extend(spare);
    }
    assert_eq!(Vec::from_iter(ever_spare), ["civil", "espejo", "medico", "policia"]);
}

#[test]
fn sim_counts_only_the_seated_and_an_included_role_is_never_spare() {
    let sim = ["sim", "ours", "--mode", "few", "--include", "medico", "--games", "40", "--seed", "1", "--json"];
    let roles = json(&with_mode(LIST).run(&sim).exits(0))["roles"].take();
    assert!(roles["medico"]["dealt"] == 40 && roles["policia"]["dealt"].as_i64() < Some(40), "{roles}");
}

#[test]
fn a_save_has_the_spare_cards() {
    let lines = "game ours few\nstart as mafia civil civil civil espejo medico policia";
    let shown = plays_and_resumes(&with_mode(LIST), lines, "expect that spare_card_at(1) == \"medico\"\nstate");
    assert!(shown.contains("Spare cards: 1 Doctor, 2 Cop."), "{shown}");
}

#[test]
fn more_spare_cards_than_a_mode_can_have_is_an_error_at_load() {
    for (keys, problem) in [
        ("slots = 'mafia civil*3', spare = 4", "need 5 slots, and the list has 4"),
        ("size.4.slots = 'mafia civil*3', spare = 1", "need 5 slots, and the list has 4"),
        ("cast = 'mafia', spare = 1", "is not dealt"),
        ("fill = 'civil', spare = 999", "up to 249"),
    ] {
        with_mode(keys).run(&["list", "ours"]).exits(1).says(problem).says("content/ours/pack.toml:2");
    }
}

#[test]
fn masquerade_plays_by_its_rules_and_its_bots_beat_blind_ones() {
    let folder = Folder::copy_of("examples/masquerade");
    folder.run(&["test"]).exits(0).says("1 passed");
    folder.run(&["check", "masquerade", "--play", "4"]).exits(0).says("0 error(s), 0 warning(s)");
    let [blind, sensible] = ["blind", "blind,guests=sensible"].map(|bots| {
        let run = folder.run(&["sim", "masquerade", "--bots", bots, "--games", "100", "--seed", "1", "--json"]);
        json(&run.exits(0))["sides"]["guests"]["rate"].as_f64().unwrap()
    });
    assert!(sensible > blind + 0.25, "{sensible} against {blind}");
}

#[test]
fn the_spare_cards_are_printed() {
    let folder = with_mode(LIST);
    folder.run(&["print", "ours", "--mode", "few", "--seed", "1", "--out", "cards.html"]).exits(0);
    let page = folder.read("cards.html");
    assert_eq!(page.matches("<article").count(), 7);
    assert!(page.contains("Spare cards: 1 ") && page.contains("dealt to nobody: 2"));
}

#[test]
fn a_taken_card_keeps_its_hidden_modifier() {
    let toml = "role.burglar = { side = 'town', action.grab.does = 'take-spare' }\n\
        mode.sp = { spare = 1, slots = 'burglar goon townie*3 cop+insane' }";
    let lines = "game ours sp\nplayers 5\nstart as burglar goon townie townie townie\nuntil night\nAna: grab 1\nnext\n\
        expect that seat(1).has(\"cop+insane\")";
    crate::pitfalls::variant("forum", toml, "").play(lines).exits(0);
}

#[test]
fn balance_searches_lists_that_have_room_for_the_spare_cards() {
    let mode = "mode.ours = { name = 'Ours', slots = 'mafia*2 policia medico civil*4', spare = 2 }";
    let args = "balance ours --mode ours --players 6 --side mafia --changes 1 --games 300 --confirm 20 --seed 1";
    crate::pitfalls::variant("la-mafia", mode, "").run(&Vec::from_iter(args.split(' '))).exits(0).says("6 seats");
}

#[test]
fn a_vampires_card_that_is_on_another_side_can_be_taken() {
    let toml = "modifier.tame = { name = 'Tame', hidden = true, side = 'town' }\n\
        role.thief = { name = 'Thief', side = 'town', action.take.does = 'take-spare' }\n\
        mode.ours = { name = 'Ours', slots = 'thief godfather sheriff*3 vampire+tame', spare = 1 }";
    let lines = "game ours ours\nplayers 5\nstart as thief godfather sheriff sheriff sheriff vampire+tame\n\
        until night\nAna: take 1\nnext\nexpect Ana role vampire";
    crate::pitfalls::variant("salem", toml, "").play(lines).exits(0);
}
