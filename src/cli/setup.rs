//! The flags of every command that sets a game up.

use super::Context;
use crate::base::{Error, Result, msg};
use crate::game::check_name;
use crate::play::{Session, quote, set_commands};

#[derive(Clone, Default, clap::Args)]
pub struct SetupFlags {
    /// The mode [default: the pack's]
    #[arg(long)]
    pub mode: Option<String>,
    /// How many players there are
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,
    /// The players' names
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub names: Vec<String>,
    /// A role list in place of the mode's, such as 'mafia*2,medico'
    #[arg(long, value_name = "SLOTS")]
    pub roles: Vec<String>,
    /// Seed the dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Set an option, or a dotted path into the content
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl SetupFlags {
    /// Whether they say who is at the table.
    pub fn has_seats(&self) -> bool {
        self.players.is_some() || !self.names.is_empty()
    }

    /// The commands that these flags stand for, up to but not including `start`.
    pub fn commands(&self, pack: &str) -> Result<Vec<String>> {
        let mut lines = vec![format!("game {} {}", quote(pack), self.mode.as_deref().map(quote).unwrap_or_default())];
        lines.extend(self.seed.map(|seed| format!("seed {seed}")));
        check_settings(&self.set)?;
        lines.extend(set_commands(&self.set));
        for name in &self.names {
            lines.push(format!("seat {}", quote(&check_name(name, std::iter::empty())?)));
        }
        match (self.players, self.names.len()) {
            (Some(0), _) => {
                return Err(Error::input(msg!("--players must be at least 1.", "--players debe ser al menos 1.")));
            }
            (Some(players), named) if players < named => {
                return Err(Error::input(msg!(
                    "there are {named} names for {players} players.",
                    "hay {named} nombres para {players} jugadores."
                )));
            }
            (Some(players), named) if players > named => lines.push(format!("players {}", players - named)),
            _ => {}
        }
        lines.extend((!self.roles.is_empty()).then(|| format!("roles {}", self.roles.join(","))));
        Ok(lines)
    }

    /// A session with the game set up and not started. Without `--seed`, `pick_seed` gives one, or it is 0.
    pub(super) fn session(&self, context: &Context, pack: &str, pick_seed: Option<fn() -> u64>) -> Result<Session> {
        let mut session = context.session();
        session.pick_seed = pick_seed;
        self.commands(pack)?.iter().try_for_each(|line| session.execute(line).map(drop))?;
        Ok(session)
    }
}

/// Fails unless each `--set` has a key and a value.
pub fn check_settings(settings: &[String]) -> Result<()> {
    match settings.iter().find(|setting| !setting.contains('=')) {
        Some(setting) => Err(Error::input(msg!(
            "--set takes KEY=VALUE, not `{setting}`.",
            "--set lleva CLAVE=VALOR, no `{setting}`."
        ))),
        None => Ok(()),
    }
}

/// A seed that nobody can guess.
pub fn random_seed() -> u64 {
    getrandom::u64().unwrap_or_else(|_| jiff::Timestamp::now().as_nanosecond() as u64)
}
