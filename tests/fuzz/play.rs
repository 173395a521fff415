//! Any lines of the play language: no panic, a refused line changes nothing, and the game still saves and loads.

#![no_main]

use moonrule::{Game, Lang, Pack};

thread_local! {
    static PACKS: [Pack; 3] = ["la-mafia", "salem", "rpg"].map(|id| Pack::built_in(id).unwrap());
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let pack = PACKS.with(|packs| packs[text.lines().next().map_or(0, str::len) % 3].clone());
    let mut game = pack.start(None, &[]).unwrap();
    let seen = |game: &Game| (game.view(Some(1), Lang::Es).ok(), game.story(Some(1), Lang::En).ok());
    let before = seen(&game);
    for line in text.lines().take(12) {
        let before = seen(&game);
        assert!(game.apply(line).is_ok() || seen(&game) == before);
    }
    // Loading compiles the pack again, so it is kept for some of the games that something happened to.
    if text.len() % 16 == 0 && seen(&game) != before {
        assert!(seen(&Game::load(&game.save().unwrap()).unwrap()) == seen(&game));
    }
});
