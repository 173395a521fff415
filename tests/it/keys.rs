//! The table of keys agrees with the reader, and with the reference.

use crate::support::{Folder, ROOT};
use pack::keys::{self, Key, LANGUAGE, OTHERS, Shape, Table};
use pack::{Fault, Faults, Lang, Layer, SourceFile, Sources};
use std::{collections::BTreeSet, fs, path::Path, sync::Arc};

const GAME: &str = "[side.s]\n[role.r]\nside = 's'\n[phase.p]\n[role.r.action.a]\nphase = 'p'\n[kind.k]\n";

/// For each table that the reader finishes, the text that leads up to one of its keys.
const PLACES: &[(&Table, &str)] = &[
    (&keys::PACK, ""),
    (&keys::LANGUAGES, "[side.x.name]"),
    (&keys::LABEL, "[metric.x]"),
    (&keys::SETTING, "[option.x]"),
    (&keys::PROPERTY, "[property.x]"),
    (&keys::TERM, "[word.x]"),
    (&keys::KIND, "[kind.x]"),
    (&keys::FIELD, "[kind.x.field.x]"),
    (&keys::ENTRY, "[k.x]"),
    (&keys::REPORT, "[sim-report.x]"),
    (&keys::COLUMN, "[[sim-report.x.columns]]\nid = 'x'"),
    (&keys::ENDING, "[ending]"),
    (&keys::SIDE, "[side.x]"),
    (&keys::GROUP, "[group.x]"),
    (&keys::ROLE, "[role.x]"),
    (&keys::MODIFIER, "[modifier.x]"),
    (&keys::KNOWS, "[role.x.knows]"),
    (&keys::REPLACEMENT, "[role.x.deal]"),
    (&keys::SIZE, "[mode.x.size.5]"),
    (&keys::MODE, "[mode.x]"),
    (&keys::DEAL, "[deal]"),
    (&keys::CHANGES, "[mode.x]\nslots = 'r+x'\n[modifier.x.each-action]"),
    (&keys::ACTION, "[role.r.action.x]"),
    (&keys::ARG, "[[action.x.args]]\nseats = 'anyone'"),
    (&keys::PHASE, "[phase.x]"),
    (&keys::EVENT, "[event.x]"),
    (&keys::MEANING, "[event.x.means.x]\ntype = 'int'"),
    (&keys::CLAIMS, "[deal.claims]"),
    (&keys::ODDS, "[deal.odds]"),
    (&keys::HABITS, "[deal.bots]"),
    (&keys::DECEIT, "[event.x]\nmeans.x = 'r'\n[event.x.misleads]"),
    (&keys::FORGERY, "[deal.odds.forged]"),
    (&keys::ROLE_CHANGE, "[deal.odds.change.x]"),
];

/// The same, in the file of a part that a role does.
const PART_PLACES: &[(&Table, &str)] = &[
    (&keys::PART, "action.phase = 'p'"),
    (&keys::DEFAULTS, "action.phase = 'p'\n[side.s]"),
    (&keys::PART_SETTING, "action.phase = 'p'\n[setting.x]"),
    (&keys::PART_CHOICE, "action.phase = 'p'\n[setting.x.choice.x]"),
];

/// The faults at a line that gives a key a value, after one of the places.
fn faults_of(place: &str, is_a_part: bool, key: &str, value: &str) -> Vec<String> {
    let first = key.split('.').next().unwrap();
    let kept = place
        .lines()
        .filter(|line| !line.starts_with(&format!("{first} =")) && !line.starts_with(&format!("{first}.")));
    let text = format!("{}\n{key} = {value}", Vec::from_iter(kept).join("\n"));
    let (path, user) = match is_a_part {
        true => ("content/x/ready-made/part.toml", "[role.r.action.b]\ndoes = 'part'\n"),
        false => ("content/x/pack.toml", ""),
    };
    let file = |path: &str, text: &str| Arc::new(SourceFile { path: path.into(), text: text.into() });
    let common = Layer { id: pack::COMMON.into(), files: vec![file("content/common/empty.toml", "")] };
    let own =
        Layer { id: "x".into(), files: vec![file("content/x/game.toml", &[GAME, user].concat()), file(path, &text)] };
    let faults = Faults::default();
    pack::read_content(&Sources { layers: vec![common, own], is_saved: false, quirks: Vec::new() }, &[], &[], &faults);
    let is_here = |fault: &Fault| {
        fault.place.as_ref().is_some_and(|at| at.file.path == path && at.line() == text.lines().count())
    };
    faults.into_vec().into_iter().filter(is_here).map(|fault| fault.message.en).collect()
}

