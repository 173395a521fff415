//! The pairs of games that must agree. Each catches a fault that a shipped game once had, and leaves a sound pack alone.

use super::{findings_in, only, see_again, variant};
use crate::support::Folder;
use serde_json::Value;

/// A pack over a shipped game, with the mode `ours` for these slots.
fn pack(base: &str, slots: &str, toml: &str, rhai: &str) -> Folder {
    let mode = format!("[mode.ours]\nname = \"Ours\"\nunique = false\nleaders = false\nslots = \"{slots}\"");
    variant(base, &format!("languages = [\"en\"]\n{toml}\n{mode}"), rhai)
}

fn role(id: &str, keys: &str) -> String {
    format!("[role.{id}]\nname = \"{id}\"\nabout = \"Made up.\"\n{keys}\n")
}

fn play(folder: &Folder, games: u32) -> Vec<Value> {
    findings_in(folder, &["--play", &games.to_string(), "--aim", "mode.ours"])
}

/// Asserts that one pair finds one fault, at a line of script with this text, and that its witness shows it again.
#[track_caller]
fn is_caught(folder: &Folder, games: u32, check: &str, words: &str, line: &str) {
    let found = play(folder, games);
    only(&found, check, "warning", words);
    let text = |it: &Value| {
        let file = it["file"].as_str().filter(|file| folder.path(file).exists())?;
        folder.read(file).lines().nth(it["line"].as_u64()? as usize - 1).map(str::to_owned)
    };
    let finding = found.iter().find(|it| line.is_empty() || text(it).is_some_and(|text| text.contains(line)));
    see_again(folder, finding.unwrap_or_else(|| panic!("{found:#?}"))).exits(0);
}

#[track_caller]
fn is_clean(folder: &Folder, games: u32) {
    assert_eq!(play(folder, games), [] as [Value; 0]);
}

const CARD: &str = "[event.card]\nen = \"You are: {role:role}.\"\n";
const TABLE: &str = "quack mafia medico policia civil*4";

fn quack() -> String {
    role("quack", "side = \"civil\"\nthinks = \"medico\"")
}

// ---- A false belief

#[test]
fn a_script_that_tells_a_player_their_true_role_is_found() {
    let tells = |what| {
        format!("fn on_start() {{\n for me in seats(\"anyone\") {{ me.tell(\"card\", #{{ role: {what} }}); }}\n}}")
    };
    let with = |rhai: &str| pack("la-mafia", TABLE, &(quack() + CARD), rhai);
    is_caught(&with(&tells("me.role")), 1, "belief", "\"You are: quack.\" is told to", "me.role");
    is_clean(&with(&tells("me.believed_card()")), 2);
    is_clean(&with(&format!("// This goes by the truth.\n{}", tells("me.role"))), 2);

    let folder = with("");
    folder.write("rules/bad/roles/quack.rhai", "fn protect(me, target) {\n me.tell(\"card\", #{ role: me.role });\n}");
    is_caught(&folder, 2, "belief", "Tell a player their `believed_card()`", "me.role");
    folder.run(&["check", "bad", "--play", "2", "--aim", "mode.ours", "--lang", "es"]).says("cree ser `medico`");
}

#[test]
fn the_old_student_who_was_told_of_a_masters_hidden_role_is_found() {
    let folder = pack("la-mafia", "quack*3 mafia estudiante*3", &quack(), "");
    let old =
        "fn take_over(me, master) {\n me.change_role(master.role);\n me.tell(\"inherited\", #{ role: me.role });\n}";
    folder.write("rules/bad/roles/estudiante.rhai", old);
    is_caught(&folder, 6, "belief", "believes that they are `medico`", "inherited");
}

