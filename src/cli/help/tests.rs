use super::*;
use std::collections::BTreeSet;

fn english_commands() -> Vec<Command> {
    let program = command(Lang::En);
    program.get_subcommands().cloned().chain([program.clone()]).collect()
}

#[test]
fn every_command_and_flag_has_spanish() {
    let (mut missing, mut unused) = (BTreeSet::new(), BTreeSet::from_iter(spanish::HELP.iter().map(|(en, _)| *en)));
    for command in english_commands() {
        let name = command.get_name();
        if name != "moonrule" && spanish::command(name).is_none() {
            missing.insert(format!("the command {name}"));
        }
        for arg in command.get_arguments().filter(|arg| !arg.is_hide_set()) {
            let help = arg.get_help().unwrap_or_else(|| panic!("{name} {arg} has no help")).to_string();
            unused.remove(help.as_str());
            if spanish::help(&help).is_none() {
                missing.insert(format!("{help:?}"));
            }
            let placeholders = arg.get_value_names().filter(|_| arg.get_action().takes_values()).unwrap_or_default();
            let untranslated = placeholders.iter().filter(|it| spanish::placeholder(it).is_none());
            missing.extend(untranslated.map(|it| format!("the placeholder {it}")));
        }
    }
    assert!(missing.is_empty(), "src/cli/help/spanish.rs lacks:\n{}", Vec::from_iter(missing).join("\n"));
    assert!(unused.is_empty() || !cfg!(feature = "web"), "no flag says this any more: {unused:#?}");
}

#[test]
fn no_two_commands_share_a_name() {
    let commands = english_commands();
    let names: Vec<&str> = commands.iter().flat_map(|it| it.get_all_aliases().chain([it.get_name()])).collect();
    assert_eq!(BTreeSet::from_iter(&names).len(), names.len(), "{names:?}");
}
