//! With `--lang es`, no English is left in what the program shows.
//!
//! Each command is run in both languages. A word that is in both outputs is English, or an id, unless the packs' Spanish
//! texts have it too.

use crate::support::{Folder, ROOT};
use serde_json::Value as Json;
use std::{collections::BTreeSet, fs, path::Path, sync::LazyLock};

const MAFIAS: [&str; 3] = ["la-mafia", "salem", "forum"];
const QUESTS: [&str; 2] = ["rpg", "campaign"];
/// The program's own words that are the same in both languages, and its made-up players.
const SHARED: &str = "auto base bot bots dice error moonrule rhai roles selector \
    ana beto caro dani eva fito gala hugo iris juan kira leo mara nico olga";

fn words(text: &str) -> BTreeSet<String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1).map(str::to_lowercase).collect()
}

/// The text without the parts from each `open` to the next `close` that `is_code`.
fn without(text: &str, [open, close]: [char; 2], is_code: impl Fn(&str) -> bool) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, (inside, after))) =
        rest.split_once(open).and_then(|it| Some((it.0, it.1.split_once(close)?)))
    {
        kept += before;
        kept.push(if is_code(inside) { ' ' } else { open });
        rest = if is_code(inside) { after } else { &rest[before.len() + open.len_utf8()..] };
    }
    kept + rest
}

static SPANISH: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    fn gather(key: &str, value: &toml::Value, found: &mut BTreeSet<String>) {
        match value {
            toml::Value::Table(keys) => keys.iter().for_each(|(key, value)| gather(key, value, found)),
            // An argument's `name` is an id.
            toml::Value::Array(items) if key == "args" => {
                items.iter().filter_map(|arg| arg.get("prompt")).for_each(|prompt| gather("prompt", prompt, found))
            }
            toml::Value::Array(items) => items.iter().for_each(|item| gather(key, item, found)),
            toml::Value::String(text) if ["es", "name"].contains(&key) => {
                // A blank begins with the id of its field.
                let text = without(text, ['`', '`'], |_| true).replace("Town of Salem", "");
                let is_id = |c: char| c.is_ascii_lowercase() || "-:".contains(c);
                let parts = text.split('{').enumerate();
                found.extend(
                    parts.flat_map(|(at, part)| words(if at > 0 { part.trim_start_matches(is_id) } else { part })),
                )
            }
            _ => {}
        }
    }
    let mut found = words(SHARED);
    let packs = MAFIAS.into_iter().chain(QUESTS).chain(["common"]);
    let files = packs.flat_map(|pack| walkdir::WalkDir::new(Path::new(ROOT).join("content").join(pack))).flatten();
    for file in files.filter(|file| file.path().extension() == Some("toml".as_ref())) {
        gather("", &toml::Value::Table(fs::read_to_string(file.path()).unwrap().parse().unwrap()), &mut found);
    }
    found
});

/// What an output may show as it is typed.
#[derive(Clone, Copy, PartialEq)]
enum Code {
    /// Only flags, and script lines in parentheses.
    None,
    /// Those, whatever is in backticks, and an id in parentheses after its name.
    Marked,
}

fn english_in(spanish: &str, english: &str, code: Code) -> Vec<String> {
    let is_id = |text: &str| text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-+:|*".contains(c));
    let mut text = without(spanish, ['(', ')'], |inside| inside.contains(".rhai:"));
    if code == Code::Marked {
        text = without(&text, ['`', '`'], |_| true);
        text = without(&text, ['(', ')'], |inside| inside.splitn(2, ' ').last().is_some_and(is_id));
    }
    // An alias is in whatever language its author chose.
    let lines = text.lines().filter(|line| !line.contains("También se llama"));
    let prose: Vec<&str> = lines.flat_map(str::split_whitespace).filter(|word| !word.contains("--")).collect();
    let (prose, english) = (words(&prose.join(" ")), words(english));
    prose.intersection(&english).filter(|word| !SPANISH.contains(*word)).cloned().collect()
}

