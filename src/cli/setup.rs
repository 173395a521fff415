//! The flags of every command that sets a game up.

use super::Context;
use pack::{Error, Result, msg};
use std::time::UNIX_EPOCH;
use system::SYSTEM;
use table::play::Session;
use table::room::Settings;

#[derive(Clone, Default, PartialEq, clap::Args)]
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

    pub fn settings(&self, pack: &str) -> Result<Settings> {
        check_settings(&self.set)?;
        if self.players == Some(0) {
            return Err(Error::input(msg!("--players must be at least 1.", "--players debe ser al menos 1.")));
        }
        let SetupFlags { mode, players, names, roles, seed, set } = self.clone();
        let mut settings = Settings::for_people(names);
        (settings.pack, settings.mode, settings.players) = (pack.into(), mode, players);
        (settings.roles, settings.seed, settings.set) = ((!roles.is_empty()).then(|| roles.join(",")), seed, set);
        Ok(settings)
    }

    /// A session with the game set up and not started. Without `--seed`, `pick_seed` gives one, or it is 0.
    pub(super) fn session(&self, context: &Context, pack: &str, pick_seed: Option<fn() -> u64>) -> Result<Session> {
        let mut like = context.session();
        like.pick_seed = pick_seed;
        self.settings(pack)?.prepare(&like)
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

/// A random seed, or on a system with no random numbers the time.
pub fn random_seed() -> u64 {
    SYSTEM.random().unwrap_or_else(|_| UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64)
}
