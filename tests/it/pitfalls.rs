//! Faults that other engines for these games have shipped, each tested for its whole kind.
//! Secrecy is tested for every pack by `check --play`, and awkward names with the saves.

use crate::support::Folder;

/// La Mafia with these roles, seated as Ana, Beto, Caro and so on, and civilians up to eight seats.
pub fn table(pack: &str, roles: &[&str]) -> String {
    let names = ["Ana", "Beto", "Caro", "Dani", "Eva", "Fito", "Gala", "Hugo"];
    let seats = names.iter().zip(roles.iter().chain(["civil"].iter().cycle()));
    format!("game {pack}\n{}start\n", seats.map(|(name, role)| format!("seat {name} {role}\n")).collect::<String>())
}

/// A folder with the pack `ours`, which extends another with this TOML and this script.
pub fn variant(base: &str, toml: &str, rhai: &str) -> Folder {
    let folder = Folder::new();
    folder.write("content/ours/pack.toml", format!("extends = \"{base}\"\n{toml}")).write("rules/ours/ours.rhai", rhai);
    folder
}

#[test]
fn ballots_from_or_for_the_dead_do_not_count_and_the_tally_shown_is_the_one_used() {
    let votes = table("la-mafia", &["mafia", "mafia"]) + "until vote\nAna,Beto,Caro: vote Hugo\nDani,Eva: vote Gala\n";
    for (deaths, tally, dead) in [
        ("leave Hugo", "Votes: Gala 2.", "Hugo Gala"),
        ("put Hugo alive false", "Votes: Gala 2.", "Hugo Gala"),
        ("leave Ana\nput Caro alive false", "Votes: Gala 2, Hugo 1.", "Ana Caro Gala"),
    ] {
        Folder::new().play(&format!("{votes}{deaths}\nnext\nexpect dead {dead}")).exits(0).says(tally);
    }
    // Here a script kills the candidate in the very step that counts.
    let folder = variant("la-mafia", "", "fn before_count() { seat(\"Hugo\").kill(); }");
    folder.play(&(votes.replace("la-mafia", "ours") + "next\nexpect dead Hugo Gala")).exits(0).says("Votes: Gala 2.");
}

#[test]
fn a_two_target_action_needs_two_different_living_targets() {
    let night = table("la-mafia", &["mafia", "espejo"]) + "leave Hugo\nBeto: swap Caro Dani\nAna: kill Caro\n";
    for (args, reason) in [
        ("Caro", "swap WHO WHO"),
        ("Eva Eva", "named twice"),
        ("Eva Hugo", "Hugo is dead"),
        ("Eva Fito Gala", "swap WHO WHO"),
    ] {
        let run =
            Folder::new().play(&format!("{night}Beto: swap {args}\nnext\nexpect dead Hugo Dani")).exits(2).says(reason);
        assert_eq!(run.err.matches("error:").count(), 1, "{}", run.err);
    }
}

#[test]
fn reactions_that_set_each_other_off_name_the_chain_and_change_nothing() {
    let rhai = "fn before_dawn() { seat(3).kill(); seat(1).trigger(\"ping\"); }\n\
        fn on_ping(me) { seat(2).trigger(\"pong\"); }\nfn on_pong(me) { seat(1).trigger(\"ping\"); }";
    let run = variant("la-mafia", "", rhai)
        .play(&(table("ours", &["mafia"]) + "next\nexpect dead none\nexpect phase night 1"))
        .exits(1);
    assert_eq!(run.err.matches("error:").count(), 1, "{}", run.err);
    run.says("on_ping(Ana) at rules/ours/ours.rhai:2 -> on_pong(Beto) at rules/ours/ours.rhai:3");
}

#[test]
fn a_long_chain_of_reactions_that_ends_is_fine() {
    let rhai = "fn before_dawn() { seat(1).trigger(\"link\", 9000); }\n\
        fn on_link(me, left) { if left > 0 { me.trigger(\"link\", left - 1); } else { seat(3).kill(); } }";
    variant("la-mafia", "", rhai).play(&(table("ours", &["mafia"]) + "next\nexpect dead Caro")).exits(0);
}

