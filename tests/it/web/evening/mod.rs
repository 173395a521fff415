//! The page as people use it: with real taps, through a link that fails.

mod battles;
mod breaks;
mod fitting;
mod glances;
mod keeping_up;
mod last_words;
mod lobby;
mod passing;
mod picking;
mod reading;
mod secret_writing;
mod taps;
mod television;
mod writing;

use super::browsers::Tab;
use super::browsers::chromium::{Browser, Page};
use super::harness::{Client, Server};
use super::relay::{Link, Relay};
use crate::support::Folder;
use serde_json::{Value, json};

const SALEM: [&str; 9] = [
    "salem",
    "--roles=godfather,jailor,mayor,doctor,transporter",
    "--set=first-day-seconds=9999",
    "--set=day-seconds=9999",
    "--set=night-seconds=9999",
    "--set=nomination-seconds=9999",
    "--set=defense-seconds=9999",
    "--set=turn-min=0",
    "--set=turn-max=9999",
];
const FIVE: [&str; 5] = ["Ana", "Beto", "Caro", "Dani", "Eva"];
const SEVEN: [&str; 7] = ["Ana", "Beto", "Caro", "Dani", "Eva", "Fito", "Gala"];

/// A server, and a browser that reaches it through a relay.
struct Evening {
    browser: Browser,
    relay: Relay,
    server: Server,
    folder: Folder,
}

impl Evening {
    fn of(args: &[&str]) -> Evening {
        Evening::in_folder(Folder::new(), args)
    }

    fn in_folder(folder: Folder, args: &[&str]) -> Evening {
        let server = Server::start(&folder.path(""), args);
        Evening { browser: Browser::launch(), relay: Relay::to(&server.address), server, folder }
    }

    /// A page that is the same player as a client.
    fn phone_of(&self, player: &Client) -> Page<'_> {
        let page = self.browser.open("about:blank");
        page.before_each_load(&format!("if (location.host) localStorage['moonrule-token'] ??= {}", player.token));
        page.go_to(&self.relay.url);
        page.text("main");
        page
    }

    /// Breaks the link, and waits until the page knows.
    fn cut_off(&self, page: &Page) {
        self.relay.set(Link::Cut);
        page.text("#offline");
    }

    fn organisers_phone(&self) -> Page<'_> {
        let token = self.server.organiser_link.split('#').nth(1).unwrap();
        let page = self.browser.open(&format!("{}#{token}", self.relay.url));
        page.text("#dock");
        page
    }

    fn television(&self) -> Page<'_> {
        let page = self.browser.open(&format!("{}#table", self.relay.url));
        page.resize(1280, 720);
        page.text("#narrator");
        page
    }

    /// One phone for all these people, in the first phase.
    fn shared_phone(&self, names: &[&str]) -> (Client, Page<'_>) {
        let mut client = self.server.organiser();
        names.iter().for_each(|name| client.token = client.must(json!({ "join": name }))["token"].take());
        ["start", "skip"].iter().for_each(|order| drop(client.must(json!({ "organise": order }))));
        let page = self.phone_of(&client);
        (client, page)
    }
}

fn tile(at: usize) -> String {
    format!("#seat-{}", at + 1)
}

/// What can be made out from the next chair: where the boxes are, and their colours.
fn shape(page: &Page) -> Value {
    let boxes =
        "dialog[open], #toast:not(:empty), main > *, #moves > *, #pad > *, .strip, .seat, #dock > *, :disabled, .badge";
    page.eval(&format!(
        "(document.querySelector('main').scrollTo(0, 0),
         [...document.querySelectorAll({boxes:?})].map(it => {{
            const [box, style] = [it.getBoundingClientRect(), getComputedStyle(it)];
            return [it.nodeName, box.x, box.y, box.width, box.height, style.backgroundColor, style.borderColor].join();
         }}))"
    ))
}

/// The organiser ends phases until this one.
fn skip_to(organiser: &mut Client, phase: &str) {
    organiser.catch_up();
    while organiser.game()["view"]["phase"]["id"] != phase {
        organiser.must(json!({"organise": "skip"}));
    }
}

/// The seats that a player has chosen, as the server has them.
fn targets(player: &mut Client) -> Vec<Value> {
    player.catch_up();
    player.seat()["choices"].as_array().unwrap().iter().map(|choice| choice["target"].clone()).collect()
}
