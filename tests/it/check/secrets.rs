//! Menus, views and refusals that give a secret away.

use super::{findings, findings_in, only, see_again, variant};

#[test]
fn each_kind_of_leak_is_found() {
    let peek = "[role.detective.action.question]\n";
    let marks = "fn on_start() { let one = pick(\"mark\", seats(\"anyone\")); one.marked = true; }";
    let alarm = "[role.guest.action.shout]\nname = \"shout\"\nphase = \"night\"\nwhen = \"hears\"";
    let hears = "fn hears(me) { !acts(\"poison\").is_empty }";
    let probe = "[action.probe]\nname = \"probe\"\nphase = \"day\"\ninstant = true\noptional = true\ntarget = \"living\"\n\
        [event.no]\nen = \"No.\"\nes = \"No.\"";
    let refuses = "fn probe(me, target) { if target.has(\"spies\") { refuse(\"no\"); } }";
    for (toml, rhai, words) in [
        (format!("{peek}target = \"living !spies\""), "", "hidden roles change, the menu of `question`"),
        (format!("{peek}target = \"living !marked\"\n[property.marked]"), marks, "other players' `marked` change"),
        (alarm.to_owned(), hears, "unseen choices or effects change, `shout` is offered in one game"),
        ("[property.mood]\ndefault = 1\nseen-by = \"ally\"\n[role.detective]\nmood = 2".into(), "", "what they see of"),
    ] {
        only(&findings(&toml, rhai, &["--play", "30"]), "secrecy", "error", words);
    }
    let (leaks, others): (Vec<_>, Vec<_>) =
        findings(probe, refuses, &["--play", "30"]).into_iter().partition(|finding| finding["check"] == "secrecy");
    only(&leaks, "secrecy", "error", "the answer to `probe` goes from");
    only(&others, "script", "error", "refused a choice that the menu offered");
}

/// An action of every guest at night, with these further keys.
fn shout(keys: &str) -> String {
    format!("[role.guest.action.shout]\nname = \"shout\"\nphase = \"night\"\nrun = false\n{keys}\n")
}

#[test]
fn a_menu_that_shows_a_seat_its_own_unseen_property_is_found() {
    let drink = "fn on_start() { let one = pick(\"drink\", seats(\"anyone\")); one.drunk = true; }";
    let toml = shout("who = \"living !drunk\"\n[property.drunk]");
    let folder = variant("base", &toml, drink);
    let found = findings_in(&folder, &["--play", "3"]);
    only(&found, "secrecy", "warning", "their own unseen `drunk` change, `shout` is offered in one game");
    see_again(&folder, &found[0]).exits(0);
    assert!(findings(&format!("{toml}seen-by = \"self\""), drink, &["--play", "6"]).is_empty());
}

#[test]
fn a_menu_that_reads_an_unseen_value_of_any_type_is_found() {
    for (ty, value, test) in [
        ("type = \"bool\"", "true", "it"),
        ("type = \"int\"", "roll(\"omen\", 1, 3)", "it == 7"),
        ("type = \"text\"", "\"owl\"", "it == \"crow\""),
        ("one-of = [\"sun\", \"moon\"]", "\"sun\"", "it == \"moon\""),
        ("type = \"role\"", "\"spy\"", "it == \"guest\""),
        ("type = \"seat\"", "pick(\"omen\", seats(\"anyone\"))", "it == me"),
        ("type = \"seats\"", "seats(\"nobody\")", "me in it"),
        ("type = \"list\"\nof = \"int\"", "shuffle(\"omen\", [1, 2, 3])", "it[0] > 1"),
        ("type = \"counts\"\nof = \"role\"", "#{ spy: 1 }", "\"guest\" in it"),
        ("type = \"table\"", "#{ odds: 2 }", "it.odds > 2"),
    ] {
        for (on, set, holder, words) in [
            ("on = \"game\"", "game.omen =", "game", "the game's unseen `omen`"),
            ("", "for one in seats(\"anyone\") { one.omen =", "me", "their own unseen `omen`"),
        ] {
            let toml = shout(&format!("when = \"feels\"\n[property.omen]\n{ty}\n{on}"));
            let end = if on.is_empty() { "}" } else { "" };
            let rhai = format!(
                "fn on_start() {{ {set} {value}; {end} }}\nfn feels(me) {{ read(me) }}\n\
                fn read(me) {{ let it = {holder}.omen; {test} }}"
            );
            only(&findings(&toml, &rhai, &["--play", "1"]), "secrecy", "warning", words);
        }
    }
}

