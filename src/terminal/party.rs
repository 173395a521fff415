//! Several people, one device. The shared screen shows only what is public, and secrets get a screen of their own.

use crate::menus::board::living;
use crate::menus::turn::{Turn, TurnEnd};
use crate::menus::{Flow, Menu, Stop, Terminal, keys};
use engine::game::Named;
use engine::world::Eye;
use pack::state::{SeatId, SeatSet};
use pack::{Category, Error, Lang, Result, msg};
use std::time::{Duration, Instant};
use table::play::{Line, Tone};
use table::room::{Decision, Errand, Meeting, Millis, Owed, StoryCursor, Token};

/// How long a cover is deaf after a turn has run out, so that a late Enter does not lift it.
const GRACE: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy)]
enum Wish {
    Poll,
    Close,
    Private,
    Round,
    Home,
}

/// The phase as it was when the device set out. Each holder is shown this, even if an earlier one has ended it.
struct Outset {
    title: String,
    living: SeatSet,
    /// Whether some players may have a choice that others lack.
    needs_pretence: bool,
}

pub fn play(terminal: &mut Terminal) -> Flow<()> {
    if terminal.room.is_cast() {
        return crate::solo::play(terminal);
    }
    if !terminal.console.hold_keyboard() {
        return Err(needs_terminal().into());
    }
    let (lang, mut listed) = (terminal.lang, SeatSet::EMPTY);
    loop {
        terminal.catch_up(Eye::Public)?;
        if terminal.room.is_over() {
            return Ok(());
        }
        terminal.room.follow()?;
        let is_secret = terminal.room.phase()?.secret;
        if terminal.next_holder()?.is_some() {
            let mut menu = Menu::new(match is_secret {
                true => lang.pick("Everyone takes a secret turn.", "Cada cual juega su turno en secreto."),
                false => lang.pick("Everyone reads their own news in private.", "Cada cual lee sus novedades a solas."),
            });
            menu.item(lang.pick("Pass the device round", "Pasar el dispositivo"), "", ()).by_default();
            terminal.ask(menu, Eye::Public)?;
            terminal.go_round()?;
        }
        while !is_secret && terminal.meet(&mut listed)? {}
        terminal.close()?;
    }
}

pub fn needs_terminal() -> Error {
    Error::input(msg!(
        "`party` needs a terminal, to hide each player's secrets from the next. `play --solo` and `narrate` can use pipes.",
        "`party` necesita un terminal para ocultar los secretos de cada jugador. `play --solo` y `narrate` admiten tuberías."
    ))
}

impl Terminal {
    fn next_holder(&self) -> Result<Option<SeatId>> {
        let device = self.room.play()?.device(Some(&Token::default()));
        Ok(device.and_then(|device| device.queue.front()).map(|&seat| SeatId::new(seat)))
    }

    /// Gives a private turn to each seat that the device is on its way to.
    fn go_round(&mut self) -> Flow<()> {
        let (title, living) = (self.room.title(self.lang)?, living(&self.view(Eye::Public)?));
        let outset = Outset { title, living, needs_pretence: self.room.hides_abilities()? };
        let (token, mut grace) = (Some(&Token::default()), Duration::ZERO);
        while let Some(seat) = self.next_holder()? {
            self.cover(&outset.title, seat, grace)?;
            self.room.look(token, seat.number())?;
            let turn = self.room.play()?.device(token).and_then(|device| self.room.turn(device));
            let [least, most] = turn.map_or([0, Millis::MAX], |[since, least, most]| [least - since, most - since]);
            let earliest = Instant::now().checked_add(Duration::from_millis(least)).unwrap_or_else(Instant::now);
            // The cursor is kept only at the end, so that a resumed game gives an unfinished turn again with its news.
            let mut cursor = self.reading.read.get(&seat.index()).copied().unwrap_or_default();
            let is_in_time = self.within(most, |it| it.private_turn(&outset, seat, &mut cursor))?.is_some();
            grace = if is_in_time { Duration::ZERO } else { GRACE };
            if is_in_time && Instant::now() < earliest {
                let hold =
                    msg!("Keep the device until this screen clears.", "No lo pases hasta que se borre la pantalla.");
                self.console.say(Tone::Faint, &hold);
            }
            keys::ignore_until(earliest)?;
            self.reading.read.insert(seat.index(), cursor);
            self.room.note(&self.reading);
            self.room.tick(least)?;
            if self.room.seat_shown(token)?.is_some() {
                self.room.ready_on(token)?;
            }
        }
        self.console.leave_private();
        Ok(())
    }

