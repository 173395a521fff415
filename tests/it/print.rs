//! `moonrule print`: what the page says, and what it keeps to itself. `web/printing.rs` checks it on paper.

use crate::support::{Folder, ROOT};
use serde_json::Value;

/// A printed page.
struct Paper(String);

fn print(folder: &Folder, args: &str) -> Paper {
    let args: Vec<&str> = ["print", "--out", "page.html"].into_iter().chain(args.split(' ')).collect();
    folder.run(&args).exits(0).says("page.html");
    let paper = Paper(folder.read("page.html"));
    std::fs::remove_file(folder.path("page.html")).unwrap();
    paper
}

impl Paper {
    /// What stands between each `from` and the next `to`.
    fn parts(&self, from: &str, to: &str) -> Vec<&str> {
        self.0.split(from).skip(1).map(|rest| rest.split_once(to).unwrap().0).collect()
    }

    /// Each card, less its number.
    fn cards(&self) -> Vec<&str> {
        self.parts("<article class=\"card\"", "<footer>")
    }

    fn calls(&self) -> Vec<&str> {
        self.parts("<p class=\"call\"><b>", "</b>")
    }

    fn sheet(&self) -> &str {
        self.parts("<section class=\"sheet\">", "</section>")[0]
    }

    fn handout(&self) -> &str {
        self.parts("<section class=\"handout\">", "</section>")[0]
    }
}

#[test]
fn every_mode_of_every_pack_prints_a_card_for_each_seat() {
    let (folder, mut printed) = (Folder::new(), 0);
    let examples = std::fs::read_dir(format!("{ROOT}/examples")).unwrap().map(|entry| entry.unwrap().path());
    for dir in examples.filter(|dir| dir.join("content").is_dir()).chain([ROOT.into()]) {
        let packs = dir.join("content").read_dir().unwrap().map(|entry| entry.unwrap().path());
        for pack in packs.filter(|pack| pack.join("pack.toml").is_file()) {
            let run = |args: &[&str]| {
                let common = [pack.file_name().unwrap().to_str().unwrap(), "--dir", dir.to_str().unwrap(), "--json"];
                let run = folder.run(&[args, &common].concat()).exits(0);
                assert_eq!(run.err, "", "{pack:?} {args:?}");
                serde_json::from_str::<Value>(&run.out).unwrap()
            };
            for mode in run(&["list"])["modes"].as_array().unwrap().iter().map(|mode| mode["id"].as_str().unwrap()) {
                let page = run(&["print", "--mode", mode, "--lang", "es"]);
                assert_eq!(
                    Paper(folder.read(page["file"].as_str().unwrap())).cards().len(),
                    page["roles"].as_array().unwrap().len() + page["spare"].as_array().unwrap().len()
                );
                printed += 1;
            }
        }
    }
    assert!(printed > 25, "{printed}");
}

#[test]
fn the_seed_that_it_names_deals_the_same_cards_again() {
    let folder = Folder::new();
    let run = |args: &[&str]| serde_json::from_str::<Value>(&folder.run(args).exits(0).out).unwrap();
    let page = run(&["print", "salem", "--json"]);
    assert_eq!(page["roles"], run(&["deal", "salem", "--json", "--seed", &page["seed"].to_string()])["roles"]);
}

#[test]
fn an_included_role_gets_a_card() {
    let folder = Folder::new();
    let kamikazes = |args| print(&folder, args).cards().iter().filter(|card| card.contains("Kamikaze")).count();
    assert_eq!(kamikazes("la-mafia --players 5"), 0);
    assert_eq!(kamikazes("la-mafia --players 5 --include kamikaze"), 1);
    folder.run(&["print", "la-mafia", "--include", "kamikase"]).exits(2).says("--include").says("`kamikaze`");
}

#[test]
fn the_sheet_says_what_to_show_each_player_by_card() {
    let paper = print(&Folder::copy_of("examples/expedition"), "expedition --players 5");
    let card = |role: &str| 1 + paper.cards().iter().position(|card| card.contains(&format!("<h1>{role}<"))).unwrap();
    let [navigator, spy, decoy] = ["Navigator", "Spy", "Decoy"].map(card);
    let (first, second) = (spy.min(decoy), spy.max(decoy));
    for line in [
        format!("Card {navigator} (Navigator):</b> card {first}: Saboteurs · card {second}: Saboteurs</p>"),
        format!("Card {spy} (Spy):</b> card {decoy}: Saboteurs</p>"),
    ] {
        assert!(paper.sheet().contains(&line), "no {line} in {}", paper.sheet());
    }
}

