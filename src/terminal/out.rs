//! Writing to standard output and standard error. Text from users cannot control the terminal, and a failed write never
//! panics.

use anstyle::{AnsiColor, Style};
use pack::{Error, Lang, printable};
use std::io::{self, IsTerminal, Write};
use table::play::{Reply, Tone};

pub(crate) fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Heading => Style::new().bold(),
        Tone::Secret => AnsiColor::Magenta.on_default(),
        Tone::Chat => AnsiColor::Cyan.on_default(),
        Tone::Faint => Style::new().dimmed(),
        Tone::Good => AnsiColor::Green.on_default().bold(),
        Tone::Warning => AnsiColor::Yellow.on_default(),
    }
}

/// Text in a style. The style is dropped where the output is no terminal.
pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

/// Writes text that is already safe to show. If standard output cannot be written, the program exits.
pub fn raw(text: &str) {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        Err(cause) => {
            note(&format!("error: cannot write the output: {cause}"));
            std::process::exit(2);
        }
    }
}

pub fn line(tone: Tone, text: &str) {
    raw(&format!("{}\n", paint(style(tone), text)));
}

pub fn reply(reply: &Reply) {
    raw(&reply.lines.iter().map(|line| paint(style(line.tone), &line.text) + "\n").collect::<String>());
}

/// A table for a spreadsheet. A pipe gets it as a file does, since some shells redirect to a file through one.
pub fn csv(table: &str) {
    match io::stdout().is_terminal() {
        true => raw(table),
        false => raw(&tools::sim::for_spreadsheets(table)),
    }
}

/// One line of JSON.
pub fn json(value: &serde_json::Value) {
    // JSON escapes the control characters below U+0020. Escape the others too, since a terminal may act on them.
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    raw(&(value.to_string().chars().map(escape).collect::<String>() + "\n"));
}

/// Progress and advice, on standard error.
pub fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", printable(text));
}

pub fn error(error: &Error, lang: Lang) {
    let label = paint(AnsiColor::Red.on_default().bold(), "error:");
    let _ = writeln!(anstream::stderr(), "{label} {}", printable(error.message(lang)));
}
