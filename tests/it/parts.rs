//! Ready-made parts, and `add`'s questions. The parts' rules are scenarios in `tests/parts`.

use crate::support::{Folder, ROOT, run_in};
use serde_json::Value;
use std::path::Path;

fn over(base: &str, toml: &str) -> Folder {
    let folder = Folder::new();
    folder.write("content/ours/pack.toml", format!("extends = {base:?}\n{toml}"));
    folder
}

#[test]
fn the_parts_follow_their_rules_and_pass_random_play() {
    for (dir, packs) in [
        ("tests/parts", &["mafia-parts", "salem-parts", "forum-parts"][..]),
        ("examples/home-made", &["our-mafia", "our-salem"]),
    ] {
        let run = |args: &[&str]| run_in(&Path::new(ROOT).join(dir), args, b"").exits(0);
        run(&["test"]).says(" passed, 0 failed");
        for pack in packs {
            run(&["check", pack, "--play", "4"]).says("0 error(s)");
        }
    }
}

#[test]
fn bots_use_every_home_made_power() {
    for (pack, actions) in [
        ("our-mafia home-made", &["silence", "recruit", "protect", "investigate", "watch", "heal"][..]),
        ("our-mafia high-noon", &["defend", "shoot", "reveal"]),
        ("our-salem home-made", &["lock-up", "follow", "steal", "swap"]),
    ] {
        let game = |seed| format!("game {pack}\nseed {seed}\nstart\nbot all\nauto\nsave {seed}.save\n");
        let folder = Folder::copy_of("examples/home-made");
        folder.play(&(1..=12).map(game).collect::<String>()).exits(0);
        let journals: String = (1..=12).map(|seed| folder.read(&format!("{seed}.save"))).collect();
        for action in actions {
            assert!(journals.contains(&format!(": {action}")), "no bot of {pack} chose {action}");
        }
    }
}

#[test]
fn every_part_on_every_side_can_be_added_by_answering_and_passes_its_scenario() {
    for (base, sides, list) in [
        ("la-mafia", &["civil", "mafia", "loco"][..], "mafia civil*5"),
        ("salem", &["town", "coven", "independent"], "mafioso sheriff*5"),
        ("forum", &["town", "mafia"], "goon townie*5"),
    ] {
        let folder = over(base, &format!("mode.few = {{ name = 'Few', slots = '{list}', spare = 1 }}"));
        let listed: Value = serde_json::from_str(&folder.run(&["list", "ours", "--json"]).exits(0).out).unwrap();
        let parts = listed["ready-made"].as_array().unwrap();
        assert_eq!(parts.len(), 17);
        for (part, side) in parts.iter().map(|part| part["id"].as_str().unwrap()).zip(sides.iter().cycle()) {
            let answers = format!("My {part}\n{side}\n{part}\n{}", "\n".repeat(8));
            folder.pipe(&["add"], answers).exits(0).says(&format!("--include my-{part}"));
        }
        folder.run(&["check", "ours"]).exits(0).says("0 error(s), 0 warning(s)");
        folder.run(&["test"]).exits(0).says("17 passed");
    }
}

#[test]
fn answers_in_spanish_become_settings_and_wrong_ones_are_asked_again() {
    let folder = over("la-mafia", "");
    let answers = "Médico\nNiña \"muda\"\nNiña muda\nCiviles\nsilenciar\n0\n2\nA uno\nLas noches pares\nvarias\n3\n";
    folder.pipe(&["add", "--lang", "es"], answers).exits(0).says("ya existe como rol").says("del 1 al 99");
    let written = folder.read("content/ours/roles/nina-muda.toml");
    for line in ["[action.silenciar]", "days = 2", "target = \"neighbour\"", "only-rounds = \"even\"", "uses = 3"] {
        assert!(written.contains(line), "{written}");
    }
    assert!(folder.read("tests/scenarios/ours/nina-muda.play").contains("comprobar sabe Ana silenced"));
    folder.run(&["test"]).exits(0).says("1 passed");
    folder.run(&["show", "ours", "niña muda", "--lang", "es"]).exits(0).says("Días que dura: 2.");
}

