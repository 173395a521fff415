//! Matching what people type, and suggesting what they meant.

use super::{Text, join, vocabulary};
use crate::msg;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// What a key is called in a fault.
pub(crate) const KEY: [&str; 2] = ["key", "la clave"];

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

/// The ids and names in a text, such as a selector.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_').filter(|word| !word.is_empty())
}

/// Whether a text has a phrase of lower-case words, as whole words and in any case.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", Vec::from_iter(words).join(" ")).to_lowercase().contains(&format!(" {phrase} "))
}

fn slips_allowed(typed: &str) -> usize {
    (typed.chars().count() / 3).clamp(1, 3)
}

/// Whether `typed` is a few slips from a word, and not just how it begins.
pub fn is_typo(typed: &str, word: &str) -> bool {
    strsim::osa_distance(&fold(typed), &fold(word)) <= slips_allowed(typed)
}

/// The candidate that `typed` is most likely a typo for, or the start of.
pub fn nearest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let typed = fold(typed);
    if typed.len() > 100 {
        return None;
    }
    let allowed = slips_allowed(&typed);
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
        Some(near) => suggest(near),
        None if (1..=30).contains(&all.len()) => msg!("There are: {}.", "Hay: {}.", join(&all)),
        None => Text::default(),
    }
}

pub fn suggest(meant: &str) -> Text {
    msg!("Did you mean `{meant}`?", "¿Quisiste decir `{meant}`?")
}

/// "Unknown key `x`. Did you mean...?", for a pack's author, who may have written one of the packs' own words in
/// Spanish. The Spanish noun comes with its article.
pub fn unknown<S: AsRef<str>>(noun: [&str; 2], typed: &str, candidates: impl IntoIterator<Item = S>) -> Text {
    let all: Vec<S> = candidates.into_iter().collect();
    match vocabulary::in_english(typed, &all) {
        Some(english) => mistaken(noun, typed, english.as_ref()),
        None => no_such(noun, typed).then(hint(typed, &all)),
    }
}

/// As [`unknown`], where it is clear what was meant.
pub fn mistaken(noun: [&str; 2], typed: &str, meant: &str) -> Text {
    let is_spanish = vocabulary::meanings(typed).contains(&meant);
    let cause = is_spanish.then(|| msg!("This word is written in English.", "Esta palabra se escribe en inglés."));
    no_such(noun, typed).then(suggest(meant)).then(cause.unwrap_or_default())
}

fn no_such([en, es]: [&str; 2], typed: &str) -> Text {
    msg!("unknown {en} `{typed}`.", "no existe {es} `{typed}`.")
}

/// Whether a word has a letter such as ñ or á.
pub fn has_accents(word: &str) -> bool {
    word.chars().any(|c| !c.is_ascii() && (c.is_alphabetic() || is_combining_mark(c)))
}

/// The fault of an id or a script's name that [has accents](has_accents), with `plain` as the way to write it.
pub fn no_accents(word: &str, plain: &str) -> Text {
    let problem = msg!(
        "`{word}` cannot be an id: ids cannot have ñ or accents.",
        "`{word}` no puede ser un id: los ids no llevan ñ ni tildes."
    );
    let advice = plain.is_ascii().then(|| msg!("Write `{plain}`.", "Escribe `{plain}`."));
    problem.then(advice.unwrap_or_default())
}

/// The same letters with no accents.
pub fn without_accents(word: &str) -> String {
    word.nfd().filter(|&c| !is_combining_mark(c)).collect()
}

/// A syntax error, with a further sentence if a word processor has prettified its line.
pub fn with_typography_hint(problem: Text, line: &str) -> Text {
    let hint = if line.contains(['“', '”', '‘', '’']) {
        msg!(
            "This line has curly quotes; use straight ones (\")",
            "Esta línea tiene comillas tipográficas; usa las rectas (\")"
        )
    } else if line.contains(['\u{a0}', '\u{202f}']) {
        msg!(
            "This line has a no-break space; retype its spaces",
            "Esta línea tiene un espacio de no separación; vuelve a teclear sus espacios"
        )
    } else {
        return problem;
    };
    msg!("{problem}.", "{problem}.", problem = problem).then(hint)
}
