//! A narrator runs a real table. Every line is marked as one to read aloud or as a secret.

use crate::menus::board::{caption, choosers, id, living};
use crate::menus::layout::pad;
use crate::menus::menu::ENTER;
use crate::menus::turn::Turn;
use crate::menus::{Flow, Menu, Stop, Terminal};
use engine::game::{KNOWN_FACT, Told, ToldKind};
use engine::world::Eye;
use pack::{Category, Lang, Text, Waits, join, msg};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use table::play::Tone;
use table::room::{Chooser, Decision, Due, Owed, StoryCursor, WakeUp};
use tools::capitalized;

/// How many answers can be taken back.
const MOST_UNDOS: usize = 200;

/// How far the narration has come, beyond the game itself.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Bookmark {
    told: StoryCursor,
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

/// What is saved with the game.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Narration {
    bluffs: bool,
    place: Bookmark,
    /// Before each answer: how many moves had been made, and the place.
    trail: VecDeque<(usize, Bookmark)>,
}

#[derive(Clone, Copy)]
enum Task {
    Poll,
    Close,
    Record,
    Home,
}

struct Narrator<'a> {
    terminal: &'a mut Terminal,
    lang: Lang,
    saved: Narration,
    /// The choice just entered, which the next player often shares.
    previous: Option<Decision>,
}

/// With `bluffs`, every role that the list could have dealt is called. A resumed game goes on bluffing if it did.
pub fn play(terminal: &mut Terminal, bluffs: bool) -> Flow<()> {
    let mut saved: Narration = terminal.room.notes().unwrap_or_default();
    if bluffs {
        saved.bluffs = true;
        terminal.room.note(&saved);
    }
    let mut narrator = Narrator { lang: terminal.lang, terminal, saved, previous: None };
    let outcome = narrator.play();
    narrator.terminal.room.note(&narrator.saved);
    outcome
}

