//! Several people, one device. The shared screen shows only what is public, and secrets get a screen of their own.

use super::choose::{Ballot, is_called_for, next_ballot};
use super::clock::{self, Clock};
use super::turn::{Outcome, Turn};
use super::{Flow, Menu, Stop, Table, keys};
use crate::base::{Error, Lang, Result, msg};
use crate::game::{Game, Move};
use crate::pack::{Action, Atom, Category, Labelled, SelectorWord, Waits};
use crate::play::{Line, Tone};
use crate::state::{SeatId, SeatSet};
use crate::world::Eye;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

/// How long a cover is deaf after a turn has run out, so that a late Enter does not lift it.
const GRACE: Duration = Duration::from_millis(1500);

/// Where the table stands, beyond the game itself.
#[derive(Default, Serialize, Deserialize)]
struct Memory {
    /// The opening of a phase that the rest is about.
    opening: u64,
    /// Where in the log the latest public news began.
    news: usize,
    /// How much of the log each seat has read in private, by seat index.
    read: BTreeMap<usize, usize>,
    /// The seats that the device has yet to reach on its way round.
    queue: VecDeque<usize>,
    /// Everyone has had the device since the latest secret phase.
    is_briefed: bool,
    /// Everyone has been asked for this phase's choice.
    is_polled: bool,
    clock: Clock,
}

#[derive(Clone, Copy)]
enum Wish {
    Poll,
    Close,
    Private,
    Round,
    Home,
}

pub fn play(table: &mut Table) -> Flow<()> {
    if table.has_cast()? {
        return super::solo::play(table);
    }
    if !table.console.hold_keyboard() {
        return Err(needs_terminal().into());
    }
    let memory: Memory = table.recall();
    let mut party = Party { told: memory.news, listed: SeatSet::EMPTY, memory, table };
    let outcome = party.play();
    party.table.remember(&party.memory);
    outcome
}

pub fn needs_terminal() -> Error {
    Error::input(msg!(
        "`party` needs a terminal, to hide each player's secrets from the next. `play --solo` and `narrate` can use pipes.",
        "`party` necesita un terminal para ocultar los secretos de cada jugador. `play --solo` y `narrate` admiten tuberías."
    ))
}

struct Party<'a> {
    table: &'a mut Table,
    memory: Memory,
    told: usize,
    /// Who lived when they were last listed.
    listed: SeatSet,
}

