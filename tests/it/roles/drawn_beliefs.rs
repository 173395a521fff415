//! `thinks` as a selector.

use super::{plays_and_resumes, table};
use crate::pitfalls::variant;
use crate::support::Folder;

fn with_drunk() -> Folder {
    let toml =
        "role.drunk = { name = 'Drunk', about = 'Is wrong.', side = 'civil', thinks = 'policia|medico|trabajadora' }";
    let folder = variant("la-mafia", toml, "");
    folder.write("rules/ours/roles/drunk.rhai", "fn protect(me, target) {}");
    folder
}

/// The cards that Ana is shown under some seeds.
fn cards(folder: &Folder, roles: &str) -> Vec<String> {
    let game = |seed| {
        table("ours", roles).replace("start", &format!("seed {seed}\nstart")) + "eval `card ${Ana.believed_card()}`\n"
    };
    let out = folder.play(&(0..12).map(game).collect::<String>()).exits(0).out;
    let cards = out.lines().filter_map(|line| line.strip_prefix("card ")).map(str::to_owned);
    std::collections::BTreeSet::from_iter(cards).into_iter().collect()
}

#[test]
fn the_belief_is_drawn_among_the_roles_that_are_not_in_play_or_else_among_all() {
    let folder = with_drunk();
    assert_eq!(cards(&folder, "drunk mafia policia civil civil"), ["medico", "trabajadora"]);
    assert_eq!(cards(&folder, "drunk+one-shot mafia policia medico civil"), ["trabajadora+one-shot"]);
    assert_eq!(cards(&folder, "drunk mafia policia medico trabajadora"), ["medico", "policia", "trabajadora"]);
}

#[test]
fn the_believer_has_that_roles_menu_and_its_own_script() {
    let lines = table("ours", "drunk mafia policia trabajadora civil civil") + "Ana: protect Eva\nBeto: kill Eva";
    let last = "next\nexpect dead Eva\nexpect Ana role drunk\nexpect that Ana.card() == \"drunk\"\n\
        expect that Caro.chance(Caro, \"drunk\") == 0 && Ana.chance(Ana, \"drunk\") == 50";
    plays_and_resumes(&with_drunk(), &lines, last);
    with_drunk().run(&["check", "ours", "--play", "6"]).exits(0).says("0 error(s), 0 warning(s)");
}

#[test]
fn a_fixed_seat_can_settle_its_belief() {
    let roles = "drunk+thinks:trabajadora mafia policia civil civil";
    assert_eq!(cards(&with_drunk(), roles), ["trabajadora"]);
    let lines = "game ours\nseat Ana drunk+thinks:policia\nplayers 5\nroles drunk mafia policia civil*2\nstart";
    plays_and_resumes(&with_drunk(), lines, "expect that Ana.believed_card() == \"policia\"");
}

#[test]
fn a_list_leaves_room_for_each_belief_that_it_would_give_away() {
    let handout = |roles: &str| {
        let folder = with_drunk();
        folder.run(&["print", "ours", "--roles", roles, "--out", "cards.html"]).exits(0);
        folder.read("cards.html")
    };
    assert!(handout("drunk mafia policia civil civil").contains("Doctor / Night Worker / Drunk"));
    assert!(!handout("drunk mafia policia medico trabajadora").contains("/ Drunk"));
}

#[test]
fn a_selector_that_cannot_work_is_an_error() {
    for (keys, problem) in [
        ("thinks = 'nobody'", "nothing to believe"),
        ("thinks = 'policia|medic'", "`medico`"),
        ("thinks = 'policia+one-shot'", "without modifiers"),
        ("thinks = 'policia|medico', action.check.uses = 1", "would show in the menu"),
    ] {
        let toml = format!("role.drunk = {{ name = 'Drunk', side = 'civil', {keys} }}");
        variant("la-mafia", &toml, "").run(&["check", "ours"]).exits(1).says(problem).says("content/ours/pack.toml:2");
    }
}

#[test]
fn the_printed_card_has_the_belief_that_was_drawn() {
    let (folder, roles) = (with_drunk(), "drunk mafia policia medico civil");
    folder.run(&["print", "ours", "--roles", roles, "--seed", "1", "--out", "cards.html"]).exits(0);
    assert!(folder.read("cards.html").contains("the card says Night Worker"));
}

#[test]
fn a_false_belief_brings_its_public_vote_weight_and_a_shot_by_day_shows_a_role() {
    let toml = "role.elder = { side = 'civil', vote-weight = 2 }\nrole.dupe = { side = 'civil', thinks = 'elder' }\n\
        role.gunman = { like = 'mafia', action.bang.does = 'shoot' }";
    let lines = "game ours\nplayers 7\nroles gunman dupe\nstart as gunman dupe civil civil civil civil civil\nexpect Beto vote-weight 2\nuntil day\n\
        expect that chance(seat(1), \"mafia\") < 20\nAna: bang Dani\nexpect that chance(seat(1), \"mafia\") > 95";
    crate::pitfalls::variant("la-mafia", toml, "").play(lines).exits(0);
}

#[test]
fn a_belief_that_is_never_drawn_does_not_cover_a_hidden_modifier() {
    let folder = variant("forum", "role.drunk = { name = 'Drunk', side = 'town', thinks = 'cop|doctor' }", "");
    let chance = |others: &str, percent| {
        let game = table("ours", &format!("cop+insane goon drunk {others}"));
        folder.play(&format!("{game}expect that Ana.chance(Ana, \"insane\") {percent}")).exits(0);
    };
    chance("townie townie", "== 0");
    chance("doctor townie", "> 0");
}
