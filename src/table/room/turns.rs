//! Who may act. Whatever the whole table can notice, such as who is waited for or gets the device, follows from public
//! facts alone, and so gives no role away.

use super::{Chooser, Errand, Room, Speakers};
use engine::game::{Game, Offer};
use engine::world::Eye;
use pack::state::{ActionIx, SeatId, SeatSet};
use pack::{Action, Atom, Lang, Result, SelectorWord, Waits};

/// A choice that has yet to be made: the actions that compete for one slot.
pub struct Due {
    pub chooser: Chooser,
    pub offers: Vec<Offer>,
}

/// Which choices to look for.
#[derive(Clone, Copy)]
pub enum Owed<'a> {
    /// Those that everyone knows the seat is asked for: every role has them, or the phase is for that seat.
    Known,
    /// Those of them that everyone sees made.
    Aloud,
    /// The known ones, and any other that the phase cannot end without.
    Needed,
    /// The abilities that only the seat knows it has.
    Unknown,
    Among(&'a [ActionIx]),
}

/// What a table with one device has to do in an open phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meeting {
    Poll,
    Talk,
    Close,
}

/// The running phase's actions that someone is expected to decide on, whoever holds them.
pub(super) fn expected_actions(game: &Game) -> impl Iterator<Item = &Action> {
    game.phase_actions().filter(|action| !action.optional)
}

/// The seats that could take one of these actions, for all that a bystander knows.
fn could_take<'a>(game: &Game, actions: impl Iterator<Item = &'a Action>) -> SeatSet {
    let (sight, is_secret) = (game.sight(Eye::Public), game.phase().secret);
    let is_known =
        |atom: &Atom| matches!(atom, Atom::Living | Atom::Dead) || (matches!(atom, Atom::Called) && !is_secret);
    let is_public = |word: &&SelectorWord| word.atoms.iter().all(|(_, atom)| is_known(atom));
    let takers = |action: &Action| {
        let words = action.who.words.iter().filter(is_public);
        words.fold(game.state().present, |left, word| sight.narrow_by_word(word, None, left))
    };
    actions.map(takers).fold(SeatSet::EMPTY, |all, seats| all | seats)
}

impl Room {
    /// The people whom the phase waits for, ready or not: those who may speak, and those who may have a choice.
    pub fn awaited(&self) -> SeatSet {
        let Some(game) = self.game().ok().filter(|_| !self.is_briefing()) else { return self.people() };
        let called = game.state().frame().called.filter(|_| !game.phase().secret);
        self.people() & (called.map_or(game.state().living, SeatSet::from) | could_take(game, expected_actions(game)))
    }

    /// Those of them who know of the phase, as not all do of a secret interrupt. The table must not be told who they are.
    pub fn insiders(&self) -> SeatSet {
        let audience = self.game().ok().filter(|_| !self.is_briefing()).map(|game| game.state().frame().audience);
        self.awaited().filter(|seat| audience.is_none_or(|audience| audience.includes(seat)))
    }

    /// Those of the awaited who are not ready. A cast has no secrets, so there it is just those who have a choice to make.
    pub fn still_awaited(&self) -> Result<SeatSet> {
        let game = self.game()?;
        Ok(match game.phase().waits {
            _ if game.is_over() => SeatSet::EMPTY,
            Waits::Choices if self.is_cast() && !game.phase().secret => self.people() & game.undecided()?,
            _ => self.awaited() - self.ready_seats(),
        })
    }

    /// The people whom a device visits when nobody may stand out: the living, and all the dead if any may do anything.
    pub(super) fn visited(&self) -> SeatSet {
        let visited = |game: &Game| game.state().living | could_take(game, game.phase_actions());
        self.people() & self.game().map(visited).unwrap_or_default()
    }

    pub fn ready_seats(&self) -> SeatSet {
        self.play.iter().flat_map(|play| &play.wait.ready).map(|&seat| SeatId::new(seat)).collect()
    }