#[test]
fn a_name_that_means_something_else_is_asked_again_and_the_pack_may_be_left_out() {
    let answers = |names: &str| format!("{names}civil\nwatch\n\n\n\n");
    let folder = over("la-mafia", "");
    folder.pipe(&["add"], answers("Doctor\nDead\nOwl\n")).exits(0).says("`medico` already").says("word `dead`");
    folder.pipe(&["añadir", "rol", "bruja"], answers("")).exits(0).says("content/ours/roles/bruja.toml");
}

#[test]
fn an_idea_is_answered_with_the_nearest_part_and_where_to_read_on() {
    let folder = over("la-mafia", "");
    for (idea, nearest) in [
        ("a lawyer who saves someone from the vote", "Pardon"),
        ("un abogado que salva a alguien de la votación", "Pardon"),
        ("saves a player from attacks", "Protect"),
        ("shoots somebody during the day", "Shoot by day"),
        ("when he is lynched he takes someone with him", "Take someone along"),
        ("su voto vale doble", "Votes"),
        ("bakes bread", "Back to the list"),
    ] {
        let run = folder.pipe(&["add", "ours", "role", "odd"], format!("civil\n{idea}\n")).exits(2);
        let answer = run.out.split_once(idea).unwrap().1;
        assert!(answer.contains(&format!("1  {nearest}")) && answer.contains("docs/recipes.md"), "{idea}: {answer}");
    }
}

#[test]
fn the_card_is_asked_for_and_the_suggested_commands_cover_every_new_role() {
    let folder = over("la-mafia", "");
    folder.pipe(&["add"], "Elder\ncivil\nvotes\n3\n\n").exits(0);
    let run =
        folder.pipe(&["add"], "Lawyer\ncivil\nsaves the condemned\n\n\n\nonce\nPleads \"not guilty\".\n").exits(0);
    let run = run.says("moonrule sim ours --include lawyer,elder").says("moonrule print ours --include lawyer,elder");
    assert!(run.out.trim_end().ends_with("moonrule worth ours lawyer"), "{}", run.out);
    folder.run(&["show", "ours", "lawyer"]).exits(0).says("Pleads \"not guilty\".");
    folder.run(&["show", "ours", "elder"]).exits(0).says("Their vote counts as 3.");
    folder.run(&["sim", "ours", "--include", "lawyer,elder", "--games", "2"]).exits(0);
    folder.run(&["worth", "ours", "lawyer", "--games", "2"]).exits(0);
    folder.run(&["test"]).exits(0).says("2 passed");
}

#[test]
fn unanswered_questions_write_nothing() {
    let folder = over("la-mafia", "");
    folder.pipe(&["add", "ours", "role", "witch"], "civil\n").exits(2).says("--like");
    assert!(!folder.path("content/ours/roles").exists());
}

#[test]
fn a_game_with_no_parts_is_asked_what_to_copy() {
    let folder = over("rpg", "");
    folder.pipe(&["add", "ours", "spell"], "Ice ball\nfireball\n").exits(0);
    assert!(folder.read("content/ours/spells/ice-ball.toml").contains("cost = 10"));
}

#[test]
fn mistakes_name_their_place_and_cause() {
    let role = "[role.witch]\nside = \"civil\"\n[role.witch.action.hex]\n";
    for (toml, problem) in [
        (format!("{role}does = \"silense\""), "`silence`"),
        (format!("{role}does = \"silence\"\nday = 2"), "`days`"),
        (format!("{role}does = \"silence\"\ndays = 0"), "from 1 to 99"),
        (format!("{role}does = \"learn\"\nwhat = \"age\""), "suspicion"),
        (format!("{role}does = \"convert\"\nbecomes = \"mafya\""), "`mafia`"),
        (format!("{role}does = \"silensiar\""), "`silenciar`"),
        (format!("{role}does = \"kill\"\nphase = \"nightfall\""), "never waits"),
        (format!("{role}does = \"kill\"\nphase = [\"day\", \"night\"]"), "an action for each"),
        (format!("{role}does = \"kill\"\nphase = \"day\"\npierces = true"), "`pierces`"),
        (format!("{role}does = \"take-along\"\nphase = \"day\""), "another `phase`"),
        (format!("{role}does = \"peek\""), "needs spare cards"),
        (format!("{role}uses = 1"), "a ready-made part in `does`"),
        ("[role.medico.action.proteger]\nuses = 1".into(), "override `protect`"),
        ("[action.hex]\nname = \"Hex\"\ndoes = \"kill\"".into(), "only a role's own action"),
    ] {
        let run = over("la-mafia", &toml).run(&["check", "ours"]).exits(1);
        run.says(problem).says("content/ours/pack.toml").says("1 error(s)");
    }
}

