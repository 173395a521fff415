//! A link between a browser and the server, on loopback, that can be slowed, silenced and cut.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// Each direction takes this many milliseconds.
    Slow(u64),
    /// What the browser sends arrives, and nothing comes back.
    Deaf,
    /// Nothing arrives, and neither end is told.
    Silent,
    /// Connections are closed, and new ones too.
    Cut,
}

pub const GOOD: Link = Link::Slow(0);

pub struct Relay {
    pub url: String,
    shared: Arc<Mutex<(Link, Vec<TcpStream>)>>,
}

impl Relay {
    pub fn to(server: &str) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        let (shared, server) = (Arc::new(Mutex::new((GOOD, Vec::new()))), server.to_owned());
        let relay = Relay { url, shared: shared.clone() };
        thread::spawn(move || {
            for browser in listener.incoming().flatten().filter(|_| shared.lock().unwrap().0 != Link::Cut) {
                let Ok(server) = TcpStream::connect(&server) else { continue };
                let copy = |stream: &TcpStream| stream.try_clone().unwrap();
                shared.lock().unwrap().1.extend([copy(&browser), copy(&server)]);
                for (from, to, is_reply) in [(copy(&browser), copy(&server), false), (server, browser, true)] {
                    let shared = shared.clone();
                    thread::spawn(move || carry(from, to, is_reply, || shared.lock().unwrap().0));
                }
            }
        });
        relay
    }

    /// Connections that may have lost bytes are closed, as they would be by then.
    pub fn set(&self, link: Link) {
        let (old, streams) = &mut *self.shared.lock().unwrap();
        if link == Link::Cut || matches!(*old, Link::Deaf | Link::Silent) {
            streams.drain(..).for_each(|stream| _ = stream.shutdown(Shutdown::Both));
        }
        *old = link;
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, is_reply: bool, link: impl Fn() -> Link) {
    let (sender, queue) = mpsc::channel::<(Instant, Vec<u8>)>();
    thread::spawn(move || {
        let _ = to.set_nodelay(true);
        for (due, bytes) in queue {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            let _ = to.write_all(&bytes);
        }
        to.shutdown(Shutdown::Both)
    });
    let mut buffer = [0; 1 << 14];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        let delay = match link() {
            Link::Slow(millis) => millis,
            Link::Deaf if !is_reply => 0,
            _ => continue,
        };
        let _ = sender.send((Instant::now() + Duration::from_millis(delay), buffer[..length].to_vec()));
    }
}
