//! Nothing misspelt is ignored: each slip gives one finding, at its own line, that says what to do.

use crate::support::Folder;
use serde_json::Value;

/// A file of the starter game, a text in it, the slip to put in its place, and words of the one finding.
type Slip = (&'static str, &'static str, &'static str, &'static str);

const PACK: &str = "content/ours/pack.toml";
const SPY: &str = "content/ours/roles/spy.toml";
const DETECTIVE: &str = "content/ours/roles/detective.toml";
const GAME: &str = "rules/ours/game.rhai";
const SPY_SCRIPT: &str = "rules/ours/roles/spy.rhai";
const DETECTIVE_SCRIPT: &str = "rules/ours/roles/detective.rhai";

fn findings(folder: &Folder) -> Vec<Value> {
    let run = folder.run(&["check", "ours", "--json"]);
    let report: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(run.status, i32::from(report["errors"] != 0));
    report["packs"][0]["findings"].as_array().unwrap().clone()
}

/// What is wrong with the findings, unless they are one, of this severity, with these words, at this line.
fn judge(found: &[Value], severity: &str, (file, line): (&str, usize), words: &str) -> Option<String> {
    let is_right = |one: &Value| {
        one["severity"] == severity
            && one["file"] == file
            && one["line"] == line
            && one["message"].as_str().unwrap().contains(words)
    };
    let listed =
        found.iter().map(|one| format!("\n    {} {}:{} {}", one["severity"], one["file"], one["line"], one["message"]));
    (!matches!(found, [one] if is_right(one)))
        .then(|| format!("wanted {file}:{line} {words}{}", listed.collect::<String>()))
}

fn line_of(text: &str, part: &str) -> usize {
    text[..text.find(part).unwrap_or_else(|| panic!("no `{part}` in {text}"))].matches('\n').count() + 1
}

