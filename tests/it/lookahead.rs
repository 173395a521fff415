//! Bots that try a move on a copy, and the RPG's use of that.

use crate::support::Folder;
use serde_json::Value;

fn over(base: &str, toml: &str, rhai: &str) -> Folder {
    let folder = Folder::new();
    folder.write("content/ours/pack.toml", format!("extends = {base:?}\n{toml}")).write("rules/ours/ours.rhai", rhai);
    folder
}

/// The story of an RPG game that bots play.
fn story(folder: &Folder, setup: &str) -> String {
    folder.play(&format!("game ours\nseed 1\n{setup}\nstart\nbot all\nauto\n")).exits(0).out
}

const LONG_BATTLE: &str = "set battles 1\nset encounter ogre";
const BIG_OGRE: &str = "[role.ogre]\nhp = 400\nmax-hp = 400\n";

#[test]
fn bots_stop_casting_what_a_script_makes_useless() {
    let toml = format!("{BIG_OGRE}[role.mage]\nspells = [\"fireball\"]\n");
    assert!(story(&over("rpg", &toml, ""), LONG_BATTLE).contains("casts Fireball"));
    let absorbs = r#"fn unleash(user, target, entry) {
        if entry.id == "fireball" && target.has("ogre") { change(target, "hp", 30); } else { base(user, target, entry); }
    }"#;
    assert!(!story(&over("rpg", &toml, absorbs), LONG_BATTLE).contains("casts Fireball"));
}

#[test]
fn bots_use_a_buff_that_only_a_script_explains() {
    let toml = format!(
        "{BIG_OGRE}[spell.focus]\nname = \"Focus\"\ncost = 5\nscript = \"focus\"\n[property.focused]\ndefault = false\n"
    );
    let focus = "fn focus(user, target, params) { target.focused = true; }";
    let doubles = "fn attack(me, target) { base(me, target); if me.focused && target.alive { base(me, target); } }";
    assert!(!story(&over("rpg", &toml, focus), LONG_BATTLE).contains("casts Focus"));
    assert!(story(&over("rpg", &toml, &format!("{focus}\n{doubles}")), LONG_BATTLE).contains("casts Focus on Knight"));
}

#[test]
fn every_kind_of_change_passes_through_the_stat_hook() {
    let hook = "fn spy(target, stat, amount, cause) { print(`hook: ${cause.kind}`); amount }";
    let folder = over("rpg", "[role.party]\nstat-hook = \"spy\"\n", hook);
    let moves = "party: use potion mage\nparty: fight\nput ogre resistance 1\nrogue: cast plague ogre\n\
        mage: cast fireball ogre\nknight: attack ogre\nrogue: attack ogre\nexpect phase rest";
    let told = folder.play(&format!("game ours\nset encounter ogre\nstart\n{moves}\n")).exits(0).out;
    for kind in ["item", "recovery", "cost", "spell", "weapon", "condition", "growth"] {
        assert!(told.contains(&format!("hook: {kind}")), "no {kind} in {told}");
    }
}

const PEEKING: &str = r#"
fn peek(me) {
    let seen = `${seat("B").marked} ${seat("B").role} ${effects("trap").len} ${roll("coin", 1, 1000000)}`;
    seat("B").kill();
    seen
}
fn on_put(seat) { seat.pend("trap").keep(); }
"#;

#[test]
fn a_copy_holds_no_secret_and_changes_nothing() {
    let folder = over("la-mafia", "[property.marked]\ndefault = false\n", PEEKING);
    let peek = |[b, c]: [&str; 2], lines: &str| {
        let table = format!("seat A civil\nseat B {b}\nseat C {c}\nseat D civil\nseat E civil");
        let after = "eval A.foresee(\"peek\") + B.alive";
        let told = folder.play(&format!("game ours\nseed 1\n{table}\nstart\n{lines}\n{after}\n")).exits(0).out;
        told.lines().rfind(|line| line.contains("false") || line.contains("true")).unwrap().to_owned()
    };
    let plain = peek(["mafia", "civil"], "");
    assert!(plain.contains("false") && plain.contains("true"), "{plain}");
    assert_eq!(plain, peek(["civil", "mafia"], "put B marked true\nrig coin 7"));
}

#[test]
fn a_move_that_fails_on_the_copy_is_passed_over() {
    let toml = "[spell.dud]\nname = \"Dud\"\ncost = 0\nscript = \"dud\"\n";
    let folder = over("rpg", toml, "fn dud(user, target, params) { throw \"broken\"; }");
    let run = folder.run(&["sim", "ours", "--games", "10", "--set", "battles=1", "--json"]).exits(0);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(report["sides"]["hero"]["wins"], 10, "{report}");
    assert_eq!(report["walkovers"], 0, "a battle that is won in round 1 is no walkover");
}

#[test]
fn a_monster_whose_turn_needs_a_secret_does_not_stop_the_bots() {
    let toml = format!("{BIG_OGRE}[property.grudge]\ntype = \"seat\"\n");
    let script = r#"fn step_summon() { base(); for monster in seats("monster") { monster.grudge = seats("hero").first; } }
        fn take_turn(me) { attack(me, if me.grudge.alive { me.grudge } else { seats("living hero").first }); }"#;
    let folder = over("rpg", &toml, script);
    assert!(story(&folder, LONG_BATTLE).contains("Game over."));
}

#[test]
fn a_real_game_refuses_what_is_for_copies() {
    let run = Folder::new().play("game rpg\nstart\neval assume(\"resist\", 100)\n");
    assert!(run.err.contains("only on a copy"), "{run:?}");
}