#[track_caller]
fn assert_spanish([english, spanish]: [String; 2], code: Code) {
    assert_ne!(english, spanish);
    let found = english_in(&spanish, &english, code);
    let lines: Vec<_> = spanish.lines().filter(|line| found.iter().any(|word| words(line).contains(word))).collect();
    assert!(found.is_empty(), "English words {found:?} in:\n{}", lines.join("\n"));
}

/// What a call prints in English and in Spanish.
fn both(folder: &Folder, call: &str, input: &str) -> [String; 2] {
    ["en", "es"].map(|lang| {
        let run = folder.pipe(&call.split(' ').chain(["--lang", lang]).collect::<Vec<_>>(), input).exits(0);
        run.out + run.err.as_str()
    })
}

#[test]
fn english_prose_and_bare_ids_are_noticed() {
    let english = "Wins by side: town, step `investigate`";
    assert_eq!(english_in("Wins por bando: Pueblo", english, Code::Marked), ["wins"]);
    assert_eq!(english_in("Victorias por bando: town", english, Code::Marked), ["town"]);
    assert_eq!(english_in("Pueblo (town), paso `investigate`", english, Code::Marked), [""; 0]);
    assert_eq!(english_in("Pueblo (town), paso `investigate`", english, Code::None), ["investigate", "town"]);
}

#[test]
fn show_has_no_english_for_any_kind_of_entry() {
    let folder = Folder::new();
    let entries = [
        (
            "la-mafia",
            "role:medico action:cut mode:standard side:civil phase:night option:vote-tie action:vote step:dawn",
        ),
        ("la-mafia", "metric:trial-accuracy property:can-vote modifier:odd-night event:checked"),
        ("salem", "role:pirate role:bodyguard mode:classic group:town-killing action:nominate option:unique-roles"),
        ("forum", "role:mason mode:dethy modifier:insane modifier:vengeful"),
        ("rpg", "role:mage item:bomb spell:plague condition:poisoned phase:turn"),
        ("campaign", "role:wolf item:potion"),
    ];
    for (pack, entries) in entries {
        for entry in entries.split(' ') {
            // The blanks in a sentence are the ids of its fields.
            let shown = both(&folder, &format!("show {pack} {entry}"), "").map(|it| without(&it, ['{', '}'], |_| true));
            assert_spanish(shown, Code::Marked);
        }
    }
}

#[test]
fn show_gives_the_id_beside_the_name_and_finds_a_step_by_its_name() {
    let show = |entry: &str| Folder::new().run(&["show", "salem", entry, "--lang", "es"]).exits(0);
    show("veterano").says("Pueblo (town)").says("Ataque (attack)").says("inmune al bloqueo (roleblock-immune)");
    show("paso:amanecer").says("amanecer (paso dawn)").says("Noche (night)");
}

#[test]
fn options_properties_metrics_and_steps_have_names() {
    for pack in MAFIAS {
        let listed = Folder::new().run(&["list", pack, "--json", "--lang", "es"]).exits(0);
        let listed: Json = serde_json::from_str(&listed.out).unwrap();
        let entries = |table: &str| listed[table].as_array().unwrap().iter();
        for entry in ["options", "properties", "metrics"].into_iter().flat_map(entries) {
            assert_ne!(entry["name"], entry["id"], "{pack} has no name for this");
        }
        for step in entries("steps") {
            let id = format!("step-{}", step["id"].as_str().unwrap());
            assert!(entries("words").any(|word| word["id"] == id), "{pack} has no [word.{id}]");
        }
    }
}

#[test]
fn deals_and_reports_have_no_english() {
    let folder = Folder::new();
    for pack in MAFIAS.into_iter().chain(QUESTS) {
        assert_spanish(both(&folder, &format!("deal {pack} --seed 1"), ""), Code::None);
        let sim = format!("sim {pack} --seed 1 --games 1 --max-rounds 3 --no-fast-path");
        assert_spanish(both(&folder, &sim, ""), Code::None);
    }
    for call in [
        "deal forum --mode matrix6",
        "sim la-mafia --games 2 --set vote-tie=random --against la-mafia --skills --bots blind,civil=sensible",
        "sim la-mafia --games 2 --vary kill-tie=nobody,random --set reveal-roles=false --skills",
        "sim forum --games 2 --vary players=7..8",
        "balance forum --games 8 --confirm 2 --top 2 --players 7 --pool goon*2,cop,doctor+one-shot",
        "balance la-mafia --games 90 --players 4 --vary reveal-roles=true,false",
    ] {
        assert_spanish(both(&folder, &format!("{call} --seed 1"), ""), Code::None);
    }
}