#[test]
fn two_causes_make_one_death_one_announcement_and_one_trigger() {
    let folder = variant("la-mafia", "", "fn on_death(seat) { print(`mourning ${seat}`); }");
    let run =
        folder.play(&(table("ours", &["mafia", "justiciero"]) + "Ana: kill Hugo\nBeto: kill Hugo\nnext")).exits(0);
    assert_eq!(
        (run.out.matches("mourning Hugo").count(), run.out.matches("Hugo is dead").count()),
        (1, 1),
        "{}",
        run.out
    );

    let folder = variant("salem", "", "fn on_death(seat) { print(`mourning ${seat}`); }");
    let seats = "seat Max mafioso\nseat Kim serial-killer\nseat Sam sheriff\nseat Una medium\nseat Zoe medium";
    let play = format!(
        "game ours\n{seats}\nstart\nuntil night\nMax: kill Sam\nKim: stab Sam\nnext\nexpect that Una.told(\"died\").len == 1"
    );
    assert_eq!(folder.play(&play).exits(0).out.matches("mourning Sam").count(), 1);
}

#[test]
fn a_new_mafia_role_counts_in_win_checks_groups_and_chats() {
    let folder = variant("salem", "[role.driver]\nside = \"mafia\"\ngroups = [\"mafia-support\"]\nbucket = 1", "");
    let seats = "seat Gus godfather\nseat Dan driver\nseat Sam sheriff\nseat Una medium";
    let play = format!(
        "game ours\n{seats}\nstart\nuntil night\nDan: say the car is ready\nlog Gus\nleave Gus\nexpect playing\nleave Sam\nleave Una\nexpect winners Gus Dan"
    );
    assert_eq!(folder.play(&play).exits(0).out.matches("the car is ready").count(), 2);
    let unheard =
        folder.play(&format!("game ours\n{seats}\nstart\nuntil night\nDan: say the car is ready\nlog Sam")).exits(0);
    assert_eq!(unheard.out.matches("the car is ready").count(), 1);
    folder
        .run(&["deal", "ours", "--roles", "godfather,RM,TI,TP,TK", "--count", "200", "--json"])
        .exits(0)
        .says("\"driver\"");
}

#[test]
fn a_save_opened_by_another_process_rolls_the_same_dice_and_so_does_an_undo() {
    for (setup, first, rest) in [
        ("game rpg", "party: fight", "bot all\nnext\nnext\nnext\nnext\nnext\nnext"),
        ("game salem all-any\nplayers 12", "until night 1", "bot all random\nauto"),
    ] {
        let folder = Folder::new();
        let story = |lines: String| {
            folder
                .play(&format!("{lines}\n{rest}\neval \"story:\"\nlog"))
                .exits(0)
                .out
                .split_once("story:")
                .unwrap()
                .1
                .to_owned()
        };
        let straight = story(format!("{setup}\nseed 11\nstart\n{first}\nsave game.save"));
        assert_eq!(story("load game.save".into()), straight);
        assert_eq!(story("load game.save\nnext\nnext\nundo 2".into()), straight);
        assert_ne!(story(format!("{setup}\nseed 12\nstart\n{first}")), straight);
    }
}

#[test]
fn overriding_one_stat_of_a_hero_keeps_the_others() {
    let stats = "start\neval [knight.max_hp, knight.max_mp, knight.resistance, knight.weapon]\neval knight.max_agility";
    let folder = variant("rpg", "[role.knight]\nmax-agility = 77", "");
    let [base, ours] = ["rpg", "ours"].map(|pack| folder.play(&format!("game {pack}\n{stats}")).exits(0).out);
    let [base, ours] = [&base, &ours].map(|out| out.lines().rev().take(2).collect::<Vec<_>>());
    assert_eq!((ours[0], ours[1]), ("77", base[1]));
    assert_ne!(base[0], "77");
    variant("rpg", "[role.knight]\nmax-hp = 7", "").play("game ours\nstart\nexpect knight hp 7").exits(0);
}

#[test]
fn a_spell_or_an_item_whose_script_fails_halfway_costs_nothing() {
    let toml = "[spell.dud]\nname = \"Dud\"\ncost = 5\nscript = \"dud\"\n[item.dud]\nname = \"Dud\"\nscript = \"dud\"";
    let folder = variant("rpg", toml, "fn dud(user, target, params) {\n    target.hp -= 1;\n    throw \"fizzle\";\n}");
    let battle = "game ours\nstart\nput party inventory.dud 1\nput mage max-agility 900\nput mage agility 900\nparty: fight\nput mage mp 20\nput knight hp 30";
    let after = "expect mage mp 20\nexpect party inventory.dud 1\nexpect knight hp 30\nexpect party turn mage";
    let run = folder.play(&format!("{battle}\nmage: cast dud knight\nmage: use dud knight\n{after}")).exits(1);
    assert_eq!(
        (run.err.matches("error:").count(), run.err.matches("rules/ours/ours.rhai:3: in `dud`: fizzle").count()),
        (2, 2),
        "{}",
        run.err
    );
}

