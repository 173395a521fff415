//! The flags of every command that sets a game up.

use pack::{Error, Result, msg};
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
    #[arg(long, value_name = "SLOTS", allow_hyphen_values = true)]
    pub roles: Vec<String>,
    /// Seed the dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Set an option, or a dotted path into the content
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl SetupFlags {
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
