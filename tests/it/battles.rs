//! The RPG's rules where they meet a designer's scripts and mistakes. The rest are in `tests/scenarios/rpg/`.

use crate::pitfalls::variant;
use crate::support::Folder;

/// Plays on from the rogue's first turn against an ogre that resists nothing.
fn fight(folder: &Folder, lines: &str) {
    let start = "game ours\nset encounter ogre\nstart\nparty: fight\nput ogre resistance 1";
    folder.play(&format!("{start}\n{lines}\n")).exits(0);
}

#[test]
fn every_command_refuses_content_that_cannot_be_played() {
    for (toml, problem) in [
        ("[item.club]\ndamage = [30, 20]", "the least and the most"),
        ("[spell.heal]\ndamage = [30]", "the least and the most"),
        ("[spell.heal]\neffect.weapon = 1", "not a number that a character has"),
        ("[spell.plague]\nparams.condition = 'poison'", "no condition \"poison\""),
        ("[role.imp]\nside = 'monster'\nhp = 1\nmax-hp = 1", "needs a `weapon`"),
        ("[encounter.duel]\nname = 'Duel'\nstage = 2\nmonsters = ['mage']", "not a monster"),
    ] {
        let folder = variant("rpg", toml, "");
        for command in ["check ours", "play ours", "play ours --solo", "deal ours", "sim ours", "list ours"] {
            let run = folder.run(&command.split(' ').collect::<Vec<_>>());
            let said = format!("{}{}", run.out, run.err);
            assert!(run.status != 0 && said.contains(problem) && said.contains("ours/pack.toml:2"), "{run:?}");
        }
    }
    Folder::new().run(&["play", "rpg", "--set", "item.club.damage=[30,20]"]).exits(2).says("the least and the most");
}

#[test]
fn check_finds_what_would_do_nothing() {
    for (toml, problem) in [
        ("[role.mage]\ngold = 5", "set them in [role.party]"),
        ("[spell.war-cry]\nparams.turns = 1", "before its bearer strikes"),
    ] {
        variant("campaign", toml, "").run(&["check", "ours"]).exits(1).says(problem);
    }
}

#[test]
fn a_packs_own_number_is_a_stat() {
    let folder = variant("rpg", "[property.luck]\ndefault = 0\nmin = -9\n[condition.exposed]\nboost.luck = -4", "");
    fight(&folder, "rogue: cast expose ogre\nexpect ogre luck -4\nput ogre conditions.exposed 0\nexpect ogre luck 0");
}

#[test]
fn a_hooked_cost_decides_what_can_be_cast() {
    let toml = "[role.party]\nstat-hook = 'toll'\n[property.paid]\ndefault = 0";
    let hook = r#"fn toll(me, stat, amount, cause) {
        if cause.kind != "cost" { return amount; }
        me.paid += 1;
        if me.has("rogue") { amount / 2 } else { amount * 2 }
    }"#;
    let lines = "rogue: cast lightning ogre\nexpect rogue mp 9\nexpect rogue paid 1\nmage: pass\n\
        expect refused knight: cast heal knight";
    fight(&variant("rpg", toml, hook), lines);
}

#[test]
fn a_roles_own_hook_counts_and_a_boost_keeps_its_hooked_size() {
    let hook = r#"fn halve(me, stat, amount, cause) { if stat == "resistance" { amount / 2 } else { amount } }"#;
    let lines = "rogue: cast shield knight\nmage: cast expose knight\nexpect knight resistance 45\n\
        put knight conditions.exposed 0\nexpect knight resistance 60";
    fight(&variant("rpg", "[role.knight]\nstat-hook = 'halve'", hook), lines);
}

#[test]
fn a_recovery_that_kills_everyone_ends_the_game() {
    let hook = r#"fn doom(me, stat, amount, cause) { if cause.kind == "recovery" { -999 } else { amount } }"#;
    let folder = variant("rpg", "[role.party]\nstat-hook = 'doom'", hook);
    folder.play("game ours\nstart\nparty: fight\nexpect winners none").exits(0);
}

#[test]
fn no_script_leaves_anyone_alive_with_no_vitality() {
    for (script, left) in [
        ("target.hp -= 999;", 0),
        ("target.kill(); change(target, \"mp\", -1);", 0),
        ("change(target, \"hp\", -999); change(target, \"hp\", 7);", 7),
        ("change(target, \"hp\", -999); target.hp = 7;", 0),
    ] {
        let rhai = format!("fn smite(user, target, params) {{ {script} }}");
        let lines = format!("rogue: cast heal knight\nexpect knight hp {left}\nexpect knight alive {}", left > 0);
        fight(&variant("rpg", "[spell.heal]\nscript = 'smite'", &rhai), &lines);
    }
}

#[test]
fn a_monster_may_rise_as_it_dies() {
    let folder = variant("rpg", "", "");
    folder.write("rules/ours/roles/ogre.rhai", "fn on_death(me) { change(me, \"hp\", 9); }");
    fight(&folder, "put ogre hp 1\nrogue: attack ogre\nexpect ogre hp 9\nexpect alive ogre");
}

