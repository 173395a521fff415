//! A game that trusted code drives with lines of the play language.

use crate::built_in::library;
use engine::game::{Question, Told, View};
use engine::world::Eye;
use pack::state::SeatId;
use pack::{Category, Error, Lang, Result, msg};
use std::fmt;
use table::play::{Command, PackCache, Session, Verb};

/// A game with its history. Seats go by their numbers, from 1. For people to play, use a [`Room`](crate::Room).
pub struct Game(pub(super) Session);

impl Game {
    /// Runs one line of the play language: `"Ana: vote Beto"`, `"next"`, `"undo"`, `"bot all"`, `"expect playing"`.
    ///
    /// After an error nothing has changed. A line can act for any seat and can cheat, so players must not write it.
    /// `save`, `load` and `record` are refused, since a game touches no files.
    pub fn apply(&mut self, line: &str) -> Result<()> {
        if let Command::Verb(Verb::Save | Verb::Load | Verb::Record, _) =
            Command::parse(&table::play::normalize(line)?)?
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
        game.question(seat, action, &game.read_answers(seat, action, earlier)?, lang)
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
        let mut session = Session::new(PackCache::frozen(library().clone()), Lang::En);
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
