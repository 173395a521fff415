//! Any text as a save, and a real save with a stretch overwritten and its checksum made right.

#![no_main]

use moonrule::{Game, Lang, Pack};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

thread_local! {
    static SAVED: String = {
        let pack = Pack::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../src/tools/scaffold/starter"), "starter").unwrap();
        let mut game = pack.start(None, &[]).unwrap();
        ["bot all random", "next", "next", "undo"].into_iter().for_each(|line| drop(game.apply(line)));
        serde_json::from_str::<Value>(&game.save().unwrap()).unwrap()["game"].to_string()
    };
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Game::load(&String::from_utf8_lossy(bytes));
    let [high, low, cut, patch @ ..] = bytes else { return };
    let mut edited = SAVED.with(|text| text.clone().into_bytes());
    let at = usize::from(u16::from_be_bytes([*high, *low])) % edited.len();
    edited.splice(at..edited.len().min(at + usize::from(*cut % 32)), patch.iter().copied());
    let Ok(game) = serde_json::from_slice::<Value>(&edited) else { return };
    let sum: String = Sha256::digest(game.to_string()).iter().map(|byte| format!("{byte:02x}")).collect();
    if let Ok(mut game) = Game::load(&json!({ "moonrule-save": 1 + cut % 2, "sha256": sum, "game": game }).to_string()) {
        ["redo", "next", "state", "undo 2"].into_iter().for_each(|line| drop(game.apply(line)));
        let _ = game.view(Some(1), Lang::En);
    }
});
