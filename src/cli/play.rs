//! `moonrule play`.

use super::seating::{self, TableFlags, Way};
use super::setup::{SetupFlags, random_seed};
use super::{Context, Status};
use pack::{Error, Result, msg};
use std::io::{self, IsTerminal};
use terminal::autosave::{Autosave, FrontEnd};
use terminal::repl::Repl;
use terminal::{out, solo};

#[derive(Default, clap::Args)]
pub struct Options {
    /// The game to set up. With --resume, a saved game's number or its pack
    pack: Option<String>,
    #[command(flatten)]
    setup: SetupFlags,
    /// How bots play: sensible, blind or random. At the REPL, they get every seat
    #[arg(long, value_name = "POLICY")]
    bots: Option<String>,
    /// Go on with the latest unfinished game, or with one that `moonrule saves` lists
    #[arg(long, conflicts_with_all = ["mode", "players", "names", "roles", "seed", "set"])]
    resume: bool,
    /// Play alone through menus, with bots in the other seats
    #[arg(long)]
    solo: bool,
    /// Your role, with --solo [default: a dealt one]
    #[arg(long, requires = "solo", conflicts_with = "resume")]
    role: Option<String>,
    /// A command that was typed at the launcher
    #[arg(long, hide = true, value_name = "LINE")]
    first: Option<String>,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    if options.solo {
        let (pack, setup, bots) = (options.pack.clone(), options.setup.clone(), options.bots.clone());
        let flags = TableFlags { pack, setup, bots, resume: options.resume };
        return seating::run(context, &flags, Way::Solo { role: options.role.clone() }, solo::play);
    }
    let is_terminal = io::stdin().is_terminal();
    let mut repl = open_repl(context, options, is_terminal.then_some(random_seed))?;
    if let Some(line) = &options.first {
        match repl.session.execute(line) {
            Err(error) => out::error(&error, context.lang),
            // The REPL's welcome describes a game that has been picked.
            Ok(_) if repl.session.stage().rules().is_ok() => {}
            Ok(reply) => out::reply(&reply),
        }
    }
    // Later errors mostly follow from the first, so it sets the exit status.
    let mut first = None;
    if is_terminal {
        repl.converse()?;
    } else {
        repl.read_piped(io::stdin(), context.json, |error| _ = first.get_or_insert(Status::from(error)))?;
    }
    Ok(first.unwrap_or(Status::Fine))
}

fn open_repl(context: &Context, options: &Options, pick_seed: Option<fn() -> u64>) -> Result<Repl> {
    let mut repl = Repl::new(context.session(), &context.dir);
    match &options.pack {
        pack if options.resume => {
            let mut autosave = Autosave::new(&context.dir, FrontEnd::Repl);
            repl = Repl::resumed(context.resume(&mut autosave, pack.as_deref())?, &context.dir, autosave);
        }
        Some(pack) => {
            repl.session = options.setup.session(context, pack, pick_seed)?;
            repl.starts_itself = options.setup.has_seats() || !options.setup.roles.is_empty();
        }
        None if options.bots.is_some() || options.setup != SetupFlags::default() => {
            let packs = pack::join(context.packs.library.ids());
            return Err(Error::input(msg!(
                "these flags need a game: `moonrule play PACK`. There are: {packs}.",
                "estas opciones necesitan un juego: `moonrule jugar PAQUETE`. Hay: {packs}."
            )));
        }
        None => {}
    }
    repl.session.pick_seed = pick_seed;
    if let Some(bots) = &options.bots {
        repl.session.execute(&format!("bot all {bots}"))?;
    }
    Ok(repl)
}