    /// The first choice of a kind that one of these people has yet to make. Only its owner or a narrator may be told.
    pub fn next_due(&self, seats: SeatSet, owed: Owed, lang: Lang) -> Result<Option<Due>> {
        let (game, all) = (self.game()?, &self.game()?.content().actions);
        for seat in (seats & self.people()).iter().filter(|_| self.is_open()) {
            let is_owed = |&ix: &ActionIx| {
                let (action, is_called) = (&all[ix], game.state().frame().called == Some(seat));
                let is_known = !action.optional && (action.owner.is_none() || is_called);
                let is_wanted = match owed {
                    Owed::Known => is_known,
                    Owed::Aloud => is_known && matches!(action.seen_by.only_atom(), Some(Atom::Anyone)),
                    Owed::Needed => is_known || (!action.optional && game.phase().waits == Waits::Choices),
                    Owed::Unknown => !is_known && !action.optional,
                    Owed::Among(actions) => actions.contains(&ix),
                };
                is_wanted && !action.is_free() && !game.has_decided(seat, action.slot)
            };
            let actions: Vec<ActionIx> = game.menu(seat)?.into_iter().filter(is_owed).collect();
            let rivals = actions.iter().filter(|&&ix| all[ix].slot == all[actions[0]].slot);
            let offers: Vec<Offer> = rivals.map(|&ix| game.offer(seat, ix, lang)).collect::<Result<_>>()?;
            if !offers.is_empty() {
                return Ok(Some(Due { chooser: seat.into(), offers }));
            }
        }
        Ok(None)
    }

    /// In a cast, where it is no secret, the seats that have yet to choose.
    pub fn choosing_in_cast(&self) -> Result<SeatSet> {
        let game = self.game()?;
        if self.is_cast() && !game.phase().secret { game.undecided() } else { Ok(SeatSet::EMPTY) }
    }

    /// Of a cast, the first seat that is waited for, or else the first that can still do something.
    pub fn next_in_cast(&self) -> Result<Option<SeatId>> {
        let game = self.game()?;
        let mut next = game.undecided()?.first();
        for seat in game.state().present - game.state().frame().done {
            if next.is_none() && !game.menu(seat)?.is_empty() {
                next = Some(seat);
            }
        }
        Ok(next)
    }

    /// Whether the phase is for one seat, or ends only when its choices are made, so that nobody should be kept waiting.
    pub fn is_urgent(&self) -> bool {
        self.game().is_ok_and(|game| game.phase().waits == Waits::Choices || game.state().frame().called.is_some())
    }

    /// Whether, for all that the table knows, some players have a choice in this phase that others lack.
    pub fn hides_abilities(&self) -> Result<bool> {
        self.game().map(|game| game.phase().secret || expected_actions(game).any(|action| action.owner.is_some()))
    }

    /// Lets the bots do what they would before a table with one device decides anything, and says what is left to do.
    pub fn meet(&mut self) -> Result<Meeting> {
        let (phase, is_polled) = (self.phase()?, self.play()?.wait.is_polled);
        let (needs_choices, is_exchange) = (phase.waits == Waits::Choices, phase.exchange);
        let must_poll = !is_polled && (needs_choices || self.next_due(self.people(), Owed::Known, Lang::En)?.is_some());
        if is_exchange && !needs_choices {
            self.let_bots_talk(if must_poll { Speakers::First } else { Speakers::All })?;
        } else if !must_poll {
            self.let_bots_choose()?;
        }
        Ok(match self.is_open() {
            true if must_poll => Meeting::Poll,
            true if !needs_choices && self.time_left() != Some(0) => Meeting::Talk,
            _ => Meeting::Close,
        })
    }

    /// Once the choices that everyone sees are made, sends the device round for the others.
    pub fn poll_in_private(&mut self) -> Result<()> {
        self.play_mut()?.wait.is_polled = true;
        let game = self.game()?;
        // A phase that waits for someone's own ability must not show whose.
        if self.is_open() && game.phase().waits == Waits::Choices && game.state().frame().called.is_none() {
            return self.send_to_everyone();
        }
        let mut owing = SeatSet::EMPTY;
        for seat in self.people() {
            owing.set(seat, self.next_due(seat.into(), Owed::Known, Lang::En)?.is_some());
        }
        self.send_to(owing, Errand::Quick)
    }
}
