//! The order in which bots take their turns. In an exchange they go round more than once, and so can answer each other.

use crate::deduction::bots::Listener;
use crate::deduction::{Bots, Misses, Occasion, Policy};
use crate::game::Game;
use crate::world::Eye;
use pack::state::{ActionIx, SeatId, SeatSet, Value};
use pack::{Action, Result, Testify, Waits};

/// How often the bots vote before their last word, if claims keep changing the matter.
const MOST_BALLOTS: usize = 2;

/// How each seat's bot plays, or none for a person.
pub type PolicyOf<'a> = &'a dyn Fn(&Game, SeatId) -> Option<Policy>;

/// For each seat, how much had been said and how many votes stood against it when it last had a turn.
type Heard = smallvec::SmallVec<[Option<(usize, usize)>; 16]>;

/// One pass in which each bot gets a turn, and what bots may do in it.
#[derive(Clone, Copy)]
pub(crate) struct Lap {
    reach: Scope,
    /// The seats whose public votes a bot may change.
    revoters: SeatSet,
    /// Whether bots that have already claimed a role may testify again. Results come at night, so once a day is enough.
    asks_claimants: bool,
    /// Whether the bot has heard anything since it was last asked to testify.
    has_news: bool,
    /// The seats that no bot plays.
    people: SeatSet,
    /// Whether bots write their wills. They do so in secret phases, where they may die before they can speak.
    writes_wills: bool,
}

/// What bots may do in a lap. Each variant includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Scope {
    Testimony,
    OpenVotes,
    Talk,
    /// Private choices too, after which the bot is done.
    Everything,
}

impl Lap {
    pub fn covers(self, action: &Action, has_claimed: bool) -> bool {
        let needs = match action {
            _ if action.testify == Some(Testify::Aloud) => {
                return self.has_news && (self.asks_claimants || !has_claimed);
            }
            _ if action.testify == Some(Testify::InWill) => return self.writes_wills,
            _ if action.testify == Some(Testify::Argue) => return false,
            _ if action.is_open_ballot() => Scope::OpenVotes,
            _ if action.is_free() => Scope::Talk,
            _ => Scope::Everything,
        };
        self.reach >= needs
    }

    pub fn has_people(self) -> bool {
        !self.people.is_empty()
    }

    pub fn is_last(self) -> bool {
        self.reach == Scope::Everything
    }

    pub fn may_revote(self, seat: SeatId) -> bool {
        self.revoters.contains(seat)
    }
}

impl Game {
    /// Lets each bot that has yet to choose do so, until the phase changes. After an error, discard the game.
    pub fn play_bots(&mut self, policy_of: PolicyOf, listener: Listener) -> Result<()> {
        self.play_bots_counting(policy_of, listener, None)
    }

    /// The same, and quicker, at a table with no people.
    pub fn play_among(&mut self, bots: &Bots, listener: Listener, misses: &mut Misses) -> Result<()> {
        self.play_bots_counting(&|game, seat| Some(bots.policy(game, seat)), listener, Some(misses))
    }

    /// As [`Game::play_bots`], and counts how many of the `sensible_` functions' moves were legal.
    #[inline(always)]
    pub fn play_bots_counting(
        &mut self,
        policy_of: PolicyOf,
        listener: Listener,
        mut misses: Option<&mut Misses>,
    ) -> Result<()> {
        let (opening, mut revoters) = (self.state.openings, SeatSet::EMPTY);
        let (mut is_morning, writes_wills) = (self.is_morning(), self.phase().secret);
        let (mut people, mut reasoners, mut are_all_blind) = (SeatSet::EMPTY, SeatSet::EMPTY, true);
        for seat in self.state.present {
            match policy_of(self, seat) {
                None => people.insert(seat),
                Some(policy) if policy.reasons() => reasoners.insert(seat),
                Some(policy) => are_all_blind &= policy == Policy::Blind,
            }
        }
        if are_all_blind && reasoners.is_empty() && !self.rules.hooks().phase(self.state.frame().phase).is_for_the_blind
        {
            return Ok(());
        }
        let mut heard = Heard::new();
        if people.is_empty() && !is_morning && !reasoners.is_empty() {
            self.take_as_heard(&mut heard);
        }
        // Gives whether anyone claimed or reported.
        let mut go_round = |game: &mut Game, reach, revoters| {
            let lap = Lap {
                reach,
                revoters,
                asks_claimants: std::mem::take(&mut is_morning),
                writes_wills,
                people,
                has_news: true,
            };
            let said = game.state.testimony.len();
            game.go_round(opening, (lap, &mut heard), policy_of, listener, misses.as_deref_mut())?;
            Ok::<_, pack::Error>(game.state.testimony.len() != said)
        };
        let has_votes = !reasoners.is_empty()
            && self.content().evidence.is_deduction
            && self.phase_actions().any(Action::is_open_ballot);
        if !reasoners.is_empty() && (self.phase().exchange || (has_votes && !self.phase().secret)) {
            // A bot does not change a vote or a pass that a person typed for its seat.
            let passed = self.state.frame().passed.iter().fold(SeatSet::EMPTY, |all, (_, seats)| all | *seats);
            revoters = reasoners - self.sight(Eye::Public).open_votes().filter_map(|act| act.by).collect() - passed;
            // A claim is answered before anyone votes on it, and a vote by the claims of those whom it puts at risk.
            for ballot in 0..=MOST_BALLOTS {
                let mut has_news = ballot == 0;
                while self.content().evidence.has_claims && go_round(self, Scope::Testimony, revoters)? {
                    has_news = true;
                }
                if !(has_news && has_votes && ballot < MOST_BALLOTS) {
                    break;
                }
                go_round(self, Scope::OpenVotes, revoters)?;
            }
        }
        go_round(self, Scope::Everything, revoters).map(drop)
    }

