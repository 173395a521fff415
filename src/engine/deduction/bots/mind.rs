//! How a bot judges the other players: the odds, its reads of them, and its whims.
//!
//! A read stands in for tone and faces. It is noise with a little of the truth in it, so a bot has reads only at a
//! table of bots. Anywhere else it has small whims alone.

use super::Policy;
use crate::deduction::odds::{Odds, Ways};
use crate::world::{Eye, Sight};
use pack::state::{ActionIx, Known, Report, RoleIx, SeatId, SeatSet, mix};
use pack::{Habits, Lang};
use smallvec::SmallVec;
use std::f32::consts::FRAC_1_SQRT_2;

/// Reads add up over at most this many days.
const DAYS_READ: usize = 12;
/// What a claim of a power, and of one that brings results, adds to how much a seat is feared.
const FEAR_BY_RANK: [f32; 3] = [0.0, 2.0, 4.0];
/// How far a power that brings no results gives itself away, beside one that does.
const LESSER_NERVES: f32 = 0.5;
/// The share of its whims that a bot keeps at a table with people, where it has no reads to make up for them.
const WHIM_WITH_PEOPLE: f32 = 0.3;

/// What a bot is deciding, and in what company.
#[derive(Clone, Copy, Default)]
pub struct Occasion {
    pub action: ActionIx,
    pub policy: Policy,
    /// The language that people at the table read, or none if it has only bots.
    pub people: Option<Lang>,
    /// Nobody is still to be heard, so a vote may settle the matter.
    pub is_last_call: bool,
}

/// The kinds of noise, each with dice of its own.
#[derive(Clone, Copy)]
enum Noise {
    Read,
    Whim,
    Tell,
    Draw,
}

pub struct Mind<'a> {
    /// The bot's own.
    sight: Sight<'a>,
    me: SeatId,
    habits: &'a Habits,
    occasion: Occasion,
}

impl<'a> Mind<'a> {
    pub fn new(sight: Sight<'a>, me: SeatId, occasion: Occasion) -> Mind<'a> {
        Mind { sight: Sight { eye: Eye::Seat(me), ..sight }, me, habits: &sight.content.evidence.habits, occasion }
    }

    fn dice(&self, noise: Noise, keys: [u64; 3]) -> u64 {
        let key = keys.into_iter().fold(noise as u64, |all, key| all.wrapping_mul(0x1_0001).wrapping_add(key));
        mix(self.sight.state.dice.seed.rotate_left(17), key)
    }

    /// A number with mean 0 and spread 1, which is the same whenever it is asked for with the same keys.
    fn noise(&self, noise: Noise, keys: [usize; 3]) -> f32 {
        let bits = self.dice(noise, keys.map(|key| key as u64));
        let sum: u64 = (0..4).map(|at| bits >> (16 * at) & 0xffff).sum();
        (sum as f32 / 65_535.0 - 2.0) * 3.0_f32.sqrt()
    }

    /// Whether something with this chance happens. The bots of one side get the same answer for the same key.
    pub fn draws(&self, percent: i64, key: i64) -> bool {
        let side = usize::from(self.sight.believed_side(self.me)) as u64;
        ((self.dice(Noise::Draw, [side, 0, key.cast_unsigned()]) % 100) as i64) < percent
    }

    fn is_on(&self, selector: &pack::Selector) -> bool {
        self.sight.fits(selector, Some(self.me), self.me)
    }

    /// Whether it judges as a player with no secrets would. A threat always does, and an honest player who knows the
    /// threats from the start mostly does. So does one who knows too little to differ from the table, which saves time.
    pub fn poses(&self, has_results: bool) -> bool {
        let (state, own) = (self.sight.state, self.sight.content.plain_id(self.sight.believed_role(self.me)));
        let is_named = |report: &Report| report.fields.0.iter().any(|(_, value)| value.seats().contains(self.me));
        let knows_better = has_results
            || state.insights.iter().any(|it| it.knower == self.me)
            || state
                .testimony
                .claims()
                .iter()
                .any(|(seat, claim)| *seat != self.me && claim.role.split('+').next() == Some(&own))
            || state.testimony.reports().iter().any(|(_, report)| is_named(report));
        if !knows_better && state.testimony.claim(self.me).is_none() {
            return true;
        }
        let is_careful =
            || self.draws((100.0 * self.habits.hide) as i64, (state.openings << 8) as i64 + self.me.index() as i64);
        self.is_on(&self.sight.content.evidence.threat) || (self.knows_a_threat(self.me) && is_careful())
    }

    fn knows_a_threat(&self, seat: SeatId) -> bool {
        let content = self.sight.content;
        let is_threat = |role: RoleIx| content.evidence.threat.fits_role(role, content);
        self.sight.state.insights.iter().filter(|it| it.knower == seat).any(|it| match &it.known {
            Known::Role(role) => is_threat(*role),
            Known::Side(side) => content.declared_roles().any(|(ix, role)| role.side == *side && is_threat(ix)),
            Known::OneOf(_) => false,
        })
    }

    /// Noise of which one half is the same for the whole table, and the other is the watcher's own.
    fn impression(&self, noise: Noise, watcher: usize, seat: SeatId, when: usize) -> f32 {
        [0, watcher + 1].map(|who| self.noise(noise, [who, seat.index(), when])).iter().sum::<f32>() * FRAC_1_SQRT_2
    }

    /// What some days of watching a seat add to the logarithm of its odds. `strength` is how far it gives itself away.
    fn read(&self, noise: Noise, watcher: usize, seat: SeatId, keenness: f32, strength: f32) -> f32 {
        let day = |day| keenness * (keenness * (strength - 0.5) + self.impression(noise, watcher, seat, day));
        (0..days_talked(self.sight).min(DAYS_READ)).map(day).sum()
    }

    /// The truth, for reads. None at a table with people.
    fn truth(&self) -> Option<Sight<'a>> {
        self.occasion.people.is_none().then_some(Sight { eye: Eye::All, ..self.sight })
    }

