//! `languages`: which a pack's own text is in. Each pack in a chain of `extends` speaks only for itself.

use crate::keys::{self, Shape};
use crate::merge::tree::{Item, Keys, Node};
use crate::{Faults, Lang, limits, msg, spelling, vocabulary};

/// Takes `languages` out of one pack's tree, so that it is not merged, and tells `faults` what to expect of that pack.
pub(super) fn declare(pack: &str, own: &mut Node, faults: &Faults) {
    let Some(node) = own.keys_mut().and_then(|keys| keys.shift_remove("languages")) else { return };
    let written = node.items().iter().take(limits::LANGUAGES).filter_map(|item| read(item, faults));
    let languages: indexmap::IndexSet<Lang> = written.collect();
    if !(1..=limits::LANGUAGES).contains(&node.items().len()) {
        let most = limits::LANGUAGES;
        faults.error(
            &node.place,
            msg!(
                "expected from 1 to {most} languages, such as [\"en\", \"fr\"]",
                "aquí van de 1 a {most} idiomas, como [\"es\", \"fr\"]"
            ),
        );
    }
    faults.expect_languages(pack, Vec::from_iter(languages));
}

fn read(item: &Node, faults: &Faults) -> Option<Lang> {
    let typed = item.as_str().unwrap_or_default();
    let found = Lang::with_code(&spelling::fold(typed));
    if found.is_none() {
        let problem = msg!(
            "expected a language's code in quotes, such as \"en\", \"es\" or \"fr\".",
            "aquí va el código de un idioma entre comillas, como \"es\", \"en\" o \"fr\"."
        );
        let meant = typed.parse::<Lang>().ok().or_else(|| vocabulary::in_english(typed, ["en", "es"])?.parse().ok());
        faults.error(&item.place, problem.then(meant.map(|it| spelling::suggest(it.code())).unwrap_or_default()));
    }
    found
}

/// Where a pack adds a further language to a text that its base has as one string, makes that string the English and
/// the Spanish. The merge would otherwise drop it.
pub(super) fn keep_plain_texts(base: &mut Node, own: &Node, others: &[Lang]) {
    for (key, new) in own.keys().into_iter().flatten() {
        let Some(old) = base.get_mut(key) else { continue };
        let is_a_text = || keys::all().any(|it| it.name == key && matches!(it.shape, Shape::Text));
        if old.as_str().is_some() && others.iter().any(|it| new.get(it.code()).is_some()) && is_a_text() {
            let both = Lang::OWN.map(|lang| (lang.code().to_owned(), old.clone()));
            old.item = Item::Table(Keys::from_iter(both));
        } else {
            keep_plain_texts(old, new, others);
        }
    }
}
