//! What a Spanish speaker may write in place of a word that every pack has in English.
//!
//! Keys and their values have their synonyms in [`crate::keys`]. A pack's own words go by their names and aliases.

use super::spelling::fold;
use crate::keys;

/// The words that are no key and no key's choice, each with its Spanish words, folded.
const WORDS: &[(&str, &str)] = &[
    // Folders
    ("actions", "acciones accion"),
    ("modes", "modos modo"),
    ("modifiers", "modificadores modificador"),
    ("phases", "fases fase"),
    // Flags
    ("false", "falso falsa no"),
    ("true", "verdadero verdadera cierto si"),
    // Selectors
    ("ally", "aliado aliados aliada aliadas companero companeros"),
    ("anyone", "cualquiera todos"),
    ("called", "llamado"),
    ("dead", "muerto muertos muerta muertas"),
    ("living", "vivo vivos viva vivas"),
    ("neighbour", "vecino vecinos"),
    ("nobody", "nadie ninguno"),
    ("other", "otro otros otra otras"),
    ("self", "yo uno-mismo si-mismo mismo"),
    // Scripts
    ("alive", "vivo viva"),
    ("announce", "anunciar"),
    ("count", "contar"),
    ("exists", "existe hay"),
    ("finish", "terminar"),
    ("has", "tiene"),
    ("kill", "matar"),
    ("revive", "revivir resucitar"),
    ("round", "ronda"),
    ("tell", "decir avisar contar"),
];

/// Each English word that a Spanish one may stand for. Keys come first.
pub(crate) fn meanings(typed: &str) -> Vec<&'static str> {
    let keys = keys::all().map(|key| (key.name, key.synonyms));
    let choices = keys::all().flat_map(|key| key.shape.keywords()).map(|&(word, _, synonyms)| (word, synonyms));
    let (folded, all) = (fold(typed), keys.chain(choices).chain(WORDS.iter().copied()));
    all.filter(|(_, spanish)| spanish.split_ascii_whitespace().any(|it| it == folded)).map(|(word, _)| word).collect()
}

/// The candidate that a Spanish word stands for.
pub(crate) fn in_english<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let meanings = meanings(typed);
    candidates.into_iter().find(|candidate| meanings.contains(&candidate.as_ref()))
}