#[test]
fn a_team_that_is_picked_by_the_truth_is_found() {
    let sleeper = role("sleeper", "side = \"mafia\"\nthinks = \"civil\"") + "[event.plot]\nen = \"The plot thickens.\"";
    let with =
        |body: &str| pack("la-mafia", "sleeper mafia civil*6", &sleeper, &format!("fn before_dawn() {{\n{body}\n}}"));
    let by_side = "for one in seats(\"living\") { if one.side == \"mafia\" {\none.tell(\"plot\");\n} }";
    is_caught(&with(by_side), 2, "belief", "only in the first game, \"The plot thickens.\"", "one.tell");
    let learns = by_side.replace("one.tell(\"plot\");", "one.learn(\"mafia\", \"sides\");") + "\nannounce(\"plot\");";
    is_caught(&with(&learns), 2, "belief", "sees [mafia, :known] of", "one.learn");
    is_clean(&with("for one in seats(\"mafia\") { one.learn(\"mafia\", \"sides\"); one.tell(\"plot\"); }"), 4);
    is_clean(&with("seats(\"living mafia\").tell(\"plot\");"), 4);
    is_clean(&with("let team = seats(\"living\").only(\"mafia\");\nteam.tell(\"plot\");"), 4);
    is_clean(&with("seats(\"mafia\").only(\"living\").tell(\"plot\");"), 4);
}

#[test]
fn a_false_mason_who_is_left_out_of_the_chat_is_found() {
    let wannabe = role("wannabe", "side = \"town\"\nthinks = \"mason\"");
    let rhai = "fn step_nightfall() {\n base();\n for one in seats(\"town\") { if one.role != \"mason\" { one.channel = \"\"; } }\n}";
    is_caught(
        &pack("forum", "wannabe mason goon townie*4", &wannabe, rhai),
        3,
        "belief",
        "menu for `say`",
        "one.channel",
    );
}

#[test]
fn a_traitor_in_the_chat_is_found_though_no_list_deals_one() {
    let traitor = "[modifier.traitor]\nname = \"Traitor\"\nabout = \"Is Mafia.\"\nhidden = true\nside = \"mafia\"";
    let rhai = "fn open_night_chats() {\n base();\n for one in seats(\"living\") { if one.side == \"mafia\" { one.channel = \"mafia\"; } }\n}";
    let toml = format!("languages = [\"en\"]\n{traitor}\nfits = \"sheriff\"");
    let folder = variant("salem", &toml, rhai);
    let found = findings_in(&folder, &["--play", "2"]);
    only(&found, "belief", "warning", "is `sheriff+traitor`");
    see_again(&folder, &found[0]).exits(0);
}

#[test]
fn what_follows_from_the_truth_is_no_fault() {
    let roles = [
        quack(),
        role("drunk", "side = \"civil\"\nthinks = \"policia\""),
        role("pretender", "side = \"civil\"\nthinks = \"mafia\""),
    ];
    let folder = pack("la-mafia", "quack drunk pretender mafia*2 medico policia civil*3", &roles.concat(), "");
    folder.write("rules/bad/roles/quack.rhai", "fn protect(me, target) { if game.round == 2 { me.kill(); } }");
    let lies = "fn check(me, target) { me.tell(\"checked\", #{ target: target, bad: pick(\"lie\", [true, false]) }); }";
    folder.write("rules/bad/roles/drunk.rhai", lies);
    is_clean(&folder, 12);
}

#[test]
fn what_a_power_does_to_a_believer_is_no_fault() {
    // A real Escort cannot be blocked, and the false one is, by a duel that was called in an earlier phase.
    let dupe = role("dupe", "side = \"town\"\nthinks = \"escort\"\nbucket = 1");
    is_clean(&pack("salem", "dupe*2 pirate*3 godfather sheriff*3", &dupe, ""), 8);
}

#[test]
fn a_role_that_only_the_second_game_gives_is_no_secret_told() {
    let sleeper = role("sleeper", "side = \"vampire\"\nthinks = \"sheriff\"\nbucket = 1");
    is_clean(&pack("salem", "sleeper*4 vampire godfather sheriff*2", &sleeper, ""), 8);
}

#[test]
fn an_impostor_who_gains_no_partner_is_no_fault() {
    let toml = role("wannabe", "side = \"town\"\nthinks = \"goon\"");
    let rhai = "// Ties go by seat.\nfn before_morning() { seats(\"living townie\").last?.change_role(\"goon\"); }";
    is_clean(&pack("forum", "wannabe goon townie*9", &toml, rhai), 2);
}

#[test]
fn a_game_that_would_end_sooner_if_the_belief_were_true_is_no_fault() {
    let sleeper = role("sleeper", "side = \"mafia\"\nthinks = \"townie\"");
    let gunner = role("gunner", "side = \"town\"\naction.fire.does = \"shoot\"");
    is_clean(&pack("forum", "sleeper gunner*3", &[sleeper, gunner].concat(), ""), 12);
}

