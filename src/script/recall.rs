//! The events of one topic, kept apart from the log so that `told` need not walk all of it on every call.

use crate::base::Id;
use crate::state::{Event, Log, LogEntry};
use std::rc::Rc;

#[derive(Default)]
pub struct Recall(Vec<Topic>);

struct Topic {
    ids: Rc<[Id]>,
    /// The log that `events` were last brought up to.
    log: Log,
    events: Vec<Event>,
}

impl Recall {
    /// The log's events with any of these ids, oldest first.
    pub fn events(&mut self, log: &Log, ids: &Rc<[Id]>) -> &[Event] {
        let at = self.0.iter().position(|topic| topic.ids == *ids).unwrap_or_else(|| {
            self.0.push(Topic { ids: ids.clone(), log: Log::default(), events: Vec::new() });
            self.0.len() - 1
        });
        let topic = &mut self.0[at];
        let known = if log.continues(&topic.log) { topic.log.len() } else { 0 };
        if known == 0 {
            topic.events.clear();
        }
        topic.events.extend(log.since(known).into_iter().filter_map(|entry| match entry {
            LogEntry::Event(event) if ids.contains(&event.id) => Some(event.clone()),
            _ => None,
        }));
        topic.log.clone_from(log);
        &topic.events
    }
}
