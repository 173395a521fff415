//! Events kept apart from the log, so that `told` and the odds need not walk all of it on every call.

use pack::state::{Audience, Event, Log, LogEntry, Report};
use pack::{Content, Id};
use std::rc::Rc;

/// Some ids of events, and the events that have them.
type Topic = (Rc<[Id]>, Digest<Vec<Event>>);

#[derive(Default)]
pub struct Recall {
    topics: Vec<Topic>,
    results: Digest<Vec<(Audience, Rc<Report>)>>,
}

/// Items picked from a log's events, oldest first, and extended as the log grows.
#[derive(Default)]
struct Digest<Items> {
    /// The log as it was when `items` was last updated.
    log: Log,
    items: Items,
}

impl<T> Digest<Vec<T>> {
    fn follow(&mut self, log: &Log, pick: impl Fn(&Event) -> Option<T>) -> &[T] {
        let known = if log.continues(&self.log) { self.log.len() } else { 0 };
        if known == 0 {
            self.items.clear();
        }
        if known < log.len() || known == 0 {
            let (old, news) = (self.items.len(), log.newest_first().take(log.len() - known));
            self.items.extend(news.filter_map(|entry| if let LogEntry::Event(it) = entry { pick(it) } else { None }));
            self.items[old..].reverse();
            self.log.clone_from(log);
        }
        &self.items
    }
}

impl Recall {
    /// The log's events with any of these ids.
    pub fn events(&mut self, log: &Log, ids: &Rc<[Id]>) -> &[Event] {
        let at = self.topics.iter().position(|(topic, _)| topic == ids).unwrap_or_else(|| {
            self.topics.push((ids.clone(), Digest::default()));
            self.topics.len() - 1
        });
        self.topics[at].1.follow(log, |event| ids.contains(&event.id).then(|| event.clone()))
    }

    /// The log's results, each with who heard it.
    pub fn results(&mut self, log: &Log, content: &Content) -> &[(Audience, Rc<Report>)] {
        self.results.follow(log, |event| {
            content.evidence.results.iter().any(|form| form.label.id == event.id).then_some(())?;
            Some((event.audience, Rc::new(crate::deduction::testimony::result_of(content, event)?)))
        })
    }
}
