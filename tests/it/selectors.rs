//! `!` and `|` in one word of a selector.

use crate::support::Folder;
use crate::tables::{MAFIA, OURS_TOML};

/// What `check` says of a pack with this TOML and this script.
fn check(toml: &str, script: &str) -> String {
    let folder = Folder::new();
    folder.write(OURS_TOML.0, format!("{}{toml}", OURS_TOML.1)).write("rules/ours/ours.rhai", script);
    let run = folder.run(&["check", "ours"]).exits(0);
    run.out + run.err.as_str()
}

#[test]
fn the_advised_spelling_means_the_same() {
    for (unclear, clear, fitting) in [
        ("!medico|mafia", "!medico !mafia", "[Caro, Dani, Eva, Fito]"),
        ("!medico|mafia|!living", "mafia|!medico|!living", "[Beto, Caro, Dani, Eva, Fito]"),
    ] {
        let target = |selector| format!("[role.policia.action.check]\ntarget = \"{selector}\"");
        let said = check(&target(unclear), "");
        assert!(said.contains(&format!("write `{clear}`")) && said.contains("pack.toml:3"), "{said}");
        assert!(check(&target(clear), "").contains("0 warning(s)"));
        let run = Folder::new().play(&format!("{MAFIA}eval seats(\"{unclear}\")\neval seats(\"{clear}\")")).exits(0);
        assert!(run.out.ends_with(&format!("{fitting}\n{fitting}\n")), "{run:?}");
    }
}

#[test]
fn the_warning_comes_wherever_a_selector_or_a_query_is_written() {
    for toml in [
        "[action.vote]\nwho = \"living !medico|mafia\"",
        "[action.vote]\nseen-by = \"!medico|mafia\"",
        "[property.blocked]\nseen-by = \"!medico|mafia\"",
        "[phase.night]\nwake = [\"!medico|mafia\"]",
    ] {
        assert!(check(toml, "").contains("covers every alternative"), "{toml}");
    }
    for call in [r#"count("!medico|mafia")"#, r#"me.seats("living") - "!medico|mafia""#, r#"acts("!protect|check")"#] {
        let said = check("", &format!("fn on_death(me) {{ print({call}); }}"));
        assert!(said.contains("covers every alternative") && said.contains("ours.rhai:1"), "{said}");
    }
    let clear = r#"fn on_death(me) { print("!one|other"); print(count("!medico|!mafia")); }"#;
    assert!(check("", clear).contains("0 warning(s)"));
}
