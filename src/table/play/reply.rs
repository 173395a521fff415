//! What a command has to say, for a front end to show.

use engine::game::{Told, ToldKind};
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub lines: Vec<Line>,
    /// The command was `quit`.
    pub quit: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Line {
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Heading,
    /// Not everyone heard it.
    Secret,
    Chat,
    /// Secondary text, such as an acknowledgement or a file and line.
    Faint,
    Good,
    Warning,
}

impl Reply {
    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.lines.push(Line { tone, text: text.into() });
    }

    pub fn tell(&mut self, story: Vec<Told>) {
        self.lines.extend(story.into_iter().map(Line::from));
    }

    /// Says rows with their columns lined up.
    pub fn table(&mut self, rows: impl IntoIterator<Item = (Tone, impl IntoIterator<Item: Into<String>>)>) {
        let rows = Vec::from_iter(
            rows.into_iter().map(|(tone, cells)| (tone, Vec::from_iter(cells.into_iter().map(Into::into)))),
        );
        let width = |cell: &String| unicode_width::UnicodeWidthStr::width(cell.as_str());
        let columns = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let widest = |at: usize| rows.iter().filter_map(|(_, cells)| cells.get(at)).map(width).max().unwrap_or(0);
        let widths = Vec::from_iter((0..columns).map(widest));
        for (tone, cells) in rows {
            let shown = cells.iter().zip(&widths).filter(|(_, most)| **most > 0);
            let padded = shown.map(|(cell, most)| format!("  {cell}{}", " ".repeat(most - width(cell))));
            self.say(tone, padded.collect::<String>().trim_end());
        }
    }
}

impl From<Told> for Line {
    fn from(told: Told) -> Line {
        let (tone, text) = match (told.kind, told.heard_by) {
            (ToldKind::Phase, _) => (Tone::Heading, format!("== {} ==", told.text)),
            (ToldKind::End, _) => (Tone::Good, told.text),
            (ToldKind::Print, _) => (Tone::Faint, told.text),
            (_, Some(heard_by)) => (Tone::Secret, format!("[{heard_by}] {}", told.text)),
            _ if told.secret => (Tone::Secret, told.text),
            (ToldKind::Chat, _) => (Tone::Chat, told.text),
            _ => (Tone::Plain, told.text),
        };
        Line { tone, text }
    }
}
