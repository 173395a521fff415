//! A lobby under a pack that has been edited, broken or removed since its settings were made.

use super::{Room, Settings};
use crate::play::Session;
use pack::{Result, RoleSlot, Text, join, msg};
use std::sync::Arc;

impl Room {
    /// Takes any edits to the pack's files into the lobby. If they do not load, the lobby stays as it was.
    pub fn reread_pack(&mut self) -> Result<()> {
        if !Arc::ptr_eq(&self.session.packs.read(&self.settings.pack)?, &self.lobby()?.rules.sources) {
            self.set_lobby_up(&self.session.blank())?;
        }
        Ok(())
    }

    /// Leaves the game. If its pack no longer loads, the lobby has the rules that the game had.
    pub fn return_to_lobby(&mut self) -> Result<()> {
        self.set_lobby_up(&self.session.blank()).or_else(|_| self.set_lobby_up(&self.with_running_files()?))?;
        self.play = None;
        self.members.retain(|member| member.device.is_some());
        self.members.iter_mut().for_each(|member| member.bot = false);
        Ok(())
    }

    /// A session with no game, in which the room's pack has the files that it runs under now.
    pub(super) fn with_running_files(&self) -> Result<Session> {
        Ok(Session::new(self.session.packs.holding(self.session.sources()?), self.session.lang))
    }

    /// Sets the lobby up under the packs of `like`, without any settings that they refuse.
    fn set_lobby_up(&mut self, like: &Session) -> Result<()> {
        let session = self.settings.prepare_empty(like).or_else(|_| {
            (self.settings, self.dropped) = self.accepted_settings(like)?;
            self.list_size = self.list_size.filter(|_| self.settings.roles.is_some());
            self.settings.prepare_empty(like)
        })?;
        self.take_setup(session);
        Ok(())
    }

    /// Makes a setup the lobby's. The room goes on reading packs from the disk, wherever that setup came from.
    pub(super) fn take_setup(&mut self, mut session: Session) {
        session.packs = self.session.packs.clone();
        (self.session, self.has_changed) = (session, true);
    }

    /// The settings that the pack still takes, and the names of the rest. Fails if the pack does not load.
    fn accepted_settings(&self, like: &Session) -> Result<(Settings, Vec<String>)> {
        let (old, pack) = (&self.settings, self.session.sources()?.id().to_owned());
        let mut kept =
            Settings { pack, players: old.players, referee: old.referee, seed: old.seed, ..Settings::default() };
        kept.prepare_empty(like)?;
        let mut refuses = |add: &dyn Fn(&mut Settings)| {
            let mut more = kept.clone();
            add(&mut more);
            more.prepare_empty(like).map(|_| kept = more).is_err()
        };
        let mut dropped = Vec::from_iter(old.mode.clone().filter(|_| refuses(&|it| it.mode = old.mode.clone())));
        // Paths into the content may be valid only together.
        if refuses(&|it| it.set = old.set.clone()) {
            dropped.extend(old.set.iter().filter(|&set| refuses(&|it| it.set.push(set.clone()))).cloned());
        }
        for (id, value) in &old.options {
            let is_refused = refuses(&|it| drop(it.options.insert(id.clone(), value.clone())));
            dropped.extend(is_refused.then(|| format!("{id}={value}")));
        }
        let slots = RoleSlot::parse_list(old.roles.as_deref().unwrap_or_default(), self.content()?).unwrap_or_default();
        for (slot, copies) in RoleSlot::counted(&slots) {
            let listed = |it: &Settings| join(it.roles.iter().chain([&format!("{slot}*{copies}")]));
            dropped.extend(refuses(&|it| it.roles = Some(listed(it))).then(|| slot.to_string()));
        }
        dropped.extend(refuses(&|it| it.bots = old.bots.clone()).then(|| old.bots.clone()));
        Ok((kept, dropped))
    }

    /// What the organiser should know of the settings that were dropped.
    pub(super) fn dropped_warning(&self) -> Option<Text> {
        let names = Some(join(&self.dropped)).filter(|names| !names.is_empty())?;
        Some(msg!(
            "The game's files have changed, and the set-up has lost what they no longer allow: {names}.",
            "Los archivos del juego han cambiado y la preparación ha perdido lo que ya no admiten: {names}."
        ))
    }
}
