//! Checks that apply to a new command and not to its replay: that it will replay, and that its names can be told apart.

use super::Runner;
use crate::play::syntax::check_length;
use crate::play::{Stage, Verb};
use engine::game::check_looks;
use pack::Result;
use pack::state::Str;

/// Whether a command takes names or values, which the journal has in a form of its own.
pub fn is_guarded(verb: Verb) -> bool {
    use Verb::{Leave, Order, Players, Put, Rename, Rig, Roles, Seat, Set};
    matches!(verb, Set | Seat | Players | Roles | Rig | Order | Rename | Put | Leave)
}

impl Runner<'_> {
    /// Whether replaying `lines` from the position `from`, as loading a save does, gives the moves that were just made.
    fn reads_back(&self, from: &Stage, lines: &[String]) -> bool {
        let mut again = Runner::new(self.packs, from, None, from.rules().ok().map(|rules| &rules.sources));
        lines.iter().all(|line| again.run(line).is_ok())
            && again.moves == lines
            && (again.made.is_none() || again.made == self.made)
    }

    /// If the moves from index `first` on would not replay the same, replaces them with the line as it was typed.
    pub(super) fn keep_replayable(&mut self, before: &Stage, first: usize, typed: &str) {
        let written = &self.moves[first..];
        // A move that is too long is left alone here, and `finish` refuses it.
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

    /// Renames a made-up name that looks like a player's, by adding its seat number. It is a separate `rename`, since
    /// saves rely on `players` always making up the same names.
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