#[test]
fn a_modifier_brings_a_monster_its_stats_its_hook_and_its_tactic() {
    let toml = "[modifier.giant]\nname = 'Giant'\nhp = 200\nmax-hp = 200\npower = 50\nstat-hook = 'thick'";
    let rhai = r#"fn chosen_monsters() { ["ogre+giant"] }
        fn thick(me, stat, amount, cause) { if cause.kind == "weapon" { amount / 2 } else { amount } }"#;
    let folder = variant("rpg", toml, rhai);
    folder.write("rules/ours/modifiers/giant.rhai", "fn take_turn(me) { attack(me, seat(\"mage\")); }");
    fight(&folder, "rogue: attack ogre\nexpect ogre hp 192\nrig resist 100\nnext\nnext\nexpect mage hp 37");
}

#[test]
fn a_turn_effect_that_cannot_work_is_refused_with_its_place() {
    for (toml, problem) in [
        ("[condition.flash-dazzled]\nstrikes-back = 10", "would do nothing"),
        ("[spell.hatch-a-worker]\ncalls-in = ['party']", "cannot be called in"),
        ("[item.bomb]\ncalls-in = ['wolf']", "cannot be called in"),
        ("[item.sword]\ncalls-in = ['mage']", "a weapon calls nobody in"),
        ("[role.mage]\nspells = ['hatch-a-worker']", "could never be cast"),
        ("[role.mage]\nbattle-phases = ['queen-guarded']", "only a monster"),
        ("[battle-phase.queen-cornered]\nat = 65", "each must be lower"),
        ("[battle-phase.queen-cornered]\ncalls-in = ['mage']", "cannot be called in"),
        ("[battle-phase.queen-cornered]\nweapon = 'potion'", "not tagged"),
        ("[battle-phase.queen-cornered]\neffect.weapon = 1", "not a number that a character has"),
        ("[battle-phase.queen-cornered]\nconditions.flash-dazzled = 2", "would never begin"),
    ] {
        variant("campaign", toml, "").run(&["list", "ours"]).exits(1).says(problem).says("ours/pack.toml:2");
    }
}

#[test]
fn a_heros_helper_fights_by_itself_and_outlasts_neither_the_battle_nor_the_heroes() {
    let toml = "role.bear = { name = 'Bear', side = 'hero', abilities = ['attack'], weapon = 'club', hp = 9, max-hp = 9 }\n\
        spell.bear = { name = 'Bear', cost = 1, calls-in = ['bear', 'wolf'] }";
    let folder = variant("rpg", toml, "");
    let round = "expect refused rogue: cast bear mage\nrogue: cast bear rogue\nexpect that count(\"monster\") == 1\n\
        rig monster-target knight\nmage: pass\nknight: pass\nexpect ogre hp 43\nexpect party turn rogue";
    fight(&folder, &format!("{round}\nput ogre hp 0\nnext\nexpect phase rest\nexpect that count(\"hero\") == 3"));
    fight(&folder, &format!("{round}\nput knight hp 0\nput mage hp 0\nput rogue hp 0\nexpect winners none"));
}

#[test]
fn a_modifier_brings_phases_and_a_phase_keeps_what_modifiers_gave() {
    let toml = "modifier.elder = { name = 'Elder', battle-phases = ['last'], power = 50, draws-attacks = true }\n\
        battle-phase.last = { name = 'Last', at = 90, effect.power = 20, weapon = 'sword', calls-in = ['wolf+elder'] }";
    let folder = variant("rpg", toml, r#"fn chosen_monsters() { ["ogre+elder"] }"#);
    let lines = "rogue: attack ogre\nexpect ogre power 70\nexpect ogre weapon sword\nexpect wolf draws-attacks true";
    fight(&folder, lines);
}

#[test]
fn an_empty_list_in_a_phase_takes_the_monsters_own_away() {
    let toml = "role.ogre = { battle-phases = ['bare'], shrugs-off = ['poisoned'], absorbs = ['fire'], spells = ['fireball'] }\n\
        element.fire.name = 'fire'\nbattle-phase.bare = { name = 'Bare', at = 99, shrugs-off = [], absorbs = [] }";
    let lines = "rogue: attack ogre\nexpect that seat(\"ogre\").shrugs_off + seat(\"ogre\").absorbs == []\n\
        expect that seat(\"ogre\").spells == [\"fireball\"]";
    fight(&variant("rpg", toml, ""), lines);
}

#[test]
fn a_helper_cannot_be_handed_a_weapon() {
    let toml = "role.bear = { name = 'Bear', side = 'hero', abilities = ['attack'], weapon = 'club', hp = 9, max-hp = 9 }\n\
        spell.bear = { name = 'Bear', cost = 1, calls-in = ['bear'] }";
    let lines = "put party inventory.dagger 1\nrogue: cast bear rogue\nexpect refused mage: use dagger bear\nmage: use dagger knight";
    fight(&variant("rpg", toml, ""), lines);
}