/// Each key with its table, its place, and whether that is in a part.
fn every_key() -> impl Iterator<Item = (&'static Key, &'static Table, &'static str, bool)> {
    let places = PLACES.iter().map(|it| (it, false)).chain(PART_PLACES.iter().map(|it| (it, true)));
    places.flat_map(|(&(table, place), is_a_part)| {
        table.names().map(move |name| (table.key(name).unwrap(), table, place, is_a_part))
    })
}

/// A key that the reader accepts and never reads would take any value in silence.
#[test]
fn every_declared_key_is_read() {
    let mut unread = Vec::new();
    for (key, table, place, is_a_part) in every_key() {
        let path = match key.shape {
            // These are only filled in from, so their values are judged as an action's or a role's.
            Shape::Keys(inner) if is_a_part && [keys::ACTION.id, keys::ROLE.id].contains(&inner.id) => "tags",
            Shape::ById(_) | Shape::Options => "y",
            _ => "",
        };
        let found = faults_of(place, is_a_part, format!("{}.{path}", key.name).trim_end_matches('.'), "[[true]]");
        if found.iter().all(|message| message.starts_with("unknown key")) {
            unread.push(format!("`{}` in {}: {found:?}", key.name, table.id));
        }
    }
    assert!(unread.is_empty(), "a wrong value is not reported for:\n{}", unread.join("\n"));

    let tried: BTreeSet<_> = every_key().map(|(key, ..)| std::ptr::from_ref(key)).collect();
    for table in keys::tables() {
        let mut named = table.own.iter().filter(|key| ![OTHERS, LANGUAGE].contains(&key.name));
        assert!(named.all(|key| tried.contains(&std::ptr::from_ref(key))), "add {} to `PLACES`", table.id);
    }
}

#[test]
fn every_declared_word_and_default_is_accepted() {
    for (key, table, place, is_a_part) in every_key() {
        let words = key.shape.keywords().iter().map(|(word, ..)| *word);
        for word in words.chain([key.default]).filter(|word| !word.is_empty()) {
            let place =
                if key.name == "of" { &format!("{}\ntype = 'list'", place.replace("type = 'int'", "")) } else { place };
            let found = faults_of(place, is_a_part, key.name, &format!("'{word}'"));
            assert!(found.is_empty(), "{} = {word} in {}: {found:?}", key.name, table.id);
        }
    }
}

#[test]
fn a_key_that_means_nothing_beside_the_others_is_unknown() {
    for (place, is_a_part, key) in [
        ("[[action.x.args]]\nseat = 'anyone'", false, "size"),
        ("[event.x.means.x]", false, "max"),
        ("[setting.x]\nchoice.a = {}", true, "default"),
        ("[modifier.x]", false, "like"),
        ("[role.x]", false, "'*'"),
    ] {
        assert!(faults_of(place, is_a_part, key, "1")[0].starts_with("unknown key"), "{key}");
    }
}

#[test]
fn show_has_a_spanish_label_for_each_key_that_it_lists() {
    // These are shown in other ways: as the heading, as a sentence, or in the table of role lists.
    let unlisted = ["about", "en", "es", "slots", "note"];
    let labelled: BTreeSet<&str> = keys::all().filter(|key| !key.label.is_empty()).map(|key| key.name).collect();
    let mut pending = Vec::from(pack::Category::BUILT_IN.map(keys::of_entries));
    while let Some(table) = pending.pop() {
        for name in table.names().filter(|name| !unlisted.contains(name)) {
            assert!(labelled.contains(name), "`{name}` in {} needs a `label`", table.id);
            pending.extend(table.key(name).unwrap().shape.table());
        }
    }
    let run = Folder::new().run(&["show", "la-mafia", "phase:night", "--lang", "es"]);
    run.exits(0).says("Fase siguiente (next)");
}

