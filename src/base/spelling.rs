//! Matching what people type, and suggesting what they meant.

use super::{Text, join, msg};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Lower case with no accents, and hyphens for spaces and underscores.
pub fn fold(text: &str) -> String {
    let hyphenate = |c: char| if c.is_whitespace() || c == '_' { '-' } else { c };
    if text.is_ascii() {
        return text.trim().chars().map(|c| hyphenate(c.to_ascii_lowercase())).collect();
    }
    text.trim().nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).map(hyphenate).collect()
}

/// A line with its accents composed (NFC), zero-width characters dropped, other spaces made ordinary, and ends trimmed.
pub fn plain(line: &str) -> String {
    let visible = line.chars().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}'));
    let plain: String = visible.map(|c| if c.is_whitespace() && c != '\t' { ' ' } else { c }).nfc().collect();
    plain.trim().to_owned()
}

/// What scripts call an id, after a prefix such as `commit_`: `can-vote` is `can_vote`.
pub fn script_name(prefix: &str, id: &str) -> String {
    format!("{prefix}{}", id.replace('-', "_"))
}

/// The id that a name in a script stands for.
pub fn id_of(script_name: &str) -> String {
    script_name.replace('_', "-")
}

/// The candidate that `typed` is most likely a typo for.
pub fn nearest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let typed = fold(typed);
    if typed.len() > 100 {
        return None;
    }
    let allowed = (typed.chars().count() / 3).clamp(1, 3);
    let scored = candidates.into_iter().filter_map(|candidate| {
        let folded = fold(candidate.as_ref());
        let begins = typed.len() >= 3 && folded.starts_with(&typed);
        let could_be_near = begins || typed.chars().count().abs_diff(folded.chars().count()) <= allowed;
        let distance = could_be_near.then(|| strsim::osa_distance(&typed, &folded))?;
        (distance <= allowed || begins).then_some((distance, candidate))
    });
    scored.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

/// "Did you mean...?", or the candidates themselves when none is near and they are few.
pub fn hint<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Text {
    let mut all: Vec<String> = Vec::new();
    for candidate in candidates {
        if all.len() > 30 || !all.iter().any(|seen| seen == candidate.as_ref()) {
            all.push(candidate.as_ref().to_owned());
        }
    }
    match nearest(typed, &all) {
        Some(near) => msg!("Did you mean `{near}`?", "¿Quisiste decir `{near}`?"),
        None if (1..=30).contains(&all.len()) => msg!("There are: {}.", "Hay: {}.", join(&all)),
        None => Text::default(),
    }
}

/// "Unknown role `x`. Did you mean...?", for a pack's author.
pub fn unknown<S: AsRef<str>>(what: &str, typed: &str, candidates: impl IntoIterator<Item = S>) -> String {
    Text::from(format!("unknown {what} `{typed}`.")).then(hint(typed, candidates)).en
}

/// A further sentence for a syntax error on a line that a word processor has prettified.
pub fn typography_hint(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        ". This line has curly quotes; use straight ones (\")"
    } else if line.contains(['\u{a0}', '\u{202f}']) {
        ". This line has a no-break space; retype its spaces"
    } else {
        ""
    }
}
