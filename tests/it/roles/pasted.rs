//! Role lists as people paste them, from a forum, a chat or our own output.

use crate::pitfalls::variant;
use crate::support::Folder;
use engine::script::Rules;
use pack::{Labelled, Lang, Quirk, RoleSlot, Sources};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::{rc::Rc, sync::Arc};
use table::play::{PackCache, join_pasted_lists};

fn rules(pack: &str) -> Rc<Rules> {
    PackCache::frozen(moonrule::built_in::library().clone()).load(pack).unwrap()
}

/// A list in ids, or why it is refused.
fn read(rules: &Rc<Rules>, text: &str) -> Result<String, String> {
    let slots = rules.with_roles(text).and_then(|rules| RoleSlot::parse_list(text, &rules.content));
    slots.map(|slots| RoleSlot::write_list(&slots)).map_err(|error| error.to_string())
}

#[track_caller]
fn all_read_as(pack: &str, ids: &str, forms: &[&str]) {
    let rules = rules(pack);
    for form in forms {
        assert_eq!(read(&rules, form).as_deref(), Ok(ids), "{form}");
    }
}

#[track_caller]
fn refuses(pack: &str, cases: &[(&str, &str)]) {
    let rules = rules(pack);
    for (form, cause) in cases {
        let found = read(&rules, form);
        assert!(found.as_ref().is_err_and(|error| error.contains(cause)), "{form}: {found:?}");
    }
}

#[test]
fn bbcode_and_markdown_tables_are_read() {
    let forms = [
        "[b][color=#f00]2 Goons[/color][/b]\n[B]Cop[/B]",
        "[list][*]Goon x2[*][u]Cop[/u][/list]",
        "| Role | Count | Notes |\n|---|--:|---|\n| Goon | 2 | Kills the Cop |\n| **Cop** | 1 | |",
        "Cantidad | Rol\r\n--- | ---\r\n2 | Goons\r\n1 | Cop\r\n",
    ];
    all_read_as("forum", "goon*2 cop", &forms);
    let table = |heading| format!("| Seat | Role | {heading} |\n|-|-|-|\n| 1 | Goon | 2 |\n| 2 | Cop | 1 |");
    all_read_as("forum", "goon*2 cop", &["Qty.", "Nº", "N.º", "**Total**"].map(table).each_ref().map(String::as_str));
    refuses("forum", &[(&table("Points"), "`Points`")]);
    let odd = ["Role|Seats\n-|-\nCop|\nGoon|2", "Role|Seats\n-|-\nCop|x1\nGoon|x2", "Role|Seats\n-|-\nCop|1\nGoon|2"];
    refuses("forum", &odd.map(|table| (table, "`Seats`")));
    refuses(
        "forum",
        &[("Role|Count|Role|Count\n-|-|-|-\nVT|5|Cop|1", "`Role`"), ("Goon\n## Docter\nCop", "`doctor`?")],
    );
    all_read_as("forum", "goon cop", &["Name|Role\n-|-\nAl|Goon\nBo|Cop", "Slot|Role\n-|-\n1|Goon\n2|Cop"]);
    let modified = "Role | Modifier\n-|-\nGoon | Ninja\nCop | Macho, One-shot\nDoctor | -\nVT | None";
    all_read_as("forum", "goon+ninja cop+one-shot+macho doctor townie", &[modified]);
}

#[test]
fn counts_stand_before_or_after() {
    let forms = [
        "Mafia 2\nCivil 5\nMédico",
        "Mafia\t2\r\nCivil\t5\r\nMédico\t1\r\n",
        "Mafia 2 Civil 5 Médico 1",
        "2 Mafia 5 Civil 1 Médico",
        "Mafia: 2; Civil: 5; Médico: 1",
        "Mafia = 2, Civil = 5, Médico",
        "Mafia - 2\nCivil – 5\nMédico",
        "2 - Mafia\n5 - Civil\n1 - Médico",
        "2x Mafia, 5 x Civil, 1× Médico",
        "x2 Mafia x5 Civil x1 Médico",
        "Mafia x2 Civil x 5 Médico",
        "Mafia 2x, Civil 5X, Médico",
        "Mafia (2), Civil (x5) & Médico",
        "Mafia * 2 Civil*5 Médico",
        "2 Mafia + 5 Civil + 1 Médico",
        "dos mafiosos, cinco ciudadanos y un médico",
        "Two Mafia, five civilians, and a doctor.",
    ];
    all_read_as("la-mafia", "mafia*2 civil*5 medico", &forms);
    all_read_as("la-mafia", "medico mafia*2 civil*3", &["1 Médico, 2 Mafia, 3 Civil", "1 Médico\n2 Mafias\n3 Civiles"]);
}

