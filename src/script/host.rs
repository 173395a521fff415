//! What the API's functions share while a script runs.

use super::budget::Budget;
use super::compile::Lines;
use super::{Rules, survey::Survey};
use crate::base::{Error, Fault, Id, spelling};
use crate::pack::{ActionQuery, Content, Selector};
use crate::state::{Cause, Change, LogEntry, Note, Record, Rng, RoleIx, SeatId, State, Str, Subject};
use crate::world::{Eye, Sight};
use rhai::Position;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

/// What a running script may do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Change,
    /// It answers a question, such as whether an action is available.
    Read,
    /// It decides for this seat, and sees only what the seat sees.
    Bot(SeatId),
}

pub struct Host {
    pub content: Rc<Content>,
    pub lines: Rc<Lines>,
    pub survey: Rc<Survey>,
    pub rules: Weak<Rules>,
    /// The game that the running script is about. Between scripts, a blank one.
    pub state: RefCell<Rc<State>>,
    pub access: Cell<Access>,
    pub budget: Rc<Budget>,
    /// How deep the calls are that a script made through the API.
    pub level: Cell<usize>,
    /// The log's length when the move began.
    pub log_mark: Cell<usize>,
    /// An error that no script may catch.
    pub failure: RefCell<Option<Error>>,
    pub step: Cell<Option<Id>>,
    pub cause: Cell<Option<Cause>>,
    /// The role whose file is running.
    pub script_of: Cell<Option<RoleIx>>,
    pub bot_dice: RefCell<Rng>,
    /// What `audit_` functions have reported.
    pub audited: RefCell<Vec<Fault>>,
    selectors: Memo<Rc<Selector>>,
    queries: Memo<Rc<ActionQuery>>,
    kinds: Memo<Rc<[Id]>>,
    topics: Memo<Rc<[Id]>>,
    ids: Memo<Id>,
}

/// Remembers what strings parsed to, since scripts pass the same few again and again.
struct Memo<T> {
    by_text: RefCell<FxHashMap<Str, T>>,
    /// By where the string lies, which saves reading a literal. Holding the string keeps another from lying there.
    by_address: RefCell<Vec<Option<(Str, T)>>>,
}

impl<T: Clone> Memo<T> {
    const MOST: usize = 10_000;
    const ADDRESSES: usize = 1021;

    fn new() -> Memo<T> {
        Memo { by_text: RefCell::default(), by_address: RefCell::new(vec![None; Self::ADDRESSES]) }
    }

    #[inline]
    fn get(&self, text: &Str, parse: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
        let place = text.as_ptr() as usize % Self::ADDRESSES;
        if let Some((_, found)) = self.by_address.borrow()[place].as_ref().filter(|(held, _)| held.ptr_eq(text)) {
            return Ok(found.clone());
        }
        let parsed = self.get_by_text(text, parse)?;
        self.by_address.borrow_mut()[place] = Some((text.clone(), parsed.clone()));
        Ok(parsed)
    }

    #[inline(never)]
    fn get_by_text(&self, text: &str, parse: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
        if let Some(found) = self.by_text.borrow().get(text) {
            return Ok(found.clone());
        }
        if self.by_text.borrow().len() >= Self::MOST {
            return Err(format!("scripts have made up over {} different selectors or names", Self::MOST));
        }
        let parsed = parse()?;
        self.by_text.borrow_mut().insert(text.into(), parsed.clone());
        Ok(parsed)
    }
}

impl Host {
    pub fn new(content: Rc<Content>, lines: Rc<Lines>, survey: Rc<Survey>, rules: Weak<Rules>) -> Host {
        Host {
            content,
            lines,
            survey,
            rules,
            state: RefCell::default(),
            access: Cell::new(Access::Read),
            budget: Rc::default(),
            level: Cell::new(0),
            log_mark: Cell::new(0),
            failure: RefCell::new(None),
            step: Cell::new(None),
            cause: Cell::new(None),
            script_of: Cell::new(None),
            bot_dice: RefCell::new(Rng::new(0)),
            audited: RefCell::default(),
            selectors: Memo::new(),
            queries: Memo::new(),
            kinds: Memo::new(),
            topics: Memo::new(),
            ids: Memo::new(),
        }
    }

    pub fn selector(&self, text: &Str) -> Result<Rc<Selector>, String> {
        self.selectors.get(text, || Selector::parse(text, &self.content).map(Rc::new))
    }

    pub fn query(&self, text: &Str) -> Result<Rc<ActionQuery>, String> {
        self.queries.get(text, || ActionQuery::parse(text, &self.content).map(Rc::new))
    }