#[test]
fn pages_have_no_english() {
    for flags in ["--set reveal-roles=false --against la-mafia", "--vary vote-tie=nobody,random"] {
        let pages = ["en", "es"].map(|lang| {
            let (folder, call) = (Folder::new(), format!("sim la-mafia --games 2 --seed 1 --html page.html {flags}"));
            folder.run(&call.split(' ').chain(["--lang", lang]).collect::<Vec<_>>()).exits(0);
            let page = folder.read("page.html");
            without(page.split_once("<body>").unwrap().1, ['<', '>'], |_| true)
        });
        assert_spanish(pages, Code::None);
    }
}

#[test]
fn a_table_for_programs_keeps_its_ids() {
    let [english, spanish] = both(&Folder::new(), "sim forum --games 2 --seed 1 --csv", "");
    let actions = |csv: &str| csv.lines().filter(|row| row.starts_with("action,")).collect::<Vec<_>>().join("\n");
    assert!(actions(&spanish).contains("action,vote,vote,"));
    assert_eq!(actions(&spanish), actions(&english));
}

#[test]
fn why_and_the_trace_have_no_english() {
    for (pack, table) in MAFIAS.into_iter().zip(["players 9", "players 15", "players 9"]) {
        let whys: String = (1..=9).map(|seat| format!("why {seat}\n")).collect();
        let lines = format!("game {pack}\n{table}\nstart\nbot all\nuntil night\nstep\nstep\nnext\n{whys}auto\n{whys}");
        // The id of a step or a draw is shown beside its name.
        let is_beside = |inside: &str| !inside.contains(' ');
        assert_spanish(both(&Folder::new(), "play", &lines).map(|it| without(&it, ['(', ')'], is_beside)), Code::None);
    }
}

const COMMANDS: &str = "game salem classic\nseat Ana doctor+one-shot\nseat Beto pirate\nseat Caro godfather\nseat Dani sheriff\n\
    seat Eva lookout\nset coven-chat true\nset necronomicon night-3\nstate\nstart\nuntil night\nactions\nAna: heal Dani\n\
    Caro: order-kill Dani\nCaro: pass order-kill\nEva: done\nput Dani framed true\nput Eva role veteran\n\
    order night mark after investigate\nnext\nundo\nredo\nleave Eva\nexpect playing\nodds\nstate\n";
const QUEST: &str =
    "game rpg\nstart\nactions\nput party inventory.potion 2\nput mage hp 1\nparty: use potion mage\nstate\n";

#[test]
fn the_repl_and_replay_have_no_english() {
    let folder = Folder::new();
    for lines in [COMMANDS, QUEST] {
        let asking = format!("{lines}history\norder\nhelp\nhelp set\nhelp put\nhelp expect\n");
        assert_spanish(both(&folder, "play", &asking), Code::Marked);
        folder.write("game.play", lines);
        assert_spanish(both(&folder, "replay game.play", ""), Code::None);
    }
    folder.write("game.play", "game la-mafia\nplayers 9\nstart\nbot all\nauto\n");
    assert_spanish(both(&folder, "replay game.play --set reveal-roles=false", ""), Code::None);
}

#[test]
fn a_spanish_history_can_be_typed_again() {
    let history = |lines: &str, lang: &str| {
        let run = Folder::new().pipe(&["play", "--lang", lang], format!("{lines}eval \"history\"\nhistory\n")).exits(0);
        let numbered = run.out.rsplit_once("history\n").unwrap().1.lines();
        numbered.map(|line| format!("{}\n", line.trim().split_once(' ').unwrap().1.trim())).collect::<String>()
    };
    for lines in [COMMANDS, QUEST] {
        let (english, spanish) = (history(lines, "en"), history(lines, "es"));
        assert!(english.lines().zip(spanish.lines()).all(|(english, spanish)| english != spanish), "{spanish}");
        assert_eq!(history(&spanish, "en"), english);
    }
}
