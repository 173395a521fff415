//! The line editor. It has a thread of its own, so that the game can reload while a line is being typed.

use crate::out;
use anstyle::AnsiColor;
use pack::{Error, Lang, Result, msg, printable};
use rustyline::completion::{Completer, FilenameCompleter, Pair, unescape};
use rustyline::error::ReadlineError;
use rustyline::hint::{Hint, Hinter};
use rustyline::{ColorMode, CompletionType, Config, Context, ExternalPrinter, Helper};
use rustyline::{highlight::Highlighter, history::DefaultHistory, validate::Validator};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::{borrow::Cow, thread};
use table::play::{Tone, Verb, escape_path};
use tools::typing::{Completions, Prompt};

const HISTORY_LINES: usize = 1_000;

/// What the REPL waits for.
pub enum Input {
    /// A line, or several that were pasted.
    Typed(String),
    /// Ctrl-C.
    Interrupted,
    /// Ctrl-D, or the terminal is gone.
    Ended,
    /// Tab was pressed after this text.
    Complete(String, Sender<Completions>),
    /// A pack's file was saved.
    Edited,
}

pub struct Editor {
    prompts: Sender<Prompt>,
    /// None on a terminal too plain for editing.
    printer: Option<Box<dyn ExternalPrinter>>,
    has_colour: bool,
}

impl Editor {
    /// What is typed goes to `inputs`, and is remembered in the file `history` if that can be written.
    pub fn open(lang: Lang, history: PathBuf, inputs: Sender<Input>) -> Result<Editor> {
        let failed = |cause: ReadlineError| {
            Error::input(msg!("cannot use the terminal: {cause}", "no se puede usar la terminal: {cause}"))
        };
        let has_colour = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
        let config = Config::builder()
            .max_history_size(HISTORY_LINES)
            .map_err(failed)?
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .color_mode(if has_colour { ColorMode::Enabled } else { ColorMode::Disabled });
        let mut editor = rustyline::Editor::<_, DefaultHistory>::with_config(config.build()).map_err(failed)?;
        editor.set_helper(Some(Assistant { lang, inputs: inputs.clone() }));
        let _ = editor.load_history(&history);
        let printer = editor.create_external_printer().ok().map(|printer| Box::new(printer) as Box<_>);
        let (prompts, asked) = mpsc::channel();
        let read_lines = move || {
            for prompt in asked {
                let input = match editor.readline(&draw(&prompt)) {
                    Ok(line) => Input::Typed(line),
                    Err(ReadlineError::Interrupted | ReadlineError::Signal(_)) => Input::Interrupted,
                    Err(ReadlineError::Io(cause)) if cause.kind() == std::io::ErrorKind::InvalidData => {
                        out::error(&pack::files::not_utf8(), lang);
                        Input::Typed(String::new())
                    }
                    Err(_) => Input::Ended,
                };
                if matches!(input, Input::Typed(_)) {
                    if let Some(folder) = history.parent() {
                        let _ = std::fs::create_dir(folder);
                    }
                    let _ = editor.append_history(&history);
                }
                let _ = inputs.send(input);
            }
        };
        thread::Builder::new().spawn(read_lines).map_err(|cause| failed(cause.into()))?;
        Ok(Editor { prompts, printer, has_colour })
    }

    /// Shows a prompt. The line arrives as an [`Input`].
    pub fn ask(&self, prompt: Prompt) {
        let _ = self.prompts.send(prompt);
    }

    /// Writes above the prompt, and keeps what has been typed at it.
    pub fn interject(&mut self, tone: Tone, text: &str) {
        let shown = if self.has_colour { out::paint(out::style(tone), text) } else { printable(text).into_owned() };
        if self.printer.as_mut().is_none_or(|printer| printer.print(shown + "\n").is_err()) {
            out::line(tone, text);
        }
    }
}

/// A prompt, plain and in colour.
fn draw(Prompt { place, awaited }: &Prompt) -> (String, String) {
    let awaited = awaited.as_ref().map_or(String::new(), |awaited| format!(" [{awaited}]"));
    let styled = [(AnsiColor::Blue.on_default().bold(), place), (out::style(Tone::Faint), &awaited)];
    (
        printable(&format!("{place}{awaited}> ")).into_owned(),
        styled.map(|(style, text)| out::paint(style, text)).concat() + "> ",
    )
}

/// Completes words, and hints at the rest of a command's form.
struct Assistant {
    lang: Lang,
    inputs: Sender<Input>,
}

impl Helper for Assistant {}

impl Validator for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, at: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (sender, answer) = mpsc::channel();
        let _ = self.inputs.send(Input::Complete(line[..at].to_owned(), sender));
        let pair = |word: String| Pair { display: word.trim_end().to_owned(), replacement: word };
        match answer.recv() {
            Ok(Completions::Words(start, words)) => Ok((start, words.into_iter().map(pair).collect())),
            Ok(Completions::Files) => complete_path(line, at),
            Err(_) => Ok((at, Vec::new())),
        }
    }
}

/// The files that a path could go on to, each as the play language reads it.
fn complete_path(line: &str, at: usize) -> rustyline::Result<(usize, Vec<Pair>)> {
    let (start, mut files) = FilenameCompleter::new().complete_path(line, at)?;
    for Pair { replacement, .. } in &mut files {
        // On Windows the completer opens a quote itself.
        let mut edges = line[..start].chars().next_back().into_iter().chain(replacement.chars().next());
        match edges.find(|c| ['"', '\''].contains(c)) {
            Some(quote) if !replacement.ends_with(MAIN_SEPARATOR) && !line[at..].starts_with(quote) => {
                replacement.push(quote)
            }
            None if cfg!(unix) => *replacement = escape_path(&unescape(replacement, Some('\\'))),
            _ => {}
        }
    }
    Ok((start, files))
}

/// The rest of a command's written form. It is only shown, never typed in.
struct UsageHint(&'static str);

impl Hint for UsageHint {
    fn display(&self) -> &str {
        self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = UsageHint;

    fn hint(&self, line: &str, at: usize, _: &Context) -> Option<UsageHint> {
        let word = line.strip_suffix(' ').filter(|word| at == line.len() && !word.ends_with(' '))?;
        Some(UsageHint(Verb::find(word)?.entry().form(self.lang).split_once(' ')?.1))
    }
}

impl Highlighter for Assistant {
    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        out::paint(out::style(Tone::Faint), hint).into()
    }
}
