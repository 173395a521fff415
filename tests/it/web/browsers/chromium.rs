//! Drives headless Chromium through its DevTools socket.

use super::{Program, Remote, Tab};
use serde_json::{Value, json};
use std::cell::Cell;
use std::sync::{Arc, Mutex, PoisonError, Weak};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server --remote-debugging-port=0";

/// Tests that run at the same time share one.
struct Chromium {
    program: Program,
    port: u64,
    path: String,
}

/// One test's connection. Its tabs close with it.
pub struct Browser {
    remote: Remote,
    expects_errors: Cell<bool>,
    _chromium: Arc<Chromium>,
}

/// A tab at phone size, with storage of its own.
pub struct Page<'a> {
    browser: &'a Browser,
    context: Value,
    session: Value,
}

impl Chromium {
    fn start() -> Chromium {
        let program = Program::start(env!("CHROMIUM"), |command, home| {
            command.args(FLAGS.split_whitespace()).arg(format!("--user-data-dir={}", home.display()));
            // Chromium will not start as root with its sandbox on.
            #[cfg(unix)]
            if std::os::unix::fs::MetadataExt::uid(&home.metadata().unwrap()) == 0 {
                command.arg("--no-sandbox");
            }
        });
        let (port, path) = program.announced("DevToolsActivePort", |text| {
            let (port, path) = text.trim().split_once('\n')?;
            Some((port.parse().ok()?, path.to_owned()))
        });
        Chromium { program, port, path }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        if let Ok(None) = self.program.process.try_wait() {
            let remote = Remote::connect(self.port, &self.path);
            remote.send(json!({"method": "Browser.close"}));
            self.program.wait_for_exit();
        }
    }
}

impl Browser {
    pub fn launch() -> Browser {
        static RUNNING: Mutex<Weak<Chromium>> = Mutex::new(Weak::new());
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let chromium = running.upgrade().unwrap_or_else(|| Chromium::start().into());
        *running = Arc::downgrade(&chromium);
        Browser {
            remote: Remote::connect(chromium.port, &chromium.path),
            expects_errors: false.into(),
            _chromium: chromium,
        }
    }

    pub fn expect_errors(&self) {
        self.expects_errors.set(true);
    }

    /// Makes a call, and fails on any exception that a page has thrown or logged meanwhile.
    fn call(&self, call: Value) -> Value {
        self.remote.call(call, |message| {
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
            assert!(message["method"] != "Runtime.consoleAPICalled" || self.expects_errors.get(), "{message}");
        })
    }

    pub fn open(&self, url: &str) -> Page<'_> {
        let call = json!({"method": "Target.createBrowserContext", "params": {"disposeOnDetach": true}});
        self.open_in(self.call(call)["browserContextId"].take(), url)
    }

    fn open_in(&self, context: Value, url: &str) -> Page<'_> {
        let call = |method: &str, params: Value| self.call(json!({"method": method, "params": params}));
        let target =
            call("Target.createTarget", json!({"url": "about:blank", "browserContextId": context}))["targetId"].take();
        let session = call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take();
        let page = Page { browser: self, context, session };
        page.call("Runtime.enable", json!({}));
        page.call("Emulation.setUserAgentOverride", json!({"userAgent": "phone", "acceptLanguage": "en"}));
        page.resize(375, 740);
        page.go_to(url);
        page
    }
}

impl Tab for Page<'_> {
    fn eval(&self, script: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true}))["result"]["value"].take()
    }

    fn tap_at(&self, place: (f64, f64)) {
        ["mousePressed", "mouseReleased"].iter().for_each(|kind| self.mouse(kind, place));
    }
}

impl Page<'_> {
    fn call(&self, method: &str, params: Value) -> Value {
        self.browser.call(json!({"sessionId": self.session, "method": method, "params": params}))
    }

    pub fn mouse(&self, kind: &str, (x, y): (f64, f64)) {
        self.call("Input.dispatchMouseEvent", json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}));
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
        self.call("Emulation.setTouchEmulationEnabled", json!({"enabled": width < height}));
    }

    /// Runs a script before the page's own, from the next load on.
    pub fn before_each_load(&self, script: &str) {
        self.call("Page.enable", json!({}));
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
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

    /// Another tab of the same phone, with the same storage.
    pub fn new_tab(&self, url: &str) -> Page<'_> {
        self.browser.open_in(self.context.clone(), url)
    }

    pub fn bring_to_front(&self) {
        self.call("Page.bringToFront", json!({}));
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