    /// Among bots, all that was said earlier today has been answered. Only the accused have anything new to answer.
    fn take_as_heard(&self, heard: &mut Heard) {
        let accusers = self.content().evidence.accused_by.map(|it| self.state.columns[usize::from(it)].truthy);
        let accused = accusers.unwrap_or_default() | self.sight(Eye::Public).accused().into();
        let now = (self.state.testimony.len() + self.state.frame().talk.len(), 1);
        heard.extend((0..self.state.seats.len()).map(|seat| (!accused.contains(SeatId::new(seat))).then_some(now)));
    }

    pub(super) fn occasion(&self, me: SeatId, lap: Lap, policy: Policy, action: ActionIx) -> Occasion {
        // A pass is not seen, so it must look the same as a secret choice, or as none.
        let (sight, slot) = (self.sight(Eye::Seat(me)), self.content().actions[action].slot);
        let has_voted = |seat| self.choice_in(seat, slot).is_some_and(|act| sight.sees_record(act));
        let have_people_voted = || lap.has_people() && (lap.people & self.state.living).iter().all(has_voted);
        let people = lap.has_people().then_some(self.lang);
        Occasion { action, policy, people, is_last_call: lap.is_last() || have_people_voted() }
    }

    /// In an exchange, lets the bots speak and cast or change their open votes, and leaves them free to do so again.
    pub fn let_bots_talk(&mut self, policy_of: PolicyOf, speakers: SeatSet, listener: Listener) -> Result<()> {
        let (opening, revoters) = (self.state.openings, self.state.present);
        let people = self.state.present.filter(|seat| policy_of(self, seat).is_none());
        let policy_of = |game: &Game, seat| policy_of(game, seat).filter(|_| speakers.contains(seat));
        let mut heard = Heard::new();
        for reach in [Scope::Testimony, Scope::Talk] {
            if self.phase().exchange {
                let lap = Lap {
                    reach,
                    revoters,
                    asks_claimants: self.is_morning(),
                    writes_wills: false,
                    people,
                    has_news: true,
                };
                self.go_round(opening, (lap, &mut heard), &policy_of, listener, None)?;
            }
        }
        Ok(())
    }

    fn is_morning(&self) -> bool {
        self.rules.hooks().phase(self.state.frame().phase).is_morning
    }

    /// The seats that go first in an exchange with people. If the phase has a public vote they are fewer than half of
    /// the living, so that the vote is not settled before a person has seen it.
    pub fn first_speakers(&self) -> SeatSet {
        let (living, first) = (self.state.living, self.bot_dice(1, 0).below(self.state.living.len()));
        match self.phase_actions().any(Action::is_open_ballot) {
            true => living.iter().cycle().skip(first).take(living.len().saturating_sub(1) / 2).collect(),
            false => self.state.present,
        }
    }

    fn go_round(
        &mut self,
        opening: u64,
        (mut lap, heard): (Lap, &mut Heard),
        policy_of: PolicyOf,
        listener: Listener,
        mut misses: Option<&mut Misses>,
    ) -> Result<()> {
        let seats = self.state.present - self.state.frame().done;
        let waits_for_all = self.phase().waits == Waits::Choices;
        // Someone else begins each time, so that no seat always votes first.
        let first = self.bot_dice(1, 0).below(seats.len());
        let last: SeatSet = seats.iter().take(first).collect();
        let is_for_the_living = !waits_for_all && self.rules.hooks().phase(self.state.frame().phase).is_for_the_living;
        let seats = if is_for_the_living { seats & self.state.living } else { seats };
        for seat in (seats - last).iter().chain(last & seats) {
            if !self.is_at(opening) {
                break;
            }
            // Most turns would come to nothing, and are cheaper to skip here.
            let Some(policy) = policy_of(self, seat).filter(|policy| policy.reasons() || lap.is_last()) else {
                continue;
            };
            let (own, is_dead) = (self.rules.repertoire(&self.state, seat), !self.state.living.contains(seat));
            let is_idle = match policy {
                Policy::Random => false,
                Policy::Blind => own.blind.is_empty() || (is_dead && own.blind_needs_life),
                _ => is_dead && own.needs_life,
            };
            if is_idle && !waits_for_all {
                continue;
            }
            if policy.reasons() {
                let against = self.sight(Eye::Public).votes_against(seat);
                let now = (self.state.testimony.len() + self.state.frame().talk.len(), against.max(1));
                heard.resize(self.state.seats.len(), None);
                lap.has_news = heard[seat.index()].replace(now) != Some(now);
            }
            if lap.reach != Scope::Testimony || lap.has_news {
                self.play_turn((seat, &own), policy, lap, listener, misses.as_deref_mut())?;
            }
        }
        Ok(())
    }

    /// Whether the seat's pending choice is already this action with these arguments.
    pub(crate) fn holds(&self, seat: SeatId, ix: ActionIx, args: &[Value]) -> bool {
        let action = &self.content().actions[ix];
        let held = self.choice_in(seat, action.slot).filter(|act| act.action == Some(ix));
        held.is_some_and(|act| {
            action.args.iter().zip(args).all(|(arg, value)| act.arg(arg.name, arg.is_target) == *value)
        })
    }
}
