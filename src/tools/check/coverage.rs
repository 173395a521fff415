//! Which roles, actions and other entries some scenarios use, and which they never do.

use super::pack_of;
use engine::game::Game;
use engine::world::Eye;
use indexmap::IndexMap;
use pack::state::{ActionIx, Change, Event, LogEntry, SeatId, Value};
use pack::{Action, ArgKind, Category, Content, Id, Label, Labelled, Lang, Piece, Sentence, Text};
use std::{collections::BTreeSet, rc::Rc};
use table::play::{Command, Session};

/// An entry: the pack that declares it, its category and its id. An action that only one role has is `role.action`.
type Key = (String, Category, String);

#[derive(Default)]
pub struct Coverage {
    /// Whether each entry has been used.
    entries: IndexMap<Key, bool>,
    /// What each category is called.
    nouns: IndexMap<Category, Text>,
    /// The packs that a scenario named. Those that they only extend are not reported.
    played: BTreeSet<String>,
    /// The content whose entries were listed last.
    listed: Option<Rc<Content>>,
    /// The session's revision and its log's length at the last look.
    seen: (u64, usize),
}

/// One category of one pack.
pub struct Covered {
    pub pack: String,
    pub category: Category,
    pub noun: Text,
    pub total: usize,
    pub unused: Vec<String>,
}

fn key(category: Category, label: &Label) -> Key {
    (pack_of(&label.place).to_owned(), category, label.id.to_string())
}

fn action_key(content: &Content, ix: ActionIx) -> Key {
    let action = &content.actions[ix];
    let base = |role| content.plain_id(role);
    let (place, is_other) = (&action.label.place, |other: &Action| {
        other.owner.map(base) != action.owner.map(base) && other.id() == action.id()
    });
    let is_shared = content.actions.iter().any(|other| {
        is_other(other) && other.label.place.file.path == place.file.path && other.label.place.span == place.span
    });
    match action.owner.filter(|_| !is_shared) {
        Some(role) => {
            (pack_of(place).to_owned(), Category::Action, format!("{}.{}", content.plain_id(role), action.id()))
        }
        None => key(Category::Action, &action.label),
    }
}

impl Coverage {
    /// Call this before each scenario.
    pub fn begin(&mut self) {
        self.seen = (0, 0);
    }

    /// Call this after each of its lines.
    pub fn observe(&mut self, session: &Session) {
        let length = session.game().map_or(0, |game| game.state().log.len());
        let (revision, mark) = std::mem::replace(&mut self.seen, (session.revision(), length));
        let Some(game) = session.game().ok().filter(|_| revision != session.revision()) else { return };
        let (content, state) = (game.content(), game.state());
        self.list(&game.rules().content);
        game.deal().mode.into_iter().for_each(|mode| self.mark(content, Category::Mode, &mode));
        for seat in &state.seats {
            self.mark(content, Category::Role, &content.plain_id(seat.role));
            let modifiers = content.roles[seat.role].modifiers.iter();
            modifiers.for_each(|&at| self.mark(content, Category::Modifier, &content.modifiers[at].id()));
        }
        for action in state.records.standing().filter_map(|record| record.action) {
            self.entries.insert(action_key(content, action), true);
        }
        for line in session.entries().last().into_iter().flat_map(|entry| &entry.moves) {
            self.read_choice(game, line);
        }
        for entry in state.log.since(mark) {
            match entry {
                LogEntry::Event(event) => {
                    named_entries(content, event, &mut |category, id| self.mark(content, category, id))
                }
                LogEntry::Note(note) => {
                    if let Change::Ran(act) = &note.change
                        && let Some(seat) = act.by.filter(|_| act.is_act)
                    {
                        self.mark_action(game, seat, act.kind);
                    }
                }
                _ => {}
            }
        }
    }

