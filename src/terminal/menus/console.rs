//! The screen and the keyboard, or a pair of pipes in their place.

use super::keys::{self, RawMode};
use super::layout::{width, wrap};
use crate::{is_interactive, out};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor::MoveTo, execute};
use pack::{Error, Lang, Text, limits, printable, spelling::fold};
use std::io::{self, BufRead, Read};
use std::time::Instant;
use table::play::{Line, Tone};

/// Lines longer than this are hard to read, however wide the terminal is.
const MOST_COLUMNS: usize = 100;
/// The least room that wrapped text gets.
const LEAST_COLUMNS: usize = 20;

/// Why a question got no answer.
#[derive(Debug)]
pub enum Stop {
    /// The person left, or the input ended.
    Quit,
    TimeUp,
    /// The person wants their previous answer back.
    Undo,
    Failed(Error),
}

pub type Flow<T> = Result<T, Stop>;

impl Stop {
    /// The answer, or none if the person gave none.
    pub fn settle<T>(asked: Flow<T>) -> Result<Option<T>, Error> {
        if let Err(Stop::Failed(error)) = asked { Err(error) } else { Ok(asked.ok()) }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

pub struct Console {
    pub lang: Lang,
    /// When the question being asked runs out of time. Pipes have no clocks.
    pub(crate) deadline: Option<Instant>,
    /// Whether menus offer to undo.
    pub(crate) can_undo: bool,
    is_terminal: bool,
    raw: Option<RawMode>,
    is_private: bool,
}

impl Console {
    pub fn new(lang: Lang) -> Console {
        Console { lang, deadline: None, can_undo: false, is_terminal: is_interactive(), raw: None, is_private: false }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(crate) fn is_private(&self) -> bool {
        self.is_private
    }

    /// Columns and rows. Pipes have no edges.
    pub(crate) fn size(&self) -> Option<(usize, usize)> {
        let known = || terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24));
        self.is_terminal.then(known).map(|(columns, rows)| (usize::from(columns).min(MOST_COLUMNS), rows.into()))
    }

    /// Writes a line that is already safe to show.
    pub(crate) fn put(&self, painted: &str) {
        out::raw(&format!("{painted}{}", if self.raw.is_some() { "\r\n" } else { "\n" }));
    }

    pub fn gap(&self) {
        self.put("");
    }

    pub fn line(&self, tone: Tone, text: &str) {
        self.hang("", 0, tone, text);
    }

    pub fn say(&self, tone: Tone, text: &Text) {
        self.line(tone, text.get(self.lang));
    }

    pub fn complain(&self, error: &Error) {
        self.line(Tone::Warning, &tools::capitalized(error.message(self.lang)));
    }

    /// The text in lines that fit after a margin.
    pub(crate) fn fit(&self, margin: usize, text: &str) -> Vec<String> {
        wrap(text, self.size().map_or(usize::MAX, |(columns, _)| columns.saturating_sub(margin + 1).max(LEAST_COLUMNS)))
    }

    /// Writes text after a painted head that is `margin` wide, and wraps it under itself.
    pub(crate) fn hang(&self, head: &str, margin: usize, tone: Tone, text: &str) {
        let blank = " ".repeat(margin);
        for (at, line) in self.fit(margin, text).iter().enumerate() {
            self.put(&format!("{}{}", if at == 0 { head } else { &blank }, paint(tone, line)));
        }
    }

    /// Writes text with a label on every line, so that no line can be taken for another kind.
    pub(crate) fn labelled(&self, label: &str, tone: Tone, text: &str) {
        for line in self.fit(width(label), text) {
            self.put(&format!("{}{}", paint(Tone::Faint, label), paint(tone, &line)));
        }
    }

    /// Writes lines. The private screen cannot scroll back, so there they come a page at a time.
    pub(crate) fn page(&mut self, lines: impl IntoIterator<Item = Line>) -> Flow<()> {
        let rows = self.size().filter(|_| self.is_private).map_or(usize::MAX, |(_, rows)| (rows / 2).max(4));
        let mut used = 0;
        for Line { tone, text } in lines {
            if used >= rows {
                self.wait(self.lang.pick("Press Enter for more.", "Pulsa Intro para ver más."))?;
                used = 0;
            }
            if tone == Tone::Heading {
                self.gap();
                used += 1;
            }
            used += self.fit(0, &text).len();
            self.line(tone, &text);
        }
        Ok(())
    }

    /// Reads one line, trimmed.
    pub fn read(&mut self) -> Flow<String> {
        let for_the_clock =
            self.deadline.filter(|_| self.is_terminal && self.raw.is_none()).and_then(|_| RawMode::enter());
        let typed = match self.size().filter(|_| self.raw.is_some() || for_the_clock.is_some()) {
            Some((columns, _)) => keys::read_line(self.deadline, columns)?,
            None => self.read_whole_line()?,
        };
        Ok(printable(typed.trim().trim_start_matches('\u{feff}')).into_owned())
    }

    /// The same, where a word for leaving leaves.
    pub(crate) fn read_answer(&mut self) -> Flow<String> {
        let typed = self.read()?;
        if is_leaving(&typed) { Err(Stop::Quit) } else { Ok(typed) }
    }

    /// Reads answers until `parse` makes something of one, and says what is wrong with each of the others.
    pub fn read_until<T>(&mut self, parse: impl Fn(&str) -> Result<T, Error>) -> Flow<T> {
        loop {
            match parse(&self.read_answer()?) {
                Ok(answer) => return Ok(answer),
                Err(error) => self.complain(&error),
            }
        }
    }

    fn read_whole_line(&self) -> Flow<String> {
        out::raw("> ");
        let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
        if stdin.by_ref().take(limits::LINE_BYTES as u64).read_until(b'\n', &mut bytes).unwrap_or(0) == 0 {
            self.gap();
            return Err(Stop::Quit);
        }
        if bytes.len() == limits::LINE_BYTES && !bytes.ends_with(b"\n") {
            let _ = stdin.skip_until(b'\n');
        }
        let typed = String::from_utf8_lossy(&bytes).into_owned();
        if !self.is_terminal {
            self.line(Tone::Plain, typed.trim());
        }
        Ok(typed)
    }

    /// Says something and waits for Enter.
    pub(crate) fn wait(&mut self, text: &str) -> Flow<()> {
        self.line(Tone::Faint, text);
        self.read().map(drop)
    }

    /// Takes over the keyboard for good, so that not even Ctrl-C can leave a secret on the screen.
    pub(crate) fn hold_keyboard(&mut self) -> bool {
        self.raw = self.is_terminal.then(RawMode::enter).flatten();
        self.raw.is_some()
    }

    /// Goes to a blank screen that has no scrollback.
    pub(crate) fn blank_private(&mut self) {
        if !std::mem::replace(&mut self.is_private, true) {
            let _ = execute!(io::stdout(), EnterAlternateScreen);
        }
        wipe();
    }

    /// Wipes the private screen and goes back to the shared one.
    pub(crate) fn leave_private(&mut self) {
        if std::mem::take(&mut self.is_private) {
            wipe();
            let _ = execute!(io::stdout(), LeaveAlternateScreen);
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.leave_private();
    }
}

/// Some terminals keep even the alternate screen's lines, so the scrollback goes too.
fn wipe() {
    keys::control(&format!("{}{}{}", MoveTo(0, 0), Clear(ClearType::All), Clear(ClearType::Purge)));
}

pub(crate) fn paint(tone: Tone, text: &str) -> String {
    out::paint(out::style(tone), text)
}

pub(crate) fn is_leaving(typed: &str) -> bool {
    matches!(fold(typed).as_str(), "q" | "quit" | "exit" | "salir")
}
