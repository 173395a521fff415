//! A narrator runs a real table. Every line is marked as one to read aloud or as a secret.

use super::board::{caption, choosers, id};
use super::calls::{Call, calls};
use super::choose::{Ballot, is_called_for, next_ballot};
use super::clock::Clock;
use super::layout::pad;
use super::menu::ENTER;
use super::turn::Turn;
use super::{Flow, Menu, Stop, Table};
use crate::base::{Result, Text, join, msg};
use crate::game::{Game, Move, Told, ToldKind};
use crate::pack::{Action, Category, Labelled, Waits};
use crate::play::Tone;
use crate::world::Eye;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// How many answers can be taken back.
const MOST_UNDOS: usize = 200;

/// How far the narration has come, beyond the game itself.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Place {
    /// How much of the log has been told.
    told: usize,
    /// The opening of a phase that the rest is about.
    opening: u64,
    /// How many calls are done.
    call: usize,
    /// The next call's wake-up has been read.
    is_calling: bool,
    /// The table's eyes are closed.
    is_asleep: bool,
    /// The table is being asked for its choices, one by one.
    is_polling: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Memory {
    bluffs: bool,
    place: Place,
    /// Before each answer: the journal's length, and the place.
    trail: VecDeque<(usize, Place)>,
    clock: Clock,
}

#[derive(Clone, Copy)]
enum Wish {
    Poll,
    Close,
    Record,
    Home,
}

/// Plays, calling every role that the list could have dealt.
pub fn play_bluffing(table: &mut Table) -> Flow<()> {
    table.remember(&Memory { bluffs: true, ..table.recall() });
    play(table)
}

pub fn play(table: &mut Table) -> Flow<()> {
    let mut narrator = Narrator { memory: table.recall(), table, previous: None };
    let outcome = narrator.play();
    narrator.table.remember(&narrator.memory);
    outcome
}

struct Narrator<'a> {
    table: &'a mut Table,
    memory: Memory,
    /// The choice just entered, which the next player often shares.
    previous: Option<Move>,
}