#[test]
fn a_word_that_is_seen_from_a_seat_needs_one() {
    let check = |call: &str| variant("la-mafia", "", &format!("fn on_death(me) {{ {call}; }}")).run(&["check", "ours"]);
    let of_seats = ["seats(\"ally\")", "count(\"neighbour\")", "exists(\"other\")", "seats(\"dead\").only(\"!ally\")"];
    for call in of_seats.into_iter().chain(["chance(me, \"ally\")", "roles(\"ally\")"]) {
        check(call).exits(1).says("is seen from a seat").says("me.seats(");
    }
    for line in ["eval seats(\"living\") - \"self\"", "eval { let word = \"self\"; count(word) }"] {
        Folder::new().play(&(table("la-mafia", &["mafia"]) + line)).says("`self` is seen from a seat");
    }
    check("me.seats(\"ally\"); me.has(\"self\")").exits(0);
}

#[test]
fn keys_that_could_do_nothing_are_reported() {
    let hidden = |keys| format!("modifier.mute = {{ name = 'Mute', hidden = true, {keys} }}");
    for (toml, status, words) in [
        (hidden("can-vote = false"), 1, "this decides who may `vote`"),
        ("role.x = { name = 'X', side = 'civil', thinks = 'medico', can-speak = false }".into(), 1, "who may `say`"),
        ("role.x = { name = 'X', side = 'civil', tags = ['medico'] }".into(), 0, "tag, and not [role.medico]"),
        ("property.medico.name = 'M'".into(), 0, "this property, and not [role.medico]"),
        ("role.other = { name = 'X', side = 'civil' }".into(), 0, "a keyword, and not [role.other]"),
        ("role.medico.action.protect = { from-round = 3, until-round = 2 }".into(), 0, "never offered"),
        ("property.x = { name = 'X', on = 'game', lasts = 'role' }".into(), 1, "no role to change"),
    ] {
        variant("la-mafia", &toml, "").run(&["check", "ours"]).exits(status).says(words);
    }
    variant("la-mafia", &hidden("vote-weight = 2"), "").run(&["check", "ours"]).exits(0);
}

#[test]
fn a_slip_in_a_part_is_an_error() {
    for (keys, words) in [
        ("fixed = ['stpe']", "Did you mean `step`?"),
        ("by-day = 'shot'", "Did you mean `shoot`?"),
        ("common = true", "unknown common part `pat`"),
        ("side.civl.role.tags = ['x']", "Did you mean `civil`?"),
    ] {
        let folder = variant("la-mafia", "", "");
        folder.write("content/ours/ready-made/pat.toml", format!("name = 'Pat'\naction.name = 'pat'\n{keys}"));
        folder.run(&["check", "ours"]).exits(1).says(words);
    }
}

#[test]
fn a_hint_names_a_function_as_it_was_written() {
    let run = variant("la-mafia", "", "fn on_death(me) { bas(me) }").run(&["check", "ours"]).exits(1);
    assert!(!run.out.contains("__") && !run.err.contains("__"), "{}{}", run.out, run.err);
}

#[test]
fn words_after_done_or_pass_are_refused() {
    for line in ["Beto: done check Ana", "Ana: pass kill Beto"] {
        Folder::new().play(&(table("la-mafia", &["mafia", "policia"]) + line)).exits(2).says("one word too many");
    }
}

#[test]
fn only_the_narrators_sheet_has_a_list_that_was_set() {
    let (folder, set) = (Folder::new(), "mode.dethy.slots=goon cop+insane townie*3");
    folder.run(&["print", "forum", "--mode", "dethy", "--set", set, "--out", "a.html"]).exits(0);
    let page = folder.read("a.html");
    let with_it = Vec::from_iter(page.split("<header>").filter(|it| it.contains("cop+insane townie")));
    assert!(matches!(with_it[..], [sheet] if sheet.contains("Keep this sheet to yourself")));
}

#[test]
fn a_suggested_command_suits_a_shell_and_an_include_is_shown() {
    let run = Folder::new().play("game la-mafia\nplayers 5\ninclude medico\nstate\nstart\nrecord Ana's(1).play");
    run.exits(0).says("\n  include medico").says("`moonrule test \"Ana's(1).play\"`");
}

#[test]
fn a_team_that_shrinks_leaves_someone_for_the_pick_after_it() {
    let toml = "[role.captain]\nside = 'civil'\naction.pick = { step = 'cut', run = false, required = true, args = [\
        { name = 'team', seats = 'living other', size = 8 }, { name = 'boss', seat = 'living other' }] }";
    let lines = table("ours", &["captain", "mafia", "civil", "civil", "civil"]) + "Ana: pick 2,3,4,5,6,7 8";
    variant("la-mafia", toml, "").play(&lines).exits(0);
}
