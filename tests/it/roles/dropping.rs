//! `action.ID = false`.

use super::table;
use crate::pitfalls::variant;

#[test]
fn a_role_drops_what_a_copy_an_ability_a_part_or_the_whole_table_would_give_it() {
    let toml = r#"
        role.boss = { name = "Boss", like = "mafia", action.kill = false }
        role.gag = { name = "Gag", side = "civil", action.hush.does = "silence" }
        role.idler = { name = "Idler", about = "Does nothing.", like = "gag", action.hush = false, action.vote = false }
        role.espejo.action.swap = false
        modifier.mute = { name = "Mute", about = "Cannot speak.", action.say = false }
    "#;
    let folder = variant("la-mafia", toml, "");
    folder.run(&["check", "ours", "--play", "2"]).exits(0).says("0 error(s), 0 warning(s)");
    let checks = r#"
        expect that Ana.actions("kill").is_empty && Beto.actions("hush|vote").is_empty && Caro.actions("swap").is_empty
        expect that Dani.actions("say").is_empty && Dani.can("check") && Eva.can("kill") && Fito.can("hush")
    "#;
    folder.play(&(table("ours", "boss idler espejo policia+mute mafia gag civil") + checks)).exits(0);
}

#[test]
fn dropping_nothing_or_what_a_player_expects_is_one_error() {
    for (keys, problem) in [
        ("like = 'medico', action.protec = false", "`protect`"),
        ("side = 'civil', action.kill = false", "no action `kill` here to drop"),
        ("side = 'civil', thinks = 'medico', action.protect = false", "would show in the menu"),
    ] {
        let run = variant("la-mafia", &format!("role.odd = {{ name = 'Odd', {keys} }}"), "").run(&["check", "ours"]);
        run.exits(1).says(problem).says("content/ours/pack.toml:2").says("1 error(s)");
    }
}