    /// Kinds of effect, with `|` between them.
    pub fn kinds(&self, text: &Str) -> Result<Rc<[Id]>, String> {
        let known = &self.survey.effects;
        let find = |kind: &str| {
            let found = known.iter().copied().find(|known| *known == kind);
            found.ok_or_else(|| {
                format!(
                    "no script records it with `pend`: {}",
                    spelling::unknown("effect", kind, known.iter().map(Id::as_str))
                )
            })
        };
        self.kinds.get(text, || text.split('|').map(find).collect())
    }

    /// The events with this id or tag.
    pub fn topic(&self, text: &Str) -> Result<Rc<[Id]>, String> {
        let events = &self.content.events;
        self.topics.get(text, || {
            let fitting = events
                .iter()
                .filter(|event| event.label.id == text[..] || event.tags.iter().any(|tag| *tag == text[..]));
            let ids: Rc<[Id]> = fitting.map(|event| event.label.id).collect();
            let tags = events.iter().flat_map(|event| &event.tags).map(Id::as_str);
            if ids.is_empty() {
                Err(spelling::unknown("event or event tag", text, events.ids().chain(tags)))
            } else {
                Ok(ids)
            }
        })
    }

    /// The id for a name in a script, where `_` stands for `-`.
    pub fn id(&self, name: &str) -> Result<Id, String> {
        self.ids.get_by_text(name, || {
            if name.len() <= 100 {
                Ok(name.replace('_', "-").into())
            } else {
                Err("this name is over 100 bytes long".into())
            }
        })
    }

    /// Adds a link to the chain that `why` shows, if the game keeps one.
    #[inline]
    pub fn note(&self, state: &mut State, position: Position, change: impl FnOnce(&State) -> Change) {
        if state.log.traced {
            let note = Note {
                change: change(state),
                step: self.step.get(),
                cause: self.cause.get(),
                origin: self.lines.origin(position),
            };
            state.log.push(LogEntry::Note(Box::new(note)));
        }
    }

    /// Stops the script for good. The message is only for Rhai to unwind with.
    pub fn fail(&self, error: Error) -> String {
        self.budget.exhaust();
        self.failure.borrow_mut().get_or_insert(error).to_string()
    }
}

pub fn subject(record: &Record) -> Subject {
    Subject {
        kind: record.kind,
        is_act: record.action.is_some(),
        by: record.by,
        target: record.target,
        fields: record.fields.clone(),
    }
}

/// One call from a script to the API.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub host: &'a Host,
    pub position: Position,
    pub level: usize,
}

pub type Outcome<T> = Result<T, String>;

const NO_GAME: &str = "no game is running while a pack loads, so only content can be read here";

impl Call<'_> {
    pub fn content(&self) -> &Content {
        &self.host.content
    }

    /// Reads the game as the running script may see it.
    #[inline]
    pub fn see<T>(&self, read: impl FnOnce(Sight) -> T) -> Outcome<T> {
        let state = self.host.state.borrow();
        if state.frames.is_empty() {
            return Err(NO_GAME.into());
        }
        let eye = if let Access::Bot(seat) = self.host.access.get() { Eye::Seat(seat) } else { Eye::All };
        Ok(read(Sight { content: self.content(), state: &state, eye }))
    }

    #[inline]
    pub fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> Outcome<T> {
        match self.host.access.get() {
            Access::Change => Ok(change(Rc::make_mut(&mut self.host.state.borrow_mut()))),
            Access::Read => {
                Err("this function only answers a question, so it cannot change the game or roll dice".into())
            }
            Access::Bot(_) => Err("a bot only decides, so it cannot change the game".into()),
        }
    }

    /// Fails for a bot that asks about a seat other than its own, or with no seat about anything.
    pub fn secret_of(&self, owner: Option<SeatId>) -> Outcome<()> {
        match self.host.access.get() {
            Access::Bot(me) if owner != Some(me) => {
                Err("a bot cannot see this: it has only its own seat's view".into())
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn note(&self, state: &mut State, change: impl FnOnce(&State) -> Change) {
        self.host.note(state, self.position, change);
    }

    /// Runs something that calls scripts in turn. No borrow of the state may be held meanwhile.
    pub fn reenter<T>(&self, work: impl FnOnce(&Rules) -> crate::base::Result<T>) -> Outcome<T> {
        let rules = self.host.rules.upgrade().ok_or(NO_GAME)?;
        let level = self.host.level.replace(self.level + 1);
        let result = work(&rules);
        self.host.level.set(level);
        result.map_err(|error| self.host.fail(error))
    }

    /// The state, for code that reads it while scripts run.
    pub fn snapshot(&self) -> Rc<State> {
        self.host.state.borrow().clone()
    }
}
