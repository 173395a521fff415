//! Which names players may have.

use pack::{Error, Result, limits, msg, printable};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_security::{GeneralSecurityProfile, general_security_profile::IdentifierType, skeleton};
use unicode_width::UnicodeWidthChar;

/// Characters that take up room and draw nothing, and that no Unicode property gathers.
const BLANKS: [char; 5] = ['\u{2800}', '\u{fffc}', '\u{13441}', '\u{13442}', '\u{1d159}'];
const KEYCAP: char = '\u{20e3}';

/// Normalises a name, and checks that it differs from the others and from seat numbers.
///
/// Saves are replayed through this, so it must never become stricter. New rules go in [`check_looks`].
pub fn check_name<'a>(typed: &str, mut others: impl Iterator<Item = &'a str>) -> Result<String> {
    let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    let most = limits::NAME_CHARS;
    let is_invisible = |c: char| matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{ad}');
    let problem = if name.is_empty() || name.chars().count() > most {
        msg!("a name has 1 to {most} characters.", "un nombre tiene de 1 a {most} caracteres.")
    } else if name.contains(['"', '“', '”', '„', '«', '»', ',', '[', ']'])
        || name.contains(is_invisible)
        || printable(&name) != name
    {
        msg!(
            "a name cannot have double quotes, commas, square brackets or invisible characters.",
            "un nombre no puede llevar comillas, comas, corchetes ni caracteres invisibles."
        )
    } else if name.parse::<usize>().is_ok() {
        msg!(
            "`{name}` would be taken for a seat number; add a letter.",
            "`{name}` se confundiría con un número de asiento; añade una letra."
        )
    } else if let Some(twin) = others.find(|other| other.to_lowercase() == name.to_lowercase()) {
        msg!("there is already a player called {twin}.", "ya hay alguien que se llama {twin}.")
    } else {
        return Ok(name);
    };
    Err(Error::refused(problem))
}

/// As [`check_name`], plus [`check_looks`], for a name that a person has just given.
pub fn check_new_name<'a>(typed: &str, others: impl Iterator<Item = &'a str> + Clone) -> Result<String> {
    let name = check_name(typed, others.clone())?;
    check_looks(&name, others).map(|()| name)
}

/// Fails if a name looks blank, hides a character, or looks like another.
pub fn check_looks<'a>(name: &str, mut others: impl Iterator<Item = &'a str>) -> Result<()> {
    let problem = if let Some(twin) = others.find(|other| look_alike(name, other)) {
        msg!(
            "there is already a player called {twin}, and the two names look the same.",
            "ya hay alguien que se llama {twin}, y los dos nombres se ven igual."
        )
    } else if let Some(hidden) = stray_invisible(name).map(u32::from) {
        msg!(
            "a name cannot have invisible characters, and this one has U+{hidden:04X}. Type it again by hand.",
            "un nombre no puede llevar caracteres invisibles, y este lleva U+{hidden:04X}. Escríbelo de nuevo a mano."
        )
    } else if name.chars().all(|c| c == ' ' || is_invisible(c) || is_combining_mark(c)) {
        msg!("a name needs a letter or a sign that can be seen.", "un nombre necesita una letra o un signo visible.")
    } else {
        return Ok(());
    };
    Err(Error::refused(problem))
}

fn is_invisible(c: char) -> bool {
    // The identifier types leave out the ignorable characters that are deprecated or not yet assigned.
    let has_no_width = || c.width() == Some(0) && !c.is_alphabetic() && !is_combining_mark(c);
    let is_annotation = ('\u{fff9}'..='\u{fffb}').contains(&c);
    c.identifier_type() == Some(IdentifierType::Default_Ignorable)
        || has_no_width()
        || is_annotation
        || BLANKS.contains(&c)
}

/// The first invisible character that neither an emoji nor a writing system needs.
fn stray_invisible(name: &str) -> Option<char> {
    let padded: Vec<char> = format!(" {name} ").chars().collect();
    padded.array_windows().find_map(|&[before, c, after]| {
        // Variation selectors are marks. The others are the two joiners, and the tags that spell some flags.
        let shapes_another = is_combining_mark(c) || matches!(c, '\u{200c}' | '\u{200d}' | '\u{e0020}'..='\u{e007f}');
        let has_a_job = shapes_another && (!before.is_ascii() || after == KEYCAP);
        (is_invisible(c) && !has_a_job).then_some(c)
    })
}

fn look_alike(a: &str, b: &str) -> bool {
    // Unicode also confuses `rn` with `m` and `I` with `l`, which would refuse real pairs of plain names.
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    let shapes = |name: &str| {
        let seen: String = name.chars().filter(|&c| !is_invisible(c)).nfkc().collect();
        [seen.to_lowercase(), seen].map(|text| skeleton(text.trim()).collect::<String>())
    };
    shapes(a).into_iter().zip(shapes(b)).any(|(a, b)| a == b)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_taken(name: &str, others: &[&str]) -> bool {
        check_new_name(name, others.iter().copied()).is_ok()
    }

    /// Unicode's `Default_Ignorable_Code_Point`, by the ends of its ranges.
    #[test]
    fn no_ignorable_character_makes_a_name_or_tells_two_apart() {
        let ranges = "\u{ad}\u{34f}\u{61c}\u{115f}\u{1160}\u{17b4}\u{17b5}\u{180b}\u{180e}\u{180f}\u{200b}\u{200c}\u{200d}\
            \u{200e}\u{200f}\u{202a}\u{202e}\u{2060}\u{2065}\u{206f}\u{3164}\u{fe00}\u{fe0f}\u{feff}\u{ffa0}\u{fff0}\u{fff8}\
            \u{1bca0}\u{1bca3}\u{1d173}\u{1d17a}\u{e0000}\u{e0001}\u{e0020}\u{e007f}\u{e0100}\u{e01ef}\u{e0fff}";
        for c in ranges.chars().chain(BLANKS) {
            assert!(!is_taken(&c.to_string(), &[]) && !is_taken(&format!("{c}{c}"), &[]), "{c:?}");
            assert!(!is_taken(&format!("Ana{c}"), &[]) && !is_taken(&format!("{c}Ana"), &[]), "{c:?}");
            assert!(!is_taken(&format!("José{c}"), &["José"]) && !is_taken("José", &[&format!("José{c}")]), "{c:?}");
        }
        assert!(!is_taken("\u{301}", &[]));
    }

    #[test]
    fn a_name_cannot_pass_for_another_in_other_letters() {
        for twin in ["\u{410}na", "An\u{430}", "\u{391}NA", "Ａｎａ", "𝐀𝐧𝐚"] {
            assert!(is_taken(twin, &["Beto"]) && !is_taken(twin, &["Ana", "ANA"]), "{twin}");
        }
    }

    #[test]
    fn real_names_sit_at_one_table() {
        let names = [
            "Ana",
            "Aná",
            "Ana ❤\u{fe0f}",
            "👩\u{200d}🚀",
            "👍🏽",
            "👍",
            "1\u{fe0f}\u{20e3}",
            "🇦🇷",
            "Ami",
            "Arni",
            "Ian",
            "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
            "علی\u{200c}رضا",
            "ශ්\u{200d}රී",
            "葛\u{e0100}城",
            "Анна",
            "민수",
            "प्रिया",
            "O'Neil",
        ];
        for (at, name) in names.iter().enumerate() {
            assert_eq!(check_new_name(name, names[..at].iter().copied()).ok().as_deref(), Some(*name));
        }
    }
}