#[test]
fn a_pack_keeps_its_own_names_where_unused_parts_have_them_too() {
    let toml = "[event.silenced]\nen = \"Hush, {name}.\"\nes = \"Calla, {name}.\"\n[kind.part]\nname = \"part\"\n";
    let folder = over("la-mafia", toml);
    let script = "fn on_start() { announce(\"silenced\", #{ name: suspend(1, 2, 3) }); }\nfn suspend(a, b, c) { c }";
    folder.write("rules/ours/ready-made/silence.rhai", script);
    folder.play("game ours\nplayers 6\nstart\n").exits(0).says("Hush, 3.");
    folder.run(&["export", "ours", "kill"]).exits(0).says("abilities/kill.toml");
}

#[test]
fn a_pack_can_reword_a_part_and_add_its_own() {
    let roles = "[role.gag]\nside = \"civil\"\naction.hush.does = \"silence\"\n\
        [role.bard]\nside = \"civil\"\naction.sing = { does = \"serenade\", loudly = true }\n";
    let folder = over("la-mafia", &format!("{roles}[event.silenced]\nen = \"{{who}} is hoarse.\"\n"));
    let part = "name = \"Serenade\"\n[action]\nstep = \"cut\"\nrun = \"sing\"\n[setting.loudly]\ndefault = false\n";
    folder.write("content/ours/ready-made/serenade.toml", part);
    folder.write("rules/ours/ready-made/serenade.rhai", "fn sing(me, settings) { print(`la ${settings.loudly}`); }");
    let game = "game ours\nseat A gag\nseat B bard\nseat C mafia\nseat D civil\nstart\nA: hush D\nB: sing\nnext\n";
    folder.play(game).exits(0).says("D is hoarse.").says("la true");
}

#[test]
fn a_packs_own_part_and_vote_weights_work_where_the_game_has_the_same_ids() {
    let toml = "property.vote-weight = { name = 'Weight', default = 1 }\n\
        role.priest = { name = 'Priest', side = 'civil', vote-weight = 2, action.pardon.does = 'pardon' }";
    let folder = over("la-mafia", toml);
    folder
        .write("content/ours/ready-made/pardon.toml", "name = 'Absolve'\naction = { step = 'cut', target = 'living' }");
    folder
        .write("rules/ours/ready-made/pardon.rhai", "fn pardon(me, target) { print(`Go in peace, ${target.name}.`); }");
    let game = "game ours\nseat A priest\nseat B mafia\nseat C civil\nseat D civil\nstart\nA: pardon D\nnext\n";
    folder.play(game).exits(0).says("Go in peace, D.");
}

#[test]
fn an_included_role_that_is_like_a_mafia_takes_the_place_of_one() {
    let folder = over("la-mafia", "[role.gag]\nname = \"Gag\"\nlike = \"mafia\"\n");
    let run = folder.run(&["sim", "ours", "--players", "8", "--include", "gag", "--games", "1", "--json"]).exits(0);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(["mafia", "gag"].map(|role| report["roles"][role]["dealt"].as_i64()), [Some(2), Some(1)]);
}

#[test]
fn the_salem_lists_come_with_their_designers_notes() {
    let folder = Folder::new();
    folder.run(&["deal", "salem", "--players", "10"]).exits(0).says("designer's estimate").says("Mafia 32%");
    folder.run(&["show", "salem", "classic", "--lang", "es"]).exits(0).says("estima el autor").says("Pueblo 48 %");
}
