//! The host's own computer: the room is autosaved there, and its terminal is told of faults.

use crate::hosted::Venue;
use pack::{Error, Lang, Result};
use table::play::Session;
use terminal::autosave::{Autosave, Standing};
use terminal::out;

impl Venue for Autosave {
    fn keep(&mut self, session: &Session, is_new: bool) -> Result<()> {
        // A lobby's file goes to the game that starts from it, but a game's file is its own.
        let left = if is_new { self.move_on(session)? } else { self.save(session).map(|()| None)? };
        if left.is_some_and(|it| it.glance(session).is_ok_and(|it| it.standing == Standing::Unfinished)) {
            self.remind(session);
        }
        Ok(())
    }

    fn kept(&self) -> &str {
        self.text()
    }

    fn complain(&self, error: &Error, lang: Lang) {
        out::error(error, lang);
    }

    fn remind(&self, session: &Session) {
        if let Some(text) = self.reminder(session) {
            out::note(text.get(session.lang));
        }
    }
}
