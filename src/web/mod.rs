//! `moonrule host`: a room that people join from their browsers.
//!
//! One thread owns the room ([`hosted`]) and decides what each browser is told ([`hub`], [`updates`]). Another moves the bytes
//! ([`server`]). They share only channels, so no socket can hold the game up.

mod address;
mod ending;
mod fairness;
mod guide;
mod hosted;
mod hub;
mod limits;
mod listener;
mod lobby;
mod message;
mod screen;
mod server;
mod socket;
mod updates;

pub use address::{Invite, bind};
pub use hosted::HostedRoom;
pub use message::parse_request;

use crate::base::{Error, Result, msg};
use std::{net::TcpListener, sync::mpsc, thread};

/// Serves a room until the process ends. `names` are the host names that it answers to, besides addresses.
pub fn serve(hosted: HostedRoom, listener: TcpListener, invite: Invite, names: Vec<String>) -> Result<()> {
    let failed = |cause| Error::input(msg!("the server stopped: {cause}", "el servidor se detuvo: {cause}"));
    let (events, inbox) = mpsc::channel();
    let network = thread::Builder::new().spawn(move || server::run(listener, events, names)).map_err(failed)?;
    hub::run(hosted, invite, &inbox);
    network.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(failed)
}