    /// How far each threat gives itself away. Partners who know it talk it up, and honest players who know it talk it down.
    fn giveaways(&self) -> SmallVec<[f32; 16]> {
        let (state, mut all) = (self.sight.state, SmallVec::from_elem(0.0, self.sight.state.seats.len()));
        let Some(truth) = self.truth() else { return all };
        let threats = truth.select(&truth.content.evidence.threat, None);
        let knowers = state.insights.iter().map(|it| it.knower).collect::<SeatSet>() | threats;
        for seat in threats {
            let knows_it = |other| Sight { eye: Eye::Seat(other), ..truth }.side(seat) == Some(truth.true_side(seat));
            let knowing = ((knowers & state.living) - seat.into()).filter(knows_it);
            let [friends, foes] = [knowing & threats, knowing - threats].map(|it| it.len() as f32);
            all[seat.index()] = (1.0 + self.habits.expose * foes) / (1.0 + self.habits.cover * friends);
        }
        all
    }

    /// For each seat, what the bot's reads and whims multiply its odds of being a threat by.
    fn leanings(&self) -> SmallVec<[f32; 16]> {
        let (me, skill, round) = (self.me.index(), self.occasion.policy.skill(), self.sight.state.round as usize);
        let (keenness, whim) = match self.occasion.people {
            None => (self.habits.read * skill, self.habits.whim / skill.sqrt()),
            Some(_) => (0.0, WHIM_WITH_PEOPLE * self.habits.whim / skill.sqrt()),
        };
        let lean = |(at, strength): (usize, f32)| {
            let read = self.read(Noise::Read, me, SeatId::new(at), keenness, strength);
            libm::expf(read + whim * self.impression(Noise::Whim, me, SeatId::new(at), round))
        };
        self.giveaways().into_iter().enumerate().map(lean).collect()
    }

    /// How likely it takes each seat to be a threat.
    pub fn suspicions(&self, odds: &Odds) -> SmallVec<[f32; 16]> {
        if let Some(ways) = self.ways(odds) {
            return ways.by_seat(self.sight.state.seats.len()).into();
        }
        let leaning = |(at, lean): (usize, f32)| {
            let chance = odds.threat(SeatId::new(at)).clamp(1e-4, 1.0 - 1e-4);
            chance * lean / (chance * lean + 1.0 - chance)
        };
        self.leanings().into_iter().enumerate().map(leaning).collect()
    }

    /// The sets that may be the threats, for a player who is not one.
    fn ways(&self, odds: &Odds) -> Option<Ways> {
        let mut leanings = odds.ways().map(|_| self.leanings())?;
        leanings[self.me.index()] = 0.0;
        odds.ways().map(|ways| ways.times(&leanings))
    }

    /// The chance that it backs a team, which `enough` threats would spoil. It goes by how the team compares with its own best.
    pub fn liking_for(&self, odds: &Odds, team: SeatSet, enough: usize) -> f32 {
        let Some(ways) = self.ways(odds) else { return 0.5 };
        let suspicions = ways.by_seat(self.sight.state.seats.len());
        let own: SeatSet = by_trust(self.sight.state.living, &suspicions).into_iter().take(team.len()).collect();
        let [offered, best] = [team, own].map(|team| ways.chance(|threats| (threats & team).len() < enough));
        libm::powf(offered / best.max(f32::MIN_POSITIVE), self.habits.picky)
    }

    /// How much the threats would want a seat gone: for what it claims, for being trusted, and for seeming to know things.
    /// All of one side judge alike. `odds` are the table's, and `partners` the threats that the bot knows.
    pub fn fear_of(&self, odds: &Odds, seat: SeatId, partners: SeatSet) -> f32 {
        let (side, keenness) =
            (self.sight.believed_side(self.me).into(), self.habits.tell * self.occasion.policy.skill());
        let claim = self.sight.state.testimony.claim(seat).and_then(|it| self.sight.content.roles.position(&it.role));
        let nerves = match self.truth() {
            Some(truth) if !truth.fits(&truth.content.evidence.threat, None, seat) => {
                match odds.rank(truth.believed_role(seat)) {
                    0 => 0.0,
                    1 if !self.knows_a_threat(seat) => LESSER_NERVES,
                    _ => 1.0,
                }
            }
            _ => 0.0,
        };
        let trust = 1.0 - odds.threat(seat);
        let hunch = match claim {
            Some(role) => FEAR_BY_RANK[odds.rank(role)] * trust - 0.5,
            None => self.read(Noise::Tell, side, seat, keenness, nerves),
        };
        let round = self.sight.state.round as usize;
        // With no read to go by, a good record on teams is what gives knowledge away.
        let record = if self.truth().is_none() { odds.foresight(seat, partners) } else { 0.0 };
        hunch + trust + record + 0.1 * self.noise(Noise::Whim, [side + 256, seat.index(), round])
    }
}

pub fn days_talked(sight: Sight) -> usize {
    let (state, phase) = (sight.state, &sight.content.phases[sight.frame().phase]);
    let days = state.history.first_day.map_or(0, |first| state.round - first + 1);
    (days - i64::from(phase.secret && phase.new_round)).max(0) as usize
}

/// Some seats, the least suspect first.
pub fn by_trust(seats: SeatSet, suspicions: &[f32]) -> Vec<SeatId> {
    let mut seats: Vec<SeatId> = seats.iter().collect();
    seats.sort_by(|a, b| suspicions[a.index()].total_cmp(&suspicions[b.index()]));
    seats
}
