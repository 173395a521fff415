//! What the API's functions share while a script runs.

use super::Rules;
use super::api::Foresight;
use super::budget::Budget;
use super::doubts::Doubter;
use super::index::ScriptIndex;
use super::memo::Memo;
use super::parsing::Lines;
use super::recall::Recall;
use crate::deduction::Occasion;
use crate::deduction::odds::{Odds, Oddsmaker};
use crate::world::{self, Attribute};
use pack::state::{Cause, Change, LogEntry, Note, PropertyIx, Rng, RoleIx, SeatId, State, Str};
use pack::{
    ActionQuery, Category, Content, Error, EventText, Fault, Id, Place, Platform, Problem, Selector, Severity, Text,
    limits, problem, spelling,
};
use rhai::Position;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

/// What a running script may do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Access {
    Change,
    /// It answers a question, such as whether an action is available.
    #[default]
    Read,
    /// It decides for this seat, and sees only what the seat sees.
    Bot(SeatId),
}

#[derive(Default)]
pub struct Host {
    pub content: Rc<Content>,
    pub lines: Rc<Lines>,
    pub script_index: Rc<ScriptIndex>,
    /// While a typed expression is being compiled or run, its own index of effects, dice labels and fields.
    pub typed: RefCell<Option<Rc<ScriptIndex>>>,
    pub rules: Weak<Rules>,
    /// The game that the running script is about. Between scripts, a blank one.
    pub state: RefCell<Rc<State>>,
    pub access: Cell<Access>,
    pub budget: Rc<Budget>,
    /// Rhai's call level, carried across API calls that run scripts in turn.
    pub level: Cell<usize>,
    /// How many events and prints this move has made.
    pub events: Cell<usize>,
    /// The names that scripts built at run time in this move, as opposed to those in their text.
    made_up: RefCell<FxHashSet<Id>>,
    /// An error that no script may catch.
    pub failure: RefCell<Option<Error>>,
    pub step: Cell<Option<Id>>,
    pub cause: Cell<Option<Cause>>,
    /// The role whose file is running.
    pub script_of: Cell<Option<RoleIx>>,
    pub doubts: Doubter,
    /// The properties that say which chat a seat is in.
    pub channels: Vec<PropertyIx>,
    /// Whether any script can give a seat a role.
    pub recasts: bool,
    pub bot_dice: RefCell<Rng>,
    /// Set only while a bot decides.
    pub occasion: Cell<Option<Occasion>>,
    /// This decision has asked which action it is about, so what it foresees may not hold for the next.
    pub knows_action: Cell<bool>,
    pub suspicions: Cell<Option<smallvec::SmallVec<[f32; 16]>>>,
    /// The public odds and the bot's own, cached during one decision, in which the state cannot change.
    pub bot_odds: RefCell<[Option<Rc<Odds>>; 2]>,
    pub foresight: Foresight,
    /// Made when odds are first asked for.
    pub oddsmaker: RefCell<Option<Oddsmaker>>,
    /// What `audit_` functions have reported.
    pub audited: RefCell<Vec<Fault>>,
    pub recall: RefCell<Recall>,
    /// Entries of content as scripts get them.
    pub entries: RefCell<FxHashMap<(Category, Id), rhai::Map>>,
    selectors: Memo<Rc<Selector>>,
    queries: Memo<Rc<ActionQuery>>,
    kinds: Memo<Rc<[Id]>>,
    topics: Memo<Rc<[Id]>>,
    attributes: Memo<Attribute>,
    pub properties: Memo<PropertyIx>,
    pub event_ids: Memo<Id>,
    pub options: Memo<usize>,
    /// For each name, its id and whether it was built at run time.
    ids: Memo<(Id, bool)>,
}

impl Host {
    pub fn new(content: Rc<Content>, lines: Rc<Lines>, script_index: Rc<ScriptIndex>, rules: Weak<Rules>) -> Host {
        let reaches = |name| (1..=2).any(|arity| script_index.reaches(name, arity));
        let (channels, recasts) = (world::channels(&content), reaches("change_role") || reaches("add_seat"));
        Host { channels, recasts, content, lines, script_index, rules, ..Host::default() }
    }

    /// Starts the counts that are kept for one move.
    pub fn begin_move(&self, platform: &'static dyn Platform, is_fast: bool) {
        self.budget.renew(platform, is_fast);
        self.events.set(0);
        self.made_up.borrow_mut().clear();
        self.step.set(None);
    }