fn each_slip_gives_one(severity: &str, slips: &[Slip]) {
    let folder = Folder::new();
    folder.run(&["new", "ours"]).exits(0);
    let wrong = slips.iter().filter_map(|&(file, right, slip, words)| {
        let text = folder.read(file);
        let found = findings(folder.write(file, text.replacen(right, slip, 1)));
        folder.write(file, &text);
        judge(&found, severity, (file, line_of(&text, right)), words).map(|problem| format!("{slip}: {problem}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Each case is a base pack, a file of a pack that extends it, the line at fault, and words of the one error.
fn each_change_gives_one(cases: &[(&str, &str, &str, usize, &str)]) {
    let wrong = cases.iter().filter_map(|&(base, file, text, line, words)| {
        let folder = Folder::new();
        folder.write(PACK, format!("extends = \"{base}\"\n")).write(file, text);
        judge(&findings(&folder), "error", (file, line), words).map(|problem| format!("{text:?}: {problem}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn slips_in_toml_syntax_and_values() {
    each_slip_gives_one(
        "error",
        &[
            (SPY, "\"spies\"", "spies", "quot"),
            (SPY, "\"spies\"", "“spies”", "curly quotes"),
            (SPY, "[action.poison]", "[action.poison", "`]`"),
            (SPY, "side = ", "side: ", "`=`"),
            (SPY, "seen-by = \"ally\"", "step = \"dawn\"", "duplicate key"),
            (SPY, "seen-by = \"ally\"", "uses = \"two\"", "a whole number, with no quotes"),
            (SPY, "seen-by = \"ally\"", "uses = 1.5", "whole numbers only"),
            (SPY, "seen-by = \"ally\"", "uses = -1", "from 0 up"),
            (SPY, "side = \"spies\"", "side = 3", "a text in quotes"),
            (PACK, "meets = true", "meets = \"yes\"", "true or false"),
            (PACK, "[5, 10]", "[10, 5]", "the lower first"),
            (PACK, "name = \"Ours\"", "format = 2", "needs a newer Moonrule"),
            (PACK, "{tally}|", "{tally|", "never closed"),
        ],
    );
}

#[test]
fn slips_in_toml_keys() {
    each_slip_gives_one(
        "error",
        &[
            (SPY, "side =", "sied =", "Did you mean `side`?"),
            (SPY, "step =", "stpe =", "Did you mean `step`?"),
            (SPY, "target =", "traget =", "Did you mean `target`?"),
            (SPY, "seen-by", "seen_by", "Did you mean `seen-by`?"),
            (SPY, "[action.poison]", "[actoin.poison]", "Did you mean `action`?"),
            (SPY, "es = \"Espía\"", "sp = \"Espía\"", "unknown key `sp`"),
            (PACK, "first-phase", "firstphase", "Did you mean `first-phase`?"),
            (PACK, "[option.reveal-roles]", "[options.reveal-roles]", "Did you mean `option`?"),
            (PACK, "run = false", "rnu = false", "Did you mean `run`?"),
            (PACK, "default = true", "defualt = true", "Did you mean `default`?"),
            (DETECTIVE, "[event.questioned]", "[evnt.questioned]", "Did you mean `event`?"),
            (DETECTIVE, "es = \"{target}", "se = \"{target}", "Did you mean `es`?"),
        ],
    );
}

#[test]
fn slips_in_toml_ids() {
    each_slip_gives_one(
        "error",
        &[
            (SPY, "\"spies\"", "\"spis\"", "Did you mean `spies`?"),
            (SPY, "\"strike\"", "\"strik\"", "Did you mean `strike`?"),
            (SPY, "living !ally", "livng !ally", "Did you mean `living`?"),
            (SPY, "seen-by = \"ally\"", "when = \"is_hungry\"", "`fn is_hungry(me)`"),
            (SPY, "seen-by = \"ally\"", "run = \"poisn\"", "`poison`?"),
            (SPY, "seen-by = \"ally\"", "phase = \"nigth\"", "Did you mean `night`?"),
            (SPY, "seen-by = \"ally\"", "tags = [\"Very Bad\"]", "Write `very-bad`"),
            (PACK, "next = \"day\"", "next = \"dya\"", "Did you mean `day`?"),
            (PACK, "spy detective", "spy detectiv", "Did you mean `detective`?"),
            (PACK, "\"standard\"", "\"standart\"", "Did you mean `standard`?"),
            (PACK, "blind = \"table\"", "blind = \"tabel\"", "Did you mean `table`?"),
            (PACK, "{role:role}", "{role:rol}", "Did you mean `role`?"),
        ],
    );
}

#[test]
fn slips_in_scripts() {
    each_slip_gives_one(
        "error",
        &[
            (SPY_SCRIPT, "target.kill();", "target.kill(;", ""),
            (SPY_SCRIPT, "\"poison\", #", "“poison”, #", "curly quotes"),
            (GAME, "acts(\"vote\").tally();", "acts(\"vote\").tally()", "`;`"),
            (SPY_SCRIPT, "target.kill()", "traget.kill()", "Did you mean `target`?"),
            (SPY_SCRIPT, "target.kill()", "seat(1).shown_role = ()", "Go through a variable"),
            (SPY_SCRIPT, "target.kill()", "let new = target", "reserves the word `new`"),
            (SPY_SCRIPT, "target.kill()", "target.kil()", "Did you mean `kill`?"),
            (SPY_SCRIPT, "target.kill()", "target.kill(1)", "seat.kill()"),
            (SPY_SCRIPT, "target.kill()", "target.on_leave()", "on_leave(player)"),
            (SPY_SCRIPT, "target.kill()", "question(target, target)", "private to rules/ours/roles/detective.rhai:1"),
            (SPY_SCRIPT, "fn commit_poison", "fn commit_posion", "Did you mean `poison`?"),
            (SPY_SCRIPT, "poison(me, target)", "poison(me, target, dose)", "`fn poison(me, target)`"),
            (SPY_SCRIPT, "// `step_dawn` carries it out.", "print(1);", "holds only functions"),
            (DETECTIVE_SCRIPT, "\"questioned\"", "\"questiond\"", "Did you mean `questioned`?"),
            (DETECTIVE_SCRIPT, "target.side", "target.sied", "Did you mean `side`?"),
            (DETECTIVE_SCRIPT, "side: target", "team: target", "gives no `side`"),
            (GAME, "    check_win();", "    chek_win();", "Did you mean `check_win`?"),
            (GAME, "fn step_dawn", "fn step_dwan", "Did you mean `dawn`?"),
            (GAME, "fn on_death", "fn on_daeth", "Did you mean `death`?"),
            (GAME, "fn on_death(player)", "fn on_death(player, killer)", "takes the seat"),
            (GAME, "fn order_night", "fn order_nigth", "Did you mean `order_night`?"),
            (GAME, "[\"count\"] }", "[1] }", "each in quotes"),
            (GAME, "[\"count\"]", "[\"count\", \"dawn\"]", "already in the phase `night`"),
            (GAME, "effects(\"poison\")", "effects(\"poisn\")", "Did you mean `poison`?"),
            (GAME, "acts(\"vote\")", "acts(\"votes\")", "Did you mean `vote`?"),
            (GAME, "option(\"reveal-roles\")", "option(\"reveal-role\")", "Did you mean `reveal-roles`?"),
            (GAME, "!exists(\"living spies\")", "!exists(\"living spise\")", "Did you mean `spies`?"),
            (GAME, "tally.leaders.len == 1", "game.phase == \"dya\"", "Did you mean `day`?"),
            (GAME, "tally.leaders.len == 1", "tally.leaders.first.role == \"spi\"", "Did you mean `spy`?"),
        ],
    );
}

#[test]
fn slips_that_still_load() {
    each_slip_gives_one(
        "warning",
        &[
            (SPY, ", es = \"Espía\"", "", "no Spanish (`es`)"),
            (SPY, "en = \"Poisons one player each night.\", ", "", "no English (`en`)"),
            (SPY_SCRIPT, "// `step_dawn` carries it out.", "fn spare() {}", "nothing calls `spare`"),
        ],
    );
}

const MORE: &str = "content/ours/more.toml";
const RULES: &str = "rules/ours/rules.rhai";

#[test]
fn overrides_of_nothing() {
    each_change_gives_one(&[
        ("salem", MORE, "[role.vetran.action.alert]\nuses = 2", 1, "Did you mean `veteran`?"),
        ("salem", MORE, "[role.veteran.action.alrt]\nuses = 2", 1, "`alert`"),
        ("salem", MORE, "\n[role.veteran.action.alert]\nuse = 2", 3, "Did you mean `uses`?"),
        ("la-mafia", MORE, "[option.reveal-role]\ndefault = false", 1, "Did you mean `reveal-roles`?"),
        ("la-mafia", MORE, "[event.quiet-nigth]\nen = \"Calm.\"\nes = \"Calma.\"", 1, "Did you mean `quiet-night`?"),
        ("la-mafia", MORE, "[mode.standart]\nfill = \"loco\"", 1, "Did you mean `standard`?"),
        ("la-mafia", MORE, "[phase.nigth]\nsecret = false", 1, "Did you mean `night`?"),
        ("la-mafia", "content/ours/roles/medic.toml", "tags = []", 1, "Did you mean `medico`?"),
        ("la-mafia", "content/ours/role/medico.toml", "tags = []", 1, "Did you mean `roles`?"),
        ("la-mafia", "rules/ours/roles/medic.rhai", "fn protect(me, target) {}", 1, "Did you mean `medico`?"),
        ("la-mafia", RULES, "fn grup_kill(ballots) {}", 1, "Did you mean `group_kill`?"),
        ("la-mafia", RULES, "fn group_kill() {}", 1, "replaces nothing"),
        ("la-mafia", RULES, "fn protect(me, target) {}", 1, "rules/la-mafia/roles/medico.rhai"),
        ("la-mafia", RULES, "fn commit_check(target, check) {}", 1, "rules/la-mafia/roles/policia.rhai"),
        (
            "la-mafia",
            RULES,
            "fn order_night(steps) {\n steps.without(\"swop\")\n}",
            1,
            "rules.rhai:2: in `order_night`",
        ),
        ("rpg", MORE, "[spell.firebal]\ncost = 1", 1, "Did you mean `fireball`?"),
    ]);
}

#[test]
fn faults_in_a_games_own_content() {
    let spell = "content/ours/spells/zap.toml";
    each_change_gives_one(&[
        ("rpg", MORE, "[role.mage]\nhp = -5", 2, "found -5"),
        ("rpg", MORE, "[role.mage]\nhp = 99999999999999999999", 2, "too large"),
        ("rpg", MORE, "[role.mage]\nhp = 71", 2, "above `max-hp`, which is 70"),
        ("rpg", MORE, "[role.mage]\nagilty = 3", 2, "Did you mean `agility`?"),
        ("rpg", MORE, "[role.mage]\nweapon = \"staf\"", 2, "Did you mean `staff`?"),
        ("rpg", MORE, "[role.mage]\nweapon = \"potion\"", 1, "not tagged \"weapon\""),
        (
            "rpg",
            spell,
            "name = \"Zap\"\nabout = \"Zap.\"\ncost = 1\neffect = { agilty = -3 }",
            4,
            "Did you mean `agility`?",
        ),
        ("rpg", spell, "name = \"Zap\"\nabout = \"Zap.\"\ncost = 1\nscript = \"siphn\"", 4, "Did you mean `siphon`?"),
        ("rpg", spell, "name = \"Zap\"\nabout = \"Zap.\"\ncots = 1\neffect = { hp = -3 }", 3, "Did you mean `cost`?"),
        ("rpg", spell, "name = \"Zap\"\nabout = \"Zap.\"\neffect = { hp = -3 }", 1, "`zap` needs `cost`"),
        (
            "salem",
            MORE,
            "\n[role.baker]\nname = \"Baker\"\nabout = \"Bakes.\"\nside = \"town\"",
            2,
            "no Investigator bucket",
        ),
        ("salem", MORE, "[role.doctor]\ngroups = [\"town-protectve\"]", 2, "Did you mean `town-protective`?"),
        ("salem", MORE, "[role.escort]\nabilities = [\"distrac\"]", 2, "Did you mean `distract`?"),
        ("salem", MORE, "[mode.duel]\nname = \"Duel\"\nslots = \"jailor*2 godfather RT\"", 1, "at most once: jailor"),
    ]);
}

#[test]
fn a_cycle_or_a_missing_base_is_named_at_its_line() {
    each_change_gives_one(&[
        ("", PACK, "\nextends = \"ours\"", 2, "cycle: ours -> ours"),
        ("", PACK, "extends = \"salen\"", 1, "Did you mean `salem`?"),
        ("", PACK, "extend = \"salem\"\n[role.veteran.action.alert]\nuses = 2", 1, "Did you mean `extends`?"),
    ]);
    let folder = Folder::new();
    for (pack, base) in [("ours", "b"), ("b", "c"), ("c", "b")] {
        folder.write(&format!("content/{pack}/pack.toml"), format!("extends = \"{base}\""));
    }
    assert_eq!(judge(&findings(&folder), "error", ("content/c/pack.toml", 1), "ours -> b -> c -> b"), None);
}

#[test]
fn one_run_reports_the_slips_of_every_file() {
    let lines = |slips: &[(&str, &str, &str)]| {
        let folder = Folder::new();
        folder.run(&["new", "ours"]).exits(0);
        slips.iter().for_each(|(file, right, slip)| _ = folder.write(file, folder.read(file).replacen(right, slip, 1)));
        findings(&folder).len()
    };
    let names = [
        (SPY, "\"spies\"", "\"spis\""),
        (PACK, "secret", "secrte"),
        (GAME, "\"votes\"", "\"vots\""),
        (SPY_SCRIPT, "kill", "kil"),
    ];
    assert_eq!(lines(&names), 4);
    assert_eq!(
        lines(&[
            (SPY, "\"spies\"", "spies"),
            (PACK, "secret =", "secret"),
            (GAME, "fn ", "fun "),
            (SPY_SCRIPT, "();", "(;")
        ]),
        4
    );
}

#[test]
fn the_source_line_is_shown() {
    let folder = Folder::new();
    folder.write(PACK, "extends = \"rpg\"\n[role.mage]\nweapon = \"staf\"\n");
    folder.run(&["check", "ours"]).exits(1).says("--> content/ours/pack.toml:3:10").says("3 | weapon = \"staf\"");
}

#[test]
fn five_lines_change_a_rule_and_leave_the_rest() {
    let folder = Folder::new();
    folder.write(PACK, "extends = \"la-mafia\"\n\n[role.policia.action.check]\nuses = 1\n");
    folder.write(RULES, "fn order_night(steps) { steps.without(\"protect\") }\n");
    assert_eq!(findings(&folder), [] as [Value; 0]);
    let game = |pack: &str| {
        let table = "seat Ana policia\nseat Beto mafia\nseat Caro medico\nseat Dani civil\nseat Eva civil\nstart";
        format!("game {pack}\n{table}\nAna: check Beto\nnext\nexpect told Ana checked bad=true\nuntil night 2\n")
    };
    folder.play(&(game("la-mafia") + "Ana: check Dani\nCaro: protect Ana\n")).exits(0);
    folder.play(&(game("ours") + "expect refused Ana: check Dani\nexpect refused Caro: protect Ana\n")).exits(0);
}
