//! A session of the play language: the current game, its history, and the commands that change them.

use super::bot_seats::BotSeats;
use super::history::History;
use super::syntax::{Command, Cursor, normalize};
use super::{JournalEntry, PackCache, Reply, Runner, Stage, Tone, Verb};
use engine::deduction::{Bots, Policy};
use engine::game::{Game, Move};
use engine::world::Eye;
use pack::state::{SeatId, SeatSet};
use pack::{Error, ErrorKind, Lang, Platform, Result, Sources, Text, limits, msg};
use std::{mem, rc::Rc, sync::Arc};

pub struct Session {
    pub packs: Rc<PackCache>,
    pub lang: Lang,
    /// Gives each new game its seed. With none, the seed is 0.
    pub pick_seed: Option<fn() -> u64>,
    pub bots: BotSeats,
    /// What a front end wants saved with the game.
    pub extra: serde_json::Value,
    pub(crate) stage: Stage,
    pub(crate) history: History,
    /// When the game was set up.
    pub(crate) created: String,
    /// What `record` has written of this game.
    pub(super) recordings: Vec<String>,
    /// The game that `game` or `load` replaced, for `undo` to bring back.
    pub(super) previous: Option<Box<Session>>,
    /// How many times the position or its history has changed.
    pub(super) revision: u64,
    /// Identifies this game: the revision at which it replaced another.
    pub(super) serial: u64,
}

impl Session {
    pub fn new(packs: Rc<PackCache>, lang: Lang) -> Session {
        let (created, (bots, extra, stage, history)) = (packs.library.platform.timestamp(), Default::default());
        Session {
            packs,
            lang,
            pick_seed: None,
            bots,
            extra,
            stage,
            history,
            created,
            recordings: Vec::new(),
            previous: None,
            revision: 0,
            serial: 0,
        }
    }

    pub fn platform(&self) -> &'static dyn Platform {
        self.packs.library.platform
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn game(&self) -> Result<&Game> {
        self.stage.game()
    }

    /// The commands in force, oldest first.
    pub fn entries(&self) -> &[JournalEntry] {
        self.history.done()
    }

    /// It goes up whenever there is something new to save.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Identifies this game among those of the session. A game that `undo` brings back keeps its old serial.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// Whether a line could put another game in this one's place.
    pub fn may_be_replaced_by(&self, line: &str) -> bool {
        normalize(line).is_ok_and(|line| match Command::parse(&line) {
            Ok(Command::Verb(Verb::Game | Verb::Load | Verb::Amend, _)) => true,
            Ok(Command::Verb(Verb::Undo, _)) => self.history.position <= 1,
            _ => false,
        })
    }

    /// Runs one line of the play language. After an error, nothing has changed.
    pub fn execute(&mut self, typed: &str) -> Result<Reply> {
        let line = normalize(typed)?;
        let mut reply = Reply::default();
        match Command::parse(&line).map_err(|error| self.meant_as_choice(&line).unwrap_or(error))? {
            Command::Blank => {}
            Command::Choice(..) => self.change(&line, None, &mut reply)?,
            Command::Verb(verb, mut words) => match verb {
                Verb::Game => self.begin(&line, &mut reply)?,
                Verb::Order if words.clone().words()?.len() <= 1 => self.show_order(&mut words, &mut reply)?,
                Verb::State | Verb::View | Verb::Actions | Verb::Log | Verb::Why => {
                    self.look(verb, &mut words, &mut reply)?
                }
                Verb::Help => self.help(&words.value()?, &mut reply)?,
                Verb::Eval => self.eval(&words.rhai(), &mut reply)?,
                Verb::History => words.finish(verb).and_then(|()| self.show_history(&mut reply))?,
                Verb::Odds => self.show_odds(&mut words, &mut reply)?,
                Verb::Expect => self.expect(&mut words, &mut reply)?,
                Verb::Bot => self.hand_to_bots(&mut words, &mut reply)?,
                Verb::Undo | Verb::Redo => {
                    let count = words.number(verb)?.unwrap_or(1);
                    words.finish(verb)?;
                    reply = if verb == Verb::Undo { self.undo(count)? } else { self.redo(count)? };
                }
                Verb::Amend => self.amend(&mut words, &mut reply)?,
                Verb::Reload => reply = words.finish(verb).and_then(|()| self.reload())?,
                Verb::Save | Verb::Load | Verb::Record => self.use_file(verb, &mut words, typed, &mut reply)?,
                Verb::Language => {
                    let lang = words.required(verb)?.text.parse()?;
                    words.finish(verb)?;
                    self.lang = lang;
                }
                Verb::Quit => reply.quit = true,
                _ => self.change(&line, Some(verb), &mut reply)?,
            },
        }
        Ok(reply)
    }

