//! The REPL at a terminal. It handles typed lines, Tab and edits to the pack's files as they arrive.

use super::Repl;
use super::editor::{Editor, Input};
use crate::{out, watch::watch};
use pack::{Result, Sources, msg};
use std::sync::{Arc, mpsc};
use table::play::{Tone, join_pasted_lists};
use tools::typing::{Prompt, complete, first_moves, welcome};

/// A pack's files when they were last looked at.
#[derive(Default)]
struct OnDisk {
    pack: String,
    /// None if they could not be read.
    files: Option<Arc<Sources>>,
}

impl Repl {
    /// Reads commands until `quit` or Ctrl-D.
    pub(super) fn converse(&mut self) -> Result<()> {
        let lang = self.session.lang;
        let (sender, inputs) = mpsc::channel();
        let mut editor = Editor::open(lang, self.autosave.store.file("history"), sender.clone())?;
        let watching = watch(&self.dir, &[], move || drop(sender.send(Input::Edited)));
        if let Err(error) = &watching {
            let instead = msg!("(type `reload` after an edit)", "(escribe `recargar` tras cada cambio)");
            out::note(error.text().clone().then(instead).get(lang));
        }
        let reminder = self.autosave.reminder(&self.session);
        out::reply(&welcome(&mut self.session, reminder));
        let (mut on_disk, mut has_played) = (OnDisk::default(), self.session.game().is_ok());
        self.note_pack(&mut on_disk);
        editor.ask(Prompt::of(&self.session));
        for input in inputs {
            let lang = self.session.lang;
            let unfinished = self.session.game().is_ok_and(|game| !game.is_over()).then(|| self.session.serial());
            match input {
                Input::Complete(line, answer) => {
                    let _ = answer.send(complete(&self.session, &line));
                    continue;
                }
                Input::Edited => {
                    self.follow_edit(&mut on_disk, &mut editor);
                    continue;
                }
                Input::Ended => break,
                Input::Interrupted => {
                    out::line(Tone::Faint, lang.pick("To leave: `quit` or Ctrl-D.", "Para salir: `salir` o Ctrl-D."))
                }
                Input::Typed(text) if self.answer(&text) => break,
                Input::Typed(_) => {}
            }
            if let Some(game) = self.session.game().ok().filter(|game| !has_played && !game.is_over()) {
                out::reply(&first_moves(game, lang));
                has_played = true;
            }
            self.keep();
            if unfinished.is_some_and(|serial| self.left.contains_key(&serial))
                && let Some(reminder) = self.autosave.reminder(&self.session)
            {
                out::line(Tone::Faint, reminder.get(lang));
            }
            self.note_pack(&mut on_disk);
            editor.ask(Prompt::of(&self.session));
        }
        self.keep();
        if let Some(command) = self.autosave.resume_command().filter(|_| self.saved == Some(self.session.revision())) {
            self.autosave.touch();
            let farewell = msg!("`{command}` brings this game back.", "`{command}` recupera esta partida.");
            out::line(Tone::Faint, farewell.get(self.session.lang));
        }
        Ok(())
    }

    /// Runs what was typed or pasted. Gives whether it had `quit`.
    fn answer(&mut self, text: &str) -> bool {
        let is_pasted = text.trim_end().contains('\n');
        join_pasted_lists(text).iter().any(|line| {
            self.execute(line, out::reply).unwrap_or_else(|error| {
                out::error(&if is_pasted { error.at(format!("`{}`", line.trim())) } else { error }, self.session.lang);
                false
            })
        })
    }

    /// Remembers the files of a pack that has just come into play, to tell later whether an edit touched it.
    fn note_pack(&self, on_disk: &mut OnDisk) {
        let pack = self.session.stage().rules().map_or("", |rules| rules.sources.id());
        if pack != on_disk.pack {
            *on_disk = OnDisk { pack: pack.to_owned(), files: self.session.packs.read(pack).ok() };
        }
    }

    fn follow_edit(&mut self, on_disk: &mut OnDisk, editor: &mut Editor) {
        let lang = self.session.lang;
        let files = self.session.packs.read(&on_disk.pack).ok();
        if on_disk.pack.is_empty() || (files.is_some() && files == on_disk.files) {
            return;
        }
        on_disk.files = files;
        match self.session.reload() {
            Ok(reply) => reply.lines.iter().for_each(|line| editor.interject(line.tone, &line.text)),
            Err(error) => editor.interject(Tone::Warning, &format!("error: {}", error.message(lang))),
        }
        self.keep();
    }
}
