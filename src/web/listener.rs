//! Accepts connections up to the limits, and drops those that fall silent.

use super::limits::{CONNECTIONS, CONNECTIONS_PER_ADDRESS, SILENCE};
use axum::serve::Listener;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Weak};
use std::task::{Context, Poll};
use std::{io, pin::Pin};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, Sleep, sleep};

pub struct Gate {
    listener: TcpListener,
    /// The address of each connection, for as long as it lives.
    open: Vec<Weak<IpAddr>>,
}

pub struct Connection {
    stream: TcpStream,
    silence: Pin<Box<Sleep>>,
    _peer: Arc<IpAddr>,
}

impl Gate {
    pub fn new(listener: std::net::TcpListener) -> io::Result<Gate> {
        listener.set_nonblocking(true)?;
        Ok(Gate { listener: TcpListener::from_std(listener)?, open: Vec::new() })
    }
}

impl Listener for Gate {
    type Io = Connection;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Connection, SocketAddr) {
        loop {
            let (stream, address) = Listener::accept(&mut self.listener).await;
            self.open.retain(|peer| peer.strong_count() > 0);
            let same = self.open.iter().filter_map(Weak::upgrade).filter(|peer| **peer == address.ip()).count();
            if self.open.len() < CONNECTIONS && same < CONNECTIONS_PER_ADDRESS {
                // Without this a small message may wait for the one before it to be acknowledged.
                let _ = stream.set_nodelay(true);
                let peer = Arc::new(address.ip());
                self.open.push(Arc::downgrade(&peer));
                return (Connection { stream, silence: Box::pin(sleep(SILENCE)), _peer: peer }, address);
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }
}

impl Connection {
    /// Passes on a result, or a timeout if there is none and the peer has long been silent.
    fn unless_silent<T>(&mut self, context: &mut Context, result: Poll<io::Result<T>>) -> Poll<io::Result<T>> {
        match result {
            Poll::Pending => self.silence.as_mut().poll(context).map(|()| Err(io::ErrorKind::TimedOut.into())),
            ready => ready,
        }
    }
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.stream).poll_read(context, buffer);
        if read.is_ready() {
            self.silence.as_mut().reset(Instant::now() + SILENCE);
        }
        self.unless_silent(context, read)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.unless_silent(context, written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
