//! Which roles, actions and other entries some scenarios use, and which they never do.

use crate::reached::{self, Target};
use engine::game::Game;
use engine::world::Eye;
use indexmap::IndexMap;
use pack::state::{ActionIx, LogEntry, SeatId, Value};
use pack::{Action, Category, Content, Id, Label, Labelled, Lang, Text, join, msg};
use serde_json::{Value as Json, json};
use std::{collections::BTreeMap, collections::BTreeSet, rc::Rc};
use table::play::{Command, Reply, Session, Tone};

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

fn key(category: Category, label: &Label) -> Key {
    (label.place.pack().to_owned(), category, label.id.to_string())
}

fn action_key(content: &Content, ix: ActionIx) -> Key {
    let action = &content.actions[ix];
    let plain = |role| content.plain_id(role);
    let (place, is_other) = (&action.label.place, |other: &Action| {
        other.owner.map(plain) != action.owner.map(plain) && other.id() == action.id()
    });
    let is_shared = content.actions.iter().any(|other| {
        is_other(other) && other.label.place.file.path == place.file.path && other.label.place.span == place.span
    });
    match action.owner.filter(|_| !is_shared) {
        Some(role) => {
            (place.pack().to_owned(), Category::Action, format!("{}.{}", content.plain_id(role), action.id()))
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
        let mut used: Vec<Target> = reached::at_table(game, state).collect();
        used.extend(state.records.standing().filter_map(|record| record.action).map(Target::Action));
        let lines = session.entries().last().into_iter().flat_map(|entry| &entry.moves);
        used.extend(lines.filter_map(|line| read_choice(game, line)).flatten());
        for entry in state.log.since(mark) {
            used.extend(reached::act_in(entry).and_then(|(seat, id)| action_of(game, seat, id)).map(Target::Action));
            if let LogEntry::Event(event) = entry {
                used.extend(reached::named_in(content, event));
            }
        }
        for key in used.into_iter().flat_map(|target| keys(content, target)) {
            self.entries.entry(key).and_modify(|is_used| *is_used = true);
        }
    }

    /// Says how much of each category of each pack was used, and gives the same as JSON.
    pub fn report(&self, reply: &mut Reply, lang: Lang) -> Json {
        let (mut packs, mut tallies) = (BTreeMap::<_, IndexMap<_, Vec<_>>>::new(), Vec::new());
        for ((pack, category, id), is_used) in self.entries.iter().filter(|((pack, ..), _)| self.played.contains(pack))
        {
            packs.entry(pack).or_default().entry(category).or_default().push((id, *is_used));
        }
        for (pack, categories) in packs {
            reply.say(Tone::Heading, msg!("Coverage of {pack}", "Cobertura de {pack}").get(lang));
            for (category, entries) in categories {
                let unused: Vec<_> = entries.iter().filter(|(_, is_used)| !is_used).map(|(id, _)| id).collect();
                let (noun, total, ids) = (self.nouns[category].get(lang), entries.len(), join(&unused));
                let count = format!("  {noun:<10} {:>3}/{total:<3}", total - unused.len());
                match unused.is_empty() {
                    true => reply.say(Tone::Plain, count.trim_end()),
                    false => {
                        reply.say(Tone::Warning, msg!("{count} never used: {ids}", "{count} sin usar: {ids}").get(lang))
                    }
                }
                tallies.push(json!({ "pack": pack, "kind": category.key(), "total": total, "unused": unused }));
            }
        }
        tallies.into()
    }

    fn list(&mut self, content: &Rc<Content>) {
        if self.listed.replace(content.clone()).is_some_and(|last| Rc::ptr_eq(&last, content)) {
            return;
        }
        self.played.insert(content.id().to_string());
        let labels = |category| content.catalog.labels(category).map(move |label| key(category, label));
        // Only bots argue.
        let actions = content.actions.enumerate().filter(|(_, it)| it.testify != Some(pack::Testify::Argue));
        let actions = actions.map(|(ix, _)| action_key(content, ix));
        let kinds = content.kinds.iter().flat_map(|kind| labels(Category::Kind(kind.id())));
        let roles = labels(Category::Role).chain(labels(Category::Modifier));
        for key in roles.chain(actions).chain(labels(Category::Mode)).chain(kinds) {
            self.nouns.entry(key.1).or_insert_with(|| Text::each(|lang| content.noun(key.1, lang).into()));
            self.entries.entry(key).or_default();
        }
    }
}

/// The entries that count as used with a target. A modified role uses its plain role and each of its modifiers.
fn keys(content: &Content, target: Target) -> Vec<Key> {
    match target {
        Target::Action(action) => vec![action_key(content, action)],
        Target::Role(role) => {
            let plain = content.catalog.get(Category::Role, &content.plain_id(role)).map(|it| key(Category::Role, it));
            let modifiers = content.roles[role].modifiers.iter();
            modifiers.map(|&at| key(Category::Modifier, &content.modifiers[at].label)).chain(plain).collect()
        }
        _ => Vec::from_iter(target.label(content).map(|label| key(target.category(), label))),
    }
}

fn action_of(game: &Game, seat: SeatId, id: Id) -> Option<ActionIx> {
    // The act may have changed what the seat holds, so try its role and the one that it was dealt too.
    let (content, state) = (game.content(), game.state());
    let dealt = game.deal().roles.get(seat.index()).and_then(|role| content.roles.position(role));
    let mut roles = [state.seat(seat).role].into_iter().chain(dealt);
    reached::held_action(content, &[state], seat, id).or_else(|| roles.find_map(|role| content.action_of(role, &id)))
}

/// The action and the entries in a line of the journal, such as `mage: cast fireball wolf`.
fn read_choice(game: &Game, line: &str) -> Option<Vec<Target>> {
    let Command::Choice(who, mut words) = Command::parse(line).ok()? else { return None };
    let seat = game.sight(Eye::All).find_seat(&who.first()?.text).ok()?;
    let action = action_of(game, seat, words.word().ok()??.text.as_str().into())?;
    let args: Vec<Value> =
        std::iter::from_fn(|| words.word().ok()?).map(|word| Value::Text(word.text.into())).collect();
    Some(reached::by_choice(game.content(), action, &args).collect())
}
