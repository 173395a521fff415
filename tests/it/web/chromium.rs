//! Drives headless Chromium through its DevTools socket.

use super::harness::PATIENCE;
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, io::Write, net::TcpStream, path::PathBuf, thread};
use tungstenite::{Message, WebSocket};

const PROGRAMS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server --remote-debugging-port=0";

pub struct Browser {
    process: Child,
    socket: RefCell<WebSocket<TcpStream>>,
    calls: Cell<u64>,
    expects_errors: Cell<bool>,
    _profile: tempfile::TempDir,
}

/// A tab at phone size, with storage of its own.
pub struct Page<'a> {
    browser: &'a Browser,
    session: Value,
}

fn find_program() -> Option<PathBuf> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
    PROGRAMS.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name))).find(|path| path.is_file())
}

/// Asks again and again until there is an answer.
fn poll<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        match ask() {
            Some(answer) => return Some(answer),
            None => thread::sleep(Duration::from_millis(50)),
        }
    }
    None
}

impl Browser {
    /// None, with a notice of what is skipped, where there is no browser. In CI that is a failure.
    pub fn launch(test: &str) -> Option<Browser> {
        let Some(program) = find_program() else {
            assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "CI needs Chromium on PATH for {test}");
            // The test harness captures `eprintln!`, but not this.
            let _ = writeln!(std::io::stderr(), "SKIPPED: {test}, because no Chromium is on PATH");
            return None;
        };
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new(program);
        command.args(FLAGS.split_whitespace()).arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium will not start as root with its sandbox on.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&profile.path().metadata().unwrap()) == 0 {
            command.arg("--no-sandbox");
        }
        let process = command.env("HOME", profile.path()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let read =
            || fs::read_to_string(profile.path().join("DevToolsActivePort")).ok().filter(|text| text.contains('/'));
        let active = poll(read).expect("Chromium did not start");
        let (port, path) = active.trim().split_once('\n').unwrap();
        let stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let socket = tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream).unwrap().0.into();
        Some(Browser { process, socket, calls: Cell::new(0), expects_errors: Cell::new(false), _profile: profile })
    }

    pub fn expect_errors(&self) {
        self.expects_errors.set(true);
    }

    /// Makes a call, and fails on any exception that a page has thrown or logged meanwhile.
    fn call(&self, mut call: Value) -> Value {
        call["id"] = self.calls.replace(self.calls.get() + 1).into();
        let mut socket = self.socket.borrow_mut();
        socket.send(Message::text(call.to_string())).unwrap();
        loop {
            let mut message: Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap();
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
            assert!(message["method"] != "Runtime.consoleAPICalled" || self.expects_errors.get(), "{message}");
            if message["id"] == call["id"] {
                return message["result"].take();
            }
        }
    }

    pub fn open(&self, url: &str) -> Page<'_> {
        let call = |method: &str, params: Value| self.call(json!({"method": method, "params": params}));
        let context = call("Target.createBrowserContext", json!({}))["browserContextId"].take();
        let target =
            call("Target.createTarget", json!({"url": "about:blank", "browserContextId": context}))["targetId"].take();
        let session = call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take();
        let page = Page { browser: self, session };
        page.call("Runtime.enable", json!({}));
        page.call("Emulation.setUserAgentOverride", json!({"userAgent": "phone", "acceptLanguage": "en"}));
        page.resize(375, 740);
        page.go_to(url);
        page
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Asked to close, it stops writing to its profile and takes its other processes along.
        let close = Message::text(json!({"id": 0, "method": "Browser.close"}).to_string());
        if self.socket.get_mut().send(close).is_err() || poll(|| self.process.try_wait().ok()?).is_none() {
            let _ = self.process.kill().and_then(|()| self.process.wait());
        }
    }
}

