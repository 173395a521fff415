//! The `moonrule` command line.

mod api;
mod balance;
mod check;
mod deal;
mod help;
#[cfg(feature = "web")]
mod host;
mod list;
mod play;
mod print;
mod replay;
mod runs;
mod scaffold;
mod setup;
mod show;
mod sim;
mod test;
mod worth;

use clap::{Args, Parser, Subcommand};
use pack::{Error, Lang, Result, limits, msg};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{path::PathBuf, process::ExitCode, thread};
use table::play::PackCache;
use terminal::{Context, launcher, out, seating::Way};

/// An interpreted rules engine for turn-based games.
#[derive(Parser)]
#[command(name = "moonrule", version)]
struct Cli {
    #[command(flatten)]
    global: Global,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args)]
struct Global {
    /// The folder whose content/ and rules/ hold packs
    #[arg(long, global = true, value_name = "DIR", default_value = ".", display_order = 900)]
    dir: PathBuf,
    /// The language [default: the locale's]
    #[arg(long, global = true, value_parser = str::parse::<Lang>, display_order = 900)]
    lang: Option<Lang>,
    /// Print the result as JSON
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play at the REPL, or alone through menus
    Play(play::PlayOptions),
    /// Play with friends, passing one device around
    Party(play::TableFlags),
    /// Run a real table as its narrator
    Narrate(play::NarrateOptions),
    /// Play with people, each from their own browser
    #[cfg(feature = "web")]
    Host(host::Options),
    /// List the autosaved games, and the command that resumes each
    Saves,

    /// Run scenario files, or all those under a folder
    Test(test::Options),
    /// Find faults in packs, by reading them and with --play by playing them
    Check(check::Options),
    /// Start a pack, alone or as changes to another
    New(scaffold::NewOptions),
    /// Add a role by answering questions, or a copy of a role, mode, item or spell
    Add(scaffold::AddOptions),
    /// Copy a built-in file out, to edit it
    Export(scaffold::ExportOptions),

    /// Let bots play many games, and report who wins
    Sim(sim::Options),
    /// Measure what a role adds to its side's wins, by its name and by its power
    Worth(worth::Options),
    /// Search for the role lists, or the value of a setting, nearest a target win rate
    Balance(balance::Options),

    /// List the packs, or what one of them has
    List(list::Options),
    /// Show a role, a mode, an item or another entry of a pack
    Show(show::Options),
    /// Deal a role list, and compare the sides' shares with the recommended ones
    Deal(deal::Options),
    /// Write a page to print: role cards, the narrator's sheet and a rules handout
    Print(print::Options),
    /// Replay a saved game, or see where other rules would change it
    Replay(replay::Options),

    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the script API's reference, or the schema of a pack's TOML
    Api(api::Options),
}

/// The program's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine = 0,
    /// A check, an expectation or a rule script failed.
    Failed = 1,
    /// The call or an input was wrong.
    Misused = 2,
}

impl Status {
    fn of(has_passed: bool) -> Status {
        if has_passed { Status::Fine } else { Status::Failed }
    }
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Status {
        if error.kind().is_fault() { Status::Failed } else { Status::Misused }
    }
}

pub fn main() -> ExitCode {
    let cli = help::parse();
    let work = thread::Builder::new().stack_size(limits::STACK_BYTES).spawn(|| run(cli));
    match work.map(thread::JoinHandle::join) {
        Ok(Ok(status)) => ExitCode::from(status as u8),
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(cause) => {
            out::note(&format!("error: cannot start: {cause}"));
            ExitCode::from(Status::Misused as u8)
        }
    }
}

/// Gives a flag that Ctrl-C sets. A second Ctrl-C exits.
fn stop_on_ctrl_c() -> &'static AtomicBool {
    static STOP: AtomicBool = AtomicBool::new(false);
    // Without the handler Ctrl-C still ends the program, only at once.
    let _ = ctrlc::set_handler(|| {
        if STOP.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
    &STOP
}

fn locale_language() -> Lang {
    if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("es")) { Lang::Es } else { Lang::En }
}

fn run(Cli { global, command }: Cli) -> Status {
    let lang = global.lang.unwrap_or_else(locale_language);
    let context = Context {
        packs: PackCache::new(moonrule::built_in::library().with_dir(&global.dir)),
        dir: global.dir,
        lang,
        json: global.json,
    };
    dispatch(&context, command).unwrap_or_else(|error| {
        out::error(&error, lang);
        Status::from(&error)
    })
}

fn dispatch(context: &Context, command: Option<Command>) -> Result<Status> {
    // A mistyped folder would leave the built-in rules running in place of the user's.
    if !context.dir.is_dir() && !matches!(command, Some(Command::New(_))) {
        let dir = context.dir.display();
        return Err(Error::input(msg!("--dir: there is no folder {dir}.", "--dir: no existe la carpeta {dir}.")));
    }
    match command {
        None if !terminal::is_interactive() => play::play(context, &Default::default()),
        None => {
            let Some(words) = launcher::ask(context, cfg!(feature = "web"))? else { return Ok(Status::Fine) };
            let cli = Cli::try_parse_from(["moonrule".to_owned()].into_iter().chain(words));
            dispatch(context, cli.map_err(|error| Error::input(error.to_string()))?.command)
        }
        Some(Command::Play(options)) => play::play(context, &options),
        Some(Command::Party(options)) => play::at_table(context, &options, Way::Party),
        Some(Command::Narrate(options)) => play::narrate(context, &options),
        #[cfg(feature = "web")]
        Some(Command::Host(options)) => host::run(context, &options),
        Some(Command::Saves) => {
            context.show(&terminal::saves::list(context));
            Ok(Status::Fine)
        }

        Some(Command::Test(options)) => test::run(context, &options),
        Some(Command::Check(options)) => check::run(context, options),
        Some(Command::New(options)) => scaffold::new(context, &options),
        Some(Command::Add(options)) => scaffold::add(context, &options),
        Some(Command::Export(options)) => scaffold::export(context, &options),

        Some(Command::Sim(options)) => sim::run(context, options),
        Some(Command::Worth(options)) => worth::run(context, options),
        Some(Command::Balance(options)) => balance::run(context, options),

        Some(Command::List(options)) => list::run(context, &options),
        Some(Command::Show(options)) => show::run(context, &options),
        Some(Command::Deal(options)) => deal::run(context, &options),
        Some(Command::Print(options)) => print::run(context, options),
        Some(Command::Replay(options)) => replay::run(context, &options),

        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut help::completable(context.lang), "moonrule", &mut script);
            out::raw(&String::from_utf8_lossy(&script));
            Ok(Status::Fine)
        }
        Some(Command::Api(options)) => api::run(context, &options),
    }
}