    /// Makes one move, for a front end that has no line to run.
    pub fn play(&mut self, change: Move) -> Result<()> {
        self.commit(|runner| runner.apply(change)).map(drop)
    }

    /// Lets the bots choose in the waiting phase, without closing it.
    pub fn play_bots(&mut self) -> Result<()> {
        self.commit(|runner| runner.play_bots()).map(drop)
    }

    /// In an exchange, lets the bots among these seats speak and vote, as they may again later. True if any did.
    pub fn let_bots_talk(&mut self, speakers: SeatSet) -> Result<bool> {
        let revision = self.revision;
        self.commit(|runner| runner.let_bots_talk(speakers)).map(|_| self.revision != revision)
    }

    /// Moves on to a position, by the entry that led to it.
    pub(crate) fn advance(&mut self, (stage, entry): (Stage, JournalEntry)) {
        self.history.put(entry, &stage);
        self.stage = stage;
    }

    /// Runs something on a copy of the game, and keeps the copy if it succeeds. Gives the last move that a person made.
    fn commit(&mut self, run: impl FnOnce(&mut Runner) -> Result<()>) -> Result<Option<Move>> {
        let mut runner = Runner::new(&self.packs, &self.stage, Some(&self.bots), None);
        runner.stage.game_mut().into_iter().for_each(|game| game.lang = self.lang);
        run(&mut runner)?;
        let made = runner.made.take();
        if let (stage, Some(entry)) = runner.finish()? {
            self.history.entries.truncate(self.history.position);
            self.advance((stage, entry));
            self.revision += 1;
        }
        Ok(made)
    }

    fn change(&mut self, line: &str, verb: Option<Verb>, reply: &mut Reply) -> Result<()> {
        let (before, revision) = (self.stage.clone(), self.revision);
        let made = self.commit(|runner| runner.run(line))?;
        if self.revision != revision {
            self.report(&before, verb, made.as_ref(), reply);
        }
        let is_stopped = |game: &&Game| !game.is_over() && !matches!(game.ruling(), Ok(Some(_)));
        if let Some(game) = self.game().ok().filter(|game| verb == Some(Verb::Auto) && is_stopped(game)) {
            let people = game.undecided()?.filter(|seat| self.bots.policy(game, seat).is_none());
            let names = game.words(self.lang).seats(people);
            let stopped = match people.is_empty() {
                true => msg!(
                    "Paused after {} phases. `auto` goes on.",
                    "Pausa tras {} fases. `auto` continúa.",
                    limits::PHASES
                ),
                false => msg!(
                    "Waiting for {names}. `bot WHO` hands a seat to a bot.",
                    "Falta que elijan: {names}. `bot QUIÉN` cede un asiento a un bot."
                ),
            };
            self.say(reply, Tone::Faint, &stopped);
        }
        Ok(())
    }

    /// A session with no game and this one's settings.
    pub fn blank(&self) -> Session {
        Session { pick_seed: self.pick_seed, ..Session::new(self.packs.clone(), self.lang) }
    }

    /// Moves on to another game, and keeps this one for `undo`.
    pub(crate) fn replace(&mut self, next: Session) {
        let mut old = mem::replace(self, next);
        let older = old.previous.take();
        self.revision = old.revision + 1;
        self.serial = self.revision;
        self.previous = if old.game().is_ok() { Some(Box::new(old)) } else { older };
    }

    fn begin(&mut self, line: &str, reply: &mut Reply) -> Result<()> {
        let mut next = self.blank();
        let seed = self.pick_seed.map(|pick| format!("seed {}", pick()));
        next.commit(|runner| [line].into_iter().chain(seed.as_deref()).try_for_each(|line| runner.run(line)))?;
        self.replace(next);
        self.report(&Stage::Empty, Some(Verb::Game), None, reply);
        Ok(())
    }

    pub(super) fn say(&self, reply: &mut Reply, tone: Tone, text: &Text) {
        reply.say(tone, text.get(self.lang));
    }

