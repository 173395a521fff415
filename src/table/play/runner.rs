//! Runs one command that changes the game, on a copy of the game, and records the moves that it made.

mod choices;
mod guards;
mod reports;
mod setting_up;
mod settings;

pub use settings::set_commands;

use super::bot_seats::BotSeats;
use super::syntax::{Command, Cursor, check_length, normalize};
use super::{JournalEntry, PackCache, Stage, Verb, write_move};
use engine::deduction::Listener;
use engine::game::{Game, Move, with_names};
use engine::script;
use engine::world::{Attribute, Eye};
use pack::state::{PhaseIx, SeatId, SeatSet};
use pack::{Category, Content, Error, Id, Labelled, Lang, Result, Sources, Waits, limits, msg};
use std::sync::Arc;

pub struct Runner<'a> {
    packs: &'a PackCache,
    /// The files for `game` to use, in place of those on disk.
    sources: Option<&'a Arc<Sources>>,
    bots: Option<&'a BotSeats>,
    pub stage: Stage,
    /// The command written with ids. If it is none, the first move stands for the command.
    line: Option<String>,
    moves: Vec<String>,
    by_bots: bool,
    mark: usize,
    /// The latest move that a person made.
    pub(super) made: Option<Move>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        packs: &'a PackCache,
        stage: &Stage,
        bots: Option<&'a BotSeats>,
        sources: Option<&'a Arc<Sources>>,
    ) -> Runner<'a> {
        let (stage, mark) = (stage.clone(), stage.mark());
        Runner { packs, sources, bots, stage, line: None, moves: Vec::new(), by_bots: false, mark, made: None }
    }

    /// Makes an entry's moves again, under these files.
    pub fn replay(
        packs: &PackCache,
        stage: &Stage,
        entry: &JournalEntry,
        sources: &Arc<Sources>,
    ) -> Result<(Stage, JournalEntry)> {
        let mut runner = Runner::new(packs, &stage.under(packs, sources, None)?, None, Some(sources));
        let mut run = || entry.moves.iter().try_for_each(|line| runner.run(line));
        if Arc::ptr_eq(sources, &entry.sources) { script::replaying(run) } else { run() }?;
        let entry = JournalEntry::new(entry.line.clone(), entry.moves.clone(), entry.by_bots, sources.clone());
        Ok((runner.stage, entry.made_at(runner.mark)))
    }

    /// The position reached, and the journal's entry if anything changed.
    pub(super) fn finish(self) -> Result<(Stage, Option<JournalEntry>)> {
        let Some(first) = self.moves.first() else { return Ok((self.stage, None)) };
        // Written out with ids and quotes, a move can be longer than what was typed, and too long to replay.
        self.moves.iter().try_for_each(|line| check_length(line))?;
        let line = self.line.unwrap_or_else(|| first.clone());
        let sources = self.stage.rules()?.sources.clone();
        Ok((self.stage, Some(JournalEntry::new(line, self.moves, self.by_bots, sources).made_at(self.mark))))
    }

    /// Runs a line, which must be one that changes the game.
    pub(super) fn run(&mut self, line: &str) -> Result<()> {
        self.run_line(line, self.sources.is_none())
    }

    /// As [`Runner::run`], for a line that was accepted before. It skips the check on how names look, so that a
    /// stricter check never stops a game that has begun.
    pub(super) fn run_again(&mut self, line: &str) -> Result<()> {
        self.run_line(line, false)
    }

    fn run_line(&mut self, line: &str, is_new: bool) -> Result<()> {
        let line = normalize(line)?;
        match Command::parse(&line)? {
            Command::Blank => Err(Error::input(msg!("a command is missing.", "falta una orden."))),
            Command::Choice(who, words) => self.choose(&who, words),
            Command::Verb(verb, mut words) => {
                let before = (self.sources.is_none() && guards::is_guarded(verb)).then(|| self.stage.clone());
                let first = self.moves.len();
                self.run_verb(verb, &mut words).and_then(|()| words.finish(verb))?;
                let Some(before) = before else { return Ok(()) };
                self.keep_replayable(&before, first, &line);
                match verb {
                    Verb::Seat | Verb::Rename if is_new => self.check_new_names(&before),
                    Verb::Players => self.tell_made_up_names_apart(&before),
                    _ => Ok(()),
                }
            }
        }
    }

    fn run_verb(&mut self, verb: Verb, words: &mut Cursor) -> Result<()> {
        match verb {
            Verb::Game => self.pick_game(words),
            Verb::Seed => self.seed(words),
            Verb::Set => self.set(words),
            Verb::Seat => self.seat(words),
            Verb::Players => self.players(words),
            Verb::Roles => self.roles(words),
            Verb::Include => self.include(words),
            Verb::Start => self.start(words),
            Verb::Rig => self.rig(words),
            Verb::Order => self.order(words),
            Verb::Rename => self.rename(words),
            Verb::Next => self.named("next", Runner::next),
            Verb::Step => self.named("step", |runner| runner.close(&Move::Step)),
            Verb::Auto => self.named("auto", Runner::auto),
            Verb::Until => self.until(words),
            Verb::Put => self.put(words),
            Verb::Leave => self.apply(Move::Leave(self.find_seat(&words.required(verb)?.text)?)),
            _ => {
                let [en, es] = [Lang::En, Lang::Es].map(|lang| verb.entry().word(lang));
                Err(Error::input(msg!(
                    "`{en}` does not change the game, so it cannot stand here.",
                    "`{es}` no cambia la partida, así que no puede ir aquí."
                )))
            }
        }
    }

    fn named(&mut self, line: &str, run: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.line = Some(line.to_owned());
        run(self)
    }

    fn find_seat(&self, typed: &str) -> Result<SeatId> {
        self.stage.game()?.sight(Eye::All).find_seat(typed)
    }

    pub(super) fn apply(&mut self, change: Move) -> Result<()> {
        let game = self.stage.game_mut()?;
        let line = write_move(game, &change);
        game.apply(&change)?;
        self.moves.push(line);
        self.made = Some(change);
        Ok(())
    }

    /// Lets the bots choose in the phase that is waiting.
    pub(super) fn play_bots(&mut self) -> Result<()> {
        self.with_bots(|game, bots, listener| game.play_bots(&|game, seat| bots.policy(game, seat), listener))
    }

    /// Lets some of the bots speak and vote in an exchange, without finishing.
    pub(super) fn let_bots_talk(&mut self, speakers: SeatSet) -> Result<()> {
        self.with_bots(|game, bots, listener| {
            game.let_bots_talk(&|game, seat| bots.policy(game, seat), speakers, listener)
        })
    }

    fn with_bots(&mut self, play: impl FnOnce(&mut Game, &BotSeats, Listener) -> Result<()>) -> Result<()> {
        let Some(bots) = self.bots.filter(|bots| !bots.is_empty()) else { return Ok(()) };
        let (moves, before) = (self.moves.len(), &mut self.moves);
        let game = self.stage.game_mut()?;
        game.ways = bots.all.iter().flat_map(|all| &all.ways).chain(&bots.taught).copied().collect();
        play(game, bots, &mut |game, change| before.push(write_move(game, change)))?;
        self.by_bots |= self.moves.len() > moves;
        Ok(())
    }

    fn next(&mut self) -> Result<()> {
        self.close(&Move::Next)
    }

    /// Lets the bots choose, then closes the phase with `how`, unless their choices have already ended it.
    fn close(&mut self, how: &Move) -> Result<()> {
        let game = self.stage.game()?;
        game.require_playing()?;
        let (opening, was_waiting) = (game.state().openings, game.is_waiting());
        self.play_bots()?;
        if !was_waiting || self.stage.game()?.is_at(opening) { self.apply(how.clone()) } else { Ok(()) }
    }

    /// Plays on until a person must choose or the game ends. It also stops, with no error, at the limit on phases.
    fn auto(&mut self) -> Result<()> {
        self.stage.game()?.require_playing()?;
        for _ in 0..limits::PHASES {
            let opening = self.stage.game()?.state().openings;
            self.play_bots()?;
            let game = self.stage.game()?;
            if game.is_over() || (game.is_at(opening) && self.awaits_person(game)?) {
                break;
            }
            if game.state().openings == opening {
                self.apply(Move::Next)?;
            }
        }
        Ok(())
    }

    /// The person at the REPL is the referee, unless bots play every seat.
    fn awaits_person(&self, game: &Game) -> Result<bool> {
        let is_referee = self.bots.is_none_or(|bots| bots.all.is_none());
        Ok((is_referee && game.ruling()?.is_some())
            || game.undecided()?.iter().any(|seat| self.bots.and_then(|bots| bots.policy(game, seat)).is_none()))
    }

    fn until(&mut self, words: &mut Cursor) -> Result<()> {
        let content = self.stage.game()?.content();
        let phase = content.phases.find(Category::Phase, &words.required(Verb::Until)?.text)?;
        let round: Option<i64> = words.number(Verb::Until)?;
        let id = content.phases[phase].id();
        self.line = Some(format!("until {}", describe_phase(content, id, round, Lang::En)));
        for _ in 0..limits::PHASES {
            let game = self.stage.game()?;
            if is_in_phase(game, phase, round) {
                return Ok(());
            }
            if game.is_over() || round.is_some_and(|round| game.state().round > round) {
                return Err(Error::refused(with_names(|lang| {
                    let now = describe_phase(game.content(), game.phase().id(), Some(game.state().round), lang);
                    let goal = describe_phase(game.content(), id, round, lang);
                    match game.is_over() {
                        true => msg!(
                            "the game ends in {now}, before {goal}.",
                            "la partida termina en {now}, antes de {goal}."
                        ),
                        false => msg!(
                            "the game reaches {now} without waiting in {goal}.",
                            "la partida llega a {now} sin detenerse en {goal}."
                        ),
                    }
                })));
            }
            self.next()?;
        }
        let (content, limit) = (self.stage.game()?.content(), limits::PHASES);
        Err(Error::refused(with_names(|lang| {
            let goal = describe_phase(content, id, round, lang);
            msg!(
                "{goal} did not come within the limit of {limit} phases.",
                "{goal} no llegó en el límite de {limit} fases."
            )
        })))
    }

    fn put(&mut self, words: &mut Cursor) -> Result<()> {
        let game = self.stage.game()?;
        let (seat, attribute) = read_attribute(game, words, Verb::Put, |name| self.find_seat(name))?;
        if words.is_at_end() {
            return Err(Verb::Put.misused());
        }
        let typed = words.value()?;
        if attribute.ty(game.content()).holds_roles() {
            self.load_roles(&typed)?;
        }
        let game = self.stage.game()?;
        let value = game.sight(Eye::All).parse(&typed, &attribute.ty(game.content()))?;
        self.apply(Move::Put { seat, attribute, value })
    }
}