#[test]
fn numbering_is_no_count() {
    let forms = [
        "1. Jailor\n2. TI\n3. TI\n4. GF",
        "1. Jailor 2. TI 3. TI 4. GF",
        "1) Jailor, 2) TI, 3) TI, 4) GF",
        "#1 Jailor\n#2 TI\n#3: TI\n#4 GF",
        "1 - Jailor\n2 - TI\n3 - TI\n4 - GF",
        "1- Jailor 2- TI 3- TI 4- GF",
        "1.- Jailor\n2.- TI\n3.- TI\n4.- GF",
        "(1) Jailor (2) TI (3) TI (4) GF",
        "1. Jailor\n1. TI\n1. TI\n1. GF",
        "1. Jailor\n3. TI x2\n7. GF",
        "1: Jailor\n2-3: TI\n4: GF",
        "1️⃣ Jailor\n2️⃣ TI\n3️⃣ TI\n4️⃣ GF",
        "Town\n1 - Jailor\n2 - TI\n3 - TI\nMafia\n1 - GF",
        "1. Jailor    (always dealt)\n2. Town Investigative (Sheriff, Spy)\n3. TI (2 of these in all)\n4. Godfather",
    ];
    all_read_as("salem", "jailor town-investigative*2 godfather", &forms);
}

#[test]
fn bullets_headings_and_markup_are_passed_over() {
    let forms = [
        "- Mafia x2\n- Médico\n- 4 Civiles",
        "* 2 Mafia\n* *Médico*\n* 4 _Civiles_",
        "• 2 Mafia • Médico • 4 Civiles",
        "> **Mafia** x2\n> **Médico**\n> **4** Civiles",
        "**2 Mafia**\nMédico\n4 Civiles",
        "2 Mafia\n# Policía\nMédico\n4 Civiles",
        "🔪 2 Mafia\n💉 Médico\n👨‍🌾 4 Civiles",
        "Mafia: 2 mafiosos; Pueblo: médico, 4 civiles",
        "Mafia (2):\nMafia\nMafia\n\nTown (5):\nDoctor\nVT x4",
        "**Mafia**\n- Mafia x2\n\n**Civiles**\n- Médico\n- 4 Civiles",
        "## Friday's game\n```\n2 Mafia\nMédico\n4 Civiles\n```",
        "[\"Mafia\", \"Mafia\", \"Médico\", \"4 Civiles\"]",
        "\u{feff}2\u{a0}MAFIA, Me\u{301}dico, 4 civiles",
        "7 jugadores: Mafia ×2, Médico, Civil ×4.",
        "Mafia ×2 · Doctor · the rest: Civilian ×4",
    ];
    all_read_as("la-mafia", "mafia*2 medico civil*4", &forms);
}

#[test]
fn names_take_plurals_sides_and_modifiers() {
    let plurals = "2 Asesinos en serie, 2 Hombres lobo, 2 Ángeles guardianes, 2 Spies, 2 Witches, 2 Werewolves, 2 TIs";
    let ids = "serial-killer*2 werewolf*2 guardian-angel*2 spy*2 witch*2 werewolf*2 town-investigative*2";
    all_read_as("salem", ids, &[plurals]);
    all_read_as(
        "salem",
        "investigator town-investigative jester",
        &["Town Investigator, Pueblo investigador, Neutral Jester"],
    );
    let forms = ["2 Mafia Goons, 1 Town Cop, 6 Vanilla Townies", "Goon (Mafia) x2, Cop (Town), 6 VT"];
    all_read_as("forum", "goon*2 cop townie*6", &forms);
    let forms = [
        "1-Shot Macho Cop",
        "Town One Shot Macho Cop",
        "Macho Cop (One-shot)",
        "Cop (Macho, 1-shot)",
        "Cop + Macho + One-shot",
        "Policía macho de un solo uso",
        "1. Cop (One-shot) (Macho)",
    ];
    all_read_as("forum", "cop+one-shot+macho", &forms);
    // A modifier before a colon is no heading to pass over.
    assert_ne!(read(&rules("forum"), "Goon\nMacho: Cop").as_deref(), Ok("goon cop"));
    all_read_as(
        "forum",
        "cop+macho|doctor*2",
        &["2 Macho Cop/Doctor", "Cop (Macho) or Doctor x2", "Policía macho o Médico ×2"],
    );
}

