//! A seat's side, actions and knowledge, apart from its role.

use super::{plays_and_resumes, table};
use crate::pitfalls::variant;

/// A pack over `forum` in which Ana can do this to anyone by day.
fn with_touch(toml: &str, body: &str) -> crate::support::Folder {
    let touch = "[action.touch]\nname = 'touch'\nphase = 'day'\ninstant = true\ntarget = 'living other'\n";
    variant("forum", &format!("{touch}{toml}"), &format!("fn touch(me, target) {{ {body} }}"))
}

const ROLES: &str = "townie goon townie cop townie townie townie";

#[test]
fn another_roles_action_is_granted_with_uses_of_its_own_and_revoked() {
    let folder =
        with_touch("", "if target.has(\"cop\") { target.revoke(\"check\"); } else { target.grant(\"check\", 1); }");
    let lines =
        "Ana: touch Caro\nEva: touch Dani\nwhy Caro\nuntil night\nexpect refused Dani: check Beto\nCaro: check Beto";
    let last = "next\nexpect told Caro checked bad=true\nuntil night 2\nexpect refused Caro: check Ana";
    let printed = plays_and_resumes(&folder, &(table("ours", ROLES) + lines), last);
    assert!(printed.contains("Caro gains `check`"), "{printed}");
    folder.run(&["check", "ours", "--play", "4"]).exits(0);

    let by_bot = "Ana: touch Caro\nuntil night\nbot Caro\nnext\nexpect told Caro checked";
    folder.play(&(table("ours", ROLES) + by_bot)).exits(0);
    with_touch("", "target.grant(\"chek\");").run(&["check", "ours"]).exits(1).says("check");
}

#[test]
fn a_seat_changes_side_and_keeps_its_role() {
    let folder = with_touch("", "target.change_side(\"mafia\");");
    let lines = "Ana: touch Dani\nexpect Dani role cop\nexpect Dani side mafia\nwhy Dani";
    let last = "expect that Beto.chance(Dani, \"mafia\") == 100 && Dani.chance(Beto, \"goon\") == 100
        all: vote Ana\nBeto: kill Caro\nDani: check Eva\nnext\nall: vote Eva\nexpect winners Beto Dani";
    let printed = plays_and_resumes(&folder, &(table("ours", ROLES) + lines), last);
    assert!(printed.contains("Dani changes side to Mafia"), "{printed}");
}

#[test]
fn what_is_learnt_in_play_goes_one_way() {
    let start = table("ours", ROLES);
    let sides = with_touch("", "me.learn(target, \"sides\");");
    let last = "expect that Ana.chance(Dani, \"town\") == 100 && Ana.chance(Dani, \"cop\") < 50
        expect that Dani.chance(Ana, \"town\") < 100 && Caro.chance(Dani, \"town\") < 100";
    plays_and_resumes(&sides, &format!("{start}Ana: touch Dani"), last);

    let among = with_touch("", "me.learn(\"cop|goon\", \"among\");");
    let last = "expect that Ana.chance(Dani, \"cop\") == 50 && Ana.chance(Caro, \"cop\") == 0\nview Ana";
    let printed = plays_and_resumes(&among, &format!("{start}Ana: touch Dani"), last);
    assert_eq!(printed.matches("known: Cop / Goon").count(), 2, "{printed}");
}

#[test]
fn a_player_who_thinks_they_have_another_role_is_shown_only_that_one() {
    let toml = "[role.fool]\nname = 'Fool'\nside = 'town'\nthinks = 'cop'";
    let folder = variant("forum", toml, "");
    let script = "fn check(me, target) { me.tell(\"checked\", #{ target: target, bad: true }); }";
    folder.write("rules/ours/roles/fool.rhai", script);
    let start = table("ours", "fool goon townie townie townie");
    let run = folder.play(&format!("{start}until night\nbot Ana\nnext\nexpect told Ana checked bad=true\nview Ana"));
    let view = run.exits(0).out.rsplit("\nok\n").next().unwrap().to_owned();
    assert!(view.contains("Cop") && !view.contains("Fool"), "{view}");
    folder.run(&["check", "ours", "--play", "4"]).exits(0);
}

#[test]
fn a_number_is_an_argument() {
    let toml =
        "[action.bid]\nname = 'bid'\nphase = 'day'\ninstant = true\nargs = [{ name = 'coins', number = [-1, 30] }]";
    let folder = variant("forum", toml, "fn bid(me, coins) { print(coins * 2); }");
    let last = "expect refused Ana: bid 31\nexpect refused Ana: bid -2\nBeto: bid -1";
    let printed = plays_and_resumes(&folder, &(table("ours", ROLES) + "Ana: bid 21"), last);
    assert!(printed.contains("42\n") && printed.contains("-2\n"), "{printed}");
    folder.play(&(table("ours", ROLES) + "Ana: bid lots")).exits(2).says("number");
}

#[test]
fn a_grant_of_fewer_than_no_uses_is_an_error() {
    let run = with_touch("", "target.grant(\"check\", -1);").play(&(table("ours", ROLES) + "Ana: touch Caro\n"));
    assert!(run.err.contains("with -1 uses"), "{run:?}");
}

#[test]
fn a_player_who_is_wrong_about_their_side_is_nobodys_ally() {
    let folder = variant("forum", "[role.sleeper]\nname = 'Sleeper'\nside = 'mafia'\nthinks = 'townie'\n", "");
    let allies = "expect that seat(\"Beto\").seats(\"other ally\").is_empty\nview Beto\n";
    let run = folder.play(&(table("ours", "sleeper goon townie cop townie townie townie") + allies)).exits(0);
    assert!(!run.out.rsplit("ok").next().unwrap().contains("Sleeper"), "{run:?}");
}