#[test]
fn a_bot_tells_its_team_of_the_kill_that_it_believes_in() {
    let hit = "action.hit = { name = \"hit\", step = \"protect\", target = \"living !ally\" }";
    let member = |id, keys| role(id, &format!("side = \"coven\"\nbucket = 1\n{keys}"));
    let roles = [member("hitman", hit), member("dud", "thinks = \"hitman\"")].concat();
    let folder = pack("salem-tos", "dud hitman sheriff*5", &roles, "");
    folder.write("rules/bad/roles/hitman.rhai", "fn hit(me, target) { target.kill(); }");
    folder.write("rules/bad/roles/dud.rhai", "fn hit(me, target) { }");
    is_clean(&folder, 6);
}

// ---- Other seats

#[test]
fn the_old_conversion_of_a_player_who_dies_that_night_is_found() {
    let recruiter = role("recruiter", "like = \"mafia\"\naction.recruit.does = \"convert\"");
    let folder = pack("la-mafia", "recruiter carnicero*5 civil", &recruiter, "");
    is_clean(&folder, 30);
    let old = "fn convert(me, target, settings) {\n target.pend(\"conversion\", #{ by: me, joins: me.side, becomes: settings.becomes });\n}\n\
        fn commit_conversion(target, conversion) {\n if !target.alive || target.side == conversion.joins { return; }\n \
        target.change_side(conversion.joins);\n}";
    folder.write("rules/bad/ready-made/convert.rhai", old);
    is_caught(&folder, 30, "seat-order", "the result of `night` depends on who sits where", "change_side");
}

#[test]
fn a_tie_that_seats_break_is_declared_above_its_function() {
    let rule = "fn break_tie(tied) {\n tied.first.kill();\n bury();\n}";
    let with = |rhai: &str| pack("la-mafia", "mafia civil*6", "", rhai);
    is_caught(&with(rule), 8, "seat-order", "write `// Ties go by seat.`", "tied.first");
    is_clean(&with(&format!("// Ties go by seat.\n{rule}")), 8);
    is_clean(&with(&format!("/* Ties go by\n * seat.\n */\n{rule}")), 8);
    is_caught(&with(&format!("// Frightens the nearby seats.\n{rule}")), 8, "seat-order", "Ties go", "tied.first");
    is_clean(&with(&format!("// All goes by seat.\nfn order_vote(steps) {{ steps }}\n{rule}")), 8);
    // A list that grows in seat order before the tie does not take the blame for it.
    let gathers = "fn before_count() { let all = seats(\"living\"); for one in all { for other in all { one.vouched_by += other; } } }";
    is_clean(&with(&format!("{gathers}\n// Ties go by seat.\n{rule}")), 8);
    // A comment on another function, even one that the tie goes on to reach, excuses nothing.
    let elsewhere = format!("// Ties go by seat.\nfn on_death(body) {{ body.informant = true; }}\n{rule}");
    is_caught(&with(&elsewhere), 8, "seat-order", "is dead", "tied.first");
}

#[test]
fn a_tie_that_makes_a_later_choice_illegal_is_traced_to_its_own_line() {
    let zapper =
        role("zapper", "side = \"civil\"\naction.zap = { name = \"zap\", phase = \"vote\", instant = true, uses = 1 }");
    let rule = "fn zap(me) {\n me.seats(\"living other civil\").first.kill();\n}";
    let with = |rhai: &str| pack("la-mafia", "zapper mafia civil*7", &zapper, rhai);
    let found = play(&with(rule), 8);
    only(&found, "seat-order", "warning", "is dead");
    // A tie that is declared later in the phase excuses nothing.
    let later = "// Ties go by seat.\nfn before_count() { let one = seats(\"living\").first; one.informant = true; }";
    only(&play(&with(&format!("{rule}\n{later}")), 8), "seat-order", "warning", "is dead");
    is_clean(&with(&format!("// Ties go by seat.\n{rule}")), 8);
}

