//! Checks on a new command that its replay is spared: that it will replay, and that its names can be told apart.

use super::Runner;
use crate::base::Result;
use crate::game::check_looks;
use crate::play::syntax::check_length;
use crate::play::{Stage, Verb};
use crate::state::Str;

/// Whether a command takes names or values, which the journal has in a form of its own.
pub fn is_guarded(verb: Verb) -> bool {
    use Verb::{Leave, Order, Players, Put, Rename, Rig, Roles, Seat, Set};
    matches!(verb, Set | Seat | Players | Roles | Rig | Order | Rename | Put | Leave)
}

impl Runner<'_> {
    /// Whether these lines, run from a position as opening a save would, come to the moves that were just made.
    fn reads_back(&self, from: &Stage, lines: &[String]) -> bool {
        let mut again = Runner::new(self.packs, from, None, from.rules().ok().map(|rules| &rules.sources));
        lines.iter().all(|line| again.run(line).is_ok())
            && again.moves == lines
            && (again.made.is_none() || again.made == self.made)
    }

    /// If the moves from `first` on would not be read back the same, the journal gets the typed line in their place.
    pub(super) fn keep_replayable(&mut self, before: &Stage, first: usize, typed: &str) {
        let written = &self.moves[first..];
        // One that is too long is refused when the command ends.
        let fits = written.iter().all(|line| check_length(line).is_ok());
        if fits && written != [typed] && !self.reads_back(before, written) {
            self.moves.truncate(first);
            self.moves.push(typed.to_owned());
        }
    }

    pub(super) fn check_new_names(&self, before: &Stage) -> Result<()> {
        let (old, names) = (before.names(), self.stage.names());
        let mut new = names.iter().filter(|name| !old.contains(name));
        new.try_for_each(|name| check_looks(name, names.iter().filter(|other| *other != name).map(Str::as_str)))
    }

    /// Adds its seat number to a made-up name that looks like a player's. Saves rely on which names are made up.
    pub(super) fn tell_made_up_names_apart(&mut self, before: &Stage) -> Result<()> {
        let old = before.names();
        for (number, name) in (1..).zip(self.stage.names()).skip(old.len()) {
            if check_looks(&name, old.iter().map(Str::as_str)).is_err() {
                self.run(&format!("rename {number} {name}-{number}"))?;
            }
        }
        Ok(())
    }
}
