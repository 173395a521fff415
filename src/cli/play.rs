//! `moonrule play`.

use super::setup::SetupFlags;
use super::{Context, Status};
use crate::base::{Result, files};
use crate::term::out;
use std::io::Read;

#[derive(Default, clap::Args)]
pub struct Options {
    /// The game to set up
    pack: Option<String>,
    #[command(flatten)]
    setup: SetupFlags,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let mut session = options
        .pack
        .as_ref()
        .map_or_else(|| Ok(context.session()), |pack| options.setup.session(context, pack, None))?;
    let (mut bytes, mut status) = (Vec::new(), Status::Fine);
    let _ = std::io::stdin().read_to_end(&mut bytes);
    for (at, line) in files::decode(&bytes)?.lines().enumerate() {
        match session.execute(line) {
            Ok(reply) if reply.quit => break,
            Ok(reply) => out::reply(&reply),
            Err(error) => {
                status = status.max(Status::from(&error));
                out::error(&error.at(format!("line {}", at + 1)), context.lang);
            }
        }
    }
    Ok(status)
}