#[test]
fn dice_neighbours_and_the_order_of_news_are_no_ties() {
    let rhai = r#"
        fn break_tie(tied) { execute(pick("tie", tied)); }
        fn before_dawn() {
            for me in seats("living") {
                let left = seat(me.number % count("anyone") + 1);
                me.tell("sensed", #{ who: [left.role, me.seats("neighbour mafia").len] });
                announce("sensed", #{ who: me });
            }
            announce("sensed", #{ who: seats("living").list });
            announce("sensed", #{ who: shuffle("some", seats("living")).extract(0, 2) });
        }"#;
    is_clean(&pack("la-mafia", "mafia policia civil*5", "[event.sensed]\nen = \"{who}.\"", rhai), 12);
}

// ---- Copies and modifiers

#[test]
fn the_old_chat_that_left_out_a_copy_of_the_mason_is_found() {
    let old = |masons| {
        format!(
            "fn step_nightfall() {{ // no base\n seats(\"anyone\").set(\"channel\", \"\");\n seats(\"{masons}\").set(\"channel\", \"masons\");\n}}"
        )
    };
    let with = |masons| pack("forum", "mason*2 elder goon townie*3", &role("elder", "like = \"mason\""), &old(masons));
    is_caught(&with("mason"), 3, "copy", "though no rule does", "masons");
    is_clean(&with("like:mason"), 3);
    is_clean(&with("role:mason"), 3);
}

#[test]
fn only_a_selector_with_the_whole_id_leaves_the_copies_out() {
    let roles = role("elder", "like = \"mason\"") + role("mason-chief", "side = \"town\"").as_str();
    let with = |toml: &str, rhai: &str| pack("forum", "mason elder goon townie*4", &format!("{roles}{toml}"), rhai);
    let rule = "fn before_kill() { for it in seats(\"living\") { if it.role == \"mason\" { it.kill(); } } }";
    for more in ["// Not role:mason alone.", "fn before_block() { base(); count(\"role:mason-chief\"); }"] {
        is_caught(&with("", &format!("{more}\n{rule}")), 3, "copy", "though no rule does", "it.role");
    }
    let boom = "[action.boom]\nname = \"Boom\"\nwho = \"living role:mason\"\nstep = \"kill\"";
    is_clean(&with(boom, "fn boom(me) {}"), 3);
}

#[test]
fn a_check_whose_rules_do_not_load_says_so() {
    let crowd: String = (0..500).map(|at| role(&format!("extra{at}"), "side = \"civil\"")).collect();
    only(&play(&pack("la-mafia", "mafia civil*6", &crowd, ""), 1), "copy", "warning", "cannot try copies");
}

#[test]
fn a_rule_that_any_modifier_would_break_is_found() {
    let rhai = "fn commit_kill(target, kill) {\n if target.card() != \"civil\" { target.kill(); }\n}";
    is_caught(&pack("la-mafia", "mafia civil*6", "", rhai), 2, "copy", " is dead", "card()");
}

// ---- Limits

#[test]
fn the_old_one_shot_godfather_who_ordered_three_kills_is_found() {
    let old = r#"
        fn settle_mafia_kill() {
            let picks = acts("mafia-kill").from("living");
            let order = picks.from("gives-orders").first ?? picks.first;
            if order == () { return; }
            let killer = seats("living takes-orders !jailed !blocked").first ?? order.by;
            picks.cancel();
            killer.force(killer.actions("mafia-kill")[0], order.target);
        }"#;
    let with = |rhai| pack("salem", "godfather+one-shot mafioso sheriff*6", "", rhai);
    is_caught(&with(old), 3, "limit", "(`godfather+one-shot`) uses `order-kill` 2 times, and the card allows 1", "");
    is_clean(&with(""), 3);
}

#[test]
fn a_limit_on_a_choice_that_no_step_runs_is_found() {
    let toml = "[role.policia.action.tip]\nname = \"tip\"\nphase = \"day\"\nrun = false\nuses = 1\nslot = \"tip\"";
    is_caught(&pack("la-mafia", "mafia policia*6", toml, ""), 3, "limit", "when its `step` runs it", "");
}

// ---- Recordings

#[test]
fn an_event_with_a_list_of_mixed_things_is_recorded_as_a_scenario_that_passes() {
    let rhai = "fn before_dawn() { seat(1).tell(\"sensed\", #{ what: [seat(2), 3] }); }";
    let folder = pack("la-mafia", "mafia civil*6", "[event.sensed]\nen = \"{what}.\"", &format!("// By seat.\n{rhai}"));
    folder.play("game bad ours\nstart\nnext\nrecord night.play\n").exits(0);
    folder.run(&["test", "night.play"]).exits(0);
    is_clean(&folder, 1);
}