#[test]
fn emoji_digits_count_unless_they_number_the_lines() {
    all_read_as("forum", "goon*2 townie*5 cop", &["2️⃣ Goon\n5️⃣ Townie\nCop"]);
    all_read_as("forum", "goon*2 cop", &["1️⃣2 Goons\n2️⃣1 Cop"]);
    let numbers = "1️⃣ 2️⃣ 3️⃣ 4️⃣ 5️⃣ 6️⃣ 7️⃣ 8️⃣ 9️⃣ 🔟".replace(' ', " Townie\n");
    all_read_as("forum", "townie*9 cop goon", &[&format!("{numbers} Cop\n1️⃣1️⃣ Goon")]);
}

#[test]
fn two_readings_are_both_shown_and_each_can_be_pasted_back() {
    for (pack, form, readings) in [
        ("la-mafia", "Mafia 2 Civil 5 Médico", ["mafia civil*2 medico*5", "mafia*2 civil*5 medico"]),
        ("la-mafia", "Mafia: 2 Médico", ["medico*2", "mafia*2 medico"]),
        ("la-mafia", "Mafia, Civil Médico", ["medico", "civil medico"]),
        ("forum", "Cop Macho Doctor", ["cop doctor+macho", "cop+macho doctor"]),
        ("forum", "1 Cop\n2 Goon\n3 VT", ["cop goon townie", "cop goon*2 townie*3"]),
        ("forum", "1 Cop 2 Doc 3 Goon 4 VT", ["cop doctor goon townie", "cop doctor*2 goon*3 townie*4"]),
    ] {
        let rules = rules(pack);
        let error = read(&rules, form).unwrap_err();
        let shown = error.split_once("could be any of:").unwrap().1.split('`').skip(1).step_by(2);
        assert_eq!(Vec::from_iter(shown.map(|reading| read(&rules, reading).unwrap())), readings, "{error}");
    }
}

#[test]
fn a_list_that_cannot_be_read_is_refused_with_its_cause() {
    let cases = [
        ("Goon, Masons", "`Masons` is a plural"),
        ("2 Mafia, Cop", "in `2 Mafia`: `Mafia` is a side"),
        ("Goon, Town Roleblocker", "not on the side `town`"),
        ("Goon, Miller", "`Miller` is a modifier"),
        ("1. Goon\n2. Cop (One-shto)", "Did you mean `one-shot`?"),
        ("1. Goon\n2. Cop (2-shot)", "unknown modifier `2-shot`"),
        ("Goon, Cop (loyal)", "in `Cop (loyal)`: unknown modifier"),
        ("Goon, Machoo Cop", "Did you mean `macho`?"),
        ("Goon, 1-Shot Townie", "has none"),
        ("Goon, 2, Cop", "`2` goes with no role"),
        ("Cop: Ana", "`Ana`"),
        ("Goon\n2 Docters\n- Cop", "Did you mean `doctor`?"),
        ("**Goon**\n**Docter**\nCop", "Did you mean `doctor`?"),
        ("1. Goon\n2. Roleblocker (Town)", "not on the side `town`"),
        ("2. Goon\n1. Cop\n4. Townie", "2, 1, 4 are out of order"),
        ("Goon\n[s]Doctor[/s]\nCop", "is struck out"),
        ("1 - Cop\n3 - Goon\n4 - Townie\n5 - Townie", "1, 3, 4, 5 are out of order"),
        ("2. Goon\n5. Townie\nCop", "2, 5 are out of order"),
        ("Mafia (2):\nGoon\nTown (2):\nCop\nDoctor", "`Mafia (2):` has 1 role(s) under it"),
        ("Mafia (1): Goon\nTown (5): Cop, Doctor", "`Town (5):` has 2 role(s) under it"),
        ("Cop, 2.5 Goon", "in `2.5 Goon`: a count is"),
        ("2 Goon x3", "goes with no role"),
        ("goon*0", "from 1 to 250"),
        ("goon*99999999999999999999999", "from 1 to 250"),
        ("0-99999999999999999999999: Goon", "from 1 to 250"),
        ("200 Goons, 200 Cops", "limit of 250 slots"),
    ];
    refuses("forum", &cases);
}

