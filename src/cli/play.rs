//! `moonrule play`, `party` and `narrate`.

use super::{Context, Status, setup::SetupFlags};
use pack::{Error, Result, msg};
use terminal::repl::Repl;
use terminal::seating::{self, Way};

#[derive(Default, clap::Args)]
pub struct PlayOptions {
    /// The game to set up. With --resume, a saved game's number or its pack
    pack: Option<String>,
    #[command(flatten)]
    setup: SetupFlags,
    /// How bots play: sensible, weak, strong, blind or random. At the REPL, they get every seat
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

#[derive(clap::Args)]
pub struct TableFlags {
    /// The game [default: ask]. With --resume, a saved game's number or its pack
    pack: Option<String>,
    #[command(flatten)]
    setup: SetupFlags,
    /// How bots play the seats that have no name: sensible, weak, strong, blind or random
    #[arg(long, value_name = "POLICY")]
    bots: Option<String>,
    /// Go on with the latest unfinished game, or with one that `moonrule saves` lists
    #[arg(long, conflicts_with_all = ["mode", "players", "names", "roles", "seed", "set"])]
    resume: bool,
}

#[derive(clap::Args)]
pub struct NarrateOptions {
    #[command(flatten)]
    table: TableFlags,
    /// The roles were dealt as real cards: ask who holds which
    #[arg(long, conflicts_with = "resume")]
    cards: bool,
    /// With --cards, call every role of the game, whether anyone holds it or not
    #[arg(long)]
    bluff: bool,
}

pub fn play(context: &Context, options: &PlayOptions) -> Result<Status> {
    let PlayOptions { pack, setup, bots, resume, .. } = options;
    if options.solo {
        let flags = TableFlags { pack: pack.clone(), setup: setup.clone(), bots: bots.clone(), resume: *resume };
        return at_table(context, &flags, Way::Solo { role: options.role.clone() });
    }
    let repl = match pack {
        _ if *resume => Repl::resume(context, pack.as_deref())?,
        Some(pack) => Repl::set_up(context, &setup.settings(pack)?)?,
        None if bots.is_some() || *setup != SetupFlags::default() => {
            let packs = pack::join(context.packs.library.ids());
            return Err(Error::input(msg!(
                "these flags need a game: `moonrule play PACK`. There are: {packs}.",
                "estas opciones necesitan un juego: `moonrule jugar PAQUETE`. Hay: {packs}."
            )));
        }
        None => Repl::new(context),
    };
    // Later errors mostly follow from the first, so it sets the exit status.
    let first_error = repl.run(bots.as_deref(), options.first.as_deref(), context.json)?;
    Ok(first_error.as_ref().map_or(Status::Fine, Status::from))
}

pub fn narrate(context: &Context, NarrateOptions { table, cards, bluff }: &NarrateOptions) -> Result<Status> {
    at_table(context, table, Way::Narrate { cards: *cards, bluffs: *bluff })
}

pub fn at_table(context: &Context, TableFlags { pack, setup, bots, resume }: &TableFlags, way: Way) -> Result<Status> {
    let mut settings = setup.settings(pack.as_deref().unwrap_or_default())?;
    settings.bots = bots.clone().unwrap_or_default();
    seating::play(context, settings, *resume, way).map(Status::of)
}
