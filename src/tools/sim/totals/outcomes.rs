//! What came of each action: whom it was aimed at, and who lived or died because of it.
//!
//! No pack says that. It is found by playing the night or the day again without the one choice, where that may matter.

use engine::deduction::Power;
use engine::game::{Game, Move};
use engine::script::Purpose;
use engine::world::Eye;
use pack::state::{ActionIx, SeatId, SeatSet};
use pack::{Action, Lang};

/// How many phases a night or a day may take to end once it has gone another way.
const MOST_PHASES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Saves,
    EnemiesKilled,
    FriendsKilled,
    /// An enemy whom it had looked into, and its user had reported on, was executed.
    Hangings,
    EnemiesHit,
    FriendsHit,
}

impl Outcome {
    pub const ALL: [Outcome; 6] = {
        use Outcome::*;
        [Saves, EnemiesKilled, FriendsKilled, Hangings, EnemiesHit, FriendsHit]
    };

    pub fn id(self) -> &'static str {
        ["saves", "enemies-killed", "friends-killed", "hangings", "enemies-hit", "friends-hit"][self as usize]
    }

    pub fn name(self, lang: Lang) -> &'static str {
        let en = ["saves", "enemies killed", "friends killed", "hanged on it", "enemies hit", "friends hit"];
        let es = ["salvados", "rivales muertos", "aliados muertos", "ejecutados así", "a rivales", "a aliados"];
        lang.pick(en, es)[self as usize]
    }

    /// Whether anything is counted for an action.
    pub fn is_kept_for(action: &Action) -> bool {
        action.is_a_power() || (action.is_open_ballot() && !action.args.is_empty())
    }
}

/// A choice that stood.
#[derive(Clone, Copy)]
struct Deed {
    /// Its place among the moves.
    at: usize,
    by: SeatId,
    action: ActionIx,
    purpose: Option<Purpose>,
    named: SeatSet,
}

/// Follows one game, a night or a day at a time.
pub struct Witness {
    before: Game,
    moves: Vec<Move>,
    /// The investigations so far.
    studies: Vec<Deed>,
    pub seen: Vec<(ActionIx, Outcome)>,
}

impl Witness {
    pub fn new(game: &Game) -> Witness {
        Witness { before: game.clone(), moves: Vec::new(), studies: Vec::new(), seen: Vec::new() }
    }

    pub fn note(&mut self, change: &Move) {
        self.moves.push(change.clone());
    }

    /// Counts the outcomes, if the night or the day has just ended.
    pub fn look_at(&mut self, game: &Game) {
        if !self.has_ended(game) {
            return;
        }
        let (deeds, died) = (self.deeds(), self.before.state().living - game.state().living);
        let named_by = |is_wanted: &dyn Fn(&Deed) -> bool| {
            deeds.iter().filter(|it| is_wanted(it)).fold(SeatSet::EMPTY, |all, it| all | it.named)
        };
        let attacks = |deed: &Deed| matches!(deed.purpose, Some(Purpose::Kills | Purpose::Vote));
        let (spared, hanged) = (named_by(&attacks) - died, named_by(&|it| it.purpose == Some(Purpose::Vote)) & died);
        let foiled: SeatSet =
            deeds.iter().filter(|it| attacks(it) && !(it.named & spared).is_empty()).map(|it| it.by).collect();
        let involved = died | spared | foiled | named_by(&|it| died.contains(it.by));

        let mut claimed = Vec::new();
        for deed in &deeds {
            let action = &game.content().actions[deed.action];
            let (saved, killed) = match deed.purpose {
                // Many choose, and one dies. That counts once.
                _ if attacks(deed) && (deed.purpose == Some(Purpose::Vote) || action.is_a_teams()) => {
                    let claim = (Power::of(deed.action, game.content()), action.label.id, deed.named & died);
                    let is_new = !claimed.contains(&claim);
                    claimed.push(claim);
                    (SeatSet::EMPTY, if is_new { claim.2 } else { SeatSet::EMPTY })
                }
                Some(Purpose::Investigates) => Default::default(),
                _ if self.is_for_later(deed) => Default::default(),
                Some(Purpose::Kills) if (deed.named & died).is_empty() => Default::default(),
                _ if !deed.named.is_empty() && (deed.named & involved).is_empty() => Default::default(),
                _ if deed.named.is_empty() && !involved.contains(deed.by) => Default::default(),
                _ => {
                    let otherwise = self.living_without(deed);
                    (game.state().living - otherwise, (otherwise - game.state().living) & died)
                }
            };
            self.count(deed, saved, [Outcome::Saves; 2]);
            self.count(deed, killed, [Outcome::EnemiesKilled, Outcome::FriendsKilled]);
            if deed.purpose != Some(Purpose::Vote) {
                self.count(deed, deed.named, [Outcome::EnemiesHit, Outcome::FriendsHit]);
            }
        }
        self.studies.extend(deeds.iter().filter(|it| it.purpose == Some(Purpose::Investigates)));
        for victim in hanged {
            let has_reported = |by: SeatId| {
                let mut fields = game.state().testimony.reports_by(by).flat_map(|it| &it.fields.0);
                fields.any(|(_, value)| value.seats().contains(victim))
            };
            let led_to_it = |it: &&Deed| it.named.contains(victim) && self.is_enemy(it, victim) && has_reported(it.by);
            let study = self.studies.iter().find(led_to_it);
            self.seen.extend(study.map(|it| (it.action, Outcome::Hangings)));
        }
        self.before = game.clone();
        self.moves.clear();
    }