impl Narrator<'_> {
    fn play(&mut self) -> Flow<()> {
        self.introduce()?;
        loop {
            self.table.console.can_undo = !self.memory.trail.is_empty();
            match self.step() {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                Err(Stop::Undo) => self.undo()?,
                Err(stop) => return Err(stop),
            }
        }
    }

    fn aloud(&self, text: &str) {
        self.marked(self.table.lang().pick("SAY", "LEE"), Tone::Heading, text);
    }

    fn secret(&self, text: &str) {
        self.marked(self.table.lang().pick("secret", "secreto"), Tone::Secret, text);
    }

    fn marked(&self, mark: &str, tone: Tone, text: &str) {
        self.table.console.labelled(&format!("{} │ ", pad(mark, 7)), tone, text);
    }

    fn text(&self, text: Text) -> String {
        text.get(self.table.lang()).to_owned()
    }

    fn introduce(&mut self) -> Flow<()> {
        let (game, lang) = (self.table.game()?, self.table.lang());
        self.table.console.gap();
        let advice = msg!(
            "Keep this screen to yourself, and read aloud only the lines marked SAY.",
            "Que nadie más vea esta pantalla. Lee en voz alta solo las líneas marcadas con LEE."
        );
        self.table.console.say(Tone::Plain, &advice);
        if !self.table.has_cast()? {
            game.view(Eye::All, lang)?.seats.iter().for_each(|seat| self.secret(&caption(seat, lang)));
        }
        let slots = &game.deal().slots;
        let is_open =
            slots.iter().any(|slot| slot.roles.len() > 1) || (slots.is_empty() && game.content().groups.len() > 0);
        if is_open && !self.memory.bluffs {
            let advice = msg!(
                "Calling roles by name tells the table which were dealt. With --bluff you also call those that were not.",
                "Al llamar a los roles, la mesa sabrá cuáles se repartieron. Con --bluff llamas también a los que no."
            );
            self.table.console.say(Tone::Faint, &advice);
        }
        if self.memory.place.opening == 0 && !self.table.has_cast()? {
            self.pause(lang.pick("everyone knows their role", "cada cual conoce ya su rol"))?;
        } else {
            self.reorient()?;
        }
        Ok(())
    }

    /// Says where the game stands, after a jump.
    fn reorient(&mut self) -> Flow<()> {
        let game = self.table.game()?;
        let phase = game.words(self.table.lang()).phase(game.phase().id(), game.state().round);
        self.table.console.say(Tone::Warning, &msg!("Now at: {phase}.", "Ahora estamos en: {phase}."));
        (self.memory.place.is_calling, self.previous) = (false, None);
        Ok(())
    }

    fn undo(&mut self) -> Flow<()> {
        let Some((length, place)) = self.memory.trail.pop_back() else { return Ok(()) };
        let count = self.table.session.entries().len().saturating_sub(length);
        if count > 0 {
            self.table.session.undo(count)?;
        }
        let game = self.table.game()?;
        if place.opening != self.memory.place.opening {
            self.memory.clock.wind(&game);
        }
        self.memory.place = place;
        self.table.console.gap();
        self.table.console.say(Tone::Warning, &msg!("Undone.", "Deshecho."));
        self.reorient()
    }

    fn pause(&mut self, until: &str) -> Flow<()> {
        let mut menu = Menu::new("");
        menu.key(ENTER, until, ());
        self.table.remember(&self.memory);
        self.table.ask(menu, Eye::All)
    }

    /// Runs something that asks the narrator, so that undoing comes back to just before it.
    fn undoable(&mut self, ask: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        let before = (self.table.session.entries().len(), self.memory.place);
        self.table.remember(&self.memory);
        ask(self)?;
        self.memory.trail.push_back(before);
        if self.memory.trail.len() > MOST_UNDOS {
            self.memory.trail.pop_front();
        }
        Ok(())
    }

    /// Tells what is new and takes one answer. Gives false when the evening is over.
    fn step(&mut self) -> Flow<bool> {
        let (game, lang) = (self.table.game()?, self.table.lang());
        self.catch_up(&game)?;
        if game.is_over() {
            // A slip may be what ended it.
            return match self.pause(lang.pick("finish", "terminar")) {
                Ok(()) | Err(Stop::Quit) => Ok(false),
                Err(stop) => Err(stop),
            };
        }
        let opening = game.state().openings;
        if self.memory.place.opening != opening {
            let Place { told, is_asleep, .. } = self.memory.place;
            self.memory.place = Place { told, opening, is_asleep, ..Place::default() };
            self.memory.clock.wind(&game);
            self.previous = None;
            let about = game.phase().label.about.get(lang);
            let is_talk = !game.phase().secret && game.phase().waits == Waits::Next;
            if is_talk && !about.is_empty() && self.table.is_new(Category::Phase, game.phase().id()) {
                self.aloud(about);
            }
        }
        let calls = if game.phase().secret { calls(&game, self.memory.bluffs, lang) } else { Vec::new() };
        match calls.get(self.memory.place.call) {
            Some(call) => self.call(&game, call)?,
            None => self.preside(&game)?,
        }
        Ok(true)
    }

    /// Tells what has happened. Around a secret phase, the secrets are kept for while the table's eyes are closed.
    fn catch_up(&mut self, game: &Game) -> Flow<()> {
        let (lang, Place { told, opening, is_asleep, .. }) = (self.table.lang(), self.memory.place);
        let (is_dark, has_moved_on) = (game.phase().secret && !game.is_over(), !game.is_at(opening));
        let mut story = game.story(Eye::All, told, lang);
        let is_kept = |told: &mut Told| told.secret && has_moved_on && (is_asleep || is_dark) && !game.is_over();
        let secrets: Vec<Told> = story.extract_if(.., is_kept).collect();
        if is_asleep {
            self.deliver(&secrets)?;
        }
        if is_asleep && !is_dark {
            self.table.console.gap();
            self.aloud(lang.pick("Everyone, open your eyes.", "Todo el mundo abre los ojos."));
        }
        story.iter().for_each(|told| self.tell(told));
        if is_dark && !is_asleep {
            self.aloud(lang.pick("Everyone, close your eyes.", "Todo el mundo cierra los ojos."));
            self.deliver(&secrets)?;
        }
        (self.memory.place.told, self.memory.place.is_asleep) = (game.state().log.len(), is_dark);
        Ok(())
    }

    fn deliver(&mut self, secrets: &[Told]) -> Flow<()> {
        if secrets.is_empty() {
            return Ok(());
        }
        let advice = msg!(
            "While all eyes are closed, tap these players and show them their news:",
            "Con todos los ojos cerrados, toca a estos jugadores y enséñales sus novedades:"
        );
        self.table.console.gap();
        self.table.console.say(Tone::Plain, &advice);
        secrets.iter().for_each(|told| self.tell(told));
        self.pause(self.table.lang().pick("they have seen it", "ya lo han visto"))
    }

    fn tell(&self, told: &Told) {
        match (told.kind, &told.heard_by) {
            (ToldKind::Print, _) => self.secret(&told.text),
            (_, Some(who)) => self.secret(&self.text(msg!("For {who}: {}", "Para {who}: {}", told.text))),
            (ToldKind::Phase, _) => {
                self.table.console.gap();
                self.aloud(&format!("{}.", told.text));
            }
            _ => self.aloud(&told.text),
        }
    }

    /// One step of a call: waking, one choice, or going back to sleep.
    fn call(&mut self, game: &Game, call: &Call) -> Flow<()> {
        let (lang, name, awake) = (self.table.lang(), &call.name, call.seats & self.table.people()?);
        let all = &game.content().actions;
        let ballot =
            next_ballot(game, awake, |_, action| call.actions.iter().any(|&ix| std::ptr::eq(&all[ix], action)))?;
        let is_new = !self.memory.place.is_calling;
        if is_new {
            self.table.console.gap();
            self.aloud(&self.text(msg!("{name}, wake up.", "{name}: abre los ojos.")));
            let view = game.view(Eye::All, lang)?;
            let who = join(view.seats.iter().filter(|it| call.seats.contains(id(it))).map(|it| caption(it, lang)));
            if !who.is_empty() {
                self.secret(&who);
            }
            self.previous = None;
        }
        match ballot {
            Some(ballot) => self.undoable(|narrator| {
                narrator.memory.place.is_calling = true;
                narrator.table.situation(ballot.seat, false)?.iter().for_each(|line| narrator.secret(line));
                narrator.take(&ballot)
            }),
            None => {
                if is_new {
                    self.secret(lang.pick(
                        "Nobody chooses here. Wait as long as usual, so that the table cannot tell.",
                        "Aquí nadie elige. Espera lo de siempre, para que la mesa no lo note.",
                    ));
                    self.undoable(|narrator| narrator.pause(lang.pick("go on", "continuar")))?;
                }
                self.aloud(&self.text(msg!("{name}, go back to sleep.", "{name}: cierra los ojos.")));
                self.memory.place.call += 1;
                self.memory.place.is_calling = false;
                Ok(())
            }
        }
    }

    fn take(&mut self, ballot: &Ballot) -> Flow<()> {
        self.previous = Some(self.table.take_ballot(ballot, Eye::All, self.previous.as_ref())?);
        Ok(())
    }

    /// The next choice that can be asked for in front of everyone, or that the phase cannot end without.
    fn owed(&self, game: &Game) -> Result<Option<Ballot>> {
        let is_awaited = game.phase().waits == Waits::Choices;
        let is_owed = |seat, action: &Action| is_called_for(game, seat, action) || (is_awaited && !action.optional);
        next_ballot(game, self.table.people()?, is_owed)
    }

    /// An open phase, or the end of a secret one.
    fn preside(&mut self, game: &Game) -> Flow<()> {
        let (lang, opening, owed) = (self.table.lang(), game.state().openings, self.owed(game)?);
        let is_urgent = game.phase().waits == Waits::Choices || game.state().frame().called.is_some();
        if let Some(ballot) = owed.as_ref().filter(|_| self.memory.place.is_polling || is_urgent) {
            if self.table.has_cast()? {
                self.table.console.gap();
                self.table.board(Eye::Public, false)?;
            }
            return self.undoable(|narrator| narrator.take(ballot));
        }
        self.memory.place.is_polling = false;
        if owed.is_none() {
            let revision = self.table.session.revision();
            self.table.play_bots(opening)?;
            if self.table.session.revision() != revision {
                return Ok(());
            }
        }
        self.remind(game)?;
        let menu = || {
            let name = game.phase().name(lang);
            let mut menu = Menu::new(name);
            if owed.is_some() {
                menu.item(lang.pick("Ask everyone in turn", "Preguntar por turnos"), "", Wish::Poll).by_default();
            }
            menu.item(lang.pick("End this phase", "Terminar esta fase"), "", Wish::Close);
            if owed.is_none() {
                menu.by_default();
            }
            menu.item(lang.pick("Enter or change a player's action", "Anotar o cambiar una acción"), "", Wish::Record);
            menu.item(lang.pick("Someone is leaving", "Alguien se va"), "", Wish::Home);
            menu
        };
        self.table.remember(&self.memory);
        let wish = match game.phase().secret {
            true => Some(self.table.ask(menu(), Eye::All)?),
            false => self.memory.clock.ask(self.table, menu, Eye::All)?,
        };
        match wish {
            None => Ok(()),
            Some(Wish::Poll) => self.undoable(|narrator| {
                narrator.memory.place.is_polling = true;
                Ok(())
            }),
            Some(Wish::Close) => self.undoable(|narrator| Ok(narrator.table.close(opening)?)),
            Some(Wish::Home) => self.undoable(|narrator| narrator.table.send_home()),
            Some(Wish::Record) => self.undoable(|narrator| narrator.record(game)),
        }
    }

    /// Lists the choices that stand, and the abilities that their owners must signal in private.
    fn remind(&self, game: &Game) -> Flow<()> {
        let lang = self.table.lang();
        let view = game.view(Eye::All, lang)?;
        let choices = choosers(&view);
        if !choices.is_empty() {
            self.table.console.gap();
        }
        choices.iter().for_each(|(choice, names)| self.secret(&format!("{}: {choice}", join(names))));
        for seat in self.table.people()? {
            let is_own = |seat, action: &Action| !is_called_for(game, seat, action) && !action.optional;
            if let Some(Ballot { actions, .. }) = next_ballot(game, seat.into(), is_own)? {
                let name = game.words(lang).seat(seat);
                let actions = join(actions.iter().map(|&action| game.content().actions[action].name(lang)));
                self.secret(&self.text(msg!(
                    "{name} may still signal you in private: {actions}.",
                    "{name} aún puede indicarte en privado: {actions}."
                )));
            }
        }
        Ok(())
    }

    fn record(&mut self, game: &Game) -> Flow<()> {
        let lang = self.table.lang();
        if let Some(seat) = self.table.ask_seat(lang.pick("Who?", "¿Quién?"), self.table.people()?, Eye::All)? {
            self.table.turn(&Turn::new(seat, Eye::All, game.state().openings, game.words(lang).seat(seat)))?;
        }
        Ok(())
    }
}
