//! The game's thread: takes requests, saves, and then tells each browser what has changed for it.

use super::limits::BACKLOG;
use crate::Invite;
use crate::hosted::{HostedRoom, Visitor};
use crate::message::{self, Command, Receipt, Request};
use crate::updates::Sent;
use pack::{Error, Result, msg};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use table::room::Token;
use tokio::sync::{mpsc, oneshot};

/// How often the clock is looked at.
const TICK: Duration = Duration::from_millis(100);
/// How often a lobby looks for edits to its packs, in milliseconds.
const GLANCE: u64 = 1_000;
/// Events that share one save. Each may leave a message or two for a browser, so this stays well within its backlog.
const BATCH: usize = BACKLOG / 4;

pub type ClientId = u64;

pub enum SocketEvent {
    Opened(ClientId, mpsc::Sender<String>),
    /// The connection reads no further until the sender is dropped.
    Request(ClientId, Request, oneshot::Sender<()>),
    Closed(ClientId),
}

struct Client {
    outbox: mpsc::Sender<String>,
    /// None until it has made a request.
    visitor: Option<Visitor>,
    sent: Sent,
}

/// A reply that waits for the save.
struct HeldReply {
    client: ClientId,
    id: u64,
    result: Result<Receipt>,
    _turn: oneshot::Sender<()>,
}

struct Hub {
    hosted: HostedRoom,
    invite: Invite,
    clients: BTreeMap<ClientId, Client>,
    /// Whether someone has come, gone or spoken since the last push.
    is_stirred: bool,
}

/// Runs the room until `stop` is set, or the network's thread is gone.
pub fn run(hosted: HostedRoom, invite: Invite, inbox: &Receiver<SocketEvent>, stop: &AtomicBool) {
    let mut hub = Hub { hosted, invite, clients: BTreeMap::new(), is_stirred: false };
    let (started, mut counted) = (Instant::now(), 0);
    while !stop.load(Relaxed) {
        let first = match inbox.recv_timeout(TICK) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let now = started.elapsed().as_millis() as u64;
        if now / GLANCE != counted / GLANCE && !hub.clients.is_empty() {
            hub.is_stirred |= hub.hosted.look_at_packs();
        }
        hub.tick(now - std::mem::replace(&mut counted, now));
        let replies =
            first.into_iter().chain(inbox.try_iter()).take(BATCH).filter_map(|event| hub.take(event)).collect();
        hub.publish(replies);
    }
}

impl Hub {
    fn tick(&mut self, passed: u64) {
        self.hosted.tutor.tend(&mut self.hosted.room);
        let estimated = self.hosted.fairness.tend();
        self.is_stirred |= estimated.is_some();
        for error in [self.hosted.room.tick(passed).err(), estimated.and_then(Result::err)].iter().flatten() {
            self.hosted.complain(error);
        }
    }

    /// The devices that have a browser connected.
    fn online(&self) -> Vec<Token> {
        self.clients.values().filter_map(|client| client.visitor.as_ref()?.device.clone()).collect()
    }

    fn take(&mut self, event: SocketEvent) -> Option<HeldReply> {
        self.is_stirred = true;
        let (client, request, _turn) = match event {
            SocketEvent::Request(client, request, turn) => (client, request, turn),
            SocketEvent::Opened(client, outbox) => {
                self.clients.insert(client, Client { outbox, visitor: None, sent: Sent::default() });
                return None;
            }
            SocketEvent::Closed(client) => {
                self.clients.remove(&client);
                return None;
            }
        };
        let (id, online) = (request.id, self.online());
        let Client { visitor, sent, .. } = self.clients.get_mut(&client)?;
        if matches!(request.command, Command::Hello { .. }) {
            // A phone that has slept needs the time again.
            sent.forget_screen();
        }
        let mut result = self.hosted.handle(visitor.get_or_insert_default(), request, &online);
        // A fault's own message may quote secrets.
        if let Some(error) = result.as_mut().err().filter(|error| error.kind().is_fault()) {
            self.hosted.complain(error);
            *error = Error::script(msg!(
                "the game's rules have a fault. The host's terminal says where.",
                "las reglas del juego tienen un fallo. La terminal del anfitrión dice dónde."
            ));
        }
        if let Some(error) = result.as_mut().err().filter(|_| self.hosted.room.lobby().is_ok()) {
            *error = Error::new(error.kind(), self.hosted.with_names(error.text()));
        }
        self.tick(0);
        Some(HeldReply { client, id, result, _turn })
    }

