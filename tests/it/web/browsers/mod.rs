//! Real browsers, and what a test does in a tab of any of them.
//!
//! `src/build.rs` looks for them. A test whose browser was not found is reported as ignored.

pub mod chromium;
pub mod firefox;
pub mod webkit;

use super::harness::PATIENCE;
use serde_json::Value;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Asks again and again until there is an answer.
fn poll<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        match ask() {
            Some(answer) => return Some(answer),
            None => std::thread::sleep(Duration::from_millis(25)),
        }
    }
    None
}

/// A program with a home folder of its own. It is killed when this is dropped.
struct Program {
    process: Child,
    home: tempfile::TempDir,
}

impl Program {
    fn start(path: &str, set_up: impl FnOnce(&mut Command, &std::path::Path)) -> Program {
        let (home, mut command) = (tempfile::tempdir().unwrap(), Command::new(path));
        set_up(command.env("HOME", home.path()).stdout(Stdio::null()).stderr(Stdio::null()), home.path());
        Program { process: command.spawn().expect(path), home }
    }

    /// Waits for it to write a file, and gives what `read` finds there.
    fn announced<T>(&self, file: &str, read: impl Fn(&str) -> Option<T>) -> T {
        poll(|| read(&std::fs::read_to_string(self.home.path().join(file)).ok()?)).expect("the browser did not start")
    }

    /// A browser that was asked to close stops writing to its home, and takes its other processes along.
    fn wait_for_exit(&mut self) {
        poll(|| self.process.try_wait().ok()?);
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// An expression in which `found` is the first element that fits a selector, or null.
fn with(selector: &str, body: &str) -> String {
    format!("(found => {{ {body} }})(document.querySelector({selector:?}))")
}

pub trait Tab {
    /// The value of an expression.
    fn eval(&self, script: &str) -> Value;

    /// Presses and lets go on a place, whatever is there.
    fn tap_at(&self, place: (f64, f64));

    /// The value of an expression once it is neither false nor nothing.
    #[track_caller]
    fn wait(&self, script: &str) -> Value {
        match poll(|| Some(self.eval(script)).filter(|value| !value.is_null() && *value != false)) {
            Some(value) => value,
            None => panic!("never true: {script}\non: {}", self.eval("document.body.innerText")),
        }
    }

    #[track_caller]
    fn text(&self, selector: &str) -> String {
        self.wait(&with(selector, "return found?.textContent")).as_str().unwrap().to_owned()
    }

    #[track_caller]
    fn sees(&self, selector: &str, text: &str) {
        self.wait(&with(selector, &format!("return found?.textContent.includes({text:?})")));
    }

    #[track_caller]
    fn lacks(&self, selector: &str) {
        self.wait(&with(selector, "return !found"));
    }

    /// The text of every element that fits a selector.
    fn all(&self, selector: &str) -> Vec<String> {
        let texts = self.eval(&format!("[...document.querySelectorAll({selector:?})].map(it => it.textContent)"));
        serde_json::from_value(texts).unwrap()
    }

    /// Presses a button as a keyboard does, wherever it is.
    #[track_caller]
    fn tap(&self, selector: &str) {
        self.wait(&with(selector, "return found?.matches(':enabled') && !found.click()"));
    }

    /// Gives a field or a menu a value, as if it had been typed or picked.
    #[track_caller]
    fn fill(&self, selector: &str, value: &str) {
        let events = "['input', 'change'].every(kind => found.dispatchEvent(new Event(kind)))";
        self.wait(&with(selector, &format!("return found && (found.value = {value:?}, {events})")));
    }

    /// Moves the page's own clock on, so that no test has to wait for it.
    fn let_pass(&self, millis: u64) {
        self.eval(&format!(
            "(window.testClock ??= {{ ahead: 0, real: performance.now.bind(performance) }},
              performance.now = () => testClock.stopped ?? testClock.real() + testClock.ahead, testClock.ahead += {millis})"
        ));
    }

    /// The middle of an element, once it has been there for as long as a person would take to aim at it.
    #[track_caller]
    fn settled(&self, selector: &str) -> (f64, f64) {
        let middle = self.wait(&with(
            selector,
            "document.getAnimations().forEach(it => it.finish());
             found?.scrollIntoView({ block: 'center', inline: 'nearest' });
             const box = found?.getBoundingClientRect();
             return box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : null",
        ));
        self.let_pass(1_001);
        (middle[0].as_f64().unwrap(), middle[1].as_f64().unwrap())
    }

    /// Taps as a finger does. If the screen changes under it, the tap does nothing and it aims again.
    #[track_caller]
    fn touch(&self, selector: &str) {
        let attempt = || {
            let place = self.settled(selector);
            self.eval(&format!(
                "(window.aim?.abort(), window.aim = new AbortController(), window.hit = false, addEventListener('click', event => {{
                    hit = Boolean(event.target.closest({selector:?})) && !event.defaultPrevented;
                    if (!hit) event.stopPropagation();
                 }}, {{ capture: true, once: true, signal: aim.signal }}))"
            ));
            self.tap_at(place);
            (self.eval("window.hit") == true).then_some(())
        };
        assert!(poll(attempt).is_some(), "a finger cannot reach {selector}");
    }

    #[track_caller]
    fn touch_each(&self, selectors: &[&str]) {
        for selector in selectors {
            self.touch(selector);
        }
    }

    #[track_caller]
    fn double_tap(&self, selector: &str) {
        self.double_tap_at(self.settled(selector), "body");
    }

    /// The second tap comes once `between` is on the screen. The page's clock stands still meanwhile, so that a busy
    /// machine cannot make two taps of it.
    fn double_tap_at(&self, place: (f64, f64), between: &str) {
        self.eval("testClock.stopped = performance.now()");
        self.tap_at(place);
        self.text(between);
        self.tap_at(place);
        self.eval("delete testClock.stopped");
    }

    /// Those of the elements that fit a selector which are not wholly on the screen, or are cut off by a box around them.
    fn out_of_sight(&self, selector: &str) -> Value {
        self.eval(&format!(
            "[...document.querySelectorAll({selector:?})].filter(it => {{
                const own = it.getBoundingClientRect();
                for (let around = it.parentElement; around; around = around.parentElement) {{
                    const box = around.getBoundingClientRect();
                    const overhang = Math.max(box.top - own.top, box.left - own.left, own.bottom - box.bottom, own.right - box.right);
                    if (overhang > 1 && (around === document.body || getComputedStyle(around).overflow !== 'visible')) return true;
                }}
                return !own.width;
             }}).map(it => it.id || it.textContent).join()"
        ))
    }
}

