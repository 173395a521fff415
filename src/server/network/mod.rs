//! The server. One thread owns the room and decides what each browser is told ([`hub`]). Another moves the bytes
//! ([`routes`]). They share only channels, so no socket can hold the game up.

mod address;
mod disk;
mod hub;
mod limits;
mod listener;
mod routes;
mod socket;

pub use address::bind;
pub use routes::Page;

use crate::{HostedRoom, Invite};
use pack::{Error, Result, msg};
use std::sync::{atomic::AtomicBool, atomic::Ordering::Relaxed, mpsc};
use std::{net::TcpListener, thread};

/// Serves a room until `stop` is set. `names` are the host names that it answers to, besides addresses.
pub fn serve(
    hosted: HostedRoom,
    listener: TcpListener,
    invite: Invite,
    names: Vec<String>,
    page: Page,
    stop: &AtomicBool,
) -> Result<()> {
    let failed = |cause| Error::input(msg!("the server stopped: {cause}", "el servidor se detuvo: {cause}"));
    let (events, inbox) = mpsc::channel();
    let network = thread::Builder::new().spawn(move || routes::run(listener, events, names, page)).map_err(failed)?;
    hub::run(hosted, invite, &inbox, stop);
    if stop.load(Relaxed) {
        return Ok(());
    }
    network.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(failed)
}