/// What a key holds, for the reference.
fn holds(shape: Shape) -> String {
    let either = |all: Vec<String>| match &all[..] {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => all.concat(),
    };
    match shape {
        Shape::Any | Shape::Beside(_) | Shape::Typed => "value".into(),
        Shape::Flag => "true or false".into(),
        Shape::Number(i64::MIN) => "number".into(),
        Shape::Number(least) => format!("number from {least}"),
        Shape::Range => "`[LOW, HIGH]`".into(),
        Shape::Text => "text".into(),
        Shape::Word | Shape::Open(_) => "string".into(),
        Shape::Name | Shape::Field => "id".into(),
        Shape::Function => "function".into(),
        Shape::Entry(category) => category.key().into(),
        Shape::Step => "step".into(),
        Shape::Tag => "tag".into(),
        Shape::Selector => "selector".into(),
        Shape::Slots => "slots".into(),
        Shape::Choice(words) => either(words.iter().map(|(word, ..)| format!("`\"{word}\"`")).collect()),
        Shape::Several(item) => format!("{}, or a list", holds(*item)),
        Shape::List(_) => "list".into(),
        Shape::Keys(_) | Shape::Options => "table".into(),
        Shape::ById(entry) => holds(*entry),
        Shape::Either(shapes) => {
            either(shapes.iter().map(|it| if let Shape::Flag = it { "`false`".into() } else { holds(*it) }).collect())
        }
    }
}

fn row(prefix: &str, key: &Key) -> String {
    let name = match (key.name, key.shape) {
        (OTHERS, _) => "Any other".into(),
        (LANGUAGE, _) => "`fr`, `pt`...".into(),
        (name, Shape::ById(_)) => format!("`{prefix}{name}.ID`"),
        (name, _) => format!("`{prefix}{name}`"),
    };
    let meaning = key.meaning(Lang::En);
    let default = match key.shape {
        _ if key.default.is_empty() || meaning.contains("Default:") => String::new(),
        Shape::Choice(_) => format!(" Default: `\"{}\"`.", key.default),
        _ => format!(" Default: `{}`.", key.default),
    };
    let meaning = format!("{meaning}{default} {}", key.more).replace('|', "\\|");
    format!("| {name} | {} | {} |\n", holds(key.shape), meaning.trim_end())
}

/// The page with its tables of keys as they should be. A marker lists tables by their names in `pack::keys`, each
/// perhaps after the path that its keys are shown with: `<!-- keys: ODDS forged.FORGERY -->`.
fn renewed(page: &str, listed: &mut BTreeSet<&'static str>) -> String {
    let mut parts = page.split("<!-- keys: ");
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (marker, rest) = part.split_once(" -->").unwrap();
        text += &format!("<!-- keys: {marker} -->\n| Key | Holds | Meaning |\n|---|---|---|\n");
        for word in marker.split(' ') {
            let (prefix, id) = word.split_at(word.rfind('.').map_or(0, |dot| dot + 1));
            let table =
                keys::tables().find(|table| table.id == id).unwrap_or_else(|| panic!("no table is called {id}"));
            text.extend(table.own.iter().map(|key| row(prefix, key)));
            listed.insert(table.id);
        }
        text += &rest[rest.find("<!-- end of keys -->").expect("a marker that ends the keys")..];
    }
    text
}

#[test]
fn the_reference_has_every_key() {
    let (mut listed, mut stale) = (BTreeSet::new(), Vec::new());
    for page in ["docs/packs.md", "docs/roles.md", "docs/odds.md", "docs/bots.md", "docs/recipes.md"] {
        let path = Path::new(ROOT).join(page);
        let kept = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let current = renewed(&kept, &mut listed);
        if current != kept && std::env::var_os("RENEW_DOCS").is_some() {
            fs::write(path, current).unwrap();
        } else if current != kept {
            stale.push(page);
        }
    }
    assert!(stale.is_empty(), "{stale:?} are stale: run `RENEW_DOCS=1 cargo test --test it keys::`");
    for table in keys::tables().filter(|table| !table.own.is_empty()) {
        assert!(listed.contains(table.id), "no page has `<!-- keys: {} -->`", table.id);
    }
}
