//! Drives headless Firefox through its WebDriver BiDi socket.

use super::{Program, Remote, Tab, pointer_actions};
use serde_json::{Value, json};

/// The browser, with one tab at phone size.
pub struct Firefox {
    remote: Remote,
    program: Program,
    tab: Value,
}

impl Firefox {
    pub fn open(url: &str) -> Firefox {
        let program = Program::start(env!("FIREFOX"), |command, home| {
            command.args(["--headless", "--no-remote", "--remote-debugging-port=0", "--profile"]).arg(home);
        });
        let read_port = |text: &str| serde_json::from_str::<Value>(text).ok()?["ws_port"].as_u64();
        let remote = Remote::connect(program.announced("WebDriverBiDiServer.json", read_port), "/session");
        let mut firefox = Firefox { remote, program, tab: Value::Null };
        firefox.call("session.new", json!({"capabilities": {}}));
        firefox.tab = firefox.call("browsingContext.create", json!({"type": "tab"}))["context"].take();
        let (context, viewport) = (&firefox.tab, json!({"width": 375, "height": 740}));
        firefox.call("browsingContext.setViewport", json!({"context": context, "viewport": viewport}));
        firefox.call("browsingContext.navigate", json!({"context": context, "url": url, "wait": "complete"}));
        firefox
    }

    fn call(&self, method: &str, params: Value) -> Value {
        self.remote.call(json!({"method": method, "params": params}), |message| {
            assert_ne!(message["type"], "error", "{message}")
        })
    }
}

impl Tab for Firefox {
    fn eval(&self, script: &str) -> Value {
        let expression = format!("JSON.stringify(({script}) ?? null)");
        let call = json!({"expression": expression, "target": {"context": self.tab}, "awaitPromise": false});
        let reply = self.call("script.evaluate", call);
        serde_json::from_str(reply["result"]["value"].as_str().unwrap_or_else(|| panic!("{reply}"))).unwrap()
    }

    fn tap_at(&self, place: (f64, f64)) {
        self.call("input.performActions", json!({"context": self.tab, "actions": pointer_actions(place)}));
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        if self.remote.send(json!({"method": "browser.close", "params": {}})).is_some() {
            self.program.wait_for_exit();
        }
    }
}