#[test]
fn a_mistaken_player_gets_the_card_of_the_role_that_they_believe_in() {
    let folder = Folder::copy_of("examples/lantern");
    for (args, believed, holders, truth) in [
        (
            "lantern --roles shade,innkeeper,oracle --players 6",
            "<h1>Oracle</h1>",
            2,
            "<b>Drunk</b> (the card says Oracle)",
        ),
        ("forum --mode dethy", "<h1>Cop</h1>", 4, "<b>Cop (Insane)</b> (the card says Cop)"),
    ] {
        let paper = print(&folder, args);
        let alike: Vec<&str> = paper.cards().into_iter().filter(|card| card.contains(believed)).collect();
        assert_eq!(alike, vec![alike[0]; holders]);
        let ribbon = |card: &str| card.split("--ribbon:").nth(1).unwrap().split('"').next().unwrap().to_owned();
        assert!(paper.cards().iter().all(|card| ribbon(card) == ribbon(alike[0])), "a tint would show through");
        assert!(paper.sheet().contains(truth), "{}", paper.sheet());
    }
}

#[test]
fn a_card_has_its_roles_icon_in_its_sides_colour() {
    let paper = print(&Folder::new(), "la-mafia --players 4");
    for emblem in ["#d64545\">🕶️<", "#2e9e5b\">💉<"] {
        assert_eq!(paper.cards().iter().filter(|card| card.contains(emblem)).count(), 1, "{emblem}");
    }
}

#[test]
fn the_handout_gives_away_neither_the_deal_nor_a_secret_list() {
    let folder = Folder::new();
    for game in ["salem --mode all-any", "forum --mode matrix6"] {
        let [first, second] = [1, 4].map(|seed| print(&folder, &format!("{game} --seed {seed}")));
        assert_ne!(first.cards(), second.cards());
        assert_eq!(first.handout(), second.handout());
        assert!(first.sheet().contains("one deal of it, with --seed 1."));
    }
    folder.write("content/ours/pack.toml", "extends = \"la-mafia\"\nmode.standard.secret = true\n");
    let paper = print(&folder, "ours --players 7");
    assert!(paper.handout().contains("The list is secret.") && !paper.handout().contains('×'));
    assert!(paper.handout().contains("<b>Doctor:</b>") && paper.calls().contains(&"Doctor"));
    assert!(!paper.cards().concat().contains("Doctor"));
}

#[test]
fn the_sheet_calls_in_the_narrators_order_and_states_the_limits() {
    let folder = Folder::new();
    let paper = print(&folder, "la-mafia --roles mafia*2,policia+even-night,medico+one-shot,estudiante --players 8");
    assert_eq!(paper.calls(), ["Student", "Doctor", "Cop", "Mafia"]);
    for limit in
        ["<b>Student</b> (only in round 1)", "<i>1 use", "<span class=\"box\">", "In even rounds, only on others"]
    {
        assert!(paper.sheet().contains(limit), "no {limit} in {}", paper.sheet());
    }
    let list = "la-mafia --roles mafia,policia|medico --players 5";
    for flags in ["", " --bluff", " --include medico"] {
        assert_eq!(print(&folder, &format!("{list}{flags}")).calls(), ["Doctor", "Cop", "Mafia"]);
    }
}

#[test]
fn only_the_rules_that_differ_are_house_rules() {
    let folder = Folder::new();
    assert!(!print(&folder, "la-mafia --set reveal-roles=true").0.contains("House rules"));
    folder.write("content/ours/pack.toml", "extends = \"la-mafia\"\noption.vote-tie.default = \"revote\"\n");
    let paper = print(&folder, "ours --set reveal-roles=false --set role.policia.action.check.uses=2 --lang es");
    assert_eq!(paper.handout().matches('→').count(), 3);
    for rule in ["su rol. <b>→\u{a0}No</b>", "Repetir la votación</b>", "uses <b>→\u{a0}2</b>"] {
        assert!(paper.handout().contains(rule), "no {rule} in {}", paper.handout());
    }
    assert!(paper.cards().concat().contains("2 usos"));
}

