//! Fitting text to a terminal's width.

use textwrap::WordSplitter;
use unicode_width::UnicodeWidthStr;

/// The cells in a bar.
const BAR_CELLS: i128 = 10;

pub fn width(text: &str) -> usize {
    text.width()
}

pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// The text broken at spaces, as one line or more. A word wider than `columns` stays whole.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}

/// The full and the empty part of a bar. It is empty only at 0, and full only at the maximum.
pub fn bar(value: i64, most: i64) -> (String, String) {
    let full = match value {
        ..=0 => 0,
        _ if value >= most => BAR_CELLS,
        _ => (i128::from(value) * BAR_CELLS / i128::from(most)).max(1),
    };
    ("█".repeat(full as usize), "░".repeat((BAR_CELLS - full) as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wraps_by_columns_and_not_by_bytes() {
        assert_eq!(wrap("Íñigo acusa a 李李李", 11), ["Íñigo acusa", "a 李李李"]);
        assert_eq!(wrap("", 5), [""]);
    }

    #[test]
    fn a_bar_tells_barely_alive_from_dead_and_scratched_from_whole() {
        let full = |value, most| bar(value, most).0.chars().count();
        assert_eq!([full(0, 90), full(1, 90), full(89, 90), full(90, 90)], [0, 1, 9, 10]);
        assert_eq!(full(i64::MAX - 1, i64::MAX), 9);
    }
}