/// One tap, in the words of the WebDriver standard.
fn pointer_actions((x, y): (f64, f64)) -> Value {
    serde_json::json!([{"type": "pointer", "id": "finger", "actions": [
        {"type": "pointerMove", "x": x as i64, "y": y as i64, "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]}])
}

/// A connection to a browser's own socket, on which each call gets a reply with its id.
struct Remote {
    socket: std::cell::RefCell<tungstenite::WebSocket<std::net::TcpStream>>,
    calls: std::cell::Cell<u64>,
}

impl Remote {
    fn connect(port: u64, path: &str) -> Remote {
        let stream = std::net::TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and_then(|()| stream.set_nodelay(true)).unwrap();
        let socket = tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream).unwrap().0.into();
        Remote { socket, calls: 0.into() }
    }

    /// Gives the id that it was sent with, unless the connection has ended.
    fn send(&self, mut call: Value) -> Option<u64> {
        let id = self.calls.replace(self.calls.get() + 1);
        call["id"] = id.into();
        self.socket.borrow_mut().send(call.to_string().into()).ok().map(|()| id)
    }

    /// `check` gets every message up to the reply, and the reply too.
    fn call(&self, call: Value, check: impl Fn(&Value)) -> Value {
        let id = self.send(call).expect("the browser has gone");
        loop {
            let message = self.socket.borrow_mut().read().unwrap();
            let mut message: Value = serde_json::from_slice(&message.into_data()).unwrap();
            check(&message);
            if message["id"] == id {
                return message["result"].take();
            }
        }
    }
}