    pub(crate) fn sources(&self) -> Result<Arc<Sources>> {
        Ok(self.stage.rules()?.sources.clone())
    }

    /// Takes back the latest commands. The rules stay as they are loaded now.
    pub fn undo(&mut self, count: usize) -> Result<Reply> {
        let mut reply = Reply::default();
        let most = self.history.position.saturating_sub(1);
        if most == 0
            && count == 1
            && let Some(previous) = self.previous.take()
        {
            *self = Session { revision: self.revision + 1, lang: self.lang, ..*previous };
            self.say(&mut reply, Tone::Faint, &msg!("Back in the previous game.", "De vuelta en la partida anterior."));
            return Ok(reply);
        }
        require_enough(count, most, msg!("undo", "deshacer"))?;
        let position = self.history.position - count;
        self.stage = self.history.stage_after(&self.packs, position)?.under(&self.packs, &self.sources()?, None)?;
        for JournalEntry { line, .. } in self.history.done()[position..].iter().rev().take(10) {
            let line = self.stage.respell(line, self.lang);
            self.say(&mut reply, Tone::Faint, &msg!("Undid: {line}", "Deshecho: {line}"));
        }
        self.history.position = position;
        self.revision += 1;
        Ok(reply)
    }

    fn redo(&mut self, count: usize) -> Result<Reply> {
        let undone = &self.history.entries[self.history.position..];
        require_enough(count, undone.len(), msg!("redo", "rehacer"))?;
        let (sources, mut reply, mut redone) = (self.sources()?, Reply::default(), Vec::<(Stage, JournalEntry)>::new());
        for entry in &undone[..count] {
            let line = &self.stage.respell(&entry.line, self.lang);
            let stage = redone.last().map_or(&self.stage, |(stage, _)| stage);
            redone.push(Runner::replay(&self.packs, stage, entry, &sources).map_err(|error| error.at(line))?);
            self.say(&mut reply, Tone::Faint, &msg!("Redid: {line}", "Rehecho: {line}"));
        }
        let mark = self.stage.mark();
        redone.into_iter().for_each(|step| self.advance(step));
        self.revision += 1;
        reply.tell(self.game().map(|game| game.story(Eye::All, mark, self.lang)).unwrap_or_default());
        Ok(reply)
    }

    /// Reads the pack again. A broken edit leaves the old rules running.
    pub fn reload(&mut self) -> Result<Reply> {
        let (old, mut reply) = (self.sources()?, Reply::default());
        let kept = |error: Error| {
            let more = msg!("The old rules are still running.", "Siguen en vigor las reglas anteriores.");
            Error::new(error.kind(), Text::each(|lang| format!("{}\n{}", error.message(lang), more.get(lang))))
        };
        let new = self.packs.read(old.id()).map_err(kept)?;
        if new == old {
            self.say(
                &mut reply,
                Tone::Faint,
                &msg!("The running rules match the files.", "Las reglas en vigor coinciden con los archivos."),
            );
            return Ok(reply);
        }
        let stage = self.history.stage_after(&self.packs, self.history.position)?;
        self.stage = stage.under(&self.packs, &new, None).map_err(kept)?;
        self.revision += 1;
        let added = new.files().filter(|file| !old.files().any(|other| other == *file));
        let removed = old.files().filter(|file| !new.files().any(|other| other.path == file.path));
        let changed = pack::join(added.chain(removed).map(|file| &file.path));
        self.say(&mut reply, Tone::Good, &msg!("Reloaded: {changed}", "Recargado: {changed}"));
        Ok(reply)
    }

