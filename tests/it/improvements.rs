//! A strict improvement to a spell, an item or a weapon never measures as a clear loss.
//!
//! Each is played against the unimproved entry in a battle that can go either way, until a loss of five points is ruled
//! out. A seeded slice is played. `IMPROVEMENTS=all cargo test --release improvements -- --nocapture` plays them all.

use crate::support::{Folder, ROOT};
use serde_json::Value;
use std::{fs, path::Path};

/// The monsters share no spell or weapon with the heroes, who know every spell that is dealt.
const ARENA: &str = r#"
option.battles.default = 1
option.encounter.default = ["brute", "imp"]
role.party.gold = 0
role.knight.spells = []
role.mage.spells = []
role.rogue.spells = []
item.maul = { name = "Maul", tags = ["weapon"], effect.hp = -44, dealt = false }
role.brute = { name = "Brute", like = "ogre", weapon = "maul", hp = 440, max-hp = 440, power = 70 }
role.imp = { name = "Imp", like = "wolf", weapon = "maul", hp = 70, max-hp = 70, power = -40 }
"#;

/// Entries that no shipped pack has, with what they need. `freeze` is a stun that only a script explains.
const INVENTED: &str = r#"
spell.stun = { name = "Stun", cost = 24, script = "inflict", params = { condition = "reeling", turns = 1 } }
spell.freeze = { name = "Freeze", cost = 24, script = "freeze", params.turns = 1 }
spell.goad = { name = "Goad", cost = 16, script = "inflict", params = { condition = "goading", turns = 1 } }
spell.pup = { name = "Pup", cost = 30, calls-in = ["pup"] }
item.thorn-oil = { name = "Thorn oil", script = "inflict", params = { condition = "thorny", turns = 2 } }
"#;
const FOR_INVENTED: &str = r#"
condition.reeling = { name = "reeling", loses-turn = true }
condition.goading = { name = "goading", draws-attacks = true }
condition.thorny = { name = "thorny", strikes-back = 100 }
property.frost = { name = "frost", default = 0, seen-by = "anyone" }
role.pup = { name = "Pup", side = "hero", weapon = "fang", hp = 20, max-hp = 20 }
"#;
const FREEZE: &str = "fn freeze(user, target, params) { target.frost = params.turns; }
    fn play_monster(me) { if me.frost > 0 { me.frost -= 1; } else { base(me); } }";

struct Improvement {
    name: String,
    /// The arena's `pack.toml` and script.
    files: [String; 2],
    sets: Vec<String>,
}

/// The settings that halve an entry's cost, and those that double all that it does. Either may be empty.
fn better(path: &str, entry: &toml::Value) -> [(&'static str, Vec<String>); 2] {
    let numbers = |table: &'static str| {
        let keys = entry.get(table).and_then(toml::Value::as_table).into_iter().flatten();
        keys.filter_map(move |(key, value)| Some((table, key, value.as_integer()?)))
    };
    let doubled = numbers("effect").chain(numbers("params")).map(|(table, key, value)| {
        let value = if key == "percent" { (2 * value).clamp(-100, 100) } else { 2 * value };
        format!("--set={path}.{table}.{key}={value}")
    });
    let range = entry.get("damage").map(|range| [0, 1].map(|end| 2 * range[end].as_integer().unwrap()));
    let cost = entry.get("cost").and_then(toml::Value::as_integer).filter(|cost| *cost > 0);
    [
        ("cheaper", cost.map(|cost| format!("--set={path}.cost={}", cost / 2)).into_iter().collect()),
        ("stronger", doubled.chain(range.map(|range| format!("--set={path}.damage={range:?}"))).collect()),
    ]
}

fn improvements() -> Vec<Improvement> {
    let shipped =
        [("rpg", "spells"), ("rpg", "items"), ("rpg", "weapons"), ("campaign", "spells"), ("campaign", "items")];
    let read =
        |(pack, file)| (pack, fs::read_to_string(Path::new(ROOT).join(format!("content/{pack}/{file}.toml"))).unwrap());
    let mut all = Vec::new();
    for (pack, text) in shipped.map(read).into_iter().chain([("rpg", INVENTED.to_owned())]) {
        let tables: toml::Table = text.parse().unwrap();
        let entries =
            |kind| tables.get(kind).and_then(toml::Value::as_table).into_iter().flatten().map(move |it| (kind, it));
        for (kind, (id, entry)) in entries("spell").chain(entries("item")) {
            let path = format!("{kind}.{id}");
            let invented = INVENTED.lines().find(|line| line.starts_with(&format!("{path} ")));
            let own = invented.map_or(format!("{path}.dealt = true"), |line| format!("{line}{FOR_INVENTED}"));
            let bag = if kind == "item" { format!("role.party.inventory.{id} = 1") } else { String::new() };
            let script = if id == "freeze" { FREEZE } else { "" };
            let files = [format!("extends = {pack:?}{ARENA}{own}\n{bag}\n"), script.to_owned()];
            for (how, sets) in better(&path, entry).into_iter().filter(|(_, sets)| !sets.is_empty()) {
                all.push(Improvement { name: format!("{how} {id}"), files: files.clone(), sets });
            }
        }
    }
    all
}

/// Plays more and more games, until a loss of five points is ruled out. Gives what is wrong, if anything is.
fn fault_of(Improvement { name, files, sets }: &Improvement) -> Option<String> {
    let folder = Folder::new();
    folder.write("content/arena/pack.toml", &files[0]).write("rules/arena/arena.rhai", &files[1]);
    for games in ["80", "400", "2000"] {
        let mut args = vec!["sim", "arena", "--against", "arena", "--seed", "1", "--json", "--games", games];
        args.extend(sets.iter().map(String::as_str));
        let report: Value = serde_json::from_str(&folder.run(&args).exits(0).out).unwrap();
        let [change, low, high] =
            ["difference", "low", "high"].map(|it| report["differences"]["sides"]["hero"][it].as_f64().unwrap());
        let before = report["sides"]["hero"]["rate"].as_f64().unwrap() - change;
        let found = format!("{name}: from {before:.2}, {change:+.3} [{low:+.3}, {high:+.3}] in {games} games");
        println!("{found}");
        if high < 0.0 || !(0.1..=0.9).contains(&before) {
            return Some(found);
        } else if low > -0.05 {
            return None;
        }
    }
    Some(format!("{name}: a loss of five points was not ruled out"))
}

#[test]
fn an_improvement_is_no_loss() {
    let wanted = std::env::var("IMPROVEMENTS").unwrap_or("cheaper fireball,stronger bomb,stronger stun".into());
    let mut played = improvements();
    played.retain(|it| wanted == "all" || wanted.split(',').any(|name| name == it.name));
    assert!(played.len() >= wanted.split(',').count(), "there is no such improvement in `{wanted}`");
    let faults: Vec<String> = played.iter().filter_map(fault_of).collect();
    assert!(faults.is_empty(), "a loss, or a battle too one-sided to show one: {faults:#?}");
}