impl Page<'_> {
    fn call(&self, method: &str, params: Value) -> Value {
        self.browser.call(json!({"sessionId": self.session, "method": method, "params": params}))
    }

    pub fn eval(&self, script: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true}))["result"]["value"].take()
    }

    /// The value of a script once it is neither false nor nothing.
    #[track_caller]
    pub fn wait(&self, script: &str) -> Value {
        let value = poll(|| Some(self.eval(script)).filter(|value| !value.is_null() && *value != false));
        value.unwrap_or_else(|| panic!("never true: {script}\non: {}", self.eval("document.body.innerText")))
    }

    #[track_caller]
    pub fn text(&self, selector: &str) -> String {
        self.wait(&format!("document.querySelector({selector:?})?.textContent")).as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn sees(&self, selector: &str, text: &str) {
        self.wait(&format!("document.querySelector({selector:?})?.textContent.includes({text:?})"));
    }

    #[track_caller]
    pub fn tap(&self, selector: &str) {
        self.wait(&format!(
            "{{ const found = document.querySelector({selector:?}); found?.matches(':enabled') && !found.click() }}"
        ));
    }

    #[track_caller]
    pub fn lacks(&self, selector: &str) {
        self.wait(&format!("!document.querySelector({selector:?})"));
    }

    /// The middle of an element, once it has kept its place for as long as a person would take to aim at it.
    #[track_caller]
    pub fn settled(&self, selector: &str) -> (f64, f64) {
        let pause = if selector == "#look" { 1_000 } else { 600 };
        let find = || {
            let before = self.middle(selector);
            thread::sleep(Duration::from_millis(pause));
            Some(before).filter(|before| *before == self.middle(selector))
        };
        poll(find).expect(selector)
    }

    #[track_caller]
    fn middle(&self, selector: &str) -> (f64, f64) {
        let middle = self.wait(&format!(
            "{{ const found = document.querySelector({selector:?}); found?.scrollIntoView({{ block: 'nearest', inline: 'nearest' }});
               const box = found?.getBoundingClientRect(); box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : null }}"
        ));
        (middle[0].as_f64().unwrap(), middle[1].as_f64().unwrap())
    }

    pub fn mouse(&self, kind: &str, (x, y): (f64, f64)) {
        self.call("Input.dispatchMouseEvent", json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}));
    }

    pub fn tap_at(&self, place: (f64, f64)) {
        ["mousePressed", "mouseReleased"].iter().for_each(|kind| self.mouse(kind, place));
    }

    /// Taps as a finger does: on a place, whatever is there.
    #[track_caller]
    pub fn touch(&self, selector: &str) {
        self.tap_at(self.settled(selector));
    }

    #[track_caller]
    pub fn double_tap(&self, selector: &str) {
        self.double_tap_at(self.settled(selector));
    }

    /// The page's clock stands still meanwhile, so that a busy machine cannot make two taps of it.
    pub fn double_tap_at(&self, place: (f64, f64)) {
        self.eval("{ const time = performance.now(); performance.now = () => time; }");
        for _ in 0..2 {
            self.tap_at(place);
            thread::sleep(Duration::from_millis(250));
        }
        self.eval("delete performance.now");
    }

    /// Focuses a control, and types at the end of its text.
    #[track_caller]
    pub fn write(&self, selector: &str, text: &str) {
        self.wait(&format!(
            "{{ const found = document.querySelector({selector:?}); found?.focus();
               if (found?.selectionStart != null) found.selectionStart = found.value.length; document.activeElement === found }}"
        ));
        if !text.is_empty() {
            self.call("Input.insertText", json!({ "text": text }));
        }
    }

    /// The same, and then Enter.
    #[track_caller]
    pub fn enter(&self, selector: &str, text: &str) {
        self.write(selector, text);
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}),
            );
        }
    }

    pub fn resize(&self, width: u32, height: u32) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < height});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Freezes the page, as a locked phone does, or wakes it.
    pub fn set_asleep(&self, is_asleep: bool) {
        self.call("Page.setWebLifecycleState", json!({"state": if is_asleep { "frozen" } else { "active" }}));
    }

    /// How many pages it prints on, on paper of this width and height in inches.
    pub fn printed_pages(&self, [width, height]: [f64; 2]) -> u64 {
        let pdf = self.call("Page.printToPDF", json!({"paperWidth": width, "paperHeight": height}))["data"].take();
        self.eval(&format!(r"atob({pdf}).match(/\/Type \/Page\b/g).length")).as_u64().unwrap()
    }

    pub fn go_to(&self, url: &str) {
        self.call("Page.navigate", json!({ "url": url }));
    }

    pub fn reload(&self) {
        self.eval("window.stale = true");
        self.call("Page.reload", json!({}));
        self.wait("!window.stale");
    }
}