    /// Looks something up in the index of the pack's scripts, and then in that of the typed expression.
    #[inline]
    pub fn declared<T>(&self, find: impl Fn(&ScriptIndex) -> Option<T>) -> Option<T> {
        find(&self.script_index).or_else(|| find(self.typed.borrow().as_ref()?))
    }

    /// Whether some script or table has a field with this name, which has `_` for `-`.
    pub fn knows_field(&self, name: &str) -> bool {
        self.declared(|script_index| script_index.fields.contains(name).then_some(())).is_some()
    }

    pub fn selector(&self, text: &Str) -> Result<Rc<Selector>, Problem> {
        self.selectors.get(text, || Ok(Rc::new(Selector::parse(text, &self.content)?)))
    }

    pub fn query(&self, text: &Str) -> Result<Rc<ActionQuery>, Problem> {
        self.queries.get(text, || Ok(Rc::new(ActionQuery::parse(text, &self.content)?)))
    }

    /// Kinds of effect, with `|` between them.
    pub fn kinds(&self, text: &Str) -> Result<Rc<[Id]>, Problem> {
        let known = &self.script_index.effects;
        let find = |kind: &str| {
            let found = self.declared(|script_index| script_index.effects.iter().copied().find(|known| *known == kind));
            found.ok_or_else(|| {
                let unknown = spelling::unknown(["effect", "el efecto"], kind, known.iter().map(Id::as_str));
                problem!(
                    "no script records it with `pend`: {unknown}",
                    "ningún script lo anota con `pend`: {unknown}",
                    unknown = unknown
                )
            })
        };
        let parse = || text.split('|').map(find).collect();
        if self.typed.borrow().is_some() { parse() } else { self.kinds.get(text, parse) }
    }

    /// The events with this id or tag.
    pub fn topic(&self, text: &Str) -> Result<Rc<[Id]>, Problem> {
        let events = &self.content.events;
        self.topics.get(text, || {
            let fits = |event: &&EventText| event.tags.iter().chain([&event.label.id]).any(|word| *word == text[..]);
            let ids: Rc<[Id]> = events.iter().filter(fits).map(|event| event.label.id).collect();
            let known = events.ids().chain(events.iter().flat_map(|event| &event.tags).map(Id::as_str));
            let noun = ["event or event tag", "el suceso o la etiqueta de suceso"];
            if ids.is_empty() { Err(spelling::unknown(noun, text, known).into()) } else { Ok(ids) }
        })
    }

    /// A property or one of its counts, by its path: `inventory.potion`.
    pub fn attribute(&self, path: &Str) -> Result<Attribute, Problem> {
        self.attributes.get(path, || Attribute::find(path, &self.content).map_err(Problem::from))
    }

    /// The id for a name in a script, where `_` stands for `-`.
    pub fn id(&self, name: &str) -> Result<Id, Problem> {
        let ScriptIndex { fields, mentions, .. } = &*self.script_index;
        let (id, is_made_up) = self.ids.get_by_text(name, || match name.len() {
            ..=100 => Ok((spelling::id_of(name).into(), !fields.contains(name) && !mentions.contains(name))),
            _ => Err(problem!("this name is over the limit of 100 bytes", "este nombre supera el límite de 100 bytes")),
        })?;
        // Interned ids are never freed, so the number that a move can create is limited.
        if is_made_up && self.made_up.borrow_mut().insert(id) && self.made_up.borrow().len() > limits::MADE_UP_NAMES {
            return Err(problem!(
                "one move has made up over the limit of {} different names",
                "una sola jugada ha inventado más del límite de {} nombres distintos",
                limits::MADE_UP_NAMES
            ));
        }
        Ok(id)
    }

    /// Logs a note for `why`, if the game keeps notes.
    #[inline]
    pub fn note(&self, state: &mut State, position: Position, change: impl FnOnce() -> Change) {
        if state.log.traced {
            let (step, cause, origin) = (self.step.get(), self.cause.get(), self.lines.origin(position));
            state.log.push(LogEntry::Note(Box::new(Note { change: change(), step, cause, origin })));
        }
    }

    /// Keeps what an `audit_` function has found.
    pub fn report(&self, message: Text, place: Option<Place>) {
        let mut faults = self.audited.borrow_mut();
        if faults.len() < limits::FAULTS {
            faults.push(Fault { severity: Severity::Error, message, place });
        }
    }

    /// Stops the script with an error that it cannot catch. The returned message serves only to make Rhai unwind.
    pub fn fail(&self, error: Error) -> Problem {
        self.budget.stop();
        self.failure.borrow_mut().get_or_insert(error).text().clone().into()
    }
}