    /// The screen between two players. A key still held from the last turn must not lift it.
    fn cover(&mut self, title: &str, seat: SeatId, grace: Duration) -> Flow<()> {
        self.console.blank_private();
        self.save();
        let (name, console) = (self.room.name(seat, self.lang)?, &mut self.console);
        console.line(Tone::Faint, title);
        console.gap();
        console.say(Tone::Heading, &msg!("Pass the device to {name}.", "Pasa el dispositivo a {name}."));
        console.gap();
        let ready = msg!("{name}: press Enter when nobody else can see.", "{name}: pulsa Intro cuando nadie más mire.");
        console.say(Tone::Plain, &ready);
        keys::ignore_until(Instant::now() + grace)?;
        // What the last player was typing when their time ran out ends here, and opens nothing.
        loop {
            match console.read()?.as_str() {
                "" => break,
                "q" => return Err(Stop::Quit),
                _ => console.say(Tone::Faint, &msg!("Just Enter.", "Solo Intro.")),
            }
        }
        console.blank_private();
        Ok(())
    }

    fn private_turn(&mut self, outset: &Outset, seat: SeatId, cursor: &mut StoryCursor) -> Flow<()> {
        let (lang, mut turn) = (self.lang, Turn::new(seat, &outset.title));
        self.card(seat)?;
        self.console.gap();
        if !self.read_news(seat, cursor, false)? {
            self.console.say(Tone::Faint, &msg!("No private news.", "No tienes novedades."));
        }
        self.situation(seat, true)?.iter().for_each(|line| self.console.line(Tone::Secret, line));
        if outset.needs_pretence && !self.view(turn.eye)?.offers.iter().any(|offer| offer.awaited) {
            turn.leads = true;
            turn.extra = Some(lang.pick(
                ("Pretend", "You have nothing to choose. Pick someone anyway, so that nobody can tell."),
                ("Disimular", "No tienes nada que elegir. Señala a alguien de todos modos, para que no se note."),
            ));
        }
        let whom = lang.pick("Whom? It changes nothing.", "¿A quién? No cambia nada.");
        loop {
            match self.turn(&turn)? {
                TurnEnd::Finished => return Ok(()),
                TurnEnd::Moved => drop(self.read_news(seat, cursor, self.room.is_open())?),
                TurnEnd::Extra if self.ask_seat(whom, outset.living, turn.eye)?.is_some() => turn.extra = None,
                TurnEnd::Extra => {}
            }
        }
    }

    /// Shows a seat the secrets that it has not read, and the rest if `with_public`. Gives whether there was any.
    fn read_news(&mut self, seat: SeatId, cursor: &mut StoryCursor, with_public: bool) -> Flow<bool> {
        let mut news = self.room.read(Eye::Seat(seat), cursor, self.lang)?;
        news.retain(|told| told.secret || with_public);
        let has_news = !news.is_empty();
        self.console.page(news.into_iter().map(Line::from)).map(|()| has_news)
    }

    /// Asks once on the shared screen. Gives whether the phase goes on. `listed` is who lived when they were last listed.
    fn meet(&mut self, listed: &mut SeatSet) -> Flow<bool> {
        let usual = match self.room.meet()? {
            Meeting::Close => return Ok(false),
            Meeting::Poll => Wish::Poll,
            Meeting::Talk => Wish::Close,
        };
        self.catch_up(Eye::Public)?;
        let (lang, view) = (self.lang, self.view(Eye::Public)?);
        if std::mem::replace(listed, living(&view)) != living(&view) {
            self.roll(Eye::Public)?;
        }
        self.standing()?;
        let menu = shared_menu(&view.phase, usual, self.is_new(Category::Phase, view.phase.id), lang);
        match self.ask_timed(menu, Eye::Public)?.unwrap_or(usual) {
            Wish::Close => return Ok(false),
            Wish::Poll => self.poll()?,
            Wish::Home => self.send_home()?,
            Wish::Round => self.room.send_to_everyone()?,
            Wish::Private => {
                let title = lang.pick("Who takes the device?", "¿Quién toma el dispositivo?");
                let seat = self.ask_seat(title, self.room.people(), Eye::Public)?;
                self.room.send_to(seat.into(), Errand::Quick)?;
            }
        }
        self.go_round().map(|()| self.room.is_open())
    }

    /// Asks everyone for the phase's choice: on the shared screen if anyone may see it, and otherwise in private.
    fn poll(&mut self) -> Flow<()> {
        while let Some(due) = self.room.next_due(self.room.people(), Owed::Aloud, self.lang)? {
            if self.within(self.room.turn_lengths()[1], |it| it.take_due(&due, Eye::Public, None))?.is_none() {
                // A required choice is asked for again in private, and then falls back.
                if due.offers.iter().any(|offer| offer.required) {
                    break;
                }
                self.room.decide(due.chooser, &Decision::Pass(due.offers[0].slot.into()))?;
            }
        }
        Ok(self.room.poll_in_private()?)
    }
}

/// It has descriptions only while the phase `is_new` to the table.
fn shared_menu(Named { name, about, .. }: &Named, usual: Wish, is_new: bool, lang: Lang) -> Menu<Wish> {
    let mut menu = Menu::new(if is_new && !about.is_empty() { format!("{name} · {about}") } else { name.clone() });
    let first = match usual {
        Wish::Poll => lang.pick("Choose, one by one", "Elegir por turnos"),
        _ => lang.pick("Go on", "Continuar"),
    };
    menu.item(first, "", usual).by_default();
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
