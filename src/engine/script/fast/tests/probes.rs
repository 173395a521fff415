//! A small pack whose functions are the scripts under test.

use crate::game::{Game, Setup};
use crate::script::{Interpreter, Rules, compile, sandbox};
use pack::state::{LogEntry, SeatId, Value};

const PACK: &str = r#"
first-phase = "day"
side.all = {}
phase.day = { next = "day" }
role.strong = { side = "all", power = 5, cards = [1, 2] }
role.weak = { side = "all", power = 1 }
property.power = { type = "int" }
property.note = { type = "text" }
property.friend = { type = "seat" }
property.friends = { type = "seats" }
property.cards = { type = "list", of = "int" }
property.stuff = { type = "table" }
property.bag = { type = "counts", of = "colour" }
property.board = { type = "counts", of = "colour", on = "game" }
property.turns = { type = "int", on = "game" }
kind.colour = {}
colour.blue = {}
colour.dark-red = {}
event.shown = { en = "{text}", es = "{text}" }
"#;

/// What the scripts may call. The last four are run by Rhai.
const HELPERS: &str = r#"
fn show(value) { announce("shown", #{ text: to_debug([value]).sub_string(1) }); }
fn first(a, b) { a }
fn second(a, b) { b }
fn twice(x) { x += x; x }
fn down(n) { if n <= 0 { return 0; } 1 + down(n - 1) }
fn poke(me) { me.power += 1; game.turns += 1; me.cards += 3; me.power }
fn forget(me) { me.friends = (); }
fn deeper(me, n) { if n <= 0 { 0 } else { 1 + me.ask("deeper", n - 1) } }
fn doubled(a) { a.map(|x| x + x) }
fn guarded(x) { try { return 10 / x; } catch { return -1; } }
fn tagged(x) { x.tag = 7; x }
fn tag_of(x) { try { return x.tag; } catch {} }
"#;

#[derive(Debug, PartialEq)]
pub enum Agreement {
    /// The fast path ran all of the script itself. This is what it last showed.
    Same(String),
    /// Rhai ran it. This is the source line that was blamed, followed by the message.
    LeftToRhai(String),
    BothFail,
}

pub struct Probes {
    game: Game,
    bodies: Vec<String>,
}

fn function(at: usize, body: &str) -> String {
    format!("fn probe_{at}(me) {{\n{body}\n}}\n")
}

pub fn parses(body: &str) -> bool {
    thread_local!(static ENGINE: rhai::Engine = sandbox::engine());
    ENGINE.with(|engine| sandbox::parse(engine, &compile::given_variables(), &function(0, body)).1.is_ok())
}

impl Probes {
    pub fn new(bodies: &[String]) -> Probes {
        let script = bodies.iter().enumerate().map(|(at, body)| function(at, body)).collect::<String>() + HELPERS;
        let files = [("content/probe/pack.toml", PACK.to_owned()), ("rules/probe/probe.rhai", script)];
        let sources = system::testing::library().with_texts(files).unwrap().read("probe").unwrap();
        let mut setup = Setup::new(Rules::load(system::SYSTEM, sources, &[]).unwrap_or_else(|error| panic!("{error}")));
        for (name, role) in [("Ana", "strong"), ("Beto", "weak"), ("Caro", "strong")] {
            setup.add_seat(name, Some(role.into())).unwrap();
        }
        let plan = setup.plan().unwrap();
        Probes { game: plan.start(1, &plan.deal(1).unwrap(), false).unwrap(), bodies: bodies.to_vec() }
    }

    /// Runs a script both ways, and panics if they differ.
    pub fn compare(&self, at: usize) -> Agreement {
        let (rules, body) = (self.game.rules(), &self.bodies[at]);
        let hook = rules.hook(None, &format!("probe_{at}"), 1).unwrap();
        let run = |interpreter| {
            let mut state = self.game.state().clone();
            std::rc::Rc::make_mut(&mut state).log.traced = interpreter == Interpreter::Rhai;
            rules.begin_move();
            rules.perform(&mut state, &hook, None, &[Value::Seat(SeatId::FIRST)])?;
            Ok((state, rules.host.budget.operations_spent()))
        };
        let (first, interpreter) = rules.fast_first(run);
        let Ok((state, spent)) = first else { return Agreement::BothFail };
        if interpreter == Interpreter::Fast {
            let (by_rhai, least) = run(Interpreter::Rhai).unwrap_or_else(|error| panic!("{error}\n{body}"));
            assert!(state.is_same_game(&by_rhai), "{body}\n{:?}\n{:?}", self.shown(&state), self.shown(&by_rhai));
            assert!(spent >= least, "the fast path counted {spent} operations, and Rhai {least}:\n{body}");
        }
        let detours = rules.take_detours();
        match detours.iter().next().filter(|_| interpreter == Interpreter::Rhai || rules.code(hook.index).is_none()) {
            Some(detour) => {
                let line = rules.sources.layers[1].files[1].text.lines().nth(detour.line - 1).unwrap();
                Agreement::LeftToRhai(format!("{line} {}", detour.text.en))
            }
            None => {
                assert_eq!(interpreter, Interpreter::Fast, "no line was named:\n{body}");
                Agreement::Same(self.shown(&state).pop().unwrap_or_default())
            }
        }
    }

    fn shown(&self, state: &pack::state::State) -> Vec<String> {
        let texts = state.log.since(0).into_iter().filter_map(|entry| match entry {
            LogEntry::Event(event) => event.fields.named("text")?.as_str()?.strip_suffix(']').map(str::to_owned),
            _ => None,
        });
        texts.collect()
    }
}
