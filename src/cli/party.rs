//! `moonrule party`.

use super::seating::{self, TableFlags, Way};
use super::{Context, Status};
use pack::Result;
use terminal::{menus::Console, party};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    table: TableFlags,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    if !Console::new(context.lang).is_terminal() {
        let mut new_game = options.table.pack.iter().filter(|_| !options.table.resume);
        new_game.try_for_each(|pack| options.table.setup.session(context, pack, None).map(drop))?;
        return Err(party::needs_terminal());
    }
    seating::run(context, &options.table, Way::Party, party::play)
}
