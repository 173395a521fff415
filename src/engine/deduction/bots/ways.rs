//! The plain ways to use a power, among which bots find the best by trial. `rules/common/ways.rhai` plays them.

use crate::deduction::odds::Care;
use crate::game::{Args, Game};
use crate::script::{Hook, HookKind, Options, Purpose, Rules};
use crate::world::Eye;
use pack::state::{ActionIx, RoleIx, SeatId, Value};
use pack::{ArgKind, Category, Content, Error, Id, Labelled, Result, Text, msg, spelling};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// By the action's tag or its guessed purpose, or else at random.
    Usual,
    OnSuspects,
    OnTrusted,
    OnPowers,
    OnPartners,
    Saved,
    Unused,
}

impl Way {
    /// Each with its id. Those after the first are tags too.
    pub const ALL: [(&str, Way); 7] = [
        ("usual", Way::Usual),
        ("on-suspects", Way::OnSuspects),
        ("on-trusted", Way::OnTrusted),
        ("on-powers", Way::OnPowers),
        ("on-partners", Way::OnPartners),
        ("saved-up", Way::Saved),
        ("left-unused", Way::Unused),
    ];

    pub fn id(self) -> &'static str {
        Way::ALL[self as usize].0
    }

    pub(crate) fn tagged(tag: &str) -> Option<Way> {
        Way::ALL[1..].iter().find(|(id, _)| *id == tag).map(|(_, way)| *way)
    }

    pub(super) fn parse(typed: &str) -> Result<Way> {
        let found = Way::ALL.iter().find(|(id, _)| *id == typed).map(|(_, way)| *way);
        found.ok_or_else(|| Error::input(spelling::unknown(["way", "la manera"], typed, Way::ALL.map(|it| it.0))))
    }

    /// To follow "bots use it".
    pub fn describe(self) -> Text {
        match self {
            Way::Usual => {
                msg!("in the usual way", "de la manera habitual")
            }
            Way::OnSuspects => msg!("on their chief suspect", "con su principal sospechoso"),
            Way::OnTrusted => msg!("on the player whom they trust most", "con el jugador del que más se fían"),
            Way::OnPowers => msg!("only on those who claim a power", "solo con quien declara tener un poder"),
            Way::OnPartners => msg!("on a partner or themselves", "con un compañero o consigo mismos"),
            Way::Saved => msg!("only when the game is at stake", "solo cuando la partida está en juego"),
            Way::Unused => msg!("never", "nunca"),
        }
    }
}

/// One role's action, whatever modifiers the role has. It is written `ROLE.ACTION`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Power {
    pub role: Id,
    pub action: Id,
}

impl Power {
    /// It is the power that its holder takes it for. An action of every role is none.
    pub fn of(action: ActionIx, content: &Content) -> Option<Power> {
        let action = &content.actions[action];
        Some(Power { role: content.plain_id(content.roles[action.owner?].seems), action: action.id() })
    }

    pub(super) fn parse(role: &str, action: &str, content: &Content) -> Result<Power> {
        let role = content.catalog.find(Category::Role, role)?;
        let own = content.roles.get(&role).into_iter().flat_map(|it| &it.actions).map(|&it| content.actions[it].id());
        let mut all = content.actions.enumerate().filter_map(|(ix, _)| Power::of(ix, content));
        let unknown = || Error::input(spelling::unknown(["action", "la acción"], action, own.map(|it| it.as_str())));
        all.find(|it| it.role == role && it.action == action).ok_or_else(unknown)
    }
}

impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.role, self.action)
    }
}

/// How bots use some powers. Of two entries for one power, the first counts.
pub type Ways = Vec<(Power, Way)>;

impl Rules {
    /// The ways worth trying for one of a role's actions, the usual one first. There are none if the pack has a function
    /// for it, or if it is no power that could be misused. A tag on the action is trusted too, unless it `is_doubted`.
    pub fn ways_to_try(&self, role: RoleIx, ix: ActionIx, is_doubted: bool) -> Vec<Way> {
        let (content, action) = (&self.content, &self.content.actions[ix]);
        let is_honest = content.evidence.honest.fits_role(role, content);
        let has_one_use = match self.hooks().action(ix).purpose {
            Some(Purpose::Kills) => action.is_a_teams() && !is_honest,
            Some(Purpose::Protects | Purpose::Hinders | Purpose::Redirects) | None => false,
            // Looking does no harm, unless a visit can be punished.
            Some(Purpose::Investigates) => !is_doubted,
            Some(_) => true,
        };
        let is_settled = |hook: Hook| {
            let serves = |name: &Id| hook.name() == HookKind::Sensible.name(name);
            let is_the_roles = hook.role().is_some() && content.part_at(hook.role()).is_none();
            let is_trusted = |tag: &Id| Way::tagged(tag).is_some() || (action.does.is_none() && !is_doubted);
            let is_the_designers = self.layer_of(&hook) > usize::from(!serves(&action.id()));
            is_the_roles || is_the_designers || action.tags.iter().any(|tag| serves(tag) && is_trusted(tag))
        };
        if !action.is_a_power() || has_one_use || self.bot_function(role, ix).is_some_and(is_settled) {
            return Vec::new();
        }
        let aims = matches!(action.args.first().map(|arg| &arg.kind), Some(ArgKind::Seat(_) | ArgKind::Team(..)));
        let mut words = action.args.iter().filter_map(|arg| arg.selector()).flat_map(|it| &it.words);
        let has_partners = content.side_of(role).meets || words.all(|word| word.text != "other");
        let suits = |way: &Way| match way {
            Way::Usual | Way::Saved | Way::Unused => true,
            Way::OnPartners => aims && has_partners,
            _ => aims,
        };
        Way::ALL.into_iter().map(|(_, way)| way).filter(suits).collect()
    }
}

impl Game {
    pub(super) fn way_of(&self, action: ActionIx) -> Option<Way> {
        let power = self.ways.first().and_then(|_| Power::of(action, self.content()))?;
        self.ways.iter().find(|(known, _)| *known == power).map(|(_, way)| *way)
    }

    /// If a choice names a seat and ends with a role, makes that the role which the bot finds likeliest for the seat.
    pub(super) fn guess_role(&self, me: SeatId, action: ActionIx, args: &mut Args) -> Result<()> {
        let content = self.content();
        let [.., Value::Seat(seat), Value::Text(_)] = args[..] else { return Ok(()) };
        let Some(Options::Ids(ids)) = self.options(me, action, &args[..args.len() - 1])? else { return Ok(()) };
        let Some(roles) = ids.iter().map(|id| content.roles.position(id)).collect::<Option<Vec<RoleIx>>>() else {
            return Ok(());
        };
        let odds = self.rules.odds(self.sight(Eye::Seat(me)), Care::Quick);
        let chance = |role: &RoleIx| odds.chance_of_plain_role(seat, *role);
        if let (Some(best), Some(last)) = (roles.iter().max_by(|a, b| chance(a).total_cmp(&chance(b))), args.last_mut())
        {
            *last = content.roles[*best].id().into();
        }
        Ok(())
    }
}