    fn amend(&mut self, words: &mut Cursor, reply: &mut Reply) -> Result<()> {
        let number: usize = words.number(Verb::Amend)?.ok_or_else(|| Verb::Amend.misused())?;
        let (count, sources) = (self.history.position, self.sources()?);
        if !(1..=count).contains(&number) {
            return Err(Error::input(msg!(
                "there is no command {number}: `history` lists 1 to {count}.",
                "no hay orden {number}: `historial` va de 1 a {count}."
            )));
        }
        let line = words.verbatim();
        if matches!(Command::parse(line)?, Command::Verb(Verb::Game, _)) != (number == 1) {
            return Err(Error::input(msg!(
                "command 1, and no other, is a `game`.",
                "la orden 1, y solo esa, es un `juego`."
            )));
        }
        let (bots, extra, created) = (self.bots.clone(), self.extra.clone(), self.created.clone());
        let mut next = Session { bots, extra, created, recordings: self.recordings.clone(), ..self.blank() };
        next.history = History { entries: self.entries()[..number - 1].to_vec(), position: number - 1 };
        next.stage = self.history.stage_after(&self.packs, number - 1)?.under(&self.packs, &sources, None)?;
        let (mark, replaced) = (next.stage.mark(), self.entries()[number - 1].clone());
        // A seed that the REPL picked is part of the first command, and stays.
        let seed = self.entries()[0].moves.iter().skip(1).filter(|_| number == 1).map(String::as_str);
        next.commit(|runner| [line].into_iter().chain(seed).try_for_each(|line| runner.run(line)))?;
        let mut stopped = None;
        for (at, entry) in self.entries().iter().enumerate().skip(number) {
            let lines =
                if entry.by_bots && self.bots.is_empty() { &entry.moves } else { std::slice::from_ref(&entry.line) };
            match next.commit(|runner| lines.iter().try_for_each(|line| runner.run_again(line))) {
                Err(error) if error.kind() == ErrorKind::Script => return Err(error),
                Err(error) => {
                    let (number, line) = (at + 1, self.stage.respell(&entry.line, self.lang));
                    let place = msg!(
                        "Stopped before command {number}, `{line}`:",
                        "Detenido antes de la orden {number}, `{line}`:"
                    );
                    stopped = Some(place.then(error.into()));
                    next.history.entries.extend_from_slice(&self.entries()[at..]);
                    break;
                }
                Ok(_) => {}
            }
        }
        (self.stage, self.history) = (next.stage, next.history);
        self.revision += 1;
        if self.sources()?.id() != sources.id() {
            self.serial = self.revision;
        }
        let old = self.stage.respell(&replaced.line, self.lang);
        self.say(
            reply,
            Tone::Faint,
            &msg!("Command {number} was `{old}`; now `{line}`.", "La orden {number} era `{old}`; ahora es `{line}`."),
        );
        reply.tell(self.game().map(|game| game.story(Eye::All, mark, self.lang)).unwrap_or_default());
        if let Some(text) = &stopped {
            self.say(reply, Tone::Warning, text);
        }
        Ok(())
    }

    fn hand_to_bots(&mut self, words: &mut Cursor, reply: &mut Reply) -> Result<()> {
        let (who, policy) = (words.phrase()?.ok_or_else(|| Verb::Bot.misused())?, words.phrase()?);
        words.finish(Verb::Bot)?;
        let is_off = policy.as_ref().is_some_and(|word| word.is(&["off", "no"]));
        let typed = policy.map_or_else(|| Policy::default().name(self.lang).to_owned(), |word| word.text);
        let content = &self.stage.rules()?.content;
        if who.is_all() {
            self.bots =
                BotSeats { all: (!is_off).then(|| Bots::parse(&typed, content)).transpose()?, ..BotSeats::default() };
        } else {
            let policy = (!is_off).then(|| Policy::parse(&typed)).transpose()?;
            let seats: Vec<SeatId> = who.text.split(',').map(|name| self.find_seat(name)).collect::<Result<_>>()?;
            self.bots.seats.extend(seats.into_iter().map(|seat| (seat, policy)));
        }
        self.revision += 1;
        let done = match is_off {
            true => msg!("✓ bot {} off", "✓ bot {} no", who.text),
            false => msg!(
                "Bots ({typed}) choose when you type `next` or `auto`.",
                "Los bots ({typed}) eligen cuando escribas `siguiente` o `auto`."
            ),
        };
        self.say(reply, Tone::Faint, &done);
        Ok(())
    }

    /// A seat by name or number, before the start or after it.
    pub fn find_seat(&self, typed: &str) -> Result<SeatId> {
        match &self.stage {
            Stage::Setup(setup) => setup.find_seat(typed),
            stage => stage.game()?.sight(Eye::All).find_seat(typed),
        }
    }
}

/// Fails unless there are `count` commands to undo or redo.
fn require_enough(count: usize, most: usize, verb: Text) -> Result<()> {
    Err(Error::refused(match most {
        0 => msg!("there is nothing to {verb}.", "no hay nada que {verb}.", verb = verb),
        _ if count <= most => return Ok(()),
        _ => msg!("there are {most} command(s) to {verb}.", "hay {most} orden(es) que {verb}.", verb = verb),
    }))
}