    /// Nothing is shown or acknowledged before it is on disk.
    fn publish(&mut self, mut replies: Vec<HeldReply>) {
        self.is_stirred |= self.hosted.room.has_changed;
        if self.hosted.room.has_changed
            && let Err(error) = self.hosted.save()
        {
            self.hosted.complain(&error);
            let unsaved = Error::script(msg!(
                "the game could not be saved, so nothing has changed. The host's terminal says why.",
                "no se pudo guardar la partida, así que nada ha cambiado. La terminal del anfitrión dice por qué."
            ));
            replies.iter_mut().for_each(|reply| reply.result = Err(unsaved.clone()));
        }
        if std::mem::take(&mut self.is_stirred) {
            let (online, Hub { hosted, invite, clients, .. }) = (self.online(), &mut *self);
            // Dropping a client whose backlog is full closes its connection.
            clients.retain(|_, Client { outbox, visitor, sent }| {
                let update = visitor.as_ref().map_or(Ok(None), |visitor| sent.update(hosted, invite, visitor, &online));
                let update = update.inspect_err(|error| hosted.complain(error)).unwrap_or_default();
                update.is_none_or(|update| outbox.try_send(update).is_ok())
            });
        }
        for HeldReply { client: id, id: request, result, .. } in &replies {
            let Some(client) = self.clients.get(id) else { continue };
            let lang = client.visitor.as_ref().map(|visitor| visitor.lang).unwrap_or_default();
            if client.outbox.try_send(message::reply(Some(*request), result, lang)).is_err() {
                self.clients.remove(id);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse_request;
    use pack::Lang;
    use table::play::{PackCache, Session};
    use table::room::Settings;
    use terminal::autosave::{Autosave, FrontEnd};

    #[test]
    fn a_browser_that_stops_reading_is_dropped_and_the_rest_go_on() {
        let (folder, library) = (tempfile::tempdir().unwrap(), system::testing::library());
        let mut settings = Settings::default();
        (settings.pack, settings.bots) = ("la-mafia".into(), "random".into());
        let (session, autosave) =
            (Session::new(PackCache::new(library), Lang::En), Autosave::new(folder.path(), FrontEnd::Host));
        let hosted = HostedRoom::open(&session, settings, Box::new(autosave)).unwrap();
        let mut hub =
            Hub { hosted, invite: Invite::to(String::new(), true), clients: BTreeMap::new(), is_stirred: false };
        let [_stuck, mut reading] = [0, 1].map(|client| {
            let (outbox, inbox) = mpsc::channel(BACKLOG);
            hub.take(SocketEvent::Opened(client, outbox));
            inbox
        });
        let mut ask = |client, command: &str| {
            let request = parse_request(format!(r#"{{"id":1,"do":{command}}}"#).as_bytes()).unwrap();
            let reply = hub.take(SocketEvent::Request(client, request, oneshot::channel().0));
            hub.publish(reply.into_iter().collect());
        };
        ask(0, r#"{"hello":{}}"#);
        for command in [r#"{"join":"Ana"}"#, r#"{"remove":"Ana"}"#].repeat(BACKLOG / 2) {
            ask(1, command);
            assert!(reading.try_recv().unwrap().contains("update") && reading.try_recv().unwrap().contains("done"));
        }
        assert_eq!(hub.clients.keys().collect::<Vec<_>>(), [&1]);
    }
}
