//! The ways in which a bot can play, and which bots play each.

use super::{Power, Way, Ways};
use crate::game::{Game, typed_name};
use pack::state::SeatId;
use pack::{Category, Content, Error, Id, Lang, Result, msg, spelling};
use std::fmt;

/// In nine of ten recorded set-ups, people's win rate is within this many points of `sensible` bots'. See `benches/people`.
const PEOPLES_MARGIN: u8 = 10;

/// How a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// Uniformly among its legal choices, passing included.
    Random,
    /// Without using any information.
    Blind,
    /// From its own view, by the pack's `sensible_` functions.
    #[default]
    Sensible,
    /// As `Sensible`, but as poor a judge as the weakest tables of people.
    Weak,
    /// As `Sensible`, but as good a judge as the strongest.
    Strong,
}

impl Policy {
    pub const ALL: [(&str, &str, Policy); 5] = [
        ("random", "azar", Policy::Random),
        ("blind", "ciego", Policy::Blind),
        ("sensible", "sensato", Policy::Sensible),
        ("weak", "flojo", Policy::Weak),
        ("strong", "fuerte", Policy::Strong),
    ];

    pub(crate) fn reasons(self) -> bool {
        !matches!(self, Policy::Random | Policy::Blind)
    }

    /// How well it judges other players, where people on average have 1.
    pub(crate) fn skill(self) -> f32 {
        match self {
            Policy::Weak => 0.6,
            Policy::Strong => 1.35,
            _ => 1.0,
        }
    }

    pub fn name(self, lang: Lang) -> &'static str {
        let (en, es, _) = Policy::ALL[self as usize];
        lang.pick(en, es)
    }

    pub fn parse(typed: &str) -> Result<Policy> {
        let folded = spelling::fold(typed);
        let found = Policy::ALL.iter().find(|(en, es, _)| *en == folded || *es == folded);
        found.map(|(.., policy)| *policy).ok_or_else(|| {
            let hint = spelling::hint(typed, Policy::ALL.map(|(en, ..)| en));
            Error::input(msg!("unknown bot policy `{typed}`.", "no existe el tipo de bot `{typed}`.").then(hint))
        })
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Policy::ALL[*self as usize].0)
    }
}

/// A policy for all bots, with exceptions for some sides and ways for some powers: `blind,town=sensible,witch.heal=saved-up`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bots {
    general: Policy,
    sides: Vec<(Id, Policy)>,
    pub ways: Ways,
}

impl Bots {
    pub fn parse(typed: &str, content: &Content) -> Result<Bots> {
        let mut bots = Bots::default();
        for part in typed.split(',').map(str::trim) {
            match part.split_once('=') {
                Some((power, way)) if let Some((role, action)) = power.split_once('.') => {
                    bots.ways.insert(0, (Power::parse(role.trim(), action.trim(), content)?, Way::parse(way.trim())?))
                }
                Some((side, policy)) => {
                    bots.sides.insert(0, (content.catalog.find(Category::Side, side.trim())?, Policy::parse(policy)?))
                }
                None => bots.general = Policy::parse(part)?,
            }
        }
        Ok(bots)
    }

    /// As it is typed in one language.
    pub fn name(&self, content: &Content, lang: Lang) -> String {
        self.written(lang, |side| typed_name(content, Category::Side, side, lang).to_string())
    }

    fn written(&self, lang: Lang, name: impl Fn(&Id) -> String) -> String {
        let sides = self.sides.iter().rev().map(|(side, policy)| format!(",{}={}", name(side), policy.name(lang)));
        let ways = self.ways.iter().rev().map(|(power, way)| format!(",{power}={}", way.id()));
        format!("{}{}", self.general.name(lang), sides.chain(ways).collect::<String>())
    }

    /// Whether any of the bots reasons, that is, plays `weak`, `sensible` or `strong`.
    pub fn any_reasons(&self) -> bool {
        self.sides.iter().map(|(_, policy)| policy).chain([&self.general]).any(|policy| policy.reasons())
    }

    /// How many points people's win rates may differ from these bots', if the bots stand in for people in this pack.
    pub fn peoples_margin(&self, content: &Content) -> Option<u8> {
        let is_usual = self.sides.iter().map(|it| it.1).chain([self.general]).all(|it| it == Policy::Sensible);
        (is_usual && content.evidence.is_deduction).then_some(PEOPLES_MARGIN)
    }

    /// The same bots, with every one that reasons playing at this level.
    pub fn at_level(&self, level: Policy) -> Bots {
        let change = |policy: Policy| if policy.reasons() { level } else { policy };
        let sides = self.sides.iter().map(|&(side, policy)| (side, change(policy)));
        Bots { general: change(self.general), sides: sides.collect(), ways: self.ways.clone() }
    }

    /// The policy for a seat, by the side that it is on now.
    #[inline]
    pub fn policy(&self, game: &Game, seat: SeatId) -> Policy {
        let side = || game.content().sides[game.side_of(seat)].label.id;
        self.sides.iter().find(|(id, _)| *id == side()).map_or(self.general, |(_, policy)| *policy)
    }
}

impl From<Policy> for Bots {
    fn from(general: Policy) -> Bots {
        Bots { general, ..Bots::default() }
    }
}

impl fmt::Display for Bots {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written(Lang::En, Id::to_string))
    }
}
