//! A value in a pack is used as it is written, or refused with its cause.

use crate::pitfalls::variant;
use crate::support::Folder;
use pack::{Faults, Layer, Quirk, SourceFile, Sources};
use std::sync::Arc;

/// La Mafia with one more file.
fn sources(text: &str) -> Sources {
    let packs = table::play::PackCache::frozen(moonrule::built_in::library().clone());
    let mut sources = Sources::clone(&packs.read("la-mafia").unwrap());
    let file = Arc::new(SourceFile { path: "content/ours/pack.toml".into(), text: text.into() });
    sources.layers.push(Layer { id: "ours".into(), files: vec![file] });
    sources
}

fn errors(text: &str, is_saved: bool) -> Vec<String> {
    let faults = Faults::default();
    pack::read_content(&Sources { is_saved, ..sources(text) }, &[], &[], &faults);
    let errors = faults.into_vec().into_iter().filter(|fault| fault.severity == pack::Severity::Error);
    errors.map(|fault| fault.message.en).collect()
}

#[test]
fn what_was_clamped_or_ignored_is_an_error_but_not_in_a_save() {
    let action = |arg: &str| format!("[action.x]\nname = 'x'\nphase = 'day'\nargs = [{{ name = 'a', {arg} }}]");
    let result = |keys: &str| format!("[event.x]\nname = 'x'\nen = '{{n}}'\nmeans.n = {{ {keys} }}");
    for (text, cause) in [
        (action("text = 5000"), "up to 2500"),
        (action("seats = 'living', size = 300"), "up to 250"),
        (result("some = 'mafia', size = 300"), "up to 250"),
        (result("type = 'int', max = 'ten'"), "a whole number"),
        ("side.mafia.share = [25, 133]".into(), "up to 100"),
        ("option.x = { name = 'x', type = 'int', one-of = ['a'] }".into(), "`one-of` does nothing"),
        ("option.x = { name = 'x', of = 'role' }".into(), "`of` does nothing"),
        ("kind.x = { name = 'x', field.y.name = 5 }".into(), "a text in quotes"),
    ] {
        let found = errors(&text, false);
        assert!(found.len() == 1 && found[0].contains(cause), "{text}: {found:?}");
        assert_eq!(errors(&text, true), [""; 0], "{text}");
    }
}

#[test]
fn a_markdown_fence_is_named_as_the_cause() {
    let fenced = |language: &str, text: &str| {
        [format!("```{language}\n{text}\n```\n"), format!("Try this:\n\n~~~\n{text}\n~~~")]
    };
    let toml = fenced("toml", "extends = \"la-mafia\"").map(|text| ("content/ours/pack.toml", text));
    let rhai = fenced("rhai", "fn helper() { 1 }").map(|text| ("rules/ours/ours.rhai", text));
    for (path, text) in toml.into_iter().chain(rhai) {
        let folder = variant("la-mafia", "", "");
        folder.write(path, &text).run(&["check", "ours"]).exits(1).says("Markdown fence").says("1 error(s)");
        folder.run(&["check", "ours", "--lang", "es"]).says("bloque de Markdown");
    }
    variant("la-mafia", "about = '''\n```\nA fence in a text\n```'''", "").run(&["check", "ours"]).exits(0);
}

fn with_giants(more: &str) -> Folder {
    let giant = "[modifier.giant]\nname = 'Giant'\nfits = 'ogre|wolf'\nmax-hp = 500\nhp = 500";
    variant("rpg", &format!("{giant}\n{more}"), "")
}

#[test]
fn a_value_may_be_a_role_with_modifiers() {
    let encounter = |monsters| format!("[encounter.den]\nname = 'Den'\nstage = 1\nmonsters = {monsters}");
    let facts = [
        r#"content("encounter", "den").monsters == ["ogre+giant", "wolf"]"#,
        r#"content("role", content("encounter", "den").monsters[0]).max_hp == 500"#,
        r#"count("giant") == 1 && seats("giant").first.max_hp == 500"#,
    ];
    let expected = facts.map(|fact| format!("expect that {fact}\n")).concat();
    let folder = with_giants(&encounter("['Ogre + Giant', 'wolf']"));
    folder.play(&format!("game ours\nstart\nnext\nsave a.save\n{expected}load a.save\n{expected}")).exits(0);
    folder.run(&["check", "ours", "--play", "2"]).exits(0);

    let lines = "game ours\nset encounter Giant Wolf, ogre\nstart\nnext\nexpect that count(\"wolf+giant\") == 1";
    with_giants("").play(lines).exits(0);
    with_giants(&encounter("['ogre+gaint']")).run(&["check", "ours"]).exits(1).says("Did you mean `giant`?");
    with_giants(&encounter("['goblin+giant']")).run(&["check", "ours"]).exits(1).says("`giant` cannot go on `goblin`");
}

#[test]
fn a_quoted_default_is_still_a_text_in_an_old_save() {
    let old = Sources { quirks: vec![Quirk::QuotedDefaults], ..sources("option.reveal-roles.default = 'false'") };
    let content = pack::read_content(&old, &[], &[], &Faults::default()).unwrap();
    assert_eq!(content.options.get("reveal-roles").unwrap().default.as_str(), Some("false"));
}
