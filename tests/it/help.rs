//! The command line in Spanish. `src/cli/help/tests.rs` checks that nothing lacks a translation.

use crate::support::{Folder, Run};

fn run(line: &str) -> Run {
    Folder::new().run(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn help_follows_lang_wherever_it_stands() {
    for line in ["--lang es sim --help", "sim --help --lang es", "simular -h --lang=ES", "--lang es ayuda simular"] {
        run(line).exits(0).says("Uso: moonrule sim [OPCIONES] <PAQUETE>").says("[por defecto: 1000]").says("simular");
    }
    run("sim --help").exits(0).says("Usage: moonrule sim [OPTIONS] <PACK>").says("[default: 1000]");
    run("completions --help --lang es").exits(0).says("[valores posibles: bash, ");
}

#[cfg(target_os = "linux")]
#[test]
fn help_follows_the_locale_unless_lang_says_otherwise() {
    for (args, words) in [(&["--help"][..], "Opciones:"), (&["--help", "--lang", "en"], "Options:")] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_moonrule"));
        let output = command.args(args).env("LC_ALL", "es_MX.UTF-8").env_remove("LANGUAGE").output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains(words), "{args:?}");
    }
}

#[test]
fn no_page_of_spanish_help_has_claps_english() {
    let top = run("--help --lang es").exits(0).out;
    let rows = top.lines().skip_while(|line| !line.starts_with("Órdenes")).skip(1).take_while(|line| !line.is_empty());
    let names: Vec<&str> = rows.map(|row| row.split_whitespace().nth(1).unwrap()).collect();
    assert!(names.contains(&"añadir") && names.len() > 15, "{top}");
    for page in names.iter().map(|name| run(&format!("--lang es ayuda {name}")).exits(0).out).chain([top.clone()]) {
        let english = ["Usage", "Options", "OPTIONS", "Arguments", "COMMAND", "default", "ossible", "Print", " the "];
        assert_eq!(english.iter().find(|word| page.contains(**word)), None, "{page}");
    }
}

#[test]
fn usage_errors_are_in_spanish() {
    for (line, words) in [
        ("jugr", "no existe la orden `jugr`. ¿Quisiste decir `jugar`?"),
        ("repartir salem --player 3", "no existe la opción `--player`. ¿Quisiste decir `--players`?"),
        ("repartir salem otro", "sobra el argumento `otro`.\n\nUso: moonrule deal [OPCIONES] <PAQUETE>"),
        ("mostrar salem", "falta indicar `<ID>`."),
        ("repartir salem --mode", "falta el valor de `--mode <MODO>`."),
        ("repartir salem --players seis", "`seis` no vale para `--players <N>`: debe ser un número entero"),
        ("repartir salem --count 0", "debe ser al menos 1."),
        ("completar bsh", "Valores posibles: `bash`, "),
        ("jugar --resume --seed 1", "`--resume` no se puede usar con `--seed <N>`."),
        ("jugar --solo --solo", "`--solo` solo se puede indicar una vez."),
    ] {
        run(&format!("--lang es {line}")).exits(2).says(words);
    }
    run("deal salem --player 3").exits(2).says("unexpected argument '--player'");
}

#[test]
fn spanish_names_work_in_any_language() {
    assert_eq!(run("mostrar la-mafia medico").exits(0), run("show la-mafia medico"));
    run("completar fish --lang es").exits(0).says("-a \"imprimir\"");
    run("anadir --help").exits(0).says("Usage: moonrule add");
}

#[test]
fn a_new_pack_has_comments_in_spanish_and_works() {
    let folder = Folder::new();
    folder.run(&["nuevo", "mío", "--lang", "es"]).exits(0).says("Creado: content/mio/pack.toml").says("Para editores");
    assert!(folder.read("content/mio/pack.toml").contains("# Sus roles están en roles/, y sus reglas en rules/mio/."));
    assert!(folder.read("rules/mio/game.rhai").starts_with("// Los pasos de cada fase"));
    folder.run(&["comprobar", "mio"]).exits(0);
    folder.run(&["probar"]).exits(0).says("1 passed");
}

#[test]
fn the_help_of_bots_names_every_level() {
    for command in ["play", "party", "narrate"].into_iter().chain(cfg!(feature = "web").then_some("host")) {
        for lang in ["en", "es"] {
            Folder::new().run(&["--lang", lang, command, "--help"]).exits(0).says("weak").says("strong");
        }
    }
}

#[test]
fn the_script_api_is_json_when_that_is_asked_for() {
    let folder = Folder::new();
    assert_eq!(crate::sim::json(&folder.run(&["api", "--json"]).exits(0))["text"], folder.run(&["api"]).out);
}
