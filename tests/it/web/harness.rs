//! Starts `moonrule host` on loopback, and talks to it as a page would. The benchmark uses this too.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{net::TcpStream, path::Path, time::Duration};
use tungstenite::{Message, WebSocket};

/// Only a hung test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// A running server, killed without warning when this is dropped.
pub struct Server {
    pub process: Child,
    pub address: String,
    pub organiser_link: String,
}

impl Server {
    pub fn start(folder: &Path, args: &[&str]) -> Server {
        Server::run(folder, &[args, &["--listen", "127.0.0.1:0"]].concat())
    }

    pub fn resume(folder: &Path) -> Server {
        Server::run(folder, &["--resume"])
    }

    fn run(folder: &Path, args: &[&str]) -> Server {
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonrule"));
        command.current_dir(folder).args(["host", "--json", "--lang", "en"]).args(args);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let said: Value = serde_json::from_str(&line).expect("the server did not start");
        let field = |name: &str| said[name].as_str().unwrap().to_owned();
        Server { process, address: field("listening"), organiser_link: field("organiser") }
    }

    pub fn connect(&self, token: &Value, organiser: Option<&str>) -> Client {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and_then(|()| stream.set_nodelay(true)).unwrap();
        let socket = tungstenite::client(format!("ws://{}/socket", self.address), stream).unwrap().0;
        let mut client =
            Client { socket, token: token.clone(), screen: Value::Null, story: Vec::new(), heard: Vec::new() };
        client.must(json!({"hello": {"token": token, "organiser": organiser, "lang": "en"}}));
        client
    }

    pub fn organiser(&self) -> Client {
        self.connect(&Value::Null, self.organiser_link.split('=').nth(1))
    }

    pub fn join(&self, name: &str) -> Client {
        let mut client = self.connect(&Value::Null, None);
        client.token = client.must(json!({ "join": name }))["token"].clone();
        client
    }

    /// Seats these people, starts, and has them all put their cards down.
    pub fn begin(&self, names: &[&str]) -> (Client, Vec<Client>) {
        let mut players: Vec<Client> = names.iter().map(|name| self.join(name)).collect();
        let mut organiser = self.organiser();
        organiser.must(json!({"organise": "start"}));
        for player in &mut players {
            player.until(|game| game["briefing"] == true);
            player.must(json!("ready"));
        }
        players.iter_mut().chain([&mut organiser]).for_each(|client| client.until(|game| game["briefing"] == false));
        (organiser, players)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub token: Value,
    pub screen: Value,
    pub story: Vec<Value>,
    /// Every update, as it was sent.
    pub heard: Vec<String>,
}

impl Client {
    pub fn game(&self) -> &Value {
        &self.screen["game"]
    }

    /// Asks for patches in place of screens, as the page does.
    pub fn take_patches(&mut self) {
        self.must(json!({"hello": {"token": self.token, "patches": true}}));
    }

    /// The next message, or none if the connection has ended.
    pub fn read(&mut self) -> Option<Value> {
        let text = loop {
            if let Message::Text(text) = self.socket.read().ok()? {
                break text;
            }
        };
        let mut message: Value = serde_json::from_str(&text).unwrap();
        if message["type"] == "update" {
            self.heard.push(text.to_string());
        }
        if let Some(screen) = message.get_mut("screen") {
            self.screen = screen.take();
        }
        if let Some(patch) = message.get_mut("patch") {
            let patch: json_patch::Patch = serde_json::from_value(patch.take()).unwrap();
            json_patch::patch(&mut self.screen, &patch).unwrap();
        }
        if let Some(story) = message.get("story") {
            self.story.truncate(story["keep"].as_u64().unwrap() as usize);
            self.story.extend_from_slice(story["add"].as_array().unwrap());
        }
        Some(message)
    }

    /// Reads until the game on the screen passes a test.
    #[track_caller]
    pub fn until(&mut self, test: impl Fn(&Value) -> bool) {
        self.until_screen(|screen| test(&screen["game"]));
    }

    #[track_caller]
    pub fn until_screen(&mut self, test: impl Fn(&Value) -> bool) {
        let began = std::time::Instant::now();
        while !test(&self.screen) {
            assert!(self.read().is_some() && began.elapsed() < PATIENCE, "stuck at {}", self.screen);
        }
    }

    /// A request for the phase on the screen, with an id of its own.
    pub fn request(&self, command: Value) -> Value {
        static IDS: AtomicU64 = AtomicU64::new(1);
        json!({"id": IDS.fetch_add(1, Ordering::Relaxed), "phase": self.game()["phase"], "do": command})
    }

    /// Sends a text and gives the reply.
    #[track_caller]
    pub fn exchange(&mut self, request: impl ToString) -> Value {
        self.socket.send(Message::text(request.to_string())).unwrap();
        loop {
            let message = self.read().expect("the connection ended");
            if message["type"] == "done" || message["type"] == "refused" {
                return message;
            }
        }
    }

    #[track_caller]
    pub fn send(&mut self, command: Value) -> Value {
        self.exchange(self.request(command))
    }

    #[track_caller]
    pub fn must(&mut self, command: Value) -> Value {
        let reply = self.send(command.clone());
        assert_eq!(reply["type"], "done", "{command} gave {reply}");
        reply
    }
}

pub fn choose(action: &str, args: &[&str]) -> Value {
    json!({"choose": {"action": action, "args": args}})
}
