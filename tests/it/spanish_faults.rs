//! Under `--lang es` every fault of a pack is told in Spanish, and a slip that a Spanish speaker makes gets its cause.

use crate::support::Folder;
use serde_json::Value;

const PACK: &str = "content/x/pack.toml";
const MORE: &str = "content/x/more.toml";
const RULES: &str = "rules/x/rules.rhai";

/// Words that English prose can hardly do without, and that are not Spanish.
const ENGLISH: &str = "the this that is are was not and of to it its in with for from needs expected expecting found unknown \
    nothing cannot must write did you mean there missing invalid warning seed passed failed fail over limit one an at or by";

/// A pack that extends another, with one more file.
fn pack(base: &str, file: &str, text: &str) -> Folder {
    let folder = Folder::new();
    folder.write(PACK, format!("extends = \"{base}\"\n")).write(file, text);
    folder
}

/// The English words in some output, leaving out source lines, commands, and what is quoted.
fn english_in(output: &str) -> Vec<String> {
    let is_source = |line: &str| line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').starts_with('|');
    let prose = output.lines().filter(|line| !is_source(line) && !line.starts_with("    "));
    let unquoted = prose.flat_map(|line| line.split("Hay: ").take(1).flat_map(|it| it.split('`').step_by(2)));
    let words = unquoted.flat_map(|text| text.split([' ', ':', ',', '?', '(', ')'])).map(str::to_lowercase);
    words.filter(|word| ENGLISH.split(' ').any(|known| known == word.trim_end_matches('.'))).collect()
}