#[test]
fn every_other_secret_in_a_menu_is_found() {
    let when = shout("when = \"feels\"");
    let by_day = when.replace("night", "day");
    let deck = "args = [{ name = \"card\", one-of = [\"a\", \"b\"], options = \"top\" }]\n\
        [property.deck]\non = \"game\"\ntype = \"list\"\nof = \"text\"";
    let limited = format!("{by_day}[role.detective.action.question]\nuses = 1");
    let open_slot = format!("{when}[mode.standard]\nslots = \"spy detective|guest\"");
    for (toml, rhai, severity, words) in [
        (
            shout(deck),
            "fn on_start() { game.deck = shuffle(\"deck\", [\"a\", \"b\"]); }\nfn top(me) { [game.deck[0]] }",
            "warning",
            "the game's unseen `deck` change, the menu of `shout` goes from",
        ),
        (
            shout("args = [{ name = \"how\", one-of = [\"loud\"] }, { name = \"second\", seat = \"living !spies\" }]"),
            "",
            "error",
            "the menu of `shout` for `second` goes from",
        ),
        (
            when.clone(),
            "fn on_start() { seats(\"anyone\").pend(\"curse\"); }\nfn feels(me) { me.effects(\"curse\").is_empty }",
            "warning",
            "the effects pending on them change",
        ),
        (
            limited,
            "fn feels(me) { seats(\"detective\").first.uses(\"question\") > 0 }",
            "warning",
            "other players' uses",
        ),
        (by_day.clone(), "fn feels(me) { times_told(\"questioned\") > 0 }", "warning", "others were told"),
        (
            by_day,
            "fn feels(me) { seats(\"detective\").first.told(\"questioned\").len > 0 }",
            "warning",
            "others were told",
        ),
        (open_slot, "fn feels(me) { exists(\"detective\") }", "warning", "other players' hidden roles"),
    ] {
        only(&findings(&toml, rhai, &["--play", "4"]), "secrecy", severity, words);
    }
}

#[test]
fn a_menu_may_read_what_the_pack_itself_tells_everyone() {
    let toml = shout(
        "who = \"living loud\"\nwhen = \"feels\"\n[property.loud]\n[role.guest]\nloud = true\n\
        [property.limit]\non = \"game\"\ndefault = 3\n[property.gloom]\non = \"game\"\ndefault = 0\nseen-by = \"anyone\"",
    );
    let rhai = "fn before_dawn() { game.gloom += 1; }\nfn feels(me) { game.gloom < game.limit && me.can(\"vote\") }";
    assert_eq!(findings(&toml, rhai, &["--play", "9"]), [] as [serde_json::Value; 0]);
}

#[test]
fn an_effect_that_is_marked_as_seen_is_no_secret() {
    let toml = "[role.guest.action.shout]\nname = \"shout\"\nphase = \"night\"\nwhen = \"hears\"";
    let leaks = |seen: bool| {
        let rhai = format!(
            "fn on_start() {{ seat(1).pend(\"banner\", #{{ seen: {seen} }}).keep(); }}\n\
             fn hears(me) {{ !effects(\"banner\").is_empty }}"
        );
        findings(toml, &rhai, &["--play", "10"]).iter().any(|finding| finding.to_string().contains("a secret leaks"))
    };
    assert!(leaks(false) && !leaks(true));
}

#[test]
fn a_menu_that_reads_a_spare_card_is_found_unless_the_players_have_learnt_it() {
    let mode = "[mode.standard]\nslots = \"spy*2 detective guest*4\"\nplayers = [6, 6]\nspare = 1";
    let (toml, feels) = (shout("when = \"feels\"") + mode, "fn feels(me) { spare_card_at(1) == \"guest\" }");
    only(&findings(&toml, feels, &["--play", "4"]), "secrecy", "warning", "the spare cards");
    let learns = "fn on_start() { for one in seats(\"anyone\") { one.learn_spare_card(1, spare_card_at(1)); } }";
    assert_eq!(findings(&toml, &format!("{feels}\n{learns}"), &["--play", "4"]), [] as [serde_json::Value; 0]);
}
