//! Paragraphs, and the font size at which they fit a space.
//!
//! The page runs no script, so text is measured here, a little generously, with the widths of Arial and its like.
//! The scales and the spacing are those of `page.css`.

use crate::{capitalized, html::Html};
use unicode_width::UnicodeWidthChar;

const POINT_MM: f64 = 25.4 / 72.0;
/// A line's height, and the space under a paragraph, in ems.
const LINE: f64 = 1.18;
const GAP: f64 = 0.35;
/// How much wider than its measure a plain or a bold text is taken to be.
const PLAIN: f64 = 1.02;
const BOLD: f64 = 1.13;
/// More than any page holds, of paragraphs and of characters in one.
const MOST_PARAGRAPHS: usize = 300;
const MOST_CHARS: usize = 4_000;
/// A text is not cut shorter than this. Whole paragraphs go instead.
const FEWEST_CHARS: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Rank {
    Title,
    Heading,
    Subheading,
    Body,
}

impl Rank {
    fn scale(self) -> f64 {
        match self {
            Rank::Title => 1.6,
            Rank::Heading => 1.25,
            Rank::Subheading | Rank::Body => 1.0,
        }
    }

    fn element(self) -> &'static str {
        match self {
            Rank::Title => "h1",
            Rank::Heading => "h2",
            Rank::Subheading => "h3",
            Rank::Body => "p",
        }
    }
}

#[derive(Clone)]
pub struct Paragraph {
    rank: Rank,
    /// Its first words, in bold.
    lead: String,
    text: String,
    /// Its last words, in bold.
    answer: String,
}

impl Paragraph {
    pub fn title(title: &str) -> Paragraph {
        Paragraph { rank: Rank::Title, lead: title.into(), ..Paragraph::plain("") }
    }

    pub fn heading(heading: &str) -> Paragraph {
        Paragraph { rank: Rank::Heading, ..Paragraph::title(heading) }
    }

    pub fn subheading(heading: &str) -> Paragraph {
        Paragraph { rank: Rank::Subheading, ..Paragraph::title(heading) }
    }

    pub fn plain(text: &str) -> Paragraph {
        Paragraph { rank: Rank::Body, lead: String::new(), text: text.into(), answer: String::new() }
    }

    /// A name in bold, and what there is to say of it.
    pub fn entry(name: &str, text: &str) -> Paragraph {
        let lead = if text.is_empty() || name.is_empty() { capitalized(name) } else { capitalized(name) + ":" };
        Paragraph { lead, ..Paragraph::plain(text) }
    }

    /// The same, followed by a value.
    pub fn answered(self, value: &str) -> Paragraph {
        Paragraph { answer: format!("→\u{a0}{}", capitalized(value)), ..self }
    }

    pub fn all(paragraphs: &[Paragraph]) -> Html {
        paragraphs.iter().map(Paragraph::html).collect()
    }

    pub fn html(&self) -> Html {
        let bold = |text: &str| if text.is_empty() { Html::default() } else { Html::text(text).inside("b") };
        let space = |beside: &str| Html::markup(if beside.is_empty() { "" } else { " " });
        let inside = match self.rank {
            Rank::Body => {
                bold(&self.lead) + space(&self.lead) + Html::text(&self.text) + space(&self.answer) + bold(&self.answer)
            }
            _ => Html::text(&self.lead),
        };
        if inside.is_empty() { inside } else { inside.inside(self.rank.element()) }
    }

    /// In millimetres, as is the width.
    fn height(&self, width: f64, points: f64) -> f64 {
        let em = points * POINT_MM * self.rank.scale();
        let measure = |text: &str, weight: f64| -> Vec<f64> {
            text.split_ascii_whitespace().map(|word| word.chars().map(advance).sum::<f64>() * weight * em).collect()
        };
        let (mut lines, mut used) = (0.0, width);
        for word in [measure(&self.lead, BOLD), measure(&self.text, PLAIN), measure(&self.answer, BOLD)].concat() {
            used += advance(' ') * em + word;
            if used > width {
                // A word that is longer than a line is broken, and loses up to a letter at each break.
                let breaks = if word > width { (word / (width - em)).floor() } else { 0.0 };
                (lines, used) = (lines + 1.0 + breaks, word - breaks * (width - em));
            }
        }
        let rule = if self.rank == Rank::Heading { 2.0 * GAP } else { 0.0 };
        if lines > 0.0 { (lines * LINE + GAP + rule) * em } else { 0.0 }
    }

    fn shorten(&mut self, most: usize) {
        for text in [&mut self.lead, &mut self.text, &mut self.answer] {
            if let Some((end, _)) = text.char_indices().nth(most) {
                text.replace_range(end.., "…");
            }
        }
    }
}

/// A character's width in ems.
fn advance(c: char) -> f64 {
    match c {
        'i' | 'j' | 'l' | '\'' => 0.23,
        ' ' | 'f' | 't' | 'í' | 'I' | '.' | ',' | ':' | ';' | '!' | '/' => 0.28,
        'r' | '(' | ')' | '-' | '“' | '”' => 0.34,
        'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' => 0.5,
        'm' | 'w' | 'M' | 'æ' | '%' => 0.89,
        'W' | 'Æ' | '@' | '—' | '…' | '→' => 1.02,
        '\0'..='ž' if c.is_uppercase() => 0.78,
        '\0'..='ž' => 0.56,
        _ if c.width() == Some(2) => 1.25,
        _ => 0.8,
    }
}

/// Columns of one size, in millimetres.
#[derive(Clone, Copy)]
pub struct Space {
    pub columns: usize,
    pub width: f64,
    pub height: f64,
}

impl Space {
    /// No paragraph is split between columns, and a heading stays with what follows it.
    pub fn holds(self, paragraphs: &[Paragraph], points: f64) -> bool {
        let (mut column, mut used) = (1, 0.0);
        paragraphs.split_inclusive(|it| it.rank == Rank::Body).all(|together| {
            let height: f64 = together.iter().map(|it| it.height(self.width, points)).sum();
            (column, used) = if used + height > self.height { (column + 1, height) } else { (column, used + height) };
            column <= self.columns && height <= self.height
        })
    }

    /// Cuts the longest texts, and then the last paragraphs, until the rest fit.
    pub fn cut(self, paragraphs: &mut Vec<Paragraph>, points: f64) {
        paragraphs.truncate(MOST_PARAGRAPHS);
        let mut most = MOST_CHARS;
        while !self.holds(paragraphs, points) {
            if most > FEWEST_CHARS {
                paragraphs.iter_mut().for_each(|it| it.shorten(most));
                most = most * 9 / 10;
            } else {
                paragraphs.pop();
            }
        }
    }
}

/// Font sizes in quarters of a point, the largest first.
pub fn sizes(largest: u8, smallest: u8) -> impl Iterator<Item = f64> {
    (smallest * 4..=largest * 4).rev().map(|quarters| f64::from(quarters) / 4.0)
}
