//! Drives WebKitGTK, which has the engine of Safari, through WebDriver. It cannot run headless, so it gets a display.

use super::{Program, Tab, pointer_actions, poll};
use crate::web::harness::PATIENCE;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};

/// The browser, with one tab.
pub struct WebKit {
    address: SocketAddr,
    /// The path of its session.
    session: String,
    _driver: Program,
    _display: Program,
}

impl WebKit {
    pub fn open(url: &str) -> WebKit {
        let display = Program::start(env!("XVFB"), |command, home| {
            let said = std::fs::File::create(home.join("display")).unwrap();
            command.args(["-displayfd", "1", "-screen", "0", "800x900x24", "-nolisten", "tcp"]).stdout(said);
        });
        let number = display.announced("display", |text| text.strip_suffix('\n').map(str::to_owned));
        let address = TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr()).unwrap();
        let driver = Program::start(env!("WEBKIT"), |command, _| {
            command
                .arg(format!("--port={}", address.port()))
                .env("DISPLAY", format!(":{number}"))
                .env("LANGUAGE", "en");
            command.env("WEBKIT_DISABLE_COMPOSITING_MODE", "1");
        });
        poll(|| TcpStream::connect(address).ok()).expect("WebKitWebDriver did not start");
        let mut webkit = WebKit { address, session: "/session".into(), _driver: driver, _display: display };
        let id = webkit.post("", json!({"capabilities": {}}))["sessionId"].take();
        webkit.session = format!("/session/{}", id.as_str().unwrap());
        webkit.post("/url", json!({ "url": url }));
        webkit
    }

    fn request(&self, method: &str, path: &str, body: &str) -> std::io::Result<Value> {
        let (mut stream, session, length) = (TcpStream::connect(self.address)?, &self.session, body.len());
        stream.set_read_timeout(Some(PATIENCE))?;
        let head = format!("{method} {session}{path} HTTP/1.1\r\nHost: {}\r\nContent-Length: {length}", self.address);
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes())?;
        let mut reader = BufReader::new(stream);
        let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
        let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
        Ok(serde_json::from_reader(reader.take(length.unwrap_or(0)))?)
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let value = self.request("POST", path, &body.to_string()).unwrap()["value"].take();
        assert!(value.get("error").is_none(), "{body} gave {value}");
        value
    }
}

impl Tab for WebKit {
    fn eval(&self, script: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return ({script})"), "args": []}))
    }

    fn tap_at(&self, place: (f64, f64)) {
        self.post("/actions", json!({"actions": pointer_actions(place)}));
    }
}

impl Drop for WebKit {
    fn drop(&mut self) {
        let _ = self.request("DELETE", "", "");
    }
}
