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

/// One boss that the heroes seldom beat, and a spell `trick` with these keys.
fn boss_fight(spell: &str, toml: &str, rhai: &str) -> Folder {
    let boss = "option.battles.default = 1\noption.encounter.default = ['ogre']\nspell.wither.dealt = false\n\
        role.ogre = { hp = 330, max-hp = 330, power = 320 }";
    over("rpg", &format!("{boss}\nspell.trick = {{ name = 'Trick', {spell} }}\n{toml}"), rhai)
}

fn sim(folder: &Folder, flags: &str) -> Value {
    let line = format!("sim ours --seed 1 --json {flags}");
    serde_json::from_str(&folder.run(&line.split_whitespace().collect::<Vec<_>>()).exits(0).out).unwrap()
}

const INFLICTS: &str = "cost = 6, script = 'inflict', params = { condition = 'stunned', turns = 3 }";
const SCRIPTED: &str = "cost = 6, script = 'stun'";

/// The scripted ones are written as for the last release, with the names that a designer would pick.
#[test]
fn bots_see_a_stun_a_taunt_or_a_summon_however_it_is_written() {
    let own_step = r#"fn order_turn(steps) { steps.place_before("daze", "act") }
        fn step_daze() { let now = party().turn; now.is_stunned = now.conditions.stunned > 0; }
        fn step_act() { if !party().turn.is_stunned { base(); } }"#;
    let secret = "fn stun(user, target, params) { target.stun = 2; }
        fn take_turn(me) { if me.stun > 0 { me.stun -= 1; } else { base(me); } }";
    let taunt = r#"fn stun(user, target, params) { if target.has("knight") { target.taunt = true; target.armour = 80; } }
        fn take_turn(me) { if exists("living taunt") { attack(me, seats("taunt").first); } else { base(me); } }"#;
    let summon = r#"fn stun(user, target, params) { summon(user); }
        fn summon(user) { let bear = add_seat("bear"); bear.shown_role = "bear"; let party = party(); party.turn_order += [bear]; }
        fn step_act() { if party().turn.has("bear") && exists("living monster") { attack(party().turn, seats("living monster").first); } base(); }"#;
    let bear = "role.bear = { name = 'Bear', side = 'hero', weapon = 'sword', hp = 60, max-hp = 60 }";
    let wins = |folder: &Folder| sim(folder, "--games 8")["sides"]["hero"]["wins"].as_u64().unwrap_or(0);
    assert!(wins(&boss_fight(INFLICTS, "condition.stunned.name = 'nothing'", "")) <= 3);
    for (spell, toml, rhai) in [
        (INFLICTS, "condition.stunned = { name = 'stun', loses-turn = true }", ""),
        (
            INFLICTS,
            "condition.stunned = { name = 'stun', boost.agility = -1 }\nproperty.is-stunned.default = false",
            own_step,
        ),
        (SCRIPTED, "property.stun.default = 0", secret),
        (SCRIPTED, "property.taunt = { default = false, seen-by = 'anyone' }", taunt),
        (SCRIPTED, bear, summon),
        ("cost = 6, calls-in = ['bear']", bear, ""),
    ] {
        assert!(wins(&boss_fight(spell, toml, rhai)) >= 6, "{toml}");
    }
}

#[test]
fn bots_go_for_whoever_summons_without_end() {
    let toml = "option.battles.default = 1\noption.encounter.default = ['ogre']\nrole.ogre = { hp = 200, max-hp = 200 }\n\
        role.wolf = { hp = 45, max-hp = 45, power = -80 }\n\
        role.knight.mp = 0\nrole.mage.mp = 0\nrole.rogue.mp = 0";
    let folder = over("rpg", toml, "");
    folder.write("rules/ours/roles/ogre.rhai", "fn take_turn(me) { call_roles_in(me, [\"wolf\"]); }");
    let report = sim(&folder, "--games 2");
    assert!(
        report["sides"]["hero"]["wins"] == 2 && report["metrics"]["heroes-turns"]["mean"].as_f64() < Some(60.0),
        "{report}"
    );
}

#[test]
fn weak_bots_win_less() {
    let folder = boss_fight(
        "cost = 14, script = 'inflict', params = { condition = 'out', turns = 2 }",
        "condition.out = { name = 'out', loses-turn = true }",
        "",
    );
    let wins = |bots| {
        sim(&folder, &format!("--games 20 --bots {bots} --set role.ogre.hp=470 --set role.ogre.max-hp=470"))["sides"]["hero"]["wins"].as_u64().unwrap_or(0)
    };
    assert!(wins("weak") + 5 <= wins("sensible").min(wins("strong")));
}

#[test]
fn playing_ahead_refuses_an_illegal_move_and_leaves_the_game_alone() {
    let rhai = r#"fn probe(me) {
        let refused = !seat("mage").play_ahead("attack", [seat("ogre")]) && !copy_differs_beyond([]);
        let played = me.play_ahead("attack", [seat("ogre")]) && party().turn == seat("mage") && copy_differs_beyond(["hp"]);
        refused && played && play_ahead() && party().turn == seat("knight")
    }"#;
    let lines = "expect that rogue.foresee(\"probe\")\nexpect party turn rogue\nexpect ogre hp 65";
    over("rpg", "", rhai).play(&format!("game ours\nset encounter ogre\nstart\nparty: fight\n{lines}\n")).exits(0);
}