/// Requires that `check` finds something in each text, and says it in Spanish. Its first line must differ from the English one.
fn all_are_spanish(base: &str, file: &str, flags: &[&str], texts: &[&str]) {
    let wrong = texts.iter().filter_map(|text| {
        let folder = pack(base, file, text);
        let [en, es] = ["en", "es"].map(|lang| folder.run(&[&["check", "x", "--lang", lang], flags].concat()).out);
        let (english, is_clean) = (english_in(&es), es.contains("0 error(es), 0 aviso(s)"));
        (is_clean || !english.is_empty() || en.lines().next() == es.lines().next())
            .then(|| format!("{text:?} has {english:?}:\n{es}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn english_prose_is_noticed() {
    let run = pack("la-mafia", MORE, "[role.medico]\nsied = 1").run(&["check", "x"]);
    assert_eq!(english_in(&run.out), ["unknown", "did", "you", "mean", "warning"]);
}

#[test]
fn toml_syntax() {
    #[rustfmt::skip]
    all_are_spanish("la-mafia", MORE, &[], &[
        "a = \"sin cerrar", "a = 'sin cerrar", "[role.medico", "[[role]", "a = [1, 2", "a = { b = 1", "a: 1", "a =", "a == 1",
        "a = 1\na = 2", "a = [1 2]", "a = [1,,2]", "a = civil", "a = True", "a = “hola”", "a = \"c:\\x\"", "a = 1 2", "a = 007",
        "a = \"uno\", \"dos\"", "= 1", "a = 1\na.b = 2", "a = ]", "a = 1.5", "a = 2020-01-01", "a = 99999999999999999999",
        "// comentario", "mi clave = 1", "a\u{a0}= 1",
    ]);
}

#[test]
fn keys_values_and_merging() {
    #[rustfmt::skip]
    all_are_spanish("la-mafia", MORE, &[], &[
        "extends = \"salem\"", "format = 2", "role = 3", "[role.medic]\ntags = []", "[role.Nuevo]\nside = \"civil\"",
        "[role.nuevo]\nname = \"Nuevo\"", "[role.nuevo]\nside = \"civil\"\nname.es = \"Nuevo\"", "[role.medico]\nzzz = 1",
        "[role.medico]\nside = \"zzz\"", "[role.medico]\nside = 3", "[role.medico]\ndealt = 3", "[role.medico]\nlike = \"medico\"",
        "[role.medico]\nabilities = [\"zzz\"]", "[role.medico]\nlike = \"civil\"\nthinks = \"civil\"",
        "[role.medico.action.protect]\nuses = -1", "[role.policia.action.check]\ntarget = \"zzz\"",
        "[role.policia.action.check]\ntarget = \"\"", "[role.policia.action.check]\ntarget = \"!medico|mafia\"",
        "[role.medico.action.protect]\nstep = \"zzz\"", "[role.medico.action.protect]\nwhen = \"zzz\"",
        "[role.medico.action.protect]\ninstant = true", "[role.medico.action.protect]\nblind = \"zzz\"",
        "[role.medico.action.protect]\nargs = [{ name = \"a\" }]", "[role.medico.action.protect]\ntalk = true",
        "[role.medico.action.pass]\nphase = \"day\"", "[event.quiet-night]\nes = \"{a\"", "[event.quiet-night]\nes = \"a}\"",
        "[event.quiet-night]\nes = \"{a:zzz}\"", "[event.quiet-night]\nes = \"{a}\"", "[option.reveal-roles]\ntype = \"zzz\"",
        "[option.nueva]\nname = \"N\"\ntype = \"int\"\nmin = 2\ndefault = 1", "[option.nueva]\nname = \"N\"",
        "[option.nueva]\nname = \"N\"\ntype = \"list\"\nof = \"role\"\ndefault = 1", "[property.name]\nname = \"N\"",
        "[mode.standard]\nplayers = [9, 4]", "[mode.otro]\nname = \"Otro\"", "[mode.otro]\nslots = \"zzz\"",
        "[mode.otro]\nname = \"Otro\"\nslots = \"civil*4\"", "[deal]\napart = [[\"civil\"]]", "[kind.role]\nname = \"R\"",
        "[sim-report.a]\nname = \"A\"", "[phase.day]\nseconds = \"reveal-roles\"", "[ability.zzz]\nname = \"Z\"\nphase = \"day\"",
    ]);
    all_are_spanish("", PACK, &[], &["extends = \"zzz\"", "extends = \"x\"", "extends = [\"la-mafia\", \"rpg\"]", ""]);
    for file in ["content/x/otros/a.toml", "content/x/a.toml.txt", "content/x/a.rhai", "rules/x/roles/zzz.rhai"] {
        all_are_spanish("la-mafia", file, &[], &[""]);
    }
}

#[test]
fn script_syntax_and_names() {
    let deep = format!("fn f() {{ {}1{} }}", "(".repeat(99), ")".repeat(99));
    #[rustfmt::skip]
    all_are_spanish("la-mafia", RULES, &[], &[
        "fn f() {", "fn f( {}", "fn () {}", "fn f {}", "fn f()", "fn f() { fn g() {} }", "fn f(a, a) {}", "fn f() {} fn f() {}",
        "fn f() { \"a }", "fn f() { 'hola' }", "fn f() { let = 1; }", "fn f() { 1 2 }", "fn f() { let a = 1\nlet b = 2; }",
        "fn f(a) { if a = 1 {} }", "fn f(a) { a === 1 }", "fn f(a) { a and a }", "fn f(a) { if a print(1); }", "fn f(a) { a. }",
        "fn f() { [1 2] }", "fn f() { #{ a 1 } }", "fn f() { #{ a: 1, a: 2 } }", "fn f() { break; }", "fn f() { 1a }",
        "fn f() { if \"a\" {} }", "fn f() { const A = 1; A = 2; }", "fn f() { zzz }", "fn f() { let new = 1; }", "print(1);", &deep,
        "fn f() {}", "fn step_zzz() {}", "fn on_death(a, b) {}", "fn step_dawn() { print(1); }", "fn group_kill() {}",
        "fn protect(me, target) {}", "fn order_zzz() {}", "fn order_night() { 1 }", "fn before_dawn() { zzz(); }",
        "fn before_dawn() { seat(1).kill(1); }", "fn before_dawn() { seat(1).zzz }", "fn before_dawn() { announce(\"zzz\"); }",
        "fn before_dawn() { announce(\"una frase\"); }", "fn before_dawn() { effects(\"zzz\"); }", "fn before_dawn() { acts(\"zzz\"); }",
        "fn before_dawn() { seat(1).ask(\"group_kill\", 1, 2); }", "fn before_dawn() { seat(1).pend(\"zzz\"); }",
    ]);
}

#[test]
fn errors_while_playing() {
    #[rustfmt::skip]
    let bodies = [
        "1 / (game.round - 1)", "[1][game.round + 5]", "if game.round { print(1); }", "game.round + seat(1)", "for a in game.round {}",
        "seats(\"nobody\").first.kill()", "seats(\"nobody\").first.role", "seats(\"living\")[0]", "loop {}", "before_dawn()",
        "let a = seat(1); a[\"alive\"] = 3", "let a = seat(1); a.shown_role = 3", "roll(\"a\", 5, 1)", "seat(99)", "sleep(1)",
        "parse_int(\"a\" + game.round)", "9223372036854775807 + game.round", "throw #{ en: \"it is the end\", es: \"se acabó\" }",
    ];
    let scripts = bodies.map(|body| format!("fn before_dawn() {{ {body}; }}"));
    all_are_spanish("la-mafia", RULES, &["--play", "1"], &scripts.each_ref().map(String::as_str));
    let leak = "[role.policia.action.check]\ntarget = \"living !mafia\"";
    all_are_spanish("la-mafia", MORE, &["--play", "3", "--aim", "role.policia"], &[leak]);
}

#[test]
fn the_audits_of_our_packs() {
    all_are_spanish("rpg", MORE, &[], &["[role.mage]\nweapon = \"potion\"", "[spell.zap]\nname = \"Z\"\ncost = 1"]);
    all_are_spanish("salem", MORE, &[], &["[role.baker]\nname = \"B\"\nside = \"town\""]);
}

#[test]
fn an_audit_may_have_one_language_or_both() {
    let audit =
        |message: &str| pack("la-mafia", RULES, &format!("fn audit_x() {{ fault(\"role\", \"civil\", {message}); }}"));
    let both = audit("#{ en: \"dull\", es: \"soso\" }");
    both.run(&["check", "x"]).exits(1).says("error: dull");
    both.run(&["check", "x", "--lang", "es"]).exits(1).says("error: soso");
    audit("#{ es: \"soso\" }").run(&["check", "x"]).says("error: soso");
    audit("\"dull\"").run(&["check", "x", "--lang", "es"]).says("error: dull");
    audit("#{ sp: \"soso\" }").run(&["check", "x"]).says("a message is a text");
}

#[test]
fn scenarios_and_other_commands_tell_a_packs_faults_in_spanish() {
    let folder = pack("la-mafia", MORE, "[role.medico]\nsied = 1");
    folder.write("tests/a.play", "game x\nexpect playing").write("tests/b.play", "game x\nexpect playing");
    for command in [&["test"][..], &["sim", "x"], &["show", "x", "medico"]] {
        let run = folder.run(&[command, &["--lang", "es"]].concat()).exits(1).says("no existe la clave `sied`");
        assert_eq!(english_in(&[run.out, run.err].concat()), [""; 0]);
    }
}

#[test]
fn a_script_that_catches_an_error_gets_the_same_text_in_any_language() {
    let line = "game la-mafia\nstart\neval let a = \"\"; try { roll(\"a\", 5, 1); } catch (e) { a = e; } a\n";
    Folder::new().pipe(&["play", "--lang", "es"], line).exits(0).says("cannot roll from 5 to 1");
}

#[test]
fn each_spanish_slip_gives_one_error_with_its_cause() {
    let role = |line: &str| format!("[role.nuevo]\nside = \"civil\"\n{line}");
    let action = |line: &str| format!("[role.policia.action.check]\n{line}");
    let cases = [
        (MORE, role("nombre = \"Nuevo\""), "`name`? Esta palabra se escribe en inglés"),
        (MORE, role("descripción = \"Nada.\""), "`about`?"),
        (MORE, role("name.español = \"Nuevo\""), "`es`?"),
        (MORE, role("dealt = verdadero"), "escribe `true`"),
        (MORE, role("dealt = \"falso\""), "Escribe `false`"),
        (MORE, "[role.nuevo]\nname = \"Nuevo\"\nbando = \"civil\"".into(), "`side`?"),
        (MORE, "[mode.corto]\npuestos = \"mafia\"".into(), "`slots`?"),
        (MORE, role("action.matar = { does = \"kill\", culpa = true }"), "`guilt`?"),
        (MORE, "[rol.nuevo]\nside = \"civil\"".into(), "`role`?"),
        (MORE, "[role.medico.accion.protect]\nuses = 1".into(), "`action`?"),
        (MORE, "[role.medico.acción.protect]\nuses = 1".into(), "`action`?"),
        (MORE, action("usos = 1"), "`uses`?"),
        (MORE, action("target = \"vivos\""), "`living`?"),
        (MORE, action("only-rounds = \"pares\""), "`even`?"),
        (MORE, "[role.niña]\nside = \"civil\"".into(), "no llevan ñ ni tildes. Escribe `nina`"),
        ("content/x/roles/niña.toml", "side = \"civil\"".into(), "no llevan ñ ni tildes. Escribe `nina`"),
        ("content/x/modos/corto.toml", "slots = \"mafia\"".into(), "`modes`?"),
        (PACK, "extiende = \"la-mafia\"".into(), "`extends`?"),
        (RULES, "fn soñar(me) {}".into(), "no llevan ñ ni tildes. Escribe `sonar`"),
        (RULES, "fn f() { let año = 1; }".into(), "Escribe `ano`"),
        (RULES, "fn f() { let último_día = 1; }".into(), "Escribe `ultimo_dia`"),
        (RULES, "fn f(a) { a.está }".into(), "Escribe `esta`"),
        (RULES, "fn f(a) { si a { 1 } }".into(), "`si` se escribe `if`"),
        (RULES, "fn f() { verdadero }".into(), "`verdadero` se escribe `true`"),
        (RULES, "fn f(y) { 1 y }".into(), "falta `;`"),
        (RULES, "fn before_dawn() { seat(1).matar(); }".into(), "`kill`?"),
    ];
    let wrong = cases.iter().filter_map(|(file, text, words)| {
        let run = pack("la-mafia", file, text).run(&["check", "x", "--json", "--lang", "es"]);
        let report: Value = serde_json::from_str(&run.out).unwrap();
        let first = report["packs"][0]["findings"][0]["message"].as_str().unwrap_or_default();
        (report["errors"] != 1 || !first.contains(words)).then(|| format!("{text:?}: {}", run.out))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_pack_supplies_the_hints_for_its_own_words() {
    for (file, text, meant) in [
        (MORE, "[hechizo.zap]\nname = 'Z'", "spell"),
        (MORE, "[objetos.zap]\nname = 'Z'", "item"),
        ("content/x/hechizos/zap.toml", "name = 'Z'", "spells"),
        ("content/x/encuentros/zap.toml", "name = 'Z'", "encounters"),
        (MORE, "[option.favorito]\nname = 'F'\ntype = 'Hechizo'", "spell"),
        (MORE, "[role.nuevo]\nname = 'N'\nagilidad = 3", "agility"),
        (MORE, "[kind.spell.field.cost]\naliases = 'gasto'\n[spell.zap]\nname = 'Z'\ngasto = 1", "cost"),
        (RULES, "fn audit_x() { content(\"hechizo\"); }", "spell"),
    ] {
        pack("rpg", file, text).run(&["check", "x"]).exits(1).says(&format!("Did you mean `{meant}`?"));
    }
}

#[test]
fn a_spare_function_with_a_spanish_name_is_still_only_a_warning() {
    let folder = pack("la-mafia", RULES, "fn matar(a) {}");
    folder.run(&["check", "x"]).exits(0).says("warning: nothing calls `matar`");
}
