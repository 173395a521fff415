//! A room that people play in from their browsers: over the network with `moonrule host`, or alone in the studio.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]
// Without the network, some of what a room can do has no caller.
#![cfg_attr(not(feature = "network"), allow(dead_code))]

mod ahead;
mod ending;
mod fairness;
mod guide;
mod hosted;
mod invite;
mod lobby;
mod lone;
mod message;
#[cfg(feature = "network")]
mod network;
mod screen;
mod tutor;
mod updates;

pub use hosted::HostedRoom;
pub use invite::Invite;
pub use lobby::option_screen;
pub use lone::LoneSeat;
pub use message::parse_request;
#[cfg(feature = "network")]
pub use network::{Page, bind, serve};