#[test]
fn a_packs_text_stays_text() {
    let (folder, markup) = (Folder::new(), "\"</title><img src=x> &amp;\"");
    let labelled = ["role.policia", "role.policia.action.check", "side.civil", "phase.night", "mode.standard"];
    let tables = labelled.map(|table| format!("[{table}]\nname = {markup}\nabout = {markup}\n")).concat();
    folder.write("content/ours/pack.toml", format!("extends = \"la-mafia\"\nname = {markup}\n{tables}"));
    let paper = print(&folder, "ours --players 7 --names <u>Ana");
    assert!(!paper.0.contains("<img") && !paper.0.contains("<u>") && paper.0.contains("&lt;u&gt;Ana</footer>"));
    assert!(paper.cards().concat().contains("<h1>&lt;/title&gt;&lt;img src=x&gt; &amp;amp;</h1>"));
}

#[test]
fn a_modifiers_action_is_called_whether_or_not_it_was_dealt() {
    let folder = Folder::new();
    folder.write("rules/ours/modifiers/nosy.rhai", "fn peek(me, target) {}").write(
        "content/ours/pack.toml",
        "extends = 'la-mafia'\n[modifier.nosy]\nname = 'Nosy'\naction.peek = { name = 'Peek', step = 'investigate', target = 'living' }",
    );
    for seed in 0..6 {
        let paper = print(&folder, &format!("ours --players 5 --roles mafia,civil|civil+nosy --seed {seed}"));
        assert_eq!(paper.calls(), ["Mafia", "Whoever can use “Peek”"]);
    }
}

#[test]
fn the_handout_does_not_tell_the_only_cop_that_they_are_insane() {
    let folder = Folder::new();
    let alone = print(&folder, "forum --players 5 --roles goon,cop+insane");
    assert!(alone.handout().contains("Cop") && !alone.handout().contains("Insane") && alone.sheet().contains("Insane"));
    assert!(print(&folder, "forum --mode dethy").handout().contains("Cop (Insane)"));
}

#[test]
fn a_page_has_its_language_and_direction() {
    let folder = Folder::new();
    for (lang, tag) in [("ar", r#"<html lang="ar" dir="rtl">"#), ("fr", r#"<html lang="fr">"#)] {
        assert!(print(&folder, &format!("la-mafia --lang {lang}")).0.contains(tag));
        folder.run(&["sim", "la-mafia", "--games", "2", "--html", "report.html", "--lang", lang]).exits(0);
        assert!(folder.read("report.html").contains(tag));
    }
}

#[test]
fn it_replaces_only_its_own_page_of_the_same_deal() {
    let folder = Folder::new();
    let first = folder.run(&["imprimir", "la-mafia"]).exits(0).says("Wrote la-mafia.html").out;
    let (seed, page) =
        (first.rsplit_once("--seed ").unwrap().1.trim().trim_end_matches('.'), folder.read("la-mafia.html"));
    folder.run(&["print", "la-mafia"]).exits(0).says("Wrote la-mafia-2.html");
    folder.run(&["print", "la-mafia", "--seed", seed]).exits(0).says("Wrote la-mafia.html");
    folder.run(&["print", "forum", "--out", "la-mafia.html"]).exits(2).says("printout of this deal");
    assert_eq!(folder.read("la-mafia.html"), page);

    let again = ["print", "la-mafia", "--out", "la-mafia.html"];
    folder.run(&again).exits(2).says("another name, or delete").says("add the `--seed` that is on the page");
    folder.run(&[&again[..], &["--seed", seed]].concat()).exits(0);

    folder.write("mine.html", "<!doctype html>\n<p>Mine");
    for (out, words) in [("mine.html", "mine.html exists"), ("a.pdf", "end the name in .html"), (".", "cannot write .")]
    {
        folder.run(&["print", "la-mafia", "--out", out]).exits(2).says(words);
    }
    assert_eq!(folder.read("mine.html"), "<!doctype html>\n<p>Mine");
    folder.run(&["print", "salem", "--players", "2"]).exits(2).says("not 2");
    assert!(!folder.path("salem.html").exists() && !folder.path("a.pdf").exists());
}
