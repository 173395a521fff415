//! Slips in a pack's scripts and files that must be named, and sound packs that look like them.

use crate::pitfalls::{table, variant};
use crate::support::{Folder, Run};

fn check(base: &str, toml: &str, rhai: &str) -> Run {
    variant(base, &format!("languages = ['en']\n{toml}"), rhai).run(&["check", "ours"])
}

fn eval(rhai: &str, expression: &str) -> Run {
    variant("la-mafia", "", rhai).play(&format!("{}eval {expression}\n", table("ours", &["mafia"])))
}

#[test]
fn rules_cannot_ask_what_a_bot_was_last_asked() {
    for call in [
        "has_people()",
        "is_last_call()",
        "same_acts()",
        "bot_phrase(\"bot-means-to-kill\", #{ who: me })",
        "bot_skill()",
    ] {
        let rhai =
            format!("fn asks(me) {{ {call}; 1 }}\nfn sensible_kill(me, options) {{ me.foresee(\"asks\"); options }}");
        for line in ["asks(Ana)", "Ana.foresee(\"asks\")"] {
            let lines = format!("{}bot Ana\nnext\n", table("ours", &["mafia"]));
            let folder = variant("la-mafia", "", &rhai);
            folder.play(&lines).exits(0);
            folder.play(&format!("{lines}eval {line}\n")).says("only a bot can ask this");
        }
    }
}

#[test]
fn what_a_bot_foresaw_is_not_kept_for_one_of_another_skill() {
    let rhai = r#"fn skill(me) { bot_skill() }
        fn sensible_kill(me, options) { seat(if me.foresee("skill") == "weak" { "Beto" } else { "Caro" }) }"#;
    let lines = "bot Ana weak\nnext\nexpect dead Beto\nundo\nbot Ana strong\nnext\nexpect dead Caro\n";
    variant("la-mafia", "", rhai).play(&(table("ours", &["mafia"]) + lines)).exits(0);
}

#[test]
fn a_fence_in_a_text_or_a_comment_hides_no_syntax_error() {
    for (toml, rhai, place) in [
        ("about = \"\"\"\n~~~ The \\\"\"\" moon\n```\n\"\"\"\nname = \"G", "", "pack.toml:7"),
        ("name = \"G\nabout = '''\n~~~\n'''", "", "pack.toml:3"),
        ("", "/* /* */\n```\n*/\nfn on_start() { let x = ; }", "ours.rhai:4"),
        ("", "fn on_start() { print(`\n~~~ Night\n`); print(nn); }", "ours.rhai:3"),
    ] {
        assert!(!check("la-mafia", toml, rhai).exits(1).says(place).out.contains("Markdown"));
    }
}

#[test]
fn a_function_is_refused_only_if_it_takes_a_call_from_one_of_rhais() {
    for rhai in [
        "fn push(me) {}",
        "fn max(a, b) { 0 }",
        "fn contains(all, one) { false }",
        "fn chop(n) { n }\nfn on_start() { base(); let all = [1]; all.chop(1); }",
    ] {
        check("salem", "", rhai).exits(1).says("would hide Rhai's own").says("Rename it, to `my_");
    }
    for rhai in [
        "fn push(a, b, c) {}",
        "fn sign(n) { n }\nfn on_start() { base(); sign(1); }",
        "fn chop(n) { this.clear(); }\nfn on_start() { base(); let all = [1]; all.chop(1); }",
    ] {
        check("salem", "", rhai).exits(0);
    }
    let folder = variant("la-mafia", "", "fn listed() { let all = []; all.push(1); }");
    folder.write("rules/ours/roles/medico.rhai", "fn push(me) {}").run(&["check", "ours"]).exits(0);
    folder.write("rules/ours/roles/medico.rhai", "fn push(me) { listed() }").run(&["check", "ours"]).exits(1);
}

#[test]
fn a_callback_given_by_name_is_as_strict_as_a_closure() {
    let rhai = "fn nb(x) { 1 } fn cmp(a, b) { \"no\" } fn big(x) { x > 1 } fn down(a, b) { b - a }";
    for call in ["filter", "some", "all", "retain", "drain"] {
        eval(rhai, &format!("let a = [1, 2]; a.{call}(\"nb\")")).says("must give true or false");
    }
    eval(rhai, "let a = [1, 2]; a.dedup(\"cmp\")").says("must give true or false");
    eval(rhai, "let a = [1, 2]; a.sort(\"cmp\")").says("a comparison must give");
    let sound = r#"let a = [1, 2, 3].filter("big"); a.sort("down"); `<${a}>`"#;
    eval(rhai, sound).exits(0).says("<[3, 2]>");
}

