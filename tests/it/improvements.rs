//! A strict improvement to the RPG's heroes never measures as a significant loss.
//!
//! `IMPROVEMENT_GAMES=200 cargo test --release improvements -- --nocapture` is a sharper and slower run.

use crate::support::{Folder, ROOT};
use serde_json::Value;
use std::{fs, path::Path};

/// The monsters share no spell or weapon with the heroes, and grow fast enough to win within a few battles.
fn arena() -> String {
    let files = fs::read_dir(Path::new(ROOT).join("content/rpg/roles/monsters")).unwrap();
    let monsters = files.map(|file| file.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned());
    let disarmed: String = monsters.map(|id| format!("[role.{id}]\nweapon = \"claw\"\nmp = 0\n")).collect();
    let claw = "[item.claw]\nname = \"Claw\"\ntags = [\"weapon\"]\neffect.hp = -24\n";
    format!("extends = \"rpg\"\n[option.monster-growth]\ndefault = 400\n{claw}{disarmed}")
}

/// The settings that halve an entry's cost and double all that it does.
fn improved(path: &str, entry: &toml::Value) -> Vec<String> {
    let numbers = |table: &'static str| {
        let keys = entry.get(table).and_then(toml::Value::as_table).into_iter().flatten();
        keys.filter_map(move |(key, value)| Some((table, key, value.as_integer()?)))
    };
    let doubled = numbers("effect").chain(numbers("params")).map(|(table, key, value)| {
        let value = if key == "percent" { (2 * value).clamp(-100, 100) } else { 2 * value };
        format!("--set={path}.{table}.{key}={value}")
    });
    let cost = entry.get("cost").and_then(toml::Value::as_integer);
    doubled.chain(cost.map(|cost| format!("--set={path}.cost={}", cost / 2))).collect()
}

fn improve_each(file: &str, kind: &str) {
    let games = std::env::var("IMPROVEMENT_GAMES").unwrap_or("8".into());
    let text = fs::read_to_string(Path::new(ROOT).join("content/rpg").join(file)).unwrap();
    let mut gains = 0;
    for (id, entry) in text.parse::<toml::Table>().unwrap()[kind].as_table().unwrap() {
        let (folder, sets) = (Folder::new(), improved(&format!("{kind}.{id}"), entry));
        let bag = if kind == "item" { format!("[role.party]\ninventory.{id} = 2\n") } else { String::new() };
        folder.write("content/arena/pack.toml", arena() + bag.as_str());
        let mut args = vec!["sim", "arena", "--against", "arena", "--seed", "1", "--json", "--games", &games];
        args.extend(sets.iter().map(String::as_str));
        let report: Value = serde_json::from_str(&folder.run(&args).exits(0).out).unwrap();
        let change = &report["differences"]["metrics"]["battles-won"];
        println!("{kind} {id}: {change}");
        assert!(change["high"].as_f64().unwrap() >= 0.0, "a better {id} measures as a loss: {change}");
        gains += usize::from(change["difference"].as_f64().unwrap() > 0.0);
    }
    assert!(gains > 0, "no improvement in {file} made any difference");
}

#[test]
fn a_better_spell_is_no_loss() {
    improve_each("spells.toml", "spell");
}

#[test]
fn a_better_item_is_no_loss() {
    improve_each("items.toml", "item");
}

#[test]
fn a_better_weapon_is_no_loss() {
    improve_each("weapons.toml", "item");
}
