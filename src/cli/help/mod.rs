//! The command line in Spanish: its commands' other names, its help and its usage errors.

mod errors;
mod spanish;
#[cfg(test)]
mod tests;

use super::{Cli, Global, Status};
use clap::{Arg, Args, Command, CommandFactory, FromArgMatches};
use pack::{Lang, join};
use std::ffi::OsString;
use terminal::out;

/// Reads the program's arguments, or else shows help or a usage error and exits.
pub(super) fn parse() -> Cli {
    let args: Vec<OsString> = std::env::args_os().collect();
    let lang = asked_language(&args).unwrap_or_else(super::locale_language);
    let parsed = command(lang).try_get_matches_from(args).and_then(|matches| Cli::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| {
        let Some(reworded) = lang.pick(None, errors::in_spanish(&error)) else { error.exit() };
        out::error(&pack::Error::input(reworded), lang);
        std::process::exit(Status::Misused as i32)
    })
}

/// The last `--lang`, which has to be known before the rest of the line can be faulted.
fn asked_language(args: &[OsString]) -> Option<Lang> {
    let args: Vec<&str> =
        args.iter().map(|arg| arg.to_str().unwrap_or_default()).take_while(|arg| *arg != "--").collect();
    let value =
        |at: usize| if args[at] == "--lang" { args.get(at + 1).copied() } else { args[at].strip_prefix("--lang=") };
    let line = ["moonrule", "--lang", (0..args.len()).rev().find_map(value)?];
    let matches = Global::augment_args(Command::new("moonrule")).try_get_matches_from(line).ok()?;
    Global::from_arg_matches(&matches).ok()?.lang
}

/// The commands, which answer to their Spanish names in any language.
fn command(lang: Lang) -> Command {
    let mut command = Cli::command();
    // Building adds `help` and `--help`, and copies the global flags into each command.
    command.build();
    let command = command.mut_subcommands(|it| {
        let names = spanish::command(it.get_name()).map(|spanish| spanish.names).unwrap_or_default();
        it.aliases(names)
    });
    if lang.pick(false, true) { translate(command.before_help(spanish::ABOUT)) } else { command }
}

/// The same for a shell to complete, which in Spanish offers the Spanish names too.
pub(super) fn completable(lang: Lang) -> Command {
    command(lang).mut_subcommands(|it| match lang.pick(None, spanish::command(it.get_name())) {
        Some(spanish) => it.alias(None).visible_aliases(spanish.names).about(spanish.about),
        None => it,
    })
}

fn translate(parent: Command) -> Command {
    let width = spanish::COMMANDS.iter().map(|it| it.name().chars().count()).max().unwrap_or(0);
    let parent = parent.mut_subcommands(|command| {
        let Some(spanish) = spanish::command(command.get_name()) else { return command };
        let (name, about) = (spanish.name(), spanish.about);
        let heading = format!("{about}\n\nTambién se llama `moonrule {name}`.");
        // `about` is what the list of commands shows, so the Spanish names make a column there.
        translate(command.about(format!("{name:width$}  {about}")).before_help(heading))
    });
    lay_out(parent)
}

/// Replaces every word of clap's own in a command's help.
fn lay_out(command: Command) -> Command {
    let mut command = command.mut_args(translate_arg).subcommand_value_name("ORDEN");
    let usage = command.render_usage().to_string();
    let usage = usage.trim_start_matches("Usage: ").replace("[OPTIONS]", "[OPCIONES]");
    let has =
        |is_positional| command.get_arguments().any(|it| !it.is_hide_set() && it.is_positional() == is_positional);
    let sections = [
        (command.has_subcommands(), "Órdenes (valen los dos nombres)", "{subcommands}"),
        (has(true), "Argumentos", "{positionals}"),
        (has(false), "Opciones", "{options}"),
    ];
    let style = command.get_styles().get_header();
    let mut template = format!("{{before-help}}{style}Uso:{style:#} {{usage}}");
    for (_, heading, list) in sections.into_iter().filter(|(is_shown, ..)| *is_shown) {
        template += &format!("\n\n{style}{heading}:{style:#}\n{list}");
    }
    command.override_usage(usage).help_template(template)
}

fn translate_arg(arg: Arg) -> Arg {
    let english = arg.get_help().map(ToString::to_string).unwrap_or_default();
    let mut help = spanish::help(&english).unwrap_or(&english).to_owned();
    if !arg.get_action().takes_values() {
        return arg.help(help).long_help(None);
    }
    if let defaults @ [_, ..] = arg.get_default_values() {
        help += &format!(" [por defecto: {}]", join(defaults.iter().map(|it| it.display())));
    }
    if let values @ [_, ..] = &arg.get_possible_values()[..] {
        help += &format!(" [valores posibles: {}]", join(values.iter().map(|it| it.get_name())));
    }
    let arg = match arg.get_value_names().and_then(|names| spanish::placeholder(names.first()?)) {
        Some(placeholder) => arg.value_name(placeholder),
        None => arg,
    };
    arg.help(help).long_help(None).hide_default_value(true).hide_possible_values(true)
}
