//! Accepts connections up to the limits, and drops those that fall silent.

use super::limits::{CONNECTIONS, CONNECTIONS_PER_ADDRESS, SILENCE};
use axum::serve::Listener;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Weak};
use std::{io, pin::Pin};
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutStream;
use tokio_util::io::InspectReader;

pub struct Gate {
    listener: TcpListener,
    /// The address of each connection, for as long as it lives.
    open: Vec<Weak<IpAddr>>,
}

impl Gate {
    pub fn new(listener: std::net::TcpListener) -> io::Result<Gate> {
        listener.set_nonblocking(true)?;
        Ok(Gate { listener: TcpListener::from_std(listener)?, open: Vec::new() })
    }
}

impl Listener for Gate {
    type Io = InspectReader<Pin<Box<TimeoutStream<TcpStream>>>, Box<dyn FnMut(&[u8]) + Send>>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        loop {
            let (stream, address) = Listener::accept(&mut self.listener).await;
            self.open.retain(|peer| peer.strong_count() > 0);
            let same = self.open.iter().filter_map(Weak::upgrade).filter(|peer| **peer == address.ip()).count();
            if self.open.len() < CONNECTIONS && same < CONNECTIONS_PER_ADDRESS {
                // Without this a small message may wait for the one before it to be acknowledged.
                let _ = stream.set_nodelay(true);
                let (peer, mut stream) = (Arc::new(address.ip()), TimeoutStream::new(stream));
                self.open.push(Arc::downgrade(&peer));
                stream.set_read_timeout(Some(SILENCE));
                stream.set_write_timeout(Some(SILENCE));
                // The closure only keeps `peer` alive for as long as the connection.
                return (InspectReader::new(Box::pin(stream), Box::new(move |_| _ = Arc::as_ptr(&peer))), address);
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }
}
