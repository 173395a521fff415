//! The game's thread: takes requests, saves, and then tells each browser what has changed for it.

use super::address::Invite;
use super::hosted::{HostedRoom, Visitor};
use super::limits::BACKLOG;
use super::message::{self, Command, Receipt, Request, to_json};
use crate::base::{Error, Lang, Result, msg};
use crate::game::Told;
use crate::room::{StoryCursor, Token};
use crate::script::Rules;
use crate::world::Eye;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{collections::BTreeMap, fmt::Write, rc::Rc};
use tokio::sync::{mpsc, oneshot};

/// How often the clock is looked at.
const TICK: Duration = Duration::from_millis(100);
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

/// What a browser already has.
#[derive(Default)]
struct Sent {
    guide: Option<(Rc<Rules>, Lang, bool)>,
    screen: String,
    story: Vec<Told>,
    /// The game, eye and language of that story, and how far it goes.
    telling: Option<(Token, Eye, Lang)>,
    cursor: StoryCursor,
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

/// Runs the room until the network's thread is gone.
pub fn run(hosted: HostedRoom, invite: Invite, inbox: &Receiver<SocketEvent>) {
    let mut hub = Hub { hosted, invite, clients: BTreeMap::new(), is_stirred: false };
    let (started, mut counted) = (Instant::now(), 0);
    loop {
        let first = match inbox.recv_timeout(TICK) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let now = started.elapsed().as_millis() as u64;
        hub.tick(now - std::mem::replace(&mut counted, now));
        let replies =
            first.into_iter().chain(inbox.try_iter()).take(BATCH).filter_map(|event| hub.take(event)).collect();
        hub.publish(replies);
    }
}

impl Hub {
    fn tick(&mut self, passed: u64) {
        if let Err(error) = self.hosted.room.tick(passed) {
            self.hosted.complain(&error);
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
            sent.screen.clear();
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

impl Sent {
    /// The message that brings a browser up to date. None if nothing that it sees has changed: a push is news too.
    fn update(
        &mut self,
        hosted: &HostedRoom,
        invite: &Invite,
        visitor: &Visitor,
        online: &[Token],
    ) -> Result<Option<String>> {
        let screen = to_json(&hosted.screen(visitor, online)?);
        let (rules, mut parts) = (hosted.room.session().stage().rules()?, String::new());
        let has_guide = self.guide.as_ref().is_some_and(|(sent, lang, is_organiser)| {
            Rc::ptr_eq(sent, rules) && (*lang, *is_organiser) == (visitor.lang, visitor.is_organiser)
        });
        if !has_guide {
            let _ = write!(parts, r#","guide":{}"#, to_json(&hosted.guide(visitor, invite)?));
            self.guide = Some((rules.clone(), visitor.lang, visitor.is_organiser));
        }
        if let Some(keep) = self.retell(hosted, visitor)? {
            let _ = write!(parts, r#","story":{{"keep":{keep},"add":{}}}"#, to_json(&&self.story[keep..]));
        }
        if screen != self.screen {
            let _ = write!(parts, r#","screen":{screen}"#);
            self.screen = screen;
        }
        let time = hosted.room.play().map_or(0, |play| play.time);
        Ok((!parts.is_empty()).then(|| format!(r#"{{"type":"update","time":{time}{parts}}}"#)))
    }

    /// Brings the story up to date. If it has changed, gives how many of the old lines still stand.
    fn retell(&mut self, hosted: &HostedRoom, visitor: &Visitor) -> Result<Option<usize>> {
        let had = self.story.len();
        let Ok(play) = hosted.room.play() else {
            (self.story, self.telling) = Default::default();
            return Ok((had > 0).then_some(0));
        };
        let (ear, mut keep) = (hosted.ear(visitor)?, had);
        let telling = Some((play.id.clone(), ear, visitor.lang));
        if self.telling == telling {
            self.story.extend(hosted.room.read(ear, &mut self.cursor, visitor.lang)?);
        } else {
            (self.telling, self.cursor) = (telling, StoryCursor::default());
            let old = std::mem::replace(&mut self.story, hosted.room.read(ear, &mut self.cursor, visitor.lang)?);
            keep = old.iter().zip(&self.story).take_while(|(old, new)| old == new).count();
        }
        Ok((keep < had.max(self.story.len())).then_some(keep))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::{PackCache, Session};
    use crate::term::autosave::{Autosave, FrontEnd};
    use crate::{room::Settings, web::parse_request};

    #[test]
    fn a_browser_that_stops_reading_is_dropped_and_the_rest_go_on() {
        let (folder, library) = (tempfile::tempdir().unwrap(), crate::pack::Library::built_in());
        let settings = Settings { pack: library.ids().remove(0), bots: "random".into(), ..Settings::default() };
        let (session, autosave) =
            (Session::new(PackCache::new(library), Lang::En), Autosave::new(folder.path(), FrontEnd::Host));
        let hosted = HostedRoom::open(&session, settings, autosave).unwrap();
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
