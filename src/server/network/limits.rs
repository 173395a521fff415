//! What the server takes from the network. `docs/hosting.md` lists these for users.

use std::time::Duration;

/// Messages that a connection may send at once.
pub const BURST: f64 = 40.0;
/// Messages that it may send each second after that.
pub const MESSAGES_PER_SECOND: f64 = 10.0;
/// Connections in all.
pub const CONNECTIONS: usize = 512;
/// Connections from one address.
pub const CONNECTIONS_PER_ADDRESS: usize = 128;
/// Messages that wait for a browser before it is cut off. It catches up when it reconnects.
pub const BACKLOG: usize = 128;
/// How long a connection may go without sending, or without taking what it is sent.
pub const SILENCE: Duration = Duration::from_secs(45);
/// How often each browser is asked for a sign of life.
pub const HEARTBEAT: Duration = Duration::from_secs(15);