    fn has_ended(&self, game: &Game) -> bool {
        let when = |game: &Game| (game.phase().secret, game.state().round);
        game.is_over() || when(game) != when(&self.before)
    }

    /// The choices since the night or the day began. Of a seat's votes, only the last stood.
    fn deeds(&self) -> Vec<Deed> {
        let mut deeds: Vec<Deed> = Vec::new();
        for (at, change) in self.moves.iter().enumerate() {
            let &Move::Choose { seat: by, action, ref args } = change else { continue };
            if Outcome::is_kept_for(&self.before.content().actions[action]) {
                let named = args.iter().fold(SeatSet::EMPTY, |all, arg| all | arg.seats());
                deeds.retain(|it| (it.by, it.action) != (by, action));
                deeds.push(Deed { at, by, action, purpose: self.before.rules().hooks().action(action).purpose, named });
            }
        }
        deeds
    }

    /// Whether it is chosen by day for the night, or the other way round.
    fn is_for_later(&self, deed: &Deed) -> bool {
        let (hooks, phases) = (self.before.rules().hooks(), &self.before.content().phases);
        let step = hooks.action(deed.action).step;
        step.is_some_and(|step| phases[hooks.steps[step].phase].secret != self.before.phase().secret)
    }

    /// Who would have lived if everything else had been chosen as it was.
    fn living_without(&self, deed: &Deed) -> SeatSet {
        let (mut game, action) = (self.before.clone(), &self.before.content().actions[deed.action]);
        let pass = (!action.is_free()).then_some(Move::Pass { seat: deed.by, slot: Some(action.slot) });
        let (earlier, later) = (&self.moves[..deed.at], &self.moves[deed.at + 1..]);
        for change in earlier.iter().chain(&pass).chain(later).chain([&Move::Next; MOST_PHASES]) {
            if self.has_ended(&game) {
                break;
            }
            // A choice that is no longer legal is refused before it changes anything.
            let _ = game.apply_or_spoil(change);
        }
        game.state().living
    }

    /// The table's vote is against the threats, and anything else against other sides.
    fn is_enemy(&self, deed: &Deed, seat: SeatId) -> bool {
        match deed.purpose {
            Some(Purpose::Vote) => self.before.sight(Eye::All).fits(&self.before.content().evidence.threat, None, seat),
            _ => self.before.side_of(seat) != self.before.side_of(deed.by),
        }
    }

    fn count(&mut self, deed: &Deed, seats: SeatSet, [enemy, friend]: [Outcome; 2]) {
        // A seat that was added meanwhile had no side before.
        for seat in seats & self.before.state().present {
            self.seen.push((deed.action, if self.is_enemy(deed, seat) { enemy } else { friend }));
        }
    }
}