impl Party<'_> {
    fn play(&mut self) -> Flow<()> {
        loop {
            self.catch_up()?;
            let game = self.table.game()?;
            if game.is_over() {
                return Ok(());
            }
            let (opening, is_secret) = (game.state().openings, game.phase().secret);
            if self.memory.opening != opening {
                (self.memory.opening, self.memory.is_polled) = (opening, false);
                self.memory.clock.wind(&game);
                if is_secret || !self.memory.is_briefed {
                    self.queue(self.everyone(&game)?);
                }
                self.memory.is_briefed = !is_secret;
            }
            if !self.memory.queue.is_empty() {
                self.announce_round(is_secret)?;
                self.go_round(true)?;
            }
            if !is_secret {
                self.meet(opening)?;
            }
            self.table.close(opening)?;
        }
    }

    fn catch_up(&mut self) -> Flow<()> {
        let news = self.told;
        self.told = self.table.tell(Eye::Public, news)?;
        if self.told != news {
            self.memory.news = news;
        }
        self.table.remember(&self.memory);
        Ok(())
    }

    /// Those whom the device visits. It depends on the pack and on who lives, and on no secret:
    /// if the dead could have anything to do in this phase, they all get a turn.
    fn everyone(&self, game: &Game) -> Result<SeatSet> {
        let is_living = |word: &SelectorWord| !word.negated && matches!(word.atoms[..], [(false, Atom::Living)]);
        let dead_may_act = game.phase_actions().any(|action| !action.who.words.iter().any(is_living));
        Ok(self.table.people()? & if dead_may_act { game.state().present } else { game.state().living })
    }

    fn queue(&mut self, seats: SeatSet) {
        self.memory.queue = seats.iter().map(SeatId::index).collect();
    }

    fn announce_round(&mut self, is_secret: bool) -> Flow<()> {
        let lang = self.table.lang();
        let title = match is_secret {
            true => lang.pick("Everyone takes a secret turn.", "Cada cual juega su turno en secreto."),
            false => lang.pick("Everyone reads their own news in private.", "Cada cual lee sus novedades a solas."),
        };
        let mut menu = Menu::new(title);
        menu.item(lang.pick("Pass the device round", "Pasar el dispositivo"), "", ()).by_default();
        self.table.remember(&self.memory);
        self.table.ask(menu, Eye::Public)
    }

    /// Gives everyone in the queue a private turn. With `is_even`, none is shorter than the pack's least.
    fn go_round(&mut self, is_even: bool) -> Flow<()> {
        let game = self.table.game()?;
        let [least, most] = game.turn_seconds().map(Duration::from_secs);
        let least = if is_even { least } else { Duration::ZERO };
        let mut grace = Duration::ZERO;
        while let Some(&index) = self.memory.queue.front() {
            if let Some(seat) = game.state().present.iter().find(|seat| seat.index() == index) {
                self.cover(&game, seat, grace)?;
                let earliest = clock::after(least).unwrap_or_else(Instant::now);
                self.table.console.deadline = clock::after(most);
                let read = self.memory.read.clone();
                let outcome = self.private_turn(&game, seat);
                self.table.console.deadline = None;
                grace = if outcome.is_err() { GRACE } else { Duration::ZERO };
                match outcome {
                    Ok(()) if Instant::now() < earliest => self.table.console.say(
                        Tone::Faint,
                        &msg!(
                            "Keep the device until this screen clears.",
                            "No lo pases hasta que se borre la pantalla."
                        ),
                    ),
                    Ok(()) | Err(Stop::TimeUp) => {}
                    Err(stop) => {
                        // A resumed game gives this turn again, with its news.
                        self.memory.read = read;
                        return Err(stop);
                    }
                }
                keys::ignore_until(earliest)?;
            }
            self.memory.queue.pop_front();
        }
        self.table.console.leave_private();
        self.table.remember(&self.memory);
        Ok(())
    }

    /// The screen between two players. A key still held from the last turn must not lift it.
    fn cover(&mut self, game: &Game, seat: SeatId, grace: Duration) -> Flow<()> {
        self.table.console.blank_private();
        self.table.remember(&self.memory);
        self.table.save();
        let console = &mut self.table.console;
        let (words, lang) = (game.words(console.lang), console.lang);
        let name = words.seat(seat);
        console.line(Tone::Faint, &words.phase(game.phase().id(), game.state().round));
        console.gap();
        console.say(Tone::Heading, &msg!("Pass the device to {name}.", "Pasa el dispositivo a {name}."));
        console.gap();
        let ready = msg!("{name}: press Enter when nobody else can see.", "{name}: pulsa Intro cuando nadie más mire.");
        console.line(Tone::Plain, ready.get(lang));
        keys::ignore_until(Instant::now() + grace)?;
        // What the last player was typing when their time ran out ends here, and opens nothing.
        loop {
            match console.read()?.as_str() {
                "" => break,
                "q" => return Err(Stop::Quit),
                _ => console.line(Tone::Faint, lang.pick("Just Enter.", "Solo Intro.")),
            }
        }
        console.blank_private();
        Ok(())
    }

    /// `began` is the position when the round began, which a turn may since have ended.
    fn private_turn(&mut self, began: &Game, seat: SeatId) -> Flow<()> {
        let (lang, opening, eye) = (self.table.lang(), began.state().openings, Eye::Seat(seat));
        self.table.card(seat)?;
        self.table.console.gap();
        if !self.read_news(seat, true)? {
            self.table.console.line(Tone::Faint, lang.pick("No private news.", "No tienes novedades."));
        }
        self.table.situation(seat, true)?.iter().for_each(|line| self.table.console.line(Tone::Secret, line));
        let mut turn = Turn::new(seat, eye, opening, began.words(lang).phase(began.phase().id(), began.state().round));
        let others_may_act = began.phase().secret || began.phase_actions().any(|it| it.owner.is_some() && !it.optional);
        if others_may_act && self.table.open_actions(seat, opening)?.0.is_empty() {
            turn.leads = true;
            turn.extra = Some(lang.pick(
                ("Pretend", "You have nothing to choose. Pick someone anyway, so that nobody can tell."),
                ("Disimular", "No tienes nada que elegir. Señala a alguien de todos modos, para que no se note."),
            ));
        }
        loop {
            match self.table.turn(&turn)? {
                Outcome::Finished => return Ok(()),
                Outcome::Moved => drop(self.read_news(seat, false)?),
                Outcome::Extra => {
                    let title = lang.pick("Whom? It changes nothing.", "¿A quién? No cambia nada.");
                    if self.table.ask_seat(title, began.state().living, eye)?.is_some() {
                        turn.extra = None;
                    }
                }
            }
        }
    }

    /// Shows a seat what it has not read, and gives whether there was any.
    fn read_news(&mut self, seat: SeatId, only_secrets: bool) -> Flow<bool> {
        let game = self.table.game()?;
        let mark = self.memory.read.insert(seat.index(), game.state().log.len()).unwrap_or(0);
        let mut news = game.story(Eye::Seat(seat), mark, self.table.lang());
        news.retain(|told| told.secret || (!only_secrets && game.is_at(self.memory.opening)));
        let has_news = !news.is_empty();
        self.table.console.page(news.into_iter().map(Line::from))?;
        Ok(has_news)
    }

    /// The next choice that the table knows some of these seats owe.
    fn ballot(&self, seats: SeatSet) -> Result<Option<Ballot>> {
        let game = self.table.game()?;
        next_ballot(&game, seats, |seat, action| is_called_for(&game, seat, action))
    }

    /// An open phase, around the shared screen.
    fn meet(&mut self, opening: u64) -> Flow<()> {
        let (lang, people) = (self.table.lang(), self.table.people()?);
        while self.table.game()?.is_at(opening) {
            let is_awaited = self.table.game()?.phase().waits == Waits::Choices;
            let must_poll = !self.memory.is_polled && (is_awaited || self.ballot(people)?.is_some());
            let before = self.table.game()?;
            if before.phase().exchange && !is_awaited {
                let speakers = if must_poll { before.first_speakers() } else { before.state().present };
                self.table.hear_bots(opening, speakers)?;
            } else if !must_poll {
                self.table.play_bots(opening)?;
            }
            let game = self.table.game()?;
            if !game.is_at(opening) || (!must_poll && (is_awaited || self.memory.clock.has_run_out())) {
                break;
            }
            self.catch_up()?;
            if std::mem::replace(&mut self.listed, game.state().living) != game.state().living {
                self.table.roll(Eye::Public)?;
            }
            self.table.standing(Eye::Public)?;
            let is_new = self.table.is_new(Category::Phase, game.phase().id());
            let wish =
                self.memory.clock.ask(self.table, || shared_menu(&game, lang, must_poll, is_new), Eye::Public)?;
            match wish.unwrap_or(if must_poll { Wish::Poll } else { Wish::Close }) {
                Wish::Close => break,
                Wish::Poll => self.poll(opening)?,
                Wish::Home => self.table.send_home()?,
                Wish::Round => {
                    self.queue(self.everyone(&game)?);
                    self.go_round(true)?;
                }
                Wish::Private => {
                    let title = lang.pick("Who takes the device?", "¿Quién toma el dispositivo?");
                    let seat = self.table.ask_seat(title, people, Eye::Public)?;
                    self.queue(seat.into());
                    self.go_round(false)?;
                }
            }
        }
        Ok(())
    }

    /// Asks everyone for the phase's choice: on the shared screen if anyone may see it, and otherwise in private.
    fn poll(&mut self, opening: u64) -> Flow<()> {
        let (game, people) = (self.table.game()?, self.table.people()?);
        let [_, most] = game.turn_seconds().map(Duration::from_secs);
        let is_open = |action: &Action| matches!(action.seen_by.only_atom(), Some(Atom::Anyone));
        while let now = self.table.game()?
            && now.is_at(opening)
            && let Some(ballot) = next_ballot(&now, people, |seat, it| is_called_for(&now, seat, it) && is_open(it))?
        {
            self.table.console.deadline = clock::after(most);
            let outcome = self.table.take_ballot(&ballot, Eye::Public, None);
            self.table.console.deadline = None;
            if let Err(Stop::TimeUp) = outcome {
                let slot = ballot.actions.first().map(|&action| now.content().actions[action].slot);
                self.table.session.play(Move::Pass { seat: ballot.seat, slot })?;
            } else {
                outcome?;
            }
        }
        self.memory.is_polled = true;
        if !self.table.game()?.is_at(opening) {
            return Ok(());
        }
        let mut owing = SeatSet::EMPTY;
        for seat in people {
            owing.set(seat, self.ballot(seat.into())?.is_some());
        }
        // A phase that waits for someone's own ability must not show whose.
        let is_hidden = game.phase().waits == Waits::Choices && game.state().frame().called.is_none();
        self.queue(if is_hidden { self.everyone(&game)? } else { owing });
        self.go_round(is_hidden)
    }
}