#[test]
fn a_condition_keeps_what_it_changes_through_this() {
    for (call, answer) in [("filter", true), ("all", true), ("some", false), ("find", false), ("index_of", false)] {
        eval("", &format!("let a = [1, 2]; a.{call}(|| {{ this += 1; {answer} }}); `<${{a}}>`")).says("<[2, 3]>");
    }
}

#[test]
fn a_misspelt_word_in_a_call_is_named() {
    for (call, words) in [
        ("copy_differs_beyond([\"can_vote\"])", "Did you mean `can-vote`?"),
        ("copy_differs_beyond([\"can-vtoe\"])", "Did you mean `can-vote`?"),
        ("content(\"role\", me.role, \"sied\")", "Did you mean `side`?"),
        ("bot_phrase(\"bot-means-to-kill\", #{ woh: me })", "gives no `who`"),
        ("bot_habit(\"lei\")", "Did you mean `lie`?"),
        ("my__hlep()", "Did you mean `my__help`?"),
    ] {
        check("la-mafia", "", &format!("fn my__help(me) {{ {call} }}")).exits(1).says(words);
    }
    eval("", "content(\"role\", \"policia\", Ana.name)").says("unknown field `Ana`");
    eval("fn f(me) { copy_differs_beyond([me.name]) }", "Ana.foresee(\"f\")").says("unknown property `Ana`");
    eval("fn f(me) { me.can_vote }", "`<${scripts_mention([\"can_vote\"])}>`").says("<true>");
}

#[test]
fn a_script_in_the_common_folder_is_checked() {
    for base in ["la-mafia", "rpg"] {
        let with = |path, text| variant(base, "", "").write(path, text).run(&["check", "ours"]);
        with("rules/common/x.rhai", "fn on_death(s) {}").exits(1).says("Move this script");
        with("rules/common/chat.rhai", "fn broken( {").exits(1).says("rules/common/chat.rhai:1");
    }
    let folder = variant("la-mafia", "", "");
    folder.write("rules/common/chat.rhai", "fn on_daeth(s) {}").run(&["check", "ours"]).exits(1).says("`death`");
}

#[test]
fn a_spare_function_whose_name_only_begins_anothers_is_a_warning() {
    check("salem", "", "fn fresh() {}").exits(0).says("Did you mean `fresh_targets`?");
    check("salem", "", "fn fresh_target(me, options) {}").exits(1).says("Did you mean `fresh_targets`?");
}

#[test]
fn a_wrong_type_is_named_as_an_author_knows_it() {
    for value in ["3", "['la-mafia', 3]"] {
        let folder = Folder::new();
        folder.write("content/ours/pack.toml", format!("extends = {value}"));
        folder.run(&["check", "ours"]).exits(1).says("takes a pack's id in quotes").says("1 error(s)");
    }
    let run = eval("", "let all = seats(\"living\").list; all.sort()").says("Seat");
    assert!(!run.err.contains("::"), "{}", run.err);
}

#[test]
fn files_given_as_text_are_passed_over_as_in_a_folder() {
    for litter in ["rules/ours/api.d.rhai", "rules/ours/#x.rhai", "content/ours/~old/x.toml"] {
        moonrule::Pack::from_files("ours", [("content/ours/pack.toml", "extends = 'la-mafia'"), (litter, "(")])
            .unwrap();
    }
}

#[test]
fn an_act_is_refunded_once() {
    let toml = "[role.medico.action.wait]\nstep = 'protect'\nautomatic = true\nuses = 3";
    let rhai = "fn wait(me) { if game.round == 2 { me.acts(\"wait\").refund(); me.acts(\"wait\").refund(); } }";
    let lines = "until day 2\neval `<${Beto.uses(\"wait\")}>`\n";
    variant("la-mafia", toml, rhai).play(&(table("ours", &["mafia", "medico"]) + lines)).exits(0).says("<2>");
}

#[test]
fn show_gives_every_overload_and_each_action_once() {
    let toml = "[modifier.loud.action.yell]\nstep = 'protect'\nname = 'Yell'";
    let folder = variant("la-mafia", toml, "fn yell(me) { yell(me, 2) }\nfn yell(me, times) {}");
    folder.run(&["show", "ours", "yell", "--source"]).exits(0).says("fn yell(me) {").says("fn yell(me, times)");
    let shown = folder.run(&["show", "ours", "loud"]).exits(0).says("Actions").out;
    assert!(!shown.contains("yell ="), "{shown}");
}
