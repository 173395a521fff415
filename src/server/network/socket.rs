//! One browser's connection: its messages go to the game's thread one at a time, and at a bounded rate.

use super::hub::{ClientId, SocketEvent};
use super::limits::{BACKLOG, BURST, HEARTBEAT, MESSAGES_PER_SECOND, SILENCE};
use crate::message::{parse_request, reply};
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use pack::{Error, ErrorKind, Lang, msg};
use std::{sync::mpsc::Sender, time::Instant};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{interval_at, timeout};

/// The page cannot see pings, so it is sent this too.
const BEAT: &str = r#"{"type":"beat"}"#;

/// How many more messages a connection may send now.
struct Allowance {
    left: f64,
    counted: Instant,
}

impl Allowance {
    fn spend(&mut self) -> bool {
        let passed = std::mem::replace(&mut self.counted, Instant::now()).elapsed();
        self.left = (self.left + passed.as_secs_f64() * MESSAGES_PER_SECOND).min(BURST) - 1.0;
        self.left >= 0.0
    }
}

pub async fn serve(mut socket: WebSocket, id: ClientId, events: Sender<SocketEvent>) {
    let (outbox, outgoing) = mpsc::channel(BACKLOG);
    if events.send(SocketEvent::Opened(id, outbox)).is_ok() {
        relay(&mut socket, id, &events, outgoing).await;
        let _ = events.send(SocketEvent::Closed(id));
    }
}

/// Runs until either end has had enough.
async fn relay(
    socket: &mut WebSocket,
    id: ClientId,
    events: &Sender<SocketEvent>,
    mut outgoing: mpsc::Receiver<String>,
) -> Option<()> {
    let mut allowance = Allowance { left: BURST, counted: Instant::now() };
    let mut heartbeat = interval_at(tokio::time::Instant::now() + HEARTBEAT, HEARTBEAT);
    loop {
        let incoming = tokio::select! {
            biased;
            text = outgoing.recv() => {
                send(socket, Message::text(text?)).await?;
                continue;
            }
            _ = heartbeat.tick() => {
                send(socket, Message::Ping(Default::default())).await?;
                send(socket, Message::text(BEAT)).await?;
                continue;
            }
            incoming = socket.recv() => incoming?,
        };
        let Ok(message) = incoming else {
            return close(socket, close_code::SIZE, "the message is too large or broken").await;
        };
        if !allowance.spend() {
            let flood = msg!(
                "a connection is limited to {MESSAGES_PER_SECOND} messages a second.",
                "cada conexión tiene un límite de {MESSAGES_PER_SECOND} mensajes por segundo."
            );
            refuse(socket, Error::new(ErrorKind::Flood, flood)).await?;
            return close(socket, close_code::POLICY, "too many messages").await;
        }
        if !matches!(message, Message::Text(_) | Message::Binary(_)) {
            continue;
        }
        match parse_request(&message.into_data()) {
            Err(error) => refuse(socket, error).await?,
            Ok(request) => {
                let (turn, handled) = oneshot::channel();
                events.send(SocketEvent::Request(id, request, turn)).ok()?;
                let _ = handled.await;
            }
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(SILENCE, socket.send(message)).await.ok()?.ok()
}

async fn refuse(socket: &mut WebSocket, error: Error) -> Option<()> {
    send(socket, Message::text(reply(None, &Err(error), Lang::En))).await
}

async fn close(socket: &mut WebSocket, code: u16, reason: &'static str) -> Option<()> {
    send(socket, Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await
}