/// `WHO PROPERTY`, where `game` stands for the game's own properties.
pub(super) fn read_attribute(
    game: &Game,
    words: &mut Cursor,
    verb: Verb,
    find_seat: impl Fn(&str) -> Result<SeatId>,
) -> Result<(Option<SeatId>, Attribute)> {
    let who = words.required(verb)?;
    let found = find_seat(&who.text);
    let seat = if who.is_game() && found.is_err() { None } else { Some(found?) };
    let name = words.required(verb)?.text;
    let attribute = Attribute::find(&name, game.content())?;
    match (seat, attribute.is_on_game(game.content())) {
        (None, false) => {
            Err(Error::input(msg!("`{name}` belongs to a seat: name one.", "`{name}` es de un asiento: nombra uno.")))
        }
        (_, true) => Ok((None, attribute)),
        (seat, false) => Ok((seat, attribute)),
    }
}

/// Whether the game waits in a phase, or has ended in one that never waits.
pub(super) fn is_in_phase(game: &Game, phase: PhaseIx, round: Option<i64>) -> bool {
    let is_there = game.state().frame().phase == phase && round.is_none_or(|round| round == game.state().round);
    is_there && (!game.is_over() || game.phase().waits == Waits::Never)
}

pub(super) fn describe_phase(content: &Content, phase: Id, round: Option<i64>, lang: Lang) -> String {
    let phase = if lang.is_spanish() { content.catalog.name(Category::Phase, &phase, lang) } else { &phase };
    round.map_or(phase.to_string(), |round| format!("{phase} {round}"))
}
