//! Reading a line key by key, so that a clock can run beside it and cut it short.

use super::layout::width;
use super::{Flow, Stop};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use pack::{limits, printable};
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// How often a waiting prompt looks at the clock.
const TICK: Duration = Duration::from_millis(100);
/// Longer than the gap between the repeats of a held key.
const QUIET: Duration = Duration::from_millis(60);

/// While this lives, keys arrive one by one, are not echoed and send no signals.
pub struct RawMode(());

impl RawMode {
    pub fn enter() -> Option<RawMode> {
        terminal::enable_raw_mode().ok().map(|()| RawMode(()))
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}

/// Sends control sequences, which must arrive even where colour is turned off.
pub fn control(sequence: &str) {
    let mut stdout = io::stdout().lock();
    let _ = stdout.write_all(sequence.as_bytes()).and_then(|()| stdout.flush());
}

/// The next key within a time. Ctrl-C and Ctrl-D leave, as does a terminal that has gone.
fn next_key(within: Duration) -> Flow<Option<(KeyCode, bool)>> {
    if !event::poll(within).map_err(|_| Stop::Quit)? {
        return Ok(None);
    }
    let Event::Key(key) = event::read().map_err(|_| Stop::Quit)? else { return Ok(None) };
    // AltGr, which types ordinary characters, arrives as Ctrl and Alt together.
    let with_ctrl = key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    match key.code {
        _ if key.kind == KeyEventKind::Release => Ok(None),
        KeyCode::Char('c' | 'd') if with_ctrl => Err(Stop::Quit),
        code => Ok(Some((code, with_ctrl))),
    }
}

/// Throws keys away until a moment has passed and the keyboard is still.
pub fn ignore_until(moment: Instant) -> Flow<()> {
    while next_key(QUIET)?.is_some() || Instant::now() < moment {}
    Ok(())
}

/// Reads a line in raw mode, with the time left in front of it.
pub fn read_line(deadline: Option<Instant>, columns: usize) -> Flow<String> {
    let (mut typed, mut drawn) = (String::new(), String::new());
    let outcome = loop {
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let seconds = left.map(|left| left.as_millis().div_ceil(1000));
        let prompt = seconds.map_or("> ".to_owned(), |seconds| format!("{}:{:02} > ", seconds / 60, seconds % 60));
        let mut tail = typed.chars();
        while width(&prompt) + width(tail.as_str()) >= columns && tail.next().is_some() {}
        let line = format!("{prompt}{}", printable(tail.as_str()));
        if line != drawn {
            control(&format!("\r{}{line}", Clear(ClearType::UntilNewLine)));
            drawn = line;
        }
        if seconds == Some(0) {
            break Err(Stop::TimeUp);
        }
        match next_key(TICK) {
            Err(stop) => break Err(stop),
            Ok(Some((KeyCode::Enter, _) | (KeyCode::Char('j'), true))) => break Ok(typed),
            Ok(Some((KeyCode::Backspace, _) | (KeyCode::Char('h'), true))) => drop(typed.pop()),
            Ok(Some((KeyCode::Esc, _) | (KeyCode::Char('u'), true))) => typed.clear(),
            Ok(Some((KeyCode::Char(c), false))) if typed.len() < limits::LINE_BYTES => typed.push(c),
            Ok(_) => {}
        }
    };
    control("\r\n");
    outcome
}