impl Narrator<'_> {
    fn play(&mut self) -> Flow<()> {
        self.introduce()?;
        loop {
            self.terminal.console.can_undo = !self.saved.trail.is_empty();
            match self.step() {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                Err(Stop::Undo) => self.undo()?,
                Err(stop) => return Err(stop),
            }
        }
    }

    fn aloud(&self, text: impl Into<Text>) {
        self.marked(self.lang.pick("SAY", "LEE"), Tone::Heading, &text.into());
    }

    fn secret(&self, text: impl Into<Text>) {
        self.marked(self.lang.pick("secret", "secreto"), Tone::Secret, &text.into());
    }

    fn marked(&self, mark: &str, tone: Tone, text: &Text) {
        self.terminal.console.labelled(&format!("{} │ ", pad(mark, 7)), tone, text.get(self.lang));
    }

    fn introduce(&mut self) -> Flow<()> {
        let Terminal { room, console, .. } = &*self.terminal;
        console.gap();
        let advice = msg!(
            "Keep this screen to yourself, and read aloud only the lines marked SAY.",
            "Que nadie más vea esta pantalla. Lee en voz alta solo las líneas marcadas con LEE."
        );
        console.say(Tone::Plain, &advice);
        if let Some(spare) = room.secret_spare_cards()? {
            self.secret(spare);
        }
        if !self.terminal.room.is_cast() {
            for seat in &self.terminal.view(Eye::All)?.seats {
                self.secret(caption(seat, self.lang));
                for other in &self.terminal.view(Eye::Seat(id(seat)))?.seats {
                    let cards = [seat, other].map(|it| it.role.as_ref().map(|role| (role.id, &role.name)));
                    if let Some(told) = other.role.as_ref().filter(|_| id(other) == id(seat) && cards[0] != cards[1]) {
                        let (name, told) = (&seat.name, &told.name);
                        self.secret(msg!(
                            "{name} must not know. Tell them: {told}",
                            "{name} no debe saberlo. Dile: {told}"
                        ));
                    }
                    let known = other.facts.iter().filter(|fact| fact.id == KNOWN_FACT);
                    let (name, other) = (&seat.name, &other.name);
                    known.for_each(|it| {
                        self.secret(msg!("Show {name}: {other} · {}", "Enseña a {name}: {other} · {}", it.text))
                    });
                }
            }
        }
        match self.saved.place.opening == 0 && !room.is_cast() {
            true => self.pause(msg!("everyone knows their role", "cada cual conoce ya su rol")),
            false => self.reorient(),
        }
    }

    /// Says where the game stands, after a jump.
    fn reorient(&mut self) -> Flow<()> {
        let phase = self.terminal.room.title(self.lang)?;
        self.terminal.console.say(Tone::Warning, &msg!("Now at: {phase}.", "Ahora estamos en: {phase}."));
        (self.saved.place.is_calling, self.previous) = (false, None);
        Ok(())
    }

    fn undo(&mut self) -> Flow<()> {
        let Some((moves_made, place)) = self.saved.trail.pop_back() else { return Ok(()) };
        self.terminal.room.undo_to(moves_made)?;
        self.saved.place = place;
        self.terminal.console.gap();
        self.terminal.console.say(Tone::Warning, &msg!("Undone.", "Deshecho."));
        self.reorient()
    }

    fn pause(&mut self, until: Text) -> Flow<()> {
        let mut menu = Menu::new("");
        menu.key(ENTER, until.get(self.lang), ());
        self.terminal.room.note(&self.saved);
        self.terminal.ask(menu, Eye::All)
    }

    /// Runs something that asks the narrator, so that undoing comes back to just before it.
    fn undoable(&mut self, ask: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        let before = (self.terminal.room.moves_made(), self.saved.place);
        self.terminal.room.note(&self.saved);
        ask(self)?;
        self.saved.trail.push_back(before);
        self.saved.trail.drain(..self.saved.trail.len().saturating_sub(MOST_UNDOS));
        Ok(())
    }

    /// Tells what is new and takes one answer. Gives false when the evening is over.
    fn step(&mut self) -> Flow<bool> {
        self.terminal.room.follow()?;
        let opening = self.terminal.room.play()?.wait.opening.unwrap_or_default();
        self.catch_up(self.saved.place.opening != opening)?;
        if self.terminal.room.is_over() {
            // A slip may be what ended it.
            return match self.pause(msg!("finish", "terminar")) {
                Ok(()) | Err(Stop::Quit) => Ok(false),
                Err(stop) => Err(stop),
            };
        }
        if self.saved.place.opening != opening {
            let (Bookmark { told, is_asleep, .. }, phase) = (self.saved.place, self.terminal.room.phase()?);
            (self.saved.place, self.previous) = (Bookmark { told, opening, is_asleep, ..Bookmark::default() }, None);
            let (is_debate, label) = (!phase.secret && phase.waits == Waits::Next, phase.label.clone());
            if is_debate && !label.about.is_empty() && self.terminal.is_new(Category::Phase, label.id.as_str()) {
                self.aloud(label.about.clone());
            }
        }
        if let Some(ruling) = self.terminal.room.ruling_due(self.lang)? {
            self.previous = None;
            return self.undoable(|narrator| narrator.take(&ruling)).map(|()| true);
        }
        match self.terminal.room.wake_ups(self.saved.bluffs, self.lang)?.get(self.saved.place.call) {
            Some(call) => self.call(call).map(|()| true),
            None => self.preside().map(|()| true),
        }
    }

    /// Tells what has happened. Around a secret phase, the secrets are kept for while the table's eyes are closed.
    fn catch_up(&mut self, has_moved_on: bool) -> Flow<()> {
        let (room, Bookmark { mut told, is_asleep, .. }) = (&self.terminal.room, self.saved.place);
        let (is_dark, mut story) =
            (room.phase()?.secret && !room.is_over(), room.read(Eye::All, &mut told, self.lang)?);
        let keeps_secrets = has_moved_on && (is_asleep || is_dark) && !room.is_over();
        story.retain(|told| told.kind != ToldKind::Phase || !told.secret);
        let secrets: Vec<Told> = story.extract_if(.., |told| told.secret && keeps_secrets).collect();
        if is_asleep {
            self.deliver(&secrets)?;
        }
        if is_asleep && !is_dark {
            self.terminal.console.gap();
            self.aloud(msg!("Everyone, open your eyes.", "Todo el mundo abre los ojos."));
        }
        story.iter().for_each(|told| self.tell(told));
        if is_dark && !is_asleep {
            self.aloud(msg!("Everyone, close your eyes.", "Todo el mundo cierra los ojos."));
            self.deliver(&secrets)?;
        }
        (self.saved.place.told, self.saved.place.is_asleep) = (told, is_dark);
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
        self.terminal.console.gap();
        self.terminal.console.say(Tone::Plain, &advice);
        secrets.iter().for_each(|told| self.tell(told));
        self.pause(msg!("they have seen it", "ya lo han visto"))
    }

    fn tell(&self, Told { kind, text, heard_by, .. }: &Told) {
        match (kind, heard_by) {
            (ToldKind::Print, _) => self.secret(text.as_str()),
            (_, Some(who)) => self.secret(msg!("For {who}: {text}", "Para {who}: {text}")),
            (ToldKind::Phase, _) => {
                self.terminal.console.gap();
                self.aloud(format!("{text}."));
            }
            _ => self.aloud(text.as_str()),
        }
    }

    /// One step of a call: waking, one choice, or going back to sleep.
    fn call(&mut self, call: &WakeUp) -> Flow<()> {
        let (lang, name, is_new) = (self.lang, capitalized(&call.name), !self.saved.place.is_calling);
        if is_new {
            self.terminal.console.gap();
            if call.asks_to_wait && !call.is_silent {
                self.aloud(msg!("For this call, wait until I touch you.", "En esta llamada, espera a que te toque."));
            }
            match call.is_silent {
                true => self.secret(msg!("Without a word, wake: {name}.", "Sin decir nada, despierta a: {name}.")),
                false => self.aloud(msg!("{name}, wake up.", "{name}: abre los ojos.")),
            }
            let view = self.terminal.view(Eye::All)?;
            let called = view.seats.iter().filter(|seat| call.seats.contains(id(seat)));
            let who = join(called.map(|seat| caption(seat, lang)));
            if !who.is_empty() {
                self.secret(who);
            }
            if call.is_one_by_one && (call.seats & living(&view)).len() > 1 {
                self.secret(msg!(
                    "Wake one at a time: they must not see each other.",
                    "Despiértalos de uno en uno: no deben verse."
                ));
            }
            self.previous = None;
        }
        if let Some(due) = self.terminal.room.next_due(call.seats, Owed::Among(&call.actions), lang)? {
            return self.undoable(|narrator| {
                narrator.saved.place.is_calling = true;
                if let Chooser::Seat(seat) = due.chooser {
                    narrator.terminal.situation(seat, false)?.into_iter().for_each(|line| narrator.secret(line));
                }
                narrator.take(&due)
            });
        }
        if is_new {
            for seat in (call.seats & living(&self.terminal.view(Eye::All)?)).iter().filter(|_| call.actions.is_empty())
            {
                let name = self.terminal.room.name(seat, lang)?;
                let show = |line: String| self.secret(msg!("Show {name}: {line}", "Enseña a {name}: {line}"));
                self.terminal.situation(seat, false)?.into_iter().for_each(show);
            }
            self.secret(msg!(
                "Nobody chooses here. Wait as long as usual, so that the table cannot tell.",
                "Aquí nadie elige. Espera lo de siempre, para que la mesa no lo note.",
            ));
            self.undoable(|narrator| narrator.pause(msg!("go on", "continuar")))?;
        }
        if !call.is_silent {
            self.aloud(msg!("{name}, go back to sleep.", "{name}: cierra los ojos."));
        }
        self.saved.place.call += 1;
        self.saved.place.is_calling = false;
        Ok(())
    }

    fn take(&mut self, due: &Due) -> Flow<()> {
        self.terminal.take_due(due, Eye::All, self.previous.as_ref()).map(|made| self.previous = Some(made))
    }

    /// An open phase, or the end of a secret one.
    fn preside(&mut self) -> Flow<()> {
        let (lang, room) = (self.lang, &mut self.terminal.room);
        let due = room.next_due(room.people(), Owed::Needed, lang)?;
        if let Some(due) = due.as_ref().filter(|_| self.saved.place.is_polling || room.is_urgent()) {
            if room.is_cast() {
                self.terminal.console.gap();
                self.terminal.board(Eye::Public, false)?;
            }
            return self.undoable(|narrator| narrator.take(due));
        }
        self.saved.place.is_polling = false;
        if due.is_none() && room.let_bots_choose()? {
            return Ok(());
        }
        room.note(&self.saved);
        let (mut menu, is_secret) = (Menu::new(room.phase()?.label.name(lang)), room.phase()?.secret);
        if due.is_some() {
            menu.item(lang.pick("Ask everyone in turn", "Preguntar por turnos"), "", Task::Poll).by_default();
        }
        menu.item(lang.pick("End this phase", "Terminar esta fase"), "", Task::Close);
        if due.is_none() {
            menu.by_default();
        }
        menu.item(lang.pick("Enter or change a player's action", "Anotar o cambiar una acción"), "", Task::Record);
        menu.item(lang.pick("Someone is leaving", "Alguien se va"), "", Task::Home);
        self.remind()?;
        let task = match is_secret {
            true => Some(self.terminal.ask(menu, Eye::All)?),
            false => self.terminal.ask_timed(menu, Eye::All)?,
        };
        task.map_or(Ok(()), |task| self.undoable(|narrator| narrator.carry_out(task)))
    }

    fn carry_out(&mut self, task: Task) -> Flow<()> {
        let (lang, terminal) = (self.lang, &mut *self.terminal);
        match task {
            Task::Poll => self.saved.place.is_polling = true,
            Task::Close => terminal.close()?,
            Task::Home => terminal.send_home()?,
            Task::Record => {
                if let Some(seat) = terminal.ask_seat(lang.pick("Who?", "¿Quién?"), terminal.room.people(), Eye::All)?
                {
                    terminal.turn(&Turn { eye: Eye::All, ..Turn::new(seat, terminal.room.name(seat, lang)?) })?;
                }
            }
        }
        Ok(())
    }

    /// Lists the choices that stand, and the abilities that their owners must signal in private.
    fn remind(&self) -> Flow<()> {
        let (room, view) = (&self.terminal.room, self.terminal.view(Eye::All)?);
        let choices = choosers(&view);
        if !choices.is_empty() {
            self.terminal.console.gap();
        }
        choices.iter().for_each(|(choice, (names, _))| self.secret(format!("{}: {choice}", join(names))));
        for seat in &view.seats {
            if let Some(Due { offers, .. }) = room.next_due(id(seat).into(), Owed::Unknown, self.lang)? {
                let (name, actions) = (&seat.name, join(offers.iter().map(|offer| &offer.action.name)));
                self.secret(msg!(
                    "{name} may still signal you in private: {actions}.",
                    "{name} aún puede indicarte en privado: {actions}."
                ));
            }
        }
        Ok(())
    }
}
