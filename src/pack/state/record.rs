//! Acts and effects: what is pending while a phase resolves.

use super::{ActionIx, RoleIx, SeatId, Subject, Value};
use crate::Id;

/// Named values, in the order they were given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields(pub Vec<(Id, Value)>);

impl Fields {
    #[inline]
    pub fn get(&self, name: Id) -> Option<&Value> {
        self.0.iter().find(|(id, _)| *id == name).map(|(_, value)| value)
    }

    pub fn named(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(id, _)| *id == name).map(|(_, value)| value)
    }

    /// About how many bytes they hold.
    pub fn weight(&self) -> usize {
        self.0.iter().map(|field| size_of_val(field) + field.1.weight()).sum()
    }

    pub fn set(&mut self, name: Id, value: Value) {
        match self.0.iter_mut().find(|(id, _)| *id == name) {
            Some((_, old)) => *old = value,
            None => self.0.push((name, value)),
        }
    }
}

/// Identifies a record while it exists. Later records have higher ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RecordId(u32);

/// The current acts and effects, oldest first, including cancelled ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records {
    list: Vec<Record>,
    made: u32,
    /// A Bloom filter of the kinds of effect in the list, so that most queries need no search.
    kinds: u64,
}

fn kind_bit(kind: Id) -> u64 {
    1 << (kind.precomputed_hash() % 64)
}

impl Records {
    /// False only if there is no effect of this kind.
    #[inline]
    pub fn may_have(&self, kind: Id) -> bool {
        self.kinds & kind_bit(kind) != 0
    }

    #[inline]
    pub fn add(&mut self, record: Record) -> RecordId {
        self.made += 1;
        self.kinds |= record.effect_bit();
        self.list.push(Record { id: RecordId(self.made), ..record });
        RecordId(self.made)
    }

    #[inline]
    fn position(&self, id: RecordId) -> Option<usize> {
        // Ids are consecutive unless records were dropped, so first guess the index by counting back from the newest.
        let guess = self.list.len().wrapping_sub(1 + self.made.wrapping_sub(id.0) as usize);
        let is_there = self.list.get(guess).is_some_and(|record| record.id == id);
        if is_there { Some(guess) } else { self.list.binary_search_by_key(&id, |record| record.id).ok() }
    }

    #[inline]
    pub fn get(&self, id: RecordId) -> Option<&Record> {
        self.position(id).map(|at| &self.list[at])
    }

    #[inline]
    pub fn get_mut(&mut self, id: RecordId) -> Option<&mut Record> {
        self.position(id).map(|at| &mut self.list[at])
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Those that have not been cancelled.
    pub fn standing(&self) -> impl Iterator<Item = &Record> {
        self.list.iter().filter(|record| !record.cancelled)
    }

    pub fn retain(&mut self, keep: impl FnMut(&mut Record) -> bool) {
        self.list.retain_mut(keep);
        self.kinds = self.list.iter().fold(0, |kinds, record| kinds | record.effect_bit());
    }
}

/// A player's pending choice (an act), or something that a script recorded (an effect).
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub id: RecordId,
    /// The action's id, or the effect's kind.
    pub kind: Id,
    /// Set for an act.
    pub action: Option<ActionIx>,
    pub by: Option<SeatId>,
    pub target: Option<SeatId>,
    pub fields: Fields,
    /// The role whose script recorded the effect.
    pub script_of: Option<RoleIx>,
    /// How many phases were running when it was made.
    pub depth: usize,
    /// The act's step has run it, or the effect is being committed.
    pub ran: bool,
    /// A script forced, moved or cancelled the act, so it is no longer just what its player chose.
    pub tampered: bool,
    /// It is an impostor's choice for a team that it is not on. Only `seat.acts()` finds it.
    pub is_sham: bool,
    pub cancelled: bool,
    pub kept: bool,
    /// The use that it spent has been given back.
    pub is_refunded: bool,
}

impl Record {
    fn effect_bit(&self) -> u64 {
        if self.action.is_none() { kind_bit(self.kind) } else { 0 }
    }

    /// Whether this is an act that has not run yet and that no script has tampered with.
    pub fn is_open_choice(&self) -> bool {
        self.action.is_some() && !self.ran && !self.tampered
    }

    /// It as it stands, for a note.
    pub fn subject(&self) -> Subject {
        let Record { kind, action, by, target, ref fields, .. } = *self;
        Subject { kind, is_act: action.is_some(), by, target, fields: fields.clone() }
    }

    /// A field's value, where `target` counts as a field.
    #[inline]
    pub fn arg(&self, name: Id, is_target: bool) -> Value {
        if is_target { self.target.into() } else { self.fields.get(name).cloned().unwrap_or_default() }
    }

    pub fn new(kind: Id, by: Option<SeatId>, target: Option<SeatId>, depth: usize) -> Record {
        Record {
            id: RecordId::default(),
            kind,
            action: None,
            by,
            target,
            fields: Fields::default(),
            script_of: None,
            depth,
            ran: false,
            tampered: false,
            is_sham: false,
            cancelled: false,
            kept: false,
            is_refunded: false,
        }
    }
}

/// Sorts acts by seat. Bots choose round the table from some seat, so one rotation usually leaves nothing to do.
#[inline]
pub fn sort_by_seat<T: Ord>(acts: &mut [T]) {
    if let Some(at) = acts.windows(2).position(|pair| pair[0] > pair[1]) {
        acts.rotate_left(at + 1);
        acts.sort_unstable();
    }
}