#[test]
fn whatever_we_print_and_whatever_is_made_of_it_reads_back() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    for pack in ["la-mafia", "forum", "salem"] {
        let mut rules = rules(pack);
        let content = rules.content.clone();
        let dealt = Vec::from_iter(content.declared_roles().filter(|(_, role)| role.dealt));
        let mut words = Vec::from_iter(
            dealt.iter().map(|(_, role)| role.id().as_str()).chain(content.groups.ids()).map(String::from),
        );
        for _ in 0..40 {
            let (ix, role) = dealt[dice.random_range(0..dealt.len())];
            let modifiers = Vec::from_iter((0..content.modifiers.len()).filter(|_| dice.random_bool(0.2)));
            let id = |id: String, at: &usize| format!("{id}+{}", content.modifiers[*at].id());
            words.extend(
                content.misfit(ix, &modifiers).is_none().then(|| modifiers.iter().fold(role.id().to_string(), id)),
            );
        }
        rules = rules.with_roles(&words.join(" ")).unwrap();
        let content = &rules.content;
        for _ in 0..150 {
            let mut slots = Vec::new();
            for _ in 0..dice.random_range(2..8) {
                let choices =
                    (0..dice.random_range(0..8) / 6 + 1).map(|_| words[dice.random_range(0..words.len())].as_str());
                let slot = RoleSlot::parse(&Vec::from_iter(choices).join("|"), content).unwrap();
                slots.extend(
                    (!slots.contains(&slot)).then(|| vec![slot; dice.random_range(1..4)]).into_iter().flatten(),
                );
            }
            let lang = Lang::OWN[dice.random_range(0..2)];
            let counted = |write: &dyn Fn(String, usize) -> String| {
                Vec::from_iter(RoleSlot::counted(&slots).map(|(slot, count)| write(slot.name(content, lang), count)))
            };
            let numbered = |mark: &str| {
                Vec::from_iter((1..).zip(&slots).map(|(at, slot)| format!("{at}{mark} {}", slot.name(content, lang))))
            };
            for text in [
                RoleSlot::write_list(&slots),
                RoleSlot::describe(&slots, content, lang),
                numbered(".").join("\n"),
                numbered(")").join(" "),
                numbered(" -").join("\r\n"),
                counted(&|name, count| format!("{name} {count}")).join("\n"),
                counted(&|name, count| format!("- {count}x **{name}**")).join("\n"),
                counted(&|name, count| format!("{} ({count})", name.to_uppercase())).join("; "),
            ] {
                assert_eq!(
                    RoleSlot::parse_list(&text, content).map_err(|it| it.to_string()),
                    Ok(slots.clone()),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn no_jumble_of_a_lists_pieces_panics_and_each_that_is_read_is_written_so_that_it_reads_back() {
    let pieces =
        "Cop|Goons|Mafia|Town|Macho|1-shot|and|or|dos|x|1|2|0|2-3|x2|2x|(|)|:|,|;|\n|.|-|*|**|#|+|/|×|é|🐺| | | ";
    let pieces = Vec::from_iter(pieces.split('|'));
    let rules = rules("forum").with_roles("cop+macho cop+one-shot cop+one-shot+macho goon+macho").unwrap();
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..20_000 {
        let gap = if dice.random_bool(0.7) { " " } else { "" };
        let text =
            Vec::from_iter((0..dice.random_range(0..8)).map(|_| pieces[dice.random_range(0..pieces.len())])).join(gap);
        let _ = (rules.content.find_role(&text), rules.content.missing_roles(&text));
        if let Ok(slots) = RoleSlot::parse_list(&text, &rules.content) {
            assert_eq!(RoleSlot::parse_list(&RoleSlot::write_list(&slots), &rules.content).unwrap(), slots, "{text}");
        }
    }
}

#[test]
fn an_old_saves_rules_read_a_list_as_they_did() {
    let sources = Sources { quirks: vec![Quirk::RunOnLists], ..Sources::clone(&rules("la-mafia").sources) };
    let old = Rules::load(system::SYSTEM, Arc::new(sources), &[]).unwrap();
    for (form, ids) in [
        ("Mafia 2\nCivil 5\nMédico", "mafia civil*2 medico*5"),
        ("1 Médico\n2 Mafia\n3 Civil", "medico mafia*2 civil*3"),
        ("Civil Médico, Mafia x2 y Night Worker+One-shot", "civil medico mafia*2 trabajadora+one-shot"),
    ] {
        assert_eq!(read(&old, form).as_deref(), Ok(ids));
    }
}

#[test]
fn every_place_that_takes_a_list_takes_a_pasted_one() {
    let (list, ids) = ("- 2 Mafia Goons\n- Cop (One-shot, Macho)\n- VT x4", "goon*2 cop+one-shot+macho townie*4");
    let lines = "['Town:', '1 - Macho Cop', '2 - VT', '3 - VT', 'Mafia:', '1 - Goon']";
    let toml = format!(
        "[mode.a]\nslots = '''\n{list}'''\n[mode.b]\nslots = {lines}\n[mode.c]\nslots = 'Goon'\nfill = 'Bulletproof Townies'"
    );
    let folder = variant("forum", &toml, "");
    folder.run(&["deal", "forum", "--players", "7", "--roles", list]).exits(0).says(ids);
    folder.run(&["deal", "forum", "--roles", "Role|Count\r\n-|-\r\nGoon|2\r\nVT|5\r\n"]).says("goon*2 townie*5");
    folder.run(&["deal", "ours", "--mode", "a"]).exits(0).says(ids);
    folder.run(&["deal", "ours", "--mode", "b"]).exits(0).says("cop+macho townie*2 goon");
    folder.run(&["deal", "ours", "--mode", "c", "--players", "4"]).exits(0).says("goon townie+bulletproof*3");
    folder.play("game forum\nroles #1 Goon #2 Cop\nhistory").exits(0).says("roles goon cop\n");
    folder.play("game forum\nroles Goon, Cop #2 more\nhistory").exits(0).says("roles goon cop\n");

    let pasted = join_pasted_lists(&format!("game forum\nroles\n{list}\n\nplayers 7\nhistory"));
    folder.play(&pasted.join("\n")).exits(0).says(&format!("roles {ids}\n"));
    assert_eq!(join_pasted_lists("roles goon # One\n\n# Begin\nstart"), ["roles goon # One", "start"]);
}

#[test]
fn the_menus_take_a_pasted_list() {
    let answers = "7\n3\np\nGoons\n.\np\nTown:\n- Macho Cop\n\nMafia:\n- 2 Goons\n.\n";
    let run = Folder::new().pipe(&["play", "forum", "--solo", "--mode", "open"], answers);
    run.says("`Goons` is a plural").says("Cop (Macho), Goon ×2, Townie ×4");
}

#[test]
fn a_player_who_changes_the_roles_is_not_shown_a_secret_list() {
    let folder = variant("forum", "mode.ours = { name = 'Ours', secret = true, slots = 'goon cop townie*5' }", "");
    let run = folder.pipe(&["play", "ours", "--solo", "--mode", "ours"], "3\n").says("0 roles for 7 seats");
    assert!(!run.out.contains("Remove:"), "{}", run.out);
}

#[test]
fn one_role_is_read_in_the_same_forms() {
    let folder = Folder::new();
    let seats =
        "seat Ana 1-Shot Cop\nseat Beto Mafia Goon\nseat Caro VT\nseat Dani Doctor (Macho, Odd-night)\nseat Eva VT";
    let checks =
        "expect Ana role Cop (One-shot)\nexpect Dani role doctor+odd-night+macho\nput Eva role Bulletproof Townie";
    let claim = "until day\nBeto: claim Town Macho Cop\nhistory";
    folder.play(&format!("game forum\n{seats}\nstart\n{checks}\n{claim}")).exits(0).says("Beto: claim cop+macho");
    let sim = ["sim", "forum", "--games", "2", "--include", "Doctor (Macho, 1-Shot),Town Tracker"];
    folder.run(&sim).exits(0).says("doctor+one-shot+macho").says("tracker");
    folder.play("game forum\nseat Ana 2 Goons").says("expected one role, found `2 Goons`");
    folder.play("game salem\nseat Ana Random Town").says("unknown role `Random Town`");
}