/// It has descriptions only while the phase `is_new` to the table.
fn shared_menu(game: &Game, lang: Lang, must_poll: bool, is_new: bool) -> Menu<Wish> {
    let (name, about) = (game.phase().name(lang), game.phase().label.about.get(lang));
    let mut menu = Menu::new(if is_new && !about.is_empty() { format!("{name} · {about}") } else { name.to_owned() });
    match must_poll {
        true => menu.item(lang.pick("Choose, one by one", "Elegir por turnos"), "", Wish::Poll),
        false => menu.item(lang.pick("Go on", "Continuar"), "", Wish::Close),
    }
    .by_default();
    let mut add = |wish, en, es| {
        let (name, about) = lang.pick(en, es);
        menu.item(name, if is_new { about } else { "" }, wish);
    };
    add(
        Wish::Private,
        ("Private turn", "See your role, use an ability or change a choice."),
        ("Turno a solas", "Mira tu rol, usa una habilidad o cambia tu elección."),
    );
    add(
        Wish::Round,
        ("Full round", "A private turn for everyone, so that nobody stands out."),
        ("Ronda completa", "Un turno a solas para cada cual, y así nadie se delata."),
    );
    add(Wish::Home, ("Someone is leaving", ""), ("Alguien se va", ""));
    menu
}