    pub fn tallies(&self) -> Vec<Covered> {
        let mut tallies: Vec<Covered> = Vec::new();
        for ((pack, category, id), used) in self.entries.iter().filter(|((pack, ..), _)| self.played.contains(pack)) {
            let at = tallies
                .iter()
                .position(|tally| tally.pack == *pack && tally.category == *category)
                .unwrap_or_else(|| {
                    tallies.push(Covered {
                        pack: pack.clone(),
                        category: *category,
                        noun: self.nouns.get(category).cloned().unwrap_or_default(),
                        total: 0,
                        unused: Vec::new(),
                    });
                    tallies.len() - 1
                });
            tallies[at].total += 1;
            tallies[at].unused.extend((!used).then(|| id.clone()));
        }
        tallies.sort_by(|a, b| a.pack.cmp(&b.pack));
        tallies
    }

    fn list(&mut self, content: &Rc<Content>) {
        if self.listed.replace(content.clone()).is_some_and(|last| Rc::ptr_eq(&last, content)) {
            return;
        }
        self.played.insert(content.id().to_string());
        let labels = |category| content.catalog.labels(category).map(move |label| key(category, label));
        let actions = content.actions.enumerate().map(|(ix, _)| action_key(content, ix));
        let kinds = content.kinds.iter().flat_map(|kind| labels(Category::Kind(kind.id())));
        for key in labels(Category::Role)
            .chain(labels(Category::Modifier))
            .chain(actions)
            .chain(labels(Category::Mode))
            .chain(kinds)
        {
            self.nouns.entry(key.1).or_insert_with(|| Text::each(|lang| content.noun(key.1, lang).into()));
            self.entries.entry(key).or_default();
        }
    }

    fn mark(&mut self, content: &Content, category: Category, id: &str) {
        let label = content.catalog.get(category, id);
        label.and_then(|label| self.entries.get_mut(&key(category, label))).into_iter().for_each(|used| *used = true);
    }

    fn mark_action(&mut self, game: &Game, seat: SeatId, id: Id) -> Option<ActionIx> {
        // The act may have changed the seat's role, so try the role that it was dealt too.
        let (content, dealt) = (game.content(), game.deal().roles.get(seat.index()));
        let mut roles = [Some(game.state().seat(seat).role), dealt.and_then(|role| content.roles.position(role))]
            .into_iter()
            .flatten();
        let ruling = content.actions.position(&id).filter(|&action| content.actions[action].is_ruling);
        let held = game.rules().action_of(game.state(), seat, &id);
        let action = ruling.or(held).or_else(|| roles.find_map(|role| content.action_of(role, &id)))?;
        self.entries.insert(action_key(content, action), true);
        Some(action)
    }

    /// Marks the action and the entries in a line of the journal, such as `mage: cast fireball wolf`.
    fn read_choice(&mut self, game: &Game, line: &str) -> Option<()> {
        let Command::Choice(who, mut words) = Command::parse(line).ok()? else { return None };
        let seat = game.sight(Eye::All).find_seat(&who.first()?.text).ok()?;
        let action = self.mark_action(game, seat, words.word().ok()??.text.as_str().into())?;
        for arg in &game.content().actions[action].args {
            let word = words.word().ok()??;
            if let ArgKind::Entry(category @ Category::Kind(_)) = arg.kind {
                self.mark(game.content(), category, &word.text);
            }
        }
        Some(())
    }
}

/// Visits each entry that an event's sentence names, such as the weapon of an attack. Such an entry has been used.
pub(super) fn named_entries(content: &Content, event: &Event, visit: &mut impl FnMut(Category, &str)) {
    let mut sentences: Vec<&Sentence> =
        content.events.get(&event.id).map(|text| text.sentence(Lang::En)).into_iter().collect();
    while let Some(sentence) = sentences.pop() {
        for piece in &sentence.0 {
            match piece {
                Piece::Field(field, Some(category @ Category::Kind(_))) => {
                    let ids = event.fields.get(*field).map(Value::items).unwrap_or_default();
                    ids.iter().filter_map(Value::as_str).for_each(|id| visit(*category, id));
                }
                Piece::Choice(_, yes, no) => sentences.extend([yes, no]),
                _ => {}
            }
        }
    }
}
