//! Finds `put` commands that make an action or an entry available, when play alone does not.

use super::inputs::{Inputs, Variety};
use super::target::held_kind;
use engine::game::{Game, Move};
use engine::world::{Attribute, Eye};
use pack::state::{PropertyIx, Rng, SeatId, Value};
use pack::{Id, Type};
use table::play::{Cursor, write_value};

/// How many seats beside the actor's a change is tried on.
const MOST_OTHERS: usize = 4;
/// How many sets of changes are drawn, when no single change will do.
const DRAWS: usize = 40;

/// The commands that make one change. Raising a number may also need a command that raises its cap.
type Nudge = Vec<Move>;

/// A seat that cannot yet make some choice.
pub struct BlockedChoice<'a> {
    pub game: &'a Game,
    pub me: SeatId,
    pub inputs: &'a Inputs,
    /// The kind and id of the entry that the choice should have.
    pub entry: Option<(Id, Id)>,
}

impl BlockedChoice<'_> {
    /// Finds `put` commands after which `is_open` holds, and drops any that are not needed.
    pub fn pick(&self, dice: &mut Rng, is_open: impl Fn(&Game) -> bool) -> Option<Vec<Move>> {
        let opens = |changes: &[&Nudge]| {
            let try_them =
                |_| Ok(after(self.game, changes.iter().copied().flatten()).is_some_and(|game| is_open(&game)));
            self.game.rules().fast_first(try_them).0.unwrap_or(false)
        };
        let places = self.changes();
        let singles = places.iter().flatten().map(|change| vec![change]);
        let draws = (0..if places.len() > 1 { DRAWS } else { 0 }).map(|_| {
            let draw = places.iter().filter_map(|changes| changes.get(dice.below(changes.len() + 1)));
            draw.collect::<Vec<_>>()
        });
        let mut found = singles.chain(draws).find(|changes| opens(changes))?;
        for at in (0..found.len()).rev() {
            let spare = found.remove(at);
            if !opens(&found) {
                found.insert(at, spare);
            }
        }
        Some(found.into_iter().flatten().cloned().collect())
    }

    /// For each value that the menu reads, the ways to change it.
    fn changes(&self) -> Vec<Vec<Nudge>> {
        let (content, state, sight) = (self.game.content(), self.game.state(), self.game.sight(Eye::All));
        let mut mentions = self.inputs.mentions.clone();
        // Also try the entry's own numbers, since one of them may be its price.
        let entry = self.entry.and_then(|(kind, id)| content.kinds.get(&kind)?.entries.get(&id));
        if let Some(entry) = entry {
            entry.values.iter().for_each(|value| mentions.add_value(value));
        }
        let variety = Variety { sight, me: self.me, mentions: &mentions };
        let others: Vec<SeatId> = (state.living - self.me.into()).iter().take(MOST_OTHERS).collect();

        let mut places = Vec::new();
        for &(ix, is_of_others) in &self.inputs.properties {
            let property = &content.properties[ix];
            // Leave other seats' `seat` properties alone: such a property usually says whose turn it is, which play
            // will change.
            let reaches_others = is_of_others && !property.on_game && property.ty != Type::Seat;
            for &seat in [self.me].iter().chain(others.iter().filter(|_| reaches_others)) {
                places.push(match self.entry.filter(|(kind, _)| held_kind(&property.ty) == Some(*kind)) {
                    Some((_, id)) => give(self.game, ix, seat, id).map(|put| vec![put]).into_iter().collect(),
                    None => {
                        let values = variety.others(&property.ty, &sight.get(ix, seat));
                        values.into_iter().filter_map(|value| assign(self.game, ix, seat, value)).collect()
                    }
                });
            }
        }
        if mentions.words.contains("dead") || mentions.words.contains("alive") {
            let kill = |&seat: &SeatId| {
                vec![Move::Put { seat: Some(seat), attribute: Attribute::Alive, value: Value::Bool(false) }]
            };
            places.push(others.iter().rev().chain([&self.me]).map(kill).collect());
        }
        places.retain(|changes: &Vec<Nudge>| !changes.is_empty());
        places
    }
}

/// The game after some `put` moves, unless one fails or ends the wait.
pub fn after<'a>(game: &Game, moves: impl IntoIterator<Item = &'a Move>) -> Option<Game> {
    let mut game = game.clone();
    let still_waits = |change: &Move| matches!(change, Move::Put { seat, attribute, value } if game.try_put(*seat, attribute, value).unwrap_or(false));
    moves.into_iter().all(still_waits).then_some(game)
}

/// Adds an entry to a property that holds its kind.
pub fn give(game: &Game, ix: PropertyIx, seat: SeatId, id: Id) -> Option<Move> {
    match game.sight(Eye::All).get(ix, seat) {
        Value::Map(counts) => {
            let count = counts.get(id.as_str()).and_then(Value::as_int).unwrap_or(0);
            put(game, Attribute::Count(ix, id.as_str().into()), seat, Value::Int(count.saturating_add(1)))
        }
        Value::List(items) => {
            let longer = [id.into()].into_iter().chain(items.iter().cloned()).collect();
            put(game, Attribute::Property(ix), seat, Value::List(longer))
        }
        _ => put(game, Attribute::Property(ix), seat, id.into()),
    }
}

fn assign(game: &Game, ix: PropertyIx, seat: SeatId, value: Value) -> Option<Nudge> {
    let (property, sight) = (&game.content().properties[ix], game.sight(Eye::All));
    if let (Type::Counts(_), Value::Map(counts), Value::Map(old)) = (&property.ty, &value, sight.get(ix, seat)) {
        let (key, count) = counts.iter().find(|(key, count)| old.get(*key) != Some(count))?;
        return Some(vec![put(game, Attribute::Count(ix, key.clone()), seat, count.clone())?]);
    }
    let cap = property.cap.filter(|&cap| value.as_int() > Some(sight.number(cap, seat)));
    cap.into_iter().chain([ix]).map(|ix| put(game, Attribute::Property(ix), seat, value.clone())).collect()
}

/// A `put` move, or none if the play language cannot write the value.
fn put(game: &Game, attribute: Attribute, seat: SeatId, value: Value) -> Option<Move> {
    let typed = Cursor::new(&write_value(game.state(), &value)).value().ok()?;
    let is_writable = game.sight(Eye::All).parse(&typed, &attribute.ty(game.content())).ok()? == value;
    let seat = (!attribute.is_on_game(game.content())).then_some(seat);
    is_writable.then_some(Move::Put { seat, attribute, value })
}
