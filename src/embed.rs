//! The Rust API: load a pack, start a game, list legal actions, apply a command, read a view.

use crate::base::{Error, Lang, Result, msg};
use crate::game::{Question, Told, View};
use crate::pack::{Category, Library};
use crate::play::{Command, PackCache, Session, Verb, quote};
use crate::state::{SeatId, Value};
use crate::world::Eye;
use std::{fmt, path::Path, rc::Rc};

/// One game's rules, as they were when they were loaded. A clone shares them.
#[derive(Clone)]
pub struct Pack {
    packs: Rc<PackCache>,
    id: String,
}

impl Pack {
    /// Loads one of the packs that ship with Moonrule, such as `"la-mafia"`, `"salem"` or `"rpg"`.
    pub fn built_in(id: &str) -> Result<Pack> {
        Pack::load(Library::built_in(), id)
    }

    /// Loads a pack from `content/` and `rules/` under a folder, laid over the built-in packs.
    pub fn open(dir: impl AsRef<Path>, id: &str) -> Result<Pack> {
        Pack::load(Library::in_dir(dir.as_ref()), id)
    }

    fn load(library: Library, id: &str) -> Result<Pack> {
        let packs = PackCache::frozen(library);
        let id = packs.load(id)?.sources.id().to_owned();
        Ok(Pack { packs, id })
    }

    /// The pack's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Deals and begins a game in a mode, or in the pack's default one.
    ///
    /// `setup` is lines of the play language, such as `"players 7"`, `"seed 3"` or `"set vote-tie revote"`.
    /// The seed is 0 unless one of them sets it.
    pub fn start(&self, mode: Option<&str>, setup: &[&str]) -> Result<Game> {
        let mut game = Game(Session::new(self.packs.clone(), Lang::En));
        game.apply(&format!("game {} {}", quote(&self.id), mode.map(quote).unwrap_or_default()))?;
        setup.iter().chain(&["start"]).try_for_each(|line| game.apply(line))?;
        Ok(game)
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Pack").field(&self.id).finish()
    }
}

/// A game with its history. Seats go by their numbers, from 1.
pub struct Game(Session);

impl Game {
    /// Runs one line of the play language: `"Ana: vote Beto"`, `"next"`, `"undo"`, `"bot all"`, `"expect playing"`.
    ///
    /// After an error nothing has changed. A line can act for any seat and can cheat, so players must not write it.
    /// `save`, `load` and `record` are refused, since a game touches no files.
    pub fn apply(&mut self, line: &str) -> Result<()> {
        if let Command::Verb(Verb::Save | Verb::Load | Verb::Record, _) =
            Command::parse(&crate::play::normalize(line)?)?
        {
            return Err(Error::input(msg!("this game does not use files.", "esta partida no usa archivos.")));
        }
        self.0.execute(line).map(drop)
    }

    /// What a seat knows and can do now. With no seat, what a bystander sees.
    pub fn view(&self, seat: Option<usize>, lang: Lang) -> Result<View> {
        self.0.game()?.view(self.eye(seat)?, lang)
    }

    /// All that a seat has heard, oldest first. With no seat, what is public.
    pub fn story(&self, seat: Option<usize>, lang: Lang) -> Result<Vec<Told>> {
        Ok(self.0.game()?.story(self.eye(seat)?, 0, lang))
    }

    /// The next argument of an offered action, or `None` if it has no more.
    ///
    /// `earlier` holds the [`Answer::word`](crate::Answer::word) of each argument so far.
    pub fn question(&self, seat: usize, action: &str, earlier: &[&str], lang: Lang) -> Result<Option<Question>> {
        let (game, seat) = (self.0.game()?, self.seat(seat)?);
        let action = game.open_action(seat, game.content().catalog.find(Category::Action, action)?)?;
        let mut values: Vec<Value> = Vec::new();
        for word in earlier {
            let answers =
                game.question(seat, action, &values, lang)?.map(|question| question.answers).unwrap_or_default();
            let answer = answers.into_iter().find(|answer| answer.word == *word);
            values.push(
                answer
                    .ok_or_else(|| {
                        Error::refused(msg!(
                            "`{word}` is not one of the answers.",
                            "`{word}` no es una de las respuestas."
                        ))
                    })?
                    .value,
            );
        }
        game.question(seat, action, &values, lang)
    }

    /// Whether the game has ended. [`View::outcome`] says how.
    pub fn is_over(&self) -> bool {
        self.0.game().is_ok_and(|game| game.is_over())
    }

    /// The text of a saved game, with its history and its rules. Every later release opens it.
    pub fn save(&self) -> Result<String> {
        self.0.to_text()
    }

    /// Opens the text of a saved game.
    pub fn load(text: &str) -> Result<Game> {
        let mut session = Session::new(PackCache::frozen(Library::built_in()), Lang::En);
        session.restore(text)?;
        Ok(Game(session))
    }

    fn seat(&self, number: usize) -> Result<SeatId> {
        self.0.find_seat(&number.to_string())
    }

    fn eye(&self, seat: Option<usize>) -> Result<Eye> {
        seat.map_or(Ok(Eye::Public), |number| self.seat(number).map(Eye::Seat))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Game").field(&self.0.entries().iter().map(|entry| &entry.line).collect::<Vec<_>>()).finish()
    }
}
